package seasons

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/lazy"
)

// cycle is a period that the calendar or the clock gives, in units of x.
type cycle struct {
	name      string
	start     float64     // an x at which a turn begins
	steps     terms.Basis // those that have rows
	hasLevels bool        // whether the steps are worth a level each
	rows      float64     // in a turn
	price     float64     // the bits that it costs beyond one that the calendar gives
}

// nearestStart is the start of a turn that is nearest to x = 0, and often 0 itself.
func (c cycle) nearestStart() float64 {
	const digits = 1e9
	return math.Round(math.Remainder(c.start, c.steps.Period)*digits) / digits
}

const daysInYear = 365.25

// cyclesOf lists the cycles that some rows in order go round twice, or a year once and a half.
func cyclesOf(data *registry.Data) []cycle {
	type key struct{}
	return registry.Shared(data, key{}, func() (cycles []cycle) {
		const leastRows, leastInTurn = 8, 2.9
		x, own := data.X[0], data.XAxes.Of(0)
		gap := usualGap(x)
		if len(x) < leastRows || !(gap > 0) || own.Labels != nil {
			return nil
		}
		var offered []cycle
		if own.Unit != 0 {
			offered = onLocalCalendar(own, x, gap)
		} else {
			offered = onNumbers(cmp.Or(data.XNames...), x, gap)
		}
		for _, c := range offered {
			turns, least := (x[len(x)-1]-x[0]+gap)/c.steps.Period, 1.95
			if c.name == "year" {
				least = 1.45
			}
			if c.rows = c.steps.Period / gap; c.rows >= leastInTurn && turns >= least && c.keepOccupied(x) {
				c.hasLevels = c.hasLevels && turns >= 1.95
				cycles = append(cycles, c)
			}
		}
		return cycles
	})
}

// usualGap is the median gap between different values, or NaN.
func usualGap(x []float64) float64 {
	const enough = 4096
	var gaps []float64
	for i := 1; i < len(x) && len(gaps) < enough; i++ {
		if x[i] > x[i-1] {
			gaps = append(gaps, x[i]-x[i-1])
		}
	}
	if gaps == nil {
		return math.NaN()
	}
	gap := leastsq.RoughMedian(gaps)
	return leastsq.Round(gap, 1e-7*gap)
}

// keepOccupied drops the steps that have no rows, as weekends have none in a record of trade. It reports whether
// enough are left for a cycle.
func (c *cycle) keepOccupied(x []float64) bool {
	const leastSteps = 3
	occupied := make([]bool, len(c.steps.Labels))
	for _, value := range x {
		at := c.steps.Place(value)
		if at < 0 {
			return false
		}
		occupied[at] = true
	}
	all := c.steps
	c.steps.Labels, c.steps.Values, c.steps.Widths = nil, nil, nil
	for at, label := range all.Labels {
		if occupied[at] {
			c.steps.Labels = append(c.steps.Labels, label)
			c.steps.Values, c.steps.Widths = append(c.steps.Values, all.Values[at]), append(c.steps.Widths, all.Widths[at])
		}
	}
	return len(c.steps.Labels) >= leastSteps
}

// divided is a cycle whose steps have some lengths, and begin a little before start, so that no row is on an edge.
func divided(name, step string, start, early float64, lengths []float64, label func(step int) string) cycle {
	const sliver = 1e-9 // by which the steps overlap, so that rounding leaves no gap
	c := cycle{name: name, start: start, hasLevels: true}
	c.steps = terms.Basis{Kind: terms.Steps, X: "x", Name: step, Origin: start - early}
	for i, length := range lengths {
		c.steps.Labels = append(c.steps.Labels, label(i))
		c.steps.Values, c.steps.Widths = append(c.steps.Values, c.steps.Period), append(c.steps.Widths, length*(1+sliver))
		c.steps.Period += length
	}
	c.steps.Period, _ = strconv.ParseFloat(strconv.FormatFloat(c.steps.Period, 'g', 13, 64), 64)
	return c
}

func equal(count int, period float64) []float64 {
	return slices.Repeat([]float64{period / float64(count)}, count)
}

func month(step int) string { return time.Month(step + 1).String()[:3] }

// onLocalCalendar keeps to the clock by which the times were written, since that is the one that people live by.
func onLocalCalendar(own axis.Axis, x []float64, gap float64) []cycle {
	var shifts []terms.Shift
	local, unit := own, own.Unit.Seconds()
	for i, zone := range own.Zones {
		if i == 0 {
			local.Origin = own.Origin.Add(time.Duration(zone.East) * time.Second)
		} else {
			shifts = append(shifts, terms.Shift{Past: float64(zone.From-own.Origin.Unix()) / unit, By: float64(zone.East-own.Zones[i-1].East) / unit})
		}
	}
	cycles := onCalendar(local, x, gap)
	for i := range cycles {
		cycles[i].steps.Shifts = shifts
	}
	return cycles
}

