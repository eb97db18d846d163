package polynomial

import (
	"cmp"
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
)

// solution is the factorisation of the basis and y, from which every degree up to its own can be read.
type solution struct {
	basis
	survey   *leastsq.Survey
	triangle *leastsq.Triangle
	level    float64 // taken from y beforehand, so that a large mean costs no digits
	onYears  bool
}

func isOnYears(data *registry.Data) bool {
	survey := leastsq.SurveyOf(data)
	return len(data.X) == 1 && axis.AreYears(cmp.Or(data.XNames...), survey.Low[0], survey.High[0])
}

type solutionKey struct{ degree int }

// solveFor shares one factorisation among the usual degrees, and one among each ten above them.
func solveFor(data *registry.Data, degree int) *solution {
	if len(data.X) == 1 {
		degree = max(1, (degree+defaultDegree-1)/defaultDegree) * defaultDegree
	}
	return registry.Shared(data, solutionKey{degree}, func() *solution {
		survey := leastsq.SurveyOf(data)
		s := &solution{basis: newBasis(survey, degree), survey: survey, level: data.Y[0], onYears: isOnYears(data)}
		count := len(s.terms)
		// The result is shared, so no one caller's context may cut it short.
		s.triangle = new(leastsq.Factoriser).Factorise(context.Background(), survey.All, count+1, func(int) leastsq.Filler {
			fill := s.filler()
			return func(columns, x [][]float64, y []float64) {
				fill(columns[:count], x)
				vector.Affine(columns[count], y, 1, -s.level)
			}
		})
		return s
	})
}

// fit reads off the polynomial with the first count terms.
func (s *solution) fit(count int) (*registry.Fit, error) {
	for j, column := range s.triangle.Columns[:count] {
		if !(math.Abs(column[j]) > 1e-11*floats.Norm(column, 2)) {
			return nil, errors.New("the values of x do not vary independently enough to tell its terms apart")
		}
	}
	target := s.triangle.Columns[len(s.terms)]
	summary := &registry.CurveSummary{
		N: s.survey.All.Len(), P: count, Constant: true, Q: count - 1, Reach: s.survey.Reach,
		Resolution: s.survey.Resolution,
		RSS:        vector.Dot(target[count:], target[count:]), Total: vector.Dot(target[1:], target[1:]),
		Coordinates: append([]float64{target[0] + s.level*s.triangle.Columns[0][0]}, target[1:count]...),
	}
	noise := math.Sqrt(summary.RSS / float64(summary.N-count))
	c := &curve{basis: basis{s.columns, s.terms[:count]}}
	c.Curve = engine.Curve{Model: c.basis, Theta: make([]float64, count), Root: s.triangle.Inverse(count)}
	s.triangle.Solve(c.Theta, target)
	c.Theta[0] += s.level
	for _, row := range c.Root {
		floats.Scale(noise, row)
	}
	fit := &registry.Fit{Summary: registry.Summary{Curve: summary}, Curve: c, Noise: noise * s.survey.TypicalSigma()}
	c.print(fit, s.survey, s.onYears)
	return fit, nil
}

// curve is a fitted polynomial, in the orthogonal basis.
type curve struct {
	engine.Curve
	basis basis
}

// Refit finds the most likely polynomial under a noise model.
func (c *curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	best, err := engine.Maximise(ctx, engine.Problem{Model: c.basis, Data: data, Noise: noise}, c.Theta)
	if err != nil {
		return nil, err
	}
	fit, err := c.solutionAt(best).fit(len(c.Theta))
	if err != nil {
		return nil, err
	}
	fit.Scatter, fit.Noise = best.Scatter, best.TypicalNoise(fit.Summary.Curve.Sigma())
	return fit, nil
}

// solutionAt is the factorisation that least squares would have made of the whitened rows.
func (c *curve) solutionAt(best *engine.Optimum) *solution {
	count, survey := len(c.Theta), *leastsq.SurveyOf(best.Working())
	survey.Reach = best.Totals.Reach
	s := &solution{basis: c.basis, survey: &survey, triangle: new(leastsq.Triangle), onYears: isOnYears(best.Data)}
	s.triangle.Copy(best.Whitened().Columns[:count+1])
	target := s.triangle.Columns[count]
	clear(target)
	for term, column := range s.triangle.Columns[:count] {
		vector.AddScaled(target, column, best.Theta()[term])
	}
	target[count] = math.Sqrt(best.Totals.RSS)
	return s
}
