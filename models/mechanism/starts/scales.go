package starts

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/system"
)

// The size of each parameter follows from its dimensions. If every term of a rate is to matter, each is about its state
// over some time; the terms of a sum are alike; what a function is given is about 1; and an output is as large as its
// series. In logarithms these are linear equations in the sizes of the parameters and the states.

// scale is the size that a parameter would have if everything took as long as the data do.
type scale struct {
	log   float64
	power float64 // of that time in it: −1 for a rate constant
	pure  bool    // it is an exponent
}

// isRate reports whether things happen sooner as the parameter grows.
func (s scale) isRate() bool { return s.power < -0.25 }

// form is the logarithm of a size: a multiple of each unknown's, then of the time that things take, then a number.
type form []float64

type balance struct {
	*system.System
	settings  []float64 // the logarithm of the size of each
	equations []form    // each should be 0
	exponents tree.Set
}

func scalesOf(s *system.System, d *digest) []scale {
	const firm, faint = 10, 1e-3
	b := &balance{System: s}
	for j := range s.Settings {
		b.settings = append(b.settings, logSize(floats.Norm(d.X[1+j], math.Inf(1))))
	}
	for i, state := range s.States {
		b.equate(b.of(state.Rate), b.blend(b.state(i), b.unit(b.duration()), -1), 1)
		b.equate(b.of(state.Start), b.state(i), 1)
	}
	for _, dose := range s.Doses {
		b.equate(b.of(dose.Amount), b.state(dose.State), 1/math.Sqrt(float64(len(s.Doses))))
		for _, time := range []*tree.Node{dose.Time, dose.Duration} {
			if time != nil && time.Uses != 0 {
				b.equate(b.of(time), b.unit(b.duration()), 1)
			}
		}
	}
	typical := 0.0
	for place, output := range s.Outputs {
		value, size := output.Value, d.sizes[place].greatest
		if l := s.Logarithm(value); l != nil { // the series then gives the size of what is inside
			value, size = l.Of, math.Exp((d.sizes[place].median-l.Offset)/l.PerFold)
		}
		b.equate(b.of(value), b.number(size), firm)
		typical = max(typical, size)
	}
	for j, p := range s.Unknowns {
		if p.Hinted && p.Hint != 0 {
			b.equate(b.unit(j), b.number(p.Hint), firm)
		}
		b.equate(b.unit(j), b.number(1), faint*faint)
	}
	for i := range s.States { // what nothing else decides
		b.equate(b.state(i), b.number(typical), faint)
	}
	return b.solve()
}

func (b *balance) solve() []scale {
	columns := make([][]float64, b.duration()+2)
	for _, equation := range b.equations {
		for j, share := range equation {
			columns[j] = append(columns[j], share)
		}
	}
	regress := leastsq.Regression(columns[:b.duration()], 1e-12)
	powers, logs := regress(columns[b.duration()]), regress(columns[b.duration()+1])
	scales := make([]scale, len(b.Unknowns))
	for j := range scales {
		scales[j] = scale{log: -logs[j] - powers[j]*math.Log(b.Span), power: -powers[j], pure: b.exponents.Has(j)}
	}
	return scales
}

func logSize(v float64) float64 {
	if v == 0 {
		return 0
	}
	return math.Log(math.Abs(v))
}

// duration is the place in a form of the time that things take.
func (b *balance) duration() int { return len(b.Unknowns) + len(b.States) }

func (b *balance) unit(place int) form {
	f := make(form, b.duration()+2)
	f[place] = 1
	return f
}

func (b *balance) state(i int) form { return b.unit(len(b.Unknowns) + i) }

// number is nil for 0, which has no size.
func (b *balance) number(v float64) form {
	if v == 0 || math.IsNaN(v-v) {
		return nil
	}
	f := b.unit(b.duration() + 1)
	floats.Scale(logSize(v), f)
	return f
}

// blend is f + share·g.
func (b *balance) blend(f, g form, share float64) form {
	if f == nil || g == nil {
		return nil
	}
	return floats.AddScaledTo(make(form, len(f)), f, share, g)
}

func (b *balance) equate(f, g form, weight float64) {
	if equation := b.blend(f, g, -1); equation != nil {
		floats.Scale(weight, equation)
		b.equations = append(b.equations, equation)
	}
}

// alike equates the sizes of some terms, and returns their mean.
func (b *balance) alike(terms ...*tree.Node) form {
	var sizes []form
	for _, term := range terms {
		if size := b.of(term); size != nil {
			sizes = append(sizes, size)
		}
	}
	if sizes == nil {
		return nil
	}
	mean := b.number(1)
	for _, size := range sizes {
		mean = b.blend(mean, size, 1/float64(len(sizes)))
	}
	for _, size := range sizes {
		b.equate(size, mean, 1)
	}
	return mean
}

// of returns the size of a tree, and notes what its parts say of each other.
func (b *balance) of(n *tree.Node) form {
	switch {
	case n.Fixed():
		return b.number(n.Constant())
	case n.Op == tree.Parameter && b.Unknowns[n.Index].Fixed:
		return b.number(b.Unknowns[n.Index].Value)
	case n.Op == tree.Parameter:
		return b.unit(n.Index)
	case n.Op == tree.Variable && n.Index == notation.Time:
		return b.number(max(b.Span, math.Abs(b.Origin)) / 2)
	case n.Op == tree.Variable && n.Index < b.Phase():
		return b.state(n.Index - 1)
	case n.Op == tree.Variable:
		return b.number(math.Exp(b.settings[n.Index-b.Phase()-1]))
	case n.Op == tree.Negate || n.Calls(tree.Abs):
		return b.of(n.A)
	case n.IsSum():
		var terms []*tree.Node
		for _, term := range n.Terms() {
			terms = append(terms, term.Node)
		}
		return b.alike(terms...)
	case n.Op == tree.Multiply:
		return b.blend(b.of(n.A), b.of(n.B), 1)
	case n.Op == tree.Divide:
		return b.blend(b.of(n.A), b.of(n.B), -1)
	case n.Op == tree.Power:
		return b.ofPower(n)
	}
	return b.ofCall(n)
}

// ofPower takes an exponent that is to be fitted for 1.
func (b *balance) ofPower(n *tree.Node) form {
	exponent := 1.0
	switch {
	case n.B.Fixed():
		exponent = n.B.Constant()
	case n.B.Op == tree.Parameter && b.Unknowns[n.B.Index].Fixed:
		exponent = b.Unknowns[n.B.Index].Value
	case n.B.Varies:
		b.equate(b.of(n.B), b.number(1), 1)
		return b.number(1)
	default:
		b.exponents |= n.B.Uses
		b.equate(b.of(n.B), b.number(1), 1)
	}
	return b.blend(b.number(1), b.of(n.A), exponent)
}

func (b *balance) ofCall(n *tree.Node) form {
	switch {
	case n.Calls(tree.Sqrt):
		return b.blend(b.number(1), b.of(n.A), 0.5)
	case n.Calls(tree.Min, tree.Max):
		return b.alike(n.A, n.B)
	case n.Calls(tree.IfElse):
		b.of(n.A)
		return b.alike(n.B, n.C)
	case n.Func.IsComparison():
		b.alike(n.A, n.B)
	case n.Func.Jumps():
		for _, operand := range n.Operands() {
			b.of(operand)
		}
	default:
		for _, operand := range n.Operands() {
			if operand.Uses != 0 {
				b.equate(b.of(operand), b.number(1), 1)
			}
		}
	}
	return b.number(1)
}
