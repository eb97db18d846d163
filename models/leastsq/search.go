package leastsq

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The reasons why Solve can find no fit.
var (
	ErrUndefined   = errors.New("the model is undefined at some row for every parameter value tried")
	ErrNotAdmitted = errors.New("no fit of the model is acceptable")
)

// Solve returns the parameters with the least sum of squares, and that sum, over the survey's fine stand-in,
// which is all of the rows unless they are very many. With ErrUndefined it returns the values that were
// defined at most rows, so that the caller can name one.
func Solve(ctx context.Context, p *Problem, survey *Survey) (theta []float64, rss float64, err error) {
	solver := newSolver(ctx, p)
	if len(p.Shape) == 0 {
		theta = slices.Clone(p.Start)
		if rss = solver.project(survey.All, theta); math.IsInf(rss, 1) {
			return theta, 0, cmp.Or(ctx.Err(), ErrUndefined)
		}
		if !solver.admits(theta, rss) {
			return nil, 0, ErrNotAdmitted
		}
		return theta, rss, ctx.Err()
	}
	fine := survey.Fine(p.Periodic)
	var s *search
	run := func(coarse *Sample) point {
		s, solver.work = newSearch(solver, survey, coarse, fine), 0
		s.exploreAll()
		if s.abandoned != nil {
			return *s.abandoned
		}
		return s.finish()
	}
	best := run(survey.Coarse(p.Periodic))
	if math.IsInf(best.rss, 1) && len(s.minima) > 0 {
		// Every finalist is undefined at some row that the stand-in left out or averaged away.
		best = run(withEdges(survey, solver, s.minima))
	}
	if !math.IsInf(best.rss, 1) && p.Printable != nil && !p.Printable(best.theta, best.rss) {
		// The search has fitted the noise in the data with the rounding error in the formula.
		solver.wary = true
		if again := run(s.clues.Sample); !math.IsInf(again.rss, 1) {
			best = again
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, 0, ctx.Err()
	case !math.IsInf(best.rss, 1):
		return best.theta, best.rss, nil
	case s.refused:
		return nil, 0, ErrNotAdmitted
	}
	return s.mostDefined(), 0, ErrUndefined
}

// Refine is Solve from a start: it descends to the nearest minimum, and looks for no other. Only the shape
// parameters are taken from start.
func Refine(ctx context.Context, p *Problem, survey *Survey, start []float64) ([]float64, float64, error) {
	if len(p.Shape) == 0 {
		return Solve(ctx, p, survey)
	}
	s, fine := newSolver(ctx, p), survey.Fine(p.Periodic)
	at := point{theta: slices.Clone(p.Start)}
	for _, parameter := range p.Shape {
		at.theta[parameter] = p.clamp(parameter, start[parameter])
	}
	if at.rss = s.project(fine, at.theta); math.IsInf(at.rss, 1) {
		return at.theta, 0, cmp.Or(ctx.Err(), ErrUndefined)
	}
	until := s.polishing(survey.All)
	at = s.leap(fine, s.descend(fine, at, until), leapRows/float64(fine.Len()), until)
	if !s.admits(at.theta, at.rss) {
		return nil, 0, ErrNotAdmitted
	}
	return at.theta, at.rss, ctx.Err()
}

// search is the hunt for the best basin, on a coarse stand-in for the data.
type search struct {
	*solver
	clues   Clues
	groups  [][]int // the shape parameters of each feature
	minima  []point // distinct local minima, the best first
	refused bool    // whether any fit was turned down by Admits

	abandoned *point // the best fit on the fine stand-in, if the search has given up
}

func newSearch(solver *solver, survey *Survey, coarse, fine *Sample) *search {
	seeded := rand.New(rand.NewPCG(1, 2))
	s := &search{solver: solver, clues: Clues{Survey: survey, Sample: coarse, Rand: seeded, fine: fine}}
	s.groups = s.Guide.Groups()
	s.forget()
	return s
}

// forget leaves the search with no fit, and the data themselves for clues.
func (s *search) forget() {
	s.minima = nil
	s.clues.reset(func(sample *Sample) []float64 {
		residuals, middle := slices.Clone(sample.Y), RoughMedian(sample.Y)
		for i := range residuals {
			residuals[i] -= middle
		}
		return residuals
	}, false)
}

// exploreAll explores once or, for a crowd, afresh until it has come to the best minimum twice. Each attempt builds
// on the best fit so far, and that can be a dead end, as when two huge peaks cancel to make a baseline.
func (s *search) exploreAll() {
	s.explore()
	for fresh := 1; fresh < mostFreshStarts && s.crowded() && s.abandoned == nil && !s.exact() && !s.spent(0) && s.Attempts == 0; fresh++ {
		earlier, toMatch := s.minima, s.bestRSS()
		s.forget()
		s.explore()
		confirmed := math.Abs(s.bestRSS()-toMatch) <= progress*toMatch
		for _, at := range earlier {
			s.keep(at)
		}
		if confirmed {
			return
		}
	}
}

// explore makes attempts until many in a row have found nothing better. They take turns: one draws every
// shape parameter afresh, then one for each feature redraws it alone, against what the best fit leaves
// unexplained.
func (s *search) explore() {
	patience := basePatience + patiencePerShape*len(s.Shape)
	idle, limit := 0, patience*s.Persistence
	for turn := 0; idle < limit && turn < mostRenewals*limit && !s.spent(turn); turn++ {
		before := s.bestRSS()
		s.takeTurn(turn)
		idle++
		if s.bestRSS() < before*(1-progress) {
			best := s.minima[0].theta
			s.clues.reset(func(sample *Sample) []float64 { return s.residuals(sample, best) }, true)
			if s.exact() {
				return
			}
			idle, limit = 0, patience*s.doubt()
		}
		if idle == briefPatience+len(s.groups)/2 && s.abandon() {
			return
		}
	}
	if s.Attempts > 0 {
		s.abandon()
	}
}

// abandon gives up a search whose best fit the cutoff rules out, and reports whether it did.
func (s *search) abandon() bool {
	if !s.Cutoff.Brief || len(s.minima) == 0 {
		return false
	}
	all := s.clues.Survey.All
	at := s.retuned(s.refine(s.clues.fine, s.minima[0].theta, s.clues.Sample, s.choosing(all)))
	if s.clues.fine != all && !math.IsInf(at.rss, 1) {
		at.rss = s.measure(s.clues.Survey, at.theta).RSS
	}
	if math.IsInf(at.rss, 1) || !s.Cutoff.rulesOut(at.rss) {
		s.Cutoff.Brief = false
		return false
	}
	s.abandoned = &at
	return true
}

// spent reports whether the search has used up what it was allowed, after some attempts.
func (s *search) spent(attempts int) bool {
	return s.ctx.Err() != nil || s.work >= workLimit || s.Attempts > 0 && attempts >= s.Attempts
}

// takeTurn makes one attempt. In every fourth round, a shake of a good fit takes the place of the fresh draw.
func (s *search) takeTurn(turn int) {
	round, place := turn/(len(s.groups)+1), turn%(len(s.groups)+1)
	switch found := len(s.minima) > 0; {
	case found && place > 0 && !s.crowded():
		s.attempt(s.parent(round), s.groups[place-1], round)
	case found && place > 0 && round%2 == 0:
		s.attempt(s.parent(round/2), s.groups[place-1], round/2)
	case found && place > 0:
		s.regroup(s.parent(round/2), place-1, round/2)
	case found && round%4 == 3:
		s.shake(s.parent(round / 4))
	default:
		s.attempt(s.Start, s.Shape, round)
	}
}

func (s *search) crowded() bool { return len(s.groups) >= crowd }

func (s *search) bestRSS() float64 {
	if len(s.minima) == 0 {
		return math.Inf(1)
	}
	return s.minima[0].rss
}

// exact reports whether the best fit leaves only rounding error.
func (s *search) exact() bool {
	return math.Sqrt(s.bestRSS()) < exactWithin*s.clues.Survey.Rounding()
}

// doubt is how hard to go on looking for something better than the best fit. Residuals like noise are good
// evidence that there is nothing. Structured ones call for persistence, and for some even from a brisk
// search if the model explains nearly everything, since it may then be the right one.
func (s *search) doubt() int {
	sample := s.clues.Sample
	weights := make([]float64, sample.Len())
	for i := range weights {
		weights[i] = sample.Weight(i) * sample.Weight(i)
	}
	doubt := s.Persistence
	if s.bestRSS() < nearlyAll*stat.PopVariance(sample.Y, weights)*floats.Sum(weights) {
		doubt = max(doubt, leastPersistence)
	}
	if doubt == 1 || s.structured() {
		return doubt
	}
	return max(1, s.Persistence/4)
}

// structured reports whether neighbouring residuals of the best fit are correlated, as noise's are not.
// With several x there is no order to judge that by.
func (s *search) structured() bool {
	sample := s.clues.fine
	if len(sample.X) > 1 || sample.Len() < leastRowsForStructure {
		return true
	}
	r := s.residuals(sample, s.minima[0].theta)
	for i := range r {
		r[i] *= sample.Weight(i)
	}
	return math.Abs(stat.Correlation(r[1:], r[:len(r)-1], nil))*math.Sqrt(float64(len(r))) > structureErrors
}

// parent is usually the best fit, and now and then a runner-up.
func (s *search) parent(round int) []float64 {
	if round%3 == 2 {
		return s.minima[s.clues.Rand.IntN(min(4, len(s.minima)))].theta
	}
	return s.minima[0].theta
}

// attempt descends from the best of a batch of draws. Large batches find the broad basin, and small ones
// give a narrow basin with a poor approach its chance.
func (s *search) attempt(from []float64, group []int, round int) {
	sample := s.clues.Sample
	size := 1 + min(len(group), 4)
	batch := [...]int{8 * size, 3 * size, 5 * size, 2}[round%4]
	whole := len(group) == len(s.Shape)
	if whole && round%2 == 0 {
		hinted := func(parameter int) bool { return slices.Contains(s.Hinted, parameter) }
		group = slices.DeleteFunc(slices.Clone(group), hinted)
	}
	best, trial := point{slices.Clone(from), math.Inf(1)}, slices.Clone(from)
	consider := func() {
		if rss := s.project(sample, trial); rss < best.rss {
			if !s.admits(trial, rss) {
				s.refused = true
				return
			}
			copy(best.theta, trial)
			best.rss = rss
		}
	}
	// Draws at which the model is undefined do not use up the batch.
	for drawn := 0; drawn < batch || drawn < 4*batch+16 && math.IsInf(best.rss, 1); drawn++ {
		copy(trial, from)
		s.draw(trial, group)
		consider()
	}
	if s.Fraction != nil && whole && round%3 == 0 {
		copy(trial, best.theta)
		s.linearise(sample, trial)
		consider()
	}
	s.settle(best)
}

func (s *search) draw(theta []float64, group []int) {
	s.clues.draws++
	s.spend(scalarRows, len(group), 0)
	s.Guide.Draw(theta, group, &s.clues)
}

// shake descends from a point about a stride from a minimum, to find the better one next to it.
func (s *search) shake(from []float64) {
	theta := slices.Clone(from)
	for _, parameter := range s.Shape {
		stride := s.Guide.Stride(from, parameter, s.clues.Sample)
		step := shakeSize * stride.Unit * s.clues.Rand.NormFloat64()
		theta[parameter] = s.clamp(parameter, stride.move(theta[parameter], step))
	}
	s.settleFrom(theta)
}

// regroup moves a feature together with another. Where features overlap, each covers for its neighbours, and no
// one of them can leave alone. By turns the two are drawn afresh, or share the place that the other had.
func (s *search) regroup(from []float64, one, round int) {
	count := len(s.groups)
	moved, other := s.groups[one], s.groups[(one+1+s.clues.Rand.IntN(count-1))%count]
	if round%2 == 1 || len(moved) != len(other) {
		s.attempt(from, slices.Concat(moved, other), round/2)
		return
	}
	theta := slices.Clone(from)
	for i, parameter := range other {
		stride := s.Guide.Stride(from, parameter, s.clues.Sample)
		step := splitSize * stride.Unit * s.clues.Rand.NormFloat64()
		theta[parameter] = s.clamp(parameter, stride.move(from[parameter], step))
		theta[moved[i]] = s.clamp(moved[i], stride.move(from[parameter], -step))
	}
	s.settleFrom(theta)
}

func (s *search) settleFrom(theta []float64) {
	if rss := s.project(s.clues.Sample, theta); s.admits(theta, rss) {
		s.settle(point{theta, rss})
	}
}

// settle descends from a start, and keeps the minimum that it reaches.
func (s *search) settle(start point) {
	if math.IsInf(start.rss, 1) {
		return
	}
	until := s.screening()
	s.keep(s.leap(s.clues.Sample, s.descend(s.clues.Sample, start, until), screeningLeap, until))
}

func (s *search) keep(at point) {
	if slices.ContainsFunc(s.minima, func(m point) bool { return math.Abs(m.rss-at.rss) <= sameMinimum*at.rss }) {
		return
	}
	place, _ := slices.BinarySearchFunc(s.minima, at, byRSS)
	s.minima = slices.Insert(s.minima, place, at)
}

func byRSS(a, b point) int { return cmp.Compare(a.rss, b.rss) }
