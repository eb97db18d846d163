package population

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// The names of the charges that a fit to subjects pays, beside those of a joint fit.
const (
	ColumnCharge = "name of the subjects' column"
	SpreadCharge = "spread between subjects"
)

// search finds the pattern that takes fewest bits, for one class under one noise.
type search struct {
	*engine.Problem // with a group for each subject
	*class
	ctx      context.Context
	spans    func(theta []float64) []leastsq.Span
	template []float64 // has the fixed values

	// These number the parameters among the free ones.
	relative tree.Set
	signed   tree.Set            // they could be relative
	open     tree.Set            // the bits choose whether the groups share them
	leads    map[pattern]float64 // the bits by which each neighbour of the best pattern is behind it
}

func (c *class) newSearch(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*search, pattern) {
	p := engine.Problem{Model: c.model, Data: data, Noise: noise}.Prepare(ctx)
	first := c.plain.Group(0)
	s := &search{Problem: p, class: c, ctx: ctx, spans: p.Spans(), template: first.Theta(), leads: map[pattern]float64{}}
	var start pattern
	spans := s.spans(s.template)
	for j, parameter := range p.Free {
		at := slices.IndexFunc(spans, func(span leastsq.Span) bool { return span.Parameter == parameter })
		isScale, isSize := at >= 0 && spans[at].Open, at < 0 && (noise.Info().Logarithmic || noise.Info().Discrete || noise.Info().Quasi)
		isDose := at >= 0 && spans[at].Shifts && c.countsFromZero()
		hasSign, plainly := c.hasSign(parameter)
		if (at < 0 || !spans[at].Shifts || isDose) && plainly || isSize && hasSign && c.isAmplitude(parameter) {
			s.signed |= tree.Only(j)
		}
		if isScale || isSize || isDose {
			s.relative |= s.signed & tree.Only(j)
		}
		if c.groups > 1 && !c.plain.Sharing[parameter].Shared {
			start.separate |= tree.Only(j)
		}
		if c.groups > 1 && !math.IsNaN(c.plain.Sharing[parameter].Lead) {
			s.open |= tree.Only(j)
		}
	}
	return s, start
}

// countsFromZero reports whether x is like a dose, so that a place along it, as km is in km + x, varies by factors.
func (c *class) countsFromZero() bool {
	return len(c.data.Predictors()) == 1 && (contest.IsSweep(c.data, 0) || c.Info().Family == "saturation" && slices.Min(c.data.X[0]) >= 0)
}

// hasSign reports whether a parameter is on one side of zero in every group, and whether it is plainly so.
func (c *class) hasSign(parameter int) (has, plainly bool) {
	sign := math.Copysign(1, c.plain.Group(0).Parameters[parameter].Value)
	has, plainly = true, true
	for group := range c.groups {
		p := c.plain.Group(group).Parameters[parameter]
		has, plainly = has && sign*p.Value > 0, plainly && sign*p.Value > 2*p.StdErr
	}
	return has, plainly
}

// isAmplitude reports whether the curve vanishes with a parameter, on a y that is never negative.
func (c *class) isAmplitude(parameter int) bool {
	theta := c.plain.Group(0).Theta()
	theta[parameter] = 0
	without := registry.Fit{Curve: &engine.Curve{Model: c.model, Theta: theta}}
	isNonzero := func(y float64) bool { return y != 0 }
	return slices.Min(c.data.Y) >= 0 && !slices.ContainsFunc(without.Values(c.data.Predictors()), isNonzero)
}

// bounds keeps a relative parameter on its side of zero.
func (s *search) bounds(j int) registry.Interval {
	const least = 1e-12 // of the value
	parameter := s.Free[j]
	bounds, value := registry.Interval{Low: s.Low[parameter], High: s.High[parameter]}, s.template[parameter]
	if s.relative.Has(j) && value > 0 {
		bounds.Low = max(bounds.Low, least*value)
	} else if s.relative.Has(j) {
		bounds.High = min(bounds.High, least*value)
	}
	return bounds
}

