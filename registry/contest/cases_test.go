package contest_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// seeded is n rows on 0 to 10, each drawn in turn by y.
func seeded(n int, seed uint64, y func(x float64, random *rand.Rand) float64) *registry.Data {
	random := rand.New(rand.NewPCG(seed, 18))
	data := &registry.Data{X: [][]float64{make([]float64, n)}, Y: make([]float64, n)}
	for i := range n {
		data.X[0][i] = 10 * float64(i) / float64(n-1)
		data.Y[i] = y(data.X[0][i], random)
	}
	return data
}

// scattered is seeded rows of a curve under Gaussian noise.
func scattered(n int, seed uint64, sigma float64, f func(x float64) float64) *registry.Data {
	return seeded(n, seed, func(x float64, random *rand.Rand) float64 { return f(x) + sigma*random.NormFloat64() })
}

// unasked ranks the classes in a list as defaults, which pay for their names.
func unasked(data *registry.Data, noise, ids string) *contest.Outcome {
	reg := builtIn()
	entries := contest.Entries(classes(reg, strings.Fields(ids)...), nil)
	return must(contest.Run(context.Background(), reg, data, entries, contest.Options{Noise: noise}))
}

// asked ranks the classes in a list as ones that the user has named.
func asked(data *registry.Data, noise, ids string) *contest.Outcome {
	reg := builtIn()
	return run(reg, data, classes(reg, strings.Fields(ids)...), contest.Options{Noise: noise})
}

func wantWinner(t *testing.T, outcome *contest.Outcome, id, noise string) {
	t.Helper()
	standings := outcome.By("nml")
	if len(standings.Rows) == 0 {
		t.Fatalf("nothing is ranked: %v", standings.Unranked)
	}
	if got := standings.Rows[0].Info.ID; got != id || outcome.Noise != noise {
		t.Errorf("%s wins under %s noise, want %s under %s", got, outcome.Noise, id, noise)
	}
}
