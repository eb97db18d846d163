package text

import (
	"bytes"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// mendEndings turns each \r that ends a line by itself into \n.
func mendEndings(raw []byte) {
	for {
		at := bytes.IndexByte(raw, '\r')
		if at < 0 {
			return
		}
		// \r\r\n is one ending: a program wrote \r\n to a file in text mode.
		after := raw[at+1:]
		if !bytes.HasPrefix(after, []byte("\n")) && !bytes.HasPrefix(after, []byte("\r\n")) {
			raw[at] = '\n'
		}
		raw = after
	}
}

// foldQuotes turns the line breaks in quoted cells into spaces, and puts as many after the record.
func foldQuotes(raw []byte) []byte {
	var out []byte
	copied := 0 // how much of raw out stands for
	owed := 0   // line breaks taken out of the current record
	for at := 0; ; {
		quote := bytes.IndexByte(raw[at:], '"')
		if owed > 0 {
			if end := bytes.IndexByte(raw[at:], '\n'); end >= 0 && (quote < 0 || end < quote) {
				out = append(out, raw[copied:at+end]...)
				out = append(out, strings.Repeat("\n", owed)...)
				copied = at + end
				owed = 0
			}
		}
		if quote < 0 {
			break
		}
		open := at + quote
		at = open + 1
		if open > 0 && !isBoundary(raw[open-1]) {
			continue
		}
		size, breaks := quotedCell(raw[at:])
		at += size
		if breaks > 0 {
			out = append(out, raw[copied:open]...)
			out = append(out, bytes.Join(bytes.Fields(raw[open:at]), []byte(" "))...)
			copied = at
			owed += breaks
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
	const longest, mostBreaks, glance = 1 << 16, 100, 200
	for i := 0; i < min(len(raw), longest); i++ {
		switch raw[i] {
		case '"':
			if i+1 == len(raw) || isBoundary(raw[i+1]) {
				return i + 1, breaks
			}
			if i++; raw[i] != '"' {
				return 0, 0
			}
		case '\n':
			if breaks++; breaks > mostBreaks || looksLikeRow(raw[i+1:min(len(raw), i+glance)]) {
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
	cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t\r", r) })
	numbers := 0
	for i, cell := range cells {
		if value.ReadNumber(value.Trim(cell), '.').IsBare() {
			if numbers++; numbers == 2 || i == 0 && len(cells) > 1 {
				return true
			}
		}
	}
	return false
}

// unwrap takes off what encloses every row, if something does: the brackets of a printed list, the quotes
// of a CSV file that a spreadsheet held in one column, or a closing semicolon.
func unwrap(text string) string {
	lines := document(text).sample(16, dialect{})
	wrapped := 0
	for _, line := range lines {
		if isWrapped(value.Trim(document(text).Text(line))) {
			wrapped++
		}
	}
	if 2*wrapped <= len(lines) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		out.WriteString(inside(value.Trim(line)))
		out.WriteByte('\n')
	}
	return out.String()
}

// isWrapped reports whether a line is a row of several cells inside some wrapping.
func isWrapped(line string) bool {
	row := inside(line)
	gap := strings.IndexAny(row, ",;\t ")
	if row == line || gap < 0 || value.CountDigits(row) < 2 {
		return false
	}
	// "1,5" and an accountant's (1,200) are single numbers; (1,5) is a pair.
	isPair := line[0] == '(' && value.CountDigits(row[gap:]) < 3
	return value.Classify(row) != value.Bare || line[0] == '[' || line[0] == '{' || isPair
}

// inside is a line without its wrapping, if it has any.
func inside(line string) string {
	if line == "" {
		return ""
	}
	last := len(line) - 1
	opens := strings.IndexByte("([{", line[0]) >= 0
	if opens && strings.ContainsAny(line[max(1, last-1):], ")]}") {
		return value.Trim(strings.Trim(line, "()[]{} ,;"))
	}
	if len(line) > 2 && line[0] == '"' && line[last] == '"' {
		quoted := line[1:last]
		if isOneCell := !strings.Contains(strings.ReplaceAll(quoted, `""`, ""), `"`); isOneCell {
			return strings.ReplaceAll(quoted, `""`, `"`)
		}
	}
	if strings.IndexByte(line, ';') == last {
		return line[:last]
	}
	return line
}
