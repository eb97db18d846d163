package answer

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// standard is a standard curve.
type standard struct {
	fit      *registry.Fit
	noise    registry.NoiseInfo
	grid     feature.Grid
	curve    feature.Curve
	values   []float64 // on the grid
	reach    func() float64
	variance func() float64 // of one measurement, if the noise remembers

	suitedBar func(x float64) float64 // of a new measurement; nil if the data have no error bars
	medianBar float64
	lowest    float64 // the least x of a standard that is not the blank
}

// noiseVariance is that of a row whose neighbours are not known. The noise's first value is its most likely size,
// which a curve fitted through correlated noise leaves much too small.
func (f *Fit) noiseVariance() float64 {
	weights, err := scatter.WeighFit(f.fit, f.data)
	if err != nil {
		return math.NaN()
	}
	size := f.fit.Scatter.Values[0]
	return size * size * scatter.Variance(weights, f.fit.Summary.Curve.P)
}

// standardOf makes a standard curve of one of the groups.
func (f *Fit) standardOf(index int, variance func() float64) *standard {
	g := f.groups[index]
	s := &standard{fit: g.fit, grid: g.grid(), variance: variance}
	x := f.rowsOf(index)[0]
	s.lowest = x[max(0, slices.IndexFunc(x, func(v float64) bool { return v != 0 }))]
	if f.data.Sigma != nil {
		type key struct{}
		s.medianBar = registry.Shared(f.data, key{}, func() float64 { return leastsq.RoughMedian(f.data.Sigma) })
		s.suitedBar = func(x float64) float64 {
			return scatter.SuitedBars(f.data, [][]float64{{x}, {float64(index)}}, []float64{s.curve.At(x)})[0]
		}
	}
	s.curve = func(x, y []float64) { g.fit.Curve.Predict([][]float64{x}, y, nil) }
	s.values = s.curve.Over(s.grid)
	s.reach = sync.OnceValue(func() float64 { return profile.CriticalValue(g.fit) })
	if g.fit.Scatter != nil {
		s.noise = g.fit.Scatter.Model.Info()
	}
	if population.Of(f.fit) != nil { // a sample is from one new subject, whose bands go by no neighbours
		s.fit, s.noise.Remembers = population.NewSubject(f.fit).Group(index), false
	}
	return s
}

func (s *standard) solve(sample Sample) (unknowns []Unknown) {
	u := Unknown{Estimate: blank(sample.Name), Y: stat.Mean(sample.Y, nil), Count: len(sample.Y)}
	if s.noise.Logarithmic && u.Count > 1 && slices.Min(sample.Y) > 0 {
		u.Y = stat.GeometricMean(sample.Y, nil)
	}
	found := s.grid.Crossings(s.curve, s.grid, s.values, u.Y)
	if len(found) == 0 && s.fit.Limits().Clamp(u.Y) == u.Y {
		found = s.grid.Beyond(s.curve, u.Y)
	}
	if len(found) == 0 {
		switch nearest := s.curve.At(s.closest(u.Y)); {
		case math.IsNaN(nearest):
			u.Fault = "no solution: the curve has no value here"
		case nearest == u.Y:
			u.Fault = "no solution: the curve levels off at this y"
		case nearest > u.Y:
			u.Fault = "no solution: the curve never falls to this y"
		default:
			u.Fault = "no solution: the curve never rises to this y"
		}
		return []Unknown{u}
	}
	for i, x := range found[:min(len(found), mostSolutions)] {
		solution := u
		solution.Value, solution.Solutions, solution.Outside = x, len(found), !s.grid.Holds(x)
		if len(found) > 1 {
			solution.AddNote(fmt.Sprintf("solution %d of %d", i+1, len(found)))
		}
		switch {
		case x < s.grid[0]:
			solution.AddNote("below the lowest standard")
		case solution.Outside:
			solution.AddNote("above the highest standard")
		case x < s.lowest:
			solution.AddNote("below the lowest standard that is not the blank")
		}
		unknowns = append(unknowns, solution)
	}
	return unknowns
}

// bandsAt gives the bands at x for a sample, which has its own error bar or else one that suits the curve there.
func (s *standard) bandsAt(x float64, sample Sample) (_ registry.Bands, bar float64) {
	if s.suitedBar == nil {
		return s.fit.Bands([][]float64{{x}}), 0
	}
	if bar = sample.Bar; bar == 0 {
		bar = s.suitedBar(x)
	}
	return s.fit.BandsWith([][]float64{{x}}, []float64{bar}), bar
}

// scale takes y to the scale on which the noise is added, and back.
func (s *standard) scale() (to, from func(float64) float64) {
	if s.noise.Logarithmic {
		return math.Log, math.Exp
	}
	same := func(v float64) float64 { return v }
	return same, same
}

// ownReach is the square of how far one measurement's own noise takes a band from y, given the ends of both bands
// on one side.
func (s *standard) ownReach(y, curveEnd, singleEnd, bar float64) float64 {
	if !s.noise.Wanders() {
		to, _ := s.scale()
		doubt, both := to(curveEnd)-to(y), to(singleEnd)-to(y)
		return max(0, both*both-doubt*doubt)
	}
	reach := s.reach() // a sample whose x is not known has no neighbours to go by
	if bar > 0 && !s.noise.Logarithmic {
		reach *= bar / s.medianBar
	}
	return reach * reach * s.variance()
}

