package form

import (
	"cmp"
	"math"
	"slices"
)

// Normal returns s in normal form, sharing nothing with it: like factors and terms are merged, needless
// brackets opened, spare scales fixed, and all is sorted. The curve is the same wherever roots are taken of
// positive numbers.
func (s Sum) Normal() Sum {
	normal := make(Sum, 0, len(s))
	for _, term := range s {
		if term.Scale != 0 || term.Free {
			for _, part := range s.parts(term.normal()) {
				normal = normal.plus(part)
			}
		}
	}
	normal = slices.DeleteFunc(normal, func(t Term) bool { return t.Scale == 0 && !t.Free })
	slices.SortStableFunc(normal, compareTerms)
	return normal
}

// parts splits the normal form of one of the terms of s, if it is really a sum.
func (s Sum) parts(t Term) Sum {
	at := s.Constant()
	switch {
	case t.isLone(Expm1) && at >= 0 && (s[at].Free || !t.Free):
		t.Factors[0].Func = Exp
		return Sum{Exactly(-t.Scale), t.normal()}
	case t.isLone(Log) && at >= 0 && s[at].Free && len(t.Factors[0].Arg) == 1:
		// a·log(k·u) is a·log(k) + a·log(u).
		inner := &t.Factors[0].Arg[0]
		constant := Exactly(t.Scale * math.Log(math.Abs(inner.Scale)))
		inner.Scale, inner.Free = math.Copysign(1, inner.Scale), false
		return Sum{constant, t}
	case t.needlessBrackets():
		parts := t.Factors[0].Arg
		for i, inner := range parts {
			inner.Scale, inner.Free = inner.Scale*t.Scale, inner.Free || t.Free
			parts[i] = inner.normal()
		}
		return parts
	}
	return Sum{t}
}

// needlessBrackets reports whether t is a multiple of a sum, in which the brackets tie no two scales together.
func (t Term) needlessBrackets() bool {
	if !t.isLone(Group) {
		return false
	}
	return t.Free && t.Factors[0].Arg.fixedScales() <= 1 || !t.Free && math.Abs(t.Scale) == 1
}

// isLone reports whether t is a multiple of a function, and nothing else.
func (t Term) isLone(f Func) bool {
	return len(t.Factors) == 1 && t.Factors[0].Func == f && t.Factors[0].Power == 1 && !t.Factors[0].Loose
}

func (s Sum) fixedScales() int {
	count := 0
	for _, term := range s {
		if !term.Free {
			count++
		}
	}
	return count
}

// plus adds a term to s, or to a like term of s.
func (s Sum) plus(term Term) Sum {
	if term.Shapes() > 0 {
		return append(s, term)
	}
	key := term.ProductKey()
	at := slices.IndexFunc(s, func(other Term) bool { return other.ProductKey() == key })
	if at < 0 {
		return append(s, term)
	}
	s[at].Scale, s[at].Free = s[at].Scale+term.Scale, s[at].Free || term.Free
	return s
}

func (t Term) normal() Term {
	product := Term{Scale: t.Scale, Free: t.Free, Factors: make([]Factor, 0, len(t.Factors))}
	for _, factor := range t.Factors {
		product.multiply(factor)
	}
	product.Factors = slices.DeleteFunc(product.Factors, func(f Factor) bool {
		return !f.Loose && math.Abs(f.Power) < 1e-9
	})
	for i := range product.Factors {
		product.fixSpareScale(&product.Factors[i])
	}
	slices.SortStableFunc(product.Factors, compareFactors)
	return product
}

// multiply multiplies t by the normal form of f.
func (t *Term) multiply(f Factor) {
	if f.Power == 0 && !f.Loose {
		return
	}
	if f.Func == Column {
		t.merge(f)
		return
	}
	f.Arg = f.Arg.Normal()
	switch {
	case len(f.Arg) == 0 || len(f.Arg) == 1 && len(f.Arg[0].Factors) == 0:
		t.Scale *= math.Pow(f.constantBase(), f.Power)
		t.Free = t.Free || f.Loose || f.Arg.Parameters() > 0
	case f.Func == Group && len(f.Arg) == 1 && (f.Arg[0].Scale > 0 || Whole(f.Power)) && !f.sharesPower():
		inner := f.Arg[0]
		t.Scale, t.Free = t.Scale*math.Pow(inner.Scale, f.Power), t.Free || inner.Free
		for _, factor := range inner.Factors {
			factor.Power, factor.Loose = factor.Power*f.Power, factor.Loose || f.Loose
			t.multiply(factor)
		}
	case f.Func == Exp:
		t.multiplyByExp(f)
	case f.Func == Gauss && len(f.Arg) == 1:
		f.Func, f.Arg = Exp, Sum{Exactly(-1, Of(Group, f.Arg...).To(2))}
		t.multiply(f)
	case f.Func == Gauss && f.Power > 0 && f.Arg.fixedScales() == 0:
		f.Arg, f.Power, f.Loose = f.Arg.Times(math.Sqrt(f.Power)), 1, false
		t.orient(&f)
		t.merge(f)
	case f.Func == Expm1 && f.Arg.Constant() >= 0:
		t.multiply(f.opened())
	default:
		t.orient(&f)
		t.merge(f)
	}
}

