package answer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// reading is a feature of a curve, and how it changes with the curve and with its arguments.
type reading struct {
	value float64 // NaN if the curve lacks the feature
	// A small change in the curve changes the value by this rule, applied to that change.
	rule feature.Rule
	by   []float64 // its derivative in each argument; those that are missing are 0
}

func missing() reading { return reading{value: math.NaN()} }

// A reader reads a feature. Where a curve has several, it keeps to the one that was chosen on the fitted curve.
type reader func(f feature.Curve, arguments []float64) reading

// choosing is what is known when a feature is first found.
type choosing struct {
	grid      feature.Grid
	fit       *registry.Fit
	curve     feature.Curve
	arguments []float64
	note      func(string)
	jumps     func() []int // the parameters that place one
}

const outsideNote = "outside the data"

func (c choosing) reader(name string) (reader, error) {
	switch name {
	case quantity.YAt:
		return c.value()
	case quantity.Slope:
		return c.slope()
	case quantity.Area:
		return c.area()
	case quantity.XAt:
		return c.crossing()
	}
	return c.extreme(name)
}

func number(v float64) string { return strconv.FormatFloat(v, 'g', 5, 64) }

func alone(x float64) feature.Rule { return feature.Rule{X: []float64{x}, Weight: []float64{1}} }

// checkPlace refuses an x at which the curve has no value, and notes one that is outside the data.
func (c choosing) checkPlace(x float64) error {
	if !vector.IsFinite(c.curve.At(x)) {
		return fmt.Errorf("the curve has no value at x = %s", number(x))
	}
	if !c.grid.Holds(x) {
		c.note(outsideNote)
	}
	return nil
}

func (c choosing) value() (reader, error) {
	return func(f feature.Curve, arguments []float64) reading {
		x := arguments[0]
		r := reading{value: f.At(x), rule: alone(x)}
		if vector.IsFinite(x) {
			r.by = []float64{c.grid.Steepness(f, x)}
		}
		return r
	}, c.checkPlace(c.arguments[0])
}

func (c choosing) slope() (reader, error) {
	x := c.arguments[0]
	if err := c.checkPlace(x); err != nil {
		return nil, err
	}
	if !c.grid.Smooth(c.curve, x) {
		return nil, fmt.Errorf("the curve has no one slope at x = %s: it has a corner or a jump there, or is upright", number(x))
	}
	return func(f feature.Curve, arguments []float64) reading {
		rule := c.grid.Slope(f, arguments[0])
		return reading{rule.Of(f), rule, []float64{c.grid.Bend(f, arguments[0])}}
	}, nil
}

// span is the range that the last two of some arguments give, or else that of the data.
func (c choosing) span(arguments []float64) registry.Interval {
	if count := len(arguments); count >= 2 {
		return registry.Interval{Low: arguments[count-2], High: arguments[count-1]}
	}
	return c.grid.Range()
}

func (c choosing) area() (reader, error) {
	read := func(f feature.Curve, arguments []float64) reading {
		span := c.span(arguments)
		rule, ok := c.grid.Area(f, span.Low, span.High)
		if !ok {
			return missing()
		}
		r := reading{value: rule.Of(f), rule: rule}
		for i, x := range arguments {
			if r.by = append(r.by, 0); vector.IsFinite(x) {
				r.by[i] = float64(2*i-1) * f.At(x)
			}
		}
		return r
	}
	span, whole := c.span(c.arguments), read(c.curve, c.arguments).value
	if math.IsNaN(whole) {
		return nil, c.noArea(span)
	}
	const noticeable = 0.005
	seen := read(c.curve, []float64{c.grid.Range().Clamp(span.Low), c.grid.Range().Clamp(span.High)}).value
	if share := 1 - seen/whole; share > noticeable && share <= 1 {
		c.note(fmt.Sprintf("%.0f%% of the area is outside the data", 100*share))
	} else if math.Abs(share) > noticeable {
		c.note("part of the area is outside the data")
	}
	return read, nil
}

