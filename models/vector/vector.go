// Package vector is arithmetic on slices of float64, with AVX2 and AVX-512 kernels where the processor has them and
// plain Go elsewhere. The two agree to a few ulp.
//
// Each function fills dst, and every other slice must be at least as long. dst may be one of the inputs,
// except in Sin, Cos and the functions composed from the kernels.
package vector

import "math"

// Aligned is the room to give each of several slices in one allocation, so that all start on a line of the cache.
func Aligned(length int) int { return (length + 7) &^ 7 }

// Add sets dst = a + b.
func Add(dst, a, b []float64) {
	for i := fastAdd(dst, a[:len(dst)], b[:len(dst)]); i < len(dst); i++ {
		dst[i] = a[i] + b[i]
	}
}

// Subtract sets dst = a − b.
func Subtract(dst, a, b []float64) {
	for i := fastSubtract(dst, a[:len(dst)], b[:len(dst)]); i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// Multiply sets dst = a·b.
func Multiply(dst, a, b []float64) {
	for i := fastMultiply(dst, a[:len(dst)], b[:len(dst)]); i < len(dst); i++ {
		dst[i] = a[i] * b[i]
	}
}

// Divide sets dst = a/b.
func Divide(dst, a, b []float64) {
	for i := fastDivide(dst, a[:len(dst)], b[:len(dst)]); i < len(dst); i++ {
		dst[i] = a[i] / b[i]
	}
}

// Affine sets dst = scale·a + shift.
func Affine(dst, a []float64, scale, shift float64) {
	for i := fastAffine(dst, a[:len(dst)], scale, shift); i < len(dst); i++ {
		dst[i] = scale*a[i] + shift
	}
}

// AddScaled adds scale·a to dst.
func AddScaled(dst, a []float64, scale float64) {
	for i := fastAddScaled(dst, a[:len(dst)], scale); i < len(dst); i++ {
		dst[i] += scale * a[i]
	}
}

// Fill sets every element of dst to v.
func Fill(dst []float64, v float64) {
	for i := fastFill(dst, v); i < len(dst); i++ {
		dst[i] = v
	}
}

// Dot returns Σ a·b over the length of a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum, i := 0.0, 0
	if len(a) >= 4 { // the call alone takes longer than so few products
		sum, i = fastDot(a, b)
	}
	for ; i < len(a); i++ {
		sum += a[i] * b[i]
	}
	return sum
}

// Finite reports whether a holds no NaN and no infinity.
func Finite(a []float64) bool {
	if Dot(a, a) <= math.MaxFloat64 {
		return true
	}
	for _, v := range a {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// Sqrt sets dst = √a.
func Sqrt(dst, a []float64) {
	for i := fastSqrt(dst, a[:len(dst)]); i < len(dst); i++ {
		dst[i] = math.Sqrt(a[i])
	}
}

// Exp sets dst = exp(a). A result below 10⁻³⁰⁷ may be given as 0, because subnormal numbers are slow.
func Exp(dst, a []float64) {
	for i := fastExp(dst, a[:len(dst)]); i < len(dst); i++ {
		dst[i] = math.Exp(a[i])
	}
}

// Log sets dst = ln a.
func Log(dst, a []float64) {
	for i := fastLog(dst, a[:len(dst)]); i < len(dst); i++ {
		if v := a[i]; v < 0x1p-1022 { // on amd64, math.Log misreads a subnormal
			dst[i] = math.Log(v*0x1p54) - 54*math.Ln2
		} else {
			dst[i] = math.Log(v)
		}
	}
}

// Sin sets dst = sin a.
func Sin(dst, a []float64) { wave(dst, a, 0, math.Sin) }

// Cos sets dst = cos a.
func Cos(dst, a []float64) { wave(dst, a, 0.5, math.Cos) }

func wave(dst, a []float64, turn float64, f func(float64) float64) {
	done, special := fastSin(dst, a[:len(dst)], turn)
	if special { // some are too large for the kernel's reduction by π
		done = 0
	}
	for i := done; i < len(dst); i++ {
		dst[i] = f(a[i])
	}
}
