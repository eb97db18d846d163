package distribution

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Misfit reports whether the values depart from a fitted law by more than chance would, one time in a thousand.
//
// It is Neyman's smooth test. Under the true law, a value's cumulative chance is even from 0 to 1, so each Legendre
// polynomial of it has a mean of 0. A rounded value or a limit gives the polynomial's mean over its cell.
func Misfit(fit *registry.Fit) bool {
	const degree, level = 8, 1e-3
	m := Of(fit)
	if m.Edges != nil {
		return false
	}
	var sums [degree]float64
	size := 0.0
	for g, s := range m.tallies.coarse {
		law := m.Family.Law(rowset.Gather(fit.Theta(), m.places[g]))
		add := func(count, low, high float64) {
			means := meanLegendre(2*low-1, 2*high-1, degree)
			for k := range sums {
				sums[k] += count * means[k]
			}
			size += count
		}
		for i, v := range s.Measured.Values {
			add(s.Measured.Counts[i], law.CDF(v-s.Step/2), law.CDF(v+s.Step/2))
		}
		for i, limit := range s.Below.Values {
			add(s.Below.Counts[i], 0, law.CDF(limit))
		}
		for i, limit := range s.Above.Values {
			add(s.Above.Counts[i], law.CDF(limit), 1)
		}
	}
	statistic := 0.0
	for k, sum := range sums {
		statistic += float64(2*k+3) * sum * sum / size
	}
	// Each fitted parameter takes up most of a degree of freedom.
	return distuv.ChiSquared{K: float64(degree - min(m.Family.Free(), 3) + 1)}.Survival(statistic) < level
}

// meanLegendre has the means between two points of P₁ to Pₙ, from (2k+1)·Pₖ = P′ₖ₊₁ − P′ₖ₋₁.
func meanLegendre(low, high float64, n int) []float64 {
	const narrow = 1e-6
	polynomials := func(x float64) []float64 {
		p := []float64{1, x}
		for k := 1.0; len(p) < n+2; k++ {
			p = append(p, ((2*k+1)*x*p[len(p)-1]-k*p[len(p)-2])/(k+1))
		}
		return p
	}
	from, to := polynomials(low), polynomials(high)
	if math.Abs(high-low) < narrow {
		return from[1 : n+1]
	}
	means := make([]float64, n)
	for k := 1; k <= n; k++ {
		means[k-1] = (to[k+1] - to[k-1] - from[k+1] + from[k-1]) / (float64(2*k+1) * (high - low))
	}
	return means
}