func (c choosing) noArea(span registry.Interval) error {
	within := registry.Interval{Low: min(span.Low, span.High), High: max(span.Low, span.High)}
	x := c.grid.Within(within)
	y := c.curve.Over(x)
	const overflowing = 1e100
	undefined := slices.IndexFunc(y[1:], math.IsNaN) + 1
	overflows := slices.ContainsFunc(y, func(v float64) bool { return math.Abs(v) > overflowing })
	switch {
	case undefined > 0 && !overflows:
		return fmt.Errorf("there is no area, because the curve has no value at x = %s", number(x[undefined]))
	case vector.IsFinite(span.Low) && vector.IsFinite(span.High):
		return fmt.Errorf("the area diverges: the curve is infinite somewhere from %s to %s", number(span.Low), number(span.High))
	}
	return errors.New("the area diverges: the curve does not fall to zero fast enough; give finite ends, or take off its baseline")
}

// searched returns the points at which to look for a feature, and the curve there.
func (c choosing) searched() (x, y []float64, err error) {
	span := c.span(c.arguments)
	if len(c.arguments) >= 2 && !(span.Low < span.High) {
		return nil, nil, fmt.Errorf("a range must go upwards, not from %s to %s", number(span.Low), number(span.High))
	}
	x = c.grid.Within(span)
	return x, c.curve.Over(x), nil
}

func (c choosing) crossing() (reader, error) {
	x, y, err := c.searched()
	if err != nil {
		return nil, err
	}
	level := c.arguments[0]
	found := c.grid.Crossings(c.curve, x, y, level)
	if len(found) == 0 && len(c.arguments) == 1 {
		found = c.grid.Beyond(c.curve, level)
	}
	if len(found) == 0 {
		return nil, errors.New(neverReaches(level, x, y))
	}
	chosen := found[0]
	if len(found) > 1 {
		c.note(fmt.Sprintf("the first of %d crossings; x_at(y, from, to) chooses another", len(found)))
	}
	rising := c.grid.Slope(c.curve, chosen).Of(c.curve) > 0
	return func(f feature.Curve, arguments []float64) reading {
		x := c.grid.CrossingNear(f, arguments[0], chosen, rising)
		slope := c.grid.Slope(f, x).Of(f)
		return reading{x, feature.Rule{X: []float64{x}, Weight: []float64{-1 / slope}}, []float64{1 / slope}}
	}, c.checkPlace(chosen)
}

func neverReaches(level float64, x, y []float64) string {
	y = slices.DeleteFunc(slices.Clone(y), func(v float64) bool { return !vector.IsFinite(v) })
	from, to := number(x[0]), number(x[len(x)-1])
	if len(y) == 0 {
		return fmt.Sprintf("the curve has no value from x = %s to %s", from, to)
	}
	if slices.Contains(y, level) {
		return fmt.Sprintf("the curve levels off at %s, so no one x has that value", number(level))
	}
	return fmt.Sprintf("the curve never reaches %s; for x from %s to %s it lies between %s and %s",
		number(level), from, to, number(floats.Min(y)), number(floats.Max(y)))
}

