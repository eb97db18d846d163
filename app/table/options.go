package table

import (
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
)

// Options say what a source cannot say for itself. The zero value suits nearly every file.
type Options struct {
	Sheet     string   // a name, or a position from 1; by default the first with a table
	Missing   []string // values that mean "no value", such as -99.99
	Decimal   Decimal
	DateOrder DateOrder
	Plate     Plate

	// Wanted is the columns that will be asked for, if they are known. Their headings pick among the tables and
	// sheets of a source, and the group's column keeps its text.
	Wanted Choice

	// OnlyWanted promises that no other column will name groups, which spares a second pass over the source.
	OnlyWanted bool
}

func (o Options) forLayout() layout.Options {
	return layout.Options{Missing: o.Missing, Decimal: o.Decimal, DateOrder: o.DateOrder}
}

type (
	// Setting names the option that settles an ambiguity.
	Setting = value.Setting
	// Decimal is the mark before a number's fraction. If it is empty, the file decides.
	Decimal = value.Decimal
	// DateOrder is the order of the parts of a date. If it is empty, the file decides.
	DateOrder = value.DateOrder
)

// The settings' names and values.
const (
	SettingDecimal = value.SettingDecimal
	DecimalPoint   = value.DecimalPoint
	DecimalComma   = value.DecimalComma

	SettingDateOrder = value.SettingDateOrder
	DayFirst         = value.DayFirst
	MonthFirst       = value.MonthFirst
	YearFirst        = value.YearFirst
)

// With returns the options with one setting changed, as an [AmbiguityError] offers.
func (o Options) With(setting Setting, chosen string) Options {
	switch setting {
	case SettingDecimal:
		o.Decimal = Decimal(chosen)
	case SettingDateOrder:
		o.DateOrder = DateOrder(chosen)
	}
	return o
}

// Validate returns a [ChoiceError] if a setting has an unknown value.
func (o Options) Validate() error {
	switch o.Decimal {
	case "", DecimalPoint, DecimalComma:
	default:
		return &ChoiceError{"the decimal mark is point or comma, not " + value.Quote(string(o.Decimal))}
	}
	switch o.DateOrder {
	case "", DayFirst, MonthFirst, YearFirst:
	default:
		return &ChoiceError{"the date order is dmy, mdy or ymd, not " + value.Quote(string(o.DateOrder))}
	}
	return nil
}
