package chart

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/pithfit/pith/registry"
)

// tick is a labelled value on an axis.
type tick struct {
	value float64
	label string
}

// ticks chooses at most about count round values in the visible range.
func (s *scale) ticks(count int) []tick {
	count = max(count, 2)
	shown := s.shown()
	var ticks []tick
	switch {
	case s.labels != nil:
		return labelTicks(s.labels, shown, count)
	case s.dates != nil:
		ticks = dateTicks(s.dates, shown, count)
	case s.broken():
		return s.brokenTicks(count)
	case s.warp == logarithmic:
		ticks = logTicks(shown, count)
	case s.warp == logFromZero && shown.Low < -evenReach:
		return s.ticksAboutZero()
	case s.warp == logFromZero && shown.Low < 1 && shown.High > 8:
		ticks = logTicks(registry.Interval{Low: 1, High: shown.High}, count)
		if shown.Low <= 0 {
			ticks = append([]tick{{0, "0"}}, ticks...)
		}
	}
	if len(ticks) >= 2 {
		return ticks
	}
	return evenTicks(shown, count, s.integers)
}

// ticksAboutZero labels 0, the last power of ten on each side and, if there is room, ±2, which shows that the axis
// is uneven.
func (s *scale) ticksAboutZero() []tick {
	const ordinary, leastGap = 2, 11
	power := math.Pow(10, math.Floor(math.Log10(s.shown().High)))
	values := []float64{-power, -ordinary, 0, ordinary, power}
	if math.Abs(s.place(ordinary)-s.place(0)) < leastGap {
		values = []float64{-power, 0, power}
	}
	ticks := make([]tick, len(values))
	for i, v := range values {
		ticks[i] = tick{v, tidy(strconv.FormatFloat(v, 'g', 6, 64))}
	}
	return ticks
}

// brokenTicks labels zero, and nothing between it and the break.
func (s *scale) brokenTicks(count int) (ticks []tick) {
	if s.holds(s.forward(0)) {
		ticks = []tick{{0, "0"}}
	}
	rest := *s
	rest.unsigned, rest.low = false, max(s.low, s.beforeLeast(0.4))
	if !rest.usable() {
		return ticks
	}
	return append(ticks, rest.ticks(count)...)
}

// roundStep is the least of 1, 2 and 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough*(1-1e-9) {
			return multiple * power
		}
	}
	return 10 * power
}

func evenTicks(r registry.Interval, count int, integers bool) []tick {
	step := roundStep((r.High - r.Low) / float64(count))
	if integers {
		step = max(step, 1)
	}
	var ticks []tick
	for k := math.Ceil(r.Low/step - 1e-9); k*step <= r.High+1e-9*step && len(ticks) <= count+1; k++ {
		ticks = append(ticks, tick{k * step, toStep(k*step, step, max(math.Abs(r.Low), math.Abs(r.High)))})
	}
	return ticks
}

// toStep writes v with just the digits that tell apart values a step apart, in the notation that suits
// an axis whose values reach largest.
func toStep(v, step, largest float64) string {
	if math.Abs(v) < step/2 {
		return "0"
	}
	last := int(math.Floor(math.Log10(step) + 1e-9))
	if largest < 1e-4 || largest >= 1e7 && last >= 4 {
		digits := int(math.Floor(math.Log10(math.Abs(v))+1e-9)) - last
		return tidy(strconv.FormatFloat(v, 'e', max(digits, 0), 64))
	}
	return tidy(strconv.FormatFloat(v, 'f', max(-last, 0), 64))
}

// tidy shortens an exponent and uses the typographer's minus.
func tidy(number string) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−").Replace(number)
}

func logTicks(r registry.Interval, count int) []tick {
	low, high := math.Log10(r.Low), math.Log10(r.High)
	if high-low < 0.8 {
		return nil
	}
	multiples, stride := []float64{1}, math.Ceil((high-low)/float64(count))
	if 3*(high-low) <= float64(count)+1 {
		multiples = []float64{1, 2, 5}
	} else if 2*(high-low) <= float64(count)+1 {
		multiples = []float64{1, 3}
	}
	format := byte('f')
	if low < -4.5 || high >= 6 {
		format = 'e'
	}
	var ticks []tick
	for power := math.Floor(low/stride) * stride; power <= high; power += stride {
		for _, multiple := range multiples {
			digits := 0
			if format == 'f' {
				digits = max(0, -int(power))
			}
			if v := multiple * math.Pow(10, power); v >= r.Low*(1-1e-9) && v <= r.High*(1+1e-9) {
				ticks = append(ticks, tick{v, tidy(strconv.FormatFloat(v, format, digits, 64))})
			}
		}
	}
	return ticks
}

