package library

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
)

// The library has monomialsEach times the square of the number of columns, up to mostMonomials.
const (
	monomialsEach = 40
	mostMonomials = 1400
)

func (l *Library) addMonomials() {
	columns := l.columns()
	wanted := max(1, min(monomialsEach*len(columns)*len(columns), mostMonomials))
	var products [][]form.Factor
	for limit := 10.0; len(products) < wanted && limit < 40; limit++ {
		products = l.monomials(nil, nil, columns, limit)
	}
	slices.SortStableFunc(products, func(a, b []form.Factor) int {
		return cmp.Compare(l.prices.Product(a), l.prices.Product(b))
	})
	for _, factors := range products[:min(wanted, len(products))] {
		l.addAlone(Monomial, factors...)
	}
}

// monomials appends to list a product, and all that more columns make of it within a price.
func (l *Library) monomials(list [][]form.Factor, product []form.Factor, columns []int, limit float64) [][]form.Factor {
	list = append(list, slices.Clone(product))
	for i, j := range columns {
		column := &l.sample.Columns[j]
		for _, power := range form.RoundPowers {
			switch {
			case power.Below > 2, power.Below == 2 && column.Low < 0, power.Value < 0 && !column.Divides:
				continue
			}
			if longer := append(product, form.X(j, power.Value)); l.prices.Product(longer) <= limit {
				list = l.monomials(list, longer, columns[i+1:], limit)
			}
		}
	}
	return list
}

// simplest lists up to some number of the monomials that are wanted, leaving out the constant. The argument of
// a function is more often a ratio of several columns than a power of one.
func (l *Library) simplest(count int, wanted func(form.Term) bool) []form.Term {
	var list []form.Term
	for _, piece := range l.Pieces[1:l.Monomials] {
		if wanted(piece.Term) {
			list = append(list, form.Exactly(1, piece.Factors...))
		}
	}
	length := func(t form.Term) float64 {
		total := 0.0
		for _, f := range t.Factors {
			size := max(f.Power, -f.Power)
			total += 2*max(size, 1/size) - 1 - min(0, f.Power)/10
		}
		return total
	}
	slices.SortStableFunc(list, func(a, b form.Term) int { return cmp.Compare(length(a), length(b)) })
	return list[:min(count, len(list))]
}

// Polynomial reports whether t is a monomial with whole, positive powers.
func Polynomial(t form.Term) bool {
	return t.IsMonomial() && !slices.ContainsFunc(t.Factors, func(f form.Factor) bool {
		return f.Power < 0 || !form.Whole(f.Power)
	})
}

// Degree is the sum of the sizes of the powers in t.
func Degree(t form.Term) float64 {
	degree := 0.0
	for _, factor := range t.Factors {
		degree += max(factor.Power, -factor.Power)
	}
	return degree
}
