package table

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// layout is the shape of a table's rows.
type layout struct {
	dialect
	usual   int      // cells in a usual row, up to the last that is not empty
	padded  int      // the same, with the empty cells at its end
	width   int      // columns to keep
	core    []int    // the columns in which most rows have a value
	spans   [][2]int // where each cell of a usual row lies, if spaces align the columns
	rows    []string // the sampled lines that have this shape
	blanks  bool     // a blank line is a row with an empty cell
	exact   bool     // numbers come from a workbook, so a point is always a decimal point
	remarks []string
}

var errNoTable = errors.New("it holds no table of numbers")

// sampleLines returns about count lines from all over the text, or all if it has fewer.
func sampleLines(text string, count int, d dialect) []string {
	var lines []string
	for at, stride := 0, len(text)/count; at < len(text); {
		line, next := lineAt(text, at)
		if _, comment := d.comment(line); comment && line[0] != ';' || isBlank(line) {
			at = next
			continue
		}
		lines = append(lines, line)
		if at+stride >= next {
			_, next = lineAt(text, min(len(text), at+stride-1))
		}
		at = next
	}
	return lines
}

// findLayout works out the separator and the shape of a row from a sample of the lines. A separator of 0
// is to be found.
func findLayout(text string, separator byte, options Options) (*layout, error) {
	for _, literal := range []bool{false, true} {
		var best *layout
		for _, count := range []int{48, 8192} {
			lines := sampleLines(text, count, dialect{literal: literal})
			if slices.ContainsFunc(lines, isOverWide) {
				return nil, tooWide()
			}
			best = bestLayout(text, lines, separator, literal)
			if best != nil && len(best.rows) >= 32 && 5*len(best.rows) >= 4*len(lines) {
				break
			}
		}
		if best != nil && separator == 0 {
			return best.settleCommas(text, options)
		}
		if best != nil {
			return best, nil
		}
	}
	return nil, errNoTable
}

func isOverWide(line string) bool {
	return len(line) > MaxColumns && slices.ContainsFunc([]byte(",;\t| "), func(separator byte) bool {
		cells := dialect{separator: separator}.split(nil, line)
		return len(cells) > MaxColumns && (separator != ' ' || classify(cells[MaxColumns]) == valueCell && len(dialect{separator: ','}.split(nil, line)) < 100)
	})
}

// bestLayout tries each separator, and keeps the one under which the most digits are read as values in
// rows of one width. Of equals it keeps the one that leaves the fewest scraps of text, and then the first.
// A separator that a header and all those rows agree on beats it, unless it has a header of its own and
// leaves no scraps.
func bestLayout(text string, lines []string, only byte, literal bool) *layout {
	separators := []byte{only}
	if only == 0 {
		has := func(separator byte) bool {
			return slices.ContainsFunc(lines, func(line string) bool {
				return strings.IndexByte(trim(line), separator) >= 0 || separator == ' ' && strings.IndexByte(line, '\t') >= 0
			})
		}
		separators = append(slices.DeleteFunc([]byte("\t;| ,"), func(s byte) bool { return !has(s) }), '\n')
	}
	var best *layout
	var bestFit fit
	var rivals []*layout
	for _, separator := range separators {
		l, f := measure(lines, dialect{separator: separator, literal: literal})
		if l != nil && separator == ' ' && f.texts > 0 {
			if joined, g := measure(lines, dialect{' ', true, literal}); joined != nil && g.digits > f.digits {
				l, f.digits = joined, g.digits
			}
		}
		if l != nil && separator != ' ' && l.usual > 1 {
			rivals = append(rivals, l)
		}
		// A separator that the rows do not contain wins no tie.
		if l != nil && (best == nil || f.digits > bestFit.digits ||
			f.digits == bestFit.digits && l.usual > 1 && (best.usual == 1 || f.texts < bestFit.texts)) {
			best, bestFit = l, f
		}
	}
	for _, l := range rivals {
		if l != best && best.usual > 1 && l.dividesAll(best.rows) && l.isHeaded(text) &&
			(!best.isHeaded(text) || best.separator == ' ' && bestFit.texts > 0 && l.separator != '\t') {
			return l
		}
	}
	if best != nil && best.separator == ' ' {
		best.spans = alignedSpans(best.rows, best.usual)
	}
	return best
}

// dividesAll reports whether nine lines in ten have the usual number of cells.
func (l *layout) dividesAll(lines []string) bool {
	others := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return len(l.split(nil, line)) == l.padded })
	return 10*len(others) <= len(lines)
}

// isHeaded reports whether, near the top of the text, a row follows a line with a name for each cell.
func (l *layout) isHeaded(text string) bool {
	named := false
	for at, count := 0, 0; at < len(text) && count < 200; count++ {
		var line string
		if line, at = lineAt(text, at); isBlank(line) {
			continue
		}
		if remark, comment := l.comment(line); comment {
			line = remark
		}
		cells := l.split(nil, line)
		valued := slices.ContainsFunc(cells, func(cell string) bool { return classify(cell) == valueCell })
		if named && valued && len(cells) == l.padded {
			return true
		}
		named = !valued && (filled(cells) == l.usual || len(cells) == l.padded ||
			l.separator == ' ' && (len(splitPadded(line)) == l.usual && !strings.Contains(line, "\t") || len(attachUnits(strings.Fields(line))) == l.usual))
	}
	return false
}