const (
	day   = 86400.0
	month = 31 * day
	year  = 365.25 * day
)

// dateTicks steps by the calendar, so that ticks fall on the first of a month or on the hour.
func dateTicks(d *Dates, r registry.Interval, count int) []tick {
	unit := d.Unit.Seconds()
	if max(math.Abs(r.Low), math.Abs(r.High))*unit > 1e5*year || d.Clock && (r.High-r.Low)*unit > 2*day {
		return nil
	}
	start, rough := d.Time(r.Low), (r.High-r.Low)*unit/float64(count)
	pick := func(rough float64, steps ...float64) int {
		for _, step := range steps {
			if step >= rough {
				return int(step)
			}
		}
		return int(steps[len(steps)-1])
	}
	y, m, date := start.Date()
	at := func(y int, m time.Month, date, milliseconds int) time.Time {
		return time.Date(y, m, date, 0, 0, milliseconds/1000, milliseconds%1000*1e6, start.Location())
	}
	var nth func(k int) time.Time
	var layout, atMidnight string
	switch {
	case rough > 6*month:
		step := int(max(1, roundStep(rough/year)))
		nth, layout = func(k int) time.Time { return at((y/step+k)*step, 1, 1, 0) }, "2006"
	case rough > 14*day:
		step := pick(rough/month, 1, 2, 3, 6)
		nth, layout = func(k int) time.Time { return at(y, time.Month(((int(m)-1)/step+k)*step+1), 1, 0) }, "Jan 2006"
	case rough > day/2 && !d.Clock:
		step := pick(rough/day, 1, 2, 7, 14)
		offset := int(math.Floor(float64(at(y, m, date, 0).Unix())/day)) % step // keeps the ticks still in a pan
		nth, layout = func(k int) time.Time { return at(y, m, date-offset+k*step, 0) }, "2 Jan 2006"
	default:
		step := 1000 * pick(rough, 1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200)
		if layout = "15:04"; !d.Clock {
			atMidnight = "2 Jan"
		}
		if rough <= 0.5 {
			step, layout = int(max(1, roundStep(1000*rough))), "15:04:05.000"
		} else if step < 60000 {
			layout = "15:04:05"
		}
		first := int(start.Sub(at(y, m, date, 0)).Milliseconds()) / step
		nth = func(k int) time.Time { return at(y, m, date, (first+k)*step) }
	}
	var ticks []tick
	for k := range 2*count + 3 {
		t := nth(k)
		if v := d.Value(t); v >= r.Low && v <= r.High {
			label := t.Format(layout)
			if h, minute, s := t.Clock(); atMidnight != "" && h+minute+s+t.Nanosecond() == 0 {
				label = t.Format(atMidnight)
			} else if atMidnight != "" && len(ticks) == 0 {
				label = t.Format(atMidnight + " " + layout)
			}
			ticks = append(ticks, tick{v, label})
		}
	}
	return ticks
}

// readOut writes the value at a place on the axis, as finely as a pixel can tell.
func (s *scale) readOut(at float64) string {
	v := s.value(at)
	if s.broken() && v < s.start() {
		return "0"
	}
	step := math.Abs(s.value(at+1) - v)
	if s.integers {
		v, step = math.Round(v), 1
	}
	if s.dates != nil {
		return s.dates.format(v, step)
	}
	if !(step > 0) {
		return s.exact(v)
	}
	return toStep(v, step, math.Abs(v))
}

// exact writes a data value.
func (s *scale) exact(v float64) string {
	if s.labels != nil {
		return s.labels[int(max(0, min(float64(len(s.labels)-1), math.Round(v))))]
	}
	if s.dates != nil && s.dates.Clock {
		return s.dates.Time(v).Format("15:04:05.999")
	} else if s.dates != nil {
		return strings.TrimSuffix(s.dates.Time(v).Format("2006-01-02 15:04:05.999"), " 00:00:00")
	}
	shown := s.shown()
	digits := 6
	if extra := math.Log10(math.Abs(v) / (shown.High - shown.Low)); extra > 0 {
		digits += int(min(extra, 10))
	}
	return tidy(strconv.FormatFloat(v, 'g', digits, 64))
}

func (d *Dates) format(v, step float64) string {
	layout := time.DateOnly
	if seconds := step * d.Unit.Seconds(); d.Clock {
		layout = time.TimeOnly
	} else if seconds < 30 {
		layout = time.DateTime
	} else if seconds < day/4 {
		layout = "2006-01-02 15:04"
	}
	return d.Time(v).Format(layout)
}
