package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// NML is the normalised maximum likelihood code, whose worst-case excess over the best member of the
// class is the least possible. For curves it is Rissanen's renormalised form.
type NML struct{}

// rangeBits pays for the range of signal-to-noise ratios. Without it a line beats a constant on pure noise.
const rangeBits = 4

const factorisedNote = "This is the factorised NML: each context is normalised on its own."

// Info describes the code.
func (NML) Info() registry.ScorerInfo {
	return registry.ScorerInfo{
		ID: "nml", Name: "NML", Symbols: true, Samples: true,
		About: "Normalised maximum likelihood: charges a class for everything that it could have fitted.",
	}
}

// Score returns the NML code length.
func (NML) Score(summary registry.Summary) (registry.Score, error) {
	if summary.Sample != nil {
		return nmlOfSample(summary.Sample), nil
	}
	if summary.Symbols != nil {
		return nmlOfSymbols(summary.Symbols), nil
	}
	if s := summary.Sequence; s != nil {
		data, err := likelihoodBits(s)
		complexity := overContexts(s, func(c registry.Counts) float64 { return logComplexity(c.N, s.Grid) })
		score := total(data, term("data", data), term("complexity", complexity))
		if len(s.Contexts) > 1 {
			score.Note = factorisedNote
		}
		return score, err
	}
	k := newCurve(summary.Curve)
	terms := []registry.Term{term("residuals", sphere(k.m, k.total))}
	if k.q > 0 {
		signal := max(k.total-k.rss, k.q*k.rss/(k.m-k.q))
		terms = []registry.Term{
			term("residuals", sphere(k.m-k.q, k.rss)), term("signal", sphere(k.q, signal)), term("signal-to-noise range", rangeBits),
		}
	}
	score := total(k.likelihoodBits(), append(terms, term("level", k.level()), term("shape", k.shape()))...)
	score.Note = k.laplaceNote()
	return score, nil
}

// seriesFrom is the length from which the asymptotic series for C(n) is good to 11 digits.
const seriesFrom = 5000

// logComplexity is log C(n), C(n) = Σ_s (n choose s) max_θ θ^s (1−θ)^(n−s).
func logComplexity(n, grid int) float64 {
	size := float64(n)
	if grid == 0 && n >= seriesFrom {
		return math.Log2(math.Sqrt(math.Pi*size/2) + 2.0/3 + math.Sqrt(2*math.Pi/size)/24 - 4/(135*size))
	}
	sum, logFactorial := 0.0, log2Gamma(size+1)
	for ones := range n + 1 {
		logChoose := logFactorial - log2Gamma(float64(ones+1)) - log2Gamma(float64(n-ones+1))
		sum += math.Exp2(logChoose - bestLength(registry.Counts{N: n, Ones: ones}, grid))
	}
	return math.Log2(sum)
}
