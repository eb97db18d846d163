package data

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/grid"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// The empty rows and columns that a sheet offers beyond its own.
const spareRows, spareColumns = 20, 4

// calculatedDigits is as many as are shown of a calculated value. A copy has them all.
const calculatedDigits = 8

// cells shows the document's sheet in a grid, and passes its edits on.
type cells struct {
	panel  *Panel
	doc    *document.Document
	widths map[int]float32 // of the columns that have been measured since the last change
}

func (c *cells) Size() (rows, columns int) {
	t := c.doc.Sheet().Table
	return t.Len() + spareRows, len(t.Columns) + spareColumns
}

func (c *cells) Last() sheet.Place {
	t := c.doc.Sheet().Table
	return sheet.Place{Row: t.Len() - 1, Column: len(t.Columns) - 1}
}

// Width suits a column's first cells.
func (c *cells) Width(column int) float32 {
	const least, most, measured = 72, 220, 30
	if c.widths[column] == 0 {
		width := float32(least)
		for row := sheet.Heading; row < measured; row++ {
			cell := c.Cell(sheet.Place{Row: row, Column: column})
			text := fyne.MeasureText(prose.Shorten(cell.Text, most), theme.TextSize(), fyne.TextStyle{Bold: cell.Bold})
			width = max(width, text.Width+2*grid.Padding)
		}
		c.widths[column] = float32(int(min(width+2, most)))
	}
	return c.widths[column]
}

// Margin is a row's line of the file, by which messages name it.
func (c *cells) Margin(row int) string {
	lines := c.doc.Sheet().Table.Lines
	if len(lines) == 0 {
		return strconv.Itoa(row + 1)
	}
	last := min(row, len(lines)-1)
	return strconv.Itoa(int(lines[last]) + row - last)
}

func (c *cells) Cell(at sheet.Place) grid.Cell {
	s := c.doc.Sheet()
	cell := grid.Cell{Text: s.Text(at), Color: theme.ColorNameForeground}
	if cell.Text == "" {
		return cell
	}
	cell.Right = s.Table.Columns[at.Column].Numeric()
	_, calculated := s.Formulas[at.Column]
	if at.Row == sheet.Heading {
		role := c.doc.Role(at.Column)
		cell.Text = ui.Either(role == "" || role == cell.Text, "", role+": ") + ui.Either(calculated, "= ", "") + cell.Text
		cell.Color, cell.Bold = ui.Either(role == "", look.Faint, theme.ColorNamePrimary), true
		return cell
	}
	if calculated && cell.Right {
		cell.Text = prose.Number(s.Table.Columns[at.Column].Values[at.Row], calculatedDigits)
	}
	switch c.doc.UseOf(at) {
	case document.Excluded:
		cell.Text, cell.Color = "× "+cell.Text, theme.ColorNameWarning
	case document.Unreadable:
		cell.Color = theme.ColorNameError
	case document.Aside:
		cell.Color = theme.ColorNameDisabled
	case document.Fitted:
	}
	return cell
}

// Edit opens the formula of a calculated column, in place of its cell.
func (c *cells) Edit(at sheet.Place) (string, bool) {
	if _, calculated := c.doc.Sheet().Formulas[at.Column]; calculated {
		c.panel.askFormula(at.Column)
		return "", false
	}
	return c.doc.Sheet().Text(at), true
}

func (c *cells) Set(at sheet.Place, text string) {
	if !c.doc.Closed() {
		c.doc.SetCell(at, text)
	}
}

func (c *cells) Paste(at sheet.Place, text string) { c.doc.PasteCells(at, text) }
func (c *cells) Clear(block sheet.Block)           { c.doc.ClearCells(block) }
func (c *cells) Copy(block sheet.Block) string     { return c.doc.Sheet().Copy(block) }
func (c *cells) Menu() []*fyne.MenuItem            { return c.panel.menu() }

// symbols shows a bare sequence, folded into rows. It cannot be edited.
type symbols struct {
	doc *document.Document
}

// How a sequence is folded.
const symbolsPerRow, symbolsPerWord = 40, 10

func (s symbols) Size() (rows, columns int) {
	return (s.doc.State().Table.Len() + symbolsPerRow - 1) / symbolsPerRow, 1
}

func (s symbols) Last() sheet.Place {
	rows, _ := s.Size()
	return sheet.Place{Row: rows - 1}
}

func (symbols) Width(int) float32     { return 520 }
func (symbols) Margin(row int) string { return strconv.Itoa(row + 1) }

func (s symbols) Cell(at sheet.Place) grid.Cell {
	if at.Row == sheet.Heading {
		return grid.Cell{Text: fmt.Sprintf("Symbols, %d a row", symbolsPerRow), Color: look.Faint, Bold: true}
	}
	sequence := s.doc.State().Table.Sequence
	var text strings.Builder
	for i, bit := range sequence.Bits[at.Row*symbolsPerRow : min(len(sequence.Bits), (at.Row+1)*symbolsPerRow)] {
		text.WriteString(ui.Either(i > 0 && i%symbolsPerWord == 0, "  ", "") + sequence.Symbols[bit])
	}
	return grid.Cell{Text: text.String(), Color: theme.ColorNameForeground}
}

func (s symbols) Copy(block sheet.Block) string {
	var text strings.Builder
	for row := max(0, block.First.Row); row <= block.Last.Row; row++ {
		text.WriteString(s.Cell(sheet.Place{Row: row}).Text + "\n")
	}
	return text.String()
}

func (symbols) Edit(sheet.Place) (string, bool) { return "", false }
func (symbols) Set(sheet.Place, string)         {}
func (symbols) Paste(sheet.Place, string)       {}
func (symbols) Clear(sheet.Block)               {}
func (symbols) Menu() []*fyne.MenuItem          { return nil }

// source is whichever suits the table, since another sheet of a workbook may be of the other kind.
type source struct {
	grid.Source
}
