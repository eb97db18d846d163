package special

import (
	"math"
	"math/cmplx"
)

// Voigt is the convolution of a Gaussian of standard deviation |sigma| with a Lorentzian of half-width |gamma|.
// Its area is 1.
func Voigt(x, sigma, gamma float64) float64 {
	if gamma == 0 {
		return math.Exp(-x*x/(2*sigma*sigma)) / (math.Abs(sigma) * math.Sqrt(2*math.Pi))
	}
	value, _, _ := voigtComplex(x, math.Abs(sigma), math.Abs(gamma))
	return real(value)
}

// VoigtSlopes returns the derivatives of Voigt in each of its arguments. That in sigma is from the heat equation.
func VoigtSlopes(x, sigma, gamma float64) (byX, bySigma, byGamma float64) {
	_, slope, curvature := voigtComplex(x, math.Abs(sigma), math.Abs(gamma))
	return real(slope), sigma * real(curvature), -math.Copysign(1, gamma) * imag(slope)
}

// voigtComplex returns the analytic function of z = x + iγ whose real part is the profile, and two derivatives.
func voigtComplex(x, sigma, gamma float64) (value, slope, curvature complex128) {
	z, variance := complex(x, gamma), complex(sigma*sigma, 0)
	if cmplx.Abs(z) > 12*sigma { // in the wings, a series in σ²/z² is quicker and its derivatives do not cancel
		term, ratio := 1i/(math.Pi*z), variance/(z*z)
		for k := 1; k < 36; k += 2 {
			odd := complex(float64(k), 0)
			value, slope, curvature = value+term, slope-odd*term, curvature+odd*(odd+1)*term
			term *= odd * ratio
		}
		return value, slope / z, curvature / (z * z)
	}
	unit := sigma * math.Sqrt2
	value = faddeeva(x/unit, gamma/unit) / complex(unit*math.SqrtPi, 0)
	slope = (1i/math.Pi - z*value) / variance
	return value, slope, -(value + z*slope) / variance
}

// faddeeva is w(z) = (i/π)∫exp(−t²)/(z − t) dt at z = x + iy, for y ≥ 0. It is the trapezium rule, with x midway
// between two nodes, and the residue of the pole that the rule misses.
func faddeeva(x, y float64) complex128 {
	const step, nodes = 0.5, 13
	nearest := math.Mod(x+step/2, step)
	var sum complex128
	for k := -nodes; k <= nodes; k++ {
		t := nearest + float64(k)*step
		weight := math.Exp(-t*t) / ((x-t)*(x-t) + y*y)
		sum += complex(weight*y, weight*(x-t))
	}
	sum *= step / math.Pi
	if z := complex(x, y); y < math.Pi/step {
		sum += cmplx.Exp(-z*z) * complex(2/(1+math.Exp(2*math.Pi*y/step)), 0)
	}
	return sum
}
