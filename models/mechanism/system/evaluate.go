package system

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Effort is how well a system is to be solved.
type Effort struct {
	Tolerance float64
	Steps     int // the most in one run, beside a few for each dose and each guided row
}

// Precision is the share of the greatest value that a solution can be trusted to.
const Precision = 1e-7

// Fine is the effort behind every value that is reported.
func Fine() Effort { return Effort{Tolerance: 1e-8, Steps: 100_000} }

// A Guide draws the measured states towards the data. Once a row has been predicted, its state goes a share of the way
// to the row's target. The predictions then cannot drift far, however wrong the parameters are.
type Guide struct {
	Gain    float64
	Targets []float64 // one for each bound row
}

// Bind returns the model on some rows.
func (m *Model) Bind(x [][]float64) registry.Evaluator { return m.BindWith(x, Fine(), Guide{}) }

// BindWith is Bind with another effort, and any guide. All the rows are solved for at once, and then handed out.
func (m *Model) BindWith(x [][]float64, effort Effort, guide Guide) registry.Evaluator {
	var (
		rows   = len(x[0])
		runs   = m.runsOf(x)
		solved []float64 // the theta of kept
		kept   target
	)
	solve := func(theta []float64, into target) {
		r, ok := m.idle.Get().(*run)
		if !ok {
			r = m.newRun()
		}
		r.x, r.effort, r.guide, r.target = x, effort, guide, into
		for _, rows := range runs {
			if m.allows(theta) {
				r.solve(theta, rows)
			} else {
				into.undefine(rows)
			}
		}
		r.x, r.guide, r.target = nil, Guide{}, target{}
		m.idle.Put(r)
	}
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		if len(y) == rows {
			solve(theta, target{y, slopes})
			return
		}
		if kept.y == nil || !slices.Equal(theta, solved) || slopes != nil && kept.slopes == nil {
			kept = target{y: make([]float64, rows)}
			for range slopes {
				kept.slopes = append(kept.slopes, make([]float64, rows))
			}
			solved = append(solved[:0], theta...)
			solve(theta, kept)
		}
		copy(y, kept.y[from:])
		for j, slope := range slopes {
			copy(slope, kept.slopes[j][from:])
		}
	}
}

// target is where values go, and slopes unless they are nil.
type target struct {
	y      []float64
	slopes [][]float64
}

func (t target) undefine(rows []int32) {
	for _, row := range rows {
		t.y[row] = math.NaN()
		for _, slope := range t.slopes {
			slope[row] = math.NaN()
		}
	}
}

// runsOf lists the rows that have the same settings, each in order of time, with any time that is NaN first.
func (m *Model) runsOf(x [][]float64) [][]int32 {
	runs := series.Alike(x[1:min(len(x), 1+len(m.Settings))], len(x[0]))
	if !vector.Finite(x[0]) || !slices.IsSorted(x[0]) {
		for _, rows := range runs {
			slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(x[0][a], x[0][b]) })
		}
	}
	return runs
}
