package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// peaksInWords is the verdict's sentence on a fit's peaks, if it is of that class.
func peaksInWords(fit *registry.Fit) string {
	if table := peaks.Of(fit); table != nil {
		return "It finds " + table.String() + "."
	}
	return ""
}

// tabulatePeaks has a row for each peak, with its measures as a person or a program wants them.
func tabulatePeaks(r *analysis.Result, table *peaks.Table, forPeople bool) *Table {
	total := 0.0
	for _, peak := range table.Peaks {
		total += peak.Area.Value
	}
	measures := func(peak peaks.Peak) []peaks.Measure {
		return []peaks.Measure{peak.Centre, peak.Height, peak.FWHM, peak.Area}
	}
	headings := []string{"Centre", "Height", "FWHM", "Area"}
	var formats []prose.Column
	var units []string
	for j, dimension := range []answer.Dimension{{X: 1}, {Y: 1}, {X: 1}, {X: 1, Y: 1}} {
		units = append(units, Unit(r, answer.Estimate{Dimension: dimension}))
		if units[j] != "" {
			units[j] = " (" + units[j] + ")"
		}
		formats = append(formats, prose.ColumnOf(convert.Each(table.Peaks, func(peak peaks.Peak) answer.Estimate {
			return answer.Estimate{Value: measures(peak)[j].Value, StdErr: measures(peak)[j].StdErr}
		})))
	}
	var rows [][]Cell
	for i, peak := range table.Peaks {
		share := peak.Area.Value / total
		read, data := []Cell{exactCell("Peak", i+1)}, []Cell{exactCell("peak", i+1)}
		for j, m := range measures(peak) {
			heading, text := headings[j], formats[j].PlusMinus(m.Value, m.StdErr)
			if j == 0 && peak.Pinned {
				text = prose.Number(m.Value, 8) + " (pinned)"
			}
			read = append(read, estimateCell(heading+units[j], m.Value, text))
			data = append(data, estimateCells(answer.Estimate{Name: strings.ToLower(heading), Value: m.Value, StdErr: m.StdErr}, suffixed)[:2]...)
		}
		if forPeople {
			rows = append(rows, append(read, estimateCell("Share", share, fmt.Sprintf("%.1f%%", 100*share))))
		} else {
			rows = append(rows, append(data, numberCell("area_share", share, decimals(3))))
		}
	}
	return tableOf(TitlePeaks, rows)
}

func peakSection(r *analysis.Result, fit *registry.Fit) Section {
	if table := peaks.Of(fit); table != nil {
		return Section{Title: TitlePeaks, Table: tabulatePeaks(r, table, true)}
	}
	return Section{}
}

// peakCurves gives the baseline, and each peak alone on it, at some x.
func peakCurves(fit *registry.Fit, x [][]float64) (curves []numbers) {
	table := peaks.Of(fit)
	if table == nil {
		return nil
	}
	ground := make([]float64, len(x[0]))
	table.Ground.Predict(x, ground, nil)
	curves = append(curves, numbers{"baseline", ground})
	for i, peak := range table.Peaks {
		own := slices.Clone(ground)
		peak.Curve.Predict(x, own, nil)
		curves = append(curves, numbers{fmt.Sprint("peak_", i+1), own})
	}
	return curves
}
