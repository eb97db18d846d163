package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
)

// discovery is the flags that ask for a search for formulas.
type discovery struct {
	asked  bool
	effort float64

	command *cobra.Command
}

func (d *discovery) addFlags(command *cobra.Command) {
	d.command = command
	flags := command.Flags()
	flags.BoolVar(&d.asked, "discover", false, "search for formulas that are not on the list; Ctrl-C keeps the best so far")
	flags.Float64Var(&d.effort, "effort", 1, "let --discover search `N` times as long")
}

func (d *discovery) check() error {
	switch {
	case !d.asked && d.command.Flags().Changed("effort"):
		return badCall("--effort is for --discover")
	case !(d.effort > 0 && d.effort <= analysis.MostEffort):
		return badCall("--effort must be above 0 and at most %d, not %g", analysis.MostEffort, d.effort)
	}
	return nil
}

// discover adds what a search finds to a result, if the flags ask for that. Ctrl-C ends the search and not the run.
func (r *ranker) discover(ctx context.Context, result *analysis.Result) (*analysis.Result, error) {
	if !r.discovery.asked {
		return result, nil
	}
	stop, release := r.interrupts.catch()
	defer release()
	return analysis.Discover(ctx, r.reg, result, analysis.Search{
		Effort:   r.discovery.effort,
		Stop:     stop,
		Progress: func(p analysis.SearchProgress) { r.bar.set("Searching", int(100*p.Share), 100) },
	})
}
