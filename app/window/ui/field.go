package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Field is an entry that lets its owner see keys first, and says when it loses the focus.
type Field struct {
	widget.Entry
	OnKey  func(*fyne.KeyEvent) (handled bool)
	OnLeft func()
	// Pasted, if set, turns whatever is pasted into one line, so that the field can take cells.
	Pasted func(string) string
}

// NewField makes a field of one line.
func NewField(placeholder string) *Field {
	f := &Field{}
	f.PlaceHolder = placeholder
	f.Wrapping, f.Scroll = fyne.TextWrap(fyne.TextTruncateClip), container.ScrollHorizontalOnly
	f.ExtendBaseWidget(f)
	return f
}

// TypedKey offers the key to OnKey first.
func (f *Field) TypedKey(key *fyne.KeyEvent) {
	if f.OnKey == nil || !f.OnKey(key) {
		f.Entry.TypedKey(key)
	}
}

// TypedShortcut passes what is pasted through Pasted.
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok && f.Pasted != nil {
		shortcut = &fyne.ShortcutPaste{Clipboard: clipping(f.Pasted(paste.Clipboard.Content()))}
	}
	f.Entry.TypedShortcut(shortcut)
}

// clipping is a clipboard that always holds one text.
type clipping string

func (c clipping) Content() string { return string(c) }
func (clipping) SetContent(string) {}

// FocusLost calls OnLeft.
func (f *Field) FocusLost() {
	f.Entry.FocusLost()
	if f.OnLeft != nil {
		f.OnLeft()
	}
}

// SetText drops the selection first. Fyne's keeps it, and the next key then deletes whatever lies there.
func (f *Field) SetText(text string) {
	if f.SelectedText() != "" {
		f.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	}
	f.Entry.SetText(text)
}

// Fill replaces the text and puts the cursor at its end.
func (f *Field) Fill(text string) {
	f.SetText(text)
	f.CursorColumn = len([]rune(text))
	f.Refresh()
}

// NewPicker makes a Select that reports the index of a choice, since two columns may have one name.
func NewPicker(chosen func(index int)) *widget.Select {
	picker := widget.NewSelect(nil, nil)
	picker.PlaceHolder = "None"
	picker.OnChanged = func(string) { chosen(picker.SelectedIndex()) }
	return picker
}

// Offer sets a picker's choices, which must differ, without calling its handler.
func Offer(picker *widget.Select, options []string, chosen int) {
	picker.Options, picker.Selected = options, ""
	if chosen >= 0 && chosen < len(options) {
		picker.Selected = options[chosen]
	}
	picker.Refresh()
}
