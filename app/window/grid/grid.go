// Package grid is a spreadsheet's grid of cells: it scrolls, selects and takes typing. It knows no document.
//
// It draws only the cells in view, and scrolls by whole rows and columns, so a million rows cost no more than ten.
package grid

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/ui"
)

// Cell is how a cell or a heading looks.
type Cell struct {
	Text  string
	Color fyne.ThemeColorName
	Bold  bool
	Right bool // it is set against the right edge, as a number is
}

// Source is the cells that a grid shows. The headings are row [sheet.Heading].
type Source interface {
	// Size counts the rows and columns, with any empty ones that can be typed into.
	Size() (rows, columns int)
	// Last is the last cell that is not one of those.
	Last() sheet.Place
	Width(column int) float32
	Margin(row int) string
	Cell(at sheet.Place) Cell

	// Edit returns the text to start from, or reports false if the cell cannot be typed into.
	Edit(at sheet.Place) (text string, ok bool)
	Set(at sheet.Place, text string)
	Paste(at sheet.Place, text string)
	Clear(sheet.Block)
	Copy(sheet.Block) string
	// Menu is what a right click offers.
	Menu() []*fyne.MenuItem
}

// Grid shows a source.
type Grid struct {
	widget.BaseWidget
	source Source
	canvas fyne.Canvas

	cursor, corner sheet.Place // the selection runs from one to the other
	first          sheet.Place // the top left cell in view
	start          int         // the column where a run of Tabs began, to which Enter returns
	focused        bool
	shifted        bool
	dragging       func(fyne.Position) // nil between drags
	clicked        time.Time
	again          bool       // the last click was the second of two
	scrolled       fyne.Delta // not yet a whole row or column

	editor  *editor
	editing bool
}

// New makes a grid with its first cell selected.
func New(source Source, canvas fyne.Canvas) *Grid {
	g := &Grid{source: source, canvas: canvas}
	g.editor = newEditor(g)
	g.ExtendBaseWidget(g)
	return g
}

// At is the cell that typing goes to.
func (g *Grid) At() sheet.Place { return g.cursor }

// Selection is the block that is selected.
func (g *Grid) Selection() sheet.Block { return sheet.Between(g.cursor, g.corner) }

// Select puts the cursor on a cell, and brings it into view.
func (g *Grid) Select(at sheet.Place) {
	g.cursor = g.clamped(at)
	g.start = g.cursor.Column
	g.extend(at)
}

// extend moves the corner of the selection that is opposite the cursor.
func (g *Grid) extend(to sheet.Place) {
	g.corner = g.clamped(to)
	g.reveal(g.corner)
	g.Refresh()
}

func (g *Grid) clamped(at sheet.Place) sheet.Place {
	rows, columns := g.source.Size()
	return sheet.Place{Row: max(sheet.Heading, min(at.Row, rows-1)), Column: max(0, min(at.Column, columns-1))}
}

func (g *Grid) reveal(at sheet.Place) {
	if at.Row != sheet.Heading {
		g.first.Row = min(at.Row, max(g.first.Row, at.Row-g.rowsInView()+1))
	}
	room, least := g.Size().Width-g.margin()-barWidth-g.source.Width(at.Column), at.Column
	for least > g.first.Column && g.source.Width(least-1) <= room {
		least--
		room -= g.source.Width(least)
	}
	g.first.Column = least
}

func (g *Grid) scrollTo(first sheet.Place) {
	rows, columns := g.source.Size()
	g.first = sheet.Place{
		Row:    max(0, min(first.Row, rows-g.rowsInView())),
		Column: max(0, min(first.Column, columns-1)),
	}
	g.Refresh()
}

// Changed shows the source afresh, which may have shrunk.
func (g *Grid) Changed() {
	g.cursor, g.corner = g.clamped(g.cursor), g.clamped(g.corner)
	g.scrollTo(g.first)
}

// Commit ends any typing, and keeps what was typed.
func (g *Grid) Commit() {
	if g.editing {
		g.canvas.Focus(g)
		g.keep()
	}
}

func (g *Grid) keep() {
	if g.editing {
		g.stopEditing()
		g.source.Set(g.cursor, g.editor.Text)
	}
}

func (g *Grid) startEditing(replace bool) bool {
	text, ok := g.source.Edit(g.cursor)
	if !ok {
		return false
	}
	g.editing, g.editor.replacing = true, replace
	g.editor.Fill(ui.Either(replace, "", text))
	g.extend(g.cursor)
	g.canvas.Focus(g.editor)
	return true
}

func (g *Grid) stopEditing() {
	g.editing = false
	g.Refresh()
}
