package text

import (
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// undivided is the separator of a text with one cell a line.
const undivided = '\n'

// dialect is how a line divides into cells.
type dialect struct {
	separator byte
	phrases   bool // between spaces, neighbouring words are one cell
	literal   bool // no line is a comment
}

func (d dialect) withPhrases() dialect {
	d.phrases = true
	return d
}

// commentMark is the length of the comment mark at the start of a line, or 0.
func (d dialect) commentMark(line string) int {
	if d.literal {
		return 0
	}
	mark := grid.CommentMark(line)
	if mark > 0 && line[mark-1] == d.separator {
		return 0
	}
	return mark
}

// split appends the cells of a line, trimmed and unquoted, to cells[:0]. It stops past MaxColumns.
func (d dialect) split(cells []grid.Cell, line string) []grid.Cell {
	cells = cells[:0]
	if d.separator == grid.Spaces {
		return d.splitWords(cells, line)
	}
	if d.separator == '|' {
		line = strings.TrimPrefix(value.Trim(line), "|")
	}
	for more := true; more && len(cells) <= grid.MaxColumns; {
		cell, rest, quoted := cutQuoted(line, d.separator)
		if quoted {
			_, line, more = cutAt(rest, d.separator)
		} else {
			cell, line, more = cutAt(line, d.separator)
		}
		cells = append(cells, grid.Cell{Text: value.Trim(cell)})
	}
	return cells
}

func cutAt(text string, separator byte) (before, after string, found bool) {
	if at := strings.IndexByte(text, separator); at >= 0 {
		return text[:at], text[at+1:], true
	}
	return text, "", false
}

// cutQuoted takes a quoted cell from the start of text. A quote that does not close at the cell's end is
// an ordinary character.
func cutQuoted(text string, separator byte) (cell, rest string, ok bool) {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	text = strings.TrimPrefix(text, "=") // ="007" is how a CSV file tells Excel to keep the zeros
	if text == "" || text[0] != '"' {
		return "", "", false
	}
	doubled := false
	for at := 1; ; at++ {
		size := strings.IndexByte(text[at:], '"')
		if size < 0 {
			return "", "", false
		}
		at += size + 1
		if at < len(text) && text[at] == '"' {
			doubled = true
			continue
		}
		cell, rest = text[1:at-1], text[at:]
		if doubled {
			cell = strings.ReplaceAll(cell, `""`, `"`)
		}
		after := strings.TrimLeft(rest, " \r")
		return cell, rest, after == "" || after[0] == separator || separator == grid.Spaces && rest[0] <= ' '
	}
}

func (d dialect) splitWords(cells []grid.Cell, line string) []grid.Cell {
	const closed = -1
	previous := closed // where the last cell starts, if more can be joined to it
	wasWord := false
	for at := 0; at < len(line) && len(cells) <= grid.MaxColumns; {
		if line[at] <= ' ' {
			at++
			continue
		}
		if cell, rest, ok := cutQuoted(line[at:], grid.Spaces); ok {
			cells = append(cells, grid.Cell{Text: value.Trim(cell)})
			at = len(line) - len(rest)
			previous, wasWord = closed, false
			continue
		}
		start := at
		at = wordEnd(line, start)
		word := value.Trim(line[start:at])
		if word == "#" && len(cells) > 0 && !d.literal {
			break
		}
		isWord := d.phrases && value.Classify(word) == value.Words
		isMeridiem := word == "AM" || word == "PM"
		endsTime := isMeridiem && previous != closed && strings.Contains(cells[len(cells)-1].Text, ":")
		if endsTime || isWord && wasWord {
			cells[len(cells)-1].Text = line[previous:at]
		} else if word != "" {
			cells = append(cells, grid.Cell{Text: word})
			previous, wasWord = start, isWord
		}
	}
	return cells
}

// wordEnd is where the word at start ends: at a space, or at a minus sign that has filled the space
// between fixed-width fields.
func wordEnd(line string, start int) int {
	end := start
	for end < len(line) && line[end] > ' ' {
		end++
	}
	_, sign, form := value.LeadingNumber(line[:end], start, '.')
	touches := form != value.NotNumber && sign < end && line[sign] == '-'
	if touches && isFixedField(line[start:sign]) && isFixedField(line[sign:end]) {
		return sign
	}
	return end
}

// isFixedField reports whether text starts with a number of three decimals or more, which a range such as
// 1.5-2.5 seldom has.
func isFixedField(text string) bool {
	_, end, _ := value.LeadingNumber(text, 0, '.')
	_, fraction, _ := strings.Cut(text[:end], ".")
	_, decimals := value.LeadingInteger(fraction)
	return decimals >= 3
}

// splitPadded divides a line at tabs and at two spaces or more.
func splitPadded(line string) []string {
	var cells []string
	for cell := range strings.SplitSeq(strings.ReplaceAll(line, "\t", "  "), "  ") {
		if cell = value.Trim(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// splitWithUnits divides a line into words, and joins one in brackets to the word before it.
func splitWithUnits(line string) []string {
	var cells []string
	for word := range strings.FieldsSeq(line) {
		if len(cells) > 0 && (word[0] == '(' || word[0] == '[') {
			cells[len(cells)-1] += " " + word
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}
