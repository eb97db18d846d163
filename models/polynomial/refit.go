package polynomial

import (
	"context"
	"math"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/likelihood"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Refit finds the most likely polynomial under a noise model.
func (c *curve) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	count := len(c.coefficients)
	fill, memory := c.filler(), blocks(count+1, min(data.Len(), leastsq.BlockRows))
	terms := func(_ []float64, x [][]float64) [][]float64 {
		values := leastsq.Rows(nil, memory[:count], 0, len(x[0]))
		fill(values, x)
		return values
	}
	sum := func(coefficients []float64, x [][]float64) [][]float64 {
		y := memory[count][:len(x[0])]
		clear(y)
		for term, values := range terms(nil, x) {
			vector.AddScaled(y, values, coefficients[term])
		}
		return [][]float64{y}
	}
	problem := likelihood.Problem{Start: c.coefficients, Values: sum, Slopes: terms}
	for term := range count {
		problem.Free = append(problem.Free, term)
	}
	best, err := likelihood.Maximise(ctx, problem, data, model)
	if err != nil {
		return nil, err
	}
	fit, err := c.solutionAt(best).fit(count)
	if err != nil {
		return nil, err
	}
	fit.Scatter = best.Scatter
	return fit, nil
}

// solutionAt is the factorisation that least squares would have made of the whitened rows.
func (c *curve) solutionAt(best *likelihood.Optimum) *solution {
	count := len(best.Theta)
	survey := *leastsq.SurveyOf(best.Working)
	survey.Reach = best.Reach
	s := &solution{basis: basis{c.columns, c.terms[:count]}, survey: &survey, triangle: new(leastsq.Triangle)}
	s.triangle.Reset(count + 1)
	target := s.triangle.Columns[count]
	for term, column := range best.Triangle.Columns[:count] {
		copy(s.triangle.Columns[term], column[:count])
		vector.AddScaled(target[:count], column, best.Theta[term])
	}
	target[count] = math.Abs(best.Triangle.Columns[count+1][count+1])
	return s
}
