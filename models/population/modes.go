package population

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// modes is the most likely values of every subject, and the linear model about them.
type modes struct {
	typical, own [][]float64 // the model's parameters for each group, and for each subject
	weighing     engine.Weighing
	curve        []float64
	reach        float64
	penalty      float64 // Σu² + Σv²

	linear        *linear
	mixed         *mixed
	logLikelihood float64
	bits          float64
}

// deviating is a model in which each subject deviates from its group's typical values by Γv + Λu. Its parameters
// are the typical values, u, and the subject's number. v is held where the linear model has it.
type deviating struct {
	*search
	places [][]int
	count  int // of the typical values
	factor [][]float64
	shifts [][]float64 // Γv, for each subject
}

// shifts gives each subject's Γv, and Σv².
func (s *search) shifts(m *mixed) (shifts [][]float64, penalty float64) {
	shifts = new(engine.Scratch).Zeros(len(s.subjects), len(s.Free))
	if m.paired == 0 {
		return shifts, 0
	}
	typical := m.typical()
	for b, subjects := range s.blocks {
		for axis, v := range typical.ofFirst(&m.blocks[b], len(m.blockFactor)).mean {
			penalty += v * v
			for _, i := range subjects {
				vector.AddScaled(shifts[i], m.blockFactor[axis], v)
			}
		}
	}
	return shifts, penalty
}

func (d deviating) placesIn(theta []float64) []int {
	return d.places[d.subjects[int(theta[len(theta)-1])].Group]
}

func (d deviating) Parameters() []registry.ModelParameter {
	parameters := make([]registry.ModelParameter, d.count+len(d.factor)+1)
	for _, places := range d.places {
		for j, place := range places {
			parameters[place].Bounds = d.bounds(j)
		}
	}
	parameters[len(parameters)-1].Fixed = true
	return parameters
}

// values writes a subject's values to own, and how they change with the typical ones to rates.
func (d deviating) values(theta, own, rates []float64) {
	for j, place := range d.placesIn(theta) {
		deviation := d.shifts[int(theta[len(theta)-1])][j]
		for axis, along := range d.factor {
			deviation += along[j] * theta[d.count+axis]
		}
		value := theta[place] + deviation
		rates[j] = 1
		if d.relative.Has(j) {
			rates[j] = math.Exp(deviation)
			value = theta[place] * rates[j]
		}
		own[d.Free[j]] = d.bounds(j).Clamp(value)
	}
}

func (d deviating) Bind(x [][]float64) registry.Evaluator {
	var memory engine.Scratch
	evaluate, own, rates := d.Model.Bind(x), slices.Clone(d.template), make([]float64, len(d.Free))
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		d.values(theta, own, rates)
		if slopes == nil {
			evaluate(own, from, y, nil)
			return
		}
		plain := memory.Columns(len(own), len(y))
		evaluate(own, from, y, plain)
		for _, slope := range slopes {
			clear(slope)
		}
		for j, place := range d.placesIn(theta) {
			vector.AddScaled(slopes[place], plain[d.Free[j]], rates[j])
			for axis, along := range d.factor {
				vector.AddScaled(slopes[d.count+axis], plain[d.Free[j]], along[j]*d.unit(j, own))
			}
		}
	}
}

// unit is how fast a free parameter changes with its deviation.
func (s *search) unit(j int, theta []float64) float64 {
	if s.relative.Has(j) {
		return theta[s.Free[j]]
	}
	return 1
}

// deviations is how far the free parameters in theta are from those in centre.
func (s *search) deviations(theta, centre []float64) []float64 {
	deviations := make([]float64, len(s.Free))
	for j, parameter := range s.Free {
		deviations[j] = theta[parameter] - centre[parameter]
		if s.relative.Has(j) {
			deviations[j] = math.Log(theta[parameter] / centre[parameter])
		}
	}
	return deviations
}

