package value

import (
	"fmt"
	"strings"
)

// Decimal is the mark before a number's fraction. If it is empty, the file decides.
type Decimal string

// The decimal marks.
const (
	DecimalPoint Decimal = "point"
	DecimalComma Decimal = "comma"
)

// DateOrder is the order of the parts of a date such as 03/04/2024. If it is empty, the file decides.
type DateOrder string

// The orders of a date.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

// Setting names the option that settles an ambiguity.
type Setting string

// The settings, spelt as the command line's flags are.
const (
	SettingDecimal   Setting = "decimal"
	SettingDateOrder Setting = "date-order"
)

// AmbiguityError reports a cell that can be read two ways, with nothing in the file to decide it.
type AmbiguityError struct {
	Line     int
	Cell     string
	Setting  Setting
	Readings []Reading
}

// Reading is one way to read an ambiguous cell.
type Reading struct {
	Value   string // of the setting: "comma", "dmy"
	Meaning string // what the cell then is: "1.234", "3 April 2024"
}

func (e *AmbiguityError) Error() string {
	var meanings []string
	for _, reading := range e.Readings {
		meanings = append(meanings, reading.Meaning)
	}
	return fmt.Sprintf("line %d: %s could be %s, and nothing in the file decides it",
		e.Line, Quote(e.Cell), strings.Join(meanings, " or "))
}
