package noise

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// climb finds the top of a smooth log-likelihood in one variable, by Newton's steps on differences. It is
// called at every step of a fit, from where it last ended, and then needs only three values. longest bounds a
// step, and is about the distance over which the function changes its character.
func climb(f func(float64) float64, from float64, within registry.Interval, longest float64) float64 {
	const mostSteps, mostHalvings, negligible = 30, 6, 1e-9
	at, h := within.Clamp(from), longest*1e-3
	height := f(at)
	for range mostSteps {
		below, above := f(at-h), f(at+h)
		slope, bend := (above-below)/(2*h), (above-2*height+below)/(h*h)
		step := math.Copysign(longest, slope)
		if bend < 0 && math.Abs(slope) < -bend*longest {
			step = -slope / bend
		}
		step = within.Clamp(at+step) - at
		if !(step*slope > negligible) {
			break
		}
		higher := f(at + step)
		for halvings := 0; halvings < mostHalvings && !(higher > height); halvings++ {
			step /= 2
			higher = f(at + step)
		}
		if !(higher > height) {
			break
		}
		at, height = at+step, higher
		if math.Abs(step) < 10*h {
			break
		}
	}
	return at
}
