package noise

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Glitches is [Correlated] noise in which a few single rows stand far from both their neighbours. Such a row is
// sent apart, as its distance from the line between them, and the series goes on as if it had lain on that line.
// Which rows they are is read from y alone, and is paid for.
type Glitches struct{}

// Info describes the model.
func (Glitches) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "correlated+outliers", Name: "Correlated, with outliers", Price: 2 * usualPrice, Remembers: true,
		Parameters: []string{"sigma", "correlation", "outlier_sigma", "outlier_share"},
		About:      "A time series in which a few single rows stand far from their neighbours.",
	}
}

// Suits wants a series that has a glitch, or is too long to be searched for one cheaply.
func (Glitches) Suits(data *registry.Data) registry.Suitability {
	isSeries := Correlated{}.Suits(data) == registry.Plausible && len(data.X) == 1
	return plausibleIf(isSeries && (data.Len() > enoughRows || len(glitchesOf(data)) > 0))
}

// glitch is a row, and where its neighbours put it.
type glitch struct {
	row      int
	expected float64
}

func glitchesOf(data *registry.Data) []glitch {
	const leastBend = 4 // deviations of the usual bend
	type key struct{}
	return registry.Shared(data, key{}, func() (found []glitch) {
		y, last := data.Y, data.Len()-1
		if last < 2 || len(data.X) > 1 {
			return nil
		}
		bends := make([]float64, len(y))
		for i := range y {
			bends[i] = math.Abs(y[i] - between(data, i))
		}
		least := leastBend * max(median(bends)/medianOfHalfGaussian, leastDeviation(data))
		for i, bend := range bends {
			before, after := max(i-1, 0), min(i+1, last)
			// A jump bends the series at two rows, but neither of them stands out from both its neighbours.
			standsOut := i == 0 || i == last || min(math.Abs(y[i]-y[before]), math.Abs(y[i]-y[after])) > bend/2
			isApart := len(found) == 0 || found[len(found)-1].row < i-1
			if bend > least && standsOut && isApart && bend >= max(bends[before], bends[after]) {
				found = append(found, glitch{i, between(data, i)})
			}
		}
		return found
	})
}

// between is y at a row as its neighbours have it. The first and last rows may lie anywhere from the level of
// the next but one to the trend of the next two, so that a glitch next to an end does not make one of the end.
func between(data *registry.Data, row int) float64 {
	x, y, last := data.X[0], data.Y, data.Len()-1
	if row == 0 || row == last {
		near, far := 1, 2
		if row == last {
			near, far = last-1, last-2
		}
		trend := 2*y[near] - y[far]
		return max(min(y[far], trend), min(max(y[far], trend), y[row]))
	}
	if x[row-1] == x[row+1] {
		return (y[row-1] + y[row+1]) / 2
	}
	return y[row-1] + (y[row+1]-y[row-1])*(x[row]-x[row-1])/(x[row+1]-x[row-1])
}

// On refuses what [Correlated] does.
func (Glitches) On(data *registry.Data) (registry.Noise, error) {
	raw, err := newCorrelated(data)
	if err != nil {
		return nil, err
	}
	g := glitches{correlated: raw, raw: raw, found: glitchesOf(data)}
	g.y = slices.Clone(data.Y)
	squares := 0.0
	for _, found := range g.found {
		distance := data.Y[found.row] - found.expected
		g.y[found.row], squares = found.expected, squares+distance*distance
	}
	n, count := float64(data.Len()), float64(len(g.found))
	g.wide, g.share = max(math.Sqrt(squares/max(count, 1)), raw.least), max(count, 1)/n
	g.apart = count*(logGaussian(g.wide, g.wide)+math.Log(g.share)) + (n-count)*math.Log1p(-g.share)
	return g, nil
}

// Draw makes correlated data in which one row in fifty, and at least one, is 10 to 30 times the size out.
func (Glitches) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	y, err := Correlated{}.Draw(random, clean, size)
	spoil(random, y, max(1, len(y)/50), size)
	return y, err
}

// glitches is correlated noise on the mended series.
type glitches struct {
	correlated
	raw         correlated // on y as it is
	found       []glitch
	wide, share float64
	apart       float64 // the log-likelihood of which rows are glitches, and of how far out they are
}

// Estimate takes out of the mended series' likelihood that of each mended row, given its neighbours.
func (g glitches) Estimate(curve, start []float64) ([]float64, float64) {
	values, logLikelihood := g.correlated.Estimate(curve, start)
	sigma, rho := values[0], values[1]
	side := func(row, gapBefore int) (memory, residual float64) {
		if row < 0 || row >= len(curve) {
			return 0, 0
		}
		return math.Pow(rho, g.lengths[g.kinds[gapBefore]]), (g.y[row] - curve[row]) / g.bar(row)
	}
	for _, found := range g.found {
		row := found.row
		a, left := side(row-1, row)
		b, right := side(row+1, row+1)
		fromLeft, fromRight, share := bridge(a, b)
		logLikelihood -= logGaussian(g.y[row]-curve[row]-g.bar(row)*(fromLeft*left+fromRight*right), sigma*share*g.bar(row))
	}
	return []float64{sigma, rho, g.wide, g.share}, logLikelihood + g.apart
}

func (g glitches) Outliers(_, _ []float64) (rows []int) {
	for _, found := range g.found {
		rows = append(rows, found.row)
	}
	return rows
}

func (g glitches) WeighOrdinary(curve, values []float64, into *registry.Weights) {
	g.raw.Weigh(curve, values, into)
}

func (g glitches) Describe(values []float64) string {
	return g.correlated.Describe(values) + ", with outliers"
}
