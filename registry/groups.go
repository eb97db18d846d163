package registry

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Predictors is the columns of X that a formula is written in: all of them, less that of the groups.
func (d *Data) Predictors() [][]float64 {
	if d.Groups == nil {
		return d.X
	}
	return d.X[:len(d.X)-1]
}

// GroupOf is the place in Groups of a row's group, and 0 if there are no groups.
func (d *Data) GroupOf(row int) int {
	if d.Groups == nil {
		return 0
	}
	return int(d.X[len(d.X)-1][row])
}

// WithGroups returns the same rows in groups. of has the place in names of each row's group.
func (d *Data) WithGroups(names []string, of []float64) *Data {
	grouped := d.WithY(d.Y, d.Sigma)
	grouped.X, grouped.OutOf, grouped.Groups = append(slices.Clip(d.Predictors()), of), d.OutOf, names
	return grouped
}

// Pooled returns the same rows with their groups forgotten.
func (d *Data) Pooled() *Data {
	if d.Groups == nil {
		return d
	}
	type key struct{}
	return Shared(d, key{}, func() *Data {
		pooled := d.WithY(d.Y, d.Sigma)
		pooled.X, pooled.OutOf, pooled.Groups = d.Predictors(), d.OutOf, nil
		return pooled
	})
}

// GroupRows lists the rows of each group, in ascending order. A [Data.Subset] may leave a group with none.
func (d *Data) GroupRows() [][]int32 {
	type key struct{}
	return Shared(d, key{}, func() [][]int32 {
		rows := make([][]int32, max(1, len(d.Groups)))
		for row := range d.Y {
			rows[d.GroupOf(row)] = append(rows[d.GroupOf(row)], int32(row))
		}
		return rows
	})
}

func (d *Data) validateGroups() error {
	if d.Groups == nil {
		return nil
	}
	if len(d.X) < 2 {
		return errors.New("groups need a column of their own after x")
	}
	for row, group := range d.X[len(d.X)-1] {
		if group < 0 || group >= float64(len(d.Groups)) || group != math.Trunc(group) {
			return fmt.Errorf("%s is in group %g, and the groups are 0 to %d", d.RowName(row), group, len(d.Groups)-1)
		}
	}
	return nil
}

// Sharing is how one parameter of a formula stands in a fit to groups.
type Sharing struct {
	Name string
	// Shared says that it has one value, under its own name. Otherwise it has one for each group: see [InGroup].
	Shared bool
	// Lead is the bits by which that beats the opposite choice. It is NaN if the bits were not asked, and +Inf
	// if the opposite could not be fitted.
	Lead float64
}

// InGroup names the value that something has in one group: vmax[treated].
func InGroup(name, group string) string { return name + "[" + group + "]" }

// Grouped is a Curve that was fitted to [Data.Groups]. Its x has the group's place as the last column.
type Grouped interface {
	// Group returns the Formula, Parameters, Root and Curve of one group, as a fit to that group alone would
	// have them. [Fit.Group] adds the rest.
	Group(group int) *Fit
}

// Group returns one group's part of a fit as an ordinary fit, with plain names and no column for the groups.
// Its summary and noise are those of the whole. A fit that has no groups is its own only part.
func (f *Fit) Group(group int) *Fit {
	grouped, ok := f.Curve.(Grouped)
	if !ok {
		return f
	}
	own, part := grouped.Group(group), *f
	part.Formula, part.Parameters, part.Root, part.Curve = own.Formula, own.Parameters, own.Root, own.Curve
	part.Sharing = nil
	if f.Scatter != nil {
		scatter := *f.Scatter
		scatter.Noise = groupNoise{scatter.Noise, f.Curve, group}
		part.Scatter = &scatter
	}
	return &part
}

// groupNoise lets the noise of all the groups give the bands of one.
type groupNoise struct {
	Noise
	whole Curve
	group int
}

func (n groupNoise) Bands(values []float64, forecast Forecast) (confidence, prediction []Interval) {
	group := slices.Repeat([]float64{float64(n.group)}, len(forecast.Y))
	forecast.X, forecast.Curve = append(slices.Clip(forecast.X), group), n.whole
	return n.Noise.Bands(values, forecast)
}
