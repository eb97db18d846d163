package special_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/special"
)

func checkNear(t *testing.T, got, want, tolerance float64, what ...any) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%v: got %v, want %v", what, got, want)
	}
}

// The Wronskians tie each kind to another that is computed in a different way, in every range of x.
func TestBesselFunctions(t *testing.T) {
	for _, n := range []float64{-2.7, -0.5, 0, 0.3, 1, 2.5, 7.2, 30.5} {
		for _, x := range []float64{0.3, 1.9, 2.1, 9, 19, 23, 60, 600} {
			jy := special.BesselJ(n+1, x)*special.BesselY(n, x) - special.BesselJ(n, x)*special.BesselY(n+1, x)
			checkNear(t, jy, 2/(math.Pi*x), 1e-8, "J and Y", n, x)
			ik := special.BesselI(n, x)*special.BesselK(n+1, x) + special.BesselI(n+1, x)*special.BesselK(n, x)
			checkNear(t, ik, 1/x, 1e-8, "I and K", n, x)
		}
	}
	for _, x := range []float64{1e-3, 1, 5, 40} {
		checkNear(t, special.BesselJ(0.5, x), math.Sqrt(2/(math.Pi*x))*math.Sin(x), 1e-13, "J", x)
		checkNear(t, special.BesselI(0.5, x), math.Sqrt(2/(math.Pi*x))*math.Sinh(x), 1e-13, "I", x)
		checkNear(t, special.BesselKScaled(0.5, x), math.Sqrt(math.Pi/(2*x)), 1e-13, "K", x)
		checkNear(t, special.BesselI(1, -x), -special.BesselI(1, x), 0, "odd I", x)
	}
}

func TestLambertW(t *testing.T) {
	for _, w := range []float64{-0.99, -0.5, -1e-6, 1e-12, 1e-4, 1, 30, 700} {
		checkNear(t, special.LambertW(w*math.Exp(w)), w, 1e-13, "upper")
	}
	for _, w := range []float64{-1.01, -2, -30, -700} {
		checkNear(t, special.LambertWLower(w*math.Exp(w)), w, 1e-13, "lower")
	}
	if !math.IsNaN(special.LambertW(-0.4)) || !math.IsNaN(special.LambertWLower(0.1)) {
		t.Error("there is a value outside the domain")
	}
}

func TestVoigtIsTheConvolution(t *testing.T) {
	const sigma, step = 0.7, 0.004
	for _, gamma := range []float64{0.03, 0.5, 6, 20} {
		for _, x := range []float64{0, -0.4, 2, 8, 9, 50} {
			want := 0.0
			for k := -1700; k <= 1700; k++ {
				u := float64(k) * step
				want += step * special.Voigt(u, sigma, 0) * gamma / (math.Pi * ((x-u)*(x-u) + gamma*gamma))
			}
			checkNear(t, special.Voigt(x, sigma, gamma), want, 1e-12, x, gamma)
		}
	}
	checkNear(t, special.Voigt(1, 0, 2), 2/(5*math.Pi), 1e-15, "Lorentzian")
}
