package text

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Grid is a text whose separator is known. It is a [grid.Delimited].
type Grid struct {
	document
	dialect dialect
	shape   grid.Shape
	spans   []span // where each cell of a usual row lies, if spaces align the columns

	Notes []string // sentences for the user on a division that may surprise
}

var _ grid.Delimited = (*Grid)(nil)

// Shape is the commonest shape of row.
func (g *Grid) Shape() grid.Shape { return g.shape }

// Separator is what stands between the cells.
func (g *Grid) Separator() byte { return g.dialect.separator }

func (g *Grid) isSpaced() bool { return g.dialect.separator == grid.Spaces }

// Line is the line at a position.
func (g *Grid) Line(at int) grid.Line { return g.line(at, g.dialect) }

// Above is the line that ends at a position.
func (g *Grid) Above(at int) grid.Line { return g.Line(g.previous(at)) }

// Cells appends the cells of a line to buffer[:0].
func (g *Grid) Cells(buffer []grid.Cell, line grid.Line) []grid.Cell {
	return g.dialect.split(buffer, g.Text(line))
}

// Plain reads a line of nothing but plain numbers. It is the path that a large file takes.
func (g *Grid) Plain(at int, marks []byte, values []float64, forms []value.Form) (next int) {
	text, separator := string(g.document), g.dialect.separator
	if separator == '|' { // such lines may start with one
		return 0
	}
	spaced := separator == grid.Spaces
	last := len(marks) - 1
	for c, mark := range marks {
		for at < len(text) && (text[at] == ' ' || spaced && text[at] == '\t') {
			at++
		}
		values[c], at, forms[c] = value.LeadingNumber(text, at, mark)
		if forms[c] == value.NotNumber {
			return 0
		}
		if c == last {
			break
		}
		if separated := at < len(text) && (text[at] == separator || spaced && text[at] == '\t'); !separated {
			return 0
		}
		at++
	}
	for ; at < len(text) && text[at] != '\n'; at++ {
		if text[at] != '\r' && text[at] != ' ' && text[at] != separator {
			return 0
		}
	}
	return at + 1
}

// Match returns one cell a column, or nil if it cannot be told which belongs where: a space or a
// comma too many may have cut a number in two, and between spaces an empty cell leaves no trace.
func (g *Grid) Match(line grid.Line, cells []grid.Cell, shape *grid.Shape) []grid.Cell {
	overflows := len(cells) > shape.Padded && grid.Filled(cells) > shape.Usual
	if g.isSpaced() {
		if overflows && !g.dialect.phrases {
			if joined := g.dialect.withPhrases().split(nil, g.Text(line)); len(joined) == shape.Usual {
				return joined
			}
		}
		if len(cells) <= shape.LastCore() {
			return g.Align(line, shape)
		}
		holdsWords := func(c int) bool { return cells[c].Class() == value.Words }
		if len(cells) != shape.Usual && slices.ContainsFunc(shape.Core, holdsWords) {
			return nil
		}
	}
	cutsNumbers := g.isSpaced() || g.dialect.separator == ','
	if overflows && cutsNumbers && cells[shape.Usual].IsBare() {
		return nil
	}
	return cells
}

// Names divides a header that is written otherwise than the rows are, or returns nil.
func (g *Grid) Names(line grid.Line, shape *grid.Shape) []string {
	text := g.Text(line)
	cells := g.dialect.split(nil, text)
	core := shape.Core
	if g.dialect.separator == '\t' && len(core) == grid.Filled(cells) && len(core) > 1 { // extra tabs align the rows
		names := make([]string, shape.Usual)
		for i, c := range core {
			names[c] = cells[i].Text
		}
		return names
	}
	if !g.isSpaced() && !line.IsComment() {
		return nil
	}
	byCommas := dialect{separator: ','}.split(nil, text)
	for _, names := range [][]string{grid.Texts(cells), splitPadded(text), splitWithUnits(text), grid.Texts(byCommas)} {
		if len(names) == shape.Usual+1 && isIntroduction(names[0]) {
			names = names[1:]
		}
		if len(names) == shape.Usual && !slices.Contains(names, "") {
			for i := range names {
				names[i] = strings.TrimSuffix(names[i], ",")
			}
			return names
		}
	}
	return nil
}

// isIntroduction reports whether a word is such as the first of "Columns: x y" or "~A DEPTH GR".
func isIntroduction(word string) bool {
	return strings.HasSuffix(word, ":") || strings.IndexAny(word, "~@*$") == 0
}