// descend takes the subjects from some values to their modes under a mixed model, by penalised least squares. It
// then weighs the rows afresh.
func (s *search) descend(from *modes, m *mixed) (*modes, error) {
	const redundant = 1e-6
	shifts, penalty := s.shifts(m)
	model := deviating{search: s, factor: m.factor, shifts: shifts}
	model.places, model.count = m.effectsOf(len(s.Free), s.groups)
	starts, usual := make([][]float64, len(s.subjects)), engine.Typical(from.typical)
	for i, subject := range s.subjects {
		starts[i] = make([]float64, model.count+len(m.factor)+1)
		for g, places := range model.places {
			for j, place := range places {
				starts[i][place] = usual[s.Free[j]]
				if m.separate.Has(j) {
					starts[i][place] = from.typical[g][s.Free[j]]
				}
			}
		}
		if len(m.factor) > 0 {
			own := s.deviations(from.own[i], from.typical[subject.Group])
			floats.Sub(own, shifts[i])
			copy(starts[i][model.count:], leastsq.Shares(m.factor, own, redundant))
		}
		starts[i][len(starts[i])-1] = float64(i)
	}
	problem := engine.Problem{Model: model, Data: s.Data, Noise: s.Noise, Penalised: true, Scratch: s.Scratch}
	d := problem.Prepare(s.ctx).Start(func(parameter int) bool { return parameter < model.count }, starts...)
	effort := engine.Effort{Round: engine.Tolerance{Steps: 6, Converged: 1e-3, Crawling: 1e-2}, Settled: 0.1}
	if info := s.Noise.Info(); info.Discrete || info.Quasi { // the weights follow the curve, so a step under old ones can overshoot
		effort.Rounds = 3
	} else if from.weighing.Weights != nil {
		d.Use(from.weighing)
		d.Minimise(effort.Round)
	}
	if err := d.Maximise(effort); err != nil {
		return nil, err
	}
	next, rates := &modes{weighing: d.Weighing, curve: d.Curve(), reach: d.Reach(), penalty: penalty + d.Penalty()}, make([]float64, len(s.Free))
	for _, g := range d.Groups {
		own := slices.Clone(s.template)
		model.values(g.Theta, own, rates)
		next.own = append(next.own, own)
	}
	for _, places := range model.places {
		typical := slices.Clone(s.template)
		for j, place := range places {
			typical[s.Free[j]] = d.Groups[0].Theta[place]
		}
		next.typical = append(next.typical, typical)
	}
	return next, s.linearise(next)
}

var errNoSlopes = errors.New("has no finite slopes for some subject")

func (s *search) linearise(at *modes) error {
	size, w := len(s.Free), at.weighing
	l := &linear{design: s.design, size: size, terms: make([]leastsq.Triangle, len(s.subjects)), rows: float64(s.Data.Len())}
	l.known, l.base = math.IsInf(w.Weights.Rows, 1) || s.Noise.Info().Discrete, w.Scatter.LogLikelihood
	feet, target := odr.FeetOf(w.Scatter), w.Target
	if feet != nil {
		target = floats.AddTo(make([]float64, len(target)), target, feet.Rise)
	}
	for i, block := range s.Blocks {
		t, own := &l.terms[i], at.own[i]
		t.Reset(size + 2)
		if feet != nil {
			block = block.At(s.Model, feet.X)
		}
		block.Absorb(t, own, s.Free, w.Weights, s.Scratch, func(from int, f []float64, columns [][]float64) {
			vector.Fill(columns[size], 1)
			vector.Subtract(columns[size+1], target[from:from+len(f)], f)
		})
		y := t.Columns[size+1]
		l.base += vector.Dot(y, y) / 2
		for j, deviation := range s.deviations(own, at.typical[0]) {
			floats.Scale(s.unit(j, own), t.Columns[j])
			vector.AddScaled(y, t.Columns[j], deviation)
		}
		if !t.Finite() {
			return errNoSlopes
		}
	}
	if censor.Any(s.Data) && !l.known { // a limit counts for its share of the squares, as a measurement counts for 1
		l.rows = max(2*(l.base-w.Scatter.LogLikelihood), float64(censor.Without(s.Data).Len()))
	}
	for j := range s.Free {
		l.logUnits += math.Log(math.Abs(s.unit(j, at.typical[0])))
	}
	at.linear = l
	return nil
}

