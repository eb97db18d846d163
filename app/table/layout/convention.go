package layout

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/pithfit/pith/app/table/value"
)

// content is the sort of value in a column.
type content uint8

const (
	numbers content = iota
	dates
	clocks
)

// convention is how the cells of one column are written.
type convention struct {
	holds   content
	mark    byte   // the decimal mark, where a cell could have either
	unit    string // what its numbers have beside them, such as % or $
	order   value.DateOrder
	minutes bool // 12:34 is minutes and seconds
}

// only returns a value if it is of the sort that the column holds, and otherwise NaN.
func (c *convention) only(sort content, v float64) float64 {
	if c.holds != sort {
		return math.NaN()
	}
	return v
}

// allowsUnit reports whether a number has the column's unit. A zero needs none, and nor does money.
func (c *convention) allowsUnit(n value.Number) bool {
	return n.Unit == c.unit || n.Unit == "" && (n.Value == 0 || value.IsCurrency(c.unit))
}

// decide chooses each column's convention from the evidence in the column, or else in the whole table.
func (s *scanner) decide(tallies []tally) []convention {
	all := pooled(tallies)
	conventions := make([]convention, len(tallies))
	for i := range tallies {
		t, c := &tallies[i], &conventions[i]
		c.mark, _ = s.markOf(t, all)
		c.order = s.ordersOf(t, all)[0]
		switch {
		case t.dates > t.numbers() && t.dates >= max(t.clocks, t.text):
			c.holds = dates
		case t.clocks+t.hours() > t.numbers()-t.hours() && t.clocks+t.hours() >= t.text:
			c.holds = clocks
			passesDay := t.shortHours > 24+1
			passesLongForm := t.longHours > 0 && t.shortHours > t.longHours+1 // 59:00, then 1:00:30
			c.minutes = passesDay || passesLongForm
		default:
			c.unit, _ = t.commonUnit()
		}
	}
	return conventions
}

// markOf returns a column's decimal mark, and whether anything shows it.
func (s *scanner) markOf(t, all *tally) (mark byte, shown bool) {
	// An unquoted comma cannot be in a number of a comma-separated file, and a workbook's own numbers have points.
	pointed := s.separator == ',' && t.forms[value.SureComma] == 0 || s.isStored()
	hasLooseCommas := t.forms[value.LooseComma] > 0
	switch {
	case pointed && !hasLooseCommas && (s.isStored() || s.options.Decimal == ""):
		return '.', true
	case s.options.Decimal == value.DecimalComma:
		return ',', true
	case s.options.Decimal == value.DecimalPoint:
		return '.', true
	}
	for _, evidence := range []*tally{t, all} {
		points, commas := evidence.forms[value.SurePoint], evidence.forms[value.SureComma]
		if pointed && evidence == all {
			points += all.forms[value.LoosePoint]
		}
		switch {
		case commas > 0 && points == 0:
			return ',', true
		case points > 0 && commas == 0:
			return '.', true
		case points > 0:
			return '.', !hasLooseCommas // mixed marks leave 1,234 in doubt
		}
	}
	return '.', false
}

// ordersOf returns the orders that read the most of a column's dates. There is at least one.
func (s *scanner) ordersOf(t, all *tally) []value.DateOrder {
	if s.options.DateOrder != "" || t.unordered == 0 {
		return []value.DateOrder{cmp.Or(s.options.DateOrder, value.DayFirst)}
	}
	// 24/03/04 starts with its year only if that changes less than its other end does.
	yearCouldLead := bits.OnesCount64(t.firstParts) < bits.OnesCount64(t.lastParts)
	own := likeliestOrders(t, yearCouldLead)
	pooled := likeliestOrders(all, yearCouldLead)
	agreed := slices.DeleteFunc(pooled, func(order value.DateOrder) bool { return !slices.Contains(own, order) })
	if len(agreed) > 0 {
		return agreed
	}
	return own
}

// likeliestOrders lists the orders that read the most dates. Unless the year could lead, that order must
// read more than the others do.
func likeliestOrders(t *tally, yearCouldLead bool) []value.DateOrder {
	counts := t.orders
	yearFirst := slices.Index(value.DateOrders[:], value.YearFirst)
	if !yearCouldLead && slices.Max(counts[:yearFirst]) >= counts[yearFirst] {
		counts[yearFirst] = 0
	}
	var orders []value.DateOrder
	for i, order := range value.DateOrders {
		if counts[i] == slices.Max(counts[:]) {
			orders = append(orders, order)
		}
	}
	return orders
}
