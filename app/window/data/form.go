package data

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
)

// The choices that are not a column.
const (
	none        = "None"
	byRowNumber = "Row number"
	asSequence  = "None: y is a sequence"
	several     = "Several…"
)

// form is the controls that say how the table is read, and what is taken from it.
type form struct {
	content *fyne.Container
	doc     *document.Document
	dialogs *dialog.Stack

	x, y, sigma               *widget.Select
	sheet, decimal, dateOrder *widget.Select
	groupBy, group            *widget.Select
	from, to, missing         *ui.Field
	boxes                     map[fyne.CanvasObject]*fyne.Container // each control with its name

	shown   *analysis.Setup
	asked   bool  // a control shows a choice that the document may yet refuse
	numeric []int // the columns that the pickers offer
}

func newForm(doc *document.Document, dialogs *dialog.Stack) *form {
	f := &form{content: container.NewGridWithColumns(3), doc: doc, dialogs: dialogs}
	f.boxes = map[fyne.CanvasObject]*fyne.Container{}
	f.x = f.picker("x", f.chooseX)
	f.y = f.picker("y", doc.SetY)
	f.sigma = f.picker("Error bars", f.chooseSigma)
	f.from = f.field("x from", "the least", f.applyRange)
	f.to = f.field("x to", "the greatest", f.applyRange)
	f.missing = f.field("Value that means missing", "such as -99.99", f.applyMissing)
	f.sheet = f.picker("Sheet", f.chooseSheet)
	f.decimal = f.picker("Decimal mark", f.chooseDecimal)
	f.dateOrder = f.picker("Order of dates", f.chooseDateOrder)
	f.groupBy = f.picker("Group by", func(i int) { doc.GroupBy(i - 1) })
	f.group = f.picker("Group", doc.ShowGroup)
	return f
}

func (f *form) picker(name string, choose func(int)) *widget.Select {
	picker := ui.NewPicker(func(i int) {
		choose(i)
		f.asked = true
		f.show()
	})
	f.add(name, picker)
	return picker
}

func (f *form) field(name, placeholder string, apply func()) *ui.Field {
	field := ui.NewField(placeholder)
	field.OnLeft = func() {
		// The focus may be lost because the document has been closed or undone.
		if !f.doc.Closed() && f.shown == f.doc.State() {
			apply()
		}
	}
	field.OnSubmitted = func(string) { field.OnLeft() }
	f.add(name, field)
	return field
}

func (f *form) add(name string, control fyne.CanvasObject) {
	f.boxes[control] = ui.Inset(ui.Labelled(name, control), 0, 2, 2)
	f.content.Add(f.boxes[control])
}

func (f *form) offer(control fyne.CanvasObject, offered bool) {
	ui.SetVisible(f.boxes[control], offered)
}

// show reports whether it had anything to do.
func (f *form) show() bool {
	answered := f.asked && !f.doc.Reading()
	if f.shown == f.doc.State() && !answered {
		return false
	}
	f.shown, f.asked = f.doc.State(), false
	names := columnNames(f.shown.Table)
	f.showColumns(names)
	f.showRange()
	f.showReading()
	f.showGroups(names)
	ui.SetVisible(f.content, f.shown.Table.Sequence == nil || len(f.shown.Table.Sheets) > 1)
	return true
}

// columnNames gives each column a name that differs from every other choice in a picker.
func columnNames(t *table.Table) (names []string) {
	taken := map[string]bool{none: true, byRowNumber: true, several: true, asSequence: true}
	for i := range t.Columns {
		name := analysis.Shorten(t.Columns[i].Label(), 60)
		if taken[name] {
			name = fmt.Sprintf("%s (column %d)", name, i+1)
		}
		taken[name] = true
		names = append(names, name)
	}
	return names
}

func (f *form) showColumns(names []string) {
	t, columns := f.shown.Table, f.shown.Columns
	var numbers []string
	f.numeric = nil
	for i, name := range names {
		if t.Columns[i].Numeric() {
			f.numeric = append(f.numeric, i)
			numbers = append(numbers, name)
		}
	}
	xs, x := slices.Concat([]string{byRowNumber}, numbers, []string{asSequence}), 0
	if len(numbers) > 2 {
		xs = append(xs, several)
	}
	switch {
	case columns.Sequence:
		x = len(numbers) + 1
	case len(columns.X) > 1:
		x = len(xs)
		xs = append(xs, analysis.Count(len(columns.X), "column")+" as x1, x2…")
	case len(columns.X) == 1:
		x = slices.Index(f.numeric, columns.X[0]) + 1
	}
	ui.Offer(f.x, xs, x)
	ui.Offer(f.y, names, columns.Y)
	ui.Offer(f.sigma, append([]string{none}, numbers...), slices.Index(f.numeric, columns.Sigma)+1)
	f.offer(f.x, t.Sequence == nil)
	f.offer(f.y, t.Sequence == nil)
	f.offer(f.sigma, f.doc.IsCurve())
}

func (f *form) showRange() {
	from, to := f.rangeTexts()
	f.from.Fill(from)
	f.to.Fill(to)
	f.offer(f.from, f.doc.IsCurve())
	f.offer(f.to, f.doc.IsCurve())
}

func (f *form) showReading() {
	const shown = "As the file shows"
	t, options := f.shown.Table, f.shown.Options
	ui.Offer(f.sheet, t.Sheets, slices.Index(t.Sheets, t.Sheet))
	ui.Offer(f.decimal, []string{shown, "Point: 1.5", "Comma: 1,5"}, slices.Index(decimals(), options.Decimal))
	orders := []string{shown, "Day, month, year", "Month, day, year", "Year, month, day"}
	ui.Offer(f.dateOrder, orders, slices.Index(dateOrders(), options.DateOrder))
	f.missing.Fill(strings.Join(options.Missing, "; "))

	leftOpen := map[table.Setting]bool{}
	for i := range t.Columns {
		if ambiguity := t.Columns[i].Ambiguity; ambiguity != nil {
			leftOpen[ambiguity.Setting] = true
		}
	}
	canRead := f.doc.CanReread()
	f.offer(f.missing, canRead && t.Sequence == nil)
	f.offer(f.sheet, canRead && len(t.Sheets) > 1)
	f.offer(f.decimal, canRead && (leftOpen[table.SettingDecimal] || options.Decimal != ""))
	f.offer(f.dateOrder, canRead && (leftOpen[table.SettingDateOrder] || options.DateOrder != ""))
}

func (f *form) showGroups(columns []string) {
	choices := append([]string{none}, columns...)
	grouping, atHand := f.doc.Grouping()
	switch {
	case atHand:
		var names []string
		for _, group := range grouping.Groups {
			names = append(names, cmp.Or(group.Name, "(empty)"))
		}
		ui.Offer(f.groupBy, choices, grouping.Column+1)
		ui.Offer(f.group, names, grouping.Shown)
	case f.shown.Group != nil:
		f.groupBy.PlaceHolder = "Choose a column"
		ui.Offer(f.groupBy, choices, -1)
		ui.Offer(f.group, []string{cmp.Or(f.shown.Group.Name, "(empty)")}, 0)
	default:
		ui.Offer(f.groupBy, choices, 0)
	}
	ui.SetEnabled(f.group, atHand)
	f.offer(f.groupBy, len(columns) > 2)
	f.offer(f.group, f.shown.Group != nil)
}
