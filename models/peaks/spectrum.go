package peaks

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/scatter"
)

// extent is the x that some data cover, and so the peaks that they could show.
type extent struct {
	low, high float64
	narrowest float64 // FWHM
	places    []Place // or nil
}

// A peak must be narrower than the data, or it would be baseline. Its top lies within them, since a flank alone
// could be that of any peak.
const (
	widestShare = 0.6
	mostDecay   = 40 // of an exponential baseline's logarithm, across the data
)

// narrowestGaps is the FWHM, in gaps between rows, at which a Gaussian's top row would be a stray.
func narrowestGaps() float64 {
	beside := (1/contest.StrayShare - 1) / 2 // the square of its height a gap away, which is 2^(−8/FWHM²)
	return math.Sqrt(-8 / math.Log2(beside))
}

// fewestX is the least number of different x in which to look for a peak.
const fewestX = 8

func extentOf(ascending []float64, places []Place) (extent, error) {
	x := slices.Compact(slices.Clone(ascending))
	if len(x) < fewestX {
		return extent{}, errors.New("needs 8 different values of x")
	}
	if at := slices.IndexFunc(places, func(p Place) bool { return p.X < x[0] || p.X > x[len(x)-1] }); at >= 0 {
		return extent{}, fmt.Errorf("has a peak at %g, outside the data", places[at].X)
	}
	gaps := floats.SubTo(make([]float64, len(x)-1), x[1:], x[:len(x)-1])
	slices.Sort(gaps)
	return extent{x[0], x[len(x)-1], narrowestGaps() * gaps[(len(gaps)-1)/2], places}, nil
}

func (e extent) span() float64 { return e.high - e.low }

func (e extent) bounds(m model) (low, high []float64) {
	inf, usual := math.Inf(1), m.profile.outline(m.profile.usual)
	least := []float64{0, e.low, e.narrowest / (usual.right - usual.left), m.profile.limits.Low}
	most := []float64{inf, e.high, widestShare * e.span() / (usual.right - usual.left), m.profile.limits.High}
	if m.Dips {
		least[0], most[0] = -inf, 0
	}
	size, free := m.profile.size(), m.Baseline.size()
	low = append(slices.Repeat(least[:size], m.count()), slices.Repeat([]float64{-inf}, free)...)
	high = append(slices.Repeat(most[:size], m.count()), slices.Repeat([]float64{inf}, free)...)
	for i := range e.places {
		low[i*size+1], high[i*size+1] = e.cell(i).Low, e.cell(i).High
	}
	if last := len(low) - 1; m.Baseline.decays() {
		low[last], high[last] = -mostDecay/e.span(), mostDecay/e.span()
	}
	return low, high
}

// spectrum fits models to rows in order of x, on one goroutine.
type spectrum struct {
	extent
	ctx   context.Context
	data  *registry.Data
	noise registry.NoiseModel // or nil, for least squares

	memory engine.Scratch
}

// weighing is the least-squares problem that stands for the noise, near one curve.
type weighing struct {
	engine.Weighing
	squares float64 // of that curve, or 0 if there is none yet
}

// trial is a fitted model.
type trial struct {
	model
	weighing
	optimum *engine.Optimum
	fit     *registry.Fit // with what it takes to score it, and no more
	bits    float64       // +Inf if it could not be fitted
}

func newSpectrum(ctx context.Context, data *registry.Data, noise registry.NoiseModel, places []Place) (*spectrum, error) {
	if len(data.X) != 1 {
		return nil, errors.New("needs one x column")
	}
	covered, err := extentOf(data.X[0], places)
	return &spectrum{extent: covered, ctx: ctx, data: data, noise: noise}, err
}

// plain weighs the rows by their error bars alone.
func (s *spectrum) plain() weighing { return weighing{Weighing: engine.Plain(s.data)} }

func (s *spectrum) residuals(m model, w weighing) []float64 {
	residuals := make([]float64, s.data.Len())
	m.curve().Predict(s.data.X, residuals, nil)
	vector.Subtract(residuals, w.Target, residuals)
	return residuals
}

func (s *spectrum) whitened(m model, w weighing) []float64 {
	residuals := s.residuals(m, w)
	scatter.Whiten(w.Weights, residuals, 0, 0)
	return residuals
}

func (m model) curve() *engine.Curve { return &engine.Curve{Model: bounded{model: m}, Theta: m.theta} }

func (s *spectrum) problem(m model) engine.Problem {
	return engine.Problem{Model: bounded{m, s.extent}, Data: s.data, Noise: s.noise, Scratch: &s.memory}
}

func trialAt(m model, best *engine.Optimum) *trial {
	m.theta = best.Theta()
	return &trial{model: m, weighing: weighing{best.Weighing, best.Squares()}, optimum: best}
}

// settle fits a model roughly, from the weights of a model nearby. Under a noise it weighs the rows afresh, for as
// long as that brings it nearer to the likelihood that it started from.
func (s *spectrum) settle(m model, near weighing) (*trial, error) {
	const (
		farVariances                                   = 100 // more than any change of model could save in bits
		mostRounds, settledNats, roundsAhead, nearNats = 4, 0.1, 4, 25
	)
	d, until := s.problem(m).Prepare(s.ctx).Start(nil, s.atPlaces(m).theta), engine.Quick()
	until.Wanted = near.squares * (1 + farVariances/float64(s.data.Len()))
	d.Use(near.Weighing)
	d.Minimise(until)
	if s.noise != nil {
		hopeless := func(logLikelihood, gain float64) bool {
			return logLikelihood+roundsAhead*gain < near.Scatter.LogLikelihood-nearNats
		}
		if err := d.Maximise(engine.Effort{Rounds: mostRounds, Round: engine.Quick(), Settled: settledNats, Hopeless: hopeless}); err != nil {
			return nil, err
		}
	}
	best, err := d.Optimum()
	if err != nil {
		return nil, err
	}
	return trialAt(m, best), nil
}

// finish takes a model to its last digits.
func (s *spectrum) finish(m model) (*trial, error) {
	best, err := engine.Maximise(s.ctx, s.problem(m), s.atPlaces(m).theta)
	if err != nil {
		return nil, err
	}
	return trialAt(m, best), nil
}
