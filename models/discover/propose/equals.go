package propose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
)

// Over a short range a steep power, an exponential and the flank of a peak are nearly one curve. Their slopes in
// every constant are nearly alike too, so no step downhill leads from one to another.

// Equals proposes formulas that are nearly the same curve as one that has been fitted, with no more to it.
func (p *Proposer) Equals(fitter *screen.Fitter, parent form.Sum) []Trial {
	var trials []Trial
	parent = parent.Thawed()
	seen := map[uint64]bool{parent.Key(): true}
	for _, s := range slices.Concat(p.substitutions(fitter, parent), parent.SharedPowers()) {
		if !seen[s.Key()] {
			seen[s.Key()] = true
			trials = append(trials, Trial{Form: s, Fine: true, Unrounded: true})
		}
	}
	return trials
}

// Unbent proposes a formula with each of its bends in turn taken out, as sin u becomes u. One whose argument is tiny
// does nothing, and no rounding of a constant removes it.
func Unbent(parent form.Sum) []Trial {
	var trials []Trial
	parent = parent.Thawed()
	for at, factor := range parent.Factors() {
		if !slices.ContainsFunc(bends, func(b bend) bool { return b.Func == factor.Func }) {
			continue
		}
		s := parent.Clone()
		f := s.Factors()[at]
		if f.Func == form.Log {
			f.Arg = append(f.Arg, form.Exactly(-1))
		}
		f.Func = form.Group
		trials = append(trials, Trial{Form: s.Normal(), Fine: true})
	}
	return trials
}

// substitutions puts what one term makes of one column in each other way that is nearly the same curve.
func (p *Proposer) substitutions(fitter *screen.Fitter, parent form.Sum) []form.Sum {
	var list []form.Sum
	for at, term := range parent.Terms() {
		for j := range p.Sample.Columns {
			ofColumn := func(f form.Factor) bool { return dependsOnlyOn(f, j) }
			own := slices.DeleteFunc(slices.Clone(term.Factors), func(f form.Factor) bool { return !ofColumn(f) })
			if !slices.ContainsFunc(own, mayStandIn) {
				continue
			}
			for _, other := range p.lookAlikes(fitter, own, j) {
				s := parent.Clone()
				changed := s.Terms()[at]
				changed.Factors = append(slices.DeleteFunc(changed.Factors, ofColumn), other.Factors...)
				changed.Scale, changed.Free = changed.Scale*other.Scale, true
				list = append(list, s.Normal())
			}
		}
	}
	return list
}

func dependsOnlyOn(f form.Factor, column int) bool {
	isOther := func(g *form.Factor) bool { return g.Func == form.Column && g.Column != column }
	return !isOther(&f) && !slices.ContainsFunc(f.Arg.Factors(), isOther)
}

// mayStandIn reports whether a factor is more than a plain power of a column.
func mayStandIn(f form.Factor) bool {
	const plainPower = 3
	return f.Func != form.Column || f.Loose || math.Abs(f.Power) > plainPower
}

// lookAlikes lists the terms a·exp(k·u), for each simple u of a column, that are nearly some product.
func (p *Proposer) lookAlikes(fitter *screen.Fitter, product []form.Factor, column int) []form.Term {
	const leastCorrelation = 0.97
	logs := slices.Clone(fitter.Values(p.Few, form.Sum{form.Exactly(1, product...)}))
	sign := math.Copysign(1, logs[0])
	for i, v := range logs {
		logs[i] = math.Log(sign * v)
	}
	var terms []form.Term
	for _, exponent := range exponents(column, p.Sample.Columns[column].Range) {
		u := fitter.Values(p.Few, form.Sum{form.Exactly(1, exponent)})
		if math.Abs(stat.Correlation(u, logs, nil)) > leastCorrelation {
			level, rate := stat.LinearRegression(u, logs, nil, false)
			terms = append(terms, form.Fitted(sign*math.Exp(level), form.Of(form.Exp, form.Fitted(rate, exponent))))
		}
	}
	return terms
}

// exponents lists x, and the logarithm and the reciprocal of its distance from zero or from a point to be fitted
// on either side of its range.
func exponents(column int, within form.Range) []form.Factor {
	x, width := form.X(column, 1), within.High-within.Low
	fromBelow := form.Sum{form.Fitted(width - within.Low), form.Exactly(1, x)}
	fromAbove := form.Sum{form.Fitted(within.High + width), form.Exactly(-1, x)}
	list := []form.Factor{
		x, form.Of(form.Group, fromBelow...).To(-1), form.Of(form.Log, fromBelow...), form.Of(form.Log, fromAbove...),
	}
	if within.Low > 0 {
		list = append(list, x.To(-1), form.Of(form.Log, form.Exactly(1, x)))
	}
	return list
}