// run goes from the fit that ignores the subjects, and then from a pattern if it is another, to one that no change of
// one parameter can better.
func (s *search) run(plain, likely pattern) (*modes, error) {
	if _, count := plain.effectsOf(len(s.Free), s.groups); count > mostEffects || count >= s.Data.Len()-len(s.subjects) {
		return nil, fmt.Errorf("has too many values for these subjects: %d, over all the groups", count)
	}
	start := &modes{own: make([][]float64, len(s.subjects))}
	for group := range s.groups {
		start.typical = append(start.typical, s.plain.Group(group).Theta())
	}
	best, err := s.settle(start, &mixed{pattern: plain}, math.Inf(1))
	if err != nil {
		return nil, err
	}
	tried := map[pattern]float64{plain: best.bits}
	try := func(m *mixed) bool {
		trial, err := s.settle(best, m, best.bits)
		tried[m.pattern] = math.Inf(1)
		if err == nil {
			tried[m.pattern] = trial.bits
		}
		if tried[m.pattern] >= best.bits {
			s.leads[m.pattern] = tried[m.pattern] - best.bits // the linear model promised more
			return false
		}
		best = trial
		return true
	}
	if likely != plain {
		try(best.linear.estimate(likely, nil))
	}
	improve := func() {
		for s.ctx.Err() == nil && slices.ContainsFunc(s.promising(best, tried), try) {
			continue
		}
	}
	improve()
	if recoded := s.recode(best); recoded != best {
		best, tried = recoded, map[pattern]float64{}
		improve()
	}
	return best, s.ctx.Err()
}

// widen gives each group its own value of whatever varies, unless enough subjects make it clear that the groups share it.
// The spread of a few can hide a difference, and one value for all would then hold the truth in no group.
func (s *search) widen(best *modes) *modes {
	const clearBits, enough = 3, 4 // degrees of freedom
	wider := best.mixed.pattern
	areFew := len(s.subjects)-s.groups < enough || s.isPaired(wider) && len(s.blocks)-1 < enough
	areFew = areFew || s.inBlocks && s.blocks == nil && s.recur // the blocks' differences are taken for the subjects' own
	for j := range (wider.random() & s.open &^ wider.separate).All() {
		if lead := s.lead(func(p pattern) bool { return p.separate.Has(j) }); lead < clearBits || areFew && !math.IsInf(lead, 1) {
			wider.separate |= tree.Only(j)
		}
	}
	if wider == best.mixed.pattern || !s.allows(wider) {
		return best
	}
	at, err := s.settle(best, best.linear.estimate(wider, &best.mixed.factors), math.Inf(1))
	if err != nil || at.logLikelihood < best.logLikelihood-1 { // it has stopped short of a special case of itself
		return best
	}
	return at
}

// recode lets subjects differ in a parameter by factors in place of amounts, or the reverse, where that is clearly
// better. Only a wide spread, or groups of different sizes, can tell the two apart.
func (s *search) recode(best *modes) *modes {
	const wide, clearBits = 0.25, 2
	for j := range (best.mixed.random() & s.signed).All() {
		spread, typical := 0.0, best.typical[0]
		for _, along := range slices.Concat(best.mixed.factor, best.mixed.blockFactor) {
			spread = math.Hypot(spread, best.mixed.scale*along[j]*s.unit(j, typical)/typical[s.Free[j]])
		}
		if spread < wide && !best.mixed.separate.Has(j) {
			continue
		}
		s.relative ^= tree.Only(j)
		other := *best
		if trial := s.bestOf(&other, s.recodings(best.mixed.pattern, j), best.bits-clearBits); trial != nil {
			best = trial
			continue
		}
		s.relative ^= tree.Only(j)
	}
	return best
}

// recodings has a pattern and, since what a block does to its groups may be alike in only one coding, the same with a
// parameter's spread among the blocks.
func (s *search) recodings(p pattern, j int) []pattern {
	if moved := (pattern{p.varies &^ tree.Only(j), p.separate, p.paired | tree.Only(j)}); moved != p && s.allows(moved) {
		return []pattern{p, moved}
	}
	return []pattern{p}
}

// bestOf settles some patterns from modes that are not yet made linear. It is nil if none takes under so many bits.
func (s *search) bestOf(from *modes, patterns []pattern, bits float64) (best *modes) {
	if s.linearise(from) != nil {
		return nil
	}
	for _, p := range patterns {
		if trial, err := s.settle(from, from.linear.estimate(p, nil), bits); err == nil && trial.bits < bits {
			best, bits = trial, trial.bits
		}
	}
	return best
}

// promising estimates each neighbour of a pattern about its modes, and lists those that seem better and have not
// been tried, the best first.
func (s *search) promising(at *modes, tried map[pattern]float64) (better []*mixed) {
	s.leads = map[pattern]float64{}
	for _, p := range s.neighbours(at.mixed.pattern) {
		var start *factors
		if p.varies == at.mixed.varies && p.paired == at.mixed.paired {
			start = &at.mixed.factors
		}
		m := at.linear.estimate(p, start)
		bits := s.bits(at.linear, m)
		if known, ok := tried[p]; ok && (bits < at.bits || known < bits) {
			bits = max(known, at.bits)
		}
		s.leads[p] = bits - at.bits
		if bits < at.bits {
			better = append(better, m)
		}
	}
	slices.SortStableFunc(better, func(a, b *mixed) int { return cmp.Compare(s.leads[a.pattern], s.leads[b.pattern]) })
	return better
}

