package propose

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
)

// shape is a function that bends a product of powers, with a size of argument at which the bend shows.
type shape struct {
	form.Func
	power, size float64
	plusOne     bool // it is taken of 1 + u
	bounded     bool // size is that of the largest argument, and not of a typical one
}

var shapes = []shape{
	{Func: form.Exp, power: 1, size: -0.7},
	{Func: form.Exp, power: 1, size: 1, bounded: true},
	{Func: form.Expm1, power: -1, size: 0.7},
	{Func: form.Expm1, power: 1, size: 2, bounded: true},
	{Func: form.Expm1, power: 1, size: -1},
	{Func: form.Group, power: -1, size: 1, plusOne: true},
	{Func: form.Group, power: 0.5, size: 1, plusOne: true},
	{Func: form.Group, power: -0.5, size: -0.5, plusOne: true, bounded: true},
	{Func: form.Group, power: -2, size: -0.3, plusOne: true, bounded: true},
	{Func: form.Log, power: 1, size: 3},
	{Func: form.Log, power: 1, size: 1, plusOne: true},
	{Func: form.Tanh, power: 1, size: 1},
	{Func: form.Cosh, power: -1, size: 1},
	{Func: form.Sin, power: 1, size: 2, bounded: true},
	{Func: form.Cos, power: 1, size: 1, bounded: true},
	{Func: form.Asin, power: 1, size: 0.7, bounded: true},
	{Func: form.Sinc, power: 2, size: 1.5, bounded: true},
}

// of is the shape of a term.
func (s shape) of(u form.Term) form.Factor {
	if s.plusOne {
		return form.Of(s.Func, u, form.Exactly(1)).To(s.power)
	}
	return form.Of(s.Func, u).To(s.power)
}

// shaped multiplies a term by each shape of a monomial and of its inverse, with every power loose. To first
// order all such bends look alike, so only a fit can tell which it is.
func (p *Proposer) shaped(parent form.Sum, at place, monomial form.Term, values []float64) []Trial {
	trials := p.withShapes(parent, at, monomial, values, 1)
	return append(trials, p.withShapes(parent, at, monomial, values, -1)...)
}

// withShapes multiplies a term by each shape of one power of a monomial, which has the given values.
func (p *Proposer) withShapes(parent form.Sum, at place, monomial form.Term, values []float64, power float64) []Trial {
	lowest, usual, extreme := slices.Min(values), typical(values), largest(values)
	if power < 0 {
		extreme = lowest
	}
	if power < 0 && lowest <= 0 || !form.Whole(power) && (lowest < 0 || monomial.Scale < 0) {
		return nil
	}
	var trials []Trial
	for _, shape := range shapes {
		size := usual
		if shape.bounded {
			size = extreme
		}
		factor := shape.of(form.Fitted(shape.size*math.Pow(monomial.Scale/size, power), monomial.Raised(power)...))
		s, host := p.opened(parent, at, true)
		if at.term >= len(parent) {
			// No solved scale makes up for the factor's size here.
			host.Scale /= form.Sum{form.Exactly(1, shape.of(form.Exactly(shape.size)))}.Normal()[0].Scale
		}
		host.Factors = append(host.Factors, factor)
		trials = append(trials, Trial{Form: s, Fresh: []*form.Term{&factor.Arg[0]}})
	}
	return trials
}

// mostReshaped is the number of factors of a formula whose shape is tried afresh.
const mostReshaped = 3

// reshapings keeps the monomial in a function, and tries every other shape of it, of its square and of its root.
// Once the bend has been found, its shape may still be the wrong one.
func (p *Proposer) reshapings(fitter *screen.Fitter, parent form.Sum) []Trial {
	var trials []Trial
	if len(parent) == 2 && parent.Depth() == 0 {
		// The lesser of two terms may be how the greater begins to bend.
		greater, lesser := parent[0], parent[1]
		if largest(fitter.Values(p.Few, parent[:1])) < largest(fitter.Values(p.Few, parent[1:])) {
			greater, lesser = lesser, greater
		}
		ratio := form.Fitted(lesser.Scale/greater.Scale, slices.Concat(lesser.Factors, greater.Raised(-1))...)
		bend := form.Of(form.Group, form.Exactly(1), ratio)
		parent = form.Sum{form.Fitted(greater.Scale, append(greater.Raised(1), bend)...)}.Normal()
	}
	reshaped := 0
	for i, term := range parent {
		for j, factor := range term.Factors {
			if factor.Func == form.Column || reshaped == mostReshaped {
				continue
			}
			monomial, ok := soleMonomial(factor)
			if !ok {
				continue
			}
			reshaped++
			without := parent.Clone()
			without[i].Factors = slices.Delete(without[i].Factors, j, j+1)
			values := slices.Clone(fitter.Values(p.Few, form.Sum{monomial}))
			for _, power := range []float64{1, 2, 0.5, -1, -2} {
				if power == 0.5 && !form.Whole(monomial.Factors[0].Power*power) && len(p.Sample.Columns) > 1 {
					continue
				}
				for _, trial := range p.withShapes(without, place{sum: -1, term: i}, monomial, values, power) {
					trials = append(trials, Trial{Form: trial.Form})
				}
			}
		}
	}
	return trials
}

// soleMonomial finds the one monomial on which a factor depends. For a bracket of two, that is their ratio.
func soleMonomial(f form.Factor) (form.Term, bool) {
	if last := f.Arg[len(f.Arg)-1]; len(last.Factors) == 1 && !last.IsMonomial() && len(f.Arg) == f.Arg.Constant()+2 {
		return soleMonomial(last.Factors[0])
	}
	if len(f.Arg) > 2 || slices.ContainsFunc(f.Arg, func(t form.Term) bool { return !t.IsMonomial() }) {
		return form.Term{}, false
	}
	factors := f.Arg[len(f.Arg)-1].Raised(1)
	if len(f.Arg) == 2 {
		if f.Func != form.Group && f.Arg[0].Free {
			return form.Term{}, false
		}
		factors = append(factors, f.Arg[0].Raised(-1)...)
	}
	monomial := form.Sum{form.Exactly(1, factors...)}.Normal()[0]
	return monomial, len(monomial.Factors) > 0
}
