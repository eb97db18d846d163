// Package axis says what the values of an x column stand for, where they are more than plain numbers.
package axis

import (
	"math"
	"time"
)

// Axis describes one x column. The zero value is plain numbers.
type Axis struct {
	// Labels makes the column a factor: each value is the place of a label, and has neither size nor order.
	Labels []string

	// Unit, unless it is 0, makes each value a time: so many units after Origin.
	Unit   time.Duration
	Origin time.Time
	Clock  bool   // the times have no date
	Zones  []Zone // those in which the times were written, in order; nil for UTC

	// Track says that the column only tells one curve in time from another, as package series has it.
	Track bool
}

// Zone is how far a clock is ahead of UTC, from some moment on. The first of a list holds before that too.
type Zone struct {
	From, East int64 // in seconds, since 1970 and from UTC
}

// Axes has an entry for each of the first x columns. The rest are plain numbers.
type Axes []Axis

// Of describes a column.
func (a Axes) Of(column int) Axis {
	if column < len(a) {
		return a[column]
	}
	return Axis{}
}

// Factors lists the columns that hold labels.
func (a Axes) Factors() (columns []int) {
	for column, own := range a {
		if own.Labels != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

// Label is the one that a value stands for, if there is one.
func (a Axis) Label(value float64) (string, bool) {
	if value < 0 || value >= float64(len(a.Labels)) || value != math.Trunc(value) {
		return "", false
	}
	return a.Labels[int(value)], true
}
