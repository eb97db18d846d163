package data

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
)

func decimals() []table.Decimal {
	return []table.Decimal{"", table.DecimalPoint, table.DecimalComma}
}

func dateOrders() []table.DateOrder {
	return []table.DateOrder{"", table.DayFirst, table.MonthFirst, table.YearFirst}
}

func (f *form) chooseRole(role table.Role, i int) {
	switch columns := f.columnsFor(role); {
	case role.Key == table.Subject && i == len(columns):
		f.doc.SetSubjects(analysis.SeekSubjects)
	case role.Key == table.Subject && i == 0:
		f.doc.SetSubjects(analysis.NoSubjects)
	default:
		f.doc.SetColumns(f.doc.State().Columns.With(role.Key, columns[i]))
	}
}

func (f *form) chooseSheet(i int) {
	f.doc.Reread(table.Options{Sheet: strconv.Itoa(i + 1), Missing: f.doc.State().Options.Missing})
}

func (f *form) chooseDecimal(i int) {
	options := f.doc.State().Options
	options.Decimal = decimals()[i]
	f.doc.Reread(options)
}

func (f *form) chooseDateOrder(i int) {
	options := f.doc.State().Options
	options.DateOrder = dateOrders()[i]
	f.doc.Reread(options)
}

func (f *form) applyMissing() {
	options := f.shown.Options
	options.Missing = strings.Fields(strings.ReplaceAll(f.missing.Text, ";", " "))
	if !slices.Equal(options.Missing, f.shown.Options.Missing) {
		f.doc.Reread(options)
		f.asked = true
	}
}

func (f *form) rangeTexts() (from, to string) {
	span, axis := f.shown.XRange, f.shown.XAxis()
	if span == nil {
		return "", ""
	}
	return document.WriteValue(span.Low, axis), document.WriteValue(span.High, axis)
}

func (f *form) applyRange() {
	if from, to := f.rangeTexts(); from == f.from.Text && to == f.to.Text {
		return
	}
	span, err := document.ParseRange(f.from.Text, f.to.Text, f.shown.XAxis())
	if err != nil {
		f.doc.Fail(fmt.Errorf("the range of x: %w", err))
		return
	}
	f.doc.Restrict(span)
}
