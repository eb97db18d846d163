package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// arrangement is a layout written in place.
type arrangement struct {
	least   func() fyne.Size
	arrange func(fyne.Size)
}

func (a arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.arrange(size) }
func (a arrangement) MinSize([]fyne.CanvasObject) fyne.Size        { return a.least() }

func put(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

func inset(content fyne.CanvasObject, top, sides, bottom float32) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(top, bottom, sides, sides), content)
}

// atLeast gives content a least size.
func atLeast(width, height float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(arrangement{
		least:   func() fyne.Size { return content.MinSize().Max(fyne.NewSize(width, height)) },
		arrange: content.Resize,
	}, content)
}

// column stacks objects with a gap, which may be negative to take up the padding of labels.
func column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

func row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// between stretches the middle between two ends, either of which may be nil.
func between(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, left, right, middle)
}

func card(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(newPatch(colorCard, theme.ColorNameSeparator, 8), inset(content, 2, 2, 4))
}

// heading is the top row of a panel, with a rule beneath.
func heading(left, right fyne.CanvasObject) fyne.CanvasObject {
	return column(0, inset(atLeast(0, 36, between(left, layout.NewSpacer(), container.NewCenter(right))), 0, 5, 0), widget.NewSeparator())
}

// labelled puts a small name above a control.
func labelled(name string, control fyne.CanvasObject) *fyne.Container {
	if picker, ok := control.(*widget.Select); ok {
		control = outlined(picker)
	}
	return column(2, newCaption(name).small().faint().cut(), control)
}

// outlined gives a picker the border that an entry has.
func outlined(picker *widget.Select) fyne.CanvasObject {
	return container.NewStack(picker, newPatch(colorNone, theme.ColorNameInputBorder, 5))
}

// sheet lays out rows of labels as a table. The last column takes the width that is left, and wraps.
type sheet struct {
	columns int
}

// overlap takes up some of the padding above and below a label.
const overlap = 8

func (s sheet) widths(cells []fyne.CanvasObject) (widths []float32, fixed float32) {
	widths = make([]float32, s.columns)
	for i, cell := range cells {
		widths[i%s.columns] = max(widths[i%s.columns], cell.MinSize().Width+6)
	}
	for _, width := range widths[:s.columns-1] {
		fixed += width
	}
	return widths, fixed
}

func (s sheet) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	widths, fixed := s.widths(cells)
	widths[s.columns-1] = size.Width - fixed
	var y float32
	for start := 0; start < len(cells); start += s.columns {
		var x, height float32
		for i, cell := range cells[start : start+s.columns] {
			put(cell, x, y, widths[i], cell.MinSize().Height)
			put(cell, x, y, widths[i], cell.MinSize().Height) // wrapping may have changed the height
			x, height = x+widths[i], max(height, cell.MinSize().Height)
		}
		y += height - overlap
	}
}

func (s sheet) MinSize(cells []fyne.CanvasObject) fyne.Size {
	_, fixed := s.widths(cells)
	size := fyne.NewSize(fixed+110, overlap)
	for start := 0; start < len(cells); start += s.columns {
		var height float32
		for _, cell := range cells[start : start+s.columns] {
			height = max(height, cell.MinSize().Height)
		}
		size.Height += height - overlap
	}
	return size
}

// newSheet makes a table of text that can be selected. The first row is its headings.
func newSheet(rows [][]string) fyne.CanvasObject {
	var cells []fyne.CanvasObject
	for i, texts := range rows {
		for j, text := range texts {
			label := &widget.Label{Text: text, Selectable: i > 0}
			if j == len(texts)-1 {
				label.Wrapping = fyne.TextWrapWord
			}
			if i == 0 {
				label.Importance, label.SizeName = widget.LowImportance, theme.SizeNameCaptionText
			}
			cells = append(cells, label)
		}
	}
	return container.New(sheet{len(rows[0])}, cells...)
}

// capped scrolls content that is taller than a limit, so that a long message cannot push the window
// off the screen.
func capped(height float32, content fyne.CanvasObject) *fyne.Container {
	scroll := container.NewVScroll(content)
	return container.New(arrangement{
		least:   func() fyne.Size { return fyne.NewSize(0, min(height, content.MinSize().Height)) },
		arrange: scroll.Resize,
	}, scroll)
}
