package project

import (
	"fmt"
	"math"
	"slices"

	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/registry"
)

// absent says which plug-ins an analysis was saved with that are not installed, and what cannot be shown.
func absent(reg *registry.Registry, record *format.Analysis, classes []string) (sentences []string) {
	say := func(text string, args ...any) { sentences = append(sentences, fmt.Sprintf(text, args...)) }
	for _, name := range classes {
		say("%s is not installed. Its values and bits are those that were saved, but its curve, and all that is "+
			"worked out from it, cannot be shown.", name)
	}
	hasScatter := func(c format.Candidate) bool { return c.Fit != nil && c.Fit.Scatter != nil }
	if _, err := reg.NoiseModel(record.NoiseChoice.ID); err != nil && slices.ContainsFunc(record.Candidates, hasScatter) {
		say("The noise model %q is not installed. The values and bits are those that were saved, "+
			"but bands, profile intervals and tests of the residuals cannot be shown.", record.NoiseChoice.ID)
	}
	if _, err := reg.Scorer(record.Score); err != nil && record.Score != "" {
		say("The ranking was saved in the order of %q, which is not installed.", record.Score)
	}
	return sentences
}

// absentNoise stands for a noise model that is not installed, and for its noise. All that it works out is NaN.
type absentNoise struct{ info registry.NoiseInfo }

func (n absentNoise) Info() registry.NoiseInfo                  { return n.info }
func (absentNoise) Suits(*registry.Data) registry.Suitability   { return registry.Unsuited }
func (n absentNoise) On(*registry.Data) (registry.Noise, error) { return n, nil }

func (absentNoise) Range() registry.Interval {
	return registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
}

func (absentNoise) Estimate(_, start []float64) ([]float64, float64) { return start, math.NaN() }

func (absentNoise) Weigh(curve, _ []float64, into *registry.Weights) {
	for i := range curve {
		into.Residual[i], into.Weight[i] = math.NaN(), math.NaN()
	}
	into.Loss, into.Rows, into.Inflation = math.NaN(), math.NaN(), math.NaN()
}

func (absentNoise) Bands(_ []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	unknown := slices.Repeat([]registry.Interval{{Low: math.NaN(), High: math.NaN()}}, len(forecast.Y))
	return unknown, slices.Clone(unknown)
}

func (n absentNoise) Describe([]float64) string { return fmt.Sprintf("is of the model %q", n.info.ID) }
