// Package unknowns is the dialog in which unknowns are typed or pasted as a table.
package unknowns

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/grid"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// The columns. All from the last on are readings.
const (
	columnName = iota
	columnDilution
	columnReadings
)

// Edit opens the dialog.
func Edit(doc *document.Document, dialogs *dialog.Stack) {
	d := dialogs.New("Unknowns")
	source := &cells{dialog: d}
	source.put(sheet.Place{}, linesOf(doc.UnknownRows()))
	source.grid = grid.New(source, dialogs.Canvas)
	const about = "A sample in each row, with its replicates side by side. A tenfold dilution is 10 or 1:10."
	content := container.NewBorder(ui.Inset(ui.NewCaption(about).Faint(), 0, 0, 6), nil, nil, nil, source.grid)
	d.Show(660, 480, content, d.Cancel(), document.Action{Label: "Read off", Do: func() {
		source.grid.Commit()
		if !d.Fail(doc.SetUnknownRows(source.rows())) {
			d.Close()
		}
	}})
	dialogs.Canvas.Focus(source.grid)
}

func linesOf(rows []assay.Row) (lines [][]string) {
	for _, row := range rows {
		lines = append(lines, append([]string{row.Name, row.Dilution}, row.Readings...))
	}
	return lines
}

// cells is the table as it is being edited. Its lines are all of one length.
type cells struct {
	dialog *dialog.Dialog
	grid   *grid.Grid
	lines  [][]string
	width  int

	copied     string // the last cells that were copied from here
	copiedFrom int    // their first column
}

func (c *cells) rows() (rows []assay.Row) {
	for _, line := range c.lines {
		rows = append(rows, assay.Row{Name: line[columnName], Dilution: line[columnDilution], Readings: line[columnReadings:]})
	}
	return rows
}

func (c *cells) put(at sheet.Place, lines [][]string) {
	c.width = max(c.width, columnReadings+1)
	for _, line := range lines {
		c.width = max(c.width, at.Column+len(line))
	}
	c.lines = append(c.lines, make([][]string, max(0, at.Row+len(lines)-len(c.lines)))...)
	for i, line := range c.lines {
		c.lines[i] = append(line, make([]string, c.width-len(line))...)
	}
	for i, line := range lines {
		copy(c.lines[at.Row+i][at.Column:], line)
	}
}

func (c *cells) text(at sheet.Place) string {
	switch {
	case at.Row == sheet.Heading && at.Column < columnReadings:
		return []string{columnName: "Sample", columnDilution: "Dilution"}[at.Column]
	case at.Row == sheet.Heading:
		return fmt.Sprint("Reading ", at.Column-columnReadings+1)
	case at.Row >= len(c.lines) || at.Column >= c.width:
		return ""
	}
	return c.lines[at.Row][at.Column]
}

func (c *cells) Size() (rows, columns int) {
	const spareRows, spareColumns = 20, 3
	return len(c.lines) + spareRows, c.width + spareColumns
}

func (c *cells) Last() sheet.Place        { return sheet.Place{Row: len(c.lines) - 1, Column: c.width - 1} }
func (c *cells) Width(column int) float32 { return ui.Either[float32](column == columnName, 140, 86) }
func (c *cells) Margin(row int) string    { return strconv.Itoa(row + 1) }
func (c *cells) Menu() []*fyne.MenuItem   { return nil }

func (c *cells) Cell(at sheet.Place) grid.Cell {
	heading := at.Row == sheet.Heading
	return grid.Cell{Text: c.text(at), Color: ui.Either(heading, look.Faint, theme.ColorNameForeground), Bold: heading, Right: at.Column > columnName}
}

func (c *cells) Edit(at sheet.Place) (string, bool) { return c.text(at), at.Row != sheet.Heading }

func (c *cells) Set(at sheet.Place, text string) {
	c.put(at, [][]string{{text}})
	c.dialog.Worked = true
	c.grid.Changed()
}

// Paste sorts whole rows into the columns that they belong in. One column with no heading goes where it is put, as do
// cells of this table that are pasted in their own columns.
func (c *cells) Paste(at sheet.Place, text string) {
	lines := sheet.Split(text)
	at.Row = max(0, at.Row)
	isOwn := at.Column == c.copiedFrom && slices.EqualFunc(lines, sheet.Split(c.copied), slices.Equal)
	if assay.HasHeadings(lines) || !isOwn && at.Column != columnDilution && strings.Contains(text, "\t") {
		rows, err := assay.ReadCells(lines)
		if c.dialog.Fail(err) {
			return
		}
		if at.Column < columnReadings || slices.ContainsFunc(rows, func(r assay.Row) bool { return r.Name+r.Dilution != "" }) {
			lines, at.Column = linesOf(rows), columnName
		} else if assay.HasHeadings(lines) {
			lines = convert.Each(rows, func(r assay.Row) []string { return r.Readings })
		}
	}
	c.put(at, lines)
	c.grid.Changed()
}

func (c *cells) Clear(block sheet.Block) {
	for row, line := range c.lines {
		for column := range line {
			if block.Holds(sheet.Place{Row: row, Column: column}) {
				line[column] = ""
			}
		}
	}
	c.grid.Changed()
}

func (c *cells) Copy(block sheet.Block) string {
	var text strings.Builder
	for row := block.First.Row; row <= block.Last.Row; row++ {
		var line []string
		for column := block.First.Column; column <= block.Last.Column; column++ {
			line = append(line, c.text(sheet.Place{Row: row, Column: column}))
		}
		text.WriteString(sheet.Line(line))
	}
	c.copied, c.copiedFrom = text.String(), block.First.Column
	return c.copied
}
