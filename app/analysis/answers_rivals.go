package analysis

import (
	"context"
	"fmt"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// mostDissenters is how many of a candidate's close rivals are asked the same questions.
const mostDissenters = 3

// noteDissent says where a curve that the data do not rule out gives an answer outside a candidate's interval,
// or one where the candidate has none.
// An interval takes its model as given, so this is the doubt that it leaves out. Only what depends on the curve
// alone is compared, since a parameter's name means different things in different classes.
func (a *Answers) noteDissent(ctx context.Context, r *Result, candidate *registry.Candidate, texts []string, samples []answer.Sample) {
	own, ranked := r.Row(candidate.Info.ID)
	if !ranked || len(texts)+len(samples) == 0 {
		return
	}
	type key struct {
		question int
		group    string
	}
	noted, asked := map[*answer.Estimate]bool{}, 0
	for _, row := range r.Standings.Rows {
		if row.Rank == own.Rank {
			continue
		}
		if asked++; asked > mostDissenters || row.Behind >= DecisiveBits {
			return
		}
		rival, err := answer.New(r.Data, row.Candidate)
		if err != nil {
			continue
		}
		compare := func(e *answer.Estimate, theirs map[key]float64) {
			v, ok := theirs[key{e.Question, e.Group}]
			if ok && !noted[e] && (v < e.Low || v > e.High || e.Fault != "") {
				const longestName = 40
				noted[e] = true
				e.AddNote(fmt.Sprintf("%s, ranked %d, gives %s", prose.Shorten(Label(row.Info), longestName), row.Rank, prose.End(*e, v)))
			}
		}
		// The candidate has answered these questions, so they can be read.
		derived, _ := rival.Evaluate(texts...)
		unknowns, _ := rival.Solve(ctx, samples...)
		quantities, solutions := map[key]float64{}, map[key]float64{}
		for _, e := range derived {
			if e.OfCurve && !e.Declared && e.Fault == "" {
				quantities[key{e.Question, e.Group}] = e.Value
			}
		}
		for _, u := range unknowns {
			if u.Solutions == 1 {
				solutions[key{u.Question, u.Group}] = u.Value
			}
		}
		for i, e := range a.Derived {
			if e.OfCurve && !e.Declared && e.Fault == "" {
				compare(&a.Derived[i], quantities)
			}
		}
		for i, u := range a.Unknowns {
			if u.Solutions <= 1 {
				compare(&a.Unknowns[i].Estimate, solutions)
			}
		}
	}
}
