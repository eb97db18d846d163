package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Divide works out the separator and the shape of a row from a sample of the lines of a decoded text.
// The decimal mark may be empty. The error is [grid.ErrNoTable] if no line has a value, and a
// [value.AmbiguityError] if a comma could be either a separator or a decimal mark.
func Divide(text string, decimal value.Decimal) (*Grid, error) {
	d := document(unwrap(text))
	for _, literal := range []bool{false, true} { // if every row is a comment, none is
		var best *Grid
		for _, size := range grid.SampleSizes {
			lines := d.sample(size, dialect{literal: literal})
			sampled := len(lines)
			lines = slices.DeleteFunc(lines, func(line grid.Line) bool { return isOverWide(d.Text(line)) })
			if overWide := sampled - len(lines); overWide > 0 && overWide >= len(lines) { // a few are only long remarks
				return nil, grid.ErrTooWide
			}
			best = d.bestDivision(lines, literal)
			if best != nil && best.shape.Prevails(len(lines)) {
				break
			}
		}
		if best != nil {
			return best.settleCommas(decimal)
		}
	}
	return nil, grid.ErrNoTable
}

// Below is the same text, divided as suits the first run of rows under a header, or nil if there is none.
func (g *Grid) Below(header grid.Line) grid.Grid {
	const mostPassed = 4
	var rows []grid.Line
	for at, passed := header.Next, 0; at < g.End() && len(rows) < grid.SampleSizes[0] && passed < mostPassed; {
		line := g.Line(at)
		at = line.Next
		if value.CountDigits(g.Text(line)) > 0 {
			rows = append(rows, line)
		} else if passed++; len(rows) > 1 {
			break
		}
	}
	if own := g.bestDivision(rows, g.dialect.literal); own != nil {
		return own
	}
	return nil
}

// IsDivisible reports whether most lines of a text have a separator, and are not just numbers.
func IsDivisible(text string) bool {
	d := document(text)
	lines := d.sample(grid.SampleSizes[0], dialect{})
	divisible, hasWords := 0, false
	for _, line := range lines {
		if row := d.Text(line); strings.ContainsAny(row, ",;| ") {
			divisible++
			hasWords = hasWords || value.Classify(row) == value.Words
		}
	}
	return 2*divisible > len(lines) && hasWords
}

func isOverWide(line string) bool {
	if len(line) <= grid.MaxColumns {
		return false
	}
	split := func(separator byte) []grid.Cell { return dialect{separator: separator}.split(nil, line) }
	for _, separator := range []byte(",;\t|") {
		if len(split(separator)) > grid.MaxColumns {
			return true
		}
	}
	const manyCommas = 100 // and so the spaces are within cells
	words := split(grid.Spaces)
	return len(words) > grid.MaxColumns && words[grid.MaxColumns].IsBare() && len(split(',')) < manyCommas
}

// division is a text under one dialect, and how well that reads the sampled lines.
type division struct {
	*Grid
	score  int // it grows with the digits that are read as values, in rows of one width
	scraps int // the cells of those rows that are not values
}

// bestDivision tries each separator, and keeps the one under which the most digits are read as values in
// rows of one width. Of equals it keeps the one that leaves the fewest scraps of text, and then the first.
// It returns nil if no line has a value.
func (d document) bestDivision(lines []grid.Line, literal bool) *Grid {
	var best *division
	var rivals []*division
	for _, separator := range d.separatorsIn(lines) {
		written := dialect{separator: separator, literal: literal}
		v := d.measure(lines, written)
		if v == nil {
			continue
		}
		if v.isSpaced() && v.scraps > 0 {
			if joined := d.measure(lines, written.withPhrases()); joined != nil && joined.score > v.score {
				v.Grid, v.score = joined.Grid, joined.score
			}
		}
		if !v.isSpaced() && v.shape.Usual > 1 {
			rivals = append(rivals, v)
		}
		if best == nil || v.beats(best) {
			best = v
		}
	}
	if best == nil {
		return nil
	}
	for _, rival := range rivals {
		if rival != best && rival.overrules(best) {
			return rival.Grid
		}
	}
	if best.isSpaced() {
		best.spans = best.alignedSpans()
	}
	return best.Grid
}

// separatorsIn lists the separators that the lines could have, in the order in which they win a tie.
func (d document) separatorsIn(lines []grid.Line) []byte {
	var found []byte
	for _, separator := range []byte("\t;| ,") {
		has := func(line grid.Line) bool {
			text := d.Text(line)
			tabbed := separator == grid.Spaces && strings.Contains(text, "\t")
			return tabbed || strings.IndexByte(value.Trim(text), separator) >= 0
		}
		if slices.ContainsFunc(lines, has) {
			found = append(found, separator)
		}
	}
	return append(found, undivided)
}

func (v *division) beats(other *division) bool {
	if v.score != other.score {
		return v.score > other.score
	}
	// A separator that the rows do not contain wins no tie.
	return v.shape.Usual > 1 && (other.shape.Usual == 1 || v.scraps < other.scraps)
}

// overrules reports whether a header and all the rows of best agree on v's separator. That beats the better
// score, unless best has a header of its own and leaves no scraps.
func (v *division) overrules(best *division) bool {
	if best.isSpaced() && v.Separator() == '\t' && v.keepsEmptyCells() {
		return true
	}
	if !v.dividesAll(best.shape.Rows) || !v.isHeaded() {
		return false
	} else if best.shape.Usual == 1 {
		return v.Separator() == '\t' // nobody puts one between a number and its unit
	}
	cutsWords := best.isSpaced() && best.scraps > 0 && v.Separator() != '\t'
	return cutsWords || !best.isHeaded()
}

