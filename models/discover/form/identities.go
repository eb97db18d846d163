package form

import "math"

// halfAngles writes a bracket that is nearly 1 − cos u as 2·sin²(u/2), and 1 + cos u as 2·cos²(u/2).
func (t Term) halfAngles() []Term {
	var list []Term
	for at, factor := range t.Factors {
		if factor.Func != Group || len(factor.Arg) != 2 || factor.Arg.Constant() != 0 {
			continue
		}
		level, wave := factor.Arg[0].Scale, factor.Arg[1]
		if len(wave.Factors) != 1 || wave.Factors[0].Func != Cos || wave.Factors[0].Power != 1 {
			continue
		}
		if ratio := wave.Scale / level; math.Abs(math.Abs(ratio)-1) < 0.2 {
			half := Of(Cos, wave.Factors[0].Arg.Times(0.5)...).To(2 * factor.Power)
			if ratio < 0 {
				half.Func = Sin
			}
			other := t.Clone()
			other.Factors[at], other.Scale = half, t.Scale*math.Pow(2*level, factor.Power)
			list = append(list, other)
		}
	}
	return list
}

// sines writes sinc(u) as sin(u)/u, for a monomial u, which may cancel with the rest of t.
func (t Term) sines() []Term {
	var list []Term
	for at, factor := range t.Factors {
		if factor.Func != Sinc || factor.Loose || !Whole(factor.Power) || len(factor.Arg) != 1 || !factor.Arg[0].IsMonomial() {
			continue
		}
		other, u := t.Clone(), factor.Arg[0]
		other.Factors[at].Func, other.Scale = Sin, t.Scale/math.Pow(u.Scale, factor.Power)
		other.Factors = append(other.Factors, u.Raised(-factor.Power)...)
		list = append(list, other)
	}
	return list
}

// logistics writes a bracket c + k·exp(u) as c over the logistic function of log(c/k) − u.
func (t Term) logistics() []Term {
	var list []Term
	for at, factor := range t.Factors {
		if factor.Func != Group || len(factor.Arg) != 2 || factor.Arg.Constant() != 0 || !factor.Arg[1].isLone(Exp) {
			continue
		}
		level, growth := factor.Arg[0].Scale, factor.Arg[1]
		if level > 0 && growth.Scale > 0 {
			other := t.Clone()
			step := &other.Factors[at]
			step.Arg = append(growth.Factors[0].Arg.Times(-1), Fitted(math.Log(level/growth.Scale)))
			step.Func, step.Power, other.Scale = Logistic, -factor.Power, t.Scale*math.Pow(level, factor.Power)
			list = append(list, other)
		}
	}
	return list
}

// SharedPowers lists the ways to write uⁿ·vᵐ in s as (u·v)ⁿ or (u/v)ⁿ, where n is fitted and m is nearly of its size.
// They give the curve only nearly.
func (s Sum) SharedPowers() []Sum {
	const near = 0.2
	var list []Sum
	for i, term := range s.Terms() {
		for _, fitted := range term.Factors {
			if !fitted.Loose {
				continue
			}
			var inside, outside []Factor
			for _, f := range term.Clone().Factors {
				ratio := f.Power / fitted.Power
				if f.Func > Group || math.Abs(math.Abs(ratio)-1) > near {
					outside = append(outside, f)
					continue
				}
				f.Power, f.Loose = math.Copysign(1, f.Power), false
				inside = append(inside, f)
			}
			if len(inside) > 1 {
				whole := s.Clone()
				shared := Of(Group, Exactly(1, inside...)).To(math.Abs(fitted.Power)).Loosened()
				whole.Terms()[i].Factors = append(outside, shared)
				list = append(list, whole.Normal())
			}
		}
	}
	return list
}
