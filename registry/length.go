package registry

import (
	"errors"
	"math"
)

// Length is a fit's code length under one scorer, with all its charges, as [Rank] would give it. It is for a class
// that chooses among forms of its own.
func Length(data *Data, fit *Fit, scorer Scorer) (Score, error) {
	charges := fit.Charges
	if fit.Scatter != nil {
		charges = append(fit.Scatter.charges(data, fit.Summary.Curve), charges...)
	}
	score, err := guarded(func() (Score, error) { return ScoreWith(scorer, fit.Summary) })
	score = score.charged(charges)
	if err == nil && (math.IsNaN(score.Bits) || math.IsInf(score.Bits, 0)) {
		err = errors.New("its code length is not finite")
	}
	return score, err
}
