package engine

import (
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// Where x has errors, each weighing finds the rows' feet afresh, and the model is bound there until the next. A step
// is then one of Gauss and Newton's on the orthogonal distances.

// At returns the run as a block at other values of an only x, which has one for every row of the data.
func (r Run) At(model registry.Model, x []float64) Block {
	return Block{r, model.Bind([][]float64{x[r.From:r.To]})}
}

// project makes a noise that is in x too the noise about the curves as they stand.
func (d *Descent) project() {
	noise, ok := d.Scatter.Noise.(odr.Noise)
	if !ok {
		return
	}
	d.Scatter.Noise = noise.About(func(x, y []float64) {
		for _, g := range d.Groups {
			g.At(d.Model, x).Values(g.Theta, y)
		}
	}, d.Scatter.Values)
	d.bindToFeet()
}

// bindToFeet gives each group the slopes at its rows' feet. Its values change as those at the feet do, but start
// from those at the measured x, which are what a noise is given.
func (d *Descent) bindToFeet() {
	if odr.Bars(d.Data) == nil {
		return
	}
	feet := odr.FeetOf(d.Scatter)
	for i, g := range d.Groups {
		g.Block, g.drawn = d.Blocks[i], nil
		if feet == nil {
			continue
		}
		there, rise := g.At(d.Model, feet.X), feet.Rise[g.From:g.To]
		g.Evaluate = func(theta []float64, from int, y []float64, slopes [][]float64) {
			there.Evaluate(theta, from, y, slopes)
			vector.Subtract(y, y, rise[from:from+len(y)])
		}
	}
}
