package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// doubt returns the ambiguity in a column, if it has one, or else a note on a reading that may surprise.
func (s *scanner) doubt(r *rows, column int, all *tally) (ambiguity *value.AmbiguityError, note string) {
	t, c := &r.tallies[column], s.conventions[column]
	switch {
	case c.holds == numbers:
		return s.markDoubt(r, column, all)
	case c.holds == dates:
		return s.dateDoubt(r, column, s.ordersOf(t, all)), ""
	case t.shortHours == 0:
		return nil, ""
	case c.minutes:
		return nil, "times such as 12:34 were read as minutes and seconds"
	}
	return nil, "times such as 12:34 were read as hours and minutes"
}

func (s *scanner) markDoubt(r *rows, column int, all *tally) (ambiguity *value.AmbiguityError, note string) {
	t, mark := &r.tallies[column], s.conventions[column].mark
	_, shown := s.markOf(t, all)
	loose := value.LooseComma
	if mark == ',' || t.forms[value.LooseComma] == 0 {
		loose = value.LoosePoint
	}
	asExpected := shown && mark == '.' && loose == value.LoosePoint
	if t.forms[loose] == 0 || asExpected {
		if t.forms[value.SurePoint] > 0 && t.forms[value.SureComma] > 0 && s.options.Decimal == "" {
			return nil, "some numbers have a decimal point and some a decimal comma"
		}
		return nil, ""
	}

	line, cell := s.findCell(r, column, func(cell string) bool { return formOf(cell) == loose })
	as := func(mark byte) string { return tree.Decimal(value.ReadNumber(value.WithoutRemark(cell), mark).Value) }
	switch {
	case shown && s.options.Decimal != "":
		return nil, ""
	case shown:
		return nil, fmt.Sprintf("%s was read as %s, as the file's other numbers imply", value.Quote(cell), as(mark))
	case loose == value.LoosePoint && s.separator != ';' && !s.groupsWithPoints(r, column):
		return nil, ""
	}
	readings := []value.Reading{
		{Value: string(value.DecimalPoint), Meaning: as('.')},
		{Value: string(value.DecimalComma), Meaning: as(',')},
	}
	return &value.AmbiguityError{Line: line, Cell: cell, Setting: value.SettingDecimal, Readings: readings}, ""
}

func formOf(cell string) value.Form { return value.ReadNumber(value.WithoutRemark(cell), '.').Form }

// groupsWithPoints reports whether a column has the likes of both 950 and 1.100. A program that printed
// three decimals would print them for both.
func (s *scanner) groupsWithPoints(r *rows, column int) bool {
	isHundreds := func(cell string) bool { return value.CountDigits(cell) == 3 && formOf(cell) == value.Unmarked }
	isPadded := func(cell string) bool { return strings.HasSuffix(cell, "0") && formOf(cell) == value.LoosePoint }
	hasWhole := r.tallies[column].forms[value.Unmarked] > 0
	return hasWhole && s.hasCell(r, column, isHundreds) && s.hasCell(r, column, isPadded)
}

func (s *scanner) dateDoubt(r *rows, column int, orders []value.DateOrder) *value.AmbiguityError {
	if len(orders) < 2 {
		return nil
	}
	line, cell := s.findCell(r, column, func(cell string) bool {
		readings := dateReadings(cell, orders)
		return slices.ContainsFunc(readings, func(r value.Reading) bool { return r.Meaning != readings[0].Meaning })
	})
	if line == 0 {
		return nil
	}
	readings := dateReadings(cell, orders)
	return &value.AmbiguityError{Line: line, Cell: cell, Setting: value.SettingDateOrder, Readings: readings}
}

func dateReadings(cell string, orders []value.DateOrder) []value.Reading {
	m, ok := value.ReadMoment(cell)
	if !ok || !m.Unordered() {
		return nil
	}
	var readings []value.Reading
	for _, order := range orders {
		if date, exists := value.Date(m.Parts, order); exists {
			readings = append(readings, value.Reading{Value: string(order), Meaning: date.Format("2 January 2006")})
		}
	}
	return readings
}
