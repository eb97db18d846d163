package leastsq

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// finish refines the best few minima with Nelder–Mead, chooses between them on the fine stand-in, and
// polishes the winner there.
func (s *search) finish() point {
	const finalists = 3
	coarse, fine, all := s.clues.Sample, s.clues.fine, s.clues.Survey.All
	for i, at := range s.minima[:min(len(s.minima), finalists)] {
		if at.rss <= 1.25*s.minima[0].rss {
			if s.Attempts == 0 {
				at = s.simplex(coarse, at, 0.3, 8+6*len(s.Shape))
			}
			s.minima[i] = s.descend(coarse, at, effort{steps: 30 * s.Persistence, tolerance: 1e-9, enough: 1e-7, crawl: s.crawl(all)})
		}
	}
	slices.SortStableFunc(s.minima, func(a, b point) int { return cmp.Compare(a.rss, b.rss) })

	// Bins give nearly the data's own differences in the sum of squares, and a subset only rough ones.
	within := 1.03
	if s.Periodic || len(all.X) > 1 {
		within = 1.15
	}
	best := point{rss: math.Inf(1)}
	for i, at := range s.minima {
		beaten := i >= finalists || coarse == fine || at.rss > within*s.bestRSS() || at.rss < (1+sameMinimum)*s.bestRSS()
		if beaten && !math.IsInf(best.rss, 1) {
			continue
		}
		until := effort{steps: 8 * s.Persistence, tolerance: 1e-9, enough: s.crawl(all), crawl: s.crawl(all)}
		if at = s.refine(fine, at.theta, coarse, until); at.rss < best.rss*(1-1e-9) {
			best = at
		}
	}
	if math.IsInf(best.rss, 1) {
		return best
	}
	return s.descend(fine, best, s.polishing(all))
}

// polishing is the descent that gives the last digits.
func (s *solver) polishing(all *Sample) effort {
	until := effort{steps: 25 * s.Persistence, tolerance: 1e-20, crawl: s.crawl(all)}
	if s.Persistence == 1 {
		until.enough = 1e-12
	}
	return until
}

// crawl is the share of the sum of squares that is not worth creeping along a valley for: a hundredth of
// a bit, and much less for a persistent search.
func (s *solver) crawl(all *Sample) float64 {
	return 0.01 / float64(all.Len()) / math.Pow(float64(max(1, s.Persistence)), 3)
}

// refine takes a fit from a coarser sample to a finer one.
func (s *solver) refine(sample *Sample, theta []float64, coarser *Sample, until effort) point {
	at := point{theta: slices.Clone(theta)}
	if at.rss = s.project(sample, at.theta); math.IsInf(at.rss, 1) || !s.admits(at.theta, at.rss) {
		return point{rss: math.Inf(1)}
	}
	return s.leap(sample, s.descend(sample, at, until), 8/float64(coarser.Len()), until)
}

// Projector returns a function that sets the linear parameters in theta to their best on the sample, and
// returns the sum of squares.
func Projector(ctx context.Context, p *Problem, sample *Sample) func(theta []float64) float64 {
	s := newSolver(ctx, p)
	return func(theta []float64) float64 { return s.project(sample, theta) }
}

// UndefinedRows lists the first few rows of a sample at which the model has no finite value.
func UndefinedRows(p *Problem, sample *Sample, theta []float64, most int) []int {
	return newSolver(context.Background(), p).undefinedRows(sample, theta, most)
}

func (s *solver) undefinedRows(sample *Sample, theta []float64, most int) []int {
	var rows []int
	for from := 0; from < sample.Len() && len(rows) < most; from += BlockRows {
		outputs := s.evaluators[0].Basis(theta, Rows(nil, sample.X, from, min(from+BlockRows, sample.Len())))
		if !slices.ContainsFunc(outputs, func(column []float64) bool { return !vector.Finite(column) }) {
			continue
		}
		for i := range outputs[0] {
			if len(rows) < most && slices.ContainsFunc(outputs, func(column []float64) bool { return !vector.Finite(column[i : i+1]) }) {
				rows = append(rows, from+i)
			}
		}
	}
	return rows
}

// withEdges returns the survey's outline, which has the extremes of x, with the rows added at which
// each of some fits is undefined.
func withEdges(survey *Survey, s *solver, fits []point) *Sample {
	sample, outline := &Sample{}, survey.Outline()
	for row := range outline.Len() {
		sample.add(outline, row, outline.Weight(row))
	}
	for _, at := range fits[:min(len(fits), 8)] {
		for _, row := range s.undefinedRows(survey.All, at.theta, 8) {
			sample.add(survey.All, row, survey.All.Weight(row))
		}
	}
	return sorted(sample)
}

// mostDefined returns the draw that is undefined at fewest rows.
func (s *search) mostDefined() []float64 {
	const draws = 32
	var best []float64
	fewest := math.MaxInt
	for range draws {
		theta := slices.Clone(s.Start)
		s.draw(theta, s.Shape)
		if count := len(s.undefinedRows(s.clues.Sample, theta, fewest)); count < fewest {
			best, fewest = theta, count
		}
	}
	return best
}
