package library

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

const (
	mostArguments           = 80
	mostDifferences         = 36
	leastDetail, mostDetail = 12, 1024
	// Frequencies are counted in radians for each standard deviation of the argument. At a step of
	// frequencyStep, a wave between two of the grid keeps over 90% of its power.
	frequencyStep = 0.5
	fastFrequency = 2.2
	// highestFrequency is for all but a lone column, which is searched as finely as its rows allow.
	highestFrequency = 12
)

// argument is something that a function is taken of, with where its values lie.
type argument struct {
	factors   []form.Factor
	sorted    []float64
	deviation float64
	// detail is about how many features could be told apart along it.
	detail float64
}

func (a argument) quantile(share float64) float64 {
	return a.sorted[int(share*float64(len(a.sorted)-1))]
}

func (a argument) times(scale float64) form.Term { return form.Fitted(scale, a.factors...) }

// addGrids adds the pieces whose constants are set by the ranges of the data, and so suit any units.
func (l *Library) addGrids() {
	columns := l.columns()
	whole := func(t form.Term) bool {
		isRoot := func(f form.Factor) bool { return !form.Whole(f.Power) }
		return len(columns) == 1 || !slices.ContainsFunc(t.Factors, isRoot)
	}
	for _, m := range l.simplest(min(4*len(columns)*len(columns), mostArguments), whole) {
		a := l.argument(m.Factors...)
		if Degree(m) == 1 && Polynomial(m) {
			// The rows are shared out among the columns.
			a.detail = max(a.detail, float64(min(l.sample.Len(), mostDetail))/math.Pow(float64(len(columns)), 2.5))
			l.addBumps(a)
		}
		l.addWaves(a)
		l.addBends(a)
	}
	for _, j := range columns[:min(len(columns), 3)] {
		if c := l.sample.Columns[j]; c.Low > 0 && c.High > 10*c.Low {
			a := l.argument(form.Of(form.Log, form.Exactly(1, form.X(j, 1))))
			l.addBumps(a)
			l.addWaves(a)
		}
	}
	for _, difference := range l.differences(columns) {
		a := l.argument(difference)
		l.addWaves(a)
		for _, width := range []float64{0.25, 0.5, 1, 2} {
			l.add(Peak, form.Of(form.Gauss, a.times(1/(width*a.deviation))))
		}
	}
}

func (l *Library) argument(factors ...form.Factor) argument {
	values := slices.Clone(l.fitter.Values(l.sample, form.Sum{form.Exactly(1, factors...)}))
	slices.Sort(values)
	// The few largest values of a ratio would otherwise set the grid for all the rest.
	trim := len(values) / 50
	deviation := stat.StdDev(values[trim:len(values)-trim], nil)
	return argument{factors: factors, sorted: values, deviation: deviation, detail: leastDetail}
}

// differences lists those between columns of like size, which may be of one unit.
func (l *Library) differences(columns []int) []form.Factor {
	var list []form.Factor
	for i, a := range columns {
		for _, b := range columns[i+1:] {
			first, second := l.sample.Columns[a], l.sample.Columns[b]
			ratio := (first.High - first.Low) / (second.High - second.Low)
			if ratio > 0.05 && ratio < 20 && len(list) < mostDifferences {
				list = append(list, form.Of(form.Group, form.Exactly(1, form.X(a, 1)), form.Exactly(-1, form.X(b, 1))))
			}
		}
	}
	return list
}

func (l *Library) addWaves(a argument) {
	// Evenly spread values span √12 deviations, and the fastest wave turns by π from one to the next.
	highest := max(highestFrequency, math.Pi*a.detail/math.Sqrt(12))
	next := 0.0
	for frequency := frequencyStep; frequency <= highest; frequency += frequencyStep {
		if frequency >= next {
			l.beginFamily()
			next = max(fastFrequency, 3*frequency)
		}
		l.addWave(form.Sum{a.times(frequency / a.deviation)}, frequency > fastFrequency)
	}
	l.beginFamily()
}

// addWave adds sin(u + p), for any p.
func (l *Library) addWave(u form.Sum, fast bool) {
	piece := l.add(Wave, form.Of(form.Sin, append(form.Sum{form.Fitted(0)}, u...)...))
	if piece == nil {
		return
	}
	piece.fast, piece.quarter = fast, make([]float64, l.sample.Len())
	angles := l.fitter.Values(l.sample, u)
	vector.Sin(piece.Values, angles)
	vector.Cos(piece.quarter, angles)
	piece.Scale = 1
}

// addBends adds curves that bend once: exponentials, and the knees of saturation.
func (l *Library) addBends(a argument) {
	for _, sign := range []float64{-1, 1} {
		l.beginFamily()
		for rate := 0.3; rate < a.detail/4; rate *= 2.5 {
			l.add(Decay, form.Of(form.Exp, a.times(sign*rate/a.deviation)))
		}
	}
	if a.sorted[0] < 0 {
		l.beginFamily()
		size := max(-a.sorted[0], a.quantile(1))
		for _, share := range []float64{-0.8, -0.4, 0.4, 0.8} {
			l.add(Knee, form.Of(form.Group, form.Exactly(1), a.times(share/size)).To(-1))
		}
		return
	}
	for _, knee := range []form.Factor{{Func: form.Group, Power: -1}, {Func: form.Log, Power: 1}} {
		l.beginFamily()
		for _, place := range []float64{a.quantile(0.03), a.quantile(0.2), a.quantile(0.7), -1.3 * a.quantile(1)} {
			knee.Arg = form.Sum{form.Exactly(1), a.times(1 / place)}
			l.add(Knee, knee)
		}
	}
}

// addBumps adds peaks and edges of each width, a width apart.
func (l *Library) addBumps(a argument) {
	low, span := a.sorted[0], a.quantile(1)-a.sorted[0]
	for count := 3; float64(count) <= max(leastDetail, a.detail/2); count *= 2 {
		width := span / float64(count)
		at := func(f form.Func, place int, width float64) form.Factor {
			middle := low + span*float64(place)/float64(count)
			return form.Of(f, form.Fitted(-middle/width), a.times(1/width))
		}
		l.beginFamily()
		for place := range count + 1 {
			l.add(Peak, at(form.Gauss, place, width))
		}
		l.beginFamily()
		for place := 1; place < count && count < 100; place++ {
			l.add(Edge, at(form.Logistic, place, width/2))
		}
	}
}
