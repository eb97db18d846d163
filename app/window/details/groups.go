package details

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// groupTable has a row for each group, and a column for each parameter of the chosen model.
type groupTable struct {
	content *fyne.Container
	table   *widget.Table
	model   *ui.Caption

	comparison *document.Comparison
	headings   []string
	rows       [][]string
	ranked     int // the row of the group that is ranked
}

func newGroupTable(doc *document.Document) *groupTable {
	g := &groupTable{model: ui.NewCaption("").Small().Faint().Cut()}
	size := func() (rows, columns int) { return len(g.rows), len(g.headings) }
	create := func() fyne.CanvasObject { return ui.NewCell() }
	g.table = widget.NewTable(size, create, func(id widget.TableCellID, cell fyne.CanvasObject) {
		cell.(*ui.Cell).Restyle(g.rows[id.Row][id.Col], theme.ColorNameForeground, id.Row == g.ranked && id.Col == 0)
	})
	g.table.ShowHeaderRow, g.table.HideSeparators, g.table.CreateHeader = true, true, create
	g.table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Col >= 0 && id.Col < len(g.headings) {
			cell.(*ui.Cell).Restyle(g.headings[id.Col], look.Faint, false)
		}
	}
	g.table.OnSelected = func(id widget.TableCellID) {
		g.table.UnselectAll()
		grouping, _ := doc.Grouping()
		if group := g.comparison.Fits[id.Row].Group; slices.Contains(grouping.Groups, group) {
			doc.Select(g.comparison.Model.ID) // so that the table stays as it is
			doc.ShowGroup(group)
		}
	}
	g.content = container.NewBorder(ui.Inset(g.model, 4, 12, 0), nil, nil, nil, ui.Inset(g.table, 0, 6, 0))
	return g
}

func (g *groupTable) show(comparison *document.Comparison, ranked *table.Group) {
	if comparison == g.comparison {
		return
	}
	g.comparison, g.headings, g.rows = comparison, nil, nil
	if comparison == nil {
		g.table.Refresh()
		return
	}
	g.model.Set(analysis.Label(comparison.Model) + ", fitted to each group on its own: value ± standard error")
	g.ranked = slices.IndexFunc(comparison.Fits, func(fit document.GroupFit) bool { return fit.Group == ranked })
	names := parameterNames(comparison)
	g.headings = slices.Concat([]string{"Group"}, names, []string{"R²", "Rows", ""})
	for _, fit := range comparison.Fits {
		g.rows = append(g.rows, groupRow(fit, names))
	}
	for column, heading := range g.headings {
		longest := heading
		for _, row := range g.rows {
			if len([]rune(row[column])) > len([]rune(longest)) {
				longest = row[column]
			}
		}
		g.table.SetColumnWidth(column, ui.NewCaption(analysis.Shorten(longest, 100)).Bold().MinSize().Width+14)
	}
	g.table.Refresh()
}

// parameterNames covers every group, since one may have been fitted in another form.
func parameterNames(comparison *document.Comparison) (names []string) {
	for _, estimate := range comparison.Estimates() {
		if len(names) < mostListed && !slices.Contains(names, estimate.Name) {
			names = append(names, estimate.Name)
		}
	}
	return names
}

// groupRow ends with any trouble.
func groupRow(group document.GroupFit, names []string) []string {
	name, values := document.GroupName(group.Group), make([]string, len(names))
	if group.Candidate == nil {
		return slices.Concat([]string{name}, values, []string{"", "", group.Fault})
	}
	fit := group.Candidate.Fit
	for _, p := range fit.Parameters {
		if at := slices.Index(names, p.Name); at >= 0 {
			values[at] = analysis.PlusMinus(p.Value, p.StdErr)
		}
	}
	r2, rows := analysis.Fixed(group.Result.Statistics(fit).R2, 4), strconv.Itoa(group.Result.Data.Len())
	if len(fit.Warnings) > 0 {
		name += " !"
	}
	return slices.Concat([]string{name}, values, []string{r2, rows, strings.Join(fit.Warnings, " ")})
}
