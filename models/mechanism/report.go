package mechanism

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/mechanism/starts"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// curve is that of a fit. It is a [registry.Refitter], so that a fit under any noise is written up alike.
type curve struct {
	*engine.Curve
	model, descending *system.Model // the second has lower ceilings
	twin              []float64
	others            [][]float64 // the minima under other weights
}

// Refit finds the most likely fit under a noise model.
func (c *curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	problem := engine.Problem{Model: c.descending, Data: data, Noise: noise}
	best, err := engine.Maximise(ctx, problem, c.likeliestStart(data, noise))
	if err != nil {
		return nil, err
	}
	own := &curve{model: c.model, descending: c.descending, others: c.others}
	if c.twin != nil { // it moves with the noise too
		other, err := engine.Maximise(ctx, problem, c.twin)
		if err == nil && math.Abs(other.Scatter.LogLikelihood-best.Scatter.LogLikelihood) < starts.Equal {
			own.twin = other.Theta()
		}
	}
	return own.report(best), nil
}

func (c *curve) likeliestStart(data *registry.Data, model registry.NoiseModel) []float64 {
	noise, err := scatter.On(data, model)
	if err != nil || c.others == nil {
		return c.Theta
	}
	ordered, _ := data.InOrder()
	evaluate, y := c.model.Bind(ordered.X), make([]float64, data.Len())
	likeliest, most := c.Theta, math.Inf(-1)
	for _, theta := range append([][]float64{c.Theta}, c.others...) {
		evaluate(theta, 0, y, nil)
		if _, logLikelihood := noise.Estimate(y, nil); logLikelihood > most {
			likeliest, most = theta, logLikelihood
		}
	}
	return likeliest
}

// chosen picks among the minima that may be as good as the best, and returns any other of them that has other values. The
// first is that whose first parameter to differ is the greater, as absorption is usually quicker than elimination.
func chosen(minima []*starts.Minimum) (theta, twin []float64) {
	const apart = 0.05
	theta = minima[0].Theta
	for _, other := range minima[1:] {
		for j := 0; other.Loss < minima[0].Loss+minima[0].Doubt+starts.Equal && j < len(theta); j++ {
			if change := other.Theta[j] - theta[j]; change > apart*math.Abs(theta[j]) {
				return other.Theta, theta
			} else if -change > apart*math.Abs(theta[j]) {
				return theta, other.Theta
			}
		}
	}
	return theta, nil
}

// report completes the curve, and writes up its fit.
func (c *curve) report(best *engine.Optimum) *registry.Fit {
	model, twin := c.model, c.twin
	fit := best.Report(model.String())
	c.Curve = &engine.Curve{Model: model, Theta: fit.Theta(), Root: fit.Root}
	fit.Model, fit.Curve = model, c
	fit.Summary.Curve.Resolution = system.Precision
	if !fit.Exact() || slices.ContainsFunc(fit.Parameters, isLost) {
		warnOfCombinations(fit, best)
	}
	if isTwin(fit, best, twin) {
		var values []string
		for j, p := range fit.Parameters {
			if !p.Fixed {
				values = append(values, fmt.Sprintf("%s = %.3g", p.Name, twin[j]))
			}
		}
		fit.Warnings = append(fit.Warnings, "Other values give the same curve, and the intervals may leave them out: "+strings.Join(values, ", ")+".")
	}
	if model.JumpsWithState() && !hasTrueSlopes(fit, best) {
		fit.Warnings = append(fit.Warnings, "A rate jumps where a state crosses a level, so the values and their errors are only rough. "+
			"Write the jump as a steep step, such as 1/(1 + exp(u/w)).")
	}
	if model.Idle != nil {
		fit.Notes = append(fit.Notes, "Left out, for having no effect on what is measured: "+strings.Join(model.Idle, ", ")+".")
	}
	return fit
}

func isLost(p registry.Parameter) bool { return !p.Fixed && math.IsNaN(p.StdErr) }