// keepsEmptyCells reports whether, near the top of the text, a run of rows all have the same number of cells,
// some of which are empty. Between spaces those would leave no trace. Tabs that only align the rows vary in
// number, so a run that goes on out of sight must have a header that agrees with it.
func (g *Grid) keepsEmptyCells() bool {
	headed, width, rows := 0, 0, 0 // the cells of the latest header, and of the rows under it
	hasGap := false
	at := 0
	for count := 0; at < g.End() && count < nearTop; count++ {
		line := g.Line(at)
		at = line.Next
		cells := g.Cells(nil, line)
		switch {
		case slices.ContainsFunc(cells, grid.Cell.IsBare):
			if rows++; rows == 1 {
				width = len(cells)
			} else if len(cells) != width {
				width = 0
			}
			hasGap = width > 0 && (hasGap || grid.HasEmpty(cells[:grid.Filled(cells)]))
		case line.Blank:
		case hasGap && rows > 2:
			return true
		default:
			headed, rows, hasGap = len(cells), 0, false
		}
	}
	return hasGap && rows > 2 && (headed == width || at == g.End())
}

// nearTop is the number of lines within which a header is looked for.
const nearTop = 200

// dividesAll reports whether nine lines in ten have the usual number of cells.
func (g *Grid) dividesAll(lines []grid.Line) bool {
	others := 0
	for _, line := range lines {
		if len(g.Cells(nil, line)) != g.shape.Padded {
			others++
		}
	}
	return 10*others <= len(lines)
}

// isHeaded reports whether, near the top of the text, a row follows a line with a name for each cell.
func (g *Grid) isHeaded() bool {
	named := false
	for at, count := 0, 0; at < g.End() && count < nearTop; count++ {
		line := g.Line(at).Remark()
		at = line.Next
		if line.Blank {
			continue
		}
		cells := g.Cells(nil, line)
		valued := slices.ContainsFunc(cells, grid.Cell.IsBare)
		hasUnit := func(c grid.Cell) bool { return value.ReadNumber(c.Text, '.').Unit != "" }
		if named && (valued || !g.isSpaced() && slices.ContainsFunc(cells, hasUnit)) && len(cells) == g.shape.Padded {
			return true
		}
		named = !valued && g.hasCellEach(g.Text(line), cells)
	}
	return false
}

// hasCellEach reports whether a line can be divided into one cell a column.
func (g *Grid) hasCellEach(line string, cells []grid.Cell) bool {
	usual := g.shape.Usual
	if grid.Filled(cells) == usual || len(cells) == g.shape.Padded {
		return true
	}
	padded := len(splitPadded(line)) == usual && !strings.Contains(line, "\t")
	return g.isSpaced() && (padded || len(splitWithUnits(line)) == usual)
}

// measure finds the commonest shape of row under a dialect, or nil if no line has a value.
func (d document) measure(lines []grid.Line, written dialect) *division {
	var survey grid.Survey
	var cells []grid.Cell
	var classes []value.Class
	scoreByFilled, scoreByPadded, scrapsByFilled := map[int]int{}, map[int]int{}, map[int]int{}
	total := 0
	for _, line := range lines {
		if line = d.line(line.Start, written); line.IsComment() {
			continue
		}
		cells = written.split(cells, d.Text(line))
		classes = grid.Classes(classes, cells)
		score, values, scraps := written.scoreRow(cells, classes)
		if values == 0 {
			continue
		}
		survey.Add(line, classes, len(cells))
		scoreByFilled[len(classes)] += score
		scoreByPadded[len(cells)] += score
		scrapsByFilled[len(classes)] += scraps
		if values > scraps {
			total += score
		}
	}
	shape, ok := survey.Shape()
	if !ok {
		return nil
	}
	// Rows of the table's width count thrice, so that stray numbers in titles cannot decide.
	total += 3 * max(scoreByFilled[shape.Usual], scoreByPadded[shape.Padded])
	return &division{&Grid{document: d, dialect: written, shape: shape}, total, scrapsByFilled[shape.Usual]}
}

// scoreRow says how well a line was divided. It corrects the class of a cell that starts with a separator.
func (d dialect) scoreRow(cells []grid.Cell, classes []value.Class) (score, values, scraps int) {
	const (
		digit = 4 // the score of a digit that is read
		unit  = 1 // the doubt in a number with letters after it, which only breaks a tie

		longest = 200 // of a cell that scores, so that one enormous cell cannot decide
	)
	spaced := d.separator == grid.Spaces
	for i, class := range classes {
		cell := cells[i].Text
		digits := 0
		if len(cell) <= longest {
			digits = value.CountDigits(cell)
		}
		switch {
		case spaced && cell != "" && strings.IndexByte(",;|", cell[0]) >= 0:
			classes[i] = value.Words
			scraps++
			score -= digit
		case class == value.Words:
			scraps++
			if !spaced && isPhrase(cell) { // the 2 of "Sample 2" is no reason to divide at spaces
				score += digit * digits
			}
		case class == value.Quantity:
			values++
			score += digit*digits - unit
		case class == value.Bare:
			values++
			score += digit * digits
		}
	}
	return score, values, scraps
}

// isPhrase reports whether a text has letters and spaces, and no other separator.
func isPhrase(text string) bool {
	if !strings.Contains(text, " ") || strings.ContainsAny(text, ";|\t") {
		return false
	}
	commasArePunctuation := strings.Count(text, ",") == strings.Count(text, ", ")
	isNoExponent := func(r rune) bool { return unicode.IsLetter(r) && r != 'e' && r != 'E' }
	return commasArePunctuation && strings.ContainsFunc(text, isNoExponent)
}
