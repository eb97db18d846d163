package plot

import (
	"context"
	"image"
	"iter"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// reach is how near the pointer must be to a point to pick it.
const reach = 9

// View shows a figure, and lets the pointer zoom, pan and pick. It draws off the UI goroutine, one
// picture at a time, so a fast drag skips frames and never queues them.
type View struct {
	widget.BaseWidget
	doc      *document.Document
	canvas   fyne.Canvas
	describe func(chart.Point) string // for the read-out
	picked   func(points iter.Seq[chart.Point], adding bool)
	selects  func() bool // whether a drag selects, and does not pan
	moved    func()

	figure *chart.Figure
	frame  chart.Frame // of drawn.figure, with the pans and zooms that are not drawn yet
	drawn  exposure
	lane   *work.Lane

	shifted, panning bool          // how the button went down
	from, to         fyne.Position // of a drag that selects

	box     *ui.Patch
	picture *canvas.Image
	halo    *canvas.Circle
	tip     *ui.Caption
	tipBack *ui.Patch
}

// exposure is everything that decides a picture.
type exposure struct {
	figure *chart.Figure
	view   chart.View
	size   fyne.Size
	scale  float64
	dark   bool
}

func newView(doc *document.Document, on fyne.Canvas) *View {
	v := &View{
		doc: doc, canvas: on, lane: doc.Lane(),
		picture: &canvas.Image{ScaleMode: canvas.ImageScalePixels},
		halo:    &canvas.Circle{StrokeWidth: 1.5},
		tip:     ui.NewCaption("").Small(),
		tipBack: ui.NewPatch(theme.ColorNameMenuBackground, theme.ColorNameInputBorder, 5),
	}
	v.box = ui.NewPatch(theme.ColorNameSelection, theme.ColorNamePrimary, 0)
	v.box.Hide()
	v.ExtendBaseWidget(v)
	v.MouseOut()
	return v
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return &ui.Drawing{
		Owner: v, Parts: []fyne.CanvasObject{v.picture, v.box, v.halo, v.tipBack, v.tip},
		Least:   func() fyne.Size { return fyne.NewSize(300, 240) },
		Arrange: func(fyne.Size) { v.draw() },
	}
}

// Frame maps between the picture and the data.
func (v *View) Frame() chart.Frame { return v.frame }

// Picture is what is drawn, or nil if that is nothing or is out of date.
func (v *View) Picture() image.Image {
	if v.drawn.figure == nil || v.drawn != v.wanted() {
		return nil
	}
	return v.picture.Image
}

func (v *View) setFigure(figure *chart.Figure) {
	v.figure = figure
	v.MouseOut()
	v.draw()
}

func (v *View) setView(view chart.View) {
	v.doc.Plot.View = view
	v.MouseOut()
	v.draw()
	v.moved()
}

func (v *View) wanted() exposure {
	return exposure{v.figure, v.doc.Plot.View, v.Size(), ui.PixelScale(v.canvas), look.IsDark()}
}

func (v *View) draw() {
	want, colors := v.wanted(), look.Chart()
	if v.lane.Busy() || want == v.drawn || want.size.Width < 1 || want.size.Height < 1 {
		return
	}
	if want.figure == nil {
		v.drawn, v.frame = want, chart.Frame{}
		v.picture.Hide()
		return
	}
	var frame chart.Frame
	work.Start(v.lane, func(context.Context) (pixels *image.RGBA, _ error) {
		width, height := float64(want.size.Width), float64(want.size.Height)
		pixels, frame = want.figure.Image(width, height, want.scale, colors, want.view)
		return pixels, nil
	}, func(pixels *image.RGBA, err error) {
		v.drawn = want
		if err != nil {
			v.doc.Fail(err)
			return
		}
		if want.view == v.doc.Plot.View || v.frame.View() != v.doc.Plot.View {
			v.frame = frame
		}
		// One pixel of the picture to one of the screen keeps it sharp.
		v.picture.Image = pixels
		ui.SetVisible(v.picture, true)
		width, height := float64(pixels.Rect.Dx())/want.scale, float64(pixels.Rect.Dy())/want.scale
		v.picture.Resize(fyne.NewSize(float32(width), float32(height)))
		v.picture.Refresh()
		v.draw()
	})
}
