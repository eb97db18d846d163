package figure

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
)

// showLooks gives each entry of the legend a row, with its colour and its symbol.
func (e *editor) showLooks(entries []chart.Entry) {
	if slices.Equal(entries, e.entries) {
		return
	}
	e.entries = entries
	e.looks.RemoveAll()
	for _, entry := range entries {
		symbol := layout.NewSpacer()
		if entry.HasSymbol {
			symbol = e.symbolPicker(entry.Label)
		}
		e.looks.Add(container.NewGridWithColumns(3, ui.NewCaption(entry.Label).Cut(), e.colourField(entry.Label), symbol))
	}
	e.Fit()
}

func (e *editor) relook(label string, change func(*chart.Look)) {
	e.restyle(func(s *document.Style) {
		look := s.Looks.Of(label)
		change(&look)
		s.Looks = s.Looks.With(look)
	})
}

func (e *editor) colourField(label string) fyne.CanvasObject {
	field := widget.NewSelectEntry(chart.Colours())
	field.PlaceHolder, field.Text = "Colour", e.doc.Style().Looks.Of(label).Colour
	field.OnChanged = func(text string) { e.relook(label, func(look *chart.Look) { look.Colour = strings.TrimSpace(text) }) }
	return field
}

func (e *editor) symbolPicker(label string) fyne.CanvasObject {
	symbols := append([]string{""}, chart.Symbols()...)
	picker := ui.NewPicker(func(i int) {
		e.canvas.Unfocus()
		e.relook(label, func(look *chart.Look) { look.Symbol = symbols[i] })
	})
	ui.Offer(picker, append([]string{"Symbol"}, symbols[1:]...), max(0, slices.Index(symbols, e.doc.Style().Looks.Of(label).Symbol)))
	return ui.Outlined(picker)
}
