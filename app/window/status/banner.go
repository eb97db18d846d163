package status

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// Banner shows the desk's notice across the top of the window.
type Banner struct {
	Content *fyne.Container

	desk    *document.Desk
	back    *ui.Patch
	text    *widget.Label
	buttons *fyne.Container
	shown   *document.Notice
}

// NewBanner makes a banner that is hidden.
func NewBanner(desk *document.Desk) *Banner {
	b := &Banner{desk: desk, back: ui.NewPatch(look.Trouble, look.None, 8), text: ui.Paragraph("")}
	b.text.Selectable = true
	b.buttons = container.NewHBox()
	buttons := container.NewHBox(b.buttons, ui.QuietButton("", theme.CancelIcon(), desk.Dismiss))
	line := ui.Between(nil, ui.Capped(90, b.text), container.NewCenter(buttons))
	b.Content = ui.Inset(container.NewStack(b.back, ui.Inset(line, 3, 6, 3)), 0, 0, 6)
	b.Content.Hide()
	return b
}

// Show brings the banner up to date.
func (b *Banner) Show() {
	notice := b.desk.Notice()
	if notice != nil && notice != b.shown {
		b.buttons.RemoveAll()
		for _, action := range notice.Actions {
			b.buttons.Add(ui.MainButton(action.Label, nil, func() {
				b.desk.Dismiss()
				action.Do()
			}))
		}
		b.back.Set(ui.Either(notice.Question, look.Question, look.Trouble))
		b.text.SetText(document.Sentence(notice.Err))
	}
	b.shown = notice
	ui.SetVisible(b.Content, notice != nil)
}
