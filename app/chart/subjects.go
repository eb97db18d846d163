package chart

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// subjectsOf draws each subject of the lead faintly, over the x that it was measured at.
func (f *Figure) subjectsOf(fits Fits, colour ink) (layers []layer) {
	const mostDrawn, label = 60, "Each subject"
	if fits.Result == nil {
		return nil
	}
	subjects := fits.Result.SubjectCurves(fits.lead().Fit)
	for _, i := range rowset.Even(len(subjects), mostDrawn) {
		subject := subjects[i]
		within := func(x []float64) []float64 {
			y := (&registry.Fit{Curve: subject.Curve}).Values([][]float64{x})
			for at := range y {
				if !subject.Over.Holds(x[at]) {
					y[at] = math.NaN()
				}
			}
			return y
		}
		layers = append(layers, &trace{f: within, ink: colour, width: 0.5, coarse: true})
	}
	if layers != nil && !slices.ContainsFunc(f.keys, func(k key) bool { return k.label == label }) {
		f.keys = append(f.keys, key{label: label, mark: markLine, ink: inkFaint})
	}
	return layers
}
