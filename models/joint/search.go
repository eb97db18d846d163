package joint

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/registry"
)

// search finds the pattern of sharing that takes fewest bits, for one class under one noise.
type search struct {
	*workbench
	*source
	model registry.NoiseModel // or nil, for least squares

	told, open tree.Set // the parameters that must be shared, and those that are left to the bits
	tried      map[tree.Set]*attempt
	best       *attempt
}

// source is what it takes to search again under another noise.
type source struct {
	class class
	start *beginning
}

// attempt is a pattern with its fit, or the reason why it has none.
type attempt struct {
	pattern tree.Set
	values  values
	fit     *registry.Fit
	bits    float64
	err     error
}

func (s *source) newSearch(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*search, error) {
	w, err := newWorkbench(ctx, s.start.form, data, s.start.separate.typical())
	if err != nil {
		return nil, err
	}
	search := &search{workbench: w, source: s, model: model, tried: map[tree.Set]*attempt{}}
	sharing := s.class.sharing
	for _, parameter := range w.free {
		switch name := w.names[parameter]; {
		case slices.Contains(sharing.Shared, name):
			search.told |= tree.Only(parameter)
		case !sharing.Exactly && !slices.Contains(sharing.Separate, name):
			search.open |= tree.Only(parameter)
		}
	}
	return search, sharing.check(w.names)
}

// run goes from a pattern to one that neither a change of one parameter nor an exchange of two can better. The
// exchanges matter where either of two parameters could account for a difference between the groups.
func (s *search) run(pattern tree.Set, from values) (*registry.Fit, error) {
	s.best = &attempt{pattern: pattern, values: from, bits: math.Inf(1)}
	if s.try(pattern); s.best.fit == nil {
		s.try(s.told | s.open)
	}
	for s.ctx.Err() == nil && (s.changeOne() || s.exchangeTwo()) {
		continue
	}
	if s.best.fit == nil || s.ctx.Err() != nil {
		return nil, cmp.Or(s.ctx.Err(), s.tried[s.told|s.open].err)
	}
	return s.finish()
}

func (s *search) changeOne() (better bool) {
	for parameter := range s.open.All() {
		better = s.try(s.best.pattern^tree.Only(parameter)) || better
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
func (s *search) try(pattern tree.Set) bool {
	if s.tried[pattern] != nil {
		return false
	}
	a := &attempt{pattern: pattern, bits: math.Inf(1)}
	s.tried[pattern] = a
	found, err := s.solve(pattern)
	if a.err = err; err != nil {
		return false
	}
	score, err := registry.Length(s.data, found.summary, s.class.judge)
	if a.err = err; err != nil {
		return false
	}
	if a.values, a.fit, a.bits = found.values(), found.summary, score.Bits; a.bits >= s.best.bits {
		return false
	}
	s.best = a
	return true
}

func (s *search) solve(pattern tree.Set) (*optimum, error) {
	const settledNats = 0.01
	d := s.newDescent(pattern, s.best.values)
	if err := d.supported(); err != nil {
		return nil, err
	}
	if s.model == nil {
		return s.leastSquares(d).summarise(nil, s.open)
	}
	r, err := d.under(s.model)
	if err != nil {
		return nil, err
	}
	r.maximise(marquardt.Rough(), settledNats*math.Sqrt(float64(len(d.groups))), s.wanted())
	return d.summarise(r.scatter, s.open)
}

// leastSquares goes down from the better of two starts, and gives each group a second chance at the bottom.
func (s *search) leastSquares(d *descent) *descent {
	d.settleGroups(marquardt.Rough())
	if s.start.pooled != nil && len(d.shared) > 0 {
		other := s.newDescent(d.pattern, s.start.pooled)
		if other.settleGroups(marquardt.Rough()); other.squares() < d.squares() {
			d = other
		}
	}
	if d.settleShared(marquardt.Rough()); d.rescue(s.start.separate, marquardt.Rough()) {
		d.settleShared(marquardt.Rough())
	}
	return d
}

// wanted is the log-likelihood below which a pattern is far behind the best, even if it is charged nothing.
func (s *search) wanted() float64 {
	const farBits = 30
	if s.best.fit == nil {
		return math.Inf(-1)
	}
	behind := float64(farBits)
	for _, charge := range s.best.fit.Charges {
		behind += charge.Bits
	}
	return s.best.fit.Scatter.LogLikelihood - behind*math.Ln2
}

// finish takes the best pattern to its last digits, and writes it up.
func (s *search) finish() (*registry.Fit, error) {
	const settledNats = 1e-9
	d := s.newDescent(s.best.pattern, s.best.values)
	var scatter *registry.Scatter
	if s.model == nil {
		d.settleGroups(marquardt.Fine())
		d.settleShared(marquardt.Fine())
	} else {
		r, err := d.under(s.model)
		if err != nil {
			return nil, err
		}
		r.maximise(marquardt.Fine(), settledNats*float64(s.data.Len()), math.Inf(-1))
		scatter = r.scatter
	}
	best, err := d.summarise(scatter, s.open)
	if err != nil {
		return nil, err
	}
	fit, err := best.report(s.sharing(), s.source)
	return fit, cmp.Or(s.ctx.Err(), err)
}

// sharing says how each parameter stands, and by how many bits.
func (s *search) sharing() []registry.Sharing {
	var sharing []registry.Sharing
	for parameter, name := range s.names {
		shared := s.best.pattern.Has(parameter) || !slices.Contains(s.free, parameter)
		lead := math.Inf(1)
		for pattern, a := range s.tried {
			if pattern.Has(parameter) != shared {
				lead = min(lead, a.bits-s.best.bits)
			}
		}
		if !s.open.Has(parameter) {
			lead = math.NaN()
		} else if shared { // values that differ by nothing are the shared value, and cost only their spread
			lead = min(lead, spreadPrice(len(s.groups)))
		}
		sharing = append(sharing, registry.Sharing{Name: name, Shared: shared, Lead: lead})
	}
	return sharing
}