// onCalendar gives the day, the week and the year of an axis of dates.
func onCalendar(own axis.Axis, x []float64, gap float64) []cycle {
	day := float64(24*time.Hour) / float64(own.Unit)
	at := func(moment time.Time) float64 {
		return (float64(moment.Unix()-own.Origin.Unix()) - float64(own.Origin.Nanosecond())/1e9) / own.Unit.Seconds()
	}
	year, monthOf, date := own.Origin.Date()
	midnight, second := at(time.Date(year, monthOf, date, 0, 0, 0, 0, time.UTC)), day/86400
	cycles := []cycle{divided("day", "hour", midnight, second/2, equal(24, day), func(step int) string { return fmt.Sprintf("%02d:00", step) })}
	if own.Clock {
		return cycles
	}
	monday := midnight - float64((own.Origin.Weekday()+6)%7)*day
	cycles = append(cycles, divided("week", "weekday", monday, second/2, equal(7, 7*day), func(step int) string {
		return time.Weekday((step + 1) % 7).String()[:3]
	}))
	// A year of 365¼ days that starts ⅞ of a day before a leap year's 1 March has each midnight in its own month, from
	// 1901 to 2099. Rows a month or more apart are kept to the middles of the months, which serves for any century.
	last := time.Unix(own.Origin.Unix()+int64(x[len(x)-1]*own.Unit.Seconds()), 0).UTC()
	lengths := []float64{31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
	for i := range lengths {
		lengths[i] *= day
	}
	march, early := at(time.Date(last.Year()/4*4, time.March, 1, 0, 0, 0, 0, time.UTC)), 0.875*day
	if gap > 27*day {
		early = float64(16-last.Day()) * day
	} else if gap < day {
		early = 0.375 * day
	}
	return append(cycles, divided("year", "month", march-lengths[0]-lengths[1], early, lengths, month))
}

var (
	unitHeading = lazy.Regexp(`(?i)(?:^|[^a-z])(year|yr|quarter|month|week|day|hour|hr|h)s?(?:$|[^a-z])`)
	timeHeading = lazy.Regexp(`(?i)time|date|period|index|step|^(t|x|n|i|row|obs|column \d+|)$`)
)

// guessedPrice is the bits for saying that an x with no unit has a calendar at all.
const guessedPrice = 4

// onNumbers goes by the unit that a heading names. With none, it tries the usual numbers of steps on even times.
func onNumbers(heading string, x []float64, gap float64) (cycles []cycle) {
	unit := ""
	if match := unitHeading().FindStringSubmatch(strings.ToLower(heading)); match != nil {
		unit = match[1]
	}
	numbered := func(name, step string, period float64) { cycles = append(cycles, ofPeriod(name, step, period, x, gap)) }
	switch {
	case unit == "year" || unit == "yr" || axis.AreYears(heading, x[0], x[len(x)-1]):
		return []cycle{ofYears(gap)}
	case unit == "quarter":
		numbered("year", "quarter", 4)
	case unit == "month":
		numbered("year", "month", 12)
	case unit == "week":
		numbered("year", "week", daysInYear/7)
	case unit == "day":
		numbered("day", "time", 1)
		numbered("week", "weekday", 7)
		numbered("year", "day", daysInYear)
	case unit != "":
		numbered("day", "hour", 24)
		numbered("week", "hour_of_week", 168)
	case !timeHeading().MatchString(heading):
	case gap == 1:
		for _, period := range []float64{4, 7, 12, 24} {
			numbered(fmt.Sprint("cycle", period), fmt.Sprint("cycle", period), period)
		}
	case slices.ContainsFunc([]float64{4, 7, 12, 24}, func(steps float64) bool { return math.Abs(gap*steps-1) < 1e-3 }):
		numbered("cycle", "step", 1)
	}
	for i := 0; unit == "" && i < len(cycles); i++ {
		cycles[i].price = guessedPrice
	}
	return cycles
}

// ofPeriod has a step for each row of a turn, which is named by its x. If they are many or not whole, it has only waves.
func ofPeriod(name, step string, period float64, x []float64, gap float64) cycle {
	const mostSteps, whole = 53, 0.02
	count := int(max(1, math.Round(min(period/gap, mostSteps+1))))
	hasLevels := count <= mostSteps && math.Abs(period/gap-float64(count)) < whole
	if !hasLevels {
		count = 12
	}
	length := period / float64(count)
	first := x[0] - period*math.Floor(x[0]/period)
	c := divided(name, step, x[0], length/2, equal(count, period), func(step int) string {
		place := first + float64(step)*length
		if place > period+length/2 || first < length/2 && place > period-length/2 {
			place -= period
		}
		return strconv.FormatFloat(place, 'g', 3, 64)
	})
	c.start, c.hasLevels = 0, hasLevels
	return c
}

// ofYears is the year of decimal years. Rows that are a month apart may be at its start, as R has them, or its middle.
func ofYears(gap float64) cycle {
	name, count, label := "month", 12, month
	if gap > 0.2 {
		name, count, label = "quarter", 4, func(step int) string { return fmt.Sprint("Q", step+1) }
	}
	return divided("year", name, 0, leastsq.Round(min(gap, 1/float64(count))/4, gap/20), equal(count, 1), label)
}
