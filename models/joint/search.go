package joint

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
)

// farBits is how far behind the best a pattern must be for its exact length not to matter.
const farBits = 30

// set is some of a model's parameters, of which it may have mostParameters.
type set = tree.Set

const mostParameters = tree.MaxSet

// search finds the pattern of sharing that takes fewest bits, for one class under one noise.
type search struct {
	*engine.Problem
	*source
	ctx   context.Context
	spans func(theta []float64) []leastsq.Span

	told, open set // the parameters that must be shared, and those that are left to the bits
	tried      map[set]*attempt
	best       *attempt

	cutoff float64          // the merit that the class must reach to matter
	trial  bool             // only the length is wanted, so nothing more is made separate and nothing polished
	until  engine.Tolerance // of each pattern's descent
}

// source is what it takes to search again under another noise.
type source struct {
	class class
	start *beginning
}

// attempt is a pattern with its fit, or the reason why it has none.
type attempt struct {
	pattern set
	values  values
	fit     *registry.Fit
	optimum *optimum // kept only while the attempt is the best
	bits    float64
	merit   float64
	// differences is the nats that it pays for the groups' own values.
	differences float64
	err         error
}

func (s *source) newSearch(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*search, error) {
	p := engine.Problem{Model: s.start.model, Data: data, Noise: noise, Distant: true}.Prepare(ctx)
	search := &search{Problem: p, source: s, ctx: ctx, spans: p.Spans()}
	wanted := cutoff.Of(ctx, data)
	search.cutoff, search.trial = wanted.Merit, wanted.Use == cutoff.Trial
	sharing := s.class.sharing
	for _, parameter := range p.Free {
		switch name := p.Parameters[parameter].Name; {
		case slices.Contains(sharing.Shared, name):
			search.told |= tree.Only(parameter)
		case !sharing.Exactly && !slices.Contains(sharing.Separate, name):
			search.open |= tree.Only(parameter)
		}
	}
	return search, cmp.Or(sharing.check(s.start.form), leastsq.SurveyOf(data.Pooled()).Supports(len(p.Free)))
}

// run goes from a pattern to one that neither a change of one parameter nor an exchange of two can better. The
// exchanges matter where either of two parameters could account for a difference between the groups.
func (s *search) run(from *attempt) (*registry.Fit, error) {
	if s.keepsUp(from) {
		if s.until != engine.Rough() {
			s.restart(engine.Rough())
		}
		for s.ctx.Err() == nil && (s.changeOne() || !s.trial && s.exchangeTwo()) {
			continue
		}
	}
	return s.finish()
}

// restart forgets every attempt, and fits the best pattern again.
func (s *search) restart(until engine.Tolerance) {
	s.until, s.tried = until, map[set]*attempt{}
	from := s.best
	s.best = &attempt{pattern: from.pattern, values: from.values, differences: from.differences, bits: math.Inf(1), merit: math.Inf(-1)}
	s.try(s.best.pattern)
	if s.best.fit == nil {
		s.try(s.told | s.open)
	}
}

// keepsUp fits a pattern, and reports whether the class can reach the cutoff. From behind it, the search is quick, and goes
// on for as long as it saves bits. The likeliest pattern, which shares least, may show at once that none will do: even
// if its differences were free.
func (s *search) keepsUp(from *attempt) bool {
	s.best = from
	s.restart(engine.Rough())
	if s.best.fit == nil || s.best.merit >= s.cutoff {
		return s.best.fit != nil
	}
	s.until = engine.Quick()
	if !s.trial {
		s.try(s.told)
	}
	if freest := s.tried[s.told]; freest != nil && freest.fit != nil && freest.merit+freest.differences < s.cutoff {
		return false
	}
	for s.ctx.Err() == nil && s.best.merit < s.cutoff && s.changeOne() {
		continue
	}
	return s.best.merit >= s.cutoff
}

func (s *search) changeOne() (better bool) {
	for parameter := range s.open.All() {
		if !s.trial || !s.best.pattern.Has(parameter) {
			better = s.try(s.best.pattern^tree.Only(parameter)) || better
		}
	}
	return better
}

func (s *search) exchangeTwo() (better bool) {
	pattern := s.best.pattern
	for shared := range (s.open & pattern).All() {
		for own := range (s.open &^ pattern).All() {
			if s.try(pattern ^ tree.Only(shared) ^ tree.Only(own)) {
				return true
			}
		}
	}
	return false
}

