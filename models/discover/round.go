package discover

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/propose"
	"github.com/pithfit/pith/models/discover/screen"
)

const (
	// settledEach is how many trials of a brood are rounded and fitted to the whole sample, at each temper.
	settledEach = 5
	// tidiedEach is how many candidates are tidied in a round, at each temper.
	tidiedEach = 3
	// tolerated is how much worse than its parent's a trial's mean square may look like being.
	tolerated = 3
	// These are the breadths of the regressions, once a narrow search has failed.
	seedingBreadth, aroundBreadth = 100, 24
)

// The efforts of the fits that a trial goes through, in their order.
var (
	glancing  = screen.Effort{Steps: 3, Tolerance: 0.02} // before its new powers are loosened
	screening = screen.Effort{Steps: 15, Tolerance: 2e-3}
	settling  = screen.Effort{Steps: 20, Tolerance: 1e-3}
	rounding  = screen.Effort{Steps: 5, Tolerance: 3e-3} // after each few powers are rounded
)

// brood is the trials that come from one parent, or from one seeding.
type brood struct {
	parent *candidate // nil for seeds
	trials []propose.Trial
}

// attempt is a trial with its first, rough fit.
type attempt struct {
	propose.Trial
	brood      int
	sample     *screen.Sample
	goal       float64
	meanSquare float64
	size       float64
}

// expand proposes and tries what is a step away from the most promising candidates. It returns them.
func (s *search) expand(ctx context.Context) []*candidate {
	parents := s.pool.parents()
	s.try(ctx, each(ctx, s, parents, func(fitter *screen.Fitter, parent *candidate) brood {
		trials := s.proposer.From(fitter, parent.form)
		if !parent.quiet {
			// What it leaves may be the difference between a stand-in and the law.
			trials = append(trials, s.proposer.Equals(fitter, parent.form)...)
		} else if !parent.outlying { // it is a long shot that shows up a stray
			trials = slices.DeleteFunc(trials, func(t propose.Trial) bool { return t.LongShot })
		}
		return brood{parent, trials}
	}))
	return parents
}

// seekEquals tries the formulas that are nearly the same curve as one of the leaders, and again for any of them that
// joins the leaders. Each is a brood of its own, so that none is passed over for another.
func (s *search) seekEquals(ctx context.Context) {
	const leaders, mostTurns = 4, 3
	sought := map[uint64]bool{}
	for range mostTurns {
		if s.best == nil || ctx.Err() != nil {
			return
		}
		var broods []brood
		for _, leader := range s.sound(leaders, s.pool.ranked()) {
			if sought[leader.key] || leader.bits > s.best.bits+closeBits {
				continue
			}
			sought[leader.key] = true
			for _, trial := range slices.Concat(s.proposer.Equals(s.fitters[0], leader.form), propose.Unbent(leader.form)) {
				broods = append(broods, brood{trials: []propose.Trial{trial}})
			}
		}
		if len(broods) == 0 {
			return
		}
		s.try(ctx, broods)
		s.tidy(ctx, s.pool.untidyRivals(s.best, closeBits))
		s.review()
	}
}

// sow tries the formulas that come from the data alone. Each few seedings make one brood.
func (s *search) sow(ctx context.Context, seedings []propose.Seeding) {
	const seedingsEach = 4
	var broods []brood
	sown := each(ctx, s, seedings, func(fitter *screen.Fitter, seeding propose.Seeding) []propose.Trial {
		return seeding(fitter)
	})
	for few := range slices.Chunk(sown, seedingsEach) {
		broods = append(broods, brood{trials: slices.Concat(few...)})
	}
	s.try(ctx, broods)
}

// regressAround takes the first of some functions that is new, and tries the regressions around it. It reports
// whether there was one.
func (s *search) regressAround(ctx context.Context, functions []form.Factor) bool {
	breadth := aroundBreadth
	if s.settled() {
		breadth = 0
	}
	for _, f := range functions {
		if f.Func == form.Column || f.Func == form.Group && form.Whole(f.Power) || s.surrounded[f.BaseKey()] {
			continue
		}
		s.surrounded[f.BaseKey()] = true
		if f.Func != form.Group {
			f.Power = 1
		}
		s.sow(ctx, s.proposer.Around(s.fitters[0], f, breadth))
		return true
	}
	return false
}

// functionsOf lists the simple functions in some candidates, those of the shortest first.
func functionsOf(candidates []*candidate) []form.Factor {
	var functions []form.Factor
	bySize := func(a, b *candidate) int { return cmp.Compare(a.size(), b.size()) }
	for _, c := range slices.SortedStableFunc(slices.Values(candidates), bySize) {
		for _, f := range c.form.Factors() {
			if !f.Loose && f.Arg.Depth() == 0 && f.Arg.Parameters() <= 2 {
				functions = append(functions, *f)
			}
		}
	}
	return functions
}

