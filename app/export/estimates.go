package export

import (
	"context"
	"io"

	"github.com/pithfit/pith/app/analysis"
)

// Estimates writes parameters one a row, with every digit, as CSV, TSV or a workbook. Empty columns are left out.
func Estimates(w io.Writer, format Format, estimates []analysis.Estimate) error {
	type row = analysis.Estimate
	return writeSheet(context.Background(), w, format, newSheet("Parameters", estimates,
		textField("Group", func(e row) string { return e.Group }),
		textField("Parameter", func(e row) string { return e.Name }),
		numberField("Value", exact, func(e row) float64 { return e.Value }),
		numberField("Standard error", exact, func(e row) float64 { return e.StdErr }),
		numberField("95% low", exact, func(e row) float64 { return e.Low }),
		numberField("95% high", exact, func(e row) float64 { return e.High }),
		textField("Meaning", func(e row) string { return e.Meaning }),
	).trimmed())
}
