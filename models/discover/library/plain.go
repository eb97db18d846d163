package library

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
)

// How many pieces with no constant to fit there are, of each sort.
const (
	plainArguments = 40
	mostSums       = 90
	mostPairs      = 500
)

// rarer functions are stocked only of a column itself.
var rarer = []form.Func{form.Tan, form.Tanh, form.Asin, form.Atan, form.Sinh, form.Cosh, form.Asinh, form.Abs}

// addPlain adds the pieces that only make sense if the columns are pure numbers, such as sin(x) and log(1 + x²).
func (l *Library) addPlain() {
	first, one := len(l.Pieces), form.Exactly(1)
	modest := func(t form.Term) bool { return Degree(t) <= 2 || len(t.Factors) == 3 && Degree(t) == 3 }
	for _, m := range l.simplest(plainArguments, modest) {
		isRatio := len(m.Factors) == 2 && m.Factors[1].Power == -1
		if m.Factors[0].Power == 1 && (len(m.Factors) == 1 || isRatio) {
			l.addAlone(Plain, form.Of(form.Log, m))
		}
		if !l.nearOne(form.Sum{m}) {
			continue
		}
		minus := form.Exactly(-1, m.Factors...)
		for _, factor := range []form.Factor{
			form.Of(form.Sin, m), form.Of(form.Cos, m), form.Of(form.Exp, m), form.Of(form.Exp, minus),
			form.Of(form.Log, one, m), form.Of(form.Group, one, m).To(-1), form.Of(form.Group, one, m).To(0.5),
			form.Of(form.Log, one, minus),
			form.Of(form.Group, one, minus).To(-1), form.Of(form.Group, one, minus).To(0.5),
		} {
			l.addAlone(Plain, factor)
		}
		if Degree(m) == 1 && Polynomial(m) {
			for _, f := range rarer {
				l.addAlone(Plain, form.Of(f, m))
			}
			l.addAlone(Plain, form.Of(form.Tan, m).To(-1))
			l.addAlone(Plain, form.Of(form.Sin, m).To(2))
		}
	}
	l.addPairs(slices.Clone(l.Pieces[first:]))
	for _, sum := range l.shortSums() {
		if l.nearOne(sum) {
			l.addAlone(Plain, form.Of(form.Sin, sum...))
			l.addAlone(Plain, form.Of(form.Cos, sum...))
			l.beginFamily()
			l.addWave(sum, true)
		}
	}
}

// nearOne reports whether u is of a size at which a function of it, with no scale, is worth trying.
func (l *Library) nearOne(u form.Sum) bool {
	size := floats.Norm(l.fitter.Values(l.sample, u), 2) / math.Sqrt(float64(l.sample.Len()))
	return size > 0.1 && size < 100
}

func (l *Library) addPairs(plain []Piece) {
	type pair struct {
		factors []form.Factor
		bits    float64
	}
	var pairs []pair
	add := func(a, b form.Term) {
		product := form.Sum{form.Fitted(1, slices.Concat(a.Factors, b.Factors)...)}.Normal()
		if factors := product[0].Factors; len(factors) > 1 {
			pairs = append(pairs, pair{factors, l.prices.Product(factors)})
		}
	}
	slices.SortStableFunc(plain, func(a, b Piece) int { return cmp.Compare(a.Bits, b.Bits) })
	plain = plain[:min(len(plain), 60)]
	monomials := l.simplest(3*len(l.columns()), func(form.Term) bool { return true })
	for i, piece := range plain {
		for _, m := range monomials {
			add(piece.Term, m)
		}
		for _, other := range plain[:i] {
			add(piece.Term, other.Term)
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.bits, b.bits) })
	for _, p := range pairs[:min(len(pairs), mostPairs)] {
		l.addAlone(Pair, p.factors...)
	}
}

// shortSums lists sums and differences of two or three monomials of low degree.
func (l *Library) shortSums() []form.Sum {
	terms := l.simplest(9, func(t form.Term) bool { return Polynomial(t) && Degree(t) <= 2 })
	var sums []form.Sum
	extend := func(sum form.Sum, t form.Term) []form.Sum {
		return []form.Sum{append(sum.Clone(), t), append(sum.Clone(), form.Exactly(-1, t.Factors...))}
	}
	for i, first := range terms {
		for j := i + 1; j < len(terms); j++ {
			for _, two := range extend(form.Sum{first}, terms[j]) {
				sums = append(sums, two)
				for _, third := range terms[j+1:] {
					sums = append(sums, extend(two, third)...)
				}
			}
		}
	}
	slices.SortStableFunc(sums, func(a, b form.Sum) int { return cmp.Compare(l.prices.Sum(a), l.prices.Sum(b)) })
	return sums[:min(len(sums), mostSums)]
}