// fit is how well a dialect reads some lines.
type fit struct{ digits, texts int }

// measure finds the commonest shape of row under a dialect, or nil if no line has a value.
func measure(lines []string, d dialect) (*layout, fit) {
	type shape struct {
		weight        float64
		digits, texts int
		rows          []string
		values        []float64 // for each column, the weight of the rows that have one
		padded        map[int]int
	}
	shapes := map[int]*shape{}
	digitsByPadded := map[int]int{}
	var top *shape
	var cells []string
	var valued []int
	total := 0
	for _, line := range lines {
		if _, ok := d.comment(line); ok {
			continue
		}
		cells = d.split(cells, line)
		width := filled(cells)
		s := shapes[width]
		if s == nil {
			s = &shape{values: make([]float64, width), padded: map[int]int{}}
			shapes[width] = s
		}
		texts, digits := 0, 0
		valued = valued[:0]
		for i, cell := range cells[:width] {
			switch c := classify(cell); {
			case d.separator == ' ' && cell != "" && strings.IndexByte(",;|", cell[0]) >= 0:
				texts, digits = texts+1, digits-4
			case c == textCell:
				// The 2 of "Sample 2" is no reason to divide at spaces.
				if texts++; d.separator != ' ' && strings.Contains(cell, " ") && isPhrase(cell) {
					digits += 4 * countDigits(cell)
				}
			case c != missingCell:
				valued = append(valued, i)
				digits += 4*countDigits(cell) - int(valueCell-c)
			}
		}
		values := len(valued)
		if values == 0 {
			continue
		}
		// A setting has a name and one value; a row of data has more values than words.
		share := float64(min(values, 2)*values) / float64(values+texts)
		s.weight += share * share
		for _, i := range valued {
			s.values[i] += share * share
		}
		s.digits, s.texts, s.rows = s.digits+digits, s.texts+texts, append(s.rows, line)
		s.padded[len(cells)]++
		digitsByPadded[len(cells)] += digits
		if values > texts {
			total += digits
		}
		if top == nil || s.weight >= top.weight {
			top = s
		}
	}
	if top == nil {
		return nil, fit{}
	}
	l := &layout{dialect: d, usual: len(top.values), rows: top.rows}
	for padded, count := range top.padded {
		if most := top.padded[l.padded]; count > most || count == most && padded > l.padded {
			l.padded = padded
		}
	}
	l.width = l.usual
	most := slices.Max(top.values)
	for i, count := range top.values {
		if 2*count > most {
			l.core = append(l.core, i)
		}
	}
	// Rows of the table's width count thrice, so that stray numbers in titles cannot decide.
	return l, fit{total + 3*max(top.digits, digitsByPadded[l.padded]), top.texts}
}

// isPhrase reports whether a text has letters and no separator but spaces.
func isPhrase(text string) bool {
	return !strings.ContainsAny(text, ";|\t") && strings.Count(text, ",") == strings.Count(text, ", ") &&
		strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r|0x20 != 'e' })
}

func countDigits(text string) int {
	count := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			count++
		}
	}
	return count
}

// isMonotonic reports whether the values strictly rise or strictly fall.
func isMonotonic(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if step := (values[i] - values[i-1]) * (values[1] - values[0]); !(step > 0) {
			return false
		}
	}
	return true
}

func wordSpans(line string) (spans [][2]int) {
	at := 0
	for word := range strings.FieldsSeq(line) {
		at += strings.Index(line[at:], word)
		spans = append(spans, [2]int{at, at + len(word)})
		at += len(word)
	}
	return spans
}

// alignedSpans returns the stretch of the line that each column covers, if padding keeps them apart in
// every row.
func alignedSpans(rows []string, width int) [][2]int {
	var spans [][2]int
	for _, row := range rows {
		words := wordSpans(row)
		if len(words) != width || !strings.Contains(row, "  ") || strings.Contains(row, "\t") {
			return nil
		}
		if spans == nil {
			spans = words
		}
		for i, word := range words {
			spans[i] = [2]int{min(spans[i][0], word[0]), max(spans[i][1], word[1])}
		}
	}
	for i := 1; i < len(spans); i++ {
		if spans[i][0] <= spans[i-1][1] {
			return nil
		}
	}
	return spans
}

// align puts the words of a line with gaps under their columns, or returns nil if it cannot.
func (l *layout) align(line string) []string {
	if l.spans == nil {
		return nil
	}
	cells := make([]string, len(l.spans))
	for _, word := range wordSpans(line) {
		under := func(span [2]int) bool { return word[0] < span[1] && span[0] < word[1] }
		at := slices.IndexFunc(l.spans, under)
		if at < 0 || cells[at] != "" || at+1 < len(cells) && under(l.spans[at+1]) {
			return nil
		}
		cells[at] = line[word[0]:word[1]]
	}
	return cells
}
