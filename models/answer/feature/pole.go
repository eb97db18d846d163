package feature

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Pole is an x near which a curve has no bound.
type Pole struct {
	X     float64
	Above bool // whether it has none above
}

// Poles finds those of a curve whose values at the points x are y. A pole that a zero all but cancels hardly
// shows in the values, so it looks closely wherever they bend most sharply.
func Poles(f Curve, x, y []float64) (poles []Pole) {
	const mostPlaces = 8
	bends := bendsOf(x, y)
	places := Peaks(bends)
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(bends[j], bends[i]) })
	for _, at := range places[:min(len(places), mostPlaces)] {
		if pole, found := poleNear(f, x[max(0, at-1)], x[min(len(x)-1, at+1)]); found {
			poles = append(poles, pole)
		}
	}
	return poles
}

// bendsOf is how far each value lies from the chord between its neighbours. It is 0 at the ends, and where a value
// is not finite.
func bendsOf(x, y []float64) []float64 {
	bends := make([]float64, len(y))
	for i := 1; i < len(y)-1; i++ {
		chord := y[i-1] + (y[i+1]-y[i-1])*(x[i]-x[i-1])/(x[i+1]-x[i-1])
		if bend := math.Abs(y[i] - chord); vector.IsFinite(bend) {
			bends[i] = bend
		}
	}
	return bends
}

// poleNear closes in on the sharpest bend in a range. On ever shorter ranges a bounded curve bends less, or as much
// if it jumps, and one with a pole bends far more.
func poleNear(f Curve, low, high float64) (Pole, bool) {
	const points, rounds, growth, roundingError = 18, 7, 100, 1e-9
	x := floats.Span(make([]float64, points), low, high)
	y := f.Over(x)
	level, least := y[0], math.Inf(1)
	for range rounds {
		bends := bendsOf(x, y)
		at := floats.MaxIdx(bends)
		if bends[at] <= roundingError*math.Abs(y[at]) {
			break
		}
		if least = min(least, bends[at]); bends[at] > growth*least && math.Abs(y[at]-level) > growth*least/2 {
			return Pole{x[at], floats.Max(y) > level+least}, true
		}
		floats.Span(x, x[at-1], x[at+1])
		f(x, y)
	}
	return Pole{}, false
}

// Brink finds where a curve is highest, if it is still rising there and then jumps, so that no slope leads to the place.
// y has its values at the points x.
func Brink(f Curve, x, y []float64) (float64, bool) {
	const points, rounds, roundingError, alike = 18, 6, 1e-9, 4
	top := floats.MaxIdx(y)
	if top == 0 || top == len(y)-1 || y[top+1] == y[top] {
		return 0, false
	}
	drop := func() float64 { return y[top] - min(y[max(0, top-1)], y[min(len(y)-1, top+1)]) }
	first, early := drop(), 0.0
	for round := range rounds {
		if round == 2 {
			early = y[top]
		}
		x = floats.Span(make([]float64, points), x[max(0, top-1)], x[min(len(x)-1, top+1)])
		y = f.Over(x)
		top = floats.MaxIdx(y)
	}
	// On ever shorter ranges a smooth curve drops less, and one with a pole goes on climbing.
	last := drop()
	return x[top], last > roundingError*math.Abs(y[top]) && last > first/alike && y[top]-early < first/alike
}

// Swing is how far a curve strays, between two neighbours of some x in ascending order, beyond its values at both.
// It is infinite if the curve has a pole among them.
func Swing(f Curve, ascending []float64) (swing float64) {
	grid := NewGrid(ascending)
	y := f.Over(grid)
	if len(Poles(f, grid, y)) > 0 {
		return math.Inf(1)
	}
	from := 0
	for to := 1; to < len(grid); to++ {
		if _, isRow := slices.BinarySearch(ascending, grid[to]); !isRow {
			continue
		}
		ends := registry.Interval{Low: min(y[from], y[to]), High: max(y[from], y[to])}
		for _, v := range y[from:to] {
			if beyond := math.Abs(v - ends.Clamp(v)); beyond > swing {
				swing = beyond
			}
		}
		from = to
	}
	return swing
}
