package grid

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

const (
	rowHeight = 23
	barWidth  = 10
	sliver    = 36 // a column that is cut narrower shows no text
	// Padding is the room on each side of a cell's text.
	Padding = 6
)

func (g *Grid) rowsInView() int { return max(1, int((g.Size().Height-barWidth)/rowHeight)-1) }

// margin is the width of the rows' numbers.
func (g *Grid) margin() float32 {
	const digitWidth = 7
	rows, _ := g.source.Size()
	return float32(digitWidth*len(strconv.Itoa(rows+100)) + 2*Padding)
}

// edges has the left edge of each column in view, and then the right edge of the last, which may be cut short.
func (g *Grid) edges() []float32 {
	_, columns := g.source.Size()
	edges, right := []float32{g.margin()}, g.Size().Width-barWidth
	for column := g.first.Column; column < columns && edges[len(edges)-1] < right; column++ {
		edges = append(edges, min(right, edges[len(edges)-1]+g.source.Width(column)))
	}
	return edges
}

// renderer keeps the parts that it has made, and uses as many as the view needs.
type renderer struct {
	ui.Drawing
	grid *Grid

	head, selection, cursor *ui.Patch
	down, across            *ui.Patch // the thumbs of the scroll bars
	rules                   []*ui.Patch
	captions                []*ui.Caption
	ruled, written          int
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	r := &renderer{
		grid:      g,
		head:      ui.NewPatch(theme.ColorNameHover, look.None, 0),
		selection: ui.NewPatch(theme.ColorNameSelection, look.None, 0),
		cursor:    ui.NewPatch(look.None, theme.ColorNamePrimary, 0),
		down:      ui.NewPatch(theme.ColorNameScrollBar, look.None, 3),
		across:    ui.NewPatch(theme.ColorNameScrollBar, look.None, 3),
	}
	r.Drawing = ui.Drawing{Owner: g, Arrange: r.arrange, Least: func() fyne.Size { return fyne.NewSize(200, 4*rowHeight) }}
	return r
}

func (r *renderer) arrange(size fyne.Size) {
	g, edges := r.grid, r.grid.edges()
	rows, columns := g.source.Size()
	shown := min(g.rowsInView(), rows-g.first.Row)
	right, bottom := edges[len(edges)-1], float32(shown+1)*rowHeight
	r.Parts, r.ruled, r.written = r.Parts[:0], 0, 0

	r.show(r.head, 0, 0, right, rowHeight)
	if from, to, seen := r.extent(g.Selection(), edges, shown); seen && g.cursor != g.corner {
		r.show(r.selection, from.X, from.Y, to.X-from.X, to.Y-from.Y)
	}
	for _, x := range edges {
		r.rule(x, 0, 1, bottom)
	}
	for line := range shown + 1 {
		row, y := ui.Either(line == 0, sheet.Heading, g.first.Row+line-1), float32(line)*rowHeight
		r.rule(0, y+rowHeight, right, 1)
		if row != sheet.Heading {
			r.write(Cell{Text: g.source.Margin(row), Color: look.Faint, Right: true}, 0, edges[0], y).Small()
		}
		for i, x := range edges[:len(edges)-1] {
			cell := g.source.Cell(sheet.Place{Row: row, Column: g.first.Column + i})
			cell.Right = cell.Right && edges[i+1] < size.Width-barWidth // what is cut short keeps its start
			if cell.Text != "" && edges[i+1]-x > sliver {
				r.write(cell, x, edges[i+1], y)
			}
		}
	}
	if shown < rows {
		from, length := thumb(g.first.Row, shown, rows, size.Height-rowHeight-barWidth)
		r.show(r.down, size.Width-barWidth+3, rowHeight+from, barWidth-4, length)
	}
	if seen := len(edges) - 1; seen < columns {
		from, length := thumb(g.first.Column, seen, columns, size.Width-barWidth)
		r.show(r.across, from, size.Height-barWidth+3, length, barWidth-4)
	}
	r.showCursor(edges, shown)
}

func (r *renderer) showCursor(edges []float32, shown int) {
	const leastWidth = 110 // of the editor
	g := r.grid
	from, to, seen := r.extent(sheet.Between(g.cursor, g.cursor), edges, shown)
	if seen && (g.focused || g.cursor != g.corner) {
		r.show(r.cursor, from.X, from.Y, to.X-from.X+1, rowHeight+1)
	}
	// The editor is always a part, since only a part can take the focus.
	width, height := max(leastWidth, to.X-from.X+1), g.editor.MinSize().Height
	g.editor.Hidden = !g.editing
	r.show(g.editor, min(from.X, g.Size().Width-width), max(0, from.Y+(rowHeight-height)/2), width, height)
}

// extent is the corners of the part of a block that is in view. It reports false if none is.
func (r *renderer) extent(b sheet.Block, edges []float32, shown int) (from, to fyne.Position, seen bool) {
	first := r.grid.first
	x := func(column int) float32 { return edges[max(0, min(len(edges)-1, column-first.Column))] }
	y := func(row int) float32 { return float32(1+max(0, min(shown, row-first.Row))) * rowHeight }
	from = fyne.NewPos(x(b.First.Column), ui.Either(b.First.Row == sheet.Heading, 0, y(b.First.Row)))
	to = fyne.NewPos(x(b.Last.Column+1), y(b.Last.Row+1))
	return from, to, from.X < to.X && from.Y < to.Y
}

// thumb places a scroll bar's on its track.
func thumb(first, shown, all int, track float32) (from, length float32) {
	const least = 24
	length = max(least, track*float32(shown)/float32(all))
	return (track - length) * min(1, float32(first)/float32(all-shown)), length
}

func (r *renderer) show(part fyne.CanvasObject, x, y, width, height float32) {
	ui.Put(part, x, y, width, height)
	r.Parts = append(r.Parts, part)
}

func (r *renderer) rule(x, y, width, height float32) {
	if r.ruled == len(r.rules) {
		r.rules = append(r.rules, ui.NewPatch(theme.ColorNameSeparator, look.None, 0))
	}
	r.show(r.rules[r.ruled], x, y, width, height)
	r.ruled++
}

func (r *renderer) write(cell Cell, left, right, y float32) *ui.Caption {
	if r.written == len(r.captions) {
		r.captions = append(r.captions, ui.NewCaption("").Cut())
	}
	caption := r.captions[r.written]
	r.written++
	caption.Text, caption.Color, caption.Style.Bold = cell.Text, cell.Color, cell.Bold
	caption.Align = ui.Either(cell.Right, fyne.TextAlignTrailing, fyne.TextAlignLeading)
	caption.SizeName = theme.SizeNameText
	r.show(caption, left+Padding, y, right-left-2*Padding+1, rowHeight)
	return caption
}

// Layout implements fyne.WidgetRenderer. A caption that keeps its size may have other words.
func (r *renderer) Layout(fyne.Size) { r.Refresh() }
