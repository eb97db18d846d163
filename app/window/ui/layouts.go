package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/look"
)

// Arrangement is a layout written in place.
type Arrangement struct {
	Least   func() fyne.Size
	Arrange func(fyne.Size)
}

// Layout implements fyne.Layout.
func (a Arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.Arrange(size) }

// MinSize implements fyne.Layout.
func (a Arrangement) MinSize([]fyne.CanvasObject) fyne.Size { return a.Least() }

// Put moves and sizes an object.
func Put(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// Inset puts a margin around content.
func Inset(content fyne.CanvasObject, top, sides, bottom float32) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(top, bottom, sides, sides), content)
}

// AtLeast gives content a least size.
func AtLeast(width, height float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(Arrangement{
		Least:   func() fyne.Size { return content.MinSize().Max(fyne.NewSize(width, height)) },
		Arrange: content.Resize,
	}, content)
}

// Column stacks objects with a gap, which may be negative to take up the padding of labels.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// Row puts objects side by side with a gap.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Between stretches the middle between two ends, either of which may be nil.
func Between(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, left, right, middle)
}

// Card puts content on a rounded background.
func Card(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(NewPatch(look.Card, theme.ColorNameSeparator, 8), Inset(content, 2, 2, 4))
}

// Heading is the top row of a panel, with a rule beneath.
func Heading(left, right fyne.CanvasObject) fyne.CanvasObject {
	ends := Between(left, layout.NewSpacer(), container.NewCenter(right))
	return Column(0, Inset(AtLeast(0, 36, ends), 0, 5, 0), widget.NewSeparator())
}

// Labelled puts a small name above a control.
func Labelled(name string, control fyne.CanvasObject) *fyne.Container {
	if picker, ok := control.(*widget.Select); ok {
		control = Outlined(picker)
	}
	return Column(2, NewCaption(name).Small().Faint().Cut(), control)
}

// Outlined gives a picker the border that an entry has.
func Outlined(picker *widget.Select) fyne.CanvasObject {
	return container.NewStack(picker, NewPatch(look.None, theme.ColorNameInputBorder, 5))
}

// Capped scrolls content that is taller than a limit, so that a long message cannot push the window
// off the screen.
func Capped(height float32, content fyne.CanvasObject) *fyne.Container {
	scroll := container.NewVScroll(content)
	return container.New(Arrangement{
		Least:   func() fyne.Size { return fyne.NewSize(0, min(height, content.MinSize().Height)) },
		Arrange: scroll.Resize,
	}, scroll)
}

// Named puts a small name before a control, which takes the width that is left.
func Named(name string, control fyne.CanvasObject) *fyne.Container {
	if picker, ok := control.(*widget.Select); ok {
		control = Outlined(picker)
	}
	label := Inset(NewCaption(name).Small().Faint(), 0, 2, 0)
	return container.New(layout.NewBorderLayout(nil, nil, label, nil), label, control)
}

// Shares is a row in which each object gets the width that it needs, and an equal share of what is left.
type Shares struct{}

const sharesGap = 6

// MinSize implements fyne.Layout.
func (Shares) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedHBoxLayout(sharesGap).MinSize(objects)
}

// Layout implements fyne.Layout.
func (s Shares) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	visible := slices.DeleteFunc(slices.Clone(objects), func(o fyne.CanvasObject) bool { return !o.Visible() })
	spare := (size.Width - s.MinSize(objects).Width) / float32(len(visible))
	var x float32
	for _, object := range visible {
		width := object.MinSize().Width + spare
		Put(object, x, 0, width, size.Height)
		x += width + sharesGap
	}
}
