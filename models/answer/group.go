package answer

import (
	"fmt"
	"math"
	"sync"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// group is the rows that have one curve: a group of a joint fit, or else all the rows.
type group struct {
	name   string
	fit    *registry.Fit // with plain names, and no column for the groups
	places []int         // of its parameters among the whole fit's
	model  registry.Model
	grid   func() feature.Grid // nil if the group has no rows
	tracks []*track
}

// divide makes the groups, and returns them as the parts of a profile, or nil if the curve cannot be adjusted.
func (f *Fit) divide() (parts []profile.Part, err error) {
	placeOf := map[string]int{}
	for place, p := range f.fit.Parameters {
		placeOf[p.Name] = place
	}
	adjustable := true
	for index := range max(1, len(f.data.Groups)) {
		g := &group{fit: f.fit.Group(index)}
		rows := f.rowsOf(index)
		if f.data.Groups != nil {
			g.name = f.data.Groups[index]
		}
		for _, p := range g.fit.Parameters {
			place, ok := placeOf[registry.InGroup(p.Name, g.name)]
			if !ok {
				if place, ok = placeOf[p.Name]; !ok {
					return nil, fmt.Errorf("group %s has a parameter %s that the whole fit lacks", g.name, p.Name)
				}
			}
			g.places = append(g.places, place)
		}
		if len(rows[0]) > 0 {
			g.grid = sync.OnceValue(func() feature.Grid { return feature.NewGrid(rows[0]) })
		}
		g.model = formula.ModelOf(g.fit, f.info.Formula, len(rows))
		if g.model == nil || !g.reproduces(rows) {
			g.model, adjustable = frozen{g.fit.Curve}, false
		}
		g.tracks = f.tracksOf(g, rows)
		f.groups, parts = append(f.groups, g), append(parts, profile.Part{Model: g.model, Places: g.places})
	}
	if !adjustable {
		return nil, nil
	}
	return parts, nil
}

// rowsOf returns the x of a group's rows, in order of the first.
func (f *Fit) rowsOf(index int) [][]float64 {
	ordered, _ := f.data.InOrder()
	run := engine.Runs(ordered)[index]
	return leastsq.Rows(nil, ordered.Predictors(), run.From, run.To)
}

// reproduces reports whether the model and the printed values give the fitted curve, to well within its error.
// Those of a polynomial of very high degree do not.
func (g *group) reproduces(all [][]float64) bool {
	const probes, shareOfError, roundingError = 32, 0.02, 1e-9
	x := rowset.Thin(all, probes)
	count := len(x[0])
	fitted, stderr, printed := make([]float64, count), make([]float64, count), make([]float64, count)
	g.fit.Curve.Predict(x, fitted, stderr)
	g.evaluate(g.fit.Theta(), x, printed, nil)
	var miss, doubt, size float64
	for i, y := range fitted {
		miss, doubt, size = max(miss, math.Abs(printed[i]-y)), max(doubt, stderr[i]), max(size, math.Abs(y))
	}
	return miss <= roundingError*size || miss <= shareOfError*doubt
}

// frozen is a curve that cannot be adjusted. It has values to read off, but no slopes in its parameters.
type frozen struct{ curve registry.Curve }

func (frozen) Parameters() []registry.ModelParameter { return nil }

func (c frozen) Bind(x [][]float64) registry.Evaluator {
	return func(_ []float64, from int, y []float64, slopes [][]float64) {
		c.curve.Predict(leastsq.Rows(nil, x, from, from+len(y)), y, nil)
		for _, slope := range slopes {
			vector.Fill(slope, math.NaN())
		}
	}
}

func (g *group) evaluate(values []float64, x [][]float64, y []float64, slopes [][]float64) {
	if len(y) > 0 {
		g.model.Bind(x)(values, 0, y, slopes)
	}
}

// values picks the group's own values out of those for the whole fit.
func (g *group) values(theta []float64) []float64 { return rowset.Gather(theta, g.places) }

// curveAt is the group's curve of one x, at some values of the whole fit's parameters.
func (g *group) curveAt(theta []float64) feature.Curve {
	values := g.values(theta)
	return func(x, y []float64) { g.evaluate(values, [][]float64{x}, y, nil) }
}

// addSlopes adds to gradient the derivatives of a weighted sum of the curve's values, times a factor.
func (g *group) addSlopes(gradient, theta []float64, x [][]float64, weights []float64, factor float64) {
	if len(weights) == 0 {
		return
	}
	slopes := make([][]float64, len(g.places))
	for j := range slopes {
		slopes[j] = make([]float64, len(weights))
	}
	g.evaluate(g.values(theta), x, make([]float64, len(weights)), slopes)
	for j, place := range g.places {
		gradient[place] += factor * vector.Dot(slopes[j], weights)
	}
}
