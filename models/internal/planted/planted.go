// Package planted makes data sets with a known answer, to test that the search finds it.
package planted

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

// Law is a formula and the ranges that its true values and its x are drawn from.
type Law struct {
	Formula string
	// Ranges is a list such as "x=0:10 a=1:2 b=-3:-1 c=4". Later entries override earlier ones. In place
	// of x, "logx" spaces the rows geometrically. The word "anywhere" says that the family is unchanged by a
	// shift of x, and "units" that it is changed by the units of x or y.
	Ranges string
}

// Case is noisy data from a law.
type Case struct {
	Data *registry.Data
	RSS  float64 // of the true curve, which the best fit cannot exceed
}

// Draw makes a data set of n rows in random units, with noise as a share of the curve's standard deviation.
func (l Law) Draw(rng *rand.Rand, n int, noise float64) (Case, error) {
	parsed, err := formula.Parse(l.Formula, nil)
	if err != nil {
		return Case{}, err
	}
	values, x := map[string]float64{}, make([]float64, n)
	even := rng.IntN(2) == 0
	for entry := range strings.FieldsSeq(l.Ranges) {
		name, ends, _ := strings.Cut(entry, "=")
		from, to, ranged := strings.Cut(ends, ":")
		low, _ := strconv.ParseFloat(from, 64)
		high, _ := strconv.ParseFloat(to, 64)
		if values[name] = low; ranged {
			values[name] += (high - low) * rng.Float64()
		}
		for i := 0; i < n && (name == "x" || name == "logx"); i++ {
			u := float64(i) / float64(n-1)
			if !even {
				u = rng.Float64()
			}
			if x[i] = low + (high-low)*u; name == "logx" {
				x[i] = low * math.Pow(high/low, u)
			}
		}
	}
	slices.Sort(x)
	y, err := parsed.Evaluate(values, [][]float64{x})
	if err != nil || slices.ContainsFunc(y, math.IsNaN) {
		return Case{}, fmt.Errorf("%s cannot be drawn from %q: %w", l.Formula, l.Ranges, err)
	}
	xUnit, yUnit, origin := math.Pow(10, 12*rng.Float64()-6), math.Pow(10, 12*rng.Float64()-6), 0.0
	if _, fixed := values["units"]; fixed {
		xUnit, yUnit = 1, 1
	}
	if _, free := values["anywhere"]; free {
		origin = []float64{0, -0.5, 10, 1e4}[rng.IntN(4)] * (x[n-1] - x[0])
	}
	c, sigma := Case{Data: &registry.Data{X: [][]float64{x}, Y: y}}, noise*stat.StdDev(y, nil)
	for i := range y {
		miss := sigma * rng.NormFloat64()
		x[i], y[i], c.RSS = (x[i]+origin)*xUnit, (y[i]+miss)*yUnit, c.RSS+miss*miss*yUnit*yUnit
	}
	return c, nil
}
