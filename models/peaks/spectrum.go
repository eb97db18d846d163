package peaks

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/likelihood"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// extent is the x that some data cover, and so the peaks that they could show.
type extent struct {
	low, high float64
	narrowest float64 // FWHM
}

// A peak must be wider than the rows' spacing, or it would be one stray row, and narrower than the data, or it would
// be baseline. Its top lies within them, since a flank alone could be that of any peak.
const (
	narrowestGaps = 1.5
	widestShare   = 0.6
	mostDecay     = 40 // of an exponential baseline's logarithm, across the data
)

// fewestX is the least number of different x in which to look for a peak.
const fewestX = 8

func extentOf(ascending []float64) (extent, error) {
	x := slices.Compact(slices.Clone(ascending))
	if len(x) < fewestX {
		return extent{}, errors.New("needs 8 different values of x")
	}
	gaps := floats.SubTo(make([]float64, len(x)-1), x[1:], x[:len(x)-1])
	slices.Sort(gaps)
	return extent{x[0], x[len(x)-1], narrowestGaps * gaps[(len(gaps)-1)/2]}, nil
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
	model registry.NoiseModel // or nil, for least squares
	noise registry.Noise

	stepper     marquardt.Stepper
	room, block marquardt.Block
}

// weighing is the least-squares problem that stands for the noise, near one curve.
type weighing struct {
	target  []float64
	weights *registry.Weights
	scatter *registry.Scatter // or nil
	squares float64           // of that curve, or 0 if there is none yet
}

// trial is a fitted model.
type trial struct {
	model
	weighing
	triangle *leastsq.Triangle // of the whitened slopes, and last the residual
	fit      *registry.Fit     // with what it takes to score it, and no more
	bits     float64           // +Inf if it could not be fitted
}

func newSpectrum(ctx context.Context, data *registry.Data, model registry.NoiseModel) (s *spectrum, err error) {
	if len(data.X) != 1 {
		return nil, errors.New("needs one x column")
	}
	s = &spectrum{ctx: ctx, data: data, model: model}
	if s.extent, err = extentOf(data.X[0]); err == nil && model != nil {
		s.noise, err = registry.NoiseOn(data, model)
	}
	return s, err
}

// plain weighs the rows by their error bars alone.
func (s *spectrum) plain() weighing {
	weights := &registry.Weights{Weight: slices.Repeat([]float64{1}, s.data.Len())}
	if s.data.Sigma != nil {
		vector.Divide(weights.Weight, weights.Weight, s.data.Sigma)
	}
	return weighing{target: s.data.Y, weights: weights}
}

func (s *spectrum) values(m model, theta []float64) []float64 {
	y := make([]float64, s.data.Len())
	for from := 0; from < len(y); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, len(y))
		m.evaluate(theta, s.data.X[0][from:to], y[from:to], nil, &s.room)
	}
	return y
}

func (s *spectrum) residuals(m model, theta []float64, w weighing) []float64 {
	residuals := s.values(m, theta)
	vector.Subtract(residuals, w.target, residuals)
	return residuals
}

func (s *spectrum) whitened(m model, theta []float64, w weighing) []float64 {
	residuals := s.residuals(m, theta, w)
	w.weights.Whiten(residuals, 0, 0)
	return residuals
}

// factorise reduces the whitened slopes and residual to their triangle, and finds the sum of squares.
func (s *spectrum) factorise(t *trial) {
	size := len(t.theta)
	t.triangle.Reset(size + 1)
	before := make([]float64, size+1)
	for from := 0; from < s.data.Len(); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, s.data.Len())
		columns := s.block.Cleared(size+1, to-from)
		t.evaluate(t.theta, s.data.X[0][from:to], columns[size], columns[:size], &s.room)
		vector.Subtract(columns[size], t.target[from:to], columns[size])
		for j, column := range columns {
			before[j] = t.weights.Whiten(column, from, before[j])
		}
		t.triangle.Absorb(columns)
	}
	t.squares = vector.Dot(t.triangle.Columns[size], t.triangle.Columns[size])
}

