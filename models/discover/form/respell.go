package form

import (
	"math"
	"slices"
)

// The spelling that is cheapest to name is not always the easiest to read. What is here changes only the spelling:
// the curves, and the number of parameters, stay as they are, wherever roots are taken of positive numbers.

// Respellings lists the ways to write s with a bracket scaled by a number, or by powers of columns.
func (s Sum) Respellings() []Sum {
	var list []Sum
	for i, term := range s.Terms() {
		for at, factor := range term.Factors {
			if factor.Func != Group || factor.Loose {
				continue
			}
			for _, other := range term.respellings(at) {
				whole := s.Clone()
				*whole.Terms()[i] = other
				list = append(list, whole.Normal())
			}
		}
	}
	for i, sum := range s.Sums() {
		if len(*sum) > 1 {
			whole := s.Clone()
			*whole.Sums()[i] = Sum{Exactly(1, Of(Group, *sum...)).takingOut(0, sum.LowestPowers())}
			list = append(list, whole.Normal())
		}
	}
	return slices.DeleteFunc(list, func(other Sum) bool {
		return other.Parameters() != s.Parameters() || !other.isRound()
	})
}

func (t Term) respellings(at int) []Term {
	bracket := t.Factors[at]
	// What one bracket gives up may cancel what another does.
	cleared := t
	for i, f := range t.Factors {
		if f.Func == Group && !f.Loose {
			cleared = cleared.takingOut(i, f.Arg.LowestPowers())
		}
	}
	list := []Term{cleared}
	putIn := Term{Factors: t.columns()}.Raised(-1 / bracket.Power)
	for _, taken := range [][]Factor{nil, bracket.Arg.LowestPowers(), putIn} {
		list = append(list, t.takingOut(at, taken))
		for pivot, inner := range bracket.Arg {
			other := t.takingOut(at, taken)
			for k := range bracket.Arg {
				other.Factors[at].Arg[k].Free = bracket.Arg[k].Free || inner.Free
			}
			other.Free = t.Free || inner.Free
			other.pivot(&other.Factors[at], pivot)
			list = append(list, other)
		}
	}
	return list
}

// takingOut returns a copy of t with a product taken out of one bracket.
func (t Term) takingOut(at int, taken []Factor) Term {
	t = t.Clone()
	bracket, product := t.Factors[at], Term{Factors: taken}
	for i := range bracket.Arg {
		bracket.Arg[i].Factors = append(bracket.Arg[i].Factors, product.Raised(-1)...)
	}
	t.Factors = append(t.Factors, product.Raised(bracket.Power)...)
	return t
}

// isRound reports whether every fixed number in s has a short name.
func (s Sum) isRound() bool {
	for _, term := range s.Terms() {
		if _, ok := asRound(term.Scale); !ok && !term.Free {
			return false
		}
	}
	return !slices.ContainsFunc(s.Factors(), func(f *Factor) bool {
		_, ok := asRoundPower(f.Power)
		return !ok && !f.Loose
	})
}

// withFewerSigns returns a copy of s in which a negative term has its sign in a difference, if it has one.
func (s Sum) withFewerSigns() Sum {
	s = s.Clone()
	for _, term := range slices.Backward(s.Terms()) {
		at := slices.IndexFunc(term.Factors, Factor.isDifference)
		if term.Scale >= 0 || at < 0 {
			continue
		}
		f := &term.Factors[at]
		if f.Func == Expm1 {
			*f = f.opened()
		}
		term.Scale, f.Arg = -term.Scale, f.Arg.Times(-1)
	}
	return s
}

// isDifference reports whether f is an odd power of a bracket with a minus in it.
func (f Factor) isDifference() bool {
	if f.Loose || math.Abs(math.Mod(f.Power, 2)) != 1 {
		return false
	}
	return f.Func == Expm1 || f.Func == Group && slices.ContainsFunc(f.Arg, func(t Term) bool { return t.Scale < 0 })
}
