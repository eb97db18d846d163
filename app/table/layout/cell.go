package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

func (s *scanner) isSentinel(cell string) bool {
	return slices.ContainsFunc(s.options.Missing, func(m string) bool { return strings.EqualFold(value.Trim(m), cell) })
}

func (s *scanner) isMissing(cell string) bool { return value.IsMissing(cell) || s.isSentinel(cell) }

// readCell returns the value of a cell that is not empty, or NaN, and counts it in the tally.
func (s *scanner) readCell(cell grid.Cell, c *convention, t *tally) float64 {
	if len(s.options.Missing) > 0 && s.isSentinel(cell.Text) {
		return math.NaN()
	}
	switch cell.Type {
	case grid.Number:
		n := value.Number{Value: cell.Value, Form: value.Unmarked}
		if strings.Contains(cell.Text, ".") {
			n.Form = value.SurePoint
		}
		return s.acceptNumber(n, c, t)
	case grid.Time:
		t.dates++
		t.fullYears++
		return c.only(dates, cell.Value)
	case grid.Duration:
		t.countMoment(&value.Moment{Hours: int(cell.Value / value.Hour), Fields: 3})
		return c.only(clocks, cell.Value)
	}
	return s.readWritten(cell.Text, c, t)
}

// readWritten tries first what the column holds. No text is both a number and a date.
func (s *scanner) readWritten(cell string, c *convention, t *tally) float64 {
	if c.holds != numbers {
		if m, ok := value.ReadMoment(cell); ok {
			return acceptMoment(&m, c, t)
		}
	}
	number := value.WithoutRemark(cell)
	if n := value.ReadNumber(number, c.mark); n.Form != value.NotNumber {
		if len(number) < len(cell) {
			t.remarks++
		}
		return s.acceptNumber(n, c, t)
	}
	if c.holds == numbers {
		if m, ok := value.ReadMoment(cell); ok {
			return acceptMoment(&m, c, t)
		}
	}
	// A reading beyond an instrument's range, such as <0.1, is no sign of a column of text.
	outOfRange := strings.IndexAny(cell[:min(len(cell), len("≤"))], "<>≤≥") == 0
	if !outOfRange && !value.IsMissing(cell) && !value.IsLimit(cell) {
		t.text++
	}
	return math.NaN()
}

func (s *scanner) acceptNumber(n value.Number, c *convention, t *tally) float64 {
	if slices.Contains(s.sentinels, n.Value) {
		return math.NaN()
	}
	t.forms[n.Form]++
	if n.Unit != "" {
		t.countUnit(n.Unit, 1)
		if seconds, ok := n.OnTheHour(); ok {
			t.countHour(seconds)
			if c.holds == clocks {
				return seconds
			}
		}
	}
	if s.contradictsOptions(n.Form) || !c.allowsUnit(n) {
		return math.NaN()
	}
	return c.only(numbers, n.Value)
}

// contradictsOptions reports whether a number has the other decimal mark than the user gave.
func (s *scanner) contradictsOptions(form value.Form) bool {
	switch s.options.Decimal {
	case value.DecimalPoint:
		return form == value.SureComma
	case value.DecimalComma:
		return form == value.SurePoint && !s.isStored()
	}
	return false
}

func acceptMoment(m *value.Moment, c *convention, t *tally) float64 {
	t.countMoment(m)
	seconds, ok := m.Unix(c.order)
	switch {
	case !ok:
		return math.NaN()
	case m.Dated:
		return c.only(dates, seconds)
	case c.minutes && m.Fields == 2:
		return c.only(clocks, seconds/60)
	}
	return c.only(clocks, seconds)
}
