package family

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

// The laws of counts are written out because gonum's give no chance between whole numbers, which a condensed sample
// needs, and no digits in the upper tail.

func poisson(mean float64) Law {
	logMean := math.Log(mean)
	return Formulas{
		LogDensity: func(k float64) float64 { return k*logMean - mean - logGamma(k+1) },
		Tails: func(k float64) (float64, float64) {
			return mathext.GammaIncRegComp(math.Floor(k)+1, mean), mathext.GammaIncReg(math.Floor(k)+1, mean)
		},
		Moments: func() (float64, float64) { return mean, mean },
	}
}

// betaTails are I(p; a, b) and its complement, each with its own digits.
func betaTails(a, b, p, q float64) (below, above float64) {
	return mathext.RegIncBeta(a, b, p), mathext.RegIncBeta(b, a, q)
}

func negativeBinomial(mean, size float64) Law {
	constant, logOdds := -size*math.Log1p(mean/size)-logGamma(size), -math.Log1p(size/mean)
	return Formulas{
		LogDensity: func(k float64) float64 { return constant + k*logOdds + logGamma(k+size) - logGamma(k+1) },
		Tails: func(k float64) (float64, float64) {
			return betaTails(size, math.Floor(k)+1, size/(size+mean), mean/(size+mean))
		},
		Moments: func() (float64, float64) { return mean, mean + mean*mean/size },
	}
}

func binomial(p, trials float64) Law {
	return Formulas{
		LogDensity: func(k float64) float64 {
			if k > trials {
				return math.Inf(-1)
			}
			return logGamma(trials+1) - logGamma(k+1) - logGamma(trials-k+1) + k*math.Log(p) + (trials-k)*math.Log1p(-p)
		},
		Tails: func(k float64) (float64, float64) {
			if k >= trials {
				return 1, 0
			}
			return betaTails(trials-math.Floor(k), math.Floor(k)+1, 1-p, p)
		},
		Moments: func() (float64, float64) { return trials * p, trials * p * (1 - p) },
	}
}

// withoutZero is a law of counts, given that the count is not 0.
func withoutZero(of Law) Law {
	seen := of.Survival(0)
	return Formulas{
		From:       1,
		LogDensity: func(k float64) float64 { return of.LogProb(k) - math.Log(seen) },
		Tails:      func(k float64) (float64, float64) { return Between(of, 0, k) / seen, of.Survival(k) / seen },
		Moments:    func() (float64, float64) { return weighted(of, 1/seen) },
	}
}

// weighted is the mean and variance once a law has been multiplied by a weight, and zero has taken up the difference.
func weighted(of Law, weight float64) (mean, variance float64) {
	own := of.Mean()
	return weight * own, weight * (of.Variance() + (1-weight)*own*own)
}

