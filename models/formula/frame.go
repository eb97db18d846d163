package formula

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// frame is a change of x to (x − origin)/unit that leaves a formula's family of curves as it is, and
// brings data that lie far from zero, such as years, to where the formula can be computed.
type frame struct {
	origin, unit float64
	moving       tree.Set // the parameters whose values differ between the frames
}

// frameFor returns the frame to fit in, if the data need one and the formula allows one. A family is
// unchanged by a shift if ∂f/∂x is a blend of its ∂f/∂θ, and by a change of scale if x·∂f/∂x is.
func (m *model) frameFor(survey *leastsq.Survey) (frame, bool) {
	if len(survey.All.X) > 1 || !m.root.Varies || m.root.Uses == 0 {
		return frame{}, false
	}
	low, high := survey.Low[0], survey.High[0]
	width, nearest, furthest := high-low, max(low, -high), max(-low, high)
	if nearest > 2*width && width > 0 && !locatedThroughout(m.root, m.shape) {
		if moving := m.movedBy(m.root.Slope()); moving != 0 {
			return frame{origin: leastsq.Round(low, width/10), unit: 1, moving: moving}, true
		}
	}
	if (nearest > width/4 || math.Abs(math.Log10(furthest)) > 8) && furthest > 0 && m.hasExponent() {
		if moving := m.movedBy(tree.Times(tree.Var(0, "x"), m.root.Slope())); moving != 0 {
			return frame{unit: leastsq.Round(furthest-width/4, min(width, furthest)/4), moving: moving}, true
		}
	}
	return frame{}, false
}

func (m *model) movedBy(motion *Node) tree.Set {
	var moving tree.Set
	for parameter := range m.movement(1, motion) {
		moving |= tree.Only(parameter)
	}
	return moving
}

func (m *model) hasExponent() bool {
	return slices.ContainsFunc(m.problem.Shape, func(parameter int) bool { return isExponent(m.root, parameter) })
}

// locatedThroughout reports whether x is only ever written beside a fitted location, as in x − b, so that
// where the data lie makes no difference.
func locatedThroughout(n *Node, shape tree.Set) bool {
	if n == nil || !n.Varies {
		return true
	}
	if n.IsSum() && (n.A.Op == tree.Variable || n.B.Op == tree.Variable) && n.A.Varies != n.B.Varies {
		return n.Uses&shape != 0
	}
	return n.Op != tree.Variable && locatedThroughout(n.A, shape) && locatedThroughout(n.B, shape)
}

// survey returns the data as the frame sees them.
func (f frame) survey(data *registry.Data) *leastsq.Survey {
	return registry.Shared(data, frame{origin: f.origin, unit: f.unit}, func() *leastsq.Survey {
		return leastsq.SurveyOf(data).Moved(f.origin, f.unit)
	})
}

// x is what stands in the place of x.
func (f frame) x() *Node { return tree.Moved(tree.Var(0, "x"), f.origin, f.unit) }

// written is a formula in the frame, in terms of the data's own x.
func (f frame) written(root *Node) *Node {
	return root.Replace(func(n *Node) *Node {
		if n.Op == tree.Variable {
			return tree.Moved(n, f.origin, f.unit)
		}
		return nil
	})
}

// enter returns the model to fit in the frame. What the clauses say of a moving parameter does not hold there.
func (f frame) enter(m *model) *model {
	parameters := slices.Clone(m.parameters)
	for parameter := range f.moving.All() {
		parameters[parameter] = syntax.Free(parameters[parameter].Name)
	}
	return newModel(m.root, parameters)
}

// leave finds the values at which the formula as typed is the curve fitted in the frame, or returns nil if
// float64 has none. It is a small search of its own: for the moving parameters alone, with no noise.
func (f frame) leave(ctx context.Context, typed *model, survey *leastsq.Survey, inside *fitted) *leastsq.Estimate {
	parameters := slices.Clone(inside.parameters)
	for parameter := range (typed.shape &^ f.moving).All() {
		parameters[parameter].Fixed, parameters[parameter].Value = true, inside.Theta[parameter]
	}
	target := noiseless(newCurve(f.written(typed.root), inside.Theta, nil), survey.Coarse(typed.problem.Periodic))
	theta, err := newModel(typed.root, parameters).solve(ctx, leastsq.NewSurvey(target), effort{persistence: 2})
	if err != nil {
		return nil
	}
	// Digits are lost in writing each value down, and again wherever the formula's terms cancel.
	estimate, rows := leastsq.Evaluate(ctx, typed.problem, survey, theta), math.Sqrt(float64(survey.All.Len()))
	rounding := 0.0
	for row, y := range noiseless(newCurve(typed.root, theta, nil), target).Y {
		rounding = math.Hypot(rounding, (y-target.Y[row])*target.Weight(row)/rows)
	}
	for parameter := range typed.root.Uses.All() {
		rounding = max(rounding, 0x1p-53*math.Abs(theta[parameter])*estimate.Effect(parameter)/rows)
	}
	if !leastsq.Negligible(rounding, inside.summary) || estimate.RSS > max(inside.RSS*(1+2e-7), inside.summary.ScoredRSS()) {
		return nil
	}
	return estimate
}
