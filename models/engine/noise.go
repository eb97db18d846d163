package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// Effort says when the rounds of weighing and descending are over. Gains are in nats.
type Effort struct {
	Rounds int
	Round  Tolerance // of the descent in each
	// Settled is a gain that is not worth another round, and Crawling one that is not worth some Slow rounds in a row.
	Settled, Crawling float64
	Slow              int
	// Hopeless, if set, says from the log-likelihood and its last gain that there is no use in going on.
	Hopeless func(logLikelihood, gain float64) bool
	// Final says that the values and their errors are to be reported.
	Final bool
}

// Short is an [Effort.Hopeless] for a descent that is plainly not going to reach a log-likelihood.
func Short(wanted float64) func(logLikelihood, gain float64) bool {
	const roundsAhead = 20 // no descent gains as much in all as this many times its last round
	return func(logLikelihood, gain float64) bool { return logLikelihood+roundsAhead*gain < wanted }
}

// Thorough weighs the rows afresh at every step, to the last digits.
func Thorough() Effort {
	return Effort{Rounds: 80, Round: Tolerance{Steps: 1, Converged: 2e-10}, Crawling: 2e-3, Slow: 3, Final: true}
}

// closing gives up the last digits. It starts from the optimum of a sample of many rows, so a descent that does not
// close in at once is on a curve that does not suit the data.
func closing() Effort {
	return Effort{Rounds: 6, Round: Tolerance{Steps: 1, Converged: 2e-2}, Crawling: math.Inf(1), Slow: 1, Final: true}
}

// Maximise takes the curves and the noise's values to the nearest maximum of the likelihood. Any weighing in use
// gives those values their start. An error is in words for the user.
func (d *Descent) Maximise(effort Effort) error {
	if d.Noise == nil {
		until := Rough()
		if effort.Final {
			until = Fine()
		}
		d.Minimise(until)
		return d.ctx.Err()
	}
	noise, err := scatter.On(d.Data, d.Noise)
	if err != nil {
		return err
	}
	found := &registry.Scatter{Model: d.Noise, Noise: noise}
	weights := scatter.NewWeights(d.Data.Len())
	if d.Scatter != nil {
		found.Values = d.Scatter.Values
	}
	if d.Scatter != nil && d.Weights != nil {
		copy(weights.Weight, d.Weights.Weight)
	}
	d.Use(Weighing{weights.Residual, weights, found})
	if !d.enter(effort.Round) {
		return cmp.Or(d.ctx.Err(), d.outOfRange())
	}
	d.keepWithin()
	d.alternate(effort)
	if effort.Final && d.Noise.Info().Discrete {
		d.unpin(effort)
		d.discountPinned()
	}
	found.Rows, found.Squares = weights.Rows, scatter.Squares(d.Data, d.Curve())
	if !(found.LogLikelihood > math.Inf(-1)) {
		return d.outOfRange()
	}
	return d.ctx.Err()
}

// keepWithin makes the noise's range a limit on every step, if the curves are within it now.
func (d *Descent) keepWithin() {
	unlimited := registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	d.within = unlimited
	if d.Scatter != nil {
		d.within = d.Scatter.Noise.Range()
	}
	if d.within != unlimited && !d.isWithin(d.Curve()) {
		d.within = unlimited
	}
}

// alternate takes turns at the noise's values and the curves'. It leaves the rows weighed.
func (d *Descent) alternate(effort Effort) {
	noiseSettled := max(1e-4, 5*effort.Round.Converged)
	d.estimate()
	progress, change := pace{}, 0.0
	for range effort.Rounds {
		gain := d.round(effort.Round)
		if gain == 0 && change < noiseSettled || d.ctx.Err() != nil {
			return
		}
		before := d.Scatter.LogLikelihood
		d.estimate()
		change = math.Abs(d.Scatter.LogLikelihood - before)
		if gain > 0 {
			progress.note(gain, effort.Crawling)
		}
		gain = max(gain, change)
		hopeless := effort.Hopeless != nil && effort.Hopeless(d.Scatter.LogLikelihood, gain)
		if !(gain > effort.Settled) || effort.Slow > 0 && progress.slow == effort.Slow || hopeless {
			return
		}
	}
}

