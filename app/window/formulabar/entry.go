package formulabar

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/models/mechanism"
)

// The entry has one line for a formula, and one for each statement of a mechanism.

const (
	firstLine = 34 // the height of the bar's top row
	mostLines = 10 // after which the entry scrolls
)

func (b *Bar) lines() int { return 1 + strings.Count(b.Entry.Text, "\n") }

func (b *Bar) entryHeight() float32 {
	line := fyne.MeasureText("M", theme.TextSize(), b.Entry.TextStyle).Height
	return firstLine + line*float32(min(b.lines(), mostLines)-1)
}

// typedRune makes a semicolon in a mechanism the end of a line, and drops the space that habit puts after it.
func (b *Bar) typedRune(r rune) bool {
	if r == ';' && mechanism.Is(b.Entry.Text) {
		b.Entry.BreakLine()
		return true
	}
	return r == ' ' && b.Entry.CursorRow > 0 && b.Entry.CursorColumn == 0
}

// inLines gives a mechanism a line for each statement, and any other text one line.
func inLines(text string) string {
	text = strings.ReplaceAll(text, "\r", "")
	if !mechanism.Is(text) {
		return strings.ReplaceAll(strings.Trim(text, "\n"), "\n", " ")
	}
	if text = strings.TrimSpace(text); strings.Contains(text, "#") {
		return text
	}
	return strings.Join(statements(text), "\n")
}

// inOneLine undoes inLines, unless a comment needs the end of its line.
func inOneLine(text string) string {
	if !strings.Contains(text, "\n") || strings.Contains(text, "#") {
		return text
	}
	return strings.Join(statements(text), "; ")
}

func statements(text string) (all []string) {
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		if statement = strings.TrimSpace(statement); statement != "" {
			all = append(all, statement)
		}
	}
	return all
}

// moveTo puts the cursor before a character of the text without its indent.
func (b *Bar) moveTo(place int) {
	indent, _, _ := strings.Cut(b.Entry.Text, b.text())
	text := []rune(b.text())
	before := indent + string(text[:min(place, len(text))])
	b.Entry.CursorRow = strings.Count(before, "\n")
	b.Entry.CursorColumn = utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
	b.Entry.Refresh()
}
