package formula

import (
	"context"
	"sync"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// fromLeastX returns the same fit with x measured from its least value, or f itself if that changes nothing or
// would change the model. A phase, or a coefficient of a denominator, says what the curve does at x = 0. What it
// costs and whether it is in trouble are judged here, so that they do not depend on where x starts.
func (f *fitted) fromLeastX(ctx context.Context) *fitted {
	low := f.survey.Low[0]
	if len(f.survey.Low) > 1 || low == 0 || f.shape&^locations(f.root) == 0 || locatedThroughout(f.root, f.shape) {
		return f
	}
	shift, ok := f.shift()
	if !ok || shift.moving&f.shape&^locations(f.root) == 0 {
		return f
	}
	moved := *f.setting
	moved.frame = frame{origin: f.frame.origin + f.frame.unit*low, unit: f.frame.unit, symmetry: shift}
	moved.model, moved.survey = moved.frame.enter(f.model), f.survey.FromLeastX()
	if moved.setAside() != 0 {
		return f
	}
	rows, movedRows := f.survey.Outline(), moved.survey.Outline()
	target := &leastsq.Sample{X: movedRows.X, Y: noiseless(f.root, f.Theta, rows).Y, W: rows.W}
	theta := moved.match(ctx, target, f.Theta, f.Solution.Estimate.RSS)
	if theta == nil {
		return f
	}
	size := len(f.Free())
	own := f.gradient().runner()(f.Theta, rows.X)[:size]
	other := moved.gradient().runner()(theta, movedRows.X)[:size]
	estimate := f.Recast(moved.problem, moved.survey, theta, own, other)
	result, err := (&Solution{&moved, estimate}).summarised(estimate)
	if err != nil {
		return f
	}
	return result
}

// shift is the model's symmetry under a shift. That of the formula as typed is found once, for all its fits.
func (s *setting) shift() (symmetry, bool) {
	if s.model != s.typed || s.root.Uses != s.formula.free() {
		return s.symmetryUnder(shifting)
	}
	known := &s.formula.shift
	known.Do(func() { known.symmetry, known.allowed = s.symmetryUnder(shifting) })
	return known.symmetry, known.allowed
}

// knownShift is what a formula remembers of its symmetry.
type knownShift struct {
	sync.Once
	symmetry
	allowed bool
}

// match finds values for the moving parameters at which the curve is target, to a small share of rss, or returns
// nil. The others stay as they are in theta.
func (s *setting) match(ctx context.Context, target *leastsq.Sample, theta []float64, rss float64) []float64 {
	const attempts, nearEnough, rounding = 8, 1e-6, 1e-10
	moving := newModel(s.root, fixedAt(s.parameters, s.shape&^s.frame.moving, theta))
	survey := leastsq.NewSurvey(target)
	theta, err := moving.search(ctx, survey, Effort{Attempts: attempts, AsFound: true})
	if err != nil {
		return nil
	}
	floor := rounding * survey.Reach
	if leastsq.Projector(ctx, s.problem, target)(theta) > nearEnough*rss+floor*floor {
		return nil
	}
	return theta
}

// locations is the parameters that are added to x itself, or taken from it.
func locations(root *Node) tree.Set {
	var set tree.Set
	for n := range root.Walk() {
		if n.IsSum() && n.A.Varies != n.B.Varies && (n.A.Op == tree.Variable || n.B.Op == tree.Variable) {
			set |= n.Uses
		}
	}
	return set
}
