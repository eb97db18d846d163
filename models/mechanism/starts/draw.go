package starts

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/system"
)

// drawer proposes values for the parameters.
type drawer struct {
	*system.System
	scales []scale
	// first has, for a parameter that is the starting value of a measured state, the size of that series.
	first  []*size
	reach  float64 // the logarithm of the ratio of the longest time in the data to the shortest
	random *rand.Rand
}

func newDrawer(s *system.System, d *digest) *drawer {
	w := &drawer{System: s, scales: scalesOf(s, d), first: make([]*size, len(s.Unknowns)), random: rand.New(rand.NewPCG(1, 2))}
	w.reach = math.Log(max(2, s.Span/min(d.gap, s.Span)))
	for place, output := range s.Outputs {
		if v := output.Value; v.Op == tree.Variable && v.Index > 0 && v.Index < s.Phase() {
			if start := s.States[v.Index-1].Start; start.Op == tree.Parameter {
				w.first[start.Index] = &d.sizes[place]
			}
		}
	}
	return w
}

// draw proposes values. Its boldness, from 0 to 1, is how far they stray from a slow mechanism in which every term
// matters and has the sign that it was written with.
func (w *drawer) draw(boldness float64) []float64 {
	const slowest = 0.7 // the logarithm of the least number of times that something happens within the data
	pace := w.random.Float64()
	turnsSigns := w.random.Float64() < boldness-0.4
	theta := make([]float64, len(w.Unknowns))
	for j, p := range w.Unknowns {
		own := w.scales[j]
		haste := slowest + (w.reach-slowest)*(pace+(0.3+0.7*boldness)*(w.random.Float64()-pace))
		value := math.Exp(own.log - own.power*haste + (0.5+1.5*boldness)*w.random.NormFloat64())
		switch first := w.first[j]; {
		case p.Hinted && w.random.Float64() > boldness/2:
			value = p.Hint
		case first != nil && (first.signed || first.first > 3*first.noise):
			value = first.first
		case first != nil:
			value = first.noise * math.Exp(-(2+4*boldness)*w.random.Float64())
		case own.pure:
			value = math.Exp((0.3 + 0.7*boldness) * w.random.NormFloat64())
		case turnsSigns && w.random.IntN(3) == 0:
			value = -value
		}
		theta[j] = w.within(p, value)
	}
	return theta
}

// within keeps a value to a parameter's clauses, and off its bounds.
func (w *drawer) within(p syntax.Parameter, value float64) float64 {
	inside := func(v float64) bool { return p.Low < v && v < p.High }
	switch at := slices.IndexFunc([]float64{value, -value}, inside); {
	case p.Fixed:
		return p.Value
	case at >= 0:
		return value * float64(1-2*at)
	case math.IsInf(p.High, 1):
		return p.Low + max(math.Abs(value), math.Abs(p.Low)*w.random.Float64())
	case math.IsInf(p.Low, -1):
		return p.High - max(math.Abs(value), math.Abs(p.High)*w.random.Float64())
	case p.Low > 0:
		return p.Low * math.Pow(p.High/p.Low, w.random.Float64())
	}
	return p.Low + (p.High-p.Low)*w.random.Float64()
}

// knee is the size below which a parameter near some value moves by steps, and not by factors, and so can change sign.
func (w *drawer) knee(j int, value float64) float64 {
	const share = 1e-3
	switch first := w.first[j]; {
	case first != nil && first.signed:
		return first.greatest / 3
	case value == 0:
		return share * math.Exp(w.scales[j].log)
	}
	return share * math.Abs(value)
}
