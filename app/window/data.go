package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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
	p.numeric = nil
	for i := range t.Columns {
		name := analysis.Shorten(t.Columns[i].Label(), 60)
		if slices.Contains(all, name) || slices.Contains([]string{"None", "Row number", "Several…"}, name) {
			name = fmt.Sprintf("%s (column %d)", name, i+1)
		}
		if all = append(all, name); t.Columns[i].Numeric() || i == columns.Y {
			p.numeric, names = append(p.numeric, i), append(names, name)
		}
	}
	xs, x := slices.Concat([]string{"Row number"}, names), 0
	if len(names) > 2 {
		xs = append(xs, "Several…")
	}
	if len(columns.X) > 1 {
		xs, x = append(xs, analysis.Count(len(columns.X), "column")+" as x1, x2…"), len(xs)
	} else if len(columns.X) == 1 {
		x = slices.Index(p.numeric, columns.X[0]) + 1
	}
	offer(p.x, xs, x)
	offer(p.y, names, slices.Index(p.numeric, columns.Y))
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
		p.x: curve || len(names) > 1, p.y: t.Sequence == nil, p.sigma: curve, p.from: curve, p.to: curve, p.missing: t.Sequence == nil && canRead,
		p.sheet: len(t.Sheets) > 1 && canRead, p.decimal: options.Decimal != "" && canRead, p.dateOrder: options.DateOrder != "" && canRead,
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

// setColumns drops what was said about the old x, or the old curve.
func (p *dataPanel) setColumns(columns table.Selection) {
	setup := p.w.doc.setup()
	old := setup.Columns
	sameX := slices.Equal(old.X, columns.X)
	if sameX && old.Y == columns.Y && old.Sigma == columns.Sigma {
		return
	}
	if !sameX {
		setup.XRange = nil
	}
	if !sameX || old.Y != columns.Y {
		setup.Reference = nil
	}
	columns.Sequence = false
	setup.Columns = columns
	p.w.change(setup)
}

func (p *dataPanel) chooseX(i int) {
	columns := p.w.doc.setup().Columns
	switch {
	case i > len(p.numeric):
		p.showForm(p.shown)
		p.askSeveral()
		return
	case i == 0:
		columns.X = nil
	case p.numeric[i-1] != columns.Y:
		columns.X = []int{p.numeric[i-1]}
	case len(columns.X) > 0: // choosing y as x swaps them
		columns.X, columns.Y = []int{columns.Y}, columns.X[0]
	default:
		p.showForm(p.shown)
		p.w.banner.fail(errors.New("that column is y; choose another y first"))
		return
	}
	p.setColumns(columns)
}

func (p *dataPanel) chooseY(i int) {
	columns := p.w.doc.setup().Columns
	if at := slices.Index(columns.X, p.numeric[i]); at >= 0 {
		columns.X = slices.Clone(columns.X)
		columns.X[at] = columns.Y
	}
	columns.Y = p.numeric[i]
	p.setColumns(columns)
}

func (p *dataPanel) chooseSigma(i int) {
	columns := p.w.doc.setup().Columns
	if columns.Sigma = table.None; i > 0 {
		columns.Sigma = p.numeric[i-1]
	}
	p.setColumns(columns)
}

func (p *dataPanel) askSeveral() {
	d, columns, checks := p.w.newDialog("Several x columns"), p.w.doc.setup().Columns, column(0)
	chosen := slices.Clone(columns.X)
	for i, place := range p.numeric {
		if place != columns.Y {
			checks.Add(&widget.Check{Text: p.y.Options[i], Checked: slices.Contains(chosen, place), OnChanged: func(on bool) {
				if chosen = slices.DeleteFunc(chosen, func(c int) bool { return c == place }); on {
					chosen = append(chosen, place)
				}
			}})
		}
	}
	d.show(420, 0, column(0, paragraph("Formulas call them x1, x2 and so on, in this order."), capped(320, checks)), d.cancel(), d.then("Use", func() {
		slices.Sort(chosen)
		columns.X = chosen
		p.setColumns(columns)
	}))
}

func (p *dataPanel) chooseGrouping(place int) {
	w, t := p.w, p.w.doc.setup().Table
	if place < 0 {
		p.chooseGroup(nil)
		return
	}
	start(w.work, &w.lanes.read, func(context.Context) ([]table.Group, error) { return t.Groups(place), nil }, func(groups []table.Group, err error) {
		if err == nil && (len(groups) > mostGroups || len(groups) == t.Len()) {
			err = fmt.Errorf("%s has %s, too many to group by here", t.Columns[place].Name, analysis.Count(len(groups), "different value"))
		}
		if err != nil {
			p.shown = nil
			w.banner.fail(err)
			w.show()
			return
		}
		p.groupsOf, p.groups = place, groups
		p.chooseGroup(&groups[0])
	})
}

func (p *dataPanel) chooseGroup(group *table.Group) {
	if setup := p.w.doc.setup(); setup.Group != group {
		setup.Group = group
		p.w.change(setup)
	}
}

func (p *dataPanel) rangeTexts() (from, to string) {
	if setup := p.w.doc.setup(); setup.XRange != nil {
		return writeValue(setup.XRange.Low, setup.XAxis()), writeValue(setup.XRange.High, setup.XAxis())
	}
	return "", ""
}

// current reports whether the form is that of the open document, which it may not be when a field loses the focus.
func (p *dataPanel) current() bool { return p.w.doc != nil && p.shown == p.w.doc.history[p.w.doc.at] }

func (p *dataPanel) applyRange() {
	if !p.current() {
		return
	}
	if from, to := p.rangeTexts(); from == p.from.Text && to == p.to.Text {
		return
	}
	span := analysis.Range{Low: math.Inf(-1), High: math.Inf(1)}
	var faults [2]error
	for i, end := range []*float64{&span.Low, &span.High} {
		if text := []string{p.from.Text, p.to.Text}[i]; strings.TrimSpace(text) != "" {
			*end, faults[i] = analysis.ParseX(text, p.shown.XAxis())
		}
	}
	switch err := cmp.Or(faults[:]...); {
	case err != nil:
		p.w.banner.fail(fmt.Errorf("the range of x: %w", err))
	case span.Low > span.High:
		p.w.banner.fail(errors.New("the range of x must run upwards"))
	case math.IsInf(span.Low, 0) && math.IsInf(span.High, 0):
		p.w.restrict(nil)
	default:
		p.w.restrict(&span)
	}
}

func (p *dataPanel) applyMissing() {
	values := strings.Fields(strings.ReplaceAll(p.missing.Text, ";", " "))
	if p.current() && !slices.Equal(values, p.shown.Options.Missing) {
		p.reread(func(o *table.Options) { o.Missing = values })
	}
}

func (p *dataPanel) reread(change func(*table.Options)) {
	options := p.w.doc.setup().Options
	change(&options)
	p.w.reread(options)
}
