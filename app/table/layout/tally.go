package layout

import "github.com/pithfit/pith/app/table/value"

// tally counts what a column's cells show about its convention. It does not depend on the convention
// under which they were read.
type tally struct {
	forms               [value.Forms]int
	units               map[string]int
	dates, clocks, text int
	zoned               int // times in a zone other than UTC
	remarks             int // numbers with an error or a remark after them
	mornings, evenings  int // numbers such as 10am, and such as 2pm

	fullYears int                        // dates with more than two digits for the year
	unordered int                        // dates whose order does not show
	orders    [len(value.DateOrders)]int // how many of those each order can read

	// A bit for each value, modulo 64, that the first and the last part of those dates take.
	firstParts, lastParts uint64

	// One more than the largest first number of the likes of 12:34, and of 12:34:56; 0 if there are none.
	shortHours, longHours int
}

func (t *tally) add(other *tally) {
	for form, count := range other.forms {
		t.forms[form] += count
	}
	for unit, count := range other.units {
		t.countUnit(unit, count)
	}
	for i, count := range other.orders {
		t.orders[i] += count
	}
	t.dates += other.dates
	t.clocks += other.clocks
	t.text += other.text
	t.zoned += other.zoned
	t.remarks += other.remarks
	t.mornings += other.mornings
	t.evenings += other.evenings
	t.fullYears += other.fullYears
	t.unordered += other.unordered
	t.firstParts |= other.firstParts
	t.lastParts |= other.lastParts
	t.shortHours = max(t.shortHours, other.shortHours)
	t.longHours = max(t.longHours, other.longHours)
}

func (t *tally) countUnit(unit string, count int) {
	if t.units == nil {
		t.units = map[string]int{}
	}
	t.units[unit] += count
}

func (t *tally) countHour(seconds float64) {
	if seconds < 12*value.Hour {
		t.mornings++
	} else {
		t.evenings++
	}
}

// hours counts the numbers that are times of day. With nothing but the likes of 2pm, they may be picometres.
func (t *tally) hours() int {
	if t.mornings+t.clocks == 0 {
		return 0
	}
	return t.mornings + t.evenings
}

func (t *tally) countMoment(m *value.Moment) {
	if m.East != 0 {
		t.zoned++
	}
	switch {
	case m.Dated:
		t.dates++
		if max(m.Parts[0], m.Parts[2]) >= 100 {
			t.fullYears++
		}
	case m.Fields == 2:
		t.clocks++
		t.shortHours = max(t.shortHours, m.Hours+1)
	default:
		t.clocks++
		t.longHours = max(t.longHours, m.Hours+1)
	}
	if !m.Unordered() {
		return
	}
	t.unordered++
	for i, possible := range m.Orders {
		if possible {
			t.orders[i]++
		}
	}
	t.firstParts |= 1 << (m.Parts[0] % 64)
	t.lastParts |= 1 << (m.Parts[2] % 64)
}

func (t *tally) numbers() int {
	count := 0
	for _, n := range t.forms {
		count += n
	}
	return count
}

// isWhole reports whether there are numbers, and none has a decimal mark.
func (t *tally) isWhole() bool { return t.numbers() > 0 && t.forms[value.Unmarked] == t.numbers() }

// commonUnit is the unit that most of the numbers have, or a currency that any has. It counts the numbers
// that have another.
func (t *tally) commonUnit() (unit string, others int) {
	for u, count := range t.units {
		others += count
		if most := t.units[unit]; count > most || count == most && u < unit {
			unit = u
		}
	}
	if count := t.units[unit]; 2*count > t.numbers() || value.IsCurrency(unit) {
		return unit, others - count
	}
	return "", others
}

// pooled adds up the tallies of the columns that are not mostly text.
func pooled(tallies []tally) *tally {
	all := &tally{}
	for i := range tallies {
		if t := &tallies[i]; t.text <= t.numbers()+t.dates {
			all.add(t)
		}
	}
	return all
}
