package leastsq

import (
	"math"
	"slices"
)

// A faint wave is beyond chance on all the rows, and yet a small part of the noise. The misfit of a trend hides it in the
// data's own periodogram, and the noise does on a stand-in, so no attempt is drawn to it.

const (
	faintShare = 0.1
	// mostFaintTurns bounds the periodogram that each search pays for.
	mostFaintTurns = 1 << 14
)

// retuned tries each wave of a fit at the frequency of any faint wave that it leaves in all the rows. The sums of squares
// that it takes and gives are on the fine stand-in.
func (s *search) retuned(best point) point {
	survey, fine := s.clues.Survey, s.clues.fine
	if !s.Periodic || len(fine.X) > 1 || fine.Len() <= coarseSubset || math.IsInf(best.rss, 1) || s.exact() {
		return best
	}
	if s.clues.share > faintShare || s.Cutoff.rulesOut(best.rss*(1-faintShare)) { // the model is wrong in a larger way
		return best
	}
	spare := slices.DeleteFunc(slices.Clone(s.Shape), func(parameter int) bool { return !s.isSpareWave(best.theta, parameter) })
	if len(spare) == 0 {
		return best
	}
	all := survey.Sorted()
	frequencies, rss := s.faintWaves(all, best.theta)
	found := point{rss: rss}
	for _, frequency := range frequencies {
		for _, parameter := range spare {
			at := s.refine(all, s.tuned(best.theta, parameter, frequency), all, s.choosing(all))
			if at.rss < found.rss*(1-samePolished) {
				found = at
			}
		}
	}
	if found.theta == nil {
		return best
	}
	if fine == all {
		return s.descend(all, found, s.polishing(all))
	}
	found.rss = s.project(fine, slices.Clone(found.theta))
	return found
}

// tuned is theta with one wave at an angular frequency.
func (s *search) tuned(theta []float64, parameter int, frequency float64) []float64 {
	theta, clues := slices.Clone(theta), s.clues
	clues.Tuned = frequency
	s.Guide.Draw(theta, []int{parameter}, &clues)
	return theta
}

// isSpareWave reports whether a parameter is the frequency of a wave that the fit could nearly do without.
func (s *search) isSpareWave(theta []float64, parameter int) bool {
	const steps, mostLoss, anyRadians = 4, 1.5, 137
	coarse, survey := s.clues.Sample, s.clues.Survey
	if !s.Guide.Stride(theta, parameter, coarse).Wave {
		return false
	}
	detuned := s.tuned(theta, parameter, anyRadians/(survey.High[0]-survey.Low[0]))
	return s.refine(coarse, detuned, coarse, following(steps)).rss < mostLoss*s.project(coarse, slices.Clone(theta))
}

// faintWaves gives the angular frequency of the strongest wave in a fit's residuals, if it is beyond chance and could
// make the fit of use, and their sum of squares. If the rows have weights, it looks for a wave of one height, and also for
// one that is in proportion to the noise.
func (s *search) faintWaves(all *Sample, theta []float64) (frequencies []float64, rss float64) {
	const unlikely, mostGain = 5, 4 // the gain is as a multiple of the wave's share
	survey, residuals, n := s.clues.Survey, s.residuals(all, theta), float64(all.Len())
	whitened := func(i int) float64 { return residuals[i] * all.Weight(i) }
	for i := range residuals {
		rss += whitened(i) * whitened(i)
	}
	width := survey.High[0] - survey.Low[0]
	gap := max(survey.Spacing().Gap, width/(2*mostFaintTurns))
	spectra := []Spectrum{periodogram(&Sample{}, all.X[0], gap, whitened)}
	if all.W != nil {
		spectra = append(spectra, periodogram(all, all.X[0], gap, func(i int) float64 { return residuals[i] }))
	}
	for _, left := range spectra {
		// The power of noise is exponential, so its highest peak is about ln n times its mean.
		if !(left.Share*n/2 > math.Log(n)+unlikely) || s.Cutoff.rulesOut(rss*(1-mostGain*left.Share)) {
			continue
		}
		if !slices.ContainsFunc(frequencies, func(other float64) bool { return math.Abs(other-left.Peaks[0])*width < 1 }) {
			frequencies = append(frequencies, left.Peaks[0])
		}
	}
	return frequencies, rss
}
