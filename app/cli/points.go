package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/vector"
)

// parsePoints reads --at. With several x columns, each use of the flag is one point.
func parsePoints(lists []string, setup analysis.Setup) ([][]float64, error) {
	if len(lists) == 0 {
		return nil, nil
	}
	x := make([][]float64, max(1, len(setup.Columns.X)))
	if setup.Columns.Series { // the times are for every series and run
		x = x[:1]
	}
	for _, list := range lists {
		items := strings.Split(list, ",")
		if len(x) > 1 && len(items) != len(x) {
			return nil, fmt.Errorf("with %d x columns, each --at is one point of %[1]d values, not %q",
				len(x), prose.Shorten(list, 60))
		}
		for i, item := range items {
			column := i % len(x)
			var axis *table.Axis
			if column < len(setup.Columns.X) {
				axis = setup.Table.Columns[setup.Columns.X[column]].Axis
			}
			value, err := setup.ParseValue(item, column)
			values := []float64{value}
			if err != nil && len(x) == 1 && strings.Count(item, ":") >= 2 {
				values, err = parseSteps(item, axis)
			}
			if err != nil {
				return nil, fmt.Errorf("--at takes X,... or LOW:HIGH:COUNT, and %w", err)
			}
			x[column] = append(x[column], values...)
		}
	}
	return x, nil
}

// parseSteps reads LOW:HIGH:COUNT.
func parseSteps(text string, axis *table.Axis) ([]float64, error) {
	last := strings.LastIndex(text, ":")
	count, err := strconv.Atoi(text[last+1:])
	if err != nil || count < 2 || count > table.MaxRows {
		return nil, fmt.Errorf("the count must be from 2 to the limit of %s", prose.Count(table.MaxRows, "row"))
	}
	if within, err := parseRange(text[:last], axis); err == nil && vector.IsFinite(within.High-within.Low) {
		return analysis.Steps(within, count), nil
	}
	return nil, fmt.Errorf("%q is not LOW:HIGH", prose.Shorten(text[:last], 60))
}

// extrapolation says how many of the points of --at lie outside the data, if any do.
func extrapolation(result *analysis.Result, at [][]float64) string {
	if at == nil || result.IsSample() {
		return ""
	}
	const caution = " outside the data, where nothing shows that the curve still holds."
	switch outside, all := report.CountOutside(result, at), len(at[0]); {
	case outside == 0:
		return ""
	case all == 1:
		return "This x is" + caution
	case outside == 1:
		return fmt.Sprintf("1 of these %d points is%s", all, caution)
	default:
		return fmt.Sprintf("%d of these %d points are%s", outside, all, caution)
	}
}
