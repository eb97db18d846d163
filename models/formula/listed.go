package formula

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
)

// This file holds what is asked of a catalogue's curves beyond what is asked of a typed one.

// overreach says whether some term has more parameters than it has rows to stand on, and a loose one among
// them: a peak on one outlier, say. That describes the outlier and not a law.
func (f *fitted) overreach(loose tree.Set) error {
	const (
		leastBeyond = 0.02 // the share of a term's squares that must lie beyond its largest few rows
		tooFewRows  = "its best fit spends a whole term on %d of the values of x, too few to show its shape"
	)
	sample := f.survey.Fine(f.problem.Periodic)
	for parameter := range f.linear.All() {
		basis := f.root.Derivative(parameter)
		if basis.Uses&loose == 0 || len(sample.X) > 1 {
			continue
		}
		values := noiseless(newCurve(basis, f.Theta, nil), sample).Y
		largest, shares := floats.Norm(values, math.Inf(1)), []float64{}
		for i, v := range values {
			if i == 0 || sample.X[0][i] != sample.X[0][i-1] {
				shares = append(shares, 0)
			}
			shares[len(shares)-1] += (v / largest) * (v / largest)
		}
		total := floats.Sum(shares)
		for rows := 1; rows <= basis.Uses.Len() && largest > 0; rows++ {
			shares[floats.MaxIdx(shares)] = 0
			if floats.Sum(shares) < leastBeyond*total {
				return fmt.Errorf(tooFewRows, rows)
			}
		}
	}
	return nil
}

// jumps is the parameters that place a jump. They have no standard error, and are as good as loose.
func (f *fitted) jumps() (jumps tree.Set) {
	for _, span := range f.spans {
		if span.Jump {
			jumps |= tree.Only(span.Parameter)
		}
	}
	return jumps
}
