package report

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/exposure"
	"github.com/pithfit/pith/registry/odr"
)

// numbers is a column, one for each row of fitted values.
type numbers struct {
	heading string
	values  []float64
}

// Values is a curve's fitted values and 95% bands. With no [Options.At], the rows are the data's own, with their y and
// residuals; otherwise that has one slice an x column, as [analysis.Result.InEveryGroup] gives them. The rows end
// early if ctx does.
func Values(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	c, err := CurveOf(r, o.Shown)
	if err != nil {
		return Section{}, err
	}
	if r.IsSample() {
		return densities(r, c, o.At), nil
	}
	v := &values{Result: r, fit: c.Fit, x: o.At, own: o.At == nil, format: figures(7), xFormat: figures(12)}
	if v.own {
		v.x = r.Data.X
	}
	if len(v.x) != len(r.Data.X) || slices.ContainsFunc(v.x, func(x []float64) bool { return len(x) != len(v.x[0]) }) {
		return Section{}, fmt.Errorf("each new point needs %s of x", prose.Count(len(r.Data.X), "value"))
	}
	v.prepare()
	t := &Table{Name: "Fitted values", Len: len(v.x[0]), ASCII: r.Data.Groups == nil, Rows: v.rows(ctx)}
	t.addColumns(distinct(v.cells(nil, 0, 0, registry.Interval{}, registry.Interval{})), map[string]bool{})
	caption := fmt.Sprintf("%s fitted to %s, with 95%% bands. %s", analysis.Label(c.Info), SourceName(r), NoiseRemark(c.Fit))
	return ofTables(t.alone(strings.TrimSpace(caption))), nil
}

// values makes the rows of fitted values, of which there may be millions.
type values struct {
	*analysis.Result
	fit *registry.Fit
	x   [][]float64
	own bool // x is the data's

	observed, peaks             []numbers
	standardised                []float64 // nil under constant noise
	outliers                    []int
	flagsOutliers, flagsOutside bool
	format, xFormat             func(float64) string
}

func (v *values) prepare() {
	v.peaks = peakCurves(v.fit, v.x)
	if !v.own {
		v.flagsOutside = CountOutside(v.Result, v.x) > 0
		return
	}
	observed := []numbers{{YName(v.Result), v.Data.Y}, {"sigma", v.Data.Sigma}, {"sigma_x", odr.Bars(v.Data)}, {"out_of", v.Data.OutOf}, {"exposure", exposure.Of(v.Data)}}
	v.observed = slices.DeleteFunc(observed, func(s numbers) bool { return s.values == nil })
	if v.fit.Scatter != nil {
		v.standardised, v.outliers = v.Standardised(v.fit), v.Outliers(v.fit)
		_, v.flagsOutliers = v.fit.Scatter.Noise.(registry.Flagger)
	}
}

func (v *values) rows(ctx context.Context) iter.Seq[[]Cell] {
	const batch = 4096
	return func(yield func([]Cell) bool) {
		var row []Cell
		for start := 0; start < len(v.x[0]) && ctx.Err() == nil; start += batch {
			bands := v.Bands(v.fit, convert.Each(v.x, func(x []float64) []float64 { return x[start:min(len(x), start+batch)] }))
			for i, y := range bands.Y {
				row = v.cells(row[:0], start+i, y, bands.Curve[i], bands.New[i])
				if !yield(row) {
					return
				}
			}
		}
	}
}

// cells appends those of a row. The columns that only some noises or some x call for come last.
func (v *values) cells(cells []Cell, row int, y float64, confidence, prediction registry.Interval) []Cell {
	cells = v.xCells(cells, row)
	add := func(heading string, value float64) { cells = append(cells, numberCell(heading, value, v.format)) }
	flag := func(heading string, holds bool) {
		cells = append(cells, numberCell(heading, flagCell(heading, holds).Value,
			func(flag float64) string { return strings.Repeat("yes", int(flag)) }))
	}
	for _, s := range v.observed {
		add(s.heading, s.values[row])
	}
	add("fitted", y)
	if v.own && censor.At(v.Data, row) != censor.Measured {
		add("residual", math.NaN())
	} else if v.own {
		add("residual", v.Data.Y[row]-y)
	}
	add("confidence_low", confidence.Low)
	add("confidence_high", confidence.High)
	add("prediction_low", prediction.Low)
	add("prediction_high", prediction.High)
	if v.own && v.Data.Lines != nil {
		cells = append(cells, exactCell("source_line", int(v.Data.Lines[row])))
	}
	if v.standardised != nil {
		cells = append(cells, numberCell("standardised", v.standardised[row], decimals(2)))
	}
	if v.flagsOutliers {
		_, isOutlier := slices.BinarySearch(v.outliers, row)
		flag("outlier", isOutlier)
	}
	if v.own && censor.Any(v.Data) {
		cells = append(cells, textCell("limit", sideInASCII(censor.At(v.Data, row))))
	}
	if v.flagsOutside {
		flag("outside_data", v.Outside(v.x, row))
	}
	for _, s := range v.peaks {
		add(s.heading, s.values[row])
	}
	return cells
}

// xCells gives a date a column as it is written, and another as the number that was fitted.
func (v *values) xCells(cells []Cell, row int) []Cell {
	source := v.Setup.Table
	if j := v.Setup.Joint; j != nil {
		cells = append(cells, textCell(source.Columns[j.Column].Name, v.Data.Groups[int(v.x[len(v.x)-1][row])]))
	}
	for i, name := range v.Data.XNames {
		if places := v.Setup.Columns.X; i < len(places) && source.Columns[places[i]].Axis != nil {
			axis := source.Columns[places[i]].Axis
			cells, name = append(cells, textCell(name, axis.Format(v.x[i][row]))), axis.String()
		}
		if label, ok := v.Data.XAxes.Of(i).Label(v.x[i][row]); ok {
			cells = append(cells, textCell(name, label))
			continue
		}
		cells = append(cells, numberCell(name, v.x[i][row], v.xFormat))
	}
	return cells
}

// YName says, of counts with a total or an exposure, that y is their share or rate.
func YName(r *analysis.Result) string {
	if r.Setup.Columns.IsCounted() {
		return r.Setup.Table.YLabel(r.Setup.Columns)
	}
	return r.Data.YName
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