// descend takes a model to its nearest least-squares values.
func (s *spectrum) descend(m model, w weighing, until marquardt.Patience) *trial {
	t := &trial{model: m, weighing: w, triangle: &leastsq.Triangle{}}
	s.stepper.Low, s.stepper.High = s.bounds(m)
	all := t.all()
	t.theta = slices.Clone(m.theta)
	s.stepper.Move(t.theta, all, make([]float64, len(all)))
	const farVariances = 100 // more than any change of model could save in bits
	s.factorise(t)
	possible := s.isPossible(s.values(m, t.theta))
	until.Descend(marquardt.Hill{
		Squares: t.squares, Rows: float64(s.data.Len()), Wanted: w.squares * (1 + farVariances/float64(s.data.Len())),
		Solve: func(damping float64) ([]float64, float64) {
			if s.ctx.Err() != nil {
				return nil, 0
			}
			return s.stepper.SolveWithin(t.triangle, all, t.theta, damping)
		},
		Try: func(step []float64) float64 {
			theta := slices.Clone(t.theta)
			s.stepper.Move(theta, all, step)
			curve, before := s.values(m, theta), t.squares
			if possible && !s.isPossible(curve) {
				return 0
			}
			vector.Subtract(curve, w.target, curve)
			if w.weights.Whiten(curve, 0, 0); vector.Dot(curve, curve) < before {
				t.theta = theta
				s.factorise(t)
			}
			return before - t.squares
		},
	})
	return t
}

func (s *spectrum) isPossible(curve []float64) bool {
	return s.noise == nil || floats.Min(curve) > s.noise.Range().Low && floats.Max(curve) < s.noise.Range().High
}

func (m model) all() []int {
	all := make([]int, len(m.theta))
	for i := range all {
		all[i] = i
	}
	return all
}

// weigh returns the noise's weighing at a model, and whether the model could have given the data.
func (s *spectrum) weigh(m model, near *registry.Scatter) (weighing, bool) {
	curve, scatter := s.values(m, m.theta), &registry.Scatter{Model: s.model, Noise: s.noise}
	if near != nil {
		scatter.Values = near.Values
	}
	scatter.Values, scatter.LogLikelihood = s.noise.Estimate(curve, scatter.Values)
	if !(scatter.LogLikelihood > math.Inf(-1)) {
		return weighing{}, false
	}
	weights := scatter.Weigh(curve)
	scatter.Rows, scatter.Squares = weights.Rows, s.data.Squares(curve)
	return weighing{target: floats.AddTo(curve, curve, weights.Residual), weights: weights, scatter: scatter}, true
}

// settle fits a model roughly, from the weights of a model nearby. Under a noise it weighs the rows afresh, for as
// long as that brings it nearer to the likelihood that it started from.
func (s *spectrum) settle(m model, near weighing) (*trial, error) {
	const mostRounds, settledNats, roundsAhead, nearNats = 5, 0.1, 4, 25
	t := s.descend(m, near, marquardt.Quick())
	if s.model == nil {
		return t, nil
	}
	var best *trial
	for range mostRounds {
		w, possible := s.weigh(t.model, t.scatter)
		if !possible && best == nil {
			return s.maximise(t.model)
		}
		gain := math.Inf(1)
		if possible && best != nil {
			gain = w.scatter.LogLikelihood - best.scatter.LogLikelihood
		}
		if !possible || gain < 0 {
			break
		}
		t.weighing, best = w, t
		if gain < settledNats || w.scatter.LogLikelihood+roundsAhead*gain < near.scatter.LogLikelihood-nearNats {
			break
		}
		t = s.descend(t.model, w, marquardt.Quick())
	}
	s.factorise(best)
	return best, nil
}

// finish takes a model to its last digits.
func (s *spectrum) finish(m model) (*trial, error) {
	if s.model == nil {
		return s.descend(m, s.plain(), marquardt.Fine()), nil
	}
	return s.maximise(m)
}

func (s *spectrum) maximise(m model) (*trial, error) {
	problem := likelihood.Problem{Start: m.theta, Free: m.all()}
	problem.Low, problem.High = s.bounds(m)
	problem.Values = func(theta []float64, x [][]float64) [][]float64 {
		y := s.block.Cleared(1, len(x[0]))
		m.evaluate(theta, x[0], y[0], nil, &s.room)
		return y
	}
	problem.Slopes = func(theta []float64, x [][]float64) [][]float64 {
		columns := s.block.Cleared(len(theta)+1, len(x[0]))
		m.evaluate(theta, x[0], columns[len(theta)], columns[:len(theta)], &s.room)
		return columns
	}
	optimum, err := likelihood.Maximise(s.ctx, problem, s.data, s.model)
	if err != nil {
		return nil, err
	}
	t := &trial{model: m, triangle: &leastsq.Triangle{}}
	t.theta = optimum.Theta
	var possible bool
	if t.weighing, possible = s.weigh(t.model, optimum.Scatter); !possible {
		return nil, errors.New("could not have given these data")
	}
	s.factorise(t)
	return t, nil
}
