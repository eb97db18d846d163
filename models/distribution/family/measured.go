package family

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

// A Gumbel law has a standard deviation of gumbelSD scales, and a mean that is euler scales from its mode.
const gumbelSD, logisticSD, euler = 1.2825, 1.8138, 0.5772

func location(meaning string) Parameter {
	return Parameter{Name: "mu", Meaning: meaning, Role: Location}
}

func size(name, meaning string) Parameter {
	return Parameter{Name: name, Meaning: meaning, Role: Scale}
}

// shape keeps within what the incomplete gamma and beta functions can work out.
func shape(name, meaning string) Parameter { return within(name, meaning, Shape, 1e-3, 1e5) }

func within(name, meaning string, role Role, low, high float64) Parameter {
	return Parameter{Name: name, Meaning: meaning, Role: role, Bounds: registry.Interval{Low: low, High: high}}
}

// student has gonum's law with its constant worked out once, and no moments that it lacks.
func student(nu float64) Law {
	t := distuv.StudentsT{Sigma: 1, Nu: nu}
	peak := t.LogProb(0)
	return Formulas{
		From:       math.Inf(-1),
		LogDensity: func(z float64) float64 { return peak - (nu+1)/2*math.Log1p(z*z/nu) },
		Tails: func(z float64) (float64, float64) {
			far := t.Survival(math.Abs(z))
			if z < 0 {
				return far, 1 - far
			}
			return 1 - far, far
		},
		Moments: func() (float64, float64) {
			if nu <= 1 {
				return math.NaN(), math.NaN()
			}
			return 0, nu / max(0, nu-2)
		},
	}
}

func symmetric() []*Family {
	return []*Family{{
		ID: "normal", Name: "Normal", Aliases: []string{"gaussian"}, Use: registry.Basic, About: "The sum of many small effects.",
		Density:    "exp(-((x - mu)/sigma)^2/2)/(sigma*sqrt(2*pi))",
		Parameters: []Parameter{location("the mean"), size("sigma", "the standard deviation")},
		Law:        func(p []float64) Law { return scale(normal(), p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Mean, s.SD} },
	}, {
		ID: "logistic", Name: "Logistic", About: "Like the normal, with longer tails.",
		Density:    "1/(4*scale*cosh((x - mu)/(2*scale))^2)",
		Parameters: []Parameter{location("the centre"), size("scale", "the width")},
		Law:        func(p []float64) Law { return scale(logistic(), p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Median, s.SD / logisticSD} },
	}, {
		ID: "laplace", Name: "Laplace", Aliases: []string{"double-exponential"}, About: "A sharp peak with exponential tails.",
		Density:    "exp(-abs(x - mu)/scale)/(2*scale)",
		Parameters: []Parameter{{Name: "mu", Meaning: "the centre", Role: Corner}, size("scale", "the mean distance from it")},
		Law:        func(p []float64) Law { return scale(distuv.Laplace{Scale: 1}, p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Median, s.SD / math.Sqrt2} },
	}, {
		ID: "student", Name: "Student's t", Aliases: []string{"t"}, Use: registry.Everyday, About: "A normal peak with tails that fall as a power.",
		Density: "gamma((nu + 1)/2)/(gamma(nu/2)*scale*sqrt(pi*nu))*(1 + ((x - mu)/scale)^2/nu)^(-(nu + 1)/2)",
		Parameters: []Parameter{
			location("the centre"), size("scale", "the width"),
			{Name: "nu", Meaning: "the degrees of freedom; the fewer, the longer the tails", Role: Shape, Bounds: registry.Interval{Low: 0.2, High: 200}, Usual: 4},
		},
		Law:   func(p []float64) Law { return scale(student(p[2]), p[0], p[1]) },
		start: func(s sample.Sketch) []float64 { return []float64{s.Median, 0.9 * s.Spread, 4} },
	}}
}

// gamma has gonum's law with its constant worked out once.
func gamma(k float64) Law {
	g, constant := distuv.Gamma{Alpha: k, Beta: 1}, logGamma(k)
	return faster{g, func(z float64) float64 { return (k-1)*math.Log(z) - z - constant }}
}

// faster is a law above zero with another way to its density.
type faster struct {
	Law
	logDensity func(z float64) float64
}

func (f faster) LogProb(z float64) float64 {
	if z <= 0 {
		return f.Law.LogProb(z)
	}
	return f.logDensity(z)
}

