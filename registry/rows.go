package registry

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry/rowset"
)

// InOrder returns a curve's rows in order of the first x, and the row of d that each came from. If they are
// in order already, it returns d and nil. Groups come one after another, each in order of x.
func (d *Data) InOrder() (ordered *Data, from []int32) {
	type key struct{}
	ordered = Shared(d, key{}, func() *Data {
		if order := rowset.Order(d.X[0], d.groupColumn()); order != nil {
			sorted := d.Subset(order)
			sorted.order = order
			return sorted
		}
		return d
	})
	if ordered == d {
		return d, nil
	}
	return ordered, ordered.order
}

// Subset returns some rows of a curve. Messages about them name the rows as d would.
func (d *Data) Subset(some []int32) *Data {
	subset := d.WithY(rowset.Gather(d.Y, some), rowset.Gather(d.Sigma, some))
	subset.X, subset.OutOf, subset.Lines, subset.origins = nil, rowset.Gather(d.OutOf, some), rowset.Gather(d.Lines, some), some
	if d.origins != nil {
		subset.origins = rowset.Gather(d.origins, some)
	}
	for _, column := range d.X {
		subset.X = append(subset.X, rowset.Gather(column, some))
	}
	subset.Roles = make(map[Role]Column, len(d.Roles))
	for role, column := range d.Roles {
		subset.Roles[role] = Column{column.Name, rowset.Gather(column.Values, some), column.Labels}
	}
	return subset
}

// WithY returns the same rows with another y, other error bars or none, and no totals or roles.
func (d *Data) WithY(y, sigma []float64) *Data {
	return &Data{
		Is: d.Is, X: d.X, Y: y, Sigma: sigma, Groups: d.Groups,
		XNames: d.XNames, XAxes: d.XAxes, XSources: d.XSources, YName: d.YName, Lines: d.Lines, origins: d.origins,
	}
}

// LogSigma is Σ ln σ over the error bars.
func (d *Data) LogSigma() float64 {
	type key struct{}
	return Shared(d, key{}, func() (sum float64) {
		for _, sigma := range d.Sigma {
			sum += math.Log(sigma)
		}
		return sum
	})
}

// IsChance reports whether y is a share of some totals, or is all 0 and 1, with some of each.
func (d *Data) IsChance() bool {
	type key struct{}
	return Shared(d, key{}, func() bool {
		other := func(y float64) bool { return y != 0 && y != 1 }
		_, areRates := d.Roles["exposure"]
		return d.OutOf != nil || !areRates && !slices.ContainsFunc(d.Y, other) && slices.Contains(d.Y, 0) && slices.Contains(d.Y, 1)
	})
}
