package propose

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

// view is y seen as a·lead·f(u), for a function f that can be undone, so that u can be found by regression.
type view struct {
	outer
	lead []form.Factor
	// u has a value at each row, whose weight is how far the weighted y moves with it.
	u, weight []float64
}

// outer is a function that may stand around all of a formula.
type outer struct {
	form.Func
	power float64
	// undo gives the argument at which the function is y, and about its slope there.
	undo func(y float64) (u, slope float64)
	// oneSign says that y must not cross zero.
	oneSign bool
	// reach, unless it is 0, says that y is a pure number, no further than this from zero.
	reach float64
}

// blur keeps a slope finite, since the noise in u does not vanish where f is steepest.
const blur = 0.2

var outers = []outer{
	{Func: form.Group, power: 1, undo: func(y float64) (_, _ float64) { return y, 1 }},
	{Func: form.Group, power: -1, undo: func(y float64) (_, _ float64) { return 1 / y, y * y }},
	{Func: form.Group, power: 0.5, oneSign: true, undo: func(y float64) (_, _ float64) {
		return y * y, 1 / (math.Abs(y) + blur)
	}},
	{Func: form.Group, power: -0.5, oneSign: true, undo: func(y float64) (_, _ float64) {
		return 1 / (y * y), y * y * y
	}},
	{Func: form.Group, power: 2, oneSign: true, undo: func(y float64) (_, _ float64) {
		root := math.Sqrt(math.Abs(y))
		return root, root
	}},
	{Func: form.Exp, power: 1, oneSign: true, undo: func(y float64) (_, _ float64) { return math.Log(math.Abs(y)), y }},
	{Func: form.Log, power: 1, reach: 20, undo: func(y float64) (_, _ float64) { return math.Exp(y), math.Exp(-y) }},
	{Func: form.Asin, power: 1, reach: 1.6, undo: func(y float64) (_, _ float64) {
		return math.Sin(y), 1 / (math.Cos(y) + blur)
	}},
	{Func: form.Acos, power: 1, reach: 3.2, oneSign: true, undo: func(y float64) (_, _ float64) {
		return math.Cos(y), 1 / (math.Abs(math.Sin(y)) + blur)
	}},
	{Func: form.Atan, power: 1, reach: 1.6, undo: func(y float64) (_, _ float64) {
		return math.Tan(y), math.Cos(y) * math.Cos(y)
	}},
}

// mayBeRatio is false where a ratio under this function is one under another too, or is too rare to look for.
func (o outer) mayBeRatio() bool { return o.power > 0 && o.power <= 1 && o.Func != form.Exp }

// newViews lists the views that suit y, and y over the columns that seem to multiply it.
func (p *Proposer) newViews(fitter *screen.Fitter) []view {
	leads := [][]form.Factor{nil}
	if lead := p.lead(fitter); len(lead) > 0 {
		leads = append(leads, lead)
	}
	var views []view
	for _, lead := range leads {
		y, weight := make([]float64, p.regressed.Len()), make([]float64, p.regressed.Len())
		vector.Multiply(weight, p.regressed.Weight, fitter.Values(p.regressed, form.Sum{form.Exactly(1, lead...)}))
		vector.Divide(y, p.regressed.Y, weight)
		for _, o := range outers {
			if o.suits(y) && (lead == nil || o.reach == 0 || o.Func == form.Log) {
				views = append(views, o.view(lead, y, weight))
			}
		}
	}
	return views
}

func rootMeanSquare(y []float64) float64 { return math.Sqrt(vector.Dot(y, y) / float64(len(y))) }

func (o outer) suits(y []float64) bool {
	// Over a short stretch every function is nearly straight, and a view through it would show nothing new.
	const leastStretch = 0.5
	low, high := slices.Min(y), slices.Max(y)
	if o.oneSign && min(-low, high) > rootMeanSquare(y)/2 {
		return false
	}
	return o.reach == 0 || max(-low, high) <= o.reach && high-low > leastStretch
}

func (o outer) view(lead []form.Factor, y, weight []float64) view {
	v := view{outer: o, lead: lead, u: make([]float64, len(y)), weight: make([]float64, len(y))}
	size := 1.0
	if o.reach == 0 {
		size = rootMeanSquare(y)
	}
	for i := range y {
		if u, slope := o.undo(y[i] / size); math.Abs(u) <= math.MaxFloat64 {
			v.u[i], v.weight[i] = u, weight[i]*size*slope
		}
	}
	return v
}

func (v view) weighted() []float64 {
	weighted := make([]float64, len(v.u))
	vector.Multiply(weighted, v.u, v.weight)
	return weighted
}

// trial is the formula in which u is a sum.
func (v view) trial(u form.Sum) Trial {
	factors := append(slices.Clone(v.lead), form.Of(v.Func, u...).To(v.power))
	return Trial{Form: form.Sum{form.Fitted(1, factors...)}.Normal()}
}
