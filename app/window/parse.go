package window

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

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

// parseColumns reads where fitted values are wanted, as one slice an x column, or nil for empty text.
// With one x it is a list, or "LOW to HIGH in COUNT". With several, bars separate the rows.
func parseColumns(text string, setup analysis.Setup) ([][]float64, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	columns := make([][]float64, max(1, len(setup.Columns.X)))
	if low, rest, isSpan := strings.Cut(text, " to "); isSpan && len(columns) == 1 {
		high, size, _ := strings.Cut(rest, " in ")
		from, lowErr := analysis.ParseX(low, setup.XAxis())
		to, highErr := analysis.ParseX(high, setup.XAxis())
		count, err := strconv.Atoi(cmp.Or(strings.TrimSpace(size), "101"))
		if err != nil || count < 2 || count > table.MaxRows {
			return nil, errors.New("the number of x must be from 2 to 10,000,000")
		}
		return [][]float64{floats.Span(make([]float64, count), from, to)}, cmp.Or(lowErr, highErr)
	}
	for row := range strings.SplitSeq(text, either(len(columns) == 1, ";", "|")) {
		x, err := parseRow(row, setup)
		if err != nil {
			return nil, err
		}
		if len(x) != len(columns) {
			return nil, fmt.Errorf("each row needs %s", analysis.Count(len(columns), "value"))
		}
		for j, v := range x {
			columns[j] = append(columns[j], v)
		}
	}
	return columns, nil
}

// roundedTo drops the digits of v that are finer than a pixel of a plot that spans width.
func roundedTo(v, width float64) float64 {
	digits := math.Ceil(math.Log10(math.Abs(v)/width)) + 4
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', int(max(1, min(17, digits))), 64), 64)
	return rounded
}
