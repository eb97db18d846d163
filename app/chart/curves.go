package chart

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// Fits is some data and the curves to draw with them.
type Fits struct {
	Data   *registry.Data
	Curves []Curve // coloured by index
	Lead   int     // the curve that has the bands and the residuals
	Name   string  // of the data in the legend, such as their group's

	// Result, if set, is what the curves were ranked in. Residuals and outliers then follow its noise, and the
	// winner's bands widen where its rivals part from it.
	Result *analysis.Result

	Excluded  Points // drawn as crosses
	Marked    Points // ringed
	Reference Points // a known true curve, joined in order of x
	Dates     *Dates // if x is a time

	// Best, if set, widens the range of y towards its prediction band. The range then stays the same
	// whichever Curves are drawn.
	Best *registry.Fit

	XLabel, YLabel string // by default, the data's own names

	Confidence, Prediction, Residuals bool
	// Means draws the rows that share an x as their mean, with a bar of one standard deviation or, if
	// SEM is set too, of the mean's standard error.
	Means, SEM bool

	standardised bool   // even under constant noise, to share a panel with residuals that are
	unit         string // of y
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

// Curves plots y against x with the fitted curves. With labels, or a second x of few values, there is a curve for each.
// With more x than that it is [Observed].
func Curves(fits Fits) *Figure {
	data := fits.Data
	if c := crossingOf(data); c != nil {
		return c.figure(fits)
	} else if len(data.X) > 1 {
		return Observed(fits)
	}
	f, x := fits.frame(), data.X[0]
	f.x = fits.xAxis()
	f.x.extent.add(x...)
	main := &f.panels[0]
	if fits.Best != nil && fits.Prediction {
		makeRoom(&main.y.extent, fits.Best, x)
	}

	lead := fits.lead().Fit
	var traces []layer
	var fitted []float64 // by the lead
	for i, curve := range fits.Curves {
		if curve.Fit == nil {
			continue
		}
		values := curve.Fit.Values(data.X)
		line := fittedTrace(curve.Fit, x, values)
		line.ink, line.dashes = ink(i), dashesOf(i)
		if i == fits.Lead {
			fitted = values
			traces = append(traces, line)
		} else {
			traces = slices.Insert(traces, 0, layer(line))
		}
		f.keys = append(f.keys, key{label: curve.Name, mark: markLine, ink: line.ink, dashes: line.dashes})
	}
	if fitted != nil {
		// A single trial is a yes or a no, whatever its chance.
		predicts := fits.Prediction && !isYesOrNo(data, lead)
		f.addBands(&bands{fits.bandsOf(lead), fits.Confidence, predicts, ink(fits.Lead), f.x.extent})
		f.addPeaks(lead, ink(fits.Lead))
		main.layers = append(main.layers, f.keyed(subjectsOf(fits, ink(fits.Lead)), fits.subjectsName())...)
	}
	if len(fits.Excluded.Y) > 0 {
		f.addExcluded(fits.Excluded.X[0], fits.Excluded.Y)
	}
	// A few points sit on top of the curves. Many would bury them.
	points := f.pointsOf(fits)
	if len(points.x) > fewPoints {
		main.layers = slices.Concat(main.layers, []layer{points}, traces)
	} else {
		main.layers = slices.Concat(main.layers, traces, []layer{points})
	}
	if lead != nil && isYesOrNo(data, lead) && !fits.Means {
		f.addShares(data)
	}
	f.explainLimits(data, inkPoints)
	f.addOutliers(x, fits)
	if len(fits.Reference.Y) > 0 {
		f.addReference(fits.Reference)
	}
	if len(fits.Marked.Y) > 0 {
		f.addMarked(fits.Marked.X[0], fits.Marked.Y)
	}
	if fitted != nil && fits.Residuals {
		f.addResiduals(x, fits, fitted)
	}
	f.settleSign()
	return f
}

const fewPoints = 150

// lead has no Fit if there is no such curve.
func (fits Fits) lead() Curve {
	if fits.Lead >= len(fits.Curves) {
		return Curve{}
	}
	return fits.Curves[fits.Lead]
}

func (fits Fits) xAxis() axis {
	return axis{label: cmp.Or(fits.XLabel, cmp.Or(fits.Data.XNames...), "x"), mayLog: true, dates: fits.Dates}
}

// settleSign takes an x that is nowhere negative for one that cannot be. The zero of dates is only the first of them.
func (f *Figure) settleSign() { f.x.unsigned = f.x.extent.low >= 0 && f.x.dates == nil }

// fittedTrace is the curve of a fit, given its values at the data's x.
func fittedTrace(fit *registry.Fit, x, fitted []float64) *trace {
	var span extent
	span.add(x...)
	return &trace{
		f:         func(x []float64) []float64 { return fit.Values([][]float64{x}) },
		landmarks: landmarksOf(x, fitted, span),
		edged:     len(x) > manyPoints,
	}
}

func (f *Figure) addBands(b *bands) {
	if !b.confidence && !b.prediction {
		return
	}
	f.panels[0].layers = append(f.panels[0].layers, b)
	band := func(label string, shade float64) key {
		return key{label: label, mark: markBand, ink: b.ink, shade: shade}
	}
	if b.confidence {
		f.keys = append(f.keys, band("95% confidence", confidenceShade+predictionShade))
	}
	if b.prediction {
		f.keys = append(f.keys, band("95% prediction", predictionShade*1.3))
	}
}

// addMarked rings points, or tints them if they are too many for rings.
func (f *Figure) addMarked(x, y []float64) {
	marked := &scatter{x: x, y: y, mark: markRing, ink: inkText, inert: true}
	if len(x) > fewPoints {
		marked.mark, marked.ink = markDot, inkExcluded
	}
	f.panels[0].layers = append(f.panels[0].layers, marked)
}

// makeRoom widens y by up to a fifth at each end, to hold a fit's prediction band at some of the data's x.
func makeRoom(y *extent, fit *registry.Fit, x []float64) {
	var some []float64
	for i := 0; i < len(x); i += len(x)/200 + 1 {
		some = append(some, x[i])
	}
	band, wanted, most := fit.Bands([][]float64{some}), *y, y.high/5-y.low/5
	for _, interval := range band.New {
		wanted.add(interval.Low, interval.High)
	}
	y.low, y.high = max(wanted.low, y.low-most), min(wanted.high, y.high+most)
}

// Observed plots y against the lead's fitted values, which serves any number of x columns.
// With no curve it plots y against the row number.
func Observed(fits Fits) *Figure {
	f, data := fits.frame(), fits.Data
	main := &f.panels[0]
	curve := fits.lead()
	if curve.Fit == nil {
		rows := make([]float64, data.Len())
		for i := range rows {
			rows[i] = float64(i + 1)
		}
		f.x = axis{label: "Row", integers: true, extent: between(1, float64(len(rows)))}
		main.layers = []layer{&scatter{x: rows, y: data.Y, bars: data.Sigma, ink: inkPoints}}
		return f
	}
	fitted := curve.Fit.Values(data.X)
	f.x = axis{label: "Fitted " + main.y.label, mayLog: true, extent: main.y.extent}
	f.x.extent.add(fitted...)
	main.y.label = "Observed " + main.y.label
	main.layers = []layer{&trace{f: slices.Clone[[]float64], width: 1.5}}
	for i, other := range fits.Curves {
		if other.Fit == nil || i == fits.Lead {
			continue
		}
		main.layers = append(main.layers, &scatter{x: other.Fit.Values(data.X), y: data.Y, ink: ink(i), size: 0.8, inert: true})
		f.keys = append(f.keys, key{label: other.Name, mark: markDot, ink: ink(i)})
	}
	f.keys[0].label = curve.Name
	f.keys = append(f.keys, key{label: "Observed = fitted", mark: markLine})
	if len(fits.Excluded.Y) > 0 {
		f.addExcluded(curve.Fit.Values(fits.Excluded.X), fits.Excluded.Y)
	}
	main.layers = append(main.layers, &scatter{x: fitted, y: data.Y, bars: data.Sigma, sides: censor.Sides(data), ink: inkPoints})
	f.explainLimits(data, inkPoints)
	f.addOutliers(fitted, fits)
	if len(fits.Marked.Y) > 0 {
		f.addMarked(curve.Fit.Values(fits.Marked.X), fits.Marked.Y)
	}
	if fits.Residuals {
		f.addResiduals(fitted, fits, fitted)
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
	points := key{label: cmp.Or(fits.Name, "Data"), mark: markDot, ink: inkPoints}
	if fits.Means && len(data.X) == 1 {
		points.label += ", mean ± " + fits.barName()
	}
	return &Figure{panels: []panel{{y: y, share: 3}}, keys: []key{points}}
}

// addExcluded keeps the points in view, so that they can be picked and restored.
func (f *Figure) addExcluded(x, y []float64) *scatter {
	main, crosses := &f.panels[0], &scatter{x: x, y: y, mark: markCross, ink: inkExcluded}
	f.x.extent.add(x...)
	main.y.extent.add(y...)
	main.layers = append(main.layers, crosses)
	if !slices.ContainsFunc(f.keys, isCross) {
		f.keys = append(f.keys, key{label: "Excluded", mark: markCross, ink: inkExcluded})
	}
	return crosses
}

func isCross(k key) bool { return k.mark == markCross }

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