// try fits a pattern if it is new, and reports whether it is the best so far.
func (s *search) try(pattern set) bool {
	if s.tried[pattern] != nil {
		return false
	}
	a := &attempt{pattern: pattern, bits: math.Inf(1), merit: math.Inf(-1)}
	s.tried[pattern] = a
	a.err = s.score(a)
	if a.bits >= s.best.bits {
		a.optimum = nil
		return false
	}
	s.best.optimum, s.best = nil, a
	return true
}

func (s *search) score(a *attempt) error {
	const settledNats = 0.01
	d := s.Start(a.pattern.Has, s.best.values...)
	if p, n := d.Fitted(), s.Data.Len(); p >= n {
		return fmt.Errorf("needs more than %d rows for %d groups, and there are %d", p, len(d.Groups), n)
	}
	if s.Noise == nil {
		d = s.leastSquares(d, a.pattern)
	} else if err := d.Maximise(rounds(s.until, settledNats*math.Sqrt(float64(len(d.Groups))), s.wanted(a.pattern))); err != nil {
		return err
	}
	found, err := s.summarise(d, s.best.merit-farBits*math.Ln2)
	if err != nil {
		return err
	}
	score, err := registry.Length(s.Data, found.summary, s.class.judge)
	if err == nil {
		a.values, a.fit, a.optimum = d.Values(), found.summary, found
		a.bits, a.merit = score.Bits, cutoff.Merit(s.Data, a.fit, score)
		a.differences = found.differences * math.Ln2
	}
	return err
}

// rounds goes on until one gains less than some nats, or the log-likelihood is plainly not going to reach what is wanted.
func rounds(until engine.Tolerance, settled, wanted float64) engine.Effort {
	const stepsARound = 2
	effort := engine.Effort{Rounds: until.Steps, Round: until, Settled: settled, Hopeless: engine.Short(wanted)}
	effort.Round.Steps = stepsARound
	return effort
}

// leastSquares goes down from the better of two starts, and gives each group a second chance at the bottom.
func (s *search) leastSquares(d *engine.Descent, pattern set) *engine.Descent {
	d.SettleGroups(s.until)
	if s.start.pooled != nil && len(d.Shared) > 0 {
		other := s.Start(pattern.Has, s.start.pooled...)
		other.SettleGroups(s.until)
		if other.Squares() < d.Squares() {
			d = other
		}
	}
	d.SettleShared(s.until)
	if restart(d, s.start.separate, s.until) {
		d.SettleShared(s.until)
	}
	return d
}

// wanted is the log-likelihood below which a pattern is far behind the best. One that shares no more than the best
// will pay much as it does for the differences, and any other may be charged nothing.
func (s *search) wanted(pattern set) float64 {
	const surely = 0.5
	owed := 0.0
	if pattern&^s.best.pattern == 0 {
		owed = surely * s.best.differences
	}
	if s.best.fit == nil {
		return s.cutoff + owed
	}
	return max(s.cutoff, s.best.fit.Scatter.LogLikelihood-s.best.differences-farBits*math.Ln2) + owed
}

// finish writes up the best pattern.
func (s *search) finish() (_ *registry.Fit, err error) {
	if s.best.fit == nil || s.ctx.Err() != nil {
		return nil, cmp.Or(s.ctx.Err(), s.tried[s.told|s.open].err)
	}
	best := s.best.optimum
	if s.best.merit >= s.cutoff && !s.trial {
		if best, err = s.polish(); err != nil {
			return nil, err
		}
	}
	fit, err := best.report(s.sharing(), s.source, s.best.pattern)
	return fit, cmp.Or(s.ctx.Err(), err)
}

// polish takes the best pattern to its last digits.
func (s *search) polish() (*optimum, error) {
	const settledNats = 1e-9
	d := s.Start(s.best.pattern.Has, s.best.values...)
	effort := rounds(engine.Fine(), settledNats*float64(s.Data.Len()), math.Inf(-1))
	effort.Final = true
	if err := d.Maximise(effort); err != nil {
		return nil, err
	}
	return s.summarise(d, math.Inf(-1))
}

// sharing says how each parameter stands, and by how many bits.
func (s *search) sharing() []registry.Sharing {
	var sharing []registry.Sharing
	for parameter, p := range s.Parameters {
		shared := s.best.pattern.Has(parameter) || p.Fixed
		lead := math.Inf(1)
		for pattern, a := range s.tried {
			if pattern.Has(parameter) != shared {
				lead = min(lead, a.bits-s.best.bits)
			}
		}
		if !s.open.Has(parameter) {
			lead = math.NaN()
		} else if shared { // values that differ by nothing are the shared value, and cost only their spread
			lead = min(lead, SpreadPrice(len(s.Data.Groups)))
		}
		sharing = append(sharing, registry.Sharing{Name: p.Name, Shared: shared, Lead: lead})
	}
	return sharing
}
