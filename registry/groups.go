package registry

import "slices"

// Predictors is the columns of X that a formula is written in: all of them, less that of the groups.
func (d *Data) Predictors() [][]float64 {
	if d.Groups == nil {
		return d.X
	}
	return d.X[:len(d.X)-1]
}

func (d *Data) groupColumn() []float64 {
	if d.Groups == nil {
		return nil
	}
	return d.X[len(d.X)-1]
}

// GroupOf is the place in Groups of a row's group, and 0 if there are no groups.
func (d *Data) GroupOf(row int) int {
	if d.Groups == nil {
		return 0
	}
	return int(d.groupColumn()[row])
}

// WithGroups returns the same rows in groups. of has the place in names of each row's group.
func (d *Data) WithGroups(names []string, of []float64) *Data {
	return d.regrouped(append(slices.Clip(d.Predictors()), of), names)
}

// Pooled returns the same rows with their groups forgotten.
func (d *Data) Pooled() *Data {
	if d.Groups == nil {
		return d
	}
	type key struct{}
	return Shared(d, key{}, func() *Data { return d.regrouped(d.Predictors(), nil) })
}

func (d *Data) regrouped(x [][]float64, groups []string) *Data {
	same := d.WithY(d.Y, d.Sigma)
	same.X, same.Groups, same.OutOf, same.Roles = x, groups, d.OutOf, d.Roles
	return same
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

// Sharing is how one parameter of a model stands in a fit to groups.
type Sharing struct {
	Name   string
	Shared bool // it has one value, under its own name, and not one for each group: see [InGroup]
	// Lead is the bits by which that beats the opposite: NaN if they were not asked, +Inf if it could not be fitted.
	// It is negative if a few subjects leave that open, so that each group is given its own value.
	Lead float64
}

// InGroup names the value that something has in one group: vmax[treated].
func InGroup(name, group string) string { return name + "[" + group + "]" }

// Grouped is a Curve, or a sample's Model, that was fitted to [Data.Groups]. Its x has the group's place as the last column.
type Grouped interface {
	// Group does the work of [Fit.Group] for the fit that has this curve.
	Group(whole *Fit, group int) *Fit
}

// Group returns one group's part of a fit as an ordinary fit, with plain names and no column for the groups.
// Its summary and noise are those of the whole. A fit that has no groups is its own only part.
func (f *Fit) Group(group int) *Fit {
	if grouped, ok := f.Curve.(Grouped); ok {
		return grouped.Group(f, group)
	} else if grouped, ok := f.Model.(Grouped); ok && f.Curve == nil {
		return grouped.Group(f, group)
	}
	return f
}
