package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/registry"
)

// ranker is one run of pith rank.
type ranker struct {
	*invocation
	input     input
	together  together
	contest   contest
	discovery discovery
	output    output

	reg *registry.Registry
	bar *progress
}

func (run *invocation) rankCommand() *cobra.Command {
	r := &ranker{invocation: run}
	command := &cobra.Command{
		Use:   "rank FILE...",
		Short: "Rank candidate formulas on the data in a file",
		Long: `Fit every candidate to the data in FILE, and rank them by the bits that each needs to describe it.

FILE is text with columns, a workbook (.xlsx, .xls, .ods), Prism's .pzfx, JCAMP-DX, a string of
symbols, a saved .pith analysis, or - for standard input. Several files, or --group, give one
summary; with --joint, the groups are fitted together.
COL is a header, or a position from 1.
M is a class id or a family (see 'pith models'), a range such as poly:0-6, a formula in x,
or a mechanism: differential equations or reactions.`,
		Example: `  pith rank data.csv
  pith rank data.csv --x Days --y Weight --model 'a*exp(-b*x)+c' --model poly:0-6
  pith rank data.csv --discover
  pith rank standards.csv --model 4pl --derive 'x_at(0.9)' --x-at 0.35,0.82
  pith rank data.csv --output report.html --plot fit.pdf --output analysis.pith
  pith rank assay.csv --group compound --joint --model four-parameter-logistic
  pith rank kinetics.csv --model 'A <-> B; B -> C' --model 'A -> B; A -> C'
  pith rank lives.csv --sample --event failed --derive 'above(5000)'
  pith rank runs/*.csv --model logistic --output summary.xlsx`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name a file to rank, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) error { return r.run(command.Context(), expand(paths)) },
	}
	command.Flags().SortFlags = false
	r.input.addFlags(command)
	r.together.addFlags(command)
	r.contest.addFlags(command, run)
	r.discovery.addFlags(command)
	r.output.addFlags(command, run)
	headFlags(command, map[string]string{
		"x": "Data", "model": "Candidates", "format": "Output", "plot": "Plot", "table": "Answers", "help": "Help",
	})
	return command
}

func (r *ranker) run(ctx context.Context, paths []string) (err error) {
	many := len(paths) > 1 || r.input.choice.Group != "" && !r.together.asked()
	if err := r.together.check(len(paths)); err != nil {
		return err
	}
	if err := r.input.check(paths); err != nil {
		return err
	}
	if err := r.output.check(r.Out, r.readFiles(paths), many); err != nil {
		return err
	}
	r.input.isSaved = r.output.saves()
	r.input.choice.Sample = r.input.choice.Sample || slices.ContainsFunc(slices.Concat(r.contest.models, r.contest.also), distribution.IsNamed)
	if isTerminal(r.Out) && r.output.prints(export.FormatXLSX) {
		return badCall("a workbook cannot be shown on a terminal; give --output a name that ends in .xlsx")
	}
	if r.reg, err = r.catalogue(r.contest.packs, fewFaults); err != nil {
		return err
	}
	if err := r.contest.check(r.reg); err != nil {
		return err
	}
	if err := r.discovery.check(); err != nil {
		return err
	}
	r.bar = r.startProgress(ctx, "Reading")
	defer r.bar.stop()
	if many {
		return r.batch(ctx, paths)
	}
	setup, saved, err := r.load(ctx, paths[0])
	if err != nil {
		return err
	}
	for _, to := range r.output.rankings {
		if err := r.output.guard.checkSource(ctx, r.reg, to.path, setup.Table); err != nil {
			return callError{err}
		}
	}
	result, err := r.rank(ctx, setup, saved, func(p analysis.Progress) { r.bar.set("Fitting", p.Done, p.Total) })
	if err != nil {
		return err
	}
	r.bar.stop()
	if err := result.Failure(); err != nil {
		return err
	}
	if err := r.together.checkNames(result); err != nil {
		return err
	}
	if saved == nil {
		r.output.hint = r.input.otherColumns(setup)
	}
	return r.output.write(ctx, r.invocation, r.reg, result)
}

// load reads a file, and says which of its rows, columns and groups to fit.
func (r *ranker) load(ctx context.Context, path string) (analysis.Setup, *analysis.Result, error) {
	setup, saved, err := r.input.load(ctx, r.reg, path, r.In)
	if err == nil {
		setup, err = r.together.apply(setup, r.input.choice.Group)
	}
	if err == nil {
		setup = r.forMechanisms(setup, saved != nil)
	}
	// What is asked of a lone column says whether it is a series or a sample.
	o := &r.output
	if asksOfSample := o.questions.asked.AskOfSample(); saved == nil && setup.Columns.Lone && asksOfSample {
		setup.Columns.Lone, setup.Columns.Sample = false, true
	} else if saved == nil && (r.discovery.asked || o.fitted+o.code+o.replicates != "" || len(o.questions.derive)+len(o.questions.xAt) > 0) {
		setup.Columns.Lone = false
	}
	return setup, saved, err
}

