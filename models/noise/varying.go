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

// Varying is y = f + σ(x)·ε, where ln σ is a parabola in the rank of x. Ranks suit a dilution series as well
// as even steps, and leave no row so far from the rest that it decides its own σ.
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
	if len(data.Predictors()) > 1 || data.XAxes.Factors() != nil {
		return nil, errors.New("it needs one x column of numbers")
	}
	ranks := ranksOf(data.X[0])
	if len(ranks.x) < 3 {
		return nil, errors.New("it needs 3 different values of x")
	}
	return withLimits(data, varying{newMeasured(data), ranks, ranks.placesOf(data.X[0])}), nil
}

// Draw makes data whose noise grows ninefold along x, and has the given size in the middle.
func (Varying) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	places := ranksOf(clean.X[0]).placesOf(clean.X[0])
	return drawn(clean, func(row int, f float64) float64 {
		return f + size*math.Pow(3, places[row])*random.NormFloat64()
	}), nil
}

type varying struct {
	measured
	ranks  ranks
	places []float64 // of the rows
}

// ranks is the different values of x, in ascending order, each with the middle of its rows' ranks, from −1 to 1.
type ranks struct {
	x, places []float64
}

func ranksOf(x []float64) (r ranks) {
	x = slices.Clone(x)
	slices.Sort(x)
	for from, to := 0, 1; from < len(x); to++ {
		if to == len(x) || x[to] != x[from] {
			r.x, r.places = append(r.x, x[from]), append(r.places, float64(from+to-1)/float64(max(1, len(x)-1))-1)
			from = to
		}
	}
	return r
}

// placesOf interpolates between the data, and stays at their ends beyond them.
func (r ranks) placesOf(x []float64) []float64 {
	places := make([]float64, len(x))
	for i, v := range x {
		after, _ := slices.BinarySearch(r.x, v)
		if places[i] = r.places[max(0, after-1)]; after > 0 && after < len(r.x) {
			places[i] += (r.places[after] - places[i]) * (v - r.x[after-1]) / (r.x[after] - r.x[after-1])
		}
	}
	return places
}

// sharesAt are the parabolas that are 1 at the first, middle and last place, and 0 at the other two.
func sharesAt(place float64) [3]float64 {
	return [3]float64{place * (place - 1) / 2, 1 - place*place, place * (place + 1) / 2}
}

// deviations returns σ at each place.
func (varying) deviations(places, values []float64) []float64 {
	first, middle, last := math.Log(values[0]), math.Log(values[1]), math.Log(values[2])
	deviations := make([]float64, len(places))
	for i, place := range places {
		shares := sharesAt(place)
		deviations[i] = first*shares[0] + middle*shares[1] + last*shares[2]
	}
	vector.Exp(deviations, deviations)
	return deviations
}

func (varying) Range() registry.Interval { return anyValue() }

// Estimate takes Fisher's scoring steps, each of which regresses (z² − 1)/2 on the shares.
func (v varying) Estimate(curve, start []float64) ([]float64, float64) {
	const mostSteps, longestStep, settled = 30, 0.7, 1e-4
	var places, residuals []float64
	shares := make([][]float64, 3)
	for i := 0; i < len(curve); i += stride(len(curve)) {
		places, residuals = append(places, v.places[i]), append(residuals, math.Hypot((v.y[i]-curve[i])/v.bar(i), v.least))
		for j, share := range sharesAt(v.places[i]) {
			shares[j] = append(shares[j], share)
		}
	}
	values := slices.Clone(start)
	if start == nil {
		values = slices.Repeat([]float64{floats.Norm(residuals, 2) / math.Sqrt(float64(len(places)))}, 3)
	}
	regress := leastsq.Regression(shares, 1e-9)
	for range mostSteps {
		scores := v.deviations(places, values)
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
	sizes := v.deviations(v.places, values)
	if v.bars != nil {
		vector.Multiply(sizes, sizes, v.bars)
	}
	scale, logLikelihood := v.scaleOf(curve, sizes)
	floats.Scale(scale, values)
	return values, logLikelihood
}

func (v varying) Weigh(curve, values []float64, into *registry.Weights) {
	for row, deviation := range v.deviations(v.places, values) {
		into.Weight[row] = 1 / max(deviation, v.least)
	}
	v.weighGaussian(curve, into)
	into.Rows -= 2
}

func (v varying) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	deviations := v.deviations(v.ranks.placesOf(forecast.X[0]), values)
	return v.gaussianBands(forecast, func(row int) float64 { return max(deviations[row], v.least) })
}

func (varying) Describe(values []float64) string {
	return fmt.Sprintf("changes its size along x, from %s through %s to %s",
		rounded(values[0]), rounded(values[1]), rounded(values[2]))
}
