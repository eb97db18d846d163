package value

import "strings"

// Lengths of time, in seconds.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
)

// cutTime reads h:mm, h:mm:ss.f or m:ss.f, then AM or PM, then a zone.
func (m *Moment) cutTime(text string) (rest string, ok bool) {
	const mostDigits = 6
	hours, digits := LeadingInteger(text)
	m.Hours = hours
	m.Seconds = float64(hours) * Hour
	if rest, ok = m.cutFields(text[digits:]); !ok {
		return "", false
	}
	if rest, ok = m.cutFraction(rest); !ok {
		return "", false
	}
	rest = m.cutMeridiem(strings.TrimLeft(rest, " \u202f"), hours)
	m.East, rest = cutZone(rest)
	m.Seconds -= float64(m.East)
	return rest, digits <= mostDigits
}

// cutFields reads the minutes and seconds that follow the hours.
func (m *Moment) cutFields(text string) (rest string, ok bool) {
	rest = text
	step := float64(Hour)
	for m.Fields = 1; m.Fields < 3 && strings.HasPrefix(rest, ":"); m.Fields++ {
		number, digits := LeadingInteger(rest[1:])
		rest = rest[1+digits:]
		isRatio := digits == 1 && m.Fields == 1 && !strings.HasPrefix(rest, ":") // 1:5
		if digits < 1 || digits > 2 || isRatio || number > 60 {
			return "", false
		}
		step /= 60
		m.Seconds += float64(number) * step
	}
	return rest, true
}

// cutFraction reads the fraction of a second, if there is one.
func (m *Moment) cutFraction(text string) (rest string, ok bool) {
	if len(text) >= 4 && text[0] == ':' && CountDigits(text[:4]) == 3 { // milliseconds; two digits would be frames
		text = "." + text[1:]
	}
	marked := strings.HasPrefix(text, ".") || strings.HasPrefix(text, ",") && m.Fields == 3
	if !marked || !StartsWithDigit(text[1:]) {
		return text, true
	}
	if m.Fields == 2 { // 12:34.5 can only be minutes and seconds
		m.Seconds /= 60
		m.Hours /= 60
		m.Fields = 3
	}
	fraction, end, _ := LeadingNumber(text, 0, text[0])
	m.Seconds += fraction
	return text[end:], end > 0 && fraction < 1
}

// cutMeridiem reads AM or PM, if it is there, after a time with the given hours.
func (m *Moment) cutMeridiem(text string, hours int) (rest string) {
	word := LeadingLetters(text)
	afternoon := strings.EqualFold(word, "pm")
	if !afternoon && !strings.EqualFold(word, "am") {
		return text
	}
	if hours == 12 {
		m.Seconds -= 12 * Hour
	}
	if afternoon && hours <= 12 {
		m.Seconds += 12 * Hour
	}
	m.Fields = 3
	return strings.TrimLeft(text[len(word):], " ")
}

// OnTheHour reads a number such as 2pm as seconds since midnight. Only its column can say that it is not picometres.
func (n Number) OnTheHour() (seconds float64, ok bool) {
	hours := int(n.Value)
	m := Moment{Seconds: n.Value * Hour}
	ok = n.Unit != "" && m.cutMeridiem(n.Unit, hours) == "" && float64(hours) == n.Value && hours >= 1 && hours <= 12
	return m.Seconds, ok
}

// zones gives the hours east of UTC. Package time knows no abbreviation but the local zone's.
var zones = map[string]int{
	"": 0, "Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2,
	"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}

// cutZone reads a zone, if there is one, as seconds east of UTC.
func cutZone(text string) (offset int, rest string) {
	if text == "" {
		return 0, ""
	}
	word := LeadingLetters(text)
	hours, known := zones[word]
	if !known {
		return 0, text
	}
	rest = text[len(word):]
	west := strings.HasPrefix(rest, "-")
	if signed := west || strings.HasPrefix(rest, "+"); !signed || !StartsWithDigit(rest[1:]) {
		return hours * Hour, rest
	}

	hours, digits := LeadingInteger(rest[1:])
	rest = rest[1+digits:]
	minutes := 0
	if digits > 2 { // +0130
		hours, minutes = hours/100, hours%100
	} else if strings.HasPrefix(rest, ":") {
		minutes, digits = LeadingInteger(rest[1:])
		rest = rest[1+digits:]
	}
	if hours > 14 || minutes > 59 {
		return 0, text
	}
	if isZoneName(strings.TrimPrefix(rest, " ")) { // it adds nothing to the offset
		rest = ""
	}
	offset = hours*Hour + minutes*Minute
	if west {
		offset = -offset
	}
	return offset, rest
}

func isZoneName(text string) bool {
	return len(text) >= 3 && text == strings.ToUpper(LeadingLetters(text)) && Month(text) == 0
}
