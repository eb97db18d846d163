package likelihood

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// patience says when a descent is over. Gains are in nats.
type patience struct {
	steps     int
	entering  int     // the steps allowed to bring a curve within the noise's range
	slowSteps int     // in a row, each of which gains under crawling, and over half of what the last did
	converged float64 // a gain that is promised and not worth having
	crawling  float64 // a gain that is not worth having step after step
}

// manyRows is where every step comes to be dear.
const manyRows = 1 << 14

// patienceFor gives up the last digits on many rows. A descent there starts from the optimum of a sample, so
// one that does not close in at once is on a curve that does not suit the data.
func patienceFor(rows int) patience {
	if rows > manyRows {
		return patience{steps: 6, entering: 4, slowSteps: 1, converged: 1e-2, crawling: math.Inf(1)}
	}
	return patience{steps: 80, entering: 20, slowSteps: 3, converged: 1e-10, crawling: 2e-3}
}

// The damping of a step, as a share of each column's length. The least only keeps redundant columns apart.
const (
	leastDamping = 1e-10
	firstDamping = 1e-4
	mostDamping  = 1e3
)

// descent is Levenberg and Marquardt's method on rows that are weighed afresh at each step.
type descent struct {
	Problem
	ctx  context.Context
	data *registry.Data

	theta, curve []float64
	weights      *registry.Weights // at curve
	triangle     leastsq.Triangle  // of the whitened slopes, ones and residual at theta
	damping      float64
	barrier      float64 // how hard the ends of the range repel the curve

	trialCurve []float64
	damped     leastsq.Triangle
	block      [][]float64
}

func newDescent(ctx context.Context, p Problem, data *registry.Data) *descent {
	n := data.Len()
	d := &descent{Problem: p, ctx: ctx, data: data, theta: slices.Clone(p.Start), damping: leastDamping}
	d.curve, d.trialCurve, d.weights = make([]float64, n), make([]float64, n), registry.NewWeights(n)
	for range len(p.Free) + 2 {
		d.block = append(d.block, make([]float64, max(len(p.Free), min(n, leastsq.BlockRows))))
	}
	d.evaluate(d.curve, d.theta)
	return d
}

// maximise takes turns at the noise's values and the curve's. It leaves the weights and triangle at the end.
func (d *descent) maximise(scatter *registry.Scatter) {
	until := patienceFor(d.data.Len())
	weigh := func(curve []float64) {
		scatter.Noise.Weigh(curve, scatter.Values, d.weights)
		d.repel(curve, scatter.Noise.Range())
	}
	slow, lastGain := 0, math.Inf(1)
	for steps := 0; ; steps++ {
		before := scatter.LogLikelihood
		scatter.Values, scatter.LogLikelihood = scatter.Noise.Estimate(d.curve, scatter.Values)
		weigh(d.curve)
		d.factorise()
		promised := d.promised()
		noiseSettled := steps == 0 || math.Abs(scatter.LogLikelihood-before) < max(1e-4, 10*until.converged)
		if promised < until.converged && noiseSettled || steps == until.steps || slow == until.slowSteps || d.ctx.Err() != nil {
			return
		}
		if promised < until.converged {
			continue
		}
		gain := d.step(weigh)
		if gain == 0 {
			weigh(d.curve)
			return
		}
		if slow++; gain > until.crawling || gain < lastGain/2 {
			slow = 0
		}
		lastGain = gain
	}
}

// moveIfLikelier takes other values for a start, unless they are worse. Those from a sample are, if it has missed
// some rare events.
func (d *descent) moveIfLikelier(theta []float64, noise registry.Noise) {
	d.evaluate(d.trialCurve, theta)
	values, there := noise.Estimate(d.trialCurve, nil)
	if _, here := noise.Estimate(d.curve, values); !(here > there) {
		d.theta, d.curve, d.trialCurve = theta, d.trialCurve, d.curve
	}
}

// enter moves a curve that the noise rules out until it is possible, and reports whether it could. It fits y
// by least squares, with more and more weight on the rows at which the curve is still out of range.
func (d *descent) enter(noise registry.Noise) bool {
	const emphasis = 3
	within := noise.Range()
	outside := func(f float64) bool { return !(within.Low < f && f < within.High) }
	possible := func() bool {
		if !slices.ContainsFunc(d.curve, outside) {
			return true
		}
		_, logLikelihood := noise.Estimate(d.curve, nil)
		return logLikelihood > math.Inf(-1)
	}
	if possible() {
		return true
	}
	target := within.Inside(d.data.Y)
	values, _ := noise.Estimate(target, nil)
	noise.Weigh(target, values, d.weights)
	d.weights.Memory = nil
	weigh := func(curve []float64) {
		vector.Subtract(d.weights.Residual, target, curve)
		d.weights.Loss = 0
		for i, residual := range d.weights.Residual {
			z := residual * d.weights.Weight[i]
			d.weights.Loss += z * z / 2
		}
	}
	defer func() { d.damping = leastDamping }()
	for range patienceFor(d.data.Len()).entering {
		weigh(d.curve)
		d.factorise()
		gain := d.step(weigh)
		if possible() {
			return true
		}
		if gain == 0 && d.promised() > 0.1*d.weights.Loss || d.ctx.Err() != nil {
			return false
		}
		for i, f := range d.curve {
			if outside(f) {
				d.weights.Weight[i] *= emphasis
			}
		}
	}
	return false
}

