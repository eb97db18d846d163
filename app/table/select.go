package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
)

// Choice names columns as a user does: by header, in any letter case, or by position from 1.
// What is left empty takes its default.
type Choice struct {
	X     []string
	Y     string
	Sigma string
	Group string // kept out of the defaults for x and y
}

// None stands for no column in a [Selection].
const None = -1

// Selection is a set of columns, each by its place in [Table.Columns].
type Selection struct {
	X        []int // if empty, x is the row number
	Y        int
	Sigma    int  // or None
	Sequence bool // Y, or the whole table, is a sequence of two symbols
}

// Find returns the place in Columns of the column with a name or a position from 1, or a [ChoiceError].
// A whole number is always a position.
func (t *Table) Find(name string) (int, error) {
	name = strings.TrimSpace(name)
	if position, err := strconv.Atoi(name); err == nil {
		if position < 1 || position > len(t.Columns) {
			return None, t.choiceError("has no column " + name)
		}
		return position - 1, nil
	}
	same := func(other string) bool { return strings.EqualFold(other, name) }
	for _, matches := range []func(*Column) bool{
		func(c *Column) bool { return c.Name == name },
		func(c *Column) bool { return same(c.Name) || same(c.Label()) },
		func(c *Column) bool { return same(layout.BareName(c.Name)) },
		func(c *Column) bool { return slices.ContainsFunc(c.Aliases, same) },
	} {
		switch found := t.columnsThat(matches); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return None, t.choiceError(fmt.Sprintf("has %d columns called %s, so give a position", len(found), value.Quote(name)))
		}
	}
	return None, t.choiceError("has no column " + value.Quote(name))
}

func (t *Table) columnsThat(match func(*Column) bool) []int {
	var found []int
	for i := range t.Columns {
		if match(&t.Columns[i]) {
			found = append(found, i)
		}
	}
	return found
}

func (t *Table) choiceError(problem string) error {
	if t.Sequence != nil {
		return &ChoiceError{fmt.Sprintf("%s %s; it is a sequence of two symbols", t.Name, problem)}
	}
	var names []string
	for i := range t.Columns {
		if name := t.Columns[i].Name; name == layout.Unnamed(i) {
			names = append(names, strconv.Itoa(i+1))
		} else {
			names = append(names, fmt.Sprintf("%d %s", i+1, value.Quote(name)))
		}
	}
	return &ChoiceError{fmt.Sprintf("%s %s; its columns are %s", t.Name, problem, list(names))}
}

// Select finds the chosen columns and fills in the rest. By default x and y are the first two numeric
// columns that are not a row index. A lone column is a sequence if it holds two symbols, and otherwise
// y against the row number, unless it is alone only because another could not be read.
func (t *Table) Select(choice Choice) (Selection, error) {
	if t.Sequence != nil && len(choice.X) == 0 && choice.Sigma == "" && choice.Group == "" && (choice.Y == "" || choice.Y == "1") {
		return Selection{Sigma: None, Sequence: true}, nil
	}
	var taken []int
	for i, name := range append([]string{choice.Y, choice.Sigma, choice.Group}, choice.X...) {
		column := None
		if name != "" || i >= 3 {
			var err error
			if column, err = t.Find(name); err != nil {
				return Selection{}, err
			}
		}
		taken = append(taken, column)
	}
	s := Selection{Y: taken[0], Sigma: taken[1], X: slices.Clone(taken[3:])}
	if slices.Contains(s.X, s.Y) {
		return s, t.choiceError(fmt.Sprintf("cannot have column %d as both x and y", s.Y+1))
	}
	free := func(match func(*Column) bool) []int {
		return slices.DeleteFunc(t.columnsThat(match), func(i int) bool { return slices.Contains(taken, i) })
	}
	values := t.usable(free(func(c *Column) bool { return c.Values != nil && !c.Index }), len(s.X) > 0, s.Y != None)
	numbers := slices.DeleteFunc(slices.Clone(values), func(i int) bool { return t.Columns[i].Kind == KindTime })
	if s.Y == None {
		s.Y = t.defaultY(values, numbers, free(func(c *Column) bool { return !c.Numeric() }), len(s.X) > 0)
	}
	if s.Y == None {
		return s, fmt.Errorf("%s has no column of numbers left to take as y", t.Name)
	}
	if len(s.X) > 0 {
		return s, nil
	}
	values = slices.DeleteFunc(values, func(i int) bool { return i == s.Y })
	y := &t.Columns[s.Y]
	if len(values) == 0 && s.Sigma == None || y.Values == nil {
		s.Sequence = y.Symbols() != nil
	}
	if len(values) > 0 && !s.Sequence {
		s.X = values[:1]
	} else if !s.Sequence && choice.Y == "" {
		for i := range t.Columns {
			if why := t.unread(i); why != "" && i != s.Y && !slices.Contains(taken, i) {
				return s, &UnreadError{
					Y: strconv.Itoa(s.Y + 1), message: fmt.Sprintf("%s: %s; correct it, or choose %s as y to fit it against the row number", t.Name, why, value.Quote(y.Name)),
				}
			}
		}
	}
	return s, nil
}

