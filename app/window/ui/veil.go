package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/window/look"
)

// Veil fades what is beneath it while that is out of date. It lets the pointer through.
type Veil struct {
	Content *fyne.Container
	wait    *fyne.Animation // or nil if all is current
}

// NewVeil makes one that has some words on it, or none.
func NewVeil(words string) *Veil {
	v := &Veil{Content: container.NewStack(NewPatch(look.Veil, look.None, 0))}
	if words != "" {
		label := Inset(NewCaption(words).Bold(), 4, 10, 4)
		v.Content.Add(container.NewCenter(container.NewStack(NewPatch(look.Question, look.None, 6), label)))
	}
	v.Content.Hide()
	return v
}

// Set lifts the veil at once, or lowers it after a moment, so that a quick change does not flicker.
func (v *Veil) Set(isStale bool) {
	const moment = 150 * time.Millisecond
	switch {
	case isStale && v.wait == nil:
		v.wait = fyne.NewAnimation(moment, func(done float32) { SetVisible(v.Content, done == 1 && v.wait != nil) })
		v.wait.Start()
	case !isStale && v.wait != nil:
		v.wait.Stop()
		v.wait = nil
		v.Content.Hide()
	}
}
