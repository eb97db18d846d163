package profile

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// A loss weighs a curve: it fills in the weights and their Loss, and returns the noise's values. start has
// those for a curve nearby. The weights that it gives may be shared, and must not be changed.
type loss func(curve, start []float64, into *registry.Weights) (values []float64)

// takeLoss sets the loss, how far it may rise, and the fitted point. It reports whether that point is possible.
//
// Where the scale is estimated from n rows, the end of an interval is where least squares puts it: at a sum of
// squares greater by a share t²/(n − p). With the scale held, that is a rise in the loss of n/2 times the share.
// With the scale estimated again, it is n/2 times ln(1 + share).
func (p *problem) takeLoss(ordered *registry.Data, fit *registry.Fit) bool {
	t, parameters := CriticalValue(fit), fit.Summary.Curve.P
	if fit.Scatter == nil {
		weight := slices.Repeat([]float64{1 / fit.Summary.Curve.Sigma()}, p.rows)
		if ordered.Sigma != nil {
			vector.Divide(weight, weight, ordered.Sigma)
		}
		p.loss, p.allowed, p.inflation = gaussian(ordered.Y, weight, nil), t*t/2, 1
		p.fitted = p.measure(p.theta, nil)
		return p.fitted != nil
	}
	noise, err := scatter.On(ordered, fit.Scatter.Model)
	if err != nil {
		return false
	}
	p.loss = held(noise, 1)
	p.blurred, _ = noise.(odr.Noise)
	if p.fitted = p.measure(p.theta, fit.Scatter.Values); p.fitted == nil {
		return false
	}
	// The Inflation makes up for what the weights leave out, and the loss itself leaves nothing out.
	p.inflation = scatter.Variance(p.fitted.weights, parameters)
	p.allowed = t * t / 2 * p.inflation / p.fitted.weights.Inflation
	return true
}

// freeNoise lets the noise's values follow the curve, if it has more to estimate than a scale and was fitted by
// its likelihood. To hold them would make intervals too narrow, most of all where the noise is correlated.
func (p *problem) freeNoise(ordered *registry.Data, found *registry.Scatter) {
	if found == nil {
		return
	}
	info := found.Model.Info()
	onlyScale := len(info.Parameters) == 1 && !info.Discrete
	// Groups that each have a curve of their own could bend it to shrink a noise whose size varies.
	bendable := len(p.blocks) > 1 && !info.Remembers
	if censor.Any(ordered) { // the likelihood is then no function of a sum of squares, and the scale moves the curve
		info.Quasi, onlyScale, bendable = false, false, bendable && len(info.Parameters) > 1
	}
	if info.Quasi || len(info.Parameters) == 0 || onlyScale || bendable {
		return
	}
	noise, _ := scatter.On(ordered, found.Model) // takeLoss has made it
	freed := *p
	freed.loss, freed.estimatesNoise = estimated(noise), true
	if freed.fitted = freed.measure(p.theta, found.Values); freed.fitted == nil {
		return
	}
	if rows := found.Rows; vector.IsFinite(rows) {
		freed.allowed = rows / 2 * math.Log1p(2*p.allowed/rows)
	}
	*p = freed
}

// gaussian is the loss of Gaussian noise with known weights. memory may be nil.
func gaussian(y, weight, memory []float64) loss {
	return func(curve, _ []float64, into *registry.Weights) []float64 {
		vector.Subtract(into.Residual, y, curve)
		into.Weight, into.Memory, into.Loss = weight, memory, 0
		whitened, before := make([]float64, min(len(y), leastsq.BlockRows)), 0.0
		for from := 0; from < len(y); from += len(whitened) {
			part := whitened[:copy(whitened, into.Residual[from:])]
			before = scatter.Whiten(into, part, from, before)
			into.Loss += vector.Dot(part, part) / 2
		}
		return nil
	}
}

// held is a noise's own loss with its values kept as they are, and its weights multiplied by a factor.
func held(noise registry.Noise, factor float64) loss {
	return func(curve, values []float64, into *registry.Weights) []float64 {
		noise.Weigh(curve, values, into)
		vector.Affine(into.Weight, into.Weight, factor, 0)
		into.Loss *= factor * factor
		return values
	}
}

// estimated is −ln of the likelihood, with the noise's values at their best for each curve.
func estimated(noise registry.Noise) loss {
	const mostRounds, settled = 4, 1e-3
	return func(curve, values []float64, into *registry.Weights) []float64 {
		if into.Loss = math.Inf(1); !vector.Finite(curve) {
			return values
		}
		best := math.Inf(-1)
		for range mostRounds {
			before := best
			if values, best = noise.Estimate(curve, values); !(best > before+settled) {
				break
			}
		}
		if vector.IsFinite(best) {
			noise.Weigh(curve, values, into)
			into.Loss = -best
		}
		return values
	}
}
