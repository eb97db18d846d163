package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	multi "github.com/pithfit/pith/registry/series"
)

// crossing lays out data with labels, or with several x: one column runs along the axis, and each mixture of the
// others' values is a series.
type crossing struct {
	data   *registry.Data
	along  int
	series [][]float64 // a value for each column, and 0 for the one along the axis
}

// crossingOf puts a column of numbers along the axis if there is one, and of several the one with most values. It is
// nil for one plain x, and if there would be too many series to tell apart, or hardly a row in each.
func crossingOf(data *registry.Data) *crossing {
	const mostSeries, mostValues = 8, 1000
	if data.Groups != nil || multi.Has(data) || len(data.X) == 1 && data.XAxes.Factors() == nil {
		return nil
	}
	c, most := &crossing{data: data}, 0
	for column, x := range data.X {
		values := map[float64]bool{}
		for i := 0; i < len(x) && len(values) < mostValues; i++ {
			values[x[i]] = true
		}
		count := len(values)
		if data.XAxes.Of(column).Labels == nil && count > 2 {
			count += mostValues
		}
		if count > most {
			c.along, most = column, count
		}
	}
	for row := range data.Y {
		if c.seriesOf(data.X, row) >= 0 {
			continue
		}
		cell := convert.Each(data.X, func(x []float64) float64 { return x[row] })
		if cell[c.along], c.series = 0, append(c.series, cell); len(c.series) > mostSeries {
			return nil
		}
	}
	if 2*len(c.series) > data.Len() && data.XAxes.Factors() == nil {
		return nil
	}
	slices.SortFunc(c.series, slices.Compare)
	return c
}

// seriesOf is that of a row, or −1.
func (c *crossing) seriesOf(x [][]float64, row int) int {
	return slices.IndexFunc(c.series, func(cell []float64) bool {
		for column, value := range cell {
			if column != c.along && x[column][row] != value {
				return false
			}
		}
		return true
	})
}

func (c *crossing) labels() []string { return c.data.XAxes.Of(c.along).Labels }

// name reads "VC", or "inhibitor = 25".
func (c *crossing) name(series int) string {
	var parts []string
	for column, value := range c.series[series] {
		if label, ok := c.data.XAxes.Of(column).Label(value); ok && column != c.along {
			parts = append(parts, label)
		} else if column != c.along && column < len(c.data.XNames) {
			parts = append(parts, c.data.XNames[column]+" = "+tree.Decimal(value))
		}
	}
	return strings.Join(parts, ", ")
}

// at is the rows of x that a series has at some places along the axis.
func (c *crossing) at(series int, along []float64) [][]float64 {
	x := convert.Each(c.series[series], func(value float64) []float64 { return slices.Repeat([]float64{value}, len(along)) })
	x[c.along] = along
	return x
}

// lane is where a series stands beside a label's tick, and half of its width.
func (c *crossing) lane(series int) (offset, half float64) {
	const filled = 0.7
	width := filled / float64(len(c.series))
	return (float64(series)+0.5)*width - filled/2, 0.4 * width
}

// places is where some rows are drawn. At a label they are spread evenly by the golden ratio, so that few hide another.
func (c *crossing) places(x [][]float64) []float64 {
	if c.labels() == nil {
		return x[c.along]
	}
	places := slices.Clone(x[c.along])
	for row := range places {
		offset, half := c.lane(max(0, c.seriesOf(x, row)))
		places[row] += offset + 1.4*half*(math.Mod(float64(row)*math.Phi, 1)-0.5)
	}
	return places
}

func (c *crossing) axis(fits Fits) axis {
	a, own := fits.xAxis(), c.data.XAxes.Of(c.along)
	if c.along > 0 {
		a.dates = nil
		if own.Unit != 0 {
			a.dates = &Dates{Origin: own.Origin.UTC(), Unit: own.Unit, Clock: own.Clock}
		}
		if c.along < len(c.data.XNames) {
			a.label = c.data.XNames[c.along]
		}
	}
	if a.extent.add(c.data.X[c.along]...); own.Labels != nil {
		a.labels, a.mayLog, a.tight = own.Labels, false, true
		a.extent.add(a.extent.low-0.5, a.extent.high+0.5)
	}
	return a
}

