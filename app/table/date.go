package table

import (
	"strings"
	"time"
)

// dateOrders lists the orders by their bit in moment.orders.
var dateOrders = [...]DateOrder{DayFirst, MonthFirst, YearFirst}

const monthNames = "january february march april may june july august september october november december"

// moment is a cell that holds a date, a time of day, or both.
type moment struct {
	dated   bool
	parts   [3]int  // the date's numbers: year, month and day, or as written if orders is set
	orders  uint8   // the orders in which parts make a date, if the cell does not show its own
	seconds float64 // after midnight UTC
	hours   int     // the first number of the time
	fields  int     // 2 for 12:34, 3 for 12:34:56 and for any time that cannot be minutes and seconds
}

// unix returns the seconds since 1970, or since midnight if there is no date.
func (m *moment) unix(order DateOrder) (seconds float64, ok bool) {
	if !m.dated {
		return m.seconds, true
	}
	if m.orders == 0 {
		order = YearFirst
	}
	date, ok := civil(m.parts, order)
	return float64(date.Unix()) + m.seconds, ok
}

func civil(parts [3]int, order DateOrder) (time.Time, bool) {
	y, m, d := parts[0], parts[1], parts[2]
	switch order {
	case DayFirst:
		y, d = d, y
	case MonthFirst:
		y, m, d = d, y, m
	}
	if y < 69 { // the pivot of POSIX
		y += 2000
	} else if y < 100 {
		y += 1900
	}
	date := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	return date, m >= 1 && m <= 12 && d >= 1 && (d <= 28 || d <= 31 && date.Day() == d)
}

// dateWords is a cell taken apart, before it is known which number is which.
type dateWords struct {
	numbers, digits [3]int
	count           int
	month           int  // if it is given by name
	mark            byte // what follows the first number
}

// readMoment reads a date with its parts in any order, as numbers or with the month's English name,
// and a time with its zone.
func readMoment(cell string) (m moment, ok bool) {
	if len(cell) < 4 || len(cell) > 48 || !isDigit(cell[0]) && countDigits(cell) < 3 {
		return m, false
	}
	cell = extended(cell)
	var w dateWords
	for rest := cell; rest != ""; {
		value, digits := cutInteger(rest)
		word := leadingLetters(rest)
		switch {
		case digits > 0 && digits < len(rest) && rest[digits] == ':' && m.fields == 0:
			if rest, ok = m.cutTime(rest); !ok {
				return m, false
			}
		case digits > 0 && w.count == 3 && m.fields == 0 && strings.Count(rest, ".") >= 2: // 10.05.00 after a date
			rest = strings.Replace(rest, ".", ":", 2)
			if rest[digits] != ':' {
				return m, false
			}
		case digits > 0 && w.count == 0 && m.fields == 0 && strings.HasPrefix(rest[digits:], " day"): // 2 days 10:05:00
			rest, ok = m.cutTime(strings.TrimLeft(rest[digits+len(" day"):], "s, "))
			m.seconds += float64(value) * day
			return m, ok && rest == "" && m.fields == 3 && isDigit(cell[0])
		case digits > 0 && digits <= 4 && digits != 3 && w.count < 3:
			w.numbers[w.count], w.digits[w.count], rest = value, digits, rest[digits:]
			if w.count++; w.count == 1 && rest != "" {
				w.mark = rest[0]
			} else if w.count == 2 && w.month == 0 && strings.HasPrefix(rest, ",") { // 4.5,8 is two numbers
				return m, false
			}
		case word == "Q" && len(rest) > 1 && rest[1] >= '1' && rest[1] <= '4' && w.month == 0:
			w.month, rest = 3*int(rest[1]-'1')+1, rest[2:]
		case word != "":
			month := nameIndex(word, monthNames)
			filler := w.count > 0 && (word == "T" || word == "st" || word == "nd" || word == "rd" || word == "th")
			if month > 0 && w.month == 0 {
				w.month = month
			} else if !filler && nameIndex(word, "monday tuesday wednesday thursday friday saturday sunday") == 0 {
				return m, false
			}
			rest = rest[len(word):]
		case len(rest) < len(cell) && strings.IndexByte(" -/.,_", rest[0]) >= 0:
			rest = rest[1:]
		default:
			return m, false
		}
	}
	if w.count == 0 && w.month == 0 {
		return m, m.fields > 0
	}
	m.dated = true
	return m, m.setDate(w)
}

// extended rewrites 20240304T140500Z, the basic format of ISO 8601, with its hyphens and colons.
func extended(cell string) string {
	if len(cell) < 13 || cell[8] != 'T' && cell[8] != '_' || countDigits(cell[:13]) != 12 {
		return cell
	}
	rest := cell[13:]
	if rest != "" && isDigit(rest[0]) {
		rest = ":" + rest
	}
	return cell[:4] + "-" + cell[4:6] + "-" + cell[6:11] + ":" + cell[11:13] + rest
}

