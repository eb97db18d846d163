package noise

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// term is one row's part in a likelihood: a density if it was measured, and a chance if it is a limit.
type term struct {
	logLikelihood float64
	score         float64 // its slope in the curve's value
	information   float64 // its downward curvature there, made positive
	doubt         float64 // the share of that which is lost in not knowing whether the row is an outlier
}

// leastInformation, as a share of a measurement's, keeps a weight above 0 where the curve is far past a limit.
const leastInformation = 1e-12

// gaussian makes the terms of Gaussian rows. It keeps the logarithm of the last deviation, which is often the next too.
type gaussian struct{ deviation, logDeviation float64 }

// term is for a row that is some residual above the curve. growth is the slope of the deviation in the curve's value.
func (g *gaussian) term(residual, deviation, growth float64, side censor.Side) term {
	z, variance := residual/deviation, deviation*deviation
	if side == censor.Measured {
		if deviation != g.deviation {
			g.deviation, g.logDeviation = deviation, math.Log(deviation)
		}
		return term{
			logLikelihood: -z*z/2 - g.logDeviation - logRootTwoPi,
			score:         (z + growth*(z*z-1)) / deviation, information: (1 + 2*growth*growth) / variance,
		}
	}
	stretch := 1 + growth*z
	z *= side.Direction()
	logChance, hazard := gaussianTail(z)
	return term{
		logLikelihood: logChance, score: side.Direction() * hazard * stretch / deviation,
		information: max(leastInformation, min(1, hazard*(hazard-z))*stretch*stretch) / variance,
	}
}

// gaussianTail is the logarithm of the chance that a standard Gaussian is above z, and its density over that chance.
func gaussianTail(z float64) (logChance, hazard float64) {
	const far = 30 // where the chance nears the end of a float64's range, and the asymptotic series is as good
	logDensity := -z*z/2 - logRootTwoPi
	if z > far {
		hazard = z + 1/(z+2/(z+3/z))
		return logDensity - math.Log(hazard), hazard
	}
	chance := math.Erfc(z/math.Sqrt2) / 2
	return math.Log(chance), math.Exp(logDensity) / chance
}

func (m measured) span([]float64, int) registry.Interval {
	return registry.Interval{Low: max(m.least, math.SmallestNonzeroFloat64), High: math.Inf(1)}
}

// gaussianTerms is terms for Gaussian noise whose size does not depend on the curve.
func (m measured) gaussianTerms(deviation func(row int) float64) func(int, float64, censor.Side) term {
	var rows gaussian
	return func(row int, f float64, side censor.Side) term {
		return rows.term(m.y[row]-f, deviation(row)*m.bar(row), 0, side)
	}
}

func (c constant) terms(values []float64) func(int, float64, censor.Side) term {
	return c.gaussianTerms(func(int) float64 { return values[0] })
}

func (k known) terms([]float64) func(int, float64, censor.Side) term {
	return k.gaussianTerms(func(int) float64 { return 1 })
}

func (v varying) terms(values []float64) func(int, float64, censor.Side) term {
	deviations := v.deviations(v.places, values)
	return v.gaussianTerms(func(row int) float64 { return max(deviations[row], v.least) })
}

func (g growing) terms(values []float64) func(int, float64, censor.Side) term {
	sigma, exponent := values[0], values[1]
	var rows gaussian
	return func(row int, f float64, side censor.Side) term {
		height := g.height(f)
		if !(height > 0) {
			return term{logLikelihood: impossible()}
		}
		deviation := sigma * math.Pow(height, exponent) * g.bar(row)
		if deviation < g.least {
			return rows.term(g.y[row]-f, g.least, 0, side)
		}
		return rows.term(g.y[row]-f, deviation, g.sign*exponent*deviation/(height*g.unit), side)
	}
}

func (g growing) span(_ []float64, which int) registry.Interval {
	if which == 1 {
		return registry.Interval{Low: 0, High: 1}
	}
	return registry.Interval{Low: g.least / max(g.unit, 1), High: math.Inf(1)}
}

func (p proportional) terms(values []float64) func(int, float64, censor.Side) term {
	return p.growing.terms([]float64{values[0], 1})
}

func (p proportional) span([]float64, int) registry.Interval {
	return registry.Interval{Low: 0x1p-52, High: math.Inf(1)}
}

