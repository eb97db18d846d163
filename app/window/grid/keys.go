package grid

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/ui"
)

// FocusGained implements fyne.Focusable.
func (g *Grid) FocusGained() {
	g.focused = true
	g.Refresh()
}

// FocusLost implements fyne.Focusable.
func (g *Grid) FocusLost() {
	g.focused, g.shifted = false, false
	g.Refresh()
}

// AcceptsTab lets Tab move along a row.
func (g *Grid) AcceptsTab() bool { return true }

// KeyDown notes Shift, which a typed key does not report.
func (g *Grid) KeyDown(key *fyne.KeyEvent) { g.shifted = g.shifted || ui.IsShift(key) }

// KeyUp implements desktop.Keyable.
func (g *Grid) KeyUp(key *fyne.KeyEvent) { g.shifted = g.shifted && !ui.IsShift(key) }

// TypedRune starts to replace the cell at the cursor.
func (g *Grid) TypedRune(r rune) {
	if g.startEditing(true) {
		g.editor.TypedRune(r)
	}
}

// TypedKey moves the cursor or the selection, or works on them.
func (g *Grid) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyF2:
		g.startEditing(false)
	case fyne.KeyDelete, fyne.KeyBackspace:
		g.source.Clear(g.Selection())
	case fyne.KeyEscape:
		g.canvas.Unfocus()
		g.canvas.OnTypedKey()(key)
	case fyne.KeyReturn, fyne.KeyEnter:
		g.Select(sheet.Place{Row: g.cursor.Row + ui.Either(g.shifted, -1, 1), Column: g.start})
	case fyne.KeyTab:
		start := g.start
		g.Select(sheet.Place{Row: g.cursor.Row, Column: g.cursor.Column + ui.Either(g.shifted, -1, 1)})
		g.start = min(start, g.cursor.Column)
	default:
		g.step(key.Name)
	}
}

func (g *Grid) step(key fyne.KeyName) {
	to := ui.Either(g.shifted, g.corner, g.cursor)
	switch key {
	case fyne.KeyUp:
		to.Row--
	case fyne.KeyDown:
		to.Row++
	case fyne.KeyLeft:
		to.Column--
	case fyne.KeyRight:
		to.Column++
	case fyne.KeyPageUp:
		to.Row = max(0, to.Row-g.rowsInView())
	case fyne.KeyPageDown:
		to.Row += g.rowsInView()
	case fyne.KeyHome:
		to.Row = 0
	case fyne.KeyEnd:
		to.Row = max(0, g.source.Last().Row)
	default:
		return
	}
	ui.Either(g.shifted, g.extend, g.Select)(to)
}

// TypedShortcut works the clipboard on the selection.
func (g *Grid) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut := shortcut.(type) {
	case *fyne.ShortcutCopy:
		shortcut.Clipboard.SetContent(g.source.Copy(g.Selection()))
	case *fyne.ShortcutCut:
		shortcut.Clipboard.SetContent(g.source.Copy(g.Selection()))
		g.source.Clear(g.Selection())
	case *fyne.ShortcutPaste:
		g.source.Paste(g.Selection().First, shortcut.Clipboard.Content())
	case *fyne.ShortcutSelectAll:
		g.cursor = sheet.Place{Row: sheet.Heading}
		g.corner = g.clamped(g.source.Last())
		g.Refresh()
	}
}

// editor lies over the cell that is being typed into.
type editor struct {
	ui.Field
	grid      *Grid
	replacing bool // typing began it, so the arrows leave the cell and do not move within it
}

func newEditor(g *Grid) *editor {
	e := &editor{grid: g}
	e.Wrapping, e.Scroll = fyne.TextWrap(fyne.TextTruncateClip), container.ScrollHorizontalOnly
	e.OnKey, e.OnLeft = e.leave, g.keep
	e.ExtendBaseWidget(e)
	return e
}

func (e *editor) AcceptsTab() bool { return true }

// leave ends the typing if a key says so, and passes the key to the grid.
func (e *editor) leave(key *fyne.KeyEvent) bool {
	g := e.grid
	switch key.Name {
	case fyne.KeyEscape:
		g.stopEditing()
		g.canvas.Focus(g)
		return true
	case fyne.KeyLeft, fyne.KeyRight:
		if !e.replacing {
			return false
		}
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeyTab, fyne.KeyUp, fyne.KeyDown:
	default:
		return false
	}
	shifted := e.Shifted() // which the loss of focus clears
	g.canvas.Focus(g)
	g.shifted = shifted
	g.TypedKey(key)
	return true
}
