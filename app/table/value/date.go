package value

import (
	"slices"
	"strings"
	"time"
)

// DateOrders lists the orders by their place in [Moment.Orders].
var DateOrders = [...]DateOrder{DayFirst, MonthFirst, YearFirst}

// The places in DateOrders.
const (
	dayFirstAt = iota
	monthFirstAt
)

// Moment is a cell that holds a date, a time of day, or both.
type Moment struct {
	Dated bool
	Parts [3]int // the date's numbers: year, month and day, or as written if it is Unordered

	// Orders says in which of DateOrders the parts make a date, if the cell does not show its own order.
	Orders [len(DateOrders)]bool

	Seconds float64 // after midnight UTC
	East    int     // the seconds by which its zone is ahead of UTC
	Hours   int     // the first number of the time
	Fields  int     // 2 for 12:34, 3 for 12:34:56 and for any time that cannot be minutes and seconds
}

// Unordered reports whether the cell is a date such as 03/04/2024, which does not show its order.
func (m *Moment) Unordered() bool { return m.Orders != [len(DateOrders)]bool{} }

// Unix returns the seconds since 1970, or since midnight if there is no date.
func (m *Moment) Unix(order DateOrder) (seconds float64, ok bool) {
	if !m.Dated {
		return m.Seconds, true
	}
	if !m.Unordered() {
		order = YearFirst
	}
	date, ok := Date(m.Parts, order)
	return float64(date.Unix()) + m.Seconds, ok
}

// Date is the midnight at which a day starts, and whether the calendar has that day.
func Date(parts [3]int, order DateOrder) (time.Time, bool) {
	y, m, d := parts[0], parts[1], parts[2]
	switch order {
	case DayFirst:
		d, m, y = parts[0], parts[1], parts[2]
	case MonthFirst:
		m, d, y = parts[0], parts[1], parts[2]
	}
	const pivot = 69 // of POSIX
	if y < pivot {
		y += 2000
	} else if y < 100 {
		y += 1900
	}
	date := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	const inEveryMonth = 28
	hasDay := d >= 1 && (d <= inEveryMonth || d <= 31 && date.Day() == d)
	return date, m >= 1 && m <= 12 && hasDay
}

// dateWords is a cell taken apart, before it is known which number is which.
type dateWords struct {
	numbers, digits [3]int
	count           int
	month           int  // if it is given by name
	mark            byte // what follows the first number
}

// ReadMoment reads a date with its parts in any order, as numbers or with the month's English name,
// and a time with its zone.
func ReadMoment(cell string) (m Moment, ok bool) {
	const shortest, longest = len("1:00"), 48
	if len(cell) < shortest || len(cell) > longest || !IsDigit(cell[0]) && CountDigits(cell) < 3 {
		return m, false
	}
	cell = extended(cell)
	var w dateWords
	for rest := cell; rest != ""; {
		number, digits := LeadingInteger(rest)
		after := rest[digits:]
		couldBeTime := digits > 0 && m.Fields == 0
		switch {
		case couldBeTime && strings.HasPrefix(after, ":"):
			rest, ok = m.cutTime(rest)
		case couldBeTime && w.count == 3 && strings.Count(rest, ".") >= 2: // 10.05.00 after a date
			rest = strings.Replace(rest, ".", ":", 2)
			ok = rest[digits] == ':'
		case couldBeTime && w.count == 0 && strings.HasPrefix(after, " day"): // 2 days 10:05:00
			rest, ok = m.cutTime(strings.TrimLeft(after[len(" day"):], "s, "))
			m.Seconds += float64(number) * Day
			return m, ok && rest == "" && m.Fields == 3 && IsDigit(cell[0])
		case (digits == 1 || digits == 2 || digits == 4) && w.count < 3:
			ok = w.addNumber(number, digits, after)
			rest = after
		case IsLetter(rest[0]):
			rest, ok = w.cutWord(rest)
		default:
			ok = len(rest) < len(cell) && strings.IndexByte(" -/.,_", rest[0]) >= 0
			rest = rest[1:]
		}
		if !ok {
			return m, false
		}
	}
	if w.count == 0 && w.month == 0 {
		return m, m.Fields > 0
	}
	m.Dated = true
	return m, m.setDate(&w)
}

