package odr

import (
	"math"
	"slices"
)

// Feet is the points of a curve from which some rows most likely came.
type Feet struct {
	X, Slope []float64
	// Rise is the curve at the foot less that at the measured x.
	Rise []float64
	// Shift is the tangent less the curve, at the measured x. So y − f − Shift is a residual whose variance is
	// σy² + (Slope·σx)², and its square over that is the squared distance to the foot.
	Shift []float64
	// Squares is the sum of those squared distances.
	Squares float64
}

// Rows is points with the standard deviations of both their coordinates.
type Rows struct {
	X, Y, SigmaX, SigmaY []float64
}

// Feet descends from each row's own x by Newton's method, so a row belongs to the branch of the curve that is
// nearest downhill. All the rows step together, since a curve is cheapest in bulk.
func (r Rows) Feet(curve Curve) *Feet {
	const mostSteps, shorter = 40, 0.3
	n := len(r.X)
	atX := valuesAt(curve, r.X)
	s := search{Rows: r, curve: curve, x: slices.Clone(r.X), f: slices.Clone(atX), slope: make([]float64, n), step: make([]float64, n)}
	moved := slices.Repeat([]bool{true}, n)
	for steps := 0; s.aim(moved) && steps < mostSteps; steps++ {
		trial := s.shifted(func(i int) float64 { return s.step[i] })
		for i, f := range valuesAt(curve, trial) {
			if moved[i] = s.distance(i, trial[i], f) < s.distance(i, s.x[i], s.f[i]); moved[i] {
				s.x[i], s.f[i] = trial[i], f
			}
			s.step[i] *= shorter
		}
	}
	feet := &Feet{X: s.x, Slope: s.slope, Rise: make([]float64, n), Shift: make([]float64, n)}
	for i, f := range s.f {
		// The distance itself is taken, and not that to the tangent, since a foot may be at a corner.
		side := r.Y[i] - f - s.slope[i]*(r.X[i]-s.x[i])
		distance := s.distance(i, s.x[i], f)
		feet.Squares += distance
		residual := math.Sqrt(distance) * math.Hypot(r.SigmaY[i], s.slope[i]*r.SigmaX[i])
		feet.Rise[i], feet.Shift[i] = f-atX[i], r.Y[i]-atX[i]-math.Copysign(residual, side)
	}
	return feet
}

func valuesAt(curve Curve, x []float64) []float64 {
	y := make([]float64, len(x))
	curve(x, y)
	return y
}

// search is the feet so far, the curve's values and slopes there, and the next steps.
type search struct {
	Rows
	curve             Curve
	x, f, slope, step []float64
}

func (s *search) shifted(by func(row int) float64) []float64 {
	x := make([]float64, len(s.x))
	for i, from := range s.x {
		x[i] = from + by(i)
	}
	return x
}

// distance is the square of that from a row to a point.
func (s *search) distance(row int, x, y float64) float64 {
	across, up := 0.0, (s.Y[row]-y)/s.SigmaY[row]
	if x != s.X[row] {
		across = (x - s.X[row]) / s.SigmaX[row]
	}
	return across*across + up*up
}

// aim finds the slope and the next step of each row that has moved, and reports whether any step is worth taking.
func (s *search) aim(moved []bool) (worthwhile bool) {
	const negligible = 1e-6 // of an error bar
	if slices.Contains(moved, true) {
		s.differentiate(moved)
	}
	for i, step := range s.step {
		if math.Abs(step)*math.Hypot(1/s.SigmaX[i], s.slope[i]/s.SigmaY[i]) > negligible {
			worthwhile = true
		} else {
			s.step[i] = 0
		}
	}
	return worthwhile
}

func (s *search) differentiate(moved []bool) {
	const share, leastShare, leastCurvature = 1e-3, 1e-13, 0.2
	h := func(i int) float64 { return max(share*s.SigmaX[i], leastShare*math.Abs(s.x[i])) }
	left, right := s.shifted(func(i int) float64 { return -h(i) }), s.shifted(h)
	below, above := valuesAt(s.curve, left), valuesAt(s.curve, right)
	for i, f := range s.f {
		if !moved[i] || s.SigmaX[i] == 0 {
			continue
		}
		// At the end of the curve's domain, one side must serve.
		aspect := s.SigmaX[i] / s.SigmaY[i]
		before, after := (f-below[i])/(s.x[i]-left[i]), (above[i]-f)/(right[i]-s.x[i])
		before = finiteOr(before, finiteOr(after, 0))
		after = finiteOr(after, before)
		s.slope[i] = (before + after) / 2
		slope, bend := s.slope[i]*aspect, (after-before)/h(i)*aspect*s.SigmaX[i]
		across, up := (s.x[i]-s.X[i])/s.SigmaX[i], (s.Y[i]-f)/s.SigmaY[i]
		straight := 1 + slope*slope
		s.step[i] = s.SigmaX[i] * (up*slope - across) / max(straight-up*bend, leastCurvature*straight)
	}
}

func finiteOr(v, otherwise float64) float64 {
	if math.Abs(v) <= math.MaxFloat64 {
		return v
	}
	return otherwise
}
