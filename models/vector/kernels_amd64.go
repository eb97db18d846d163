//go:build !purego

package vector

import "golang.org/x/sys/cpu"

// Each kernel handles the longest prefix that is a multiple of four and returns its length, which is 0
// if the processor lacks AVX2 or FMA.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA //nolint:unused // read by the assembly

// The commonest kernels take long slices eight at a time, where AVX-512 does not slow the clock. That is so of the
// processors that have VBMI2.
var hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2 //nolint:unused // read by the assembly

//go:noescape
func fastAdd(dst, a, b []float64) (done int)

//go:noescape
func fastSubtract(dst, a, b []float64) (done int)

//go:noescape
func fastMultiply(dst, a, b []float64) (done int)

//go:noescape
func fastDivide(dst, a, b []float64) (done int)

//go:noescape
func fastAffine(dst, a []float64, scale, shift float64) (done int)

//go:noescape
func fastAddScaled(dst, a []float64, scale float64) (done int)

//go:noescape
func fastFill(dst []float64, v float64) (done int)

//go:noescape
func fastDot(a, b []float64) (sum float64, done int)

//go:noescape
func fastDots(sums *[4]float64, a, b, c, d, e []float64) (done int)

// fastReflect handles whole columns, and returns how many.
//
//go:noescape
func fastReflect(tops [][]float64, place int, tails [][]float64, head float64, tail []float64, scale float64) (done int)

// fastPolynomial works on sixteen elements at a time.
//
//go:noescape
func fastPolynomial(dst, a, coefficients []float64) (done int)

//go:noescape
func fastSqrt(dst, a []float64) (done int)

//go:noescape
func fastExp(dst, a []float64) (done int)

//go:noescape
func fastLog(dst, a []float64) (done int)

// fastSin computes sin(a + π·turn), for turn 0 or ½.
//
//go:noescape
func fastSin(dst, a []float64, turn float64) (done int, special bool)
