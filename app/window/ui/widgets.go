// Package ui has the widgets and layouts that the panels share. It knows no document.
package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/look"
)

// Drawing is the renderer of a widget that arranges and colours its parts in one function.
type Drawing struct {
	Owner   fyne.Widget
	Parts   []fyne.CanvasObject
	Least   func() fyne.Size
	Arrange func(fyne.Size)
}

// Destroy implements fyne.WidgetRenderer.
func (d *Drawing) Destroy() {}

// Layout implements fyne.WidgetRenderer.
func (d *Drawing) Layout(size fyne.Size) { d.Arrange(size) }

// MinSize implements fyne.WidgetRenderer.
func (d *Drawing) MinSize() fyne.Size { return d.Least() }

// Objects implements fyne.WidgetRenderer.
func (d *Drawing) Objects() []fyne.CanvasObject { return d.Parts }

// Refresh implements fyne.WidgetRenderer.
func (d *Drawing) Refresh() {
	d.Arrange(d.Owner.Size())
	for _, part := range d.Parts {
		part.Refresh()
	}
}

// Patch is a rectangle in colours of the theme.
type Patch struct {
	widget.BaseWidget
	fill, border fyne.ThemeColorName
	radius       float32
}

// NewPatch makes a patch. A border of look.None is not drawn.
func NewPatch(fill, border fyne.ThemeColorName, radius float32) *Patch {
	p := &Patch{fill: fill, border: border, radius: radius}
	p.ExtendBaseWidget(p)
	return p
}

// Set changes the fill.
func (p *Patch) Set(fill fyne.ThemeColorName) {
	if fill != p.fill {
		p.fill = fill
		p.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Patch) CreateRenderer() fyne.WidgetRenderer {
	box := &canvas.Rectangle{CornerRadius: p.radius}
	return &Drawing{
		Owner: p, Parts: []fyne.CanvasObject{box},
		Least: func() fyne.Size { return fyne.NewSize(1, 1) },
		Arrange: func(size fyne.Size) {
			box.FillColor = theme.Color(p.fill)
			if p.border != look.None {
				box.StrokeColor, box.StrokeWidth = theme.Color(p.border), 1
			}
			box.Resize(size)
		},
	}
}

// Paragraph is text that wraps.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// QuietButton is a button with no background.
func QuietButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

// MainButton is the button that is most likely wanted.
func MainButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}

// SetVisible shows or hides an object, if need be.
func SetVisible(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
		// Fyne repaints only for an object that it has painted before.
		for _, window := range fyne.CurrentApp().Driver().AllWindows() {
			window.Canvas().Refresh(object)
		}
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

// SetEnabled enables or disables an object, if need be.
func SetEnabled(object fyne.Disableable, enabled bool) {
	if enabled && object.Disabled() {
		object.Enable()
	} else if !enabled && !object.Disabled() {
		object.Disable()
	}
}

// SetText changes a label, if need be.
func SetText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}

// Either chooses between two values.
func Either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// PopUp opens a menu beneath a button.
func PopUp(on fyne.Canvas, button fyne.CanvasObject, items ...*fyne.MenuItem) {
	beneath := fyne.NewPos(0, button.Size().Height+2)
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), on, beneath, button)
}

// PixelScale is the pixels of the screen in a unit. Unlike the canvas's Scale, it has the doubling of a Retina display.
func PixelScale(on fyne.Canvas) float64 {
	const far = 1000
	pixels, _ := on.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	return float64(pixels) / far
}
