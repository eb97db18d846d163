package ranking

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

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
		if at >= 0 && (p.doc.Typed(p.lines[at].id) || p.doc.Found(p.lines[at].id)) {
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
