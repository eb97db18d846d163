package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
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
	doc   *document.Document
	table *widget.Table
	setup *analysis.Setup
	rows  *analysis.Rows // nil until the setup has been read
}

func newDataGrid(doc *document.Document) *dataGrid {
	g := &dataGrid{doc: doc}
	create := func() fyne.CanvasObject { return ui.Inset(ui.NewCaption("").Cut(), 2, 6, 2) }
	label := func(cell fyne.CanvasObject) *ui.Caption { return cell.(*fyne.Container).Objects[0].(*ui.Caption) }
	g.table = widget.NewTable(g.size, create, func(id widget.TableCellID, cell fyne.CanvasObject) {
		text, color := g.cell(id.Row, id.Col)
		label(cell).Restyle(text, color, false)
	})
	g.table.ShowHeaderRow, g.table.HideSeparators, g.table.CreateHeader = true, true, create
	g.table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		text, role := g.header(id.Col)
		label(cell).Restyle(text, ui.Either(role, theme.ColorNamePrimary, look.Faint), true)
	}
	g.table.OnSelected = func(id widget.TableCellID) {
		g.table.UnselectAll()
		if id.Col == gridUse && id.Row >= 0 && doc.IsCurve() {
			if _, skipped := g.skipped(id.Row); !skipped && g.inGroup(id.Row) {
				doc.ToggleRow(id.Row)
			}
		}
	}
	return g
}

func (g *dataGrid) show() {
	d := g.doc
	setup, old := d.State(), g.setup
	var rows *analysis.Rows
	if result := d.Current(); result != nil {
		rows = result.Rows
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
		longest := len([]rune(title)) + ui.Either(column < gridFirst, 0, 3)
		for row := range min(rows, 30) {
			text, _ := g.cell(row, column)
			longest = max(longest, len([]rune(text)))
		}
		switch column {
		case gridLine:
			longest = max(longest, len(strconv.Itoa(g.setup.Table.Len())))
		case gridUse:
			longest = ui.Either(g.setup.Table.Sequence == nil, 14, 50)
		}
		g.table.SetColumnWidth(column, 18+7.6*float32(min(longest, ui.Either(column == gridUse, 50, 26))))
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
			return strconv.Itoa(row*symbolsPerRow + 1), look.Faint
		}
		var text string
		for i, bit := range t.Sequence.Bits[row*symbolsPerRow : min(t.Len(), (row+1)*symbolsPerRow)] {
			text += ui.Either(i > 0 && i%10 == 0, "  ", "") + t.Sequence.Symbols[bit]
		}
		return text, theme.ColorNameForeground
	}
	use, color := g.use(row)
	switch column {
	case gridLine:
		return strconv.Itoa(int(t.Lines[row])), look.Faint
	case gridUse:
		return use, color
	}
	used := color == theme.ColorNamePrimary
	return t.Columns[column-gridFirst].Cell(row), ui.Either(used, theme.ColorNameForeground, theme.ColorNameDisabled)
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
		return "another group", look.Faint
	}
	if g.rows == nil {
		return "", look.Faint
	}
	if _, omitted := slices.BinarySearch(g.rows.Omitted.Rows, int32(row)); omitted {
		return "out of range", look.Faint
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
	byLine := func(s table.Skip, line int) int { return cmp.Compare(s.Line, line) }
	at, found := slices.BinarySearchFunc(g.rows.Skipped, int(g.setup.Table.Lines[row]), byLine)
	if !found {
		return table.Skip{}, false
	}
	return g.rows.Skipped[at], true
}

// showSkipped lists every skipped line, including those that are no row of the table.
func (p *Panel) showSkipped() {
	skipped := p.doc.Result().Skipped
	list := widget.NewList(
		func() int { return len(skipped) },
		func() fyne.CanvasObject { return ui.NewCaption("").Cut() },
		func(i widget.ListItemID, item fyne.CanvasObject) {
			item.(*ui.Caption).Set(fmt.Sprintf("Line %d: %s", skipped[i].Line, skipped[i].Reason))
		})
	list.HideSeparators = true
	d := p.dialogs.New(analysis.Count(len(skipped), "row") + " skipped")
	d.Show(520, min(480, 130+22*float32(len(skipped))), list, d.Done())
}
