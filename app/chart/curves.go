package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Fits is some data and the curves to draw with them.
type Fits struct {
	Data   *registry.Data
	Curves []Curve // coloured by index; the first has the bands and the residuals

	Excluded  Points // drawn as crosses
	Reference Points // a known true curve, joined in order of x
	Dates     *Dates // if x is a time

	// Best, if set, widens the range of y towards its prediction band. The range then stays the same
	// whichever Curves are drawn.
	Best *registry.Fit

	XLabel, YLabel string // by default, the data's own names

	Confidence, Prediction, Residuals bool
}

// Curve is a fit with its name in the legend. One with no Fit only keeps the colours of the rest as they are.
type Curve struct {
	Name string
	Fit  *registry.Fit
}

// Points is some rows, with one slice a column of x.
type Points struct {
	X [][]float64
	Y []float64
}

// Curves plots y against x with the fitted curves. With several x columns it is [Observed].
func Curves(fits Fits) *Figure {
	data := fits.Data
	if len(data.X) > 1 {
		return Observed(fits)
	}
	f, x := fits.frame(), data.X[0]
	f.x = axis{label: cmp.Or(fits.XLabel, cmp.Or(data.XNames...), "x"), mayLog: true, dates: fits.Dates}
	f.x.extent.add(x...)
	span, main := f.x.extent, &f.panels[0]

	if fits.Best != nil && fits.Prediction {
		makeRoom(&main.y.extent, fits.Best, x)
	}

	var traces []layer
	var first []float64
	for i, curve := range fits.Curves {
		if curve.Fit == nil {
			continue
		}
		fitted := curve.Fit.Values(data.X)
		if i == 0 {
			first = fitted
		}
		traces = append(traces, &trace{
			f:         func(x []float64) []float64 { return curve.Fit.Values([][]float64{x}) },
			landmarks: landmarksOf(x, fitted, span), ink: ink(i), dashes: dashesOf(i), edged: data.Len() > manyPoints,
		})
		f.keys = append(f.keys, key{label: curve.Name, mark: markLine, ink: ink(i), dashes: dashesOf(i)})
	}
	slices.Reverse(traces)
	if first != nil && (fits.Confidence || fits.Prediction) {
		main.layers = append(main.layers, &bands{fits.Curves[0].Fit, fits.Confidence, fits.Prediction})
		if fits.Confidence {
			f.keys = append(f.keys, key{label: "95% confidence", mark: markBand, shade: confidenceShade + predictionShade})
		}
		if fits.Prediction {
			f.keys = append(f.keys, key{label: "95% prediction", mark: markBand, shade: predictionShade * 1.3})
		}
	}
	if len(fits.Excluded.Y) > 0 {
		f.addExcluded(fits.Excluded.X[0], fits.Excluded.Y)
	}
	// A few points sit on top of the curves. Many would bury them.
	points := &scatter{x: x, y: data.Y, bars: data.Sigma, ink: inkPoints}
	if data.Len() > 150 {
		main.layers = slices.Concat(main.layers, []layer{points}, traces)
	} else {
		main.layers = slices.Concat(main.layers, traces, []layer{points})
	}
	if len(fits.Reference.Y) > 0 {
		f.addReference(fits.Reference)
	}
	if first != nil && fits.Residuals {
		f.addResiduals(x, data, first)
	}
	return f
}

// makeRoom widens y by up to a fifth at each end, to hold a fit's prediction band at some of the data's x.
func makeRoom(y *extent, fit *registry.Fit, x []float64) {
	var some []float64
	for i := 0; i < len(x); i += len(x)/200 + 1 {
		some = append(some, x[i])
	}
	band, wanted, most := fit.Bands([][]float64{some}), *y, y.high/5-y.low/5
	for i, v := range band.Y {
		wanted.add(v-band.Prediction[i], v+band.Prediction[i])
	}
	y.low, y.high = max(wanted.low, y.low-most), min(wanted.high, y.high+most)
}

