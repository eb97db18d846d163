package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/saved"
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
	language     export.Language
}

// target is a file, or standard output, and its format.
type target struct {
	path   string
	format export.Format
}

func (o *output) addFlags(command *cobra.Command, run *invocation) {
	flags := command.Flags()
	o.given = flags.Changed
	formats, languages := idsOf(export.Formats()), idsOf(export.Languages())
	flags.StringVar(&o.format, "format", "", "write in format `F` (default text): "+strings.Join(formats, ", "))
	flags.StringArrayVarP(&o.files, "output", "o", nil, "write the ranking to `FILE`, by its extension; .pith saves the analysis (repeatable)")
	o.guard.addFlag(command)
	flags.BoolVar(&o.all, "all", false, "show every row of the table, not just the best few")
	flags.BoolVar(&o.details, "details", false, "show all that is known of the winner")
	flags.StringArrayVar(&o.show, "show", nil, "describe, plot and export the candidate of this `RANK` or id, not the winner; repeat it to plot more")
	flags.StringVar(&o.plot, "plot", "", "plot the fit in a .png, .svg or .pdf `FILE`")
	flags.BoolVar(&o.view.LogX, "log-x", false, "give the plot a logarithmic x axis (the default if x is spread over decades)")
	flags.BoolVar(&o.view.LogY, "log-y", false, "give the plot a logarithmic y axis (the default under log-normal noise)")
	flags.StringVar(&o.replicates, "replicates", "", "show rows with the same x as their mean, with a `BAR` of sd or sem")
	flags.StringVar(&o.table, "table", "", "write the table of groups, peaks, replicates or intervals to `FILE`, or -")
	flags.StringVar(&o.fitted, "fitted", "", "write fitted values, residuals and bands, or what --at or --x-at gives, to `FILE`, or -")
	flags.StringArrayVar(&o.at, "at", nil, "give fitted values at new x: `X,...` or LOW:HIGH:COUNT (repeatable)")
	o.questions.addFlags(command)
	flags.StringVar(&o.code, "code", "", "print the fitted formula in a `LANGUAGE` ("+strings.Join(languages, ", ")+"), or write it to a file such as fit.py")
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

// check settles what goes where, and refuses what cannot be written, before any file is read.
func (o *output) check(ctx context.Context, stdout io.Writer, inputs []string, batch bool) error {
	if err := cmp.Or(o.questions.check(), o.plan()); err != nil {
		return callError{err}
	}
	if batch && o.needsOneDataSet() {
		return badCall("--plot, --fitted, --table, --replicates, --at, --code, --show, --details and .pith files are for " +
			"one data set, not for several files, nor for --group without --joint")
	}
	o.guard.inputs = inputs
	o.guard.files, o.guard.plot = append(slices.Clone(o.files), o.fitted, o.table, o.codePath), o.plot
	if err := o.guard.check(ctx, stdout); err != nil {
		return callError{err}
	}
	return nil
}

func (o *output) needsOneDataSet() bool {
	saves := slices.ContainsFunc(o.rankings, func(t target) bool { return t.format == savedFormat })
	hasValues := o.fitted != "" && o.questions.xAt == nil
	return hasValues || o.plot+o.table+o.replicates+o.code != "" || len(o.show) > 0 || o.details || saves
}

func (o *output) plan() (err error) {
	var named export.Format
	if o.format != "" {
		if named, err = export.FormatNamed(o.format); err != nil {
			return err
		}
	}
	printed := 0 // the products that go to standard output
	if o.code != "" && filepath.Ext(o.code) != "" {
		o.codePath = o.code
		o.language, err = export.LanguageOf(o.code)
	} else if o.code != "" {
		printed++
		o.language, err = export.LanguageNamed(o.code)
	}
	if err != nil {
		return err
	}
	if o.replicates != "" {
		if o.bars, err = analysis.BarsNamed(o.replicates); err != nil {
			return err
		}
	}
	if o.at != nil && o.questions.xAt != nil {
		return errors.New("--at and --x-at each write a table, so give one; --derive 'y_at(X)' also gives y at an x")
	}
	// A ranking on standard output has the unknowns in it.
	if len(o.at) > 0 || o.questions.xAt != nil && !slices.ContainsFunc(o.files, isStandardOutput) {
		o.fitted = cmp.Or(o.fitted, "-")
	}
	if o.fitted == "-" {
		printed++
	}
	if o.table == "-" {
		printed++
	}
	if len(o.files) == 0 && printed == 0 {
		o.files = []string{"-"}
	}
	paths := slices.Clone(o.files)
	if o.fitted != "" {
		paths = append(paths, o.fitted)
	}
	if o.table != "" {
		paths = append(paths, o.table)
	}
	for i, path := range paths {
		to := target{path: path}
		if to.format, err = formatFor(path, named, len(paths) == 1); err != nil {
			return err
		}
		switch {
		case i < len(o.files):
			if o.rankings = append(o.rankings, to); isStandardOutput(path) {
				printed++
			}
		case to.format == savedFormat:
			return errors.New("--fitted and --table write tables; to save the analysis, use --output")
		case o.table != "" && i == len(paths)-1:
			o.tableTarget = &to
		default:
			o.fittedTarget = &to
		}
	}
	o.guard.prints = printed > 0
	if printed > 1 {
		return errors.New("only one of the ranking, --fitted, --table and --code can go to standard output; name a file for the others")
	}
	return nil
}

// formatFor lets --format decide for standard output, for a lone file, and for a name that does not say.
func formatFor(path string, named export.Format, alone bool) (export.Format, error) {
	if isStandardOutput(path) {
		return cmp.Or(named, export.FormatText), nil
	}
	if strings.EqualFold(filepath.Ext(path), saved.Extension) {
		return savedFormat, nil
	}
	format, err := export.FormatOf(path)
	if named != "" && (alone || format == "") {
		return named, nil
	} else if err != nil {
		return "", fmt.Errorf("%w, %s; or give --format", err, saved.Extension)
	}
	return format, nil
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
	var products []product
	for _, to := range o.rankings {
		products = append(products, tableProduct(to, func(w io.Writer) error {
			return o.writeRanking(w, to.format, result, shown[0])
		}))
	}
	if to := o.fittedTarget; to != nil {
		products = append(products, tableProduct(*to, func(w io.Writer) error {
			if o.questions.xAt != nil {
				return export.Unknowns(w, to.format, result, shown[0])
			}
			return export.Values(ctx, w, to.format, result, shown[0], at)
		}))
	}
	if to := o.tableTarget; to != nil {
		products = append(products, tableProduct(*to, func(w io.Writer) error {
			return export.Table(ctx, w, to.format, result, shown[0])
		}))
	}
	if o.code != "" {
		products = append(products, product{o.codePath, func(w io.Writer) error { return export.Code(w, o.language, result, shown[0]) }})
	}
	if o.plot != "" {
		products = append(products, plotProduct(o.plot, chart.Of(result, shown...), o.viewOf(result)))
	}
	if err := run.deliver(ctx, products, o.guard.inputs); err != nil {
		return err
	}
	// No choice of columns and no skipped row passes in silence, whatever was written.
	remarks := result.Remarks()
	if !o.prints(export.FormatText) && !o.prints(export.FormatJSON) {
		remarks = slices.Concat([]string{result.Setup.Name() + ": " + result.Account()}, remarks, []string{result.Verdict().Text})
	}
	for i := 0; i < len(remarks) && !o.prints(export.FormatText); i++ {
		run.say(remarks[i])
	}
	if remark := extrapolation(result, at); remark != "" {
		run.say(remark)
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

func (o *output) writeRanking(w io.Writer, format export.Format, result *analysis.Result, chosen *registry.Candidate) error {
	switch format {
	case savedFormat:
		return result.Save(w)
	case export.FormatText:
		options := export.TextOptions{Rows: shownRows, Chosen: chosen, Details: o.details, Hint: o.hint}
		if o.all {
			options.Rows = 0
		}
		return export.Text(w, result, options)
	}
	return export.Ranking(w, format, result)
}

// shown finds the candidates that --show names, or else the winner.
func (o *output) shown(reg *registry.Registry, result *analysis.Result) (shown []*registry.Candidate, _ error) {
	for _, model := range o.show {
		candidate := findCandidate(reg, result, model)
		switch {
		case candidate == nil:
			return nil, badCall("--show takes a candidate's rank, id or name, and %q is not in this ranking; --also adds one", analysis.Shorten(model, 60))
		case candidate.Fit == nil:
			return nil, fmt.Errorf("%s could not be fitted: %s", model, candidate.Reason)
		}
		shown = append(shown, candidate)
	}
	if len(shown) == 0 {
		shown = append(shown, result.Standings.Rows[0].Candidate)
	}
	return shown, nil
}

// findCandidate takes a rank, an id, a name or an alias, and returns nil if none has it.
func findCandidate(reg *registry.Registry, result *analysis.Result, model string) *registry.Candidate {
	if rank, err := strconv.Atoi(model); err == nil && rank >= 1 && rank <= len(result.Standings.Rows) {
		return result.Standings.Rows[rank-1].Candidate
	}
	if candidate := result.Candidate(model); candidate != nil {
		return candidate
	}
	candidates := result.Ranking.Candidates
	if at := slices.IndexFunc(candidates, func(c registry.Candidate) bool { return strings.EqualFold(c.Info.Name, model) }); at >= 0 {
		return &candidates[at]
	}
	if classes, err := reg.Resolve(model, result.Data.XNames); err == nil {
		return result.Candidate(classes[0].Info().ID)
	}
	return nil
}

func (o *output) writeSummaries(ctx context.Context, run *invocation, summaries []analysis.Summary) error {
	if err := o.questions.failureOfBatch(summaries); err != nil {
		return err
	}
	var products []product
	if to := o.fittedTarget; to != nil {
		products = append(products, tableProduct(*to, func(w io.Writer) error {
			return export.SummaryOfUnknowns(w, to.format, summaries)
		}))
	}
	for _, to := range o.rankings {
		products = append(products, tableProduct(to, func(w io.Writer) error {
			return export.Summary(w, to.format, summaries)
		}))
	}
	return run.deliver(ctx, products, o.guard.inputs)
}
