package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// dialog is a modal box. Unlike Fyne's, it stays open to show a fault in what was typed, Enter presses
// its last button, and Escape closes it.
type dialog struct {
	w       *Window
	title   string
	popUp   *widget.PopUp
	size    fyne.Size
	fault   *widget.Label
	buttons []*widget.Button
	lane    lane // stopped when the dialog closes
}

func (w *Window) newDialog(title string) *dialog {
	d := &dialog{w: w, title: title, fault: paragraph("")}
	d.fault.Importance = widget.DangerImportance
	d.fault.Hide()
	return d
}

// field makes an entry in which Enter and Escape work the dialog.
func (d *dialog) field(text, placeholder string) *field {
	f := newField(placeholder)
	f.fill(text)
	f.key = d.typedKey
	return f
}

func (d *dialog) typedKey(key *fyne.KeyEvent) bool {
	switch key.Name {
	case fyne.KeyEscape:
		d.close()
	case fyne.KeyReturn, fyne.KeyEnter:
		d.buttons[len(d.buttons)-1].OnTapped()
	default:
		return false
	}
	return true
}

// show opens the dialog. A height of 0 fits the content. An action closes the dialog if it means to.
func (d *dialog) show(width, height float32, content fyne.CanvasObject, actions ...action) {
	buttons := row(6, layout.NewSpacer())
	for _, a := range actions {
		d.buttons = append(d.buttons, widget.NewButton(a.label, a.do))
		buttons.Add(atLeast(84, 0, d.buttons[len(d.buttons)-1]))
	}
	d.buttons[len(actions)-1].Importance = widget.HighImportance
	if _, ok := content.(*widget.Label); ok {
		content = inset(content, 0, -theme.InnerPadding(), 0) // lines its text up with the title
	}
	title := newCaption(d.title).bold().cut()
	title.size = theme.SizeNameSubHeadingText
	box := container.NewBorder(inset(title, 0, 0, 6), column(4, capped(70, d.fault), buttons), nil, nil, content)
	d.popUp, d.size = widget.NewModalPopUp(inset(box, 10, 14, 12), d.w.Canvas()), fyne.NewSize(width, height)
	d.w.dialogs = append(d.w.dialogs, d)
	d.w.Canvas().Unfocus()
	d.popUp.Show()
	d.fit()
}

// fit sizes the dialog twice, because wrapped text knows its height only once it has its width.
func (d *dialog) fit() {
	for range 2 {
		d.popUp.Resize(d.size.Max(fyne.NewSize(0, d.popUp.MinSize().Height)))
		d.popUp.Content.Refresh()
	}
}

// fail shows an error, or clears it, and reports whether there is one.
func (d *dialog) fail(err error) bool {
	if err != nil {
		d.fault.SetText(sentence(err))
	}
	if err != nil || d.fault.Visible() {
		setVisible(d.fault, err != nil)
		d.fit()
	}
	return err != nil
}

func (d *dialog) close() {
	d.lane.stop()
	d.popUp.Hide()
	d.w.dialogs = slices.DeleteFunc(d.w.dialogs, func(other *dialog) bool { return other == d })
}

func (d *dialog) cancel() action { return action{"Cancel", d.close} }

// then is an action that closes the dialog first.
func (d *dialog) then(label string, do func()) action {
	return action{label, func() {
		d.close()
		do()
	}}
}

// popUp opens a menu beneath a button.
func (w *Window) popUp(button fyne.CanvasObject, items ...*fyne.MenuItem) {
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), w.Canvas(), fyne.NewPos(0, button.Size().Height+2), button)
}
