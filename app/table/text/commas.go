package text

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// commaSigns is what lines such as 12,5 show about their commas.
type commaSigns struct {
	before  []float64 // the numbers to the left
	bare    int       // lines with no comma
	padded  bool      // a zero leads the digits to the right, as only a fraction's would
	pointed bool      // there is a point to the right
}

// settleCommas decides whether lines such as 12,5 are two columns or one number.
func (g *Grid) settleCommas(decimal value.Decimal) (*Grid, error) {
	if usual := g.shape.Usual; usual > 2 || usual == 2 && g.Separator() != ',' {
		return g, nil
	}
	lines := g.sample(256, g.dialect)
	one := g.measure(lines, dialect{separator: undivided, literal: g.dialect.literal})
	two := g.measure(lines, dialect{separator: ',', literal: g.dialect.literal})
	if one == nil || two == nil || two.shape.Usual != 2 || len(one.shape.Rows) < len(two.shape.Rows) {
		return g, nil
	}
	signs, ok := g.commaSigns(one.shape.Rows)
	if !ok || len(signs.before) < len(two.shape.Rows) {
		return g, nil
	}

	title := g.titleAbove(one.shape.Rows[0])
	hasTwoNames := strings.Contains(title, ",")
	hasOneName := title != "" && !hasTwoNames
	isX := value.IsMonotonic(signs.before)
	const tooManyForChance = 8
	nameTellsLittle := !hasOneName || signs.pointed || strings.Contains(title, " ")
	switch {
	case decimal == value.DecimalComma:
		return one.Grid, nil
	case hasTwoNames && (!signs.padded || !strings.Contains(title, ", ")):
		return two.Grid, nil
	case signs.padded, signs.bare > 1, hasOneName && signs.pointed && !isX:
		return one.Grid, nil
	case decimal == value.DecimalPoint, isX && (nameTellsLittle || len(signs.before) >= tooManyForChance):
		return two.Grid, nil
	}

	first := two.shape.Rows[0]
	cell := strings.Clone(value.Trim(g.Text(first)))
	if !hasOneName {
		const note = "Lines such as %s were read as two columns. If they are single numbers, set the decimal mark to comma."
		two.Notes = append(two.Notes, fmt.Sprintf(note, value.Quote(cell)))
		return two.Grid, nil
	}
	return nil, &value.AmbiguityError{
		Line:    1 + g.breaks(0, first.Start),
		Cell:    cell,
		Setting: value.SettingDecimal,
		Readings: []value.Reading{
			{Value: string(value.DecimalComma), Meaning: tree.Decimal(value.ReadNumber(cell, ',').Value)},
			{Value: string(value.DecimalPoint), Meaning: "two columns"},
		},
	}
}

// commaSigns returns false if a comma is quoted, or part of a date.
func (g *Grid) commaSigns(rows []grid.Line) (signs commaSigns, ok bool) {
	for _, line := range rows {
		left, right, found := strings.Cut(value.Trim(g.Text(line)), ",")
		if !found {
			signs.bare++
			continue
		}
		n := value.ReadNumber(left, '.')
		if n.Form == value.NotNumber {
			return signs, false
		}
		signs.before = append(signs.before, n.Value)
		signs.padded = signs.padded || strings.HasPrefix(right, "0") && value.StartsWithDigit(right[1:])
		signs.pointed = signs.pointed || strings.Contains(right, ".")
	}
	return signs, true
}

// titleAbove is the nearest line above a row that is no value, if it could be a header.
func (g *Grid) titleAbove(row grid.Line) string {
	for line := row; line.Start > 0; {
		line = g.Above(line.Start)
		title := value.Trim(g.Text(line))
		if title == "" || value.Classify(title) == value.Bare {
			continue
		}
		isRemark := g.dialect.commentMark(title) > 0 && !strings.Contains(title, ",")
		if isRemark || !strings.ContainsFunc(title, unicode.IsLetter) {
			return ""
		}
		return title
	}
	return ""
}