// addNumber takes a part of the date, and reports whether the text after it can be more of a date.
func (w *dateWords) addNumber(number, digits int, after string) bool {
	w.numbers[w.count] = number
	w.digits[w.count] = digits
	w.count++
	if w.count == 1 && after != "" {
		w.mark = after[0]
	}
	isPair := w.count == 2 && w.month == 0 && strings.HasPrefix(after, ",") // 4.5,8 is two numbers
	return !isPair
}

// cutWord takes a month, a quarter, or a word that adds nothing to a date from the start of text.
func (w *dateWords) cutWord(text string) (rest string, ok bool) {
	word := LeadingLetters(text)
	rest = text[len(word):]
	if word == "Q" && w.month == 0 && rest != "" && rest[0] >= '1' && rest[0] <= '4' {
		w.month = 3*int(rest[0]-'1') + 1
		return rest[1:], true
	}
	if w.count > 0 && slices.Contains([]string{"T", "st", "nd", "rd", "th"}, word) {
		return rest, true
	}
	if month := Month(word); month > 0 && w.month == 0 {
		w.month = month
		return rest, true
	}
	return rest, IsWeekday(word)
}

// extended rewrites 20240304T140500Z, the basic format of ISO 8601, with its hyphens and colons.
func extended(cell string) string {
	const middle, size = len("20240304"), len("20240304T1405")
	if len(cell) < size || cell[middle] != 'T' && cell[middle] != '_' || CountDigits(cell[:size]) != size-1 {
		return cell
	}
	rest := cell[size:]
	if StartsWithDigit(rest) {
		rest = ":" + rest
	}
	return cell[:4] + "-" + cell[4:6] + "-" + cell[6:11] + ":" + cell[11:size] + rest
}

func (m *Moment) setDate(w *dateWords) bool {
	n, digits := w.numbers, w.digits
	named := w.month > 0
	joined := w.mark == '-' || w.mark == '/' || w.mark == '.' && w.count == 3
	switch {
	case named && w.count == 1 && digits[0] == 4: // Mar 2024
		m.Parts = [3]int{n[0], w.month, 1}
	case named && w.count == 2 && digits[0] == 4: // 2024 Mar 4
		m.Parts = [3]int{n[0], w.month, n[1]}
	case named && w.count == 2 && digits[1] > 1: // 4 Mar 24
		m.Parts = [3]int{n[1], w.month, n[0]}
	case named || !joined:
		return false
	case w.count == 2 && digits[0] == 4 && digits[1] == 2: // 2024-03
		m.Parts = [3]int{n[0], n[1], 1}
	case w.count == 2 && digits[1] == 4 && w.mark == '/': // 3/2024
		m.Parts = [3]int{n[1], n[0], 1}
	case w.count == 3 && digits[0] == 4: // 2024-03-04
		m.Parts = n
	case w.count == 3 && digits[2] > 1: // 03/04/24
		m.setUnordered(w)
		return m.Unordered()
	default:
		return false
	}
	_, ok := Date(m.Parts, YearFirst)
	return ok
}

func (m *Moment) setUnordered(w *dateWords) {
	m.Parts = w.numbers
	yearCouldLead := w.digits[0] == 2 && w.digits[2] == 2
	for i, order := range DateOrders {
		_, exists := Date(m.Parts, order)
		m.Orders[i] = exists && (order != YearFirst || yearCouldLead)
	}
	if w.mark == '.' && m.Orders[dayFirstAt] { // where dates have points, the month is in the middle
		m.Orders[monthFirstAt] = false
	}
}

// Month is the number of the month whose English name word spells or abbreviates, or 0.
func Month(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

// IsWeekday reports whether a word spells or abbreviates the English name of a day.
func IsWeekday(word string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}
