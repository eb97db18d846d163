package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
)

// Binomial is the share of some trials that succeed, each with chance f. With no totals, each row is one trial.
type Binomial struct {
	// Extra lets the chance itself vary from row to row, so that the trials in a row have some correlation.
	// That is the beta-binomial distribution.
	Extra bool
}

// Info describes the model.
func (b Binomial) Info() registry.NoiseInfo {
	if b.Extra {
		return registry.NoiseInfo{
			ID: "binomial+extra", Name: "Binomial, more spread", Parameters: []string{"correlation"}, Price: rarePrice,
			About: "Successes that scatter more than independent trials do: the beta-binomial.", Discrete: true,
			Quasi: true,
		}
	}
	return registry.NoiseInfo{
		ID: "binomial", Name: "Binomial", Price: usualPrice, Discrete: true,
		About: "y is a yes or a no, or successes out of a total, and the curve is their chance.",
	}
}

// Suits is certain of data with totals, and of a y that is all 0 and 1.
func (b Binomial) Suits(data *registry.Data) registry.Suitability {
	hasTotals := data.OutOf != nil && floats.Max(data.OutOf) > 1
	if hasTotals || !b.Extra && data.IsChance() {
		return registry.Certain
	}
	return registry.Unsuited
}

// On refuses a y that has no totals and is not 0 or 1.
func (b Binomial) On(data *registry.Data) (registry.Noise, error) {
	noise := binomial{shares: data.Y, totals: data.OutOf, extra: b.Extra, typical: 1}
	if data.OutOf != nil {
		noise.typical = math.Round(median(data.OutOf))
	}
	for i, y := range data.Y {
		if data.OutOf == nil && y != 0 && y != 1 {
			return nil, fmt.Errorf("y must be 0 or 1 unless it has a column of totals, and %s has %g", data.RowName(i), y)
		}
		total := noise.total(i)
		noise.logWays += lnGamma(total+1) - lnGamma(y*total+1) - lnGamma((1-y)*total+1)
	}
	return noise, nil
}

// Draw makes shares of the totals of clean, or of one trial a row. With Extra, size is the correlation.
func (b Binomial) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	for i, f := range clean.Y {
		if !(f >= 0 && f <= 1) {
			return nil, fmt.Errorf("a chance must be from 0 to 1, and %s has %g", clean.RowName(i), f)
		}
	}
	noise := binomial{totals: clean.OutOf}
	return drawn(clean, func(row int, f float64) float64 {
		if b.Extra && size > 0 && size < 1 && f > 0 && f < 1 {
			f = distuv.Beta{Alpha: f * (1/size - 1), Beta: (1 - f) * (1/size - 1), Src: random}.Rand()
		}
		if !(f > 0 && f < 1) {
			return math.Round(f)
		}
		return distuv.Binomial{N: noise.total(row), P: f, Src: random}.Rand() / noise.total(row)
	}), nil
}

type binomial struct {
	shares, totals []float64
	extra          bool
	typical        float64 // total
	logWays        float64 // Σ ln (total choose successes)
}

func (b binomial) total(row int) float64 {
	if b.totals == nil {
		return 1
	}
	return b.totals[row]
}

func (b binomial) correlation(values []float64) float64 {
	if b.extra {
		return values[0]
	}
	return 0
}

func (binomial) Range() registry.Interval { return registry.Interval{Low: 0, High: 1} }

// logTrial is the mean logarithm of the chance of a row's trials, or −Inf if they could not have come out so.
func logTrial(share, chance float64) float64 {
	if !(chance >= 0 && chance <= 1) {
		return impossible()
	}
	log := 0.0
	if share > 0 {
		log += share * math.Log(chance)
	}
	if share < 1 {
		log += (1 - share) * math.Log1p(-chance)
	}
	return log
}

// logOrdered is the log-likelihood of every step-th row's trials, in one particular order.
func (b binomial) logOrdered(curve []float64, correlation float64, step int) float64 {
	sum, size := 0.0, 1/correlation-1
	rising := func(from, count float64) float64 { // ln of from·(from + 1)·…, with count factors
		if count == 0 {
			return 0
		}
		return lnGamma(from+count) - lnGamma(from)
	}
	for i := 0; i < len(curve); i += step {
		share, chance, total := b.shares[i], curve[i], b.total(i)
		if plain := total * logTrial(share, chance); correlation == 0 || math.IsInf(plain, -1) {
			sum += plain
		} else {
			sum += rising(chance*size, share*total) + rising((1-chance)*size, (1-share)*total) - rising(size, total)
		}
	}
	return sum
}

func (b binomial) Estimate(curve, start []float64) ([]float64, float64) {
	if !b.extra {
		return nil, b.logWays + b.logOrdered(curve, 0, 1)
	}
	from := math.Log(0.02)
	if start != nil {
		from = math.Log(start[0])
	}
	at := func(log float64) float64 { return b.logOrdered(curve, math.Exp(log), stride(len(curve))) }
	correlation := math.Exp(climb(at, from, registry.Interval{Low: math.Log(1e-6), High: math.Log(0.9)}, 1))
	return []float64{correlation}, b.logWays + b.logOrdered(curve, correlation, 1)
}

// Weigh counts each row as the number of independent trials that it is worth.
func (b binomial) Weigh(curve, values []float64, into *registry.Weights) {
	into.Loss, into.Rows, into.Inflation = 0, math.Inf(1), 1
	if b.extra {
		into.Rows = float64(len(curve))
	}
	for i, chance := range curve {
		worth := b.total(i) / (1 + (b.total(i)-1)*b.correlation(values))
		into.Loss -= worth * logTrial(b.shares[i], chance)
		into.Residual[i], into.Weight[i] = b.shares[i]-chance, math.Sqrt(worth/max(chance*(1-chance), leastVariance))
	}
}

// Bands takes the chance's interval on the scale of its odds. A new row has the median number of trials.
func (b binomial) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	t := reach(forecast)
	for i, chance := range forecast.Y {
		stderr := forecast.StdErr[i]
		if math.IsNaN(chance + stderr) {
			confidence, prediction = append(confidence, undefined()), append(prediction, undefined())
			continue
		}
		chance = b.Range().Clamp(chance)
		yes, no := positiveInterval(chance, t*stderr), positiveInterval(1-chance, t*stderr)
		low, high := yes.Low/(yes.Low+no.High), yes.High/(yes.High+no.Low)
		confidence = append(confidence, registry.Interval{Low: low, High: high})
		prediction = append(prediction, b.shareInterval(chance, stderr, b.correlation(values)*forecast.Inflation))
	}
	return confidence, prediction
}

// shareInterval holds at least 95% of the shares in a binomial whose trials are as few as make up for their
// correlation, and for the doubt about the chance.
func (b binomial) shareInterval(chance, stderr, correlation float64) registry.Interval {
	chance = max(leastVariance, min(chance, 1-leastVariance))
	correlation = min(1, correlation+stderr*stderr/(chance*(1-chance)))
	trials := max(1, math.Round(b.typical/(1+(b.typical-1)*correlation)))
	cdf := func(count float64) float64 { return mathext.RegIncBeta(trials-count, count+1, 1-chance) }
	whole := func(level float64) float64 {
		return math.Round(wholeQuantile(cdf, level, trials)/trials*b.typical) / b.typical
	}
	return registry.Interval{Low: whole(tail), High: whole(1 - tail)}
}

func (b binomial) Describe([]float64) string {
	if b.extra {
		return "is binomial, with more spread than independent trials have"
	}
	return "is binomial"
}
