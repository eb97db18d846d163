package noise

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Varying is y = f + σ(x)·ε, where ln σ is a parabola in x.
type Varying struct{}

// Info describes the model.
func (Varying) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "varying", Name: "Varying along x", Price: rarePrice,
		Parameters: []string{"sigma_first", "sigma_middle", "sigma_last"},
		About:      "Changes its size smoothly along x, whatever y does.",
	}
}

// Suits wants ten rows for each of the three sizes.
func (Varying) Suits(data *registry.Data) registry.Suitability { return plausibleIf(data.Len() >= 30) }

// On refuses several x columns, and fewer than three values of x.
func (Varying) On(data *registry.Data) (registry.Noise, error) {
	if len(data.Predictors()) > 1 {
		return nil, errors.New("it needs one x column")
	}
	x := data.X[0]
	v := varying{measured: newMeasured(data), first: floats.Min(x), last: floats.Max(x)}
	if !slices.ContainsFunc(x, func(x float64) bool { return v.first < x && x < v.last }) {
		return nil, errors.New("it needs 3 different values of x")
	}
	v.x = x
	return v, nil
}

// Draw makes data whose noise grows ninefold along x, and has the given size in the middle.
func (Varying) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	x := clean.X[0]
	v := varying{first: floats.Min(x), last: floats.Max(x)}
	return drawn(clean, func(row int, f float64) float64 {
		return f + size*math.Pow(3, v.place(x[row]))*random.NormFloat64()
	}), nil
}

type varying struct {
	measured
	x           []float64
	first, last float64
}

// place runs from −1 to 1 across the data, and stays at those beyond them.
func (v varying) place(x float64) float64 {
	if v.first == v.last {
		return 0
	}
	return max(-1, min(1, 2*(x-v.first)/(v.last-v.first)-1))
}

// shares are the parabolas that are 1 at the first, middle and last x, and 0 at the other two.
func (v varying) shares(x float64) [3]float64 {
	u := v.place(x)
	return [3]float64{u * (u - 1) / 2, 1 - u*u, u * (u + 1) / 2}
}

// deviations returns σ at each x.
func (v varying) deviations(x, values []float64) []float64 {
	first, middle, last := math.Log(values[0]), math.Log(values[1]), math.Log(values[2])
	deviations := make([]float64, len(x))
	for i := range x {
		shares := v.shares(x[i])
		deviations[i] = first*shares[0] + middle*shares[1] + last*shares[2]
	}
	vector.Exp(deviations, deviations)
	return deviations
}

func (varying) Range() registry.Interval { return anyValue() }

// Estimate takes Fisher's scoring steps, each of which regresses (z² − 1)/2 on the shares.
func (v varying) Estimate(curve, start []float64) ([]float64, float64) {
	const mostSteps, longestStep, settled = 30, 0.7, 1e-4
	var x, residuals []float64
	shares := make([][]float64, 3)
	for i := 0; i < len(curve); i += stride(len(curve)) {
		x, residuals = append(x, v.x[i]), append(residuals, math.Hypot((v.y[i]-curve[i])/v.bar(i), v.least))
		for j, share := range v.shares(v.x[i]) {
			shares[j] = append(shares[j], share)
		}
	}
	values := slices.Clone(start)
	if start == nil {
		values = slices.Repeat([]float64{floats.Norm(residuals, 2) / math.Sqrt(float64(len(x)))}, 3)
	}
	regress := leastsq.Regression(shares, 1e-9)
	for range mostSteps {
		scores := v.deviations(x, values)
		vector.Divide(scores, residuals, scores)
		vector.Multiply(scores, scores, scores)
		vector.Affine(scores, scores, 0.5, -0.5)
		step := regress(scores)
		length := floats.Norm(step, math.Inf(1))
		if !(length > settled) {
			break
		}
		for j := range values {
			values[j] *= math.Exp(step[j] * min(1, longestStep/length))
		}
	}
	sizes := v.deviations(v.x, values)
	if v.bars != nil {
		vector.Multiply(sizes, sizes, v.bars)
	}
	scale, logLikelihood := v.scaleOf(curve, sizes)
	floats.Scale(scale, values)
	return values, logLikelihood
}

func (v varying) Weigh(curve, values []float64, into *registry.Weights) {
	deviations := v.deviations(v.x, values)
	v.weighGaussian(curve, into, func(row int) float64 { return max(deviations[row], v.least) })
	into.Rows -= 2
}

func (v varying) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	deviations := v.deviations(forecast.X[0], values)
	return gaussianBands(forecast, func(row int) float64 { return max(deviations[row], v.least) })
}

func (varying) Describe(values []float64) string {
	return fmt.Sprintf("changes its size along x, from %s through %s to %s",
		rounded(values[0]), rounded(values[1]), rounded(values[2]))
}
