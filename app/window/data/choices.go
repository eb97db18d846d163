package data

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/ui"
)

func decimals() []table.Decimal {
	return []table.Decimal{"", table.DecimalPoint, table.DecimalComma}
}

func dateOrders() []table.DateOrder {
	return []table.DateOrder{"", table.DayFirst, table.MonthFirst, table.YearFirst}
}

func (f *form) chooseX(i int) {
	switch {
	case i == 0:
		f.doc.SetX()
	case i <= len(f.numeric):
		f.doc.SetX(f.numeric[i-1])
	case i == len(f.numeric)+1:
		columns := f.doc.State().Columns
		columns.Sequence = true
		f.doc.SetColumns(columns)
	default:
		f.askSeveral()
	}
}

func (f *form) askSeveral() {
	d, columns := f.dialogs.New("Several x columns"), f.doc.State().Columns
	checks, chosen := ui.Column(0), map[int]bool{}
	for _, column := range f.numeric {
		if column == columns.Y {
			continue
		}
		chosen[column] = slices.Contains(columns.X, column)
		checks.Add(&widget.Check{Text: f.y.Options[column], Checked: chosen[column], OnChanged: func(on bool) {
			chosen[column] = on
			f.dialogs.Canvas.Unfocus() // a check would swallow Enter
		}})
	}
	content := ui.Column(0, ui.Paragraph("Formulas call them x1, x2 and so on, in this order."), ui.Capped(320, checks))
	d.Show(420, 0, content, d.Cancel(), d.Then("Use", func() {
		f.doc.SetX(slices.DeleteFunc(slices.Clone(f.numeric), func(column int) bool { return !chosen[column] })...)
	}))
}

func (f *form) chooseSigma(i int) {
	columns := f.doc.State().Columns
	columns.Sigma = table.None
	if i > 0 {
		columns.Sigma = f.numeric[i-1]
	}
	f.doc.SetColumns(columns)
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
		f.doc.Fail(err)
		return
	}
	f.doc.Restrict(span)
}
