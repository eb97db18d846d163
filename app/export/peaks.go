package export

import (
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// peakSheet has a row for each peak.
func peakSheet(r *analysis.Result, table *peaks.Table) sheet {
	var places []int
	for i := range table.Peaks {
		places = append(places, i)
	}
	fields := []field[int]{numberField("peak", exact, func(i int) float64 { return float64(i + 1) })}
	add := func(name string, of func(peaks.Peak) peaks.Measure) {
		fields = append(fields,
			numberField(name, figures(6), func(i int) float64 { return of(table.Peaks[i]).Value }),
			numberField(name+"_stderr", figures(2), func(i int) float64 { return of(table.Peaks[i]).StdErr }))
	}
	add("centre", func(p peaks.Peak) peaks.Measure { return p.Centre })
	add("height", func(p peaks.Peak) peaks.Measure { return p.Height })
	add("fwhm", func(p peaks.Peak) peaks.Measure { return p.FWHM })
	add("area", func(p peaks.Peak) peaks.Measure { return p.Area })
	shares := analysis.AreaShares(table)
	fields = append(fields, numberField("area_share", decimals(3), func(i int) float64 { return shares[i] }))
	s := newSheet("Peaks", places, fields...)
	s.caption = fmt.Sprintf("%s: %s.", sourceName(r), table)
	return s
}

// peakFields give the baseline, and each peak alone on it, at the points of a table of values.
func peakFields(fit *registry.Fit, at [][]float64) (fields []field[point]) {
	table := peaks.Of(fit)
	if table == nil {
		return nil
	}
	ground := make([]float64, len(at[0]))
	table.Ground.Predict(at, ground, nil)
	fields = append(fields, numberField("baseline", figures(7), func(p point) float64 { return ground[p.row] }))
	for i, peak := range table.Peaks {
		own := slices.Clone(ground)
		peak.Curve.Predict(at, own, nil)
		fields = append(fields, numberField(fmt.Sprint("peak_", i+1), figures(7), func(p point) float64 { return own[p.row] }))
	}
	return fields
}

// jsonSpectrum is what a row of peaks adds.
type jsonSpectrum struct {
	Shape    peaks.Shape    `json:"peak_shape"`
	Baseline peaks.Baseline `json:"baseline"`
	Peaks    []jsonPeak     `json:"peaks"`
}

type jsonPeak struct {
	Centre jsonMeasure `json:"centre"`
	Height jsonMeasure `json:"height"`
	FWHM   jsonMeasure `json:"fwhm"`
	Area   jsonMeasure `json:"area"`
}

type jsonMeasure struct {
	Value  *float64 `json:"value"`
	StdErr *float64 `json:"stderr"`
}

func newJSONSpectrum(table *peaks.Table) *jsonSpectrum {
	if table == nil {
		return nil
	}
	measure := func(m peaks.Measure) jsonMeasure { return jsonMeasure{orNull(m.Value), orNull(m.StdErr)} }
	spectrum := &jsonSpectrum{table.Shape, table.Baseline, []jsonPeak{}}
	for _, p := range table.Peaks {
		spectrum.Peaks = append(spectrum.Peaks, jsonPeak{measure(p.Centre), measure(p.Height), measure(p.FWHM), measure(p.Area)})
	}
	return spectrum
}
