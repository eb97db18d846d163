package registry

import (
	"math"
	"reflect"
)

// familyRows bounds the rows at which two curves are compared. Their sums of squares, which must agree
// too, speak for the rows in between.
const familyRows = 4096

// families gives each candidate the index of the first one that describes the same family: as many free
// parameters, and fitted values that agree to 10⁻⁶ of the noise.
func families(data *Data, candidates []Candidate) []int {
	stride := data.Len()/familyRows + 1
	x := make([][]float64, len(data.X))
	for j, column := range data.X {
		for i := 0; i < len(column); i += stride {
			x[j] = append(x[j], column[i])
		}
	}
	values := map[*Fit][]float64{}
	valuesOf := func(f *Fit) []float64 {
		if _, ok := values[f]; !ok {
			values[f], _ = guarded(func() ([]float64, error) { return f.Values(x), nil })
		}
		return values[f]
	}
	same := func(a, b *Fit) bool {
		if a.Summary.Sequence != nil {
			return reflect.DeepEqual(a.Summary, b.Summary)
		}
		p, q := a.Summary.Curve, b.Summary.Curve
		return p.P == q.P && math.Abs(p.ScoredRSS()-q.ScoredRSS()) <= 1e-5*p.ScoredRSS() && agree(valuesOf(a), valuesOf(b), a.Noise)
	}

	family := make([]int, len(candidates))
	for i, candidate := range candidates {
		family[i] = i
		for j, earlier := range candidates[:i] {
			if family[j] == j && candidate.Fit != nil && earlier.Fit != nil && same(earlier.Fit, candidate.Fit) {
				family[i] = j
				break
			}
		}
	}
	return family
}

// agree allows for rounding as well as noise, since an exact fit has no noise to measure against.
func agree(a, b []float64, noise float64) bool {
	largest, furthest := 0.0, 0.0
	for i := range min(len(a), len(b)) {
		largest, furthest = max(largest, math.Abs(a[i])), max(furthest, math.Abs(a[i]-b[i]))
	}
	return len(a) > 0 && len(a) == len(b) && furthest <= 1e-6*noise+1e-12*largest
}
