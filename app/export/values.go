package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// curveOf returns the candidate, or the winner if it is nil, provided that it has a curve.
func curveOf(r *analysis.Result, candidate *registry.Candidate) (*registry.Candidate, error) {
	if candidate == nil {
		if err := r.Failure(); err != nil {
			return nil, err
		}
		candidate = r.Standings.Rows[0].Candidate
	}
	switch {
	case candidate.Fit == nil:
		return nil, fmt.Errorf("%s was not fitted: %s", analysis.Label(candidate.Info), candidate.Reason)
	case candidate.Fit.Curve == nil:
		return nil, errors.New("a model of a sequence has no curve, so it has no fitted values and no formula to export")
	}
	return candidate, nil
}

// Values writes a candidate's fitted values and 95% bands. A nil candidate is the winner. If at is nil,
// the rows are the data's own, with their y and residuals; otherwise at has one slice an x column,
// as [analysis.Result.InEveryGroup] gives them.
func Values(ctx context.Context, w io.Writer, format Format, r *analysis.Result, candidate *registry.Candidate, at [][]float64) error {
	candidate, err := curveOf(r, candidate)
	if err != nil {
		return err
	}
	own := at == nil
	if own {
		at = r.Data.X
	}
	if len(at) != len(r.Data.X) || slices.ContainsFunc(at, func(x []float64) bool { return len(x) != len(at[0]) }) {
		return fmt.Errorf("each new point needs %s of x", prose.Count(len(r.Data.X), "value"))
	}
	if format == FormatXLSX && len(at[0]) >= excelize.TotalRows {
		return errSheetFull
	}
	fields := valueFields(r, candidate.Fit, at, own)
	s := newSheet("Fitted values", nil, fields...)
	s.caption = fmt.Sprintf("%s fitted to %s, with 95%% bands.", analysis.Label(candidate.Info), sourceName(r))
	s.caption = strings.TrimSpace(s.caption + " " + noiseRemark(candidate.Fit))
	s.asciiRows = r.Data.Groups == nil
	s.rows = func(yield func([]cell) bool) {
		const batch = 4096
		row, part := make([]cell, len(fields)), make([][]float64, len(at))
		for start := 0; start < len(at[0]) && ctx.Err() == nil; start += batch {
			for i, x := range at {
				part[i] = x[start:min(len(x), start+batch)]
			}
			bands := r.Bands(candidate.Fit, part)
			for i, y := range bands.Y {
				for j, f := range fields {
					row[j] = f.of(point{start + i, y, bands.Curve[i], bands.New[i]})
				}
				if !yield(row) {
					return
				}
			}
		}
	}
	if err := writeSheet(ctx, w, format, s); err != nil {
		return err
	}
	return ctx.Err()
}

// point is a fitted value and its bands.
type point struct {
	row                    int
	y                      float64
	confidence, prediction registry.Interval
}

// valueFields lists the columns. Those that only some noises or some x call for come last.
func valueFields(r *analysis.Result, fit *registry.Fit, at [][]float64, own bool) []field[point] {
	fields, data := xFields(r, at), r.Data
	add := func(heading string, of func(point) float64) {
		fields = append(fields, numberField(heading, figures(7), of))
	}
	if own {
		add(yName(r), func(p point) float64 { return data.Y[p.row] })
		if data.Sigma != nil {
			add("sigma", func(p point) float64 { return data.Sigma[p.row] })
		}
		if data.OutOf != nil {
			add("out_of", func(p point) float64 { return data.OutOf[p.row] })
		}
	}
	add("fitted", func(p point) float64 { return p.y })
	if own {
		add("residual", func(p point) float64 { return data.Y[p.row] - p.y })
	}
	add("confidence_low", func(p point) float64 { return p.confidence.Low })
	add("confidence_high", func(p point) float64 { return p.confidence.High })
	add("prediction_low", func(p point) float64 { return p.prediction.Low })
	add("prediction_high", func(p point) float64 { return p.prediction.High })
	if own {
		fields = append(fields, rowFields(r, fit)...)
	} else if CountOutside(r, at) > 0 {
		fields = append(fields, flagField("outside_data", func(p point) bool { return r.Outside(at, p.row) }))
	}
	fields = append(fields, peakFields(fit, at)...)
	// The fixed headings keep their names if a user's column has the same.
	for i := len(fields) - 2; i >= 0; i-- {
		for slices.ContainsFunc(fields[i+1:], func(f field[point]) bool { return f.heading == fields[i].heading }) {
			fields[i].heading += "_"
		}
	}
	return fields
}

// yName says, of successes out of a total, that y is their share.
func yName(r *analysis.Result) string {
	if r.Data.OutOf != nil {
		return r.Setup.Table.YLabel(r.Setup.Columns)
	}
	return r.Data.YName
}

// xFields gives a date a column as it is written, and another as the number that was fitted.
func xFields(r *analysis.Result, at [][]float64) (fields []field[point]) {
	if j := r.Setup.Joint; j != nil {
		places := at[len(at)-1]
		group := func(p point) string { return r.Data.Groups[int(places[p.row])] }
		fields, at = append(fields, textField(r.Setup.Table.Columns[j.Column].Name, group)), at[:len(at)-1]
	}
	for i, x := range at {
		name := r.Data.XNames[i]
		if places := r.Setup.Columns.X; i < len(places) && r.Setup.Table.Columns[places[i]].Axis != nil {
			axis := r.Setup.Table.Columns[places[i]].Axis
			fields = append(fields, textField(name, func(p point) string { return axis.Format(x[p.row]) }))
			name = axis.String()
		}
		fields = append(fields, numberField(name, figures(12), func(p point) float64 { return x[p.row] }))
	}
	return fields
}

// rowFields say where each row of the data came from, and what the noise makes of it.
func rowFields(r *analysis.Result, fit *registry.Fit) (fields []field[point]) {
	if lines := r.Data.Lines; lines != nil {
		fields = append(fields, numberField("source_line", exact, func(p point) float64 { return float64(lines[p.row]) }))
	}
	if fit.Scatter == nil {
		return fields
	}
	standardised := r.Standardised(fit)
	fields = append(fields, numberField("standardised", decimals(2), func(p point) float64 { return standardised[p.row] }))
	if _, flags := fit.Scatter.Noise.(registry.Flagger); flags {
		outliers := r.Outliers(fit)
		fields = append(fields, flagField("outlier", func(p point) bool {
			_, found := slices.BinarySearch(outliers, p.row)
			return found
		}))
	}
	return fields
}

// flagField is 1 or 0 for a program, and yes or nothing for a person.
func flagField(heading string, holds func(point) bool) field[point] {
	show := func(flag float64) string { return strings.Repeat("yes", int(flag)) }
	return numberField(heading, show, func(p point) float64 {
		if holds(p) {
			return 1
		}
		return 0
	})
}

// CountOutside counts the points that lie beyond a result's data. at has one slice an x column.
func CountOutside(r *analysis.Result, at [][]float64) (count int) {
	for row := range at[0] {
		if r.Outside(at, row) {
			count++
		}
	}
	return count
}
