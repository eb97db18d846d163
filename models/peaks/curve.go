package peaks

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// curve is a fitted spectrum. It is a [registry.Refitter], a [registry.Adjustable] and a [registry.Measured].
type curve struct {
	model
	extent extent
	root   [][]float64    // or nil
	class  *class         // nil if the curve was restored
	bits   float64        // under the code that chose it
	data   *registry.Data // that those bits are for
}

func (c *curve) Predict(x [][]float64, y, stderr []float64) {
	var room, block marquardt.Block
	for from := 0; from < len(y); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, len(y))
		var slopes [][]float64
		if stderr != nil {
			slopes = block.Cleared(len(c.theta), to-from)
		}
		if c.evaluate(c.theta, x[0][from:to], y[from:to], slopes, &room); stderr != nil {
			leastsq.Propagate(stderr[from:to], slopes, c.root)
		}
	}
	for i, v := range y {
		if math.IsInf(v, 0) {
			y[i] = math.NaN()
		}
	}
}

func (c *curve) Bounds() (low, high []float64) { return c.extent.bounds(c.model) }

func (c *curve) Adjust(theta []float64, x [][]float64, y []float64, slopes [][]float64) {
	if len(y) > 0 {
		c.evaluate(theta, x[0], y, slopes, new(marquardt.Block))
	}
}

// Refit chooses the peaks again too, since what looks like a peak under one noise may be none under another.
func (c *curve) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	if c.class == nil {
		return nil, errors.ErrUnsupported
	}
	s, err := c.class.newSearch(ctx, data, model)
	if err != nil {
		return nil, err
	}
	had := math.Inf(1)
	if data == c.data {
		had = c.bits
	}
	s.resume(c.model, had)
	return s.report()
}

// Restore rebuilds the curve of a fit to data from its layout, Parameters and Root.
func Restore(fit *registry.Fit, layout Layout, data *registry.Data) (registry.Curve, error) {
	errMismatch := errors.New("its parameters do not match its peaks")
	c := &curve{model: newModel(layout, nil, nil), root: fit.Root}
	if c.profile == nil || !slices.Contains(Baselines(), layout.Baseline) || len(data.X) != 1 {
		return nil, errMismatch
	}
	var names []string
	for _, p := range fit.Parameters {
		c.theta, names = append(c.theta, p.Value), append(names, p.Name)
	}
	ragged := slices.ContainsFunc(c.root, func(row []float64) bool { return len(row) != len(names) })
	if ragged || len(c.root) != len(names) || !slices.Equal(names, c.names()) {
		return nil, errMismatch
	}
	ordered, _ := data.InOrder()
	var err error
	c.extent, err = extentOf(ordered.X[0])
	return c, err
}
