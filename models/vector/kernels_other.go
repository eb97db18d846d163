//go:build !amd64 || purego

package vector

// With no kernels, the loops in vector.go do all the work.

func fastAdd(_, _, _ []float64) int                 { return 0 }
func fastSubtract(_, _, _ []float64) int            { return 0 }
func fastMultiply(_, _, _ []float64) int            { return 0 }
func fastDivide(_, _, _ []float64) int              { return 0 }
func fastAffine(_, _ []float64, _, _ float64) int   { return 0 }
func fastAddScaled(_, _ []float64, _ float64) int   { return 0 }
func fastFill(_ []float64, _ float64) int           { return 0 }
func fastDot(_, _ []float64) (float64, int)         { return 0, 0 }
func fastPolynomial(_, _, _ []float64) int          { return 0 }
func fastSqrt(_, _ []float64) int                   { return 0 }
func fastExp(_, _ []float64) int                    { return 0 }
func fastLog(_, _ []float64) int                    { return 0 }
func fastSin(_, _ []float64, _ float64) (int, bool) { return 0, false }

func fastReflect(_ [][]float64, _ int, _ [][]float64, _ float64, _ []float64, _ float64) int {
	return 0
}

func fastDots(sums *[4]float64, _, _, _, _, _ []float64) int {
	clear(sums[:])
	return 0
}
