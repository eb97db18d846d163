package chart

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// function gives y at each x, or NaN.
type function func(x []float64) []float64

// trace is a layer that draws a function, sampled afresh for each view.
type trace struct {
	f         function
	landmarks []float64 // in order: x at which something may happen between two even samples
	ink       ink
	dashes    []float64
	width     float64
	coarse    bool // one of many, so sampled more thinly
	edged     bool // in the colour of the background, to stand out from a cloud of points
}

const (
	samplesPerUnit = 4
	coarseSamples  = 0.25
	mostBreaks     = 128 // jumps that are tested for a pole or a step
	mostSteps      = 16  // that are drawn apart; more, as a level for each month has, read better as a staircase
	halvings       = 30
)

func (t *trace) draw(p *pen, a *area) {
	t.drawAtZero(p, a)
	pieces, travel := t.pieces(a), 0.0
	for i, piece := range pieces {
		pieces[i] = outline(piece)
		for j := 1; j < len(pieces[i]); j++ {
			travel += math.Abs(max(a.top(), min(a.bottom(), pieces[i][j].y)) - max(a.top(), min(a.bottom(), pieces[i][j-1].y)))
		}
	}
	for _, piece := range pieces {
		// A wave too fast to resolve would be a solid block that hides the data.
		if travel > 100*a.x.length() && len(pieces) < 8 {
			envelope(p, a, piece, t.ink)
			continue
		}
		for _, part := range clipped(a, piece) {
			if part = simplified(part); t.edged && travel < 20*a.x.length() {
				p.stroke(p.theme.Background, 4, t.dashes, part...)
			}
			p.stroke(p.theme.ink(t.ink), cmp.Or(t.width, 2), t.dashes, part...)
		}
	}
}

// drawAtZero draws the curve's value at the zero of a broken axis, as a short level line.
func (t *trace) drawAtZero(p *pen, a *area) {
	if !a.x.broken() {
		return
	}
	at := a.place(0, t.f([]float64{0})[0])
	half := (a.x.place(a.x.start()) - at.x) / 2
	for _, part := range clipped(a, []spot{{at.x - half, at.y}, {at.x + half, at.y}}) {
		p.stroke(p.theme.ink(t.ink), cmp.Or(t.width, 2), nil, part...)
	}
}

// pieces samples the function across the panel, and splits it wherever it is undefined or discontinuous.
func (t *trace) pieces(a *area) [][]spot {
	density := float64(samplesPerUnit)
	if t.coarse {
		density = coarseSamples
	}
	count, shown := int(a.x.length()*density), a.x.shown()
	xs := make([]float64, 0, count+1+len(t.landmarks))
	for i := range count + 1 {
		// Uneven steps, so that a fast wave cannot pose as a slow one.
		_, jitter := math.Modf(float64(i*i) * math.Phi)
		xs = append(xs, a.x.value(min(a.left()+(float64(i)+jitter)/density, a.right())))
	}
	from, _ := slices.BinarySearch(t.landmarks, shown.Low)
	to, _ := slices.BinarySearch(t.landmarks, shown.High)
	xs = append(xs, t.landmarks[from:to]...)
	if start := a.x.start(); start > shown.Low {
		xs = append(slices.DeleteFunc(xs, func(x float64) bool { return x <= start }), start)
	}
	slices.Sort(xs)
	ys := t.heights(a, xs)
	breaks := t.breaks(a, xs, ys)

	var pieces [][]spot
	var piece []spot
	for i, x := range xs {
		at := spot{a.x.place(x), ys[i]}
		if math.IsNaN(at.y) {
			pieces, piece = append(pieces, piece), nil
			continue
		}
		piece = append(piece, at)
		if ends, ok := breaks[i]; ok {
			pieces, piece = append(pieces, append(piece, spot{at.x, ends[0]})), []spot{{at.x, ends[1]}}
		}
	}
	return slices.DeleteFunc(append(pieces, piece), func(piece []spot) bool { return len(piece) < 2 })
}

// heights evaluates the function in the panel's units.
func (t *trace) heights(a *area, xs []float64) []float64 {
	ys := t.f(xs)
	for i, y := range ys {
		ys[i] = max(-1e100, min(1e100, a.y.place(y)))
	}
	return ys
}

