package ranking

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
)

// noisePicker shows the noise that the bits have chosen, and names another.
type noisePicker struct {
	content fyne.CanvasObject
	doc     *document.Document
	picker  *widget.Select
}

func newNoisePicker(doc *document.Document, canvas fyne.Canvas) *noisePicker {
	n := &noisePicker{doc: doc}
	n.picker = ui.NewPicker(func(i int) {
		canvas.Unfocus() // the arrow keys go back to the rows
		if i == 0 {
			doc.SetNoise("")
		} else {
			doc.SetNoise(doc.Registry().NoiseModels()[i-1].Info().ID)
		}
	})
	n.content = ui.AtLeast(196, 0, ui.Named("Noise", n.picker))
	return n
}

func (n *noisePicker) show() {
	named, names, chosen := n.doc.State().Noise, []string{"Automatic"}, 0
	if result := n.doc.Result(); result != nil && named == "" && !result.Noise.Named && result.Pending == 0 {
		names[0] = "Auto: " + strings.ToLower(result.NoiseInfo().Name)
	}
	for i, model := range n.doc.Registry().NoiseModels() {
		if names = append(names, model.Info().Name); strings.EqualFold(model.Info().ID, named) {
			chosen = i + 1
		}
	}
	if chosen != n.picker.SelectedIndex() || !slices.Equal(names, n.picker.Options) {
		ui.Offer(n.picker, names, chosen)
	}
	ui.SetVisible(n.content, n.doc.IsCurve() && len(names) > 1)
}
