package discover

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/propose"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

const (
	// usualWork is the work of a search of effort 1, in the units of [screen.Fitter].
	usualWork = 1.6e10
	// The search runs on sampleRows. If the data have largerRows, it goes on to those with the rest of its work, of
	// which it has kept back at least largerShare, to see what was too faint before. A lone x has fewer pieces to
	// keep in memory, and so has room for more rows.
	sampleRows, largerRows, loneRows = 600, 1200, 2048
	largerShare                      = 0.4
	// wanderShare is the part of its work that a search gets while it may be following correlated noise.
	wanderShare = 0.25
	// carried is how many candidates go on to another sample.
	carried = 40
)

// search is one run. Its fields from judge on belong to the current sample.
type search struct {
	data    *registry.Data
	options Options
	fitters fitters
	tried   int
	given   []form.Sum // the user's formulas
	// restarts counts the times that rows have been set aside.
	restarts int
	// reporter checks and writes up results. Its work is not counted, so that being told of progress changes nothing.
	reporter screen.Fitter

	judge
	proposer *propose.Proposer
	pool     *pool
	between  *screen.Sample
	best     *candidate
	known    float64 // the least mean square of the formulas that it began with
	// surrounded holds the keys of the functions that regressions have been built around.
	surrounded map[uint64]bool
}

func newSearch(data *registry.Data, options Options) *search {
	options.Effort = cmp.Or(options.Effort, 1)
	s := &search{data: data, options: options, fitters: fitters{{}}}
	s.useSample(screen.NewSample(data, sampleRows))
	s.prices.Quoted = map[uint64]bool{}
	for _, column := range s.sample.Columns {
		s.prices.Columns = append(s.prices.Columns, column.Range)
	}
	return s
}

func (s *search) run(ctx context.Context) {
	s.given = s.read(s.options.Given)
	s.quote(s.given)
	s.prepare()
	s.admit(ctx, slices.Concat(s.given, s.read(s.options.Known)))
	s.known = math.Inf(1)
	for _, c := range s.pool.all {
		s.known = min(s.known, c.meanSquare)
	}
	s.begin(ctx)
	if s.data.Len() < largerRows {
		s.climb(ctx, 1)
		return
	}
	if s.climb(ctx, 1-largerShare); s.exact() || ctx.Err() != nil {
		return
	}
	rows := largerRows
	if len(s.data.X) == 1 {
		rows = loneRows
	}
	s.moveTo(ctx, screen.NewSample(s.data, rows))
	s.climb(ctx, 1)
}

// begin tries the simplest formulas, and builds on the user's as they stand, however badly they fit alone.
func (s *search) begin(ctx context.Context) {
	s.try(ctx, []brood{{trials: s.proposer.Simplest()}})
	s.try(ctx, each(ctx, s, s.given, func(fitter *screen.Fitter, own form.Sum) brood {
		return brood{trials: s.proposer.From(fitter, own)}
	}))
}

// moveTo carries the leading candidates over to another sample.
func (s *search) moveTo(ctx context.Context, sample *screen.Sample) {
	var forms []form.Sum
	for _, c := range s.pool.leaders(carried) {
		forms = append(forms, c.form.Thawed())
	}
	s.useSample(sample)
	s.prepare()
	// This is not to be cut short, or all that has been found would be lost.
	s.admit(context.WithoutCancel(ctx), forms)
}

// quote makes the functions in the user's formulas cheap to name.
func (s *search) quote(given []form.Sum) {
	for _, own := range given {
		for _, factor := range slices.Concat(own.Factors(), own.Thawed().Factors()) {
			if factor.Func != form.Column {
				s.prices.Quoted[factor.BaseKey()] = true
			}
		}
	}
}

func (s *search) useSample(sample *screen.Sample) {
	s.sample, s.proposer, s.best, s.surrounded = sample, nil, nil, map[uint64]bool{}
	s.pool, s.nearest, s.between = newPool(sample.Len()), newNeighbours(sample), sample.Between(probes)
}

func (s *search) prepare() { s.proposer = propose.New(s.fitters[0], s.sample, s.prices) }

// read gives the forms of those fits that have one.
func (s *search) read(fits []*registry.Fit) []form.Sum {
	var origins []float64
	for _, column := range s.sample.Columns {
		origins = append(origins, column.Origin)
	}
	var forms []form.Sum
	for _, fit := range fits {
		root, err := formula.Fitted(fit, len(origins))
		if err != nil {
			continue // a plug-in need not write its fit as a formula
		}
		var values []float64
		for _, p := range fit.Parameters {
			values = append(values, p.Value)
		}
		if sum, ok := form.Read(root, values, origins); ok {
			forms = append(forms, sum)
		}
	}
	return forms
}

