package axis

import "regexp"

var calendarHeading = regexp.MustCompile(`(?i)year|date|time|jahr|ann[eéo]|año|^yr$`)

// AreSurelyYears is [AreYears] under a heading that says so. One such as T or x may be a temperature.
func AreSurelyYears(heading string, low, high float64) bool {
	return AreYears(heading, low, high) && calendarHeading.MatchString(heading)
}
