// Package noise holds the built-in noise models: the ways in which y may scatter about its curve. Each is a
// [registry.NoiseModel], and knows no formula. docs/methods/noise.md has the mathematics.
//
// Error bars say how the rows stand to each other, and multiply the size of any measured noise. [Known] takes
// them as they are, and counted noise has no use for them.
package noise

import (
	"math"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/registry"
)

// The bits that it takes to name a noise model other than constant, which is free.
const (
	knownPrice = 1 // someone who gives error bars as often as not means them
	usualPrice = 3
	rarePrice  = 5
)

// Register adds every built-in noise model to r, and the engine that fits a curve under them.
func Register(r *registry.Registry) error {
	r.Refit = engine.Refit
	return r.AddNoiseModels(
		Constant{}, Known{}, Proportional{}, Power{}, Varying{}, Outliers{}, Correlated{}, Glitches{}, ByGroup{}, BySeries{},
		LogNormal{}, LogNormal{With: Outliers{}}, LogNormal{With: Correlated{}}, LogNormal{With: BySeries{}},
		Counts{}, Counts{Extra: true}, Binomial{}, Binomial{Extra: true}, Accumulated{}, Accumulated{Extra: true},
	)
}

// plausibleIf is for a model that competes wherever it has enough to go on.
func plausibleIf(enough bool) registry.Suitability {
	if enough {
		return registry.Plausible
	}
	return registry.Unsuited
}

func anyValue() registry.Interval { return registry.Interval{Low: math.Inf(-1), High: math.Inf(1)} }

// impossible is the log-likelihood of a curve that could not have given the data.
func impossible() float64 { return math.Inf(-1) }

// logRootTwoPi is ln √(2π).
const logRootTwoPi = 0.9189385332046727

// logGaussian is the logarithm of the density of a residual.
func logGaussian(residual, deviation float64) float64 {
	z := residual / deviation
	return -z*z/2 - math.Log(deviation) - logRootTwoPi
}
