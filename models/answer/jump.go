package answer

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// The likelihood of the place of a jump is a random walk and no parabola, so the usual profile interval holds the truth
// too seldom. Its interval is instead the gaps between rows that have the middle 95% of that likelihood.

// jumps lists the parameters that are the x of a jump.
func (f *Fit) jumps() (places []int) {
	model, ok := f.groups[0].model.(engine.Spanner)
	if !ok || len(f.data.X) != 1 || population.Of(f.fit) != nil || odr.Bars(f.data) != nil {
		return nil
	}
	const nudge, steep = 1e-9, 1e-3
	ordered, _ := f.data.InOrder()
	x := ordered.X[0]
	for _, span := range model.Spans(ordered)(f.theta) {
		at, width := f.theta[span.Parameter], x[len(x)-1]-x[0]
		y := f.fit.Values([][]float64{{at - nudge*width, at + nudge*width, at - steep*width, at + steep*width}})
		if span.Jump && x[0] < at && at <= x[len(x)-1] && math.Abs(y[1]-y[0]) > steep*math.Abs(y[3]-y[2]) {
			places = append(places, span.Parameter)
		}
	}
	return places
}

// jumpInterval looks at a window of gaps about the jump, and widens it until both its ends are unlikely.
func (f *Fit) jumpInterval(ctx context.Context, place int) registry.Interval {
	const looks, negligible, tail = 48, 8, 0.025
	ordered, _ := f.data.InOrder()
	x := slices.Compact(slices.Clone(ordered.X[0]))
	gapOf := func(at float64) int { // the gap before a value
		gap, _ := slices.BinarySearch(x, at)
		return max(1, min(len(x)-1, gap))
	}
	low, high := engine.Bounds(f.groups[0].model.Parameters())
	first, own, last := gapOf(low[place]), gapOf(f.theta[place]), gapOf(high[place])
	for stride := 1; ; stride *= 3 {
		from, to := max(first, own-looks*stride), min(last, own+looks*stride)
		logLikelihood, nats := f.withJumpAt(ctx, place, registry.Interval{Low: x[from-1], High: x[to]}), map[int]float64{}
		for gap := own - (own-from)/stride*stride; gap <= to; gap += stride {
			nats[gap] = logLikelihood(x[gap-1] + (x[gap]-x[gap-1])/2)
		}
		gaps, most := slices.Sorted(maps.Keys(nats)), slices.Max(slices.Collect(maps.Values(nats)))
		isOpen := from > first && nats[gaps[0]] > most-negligible || to < last && nats[gaps[len(gaps)-1]] > most-negligible
		if isOpen && ctx.Err() == nil {
			continue
		}
		before := func(gap int) float64 { return x[max(from, gap-stride/2)-1] }
		after := func(gap int) float64 { return x[min(to, gap+stride/2)] }
		mass := func(gap int) float64 { return math.Exp(nats[gap]-most) * (after(gap) - before(gap)) }
		total, sum, interval := 0.0, 0.0, registry.Interval{Low: before(own), High: after(own)}
		for _, gap := range gaps {
			total += mass(gap)
		}
		for _, gap := range gaps {
			if sum+mass(gap) > tail*total && sum < (1-tail)*total {
				interval = registry.Interval{Low: min(interval.Low, before(gap)), High: max(interval.High, after(gap))}
			}
			sum += mass(gap)
		}
		return interval
	}
}

// betweenJumps gives an interval to a quantity of jumps alone, such as the time from one to the next. They are all but
// independent, so their own intervals add in squares, one side at a time.
func (f *Fit) betweenJumps(e *Estimate, q profile.Quantity, parameters []Estimate) {
	gradient := make([]float64, len(f.theta))
	q.At(f.theta, gradient)
	var stderr, below, above float64
	for _, place := range q.Places {
		p, slope := parameters[place], gradient[place]
		one, other := slope*(p.Low-p.Value), slope*(p.High-p.Value)
		stderr, below, above = math.Hypot(stderr, slope*p.StdErr), math.Hypot(below, min(one, other)), math.Hypot(above, max(one, other))
	}
	e.StdErr, e.Low, e.High = stderr, e.Value-below, e.Value+above
}

// withJumpAt returns the log-likelihood, but for a constant, with a jump moved within a window. Among few rows the other
// parameters are fitted again. Many rows pin them down, and then only the rows in the window have any say.
func (f *Fit) withJumpAt(ctx context.Context, place int, window registry.Interval) func(at float64) float64 {
	const mostWork, margin, mostRounds = 4e4, 8, 2
	rows, _ := f.data.InOrder()
	fitted := len(f.theta)
	refits := rows.Len()*fitted*fitted <= mostWork && !f.fit.Exact()
	if !refits {
		from, _ := slices.BinarySearch(rows.X[0], window.Low)
		to, _ := slices.BinarySearch(rows.X[0], window.High)
		from, to = max(0, from-margin), min(rows.Len(), to+margin)
		near := rowset.Even(to-from, to-from)
		for i := range near {
			near[i] += int32(from)
		}
		some := rows.Subset(near)
		if s := f.fit.Scatter; s == nil {
			rows = some
		} else if _, err := scatter.On(some, s.Model); err == nil {
			rows = some
		}
	}
	problem := engine.Problem{Model: f.groups[0].model, Data: rows}.Prepare(ctx)
	summary, found := f.fit.Summary.Curve, f.fit.Scatter
	weights, weighing := scatter.NewWeights(rows.Len()), engine.Plain(rows)
	var noise registry.Noise
	if found != nil {
		noise, _ = scatter.On(rows, found.Model) // it applies, as was seen
		problem.Noise = found.Model
	}
	return func(at float64) float64 {
		theta := slices.Clone(f.theta)
		theta[place] = at
		d := problem.Start(nil, theta)
		if found != nil {
			weighing = engine.Weighing{Target: rows.Y, Weights: &registry.Weights{Weight: weighing.Weights.Weight}, Scatter: found}
		}
		if d.Use(weighing); refits && d.Maximise(engine.Effort{Rounds: mostRounds, Round: engine.Rough()}) != nil {
			return math.Inf(-1)
		}
		switch {
		case found != nil && refits:
			return d.Scatter.LogLikelihood * (1 - float64(summary.P)/found.Rows)
		case found != nil:
			noise.Weigh(d.Curve(), found.Values, weights)
			return -weights.Loss
		case refits:
			return -float64(summary.N-summary.P) / 2 * math.Log(d.Squares())
		}
		return -d.Squares() / (2 * summary.Sigma() * summary.Sigma())
	}
}