func (d *descent) evaluate(curve, theta []float64) {
	var x [][]float64
	for from := 0; from < len(curve); from += leastsq.BlockRows {
		x = leastsq.Rows(x, d.data.X, from, min(from+leastsq.BlockRows, len(curve)))
		copy(curve[from:], d.Values(theta, x)[0])
	}
}

// factorise reduces the whitened columns to their triangle, a block of rows at a time.
func (d *descent) factorise() {
	p := len(d.Free)
	d.triangle.Reset(p + 2)
	before := make([]float64, p+2)
	var x, columns [][]float64
	for from := 0; from < len(d.curve); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, len(d.curve))
		x, columns = leastsq.Rows(x, d.data.X, from, to), leastsq.Rows(columns, d.block, 0, to-from)
		for j, slope := range d.Slopes(d.theta, x)[:p] {
			copy(columns[j], slope)
		}
		vector.Fill(columns[p], 1)
		copy(columns[p+1], d.weights.Residual[from:to])
		for j, column := range columns {
			before[j] = d.weights.Whiten(column, from, before[j])
		}
		d.triangle.Absorb(columns)
	}
}

// promised is the fall in the loss that an undamped step would bring, if the problem were linear.
func (d *descent) promised() float64 {
	p := len(d.Free)
	d.solve(leastDamping)
	explained := d.damped.Columns[p][:p]
	return vector.Dot(explained, explained) / 2
}

// solve returns the step for a damping. A parameter that is pressing on its bound stays there.
func (d *descent) solve(damping float64) []float64 {
	p := len(d.Free)
	residual := d.triangle.Columns[p+1][:p]
	d.damped.Reset(p + 1)
	rows := leastsq.Rows(nil, d.block[:p+1], 0, p)
	lengths := make([]float64, p)
	for j, column := range d.triangle.Columns[:p] {
		if copy(rows[j], column); d.pressing(d.Free[j], vector.Dot(rows[j], residual)) {
			clear(rows[j])
		}
		lengths[j] = floats.Norm(rows[j], 2)
	}
	copy(rows[p], residual)
	d.damped.Absorb(rows)
	for j, row := range rows {
		if clear(row); j < p {
			row[j] = damping * lengths[j]
		}
	}
	d.damped.Absorb(rows)
	step := make([]float64, p)
	d.damped.Solve(step, d.damped.Columns[p])
	return step
}

func (d *descent) pressing(parameter int, pull float64) bool {
	if d.Low == nil {
		return false
	}
	return pull < 0 && d.theta[parameter] <= d.Low[parameter] || pull > 0 && d.theta[parameter] >= d.High[parameter]
}

// step moves downhill, and returns the fall in the loss, or 0 if it could not move. weigh brings the weights
// to a curve, and they are left at the last that was tried.
func (d *descent) step(weigh func(curve []float64)) float64 {
	loss, trial := d.weights.Loss, slices.Clone(d.theta)
	for ; d.damping <= mostDamping; d.damping = max(firstDamping, 5*d.damping) {
		step := d.solve(d.damping)
		// A step that is merely too long is better shortened than turned.
		for _, share := range [...]float64{1, 0.3} {
			d.move(trial, step, share)
			d.evaluate(d.trialCurve, trial)
			if weigh(d.trialCurve); d.weights.Loss < loss && (d.Admits == nil || d.Admits(trial)) {
				d.theta, d.curve, d.trialCurve = trial, d.trialCurve, d.curve
				d.damping = max(leastDamping, d.damping/(10*share))
				return loss - d.weights.Loss
			}
		}
		if d.ctx.Err() != nil || d.lostInRounding(loss) {
			break
		}
	}
	d.damping = leastDamping
	return 0
}

// lostInRounding reports whether the last step solved for promised less than the loss can show.
func (d *descent) lostInRounding(loss float64) bool {
	explained := d.damped.Columns[len(d.Free)][:len(d.Free)]
	return !(vector.Dot(explained, explained) > 1e-11*(math.Abs(loss)+float64(len(d.curve))))
}

func (d *descent) move(trial, step []float64, share float64) {
	for j, parameter := range d.Free {
		trial[parameter] = d.theta[parameter] + share*step[j]
		if d.Low != nil {
			trial[parameter] = max(d.Low[parameter], min(d.High[parameter], trial[parameter]))
		}
	}
}
