package window

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

// mostGroups is as many as a picker can offer.
const mostGroups = 500

// The choices for x that are not a column.
const (
	byRowNumber = "Row number"
	asSequence  = "None: y is a sequence"
	several     = "Several…"
)

// dataPanel chooses the columns and rows, above a grid of the table.
type dataPanel struct {
	w       *Window
	content fyne.CanvasObject
	form    *fyne.Container

	x, y, sigma, sheet, groupBy, group, decimal, dateOrder *widget.Select
	from, to, missing                                      *field
	boxes                                                  map[fyne.CanvasObject]*fyne.Container // each control with its name

	account *widget.Label
	restore chip
	skipped chip
	grid    *dataGrid

	shown   *analysis.Setup
	numeric []int // the columns that the pickers offer

	groupsOf int
	groups   []table.Group
}

func newDataPanel(w *Window) *dataPanel {
	p := &dataPanel{w: w, account: paragraph(""), grid: newDataGrid(w), boxes: map[fyne.CanvasObject]*fyne.Container{}}
	p.account.Selectable = true
	p.x, p.y, p.sigma = newPicker(p.chooseX), newPicker(p.chooseY), newPicker(p.chooseSigma)
	p.groupBy, p.group = newPicker(func(i int) { p.chooseGrouping(i - 1) }), newPicker(func(i int) { p.chooseGroup(&p.groups[i]) })
	p.sheet = newPicker(func(i int) {
		p.reread(func(o *table.Options) { *o = table.Options{Sheet: fmt.Sprint(i + 1), Missing: o.Missing} })
	})
	p.decimal = newPicker(func(i int) { p.reread(func(o *table.Options) { o.Decimal = decimals()[i] }) })
	p.dateOrder = newPicker(func(i int) { p.reread(func(o *table.Options) { o.DateOrder = dateOrders()[i] }) })
	p.from, p.to, p.missing = newField("the least"), newField("the greatest"), newField("such as -99.99")
	for f, apply := range map[*field]func(){p.from: p.applyRange, p.to: p.applyRange, p.missing: p.applyMissing} {
		f.OnSubmitted, f.left = func(string) { apply() }, apply
	}
	p.restore = newChip("Restore all rows", w.restoreAll)
	p.skipped = newChip("List the skipped", w.showSkipped)
	p.restore.light(true)
	p.skipped.light(true)

	p.form = container.NewGridWithColumns(3)
	for _, c := range []struct {
		name    string
		control fyne.CanvasObject
	}{
		{"x", p.x}, {"y", p.y}, {"Error bars", p.sigma}, {"x from", p.from}, {"x to", p.to}, {"Value that means missing", p.missing},
		{"Sheet", p.sheet}, {"Decimal mark", p.decimal}, {"Order of dates", p.dateOrder}, {"Group by", p.groupBy}, {"Group", p.group},
	} {
		p.boxes[c.control] = inset(labelled(c.name, c.control), 0, 2, 2)
		p.form.Add(p.boxes[c.control])
	}
	top := column(0, inset(p.form, 4, 10, 0), inset(between(nil, capped(96, p.account), container.NewCenter(inset(column(4, p.skipped.tile, p.restore.tile), 0, 6, 0))), 0, 6, 2), widget.NewSeparator())
	p.content = container.NewBorder(top, nil, nil, nil, inset(p.grid.table, 0, 6, 0))
	return p
}

func decimals() []table.Decimal {
	return []table.Decimal{"", table.DecimalPoint, table.DecimalComma}
}

func dateOrders() []table.DateOrder {
	return []table.DateOrder{"", table.DayFirst, table.MonthFirst, table.YearFirst}
}

func (p *dataPanel) show() {
	d := p.w.doc
	if d == nil || !p.content.Visible() {
		return
	}
	account := ""
	if r := d.result; r != nil {
		account = "Using " + r.Account() + "."
		if d.isCurve() {
			account = fmt.Sprintf("Using %s of %s.", strings.Fields(analysis.Count(r.Data.Len(), "row"))[0], analysis.Count(r.Data.Len()+len(r.Skipped)+len(r.Omitted.Y), "row"))
		}
		account = strings.Join(append([]string{account}, r.Remarks()...), " ")
	}
	setText(p.account, account)
	setVisible(p.skipped.tile, d.result != nil && len(d.result.Skipped) > 0)
	if setup := d.history[d.at]; setup != p.shown {
		p.shown = setup
		p.showForm(setup)
	}
	p.grid.show()
}