// breaks finds the gaps between samples that hide a pole or a step, and the heights on either side.
// It halves each large jump, keeping the half that jumps further: a steep slope flattens and they do not.
func (t *trace) breaks(a *area, xs, ys []float64) map[int][2]float64 {
	type gap struct {
		index int
		x, y  [2]float64
	}
	var gaps []gap
	for i := range len(xs) - 1 {
		low, high := min(ys[i], ys[i+1]), max(ys[i], ys[i+1])
		if high-low > 12 && low < a.bottom() && high > a.top() {
			gaps = append(gaps, gap{i, [2]float64{xs[i], xs[i+1]}, [2]float64{ys[i], ys[i+1]}})
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	slices.SortStableFunc(gaps, func(g, h gap) int { return cmp.Compare(math.Abs(h.y[1]-h.y[0]), math.Abs(g.y[1]-g.y[0])) })
	gaps = gaps[:min(len(gaps), mostBreaks)]
	middles := make([]float64, len(gaps))
	for range halvings {
		for i, g := range gaps {
			middles[i] = g.x[0] + (g.x[1]-g.x[0])/2
		}
		for i, y := range t.heights(a, middles) {
			g, end := &gaps[i], 0
			if math.Abs(y-g.y[0]) > math.Abs(y-g.y[1]) {
				end = 1
			}
			if !math.IsNaN(y) {
				g.x[end], g.y[end] = middles[i], y
			}
		}
	}
	breaks, steps := map[int][2]float64{}, map[int][2]float64{}
	for _, g := range gaps {
		switch low, high := min(g.y[0], g.y[1]), max(g.y[0], g.y[1]); {
		case !(high-low > 6):
		case a.top() <= low && high <= a.bottom():
			steps[g.index] = g.y
		default:
			breaks[g.index] = g.y
		}
	}
	if len(steps) <= mostSteps {
		maps.Copy(breaks, steps)
	}
	return breaks
}

// outline keeps the highest and the lowest sample in each unit of width, in their order, and both ends.
func outline(spots []spot) []spot {
	kept := []spot{spots[0]}
	for start := 0; start < len(spots); {
		low, high, end := start, start, start
		for ; end < len(spots) && math.Floor(spots[end].x) == math.Floor(spots[start].x); end++ {
			if spots[end].y < spots[low].y {
				low = end
			} else if spots[end].y > spots[high].y {
				high = end
			}
		}
		kept, start = append(kept, spots[min(low, high)], spots[max(low, high)]), max(end, start+1)
	}
	return append(kept, spots[len(spots)-1])
}

// envelope shades what an outline sweeps.
func envelope(p *pen, a *area, spots []spot, i ink) {
	const window = 8
	var upper, lower []spot
	for start := 0; start < len(spots); start += window / 2 {
		top, bottom := a.bottom(), a.top()
		for _, s := range spots[max(0, start-window/2):min(len(spots), start+window/2)] {
			top, bottom = max(a.top(), min(top, s.y)), min(a.bottom(), max(bottom, s.y))
		}
		upper, lower = append(upper, spot{spots[start].x, top}), append(lower, spot{spots[start].x, bottom})
	}
	slices.Reverse(lower)
	p.fill(faded(p.theme.ink(i), 0.45), slices.Concat(upper, lower)...)
	p.stroke(p.theme.ink(i), 1.2, nil, upper...)
	p.stroke(p.theme.ink(i), 1.2, nil, lower...)
}

// clipped cuts a line to the panel, which gonum's canvases cannot do themselves.
func clipped(a *area, spots []spot) (parts [][]spot) {
	joined := false
	for i := 1; i < len(spots); i++ {
		from, to := spots[i-1], spots[i]
		whole := a.holds(to)
		if !vector.IsFinite(from.x+from.y+to.x+to.y) || !cut(&from, &to, a) {
			joined = false
			continue
		}
		if !joined {
			parts = append(parts, []spot{from})
		}
		parts[len(parts)-1], joined = append(parts[len(parts)-1], to), whole
	}
	return parts
}

// cut moves the ends of a segment onto the panel, and reports whether any of it is there.
func cut(from, to *spot, a *area) bool {
	along := func(u, v, u2, v2 *float64, low, high float64) bool {
		if max(*u, *u2) < low || min(*u, *u2) > high {
			return false
		}
		slope := (*v2 - *v) / (*u2 - *u)
		for _, end := range [2][2]*float64{{u, v}, {u2, v2}} {
			if inside := max(low, min(high, *end[0])); inside != *end[0] {
				*end[0], *end[1] = inside, *end[1]+slope*(inside-*end[0])
			}
		}
		return true
	}
	return along(&from.y, &from.x, &to.y, &to.x, a.top(), a.bottom()) && along(&from.x, &from.y, &to.x, &to.y, a.left(), a.right())
}

// simplified drops the samples that lie within a twentieth of a unit of the line through the rest
// (Douglas and Peucker).
func simplified(spots []spot) []spot {
	if len(spots) < 3 {
		return spots
	}
	first, last := spots[0], spots[len(spots)-1]
	dx, dy := last.x-first.x, last.y-first.y
	furthest, worst := 0, 0.05*0.05
	for i, s := range spots {
		share := max(0, min(1, ((s.x-first.x)*dx+(s.y-first.y)*dy)/(dx*dx+dy*dy+1e-12)))
		ex, ey := first.x+share*dx-s.x, first.y+share*dy-s.y
		if ex*ex+ey*ey > worst {
			furthest, worst = i, ex*ex+ey*ey
		}
	}
	if furthest == 0 || furthest == len(spots)-1 {
		return []spot{first, last}
	}
	return slices.Concat(simplified(spots[:furthest+1]), simplified(spots[furthest:])[1:])
}

// landmarksOf returns, in order, the x at which fitted is least and greatest in each of some thousands
// of slices of the range. A peak that one row in a million sees is then always sampled.
func landmarksOf(xs, fitted []float64, span extent) []float64 {
	const count = 2048
	var least, most [count]int // a row, from 1
	per := (count - 1) / (span.high - span.low)
	if !vector.IsFinite(per) {
		return nil
	}
	for i, x := range xs {
		k := max(0, min(count-1, int((x-span.low)*per)))
		if least[k] == 0 || fitted[i] < fitted[least[k]-1] {
			least[k] = i + 1
		}
		if most[k] == 0 || fitted[i] > fitted[most[k]-1] {
			most[k] = i + 1
		}
	}
	var landmarks []float64
	for _, row := range slices.Concat(least[:], most[:]) {
		if row > 0 {
			landmarks = append(landmarks, xs[row-1])
		}
	}
	slices.Sort(landmarks)
	return slices.Compact(landmarks)
}
