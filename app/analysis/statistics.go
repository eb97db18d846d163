package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
)

// Statistics are the usual measures of a fit. Sums of squares leave out any limits. One that does not exist is NaN.
type Statistics struct {
	FreeParameters int
	// RSS is the residual sum of squares. With error bars it is χ², which takes in any of x.
	RSS float64
	// RMSE is √(RSS/n) in the unit of y. With error bars it is the weighted root mean square.
	RMSE float64
	// R2 is 1 − RSS/(sum of squares about the mean), both weighted.
	R2 float64
	// ReducedChi2 is χ²/(n − p). It exists only with error bars.
	ReducedChi2 float64
	// AICc and BIC are −2 ln(likelihood) plus their penalties. For a curve the likelihood is that of its
	// noise, whose own parameters count, as the variance does in R.
	AICc, BIC float64
	// Reference is the RMS distance from the reference curve.
	Reference float64
}

// Statistics returns the measures of one of the result's fits. It does not go through the rows.
func (r *Result) Statistics(fit *registry.Fit) Statistics {
	if r.part != nil {
		return r.part.whole.Statistics(r.part.fit)
	}
	nan := math.NaN()
	s := Statistics{FreeParameters: fit.Summary.FreeParameters(), RSS: nan, RMSE: nan, R2: nan, ReducedChi2: nan, Reference: nan}
	s.AICc, s.BIC = criteria(r.Data, fit)
	curve := fit.Summary.Curve
	if curve == nil {
		return s
	}
	spread := spreadOf(r.Data)
	if s.RSS = curve.RSS; fit.Scatter != nil {
		s.RSS = fit.Scatter.Squares
	}
	s.RMSE = math.Sqrt(s.RSS / spread.weight)
	if spread.squares > 0 {
		s.R2 = 1 - s.RSS/spread.squares
	}
	if r.Data.Sigma != nil {
		if feet := odr.FeetOf(fit.Scatter); feet != nil {
			s.RSS = feet.Squares
		}
		s.ReducedChi2 = s.RSS / float64(curve.N-censor.Count(r.Data)-curve.P)
	}
	if distance, ok := r.distances[fit]; ok {
		s.Reference = distance
	}
	return s
}

func criteria(data *registry.Data, fit *registry.Fit) (aicc, bic float64) {
	summary := fit.Summary
	n, k := float64(data.Len()), float64(summary.FreeParameters())
	var deviance float64 // −2 ln(likelihood)
	if fit.Scatter != nil {
		k += float64(len(fit.Scatter.Values))
		if p := population.Of(fit); p != nil {
			k += float64(p.Estimated())
		}
		deviance = -2 * fit.Scatter.LogLikelihood
	} else if curve := summary.Curve; curve != nil {
		k++
		deviance = n*math.Log(2*math.Pi*math.E*curve.ScoredRSS()/n) + 2*data.LogSigma()
	} else if summary.Sample != nil {
		n, deviance = float64(summary.Sample.N), 2*math.Ln2*summary.Sample.Bits
	} else if summary.Symbols != nil {
		deviance = 2 * math.Ln2 * summary.Symbols.CodeLength()
	} else {
		deviance = 2 * math.Ln2 * sequenceBits(summary.Sequence)
	}
	aicc = math.NaN()
	if n > k+1 {
		aicc = deviance + 2*k + 2*k*(k+1)/(n-k-1)
	}
	return aicc, deviance + k*math.Log(n)
}

// sequenceBits is −log₂ of a sequence's greatest likelihood.
func sequenceBits(s *registry.SequenceSummary) float64 {
	bits := float64(s.Plain)
	for _, counts := range s.Contexts {
		theta := float64(counts.Ones) / float64(max(counts.N, 1))
		if s.Grid > 0 {
			theta = counts.BestOnGrid(s.Grid)
		}
		bits += counts.CodeLength(theta)
	}
	return bits
}

// spread is how y varies about its mean, with each row weighted by 1/σ².
type spread struct {
	squares float64 // the RSS of the best constant
	weight  float64 // Σ 1/σ²
}

func spreadOf(data *registry.Data) spread {
	data = censor.Without(data)
	return registry.Shared(data, spread{}, func() spread {
		var s spread
		weight := func(i int) float64 { return 1 / (sigmaAt(data, i) * sigmaAt(data, i)) }
		// Measuring from the first y keeps the digits of a small spread about a large mean.
		origin, sum := data.Y[0], 0.0
		for i, y := range data.Y {
			s.weight += weight(i)
			sum += weight(i) * (y - origin)
		}
		mean := sum / s.weight
		for i, y := range data.Y {
			s.squares += weight(i) * (y - origin - mean) * (y - origin - mean)
		}
		return s
	})
}

func sigmaAt(data *registry.Data, row int) float64 {
	if data.Sigma == nil {
		return 1
	}
	return data.Sigma[row]
}

// Residuals returns y less the fitted curve, for each row of the result's data. A limit has NaN.
func (r *Result) Residuals(fit *registry.Fit) []float64 {
	residuals := fit.Values(r.Data.X)
	for i, y := range r.Data.Y {
		residuals[i] = y - residuals[i]
	}
	return withoutLimits(r.Data, residuals)
}

// withoutLimits blanks the residuals of the rows that were not measured.
func withoutLimits(data *registry.Data, residuals []float64) []float64 {
	for i, side := range censor.Sides(data) {
		if side != censor.Measured {
			residuals[i] = math.NaN()
		}
	}
	return residuals
}

// DigitsFor is how many digits a fit's values need, six or more, if someone who copies them is to get the
// same curve. Terms that nearly cancel, as in a polynomial of high degree, need many.
func (r *Result) DigitsFor(fit *registry.Fit) int {
	const least, most, rows = 6, 17, 64
	x := make([][]float64, len(r.Data.X))
	for j, column := range r.Data.X {
		for i := 0; i < len(column); i += len(column)/rows + 1 {
			x[j] = append(x[j], column[i])
		}
	}
	exact := fit.Values(x)
	allowed := 0.01*fit.Noise + 1e-6*math.Sqrt(spreadOf(r.Data).squares/spreadOf(r.Data).weight)
	for digits := least; digits < most; digits++ {
		rounded := formula.ValuesWith(fit, x, func(_ int, value float64) float64 { return prose.Round(value, digits) })
		if floats.Distance(rounded, exact, math.Inf(1)) <= allowed {
			return digits
		}
	}
	return most
}
