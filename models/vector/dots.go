package vector

// Dots sets dst[k] = Σ a·others[k] over the length of a. It reads a once for every four of the others, and is up
// to twice as fast as a Dot for each.
func Dots(dst, a []float64, others [][]float64) {
	k := 0
	for ; k+4 <= len(others); k += 4 {
		sums, four := (*[4]float64)(dst[k:]), others[k:k+4]
		done := fastDots(sums, a, four[0][:len(a)], four[1][:len(a)], four[2][:len(a)], four[3][:len(a)])
		for i := done; i < len(a); i++ {
			for j, b := range four {
				sums[j] += a[i] * b[i]
			}
		}
	}
	for ; k < len(others); k++ {
		dst[k] = Dot(a, others[k])
	}
}
