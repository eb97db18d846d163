package vector

import "math"

// The functions here are composed from the kernels. dst must not be a, and scratch is overwritten.

// Polynomial sets dst = Σ coefficients[k]·a^k.
func Polynomial(dst, a, coefficients []float64) {
	for i := fastPolynomial(dst, a[:len(dst)], coefficients); i < len(dst); i++ {
		sum := 0.0
		for k := len(coefficients) - 1; k >= 0; k-- {
			sum = sum*a[i] + coefficients[k]
		}
		dst[i] = sum
	}
}

// patch applies f wherever |a| is outside the range in which a composed formula is accurate.
func patch(dst, a []float64, least, most float64, f func(float64) float64) {
	for i, v := range a[:len(dst)] {
		if size := math.Abs(v); !(size >= least && size <= most) {
			dst[i] = f(v)
		}
	}
}

// hyperbolic sets dst = (e^a + sign·e^−a)/2.
func hyperbolic(dst, a, scratch []float64, sign float64) {
	scratch = scratch[:len(dst)]
	Exp(dst, a)
	Fill(scratch, sign/2)
	Divide(scratch, scratch, dst)
	AddScaled(scratch, dst, 0.5)
	copy(dst, scratch)
}

// Cosh sets dst = cosh a.
func Cosh(dst, a, scratch []float64) {
	hyperbolic(dst, a, scratch, 1)
	patch(dst, a, 0, 700, math.Cosh)
}

// Sinh sets dst = sinh a.
func Sinh(dst, a, scratch []float64) {
	hyperbolic(dst, a, scratch, -1)
	patch(dst, a, 0.5, 700, math.Sinh)
}

// Tanh sets dst = tanh a, as 1 − 2/(e^2a + 1).
func Tanh(dst, a, scratch []float64) {
	scratch = scratch[:len(dst)]
	Affine(dst, a, 2, 0)
	Exp(dst, dst)
	Affine(dst, dst, 1, 1)
	Fill(scratch, 2)
	Divide(dst, scratch, dst)
	Affine(dst, dst, -1, 1)
	patch(dst, a, 0.5, math.Inf(1), math.Tanh)
}

// Expm1 sets dst = e^a − 1.
func Expm1(dst, a []float64) {
	Exp(dst, a)
	Affine(dst, dst, 1, -1)
	patch(dst, a, 0.5, 700, math.Expm1)
}

// Log1p sets dst = ln(1 + a).
func Log1p(dst, a []float64) {
	Affine(dst, a, 1, 1)
	Log(dst, dst)
	patch(dst, a, 0.5, math.Inf(1), math.Log1p)
}

// Sinc sets dst = sin(a)/a, which is 1 at 0.
func Sinc(dst, a []float64) {
	Sin(dst, a)
	Divide(dst, dst, a)
	patch(dst, a, 1e-300, math.Inf(1), func(v float64) float64 { return 1 - v*v })
}

// atanSeries is 4·atan(t)/t in powers of t², as far as matters for |t| ≤ tan(π/8).
var atanSeries = [...]float64{
	4.0 / 1, -4.0 / 3, 4.0 / 5, -4.0 / 7, 4.0 / 9, -4.0 / 11, 4.0 / 13, -4.0 / 15, 4.0 / 17, -4.0 / 19,
	4.0 / 21, -4.0 / 23, 4.0 / 25, -4.0 / 27, 4.0 / 29, -4.0 / 31, 4.0 / 33, -4.0 / 35, 4.0 / 37, -4.0 / 39,
}

// Atan sets dst = atan a. It halves the angle twice, by t → t/(1 + √(1 + t²)), and sums the series.
func Atan(dst, a, scratch []float64) {
	scratch = scratch[:len(dst)]
	from := a
	for range 2 {
		Multiply(dst, from, from)
		Affine(dst, dst, 1, 1)
		Sqrt(dst, dst)
		Affine(dst, dst, 1, 1)
		Divide(scratch, from, dst)
		from = scratch
	}
	Multiply(dst, scratch, scratch)
	Polynomial(dst, dst, atanSeries[:])
	Multiply(dst, dst, scratch)
	patch(dst, a, 0, 1e150, math.Atan)
}

// erfcSeries is the polynomial in t = (u − 4)/(u + 4) that equals (u + 4)·exp(u²)·erfc(u) at the 24
// Chebyshev points of t in (−1, 1).
var erfcSeries = [...]float64{
	1.095995661000491, -0.976548729080882, 0.7732087022652305, -0.5408538313132359,
	0.33085158787832425, -0.1740109372398951, 0.0763815149035804, -0.02637005334114636,
	0.006112055709425008, -0.0002809588561761663, -0.00045505297648525974, 0.0001768127558246703,
	-3.634189815734297e-06, -1.8860623869611058e-05, 4.692357838082307e-06, 1.423490191441101e-06,
	-8.436204025935691e-07, -7.434152285505024e-08, 1.2250562055092748e-07, -3.182121907694927e-10,
	-1.5265540766876378e-08, 7.222424596989434e-10, 1.2056126062974666e-09, -7.944018485510838e-11,
}

// tail sets dst = erfc|a|. Rounding a² costs a² ulp, where the result is already below e^−a².
func tail(dst, a, scratch []float64) {
	scratch = scratch[:len(dst)]
	for i := range dst {
		scratch[i] = 1 / (math.Abs(a[i]) + 4)
	}
	Affine(dst, scratch, -8, 1)
	Polynomial(dst, dst, erfcSeries[:])
	Multiply(dst, dst, scratch)
	Multiply(scratch, a, a)
	Affine(scratch, scratch, -1, 0)
	Exp(scratch, scratch)
	Multiply(dst, dst, scratch)
}

// Erfc sets dst = erfc a.
func Erfc(dst, a, scratch []float64) {
	tail(dst, a, scratch)
	for i := range dst {
		if a[i] < 0 {
			dst[i] = 2 - dst[i]
		}
	}
}

// Erf sets dst = erf a.
func Erf(dst, a, scratch []float64) {
	tail(dst, a, scratch)
	for i := range dst {
		dst[i] = math.Copysign(1-dst[i], a[i])
	}
	patch(dst, a, 0.5, math.Inf(1), math.Erf)
}
