package chart

import (
	"iter"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Frame is where a figure's panels fell in an image. Places are in the figure's units, from the top
// left. The zero value is a frame with nothing in it.
type Frame struct {
	figure *Figure
	view   View
	areas  []area
}

// View is the view that draws this frame.
func (f Frame) View() View { return f.view }

// Shown is the range of each axis of the main panel.
func (f Frame) Shown() (x, y registry.Interval) {
	if f.figure == nil {
		return x, y
	}
	main := &f.areas[f.figure.main]
	return main.x.shown(), main.y.shown()
}

// Place is where a point of the main panel is drawn.
func (f Frame) Place(x, y float64) (left, top float64) {
	if f.figure == nil {
		return math.NaN(), math.NaN()
	}
	s := f.areas[f.figure.main].place(x, y)
	return s.x, s.y
}

func (f Frame) panelAt(left, top float64) int {
	return slices.IndexFunc(f.areas, func(a area) bool { return a.holds(spot{left, top}) })
}

// ReadOut writes the values at a place, as finely as a pixel can tell. Outside the panels they are empty.
func (f Frame) ReadOut(left, top float64) (x, y string) {
	i := f.panelAt(left, top)
	if i < 0 {
		return "", ""
	}
	if !f.figure.panels[i].bare {
		y = f.areas[i].y.readOut(top)
	}
	return f.areas[i].x.readOut(left), y
}

// XAt is the x at a place, and how much it changes over one unit. It reports false outside the panels.
func (f Frame) XAt(left, top float64) (x, resolution float64, within bool) {
	i := f.panelAt(left, top)
	if i < 0 {
		return 0, 0, false
	}
	x = f.areas[i].x.value(left)
	return x, math.Abs(f.areas[i].x.value(left+1) - x), true
}

// Pan returns the frame with its contents dragged by some distance.
func (f Frame) Pan(right, down float64) Frame {
	return f.changed(
		func(x scale) scale { return x.moved(x.from-right, x.to-right) },
		func(y scale) scale { return y.moved(y.from-down, y.to-down) })
}

// Zoom returns the frame magnified about a place, which stays still. Beside the main panel only y
// changes, and above or below it only x.
func (f Frame) Zoom(left, top, factor float64) Frame {
	if f.figure == nil {
		return f
	}
	about := func(at float64, wanted bool) func(scale) scale {
		return func(s scale) scale {
			if !wanted {
				return s
			}
			return s.moved(at+(s.from-at)/factor, at+(s.to-at)/factor)
		}
	}
	main := &f.areas[f.figure.main]
	return f.changed(about(left, left >= main.left()), about(top, top >= main.top() && top <= main.bottom()))
}

func (f Frame) changed(x, y func(scale) scale) Frame {
	if f.figure == nil {
		return f
	}
	f.areas = slices.Clone(f.areas)
	for i := range f.areas {
		f.areas[i].x = x(f.areas[i].x)
	}
	main := &f.areas[f.figure.main]
	main.y = y(main.y)
	f.view.X, f.view.Y = f.Shown()
	return f
}

// Point is a drawn point.
type Point struct {
	Index     int     // in the data, the excluded points or the rows of the standings
	Group     int     // of [Groups]
	Excluded  bool    // Index is one of [Fits.Excluded]
	Name      string  // of a candidate
	X, Y      string  // its values, written as the axes write them
	Left, Top float64 // where it is drawn
}

// Pick finds the point nearest to a place, if one is within reach.
func (f Frame) Pick(left, top, reach float64) (point Point, found bool) {
	i := f.panelAt(left, top)
	if i < 0 {
		return point, false
	}
	a := &f.areas[i]
	for s := range f.figure.panels[i].pickable() {
		nearest := -1
		for j := range s.within(a, spot{left - reach, top - reach}, spot{left + reach, top + reach}) {
			at := a.place(s.x[j], s.y[j])
			if distance := math.Hypot(at.x-left, at.y-top); distance < reach {
				nearest, reach = j, distance
			}
		}
		if nearest < 0 {
			continue
		}
		x, y := s.x[nearest], s.y[nearest]
		at := a.place(x, y)
		point, found = s.point(nearest), true
		point.X, point.Y, point.Left, point.Top = a.x.exact(x), a.y.exact(y), at.x, at.y
	}
	return point, found
}

// Within gives the points in the box between two corners, in any panel. They have no values or places.
func (f Frame) Within(left, top, right, bottom float64) iter.Seq[Point] {
	from, to := spot{min(left, right), min(top, bottom)}, spot{max(left, right), max(top, bottom)}
	return func(yield func(Point) bool) {
		for i := range f.areas {
			for s := range f.figure.panels[i].pickable() {
				for j := range s.within(&f.areas[i], from, to) {
					if !yield(s.point(j)) {
						return
					}
				}
			}
		}
	}
}

func (p panel) pickable() iter.Seq[*scatter] {
	return func(yield func(*scatter) bool) {
		for _, layer := range p.layers {
			if s, ok := layer.(*scatter); ok && !s.inert && !yield(s) {
				return
			}
		}
	}
}

// within gives the indices of the points that are in view between a top left and a bottom right corner.
func (s *scatter) within(a *area, from, to spot) iter.Seq[int] {
	low, high := a.x.warpedAt(max(from.x, a.left())), a.x.warpedAt(min(to.x, a.right()))
	floor, ceiling := a.y.warpedAt(min(to.y, a.bottom())), a.y.warpedAt(max(from.y, a.top()))
	return func(yield func(int) bool) {
		ys := s.warped(1, &a.y)
		for i, x := range s.warped(0, &a.x) {
			if x >= low && x <= high && ys[i] >= floor && ys[i] <= ceiling && !yield(i) {
				return
			}
		}
	}
}

func (s *scatter) point(i int) Point {
	point := Point{Index: i, Group: s.group, Excluded: s.mark == markCross}
	if s.names != nil {
		point.Name = s.names[i]
	}
	return point
}
