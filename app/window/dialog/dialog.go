// Package dialog has the modal boxes of a window.
package dialog

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/ui"
)

// Stack is the dialogs that are open on a canvas.
type Stack struct {
	Canvas fyne.Canvas

	shop *work.Shop
	open []*Dialog // the top one last
}

// NewStack starts with no dialog open.
func NewStack(canvas fyne.Canvas, shop *work.Shop) *Stack { return &Stack{Canvas: canvas, shop: shop} }

// Top is the dialog that has the keyboard, or nil.
func (s *Stack) Top() *Dialog {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Has reports whether a dialog with this title is open.
func (s *Stack) Has(title string) bool {
	return slices.ContainsFunc(s.open, func(d *Dialog) bool { return d.title == title })
}

// Show brings the open dialogs up to date.
func (s *Stack) Show() {
	for _, d := range s.open {
		if d.Follow != nil {
			d.Follow()
		}
	}
}

// CloseAll closes every dialog.
func (s *Stack) CloseAll() {
	for len(s.open) > 0 {
		s.open[0].Close()
	}
}

// Dialog is a modal box. Unlike Fyne's, it stays open to show a fault in what was typed, Enter presses
// its last button, and Escape closes it.
type Dialog struct {
	Lane *work.Lane // stopped when the dialog closes
	// Follow, if set, brings the dialog up to date with the document.
	Follow func()
	// Worked says that the dialog holds more work than a stray Escape should lose, so only its buttons close it.
	Worked bool

	stack   *Stack
	title   string
	popUp   *widget.PopUp
	size    fyne.Size
	fault   *widget.Label
	buttons []*widget.Button
}

// New makes a dialog, without showing it.
func (s *Stack) New(title string) *Dialog {
	d := &Dialog{Lane: s.shop.Lane(context.Background()), stack: s, title: title, fault: ui.Paragraph("")}
	d.fault.Importance = widget.DangerImportance
	d.fault.Hide()
	return d
}

// Field makes an entry in which Enter and Escape work the dialog.
func (d *Dialog) Field(text, placeholder string) *ui.Field {
	f := ui.NewField(placeholder)
	f.Fill(text)
	f.OnKey = d.TypedKey
	return f
}

// TypedKey handles Enter and Escape, and reports whether it was one of them.
func (d *Dialog) TypedKey(key *fyne.KeyEvent) bool {
	switch key.Name {
	case fyne.KeyEscape:
		if !d.Worked {
			d.Close()
		}
	case fyne.KeyReturn, fyne.KeyEnter:
		d.buttons[len(d.buttons)-1].OnTapped()
	default:
		return false
	}
	return true
}

// Show opens the dialog. A height of 0 fits the content. An action closes the dialog if it means to.
func (d *Dialog) Show(width, height float32, content fyne.CanvasObject, actions ...document.Action) {
	buttons := ui.Row(6, layout.NewSpacer())
	for _, a := range actions {
		d.buttons = append(d.buttons, widget.NewButton(a.Label, a.Do))
		buttons.Add(ui.AtLeast(84, 0, d.buttons[len(d.buttons)-1]))
	}
	d.buttons[len(actions)-1].Importance = widget.HighImportance
	if _, ok := content.(*widget.Label); ok {
		content = ui.Inset(content, 0, -theme.InnerPadding(), 0) // lines its text up with the title
	}
	title := ui.NewCaption(d.title).Bold().Large().Cut()
	foot := ui.Column(4, ui.Capped(70, d.fault), buttons)
	box := container.NewBorder(ui.Inset(title, 0, 0, 6), foot, nil, nil, content)
	d.popUp, d.size = widget.NewModalPopUp(ui.Inset(box, 10, 14, 12), d.stack.Canvas), fyne.NewSize(width, height)
	d.stack.open = append(d.stack.open, d)
	d.stack.Canvas.Unfocus()
	d.popUp.Show()
	d.Fit()
}

// Fit sizes the dialog twice, because wrapped text knows its height only once it has its width.
func (d *Dialog) Fit() {
	for range 2 {
		d.popUp.Resize(d.size.Max(fyne.NewSize(0, d.popUp.MinSize().Height)))
		d.popUp.Content.Refresh()
	}
}

// Fail shows an error, or clears it, and reports whether there is one.
func (d *Dialog) Fail(err error) bool {
	if err != nil {
		d.fault.SetText(document.Sentence(err))
	}
	if err != nil || d.fault.Visible() {
		ui.SetVisible(d.fault, err != nil)
		d.Fit()
	}
	return err != nil
}

// Close closes the dialog.
func (d *Dialog) Close() {
	d.Lane.Stop()
	d.popUp.Hide()
	d.stack.open = slices.DeleteFunc(d.stack.open, func(other *Dialog) bool { return other == d })
}

// Cancel is the action that only closes the dialog.
func (d *Dialog) Cancel() document.Action { return document.Action{Label: "Cancel", Do: d.Close} }

// Then is an action that closes the dialog first.
func (d *Dialog) Then(label string, do func()) document.Action {
	return document.Action{Label: label, Do: func() {
		d.Close()
		do()
	}}
}

// Done is the only action of a dialog that asks nothing.
func (d *Dialog) Done() document.Action { return document.Action{Label: "Close", Do: d.Close} }
