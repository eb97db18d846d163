package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
)

// output is the flags that say what to write, and where.
type output struct {
	format string
	all    bool
}

func (o *output) addFlags(command *cobra.Command, _ *invocation) {
	command.Flags().StringVar(&o.format, "format", "text", "text or json")
	command.Flags().BoolVar(&o.all, "all", false, "show every row")
}

func (o *output) check([]string, bool) error {
	if o.format != "text" && o.format != "json" {
		return badCall("there is no format %q; the formats are text and json", o.format)
	}
	return nil
}

func (o *output) write(ctx context.Context, run *invocation, result *analysis.Result) error {
	return run.deliver(ctx, []product{{"", func(w io.Writer) error {
		if o.format == "json" {
			return export.JSON(w, result)
		} else if o.all {
			return export.Text(w, result, export.TextOptions{})
		}
		return export.Text(w, result, export.TextOptions{Rows: 12})
	}}}, nil)
}

func (o *output) writeSummaries(ctx context.Context, run *invocation, summaries []analysis.Summary) error {
	return run.deliver(ctx, []product{{"", func(w io.Writer) error {
		if o.format == "json" {
			return export.JSONSummary(w, summaries)
		}
		return export.TextSummary(w, summaries)
	}}}, nil)
}
