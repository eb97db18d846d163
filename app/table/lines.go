package table

import (
	"bytes"
	"strings"
	"unicode"
)

// mendLines makes every line end in \n and hold one whole record. Lines keep their numbers.
func mendLines(raw []byte) []byte {
	for rest := raw; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 {
			break
		}
		// \r\r\n is one ending: a program wrote \r\n to a file in text mode.
		if !bytes.HasPrefix(rest[at+1:], []byte("\n")) && !bytes.HasPrefix(rest[at+1:], []byte("\r\n")) {
			rest[at] = '\n'
		}
		rest = rest[at+1:]
	}
	return foldQuotes(raw)
}

// foldQuotes turns the line breaks in quoted cells into spaces, and puts as many after the record.
func foldQuotes(raw []byte) []byte {
	var out []byte
	copied, owed := 0, 0
	for at := 0; ; {
		next := bytes.IndexByte(raw[at:], '"')
		if owed > 0 {
			if end := bytes.IndexByte(raw[at:], '\n'); end >= 0 && (next < 0 || end < next) {
				out = append(append(out, raw[copied:at+end]...), strings.Repeat("\n", owed)...)
				copied, owed = at+end, 0
			}
		}
		if next < 0 {
			break
		}
		open := at + next
		at = open + 1
		if open > 0 && !isBoundary(raw[open-1]) {
			continue
		}
		size, breaks := quotedCell(raw[at:])
		if at += size; breaks > 0 {
			out = append(append(out, raw[copied:open]...), bytes.Join(bytes.Fields(raw[open:at]), []byte(" "))...)
			copied, owed = at, owed+breaks
		}
	}
	if out == nil {
		return raw
	}
	return append(out, raw[copied:]...)
}

func isBoundary(b byte) bool { return b == ',' || b == ';' || b == '\t' || b == '\n' || b == '\r' }

// quotedCell measures a cell from after its opening quote to after its closing one. It returns zeros for
// a stray quote, which would otherwise swallow the rows after it.
func quotedCell(raw []byte) (size, breaks int) {
	for i := 0; i < min(len(raw), 1<<16); i++ {
		switch raw[i] {
		case '"':
			if i+1 == len(raw) || isBoundary(raw[i+1]) {
				return i + 1, breaks
			}
			if i++; raw[i] != '"' {
				return 0, 0
			}
		case '\n':
			if breaks++; breaks > 100 || looksLikeRow(raw[i+1:min(len(raw), i+200)]) {
				return 0, 0
			}
		}
	}
	return 0, 0
}

// looksLikeRow reports whether the line at the start of raw has two separate numbers, or starts with
// one, before any quote.
func looksLikeRow(raw []byte) bool {
	line, _, _ := strings.Cut(string(raw), "\n")
	line, _, _ = strings.Cut(line, `"`)
	cells := strings.FieldsFunc(line, func(r rune) bool { return r < 128 && isBoundary(byte(r)) })
	numbers := 0
	for i, cell := range cells {
		if n := readNumber(trim(cell), '.'); n.form != notNumber && n.unit == "" {
			if numbers++; numbers == 2 || i == 0 && len(cells) > 1 {
				return true
			}
		}
	}
	return false
}

// lineAt returns the line that starts at an offset, without its \n, and the offset of the next.
func lineAt(text string, start int) (line string, next int) {
	if size := strings.IndexByte(text[start:], '\n'); size >= 0 {
		return text[start : start+size], start + size + 1
	}
	return text[start:], len(text)
}

// lineBefore returns the line above the one that starts at an offset, and where it starts.
func lineBefore(text string, offset int) (line string, start int) {
	start = strings.LastIndexByte(text[:offset-1], '\n') + 1
	return text[start : offset-1], start
}

// offsetOf is where a line, counted from 1, starts.
func offsetOf(text string, line int) int {
	const block = 4096
	at := 0
	for ; at+block < len(text); at += block {
		count := strings.Count(text[at:at+block], "\n")
		if count >= line-1 {
			break
		}
		line -= count
	}
	for ; line > 1 && at < len(text); line-- {
		_, at = lineAt(text, at)
	}
	return at
}

// trim takes off spaces, the invisible ones included.
func trim(text string) string {
	if text == "" || text[0]-'!' < 94 && text[len(text)-1]-'!' < 94 {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool {
		return r <= ' ' || unicode.IsSpace(r) || r == '\ufeff' || r >= '\u200b' && r <= '\u200f'
	})
}

// isBlank reports whether a line has nothing but separators, or is ruled across.
func isBlank(line string) bool {
	line = trim(line)
	strokes := 0
	for i := range len(line) {
		switch line[i] {
		case '-', '=', '_':
			strokes++
		case '+', ':', ' ', '\t', ',', ';', '|', '"':
		default:
			return false
		}
	}
	return strokes == 0 || strings.Contains(line, "----") || strings.Contains(line, "|") && strings.Contains(line, "--") ||
		strings.Contains(line, "==") || strings.Contains(line, "__")
}

