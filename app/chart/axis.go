package chart

import (
	"math"
	"time"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// warp is how an axis spaces its values.
type warp int

const (
	linear warp = iota
	logarithmic
	logFromZero // asinh: linear near 0, for bits behind the best and residuals with outliers
)

func (w warp) forward(v float64) float64 {
	switch w {
	case logarithmic:
		return math.Log(v)
	case logFromZero:
		return math.Asinh(v)
	}
	return v
}

func (w warp) back(u float64) float64 {
	switch w {
	case logarithmic:
		return math.Exp(u)
	case logFromZero:
		return math.Sinh(u)
	}
	return u
}

// Dates says that the values on an axis are times: so many Units after Origin.
type Dates struct {
	Origin time.Time
	Unit   time.Duration
	Clock  bool // they are times with no date
}

// Time is the moment that a value stands for. It avoids time.Duration, which spans only 292 years.
func (d *Dates) Time(v float64) time.Time {
	whole, part := math.Modf(v * d.Unit.Seconds())
	return time.Unix(d.Origin.Unix()+int64(whole), int64(d.Origin.Nanosecond())+int64(math.Round(part*1e6))*1e3).In(d.Origin.Location())
}

// Value is the inverse of Time.
func (d *Dates) Value(t time.Time) float64 {
	return (float64(t.Unix()-d.Origin.Unix()) + float64(t.Nanosecond()-d.Origin.Nanosecond())/1e9) / d.Unit.Seconds()
}

// axis is what a figure knows of one direction before it has a size.
type axis struct {
	label    string
	extent   extent
	warp     warp
	mayLog   bool
	integers bool
	tight    bool // no margin around the extent
	dates    *Dates
	labels   []string // of a factor, which stand at 0, 1, 2…

	// unsigned says that the quantity is never negative, like a dose. Curves then stop at zero, and a log
	// axis gives zero a place of its own, left of a break.
	unsigned bool
}

// broken reports whether the axis is logarithmic and shows a zero.
func (a *axis) broken() bool { return a.warp == logarithmic && a.unsigned && a.extent.low == 0 }

// beforeLeast is a warped place on a broken axis, some share of the way from the least positive value to zero.
func (a *axis) beforeLeast(share float64) float64 {
	least := math.Log(a.extent.positive)
	gap := max(0.15*(math.Log(a.extent.high)-least), math.Ln2)
	return least - share*gap
}

// forward warps a value.
func (a *axis) forward(v float64) float64 {
	if v == 0 && a.broken() {
		return a.beforeLeast(1)
	}
	return a.warp.forward(v)
}

// start is the least value at which a curve is drawn.
func (a *axis) start() float64 {
	switch {
	case a.broken():
		return math.Exp(a.beforeLeast(0.5))
	case a.unsigned:
		return 0
	}
	return math.Inf(-1)
}

func (a axis) canLog() bool { return a.mayLog && a.dates == nil && a.extent.high > 0 }

// extent is the range of a set of values.
type extent struct {
	low, high float64
	positive  float64 // the least value above 0
	seen      bool
}

func between(low, high float64) (e extent) {
	e.add(low, high)
	return e
}

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !vector.IsFinite(v) {
			continue
		}
		if !e.seen {
			e.low, e.high, e.seen = v, v, true
		}
		if v < e.low {
			e.low = v
		} else if v > e.high {
			e.high = v
		}
		if v > 0 && (v < e.positive || e.positive == 0) {
			e.positive = v
		}
	}
}

// start is the least value that an axis with some warp has a place for.
func (e *extent) start(w warp) float64 {
	if w == logarithmic {
		return e.positive
	}
	return e.low
}

// scale is an axis laid along a side of a panel.
type scale struct {
	axis
	low, high float64 // the visible range, warped
	from, to  float64 // where its ends are drawn
	automatic bool    // the range was chosen to fit, and not by a view
}

func newScale(a axis, shown registry.Interval, log bool) scale {
	if log && a.canLog() {
		a.warp = logarithmic
	}
	s := scale{axis: a, low: a.forward(shown.Low), high: a.forward(shown.High)}
	if s.usable() {
		return s
	}
	s.automatic = true
	low := a.extent.low
	if a.warp == logarithmic && !a.broken() {
		low = a.extent.positive
	}
	s.low, s.high = a.forward(low), a.forward(a.extent.high)
	margin := 0.045*s.high - 0.045*s.low
	if !s.usable() {
		margin = math.Abs(s.high) / 10
		if margin == 0 || a.integers {
			margin = 1
		}
	} else if a.tight {
		margin = 0
	}
	if s.low, s.high = s.low-margin, s.high+margin; !s.usable() {
		s.low, s.high = -1, 1
	}
	return s
}

// usable reports whether the range is finite, and wide enough for float64 to tell its pixels apart.
func (s *scale) usable() bool {
	width := s.high - s.low
	return vector.IsFinite(width) && width > 1e-13*max(math.Abs(s.low), math.Abs(s.high)) && width > 1e-300 &&
		vector.IsFinite(s.warp.back(s.high)) && (s.warp != logarithmic || s.warp.back(s.low) > 0)
}

func (s *scale) place(v float64) float64 {
	return s.from + (s.forward(v)-s.low)/(s.high-s.low)*(s.to-s.from)
}

func (s *scale) warpedAt(at float64) float64 { return s.low + (at-s.from)/(s.to-s.from)*(s.high-s.low) }

func (s *scale) value(at float64) float64 { return s.warp.back(s.warpedAt(at)) }

func (s *scale) shown() registry.Interval {
	return registry.Interval{Low: s.warp.back(s.low), High: s.warp.back(s.high)}
}

// holds reports whether a warped value is in view.
func (s *scale) holds(warped float64) bool { return warped >= s.low && warped <= s.high }

// curveFrom is the place from which curves are drawn across the scale. It is past the end if there is no room.
func (s *scale) curveFrom() float64 {
	if start := s.start(); start > s.shown().Low {
		return s.place(start)
	}
	return s.from
}

func (s *scale) length() float64 { return math.Abs(s.to - s.from) }

// moved returns the scale that shows what now lies between two places, if that can be shown.
func (s scale) moved(from, to float64) scale {
	next, per := s, (s.high-s.low)/(s.to-s.from)
	next.low, next.high = s.low+(from-s.from)*per, s.low+(to-s.from)*per
	if !next.usable() {
		return s
	}
	return next
}

// area is a panel with a size.
type area struct {
	x, y scale
}

func (a *area) left() float64   { return a.x.from }
func (a *area) right() float64  { return a.x.to }
func (a *area) top() float64    { return a.y.to }
func (a *area) bottom() float64 { return a.y.from }

func (a *area) place(x, y float64) spot { return spot{a.x.place(x), a.y.place(y)} }

func (a *area) holds(s spot) bool {
	return s.x >= a.left() && s.x <= a.right() && s.y >= a.top() && s.y <= a.bottom()
}

// level is the height at which y is drawn, kept inside the panel. On a log axis, what is not positive
// lies at the bottom.
func (a *area) level(y float64) float64 {
	if a.y.warp == logarithmic && y <= 0 {
		return a.bottom()
	}
	return max(a.top(), min(a.bottom(), a.y.place(y)))
}