// neighbours changes how one parameter stands. What the groups cease to differ in, their subjects may differ in.
// Where subjects vary in several parameters together, a difference in one of them alone would not show.
func (s *search) neighbours(p pattern) (others []pattern) {
	for j := range s.Free {
		one := tree.Only(j)
		spreads := []pattern{p, {p.varies ^ one, p.separate, p.paired}}
		if s.blocks != nil {
			spreads = append(spreads, pattern{p.varies, p.separate, p.paired ^ one}, pattern{p.varies ^ one, p.separate, p.paired ^ one})
		}
		for _, q := range spreads {
			others = append(others, q)
			if s.open.Has(j) && (q.varies == p.varies || p.varies.Has(j) != p.separate.Has(j)) {
				others = append(others, pattern{q.varies, q.separate ^ one, q.paired})
			}
		}
	}
	if together := p.varies & s.open; together.Len() > 1 {
		others = append(others, pattern{p.varies, p.separate | together, p.paired}, pattern{p.varies, p.separate &^ together, p.paired})
	}
	return slices.DeleteFunc(others, func(other pattern) bool { return other == p || !s.allows(other) })
}

// allows refuses a covariance that could lie flat through the subjects, and fit their noise at no cost.
func (s *search) allows(p pattern) bool {
	_, count := p.effectsOf(len(s.Free), s.groups)
	return count <= mostEffects && p.varies.Len() <= s.freedom(p) && p.paired.Len() < max(1, len(s.blocks))
}

// bits is the part of a code length that depends on the pattern.
func (s *search) bits(l *linear, m *mixed) float64 {
	precision := leastsq.LogDeterminant(l.common(m).Columns[:l.size]) - float64(l.size)*math.Log(m.scale) - l.logUnits
	return (precision-l.logLikelihood(m))/math.Ln2 + s.spreadBits(m.pattern) + s.differenceBits(l, m)
}

// spreadBits names the parameters that vary, and sends each variance and covariance as precisely as the subjects
// determine it.
func (s *search) spreadBits(p pattern) float64 {
	const pairingBits = 3 // the subjects of separate groups are far more often numbered alike than paired
	level := func(varies tree.Set, count int) float64 {
		k := float64(varies.Len())
		which := math.Log2(float64(len(s.Free))) / 2
		return k*(1+which) + k*(k+1)/4*math.Log2(float64(max(1, count-1)))
	}
	bits := level(p.varies, len(s.subjects)) + level(p.paired, len(s.blocks))
	if p.paired != 0 && !s.inBlocks {
		bits += pairingBits
	}
	return bits
}

// isPaired reports whether the groups are compared within blocks.
func (s *search) isPaired(p pattern) bool { return s.blocks != nil && (s.inBlocks || p.paired != 0) }

// differenceBits sends how the groups' typical values differ, as a joint fit does: a spread, and then the differences
// as precisely as the subjects determine them. Groups differ along the same axes as their subjects, so one spread
// serves for all that varies.
func (s *search) differenceBits(l *linear, m *mixed) (bits float64) {
	sets := []tree.Set{m.separate & m.varies}
	for j := range (m.separate &^ m.varies).All() {
		sets = append(sets, tree.Only(j))
	}
	for _, set := range slices.DeleteFunc(sets, func(set tree.Set) bool { return set == 0 }) {
		differences := float64(set.Len() * (s.groups - 1))
		shared, _ := l.regress(m, pattern{separate: m.separate &^ set})
		left := shared.Columns[len(shared.Columns)-1][len(shared.Columns)-1]
		wald := max(0, left*left-m.squares) / (m.scale * m.scale)
		nats := wald / 2 // a spread of 0 forfeits all that the differences gain
		if wald > differences {
			nats = differences / 2 * (1 + math.Log(wald/differences))
		}
		bits += joint.SpreadPrice(s.groups) + nats/math.Ln2
	}
	return bits
}

// lead is the bits by which the best pattern beats its nearest neighbour that differs in some way.
func (s *search) lead(differs func(pattern) bool) float64 {
	lead := math.Inf(1)
	for p, bits := range s.leads {
		if differs(p) && bits < lead {
			lead = bits
		}
	}
	return lead
}
