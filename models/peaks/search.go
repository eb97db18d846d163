package peaks

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// ChoiceCharge is the name of the charge for what the bits have chosen.
const ChoiceCharge = "number and shape of the peaks, and baseline"

// search looks for the model that takes fewest bits, under one noise.
type search struct {
	*spectrum
	class class
	judge registry.Scorer

	best   *trial   // of those that the class allows, or nil
	rivals []*trial // the best of each number of peaks, shape and baseline together
	err    error    // why some model could not be fitted
}

// clearBits is a gain that is worth another round of the search.
const clearBits = 0.2

// fit fits and scores a model, from the weights of one nearby.
func (s *search) fit(m model, near weighing) *trial {
	var (
		t   *trial
		err = errFewRows
	)
	if 2*len(m.theta) <= s.data.Len() {
		t, err = s.settle(m, near)
	}
	if err == nil {
		err = s.score(t)
	}
	if err != nil {
		s.err = err
		return &trial{model: m, bits: math.Inf(1)}
	}
	if s.class.allows(m) {
		s.note(t)
	}
	return t
}

// baselines leaves out that with no constant under a noise that wanders. The noise would take the constant's place,
// and the curve would run beside the data and not through them.
func (s *search) baselines() []Baseline {
	wanders := s.noise != nil && s.noise.Info().Remembers
	return slices.DeleteFunc(Baselines(), func(b Baseline) bool { return wanders && b.powers() == 0 })
}

func (s *search) score(t *trial) error {
	charge := registry.Charge{Name: ChoiceCharge, Bits: s.class.price(t.model)}
	t.fit = &registry.Fit{Summary: registry.Summary{Curve: s.summarise(t)}, Scatter: t.Scatter, Charges: []registry.Charge{charge}}
	score, err := registry.Length(s.data, t.fit, s.judge)
	t.bits = score.Bits
	return err
}

func (s *search) note(t *trial) {
	if s.best == nil || t.bits < s.best.bits {
		s.best = t
	}
	rival := &trial{model: t.model, bits: t.bits} // without what grows with the rows
	at := slices.IndexFunc(s.rivals, func(r *trial) bool { return r.Layout == t.Layout && r.count() == t.count() })
	if at < 0 {
		s.rivals = append(s.rivals, rival)
	} else if t.bits < s.rivals[at].bits {
		s.rivals[at] = rival
	}
}

func (t *trial) failed() bool { return math.IsInf(t.bits, 1) }

// firstBetter fits models in turn until one beats some bits, and returns the best that it has seen.
func (s *search) firstBetter(models []model, near *trial, bits float64) *trial {
	best := &trial{bits: math.Inf(1)}
	for _, m := range models {
		if t := s.fit(m, near.weighing); t.bits < best.bits {
			best = t
		}
		if best.bits < bits-clearBits {
			break
		}
	}
	return best
}

// more returns a good model with one peak more, whether or not it is better.
func (s *search) more(t *trial) *trial {
	const sightings, splits = 2, 2
	var models []model
	for _, b := range s.sightings(t, sightings) {
		models = append(models, t.with(nil, b))
	}
	return s.firstBetter(slices.Insert(models, min(1, len(models)), s.splits(t, splits)...), t, t.bits)
}

// fewer returns a good model with one peak fewer, trying on until one beats some bits.
func (s *search) fewer(t *trial, bits float64) *trial {
	const removals = 3
	return s.firstBetter(s.removals(t, removals), t, bits)
}

// grow adds peaks, up to some number, while they pay or the residuals still show some. Where there are many, no
// one of them need pay until the rest are there. It returns the best on the way.
func (s *search) grow(t *trial, most int) *trial {
	best := t
	for !t.failed() && t.count() < most && s.ctx.Err() == nil {
		if t = s.more(t); t.failed() {
			break
		}
		if t.bits < best.bits || best.count() < s.class.least {
			best = t
		} else if s.isRough(t) {
			break
		}
	}
	return best
}

// hopeless reports whether a trial is too far behind the best to catch up at the rate of its last gain.
func (s *search) hopeless(t *trial, gain float64) bool {
	const nearBits, stepsAhead = 12, 4
	return t.failed() || s.ctx.Err() != nil || s.best != nil && t.bits-stepsAhead*gain > s.best.bits+nearBits
}

// improve takes out a peak, adds one, or moves one, for as long as that pays.
func (s *search) improve(t *trial) *trial {
	for !t.failed() && s.ctx.Err() == nil {
		next := s.step(t)
		if gain := t.bits - next.bits; !(gain > clearBits) {
			break
		} else if t = next; s.hopeless(t, gain) {
			break
		}
	}
	return t
}

func (s *search) step(t *trial) *trial {
	if t.count() > s.class.least {
		if fewer := s.fewer(t, t.bits); fewer.bits < t.bits-clearBits {
			return fewer
		}
	}
	if s.isSpent(t) || s.places != nil {
		return t
	}
	more := s.more(t)
	if more.failed() || more.bits < t.bits-clearBits && more.count() <= s.class.most {
		return more
	}
	return s.fewer(more, t.bits)
}