// settle takes turns at the modes and the spreads, from a mixed model that was estimated about other modes. Where
// the noise follows the curve the turns may never end, and then the best of them stands. It gives up once it
// is too far behind a rival's bits for its pace.
func (s *search) settle(from *modes, m *mixed, rival float64) (*modes, error) {
	const mostRounds, settledBits, hopelessBits = 12, 0.1, 3
	best := &modes{bits: math.Inf(1)}
	forgone, attainedBefore := 0.0, math.Inf(-1)
	for round, before := 0, math.Inf(1); round < mostRounds; round++ {
		at, err := s.descend(from, m)
		if err != nil {
			return nil, err
		}
		// The linear model is believed only a little way from where it was made, so the spreads wait for the modes.
		const trustedNats = 2
		m = at.linear.integrate(m.pattern, m.factors)
		attained := at.attained(m)
		if !s.isHeld(at) {
			forgone = 0
		} else if math.Abs(attained-attainedBefore) < settledBits { // what the linear model still promises lies past a bound
			forgone = max(0, at.linear.logLikelihood(m)-attained)
		}
		isNear := func() bool {
			return at.linear.logLikelihood(m) < attained+forgone+trustedNats+float64(len(s.subjects))/4
		}
		if isNear() {
			m = at.linear.estimate(m.pattern, &m.factors)
		}
		claimed := at.linear.logLikelihood(m)
		at.mixed, at.logLikelihood = m, min(claimed, attained+trustedNats)
		at.bits = s.bits(at.linear, m) + (claimed-at.logLikelihood)/math.Ln2
		if !vector.IsFinite(at.bits) {
			break
		}
		counts := m.random() == 0 || isNear()
		if counts && math.Abs(at.bits-before) < settledBits && at.bits < best.bits+trustedNats {
			return at, nil
		}
		if counts && at.bits < best.bits {
			best = at
		}
		if round > 1 && min(at.bits, before)-float64(mostRounds-round)/2*max(0, before-at.bits) > rival+hopelessBits {
			break
		}
		from, before, attainedBefore = at, at.bits, attained
	}
	if best.mixed == nil {
		return nil, cmp.Or(s.ctx.Err(), errors.New("does not settle on a curve for each subject"))
	}
	return best, nil
}

// isHeld reports whether a typical value is on one of its bounds.
func (s *search) isHeld(at *modes) bool {
	return slices.ContainsFunc(s.Free, func(j int) bool {
		return slices.ContainsFunc(at.typical, func(theta []float64) bool { return theta[j] == s.Low[j] || theta[j] == s.High[j] })
	})
}

// attained is Laplace's log-likelihood at the modes themselves, under the mixed model that they were found for.
func (at *modes) attained(m *mixed) float64 {
	l, penalty := at.linear, at.penalty/2
	if !l.known {
		penalty = l.rows / 2 * math.Log1p(at.penalty/l.rows)
	}
	return at.weighing.Scatter.LogLikelihood - penalty - m.spread
}

// noiseValues estimates the noise from residuals that are restored to their full size, since the subjects' own
// curves have taken up a part of them.
func (at *modes) noiseValues() []float64 {
	found := at.weighing.Scatter
	widened := slices.Clone(at.curve)
	vector.AddScaled(widened, scatter.Weigh(found, at.curve).Residual, 1-at.mixed.scale)
	if values, logLikelihood := found.Noise.Estimate(widened, found.Values); vector.IsFinite(logLikelihood) {
		return values
	}
	return found.Values
}
