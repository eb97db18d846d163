package form

import (
	"math"
	"slices"
)

// Rewritings lists other ways to write the thawed form s, each in normal form. One of them may have a shorter
// name, or bring out constants that are round. A completed square gives the curve only nearly.
func (s Sum) Rewritings() []Sum {
	var list []Sum
	seen := map[uint64]bool{s.Key(): true}
	keep := func(rewritten Sum) {
		rewritten = rewritten.Normal()
		if key := rewritten.Key(); !seen[key] {
			seen[key] = true
			list = append(list, rewritten)
		}
	}
	for i, sum := range s.Sums() {
		for _, other := range slices.Concat(sum.factorings(), sum.expansions(), sum.squares(), sum.vertices()) {
			whole := s.Clone()
			*whole.Sums()[i] = other
			keep(whole)
		}
	}
	for i, term := range s.Terms() {
		for _, other := range slices.Concat(term.rebracketings(), term.halfAngles(), term.sines(), term.logistics()) {
			whole := s.Clone()
			*whole.Terms()[i] = other
			keep(whole)
		}
	}
	return list
}

// factorings takes out what all the terms share, and what those with any one factor share.
func (s Sum) factorings() []Sum {
	if len(s) < 2 {
		return nil
	}
	list := []Sum{s.factored(func(Term) bool { return true })}
	for _, term := range s {
		for _, factor := range term.Factors {
			has := func(t Term) bool { return t.powerOfBase(factor)*factor.Power > 0 }
			if factored := s.factored(has); factored != nil {
				list = append(list, factored)
			}
		}
	}
	return list
}

// powerOfBase is the fixed power to which the base of f is a factor of t.
func (t Term) powerOfBase(f Factor) float64 {
	for _, other := range t.Factors {
		if !other.Loose && other.Func == f.Func && other.BaseKey() == f.BaseKey() && alike(other.Arg, f.Arg) {
			return other.Power
		}
	}
	return 0
}

// alike reports whether two sums with one key have nearly the same scales.
func alike(a, b Sum) bool {
	return slices.EqualFunc(a.Terms(), b.Terms(), func(s, t *Term) bool {
		return math.Abs(s.Scale-t.Scale) <= 0.05*math.Abs(s.Scale)
	})
}

// factored brackets the chosen terms, or returns nil if there are not two.
func (s Sum) factored(chosen func(Term) bool) Sum {
	var inside, outside Sum
	for _, term := range s.Clone() {
		if chosen(term) {
			inside = append(inside, term)
		} else {
			outside = append(outside, term)
		}
	}
	if len(inside) < 2 {
		return nil
	}
	var shared []Factor
	for _, factor := range inside[0].Clone().Factors {
		for _, term := range inside {
			power := term.powerOfBase(factor)
			if power*factor.Power <= 0 {
				factor.Power = 0
			} else if math.Abs(power) < math.Abs(factor.Power) {
				factor.Power = power
			}
		}
		if factor.Power != 0 {
			shared = append(shared, factor)
			inside.divide(factor)
		}
	}
	// Equal scales are what brackets with nothing before them are for.
	bracket := Fitted(1, append(shared, Of(Group, inside...))...)
	group := &bracket.Factors[len(shared)]
	bracket.pivot(group, 0)
	for i := range group.Arg {
		if term := &group.Arg[i]; len(shared) == 0 && math.Abs(math.Abs(term.Scale)-1) < 0.1 {
			term.Scale, term.Free = math.Copysign(1, term.Scale), false
		}
	}
	return append(outside, bracket)
}

// divide divides every term, in place, by a factor that it has.
func (s Sum) divide(f Factor) {
	for _, term := range s {
		at := slices.IndexFunc(term.Factors, func(other Factor) bool {
			return other.BaseKey() == f.BaseKey() && alike(other.Arg, f.Arg)
		})
		term.Factors[at].Power -= f.Power
	}
}

// expansions multiplies out each bracket whose fellow factors have no parameter to repeat.
func (s Sum) expansions() []Sum {
	var list []Sum
	for i, term := range s {
		for j, factor := range term.Factors {
			others := Term{Factors: slices.Delete(slices.Clone(term.Factors), j, j+1)}
			if factor.Func != Group || factor.Power != 1 || factor.Loose || others.Shapes() > 0 {
				continue
			}
			expanded := slices.Delete(s.Clone(), i, i+1)
			for _, inner := range factor.Arg {
				factors := slices.Concat(others.Factors, inner.Factors)
				expanded = append(expanded, Fitted(term.Scale*inner.Scale, factors...))
			}
			list = append(list, expanded)
		}
	}
	return list
}

