package vector_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/vector"
)

func Example() {
	y := make([]float64, 3)
	vector.Affine(y, []float64{0, 1, 2}, -1, 0)
	vector.Exp(y, y)
	fmt.Printf("%.3f\n", y)
	// Output: [1.000 0.368 0.135]
}

var specials = []float64{0, 1, -1, math.NaN(), math.Inf(1), math.Inf(-1), 5e-324, 1e-310, 1e300, -1e300, 709.4, 710, -707.9, -800, 2e13, 0.5}

func TestFunctionsAgreeWithMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	wide := func() float64 { return rng.NormFloat64() * math.Pow(10, 4*rng.Float64()-2) }
	withScratch := func(f func(dst, a, scratch []float64)) func(dst, a []float64) {
		return func(dst, a []float64) { f(dst, a, make([]float64, len(a))) }
	}
	for name, c := range map[string]struct {
		kernel func(dst, a []float64)
		scalar func(float64) float64
		draw   func() float64
		floor  float64 // errors are measured against the result, but at least this
	}{
		"exp":        {vector.Exp, math.Exp, func() float64 { return 1400*rng.Float64() - 700 }, 1e-290},
		"log":        {vector.Log, math.Log, func() float64 { return math.Exp(1400*rng.Float64() - 700) }, 0},
		"log near 1": {vector.Log, math.Log, func() float64 { return 0.5 + rng.Float64() }, 0},
		"sin":        {vector.Sin, math.Sin, func() float64 { return rng.NormFloat64() * math.Pow(10, 12*rng.Float64()-6) }, 0.5},
		"small sin":  {vector.Sin, math.Sin, rng.Float64, 0},
		"cos":        {vector.Cos, math.Cos, func() float64 { return rng.NormFloat64() * math.Pow(10, 12*rng.Float64()-6) }, 0.5},
		"cosh":       {withScratch(vector.Cosh), math.Cosh, wide, 0},
		"sinh":       {withScratch(vector.Sinh), math.Sinh, wide, 0},
		"tanh":       {withScratch(vector.Tanh), math.Tanh, wide, 0},
		"atan":       {withScratch(vector.Atan), math.Atan, wide, 0},
		"erf":        {withScratch(vector.Erf), math.Erf, wide, 0},
		"erfc":       {withScratch(vector.Erfc), math.Erfc, wide, 0.01},
		"expm1":      {vector.Expm1, math.Expm1, wide, 0},
		"ln(1+a)":    {vector.Log1p, math.Log1p, wide, 0},
		"sqrt":       {vector.Sqrt, math.Sqrt, rng.ExpFloat64, 0},
	} {
		// Each special value gets a slice of its own, since some send the whole slice down the scalar path.
		for _, special := range specials {
			a := []float64{special}
			for range 1202 {
				a = append(a, c.draw())
			}
			got := make([]float64, len(a))
			c.kernel(got, a)
			for i, v := range a {
				want := c.scalar(v)
				if strings.HasPrefix(name, "log") && v > 0 && v < 1e-307 { // math.Log is off for subnormals on amd64
					want = math.Log(v*0x1p100) - 100*math.Ln2
				}
				same := got[i] == want || math.IsNaN(got[i]) && math.IsNaN(want)
				if !same && !(math.Abs(got[i]-want) <= 5*0x1p-52*max(math.Abs(want), c.floor, 1e-290)) {
					t.Errorf("%s(%v) = %v, want %v", name, v, got[i], want)
					break
				}
			}
		}
	}
}

func TestArithmeticAtEveryLength(t *testing.T) {
	for n := range 140 {
		a, b, dot := make([]float64, n), make([]float64, n), 0.0
		for i := range a {
			a[i], b[i] = float64(3*i-7), float64(i+1)
			dot += a[i] * b[i]
		}
		if got := vector.Dot(a, b); got != dot {
			t.Errorf("Dot of %d = %v, want %v", n, got, dot)
		}
		check := func(name string, run func(dst []float64), want func(a, b float64) float64) {
			dst := append(append([]float64{}, b...), 99)
			run(dst[:n])
			for i := range a {
				if dst[i] != want(a[i], b[i]) || dst[n] != 99 {
					t.Fatalf("%s of %d: %v", name, n, dst)
				}
			}
		}
		check("Add", func(d []float64) { vector.Add(d, a, b) }, func(a, b float64) float64 { return a + b })
		check("Subtract", func(d []float64) { vector.Subtract(d, a, b) }, func(a, b float64) float64 { return a - b })
		check("Multiply", func(d []float64) { vector.Multiply(d, a, b) }, func(a, b float64) float64 { return a * b })
		check("Divide", func(d []float64) { vector.Divide(d, a, b) }, func(a, b float64) float64 { return a / b })
		check("Affine", func(d []float64) { vector.Affine(d, a, 2, 5) }, func(a, _ float64) float64 { return 2*a + 5 })
		check("AddScaled", func(d []float64) { vector.AddScaled(d, a, 2) }, func(a, b float64) float64 { return b + 2*a })
		check("Fill", func(d []float64) { vector.Fill(d, 4) }, func(_, _ float64) float64 { return 4 })
	}
}

func TestFinite(t *testing.T) {
	if !vector.Finite([]float64{1e300, -1e300, 0}) || vector.Finite([]float64{1, 2, 3, 4, math.NaN()}) || vector.Finite([]float64{math.Inf(-1)}) {
		t.Error("Finite must accept large numbers and refuse NaN and infinity")
	}
}

func BenchmarkFunctions(b *testing.B) {
	a, dst := make([]float64, 1000), make([]float64, 1000)
	for i := range a {
		a[i] = 0.01 * float64(i+1)
	}
	for name, kernel := range map[string]func(dst, a []float64){"exp": vector.Exp, "log": vector.Log, "sin": vector.Sin} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				kernel(dst, a)
			}
		})
	}
}
