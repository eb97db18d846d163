// Package figure is the dialog that makes the plot a figure for a paper.
package figure

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// Outlets is where a figure can go.
type Outlets struct {
	Export    func()
	CopyImage func(png []byte) error // nil if there is no clipboard for images
}

// The room for the preview.
const previewWidth, previewHeight = 660, 480

// editor is the open dialog.
type editor struct {
	*dialog.Dialog
	doc     *document.Document
	canvas  fyne.Canvas
	outlets Outlets
	copying *work.Lane

	picture *canvas.Image
	frame   *fyne.Container
	note    *ui.Caption
	subject document.Subject
	view    chart.View
	shown   chart.Frame // of the latest preview

	looks   *fyne.Container
	entries []chart.Entry // that looks has rows for

	sides  [2]*ui.Field // width and height
	font   *ui.Field
	limits [2][2]*ui.Field // of x and of y
}

// Edit opens the dialog. Each change goes to the document at once.
func Edit(doc *document.Document, dialogs *dialog.Stack, outlets Outlets) {
	e := &editor{Dialog: dialogs.New("Figure"), doc: doc, canvas: dialogs.Canvas, outlets: outlets, copying: doc.Lane()}
	e.picture = &canvas.Image{FillMode: canvas.ImageFillContain}
	e.looks = ui.Column(4)
	e.note = ui.NewCaption("").Small().Faint()
	e.frame = container.NewCenter(container.NewStack(e.picture, ui.NewPatch(look.None, theme.ColorNameInputBorder, 0)))
	preview := container.NewBorder(nil, container.NewCenter(e.note), nil, nil, e.frame)
	content := ui.Between(ui.AtLeast(420, 0, e.form()), ui.AtLeast(previewWidth+20, previewHeight+24, preview), nil)

	var actions []document.Action
	if outlets.CopyImage != nil {
		actions = append(actions, document.Action{Label: "Copy", Do: e.copy})
	}
	actions = append(actions, document.Action{Label: "Export…", Do: outlets.Export}, e.Done())
	e.Show(0, 0, content, actions...)
	e.Follow = e.draw
	e.draw()
}

// page is a figure as it will be written.
type page struct {
	pixels              *image.RGBA
	frame               chart.Frame
	entries             []chart.Entry
	width, height, font float64
}

// draw shows the very page that an export writes, at the size that there is room for.
func (e *editor) draw() {
	subject, result, view := e.doc.PaperSubject(), e.doc.Result(), e.doc.Plot.View
	if result == nil || subject == e.subject && view == e.view {
		return
	}
	e.subject, e.view = subject, view
	scale := ui.PixelScale(e.canvas)
	work.Start(e.Lane, func(context.Context) (p page, _ error) {
		figure := subject.Figure(result)
		p.entries = figure.Entries()
		p.width, p.height, p.font = figure.Page()
		p.pixels, p.frame = figure.PageImage(scale*min(previewWidth/p.width, previewHeight/p.height), view)
		return p, nil
	}, func(p page, err error) {
		if err != nil {
			e.Fail(err)
			return
		}
		size := p.pixels.Rect.Size()
		e.picture.Image, e.shown = p.pixels, p.frame
		e.picture.SetMinSize(fyne.NewSize(float32(float64(size.X)/scale), float32(float64(size.Y)/scale)))
		e.showUsual(p)
		e.showLooks(p.entries)
		e.note.Set("This is the page that is exported or copied.")
		e.frame.Refresh()
	})
}

func (e *editor) copy() {
	subject, result, view := e.doc.PaperSubject(), e.doc.Result(), e.doc.Plot.View
	if result == nil {
		return
	}
	work.Start(e.copying, func(context.Context) (file bytes.Buffer, err error) {
		err = subject.Figure(result).WriteStamped(&file, chart.PNG, view)
		return file, err
	}, func(file bytes.Buffer, err error) {
		if err == nil {
			err = e.outlets.CopyImage(file.Bytes())
		}
		if !e.Fail(err) {
			e.note.Set(fmt.Sprintf("Copied, at %g dpi.", e.doc.Style().Resolution()))
		}
	})
}