// squares completes every square that s nearly holds: a·u² + c·u·v + b·v², with c² near 4ab.
func (s Sum) squares() []Sum {
	for i, first := range s {
		for j, second := range s[:i] {
			if first.Scale*second.Scale <= 0 || first.Shapes()+second.Shapes() > 0 {
				continue
			}
			middle := Term{Factors: slices.Concat(first.Raised(0.5), second.Raised(0.5))}.normal().ProductKey()
			k := slices.IndexFunc(s, func(t Term) bool { return t.ProductKey() == middle })
			if k < 0 || math.Abs(s[k].Scale*s[k].Scale/(4*first.Scale*second.Scale)-1) > 0.5 {
				continue
			}
			squared := Sum{square(second, first, s[k].Scale)}
			for at, term := range s {
				if at != i && at != j && at != k {
					squared = append(squared, term)
				}
			}
			return append(squared.squares(), squared)
		}
	}
	return nil
}

// vertices writes every a·u² + b·u in s as a·(u + b/2a)², if s has a constant to make up the difference.
func (s Sum) vertices() []Sum {
	if s.Constant() != 0 {
		return nil
	}
	completed, changed := s.Clone(), false
	for i := 1; i < len(completed); i++ {
		squared := &completed[i]
		root := Term{Factors: squared.Raised(0.5)}
		j := slices.IndexFunc(completed, func(t Term) bool { return t.Scale != 0 && t.ProductKey() == root.ProductKey() })
		if j < 0 || squared.Scale == 0 || squared.Shapes() > 0 {
			continue
		}
		shift := completed[j].Scale / (2 * squared.Scale)
		completed[0].Scale, completed[0].Free = completed[0].Scale-squared.Scale*shift*shift, true
		squared.Factors = []Factor{Of(Group, Exactly(1, root.Factors...), Fitted(shift)).To(2)}
		completed[j], changed = Exactly(0, root.Factors...), true
	}
	if !changed {
		return nil
	}
	return []Sum{completed}
}

// square is the square whose outer terms are a and b, with what they share outside it.
func square(a, b Term, middle float64) Term {
	var shared []Factor
	for _, factor := range a.Factors {
		if factor.Power = min(factor.Power, b.powerOfBase(factor)); factor.Power != 0 {
			shared = append(shared, factor)
		}
	}
	root := func(t Term) []Factor { return append(t.Raised(0.5), Term{Factors: shared}.Raised(-0.5)...) }
	ratio := math.Copysign(math.Sqrt(b.Scale/a.Scale), middle*a.Scale)
	bracket := Of(Group, Exactly(1, root(a)...), Fitted(ratio, root(b)...))
	return Fitted(a.Scale, append(slices.Clone(shared), bracket.To(2))...)
}

// rebracketings moves powers of columns, and the scale that is 1, about each bracket of t.
func (t Term) rebracketings() []Term {
	var list []Term
	for at, factor := range t.Factors {
		if factor.Func != Group || factor.Loose {
			continue
		}
		for pivot, inner := range factor.Arg {
			for _, taken := range [][]Factor{nil, inner.columns(), factor.Arg.LowestPowers()} {
				list = append(list, t.rebracketed(at, pivot, taken))
			}
		}
		// What stands before the bracket may be shorter inside it.
		list = append(list, t.rebracketed(at, 0, Term{Factors: t.columns()}.Raised(-1/factor.Power)))
	}
	return list
}

// rebracketed takes a product out of one bracket of t.
func (t Term) rebracketed(at, pivot int, taken []Factor) Term {
	t = t.takingOut(at, taken)
	bracket := &t.Factors[at]
	for i := range bracket.Arg {
		bracket.Arg[i].Free = true
	}
	t.pivot(bracket, pivot)
	return t
}

// columns lists the factors of t that are fixed powers of columns.
func (t Term) columns() []Factor {
	return slices.DeleteFunc(slices.Clone(t.Factors), func(f Factor) bool { return f.Func != Column || f.Loose })
}

// LowestPowers is the product that leaves s with no column that divides, and none in every term.
func (s Sum) LowestPowers() []Factor {
	var lowest Term
	for _, term := range s {
		for _, factor := range term.columns() {
			if lowest.PowerOf(factor.Column) != 0 {
				continue
			}
			for _, other := range s {
				factor.Power = min(factor.Power, other.PowerOf(factor.Column))
			}
			lowest.Factors = append(lowest.Factors, factor)
		}
	}
	return lowest.Factors
}
