package special

import (
	"math"
	"math/cmplx"
)

// MostOrder is the largest magnitude of a Bessel function's order. Past it, the value is NaN.
const MostOrder = 100

// BesselJ is the Bessel function of the first kind. A negative x needs a whole order.
func BesselJ(order, x float64) float64 {
	switch {
	case !(math.Abs(order) <= MostOrder):
		return math.NaN()
	case order == math.Trunc(order):
		return math.Jn(int(order), x)
	case !(x >= 0):
		return math.NaN()
	case x < 2:
		return besselSeries(order, x, -1, 0)
	case besselFar(order, x):
		turn := cmplx.Rect(1, x) * cmplx.Rect(1, -math.Pi*(order/2+0.25))
		return math.Sqrt(2/(math.Pi*x)) * real(turn*hankelSeries(order, complex(0, -x)))
	}
	return besselDownwards(order, x)
}

// BesselY is the Bessel function of the second kind. An order within δ of a whole one, and not whole, loses
// about log₁₀(1/δ) digits.
func BesselY(order, x float64) float64 {
	if order == math.Trunc(order) && math.Abs(order) <= MostOrder {
		return math.Yn(int(order), x)
	}
	sin, cos := math.Sincos(math.Pi * order)
	return (BesselJ(order, x)*cos - BesselJ(-order, x)) / sin
}

// BesselI is the modified Bessel function of the first kind. A negative x needs a whole order.
func BesselI(order, x float64) float64 { return BesselIScaled(order, x) * math.Exp(math.Abs(x)) }

// BesselIScaled is BesselI times exp(−|x|), which does not overflow.
func BesselIScaled(order, x float64) float64 {
	if order == math.Trunc(order) {
		order = math.Abs(order)
		if x < 0 {
			return math.Pow(-1, order) * BesselIScaled(order, -x)
		}
	}
	switch {
	case !(math.Abs(order) <= MostOrder && x >= 0):
		return math.NaN()
	case besselFar(order, x):
		return real(hankelSeries(order, complex(-x, 0))) / math.Sqrt(2*math.Pi*x)
	}
	return besselSeries(order, x, 1, -x)
}

// BesselK is the modified Bessel function of the second kind.
func BesselK(order, x float64) float64 { return BesselKScaled(order, x) * math.Exp(-x) }

// BesselKScaled is BesselK times exp(x): the integral of exp(x − x·cosh t)·cosh(νt) over t > 0. The integrand
// is so smooth that the trapezium rule gives every digit in a few dozen steps.
func BesselKScaled(order, x float64) float64 {
	order = math.Abs(order)
	switch {
	case !(order <= MostOrder && x >= 0):
		return math.NaN()
	case x == 0:
		return math.Inf(1)
	case besselFar(order, x):
		return real(hankelSeries(order, complex(x, 0))) * math.Sqrt(math.Pi/(2*x))
	}
	step := 0.6 / math.Sqrt(7+math.Hypot(x, order))
	sum, term := 0.5, 1.0
	for k := 1.0; term > 1e-17*sum; k++ {
		t := k * step
		half := math.Sinh(t / 2)
		term = math.Exp(order*t-2*x*half*half) * (1 + math.Exp(-2*order*t)) / 2
		sum += term
	}
	return step * sum
}

// besselFar reports whether hankelSeries reaches every digit before its terms start to grow.
func besselFar(order, x float64) bool { return x > 20+order*order/2 }

// hankelSeries is the asymptotic series in 1/z that all the Bessel functions share.
func hankelSeries(order float64, z complex128) complex128 {
	sum, term, inverse := complex(1, 0), complex(1, 0), 1/z
	for k := 1.0; math.Abs(real(term))+math.Abs(imag(term)) > 1e-17; k++ {
		term *= complex((4*order*order-(2*k-1)*(2*k-1))/(8*k), 0) * inverse
		sum += term
	}
	return sum
}

// besselSeries is exp(logScale) times the power series of J, for a sign of −1, or of I, for 1.
func besselSeries(order, x, sign, logScale float64) float64 {
	const large = 1e200
	sum, term := 1.0, 1.0
	for k := 1.0; k < -order || math.Abs(term) > 1e-17*math.Abs(sum); k++ {
		term *= sign * x * x / (4 * k * (k + order))
		sum += term
		if math.Abs(sum) > large {
			sum, term, logScale = sum/large, term/large, logScale+math.Log(large)
		}
	}
	// Each factor is taken as two roots, since it could be out of range when the product is not.
	power, scale := math.Pow(x/2, order/2), math.Exp(logScale/2)
	return power / math.Gamma(order+1) * (sum * scale * scale) * power
}

// besselDownwards is Miller's method for an order that is not whole. It recurs down from an order at which J is
// negligible, and finds the scale from (x/2)^f = Σ (f + 2m)·Γ(f + m)/m!·J(f + 2m, x).
func besselDownwards(order, x float64) float64 {
	whole := math.Floor(order)
	fraction, turning := order-whole, math.Max(x, whole)
	above, here := 0.0, 1e-200
	wanted, sum := 0.0, 0.0
	for k := math.Ceil(turning + 10 + 12*math.Cbrt(turning)); k >= math.Min(0, whole); k-- {
		if k == whole {
			wanted = here
		}
		if m := k / 2; m >= 0 && m == math.Trunc(m) {
			sum = (fraction+k)*here + sum*(fraction+m)/(m+1)
		}
		above, here = here, 2*(fraction+k)/x*here-above
	}
	return wanted / sum * math.Pow(x/2, fraction) / math.Gamma(fraction)
}