func (o outliers) terms(values []float64) func(int, float64, censor.Side) term {
	m := mixtureOf(values)
	logNear, logFar := math.Log1p(-m.share), math.Log(m.share)
	var narrow, wide gaussian
	return func(row int, f float64, side censor.Side) term {
		near, far := narrow.term(o.y[row]-f, m.narrow*o.bar(row), 0, side), wide.term(o.y[row]-f, m.wide*o.bar(row), 0, side)
		a, b := logNear+near.logLikelihood, logFar+far.logLikelihood
		t := term{logLikelihood: max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))}
		chance, apart := math.Exp(b-t.logLikelihood), far.score-near.score
		t.score, t.information = near.score+chance*apart, (1-chance)*near.information+chance*far.information
		t.doubt = chance * (1 - chance) * apart * apart * m.narrow * m.narrow * o.bar(row) * o.bar(row)
		return t
	}
}

func (o outliers) span(values []float64, which int) registry.Interval {
	m := mixtureOf(values)
	return [...]registry.Interval{
		{Low: o.least, High: m.wide / leastWidth},
		{Low: leastWidth * m.narrow, High: math.Inf(1)},
		{Low: min(1/float64(len(o.y)), mostShare), High: mostShare},
	}[which]
}

// terms is for an inner noise that is independent too.
func (l logarithmic) terms(values []float64) func(int, float64, censor.Side) term {
	termAt := l.inner.(independent).terms(values)
	return func(row int, f float64, side censor.Side) term {
		if !(f > 0) {
			return term{logLikelihood: impossible()}
		}
		t := termAt(row, math.Log(f), side)
		if side == censor.Measured {
			t.logLikelihood -= math.Log(l.rows.y[row])
		}
		t.score, t.information = t.score/f, t.information/f/f
		return t
	}
}

func (l logarithmic) span(values []float64, which int) registry.Interval {
	return l.inner.(independent).span(values, which)
}

func (c counts) terms(values []float64) func(int, float64, censor.Side) term {
	alpha := c.alpha(values)
	return func(row int, f float64, side censor.Side) term {
		if !(f >= 0) {
			return term{logLikelihood: impossible()}
		}
		f = max(f, leastVariance)
		y, variance := c.y[row], f+alpha*f*f
		if side == censor.Measured {
			return term{logLikelihood: logCount(y, f, alpha), score: (y - f) / variance, information: 1 / variance}
		}
		if side == censor.Below || side == censor.AtLeast {
			y-- // so that the count is at most y, or is above it
		}
		if y < 0 {
			return term{logLikelihood: math.Log((1 + side.Direction()) / 2), information: leastInformation / variance}
		}
		// The chance of at most y falls with f at the rate P(y)·(1 + αy)/(1 + αf).
		logRate := logCount(y, f, alpha) + math.Log((1+alpha*y)/(1+alpha*f))
		logChance := max(math.Log(countTail(y, f, alpha, side)), min(0, logCount(y+max(0, side.Direction()), f, alpha)))
		score := side.Direction() * math.Exp(logRate-logChance)
		// The curvature is that in ln f, in which the chance is log-concave.
		information := score * (score - (y-f)/variance - 1/variance)
		return term{logLikelihood: logChance, score: score, information: max(leastInformation/variance, information)}
	}
}

func (counts) span([]float64, int) registry.Interval { return spreads() }

// logCount is the logarithm of the chance of a count.
func logCount(y, mean, alpha float64) float64 {
	one := counts{y: []float64{y}}
	return one.logPerfect(alpha, 1) - one.shortfall([]float64{mean}, alpha, 1)
}

// countTail is the chance of a count that is at most y, or else above it.
func countTail(y, mean, alpha float64, side censor.Side) float64 {
	switch above := side.Direction() > 0; {
	case alpha == 0 && above:
		return mathext.GammaIncReg(y+1, mean)
	case alpha == 0:
		return mathext.GammaIncRegComp(y+1, mean)
	case above:
		return mathext.RegIncBeta(y+1, 1/alpha, alpha*mean/(1+alpha*mean))
	}
	return mathext.RegIncBeta(1/alpha, y+1, 1/(1+alpha*mean))
}
