package candidates

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/ui"
)

// candidateRow is a node of the tree.
type candidateRow struct {
	widget.BaseWidget
	check        *widget.Check
	name, detail *ui.Caption
}

func newCandidateRow() *candidateRow {
	r := &candidateRow{check: widget.NewCheck("", nil), name: ui.NewCaption("")}
	r.detail = ui.NewCaption("").Small().Faint()
	r.ExtendBaseWidget(r)
	return r
}

func (r *candidateRow) CreateRenderer() fyne.WidgetRenderer {
	return &ui.Drawing{
		Owner: r, Parts: []fyne.CanvasObject{r.check, r.name, r.detail},
		Least: func() fyne.Size { return fyne.NewSize(100, 24) },
		Arrange: func(size fyne.Size) {
			split := size.Width * 0.5
			ui.Put(r.check, -4, (size.Height-r.check.MinSize().Height)/2, 30, r.check.MinSize().Height)
			ui.Put(r.name, 28, 0, size.Width-split-34, size.Height)
			ui.Put(r.detail, size.Width-split, 0, split-8, size.Height)
		},
	}
}
