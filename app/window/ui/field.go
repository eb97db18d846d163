package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Field is an entry that lets its owner see keys first, and says when it loses the focus.
type Field struct {
	widget.Entry
	OnKey  func(*fyne.KeyEvent) (handled bool)
	OnRune func(rune) (handled bool)
	OnLeft func()
	// Pasted, if set, rewrites whatever is pasted. The field takes as many lines as that leaves.
	Pasted func(string) string

	shifted bool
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

// TypedRune offers the character to OnRune first.
func (f *Field) TypedRune(r rune) {
	if f.OnRune == nil || !f.OnRune(r) {
		f.Entry.TypedRune(r)
	}
}

// KeyDown notes a Shift key.
func (f *Field) KeyDown(key *fyne.KeyEvent) {
	f.shifted = f.shifted || IsShift(key)
	f.Entry.KeyDown(key)
}

// KeyUp notes a Shift key.
func (f *Field) KeyUp(key *fyne.KeyEvent) {
	f.shifted = f.shifted && !IsShift(key)
	f.Entry.KeyUp(key)
}

// IsShift reports whether a key is either Shift.
func IsShift(key *fyne.KeyEvent) bool {
	return key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight
}

// Shifted reports whether a Shift key is down.
func (f *Field) Shifted() bool { return f.shifted }

// AcceptsTab leaves Tab to move the focus, however many lines there are.
func (f *Field) AcceptsTab() bool { return false }

// BreakLine starts a new line at the cursor.
func (f *Field) BreakLine() { f.paste("\n") }

func (f *Field) paste(text string) {
	f.allowLines(f.Text + text)
	f.Entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipping(text)})
}

func (f *Field) allowLines(text string) {
	if f.Pasted == nil {
		return
	}
	if f.MultiLine = strings.Contains(text, "\n"); f.MultiLine {
		f.Scroll = container.ScrollBoth
	} else {
		f.Scroll = container.ScrollHorizontalOnly
	}
}

// TypedShortcut passes what is pasted through Pasted.
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok && f.Pasted != nil {
		f.paste(f.Pasted(paste.Clipboard.Content()))
		return
	}
	f.Entry.TypedShortcut(shortcut)
}

// clipping is a clipboard that always holds one text.
type clipping string

func (c clipping) Content() string { return string(c) }
func (clipping) SetContent(string) {}

// FocusLost calls OnLeft.
func (f *Field) FocusLost() {
	f.shifted = false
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
	f.allowLines(text)
	f.Entry.SetText(text)
}

// Fill replaces the text and puts the cursor at its end.
func (f *Field) Fill(text string) {
	f.SetText(text)
	f.CursorRow, f.CursorColumn = strings.Count(text, "\n"), len([]rune(text[strings.LastIndex(text, "\n")+1:]))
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
