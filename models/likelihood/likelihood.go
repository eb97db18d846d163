// Package likelihood takes a curve from a start to its most likely values under a noise model. It knows no
// formula and no particular noise: the noise turns each step into least squares on whitened rows.
package likelihood

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Problem is a curve with parameters. Those that are not Free keep their value from Start.
type Problem struct {
	Start     []float64
	Low, High []float64 // bounds, or nil if there are none
	Free      []int

	// Values returns one column, f, for a block of at most [leastsq.BlockRows] rows. Slopes returns ∂f/∂θ for
	// each of Free; any further columns are ignored. What they return need hold only until the next call.
	Values, Slopes func(theta []float64, x [][]float64) [][]float64
	// Admits, if set, says whether some values are acceptable as an answer.
	Admits func(theta []float64) bool
}

// Optimum is the most likely curve, as the least-squares problem that it also solves.
type Optimum struct {
	Theta   []float64
	Scatter *registry.Scatter
	// Triangle is that of the whitened columns: ∂f/∂θ for each free parameter, ones, and a residual whose
	// length makes the usual formulas give the right standard errors.
	Triangle *leastsq.Triangle
	// Reach is the longest that the whitened y could be.
	Reach float64
	// Working is data whose weighted least-squares fit is this curve, but for any memory in the noise.
	Working *registry.Data
}

// Maximise finds the nearest maximum of the likelihood, over the curve and the noise together. The data must be
// in order of x. An error is in words for the user.
func Maximise(ctx context.Context, p Problem, data *registry.Data, model registry.NoiseModel) (*Optimum, error) {
	noise, err := registry.NoiseOn(data, model)
	if err != nil {
		return nil, err
	}
	if len(p.Free) >= data.Len() {
		return nil, fmt.Errorf("needs more than %d rows, and there are %d", len(p.Free), data.Len())
	}
	d := newDescent(ctx, p, data)
	if data.Len() > manyRows {
		theta, err := nearer(ctx, p, data, model)
		if err != nil {
			return nil, err
		}
		d.moveIfLikelier(theta, noise)
	}
	scatter := &registry.Scatter{Model: model, Noise: noise}
	if !d.enter(noise) {
		return nil, cmp.Or(ctx.Err(), outOfRange(data, d.curve, scatter))
	}
	if d.maximise(scatter); model.Info().Discrete {
		d.unpin(scatter)
		d.doubtPinned(noise.Range())
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return d.optimum(scatter)
}

// nearer takes the long way to the optimum on an even sample of many rows, where steps are cheap.
func nearer(ctx context.Context, p Problem, data *registry.Data, model registry.NoiseModel) ([]float64, error) {
	const sampleRows = 2048
	type key struct{}
	sample := registry.Shared(data, key{}, func() *registry.Data {
		rows := make([]int32, sampleRows)
		for i := range rows {
			rows[i] = int32(int64(i) * int64(data.Len()-1) / (sampleRows - 1))
		}
		return data.Subset(rows)
	})
	noise, err := registry.NoiseOn(sample, model)
	if err != nil {
		return p.Start, nil //nolint:nilerr // the model applies to all the rows, which is what matters
	}
	d, scatter := newDescent(ctx, p, sample), &registry.Scatter{Model: model, Noise: noise}
	if !d.enter(noise) {
		return nil, cmp.Or(ctx.Err(), outOfRange(sample, d.curve, scatter))
	}
	d.maximise(scatter)
	return d.theta, nil
}

func outOfRange(data *registry.Data, curve []float64, scatter *registry.Scatter) error {
	within, id := scatter.Noise.Range(), scatter.Model.Info().ID
	row := slices.IndexFunc(curve, func(f float64) bool { return !(within.Low < f && f < within.High) })
	switch {
	case row < 0:
		return fmt.Errorf("could not have given these data under %s noise", id)
	case math.IsNaN(curve[row]) || math.IsInf(curve[row], 0):
		return fmt.Errorf("has no value at %s", data.RowName(row))
	case curve[row] <= within.Low:
		return fmt.Errorf("must stay above %g under %s noise, and does not at %s", within.Low+0, id, data.RowName(row))
	}
	return fmt.Errorf("must stay below %g under %s noise, and does not at %s", within.High, id, data.RowName(row))
}

// errOverflow is for weights so uneven that the whitened rows leave the range of a float64.
var errOverflow = errors.New("is too far from some rows to be weighed in 64-bit numbers")

func (d *descent) optimum(scatter *registry.Scatter) (*Optimum, error) {
	n, p := float64(d.data.Len()), float64(len(d.Free))
	scatter.Rows, scatter.Squares = d.weights.Rows, d.data.Squares(d.curve)
	if scatter.Rows < p+0.5 {
		return nil, fmt.Errorf("has too many parameters to leave any rows to judge %s noise by", scatter.Model.Info().ID)
	}
	residual := d.triangle.Columns[len(d.Free)+1]
	clear(residual)
	residual[len(residual)-1] = math.Sqrt((n - p) * d.weights.Variance(len(d.Free)))
	unfit := func(column []float64) bool { return !vector.Finite(column) }
	if slices.ContainsFunc(d.triangle.Columns, unfit) || !vector.Finite([]float64{scatter.LogLikelihood}) {
		return nil, errOverflow
	}
	working := d.weights.Working(d.data, d.curve)
	return &Optimum{
		Theta: d.theta, Scatter: scatter, Triangle: &d.triangle,
		Reach: d.weights.Reach(working.Y), Working: working,
	}, nil
}
