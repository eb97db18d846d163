package registry

import (
	"math"
	"reflect"
	"slices"
)

// familyRows bounds the rows at which two curves are compared. Their sums of squares, which must agree
// too, speak for the rows in between.
const familyRows = 4096

// families gives each candidate the index of the one that stands for its family: the first with as many free
// parameters and fitted values that agree to 10⁻⁶ of the noise. A collapsed fit goes with the simplest
// class that it has all but become.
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
	within := func(a, b *Fit, squares, fitted float64) bool {
		p, q := a.Summary.Curve.ScoredRSS(), b.Summary.Curve.ScoredRSS()
		return math.Abs(p-q) <= squares*p && agree(valuesOf(a), valuesOf(b), fitted*a.Noise)
	}
	// Over very many rows a fit is finished to a small share of its standard errors, not to the last digit.
	agreement := 1e-6
	if data.Len() > 4*familyRows {
		agreement = 0.3 / math.Sqrt(float64(data.Len()))
	}
	same := func(a, b *Fit) bool {
		if a.Summary.Curve == nil {
			return reflect.DeepEqual(a.Summary, b.Summary)
		}
		return a.Summary.Curve.P == b.Summary.Curve.P && within(a, b, 1e-5, agreement)
	}

	family := make([]int, len(candidates))
	var fitted []int
	for i, candidate := range candidates {
		if family[i] = i; candidate.Fit != nil {
			fitted = append(fitted, i)
		}
	}
	size := func(i int) int { return candidates[i].Fit.Summary.FreeParameters() }
	slices.SortStableFunc(fitted, func(i, j int) int { return size(i) - size(j) })
	for at, i := range fitted {
		for _, j := range fitted[:at] {
			a, b := candidates[j].Fit, candidates[i].Fit
			if family[j] == j && (same(a, b) || b.Collapsed && b.Summary.Curve != nil && within(a, b, 0.2/float64(data.Len()), 0.25)) {
				family[i] = j
				break
			}
		}
	}
	return family
}

// agree allows for rounding as well as noise, since an exact fit has no noise to measure against.
func agree(a, b []float64, within float64) bool {
	largest, furthest := 0.0, 0.0
	for i := range min(len(a), len(b)) {
		largest, furthest = max(largest, math.Abs(a[i])), max(furthest, math.Abs(a[i]-b[i]))
	}
	return len(a) > 0 && len(a) == len(b) && furthest <= within+1e-12*largest
}