// try fits every trial roughly, settles the best of each brood into the pool, and tidies the best of the pool.
func (s *search) try(ctx context.Context, broods []brood) {
	var attempts []*attempt
	for i, b := range broods {
		for _, trial := range b.trials {
			a := &attempt{Trial: trial, brood: i, sample: s.proposer.Few, meanSquare: math.Inf(1)}
			if trial.Fine {
				a.sample = s.sample
			}
			if b.parent != nil {
				a.goal = tolerated * b.parent.meanSquare
			}
			attempts = append(attempts, a)
		}
	}
	s.tried += len(attempts)
	each(ctx, s, attempts, s.attempt)
	var best []*attempt
	for i := range broods {
		own := slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool { return a.brood != i })
		best = append(best, shortlist(own)...)
	}
	for _, c := range each(ctx, s, best, s.settle) {
		s.pool.add(c)
	}
	s.tidy(ctx, s.pool.untidy(tidiedEach))
}

func (s *search) tidy(ctx context.Context, untidy []*candidate) {
	for i, tidy := range each(ctx, s, untidy, s.tidied) {
		s.pool.replace(untidy[i], tidy)
	}
}

func (s *search) attempt(fitter *screen.Fitter, a *attempt) bool {
	rough := screening
	rough.Goal = a.goal
	if len(a.Fresh) > 0 {
		if math.IsInf(fitter.Fit(a.sample, a.Form, glancing), 0) {
			return false
		}
		for _, term := range a.Fresh {
			s.proposer.Loosen(term)
		}
	}
	if fitted := a.Form.Parameters(); fitted >= a.sample.Len() {
		return false
	}
	a.meanSquare, a.size = fitter.Fit(a.sample, a.Form, rough), s.likelySize(a.Form)
	// Loose powers fit some of the noise, and will not once they are rounded.
	a.meanSquare *= float64(a.sample.Len()) / float64(a.sample.Len()-a.Form.Parameters())
	return true
}

// likelySize is about the size that a formula will have once its powers are rounded.
func (s *search) likelySize(trial form.Sum) float64 {
	rounded := trial.Clone()
	for _, term := range slices.Backward(rounded.Terms()) {
		for i := range term.Factors {
			if f := &term.Factors[i]; f.Loose {
				f.Power, f.Loose = max(-6, min(math.Round(2*f.Power)/2, 6)), false
			}
		}
		term.Factors = slices.DeleteFunc(term.Factors, func(f form.Factor) bool { return f.Power == 0 })
		if !term.Free {
			term.Scale = 1
		}
	}
	return s.prices.Sum(rounded) + library.ParameterBits*float64(rounded.Parameters())
}

// shortlist takes the best attempts at each temper, less those that have come to the same fit.
func shortlist(attempts []*attempt) []*attempt {
	attempts = slices.DeleteFunc(attempts, func(a *attempt) bool { return math.IsInf(a.meanSquare, 0) })
	var chosen []*attempt
	for _, niche := range []niche{{temper: 10}, {temper: 50}, {temper: 500}, {temper: 30, simple: true}} {
		cost := func(a *attempt) float64 { return a.size + niche.temper/2*math.Log2(a.meanSquare) }
		slices.SortStableFunc(attempts, func(a, b *attempt) int { return cmp.Compare(cost(a), cost(b)) })
		wanted := len(chosen) + settledEach
		for _, a := range attempts {
			if len(chosen) < wanted && (!niche.simple || a.Form.Simple()) && !slices.ContainsFunc(chosen, a.repeats) {
				chosen = append(chosen, a)
			}
		}
	}
	return chosen
}

// repeats reports whether two attempts seem to have come to the same fit.
func (a *attempt) repeats(other *attempt) bool {
	const sameFit, sameBits = 1e-3, 0.1
	fitsAlike := math.Abs(a.meanSquare/other.meanSquare-1) < sameFit
	return fitsAlike && math.Abs(a.size-other.size) < sameBits && a.Unrounded == other.Unrounded
}

// settle rounds the powers of an attempt, and fits it to the whole sample.
func (s *search) settle(fitter *screen.Fitter, a *attempt) *candidate {
	loose := slices.ContainsFunc(a.Form.Factors(), func(f *form.Factor) bool { return f.Loose })
	if loose && !a.Unrounded {
		if math.IsInf(fitter.Fit(a.sample, a.Form, settling), 0) {
			return nil
		}
		if math.IsInf(fitter.RoundPowers(rounding), 0) {
			return nil
		}
	}
	return s.fit(fitter, a.Form)
}
