package leastsq

import (
	"context"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
)

// Spectrum is the strongest waves in some values.
type Spectrum struct {
	Peaks []float64 // angular frequencies, the strongest first
	Share float64   // of the sum of squares, that the strongest accounts for
}

const (
	peakCount = 8
	// The FFT's length is at most cellsPerRow for each row, though never less than smallGrid, so that
	// tightly clustered x cannot make it enormous.
	cellsPerRow = 32
	smallGrid   = 1 << 16
	// From largeGrid on, the grid is made only as fine and as padded as it must be.
	largeGrid = 1 << 19
)

// periodogram finds the peaks of |Σ w²·r·exp(iωt)|², for ω up to π over gap, the median gap in t. t may
// be uneven and in any order: each residual is shared between the two nearest cells of an even grid, and
// the grid goes through one FFT. residual gives row i's r.
func periodogram(s *Sample, t []float64, gap float64, residual func(i int) float64) Spectrum {
	low := floats.Min(t)
	width := floats.Max(t) - low
	if !(gap > 1e-300 && width > 1e-300 && width < 1e300) || !vector.Finite(t) {
		return Spectrum{}
	}
	cell, padding := gap/2, 3.0
	if width/cell*padding > largeGrid {
		cell, padding = gap, 2
	}
	cell = max(cell, width*padding/float64(max(smallGrid, min(cellsPerRow*len(t), max(4*len(t), largeGrid)))))
	size := 1 << bits.Len(uint(max(32, width/cell*padding)))

	packed := make([]complex128, size/2) // even cells in the real parts, odd cells in the imaginary
	deposit := func(at int, v float64) { packed[at/2] += complex(v*float64(1-at&1), v*float64(at&1)) }
	squares, weights := 0.0, 0.0
	for i := range t {
		w, r, position := s.Weight(i)/s.Weight(0), residual(i), (t[i]-low)/cell
		at := int(position)
		deposit(at, w*w*r*(1-position+float64(at)))
		deposit(at+1, w*w*r*(position-float64(at)))
		squares, weights = squares+w*w*r*r, weights+w*w
	}
	step := 2 * math.Pi / (float64(size) * cell)
	peaks := strongest(fourier.CoefficientsRadix2(packed), min(size/2-1, int(math.Pi/gap/step)+1))
	var spectrum Spectrum
	for _, peak := range peaks {
		spectrum.Peaks = append(spectrum.Peaks, min(peak.at*step, math.Pi/gap))
		spectrum.Share = max(spectrum.Share, 2*peak.power/(squares*weights))
	}
	return spectrum
}

type peak struct {
	at, power float64
}

// strongest unpacks the transform of real cells from that of their pairs, and returns the highest local
// maxima up to the frequency last, each placed by a parabola through its neighbours.
func strongest(packed []complex128, last int) []peak {
	half := len(packed)
	turn, twiddle := cmplx.Rect(1, -math.Pi/float64(half)), complex(1, 0)
	var peaks []peak
	before, here := 0.0, 0.0
	for k := 1; k <= last+1; k++ {
		after := 0.0
		if twiddle *= turn; k <= last {
			a, b := packed[k], cmplx.Conj(packed[half-k])
			c := (a + b) - 1i*twiddle*(a-b)
			after = (real(c)*real(c) + imag(c)*imag(c)) / 4
		}
		if here > before && here >= after && (len(peaks) < peakCount || here > peaks[peakCount-1].power) {
			l, m, r := math.Sqrt(before), math.Sqrt(here), math.Sqrt(after)
			at := slices.IndexFunc(append(peaks, peak{}), func(p peak) bool { return p.power < here })
			peaks = slices.Insert(peaks, at, peak{float64(k-1) + (r-l)/(2*(2*m-l-r)), here})
			peaks = peaks[:min(len(peaks), peakCount)]
		}
		before, here = here, after
	}
	return peaks
}

// detrendedSpectrum is the periodogram of all the rows about their best parabola.
func (s *Survey) detrendedSpectrum() Spectrum {
	low, scale := s.Low[0], 1/(s.High[0]-s.Low[0])
	var factoriser Factoriser
	triangle := factoriser.Factorise(context.Background(), s.All, 4, func(int) Filler {
		return func(columns, x [][]float64, y []float64) {
			vector.Fill(columns[0], 1)
			vector.Affine(columns[1], x[0], scale, -low*scale)
			vector.Multiply(columns[2], columns[1], columns[1])
			copy(columns[3], y)
		}
	})
	var reduced reduction
	reduced.reduce(triangle.Columns, rankTolerance)
	c := make([]float64, 3)
	reduced.Solve(c, reduced.Columns[3])
	x := s.All.X[0]
	residual := func(i int) float64 {
		u := (x[i] - low) * scale
		return s.All.Y[i] - c[0] - u*(c[1]+u*c[2])
	}
	const unbeatable = 0.98 // a share that no alias of a faster wave has, on x this uneven
	spacing, n := s.Spacing(), float64(len(x))
	spectrum := periodogram(s.All, x, spacing.Gap, residual)
	if spacing.Fine > spacing.Gap/1.5 || len(x) < 20 || len(x) > wholeRows || spectrum.Share > unbeatable {
		return spectrum
	}
	// Uneven x can show waves faster than the median gap allows. There are so many more of those for noise
	// to favour that one counts only if it beats every slower wave and is far beyond chance.
	faster := periodogram(s.All, x, spacing.Fine, residual)
	evidence := -(n - 5) / 2 * math.Log1p(-min(faster.Share, 0.95))
	if len(faster.Peaks) > 0 && faster.Peaks[0]*spacing.Gap > math.Pi && evidence > 3-math.Log(scale*spacing.Fine) {
		faster.Peaks = slices.Insert(spectrum.Peaks, 0, faster.Peaks[:min(2, len(faster.Peaks))]...)
		return faster
	}
	return spectrum
}
