package density

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

func (d *Density) starts(f *family.Family, s *sample.Sample) [][]float64 {
	starts := d.guesses(f, s)
	if found := d.throughHistogram(f, s); found != nil {
		starts = append(starts, found)
	}
	return starts
}

// guesses gives each parameter, in many combinations, a number with no unit or a power of the values' own. None is
// round, since x^a has values below zero only when a is whole.
func (d *Density) guesses(f *family.Family, s *sample.Sample) (guesses [][]float64) {
	const each, most = 120, 600
	size := math.Abs(s.Median) + s.Spread
	usual := append([]float64{0.1, 0.5, 1, 1, 2, 4, s.LogMean, s.LogSD, s.Median, s.Min - s.Spread, s.Max + s.Spread}, s.All().Quantiles(0.15, 0.85)...)
	for _, unit := range []float64{s.Spread, size} {
		usual = append(usual, unit, 1/unit, unit*unit, 1/(unit*unit))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range max(1, min(most, each*f.Free())) {
		theta := make([]float64, len(f.Parameters))
		for j, p := range d.parsed.Parameters {
			v := usual[random.IntN(len(usual))] * (1 + 0.01*random.NormFloat64())
			if random.IntN(5) == 0 {
				v = -v
			}
			if !(p.Low < v && v < p.High) {
				v = inside(p, math.Abs(v), random.Float64())
			}
			theta[j] = v
		}
		guesses = append(guesses, d.held(f, theta, random.IntN(2) == 0))
	}
	return guesses
}

func inside(p syntax.Parameter, distance, share float64) float64 {
	switch {
	case math.IsInf(p.High, 1):
		return p.Low + distance
	case math.IsInf(p.Low, -1):
		return p.High - distance
	}
	return p.Low + share*(p.High-p.Low)
}

// held puts in the values that are not for a search to find, and any hints if they are wanted.
func (d *Density) held(f *family.Family, theta []float64, hints bool) []float64 {
	for j, p := range d.parsed.Parameters {
		switch {
		case p.Fixed:
			theta[j] = p.Value
		case f.Parameters[j].Role == family.Fixed:
			theta[j] = max(p.Low, min(p.High, 1))
		case p.Hinted && hints:
			theta[j] = p.Hint
		}
	}
	return theta
}

// throughHistogram fits a multiple of the formula to a histogram, by the search that curves have. It returns nil unless
// that gives every value a chance.
func (d *Density) throughHistogram(f *family.Family, s *sample.Sample) []float64 {
	count := len(f.Parameters)
	parameters := append(slices.Clone(d.parsed.Parameters), syntax.Free("multiple_"))
	for j, value := range d.held(f, make([]float64, count), false) {
		if f.Parameters[j].Role == family.Fixed {
			parameters[j].Fixed, parameters[j].Value = true, value
		}
	}
	scaled, err := formula.FromTree(tree.Times(tree.Param(count, "multiple_"), d.parsed.Root), 1, parameters)
	bins := histogramOf(s, max(3*count, int(min(48, 2*math.Sqrt(s.Size())))))
	if err != nil || f.Free() == 0 || bins.Validate() != nil {
		return nil
	}
	fit, err := scaled.Listed().Fit(context.Background(), bins)
	if err != nil || len(fit.Parameters) != len(parameters) {
		return nil
	}
	if theta := fit.Theta()[:count]; f.LossOn(s)(theta) < math.Inf(1) {
		return theta
	}
	return nil
}

// histogramOf has bins that are halfway between even and equally full, with the error bars of counts.
func histogramOf(s *sample.Sample, bins int) *registry.Data {
	all := s.All()
	edges := append(all.Quantiles(floats.Span(make([]float64, bins+1), 0, 1)...), floats.Span(make([]float64, bins+1), s.Min, s.Max)...)
	slices.Sort(edges)
	data, at := &registry.Data{X: make([][]float64, 1)}, 0
	for i, low := 2, s.Min-s.Step/2; i < len(edges); i += 2 {
		high, count := edges[min(i+1, len(edges)-1)]+s.Step/2, 0.0
		for ; at < len(all.Values) && all.Values[at] <= high; at++ {
			count += all.Counts[at]
		}
		if width := (high - low) / s.Spread; high-low > s.Step/2 {
			data.X[0], data.Y, data.Sigma = append(data.X[0], low/2+high/2), append(data.Y, count/width), append(data.Sigma, math.Sqrt(count+1)/width)
			low = high
		}
	}
	return data
}
