package analysis

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Prediction is the value of a fitted curve at one x, with its 95% intervals.
type Prediction struct {
	Y       float64
	Curve   registry.Interval // where the true curve lies
	New     registry.Interval // where a new observation lies
	Outside bool              // x is beyond the data, so this is an extrapolation
}

// Predict evaluates a fit at x, which has one value an x column.
func (r *Result) Predict(fit *registry.Fit, x ...float64) (Prediction, error) {
	if fit.Curve == nil {
		return Prediction{}, fmt.Errorf("a %s has no y to predict", r.Data.Kind())
	}
	if len(x) != len(r.Data.X) {
		return Prediction{}, fmt.Errorf("give %s, one for each x column", prose.Count(len(r.Data.X), "value"))
	}
	columns := convert.Each(x, func(v float64) []float64 { return []float64{v} })
	bands := r.Bands(fit, columns)
	if !vector.IsFinite(bands.Y[0]) {
		return Prediction{}, fmt.Errorf("the curve has no value at %v", x[0])
	}
	return Prediction{bands.Y[0], bands.Curve[0], bands.New[0], r.Outside(columns, 0)}, nil
}

// String gives the value and both intervals.
func (p Prediction) String() string {
	text := prose.Number(p.Y, 6) + ", with no interval"
	if halfWidth := (p.Curve.High - p.Curve.Low) / 2; vector.IsFinite(halfWidth) && isAbout(p.Curve, p.Y) && isAbout(p.New, p.Y) {
		text = fmt.Sprintf("%s (95%% confidence); a new observation ± %s", prose.PlusMinus(p.Y, halfWidth), prose.Number(p.New.High-p.Y, 2))
	} else if vector.IsFinite(halfWidth) {
		digits := int(max(4, min(12, math.Log10(math.Abs(p.Y)/halfWidth)+3)))
		span := func(i registry.Interval) string {
			return prose.Number(i.Low, digits) + " to " + prose.Number(i.High, digits)
		}
		text = fmt.Sprintf("%s (95%% confidence: %s); a new observation %s", prose.Number(p.Y, digits), span(p.Curve), span(p.New))
	}
	if p.Outside {
		text += "; outside the data"
	}
	return text
}

// isAbout reports whether an interval is as good as centred on a value.
func isAbout(i registry.Interval, centre float64) bool {
	return math.Abs((i.High-centre)-(centre-i.Low)) <= 0.005*(i.High-i.Low)
}
