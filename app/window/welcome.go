package window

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

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/assets/samples"
)

// welcome is the first screen.
type welcome struct {
	w       *Window
	content fyne.CanvasObject
	samples []*tile
	recent  *fyne.Container
	section *fyne.Container // recent, with its title
	shown   []string
}

func newWelcome(w *Window) *welcome {
	s := &welcome{w: w, recent: container.NewGridWithColumns(3)}
	logo := &canvas.Image{Resource: icon(), FillMode: canvas.ImageFillContain}
	name := newCaption("Pith").bold()
	name.size = theme.SizeNameHeadingText
	title := row(14, atLeast(58, 58, logo), column(-2, name,
		newCaption("Finds the formula that your data support, by how few bits it takes to describe them.").faint()))

	invitation := newCaption("Drop a data file here").bold()
	invitation.size = theme.SizeNameSubHeadingText
	drop := card(inset(column(4,
		container.NewCenter(invitation),
		container.NewCenter(newCaption("CSV, text, an Excel workbook or a saved analysis. The ranking starts by itself.").faint()),
		inset(container.NewCenter(row(8,
			mainButton("Open a file…", theme.FolderOpenIcon(), w.askOpen),
			widget.NewButtonWithIcon("Paste cells or bits", theme.ContentPasteIcon(), w.paste),
			widget.NewButtonWithIcon("Simulate…", theme.MediaPlayIcon(), w.askSimulation),
		)), 10, 0, 0),
	), 22, 20, 22))

	grid := container.NewGridWithColumns(3)
	for _, sample := range samples.All() {
		words := column(1, newCaption(sample.Name).bold().cut(), newCaption(sample.About).small().faint().cut())
		t := newTile(card(inset(between(inset(thumbnail(sample), 0, 4, 0), inset(words, 3, 4, 0), nil), 10, 6, 8)), func() { w.openSample(sample) })
		s.samples = append(s.samples, t)
		grid.Add(inset(t, 2, 2, 2))
	}
	s.section = column(4, newCaption("Recent files").bold(), s.recent)
	page := column(18, title, drop, column(4, newCaption("Or try a sample").bold(), grid), s.section)
	s.content = container.NewVScroll(container.NewCenter(atLeast(960, 0, page)))
	return s
}

func (s *welcome) show() {
	recent := s.w.recent()
	setVisible(s.section, len(recent) > 0)
	if slices.Equal(recent, s.shown) {
		return
	}
	s.shown = recent
	s.recent.RemoveAll()
	for _, path := range recent {
		words := column(0, newCaption(filepath.Base(path)).cut(), newCaption(filepath.Dir(path)).small().faint().cut())
		s.recent.Add(newTile(inset(between(widget.NewIcon(theme.HistoryIcon()), inset(words, 0, 4, 0), nil), 4, 6, 4), func() { s.w.openFile(path) }))
	}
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
	} else if columns, err := t.Select(table.Choice{}); err == nil {
		x, y = t.Columns[columns.X[0]].Values, t.Columns[columns.Y].Values
	}
	share := func(values []float64, i int, log bool) float32 {
		v, low, high := values[i], slices.Min(values), slices.Max(values)
		return float32(either(log, math.Log(v/low)/math.Log(high/low), (v-low)/(high-low)))
	}
	for i := range x {
		point := newPatch(theme.ColorNamePrimary, colorNone, dot/2.0)
		put(point, share(x, i, sample.LogX)*(width-dot), 3+(1-share(y, i, sample.LogY))*(height-dot-6), dot, dot)
		dots.Add(point)
	}
	return atLeast(width, height, dots)
}