// admit puts formulas in the pool, ready to be expanded.
func (s *search) admit(ctx context.Context, forms []form.Sum) {
	for _, c := range each(ctx, s, forms, func(fitter *screen.Fitter, sum form.Sum) *candidate {
		if c := s.fit(fitter, sum.Thawed()); c != nil {
			return s.tidied(fitter, c)
		}
		return nil
	}) {
		s.pool.add(c)
	}
}

// climb goes on round after round, until it has done a share of all its work or has no more to gain.
func (s *search) climb(ctx context.Context, share float64) {
	for round, stale := 0, 0; ctx.Err() == nil; round++ {
		if s.share() < share && s.setAside(ctx) {
			round = 0
		}
		if stale++; s.review() {
			stale = 0
		}
		if s.share() >= share || float64(stale) >= s.patience() || !s.play(ctx, round) {
			return
		}
	}
}

// The regressions wait for a round, which is often all that exact data need. The broad ones wait for longer.
const seedingRound, broadRound = 1, 6

// play does one round, and reports whether there is anything left to try.
func (s *search) play(ctx context.Context, round int) bool {
	switch {
	case round == seedingRound:
		s.sow(ctx, s.proposer.Seedings(0))
		return true
	case round == broadRound && !s.settled():
		s.sow(ctx, s.proposer.Seedings(seedingBreadth))
		return true
	}
	began := s.fitters.work()
	parents := s.expand(ctx)
	// While the law is still missing, starting afresh gets as much work as going on from what is known.
	until := 2*s.fitters.work() - began
	if round > seedingRound && (round%2 == 0 || !s.settled()) {
		s.regressAround(ctx, functionsOf(parents))
	}
	for round > broadRound && !s.settled() && s.fitters.work() < until && ctx.Err() == nil {
		if !s.regressAround(ctx, s.proposer.Functions) {
			break
		}
	}
	return len(parents) > 0 || round < seedingRound
}

// share is the part of the allowed work that is done. Few rows can pay for only a short formula, so they get less.
func (s *search) share() float64 {
	const usualRows = 400
	allowed := usualWork * s.options.Effort * math.Sqrt(min(1, float64(s.data.Len())/usualRows))
	if s.followsWander() {
		allowed *= wanderShare
	}
	return float64(s.fitters.work()) / allowed
}

// followsWander reports whether the noise is known to be correlated, and nothing has been found that fits far better
// than the known curves. The residuals will then never look like independent noise, and most gains are only its wander.
func (s *search) followsWander() bool {
	const farBetter = 1.0 / 3
	remembers := func(fit *registry.Fit) bool { return fit.Scatter != nil && fit.Scatter.Model.Info().Remembers }
	return s.best != nil && s.best.meanSquare > farBetter*s.known && slices.ContainsFunc(s.options.Known, remembers)
}

// review finds the best so far and reports progress. It says whether the best has improved by a bit or more.
func (s *search) review() bool {
	leaders := s.sound(1, s.pool.ranked())
	improved := len(leaders) > 0 && (s.best == nil || leaders[0].bits < s.best.bits-1)
	if len(leaders) > 0 {
		s.best = leaders[0]
	}
	if s.options.Progress != nil {
		progress := Progress{Share: min(1, s.share()), Tried: s.tried}
		if improved && !s.best.isConstant() {
			progress.Better = []Found{s.written(s.best)}
		}
		s.options.Progress(progress)
	}
	return improved
}

func (s *search) exact() bool { return s.best != nil && s.best.meanSquare <= s.sample.Floor }

// settled reports whether the best leaves only noise.
func (s *search) settled() bool { return s.best != nil && s.best.quiet }

// patience is how many rounds without a gain end the search. Once only noise is left, all that is still to be
// gained is a shorter formula, so the shorter the best is already, the sooner it stops.
func (s *search) patience() float64 {
	const (
		leastRounds                    = 3
		shortSize, sizeEachRound       = 20, 4
		shortExact, exactSizeEachRound = 50, 10
	)
	switch {
	case !s.settled():
		return math.Inf(1)
	case s.exact():
		return s.options.Effort * (s.best.size() - shortExact) / exactSizeEachRound
	}
	return max(seedingRound+1, s.options.Effort*(leastRounds+max(0, s.best.size()-shortSize)/sizeEachRound))
}
