package table

import "fmt"

// Options say what a source cannot say for itself. The zero value suits nearly every file.
type Options struct {
	Sheet     string    `json:"sheet,omitempty"`   // a name, or a position from 1; by default the first with a table
	Missing   []string  `json:"missing,omitempty"` // values that mean "no value", such as -99.99
	Decimal   Decimal   `json:"decimal,omitempty"`
	DateOrder DateOrder `json:"dateOrder,omitempty"`
}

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

// With returns the options with one setting changed, as an [AmbiguityError] offers.
func (o Options) With(setting Setting, value string) Options {
	switch setting {
	case SettingDecimal:
		o.Decimal = Decimal(value)
	case SettingDateOrder:
		o.DateOrder = DateOrder(value)
	}
	return o
}

// Validate returns a [ChoiceError] if a setting has an unknown value.
func (o Options) Validate() error {
	if o.Decimal != "" && o.Decimal != DecimalPoint && o.Decimal != DecimalComma {
		return &ChoiceError{fmt.Sprintf("the decimal mark is point or comma, not %s", quote(string(o.Decimal)))}
	}
	if o.DateOrder != "" && o.DateOrder != DayFirst && o.DateOrder != MonthFirst && o.DateOrder != YearFirst {
		return &ChoiceError{fmt.Sprintf("the date order is dmy, mdy or ymd, not %s", quote(string(o.DateOrder)))}
	}
	return nil
}
