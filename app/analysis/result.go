package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Result is a setup with its ranking. It never changes, and neither may anything that it points to, so
// it can be handed between goroutines.
type Result struct {
	Setup Setup
	*Rows // the data that were fitted, and what was left out

	Ranking   *registry.Ranking
	Standings registry.Standings // in the order of the setup's code
	Noise     contest.Choice     // the noise that the ranking is under, and how it was chosen
	Labelled  Labelled
	Order     *Order // nil unless the bits chose between a series and a sample
	// Pending counts the candidates that are still to be fitted. It is 0 except in a [Progress.Partial].
	Pending int
	// Refitted counts the candidates so far, if the ranking is unfinished and is fitting them again under another noise.
	Refitted int
	// Absent has a sentence on each plug-in that these fits were saved with, and that is not installed. No later
	// ranking uses such fits again.
	Absent []string
	// SavedRows is what the file that this ranking was opened from calls the rule for its rows, or "".
	SavedRows string

	outcome   *contest.Outcome
	plain     *Result // with its subjects ignored, if it has any and was not restored
	otherKind *Result // the series or the sample that lost, if it was ranked
	within    *population.Outcome
	registry  *registry.Registry
	scorers   []registry.Scorer
	noises    []registry.NoiseModel
	distances map[*registry.Fit]float64 // from the reference curve
	answers   map[*registry.Fit]*Answers
	part      *part // if it is one of [Result.Groups]
}

// Progress is a step of a ranking. The count starts again if a noise other than constant takes the lead.
type Progress struct {
	Done, Total int
	// Partial returns the ranking of the candidates that were done at this step. It may be called later
	// and from any goroutine, and costs nothing unless it is.
	Partial func() *Result
}

// Rank fits and scores the candidates of a setup.
//
// previous may be nil. If it has the same rows, its fits are used again, so that adding or removing a
// formula, switching a family or resuming a partial result fits only what is new. progress may be nil. It
// is called before the first fit and after each, one call at a time, and should be quick.
//
// The error is ctx's own, a [*ModelError], a [*contest.NoiseError], or a fault in the data or the settings.
// A class that cannot be fitted is no error: it is listed in Standings.Unranked.
func Rank(ctx context.Context, reg *registry.Registry, setup Setup, previous *Result, progress func(Progress)) (*Result, error) {
	if setup = setup.withKindAsNamed(); setup.LeavesKindOpen() {
		return rankEither(ctx, reg, setup, previous, progress)
	}
	return rankKind(ctx, reg, setup, previous, progress)
}

func rankKind(ctx context.Context, reg *registry.Registry, setup Setup, previous *Result, progress func(Progress)) (*Result, error) {
	result, err := rank(ctx, reg, setup.leavingOut(nil), previous, progress)
	if err != nil {
		return nil, err
	}
	if bad := result.badGroups(ctx, reg); len(bad) > 0 {
		return rank(ctx, reg, setup.leavingOut(bad), previous, progress)
	}
	return result, nil
}

func rank(ctx context.Context, reg *registry.Registry, setup Setup, previous *Result, progress func(Progress)) (*Result, error) {
	base, err := begin(reg, setup, previous.ignoringSubjects())
	if err != nil {
		return nil, err
	}
	if err := base.checkSubjects(); err != nil {
		return nil, err
	}
	entries, err := setup.Candidates.Entries(reg, base.Data)
	if err = cmp.Or(err, base.checkPositions(), setup.Candidates.checkMechanisms(reg, base.Data)); err != nil {
		return nil, err
	}
	if old := previous.reusable(setup); old != nil && previous.Setup.sameRows(setup) &&
		previous.Setup.Subjects == setup.Subjects && old.Answers(reg, entries, setup.Noise) {
		base.Rows, base.Labelled, base.plain, base.within = previous.Rows, previous.Labelled, previous.plain, previous.within
		return base.with(old, previous), nil
	}
	options := contest.Options{Noise: setup.Noise, Previous: previous.ignoringSubjects().reusable(setup)}
	if progress != nil {
		options.Progress = func(p contest.Progress) {
			progress(Progress{p.Done, p.Total, func() *Result {
				if setup.Columns.Has(table.Subject) { // these fits pool the subjects, so their errors must never be seen
					return base.with(contest.Restore(base.Data, nil, contest.Choice{Noise: registry.ConstantNoise}, p.Total, contest.Kinship{}), nil)
				}
				partial := base.with(p.Partial(), nil)
				if p.Noise != registry.ConstantNoise {
					partial.Refitted = p.Done
				}
				return partial
			}})
		}
	}
	outcome, err := base.run(ctx, reg, entries, options)
	if err != nil {
		return nil, err
	}
	return base.with(outcome, previous).allowForLabels(ctx, reg, entries, previous)
}

// begin checks a setup and finds its rows, giving a result that has no candidates yet.
func begin(reg *registry.Registry, setup Setup, previous *Result) (*Result, error) {
	base := &Result{Setup: setup, registry: reg, scorers: reg.Scorers(), noises: reg.NoiseModels()}
	if setup.Score == "" && len(base.scorers) > 0 {
		setup.Score = base.scorers[0].Info().ID
	}
	scorer, err := reg.Scorer(setup.Score)
	if err != nil {
		return nil, err
	}
	base.Setup.Score = scorer.Info().ID
	if previous != nil && previous.Setup.sameRows(setup) {
		base.Rows = previous.Rows
	} else if base.Rows, err = setup.Rows(); err != nil {
		return nil, err
	}
	return base, setup.Reference.suits(base.Data)
}