// isTwin reports whether other values are a minimum of their own: far outside the errors of a fit that has them all.
func isTwin(fit *registry.Fit, best *engine.Optimum, twin []float64) bool {
	const far = 4
	if twin == nil || len(fit.Warnings) > 0 {
		return false
	}
	return slices.ContainsFunc(best.Free, func(j int) bool {
		return math.Abs(twin[j]-fit.Parameters[j].Value) > far*fit.Parameters[j].StdErr
	})
}

// hasTrueSlopes reports whether a move of one standard error changes the curve about as its slopes say.
func hasTrueSlopes(fit *registry.Fit, best *engine.Optimum) bool {
	const share, tolerance = 0.1, 0.1
	evaluate, n := best.Model.Bind(best.Data.X), best.Data.Len()
	slopes, up, down := new(engine.Scratch).Columns(len(fit.Parameters), n), make([]float64, n), make([]float64, n)
	evaluate(fit.Theta(), 0, up, slopes)
	for _, j := range best.Free {
		theta, step := fit.Theta(), share*fit.Parameters[j].StdErr
		theta[j] += step
		evaluate(theta, 0, up, nil)
		theta[j] -= 2 * step
		evaluate(theta, 0, down, nil)
		floats.Sub(up, down)
		floats.Scale(2*step, slopes[j])
		if !(floats.Distance(up, slopes[j], 2) <= tolerance*floats.Norm(up, 2)) {
			return false
		}
	}
	return true
}

// warnOfCombinations names the parameters that the data would fix one at a time, but that can all change together by a
// factor of e within one standard error. Those moves are the least singular vectors of the slopes in ln θ.
func warnOfCombinations(fit *registry.Fit, best *engine.Optimum) {
	const fixedAlone, part = 10, 0.15
	t, noise := best.Whitened(), best.Totals.Sigma()
	var free []int
	var columns []float64
	for at, j := range best.Free {
		column := floats.ScaleTo(make([]float64, len(t.Columns[at])), fit.Parameters[j].Value/noise, t.Columns[at])
		if floats.Norm(column, 2) > fixedAlone {
			free, columns = append(free, j), append(columns, column...)
		}
	}
	var svd mat.SVD
	if len(free) < 2 || !svd.Factorize(mat.NewDense(len(free), len(columns)/len(free), columns), mat.SVDThinU) {
		return
	}
	var moves mat.Dense
	svd.UTo(&moves)
	sizes := svd.Values(nil)
	loose := slices.IndexFunc(sizes, func(size float64) bool { return size < max(1, system.Precision*sizes[0]) })
	if loose < 0 {
		return
	}
	var tied []int // places in free
	for at := range free {
		if floats.Norm(moves.RawRowView(at)[loose:], 2) > part {
			tied = append(tied, at)
		}
	}
	if len(tied) < 2 {
		return
	}
	slices.SortFunc(tied, func(a, b int) int { return free[a] - free[b] })
	var names []string
	for _, at := range tied {
		names = append(names, fit.Parameters[free[at]].Name)
	}
	isOwn := func(warning string) bool {
		return slices.Contains(names, strings.TrimSuffix(warning, " is not determined by these data."))
	}
	warning := inCombination(names, moves.At(tied[0], loose)/moves.At(tied[1], loose))
	fit.Warnings, fit.Collapsed = append([]string{warning}, slices.DeleteFunc(fit.Warnings, isOwn)...), true
}

// inCombination words that warning. ratio is how fast the first logarithm changes beside the second.
func inCombination(names []string, ratio float64) string {
	const near = 0.1
	last := len(names) - 1
	text := "The data fix " + strings.Join(names[:last], ", ") + " and " + names[last] + " only in combination"
	switch {
	case last == 1 && math.Abs(ratio-1) < near:
		text += ", as " + names[0] + "/" + names[1]
	case last == 1 && math.Abs(ratio+1) < near:
		text += ", as " + names[0] + "*" + names[1]
	}
	return text + "."
}
