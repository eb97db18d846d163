package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// ParseX reads a value of x as a user types it: a number or, if x has a time axis, a date or time.
// axis may be nil.
func ParseX(text string, axis *table.Axis) (float64, error) {
	text = strings.TrimSpace(text)
	if v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64); err == nil && vector.IsFinite(v) {
		return v, nil
	}
	if axis == nil {
		return 0, fmt.Errorf("%q is not a number", prose.Shorten(text, 40))
	}
	return axis.ValueOf(text)
}

// ParseValue reads a value of one of the x columns, which for a factor is a label.
func (s Setup) ParseValue(text string, column int) (float64, error) {
	const mostListed = 8
	if column >= len(s.Columns.X) {
		return ParseX(text, nil)
	}
	own, labels := &s.Table.Columns[s.Columns.X[column]], s.Table.Labels(s.Columns.X[column])
	if labels == nil {
		return ParseX(text, own.Axis)
	}
	if at := slices.Index(labels, strings.TrimSpace(text)); at >= 0 {
		return float64(at), nil
	}
	return 0, fmt.Errorf("%q is not a label of %s, which has %s", prose.Shorten(strings.TrimSpace(text), 40), own.Name, prose.List(labels, mostListed))
}

// Factors lists the x columns that hold labels. The names of a mechanism's series are none of them.
func (r *Result) Factors() []int {
	if series.Has(r.Data) {
		return nil
	}
	return r.Data.XAxes.Factors()
}

// Steps returns n evenly spaced values over an interval, for n of 2 or more.
func Steps(r registry.Interval, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = r.Low + (r.High-r.Low)*float64(i)/float64(n-1) // dividing last gives 0.3 and not 0.30000000000000004
	}
	x[n-1] = r.High
	return x
}

// extents returns the range of each x column.
func extents(data *registry.Data) []registry.Interval {
	type key struct{}
	return registry.Shared(data, key{}, func() []registry.Interval {
		ranges := make([]registry.Interval, len(data.X))
		for j, column := range data.X {
			ranges[j] = registry.Interval{Low: floats.Min(column), High: floats.Max(column)}
		}
		return ranges
	})
}

// Outside reports whether a row of x, which has one slice a column, lies beyond the data.
func (r *Result) Outside(x [][]float64, row int) bool { return r.beyond(x, row) > 0 }

// beyond is how far a row of x lies outside the data, as a share of their range.
func (r *Result) beyond(x [][]float64, row int) float64 {
	furthest := 0.0
	for j, extent := range extents(r.Data) {
		if v := x[j][row]; !extent.Holds(v) {
			furthest = max(furthest, max(extent.Low-v, v-extent.High)/(extent.High-extent.Low))
		}
	}
	return furthest
}

// Omissions counts the rows that a setup leaves out, in a clause for each reason.
func (r *Rows) Omissions(s Setup) []string {
	are := func(n int) string {
		if n == 1 {
			return "1 row is"
		}
		return prose.Count(n, "row") + " are"
	}
	var parts []string
	if r.Excluded > 0 {
		parts = append(parts, are(r.Excluded)+" excluded")
	}
	if outside := len(r.Omitted.Y) - r.Excluded; outside > 0 {
		write := func(v float64) string {
			if axis := s.XAxis(); axis != nil {
				return axis.Format(v)
			}
			return strconv.FormatFloat(v, 'g', 12, 64)
		}
		text := are(outside) + " left out by the range of x"
		if !math.IsInf(s.XRange.Low, 0) {
			text += " from " + write(s.XRange.Low)
		} else {
			text += " up"
		}
		if !math.IsInf(s.XRange.High, 0) {
			text += " to " + write(s.XRange.High)
		}
		parts = append(parts, text)
	}
	return parts
}

// Prediction is the value of a fitted curve at one x, with its 95% intervals.
type Prediction struct {
	Y       float64
	Curve   registry.Interval // where the true curve lies
	New     registry.Interval // where a new observation lies
	Outside bool              // x is beyond the data, so this is an extrapolation
}

// Predict evaluates a fit at x, which has one value an x column.
func (r *Result) Predict(fit *registry.Fit, x ...float64) (Prediction, error) {
	if fit.Curve == nil {
		return Prediction{}, fmt.Errorf("a %s has no y to predict", r.Data.Kind())
	}
	if len(x) != len(r.Data.X) {
		return Prediction{}, fmt.Errorf("give %s, one for each x column", prose.Count(len(r.Data.X), "value"))
	}
	columns := convert.Each(x, func(v float64) []float64 { return []float64{v} })
	bands := r.Bands(fit, columns)
	if !vector.IsFinite(bands.Y[0]) {
		return Prediction{}, fmt.Errorf("the curve has no value at %v", x[0])
	}
	return Prediction{bands.Y[0], bands.Curve[0], bands.New[0], r.Outside(columns, 0)}, nil
}

// LimitNotes say where limits with no number were put.
func (r *Rows) LimitNotes() []string { return r.extract.LimitNotes }

// Note is what must be said of how the rows were taken from the table, or is empty.
func (r *Rows) Note() string { return r.extract.Note }
