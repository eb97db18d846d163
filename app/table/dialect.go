package table

import "strings"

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
		if _, end, f := leadingNumber(line[:at], start, '.'); f != notNumber && end < at && line[end] == '-' && isFixedField(line[start:end]) && isFixedField(line[end:at]) {
			at = end // a minus sign has filled the space between fixed-width fields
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

// isFixedField reports whether text starts with a number of three decimals or more, which a range such as
// 1.5-2.5 seldom has.
func isFixedField(text string) bool {
	_, end, _ := leadingNumber(text, 0, '.')
	_, fraction, _ := strings.Cut(text[:end], ".")
	_, decimals := cutInteger(fraction)
	return decimals >= 3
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

// withoutRemark cuts "2.5 # checked", "2.5 ± 0.1" and "2.50(3)" down to their number.
func withoutRemark(cell string) string {
	if at := strings.IndexByte(cell, '#'); at > 1 && cell[at-1] <= ' ' {
		return trim(cell[:at])
	}
	if at := strings.Index(cell, "±"); at > 0 {
		return trim(cell[:at])
	}
	if at := strings.IndexByte(cell, '('); at > 0 && isDigit(cell[at-1]) {
		if inside, rest, closed := strings.Cut(cell[at+1:], ")"); closed && strings.Trim(inside, "0123456789.,") == "" && (rest == "" || !isDigit(rest[0])) {
			return cell[:at] + rest
		}
	}
	return cell
}
