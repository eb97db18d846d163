package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// sheet lays out rows of labels as a table. The last column takes the width that is left, and wraps.
type sheet struct {
	columns int
}

// Overlap takes up some of the padding above and below a label.
const Overlap = 8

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
			Put(cell, x, y, widths[i], cell.MinSize().Height)
			Put(cell, x, y, widths[i], cell.MinSize().Height) // wrapping may have changed the height
			x, height = x+widths[i], max(height, cell.MinSize().Height)
		}
		y += height - Overlap
	}
}

func (s sheet) MinSize(cells []fyne.CanvasObject) fyne.Size {
	_, fixed := s.widths(cells)
	size := fyne.NewSize(fixed+110, Overlap)
	for start := 0; start < len(cells); start += s.columns {
		var height float32
		for _, cell := range cells[start : start+s.columns] {
			height = max(height, cell.MinSize().Height)
		}
		size.Height += height - Overlap
	}
	return size
}

// NewSheet makes a table of text that can be selected. The first row is its headings.
func NewSheet(rows [][]string) fyne.CanvasObject {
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
