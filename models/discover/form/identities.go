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
