package details

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// groupTable has a row for each group, and a column for each parameter of the chosen model. If the groups are
// fitted together, its first row has a switch for each parameter.
type groupTable struct {
	content *fyne.Container
	table   *widget.Table
	model   *ui.Caption
	doc     *document.Document
	canvas  fyne.Canvas

	comparison *document.Comparison
	headings   []string
	rows       [][]string
	// last is the parameters that go to the right. A switch does not change it, so no column moves under the pointer.
	last     []string
	switches map[int]fyne.CanvasObject // by column
	ranked   int                       // the row of the group that is ranked alone, or −1
}

func newGroupTable(doc *document.Document, canvas fyne.Canvas) *groupTable {
	g := &groupTable{doc: doc, canvas: canvas, switches: map[int]fyne.CanvasObject{}}
	g.model = ui.NewCaption("").Small().Faint().Cut()
	size := func() (rows, columns int) { return len(g.rows), len(g.headings) }
	create := func() fyne.CanvasObject { return ui.NewCell() }
	g.table = widget.NewTable(size, create, g.showCell)
	g.table.ShowHeaderRow, g.table.HideSeparators, g.table.CreateHeader = true, true, create
	g.table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Col >= 0 && id.Col < len(g.headings) {
			cell.(*ui.Cell).Restyle(report.HeadingOf(g.headings[id.Col], g.comparison.Fits), look.Faint, false)
		}
	}
	g.table.OnSelected = g.selected
	g.content = container.NewBorder(ui.Inset(g.model, 4, 12, 0), nil, nil, nil, ui.Inset(g.table, 0, 6, 0))
	return g
}

// sharingAt is how the parameter of a switch stands. It reports false if the cell is no switch.
func (g *groupTable) sharingAt(id widget.TableCellID) (registry.Sharing, bool) {
	at := slices.IndexFunc(g.comparison.Sharing, func(s registry.Sharing) bool { return s.Name == g.headings[id.Col] })
	if id.Row != 0 || id.Col == 0 || at < 0 {
		return registry.Sharing{}, false
	}
	return g.comparison.Sharing[at], true
}

func (g *groupTable) showCell(id widget.TableCellID, object fyne.CanvasObject) {
	_, isSwitch := g.sharingAt(id)
	cell := object.(*ui.Cell)
	cell.Restyle(g.rows[id.Row][id.Col], theme.ColorNameForeground, id.Row == g.ranked && id.Col == 0)
	cell.Back.Set(ui.Either(isSwitch, theme.ColorNameButton, look.None))
	if isSwitch {
		g.switches[id.Col] = cell
	}
}

func (g *groupTable) selected(id widget.TableCellID) {
	g.table.UnselectAll()
	if sharing, isSwitch := g.sharingAt(id); isSwitch {
		g.offerSharing(sharing, g.switches[id.Col])
	}
	if g.comparison.Whole != nil {
		return
	}
	grouping, _ := g.doc.Grouping()
	if at := slices.Index(grouping.Groups, g.comparison.Fits[id.Row].Group); at >= 0 {
		g.doc.ShowGroup(at)
	}
}

func (g *groupTable) offerSharing(now registry.Sharing, beneath fyne.CanvasObject) {
	asked := math.IsNaN(now.Lead)
	item := func(label string, sharing document.Sharing, ticked bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: ticked, Action: func() { g.doc.Share(now.Name, sharing) }}
	}
	ui.PopUp(g.canvas, beneath,
		item("Let the bits decide", document.ByTheBits, !asked),
		item("One "+now.Name+" for all groups", document.Shared, asked && now.Shared),
		item("Each group has its own "+now.Name, document.Separate, asked && !now.Shared))
}

func (g *groupTable) show(comparison *document.Comparison, ranked *table.Group) {
	if comparison == g.comparison {
		return
	}
	if comparison != nil && (g.comparison == nil || g.comparison.Model.ID != comparison.Model.ID) {
		g.last = sharedIn(comparison)
		g.table.ScrollToOffset(fyne.Position{})
	}
	g.comparison, g.headings, g.rows = comparison, nil, nil
	if comparison == nil {
		g.table.Refresh()
		return
	}
	how := ui.Either(comparison.Whole == nil, "each group on its own", "the groups together")
	g.model.Set(analysis.Label(comparison.Model) + ", fitted to " + how + ", with 95% intervals")
	g.ranked = slices.IndexFunc(comparison.Fits, func(fit report.GroupFit) bool { return fit.Group == ranked })
	cells := report.Comparison(comparison.Fits, comparison.Sharing, g.last).Texts()
	g.headings, g.rows = cells[0], cells[1:]
	for column, heading := range g.headings {
		if _, isSwitch := g.sharingAt(widget.TableCellID{Col: column}); isSwitch {
			g.rows[0][column] += " ▾"
		}
		width := cellWidth(heading)
		for _, row := range g.rows {
			width = max(width, cellWidth(row[column]))
		}
		g.table.SetColumnWidth(column, width)
	}
	g.table.Refresh()
}

// sharedIn lists the parameters that say nothing of how the groups differ.
func sharedIn(comparison *document.Comparison) (names []string) {
	for _, sharing := range comparison.Sharing {
		if sharing.Shared {
			names = append(names, sharing.Name)
		}
	}
	return names
}

func cellWidth(text string) float32 {
	const margins, longest = 14, 100
	return fyne.MeasureText(prose.Shorten(text, longest), theme.TextSize(), fyne.TextStyle{}).Width*1.04 + margins
}