// dialect is how a line divides into cells.
type dialect struct {
	separator byte // ' ' stands for any run of spaces and tabs
	phrases   bool // with ' ', neighbouring words are one cell
	literal   bool // no line is a comment
}

// comment returns what follows the comment mark, if the line has one.
func (d dialect) comment(line string) (text string, ok bool) {
	line = strings.TrimLeft(line, " ")
	if d.literal || line == "" || line[0] == d.separator || strings.IndexByte("#%!;/", line[0]) < 0 ||
		line[0] == '/' && !strings.HasPrefix(line, "//") {
		return "", false
	}
	if end := strings.IndexAny(line, ",;\t |\r"); end > 1 && line[1] != '#' && isMissing(line[:end]) || len(line) > 3 && line[1] != '#' && isMissing(line) {
		return "", false // #N/A
	}
	return strings.TrimLeft(line, line[:1]), true
}

// split appends the cells of a line, trimmed and unquoted, to cells[:0]. It stops past MaxColumns.
func (d dialect) split(cells []string, line string) []string {
	cells = cells[:0]
	if d.separator == ' ' {
		return d.splitWords(cells, line)
	}
	if d.separator == '|' {
		line = strings.TrimPrefix(trim(line), "|")
	}
	for more := true; more && len(cells) <= MaxColumns; {
		cell, rest, quoted := cutQuoted(line, d.separator)
		if !quoted {
			rest = line
		}
		end := strings.IndexByte(rest, d.separator)
		if more = end >= 0; more {
			line = rest[end+1:]
		} else {
			end = len(rest)
		}
		if !quoted {
			cell = rest[:end]
		}
		cells = append(cells, trim(cell))
	}
	return cells
}

// cutQuoted takes a quoted cell from the start of text. A quote that does not close at the cell's end is
// an ordinary character.
func cutQuoted(text string, separator byte) (cell, rest string, ok bool) {
	open := 0
	for open < len(text) && text[open] == ' ' {
		open++
	}
	if open+1 < len(text) && text[open] == '=' { // ="007" is how a CSV file tells Excel to keep the zeros
		open++
	}
	if open == len(text) || text[open] != '"' {
		return "", "", false
	}
	for at, doubled := open+1, false; ; at, doubled = at+1, true {
		size := strings.IndexByte(text[at:], '"')
		if size < 0 {
			return "", "", false
		}
		if at += size + 1; at < len(text) && text[at] == '"' {
			continue
		}
		cell, rest = text[open+1:at-1], text[at:]
		if doubled {
			cell = strings.ReplaceAll(cell, `""`, `"`)
		}
		after := strings.TrimLeft(rest, " \r")
		return cell, rest, after == "" || after[0] == separator || separator == ' ' && rest[0] <= ' '
	}
}

func (d dialect) splitWords(cells []string, line string) []string {
	previous, wasWord := 0, false // where the last cell starts, and whether it can be continued
	for at := 0; at < len(line) && len(cells) <= MaxColumns; {
		if line[at] <= ' ' {
			at++
			continue
		}
		if cell, rest, ok := cutQuoted(line[at:], ' '); ok {
			cells, at, wasWord = append(cells, trim(cell)), len(line)-len(rest), false
			previous = -1
			continue
		}
		start := at
		for at < len(line) && line[at] > ' ' {
			at++
		}
		cell := trim(line[start:at])
		if cell == "#" && len(cells) > 0 && !d.literal {
			break
		}
		isWord := d.phrases && classify(cell) == textCell
		meridiem := (cell == "AM" || cell == "PM") && len(cells) > 0 && previous >= 0 && strings.Contains(cells[len(cells)-1], ":")
		if meridiem || isWord && wasWord {
			cells[len(cells)-1] = line[previous:at]
			continue
		}
		if cell != "" {
			cells, previous, wasWord = append(cells, cell), start, isWord
		}
	}
	return cells
}

// filled is the number of cells up to the last that is not empty.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// class is what a cell could be, whatever its column turns out to hold.
type class uint8

const (
	missingCell class = iota // empty, or marked as missing
	textCell
	quantityCell // a number with a unit
	valueCell    // a number, date or time
)

func classify(cell string) class {
	if n := readNumber(withoutRemark(cell), '.'); n.form != notNumber {
		if n.unit != "" {
			return quantityCell
		}
		return valueCell
	}
	if _, ok := readMoment(cell); ok {
		return valueCell
	}
	if isMissing(cell) {
		return missingCell
	}
	return textCell
}

// withoutRemark cuts "2.5 # checked" down to its number.
func withoutRemark(cell string) string {
	if at := strings.IndexByte(cell, '#'); at > 1 && cell[at-1] <= ' ' {
		return trim(cell[:at])
	}
	return cell
}
