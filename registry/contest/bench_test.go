package contest_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pithfit/pith/registry/contest"
)

// BenchmarkRun ranks the default classes on a peak, under each kind of noise.
func BenchmarkRun(b *testing.B) {
	reg := builtIn()
	peak := func(x float64) float64 { return 15*math.Exp(-(x-4)*(x-4)*3) + 5 }
	for _, noise := range []string{"constant", "proportional", "lognormal", "outliers", "correlated", "counts"} {
		for _, n := range []int{200, 100_000} {
			b.Run(fmt.Sprint(noise, "/", n), func(b *testing.B) {
				for b.Loop() {
					data := drawn(reg, noise, n, 0.2, peak)
					must(contest.Run(b.Context(), reg, data, contest.Entries(reg.Defaults(data), nil), contest.Options{}))
				}
			})
		}
	}
}
