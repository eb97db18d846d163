package propose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
)

// editor gathers the edits of one formula.
type editor struct {
	*Proposer
	fitter  *screen.Fitter
	parent  form.Sum
	tangent *screen.Tangent
	trials  []Trial
}

// edits proposes the parent with one part dropped, swapped for its like, or put inside a function.
func (p *Proposer) edits(fitter *screen.Fitter, parent form.Sum) []Trial {
	e := editor{Proposer: p, fitter: fitter, parent: parent, tangent: fitter.Tangent(p.Sample, parent)}
	if e.tangent == nil {
		return nil
	}
	e.loosenAll()
	e.dropTerms()
	for i, term := range parent.Terms() {
		e.wrapTerm(i, *term)
		e.changeSignedPowers(i, *term)
		for j, factor := range term.Factors {
			if factor.Func == form.Column {
				e.editColumn(i, j, factor)
			} else {
				e.editFunction(i, j, factor)
			}
		}
	}
	for i, sum := range parent.Sums() {
		if len(*sum) > 1 {
			e.wrapSum(i)
		}
	}
	return e.trials
}

// withTerm proposes the parent with one term changed: as it is, and if loose, again with that term's powers loose.
func (e *editor) withTerm(at int, loose bool, change func(*form.Term)) {
	s := e.parent.Clone()
	change(s.Terms()[at])
	e.trials = append(e.trials, Trial{Form: s})
	if loose {
		s = e.Loosened(e.parent)
		term := s.Terms()[at]
		change(term)
		e.Loosen(term)
		e.trials = append(e.trials, Trial{Form: s})
	}
}

func (e *editor) loosenAll() {
	s := e.parent.Clone()
	for _, term := range movable(s) {
		e.Loosen(term)
	}
	e.trials = append(e.trials, Trial{Form: s}, Trial{Form: e.Loosened(e.parent), Fine: true, Unrounded: true})
}

func (e *editor) dropTerms() {
	for i, sum := range e.parent.Sums() {
		for j := 0; j < len(*sum) && len(*sum) > 1; j++ {
			for _, s := range []form.Sum{e.parent.Clone(), e.Loosened(e.parent)} {
				shorter := s.Sums()[i]
				*shorter = slices.Delete(*shorter, j, j+1)
				e.trials = append(e.trials, Trial{Form: s.Normal()})
			}
		}
	}
}

// changeSignedPowers steps the powers that cannot be fitted, because their columns reach zero.
func (e *editor) changeSignedPowers(at int, term form.Term) {
	for j, column := range e.Sample.Columns {
		if column.Low > 0 || !column.Varies() {
			continue
		}
		for _, step := range []float64{1, -1} {
			if term.PowerOf(j)+step >= 0 || column.Divides {
				s := e.parent.Clone()
				changed := s.Terms()[at]
				changed.Factors = append(changed.Factors, form.X(j, step))
				changed.Scale /= math.Pow(typical(column.Values), step)
				e.trials = append(e.trials, Trial{Form: s.Normal()})
			}
		}
	}
}

// editColumn shifts a column, or bends it.
func (e *editor) editColumn(at, place int, factor form.Factor) {
	x, column := form.X(factor.Column, 1), e.Sample.Columns[factor.Column]
	e.withTerm(at, false, func(t *form.Term) {
		f := &t.Factors[place]
		f.Func, f.Column, f.Arg = form.Group, 0, form.Sum{form.Exactly(1, x), form.Fitted(0.01 * typical(column.Values))}
	})
	if factor.Loose {
		return
	}
	for _, size := range []float64{1.2, 2.6} {
		rate := size / largest(column.Values)
		e.withTerm(at, false, func(t *form.Term) {
			t.Factors[place] = form.Of(form.Sin, form.Fitted(rate, x)).To(factor.Power)
			t.Scale /= math.Pow(rate, factor.Power)
		})
	}
	if at >= len(e.parent) || len(e.Sample.Columns) == 1 {
		return
	}
	// The power of a column that is bent says little about the power of the bend.
	for _, power := range []float64{-2, -1, 2} {
		e.withTerm(at, false, func(t *form.Term) {
			t.Factors[place] = form.Of(form.Sin, form.Fitted(2.4/largest(column.Values), x)).To(power)
		})
	}
}

