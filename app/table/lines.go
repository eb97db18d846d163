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

// unwrap takes off what encloses every row, if something does: the brackets of a printed list, the quotes
// of a CSV file that a spreadsheet held in one column, or a closing semicolon.
func unwrap(text string) string {
	inside := func(line string) string {
		line = trim(line)
		switch {
		case line == "":
		case strings.IndexByte("([{", line[0]) >= 0 && strings.ContainsAny(line[max(1, len(line)-2):], ")]}"):
			return trim(strings.Trim(line, "()[]{} ,;"))
		case line[0] == '"' && line[len(line)-1] == '"' && len(line) > 2 && !strings.Contains(strings.ReplaceAll(line[1:len(line)-1], `""`, ""), `"`):
			return strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
		case strings.IndexByte(line, ';') == len(line)-1:
			return line[:len(line)-1]
		}
		return line
	}
	lines, wrapped := sampleLines(text, 16, dialect{}), 0
	for _, line := range lines {
		row := inside(line)
		gap := strings.IndexAny(row, ",;\t ")
		if row == trim(line) || gap < 0 || countDigits(row) < 2 {
			continue
		}
		// "1,5" and an accountant's (1,200) are single numbers; (1,5) is a pair.
		if open := trim(line)[0]; classify(row) != valueCell || open == '[' || open == '{' || open == '(' && countDigits(row[gap:]) < 3 {
			wrapped++
		}
	}
	if 2*wrapped <= len(lines) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		out.WriteString(inside(line))
		out.WriteByte('\n')
	}
	return out.String()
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

// startOf is where the first line that begins with a prefix starts.
func startOf(text, prefix string) int {
	if strings.HasPrefix(text, prefix) {
		return 0
	}
	return strings.Index(text, "\n"+prefix) + 1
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
