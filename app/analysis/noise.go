package analysis

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// NoiseVerdict is the noise that a ranking is under, as the winner has it.
type NoiseVerdict struct {
	ID, Name string // both empty for a sequence
	Named    bool   // it was asked for, and not chosen

	Parameters []registry.Parameter // with no standard errors
	// Saving is the bits by which it leads constant noise, and Margin those by which it leads RunnerUp, the
	// nearest other noise. Each is NaN if there was no such contest.
	Saving, Margin float64
	RunnerUp       string
	Outliers       []int // lines of the file, in ascending order
}

// NoiseModels describes the noise models that the user may name.
func (r *Result) NoiseModels() []registry.NoiseInfo {
	return convert.Each(r.noises, registry.NoiseModel.Info)
}

// NoiseInfo describes the noise that the ranking is under.
func (r *Result) NoiseInfo() registry.NoiseInfo { return r.noiseInfo(r.Noise.Noise) }

func (r *Result) noiseInfo(id string) registry.NoiseInfo {
	for _, info := range r.NoiseModels() {
		if info.ID == id {
			return info
		}
	}
	return registry.NoiseInfo{ID: id, Name: id}
}

// Outliers lists, in ascending order, the rows of the result's data that a fit takes for outliers.
func (r *Result) Outliers(fit *registry.Fit) []int {
	if r.part != nil {
		return r.part.outliers()
	}
	data, fit := population.Within(r.Data, fit)
	_, origins := data.InOrder()
	rows := slices.Clone(scatter.Outliers(fit, data))
	for i := 0; origins != nil && i < len(rows); i++ {
		rows[i] = int(origins[rows[i]])
	}
	slices.Sort(rows)
	return rows
}

// Standardised returns the residuals of a fit, for each row of the result's data, as they would be if the noise
// were independent and of size 1. An outlier is measured against the noise of the ordinary rows. A limit has NaN.
func (r *Result) Standardised(fit *registry.Fit) []float64 {
	if r.part != nil {
		return rowset.Gather(r.part.standardised(), r.part.rows)
	}
	if fit.Scatter == nil {
		residuals := r.Residuals(fit)
		for i := range residuals {
			residuals[i] /= sigmaAt(r.Data, i) * fit.Summary.Curve.Sigma()
		}
		return residuals
	}
	data, fit := population.Within(r.Data, fit)
	ordered, origins := data.InOrder()
	curve := fit.Values(ordered.X)
	weights := scatter.Complete(fit.Scatter, curve)
	if flagger, ok := fit.Scatter.Noise.(registry.Flagger); ok {
		flagger.WeighOrdinary(curve, fit.Scatter.Values, weights)
	}
	if math.IsInf(weights.Loss, 1) { // the noise gives no weights for a curve that it cannot have
		vector.Fill(weights.Residual, math.NaN())
	}
	scatter.Whiten(weights, weights.Residual, 0, 0)
	withoutLimits(ordered, weights.Residual)
	if origins == nil {
		return weights.Residual
	}
	for i, row := range origins {
		curve[row] = weights.Residual[i]
	}
	return curve
}

func (r *Result) noiseVerdict(winner registry.Row) NoiseVerdict {
	fit, info := winner.Fit, r.NoiseInfo()
	if fit.Curve == nil {
		return NoiseVerdict{}
	}
	v := NoiseVerdict{ID: info.ID, Name: info.Name, Named: r.Noise.Named}
	values := []float64{fit.Noise}
	if fit.Scatter != nil {
		values = fit.Scatter.Values
	}
	for i, name := range scatter.Parameters(info, r.Data) {
		v.Parameters = append(v.Parameters, registry.Parameter{Name: name, Value: values[i], StdErr: math.NaN()})
	}
	for _, row := range r.Outliers(fit) {
		v.Outliers = append(v.Outliers, r.lineOf(row))
	}
	_, own := r.Noise.Shortest(r.Standings.Score, func(t contest.Trial) bool { return t.Noise == v.ID })
	lead := func(over func(noise string) bool) (string, float64) {
		counts := func(t contest.Trial) bool { return t.Noise != v.ID && over(t.Noise) }
		trial, bits := r.Noise.Shortest(r.Standings.Score, counts)
		if math.IsInf(bits, 1) {
			return "", math.NaN()
		}
		return trial.Noise, bits - min(own, winner.Bits)
	}
	v.RunnerUp, v.Margin = lead(func(string) bool { return true })
	_, v.Saving = lead(func(noise string) bool { return noise == registry.ConstantNoise })
	return v
}

// lineOf is the line of the file that a row of the data came from or, if they came from none, its number.
func (r *Result) lineOf(row int) int {
	if r.Data.Lines == nil {
		return row + 1
	}
	return int(r.Data.Lines[row])
}