func (p *dataPanel) showForm(setup *analysis.Setup) {
	t, columns, options := setup.Table, setup.Columns, setup.Options
	var all, names []string
	taken := map[string]bool{"None": true, byRowNumber: true, several: true, asSequence: true}
	asked := map[table.Setting]bool{table.SettingDecimal: options.Decimal != "", table.SettingDateOrder: options.DateOrder != ""}
	p.numeric = nil
	for i := range t.Columns {
		name := analysis.Shorten(t.Columns[i].Label(), 60)
		if taken[name] {
			name = fmt.Sprintf("%s (column %d)", name, i+1)
		}
		if all, taken[name] = append(all, name), true; t.Columns[i].Numeric() {
			p.numeric, names = append(p.numeric, i), append(names, name)
		}
		if ambiguity := t.Columns[i].Ambiguity; ambiguity != nil {
			asked[ambiguity.Setting] = true
		}
	}
	xs, x := slices.Concat([]string{byRowNumber}, names, []string{asSequence}), 0
	if len(names) > 2 {
		xs = append(xs, several)
	}
	switch {
	case columns.Sequence:
		x = len(names) + 1
	case len(columns.X) > 1:
		xs, x = append(xs, analysis.Count(len(columns.X), "column")+" as x1, x2…"), len(xs)
	case len(columns.X) == 1:
		x = slices.Index(p.numeric, columns.X[0]) + 1
	}
	offer(p.x, xs, x)
	offer(p.y, all, columns.Y)
	offer(p.sigma, append([]string{"None"}, names...), slices.Index(p.numeric, columns.Sigma)+1)
	offer(p.sheet, t.Sheets, slices.Index(t.Sheets, t.Sheet))
	offer(p.decimal, []string{"As the file shows", "Point: 1.5", "Comma: 1,5"}, slices.Index(decimals(), options.Decimal))
	offer(p.dateOrder, []string{"As the file shows", "Day, month, year", "Month, day, year", "Year, month, day"}, slices.Index(dateOrders(), options.DateOrder))
	p.showGroups(setup, all)
	from, to := p.rangeTexts()
	p.from.fill(from)
	p.to.fill(to)
	p.missing.fill(strings.Join(options.Missing, "; "))

	curve, canRead := !columns.Sequence, p.w.doc.read != nil
	for control, visible := range map[fyne.CanvasObject]bool{
		p.x: t.Sequence == nil, p.y: t.Sequence == nil, p.sigma: curve, p.from: curve, p.to: curve, p.missing: t.Sequence == nil && canRead,
		p.sheet: len(t.Sheets) > 1 && canRead, p.decimal: asked[table.SettingDecimal] && canRead, p.dateOrder: asked[table.SettingDateOrder] && canRead,
		p.groupBy: len(all) > 2, p.group: setup.Group != nil,
	} {
		setVisible(p.boxes[control], visible)
	}
	setVisible(p.form, t.Sequence == nil || len(t.Sheets) > 1)
	setVisible(p.restore.tile, len(setup.Excluded) > 0 || setup.XRange != nil)
	p.content.Refresh()
}

// hasGroups reports whether the group in view is one of p.groups.
func (p *dataPanel) hasGroups() bool {
	for i := range p.groups {
		if &p.groups[i] == p.w.doc.setup().Group {
			return true
		}
	}
	return false
}

func (p *dataPanel) showGroups(setup *analysis.Setup, columns []string) {
	var names []string
	chosen := -1
	for i := range p.groups {
		if names = append(names, cmp.Or(p.groups[i].Name, "(empty)")); &p.groups[i] == setup.Group {
			chosen = i
		}
	}
	offer(p.group, names, chosen)
	offer(p.groupBy, append([]string{"None"}, columns...), either(chosen >= 0, p.groupsOf+1, 0))
	// A saved analysis, or an undo, can bring back a group whose fellows are not at hand.
	if setEnabled(p.group, chosen >= 0); setup.Group != nil && chosen < 0 {
		offer(p.group, []string{cmp.Or(setup.Group.Name, "(empty)")}, 0)
		p.groupBy.PlaceHolder = "Choose a column"
		offer(p.groupBy, p.groupBy.Options, -1)
	}
}
