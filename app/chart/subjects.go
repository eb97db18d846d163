package chart

import (
	"math"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// subjectsOf draws each subject of the lead faintly, over the x that it was measured at, unless means stand for them.
func subjectsOf(fits Fits, colour ink) (layers []layer) {
	const mostDrawn = 60
	if fits.Result == nil || fits.Result.ShowsReplicates() {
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
	return layers
}

func (fits Fits) subjectsName() string {
	if fits.Result == nil {
		return ""
	}
	return fits.Result.SubjectsName()
}

// keyed adds the key of any subjects that are drawn, and returns them.
func (f *Figure) keyed(subjects []layer, heading string) []layer {
	if subjects != nil {
		label := "Each subject"
		if !strings.Contains(heading, " ") && table.NamesBlocks(heading) {
			label = "Each " + strings.ToLower(heading)
		}
		f.keys = append(f.keys, key{label: label, mark: markLine, ink: inkFaint})
	}
	return subjects
}
