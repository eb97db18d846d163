package leastsq

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// finish refines the best few minima with Nelder–Mead, chooses between them on the fine stand-in, and
// polishes the winner there.
func (s *search) finish() point {
	s.refineFinalists()
	best := s.bestOnFine()
	return s.retuned(s.descend(s.clues.fine, best, s.polishing(s.clues.Survey.All)))
}

func (s *search) refineFinalists() {
	coarse, evaluations := s.clues.Sample, 8+6*len(s.Shape)
	for i, at := range s.minima[:min(len(s.minima), finalists)] {
		if at.rss > worthRefining*s.minima[0].rss {
			continue
		}
		if s.Attempts == 0 {
			at = s.simplex(coarse, at, simplexSize, evaluations)
		}
		s.minima[i] = s.descend(coarse, at, s.refining(s.clues.Survey.All))
	}
	slices.SortStableFunc(s.minima, byRSS)
}

// bestOnFine takes to the fine stand-in the first minimum that is defined there, and any rival that the
// coarse one may have misjudged.
func (s *search) bestOnFine() point {
	coarse, fine, all := s.clues.Sample, s.clues.fine, s.clues.Survey.All
	doubt := doubtOfBins
	if s.Periodic || len(all.X) > 1 {
		doubt = doubtOfSubset
	}
	best := point{rss: math.Inf(1)}
	for i, at := range s.minima {
		near := at.rss <= doubt*s.bestRSS()
		distinct := at.rss >= (1+sameMinimum)*s.bestRSS()
		rival := i < finalists && coarse != fine && near && distinct
		if !rival && !math.IsInf(best.rss, 1) {
			continue
		}
		if at = s.refine(fine, at.theta, coarse, s.choosing(all)); at.rss < best.rss*(1-samePolished) {
			best = at
		}
	}
	return best
}

// refine takes a fit from a coarser sample to a finer one.
func (s *solver) refine(sample *Sample, theta []float64, coarser *Sample, until stopping) point {
	at := point{theta: slices.Clone(theta)}
	if at.rss = s.project(sample, at.theta); math.IsInf(at.rss, 1) || !s.admits(at.theta, at.rss) {
		return point{rss: math.Inf(1)}
	}
	return s.leap(sample, s.descend(sample, at, until), leapRows/float64(coarser.Len()), until)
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
			undefined := func(column []float64) bool { return !vector.Finite(column[i : i+1]) }
			if len(rows) < most && slices.ContainsFunc(outputs, undefined) {
				rows = append(rows, from+i)
			}
		}
	}
	return rows
}

// withEdges returns the survey's outline, which has the extremes of x, with the rows added at which
// each of some fits is undefined.
func withEdges(survey *Survey, s *solver, fits []point) *Sample {
	const mostFits, mostRows = 8, 8
	sample, outline := &Sample{}, survey.Outline()
	for row := range outline.Len() {
		sample.add(outline, row, outline.Weight(row))
	}
	for _, at := range fits[:min(len(fits), mostFits)] {
		for _, row := range s.undefinedRows(survey.All, at.theta, mostRows) {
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
