package details

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// The columns of a groupTable.
const (
	columnName = iota
	columnGroup
	columnValue
	columnInterval
	columnSwitch
	columnCount
)

// groupRow is one group's value of a quantity. The first of a quantity has its name, and any switch.
type groupRow struct {
	texts   [columnCount]string
	group   int
	sharing *registry.Sharing
}

// groupTable lists each parameter of the chosen model, group by group, so that it grows downwards alone. If the groups
// are fitted together, each parameter has a switch.
type groupTable struct {
	content *fyne.Container
	table   *widget.Table
	model   *ui.Caption
	trouble *widget.Label
	doc     *document.Document
	canvas  fyne.Canvas

	comparison *document.Comparison
	rows       []groupRow
	// order is that of the quantities. A switch does not change it, so nothing moves from under the pointer.
	order    []string
	switches map[int]fyne.CanvasObject // by row
	ranked   int                       // the group that is ranked alone, or −1
}

var groupHeadings = [columnCount]string{"", "Group", "Value", "95% interval", ""}

func newGroupTable(doc *document.Document, canvas fyne.Canvas) *groupTable {
	g := &groupTable{doc: doc, canvas: canvas, switches: map[int]fyne.CanvasObject{}}
	g.model = ui.NewCaption("").Small().Faint().Cut()
	g.trouble = &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.WarningImportance, SizeName: theme.SizeNameCaptionText}
	size := func() (rows, columns int) { return len(g.rows), columnCount }
	create := func() fyne.CanvasObject { return ui.NewCell() }
	g.table = widget.NewTable(size, create, g.showCell)
	g.table.ShowHeaderRow, g.table.HideSeparators, g.table.CreateHeader = true, true, create
	g.table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Col >= 0 {
			cell.(*ui.Cell).Restyle(groupHeadings[id.Col], look.Faint, false)
		}
	}
	g.table.OnSelected = g.selected
	g.content = container.NewBorder(ui.Inset(g.model, 4, 12, 0), ui.Inset(g.trouble, -4, 6, -4), nil, nil, ui.Inset(g.table, 0, 6, 0))
	return g
}

func (g *groupTable) showCell(id widget.TableCellID, object fyne.CanvasObject) {
	row, cell := g.rows[id.Row], object.(*ui.Cell)
	isSwitch, isRanked := id.Col == columnSwitch && row.sharing != nil, id.Col == columnGroup && row.group == g.ranked && g.ranked >= 0
	cell.Restyle(row.texts[id.Col], theme.ColorNameForeground, id.Col == columnName || isRanked)
	cell.Back.Set(ui.Either(isSwitch, theme.ColorNameButton, look.None))
	if isSwitch {
		g.switches[id.Row] = cell
	}
}

func (g *groupTable) selected(id widget.TableCellID) {
	g.table.UnselectAll()
	row := g.rows[id.Row]
	if id.Col == columnSwitch && row.sharing != nil {
		g.offerSharing(*row.sharing, g.switches[id.Row])
	}
	if row.group == report.AllGroups {
		return
	}
	g.showTrouble(row.group)
	grouping, _ := g.doc.Grouping()
	if at := slices.Index(grouping.Groups, g.comparison.Fits[row.group].Group); at >= 0 && g.comparison.Whole == nil {
		g.doc.ShowGroup(at)
	}
}

// showTrouble tells of a group's, or else of the first that any has.
func (g *groupTable) showTrouble(group int) {
	fits, text := g.comparison.Fits, ""
	if group < 0 || fits[group].Trouble() == "" {
		group = slices.IndexFunc(fits, func(fit report.GroupFit) bool { return fit.Trouble() != "" })
	}
	if group >= 0 {
		text = prose.Shorten("! "+fits[group].Name()+": "+fits[group].Trouble(), 200)
	}
	ui.SetText(g.trouble, text)
	ui.SetVisible(g.trouble, text != "")
	g.content.Refresh()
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
	before := g.comparison
	g.comparison, g.rows = comparison, nil
	if comparison == nil {
		g.table.Refresh()
		return
	}
	compared := report.Comparison(comparison.Fits, comparison.Sharing)
	if before == nil || before.Model.ID != comparison.Model.ID {
		g.order = convert.Each(compared, func(c report.Compared) string { return c.Name })
		g.table.ScrollToOffset(fyne.Position{})
	}
	slices.SortStableFunc(compared, func(a, b report.Compared) int { return slices.Index(g.order, a.Name) - slices.Index(g.order, b.Name) })
	for _, c := range compared {
		g.add(c)
	}
	how := ui.Either(comparison.Whole == nil, "each group on its own", "the groups together")
	g.model.Set(analysis.Label(comparison.Model) + ", fitted to " + how)
	g.ranked = slices.IndexFunc(comparison.Fits, func(fit report.GroupFit) bool { return fit.Group == ranked })
	for column, heading := range groupHeadings {
		width := cellWidth(heading, false)
		for _, row := range g.rows {
			width = max(width, cellWidth(row.texts[column], column <= columnGroup))
		}
		g.table.SetColumnWidth(column, width)
	}
	g.showTrouble(g.ranked)
}

func (g *groupTable) add(c report.Compared) {
	const longest = 20
	for i, v := range c.Values {
		row := groupRow{group: v.Group, texts: [columnCount]string{columnGroup: "all", columnValue: v.Value, columnInterval: v.Interval}}
		if v.Group != report.AllGroups {
			fit := g.comparison.Fits[v.Group]
			row.texts[columnGroup] = prose.Shorten(fit.Name(), longest) + ui.Either(fit.Trouble() == "", "", " !")
		}
		if i == 0 {
			row.texts[columnName], row.sharing = prose.Shorten(c.Name, longest), c.Sharing
		}
		if row.sharing != nil {
			row.texts[columnSwitch] = report.SharingInBrief(*row.sharing) + " ▾"
		}
		g.rows = append(g.rows, row)
	}
}

func cellWidth(text string, bold bool) float32 {
	const margins = 14
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{Bold: bold}).Width + margins
}
