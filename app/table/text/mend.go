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
