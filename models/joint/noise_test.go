package joint_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

func TestANoisierGroupHasWiderErrorsAndBands(t *testing.T) {
	const quiet, noisy = 0.05, 0.4
	random := seeded(1)
	data := grouped(2, steps(60, 0.2), func(group int, x float64) float64 {
		return 10*x/(2+x) + []float64{quiet, noisy}[group]*random.NormFloat64()
	})
	fit := best(t, data, saturating, "", joint.Sharing{Exactly: true})
	if fit.Scatter == nil || fit.Scatter.Model.Info().ID != "by-group" {
		t.Fatalf("the noise is %+v", fit.Scatter)
	}
	for group, sigma := range []float64{quiet, noisy} {
		own := fit.Group(group)
		alone := fittedAlone(t, data.Pooled().Subset(data.GroupRows()[group]))
		if ratio := own.Parameters[1].StdErr / alone.Parameters[1].StdErr; ratio < 0.95 || ratio > 1.05 {
			t.Errorf("the error of km in group %d is %.2f times what it has alone", group, ratio)
		}
		band := own.Bands([][]float64{{5}}).New[0]
		if width := (band.High - band.Low) / (4 * sigma); width < 0.8 || width > 1.25 {
			t.Errorf("the band of group %d is %.2f times as wide as its noise", group, width)
		}
	}
}

func fittedAlone(t *testing.T, data *registry.Data) *registry.Fit {
	classes, err := newRegistry(t).Resolve(saturating, nil)
	if err != nil {
		t.Fatal(err)
	}
	fit, err := classes[0].Fit(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

func TestGroupsThatAreAlikeKeepOneNoise(t *testing.T) {
	for seed := range uint64(10) {
		random := seeded(seed)
		data := grouped(4, slices.Repeat(steps(7, 1), 2), func(group int, x float64) float64 {
			return float64(10+group)*x/(2+x) + 0.2*random.NormFloat64()
		})
		addRow(data, len(data.Groups), 3, 5) // a group that is fitted exactly
		data.Groups = append(data.Groups, "lone")
		if fit := best(t, data, saturating, "", joint.Sharing{}); fit.Scatter != nil && fit.Scatter.Model.Info().ID == "by-group" {
			t.Errorf("seed %d: the noise is %v", seed, fit.Scatter.Values)
		}
	}
}