// isSpent reports whether a trial is behind the best, and either leaves nothing for another peak to explain or is
// far behind with as many.
func (s *search) isSpent(t *trial) bool {
	const nearBits = 3
	if s.best == nil || t.bits < s.best.bits+nearBits {
		return false
	}
	return t.count() >= s.best.count() && (s.isRough(t) || s.hopeless(t, 0))
}

// run searches from nothing. Peaks are grown one at a time in each shape and direction, since a wrong one makes up
// for itself with peaks that are not there. None may have many more peaks than the best so far.
func (s *search) run() {
	const spare = 1
	origin := leastsq.Round((s.low+s.high)/2, s.span()/10)
	bare, plain := newModel(Layout{Shape: Gaussian, Baseline: Flat, Origin: origin}, nil, []float64{0}), s.plain()
	if s.places != nil {
		s.place(bare)
		s.vary()
		return
	}
	s.fit(bare, plain)
	ground := s.rebased(bare, plain, Quadratic)
	if s.data.Len() < 3*fewestX {
		ground = s.rebased(bare, plain, Flat)
	}
	lane := func(shape Shape, dips bool) {
		start, most := ground.reshaped(shape), s.class.most
		if start.Dips = dips; s.best != nil && s.best.count() > 0 {
			most = min(most, s.best.count()+spare)
		}
		s.pursue(s.grow(s.fit(start, plain), most))
	}
	shapes := s.class.grownShapes()
	dips := stat.Skew(s.whitened(ground, plain), nil) < 0
	lane(shapes[0], dips)
	if lane(shapes[0], !dips); s.best != nil && s.best.count() > 0 {
		dips = s.best.Dips
	}
	s.vary()
	for _, shape := range shapes[1:] {
		lane(shape, dips)
	}
	s.vary()
}

// pursue improves a trial that has just been grown or changed, and gives it the class's own shape if it has not.
func (s *search) pursue(t *trial) {
	const removalsAhead = 3
	if t.failed() {
		return
	}
	if shape := s.class.shape; shape != "" && t.Shape != shape {
		t = s.fit(s.improve(t).reshaped(shape), t.weighing)
	}
	if !s.hopeless(t, s.parameterBits(t)/removalsAhead) {
		s.improve(t)
	}
}

// parameterBits is about what a trial's peaks cost, which bounds what taking some out could save.
func (s *search) parameterBits(t *trial) float64 {
	return float64(t.count()*t.profile.size()) * math.Log2(float64(s.data.Len())) / 2
}

// vary gives the best model every other baseline and shape, until none is better.
func (s *search) vary() {
	for before := math.Inf(1); s.best != nil && s.best.bits < before-clearBits && s.ctx.Err() == nil; {
		before = s.best.bits
		for _, baseline := range s.baselines() {
			from := s.best
			if baseline != from.Baseline {
				s.pursue(s.fit(s.rebased(from.model, from.weighing, baseline), from.weighing))
			}
			if broad := s.broadPeak(from.model); broad != nil && from.count() > s.class.least {
				s.pursue(s.fit(s.rebased(from.with(broad), from.weighing, baseline), from.weighing))
			}
		}
		for _, shape := range s.class.shapes() {
			if from := s.best; shape != from.Shape && from.count() > 0 && s.isWorthTrying(shape) {
				s.pursue(s.fit(from.reshaped(shape), from.weighing))
			}
		}
	}
}

// isWorthTrying spares the slow Voigt profile wherever its quick imitation is well behind.
func (s *search) isWorthTrying(shape Shape) bool {
	const nearBits = 10
	imitation := s.rival(func(t *trial) bool { return t.Shape == PseudoVoigt })
	return shape != Voigt || imitation == nil || imitation.bits < s.best.bits+nearBits
}

// resume searches on from a model that was fitted to other rows, or under another noise. A noise that
// leaves it well behind the bits that it had is not worth a thorough search.
func (s *search) resume(m model, had float64) {
	const nearBits = 3
	near := s.plain()
	if !slices.Contains(s.baselines(), m.Baseline) {
		m = s.rebased(m, near, Levelling)
	}
	if s.noise != nil {
		start, err := s.finish(m)
		if err != nil {
			s.err = err
			return
		}
		m, near = start.model, start.weighing
	}
	t := s.fit(m, near)
	for !t.failed() && t.count() > s.class.least && s.ctx.Err() == nil {
		fewer := s.fewer(t, t.bits)
		if fewer.bits > t.bits {
			break
		}
		t = fewer
	}
	if t.bits < had+nearBits {
		s.improve(t)
		s.vary()
	}
}

// rival is the best model seen that passes a test, or nil.
func (s *search) rival(counts func(*trial) bool) *trial {
	rivals := slices.DeleteFunc(slices.Clone(s.rivals), func(t *trial) bool { return !counts(t) })
	if len(rivals) == 0 {
		return nil
	}
	return slices.MinFunc(rivals, func(a, b *trial) int { return cmp.Compare(a.bits, b.bits) })
}
