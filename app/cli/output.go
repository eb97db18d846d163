package cli

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/registry"
)

// shownRows is the most rows of a ranking that a terminal gets unasked.
const shownRows = 12

// savedFormat stands for a .pith file, which is not an export.
const savedFormat export.Format = "pith"

// output is the flags that say what to write, and where.
type output struct {
	format             string
	files, show, at    []string
	all, details       bool
	plot, fitted, code string
	table, replicates  string
	view               chart.View
	dpi                int
	questions          questions
	given              func(flag string) bool

	guard guard
	hint  string // on the columns that were not taken

	// What check makes of the flags.
	rankings     []target
	fittedTarget *target
	tableTarget  *target
	bars         analysis.Bars
	codePath     string
	language     code.Language
}

// target is a file, or standard output, and its format.
type target struct {
	path   string
	format export.Format
}

func (o *output) addFlags(command *cobra.Command, run *invocation) {
	flags := command.Flags()
	o.given = flags.Changed
	formats, languages := idsOf(export.Formats()), idsOf(code.Languages())
	flags.StringVar(&o.format, "format", "", "write in format `F` (default text): "+strings.Join(formats, ", "))
	flags.StringArrayVarP(&o.files, "output", "o", nil,
		"write the ranking to `FILE`, by its extension; .pith saves the analysis (repeatable)")
	o.guard.addFlag(command)
	flags.BoolVar(&o.all, "all", false, "show every row of the table, not just the best few")
	flags.BoolVar(&o.details, "details", false, "show all that is known of the winner")
	flags.StringArrayVar(&o.show, "show", nil,
		"describe, plot and export the candidate of this `RANK` or id, not the winner; repeat it to plot more")
	flags.StringVar(&o.plot, "plot", "", "plot the fit in a .png, .tif, .svg or .pdf `FILE`")
	flags.IntVar(&o.dpi, "dpi", 0, "the plot's resolution, `N` pixels to an inch (default 300)")
	flags.BoolVar(&o.view.LogX, "log-x", false,
		"give the plot a logarithmic x axis (the default if x is spread over decades)")
	flags.BoolVar(&o.view.LogY, "log-y", false, "give the plot a logarithmic y axis (the default for log-normal noise over decades)")
	flags.StringVar(&o.replicates, "replicates", "", "show rows with the same x as their mean, with a `BAR` of sd or sem")
	flags.StringVar(&o.table, "table", "", "write the table of groups, peaks, replicates or intervals to `FILE`, or -")
	flags.StringVar(&o.fitted, "fitted", "",
		"write fitted values, residuals and bands, or what --at or --x-at gives, to `FILE`, or -")
	flags.StringArrayVar(&o.at, "at", nil, "give fitted values at new x: `X,...` or LOW:HIGH:COUNT (repeatable)")
	o.questions.addFlags(command)
	flags.StringVar(&o.code, "code", "",
		"print the fitted formula in a `LANGUAGE` ("+strings.Join(languages, ", ")+"), or write it to a file such as fit.py")
	complete(command, "replicates", string(analysis.MeanSD), string(analysis.MeanSEM), "none")
	complete(command, "format", formats...)
	complete(command, "code", languages...)
	run.completeModels(command, "show", false)
}

func idsOf[T ~string](options []export.Option[T]) (ids []string) {
	for _, option := range options {
		ids = append(ids, string(option.ID))
	}
	return ids
}

