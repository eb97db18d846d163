package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// Choose is [Table.Select] for a choice that may hold expressions in the columns, such as log10(dose). It
// returns a table that has a column for each, or t itself. A heading always wins over an expression.
func (t *Table) Choose(choice Choice) (*Table, Selection, error) {
	var spent []int
	extended := t
	for _, name := range choice.names() {
		if !extended.isExpression(name) {
			continue
		}
		c, err := t.parse(name)
		if err != nil {
			return t, Selection{}, err
		}
		if extended, err = extended.with(c); err != nil {
			return t, Selection{}, err
		}
		spent = append(spent, c.sources...)
	}
	s, err := extended.selectBeside(choice, spent)
	return extended, s, err
}

// isExpression reports whether a name can only be meant as one.
func (t *Table) isExpression(name string) bool {
	hasSigns := strings.ContainsAny(name, "+-−*×·/÷^(<>=√²³`")
	return hasSigns && t.Sequence == nil && !isPosition(name) && t.called(name) == nil
}

// with returns a copy of t that has a calculated column too.
func (t *Table) with(c *calculation) (*Table, error) {
	column, axis, err := t.evaluate(c)
	if err != nil {
		return nil, err
	}
	extended := *t
	extended.Columns = append(slices.Clip(t.Columns), column)
	extended.Notes = slices.Concat(t.Notes, t.sourceReadings(c).Notes)
	if axis != nil {
		extended.note("In %s, dates and times count %s.", value.Quote(column.Name), axis)
	}
	return &extended, nil
}

// Calculate evaluates an expression in the columns, and names the result after it. A row has no value where a
// column that it uses has none, or where the expression is undefined. Dates and times count on the axis of the
// first that it names.
func (t *Table) Calculate(expression string) (Column, error) {
	c, err := t.parse(expression)
	if err != nil {
		return Column{}, err
	}
	column, _, err := t.evaluate(c)
	return column, err
}

// calculation is an expression whose variables are columns.
type calculation struct {
	text    string
	root    *tree.Node // nil for an interaction
	sources []int      // the column of each variable
	unknown string     // a name in it that no one column has
}

// parse returns the calculation even with an error, as far as it was read.
func (t *Table) parse(expression string) (*calculation, error) {
	c := &calculation{text: strings.TrimSpace(expression)}
	if interactionCall().MatchString(c.text) {
		return c, t.parseInteraction(c)
	}
	var err error
	c.root, err = syntax.ParseCalculation(factorCall().ReplaceAllString(c.text, "$1"), func(name string) (int, bool) {
		found := t.calledInExpression(name)
		if len(found) != 1 {
			c.unknown = name
			return 0, false
		}
		if !slices.Contains(c.sources, found[0]) {
			c.sources = append(c.sources, found[0])
		}
		return slices.Index(c.sources, found[0]), true
	})
	problem := ""
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		problem = fault.Problem
		if c.unknown != "" && len(t.calledInExpression(c.unknown)) > 1 {
			problem = fmt.Sprintf("several columns are headed %s, so give a position in backquotes", c.unknown)
		}
	} else if len(c.sources) == 0 {
		problem = "it uses no column"
	}
	if problem != "" {
		return c, t.choiceError("has no column %s, and cannot calculate one: %s", value.Quote(c.text), problem)
	}
	return c, nil
}

// Sources lists the columns that an expression uses.
func (t *Table) Sources(expression string) []int {
	c, _ := t.parse(expression) // it has those that were read before any fault
	return c.sources
}

// sourcesOf names the columns from which another was calculated. It goes by the heading, which is all that an
// older file keeps of a calculation.
func (t *Table) sourcesOf(column int) (names []string) {
	c, err := t.parse(t.Columns[column].Name)
	if err != nil || c.root == nil || slices.Contains(c.sources, column) || t.Columns[column].Values == nil || !t.couldGive(c, t.Columns[column].Values) {
		return nil
	}
	for _, source := range c.sources {
		names = append(names, t.Columns[source].Name)
	}
	return names
}

// couldGive reports whether a calculation roughly gives a column's first values. A file's own log(dose) is to base
// 10, and so does not.
func (t *Table) couldGive(c *calculation, values []float64) bool {
	const rows, rounding = 16, 0.1
	inputs, _, err := t.inputsOf(c)
	for row := 0; err == nil && row < min(rows, len(values)); row++ {
		if math.Abs(c.root.At(nil, inputs, row)-values[row]) > rounding*math.Abs(values[row]) {
			return false
		}
	}
	return true
}

// calledInExpression lets _ or . stand for the spaces in a heading.
func (t *Table) calledInExpression(name string) []int {
	if found := t.called(name); found != nil {
		return found
	}
	words := layout.NameWords(name)
	return t.columnsThat(func(c *Column) bool { return slices.Equal(layout.NameWords(layout.BareName(c.Name)), words) })
}

// evaluate also returns the axis on which any dates or times were counted.
func (t *Table) evaluate(c *calculation) (Column, *Axis, error) {
	if c.root == nil {
		return t.interaction(c), nil, nil
	}
	isFactor := factorCall().MatchString(c.text)
	if isFactor && c.root.Op == tree.Variable {
		return t.asLabels(c.text, &t.Columns[c.sources[0]]), nil, nil
	}
	inputs, axis, err := t.inputsOf(c)
	if err != nil {
		return Column{}, nil, fmt.Errorf("%s: in %s, %w", t.Name, value.Quote(c.text), err)
	}
	result := Column{Name: c.text, Kind: KindNumber, Values: make([]float64, t.Len()), Expressions: []string{c.text}}
	for _, place := range c.sources {
		result.Ambiguity = cmp.Or(result.Ambiguity, t.Columns[place].Ambiguity)
	}
	sources := t.sourceReadings(c)
	for row := range result.Values {
		v := math.NaN()
		if slices.ContainsFunc(c.sources, func(place int) bool { return math.IsNaN(t.Columns[place].Values[row]) }) {
			if text := t.gapText(c, inputs, sources, row); text != "" {
				result.Texts.Add(row, text)
			}
		} else if v = c.root.At(nil, inputs, row); math.IsNaN(v) || math.IsInf(v, 0) {
			v = math.NaN()
			result.Texts.Add(row, undefined)
		}
		result.Values[row] = v
	}
	if isFactor {
		result.Texts = layout.Texts{} // what could not be calculated is no label
		return t.asLabels(c.text, &result), nil, nil
	}
	return result, axis, nil
}

// undefined is the text of a cell that could not be calculated.
const undefined = "undefined"

// inputsOf gives the values of each variable, and any limits in their place. Dates and times are all put on one axis, so that they subtract.
func (t *Table) inputsOf(c *calculation) (inputs [][]float64, axis *Axis, _ error) {
	for _, place := range c.sources {
		source := &t.Columns[place]
		values := source.Values
		switch {
		case values == nil:
			return nil, nil, fmt.Errorf("%s holds no numbers", value.Quote(source.Name))
		case source.Axis == nil:
			values = t.Readings([]int{place}, nil).Values[0]
		case axis == nil:
			axis = source.Axis
		case axis.Clock != source.Axis.Clock:
			return nil, nil, errors.New("dates cannot be mixed with times that have no date")
		default:
			start, scale := axis.Value(source.Axis.Origin), source.Axis.Seconds()/axis.Seconds()
			values = make([]float64, len(source.Values))
			for row, v := range source.Values {
				values[row] = start + v*scale
			}
		}
		inputs = append(inputs, values)
	}
	return inputs, axis, nil
}