// Observed plots y against the first curve's fitted values, which serves any number of x columns.
// With no curve it plots y against the row number.
func Observed(fits Fits) *Figure {
	f, data := fits.frame(), fits.Data
	main := &f.panels[0]
	if len(fits.Curves) == 0 || fits.Curves[0].Fit == nil {
		rows := make([]float64, data.Len())
		for i := range rows {
			rows[i] = float64(i + 1)
		}
		f.x = axis{label: "Row", integers: true, extent: between(1, float64(len(rows)))}
		main.layers = []layer{&scatter{x: rows, y: data.Y, bars: data.Sigma, ink: inkPoints}}
		return f
	}
	curve := fits.Curves[0]
	fitted := curve.Fit.Values(data.X)
	f.x = axis{label: "Fitted " + main.y.label, mayLog: true, extent: main.y.extent}
	f.x.extent.add(fitted...)
	main.y.label = "Observed " + main.y.label
	main.layers = []layer{&trace{f: slices.Clone[[]float64], width: 1.5}}
	for i, other := range fits.Curves[1:] {
		if other.Fit == nil {
			continue
		}
		main.layers = append(main.layers, &scatter{x: other.Fit.Values(data.X), y: data.Y, ink: ink(i + 1), size: 0.8, inert: true})
		f.keys = append(f.keys, key{label: other.Name, mark: markDot, ink: ink(i + 1)})
	}
	f.keys[0].label = curve.Name
	f.keys = append(f.keys, key{label: "Observed = fitted", mark: markLine})
	if len(fits.Excluded.Y) > 0 {
		f.addExcluded(curve.Fit.Values(fits.Excluded.X), fits.Excluded.Y)
	}
	main.layers = append(main.layers, &scatter{x: fitted, y: data.Y, bars: data.Sigma, ink: inkPoints})
	if fits.Residuals {
		f.addResiduals(fitted, data, fitted)
	}
	return f
}

// frame starts a figure whose y axis holds the data and their error bars.
func (fits Fits) frame() *Figure {
	data := fits.Data
	y := axis{label: cmp.Or(fits.YLabel, data.YName, "y"), mayLog: true}
	y.extent.add(data.Y...)
	for i, sigma := range data.Sigma {
		y.extent.add(data.Y[i]-sigma, data.Y[i]+sigma)
	}
	return &Figure{panels: []panel{{y: y, share: 3}}, keys: []key{{label: "Data", mark: markDot, ink: inkPoints}}}
}

// addExcluded keeps the points in view, since a click on one is how it is restored.
func (f *Figure) addExcluded(x, y []float64) {
	main := &f.panels[0]
	f.x.extent.add(x...)
	main.y.extent.add(y...)
	main.layers = append(main.layers, &scatter{x: x, y: y, mark: markCross, ink: inkExcluded})
	f.keys = append(f.keys, key{label: "Excluded", mark: markCross, ink: inkExcluded})
}

func (f *Figure) addReference(reference Points) {
	order := make([]int, len(reference.Y))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(reference.X[0][i], reference.X[0][j]) })
	main, line := &f.panels[0], &polyline{ink: inkText, dashes: []float64{2, 3}, width: 1.5}
	for _, i := range order {
		x, y := reference.X[0][i], reference.Y[i]
		line.x, line.y = append(line.x, x), append(line.y, y)
		if x >= f.x.extent.low && x <= f.x.extent.high {
			main.y.extent.add(y)
		}
	}
	main.layers = append(main.layers, line)
	f.keys = append(f.keys, key{label: "Reference", mark: markLine, ink: inkText, dashes: line.dashes})
}

// addResiduals puts them beneath, in units of the error bars if there are any.
func (f *Figure) addResiduals(x []float64, data *registry.Data, fitted []float64) {
	residuals, label, largest := make([]float64, len(fitted)), "Residual", 0.0
	for i, y := range data.Y {
		residuals[i] = y - fitted[i]
		if data.Sigma != nil {
			residuals[i], label = residuals[i]/data.Sigma[i], "Residual / σ"
		}
		if size := math.Abs(residuals[i]); size > largest && finite(size) {
			largest = size
		}
	}
	f.panels = append(f.panels, panel{
		y: axis{label: label, extent: between(-1.1*largest, 1.1*largest)}, share: 1,
		layers: []layer{&scatter{x: x, y: residuals, ink: inkPoints, size: 0.8}, level{}},
	})
}