// gammaShape is Thom's approximation to the most likely shape, which a long tail does not mislead as it does moments.
func gammaShape(s sample.Sketch) float64 {
	if gap := math.Log(s.Mean/(1-s.Zeros)) - s.LogMean; gap > 1e-6 {
		return (1 + math.Sqrt(1+4*gap/3)) / (4 * gap)
	}
	return s.Mean * s.Mean / (s.SD * s.SD)
}

func skewed() []*Family {
	return []*Family{{
		ID: "lognormal", Name: "Log-normal", Aliases: []string{"log-normal"}, Use: registry.Everyday, About: "The product of many small effects.",
		Density: "exp(-(log(x/m)/sigma)^2/2)/(x*sigma*sqrt(2*pi))", Support: NotNegative, Quantities: []string{"mu = log(m)"},
		Parameters: []Parameter{size("m", "the median"), within("sigma", "the standard deviation of the logarithm", Shape, 0, 100)},
		Law:        func(p []float64) Law { return exponentiate(normal(), p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{math.Exp(s.LogMean), s.LogSD} },
	}, {
		ID: "gamma", Name: "Gamma", Aliases: []string{"erlang", "chi-squared"}, Use: registry.Everyday, About: "The wait for several random events.",
		Density: "exp((shape - 1)*log(x/scale) - x/scale - lgamma(shape))/scale", Support: NotNegative, Quantities: []string{"rate = 1/scale"},
		Parameters: []Parameter{shape("shape", "how many events"), size("scale", "the mean wait for each")},
		Law:        func(p []float64) Law { return scale(gamma(p[0]), 0, p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{gammaShape(s), s.Mean / min(1e5, gammaShape(s))} },
	}, {
		ID: "inverse-gaussian", Name: "Inverse Gaussian", Aliases: []string{"wald"}, Use: registry.Specialist,
		About:   "The time that a drifting random walk takes to reach a level.",
		Density: "sqrt(shape*mu/(2*pi*x^3))*exp(-shape*(x - mu)^2/(2*mu*x))", Support: NotNegative, Quantities: []string{"lambda = shape*mu"},
		Parameters: []Parameter{size("mu", "the mean"), shape("shape", "the squared mean over the variance")},
		Law:        func(p []float64) Law { return scale(wald(p[1]), 0, p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Mean, 1 / math.Expm1(s.LogSD*s.LogSD)} },
	}, {
		ID: "half-normal", Name: "Half-normal", About: "The size of a normal error.",
		Density: "sqrt(2/pi)*exp(-(x/sigma)^2/2)/sigma", Support: NotNegative,
		Parameters: []Parameter{size("sigma", "the standard deviation of the error")},
		Law:        func(p []float64) Law { return scale(halfNormal(), 0, p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{math.Hypot(s.Mean, s.SD)} },
	}, {
		ID: "rayleigh", Name: "Rayleigh", Use: registry.Specialist, About: "The length of a normal error in a plane.",
		Density: "x*exp(-(x/sigma)^2/2)/sigma^2", Support: NotNegative,
		Parameters: []Parameter{size("sigma", "the mode")},
		Law:        func(p []float64) Law { return weibull(2, math.Sqrt2*p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{math.Hypot(s.Mean, s.SD) / math.Sqrt2} },
	}, {
		ID: "ex-gaussian", Name: "Ex-Gaussian", Aliases: []string{"exgaussian", "emg"}, Use: registry.Specialist,
		About:      "A normal value plus an exponential one, as reaction times are.",
		Density:    "exp((mu - x)/(ratio*sigma) + 1/(2*ratio^2))*erfc(((mu - x)/sigma + 1/ratio)/sqrt(2))/(2*ratio*sigma)",
		Quantities: []string{"tau = ratio*sigma"},
		Parameters: []Parameter{
			location("the mean of the normal"), size("sigma", "its standard deviation"), within("ratio", "the mean of the exponential, over sigma", Shape, 0.05, 50),
		},
		Law:   func(p []float64) Law { return scale(exGaussian(p[2]), p[0], p[1]) },
		start: func(s sample.Sketch) []float64 { return []float64{s.Mean - 0.8*s.SD, 0.6 * s.SD, 1.3} },
	}}
}

func halfNormal() Law {
	return Formulas{
		LogDensity: func(z float64) float64 { return math.Ln2 + normal().LogProb(z) },
		Tails:      func(z float64) (float64, float64) { return math.Erf(z / math.Sqrt2), math.Erfc(z / math.Sqrt2) },
		Moments:    func() (float64, float64) { return math.Sqrt(2 / math.Pi), 1 - 2/math.Pi },
	}
}

func wald(k float64) Law {
	return Formulas{
		From:       math.SmallestNonzeroFloat64,
		LogDensity: func(z float64) float64 { return math.Log(k/(2*math.Pi*z*z*z))/2 - k*(z-1)*(z-1)/(2*z) },
		Tails: func(z float64) (float64, float64) {
			root := math.Sqrt(k / z)
			reflected := math.Exp(2*k + logNormalTail(root*(z+1)))
			return normal().CDF(root*(z-1)) + reflected, max(0, normal().Survival(root*(z-1))-reflected)
		},
		Moments: func() (float64, float64) { return 1, 1 / k },
	}
}

func exGaussian(k float64) Law {
	logTail := func(z float64) float64 { return 1/(2*k*k) - z/k + logNormalTail(1/k-z) }
	logK := math.Log(k)
	return Formulas{
		From:       math.Inf(-1),
		LogDensity: func(z float64) float64 { return logTail(z) - logK },
		Tails: func(z float64) (float64, float64) {
			delayed := math.Exp(logTail(z))
			return max(0, normal().CDF(z)-delayed), normal().Survival(z) + delayed
		},
		Moments: func() (float64, float64) { return k, 1 + k*k },
	}
}

func lowEdge(name, meaning string) Parameter {
	return Parameter{Name: name, Meaning: meaning, Role: LowEdge}
}

func bounded() []*Family {
	return []*Family{{
		ID: "uniform", Name: "Uniform", Aliases: []string{"rectangular"}, About: "Every value between two others is as likely.",
		Density:    "(x >= low)*(x <= high)/(high - low)",
		Parameters: []Parameter{lowEdge("low", "the least value"), {Name: "high", Meaning: "the greatest", Role: HighEdge}},
		Law:        func(p []float64) Law { return distuv.Uniform{Min: p[0], Max: p[1]} },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Min - s.SD/10, s.Max + s.SD/10} },
	}, {
		ID: "beta", Name: "Beta", About: "A share, from 0 to 1.",
		Density: "exp((a - 1)*log(x) + (b - 1)*log(1 - x) + lgamma(a + b) - lgamma(a) - lgamma(b))", Support: ZeroToOne,
		Parameters: []Parameter{shape("a", "the shape near 0"), shape("b", "the shape near 1")},
		Law: func(p []float64) Law {
			a, b := p[0], p[1]
			constant := logGamma(a+b) - logGamma(a) - logGamma(b)
			return faster{distuv.Beta{Alpha: a, Beta: b}, func(x float64) float64 { return (a-1)*math.Log(x) + (b-1)*math.Log1p(-min(1, x)) + constant }}
		},
		start: func(s sample.Sketch) []float64 {
			trials := max(0.1, s.Mean*(1-s.Mean)/(s.SD*s.SD)-1)
			return []float64{s.Mean * trials, (1 - s.Mean) * trials}
		},
		// Values that are small only because of their unit are no shares.
		Unasked: func(s *sample.Sample) bool { return s.Max > 0.5 && !s.Whole },
	}}
}

func weibull(shape, size float64) Law { return exponentiate(mirrored{gumbel()}, size, 1/shape) }

func lifetimes() []*Family {
	return []*Family{{
		ID: "exponential", Name: "Exponential", Use: registry.Everyday, About: "The wait for a random event: a life with no ageing.",
		Density: "exp(-x/scale)/scale", Support: NotNegative, Quantities: []string{"rate = 1/scale"},
		Parameters: []Parameter{size("scale", "the mean")},
		Law:        func(p []float64) Law { return scale(exponential(), 0, p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Mean} },
	}, {
		ID: "weibull", Name: "Weibull", Use: registry.Everyday, About: "The life of the weakest of many links.",
		Density: "shape/scale*(x/scale)^(shape - 1)*exp(-(x/scale)^shape)", Support: NotNegative,
		Parameters: []Parameter{shape("shape", "over 1 for wear, and under 1 for early failures"), size("scale", "the life by which 63% have failed")},
		Law:        func(p []float64) Law { return weibull(p[0], p[1]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{gumbelSD / s.LogSD, math.Exp(s.LogMean + euler*s.LogSD/gumbelSD)}
		},
	}, {
		ID: "log-logistic", Name: "Log-logistic", Aliases: []string{"loglogistic", "fisk"}, About: "A life whose risk rises and then falls.",
		Density: "shape/m*(x/m)^(shape - 1)/(1 + (x/m)^shape)^2", Support: NotNegative,
		Parameters: []Parameter{shape("shape", "the steepness"), size("m", "the median")},
		Law:        func(p []float64) Law { return exponentiate(logistic(), p[1], 1/p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{logisticSD / s.LogSD, math.Exp(s.LogMean)} },
	}, {
		ID: "gompertz", Name: "Gompertz", Use: registry.Specialist, About: "A life whose risk grows exponentially, as an adult's does.",
		Density: "shape/scale*exp(x/scale - shape*(exp(x/scale) - 1))", Support: NotNegative,
		Parameters: []Parameter{
			{Name: "shape", Meaning: "the first risk, times the scale", Role: Shape, Bounds: registry.Interval{Low: 1e-12, High: 100}, Usual: 0.01},
			size("scale", "the time in which the risk grows by e"),
		},
		Law: func(p []float64) Law { return scale(gompertz(p[0]), 0, p[1]) },
		start: func(s sample.Sketch) []float64 {
			width := max(s.SD, s.Max/20)
			return []float64{math.Ln2 / math.Expm1(s.Mean/width), width}
		},
	}, {
		ID: "shifted-exponential", Name: "Shifted exponential", Use: registry.Specialist, About: "A wait that cannot end before a threshold.",
		Density:    "(x >= threshold)*exp(-(x - threshold)/scale)/scale",
		Parameters: []Parameter{lowEdge("threshold", "the least value"), size("scale", "the mean past it")},
		Law:        func(p []float64) Law { return scale(exponential(), p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Min, max(s.Mean-s.Min, s.SD/10)} },
	}, {
		ID: "shifted-weibull", Name: "Three-parameter Weibull", Aliases: []string{"weibull3"}, Use: registry.Specialist,
		About:   "A Weibull life that cannot end before a threshold.",
		Density: "shape/scale*(max(x - threshold, 0)/scale)^(shape - 1)*exp(-(max(x - threshold, 0)/scale)^shape)",
		// Under a shape of 1, the likelihood grows without bound as the threshold nears the least value.
		Parameters: []Parameter{
			within("shape", "the more, the more wear", Shape, 1.05, 50), size("scale", "the life past the threshold by which 63% have failed"),
			{Name: "threshold", Meaning: "the least value", Role: Threshold},
		},
		Law: func(p []float64) Law { return scale(weibull(p[0], p[1]), p[2], 1) },
		start: func(s sample.Sketch) []float64 {
			life := s.Mean - s.Min + s.SD/4
			return []float64{life / s.SD, 1.1 * life, s.Mean - life}
		},
	}}
}

func gompertz(k float64) Law {
	logK := math.Log(k)
	return Formulas{
		LogDensity: func(z float64) float64 { return logK + z - k*math.Expm1(z) },
		Tails:      func(z float64) (float64, float64) { return fromHazard(k * math.Expm1(z)) },
		Moments: func() (float64, float64) { // they have no closed form
			const spentHazard, nodes = 40, 96
			end, surviving := math.Log1p(spentHazard/k), func(z float64) float64 { return math.Exp(-k * math.Expm1(z)) }
			mean := quad.Fixed(surviving, 0, end, nodes, nil, 0)
			return mean, quad.Fixed(func(z float64) float64 { return 2 * z * surviving(z) }, 0, end, nodes, nil, 0) - mean*mean
		},
	}
}

// tailIndex stops short of −1, past which the likelihood has no bound.
func tailIndex() Parameter {
	return within("xi", "over 0 for a long tail, and under 0 for one that ends", Tail, -0.9, 5)
}

func extremes() []*Family {
	modeAndWidth := []Parameter{location("the mode"), size("scale", "the width")}
	return []*Family{{
		ID: "gumbel", Name: "Gumbel", Aliases: []string{"largest-extreme-value"}, About: "The largest of many values, as a year's flood is.",
		Density: "exp(-(x - mu)/scale - exp(-(x - mu)/scale))/scale", Parameters: modeAndWidth,
		Law: func(p []float64) Law { return scale(gumbel(), p[0], p[1]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{s.Mean - euler*s.SD/gumbelSD, max(s.SD/gumbelSD, (s.Mean-s.Min)/6)}
		},
	}, {
		ID: "gumbel-min", Name: "Gumbel for minima", Aliases: []string{"smallest-extreme-value"}, About: "The smallest of many values.",
		Density: "exp((x - mu)/scale - exp((x - mu)/scale))/scale", Parameters: modeAndWidth,
		Law: func(p []float64) Law { return scale(mirrored{gumbel()}, p[0], p[1]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{s.Mean + euler*s.SD/gumbelSD, max(s.SD/gumbelSD, (s.Max-s.Mean)/6)}
		},
	}, {
		ID: "frechet", Name: "Fréchet", Use: registry.Specialist, About: "The largest of many values that have a long tail.",
		Density: "shape/scale*(x/scale)^(-shape - 1)*exp(-(x/scale)^-shape)", Support: NotNegative,
		Parameters: []Parameter{shape("shape", "the power of the tail"), size("scale", "the value that 37% are below")},
		Law:        func(p []float64) Law { return exponentiate(gumbel(), p[1], 1/p[0]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{gumbelSD / s.LogSD, math.Exp(s.LogMean - euler*s.LogSD/gumbelSD)}
		},
	}, {
		ID: "gev", Name: "Generalised extreme value", About: "The largest of many values, whatever their tail.",
		Density:    "(1 + xi*(x - mu)/scale)^(-1/xi - 1)*exp(-(1 + xi*(x - mu)/scale)^(-1/xi))/scale",
		Within:     "1 + xi*(x - mu)/scale",
		Parameters: []Parameter{location("the value that 37% are below"), size("scale", "the width"), tailIndex()},
		Law:        func(p []float64) Law { return scale(bent{gumbel(), p[2]}, p[0], p[1]) },
		start: func(s sample.Sketch) []float64 {
			width := max(s.Spread/gumbelSD, (s.Median-s.Min)/4)
			return []float64{s.Median - 0.37*width, width, 0.05}
		},
	}}
}

func heavyTailed() []*Family {
	return []*Family{{
		ID: "cauchy", Name: "Cauchy", Aliases: []string{"lorentz"}, Use: registry.Specialist, About: "A ratio of normal errors, which has no mean.",
		Density:    "1/(pi*scale*(1 + ((x - mu)/scale)^2))",
		Parameters: []Parameter{location("the centre"), size("scale", "half the width at half the height")},
		Law:        func(p []float64) Law { return scale(student(1), p[0], p[1]) },
		start:      func(s sample.Sketch) []float64 { return []float64{s.Median, 0.67 * s.Spread} },
	}, {
		ID: "pareto", Name: "Pareto", Aliases: []string{"power-law"}, About: "A power law above a least value, as wealth and quakes have.",
		Density: "(x >= low)*alpha*(low/x)^alpha/x", Support: AboveZero,
		Parameters: []Parameter{within("low", "the least value", LowEdge, leastChance, math.Inf(1)), shape("alpha", "the power of the tail")},
		Law:        func(p []float64) Law { return exponentiate(exponential(), p[0], 1/p[1]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{s.Min, 1 / max(s.LogMean-math.Log(s.Min), s.LogSD/10)}
		},
	}, {
		ID: "generalised-pareto", Name: "Generalised Pareto", Aliases: []string{"gpd", "generalized-pareto", "lomax"},
		About:   "How far values go past a high threshold.",
		Density: "(1 + xi*x/scale)^(-1/xi - 1)/scale", Within: "1 + xi*x/scale", Support: NotNegative,
		Parameters: []Parameter{size("scale", "the width"), tailIndex()},
		Law:        func(p []float64) Law { return scale(bent{exponential(), p[1]}, 0, p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{min(s.Mean, 2*math.Exp(s.LogMean)), 0.1} },
	}, {
		ID: "inverse-gamma", Name: "Inverse gamma", Use: registry.Specialist, About: "One over a gamma value.",
		Density: "exp(-(shape + 1)*log(x/scale) - scale/x - lgamma(shape))/scale", Support: NotNegative,
		Parameters: []Parameter{shape("shape", "the power of the tail"), size("scale", "the size")},
		Law: func(p []float64) Law {
			k, constant := p[0], logGamma(p[0])
			return scale(faster{distuv.InverseGamma{Alpha: k, Beta: 1}, func(z float64) float64 { return -(k+1)*math.Log(z) - 1/z - constant }}, 0, p[1])
		},
		start: func(s sample.Sketch) []float64 {
			k := min(1e5, max(1/(s.LogSD*s.LogSD), 1/s.LogSD))
			return []float64{k, k * math.Exp(s.LogMean-1/(2*k))}
		},
	}}
}