// likeness is a function that resembles another: f(u) is about some multiple of Func(rate·u)^power.
type likeness struct {
	form.Func
	rate, power float64
}

var (
	peaks = []likeness{
		{form.Gauss, 1, 1}, {form.Lorentz, 1.2, 1}, {form.Cosh, 1.6, -1}, {form.Cosh, 1.05, -2},
		{form.Sinc, 1.7, 2}, {form.Sinc, 2.3, 1},
	}
	edges = []likeness{
		{form.Tanh, 1, 1}, {form.Erf, 0.85, 1}, {form.Atan, 1.8, 1}, {form.Sin, 0.8, 1},
		{form.Logistic, 2, 1}, {form.Logistic, -2, 1},
	}
	swells = []likeness{{form.Sinh, 1, 1}, {form.Tan, 0.6, 1}, {form.Asin, 0.7, 1}, {form.Expm1, 1, 1}}
	rises  = []likeness{
		{form.Exp, 1, 1}, {form.Expm1, 1, 1}, {form.Expm1, -1, -1}, {form.Cosh, 1, 1}, {form.Cosh, 1, -1},
		{form.Sinh, 1, 1}, {form.Logistic, 1, 1},
	}
	waves = []likeness{{form.Sin, 1, 1}, {form.Cos, 1, 1}, {form.Sin, 0.5, 2}, {form.Cos, 0.5, 2}, {form.Sinc, 1, 1}}
	knees = []likeness{{form.Log, 1, 1}, {form.Group, 1, 0.5}, {form.Asinh, 1, 1}}
)

func (e *editor) editFunction(at, place int, factor form.Factor) {
	several := len(e.Sample.Columns) > 1
	e.withTerm(at, true, func(t *form.Term) { t.Factors = slices.Delete(t.Factors, place, place+1) })
	e.straighten(at, place, factor)
	e.spread(at, place, factor)
	e.swap(at, place, factor)
	if peak, ok := asPeak(factor); ok {
		e.swap(at, place, peak)
	}
	if factor.Func == form.Exp || factor.Func == form.Gauss {
		return
	}
	e.withTerm(at, several, func(t *form.Term) { t.Factors[place].Loose = true })
	for _, times := range []float64{2, 0.5, -1} {
		e.withTerm(at, several, func(t *form.Term) {
			f := &t.Factors[place]
			f.Power *= times
			if f.Func != form.Group || f.Arg.Constant() < 0 {
				return
			}
			// (1 + u)^p stays the same to first order.
			for k := range f.Arg {
				if len(f.Arg[k].Factors) > 0 {
					f.Arg[k].Scale, f.Arg[k].Free = f.Arg[k].Scale/times, true
				}
			}
		})
	}
}

// swap puts each function that resembles a factor in its place.
func (e *editor) swap(at, place int, factor form.Factor) {
	loose := len(e.Sample.Columns) > 1 && at < len(e.parent)
	for _, kin := range [][]likeness{peaks, edges, swells, rises, waves, knees} {
		own := slices.IndexFunc(kin, func(l likeness) bool { return l.Func == factor.Func })
		for i, like := range kin {
			if own < 0 || i == own {
				continue
			}
			e.withTerm(at, loose, func(t *form.Term) {
				f := &t.Factors[place]
				f.Func, f.Arg = like.Func, factor.Arg.Times(like.rate/kin[own].rate)
				f.Power *= like.power / kin[own].power
				for k := range f.Arg {
					f.Arg[k].Free = true
				}
			})
		}
	}
}

