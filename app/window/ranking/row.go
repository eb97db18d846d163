package ranking

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// rankingRow shows one line at a time.
type rankingRow struct {
	widget.BaseWidget
	panel   *Panel
	columns []rankingColumn
	at      int
	line    line
	pin     int // its place among the pins, or −1

	back, data, parameters *ui.Patch
	cells                  []*ui.Caption
	reason                 *ui.Caption
}

func newRankingRow(p *Panel) *rankingRow {
	r := &rankingRow{
		panel: p, columns: p.columns, reason: ui.NewCaption("").Small().Faint(),
		back:       ui.NewPatch(look.None, look.None, 5),
		data:       ui.NewPatch(look.DataBits, look.None, 0),
		parameters: ui.NewPatch(theme.ColorNamePrimary, look.None, 0),
	}
	for _, c := range p.columns {
		cell := ui.NewCaption("")
		cell.Align = c.align
		r.cells = append(r.cells, cell)
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *rankingRow) show(at int) {
	p, d := r.panel, r.panel.doc
	r.at, r.line = at, p.lines[at]
	l, chosen := &r.line, d.Chosen()
	r.pin = slices.IndexFunc(d.Pinned(), l.holds)
	r.back.Set(ui.Either(chosen != nil && l.holds(chosen.Info.ID), theme.ColorNameSelection, look.None))
	for i, c := range r.columns {
		cell := r.cells[i]
		cell.Text, cell.Color, cell.Style.Bold = "", look.Faint, false
		if l.Rank > 0 || i == columnName {
			cell.Text = c.text(l)
		}
		if l.Rank > 0 && (i == columnName || c.inUse(p.shown.Standings.Score)) {
			cell.Color, cell.Style.Bold = theme.ColorNameForeground, l.Rank == 1
		}
		if l.Rank > 0 && i == columnSize && len(l.Fit.Warnings) > 0 {
			cell.Text, cell.Color, cell.Style.Bold = "! "+cell.Text, theme.ColorNameWarning, true
		}
	}
	r.reason.Text = l.reason
	r.Refresh()
}

func (r *rankingRow) Tapped(event *fyne.PointEvent) {
	p := r.panel
	if r.at >= len(p.lines) {
		return
	}
	p.canvas.Focus(p.list)
	if event.Position.X < pinWidth+4 {
		p.pin(r.at)
	} else {
		p.doc.Select(r.line.id)
	}
}

func (r *rankingRow) CreateRenderer() fyne.WidgetRenderer {
	pin := &canvas.Circle{StrokeWidth: 1.2}
	var cells []fyne.CanvasObject
	for _, cell := range r.cells {
		cells = append(cells, cell)
	}
	return &ui.Drawing{
		Owner: r, Parts: append([]fyne.CanvasObject{r.back, pin, r.parameters, r.data, r.reason}, cells...),
		Least: func() fyne.Size { return fyne.NewSize(0, rowHeight) },
		Arrange: func(size fyne.Size) {
			ui.Put(r.back, 4, -1, size.Width-8, size.Height+2)
			ui.Put(pin, 11, size.Height/2-5.5, 11, 11)
			pin.Hidden = r.line.Rank == 0
			pin.FillColor, pin.StrokeColor = color.Transparent, theme.Color(look.DataBits)
			if r.pin >= 0 {
				pin.FillColor = look.Chart().Color(r.pin + 1)
				pin.StrokeColor = pin.FillColor
			}
			bar := placeCells(r.columns, cells, 0, size.Width, size.Height)
			ui.Put(r.parameters, bar, size.Height/2-4, barWidth*r.line.parameters, 8)
			ui.Put(r.data, bar+barWidth*r.line.parameters, size.Height/2-4, barWidth*r.line.data, 8)
			from := cells[columnSize].Position().X
			ui.Put(r.reason, from, 0, size.Width-from-10, size.Height)
		},
	}
}