// sharesPower reports whether f is a bracket that gives one fitted power to several factors, as in (u/v)ⁿ.
func (f Factor) sharesPower() bool {
	isLoose := func(g Factor) bool { return g.Loose }
	return f.Loose && len(f.Arg[0].Factors) > 1 && !slices.ContainsFunc(f.Arg[0].Factors, isLoose)
}

// opened is exp(u) − 1 as a bracket.
func (f Factor) opened() Factor {
	f.Func, f.Arg = Group, Sum{Exactly(-1), Exactly(1, Of(Exp, f.Arg...))}
	return f
}

func (f Factor) constantBase() float64 {
	u := 0.0
	if len(f.Arg) > 0 {
		u = f.Arg[0].Scale
	}
	return f.Func.spelled(number(u)).Constant()
}

// merge adds f to the factors of t, or its power to that of the same base.
func (t *Term) merge(f Factor) {
	if f.Arg.Parameters() == 0 {
		key := f.BaseKey()
		for i := range t.Factors {
			if other := &t.Factors[i]; other.Func == f.Func && other.BaseKey() == key {
				other.Power, other.Loose = other.Power+f.Power, other.Loose || f.Loose
				return
			}
		}
	}
	t.Factors = append(t.Factors, f)
}

// multiplyByExp keeps one exponential a term, with no power and no constant in its argument.
func (t *Term) multiplyByExp(f Factor) {
	arg := f.Arg
	for i := range arg {
		arg[i].Scale, arg[i].Free = arg[i].Scale*f.Power, arg[i].Free || f.Loose
	}
	if at := arg.Constant(); at >= 0 {
		t.Scale, t.Free = t.Scale*math.Exp(arg[at].Scale), t.Free || arg[at].Free
		arg = slices.Delete(arg, at, at+1)
	}
	var rest Sum
	for _, term := range arg {
		if !term.isLone(Log) {
			rest = append(rest, term)
			continue
		}
		t.multiply(Factor{Func: Group, Arg: term.Factors[0].Arg, Power: term.Scale, Loose: term.Free})
	}
	if arg = rest; len(arg) == 0 {
		return
	}
	at := slices.IndexFunc(t.Factors, func(other Factor) bool { return other.Func == Exp })
	if at < 0 {
		t.Factors = append(t.Factors, Of(Exp, arg...))
		return
	}
	t.Factors[at].Arg = append(t.Factors[at].Arg, arg...).Normal()
}

// orient uses the symmetries of a function to make the first term of its argument that varies positive, and
// its phase small.
func (t *Term) orient(f *Factor) {
	symmetry := functions[f.Func].parity
	if symmetry == 0 || !Whole(f.Power) && (symmetry == odd || f.Func == Cos) {
		return
	}
	first := slices.IndexFunc(f.Arg, func(term Term) bool { return len(term.Factors) > 0 })
	if f.Arg[first].Scale < 0 {
		f.Arg = f.Arg.Times(-1)
		t.Scale *= math.Pow(float64(symmetry), f.Power)
	}
	at := f.Arg.Constant()
	if !f.Func.Periodic() || at < 0 {
		return
	}
	phase := &f.Arg[at]
	if f.Func == Cos {
		f.Func, phase.Scale = Sin, phase.Scale+math.Pi/2
	}
	phase.Scale = math.Remainder(phase.Scale, 2*math.Pi)
	quarters := math.Round(phase.Scale / (math.Pi / 2))
	if phase.Free || math.Abs(phase.Scale-quarters*math.Pi/2) > 1e-9 {
		return
	}
	f.Arg = slices.Delete(f.Arg, at, at+1)
	if math.Abs(quarters) == 1 {
		f.Func = Cos
	}
	if quarters != 0 && quarters != 1 {
		t.Scale *= math.Pow(-1, f.Power)
	}
}

// fixSpareScale makes one scale in a bracket 1, if the scale of t can stand for it.
func (t *Term) fixSpareScale(f *Factor) {
	if !f.Func.homogeneous() || !t.Free || f.Arg.fixedScales() > 0 {
		return
	}
	pivot := 0
	if f.Func != Group {
		pivot = len(f.Arg) - 1
	}
	t.pivot(f, pivot)
}

// pivot divides the argument of f by the scale of one of its terms, and fixes that at ±1.
func (t *Term) pivot(f *Factor, at int) {
	scale := f.Arg[at].Scale
	if f.Func != Group || f.Loose || !Whole(f.Power) {
		scale = math.Abs(scale)
	}
	if scale == 0 {
		return
	}
	for i := range f.Arg {
		f.Arg[i].Scale /= scale
	}
	f.Arg[at].Free = false
	t.Scale *= math.Pow(scale, f.Power)
}

func compareFactors(a, b Factor) int {
	if order := cmp.Or(cmp.Compare(a.Func, b.Func), cmp.Compare(a.Column, b.Column)); order != 0 {
		return order
	}
	if order := slices.CompareFunc(a.Arg, b.Arg, compareTerms); order != 0 || a.Loose && b.Loose {
		return order
	}
	return cmp.Compare(a.Power, b.Power)
}

// compareTerms puts the constant first, then the shorter products.
func compareTerms(a, b Term) int {
	if order := cmp.Compare(len(a.Factors), len(b.Factors)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Factors, b.Factors, compareFactors)
}
