package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Result is a setup with its ranking. It never changes, and neither may anything that it points to, so
// it can be handed between goroutines.
type Result struct {
	Setup Setup
	*Rows // the data that were fitted, and what was left out

	Ranking   *registry.Ranking
	Standings registry.Standings // in the order of the setup's code
	// Pending counts the candidates that are still to be fitted. It is 0 except in a [Progress.Partial].
	Pending int

	scorers   []registry.Scorer
	distances map[*registry.Fit]float64 // from the reference curve
}

// Progress is a step of a ranking.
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
// The error is ctx's own, a [*ModelError], or a fault in the data or the settings. A class that cannot be
// fitted is no error: it is listed in Standings.Unranked.
func Rank(ctx context.Context, reg *registry.Registry, setup Setup, previous *Result, progress func(Progress)) (*Result, error) {
	base, err := begin(reg, setup, previous)
	if err != nil {
		return nil, err
	}
	classes, err := setup.Candidates.Classes(reg, base.Data)
	if err != nil {
		return nil, err
	}
	candidates := make([]registry.Candidate, len(classes))
	var fresh []registry.Class
	place := map[string]int{}
	for i, class := range classes {
		info := class.Info()
		place[info.ID] = i
		if old := previous.fitted(base.Rows, info); old != nil {
			candidates[i] = *old
		} else if setup.Candidates.Names(info.ID) {
			fresh = slices.Insert(fresh, 0, class) // what the user has just typed should not wait for the catalogue
		} else {
			fresh = append(fresh, class)
		}
	}
	report := func() {
		if progress != nil {
			done := slices.DeleteFunc(slices.Clone(candidates), func(c registry.Candidate) bool { return c.Info.ID == "" })
			progress(Progress{len(done), len(classes), func() *Result { return base.with(done, len(classes)-len(done), nil) }})
		}
	}
	report()
	_, err = registry.Rank(ctx, base.Data, fresh, base.scorers, func(candidate registry.Candidate, _, _ int) {
		candidates[place[candidate.Info.ID]] = candidate
		report()
	})
	if err != nil {
		return nil, err
	}
	return base.with(candidates, 0, previous), nil
}

// begin checks a setup and finds its rows, giving a result that has no candidates yet.
func begin(reg *registry.Registry, setup Setup, previous *Result) (*Result, error) {
	base := &Result{Setup: setup, scorers: reg.Scorers()}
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

// fitted finds the candidate that r, which may be nil, has for this class on these rows.
func (r *Result) fitted(rows *Rows, info registry.Info) *registry.Candidate {
	if r == nil || r.Rows != rows {
		return nil
	}
	if old := r.Candidate(info.ID); old != nil && old.Info.Formula == info.Formula {
		return old
	}
	return nil
}

func (r *Result) with(candidates []registry.Candidate, pending int, previous *Result) *Result {
	result := *r
	result.Ranking, result.Pending = registry.NewRanking(r.Data, candidates), pending
	result.Standings = result.Ranking.By(r.Setup.Score)
	if reference := r.Setup.Reference; reference != nil && pending == 0 {
		var known map[*registry.Fit]float64
		if previous != nil && previous.Setup.Reference == reference {
			known = previous.distances
		}
		result.distances = reference.distances(r.Data, candidates, known)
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

// Preview fits one model to the result's data without adding it. If the model is a range, the last of it
// is fitted. The error is ctx's own or a [*ModelError]; a fit that fails is a candidate with a Reason.
func (r *Result) Preview(ctx context.Context, reg *registry.Registry, model string) (*registry.Candidate, error) {
	classes, err := r.Setup.Candidates.resolve(reg, model, r.Data)
	if err != nil {
		return nil, err
	}
	class := classes[len(classes)-1]
	if old := r.fitted(r.Rows, class.Info()); old != nil {
		return old, nil
	}
	ranking, err := registry.Rank(ctx, r.Data, []registry.Class{class}, r.scorers, nil)
	if err != nil {
		return nil, err
	}
	return &ranking.Candidates[0], nil
}

// Prediction is the value of a fitted curve at one x, with the half-widths of its 95% intervals.
type Prediction struct {
	Y          float64
	Confidence float64 // where the true curve lies
	Prediction float64 // where a new observation lies
	Outside    bool    // x is beyond the data, so this is an extrapolation
}

// Predict evaluates a fit at x, which has one value an x column.
func (r *Result) Predict(fit *registry.Fit, x ...float64) (Prediction, error) {
	if fit.Curve == nil {
		return Prediction{}, fmt.Errorf("a %s has no y to predict", r.Data.Kind())
	}
	if len(x) != len(r.Data.X) {
		return Prediction{}, fmt.Errorf("give %s, one for each x column", Count(len(r.Data.X), "value"))
	}
	var p Prediction
	columns := make([][]float64, len(x))
	for j, v := range x {
		columns[j] = []float64{v}
		p.Outside = p.Outside || !extents(r.Data)[j].Holds(v)
	}
	bands := fit.Bands(columns)
	p.Y, p.Confidence, p.Prediction = bands.Y[0], bands.Confidence[0], bands.Prediction[0]
	if !finite(p.Y) {
		return Prediction{}, fmt.Errorf("the curve has no value at %v", x[0])
	}
	return p, nil
}

// String gives the value and both intervals.
func (p Prediction) String() string {
	text := fmt.Sprintf("%s (95%% confidence); a new observation ± %s", PlusMinus(p.Y, p.Confidence), Number(p.Prediction, 2))
	if !finite(p.Confidence) {
		text = Number(p.Y, 6) + ", with no interval"
	}
	if p.Outside {
		text += "; outside the data"
	}
	return text
}
