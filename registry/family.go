package registry

import (
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// kin is how a candidate stands to the others. Each field is the index of the candidate that stands for a group.
type kin struct {
	family int // those that the data cannot tell apart
	curve  int // those of the family that are the same between and near the data too
}

// familyRows bounds the rows at which two curves are compared. Their likelihoods, which must agree too, speak
// for the rows in between.
const familyRows = 4096

// likeness is how close two fits are at the data.
type likeness struct {
	nats   float64 // between their log-likelihoods
	noises float64 // between their fitted values, in units of the noise
}

// The data cannot choose between fits that are this close.
const (
	closeNoises   = 0.25
	collapsedNats = 0.1
	closeNats     = 1
)

// partedNoises is how far apart, away from the data, two such fits must be to give different answers.
const partedNoises = 2

// families groups the candidates. A family has as many free parameters and the same fitted values, or values
// that are all but the same from curves that part ways where there are no data. A collapsed fit goes with the
// simplest class that it has all but become.
func families(data *Data, candidates []Candidate) []kin {
	kins := make([]kin, len(candidates))
	var fitted []int
	for i, candidate := range candidates {
		if kins[i] = (kin{i, i}); candidate.Fit != nil {
			fitted = append(fitted, i)
		}
	}
	if len(fitted) < 2 {
		return kins
	}
	size := func(i int) int { return candidates[i].Fit.Summary.FreeParameters() }
	slices.SortStableFunc(fitted, func(i, j int) int { return size(i) - size(j) })
	compare := newComparison(data)
	for at, i := range fitted {
		for _, j := range fitted[:at] {
			if kins[j].curve != j {
				continue
			}
			related, parted := compare.relate(candidates[j].Fit, candidates[i].Fit)
			if related && !parted {
				kins[i] = kins[j]
				break
			}
			if related && kins[i].family == i {
				kins[i].family = kins[j].family
			}
		}
	}
	return kins
}

// comparison evaluates fits at the data and away from them, each at most once.
type comparison struct {
	rows         int
	atData, away func(*Fit) []float64
}

func newComparison(data *Data) comparison {
	x := make([][]float64, len(data.X))
	for j, column := range data.X {
		for i := 0; i < len(column); i += data.Len()/familyRows + 1 {
			x[j] = append(x[j], column[i])
		}
	}
	return comparison{data.Len(), valuesAt(x), valuesAt(awayFrom(x))}
}

func valuesAt(x [][]float64) func(*Fit) []float64 {
	known := map[*Fit][]float64{}
	return func(f *Fit) []float64 {
		if _, ok := known[f]; !ok && x != nil {
			known[f], _ = guarded(func() ([]float64, error) { return f.Values(x), nil })
		}
		return known[f]
	}
}

// awayFrom returns places across one x, and a little past both its ends but not across zero.
func awayFrom(x [][]float64) [][]float64 {
	const places, beyond = 48, 0.1
	if len(x) != 1 {
		return nil
	}
	low, high := floats.Min(x[0]), floats.Max(x[0])
	from, to := low-beyond*(high-low), high+beyond*(high-low)
	if low >= 0 {
		from = max(from, 0.9*low)
	}
	return [][]float64{floats.Span(make([]float64, places), from, to)}
}

// relate says whether b is of the family of a, which has no more parameters, and whether it is another curve.
func (c comparison) relate(a, b *Fit) (related, parted bool) {
	if a.Summary.Curve == nil {
		return reflect.DeepEqual(a.Summary, b.Summary), false
	}
	if a.isVersion1() && b.isVersion1() {
		return c.shareRowInVersion1(a, b), false
	}
	if b.Collapsed && c.within(a, b, likeness{collapsedNats, closeNoises}) {
		return true, false
	}
	if a.Summary.Curve.P != b.Summary.Curve.P {
		return false, false
	}
	if c.within(a, b, c.identical()) {
		return true, c.part(a, b, closeNoises)
	}
	parted = c.within(a, b, likeness{closeNats, closeNoises}) && c.part(a, b, partedNoises)
	return parted, parted
}

// identical is how closely two searches for one curve agree. A fit is finished to a small share of its standard
// errors and not to the last digit, and over very many rows to a larger one.
func (c comparison) identical() likeness {
	n := float64(c.rows)
	if c.rows > 4*familyRows {
		return likeness{5e-6 * n, 0.3 / math.Sqrt(n)}
	}
	return likeness{max(0.01, 5e-6*n), 0.03 / math.Sqrt(n)}
}

func (c comparison) within(a, b *Fit, limit likeness) bool {
	if a.Exact() && b.Exact() {
		return true
	}
	nats := float64(c.rows) / 2 * math.Log(a.Summary.Curve.ScoredRSS()/b.Summary.Curve.ScoredRSS())
	if a.Scatter != nil && b.Scatter != nil {
		nats = a.Scatter.LogLikelihood - b.Scatter.LogLikelihood
	}
	// Rounding in the fitted values shows in the likelihood, once y varies little about a large offset.
	rounding := min(closeNats, a.Summary.Curve.resolution()*a.Summary.Curve.Reach/a.Summary.Curve.Sigma())
	return math.Abs(nats) <= limit.nats+rounding && agree(c.atData(a), c.atData(b), limit.noises*a.Noise, a)
}

func (c comparison) part(a, b *Fit, noises float64) bool {
	const sixDigits = 1e-6 // for exact fits, which have no noise to measure against
	here := c.atData(a)
	allowed := noises*a.Noise + sixDigits*(floats.Max(here)-floats.Min(here))
	return c.away(a) != nil && !agree(c.away(a), c.away(b), allowed, a)
}

// agree allows for the rounding in a fit as well as noise. Curves agree where neither has a value.
func agree(a, b []float64, within float64, fit *Fit) bool {
	if len(a) == 0 || len(a) != len(b) {
		return false
	}
	largest, furthest := 0.0, 0.0
	for i := range a {
		if !math.IsNaN(a[i]) || !math.IsNaN(b[i]) {
			largest, furthest = max(largest, math.Abs(a[i])), max(furthest, math.Abs(a[i]-b[i]))
		}
	}
	return furthest <= within+fit.Summary.Curve.resolution()*largest
}
