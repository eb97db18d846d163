package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// TwoPart sends the parameters, each to a precision of 1/√n, and then the data given them.
type TwoPart struct{}

// Info describes the code.
func (TwoPart) Info() registry.ScorerInfo {
	return registry.ScorerInfo{
		ID: "two-part", Name: "Two-part", Symbols: true, Samples: true,
		About: "Sends the parameters, then the data. It orders curves as BIC does, and is too lenient on few points.",
	}
}

// Score returns the two-part code length.
func (TwoPart) Score(summary registry.Summary) (registry.Score, error) {
	if summary.Sample != nil {
		return twoPartOfSample(summary.Sample), nil
	}
	if summary.Symbols != nil {
		return twoPartOfSymbols(summary), nil
	}
	if s := summary.Sequence; s != nil {
		data, err := likelihoodBits(s)
		each := math.Log2(float64(s.N)) / 2
		if s.Grid > 0 {
			each = math.Log2(float64(s.Grid))
		}
		return total(data, term("data", data), term("parameters", each*float64(len(s.Contexts)))), err
	}
	k := newCurve(summary.Curve)
	data, each := k.n/2*math.Log2(k.rss), math.Log2(k.n)/2
	return total(data, term("residuals", data), term("parameters", k.p*each), term("variance", each)), nil
}
