package value

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/pithfit/pith/registry/axis"
)

// Axis says what the values of a column of dates or times count, and from when.
type Axis struct {
	Unit   string      // "days", "hours" or "seconds"
	Origin time.Time   // the moment at 0; in UTC if the file gives zones
	Clock  bool        // the cells are times with no date; Origin is on 1 January 1970
	Zones  []axis.Zone // those in which the cells were written, in order; nil for UTC
}

// PutOnAxis turns seconds since 1970, in place, into days, hours or seconds since the earliest, whichever
// suits their span. Clock says that they are times with no date.
func PutOnAxis(seconds []float64, clock bool) *Axis {
	low, high := math.Inf(1), math.Inf(-1)
	wholeDays := !clock
	for _, v := range seconds {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
			wholeDays = wholeDays && v == Day*math.Floor(v/Day)
		}
	}
	if elapsed := clock && low >= 0 && low <= high-low; elapsed { // such times count from their own zero
		low = 0
	}
	whole, fraction := math.Modf(low)
	origin := time.Unix(int64(whole), int64(fraction*1e9)).Round(time.Microsecond).UTC()
	a := &Axis{Unit: "seconds", Origin: origin, Clock: clock}
	if high-low >= 3*Day || wholeDays {
		a.Unit = "days"
	} else if high-low >= 3*Hour {
		a.Unit = "hours"
	}
	microseconds := 1e6 * a.Seconds()
	for i, v := range seconds {
		seconds[i] = math.Round((v-low)*1e6) / microseconds
	}
	return a
}

// Seconds is the length of the axis's unit, or 0 if the unit is unknown.
func (a *Axis) Seconds() float64 {
	switch a.Unit {
	case "days":
		return Day
	case "hours":
		return Hour
	case "seconds":
		return 1
	}
	return 0
}

// String gives the unit and origin: "days since 2021-01-01".
func (a *Axis) String() string { return a.Unit + " since " + a.Format(0) }

// Time is the moment at a value, to the microsecond.
func (a *Axis) Time(value float64) time.Time {
	whole, fraction := math.Modf(value * a.Seconds())
	seconds := a.Origin.Unix() + int64(whole)
	nanoseconds := int64(a.Origin.Nanosecond()) + int64(fraction*1e9)
	return time.Unix(seconds, nanoseconds).Round(time.Microsecond).UTC()
}

// Value is the inverse of Time.
func (a *Axis) Value(moment time.Time) float64 {
	seconds := float64(moment.Unix() - a.Origin.Unix())
	nanoseconds := float64(moment.Nanosecond() - a.Origin.Nanosecond())
	return (seconds + nanoseconds/1e9) / a.Seconds()
}

// Format writes the moment at a value in ISO order, with no more parts than it needs.
func (a *Axis) Format(value float64) string {
	moment := a.Time(value)
	if a.Clock && moment.Unix() >= 0 {
		return fmt.Sprintf("%02d", moment.Unix()/Hour) + moment.Format(":04:05.999999")
	}
	return strings.TrimSuffix(moment.Format("2006-01-02 15:04:05.999999"), " 00:00:00")
}

// ValueOf reads a date or time as a user types it, and returns its value on the axis. A date that could
// be read two ways is refused.
func (a *Axis) ValueOf(text string) (float64, error) {
	m, ok := ReadMoment(Trim(text))
	order, orders := YearFirst, 0
	for i, possible := range m.Orders {
		if possible {
			order = DateOrders[i]
			orders++
		}
	}
	if !ok || m.Dated == a.Clock || orders > 1 {
		return 0, fmt.Errorf("%s is not a date or time such as %s", Quote(text), a.Format(0))
	}
	seconds, _ := m.Unix(order)
	return (seconds - float64(a.Origin.Unix()) - float64(a.Origin.Nanosecond())/1e9) / a.Seconds(), nil
}
