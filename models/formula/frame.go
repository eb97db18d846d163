package formula

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// frame is a change of x to (x − origin)/unit that leaves a formula's family of curves as it is, and
// brings data that lie far from zero, such as years, to where the formula can be computed.
type frame struct {
	origin, unit float64
	symmetry
}

// ownFrame is the data's own x.
var ownFrame = frame{unit: 1}

// frameFor returns the frame to fit in, if the data need one and the formula allows one.
func (m *model) frameFor(survey *leastsq.Survey) (frame, bool) {
	if len(survey.All.X) > 1 || !m.root.Varies || m.root.Uses == 0 {
		return frame{}, false
	}
	low, high := survey.Low[0], survey.High[0]
	width, nearest, furthest := high-low, max(low, -high), max(-low, high)
	if nearest > 2*width && width > 0 && !locatedThroughout(m.root, m.shape) {
		if s, ok := m.symmetryUnder(shifting); ok {
			return frame{origin: leastsq.Round(low, width/10), unit: 1, symmetry: s}, true
		}
	}
	if (nearest > width/4 || math.Abs(math.Log10(furthest)) > 8) && furthest > 0 && m.roles.Exponents != 0 {
		if s, ok := m.symmetryUnder(stretching); ok {
			return frame{unit: leastsq.Round(furthest-width/4, min(width, furthest)/4), symmetry: s}, true
		}
	}
	return frame{}, false
}

// locatedThroughout reports whether x is only ever written beside a fitted location, as in x − b, so that
// where the data lie makes no difference.
func locatedThroughout(n *Node, shape tree.Set) bool {
	if !n.Varies {
		return true
	}
	if n.IsSum() && (n.A.Op == tree.Variable || n.B.Op == tree.Variable) && n.A.Varies != n.B.Varies {
		return n.Uses&shape != 0
	}
	elsewhere := func(operand *Node) bool { return !locatedThroughout(operand, shape) }
	return n.Op != tree.Variable && !slices.ContainsFunc(n.Operands(), elsewhere)
}

// survey returns the data as the frame sees them.
func (f frame) survey(data *registry.Data) *leastsq.Survey {
	key := frame{origin: f.origin, unit: f.unit}
	return registry.Shared(data, key, func() *leastsq.Survey { return f.moved(leastsq.SurveyOf(data)) })
}

func (f frame) moved(rows *leastsq.Survey) *leastsq.Survey {
	if f == ownFrame {
		return rows
	}
	return rows.Moved(f.origin, f.unit)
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

// enter returns the model to fit in the frame.
func (f frame) enter(m *model) *model {
	parameters := slices.Clone(m.parameters)
	for i, p := range parameters {
		parameters[i] = f.inside(i, p)
	}
	return newModel(m.root, parameters)
}

// leaveFrame finds the values at which a form of the formula in the data's own x is the curve solved in the frame, or
// returns nil if float64 has none. It is a small search of its own: for the moving parameters alone, with no noise.
func (s *Solution) leaveFrame(ctx context.Context, typed *model) *leastsq.Estimate {
	inside := s.Estimate
	if typed.root.Uses != s.root.Uses { // a value that is fixed in the frame has no fixed value outside it
		return nil
	}
	target := noiseless(s.frame.written(s.typed.root), inside.Theta, s.rows.Coarse(typed.problem.Periodic))
	moving := newModel(typed.root, fixedAt(s.parameters, typed.shape&^s.frame.moving, inside.Theta))
	theta, err := moving.search(ctx, leastsq.NewSurvey(target), Effort{Persistence: 2})
	if err != nil {
		return nil
	}
	estimate := leastsq.Evaluate(ctx, typed.problem, s.rows, theta)
	summary := inside.Totals()
	worse := estimate.RSS > max(inside.RSS*(1+leastsq.SixDigits), summary.ScoredRSS())
	if worse || !leastsq.Negligible(s.typedRounding(typed, estimate, target), summary) {
		return nil
	}
	return estimate
}

// typedRounding is the error in each weighted value of the formula as typed, which should be target. Digits
// are lost wherever its terms cancel, and again in writing each parameter down.
func (s *Solution) typedRounding(typed *model, asTyped *leastsq.Estimate, target *leastsq.Sample) float64 {
	rounding, rows := 0.0, math.Sqrt(float64(s.rows.All.Len()))
	for row, y := range noiseless(typed.root, asTyped.Theta, target).Y {
		rounding = math.Hypot(rounding, (y-target.Y[row])*target.Weight(row)/rows)
	}
	for parameter := range s.typed.root.Uses.All() {
		rounding = max(rounding, 0x1p-53*math.Abs(asTyped.Theta[parameter])*asTyped.Effect(parameter)/rows)
	}
	return rounding
}

// carried turns a square root of the covariance in the frame into one for the formula as typed. Along each of
// its axes the curve moves somehow, and the typed parameters must move so as to do the same.
func (s *Solution) carried(ctx context.Context, typed *model, root [][]float64, asTyped []float64) [][]float64 {
	free, inside, outside := s.Free(), s.Gradient(), newGradient(typed.root, s.Free()).runner()
	size := len(free)
	fill := func(columns, x [][]float64, _ []float64) {
		for j, slope := range outside(asTyped, x)[:size] {
			copy(columns[j], slope)
		}
		slopes := inside(s.Estimate.Theta, x)
		for axis, motion := range columns[size:] {
			clear(motion)
			for j, parameter := range free {
				vector.AddScaled(motion, slopes[j], root[parameter][axis])
			}
		}
	}
	sample := s.rows.Coarse(s.problem.Periodic)
	triangle := new(leastsq.Factoriser).Factorise(ctx, sample, 2*size, func(int) leastsq.Filler { return fill })
	carried := make([][]float64, len(root))
	for parameter := range carried {
		carried[parameter] = slices.Clone(root[parameter])
	}
	sharesOf := leastsq.Regression(triangle.Columns[:size], typedTolerance)
	for axis, motion := range triangle.Columns[size:] {
		for j, share := range sharesOf(motion) {
			if s.frame.moving.Has(free[j]) {
				carried[free[j]][axis] = share
			}
		}
	}
	return carried
}
