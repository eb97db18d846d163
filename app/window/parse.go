package window

import (
	"math"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

// writeValue is the inverse of analysis.ParseX. It writes nothing for an open end of a range.
func writeValue(v float64, axis *table.Axis) string {
	switch {
	case math.IsInf(v, 0):
		return ""
	case axis != nil:
		return axis.Format(v)
	case math.Abs(v) >= 1e-4 && math.Abs(v) < 1e15:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// parseRow reads one value for each x column. Semicolons separate them, since 1,5 may be one number.
func parseRow(text string, setup analysis.Setup) (x []float64, err error) {
	for i, part := range strings.Split(text, ";") {
		var axis *table.Axis
		if i < len(setup.Columns.X) {
			axis = setup.Table.Columns[setup.Columns.X[i]].Axis
		}
		v, err := analysis.ParseX(part, axis)
		if err != nil {
			return nil, err
		}
		x = append(x, v)
	}
	return x, nil
}

// roundedTo drops the digits of v that are finer than a pixel of a plot that spans width.
func roundedTo(v, width float64) float64 {
	digits := math.Ceil(math.Log10(math.Abs(v)/width)) + 4
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', int(max(1, min(17, digits))), 64), 64)
	return rounded
}