func (r *Result) with(outcome *contest.Outcome, previous *Result) *Result {
	result := *r
	result.outcome, result.Ranking, result.Noise, result.Pending = outcome, outcome.Ranking, outcome.Choice, outcome.Pending
	result.Standings = result.Ranking.By(r.Setup.Score)
	if reference := r.Setup.Reference; reference != nil && outcome.Pending == 0 {
		var known map[*registry.Fit]float64
		if previous != nil && previous.Setup.Reference == reference {
			known = previous.distances
		}
		result.distances = reference.distances(r.Data, outcome.Candidates, known)
	}
	return &result
}

// By returns the result in the order of another code, at once. The id is that of one of [Result.Codes].
func (r *Result) By(score string) *Result {
	result := *r
	result.Setup.Score, result.Standings = score, r.Ranking.By(score)
	return &result
}

// Codes describes the codes under which the candidates were scored, the default first.
func (r *Result) Codes() []registry.ScorerInfo {
	codes := make([]registry.ScorerInfo, len(r.scorers))
	for i, scorer := range r.scorers {
		codes[i] = scorer.Info()
	}
	return codes
}

// Code describes the code that orders the standings.
func (r *Result) Code() registry.ScorerInfo {
	for _, code := range r.Codes() {
		if code.ID == r.Standings.Score {
			return code
		}
	}
	return registry.ScorerInfo{ID: r.Standings.Score, Name: r.Standings.Score}
}

// Candidate finds a candidate by id, ranked or not, or returns nil.
func (r *Result) Candidate(id string) *registry.Candidate {
	for i := range r.Ranking.Candidates {
		if r.Ranking.Candidates[i].Info.ID == id {
			return &r.Ranking.Candidates[i]
		}
	}
	return nil
}

// Row finds the row of the standings that a candidate leads or shares.
func (r *Result) Row(id string) (registry.Row, bool) { return rowOf(r.Standings.Rows, id) }

func rowOf(rows []registry.Row, id string) (registry.Row, bool) {
	is := func(c *registry.Candidate) bool { return c.Info.ID == id }
	for _, row := range rows {
		if is(row.Candidate) || slices.ContainsFunc(row.Same, is) {
			return row, true
		}
	}
	return registry.Row{}, false
}

// Behind gives, for each code's id, how many bits the row that holds a candidate is behind that code's
// best. The outer key is the candidate's id. A code that does not apply has no entry.
func (r *Result) Behind() map[string]map[string]float64 {
	behind := map[string]map[string]float64{}
	for _, code := range r.Codes() {
		for _, row := range r.Ranking.By(code.ID).Rows {
			for _, candidate := range append([]*registry.Candidate{row.Candidate}, row.Same...) {
				if behind[candidate.Info.ID] == nil {
					behind[candidate.Info.ID] = map[string]float64{}
				}
				behind[candidate.Info.ID][code.ID] = row.Behind
			}
		}
	}
	return behind
}

// Preview fits one model to the result's data, under its noise, without adding it. If the model is a range,
// the last of it is fitted. The error is ctx's own or a [*ModelError]; a fit that fails is a candidate with a Reason.
func (r *Result) Preview(ctx context.Context, reg *registry.Registry, model string) (*registry.Candidate, error) {
	classes, err := r.Setup.Candidates.Resolve(reg, model, r.Data)
	if err != nil {
		return nil, err
	}
	class := classes[len(classes)-1]
	old := r.Candidate(class.Info().ID)
	if old != nil && old.Info.Formula == class.Info().Formula && (old.Fit == nil || contest.NamePrice(old.Fit) == 0) {
		return old, nil
	}
	// A default class is scored again, since its name is free once the user has given it.
	entries := []contest.Entry{{Class: class, Named: true}}
	alone, err := r.fit(ctx, reg, entries, contest.Options{Noise: r.Noise.Noise, Previous: r.outcome})
	if err != nil {
		return nil, err
	}
	return &alone.Ranking.Candidates[0], nil
}

// Failure says why nothing was ranked, or is nil if something was.
func (r *Result) Failure() error {
	if len(r.Standings.Rows) > 0 {
		return nil
	}
	const most = 3
	unranked := r.Standings.Unranked
	text := r.Setup.Name() + ": no candidate could be fitted"
	for _, u := range unranked[:min(most, len(unranked))] {
		text += fmt.Sprintf("\n  %s: %s", prose.Shorten(u.Info.ID, 60), u.Reason)
	}
	if len(unranked) > most {
		text += "\n  and " + prose.Count(len(unranked)-most, "other")
	}
	return errors.New(text)
}

// WithoutFolders keeps the user's folders out of a name that will be passed on. The slash in "simulated a/x" marks none.
func WithoutFolders(name string) string {
	if strings.HasPrefix(name, SimulatedPrefix) {
		return name
	}
	_, file := filepath.Split(name)
	return file
}
