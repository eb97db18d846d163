// Package texture tells a series that is a curve under independent noise from one that is correlated noise.
package texture

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// CurveLead is the bits by which a series is better described as a curve under independent noise than as noise
// with memory. Lengths leave out the (n/2) log 2πe that they share.
func CurveLead(series []float64) float64 {
	s := newSpectrum(series)
	return s.rough() - min(s.smooth(), s.wave(), pieces(series))
}

// spectrum is the squares of a series' cosine transform, without its mean. To a good approximation they are
// independent under each model, with variances that follow the model's own spectrum (Whittle's likelihood).
type spectrum struct {
	power []float64
}

func newSpectrum(series []float64) spectrum {
	n := len(series)
	mirrored := slices.Concat(series, series)
	slices.Reverse(mirrored[n:])
	s := spectrum{power: make([]float64, n-1)}
	for i, coefficient := range fourier.NewFFT(2*n).Coefficients(nil, mirrored)[1:n] {
		size := cmplx.Abs(coefficient)
		s.power[i] = size * size / float64(2*n)
	}
	return s
}

// shortest is the length of the series under independent noise plus some amount of another spectrum, which is
// given for each wave number from 1 and is 1 at its highest.
func (s spectrum) shortest(other func(k float64) float64) float64 {
	const mostAmount, factor = 1e12, 3
	n, shortest := float64(len(s.power)), math.Inf(1)
	others := make([]float64, len(s.power))
	for i := range others {
		others[i] = other(float64(i + 1))
	}
	for amount := 1.0; amount < mostAmount; amount *= factor {
		// The variances are multiplied up before a logarithm is taken, which would otherwise be most of the work.
		scale, logVariances, product := 0.0, 0.0, 1.0
		for i, power := range s.power {
			variance := 1 + amount*others[i]
			if scale, product = scale+power/variance, product*variance; product > 1e250 {
				logVariances, product = logVariances+math.Log2(product), 1
			}
		}
		shortest = min(shortest, (n*math.Log2(scale/n)+logVariances+math.Log2(product))/2)
	}
	return shortest
}

// overCorners is the shortest length over the wave numbers at which a spectrum might turn down.
func (s spectrum) overCorners(other func(k, corner float64) float64) float64 {
	shortest := math.Inf(1)
	for corner := 0.5; corner < float64(len(s.power)); corner *= 1.5 {
		shortest = min(shortest, s.shortest(func(k float64) float64 { return other(k, corner) }))
	}
	return shortest
}

// rough is the length as an autoregression of order 1, under any independent noise.
func (s spectrum) rough() float64 {
	n := float64(len(s.power) + 1)
	return s.overCorners(func(k, corner float64) float64 {
		ratio := math.Sin(math.Pi*k/(2*n)) / (math.Pi * corner / (2 * n))
		return 1 / (1 + ratio*ratio)
	})
}

// smooth is the length as a smooth curve, whose spectrum falls much faster.
func (s spectrum) smooth() float64 {
	gentle := s.overCorners(func(k, corner float64) float64 { return 1 / (1 + math.Pow(k/corner, 4)) })
	steep := s.overCorners(func(k, corner float64) float64 { return 1 / (1 + math.Pow(k/corner, 10)) })
	return 1 + min(gentle, steep)
}

// wave is the length as one wave, which leaks into the wave numbers beside its own.
func (s spectrum) wave() float64 {
	peak := float64(floats.MaxIdx(s.power) + 1)
	shortest := s.shortest(func(k float64) float64 {
		leak := 2 * peak / ((math.Abs(k-peak) + 0.5) * (k + peak))
		return leak * leak / 4
	})
	return shortest + math.Log2(float64(len(s.power)))/2
}
