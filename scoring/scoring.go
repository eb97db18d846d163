// Package scoring holds the four codes: two-part, mixture, normalised maximum likelihood, and the box
// length of Flat Minimum Search. Each reads a [registry.Summary] and knows no model class.
//
// Logarithms are base 2 unless written ln, and lengths are not rounded up to whole bits. The formulas
// are set out in docs/methods/codes.md.
package scoring

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// Register adds the four codes, with NML as the default.
func Register(r *registry.Registry) error {
	return r.AddScorers(NML{}, Mixture{}, TwoPart{}, FMS{})
}

// total adds up a code's terms, of which data bits are for the data and the rest for the parameters.
// Terms of no length are left out.
func total(data float64, terms ...registry.Term) registry.Score {
	score := registry.Score{Data: data}
	for _, term := range terms {
		if term.Bits != 0 {
			score.Bits += term.Bits
			score.Terms = append(score.Terms, term)
		}
	}
	score.Parameters = score.Bits - data
	return score
}

func term(name string, bits float64) registry.Term { return registry.Term{Name: name, Bits: bits} }

// log2Gamma is log Γ(v), for v > 0.
func log2Gamma(v float64) float64 {
	ln, _ := math.Lgamma(v)
	return ln / math.Ln2
}

// log2Sum is log Σ 2^v.
func log2Sum(logs []float64) float64 {
	return floats.LogSumExp(floats.ScaleTo(make([]float64, len(logs)), math.Ln2, logs)) / math.Ln2
}
