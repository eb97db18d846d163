package formula_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/internal/planted"
	"github.com/pithfit/pith/registry"
)

var rounds = flag.Int("rounds", 2, "data sets to draw from each law")

func TestFindsTheBestFitWithNoStartingValues(t *testing.T) {
	for i, law := range laws {
		t.Run(law[0], func(t *testing.T) {
			t.Parallel()
			for round := range *rounds {
				rng := rand.New(rand.NewPCG(uint64(i), uint64(round)))
				n, noise := []int{40, 100, 300}[round%3], []float64{0.01, 0.05, 0.15}[rng.IntN(3)]
				c, err := planted.Law{Formula: law[0], Ranges: law[1]}.Draw(rng, n, noise)
				if err != nil {
					t.Fatal(err)
				}
				got := fit(t, law[0], c.Data)
				rss := got.Summary.Curve.RSS
				if rss > c.RSS*(1+1e-6) {
					t.Errorf("round %d (n %d, noise %g): RSS is %.4g times that of the true values", round, n, noise, rss/c.RSS)
				}
				if printed := printedRSS(t, got, c.Data); !(math.Abs(printed-rss) <= 1e-6*rss) {
					t.Errorf("round %d: %s gives RSS %.9g, not %.9g", round, formula.WithValues(got, 1, 0), printed, rss)
				}
			}
		})
	}
}

func fit(t testing.TB, text string, data *registry.Data) *registry.Fit {
	t.Helper()
	parsed, err := formula.Parse(text, make([]string, len(data.X)))
	if err != nil {
		t.Fatal(err)
	}
	fit, err := parsed.Fit(t.Context(), data)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return fit
}

// printedRSS evaluates the formula as printed, one row at a time, by other code than the fit used.
func printedRSS(t testing.TB, fit *registry.Fit, data *registry.Data) float64 {
	t.Helper()
	root, err := formula.Fitted(fit, len(data.X))
	if err != nil {
		t.Fatal(err)
	}
	var theta []float64
	for _, p := range fit.Parameters {
		theta = append(theta, p.Value)
	}
	rss := 0.0
	for row, y := range data.Y {
		r := y - root.At(theta, data.X, row)
		if data.Sigma != nil {
			r /= data.Sigma[row]
		}
		rss += r * r
	}
	return rss
}
