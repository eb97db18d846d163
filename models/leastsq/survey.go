package leastsq

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Survey is a data set with all that can be learned of it before any model is chosen. Its parts are
// worked out when first wanted, once for all classes.
type Survey struct {
	All       *Sample
	Low, High []float64 // the range of each x column
	Largest   float64   // max|y|, or 1 if every y is 0
	Reach     float64   // Largest times the length of the weighted constant column
	// Resolution is the share of Reach that is lost in rounding error.
	Resolution float64

	// Sorted is All in order of the first x column.
	Sorted func() *Sample
	// Outline is a few hundred actual rows in that order, the first and last among them.
	Outline func() *Sample
	// Spacing describes the distinct values of the first x column.
	Spacing func() Spacing
	// TypicalSigma is the median error bar, or 1 if there are none.
	TypicalSigma func() float64
	// FromLeastX is the survey with one x column measured from its least value.
	FromLeastX func() *Survey

	bins     func() [2]*Sample
	spectrum func() Spectrum
	subsets  func() [2]*Sample
}

type surveyKey struct{}

// SurveyOf returns the survey of data, which must be a curve.
func SurveyOf(data *registry.Data) *Survey {
	return registry.Shared(data, surveyKey{}, func() *Survey {
		all := &Sample{X: data.X, Y: data.Y}
		if data.Sigma != nil {
			all.W = make([]float64, len(data.Sigma))
			vector.Fill(all.W, 1)
			vector.Divide(all.W, all.W, data.Sigma)
		}
		return NewSurvey(all)
	})
}

// Weighted tells a survey of data, which is yet to be made, the reciprocals of their error bars. They must not change.
func Weighted(data *registry.Data, weights []float64) {
	registry.Shared(data, surveyKey{}, func() *Survey { return NewSurvey(&Sample{X: data.X, Y: data.Y, W: weights}) })
}

// NewSurvey surveys rows that are not a registry's data.
func NewSurvey(all *Sample) *Survey {
	s := &Survey{All: all, Largest: cmp.Or(max(floats.Max(all.Y), -floats.Min(all.Y)), 1)}
	for _, column := range all.X {
		s.Low, s.High = append(s.Low, floats.Min(column)), append(s.High, floats.Max(column))
	}
	s.Resolution = registry.Resolution(all.Y)
	s.Reach = s.Largest * math.Sqrt(float64(all.Len()))
	if all.W != nil {
		s.Reach = s.Largest * Norm(all.W)
	}
	s.Sorted = sync.OnceValue(func() *Sample { return sorted(all) })
	s.Outline = sync.OnceValue(func() *Sample { return outline(s.Sorted()) })
	s.Spacing = sync.OnceValue(func() Spacing { return SpacingOf(s.Sorted().X[0]) })
	s.TypicalSigma = sync.OnceValue(func() float64 {
		if all.W == nil {
			return 1
		}
		return 1 / RoughMedian(all.W)
	})
	s.FromLeastX = sync.OnceValue(func() *Survey { return s.Moved(s.Low[0], 1) })
	s.bins = sync.OnceValue(func() [2]*Sample { return binned(s.Sorted()) })
	s.spectrum = sync.OnceValue(func() Spectrum { return s.detrendedSpectrum() })
	s.subsets = sync.OnceValue(func() [2]*Sample { return s.chooseSubsets() })
	return s
}

// Moved returns the survey of the same data against (x − origin)/unit, for one x column and unit > 0.
// It borrows s's work rather than repeating it.
func (s *Survey) Moved(origin, unit float64) *Survey {
	var copies sync.Map // so that samples that are one and the same stay so
	move := func(sample *Sample) *Sample {
		once, _ := copies.LoadOrStore(sample, sync.OnceValue(func() *Sample {
			x := make([]float64, sample.Len())
			for i, v := range sample.X[0] {
				x[i] = (v - origin) / unit
			}
			return &Sample{X: [][]float64{x}, Y: sample.Y, W: sample.W}
		}))
		return once.(func() *Sample)()
	}
	moveBoth := func(pair func() [2]*Sample) func() [2]*Sample {
		return func() [2]*Sample { return [2]*Sample{move(pair()[0]), move(pair()[1])} }
	}
	moved := &Survey{
		All: move(s.All), Low: []float64{(s.Low[0] - origin) / unit}, High: []float64{(s.High[0] - origin) / unit},
		Largest: s.Largest, Reach: s.Reach, Resolution: s.Resolution, TypicalSigma: s.TypicalSigma,
		Sorted:  func() *Sample { return move(s.Sorted()) },
		Outline: func() *Sample { return move(s.Outline()) },
		Spacing: func() Spacing {
			return Spacing{Distinct: s.Spacing().Distinct, Gap: s.Spacing().Gap / unit, Fine: s.Spacing().Fine / unit}
		},
		bins: moveBoth(s.bins), subsets: moveBoth(s.subsets),
		spectrum: func() Spectrum {
			spectrum := s.spectrum()
			spectrum.Peaks = floats.ScaleTo(make([]float64, len(spectrum.Peaks)), unit, spectrum.Peaks)
			return spectrum
		},
	}
	moved.FromLeastX = s.FromLeastX
	if unit != 1 {
		moved.FromLeastX = sync.OnceValue(func() *Survey { return s.Moved(s.Low[0], unit) })
	}
	return moved
}

