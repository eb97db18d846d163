package family

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A standard law has no location or scale. Its moment generating function gives the moments of its exponential.
type standard interface {
	Law
	generating(t float64) float64
}

// unitNormal takes its upper tail from the lower, since gonum's is 1 − erf and so is 0 past 8.
type unitNormal struct{ distuv.Normal }

func (n unitNormal) Survival(z float64) float64 { return n.CDF(-z) }
func (unitNormal) generating(t float64) float64 { return math.Exp(t * t / 2) }

// LogProb saves the logarithm of 1 that gonum would take for each value.
func (unitNormal) LogProb(z float64) float64 { return -(z*z + math.Log(2*math.Pi)) / 2 }

func normal() unitNormal { return unitNormal{distuv.UnitNormal} }

// unitLogistic has a LogProb of its own, since gonum's overflows.
type unitLogistic struct{ distuv.Logistic }

func (l unitLogistic) Survival(z float64) float64 { return l.CDF(-z) }

func (unitLogistic) LogProb(z float64) float64 {
	return -math.Abs(z) - 2*math.Log1p(math.Exp(-math.Abs(z)))
}

func (unitLogistic) generating(t float64) float64 { return gammaOrInf(1+t) * gammaOrInf(1-t) }

func logistic() unitLogistic { return unitLogistic{distuv.Logistic{S: 1}} }

func gammaOrInf(v float64) float64 {
	if v <= 0 {
		return math.Inf(1)
	}
	return math.Gamma(v)
}

func logGamma(v float64) float64 {
	ln, _ := math.Lgamma(v)
	return ln
}

// unitGumbel is the law of the largest of many values.
type unitGumbel struct{ distuv.GumbelRight }

func (unitGumbel) Survival(z float64) float64   { return -math.Expm1(-math.Exp(-z)) }
func (unitGumbel) generating(t float64) float64 { return gammaOrInf(1 - t) }

func gumbel() unitGumbel { return unitGumbel{distuv.GumbelRight{Beta: 1}} }

// unitExponential is gonum's, with its generating function.
type unitExponential struct{ distuv.Exponential }

func (unitExponential) generating(t float64) float64 { return 1 / max(0, 1-t) }

func exponential() unitExponential { return unitExponential{distuv.Exponential{Rate: 1}} }

// mirrored is the law of −z.
type mirrored struct{ standard }

func (m mirrored) LogProb(z float64) float64    { return m.standard.LogProb(-z) }
func (m mirrored) CDF(z float64) float64        { return m.standard.Survival(-z) }
func (m mirrored) Survival(z float64) float64   { return m.standard.CDF(-z) }
func (m mirrored) Mean() float64                { return -m.standard.Mean() }
func (m mirrored) generating(t float64) float64 { return m.standard.generating(-t) }

// scaled is the law of location + scale·z.
type scaled struct {
	of                        Law
	location, scale, logScale float64
}

func scale(of Law, location, by float64) scaled { return scaled{of, location, by, math.Log(by)} }

func (s scaled) z(x float64) float64        { return (x - s.location) / s.scale }
func (s scaled) LogProb(x float64) float64  { return s.of.LogProb(s.z(x)) - s.logScale }
func (s scaled) CDF(x float64) float64      { return s.of.CDF(s.z(x)) }
func (s scaled) Survival(x float64) float64 { return s.of.Survival(s.z(x)) }
func (s scaled) Mean() float64              { return s.location + s.scale*s.of.Mean() }
func (s scaled) Variance() float64          { return s.scale * s.scale * s.of.Variance() }

// exponentiated is the law of size·exp(spread·z).
type exponentiated struct {
	of                    standard
	size, spread, logBoth float64
}

func exponentiate(of standard, size, spread float64) exponentiated {
	return exponentiated{of, size, spread, math.Log(size) + math.Log(spread)}
}

func (e exponentiated) z(x float64) float64 { return math.Log(max(0, x)/e.size) / e.spread }

func (e exponentiated) LogProb(x float64) float64 {
	if x <= 0 {
		return math.Inf(-1)
	}
	z := e.z(x)
	return e.of.LogProb(z) - z*e.spread - e.logBoth
}

func (e exponentiated) CDF(x float64) float64      { return e.of.CDF(e.z(x)) }
func (e exponentiated) Survival(x float64) float64 { return e.of.Survival(e.z(x)) }
func (e exponentiated) Mean() float64              { return e.size * e.of.generating(e.spread) }

func (e exponentiated) Variance() float64 {
	return e.size*e.size*e.of.generating(2*e.spread) - e.Mean()*e.Mean()
}

// bent is the law of (exp(ξ·z) − 1)/ξ, which makes Gumbel's the generalised extreme value law, and the exponential
// the generalised Pareto.
type bent struct {
	of standard
	xi float64
}

// straight is the ξ within which the formulas lose more to rounding than their limits do.
const straight = 1e-7

func (b bent) z(x float64) float64 {
	if b.xi == 0 {
		return x
	}
	return math.Log1p(max(-1, b.xi*x)) / b.xi
}

func (b bent) LogProb(x float64) float64 {
	if b.xi*x <= -1 {
		return math.Inf(-1)
	}
	z := b.z(x)
	return b.of.LogProb(z) - b.xi*z
}

func (b bent) CDF(x float64) float64      { return b.of.CDF(b.z(x)) }
func (b bent) Survival(x float64) float64 { return b.of.Survival(b.z(x)) }

func (b bent) Mean() float64 {
	if math.Abs(b.xi) < straight {
		return b.of.Mean()
	}
	return (b.of.generating(b.xi) - 1) / b.xi
}

func (b bent) Variance() float64 {
	if b.xi*b.xi < straight/1000 {
		return b.of.Variance()
	}
	first := b.of.generating(b.xi)
	return (b.of.generating(2*b.xi) - first*first) / (b.xi * b.xi)
}

// Formulas is a law that gonum lacks, given by its functions. Above From it has a density, and two tails.
type Formulas struct {
	From       float64
	LogDensity func(x float64) float64
	Tails      func(x float64) (below, above float64)
	Moments    func() (mean, variance float64)
}

// LogProb is ln of the density.
func (f Formulas) LogProb(x float64) float64 {
	if x < f.From {
		return math.Inf(-1)
	}
	return f.LogDensity(x)
}

func (f Formulas) tails(x float64) (below, above float64) {
	if x < f.From {
		return 0, 1
	}
	return f.Tails(x)
}

// CDF is the chance of x or less.
func (f Formulas) CDF(x float64) float64 {
	below, _ := f.tails(x)
	return below
}

// Survival is the chance of more than x.
func (f Formulas) Survival(x float64) float64 {
	_, above := f.tails(x)
	return above
}

// Mean is the expected value.
func (f Formulas) Mean() float64 {
	mean, _ := f.Moments()
	return mean
}

// Variance is the expected squared distance from the mean.
func (f Formulas) Variance() float64 {
	_, variance := f.Moments()
	return variance
}

// fromHazard gives both tails of a law with a cumulative hazard.
func fromHazard(h float64) (below, above float64) { return -math.Expm1(-h), math.Exp(-h) }

// logNormalTail is ln Φ(−z), by Laplace's continued fraction where that tail would underflow.
func logNormalTail(z float64) float64 {
	if z < 30 {
		return math.Log(normal().Survival(z))
	}
	return normal().LogProb(z) - math.Log(z+1/(z+2/(z+3/(z+4/z))))
}