// extreme reads x_max, y_max, x_min or y_min.
func (c choosing) extreme(name string) (reader, error) {
	wantsX, sign, kind := name == quantity.XMax || name == quantity.XMin, 1.0, "peak"
	if name == quantity.XMin || name == quantity.YMin {
		sign, kind = -1, "trough"
	}
	upright := func(f feature.Curve) feature.Curve {
		return func(x, y []float64) { f(x, y); floats.Scale(sign, y) }
	}
	x, y, err := c.searched()
	if err != nil {
		return nil, err
	}
	floats.Scale(sign, y)
	span := c.span(c.arguments)
	for _, pole := range feature.Poles(upright(c.curve), x, y) {
		if pole.Above {
			return nil, fmt.Errorf("the curve has no finite %s: it has a pole at x = %s", kind, number(pole.X))
		}
	}
	// The height beside a jump whose place was fitted is in doubt by more than its profile shows.
	if brink, found := feature.Brink(upright(c.curve), x, y); found && (wantsX || c.jumps() != nil) {
		return nil, fmt.Errorf("the curve has no smooth %s from x = %s to %s: it goes furthest beside a jump, at x = %s",
			kind, number(span.Low), number(span.High), number(brink))
	} else if found {
		c.note("beside a jump, at x = " + number(brink))
		return func(f feature.Curve, _ []float64) reading { return reading{value: f.At(brink), rule: alone(brink)} }, c.checkPlace(brink)
	}
	chosen, rivals, turns := c.highest(upright(c.curve), x, y, span)
	atEnd := chosen == span.Low || chosen == span.High
	switch {
	case !vector.IsFinite(chosen) || !c.grid.Bounded(c.curve, chosen):
		return nil, fmt.Errorf("the curve has no finite %s from x = %s to %s", kind, number(span.Low), number(span.High))
	case !turns && wantsX && !atEnd:
		return nil, fmt.Errorf("the curve has no %s from x = %s to %s: it goes furthest where it levels off, as at x = %s",
			kind, number(span.Low), number(span.High), number(chosen))
	case !turns && wantsX:
		return nil, fmt.Errorf("the curve has no %s from x = %s to %s: it goes furthest at the end, x = %s",
			kind, number(span.Low), number(span.High), number(chosen))
	case !turns && !atEnd:
		c.note("where the curve levels off")
	case !turns:
		c.note("at the end of the range, x = " + number(chosen))
	case rivals > 0 && wantsX:
		c.note(fmt.Sprintf("one of %d %ss that the data cannot rank; %s(from, to) chooses", rivals+1, kind, name))
	}
	return func(f feature.Curve, arguments []float64) reading {
		if !wantsX {
			return c.height(f, upright(f), chosen, arguments)
		}
		x, turns := c.grid.Summit(upright(f), chosen, feature.Anywhere())
		if !turns {
			return missing()
		}
		rule := c.grid.Slope(f, x)
		floats.Scale(-1/c.grid.Bend(f, x), rule.Weight)
		return reading{value: x, rule: rule}
	}, c.checkPlace(chosen)
}

// height reads the curve at the top of upright that is nearest to an x, within the range.
func (c choosing) height(f, upright feature.Curve, near float64, arguments []float64) reading {
	span := c.span(arguments)
	x, turns := c.grid.Summit(upright, span.Clamp(near), span)
	r := reading{value: f.At(x), rule: alone(x), by: make([]float64, len(arguments))}
	if end := slices.Index(arguments, x); !turns && end >= 0 {
		r.by[end] = c.grid.Slope(f, x).Of(f)
	}
	return r
}

// highest finds the first of a curve's highest points, whether the curve turns there, and how many other peaks
// are as high to within the curve's error. The x is NaN if there is none.
func (c choosing) highest(f feature.Curve, x, y []float64, span registry.Interval) (top float64, rivals int, turns bool) {
	const alike, errorsApart = 1e-9, 2
	var tops []float64
	var turning []bool
	for _, at := range feature.Peaks(y) {
		top, turns := c.grid.Summit(f, x[at], span)
		// A curve that has levelled off has a slope of zero too.
		tops, turning = append(tops, top), append(turning, turns && c.grid.Bend(f, top) < 0)
	}
	if len(tops) == 0 {
		return math.NaN(), 0, false
	}
	heights, stderr := f.Over(tops), make([]float64, len(tops))
	c.fit.Curve.Predict([][]float64{tops}, make([]float64, len(tops)), stderr)
	best := 0
	for i, height := range heights {
		if height > heights[best]+alike*math.Abs(heights[best]) {
			best = i
		}
	}
	for i, height := range heights {
		if i != best && turning[i] && heights[best]-height <= errorsApart*math.Hypot(stderr[i], stderr[best]) {
			rivals++
		}
	}
	return tops[best], rivals, turning[best]
}
