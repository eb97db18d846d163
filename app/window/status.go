package window

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
)

// action is a button.
type action struct {
	label string
	do    func()
}

// sentence writes an error for the window. A first word that may be a name, such as a file's, keeps its case.
func sentence(err error) string {
	text := analysis.Shorten(err.Error(), 2000)
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); len(word) > 1 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}

// banner shows an error or a question across the top of the window, and blocks nothing.
type banner struct {
	content *fyne.Container
	back    *patch
	text    *widget.Label
	buttons *fyne.Container
	lasting bool // it outlives the opening of the first document
}

func newBanner() *banner {
	b := &banner{back: newPatch(colorTrouble, colorNone, 8), text: paragraph(""), buttons: container.NewHBox()}
	b.text.Selectable = true
	buttons := container.NewCenter(container.NewHBox(b.buttons, quietButton("", theme.CancelIcon(), b.clear)))
	b.content = inset(container.NewStack(b.back, inset(between(nil, capped(90, b.text), buttons), 3, 6, 3)), 0, 0, 6)
	b.content.Hide()
	return b
}

func (b *banner) fail(err error, actions ...action) { b.raise(colorTrouble, err, actions) }
func (b *banner) ask(err error, actions ...action)  { b.raise(colorQuestion, err, actions) }

func (b *banner) notice(err error) {
	b.ask(err)
	b.lasting = true
}

func (b *banner) raise(color fyne.ThemeColorName, err error, actions []action) {
	b.buttons.RemoveAll()
	for _, a := range actions {
		b.buttons.Add(mainButton(a.label, nil, func() {
			b.clear()
			a.do()
		}))
	}
	b.lasting = false
	b.back.set(color)
	b.text.SetText(sentence(err))
	setVisible(b.content, true)
}

func (b *banner) clear() { setVisible(b.content, false) }

// statusBar accounts for the rows, and shows the progress of slow work.
type statusBar struct {
	w       *Window
	content fyne.CanvasObject
	doing   string // what the lane for opening is at

	account, message *caption
	trouble          chip
	share            float32
	meter            *fyne.Container
	cancel, resume   chip
	remark           string
}

func newStatusBar(w *Window) *statusBar {
	s := &statusBar{w: w, account: newCaption("").small().faint().cut(), message: newCaption("").small()}
	s.trouble = newChip("", func() { w.side.choose(sideData) })
	s.trouble.label.color = theme.ColorNameWarning
	s.cancel, s.resume = newChip("Cancel", w.cancel), newChip("Resume", w.rank)
	s.cancel.light(true)
	s.resume.light(true)
	track, done := newPatch(theme.ColorNameInputBorder, colorNone, 2), newPatch(theme.ColorNamePrimary, colorNone, 2)
	s.meter = container.New(arrangement{
		least: func() fyne.Size { return fyne.NewSize(160, 4) },
		arrange: func(size fyne.Size) {
			put(track, 0, size.Height/2-2, size.Width, 4)
			put(done, 0, size.Height/2-2, size.Width*s.share, 4)
		},
	}, track, done)
	s.content = inset(atLeast(0, 23, between(s.trouble.tile, s.account, row(10, s.message, s.meter, s.cancel.tile, s.resume.tile))), 3, 3, 3)
	return s
}

// say shows a remark until the next change.
func (s *statusBar) say(remark string) {
	s.remark = remark
	s.show()
}

func (s *statusBar) show() {
	w, d := s.w, s.w.doc
	account, trouble, message := "", "", s.remark
	if s.share = 0; d != nil {
		account = d.name()
	}
	if d != nil && d.result != nil {
		r := d.result
		account += ": " + r.Account()
		var left []string
		if n := len(r.Skipped); n > 0 {
			left = append(left, analysis.Count(n, "row")+" skipped")
		}
		if n := len(r.Omitted.Y); n > 0 {
			left = append(left, analysis.Count(n, "row")+" left out")
		}
		if n := len(r.Setup.Table.Notes); n > 0 {
			left = append(left, analysis.Count(n, "note")+" on the file")
		}
		trouble = strings.Join(left, ", ")
	}
	switch {
	case len(w.writes) > 0:
		message += "  Writing…"
	case w.lanes.open.busy():
		message = analysis.Shorten(s.doing, 60) + "…"
	case w.lanes.read.busy():
		message = "Reading…"
	case w.lanes.rank.busy() || w.stopped():
		progress := "Fitting…"
		if r := d.result; r != nil && !d.stale {
			done := len(r.Ranking.Candidates)
			progress, s.share = fmt.Sprintf("Fitted %d of %d", done, done+r.Pending), float32(done)/float32(max(1, done+r.Pending))
		}
		message = strings.TrimSpace(message + "  " + either(w.stopped(), "Stopped", progress))
	}
	s.account.set(account)
	s.message.set(message)
	s.trouble.label.set(trouble)
	setVisible(s.trouble.tile, trouble != "")
	setVisible(s.meter, w.lanes.rank.busy() && !w.lanes.open.busy())
	setVisible(s.cancel.tile, len(w.writes) > 0 || w.lanes.rank.busy() || w.lanes.open.busy())
	setVisible(s.resume.tile, w.stopped() && !w.lanes.open.busy())
	s.content.Refresh()
}