// figure gives each series a colour. The lead's curves are solid, and have bands of confidence.
func (c *crossing) figure(fits Fits) *Figure {
	fits.Means = false
	f, data, places := fits.frame(), fits.Data, c.places(fits.Data.X)
	f.x = c.axis(fits)
	points := &scatter{x: places, y: data.Y, bars: data.Sigma, sides: censor.Sides(data), ink: inkPoints}
	if len(c.series) > 1 {
		f.keys, points.series = nil, make([]uint8, data.Len())
		for row := range points.series {
			points.series[row] = uint8(c.seriesOf(data.X, row))
		}
		for series := range c.series {
			f.keys = append(f.keys, key{label: c.name(series), mark: markSeries, ink: ink(series), shape: series})
		}
	}
	main, drawn := &f.panels[0], 0
	for i, curve := range fits.Curves {
		if curve.Fit == nil {
			continue
		}
		var dashes []float64
		if i != fits.Lead {
			drawn++
			dashes = dashesOf(drawn)
		}
		for series := range c.series {
			main.layers = append(main.layers, c.fitted(fits, curve.Fit, series, dashes)...)
		}
		f.keys = append(f.keys, key{label: curve.Name, mark: markLine, ink: c.keyInk(), dashes: dashes})
	}
	main.layers = append(main.layers, points)
	f.explainLimits(data, inkPoints)
	f.addOutliers(places, fits)
	if len(fits.Excluded.Y) > 0 {
		f.addExcluded(c.places(fits.Excluded.X), fits.Excluded.Y)
	}
	if len(fits.Marked.Y) > 0 {
		f.addMarked(c.placesAmongData(fits.Marked, places), fits.Marked.Y)
	}
	if lead := fits.lead().Fit; lead != nil {
		if c.isBanded(fits) {
			f.keys = append(f.keys, key{label: "95% confidence", mark: markBand, ink: c.keyInk(), shade: confidenceShade})
		}
		if fits.Residuals {
			f.addResiduals(places, fits, lead.Values(data.X)).series = points.series
		}
	}
	f.settleSign()
	return f
}

func (c *crossing) keyInk() ink {
	if len(c.series) > 1 {
		return inkFaint
	}
	return 0
}

func (c *crossing) isBanded(fits Fits) bool { return fits.Confidence && len(c.series) <= mostBanded }

// placesAmongData finds where some points were drawn, since the spread at a label goes by the row.
func (c *crossing) placesAmongData(points Points, drawn []float64) []float64 {
	type point struct {
		series   int
		along, y float64
	}
	places := c.places(points.X)
	if c.labels() == nil {
		return places
	}
	known := map[point]float64{}
	for row, y := range c.data.Y {
		known[point{c.seriesOf(c.data.X, row), c.data.X[c.along][row], y}] = drawn[row]
	}
	for row, y := range points.Y {
		places[row] = cmp.Or(known[point{c.seriesOf(points.X, row), points.X[c.along][row], y}], places[row])
	}
	return places
}

// fitted draws a fit for one series. Along labels it is a short level at each, and is undefined between them.
func (c *crossing) fitted(fits Fits, fit *registry.Fit, series int, dashes []float64) (layers []layer) {
	var span extent
	span.add(c.data.X[c.along]...)
	rows := func(places []float64) [][]float64 { return c.at(series, places) }
	blank := func(_, y []float64) []float64 { return y }
	if c.labels() != nil {
		offset, half := c.lane(series)
		span.add(span.low-0.5, span.high+0.5)
		rows = func(places []float64) [][]float64 { return c.at(series, convert.Each(places, math.Round)) }
		blank = func(places, y []float64) []float64 {
			for i, place := range places {
				if math.Abs(place-math.Round(place)-offset) > half || place < span.low || place > span.high {
					y[i] = math.NaN()
				}
			}
			return y
		}
	}
	if dashes == nil && c.isBanded(fits) {
		layers = append(layers, &bands{confidence: true, ink: ink(series), span: span, at: func(places []float64) registry.Bands {
			b := fits.bandsAt(fit, rows(places))
			b.Y = blank(places, b.Y)
			return b
		}})
	}
	values := func(places []float64) []float64 { return blank(places, fit.Values(rows(places))) }
	return append(layers, &trace{f: values, ink: ink(series), dashes: dashes, edged: c.data.Len() > manyPoints})
}

// labelTicks names every label in view, or every so many if they are a great many.
func labelTicks(labels []string, shown registry.Interval, count int) (ticks []tick) {
	const longest = 24
	first, last := int(max(0, math.Ceil(shown.Low))), int(min(float64(len(labels)-1), math.Floor(shown.High)))
	for at := first; at <= last; at += (last-first)/(2*count) + 1 {
		ticks = append(ticks, tick{float64(at), prose.Shorten(labels[at], longest)})
	}
	return ticks
}