func counts() []*Family {
	all := []*Family{{
		ID: "poisson", Name: "Poisson", Use: registry.Basic, About: "A count of independent events.",
		Density:    "exp(x*log(lambda) - lambda - lgamma(x + 1))",
		Parameters: []Parameter{size("lambda", "the mean")},
		Law:        func(p []float64) Law { return poisson(p[0]) },
		start:      func(s sample.Sketch) []float64 { return []float64{max(s.Mean, 0.01)} },
	}, {
		ID: "geometric", Name: "Geometric", Use: registry.Everyday, About: "The failures before the first success.",
		Density: "(mu/(1 + mu))^x/(1 + mu)", Quantities: []string{"p = 1/(1 + mu)"},
		Parameters: []Parameter{size("mu", "the mean")},
		Law:        func(p []float64) Law { return negativeBinomial(p[0], 1) },
		start:      func(s sample.Sketch) []float64 { return []float64{max(s.Mean, 0.01)} },
	}, {
		ID: "negative-binomial", Name: "Negative binomial", Aliases: []string{"nbinom"}, Use: registry.Basic,
		About:      "A count of events that come in clumps, or at a rate that varies.",
		Density:    "exp(lgamma(x + size) - lgamma(size) - lgamma(x + 1) + x*log(mu/(mu + size)) + size*log(size/(mu + size)))",
		Parameters: []Parameter{size("mu", "the mean"), within("size", "the smaller, the more spread than Poisson's", Shape, 1e-3, 1e4)},
		Law:        func(p []float64) Law { return negativeBinomial(p[0], p[1]) },
		start: func(s sample.Sketch) []float64 {
			return []float64{max(s.Mean, 0.01), s.Mean * s.Mean / max(s.SD*s.SD-s.Mean, s.Mean/10)}
		},
	}, {
		ID: "binomial", Name: "Binomial", Use: registry.Everyday, About: "The successes in a fixed number of trials.",
		Density:    "exp(lgamma(trials + 1) - lgamma(x + 1) - lgamma(trials - x + 1) + x*log(p) + (trials - x)*log(1 - p))",
		Parameters: []Parameter{{Name: "p", Meaning: "the chance of each", Role: Share}, within("trials", "how many", Chosen, 1, math.Inf(1))},
		Law:        func(p []float64) Law { return binomial(p[0], math.Round(p[1])) },
		Starts:     binomialStarts,
		Unasked:    func(s *sample.Sample) bool { return s.LooksCounted() && s.SD*s.SD < s.Mean },
	}, {
		ID: "zero-truncated-poisson", Name: "Zero-truncated Poisson", About: "A count of events that is seen only if there are any.",
		Density: "exp(x*log(lambda) - lambda - lgamma(x + 1))/(1 - exp(-lambda))", Support: AboveZero,
		Parameters: []Parameter{size("lambda", "the mean, if zeros were seen")},
		Law:        func(p []float64) Law { return withoutZero(poisson(p[0])) },
		start:      func(s sample.Sketch) []float64 { return []float64{max(s.Mean-1/s.Mean, 0.01)} },
		Unasked:    func(s *sample.Sample) bool { return s.LooksCounted() && s.Min == 1 },
	}}
	for _, f := range all {
		f.Support = max(f.Support, NotNegative)
		if f.Counts = true; f.Unasked == nil {
			f.Unasked = (*sample.Sample).LooksCounted
		}
	}
	return all
}

// binomialStarts tries numbers of trials from the largest count upwards, ever more sparsely.
func binomialStarts(s *sample.Sample) (starts [][]float64) {
	const growth, most = 1.03, 4
	least := max(1, s.Max)
	if limits := s.Above.Values; len(limits) > 0 {
		least = max(least, math.Floor(limits[len(limits)-1])+1)
	}
	for trials := least; trials <= most*least; trials = math.Ceil(growth * trials) {
		starts = append(starts, []float64{min(0.999, max(0.001, s.Mean/trials)), trials})
	}
	return starts
}

// inflated is a law with a further share of its values at exactly zero.
func inflated(of Law, share float64, counts bool) Law {
	logRest := math.Log1p(-share)
	return Formulas{
		LogDensity: func(x float64) float64 {
			if counts && x == 0 {
				return math.Log(share + (1-share)*math.Exp(of.LogProb(0)))
			}
			return logRest + of.LogProb(x)
		},
		Tails:   func(x float64) (float64, float64) { return share + (1-share)*of.CDF(x), (1 - share) * of.Survival(x) },
		Moments: func() (float64, float64) { return weighted(of, 1-share) },
	}
}

func withZeros() (all []*Family) {
	for _, of := range slices.Concat(counts(), skewed()) {
		if !slices.Contains([]string{"poisson", "negative-binomial", "gamma", "lognormal"}, of.ID) {
			continue
		}
		last := len(of.Parameters)
		all = append(all, &Family{
			ID: "zero-inflated-" + of.ID, Name: of.Name + " with extra zeros", About: "Some values are zero whatever happens.",
			Support: NotNegative, Counts: of.Counts, Density: "extra*(x == 0) + (1 - extra)*" + of.Density,
			Parameters: append(slices.Clip(of.Parameters), Parameter{Name: "extra", Meaning: "the share that are always zero", Role: Share}),
			Law:        func(p []float64) Law { return inflated(of.Law(p[:last]), p[last], of.Counts) },
			Starts: func(s *sample.Sample) [][]float64 {
				rest := s.All()
				if s.Min == 0 && len(rest.Values) > 1 {
					rest = sample.Tally{Values: rest.Values[1:], Counts: rest.Counts[1:]}
				}
				return [][]float64{append(of.start(sample.SketchOf(rest, s.Step)), max(0.01, 0.8*s.Zeros))}
			},
			Unasked: func(s *sample.Sample) bool { return s.Zeros > 0 && s.LooksCounted() == of.Counts },
		})
	}
	return all
}
