package peaks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
)

// Layout is all that a fit's formula is made from, but for its values.
type Layout struct {
	Shape    Shape    `json:"shape"`
	Baseline Baseline `json:"baseline"`
	Origin   float64  `json:"origin"` // the x from which the baseline is measured
	Dips     bool     `json:"dips"`   // the peaks point downwards
}

// model is a layout with values. theta has each peak's parameters in turn, and then the baseline's.
type model struct {
	Layout
	profile *profile
	theta   []float64
}

func newModel(layout Layout, peaks [][]float64, baseline []float64) model {
	return model{layout, layout.Shape.profile(), append(slices.Concat(peaks...), baseline...)}
}

func (m model) count() int { return (len(m.theta) - m.Baseline.size()) / m.profile.size() }

func (m model) baseline() []float64 { return m.theta[len(m.theta)-m.Baseline.size():] }

func (m model) peaks() [][]float64 {
	return slices.Collect(slices.Chunk(m.theta[:len(m.theta)-m.Baseline.size()], m.profile.size()))
}

func (m model) bumps() (bumps []bump) {
	for _, peak := range m.peaks() {
		b, _ := m.profile.measure(peak)
		bumps = append(bumps, b)
	}
	return bumps
}

// with returns the model with some peaks taken out, and others that look like some bumps put in.
func (m model) with(removed []int, added ...bump) model {
	var peaks [][]float64
	for i, peak := range m.peaks() {
		if !slices.Contains(removed, i) {
			peaks = append(peaks, peak)
		}
	}
	e := m.profile.usual
	if len(removed) > 0 {
		e = m.profile.extraOf(m.peaks()[removed[0]])
	}
	for _, b := range added {
		peaks = append(peaks, m.profile.peakLike(b, e))
	}
	return newModel(m.Layout, peaks, m.baseline())
}

// reshaped returns the model with peaks of another shape that look as its own do.
func (m model) reshaped(shape Shape) model {
	layout, to := m.Layout, shape.profile()
	layout.Shape = shape
	var peaks [][]float64
	for i, b := range m.bumps() {
		e := to.usual
		if to.extra == m.profile.extra {
			e = to.limits.Clamp(m.profile.extraOf(m.peaks()[i]))
		}
		peaks = append(peaks, to.peakLike(b, e))
	}
	return newModel(layout, peaks, m.baseline())
}

// sorted returns the model with its peaks in order of x.
func (m model) sorted() model {
	peaks := m.peaks()
	slices.SortStableFunc(peaks, func(a, b []float64) int {
		first, _ := m.profile.measure(a)
		second, _ := m.profile.measure(b)
		return cmp.Compare(first.centre, second.centre)
	})
	return newModel(m.Layout, peaks, m.baseline())
}

func (m model) names() (names []string) {
	letters := []string{"h", "c", "w", m.profile.extra}[:m.profile.size()]
	if m.profile.unitArea {
		letters[0] = "a"
	}
	for i := range m.count() {
		for _, letter := range letters {
			names = append(names, letter+strconv.Itoa(i+1))
		}
	}
	return append(names, m.Baseline.names()...)
}

func (m model) terms() []string {
	terms := m.Baseline.terms(m.Origin)
	for i := range m.count() {
		terms = append(terms, strings.ReplaceAll(m.profile.text, "#", strconv.Itoa(i+1)))
	}
	return terms
}

// isLinear reports whether the curve is linear in a parameter.
func (m model) isLinear(parameter int) bool {
	if parameter < m.count()*m.profile.size() {
		return parameter%m.profile.size() == 0
	}
	return !m.Baseline.decays() || parameter < len(m.theta)-1
}

// evaluate writes the curve at some values theta to y, and its slopes unless they are nil.
func (m model) evaluate(theta, x, y []float64, slopes [][]float64, room *engine.Scratch) {
	work, size := room.Columns(4, len(x)), m.profile.size()
	u, profile, end := work[0], [3][]float64(work[1:]), len(theta)-m.Baseline.size()
	vector.Affine(u, x, 1, -m.Origin)
	if slopes == nil {
		m.Baseline.at(theta[end:], u, y, nil)
	} else {
		m.Baseline.at(theta[end:], u, y, slopes[end:])
	}
	for at := 0; at < end; at += size {
		peak := theta[at : at+size]
		width, unit := peak[2], 1.0
		if m.profile.unitArea {
			unit = 1 / width
		}
		vector.Affine(u, x, 1, -peak[1])
		vector.Affine(u, u, 1/width, 0)
		m.profile.at(u, m.profile.extraOf(peak), profile, slopes != nil)
		scale := peak[0] * unit
		if vector.AddScaled(y, profile[0], scale); slopes == nil {
			continue
		}
		own := slopes[at : at+size]
		vector.Affine(own[0], profile[0], unit, 0)
		vector.Affine(own[1], profile[1], -scale/width, 0)
		if vector.Multiply(own[2], own[1], u); m.profile.unitArea {
			vector.AddScaled(own[2], profile[0], -scale/width)
		}
		if m.profile.extra != "" {
			vector.Affine(own[3], profile[2], scale, 0)
		}
	}
}
