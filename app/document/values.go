package document

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// WriteValue is the inverse of analysis.ParseX. It writes nothing for an open end of a range.
func WriteValue(v float64, axis *table.Axis) string {
	switch {
	case math.IsInf(v, 0):
		return ""
	case axis != nil:
		return axis.Format(v)
	}
	return tree.Decimal(v)
}

// ParseRow reads one value for each x column. Semicolons separate them, since 1,5 may be one number.
func ParseRow(text string, setup analysis.Setup) (x []float64, err error) {
	for i, part := range strings.Split(text, ";") {
		v, err := setup.ParseValue(part, i)
		if err != nil {
			return nil, err
		}
		x = append(x, v)
	}
	return x, nil
}

// ParseColumns reads where fitted values are wanted, as one slice an x column, or nil for empty text.
// With one x it is a list, or "LOW to HIGH in COUNT". With several, bars separate the rows.
func ParseColumns(text string, setup analysis.Setup) ([][]float64, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	columns, separator := make([][]float64, max(1, len(setup.Columns.X))), "|"
	if setup.Columns.Curves() { // times stand for every series and run
		columns = columns[:1]
		if strings.Contains(text, " to ") {
			grid, err := parseGrid(text, setup.XAxis())
			return [][]float64{grid}, err
		}
		separator = ";"
	}
	for row := range strings.SplitSeq(text, separator) {
		x, err := ParseRow(row, setup)
		if err != nil {
			return nil, err
		}
		if len(x) != len(columns) {
			return nil, fmt.Errorf("each row needs %s", prose.Count(len(columns), "value"))
		}
		for j, v := range x {
			columns[j] = append(columns[j], v)
		}
	}
	return columns, nil
}

func parseGrid(text string, axis *table.Axis) ([]float64, error) {
	low, rest, _ := strings.Cut(text, " to ")
	high, size, _ := strings.Cut(rest, " in ")
	from, lowErr := analysis.ParseX(low, axis)
	to, highErr := analysis.ParseX(high, axis)
	count, err := strconv.Atoi(cmp.Or(strings.TrimSpace(size), "101"))
	if err != nil || count < 2 || count > table.MaxRows {
		return nil, errors.New("the number of x must be from 2 to 10,000,000")
	}
	return floats.Span(make([]float64, count), from, to), cmp.Or(lowErr, highErr)
}

// ParseRange reads the ends of a range, either of which may be empty. It is nil if both are.
func ParseRange(from, to string, axis *table.Axis) (*registry.Interval, error) {
	if strings.TrimSpace(from+to) == "" {
		return nil, nil
	}
	end := func(text string, open float64) (float64, error) {
		if strings.TrimSpace(text) == "" {
			return open, nil
		}
		return analysis.ParseX(text, axis)
	}
	low, lowErr := end(from, math.Inf(-1))
	high, highErr := end(to, math.Inf(1))
	if err := cmp.Or(lowErr, highErr); err != nil {
		return nil, err
	}
	if low > high {
		return nil, errors.New("it must run upwards")
	}
	return &registry.Interval{Low: low, High: high}, nil
}

// Rounded drops the digits of v that are finer than a pixel of an axis. A small v keeps some, as a log axis needs.
func Rounded(v float64, axis registry.Interval) float64 {
	digits := math.Ceil(math.Log10(math.Abs(v)/(axis.High-axis.Low))) + 4
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', int(max(2, min(17, digits))), 64), 64)
	return rounded
}