// band is where the mean of a sample's measurements lies, if it is at x.
func (s *standard) band(x float64, sample Sample) registry.Interval {
	bands, bar := s.bandsAt(x, sample)
	y, curve, single := bands.Y[0], bands.Curve[0], bands.New[0]
	to, from := s.scale()
	side := func(curveEnd, singleEnd, sign float64) float64 {
		if len(sample.Y) == 1 && !s.noise.Wanders() {
			return singleEnd
		}
		doubt, own := to(curveEnd)-to(y), s.ownReach(y, curveEnd, singleEnd, bar)
		return from(to(y) + sign*math.Sqrt(doubt*doubt+own/float64(len(sample.Y))))
	}
	band := registry.Interval{Low: side(curve.Low, single.Low, -1), High: side(curve.High, single.High, 1)}
	if s.noise.Logarithmic {
		return s.nearZero(band, x)
	}
	return band
}

// disagree reports whether a sample's replicates lie further apart than the noise at x would put one sample in
// a hundred, by an F test.
func (s *standard) disagree(sample Sample, x float64) bool {
	const level = 0.01
	if len(sample.Y) < 2 || sample.hasLimit() {
		return false
	}
	bands, bar := s.bandsAt(x, sample)
	y, curve, single := bands.Y[0], bands.Curve[0], bands.New[0]
	own := max(s.ownReach(y, curve.Low, single.Low, bar), s.ownReach(y, curve.High, single.High, bar))
	to, _ := s.scale()
	values := make([]float64, len(sample.Y))
	for i, v := range sample.Y {
		values[i] = to(v)
	}
	ratio, freedom := stat.Variance(values, nil)/(own/(s.reach()*s.reach())), float64(len(values)-1)
	switch standards := profile.Freedom(s.fit); {
	case math.IsNaN(ratio) || math.IsInf(ratio, 1) || !(standards > 0):
		return ratio > 0
	case math.IsInf(standards, 1):
		return distuv.ChiSquared{K: freedom}.Survival(freedom*ratio) < level
	default:
		return distuv.F{D1: freedom, D2: standards}.Survival(ratio) < level
	}
}

// nearZero mends a band on a log scale where the curve is within its own error of zero, and so has no logarithm
// to speak of.
func (s *standard) nearZero(band registry.Interval, x float64) registry.Interval {
	y, stderr := []float64{0}, []float64{0}
	s.fit.Curve.Predict([][]float64{{x}}, y, stderr)
	doubt := s.reach() * stderr[0]
	if y[0] < doubt {
		scatter := math.Exp(s.reach() * s.fit.Scatter.Values[0])
		return registry.Interval{Low: y[0] - doubt, High: (y[0] + doubt) * scatter}
	}
	return registry.Interval{Low: min(band.Low, y[0]-doubt), High: band.High}
}

// bracket finds the interval about a solution. With no solution it starts from where the curve comes closest, since
// the band may hold the sample even so: one that reads below the blank still has an upper limit.
func (s *standard) bracket(e *Estimate, y float64, sample Sample) {
	margin := func(x float64) float64 {
		band := s.band(x, sample)
		if s.noise.Discrete && band.Clamp(y) == y {
			return 1 // a band of whole numbers may end on the sample over a long stretch
		}
		return min(y-band.Low, band.High-y)
	}
	from := e.Value
	if e.Fault != "" {
		from = s.closest(y)
	}
	if s.disagree(sample, from) {
		e.AddNote(fmt.Sprintf("the replicates disagree, from %.4g to %.4g", slices.Min(sample.Y), slices.Max(sample.Y)))
	}
	if e.Fault != "" && !(margin(from) > 0) {
		return
	}
	band := s.band(from, sample)
	halfWidth := (band.High - band.Low) / 2 / math.Abs(s.grid.Slope(s.curve, from).Of(s.curve))
	if e.Fault == "" && vector.IsFinite(halfWidth) {
		e.StdErr = halfWidth / s.reach()
	}
	end := func(direction float64) profile.End {
		const firstShare, mostSpacings = 0.25, 8
		step := mostSpacings * s.grid.Spacing(from)
		if halfWidth > 0 {
			step = min(step, firstShare*halfWidth)
		}
		x, found := feature.Search{From: from, Step: direction * step, Within: feature.Anywhere()}.Root(margin)
		return s.endAt(x, found, direction)
	}
	switch inside := margin(from); {
	case inside > 0:
		e.noteEnds(end(-1), end(1))
	case s.fit.Exact():
		e.Low, e.High = from, from
	default:
		e.AddNote("no interval could be found")
	}
}

// endAt says what it means that the search for an end stopped at x.
func (s *standard) endAt(x float64, found bool, direction float64) profile.End {
	const far = 1e4 // times the width of the data, where only rounding or overflow would close a band
	within := s.grid.Range()
	if math.Abs(x-within.Clamp(x)) > far*(within.High-within.Low) {
		return profile.End{Value: math.Inf(int(direction))}
	}
	return profile.End{Value: x, Edge: !found}
}

// closest is the x among the data at which the curve is nearest to y.
func (s *standard) closest(y float64) float64 {
	best := 0
	for i, v := range s.values {
		if math.Abs(v-y) < math.Abs(s.values[best]-y) || math.IsNaN(s.values[best]) {
			best = i
		}
	}
	return s.grid[best]
}
