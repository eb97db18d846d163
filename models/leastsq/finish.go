package leastsq

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// finish refines the best few minima with Nelder–Mead, chooses between them on the fine stand-in, and
// polishes the winner on all the rows.
func (s *search) finish() point {
	const finalists, within = 3, 1.25
	coarse, fine, all := s.clues.Sample, s.clues.fine, s.clues.Survey.All
	best := point{rss: math.Inf(1)}
	for i, at := range s.minima {
		if found := !math.IsInf(best.rss, 1); found && (i >= finalists || at.rss > within*s.bestRSS()) {
			break
		}
		if i < finalists {
			at = s.simplex(coarse, at, 8+6*len(s.Shape))
		}
		until := effort{steps: 50, tolerance: 1e-9, enough: 1e-7}
		if at = s.refine(fine, at.theta, coarse, until); at.rss < best.rss*(1-1e-9) {
			best = at
		}
	}
	if math.IsInf(best.rss, 1) {
		return best
	}
	if all.Len() <= wholeRows {
		return s.descend(fine, best, polishFor(fine))
	}
	return s.refine(all, s.descend(fine, best, effort{steps: 30, tolerance: 1e-12, enough: 1e-9}).theta, fine, polishFor(all))
}

// polishFor goes on to the last digits. Where that is slow because the rows are many and the model fits
// them badly, it stops once a further step would gain less than a hundredth of a bit.
func polishFor(sample *Sample) effort {
	if n := sample.Len(); n > wholeRows {
		return effort{steps: 12, tolerance: 1e-15, enough: 0.01 / float64(n)}
	}
	return effort{steps: 20 + 200_000/max(1000, sample.Len()), tolerance: 1e-20}
}

// refine takes a fit from a coarser sample to a finer one.
func (s *solver) refine(sample *Sample, theta []float64, coarser *Sample, until effort) point {
	at := point{theta: slices.Clone(theta)}
	if at.rss = s.project(sample, at.theta); math.IsInf(at.rss, 1) || !s.admits(at.theta) {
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
		outputs := s.evaluator(0).Basis(theta, Rows(nil, sample.X, from, min(from+BlockRows, sample.Len())))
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