// forMechanisms gives any mechanisms among the models the columns that no flag has chosen.
func (r *ranker) forMechanisms(setup analysis.Setup, isSaved bool) analysis.Setup {
	choice := r.input.choice
	given := analysis.Given{X: isSaved || len(choice.X) > 0, Y: choice.Y != ""}
	if isSaved && len(r.contest.models)+len(r.contest.also) == 0 {
		if !r.input.changesSaved() {
			return setup
		}
		given.Y = true
	}
	if column, err := setup.Table.Find(choice.Group); err == nil && choice.Group != "" {
		given.Aside = []int{column}
	}
	chosen := r.contest.apply(setup).ForMechanisms(r.reg, given)
	setup.Columns, setup.Reference = chosen.Columns, chosen.Reference
	return setup
}

// readFiles lists every file that the run reads.
func (r *ranker) readFiles(paths []string) []string {
	files := slices.Concat(paths, r.contest.packs, []string{r.input.reference, r.input.layout})
	if slices.Contains(files, standardInput) {
		files = append(files, "/dev/stdin") // the file behind a redirection
	}
	return files
}

// rank ranks a setup as the flags say. A saved result is not fitted again unless they change it.
func (r *ranker) rank(ctx context.Context, setup analysis.Setup, saved *analysis.Result, progress func(analysis.Progress)) (*analysis.Result, error) {
	if saved != nil && saved.Pending == 0 && !r.input.changesSaved() && !r.together.asked() && !r.contest.changesCandidates() {
		if r.contest.score != "" {
			return r.discover(ctx, saved.By(r.contest.score))
		}
		return r.discover(ctx, saved)
	}
	result, err := analysis.Rank(ctx, r.reg, r.contest.apply(setup), saved, progress)
	if err != nil {
		return nil, err
	}
	return r.discover(ctx, result)
}

// batch ranks every file or group, going on past those that are at fault.
func (r *ranker) batch(ctx context.Context, paths []string) error {
	outcome, err := batch.Run(ctx, r.jobs(ctx, paths), explain)
	if err != nil {
		return err
	}
	r.bar.stop()
	return r.summarise(ctx, outcome.Summaries, outcome.Faults)
}

// jobs reads each file when its turn comes, and gives a job for each of its groups.
func (r *ranker) jobs(ctx context.Context, paths []string) iter.Seq[batch.Job] {
	return func(yield func(batch.Job) bool) {
		for i, path := range paths {
			setup, saved, err := r.load(ctx, path)
			var parts []analysis.Setup
			if err == nil {
				parts, err = r.input.split(setup)
			}
			if err != nil && !yield(batch.Unread(nameOf(path), err)) {
				return
			}
			for j, part := range parts {
				label := fmt.Sprintf("File %d of %d", i+1, len(paths))
				if len(paths) == 1 {
					label = fmt.Sprintf("Group %d of %d", j+1, len(parts))
				}
				rank := func(ctx context.Context, setup analysis.Setup) (*analysis.Result, error) {
					result, err := r.rank(ctx, setup, saved, func(p analysis.Progress) { r.bar.set(label, p.Done, p.Total) })
					if err != nil {
						return nil, err
					}
					return r.output.questions.put(result).Answered(ctx)
				}
				if !yield(batch.Job{Setup: part, Rank: rank}) {
					return
				}
			}
		}
	}
}

// summarise says what failed and writes the summary, unless everything failed.
func (r *ranker) summarise(ctx context.Context, summaries []report.Summary, faults []error) error {
	ranked, most := len(summaries)-len(faults), 20
	if ranked == 0 && len(faults) == 1 {
		return faults[0]
	} else if ranked == 0 {
		most = 3
	}
	for _, fault := range faults[:min(most, len(faults))] {
		r.say(explain(fault))
	}
	if ranked > 0 {
		if len(faults) > most {
			r.say("and " + prose.Count(len(faults)-most, "other") + ", which the summary lists")
		}
		return r.output.writeSummaries(ctx, r.invocation, summaries)
	}
	err := fmt.Errorf("none of the %d could be ranked", len(faults))
	if !slices.ContainsFunc(faults, func(err error) bool { return statusOf(err) != StatusBadCall }) {
		return callError{err}
	}
	return err
}
