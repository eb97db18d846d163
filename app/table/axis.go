package table

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"
)

// Axis says what the values of a column of dates or times count, and from when.
type Axis struct {
	Unit   string    `json:"unit"`            // "days", "hours" or "seconds"
	Origin time.Time `json:"origin"`          // the moment at 0; in UTC if the file gives zones
	Clock  bool      `json:"clock,omitempty"` // the cells are times with no date; Origin is on 1 January 1970
}

const (
	hour = 3600
	day  = 24 * hour
)

func (a *Axis) seconds() float64 {
	switch a.Unit {
	case "days":
		return day
	case "hours":
		return hour
	case "seconds":
		return 1
	}
	return 0
}

// String gives the unit and origin: "days since 2021-01-01".
func (a *Axis) String() string { return a.Unit + " since " + a.Format(0) }

// Time is the moment at a value, to the microsecond.
func (a *Axis) Time(value float64) time.Time {
	whole, fraction := math.Modf(value * a.seconds())
	return time.Unix(a.Origin.Unix()+int64(whole), int64(a.Origin.Nanosecond())+int64(fraction*1e9)).Round(time.Microsecond).UTC()
}

// Value is the inverse of Time.
func (a *Axis) Value(moment time.Time) float64 {
	return (float64(moment.Unix()-a.Origin.Unix()) + float64(moment.Nanosecond()-a.Origin.Nanosecond())/1e9) / a.seconds()
}

// Format writes the moment at a value in ISO order, with no more parts than it needs.
func (a *Axis) Format(value float64) string {
	moment := a.Time(value)
	if a.Clock && moment.Unix() >= 0 {
		return fmt.Sprintf("%02d", moment.Unix()/hour) + moment.Format(":04:05.999999")
	}
	return strings.TrimSuffix(moment.Format("2006-01-02 15:04:05.999999"), " 00:00:00")
}

// setAxis turns seconds into days, hours or seconds since the earliest, whichever suits their span.
func (c *Column) setAxis(clock bool) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	whole, fraction := math.Modf(low)
	c.Axis = &Axis{Unit: "seconds", Origin: time.Unix(int64(whole), int64(fraction*1e9)).Round(time.Microsecond).UTC(), Clock: clock}
	if clock && low >= 0 && low <= high-low { // elapsed times count from their own zero
		c.Axis.Origin, low = time.Unix(0, 0).UTC(), 0
	}
	midnights := !clock && !slices.ContainsFunc(c.Values, func(v float64) bool { return v != day*math.Floor(v/day) && !math.IsNaN(v) })
	if high-low >= 3*day || midnights {
		c.Axis.Unit = "days"
	} else if high-low >= 3*hour {
		c.Axis.Unit = "hours"
	}
	unit := c.Axis.seconds()
	for i, v := range c.Values {
		c.Values[i] = math.Round((v-low)*1e6) / (1e6 * unit)
	}
}

// ValueOf reads a date or time as a user types it, and returns its value on the axis. A date that could
// be read two ways is refused.
func (a *Axis) ValueOf(text string) (float64, error) {
	m, ok := readMoment(trim(text))
	if !ok || m.dated == a.Clock || bits.OnesCount64(uint64(m.orders)) > 1 {
		return 0, fmt.Errorf("%s is not a date or time such as %s", quote(text), a.Format(0))
	}
	order := YearFirst
	if m.orders != 0 {
		order = dateOrders[m.orders/2]
	}
	seconds, _ := m.unix(order)
	return (seconds - float64(a.Origin.Unix()) - float64(a.Origin.Nanosecond())/1e9) / a.seconds(), nil
}
