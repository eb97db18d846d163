package analysis

import (
	"fmt"
	"strconv"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// TitlePeaks is the section of a fit's details that has its table of peaks.
const TitlePeaks = "Peaks"

// peaksInWords is the verdict's sentence on a fit's peaks, if it is of that class.
func peaksInWords(fit *registry.Fit) string {
	if table := peaks.Of(fit); table != nil {
		return "It finds " + table.String() + "."
	}
	return ""
}

// AreaShares gives each peak's share of the area of them all.
func AreaShares(table *peaks.Table) []float64 {
	total := 0.0
	for _, peak := range table.Peaks {
		total += peak.Area.Value
	}
	return convert.Each(table.Peaks, func(peak peaks.Peak) float64 { return peak.Area.Value / total })
}

func peakSection(table *peaks.Table) Section {
	section := Section{Title: TitlePeaks, Table: [][]string{{"Peak", "Centre", "Height", "FWHM", "Area", "Share"}}}
	shares := AreaShares(table)
	for i, peak := range table.Peaks {
		row := []string{strconv.Itoa(i + 1)}
		for _, measure := range []peaks.Measure{peak.Centre, peak.Height, peak.FWHM, peak.Area} {
			row = append(row, prose.PlusMinus(measure.Value, measure.StdErr))
		}
		section.Table = append(section.Table, append(row, fmt.Sprintf("%.1f%%", 100*shares[i])))
	}
	return section
}
