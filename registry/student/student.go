// Package student gives the width of a 95% interval under Student's t.
package student

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/distuv"
)

// last is the latest answer. A search along a band asks one question thousands of times, and it takes far longer than
// the band.
var last atomic.Pointer[answer]

type answer struct{ freedom, reach float64 }

// Reach is how many standard errors a 95% interval extends on each side, for some degrees of freedom or +Inf.
func Reach(freedom float64) float64 {
	const upperTail = 0.975
	if math.IsInf(freedom, 1) {
		return distuv.UnitNormal.Quantile(upperTail)
	}
	known := last.Load()
	if known == nil || known.freedom != freedom {
		known = &answer{freedom, distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(upperTail)}
		last.Store(known)
	}
	return known.reach
}