// asPeak writes exp(−u²) as the Gaussian of u, if f is that.
func asPeak(f form.Factor) (form.Factor, bool) {
	if f.Func != form.Exp || len(f.Arg) != 1 || f.Arg[0].Scale >= 0 {
		return f, false
	}
	root := form.Fitted(math.Sqrt(-f.Arg[0].Scale), f.Arg[0].Raised(0.5)...)
	isRoot := func(g form.Factor) bool { return g.Loose || !form.Whole(g.Power) }
	return form.Of(form.Gauss, root), !slices.ContainsFunc(root.Factors, isRoot)
}

// spread lets a factor of one term multiply the whole formula. It will have shown first in the greatest.
func (e *editor) spread(at, place int, factor form.Factor) {
	if at >= len(e.parent) || len(e.parent) == 1 {
		return
	}
	inside := e.parent.Clone()
	shared := inside[at].Factors[place]
	inside[at].Factors = slices.Delete(inside[at].Factors, place, place+1)
	inside[at].Scale *= typical(e.fitter.Values(e.Few, form.Sum{form.Exactly(1, factor)}))
	e.trials = append(e.trials, Trial{Form: form.Sum{form.Fitted(1, shared, form.Of(form.Group, inside...))}.Normal()})
}

// straighten replaces a function by its tangent, which undoes a bend that the data do not use.
func (e *editor) straighten(at, place int, factor form.Factor) {
	if factor.Func == form.Group {
		return
	}
	arg := slices.Clone(e.fitter.Values(e.Few, factor.Arg))
	values := e.fitter.Values(e.Few, form.Sum{form.Exactly(1, form.Of(factor.Func, factor.Arg...))})
	level, slope := stat.LinearRegression(arg, values, nil, false)
	s := e.parent.Clone()
	f := &s.Terms()[at].Factors[place]
	f.Func, f.Arg = form.Group, append(factor.Arg.Times(slope), form.Fitted(level))
	e.trials = append(e.trials, Trial{Form: s.Thawed()})
}

// bend is a function with f(u) = u near 0, and the largest argument to start from.
type bend struct {
	form.Func
	size float64
}

var bends = []bend{
	{form.Sin, 1.3}, {form.Asin, 0.8}, {form.Tanh, 1}, {form.Atan, 1}, {form.Expm1, 0.8}, {form.Expm1, -0.8},
	{form.Log, 0.7},
}

// bent lists f(k·s)/k for each bend f, where values are those of s.
func bent(s form.Sum, values []float64) []form.Term {
	var terms []form.Term
	for _, bend := range bends {
		rate := bend.size / largest(values)
		factor := form.Of(bend.Func, s.Times(rate)...)
		for i := range factor.Arg {
			factor.Arg[i].Free = true
		}
		if bend.Func == form.Log && s.Constant() < 0 {
			factor.Arg = append(factor.Arg, form.Exactly(1))
		}
		terms = append(terms, form.Fitted(1/rate, factor))
	}
	return terms
}

func (e *editor) wrapTerm(at int, term form.Term) {
	if len(term.Factors) == 0 {
		return
	}
	for _, wrapped := range bent(form.Sum{term}, e.tangent.Terms[at]) {
		s := e.parent.Clone()
		*s.Terms()[at] = wrapped
		e.trials = append(e.trials, Trial{Form: s, Fresh: []*form.Term{&wrapped.Factors[0].Arg[0]}})
	}
}

func (e *editor) wrapSum(at int) {
	sum, values := *e.parent.Sums()[at], e.tangent.Sums[at]
	wrapped := bent(sum, values)
	if size := typical(values); at == 0 && (slices.Min(values) > 0 || slices.Max(values) < 0) {
		inside := sum.Times(1 / math.Copysign(size, values[0]))
		inside[0].Free = false
		wrapped = append(wrapped, form.Fitted(size, form.Of(form.Group, inside...).Loosened()))
	}
	for _, term := range wrapped {
		s := e.parent.Clone()
		*s.Sums()[at] = form.Sum{term}
		e.trials = append(e.trials, Trial{Form: s})
	}
}
