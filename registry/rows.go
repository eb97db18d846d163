package registry

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// LogSigma is Σ ln σ over the error bars.
func (d *Data) LogSigma() float64 {
	type key struct{}
	return Shared(d, key{}, func() float64 {
		sum := 0.0
		for _, sigma := range d.Sigma {
			sum += math.Log(sigma)
		}
		return sum
	})
}

// InOrder returns a curve's rows in order of the first x, and the row of d that each came from. If they are
// in order already, it returns d and nil. Groups come one after another, each in order of x.
func (d *Data) InOrder() (ordered *Data, rows []int32) {
	type key struct{}
	type sorted struct {
		data *Data
		rows []int32
	}
	once := Shared(d, key{}, func() sorted {
		x := d.X[0]
		if d.Groups == nil && slices.IsSorted(x) {
			return sorted{data: d}
		}
		rows := make([]int32, len(x))
		for i := range rows {
			rows[i] = int32(i)
		}
		order := func(a, b int32) int {
			return cmp.Or(d.GroupOf(int(a))-d.GroupOf(int(b)), cmp.Compare(x[a], x[b]), cmp.Compare(a, b))
		}
		if slices.IsSortedFunc(rows, order) {
			return sorted{data: d}
		}
		if !d.dealIntoLevels(rows) {
			slices.SortFunc(rows, order)
		}
		return sorted{d.Subset(rows), rows}
	})
	return once.data, once.rows
}

// dealIntoLevels fills in the order of [Data.InOrder] in linear time if the first x has few values, as in a
// repeated sweep. Otherwise it leaves the rows alone, and returns false.
func (d *Data) dealIntoLevels(rows []int32) bool {
	const mostLevels = 4096
	if d.Groups != nil {
		return false
	}
	places := map[float64]int{} // first the rows at each level, and then where its next row goes
	for _, x := range d.X[0] {
		if places[x]++; len(places) > mostLevels || math.IsNaN(x) {
			return false
		}
	}
	start := 0
	for _, x := range slices.Sorted(maps.Keys(places)) {
		places[x], start = start, start+places[x]
	}
	for row, x := range d.X[0] {
		rows[places[x]] = int32(row)
		places[x]++
	}
	return true
}

// Subset returns some rows of a curve. Messages about them name the rows as d would.
func (d *Data) Subset(rows []int32) *Data {
	subset := &Data{Groups: d.Groups, XNames: d.XNames, XSources: d.XSources, YName: d.YName, origins: rows}
	subset.Y, subset.Sigma, subset.OutOf = gather(d.Y, rows), gather(d.Sigma, rows), gather(d.OutOf, rows)
	subset.Lines = gather(d.Lines, rows)
	if d.origins != nil {
		subset.origins = gather(d.origins, rows)
	}
	for _, column := range d.X {
		subset.X = append(subset.X, gather(column, rows))
	}
	return subset
}

func gather[T any](column []T, rows []int32) []T {
	if column == nil {
		return nil
	}
	gathered := make([]T, len(rows))
	for i, row := range rows {
		gathered[i] = column[row]
	}
	return gathered
}

// WithY returns the same rows with another y, and other error bars or none.
func (d *Data) WithY(y, sigma []float64) *Data {
	return &Data{
		X: d.X, Y: y, Sigma: sigma, Groups: d.Groups,
		XNames: d.XNames, XSources: d.XSources, YName: d.YName, Lines: d.Lines, origins: d.origins,
	}
}

// Squares is Σ(y − f)² for a curve's values at the rows, with each row over its error bar.
func (d *Data) Squares(curve []float64) float64 {
	sum := 0.0
	for i, f := range curve {
		residual := d.Y[i] - f
		if d.Sigma != nil {
			residual /= d.Sigma[i]
		}
		sum += residual * residual
	}
	return sum
}

// IsChance reports whether y is a share of some totals, or is all 0 and 1, with some of each.
func (d *Data) IsChance() bool {
	type key struct{}
	return Shared(d, key{}, func() bool {
		other := func(y float64) bool { return y != 0 && y != 1 }
		return d.OutOf != nil || !slices.ContainsFunc(d.Y, other) && slices.Contains(d.Y, 0) && slices.Contains(d.Y, 1)
	})
}
