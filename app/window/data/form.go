package data

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

const none = "None"

// form is the controls that say how the table is read, and what is taken from it.
type form struct {
	content *fyne.Container
	doc     *document.Document

	roles                     map[string]*widget.Select // by key
	sheet, decimal, dateOrder *widget.Select
	from, to, missing         *ui.Field
	boxes                     map[fyne.CanvasObject]*fyne.Container // each control with its name

	shown *analysis.Setup
	kind  registry.Kind
	asked bool // a control shows a choice that the document may yet refuse
}

func newForm(doc *document.Document) *form {
	f := &form{content: container.NewGridWithColumns(5), doc: doc}
	f.boxes = map[fyne.CanvasObject]*fyne.Container{}
	f.roles = map[string]*widget.Select{}
	for _, role := range table.Roles() {
		f.roles[role.Key] = f.picker(role.Label, func(i int) { f.chooseRole(role, i) })
	}
	f.from = f.field("x from", "the least", f.applyRange)
	f.to = f.field("x to", "the greatest", f.applyRange)
	f.missing = f.field("Missing value", "none", f.applyMissing)
	f.sheet = f.picker("Sheet", f.chooseSheet)
	f.decimal = f.picker("Decimal mark", f.chooseDecimal)
	f.dateOrder = f.picker("Order of dates", f.chooseDateOrder)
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
	if f.shown == f.doc.State() && f.kind == f.doc.Kind() && !answered {
		return false
	}
	f.shown, f.kind, f.asked = f.doc.State(), f.doc.Kind(), false
	f.showColumns()
	f.showRange()
	f.showReading()
	ui.SetVisible(f.content, f.shown.Table.Sequence == nil || len(f.shown.Table.Sheets) > 1)
	return true
}

// columnsFor is what each choice of a role's picker stands for.
func (f *form) columnsFor(role table.Role) []int {
	columns, sheet := []int{table.None}, f.doc.Sheet()
	for column := range sheet.Table.Columns {
		if role.Suits(&f.doc.State().Table.Columns[column]) && (!role.Labels || !slices.Contains(sheet.Stack, column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// showColumns offers a role only if it is taken, or if a column is free to take it.
func (f *form) showColumns() {
	names := f.doc.ColumnNames(none)
	for _, role := range table.Roles() {
		picker, columns, choices := f.roles[role.Key], f.columnsFor(role), []string{none}
		for _, column := range columns[1:] {
			choices = append(choices, names[column])
		}
		chosen := max(0, slices.Index(columns, f.shown.Columns.Place(role.Key)))
		if role.Key == table.Subject {
			choices = append(choices, "Automatic")
			if f.shown.SeeksSubjects() {
				chosen = len(columns)
			}
		}
		spare := slices.ContainsFunc(columns[1:], func(column int) bool { return f.doc.Role(column) == "" })
		ui.Offer(picker, choices, chosen)
		f.offer(picker, f.doc.Takes(role) && (spare || f.shown.Columns.Has(role.Key)))
	}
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
