package screen

import (
	"math"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// The functions here are built for speed from the vector kernels. They are accurate to the last digits of 1,
// and not of a result near 0, which is enough to sort formulas by.

// apply sets dst = f(u). No two of the slices may be the same.
func (m *Fitter) apply(f form.Func, dst, u, spare []float64) {
	switch f {
	case form.Exp:
		vector.Exp(dst, u)
	case form.Expm1:
		vector.Exp(dst, u)
		vector.Affine(dst, dst, 1, -1)
	case form.Log:
		vector.Log(dst, u)
	case form.Sin:
		vector.Sin(dst, u)
	case form.Cos:
		vector.Cos(dst, u)
	case form.Tan:
		vector.Sin(dst, u)
		vector.Cos(spare, u)
		vector.Divide(dst, dst, spare)
	case form.Asin:
		cosine := m.take()
		quadratic(cosine, u, -1, 1)
		vector.Sqrt(cosine, cosine)
		vector.Divide(cosine, u, cosine)
		vector.Atan(dst, cosine, spare)
		m.giveBack()
	case form.Acos:
		m.apply(form.Asin, dst, u, spare)
		vector.Affine(dst, dst, -1, math.Pi/2)
	case form.Atan:
		vector.Atan(dst, u, spare)
	case form.Sinh:
		m.hyperbolic(dst, u, spare, -1)
	case form.Cosh:
		m.hyperbolic(dst, u, spare, 1)
	case form.Tanh:
		m.logistic(dst, u, 2)
		vector.Affine(dst, dst, 2, -1)
	case form.Logistic:
		m.logistic(dst, u, 1)
	case form.Asinh:
		quadratic(dst, u, 1, 1)
		vector.Sqrt(dst, dst)
		vector.Add(dst, dst, u)
		vector.Log(dst, dst)
	case form.Erf:
		vector.Erfc(dst, u, spare)
		vector.Affine(dst, dst, -1, 1)
	case form.Sinc:
		vector.Sinc(dst, u)
	case form.Gauss:
		quadratic(dst, u, -1, 0)
		vector.Exp(dst, dst)
	case form.Lorentz:
		quadratic(dst, u, 1, 1)
		vector.Divide(dst, m.ones, dst)
	case form.Abs:
		for i, v := range u {
			dst[i] = math.Abs(v)
		}
	case form.Ramp:
		for i, v := range u {
			dst[i] = max(v, 0)
		}
	}
}

// slope sets dst = f′(u), given value = f(u).
func (m *Fitter) slope(f form.Func, dst, u, value, spare []float64) {
	switch f {
	case form.Exp:
		copy(dst, value)
	case form.Expm1:
		vector.Affine(dst, value, 1, 1)
	case form.Log:
		vector.Divide(dst, m.ones, u)
	case form.Sin:
		vector.Cos(dst, u)
	case form.Cos:
		vector.Sin(dst, u)
		vector.Affine(dst, dst, -1, 0)
	case form.Tan:
		quadratic(dst, value, 1, 1)
	case form.Asin:
		quadratic(dst, u, -1, 1)
		m.raise(dst, dst, -0.5, spare)
	case form.Acos:
		m.slope(form.Asin, dst, u, value, spare)
		vector.Affine(dst, dst, -1, 0)
	case form.Atan:
		m.apply(form.Lorentz, dst, u, spare)
	case form.Sinh:
		m.hyperbolic(dst, u, spare, 1)
	case form.Cosh:
		m.hyperbolic(dst, u, spare, -1)
	case form.Tanh:
		quadratic(dst, value, -1, 1)
	case form.Logistic:
		vector.Affine(dst, value, -1, 1)
		vector.Multiply(dst, dst, value)
	case form.Asinh:
		quadratic(dst, u, 1, 1)
		m.raise(dst, dst, -0.5, spare)
	case form.Erf:
		m.apply(form.Gauss, dst, u, spare)
		vector.Affine(dst, dst, 2/math.SqrtPi, 0)
	case form.Sinc:
		vector.Cos(dst, u)
		vector.Subtract(dst, dst, value)
		vector.Divide(dst, dst, u)
	case form.Gauss:
		vector.Multiply(dst, u, value)
		vector.Affine(dst, dst, -2, 0)
	case form.Lorentz:
		quadratic(dst, value, -2, 0)
		vector.Multiply(dst, dst, u)
	case form.Abs, form.Ramp:
		vector.Divide(dst, value, u)
	}
}

// quadratic sets dst = a·u² + c.
func quadratic(dst, u []float64, a, c float64) {
	vector.Multiply(dst, u, u)
	vector.Affine(dst, dst, a, c)
}

// hyperbolic sets dst = (e^u + sign·e^−u)/2.
func (m *Fitter) hyperbolic(dst, u, spare []float64, sign float64) {
	vector.Exp(dst, u)
	vector.Divide(spare, m.ones, dst)
	vector.AddScaled(dst, spare, sign)
	vector.Affine(dst, dst, 0.5, 0)
}

// logistic sets dst = 1/(1 + exp(−rate·u)).
func (m *Fitter) logistic(dst, u []float64, rate float64) {
	vector.Affine(dst, u, -rate, 0)
	vector.Exp(dst, dst)
	vector.Affine(dst, dst, 1, 1)
	vector.Divide(dst, m.ones, dst)
}

// raise sets dst = base^power. dst may be base.
func (m *Fitter) raise(dst, base []float64, power float64, spare []float64) {
	size := math.Abs(power)
	if !form.Whole(2*size) || size > 16 {
		vector.Log(dst, base)
		vector.Affine(dst, dst, power, 0)
		vector.Exp(dst, dst)
		return
	}
	product, times := base, int(size)-1
	if !form.Whole(size) {
		vector.Sqrt(spare, base)
		product, times = spare, int(size)
	} else if size == 0 {
		product = m.ones
	}
	for range times {
		vector.Multiply(spare, product, base)
		product = spare
	}
	if power < 0 {
		vector.Divide(dst, m.ones, product)
	} else {
		copy(dst, product)
	}
}

// zeroNonFinite clears the elements that are not finite, as a slope is at the tip of a cusp.
func zeroNonFinite(values []float64) {
	if vector.Finite(values) {
		return
	}
	for i, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			values[i] = 0
		}
	}
}