// estimate brings the noise's values, and the weighing, to the curves as they stand.
func (d *Descent) estimate() {
	s := d.Scatter
	if odr.FeetOf(s) == nil {
		d.project()
	}
	if !d.estimateRestricted() {
		s.Values, s.LogLikelihood = s.Noise.Estimate(d.Curve(), s.Values)
	}
	d.weigh()
}

// weigh is estimate with the noise's values held. The target takes the place of the residuals.
func (d *Descent) weigh() {
	d.project()
	curve := d.Curve()
	d.Scatter.Noise.Weigh(curve, d.Scatter.Values, d.Weights)
	d.repel(curve)
	vector.Add(d.Target, d.Weights.Residual, curve)
	d.weighings++
}

// round moves towards the least-squares solution for the present weights, as far as the noise's own loss falls,
// and returns that fall.
func (d *Descent) round(until Tolerance) float64 {
	const mostTries, lostInRounding = 6, 1e-11
	from, loss := d.Values(), d.loss()
	d.Minimise(until)
	if slices.EqualFunc(from, d.Groups, func(theta []float64, g *Group) bool { return slices.Equal(theta, g.Theta) }) {
		return 0
	}
	slack := lostInRounding * (math.Abs(loss) + float64(d.Data.Len()))
	for range mostTries {
		d.weigh()
		if d.loss() <= loss+slack {
			return max(loss-d.loss(), math.SmallestNonzeroFloat64)
		}
		for i, g := range d.Groups {
			for j, start := range from[i] {
				g.Theta[j] = start + shorter*(g.Theta[j]-start)
			}
		}
	}
	d.reset(from)
	d.weigh()
	return 0
}

func (d *Descent) reset(values [][]float64) {
	for i, g := range d.Groups {
		copy(g.Theta, values[i])
	}
}

func outsideOf(within registry.Interval) func(f float64) bool {
	return func(f float64) bool { return !(within.Low < f && f < within.High) }
}

// enter moves curves that the noise rules out until they are possible, and reports whether it could. It fits y by
// least squares, with more and more weight on the rows at which a curve is still out of range.
func (d *Descent) enter(until Tolerance) bool {
	const emphasis = 3
	noise := d.Scatter.Noise
	outside := outsideOf(noise.Range())
	possible := func() bool {
		if !slices.ContainsFunc(d.Curve(), outside) {
			return true
		}
		_, logLikelihood := noise.Estimate(d.Curve(), nil)
		return logLikelihood > math.Inf(-1)
	}
	if possible() {
		return true
	}
	target := scatter.Inside(noise, d.Data.Y)
	values, _ := noise.Estimate(target, nil)
	noise.Weigh(target, values, d.Weights)
	d.Weights.Memory = nil
	copy(d.Target, target)
	rounds := 20
	if d.Data.Len() > manyRows {
		rounds = 4
	}
	for ; rounds > 0 && d.ctx.Err() == nil; rounds-- {
		d.weighings++
		d.Minimise(until)
		if possible() {
			return true
		}
		for i, f := range d.Curve() {
			if outside(f) {
				d.Weights.Weight[i] *= emphasis
			}
		}
	}
	return false
}

func (d *Descent) outOfRange() error {
	within, id, curve := d.Scatter.Noise.Range(), d.Noise.Info().ID, d.Curve()
	switch row := slices.IndexFunc(curve, outsideOf(within)); {
	case row < 0:
		return fmt.Errorf("could not have given these data under %s noise", id)
	case !vector.IsFinite(curve[row]):
		return fmt.Errorf("has no value at %s", d.Data.RowName(row))
	case curve[row] <= within.Low:
		return fmt.Errorf("must stay above %g under %s noise, and does not at %s", within.Low+0, id, d.Data.RowName(row))
	default:
		return fmt.Errorf("must stay below %g under %s noise, and does not at %s", within.High, id, d.Data.RowName(row))
	}
}

// Penalty is the sum of squares that a penalised problem adds for the groups' own values.
func (d *Descent) Penalty() (squares float64) {
	for _, g := range d.Groups {
		squares += d.penaltyOf(g.Theta)
	}
	return squares
}

func (d *Descent) penaltyOf(theta []float64) (squares float64) {
	for i := 0; d.Penalised && i < len(d.Own); i++ {
		squares += theta[d.Own[i]] * theta[d.Own[i]]
	}
	return squares
}

// loss is that of the curve as it was last weighed, with any penalty.
func (d *Descent) loss() float64 { return d.Weights.Loss + d.Penalty()/2 }
