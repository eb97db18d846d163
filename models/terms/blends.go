package terms

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// Where two labels never meet, some product is a blend of others on the data, and is given no parameter. Dropping any
// other of them would fit as well. So the curve is estimable only where the blend still holds, and a parameter only if it
// is no part of one.

// dependent is the share of a product's length that must be its own.
const dependent = 1e-8

// findBlends looks at the rows of x to which the design is fitted.
func (d *design) findBlends(x [][]float64) {
	if d.Aliased == nil {
		return
	}
	var triangle leastsq.Triangle
	var all, parts engine.Scratch
	numbers := make([]int, d.width())
	for j := range numbers {
		numbers[j] = j
	}
	triangle.Reset(len(numbers))
	for from := 0; from < len(x[0]); from += leastsq.BlockRows {
		columns := all.Columns(len(numbers), min(leastsq.BlockRows, len(x[0])-from))
		d.fill(x, from, columns, &parts)
		triangle.Absorb(columns)
	}
	d.blends = leastsq.Blends(triangle.Columns, numbers, dependent)
}

// blankInestimable writes NaN in f at the rows whose products break a blend.
func (d *design) blankInestimable(f []float64, products [][]float64) {
	const tolerance = 1e-5
	for _, blend := range d.blends {
		gap, size := slices.Clone(products[blend.Column]), make([]float64, len(f))
		for j, share := range blend.Shares {
			vector.AddScaled(gap, products[j], -share)
			for i, value := range products[j] {
				size[i] += math.Abs(share * value)
			}
		}
		for i := range f {
			if math.Abs(gap[i]) > tolerance*size[i] {
				f[i] = math.NaN()
			}
		}
	}
}

// isEstimable reports whether a product's parameter would be the same whichever other had been dropped.
func (d *design) isEstimable(p product) bool {
	return !slices.ContainsFunc(d.blends, func(b leastsq.Blend) bool { return b.Shares[p.place] != 0 })
}
