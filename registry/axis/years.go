package axis

import (
	"github.com/pithfit/pith/registry/lazy"
)

var (
	yearHeading = lazy.Regexp(`(?i)year|date|time|decimal|jahr|jaar|ann[eéo]|año|год|年|^(yr|fy|ano|år|rok|season|vintage|cohort)$`)
	bareHeading = lazy.Regexp(`(?i)^(t|x|column \d+|)$`)
)

// AreYears reports whether plain numbers from low to high, under some heading, may be years of the calendar.
func AreYears(heading string, low, high float64) bool {
	return low >= 1500 && high <= 2200 && (yearHeading().MatchString(heading) || bareHeading().MatchString(heading))
}

// AreSurelyYears is [AreYears] under a heading that says so. One such as T or x may be a temperature.
func AreSurelyYears(heading string, low, high float64) bool {
	return AreYears(heading, low, high) && yearHeading().MatchString(heading)
}