func (m *moment) setDate(w dateWords) bool {
	n, digits := w.numbers, w.digits
	switch {
	case w.month > 0 && w.count == 1 && digits[0] == 4:
		m.parts = [3]int{n[0], w.month, 1}
	case w.month > 0 && w.count == 2 && digits[0] == 4:
		m.parts = [3]int{n[0], w.month, n[1]}
	case w.month > 0 && w.count == 2 && digits[1] > 1:
		m.parts = [3]int{n[1], w.month, n[0]}
	case w.month > 0 || w.mark != '-' && w.mark != '/' && (w.mark != '.' || w.count < 3):
		return false
	case w.count == 2 && digits[0] == 4 && digits[1] == 2:
		m.parts = [3]int{n[0], n[1], 1}
	case w.count == 2 && digits[1] == 4 && w.mark == '/':
		m.parts = [3]int{n[1], n[0], 1}
	case w.count == 3 && digits[0] == 4:
		m.parts = n
	case w.count == 3 && digits[2] > 1:
		m.parts = n
		for bit, order := range dateOrders {
			if _, ok := civil(n, order); ok && (order != YearFirst || digits[0] == 2 && digits[2] == 2) {
				m.orders |= 1 << bit
			}
		}
		if w.mark == '.' && m.orders&1 != 0 { // where dates have points, the month is in the middle
			m.orders &^= 2
		}
		return m.orders != 0
	default:
		return false
	}
	_, ok := civil(m.parts, YearFirst)
	return ok
}

// cutTime reads h:mm, h:mm:ss.f or m:ss.f, then AM or PM, then a zone.
func (m *moment) cutTime(text string) (rest string, ok bool) {
	hours, digits := cutInteger(text)
	rest = text[digits:]
	total, step := float64(hours)*hour, float64(hour)
	for m.hours, m.fields = hours, 1; m.fields < 3 && strings.HasPrefix(rest, ":"); m.fields++ {
		value, digits := cutInteger(rest[1:])
		if digits != 2 && (digits != 1 || m.fields == 1 && !strings.HasPrefix(rest[2:], ":")) || value > 60 {
			return "", false
		}
		step /= 60
		total, rest = total+float64(value)*step, rest[1+digits:]
	}
	if len(rest) >= 4 && rest[0] == ':' && countDigits(rest[:4]) == 3 { // milliseconds; two digits would be frames
		rest = "." + rest[1:]
	}
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',' && m.fields == 3) && isDigit(rest[1]) {
		fraction, end, _ := leadingNumber(rest, 0, rest[0])
		if m.fields == 2 {
			total, m.hours, m.fields = total/60, hours/60, 3
		}
		if end == 0 || fraction >= 1 {
			return "", false
		}
		total, rest = total+fraction, rest[end:]
	}
	rest = strings.TrimLeft(rest, " \u202f")
	if word := leadingLetters(rest); strings.EqualFold(word, "am") || strings.EqualFold(word, "pm") {
		if hours == 12 {
			total -= 12 * hour
		}
		if word[0]|0x20 == 'p' && hours <= 12 {
			total += 12 * hour
		}
		rest, m.fields = strings.TrimLeft(rest[2:], " "), 3
	}
	offset, rest := cutZone(rest)
	m.seconds = total - float64(offset)
	return rest, digits <= 6
}

// cutZone reads a zone, if there is one, as seconds east of UTC.
func cutZone(text string) (offset int, rest string) {
	word := leadingLetters(text)
	switch word {
	case "", "Z", "UTC", "GMT":
	case "CET":
		offset = 1
	case "CEST":
		offset = 2
	case "EDT":
		offset = -4
	case "EST", "CDT":
		offset = -5
	case "CST", "MDT":
		offset = -6
	case "MST", "PDT":
		offset = -7
	case "PST":
		offset = -8
	default:
		return 0, text
	}
	rest = text[len(word):]
	if len(rest) < 2 || rest[0] != '+' && rest[0] != '-' || !isDigit(rest[1]) {
		return offset * hour, rest
	}
	sign := 44 - int(rest[0])
	hours, digits := cutInteger(rest[1:])
	minutes := 0
	if rest = rest[1+digits:]; digits > 2 {
		hours, minutes = hours/100, hours%100
	} else if strings.HasPrefix(rest, ":") {
		minutes, digits = cutInteger(rest[1:])
		rest = rest[1+digits:]
	}
	if hours > 14 || minutes > 59 {
		return 0, text
	}
	if name := strings.TrimPrefix(rest, " "); len(name) >= 3 && name == strings.ToUpper(leadingLetters(name)) && nameIndex(name, monthNames) == 0 {
		rest = "" // the zone's name adds nothing to its offset
	}
	return sign * (hours*hour + minutes*60), rest
}

func cutInteger(text string) (value, digits int) {
	for ; digits < len(text) && isDigit(text[digits]); digits++ {
		value = min(10*value+int(text[digits]-'0'), 1e8)
	}
	return value, digits
}

func leadingLetters(text string) string {
	i := 0
	for i < len(text) && text[i]|0x20-'a' < 26 {
		i++
	}
	return text[:i]
}

// nameIndex is the place, from 1, of the name that word spells or abbreviates, or 0.
func nameIndex(word, names string) int {
	if len(word) < 3 {
		return 0
	}
	place := 0
	for name := range strings.SplitSeq(names, " ") {
		if place++; len(word) <= len(name) && strings.EqualFold(word, name[:len(word)]) {
			return place
		}
	}
	return 0
}