// write writes all that was asked for of one result.
func (o *output) write(ctx context.Context, run *invocation, reg *registry.Registry, result *analysis.Result) error {
	if o.replicates != "" {
		result = result.WithBars(o.bars)
	}
	shown, err := o.shown(reg, result)
	if err != nil {
		return err
	}
	if result.Data.Kind() == registry.KindSequence && o.fitted+o.code != "" {
		return badCall("%s is a sequence, which has no curve for --fitted, --at or --code", result.Setup.Name())
	}
	if result, err = o.questions.answer(ctx, result, shown); err != nil {
		return err
	}
	at, err := parsePoints(o.at, result.Setup)
	if err != nil {
		return callError{err}
	}
	at = result.InEveryGroup(at)
	options := report.Options{Shown: shown[0], Details: o.details, Hint: o.hint, At: at}
	if !o.all {
		options.Rows = shownRows
	}
	var products []product
	for _, to := range o.rankings {
		products = append(products, tableProduct(to, func(w io.Writer) error {
			if to.format == savedFormat {
				return project.Of(result).Save(w)
			}
			return export.Ranking(ctx, w, to.format, result, options)
		}))
	}
	add := func(to *target, part report.Builder) {
		if to != nil {
			products = append(products, tableProduct(*to, func(w io.Writer) error { return export.Result(ctx, w, to.format, part, result, options) }))
		}
	}
	if o.questions.xAt != nil {
		add(o.fittedTarget, report.Unknowns)
	} else {
		add(o.fittedTarget, report.Values)
	}
	add(o.tableTarget, report.Results)
	if o.code != "" {
		write := func(w io.Writer) error { return code.Write(w, o.language, result, shown[0]) }
		if o.codePath != "" {
			write = safefile.WithStamp(o.language.Comment(), write)
		}
		products = append(products, product{o.codePath, write})
	}
	if o.plot != "" {
		figure := chart.Of(result, shown...).Styled(chart.Style{DPI: o.dpi})
		if unwritable := figure.Unwritable(); unwritable != "" {
			run.say(o.plot + ": " + unwritable + ", for which the plot has a mark")
		}
		products = append(products, plotProduct(o.plot, figure, o.viewOf(result)))
	}
	if err := o.deliver(ctx, run, products, report.Quantities(result.Answers(shown[0]))); err != nil {
		return err
	}
	// No choice of columns and no skipped row passes in silence, whatever was written.
	remarks := report.Remarks(result)
	if !o.prints(export.FormatText) && !o.prints(export.FormatJSON) {
		remarks = slices.Concat([]string{result.Setup.Name() + ": " + report.Account(result)}, remarks, []string{report.VerdictOf(result).Text})
	}
	for i := 0; i < len(remarks) && !o.prints(export.FormatText); i++ {
		run.say(remarks[i])
	}
	if remark := extrapolation(result, at); remark != "" {
		run.say(remark)
	}
	return nil
}

// deliver sees to it that what --derive asked for is told. The ranking and code have it in them, and it follows a
// table of plain text. Beside anything else it goes to standard error, so as not to spoil a program's input.
func (o *output) deliver(ctx context.Context, run *invocation, products []product, quantities []string) error {
	isPrinted := func(to target) bool { return isStandardOutput(to.path) }
	isText := func(to *target) bool { return to != nil && isPrinted(*to) && to.format == export.FormatText }
	switch {
	case o.questions.derive == nil, slices.ContainsFunc(o.rankings, isPrinted), o.codePath == "" && o.language.Comment() != "":
		quantities = nil
	case isText(o.fittedTarget) || isText(o.tableTarget):
		text := "\n" + strings.Join(convert.Each(quantities, prose.Printable), "\n") + "\n"
		products, quantities = append(products, product{"-", func(w io.Writer) error { _, err := io.WriteString(w, text); return err }}), nil
	}
	if err := run.deliver(ctx, products, o.guard.inputs); err != nil {
		return err
	}
	for _, text := range quantities {
		run.say(text)
	}
	return nil
}

// viewOf leaves to the result each axis that no flag has settled.
func (o *output) viewOf(result *analysis.Result) chart.View {
	view := chart.Opening(result)
	if o.given("log-x") {
		view.LogX = o.view.LogX
	}
	if o.given("log-y") {
		view.LogY = o.view.LogY
	}
	return view
}

// prints reports whether the ranking goes to standard output in a format.
func (o *output) prints(format export.Format) bool {
	return slices.ContainsFunc(o.rankings, func(t target) bool { return isStandardOutput(t.path) && t.format == format })
}

func (o *output) writeSummaries(ctx context.Context, run *invocation, summaries []report.Summary) error {
	if err := o.questions.failureOfBatch(summaries); err != nil {
		return err
	}
	var products []product
	if to := o.fittedTarget; to != nil {
		products = append(products, tableProduct(*to, func(w io.Writer) error {
			return export.Write(ctx, w, to.format, report.BatchOfUnknowns(summaries, to.format.Medium()))
		}))
	}
	for _, to := range o.rankings {
		products = append(products, tableProduct(to, func(w io.Writer) error {
			return export.Batch(ctx, w, to.format, summaries)
		}))
	}
	var quantities []string
	for _, s := range summaries {
		quantities = append(quantities, convert.Each(report.Quantities(s.Answers), func(text string) string { return s.Name() + ": " + text })...)
	}
	if err := o.deliver(ctx, run, products, quantities); err != nil {
		return err
	}
	if o.fittedTarget != nil {
		sayDoubts(run, summaries)
	}
	return nil
}
