package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// Error is a fault in a formula, and its place.
type Error struct {
	Text     string // the formula as typed
	From, To int    // the place, in characters from 0; To is just past it
	Problem  string
	// NeedsData says that the formula has a summary such as max(y), and was read with no data to take it from.
	NeedsData bool
}

// shown is how many characters on either side of the place a message quotes.
const shown = 60

// Error gives the problem, then the formula with its place marked beneath.
func (e *Error) Error() string {
	text := []rune(e.Text)
	from, to := min(e.From, len(text)), min(e.To, len(text), e.From+shown)
	before, after := string(text[max(0, from-shown):from]), string(text[from:min(len(text), to+shown)])
	if from > shown {
		before = "…" + before
	}
	if to+shown < len(text) {
		after += "…"
	}
	line := strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, before+after)
	marker := strings.Repeat(" ", len([]rune(before))) + strings.Repeat("^", max(1, to-from))
	return fmt.Sprintf("in the formula, at character %d: %s\n  %s\n  %s", from+1, e.Problem, line, marker)
}

// fault makes an Error at a token. Parse fills in the text.
func fault(at token, format string, args ...any) *Error {
	return &Error{From: at.from, To: at.to, Problem: fmt.Sprintf(format, args...)}
}

// spanning is a token that covers a run of tokens, for a fault in all of them.
func spanning(tokens []token) token {
	return token{from: tokens[0].from, to: tokens[len(tokens)-1].to}
}
