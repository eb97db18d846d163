package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/odr"
)

// SigmaX is the key of the role of x's error bars.
const SigmaX = string(odr.Role)

// carryBarsOfX checks an extract's error bars of x. If x is calculated, they are carried through as those of y are.
func (t *Table) carryBarsOfX(s Selection, e *Extract) error {
	if !s.Has(SigmaX) {
		return nil
	}
	if err := odr.Check(e.Data); err != nil || len(s.X) == 0 || t.Columns[s.X[0]].Expressions == nil {
		return err
	}
	bars, note, err := t.ErrorBars(Selection{Y: s.X[0]}.With(Sigma, s.Place(SigmaX)), s.X[0])
	if err != nil {
		return err
	}
	column := e.Data.Roles[odr.Role]
	column.Values = pick(bars, e.rows)
	if at := slices.IndexFunc(column.Values, func(bar float64) bool { return !vector.IsFinite(bar) }); at >= 0 {
		const problem = "the error bar on line %d cannot be carried through to %s, whose slope there is infinite"
		return fmt.Errorf(problem, t.Lines[e.Row(at)], value.Quote(t.Columns[s.X[0]].Name))
	}
	e.Data.Roles[odr.Role], e.Note = column, strings.TrimSpace(e.Note+" "+note)
	return nil
}

// BarsOfX is a column that is plainly the error bars of a selection's x and is not taken as such, or None.
func (t *Table) BarsOfX(s Selection) int {
	if len(s.X) != 1 || s.Has(SigmaX) || s.IsCounted() {
		return None
	}
	if own := t.ownBars(s.X[0]); own != None && own != s.Y {
		return own
	}
	x, plainX := &t.Columns[s.X[0]], &Column{Name: "x"}
	if slices.ContainsFunc(t.Columns, func(c Column) bool { return strings.EqualFold(layout.BareName(c.Name), "x") }) {
		plainX = x // a heading such as sx is then about that column
	}
	for place := range t.Columns {
		c := &t.Columns[place]
		isFree := !slices.Contains(s.Used(), place) || place == s.Place(Sigma)
		isNegative := func(v float64) bool { return v < 0 }
		isNamed := namesErrorsOf(c, x) || namesErrorsOf(c, plainX)
		if isFree && isNamed && c.Kind == KindNumber && !slices.ContainsFunc(c.Values, isNegative) {
			return place
		}
	}
	return None
}

// namesErrorsOf reports whether a heading is a sign for an error with another's name, as in sx, x_err and SD of dose.
func namesErrorsOf(c, measured *Column) bool {
	joined := func(c *Column) string { return strings.Join(layout.NameWords(layout.BareName(c.Name)), "") }
	heading, name := joined(c), joined(measured)
	if sign, ok := strings.CutPrefix(heading, name); ok && slices.Contains(errorWords, sign) {
		return name != ""
	}
	sign, ok := strings.CutSuffix(heading, name)
	sign = strings.TrimSuffix(strings.TrimSuffix(sign, "of"), "in")
	return ok && name != "" && (slices.Contains(errorWords, sign) || slices.Contains(errorPrefixes, sign) && !isWord(heading))
}

// isWord reports whether a heading that could be a letter and a name is a word of its own.
func isWord(heading string) bool {
	return slices.Contains(labelWords, heading) || slices.Contains(timeWords, heading) || slices.Contains(settingWords, heading)
}
