// Package form holds a formula as the search sees it: a sum of products of powers, in which a factor is a
// column or a function of another such sum.
//
// Order and grouping mean nothing in this shape, so most spellings of a formula have one normal form, which
// can be hashed and priced. Every constant has its value in place, and is either fixed or free.
package form

import (
	"math"
	"slices"
)

// Sum is a formula, or the argument of a function.
type Sum []Term

// Term is Scale times a product. With no factors it is a constant.
type Term struct {
	Scale   float64
	Free    bool // whether Scale is fitted
	Factors []Factor
}

// Factor is a power of a column, or of a function of a sum.
type Factor struct {
	Func   Func
	Column int // if Func is Column
	Arg    Sum // otherwise
	Power  float64
	Loose  bool // whether Power is fitted
}

// X is a power of a column.
func X(column int, power float64) Factor { return Factor{Column: column, Power: power} }

// Of is a function of a sum of terms.
func Of(f Func, terms ...Term) Factor { return Factor{Func: f, Arg: terms, Power: 1} }

// Fitted is a term whose scale is free.
func Fitted(scale float64, factors ...Factor) Term {
	return Term{Scale: scale, Free: true, Factors: factors}
}

// Exactly is a term whose scale is fixed.
func Exactly(scale float64, factors ...Factor) Term { return Term{Scale: scale, Factors: factors} }

// To returns f raised to a power.
func (f Factor) To(power float64) Factor {
	f.Power *= power
	return f
}

// Loosened returns f with its power free.
func (f Factor) Loosened() Factor {
	f.Loose = true
	return f
}

// Clone returns a copy that shares nothing with s.
func (s Sum) Clone() Sum {
	clone := slices.Clone(s)
	for i := range clone {
		clone[i] = clone[i].Clone()
	}
	return clone
}

// Clone returns a copy that shares nothing with t.
func (t Term) Clone() Term {
	t.Factors = slices.Clone(t.Factors)
	for i := range t.Factors {
		t.Factors[i].Arg = t.Factors[i].Arg.Clone()
	}
	return t
}

// Times returns a copy of s with every term multiplied by a number.
func (s Sum) Times(scale float64) Sum {
	s = s.Clone()
	for i := range s {
		s[i].Scale *= scale
	}
	return s
}

// Raised returns a copy of the product in t, raised to a power.
func (t Term) Raised(power float64) []Factor {
	factors := t.Clone().Factors
	for i := range factors {
		factors[i].Power *= power
	}
	return factors
}

// Sums lists s and every sum within it, each before those that it contains.
func (s *Sum) Sums() []*Sum {
	sums := []*Sum{s}
	for _, term := range *s {
		for i := range term.Factors {
			if term.Factors[i].Func != Column {
				sums = append(sums, term.Factors[i].Arg.Sums()...)
			}
		}
	}
	return sums
}

// Terms lists every term at any depth, in the order of [Sum.Sums].
func (s Sum) Terms() []*Term {
	var terms []*Term
	for _, sum := range s.Sums() {
		for i := range *sum {
			terms = append(terms, &(*sum)[i])
		}
	}
	return terms
}

// Factors lists every factor at any depth, in the order of [Sum.Terms].
func (s Sum) Factors() []*Factor {
	var factors []*Factor
	for _, term := range s.Terms() {
		for i := range term.Factors {
			factors = append(factors, &term.Factors[i])
		}
	}
	return factors
}

// Parameters counts the free constants.
func (s Sum) Parameters() int {
	count := 0
	for _, term := range s {
		if term.Free {
			count++
		}
		count += term.Shapes()
	}
	return count
}

// Shapes counts the free constants in the factors of t.
func (t Term) Shapes() int {
	count := 0
	for _, factor := range t.Factors {
		if factor.Loose {
			count++
		}
		count += factor.Arg.Parameters()
	}
	return count
}

// Depth is how deeply functions and brackets are nested in s.
func (s Sum) Depth() int {
	depth := 0
	for _, term := range s {
		for _, factor := range term.Factors {
			if factor.Func != Column {
				depth = max(depth, 1+factor.Arg.Depth())
			}
		}
	}
	return depth
}

// Simple reports whether every function and bracket in s is of one monomial, and perhaps a constant.
func (s Sum) Simple() bool {
	for _, term := range s {
		for _, factor := range term.Factors {
			varying := 0
			for _, inner := range factor.Arg {
				if !inner.IsMonomial() {
					return false
				}
				varying += min(1, len(inner.Factors))
			}
			if varying > 1 {
				return false
			}
		}
	}
	return true
}

// Constant returns the place of the term of s that has no factors, or −1.
func (s Sum) Constant() int {
	return slices.IndexFunc(s, func(t Term) bool { return len(t.Factors) == 0 })
}

// IsMonomial reports whether t is a product of powers of columns and nothing else.
func (t Term) IsMonomial() bool {
	return !slices.ContainsFunc(t.Factors, func(f Factor) bool { return f.Func != Column })
}

// PowerOf is the power to which a column is a factor of t.
func (t Term) PowerOf(column int) float64 {
	power := 0.0
	for _, factor := range t.Factors {
		if factor.Func == Column && factor.Column == column {
			power += factor.Power
		}
	}
	return power
}

// Thawed returns the normal form of s with every scale free that can be.
func (s Sum) Thawed() Sum {
	s = s.Clone()
	for _, term := range s.Terms() {
		term.Free = true
	}
	return s.Normal()
}

// Key is a hash of all but the values of the free constants.
func (s Sum) Key() uint64 {
	key := uint64(len(s))
	for _, term := range s {
		key += mix(term.ProductKey(), valueKey(term.Scale, term.Free))
	}
	return key
}

// ProductKey is a hash of the factors of t, in any order.
func (t Term) ProductKey() uint64 {
	var key uint64
	for _, factor := range t.Factors {
		key += mix(factor.BaseKey(), valueKey(factor.Power, factor.Loose))
	}
	return key
}

// BaseKey is a hash of f without its power.
func (f Factor) BaseKey() uint64 {
	if f.Func == Column {
		return mix(uint64(f.Column), 0)
	}
	return mix(f.Arg.Key(), uint64(f.Func))
}

// Outline is a hash of how the functions in s are nested. Formulas that differ only in their powers of
// columns share it.
func (s Sum) Outline() uint64 {
	key := uint64(len(s))
	for _, term := range s {
		for _, factor := range term.Factors {
			if factor.Func != Column {
				key += mix(factor.Arg.Outline(), uint64(factor.Func))
			}
		}
	}
	return key
}

func valueKey(value float64, free bool) uint64 {
	if free {
		return 1
	}
	return uint64(math.Float32bits(float32(value)))
}

// mix is the finaliser of SplitMix64, on two words.
func mix(a, b uint64) uint64 {
	z := a*0x9e3779b97f4a7c15 + b + 0x632be59bd9b4e019
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Whole reports whether v is a whole number.
func Whole(v float64) bool { return v == math.Trunc(v) }
