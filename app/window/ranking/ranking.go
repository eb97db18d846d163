// Package ranking is the panel with the verdict and the table of candidates.
package ranking

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/help"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// Panel is the verdict above the table of candidates.
type Panel struct {
	Content  fyne.CanvasObject
	Controls fyne.CanvasObject // for the row of tabs above it

	doc       *document.Document
	canvas    fyne.Canvas
	everyCode func() bool

	code     *widget.Select
	noise    *noisePicker
	verdict  *verdictBox
	columns  []rankingColumn
	headings []*ui.Caption
	list     *rowList
	table    *fyne.Container // holds the headings and the list
	made     layoutKey

	verdictVeil, tableVeil *ui.Veil

	shown    *analysis.Result
	lines    []line
	sortedBy int // a column
	reversed bool
	revealed string // the selection that was last scrolled into view
}

// New makes the panel of a document. everyCode says whether the user wants a column for each code.
func New(doc *document.Document, dialogs *dialog.Stack, everyCode func() bool) *Panel {
	p := &Panel{doc: doc, canvas: dialogs.Canvas, everyCode: everyCode}
	p.verdict = newVerdictBox(func() { help.Guide(dialogs, doc.Registry()) }, doc.Discover, doc.FindPeaks, doc.GroupBySplit, func() {
		p.Content.Refresh()
		p.Content.Refresh() // wrapped text knows its height only once it has its width
	})
	p.code = ui.NewPicker(func(i int) {
		p.canvas.Unfocus() // the arrow keys go back to the rows
		if scorers := doc.Registry().Scorers(); i < len(scorers) {
			doc.SetScore(scorers[i].Info().ID)
			return
		}
		p.showCode()
		help.Guide(dialogs, doc.Registry())
	})
	p.noise = newNoisePicker(doc, p.canvas)
	p.Controls = ui.Row(6, p.noise.content, ui.AtLeast(150, 0, ui.Named("Criterion", p.code)))

	p.table = container.NewStack()
	p.verdictVeil, p.tableVeil = ui.NewVeil(""), ui.NewVeil("Out of date")
	p.Content = container.NewBorder(container.NewStack(p.verdict.content, p.verdictVeil.Content), nil, nil, nil,
		container.NewStack(p.table, p.tableVeil.Content))
	return p
}

// layoutKey is what decides the columns.
type layoutKey struct {
	everyCode, isCurve bool
}

// makeTable makes the headings and the list afresh, for other columns.
func (p *Panel) makeTable(key layoutKey) {
	var codes []registry.Scorer
	if key.everyCode {
		codes = p.doc.Registry().Scorers()
	}
	p.made, p.columns, p.headings = key, rankingColumns(codes, key.isCurve), nil
	p.sortedBy, p.reversed, p.revealed = 0, false, ""
	p.sort()
	var tiles []fyne.CanvasObject
	for i, c := range p.columns {
		label := ui.NewCaption(c.title).Small().Faint()
		label.Align = c.align
		p.headings = append(p.headings, label)
		tiles = append(tiles, ui.NewTile(label, func() { p.sortBy(i) }))
	}
	p.list = newRowList(p)
	top := ui.Column(0, newHeader(p.columns, tiles), widget.NewSeparator())
	p.table.Objects = []fyne.CanvasObject{container.NewBorder(top, nil, nil, nil, ui.AtLeast(520, 70, p.list))}
	p.table.Refresh()
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	if key := (layoutKey{p.everyCode(), p.doc.IsCurve()}); key != p.made || p.list == nil {
		p.makeTable(key)
	}
	if result := p.doc.Result(); result != p.shown {
		if result == nil || p.shown == nil || result.Rows != p.shown.Rows { // other data, so another list
			p.list.ScrollToOffset(0)
			p.revealed = ""
		}
		if p.shown != nil && p.shown.Pending > 0 && result != nil && result.Pending == 0 {
			p.revealed = "" // the selected row has found its place
		}
		p.shown, p.lines = result, linesOf(result)
		p.sort()
	}
	p.showHeadings(p.showCode())
	p.noise.show()
	p.verdictVeil.Set(p.doc.Stale() && !p.doc.Stopped())
	p.tableVeil.Set(p.doc.Result() != p.doc.Current())
	if p.verdict.show(readingOf(p.doc)) {
		p.Content.Refresh()
	}
	p.list.Refresh()
	selected := p.doc.Selected()
	if at := p.position(); at >= 0 && selected != p.revealed && p.lines[at].holds(selected) {
		p.revealed = selected
		p.list.ScrollTo(at)
	}
}

// showCode returns the id of the code in use.
func (p *Panel) showCode() string {
	var names []string
	scorers, current := p.doc.Registry().Scorers(), 0
	for i, scorer := range scorers {
		names = append(names, scorer.Info().Name)
		if scorer.Info().ID == p.doc.Setup().Score {
			current = i
		}
	}
	if p.code.SelectedIndex() != current {
		ui.Offer(p.code, append(names, "Explain…"), current)
	}
	return scorers[current].Info().ID
}

func (p *Panel) showHeadings(code string) {
	for i, c := range p.columns {
		title, inUse := c.title, c.inUse(code)
		if i == p.sortedBy && (i > 0 || p.reversed) {
			title += ui.Either(p.reversed, "↓", "↑")
		}
		p.headings[i].Restyle(title, ui.Either(inUse, theme.ColorNameForeground, look.Faint), inUse)
	}
}

func (p *Panel) sortBy(column int) {
	p.sortedBy, p.reversed = column, column == p.sortedBy && !p.reversed
	p.sort()
	p.list.ScrollToOffset(0)
	p.Show()
}

// sort leaves the unranked at the bottom, whichever way the rest run.
func (p *Panel) sort() {
	compare := p.columns[p.sortedBy].compare
	slices.SortStableFunc(p.lines, func(a, b line) int {
		if a.Rank == 0 || b.Rank == 0 {
			return cmp.Compare(min(b.Rank, 1), min(a.Rank, 1))
		}
		return cmp.Or(ui.Either(p.reversed, -1, 1)*compare(&a, &b), cmp.Compare(a.Rank, b.Rank))
	})
}

// position is the line of the chosen candidate, or −1.
func (p *Panel) position() int {
	chosen := p.doc.Chosen()
	return slices.IndexFunc(p.lines, func(l line) bool { return chosen != nil && l.holds(chosen.Info.ID) })
}