// usable narrows the columns that hold any value to those fit to be defaults. It passes over columns of
// mostly text, columns with a stray number or two, settings, and an x that never changes, while enough
// others remain.
func (t *Table) usable(columns []int, haveX, haveY bool) []int {
	needed := 2
	if haveX || haveY {
		needed = 1
	}
	without := func(unfit func(*Column) bool) []int {
		return slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return unfit(&t.Columns[i]) })
	}
	columns = without(func(c *Column) bool { return !c.Numeric() && isSparse(c) })
	for _, unfit := range []func(*Column) bool{func(c *Column) bool { return !c.Numeric() }, isSparse} {
		if fit := without(unfit); len(fit) >= needed {
			columns = fit
		}
	}
	if fit := slices.DeleteFunc(slices.Clone(columns), t.isSettings); len(fit) >= needed {
		columns = fit
	}
	for !haveX && len(columns) > needed && isConstant(&t.Columns[columns[0]]) {
		columns = columns[1:]
	}
	return columns
}

// isSettings reports whether a column is the values in a list of settings beside the table: it has no name,
// labels on its left, nothing on its right, and cells that are not numbers.
func (t *Table) isSettings(i int) bool {
	if c := &t.Columns[i]; i == 0 || i+1 == len(t.Columns) || c.Name != layout.Unnamed(i) || !slices.ContainsFunc(c.Values, math.IsNaN) {
		return false
	}
	labels, gap := &t.Columns[i-1], &t.Columns[i+1]
	return !labels.Numeric() && labels.Texts.Len() > 0 && gap.Values == nil && 2*gap.Texts.Len() < t.Len()
}

func isConstant(c *Column) bool {
	return len(c.Values) > 2 && !slices.ContainsFunc(c.Values, func(v float64) bool { return v != c.Values[0] })
}

// defaultY prefers numbers to dates, wherever they stand.
func (t *Table) defaultY(values, numbers, texts []int, haveX bool) int {
	if !haveX && len(values) == 1 && t.Columns[values[0]].Counts() || len(values) == 0 {
		for _, i := range texts { // tosses, perhaps numbered
			if t.Columns[i].Symbols() != nil {
				return i
			}
		}
	}
	switch {
	case len(numbers) > 1 && !haveX && numbers[0] == values[0]:
		return numbers[1]
	case len(numbers) > 0:
		return numbers[0]
	case len(values) > 1 && !haveX:
		return values[1]
	case len(values) > 0:
		return values[0]
	}
	return None
}

// isSparse reports whether the column has one value, or values in under a tenth of its rows.
func isSparse(c *Column) bool {
	count := 0
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			if count++; count > 1 && 10*count >= len(c.Values) {
				return false
			}
		}
	}
	return true
}
