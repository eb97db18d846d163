package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Past these numbers of groups, their bands would hide the curves and their keys would crowd out the plot.
const (
	mostBanded = 6
	mostKeyed  = 16
)

// Groups plots groups of rows against their one x, each with its own colour, symbol and lead curve.
// The first says how: its labels and switches hold for all. Of the bands, only that of confidence is drawn.
// Groups with different labels of y are series, and have panels of their own if they cannot share one.
func Groups(groups []Fits) *Figure {
	var f *Figure
	for _, s := range shelvesOf(groups) {
		if own := groupsOn(s, groups); f == nil {
			f = own
		} else {
			f.stack(own)
		}
	}
	slices.SortStableFunc(f.keys, func(a, b key) int { return cmp.Compare(keyPlace(a), keyPlace(b)) })
	f.settleSign()
	return f
}

// keyPlace puts the groups first, in their order.
func keyPlace(k key) int {
	if k.mark == markSeries {
		return k.shape
	}
	return math.MaxInt
}

// groupsOn plots the groups of one shelf.
func groupsOn(on shelf, groups []Fits) *Figure {
	first := groups[0]
	f := &Figure{x: first.xAxis(), panels: []panel{{y: axis{label: cmp.Or(on.label(), first.Data.YName, "y"), mayLog: true}, share: 3}}}
	standardised := slices.ContainsFunc(groups, func(fits Fits) bool {
		fit := fits.lead().Fit
		return fit != nil && fit.Scatter != nil
	})
	var subjects, shades, traces, points []layer
	var whose string
	for i, fits := range groups {
		if !slices.Contains(on.labels, fits.YLabel) {
			continue
		}
		data, x := fits.Data, fits.Data.X[0]
		f.x.extent.add(x...)
		y := fits.frame().panels[0].y.extent
		f.panels[0].y.extent.add(y.low, y.high, cmp.Or(y.positive, y.high))
		own := func(s *scatter) *scatter {
			s.ink, s.shape, s.group = ink(i), i, i
			return s
		}
		fits.Means, fits.SEM, fits.standardised = first.Means, first.SEM, standardised
		points = append(points, own(f.pointsOf(fits)))
		if i < mostKeyed {
			f.keys = append(f.keys, key{label: fits.Name, mark: markSeries, ink: ink(i), shape: i})
		}
		fit := fits.lead().Fit
		if fit == nil {
			continue
		}
		fitted := fit.Values(data.X)
		line := fittedTrace(fit, x, fitted)
		line.ink, line.width, line.coarse = ink(i), 1.6, len(groups) > mostKeyed
		subjects, traces = append(subjects, subjectsOf(fits, ink(i))...), append(traces, line)
		whose = cmp.Or(whose, fits.subjectsName())
		if first.Confidence && len(groups) <= mostBanded {
			band := &bands{at: fits.bandsOf(fit), confidence: true, ink: ink(i)}
			band.span.add(x...)
			shades = append(shades, band)
		}
		if first.Residuals {
			own(f.addResiduals(x, fits, fitted))
		}
	}
	f.panels[0].layers = slices.Concat(shades, f.keyed(subjects, whose), traces, points)
	f.explainGroups(len(groups), len(shades) > 0, first)
	for i, fits := range groups {
		if !slices.Contains(on.labels, fits.YLabel) {
			continue
		}
		fits.Means = first.Means
		f.explainLimits(fits.Data, inkFaint)
		f.addOutliers(fits.Data.X[0], fits)
		if len(fits.Excluded.Y) > 0 {
			crosses := f.addExcluded(fits.Excluded.X[0], fits.Excluded.Y)
			crosses.ink, crosses.group = ink(i), i
		}
		if len(fits.Marked.Y) > 0 {
			f.addMarked(fits.Marked.X[0], fits.Marked.Y)
		}
	}
	if at := slices.IndexFunc(f.keys, isCross); at >= 0 {
		f.keys[at].ink = inkFaint
	}
	return f
}

// explainGroups adds the keys that hold for every group.
func (f *Figure) explainGroups(count int, banded bool, first Fits) {
	if count > mostKeyed {
		f.keys = []key{{label: fmt.Sprintf("%d groups", count), mark: markSeries}}
	}
	if first.Means {
		f.keys = append(f.keys, key{label: "Mean ± " + first.barName(), mark: markDot, ink: inkFaint})
	}
	if banded {
		f.keys = append(f.keys, key{label: "95% confidence", mark: markBand, ink: inkFaint, shade: confidenceShade})
	}
}
