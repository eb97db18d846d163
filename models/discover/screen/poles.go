package screen

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// A pole can be slipped between two rows, to fit the noise of either. So a divisor may pass through zero among
// the rows only where y itself runs off towards that zero.

// Flaw is what may be wrong with a formula between the rows.
type Flaw int

// The flaws, the worst last.
const (
	Sound      Flaw = iota
	PoleAtZero      // it divides by a column that takes both signs, and may be divided by
	ShownPole       // it has some other pole, and y shows it
	Undefined       // at some row, or as the root of a negative number
	HiddenPole
)

// SoundValues is [Fitter.Values], and whether s is defined at every row, with no pole between any two that y does
// not show.
func (m *Fitter) SoundValues(sample *Sample, s form.Sum) ([]float64, bool) {
	values := m.Values(sample, s)
	return values, vector.Finite(values) && m.flaw(m.root) <= ShownPole
}

// Flaw is the worst that is wrong with s.
func (m *Fitter) Flaw(sample *Sample, s form.Sum) Flaw {
	if !vector.Finite(m.Values(sample, s)) {
		return Undefined
	}
	return m.flaw(m.root)
}

func (m *Fitter) flaw(s *sum) Flaw {
	worst := Sound
	for _, t := range s.terms {
		for _, f := range t.Factors {
			if f.Func == form.Column && f.Power < 0 {
				worst = max(worst, m.sample.Columns[f.Column].flawAsDivisor())
			}
		}
		for _, f := range t.factors {
			worst = max(worst, f.flaw(m.sample), m.flaw(f.arg))
		}
	}
	return worst
}

func (c *Column) flawAsDivisor() Flaw {
	switch {
	case !c.Divides:
		return HiddenPole
	case c.CrossesZero():
		return PoleAtZero
	}
	return Sound
}

func (f *factor) flaw(sample *Sample) Flaw {
	switch {
	case f.Func == form.Tan && crosses(f.arg.value, math.Pi/2):
		return HiddenPole
	case f.Power < 0 && f.Func == form.Sin && crosses(f.arg.value, 0):
		return HiddenPole
	case f.Power < 0 && f.Func == form.Group && reachesZero(f.base):
		return f.flawOfBracket(sample)
	case f.Power < 0 && reachesZero(f.base):
		return HiddenPole
	case f.Power == 0.5 && slices.Min(f.base) < 0:
		return Undefined
	}
	return Sound
}

func reachesZero(values []float64) bool { return slices.Min(values) <= 0 && slices.Max(values) >= 0 }

// flawOfBracket judges a bracket that divides and changes sign. One that holds 1/x may do so by way of infinity,
// where x does, and never be zero.
func (f *factor) flawOfBracket(sample *Sample) Flaw {
	cleared := slices.Clone(f.base)
	for _, lowest := range f.Arg.LowestPowers() {
		if math.Mod(lowest.Power, 2) != -1 {
			continue
		}
		for i, x := range sample.Columns[lowest.Column].Values {
			cleared[i] *= math.Copysign(1, x)
		}
	}
	if !reachesZero(cleared) {
		return Sound
	}
	// This zero can be moved, so rows on one side alone may be only the flank of a peak.
	if runsOff, onBothSides := sample.runsOffAtZero(cleared); runsOff && onBothSides {
		return ShownPole
	}
	return HiddenPole
}

// crosses reports whether the range of some angles holds one that is a whole number of half turns from at.
func crosses(angles []float64, at float64) bool {
	return math.Floor((slices.Min(angles)-at)/math.Pi) != math.Floor((slices.Max(angles)-at)/math.Pi)
}

// extremes marks the greatest and the least value, and any that lies more than three median deviations from the median.
func extremes(y []float64) []bool {
	const deviations = 3
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	middle, distances := median(y), make([]float64, len(y))
	for i, v := range y {
		distances[i] = math.Abs(v - middle)
	}
	limit, marks := deviations*median(distances), make([]bool, len(y))
	for i, distance := range distances {
		marks[i] = distance > limit
	}
	marks[floats.MinIdx(y)], marks[floats.MaxIdx(y)] = true, true
	return marks
}

// runsOffAtZero reports whether y is extreme at most of the rows where a divisor is nearest to zero, and
// whether it is at the nearest on each side.
func (s *Sample) runsOffAtZero(divisor []float64) (runsOff, onBothSides bool) {
	const fewest, rowsForEach = 4, 16
	nearest := max(fewest, len(divisor)/rowsForEach)
	if s.extreme == nil || len(divisor) < 2*nearest {
		return false, false
	}
	distances, order := make([]float64, len(divisor)), make([]int, len(divisor))
	for i, v := range divisor {
		distances[i] = math.Abs(v)
	}
	floats.ArgsortStable(distances, order)
	count := 0
	for _, row := range order[:nearest] {
		if s.extreme[row] {
			count++
		}
	}
	isExtremeOn := func(side float64) bool {
		at := slices.IndexFunc(order, func(row int) bool { return side*divisor[row] > 0 })
		return at >= 0 && s.extreme[order[at]]
	}
	return 2*count > nearest, isExtremeOn(-1) && isExtremeOn(1)
}

// mayDivide reports whether a formula may divide by a column, which has the values x in all the data. One that
// takes both signs must keep clear of zero, or have y run off there.
func (s *Sample) mayDivide(column *Column, x []float64) bool {
	// Rows spread at random leave a gap of this many mean spacings about once in 50 times.
	const gapSpacings = 4
	if !column.CrossesZero() {
		return column.Low > 0 || column.High < 0
	}
	nearest := math.Inf(1)
	for _, v := range x {
		nearest = min(nearest, math.Abs(v))
	}
	spacing := (column.High - column.Low) / float64(len(x))
	runsOff, onBothSides := s.runsOffAtZero(column.Values)
	return 2*nearest > gapSpacings*spacing || nearest > 0 && (runsOff || onBothSides)
}
