package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/rowset"
)

// Bars is how rows that have the same x are shown. The fit uses every row, whichever it is.
type Bars string

// The ways of showing replicates.
const (
	EachRow Bars = ""
	MeanSD  Bars = "sd"  // their mean, and their standard deviation
	MeanSEM Bars = "sem" // their mean, and its standard error
)

// BarsNamed reads "sd", "sem" or "none", in any letter case.
func BarsNamed(name string) (Bars, error) {
	switch bars := Bars(strings.ToLower(name)); bars {
	case MeanSD, MeanSEM:
		return bars, nil
	case "none":
		return EachRow, nil
	}
	return EachRow, fmt.Errorf("replicates are shown with sd, sem or none, not %q", prose.Shorten(name, 40))
}

// WithBars returns the result with its replicates shown in another way, at once.
func (r *Result) WithBars(bars Bars) *Result {
	result := *r
	result.Setup.Bars = bars
	return &result
}

// Replicate is the rows of one group that have the same x. With one row, SD and SEM are NaN, and with
// a limit among them so is the Mean. Each subject's rows count as one.
type Replicate struct {
	Group         string // or ""
	X             []float64
	N             int
	Mean, SD, SEM float64
}

// Replicates sums up the fitted rows, by group and then in order of x.
func (r *Rows) Replicates() (replicates []Replicate) {
	data, x := r.Data, r.Data.Predictors()
	compare := func(a, b int32) int {
		for _, column := range x {
			if column[a] != column[b] {
				return cmp.Compare(column[a], column[b])
			}
		}
		return 0
	}
	for group, rows := range data.GroupRows() {
		rows = slices.Clone(rows)
		slices.SortFunc(rows, func(a, b int32) int { return cmp.Or(compare(a, b), cmp.Compare(a, b)) })
		for from, to := 0, 1; from < len(rows); to++ {
			if to < len(rows) && compare(rows[from], rows[to]) == 0 {
				continue
			}
			values := independent(data, rows[from:to])
			own := Replicate{X: convert.Each(x, func(column []float64) float64 { return column[rows[from]] }), N: len(values)}
			own.Mean, own.SD = stat.MeanStdDev(values, nil)
			if slices.ContainsFunc(rows[from:to], func(row int32) bool { return censor.At(data, int(row)) != censor.Measured }) {
				own.Mean, own.SD = math.NaN(), math.NaN()
			}
			if own.SEM = own.SD / math.Sqrt(float64(own.N)); data.Groups != nil {
				own.Group = data.Groups[group]
			}
			replicates, from = append(replicates, own), to
		}
	}
	return replicates
}

// independent gives the y of some rows or, if they have subjects, each subject's mean: three days of four wells are
// three values, and an error that counted twelve would be half its true size.
func independent(data *registry.Data, rows []int32) []float64 {
	subjects := data.Roles[population.Role].Values
	if subjects == nil {
		return rowset.Gather(data.Y, rows)
	}
	own := map[float64][]float64{}
	for _, row := range rows {
		own[subjects[row]] = append(own[subjects[row]], data.Y[row])
	}
	return convert.Each(slices.Sorted(maps.Keys(own)), func(subject float64) float64 { return stat.Mean(own[subject], nil) })
}

// ShowsReplicates reports whether rows that have the same x are to be shown as their mean.
func (r *Result) ShowsReplicates() bool {
	return r.Setup.Bars != EachRow && r.Data.Kind() == registry.KindCurve
}
