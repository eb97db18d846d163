package contest

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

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

// Comparison evaluates fits at the data and away from them, each at most once.
type Comparison struct {
	rows         int
	atData, away func(*registry.Fit) []float64
}

func newComparison(data *registry.Data) *Comparison {
	x := rowset.Thin(data.X, familyRows)
	return &Comparison{data.Len(), valuesAt(x), valuesAt(awayFrom(x))}
}

func valuesAt(x [][]float64) func(*registry.Fit) []float64 {
	known := map[*registry.Fit][]float64{}
	return func(f *registry.Fit) []float64 {
		defer func() { _ = recover() }() // a plug-in's curve that panics agrees with no other
		if _, ok := known[f]; !ok && x != nil {
			known[f] = f.Values(x)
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

func relate(c *Comparison, a, b *registry.Fit) (related, parted bool) {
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
func (c *Comparison) identical() likeness {
	n := float64(c.rows)
	if c.rows > 4*familyRows {
		return likeness{5e-6 * n, 0.3 / math.Sqrt(n)}
	}
	return likeness{max(0.01, 5e-6*n), 0.03 / math.Sqrt(n)}
}

func (c *Comparison) within(a, b *registry.Fit, limit likeness) bool {
	if a.Exact() && b.Exact() {
		return true
	}
	nats := float64(c.rows) / 2 * math.Log(a.Summary.Curve.ScoredRSS()/b.Summary.Curve.ScoredRSS())
	if a.Scatter != nil && b.Scatter != nil {
		nats = a.Scatter.LogLikelihood - b.Scatter.LogLikelihood
	}
	// Rounding in the fitted values shows in the likelihood, once y varies little about a large offset.
	rounding := min(closeNats, a.Summary.Curve.Rounding()*a.Summary.Curve.Reach/a.Summary.Curve.Sigma())
	return math.Abs(nats) <= limit.nats+rounding && c.Agree(a, b, limit.noises)
}

// Agree reports whether two curves are within some multiple of the first one's noise at the data.
func (c *Comparison) Agree(a, b *registry.Fit, noises float64) bool {
	return agree(c.atData(a), c.atData(b), noises*a.Noise, a)
}

func (c *Comparison) part(a, b *registry.Fit, noises float64) bool {
	const sixDigits = 1e-6 // for exact fits, which have no noise to measure against
	here := c.atData(a)
	allowed := noises*a.Noise + sixDigits*(floats.Max(here)-floats.Min(here))
	return c.away(a) != nil && !agree(c.away(a), c.away(b), allowed, a)
}

// agree allows for the rounding in a fit as well as noise. Curves agree where neither has a value.
func agree(a, b []float64, within float64, fit *registry.Fit) bool {
	if len(a) == 0 || len(a) != len(b) {
		return false
	}
	largest, furthest := 0.0, 0.0
	for i := range a {
		if !math.IsNaN(a[i]) || !math.IsNaN(b[i]) {
			largest, furthest = max(largest, math.Abs(a[i])), max(furthest, math.Abs(a[i]-b[i]))
		}
	}
	return furthest <= within+fit.Summary.Curve.Rounding()*largest
}
