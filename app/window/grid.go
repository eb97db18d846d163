package window

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

// The columns of the grid before the table's own.
const (
	gridLine = iota
	gridUse
	gridFirst
)

// symbolsPerRow is how the grid folds a bare sequence.
const symbolsPerRow = 40

// dataGrid shows every row of the table, and what became of it.
type dataGrid struct {
	w     *Window
	table *widget.Table
	setup *analysis.Setup
	rows  *analysis.Rows // nil until the setup has been read
}

func newDataGrid(w *Window) *dataGrid {
	g := &dataGrid{w: w}
	create := func() fyne.CanvasObject { return inset(newCaption("").cut(), 2, 6, 2) }
	label := func(cell fyne.CanvasObject) *caption { return cell.(*fyne.Container).Objects[0].(*caption) }
	g.table = widget.NewTable(g.size, create, func(id widget.TableCellID, cell fyne.CanvasObject) {
		text, color := g.cell(id.Row, id.Col)
		label(cell).restyle(text, color, false)
	})
	g.table.ShowHeaderRow, g.table.HideSeparators, g.table.CreateHeader = true, true, create
	g.table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		text, role := g.header(id.Col)
		label(cell).restyle(text, either(role, theme.ColorNamePrimary, colorFaint), true)
	}
	g.table.OnSelected = func(id widget.TableCellID) {
		g.table.UnselectAll()
		if id.Col == gridUse && id.Row >= 0 && w.doc.isCurve() {
			if _, skipped := g.skipped(id.Row); !skipped && g.inGroup(id.Row) {
				w.toggleRow(id.Row)
			}
		}
	}
	return g
}

func (g *dataGrid) show() {
	d := g.w.doc
	setup, old := d.history[d.at], g.setup
	var rows *analysis.Rows
	if d.result != nil && !d.stale {
		rows = d.result.Rows
	}
	if setup == old && rows == g.rows {
		return
	}
	g.setup, g.rows = setup, rows
	if old == nil || old.Table != setup.Table {
		g.table.ScrollToOffset(fyne.Position{})
		g.setWidths()
	}
	g.table.Refresh()
}

// setWidths sizes the first columns to their first cells. Each SetColumnWidth lays the grid out again.
func (g *dataGrid) setWidths() {
	rows, columns := g.size()
	for column := range min(columns, 64) {
		title, _ := g.header(column)
		longest := len([]rune(title)) + either(column < gridFirst, 0, 3)
		for row := range min(rows, 30) {
			text, _ := g.cell(row, column)
			longest = max(longest, len([]rune(text)))
		}
		switch column {
		case gridLine:
			longest = max(longest, len(strconv.Itoa(g.setup.Table.Len())))
		case gridUse:
			longest = either(g.setup.Table.Sequence == nil, 14, 50)
		}
		g.table.SetColumnWidth(column, 18+7.6*float32(min(longest, either(column == gridUse, 50, 26))))
	}
}

func (g *dataGrid) size() (rows, columns int) {
	switch {
	case g.setup == nil:
		return 0, 0
	case g.setup.Table.Sequence != nil:
		return (g.setup.Table.Len() + symbolsPerRow - 1) / symbolsPerRow, gridFirst
	}
	return g.setup.Table.Len(), gridFirst + len(g.setup.Table.Columns)
}

func (g *dataGrid) header(column int) (text string, used bool) {
	t, columns, place := g.setup.Table, g.setup.Columns, column-gridFirst
	switch {
	case column < 0:
		return "", false
	case t.Sequence != nil:
		return []string{"Position", "Symbols"}[column], false
	case place < 0:
		return []string{"Line", "Used"}[column], false
	}
	label := t.Columns[place].Label()
	switch x := slices.Index(columns.X, place); {
	case x >= 0 && len(columns.X) > 1:
		return fmt.Sprintf("x%d: %s", x+1, label), true
	case x >= 0:
		return "x: " + label, true
	case place == columns.Y:
		return "y: " + label, true
	case place == columns.Sigma:
		return "±: " + label, true
	}
	return label, false
}

func (g *dataGrid) cell(row, column int) (string, fyne.ThemeColorName) {
	t := g.setup.Table
	if t.Sequence != nil {
		if column == gridLine {
			return strconv.Itoa(row*symbolsPerRow + 1), colorFaint
		}
		var text string
		for i, bit := range t.Sequence.Bits[row*symbolsPerRow : min(t.Len(), (row+1)*symbolsPerRow)] {
			text += either(i > 0 && i%10 == 0, "  ", "") + t.Sequence.Symbols[bit]
		}
		return text, theme.ColorNameForeground
	}
	use, color := g.use(row)
	switch column {
	case gridLine:
		return strconv.Itoa(int(t.Lines[row])), colorFaint
	case gridUse:
		return use, color
	}
	return t.Columns[column-gridFirst].Cell(row), either(color == theme.ColorNamePrimary, theme.ColorNameForeground, theme.ColorNameDisabled)
}

// use says what became of a row.
func (g *dataGrid) use(row int) (string, fyne.ThemeColorName) {
	if skip, skipped := g.skipped(row); skipped {
		return skip.Reason, theme.ColorNameWarning
	}
	if _, excluded := slices.BinarySearch(g.setup.Excluded, int32(row)); excluded {
		return "excluded", theme.ColorNameWarning
	}
	if !g.inGroup(row) {
		return "another group", colorFaint
	}
	if g.rows == nil {
		return "", colorFaint
	}
	if _, omitted := slices.BinarySearch(g.rows.Omitted.Rows, int32(row)); omitted {
		return "out of range", colorFaint
	}
	return "yes", theme.ColorNamePrimary
}

func (g *dataGrid) inGroup(row int) bool {
	if g.setup.Group == nil {
		return true
	}
	_, found := slices.BinarySearch(g.setup.Group.Rows, int32(row))
	return found
}

func (g *dataGrid) skipped(row int) (table.Skip, bool) {
	if g.rows == nil {
		return table.Skip{}, false
	}
	at, found := slices.BinarySearchFunc(g.rows.Skipped, int(g.setup.Table.Lines[row]), func(s table.Skip, line int) int { return cmp.Compare(s.Line, line) })
	if !found {
		return table.Skip{}, false
	}
	return g.rows.Skipped[at], true
}

// showSkipped lists every skipped line, including those that are no row of the table.
func (w *Window) showSkipped() {
	skipped := w.doc.result.Skipped
	list := widget.NewList(
		func() int { return len(skipped) },
		func() fyne.CanvasObject { return newCaption("").cut() },
		func(i widget.ListItemID, item fyne.CanvasObject) {
			item.(*caption).set(fmt.Sprintf("Line %d: %s", skipped[i].Line, skipped[i].Reason))
		})
	list.HideSeparators = true
	d := w.newDialog(analysis.Count(len(skipped), "row") + " skipped")
	d.show(520, min(480, 130+22*float32(len(skipped))), list, action{"Close", d.close})
}
