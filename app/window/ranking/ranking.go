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
)

// Panel is the verdict above the table of candidates.
type Panel struct {
	Content  fyne.CanvasObject
	Controls fyne.CanvasObject // for the row of tabs above it

	doc    *document.Document
	canvas fyne.Canvas

	code     *widget.Select
	verdict  *verdictBox
	columns  []rankingColumn
	headings []*ui.Caption
	list     *rowList

	shown    *analysis.Result
	lines    []line
	sortedBy int // a column
	reversed bool
	revealed string // the selection that was last scrolled into view
}

// New makes the panel of a document.
func New(doc *document.Document, dialogs *dialog.Stack) *Panel {
	p := &Panel{doc: doc, canvas: dialogs.Canvas, columns: rankingColumns(doc.Registry())}
	p.verdict = newVerdictBox(func() { help.Guide(dialogs, doc.Registry()) })
	p.code = ui.NewPicker(func(i int) {
		doc.SetScore(doc.Registry().Scorers()[i].Info().ID)
		p.canvas.Unfocus() // the arrow keys go back to the rows
	})
	p.Controls = ui.Row(6, ui.NewCaption("Code").Small().Faint(), ui.AtLeast(110, 0, ui.Outlined(p.code)))

	var tiles []fyne.CanvasObject
	for i, c := range p.columns {
		label := ui.NewCaption(c.title).Small().Faint()
		label.Align = c.align
		p.headings = append(p.headings, label)
		tiles = append(tiles, ui.NewTile(label, func() { p.sortBy(i) }))
	}
	p.list = newRowList(p)
	top := ui.Column(0, p.verdict.content, newHeader(p.columns, tiles), widget.NewSeparator())
	p.Content = container.NewBorder(top, nil, nil, nil, ui.AtLeast(520, 80, p.list))
	return p
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	if result := p.doc.Result(); result != p.shown {
		p.shown, p.lines = result, linesOf(result)
		p.sort()
	}
	p.showHeadings(p.showCode())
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
		ui.Offer(p.code, names, current)
	}
	return scorers[current].Info().ID
}

func (p *Panel) showHeadings(code string) {
	for i, c := range p.columns {
		title, inUse := c.title, c.code == code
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

// TypedKey moves through the rows, and pins or removes one.
func (p *Panel) TypedKey(key *fyne.KeyEvent) {
	at := p.position()
	switch key.Name {
	case fyne.KeyDown:
		at++
	case fyne.KeyUp:
		at--
	case fyne.KeyPageDown:
		at += 10
	case fyne.KeyPageUp:
		at -= 10
	case fyne.KeyHome:
		at = 0
	case fyne.KeyEnd:
		at = len(p.lines)
	case fyne.KeySpace:
		p.pin(at)
		return
	case fyne.KeyDelete:
		if at >= 0 && p.doc.Typed(p.lines[at].id) {
			p.doc.RemoveModel(p.lines[at].id)
		}
		return
	default:
		return
	}
	if len(p.lines) > 0 {
		p.revealed = ""
		p.doc.Select(p.lines[max(0, min(len(p.lines)-1, at))].id)
	}
}

func (p *Panel) pin(at int) {
	if at < 0 || p.lines[at].Rank == 0 {
		return
	}
	l := &p.lines[at]
	if pin := slices.IndexFunc(p.doc.Pinned(), l.holds); pin >= 0 {
		p.doc.TogglePin(p.doc.Pinned()[pin])
	} else {
		p.doc.TogglePin(l.id)
	}
}

// rowList is a List whose keys move the selection itself, and not a second highlight.
type rowList struct {
	widget.List
	canvas fyne.Canvas
}

func newRowList(p *Panel) *rowList {
	l := &rowList{canvas: p.canvas}
	l.Length = func() int { return len(p.lines) }
	l.CreateItem = func() fyne.CanvasObject { return newRankingRow(p) }
	l.UpdateItem = func(at widget.ListItemID, row fyne.CanvasObject) { row.(*rankingRow).show(at) }
	l.HideSeparators = true
	l.ExtendBaseWidget(l)
	return l
}

func (l *rowList) FocusGained()                {}
func (l *rowList) FocusLost()                  {}
func (l *rowList) TypedKey(key *fyne.KeyEvent) { l.canvas.OnTypedKey()(key) }
func (l *rowList) TypedRune(r rune)            { l.canvas.OnTypedRune()(r) }
