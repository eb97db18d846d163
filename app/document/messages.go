package document

import (
	"strings"

	"github.com/pithfit/pith/app/oserr"
	"github.com/pithfit/pith/app/prose"
)

// Action is something that the user may choose to do.
type Action struct {
	Label string
	Do    func()
}

// Notice is an error or a question, with the ways out. It blocks nothing.
type Notice struct {
	Err      error
	Question bool
	Actions  []Action

	lasting bool // it passes to the next document that is opened
}

// Messages is what the user is being told. A desk shares it with the document that it shows.
type Messages struct {
	notice  *Notice
	remark  string
	changed func()
}

// Notice is the notice that stands, or nil.
func (m *Messages) Notice() *Notice { return m.notice }

// Remark is what was last said.
func (m *Messages) Remark() string { return m.remark }

// Say makes a remark, which lasts until the next change.
func (m *Messages) Say(remark string) {
	m.remark = remark
	m.changed()
}

// Fail reports an error.
func (m *Messages) Fail(err error, actions ...Action) { m.raise(&Notice{Err: err, Actions: actions}) }

// Ask reports an error that an answer would settle.
func (m *Messages) Ask(err error, answers ...Action) {
	m.raise(&Notice{Err: err, Question: true, Actions: answers})
}

// Warn reports a fault that was found at start, and that opening the first document does not put right.
func (m *Messages) Warn(err error) { m.raise(&Notice{Err: err, Question: true, lasting: true}) }

// Dismiss takes the notice away.
func (m *Messages) Dismiss() { m.raise(nil) }

func (m *Messages) raise(notice *Notice) {
	m.notice = notice
	m.changed()
}

// Sentence writes an error for the user. A first word that may be a name, such as a file's, keeps its case.
func Sentence(err error) string {
	text := prose.Shorten(oserr.Plain(err).Error(), 2000)
	word, _, _ := strings.Cut(text, " ")
	plain := !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	if plain && len(word) > 1 {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}
