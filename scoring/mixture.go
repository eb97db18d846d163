package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// Mixture codes the data with the average of all members of the class: a Krichevsky–Trofimov prior for
// sequences, and a Zellner–Siow prior for curves.
type Mixture struct{}

// Info describes the code.
func (Mixture) Info() registry.ScorerInfo {
	return registry.ScorerInfo{
		ID: "mixture", Name: "Mixture", Symbols: true, Samples: true,
		About: "Averages over every member of the class, as a Bayesian marginal likelihood does.",
	}
}

// Score returns the mixture code length.
func (Mixture) Score(summary registry.Summary) (registry.Score, error) {
	if summary.Sample != nil {
		return mixtureOfSample(summary.Sample), nil
	}
	if summary.Symbols != nil {
		return mixtureOfSymbols(summary.Symbols), nil
	}
	if s := summary.Sequence; s != nil {
		data, err := likelihoodBits(s)
		mixed := overContexts(s, func(c registry.Counts) float64 { return mixedLength(c, s.Grid) })
		return total(data, term("plain symbols", float64(s.Plain)), term("mixture", mixed)), err
	}
	k := newCurve(summary.Curve)
	score := total(k.likelihoodBits(),
		term("level", k.level()), term("data with no curve", sphere(k.m, k.total)),
		term("saved by the curve", -k.logBayesFactor()), term("shape", k.shape()))
	score.Note = k.laplaceNote()
	return score, nil
}

func mixedLength(counts registry.Counts, grid int) float64 {
	if grid == 0 {
		n, ones := float64(counts.N), float64(counts.Ones)
		return math.Log2(math.Pi) + log2Gamma(n+1) - log2Gamma(ones+0.5) - log2Gamma(n-ones+0.5)
	}
	logs := make([]float64, grid)
	for i := range logs {
		logs[i] = -counts.CodeLength(float64(i) / float64(grid-1))
	}
	return math.Log2(float64(grid)) - log2Sum(logs)
}

// logBayesFactor is log ∫ (1+g)^((m−q)/2) (1 + g·rss/total)^(−m/2) √(n/2π) g^(−3/2) exp(−n/2g) dg.
//
// Over ln g the integrand is smooth and has one peak, about √(2/(q+1)) wide. It dies
// double-exponentially below g = n/q, and at least as 1/g above n·total/rss. The trapezoid rule
// converges geometrically on such a function.
func (k curve) logBayesFactor() float64 {
	if k.q == 0 {
		return 0
	}
	step := 0.7 / math.Sqrt(k.q+4)
	ratio := k.rss / k.total
	var logs []float64
	for u := math.Log(k.n/(k.q+1)) - 8; u < math.Log(k.n)-math.Log(ratio)+30; u += step {
		g := math.Exp(u)
		ln := (k.m-k.q)/2*math.Log1p(g) - k.m/2*math.Log1p(g*ratio) - u/2 - k.n/(2*g)
		logs = append(logs, ln/math.Ln2)
	}
	return log2Sum(logs) + math.Log2(step*math.Sqrt(k.n/(2*math.Pi)))
}
