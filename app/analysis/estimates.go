package analysis

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
)

// Estimate is a parameter with its 95% interval: the value ± t standard errors, as for the bands.
// The ends are NaN if there is no standard error, and for a sequence.
type Estimate struct {
	registry.Parameter
	Low, High float64

	Group   string // or ""
	Meaning string
}

// Estimates lists the parameters of one of the result's candidates.
func (r *Result) Estimates(candidate *registry.Candidate) (estimates []Estimate) {
	if candidate.Fit == nil {
		return nil
	}
	t := math.NaN()
	if curve := candidate.Fit.Summary.Curve; curve != nil && curve.N > curve.P {
		t = distuv.StudentsT{Sigma: 1, Nu: float64(curve.N - curve.P)}.Quantile(0.975)
	}
	for _, p := range candidate.Fit.Parameters {
		estimate := Estimate{Parameter: p, Meaning: Meaning(candidate.Info, p.Name)}
		estimate.Low, estimate.High = p.Value-t*p.StdErr, p.Value+t*p.StdErr
		if r.Setup.Group != nil {
			estimate.Group = r.Setup.Group.Name
		}
		estimates = append(estimates, estimate)
	}
	return estimates
}