// Supports says why the data are too few for a model with this many free parameters, or returns nil.
func (s *Survey) Supports(parameters int) error {
	if n := s.All.Len(); n <= parameters {
		return fmt.Errorf("needs more than %d rows, and there are %d", parameters, n)
	}
	if distinct := rowset.Distinct(s.All.X, parameters); distinct < parameters {
		return fmt.Errorf("needs %d different values of x, and there are %d", parameters, distinct)
	}
	return nil
}

func sorted(all *Sample) *Sample {
	if slices.IsSorted(all.X[0]) {
		return all
	}
	type keyed struct {
		x   float64
		row int
	}
	order := make([]keyed, all.Len())
	for i, x := range all.X[0] {
		order[i] = keyed{x, i}
	}
	slices.SortFunc(order, func(a, b keyed) int {
		if a.x != b.x {
			return cmp.Compare(a.x, b.x)
		}
		return cmp.Compare(all.Y[a.row], all.Y[b.row])
	})
	places := make([]int, len(order))
	for i, k := range order {
		places[i] = k.row
	}
	result := &Sample{Y: rowset.Gather(all.Y, places), W: rowset.Gather(all.W, places)}
	for _, column := range all.X {
		result.X = append(result.X, rowset.Gather(column, places))
	}
	return result
}

const outlineRows = 256

func outline(sorted *Sample) *Sample {
	if sorted.Len() <= outlineRows {
		return sorted
	}
	result := &Sample{}
	for _, row := range rowset.Even(sorted.Len(), outlineRows) {
		result.add(sorted, int(row), sorted.Weight(int(row)))
	}
	return result
}

// Spacing describes the distinct values in a column.
type Spacing struct {
	Distinct int
	Gap      float64 // the median distance between neighbours; 0 if there is one value
	Fine     float64 // the distance that a twentieth of the neighbours are within
}

// SpacingOf measures values that are in ascending order.
func SpacingOf(ascending []float64) Spacing {
	stride := len(ascending)/medianRows | 1
	spacing, gaps := Spacing{Distinct: 1}, []float64{}
	for i := 1; i < len(ascending); i++ {
		if gap := ascending[i] - ascending[i-1]; gap > 0 {
			if spacing.Distinct <= 3 || spacing.Distinct%stride == 0 {
				gaps = append(gaps, gap)
			}
			spacing.Distinct++
		}
	}
	if len(gaps) > 0 {
		slices.Sort(gaps)
		spacing.Gap, spacing.Fine = RoughMedian(gaps), gaps[len(gaps)/20]
	}
	if steps := heaps(ascending); steps != nil && len(steps) < spacing.Distinct {
		rounded := SpacingOf(steps)
		spacing.Gap, spacing.Fine = rounded.Gap, rounded.Fine
	}
	return spacing
}

// heaps lists the values that most rows were rounded to, or is nil if most are not so. Those set the spacing, since
// anything finer would describe only the few rows in between.
func heaps(ascending []float64) (values []float64) {
	const leastHeap, leastHeaps, mostRows = 3, 8, 0.7
	rows := 0
	for from, to := 0, 1; to <= len(ascending); to++ {
		if to < len(ascending) && ascending[to] == ascending[from] {
			continue
		}
		if to-from >= leastHeap {
			values, rows = append(values, ascending[from]), rows+to-from
		}
		from = to
	}
	if len(values) < leastHeaps || float64(rows) < mostRows*float64(len(ascending)) {
		return nil
	}
	return values
}

// medianRows is how many values are enough to judge a median by.
const medianRows = 1 << 14

// RoughMedian is exact for fewer than 2·medianRows values, and beyond that uses an even selection.
func RoughMedian(values []float64) float64 {
	some := rowset.Every(len(values)/medianRows|1, values)[0]
	slices.Sort(some)
	return (some[len(some)/2] + some[(len(some)-1)/2]) / 2
}

// Rounding is the length of a residual that is nothing but rounding error.
func (s *Survey) Rounding() float64 { return s.Resolution * s.Reach }
