// Package welcome is the first screen.
package welcome

import (
	"context"
	"math"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/assets/samples"
)

// Ways is the ways to get data that need more than the desk.
type Ways struct {
	Open, Paste, Type, Simulate func()
}

// Screen offers every way to get data in.
type Screen struct {
	Content fyne.CanvasObject

	desk    *document.Desk
	recent  *fyne.Container
	section *fyne.Container // recent, with its title
	shown   []string
}

// New makes the screen.
func New(desk *document.Desk, icon fyne.Resource, ways Ways) *Screen {
	s := &Screen{desk: desk, recent: container.NewGridWithColumns(3)}
	s.section = ui.Column(4, ui.NewCaption("Recent files").Bold(), s.recent)
	page := ui.Column(12, title(icon), invitation(ways), s.samples(), s.section)
	s.Content = container.NewVScroll(container.NewCenter(ui.AtLeast(960, 0, page)))
	return s
}

func title(icon fyne.Resource) fyne.CanvasObject {
	logo := &canvas.Image{Resource: icon, FillMode: canvas.ImageFillContain}
	name := ui.NewCaption("Pith").Bold()
	name.SizeName = theme.SizeNameHeadingText
	motto := ui.NewCaption("Finds the formula that your data support, by how few bits it takes to describe them.")
	return ui.Row(14, ui.AtLeast(58, 58, logo), ui.Column(-2, name, motto.Faint()))
}

func invitation(ways Ways) fyne.CanvasObject {
	drop := ui.NewCaption("Drop a data file here").Bold().Large()
	kinds := ui.NewCaption("CSV, text, Excel, .ods, Prism, JCAMP-DX or a saved analysis. The ranking starts by itself.").Faint()
	buttons := ui.Row(8,
		ui.MainButton("Open a file…", theme.FolderOpenIcon(), ways.Open),
		widget.NewButtonWithIcon("Paste cells or bits", theme.ContentPasteIcon(), ways.Paste),
		widget.NewButtonWithIcon("Type in data", theme.GridIcon(), ways.Type),
		widget.NewButtonWithIcon("Simulate…", theme.MediaPlayIcon(), ways.Simulate))
	lines := ui.Column(4,
		container.NewCenter(drop), container.NewCenter(kinds), ui.Inset(container.NewCenter(buttons), 10, 0, 0))
	return ui.Card(ui.Inset(lines, 16, 20, 16))
}

func (s *Screen) samples() fyne.CanvasObject {
	grid := container.NewGridWithColumns(3)
	for _, sample := range samples.All() {
		name, about := ui.NewCaption(sample.Name).Bold().Cut(), ui.NewCaption(sample.About).Small().Faint().Cut()
		face := ui.Between(ui.Inset(thumbnail(sample), 0, 4, 0), ui.Inset(ui.Column(1, name, about), 3, 4, 0), nil)
		tile := ui.NewTile(ui.Card(ui.Inset(face, 7, 6, 5)), func() { s.desk.OpenSample(sample) })
		grid.Add(ui.Inset(tile, 2, 2, 2))
	}
	return ui.Column(4, ui.NewCaption("Or try a sample").Bold(), grid)
}

// Show lists the recent files.
func (s *Screen) Show(recent []string) {
	ui.SetVisible(s.section, len(recent) > 0)
	if slices.Equal(recent, s.shown) {
		return
	}
	s.shown = recent
	s.recent.RemoveAll()
	for _, path := range recent {
		name, folder := ui.NewCaption(filepath.Base(path)), ui.NewCaption(filepath.Dir(path)).Small().Faint()
		words := ui.Inset(ui.Column(0, name.Cut(), folder.Cut()), 0, 4, 0)
		face := ui.Between(widget.NewIcon(theme.HistoryIcon()), words, nil)
		s.recent.Add(ui.NewTile(ui.Inset(face, 4, 6, 4), func() { s.desk.OpenFile(path) }))
	}
	s.Content.Refresh()
}

// thumbnail draws a sample's points, with no axes.
func thumbnail(sample samples.Sample) fyne.CanvasObject {
	const width, height, dot = 58, 42, 3
	dots := container.NewWithoutLayout()
	t, err := table.ReadText(context.Background(), string(sample.Content()), sample.Name, table.Options{})
	if err != nil {
		return dots
	}
	var x, y []float64
	if t.Sequence != nil {
		for i, bit := range t.Sequence.Bits {
			x, y = append(x, float64(i)), append(y, float64(bit))
		}
	} else if columns, err := t.Select(table.Choice{}); err == nil && columns.Sample {
		x = slices.Sorted(slices.Values(t.Columns[columns.Y].Values))
		for i := range x {
			y = append(y, -float64(i))
		}
	} else if err == nil {
		x, y = t.Columns[columns.X[0]].Values, t.Columns[columns.Y].Values
	}
	if sample.LogX && x[0] == 0 { // a dose of zero
		x, y = x[1:], y[1:]
	}
	share := func(values []float64, i int, log bool) float32 {
		v, low, high := values[i], slices.Min(values), slices.Max(values)
		return float32(ui.Either(log, math.Log(v/low)/math.Log(high/low), (v-low)/(high-low)))
	}
	for i := range x {
		point := ui.NewPatch(theme.ColorNamePrimary, look.None, dot/2.0)
		across, up := share(x, i, sample.LogX), share(y, i, sample.LogY)
		ui.Put(point, across*(width-dot), 3+(1-up)*(height-dot-6), dot, dot)
		dots.Add(point)
	}
	return ui.AtLeast(width, height, dots)
}
