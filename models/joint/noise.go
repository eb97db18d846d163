package joint

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/registry"
)

// reweighing takes a descent to the most likely curves under a noise model, by weighing the rows afresh after
// each least-squares solution.
type reweighing struct {
	*descent
	scatter *registry.Scatter
	fitted  []float64
}

func (d *descent) under(model registry.NoiseModel) (*reweighing, error) {
	noise, err := registry.NoiseOn(d.data, model)
	if err != nil {
		return nil, err
	}
	n := d.data.Len()
	r := &reweighing{d, &registry.Scatter{Model: model, Noise: noise}, make([]float64, n)}
	d.weights, d.target = registry.NewWeights(n), make([]float64, n)
	if !r.enter() {
		return nil, r.outOfRange()
	}
	d.within = noise.Range()
	return r, nil
}

func (r *reweighing) outside(f float64) bool {
	within := r.scatter.Noise.Range()
	return !(within.Low < f && f < within.High)
}

func (r *reweighing) possible() bool {
	if r.curve(r.fitted); !slices.ContainsFunc(r.fitted, r.outside) {
		return true
	}
	_, logLikelihood := r.scatter.Noise.Estimate(r.fitted, nil)
	return logLikelihood > math.Inf(-1)
}

// enter moves curves that the noise rules out until they are possible, and reports whether it could. It fits y
// with more and more weight on the rows at which a curve is still out of range.
func (r *reweighing) enter() bool {
	const mostRounds, emphasis = 6, 8
	if r.possible() {
		return true
	}
	noise := r.scatter.Noise
	copy(r.target, noise.Range().Inside(r.data.Y))
	sizes, _ := noise.Estimate(r.target, nil)
	noise.Weigh(r.target, sizes, r.weights)
	r.weights.Memory = nil
	for range mostRounds {
		r.settleGroups(marquardt.Rough())
		if r.settleShared(marquardt.Rough()); r.possible() {
			return true
		}
		for i, f := range r.fitted {
			if r.outside(f) {
				r.weights.Weight[i] *= emphasis
			}
		}
	}
	return false
}

func (r *reweighing) outOfRange() error {
	id := r.scatter.Model.Info().ID
	if row := slices.IndexFunc(r.fitted, r.outside); row >= 0 {
		return fmt.Errorf("is outside the range that %s noise allows, at %s", id, r.data.RowName(row))
	}
	return fmt.Errorf("could not have given these data under %s noise", id)
}

// weigh brings the noise's values, the weights and the target to the curves as they stand.
func (r *reweighing) weigh() {
	s := r.scatter
	r.curve(r.fitted)
	if s.Values == nil || !hasUnevenSize(s) || !r.estimateUnevenSize() {
		s.Values, s.LogLikelihood = s.Noise.Estimate(r.fitted, s.Values)
	}
	s.Noise.Weigh(r.fitted, s.Values, r.weights)
	floats.AddTo(r.target, r.fitted, r.weights.Residual)
}

// maximise goes on until a round gains less than some nats, or the log-likelihood is plainly not going to reach
// what is wanted. It leaves the groups measured.
func (r *reweighing) maximise(until marquardt.Patience, settled, wanted float64) {
	const roundsAhead = 20 // no descent gains as much in all as this many times its last round
	s := r.scatter
	r.weigh()
	for range until.Steps {
		before := s.LogLikelihood
		gain := r.round(until)
		r.weigh()
		gain = max(gain, math.Abs(s.LogLikelihood-before))
		if !(gain > settled) || s.LogLikelihood+roundsAhead*gain < wanted || r.ctx.Err() != nil {
			break
		}
	}
	for _, g := range r.groups {
		r.measure(g, g.point)
	}
	s.Rows, s.Squares = r.weights.Rows, r.data.Squares(r.fitted)
}

// round moves towards the least-squares solution for the present weights, and returns the fall in the loss.
func (r *reweighing) round(until marquardt.Patience) float64 {
	const stepsARound, shorter, mostTries = 2, 0.3, 5
	from, loss := r.values(), r.weights.Loss
	until.Steps = stepsARound
	r.settleGroups(until)
	r.settleShared(until)
	for range mostTries {
		r.curve(r.fitted)
		if r.scatter.Noise.Weigh(r.fitted, r.scatter.Values, r.weights); r.weights.Loss <= loss {
			return loss - r.weights.Loss
		}
		for i, g := range r.groups {
			for j, start := range from[i] {
				g.theta[j] = start + shorter*(g.theta[j]-start)
			}
		}
	}
	for i, g := range r.groups {
		copy(g.theta, from[i])
	}
	return 0
}
