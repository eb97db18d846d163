package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
)

// Find returns the place in Columns of the column with a name or a position from 1, or a [ChoiceError].
// A whole number is always a position.
func (t *Table) Find(name string) (int, error) {
	name = strings.TrimSpace(name)
	found := t.called(name)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return None, t.choiceError("has %d columns called %s, so give a position", len(found), value.Quote(name))
	case isPosition(name):
		return None, t.choiceError("has no column %s", name)
	}
	return None, t.choiceError("has no column %s", value.Quote(name))
}

func isPosition(name string) bool {
	_, err := strconv.Atoi(strings.TrimSpace(name))
	return err == nil
}

// called lists the columns that answer best to a name or a position.
func (t *Table) called(name string) []int {
	name = strings.TrimSpace(name)
	if position, err := strconv.Atoi(name); err == nil {
		if position < 1 || position > len(t.Columns) {
			return nil
		}
		return []int{position - 1}
	}
	same := func(other string) bool { return strings.EqualFold(other, name) }
	for _, matches := range []func(*Column) bool{
		func(c *Column) bool { return c.Name == name },
		func(c *Column) bool { return same(c.Name) || same(c.Label()) },
		func(c *Column) bool { return layout.BareName(c.Name) == name },
		func(c *Column) bool { return same(layout.BareName(c.Name)) },
		func(c *Column) bool { return slices.ContainsFunc(c.Aliases, same) },
		func(c *Column) bool {
			return slices.ContainsFunc(c.Aliases, func(alias string) bool { return same(layout.BareName(alias)) })
		},
	} {
		if found := t.columnsThat(matches); found != nil {
			return found
		}
	}
	return nil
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

// choiceError says what is wrong with a choice, and lists what there is to choose from.
func (t *Table) choiceError(format string, args ...any) error {
	problem := t.Name + " " + fmt.Sprintf(format, args...)
	if t.Sequence != nil {
		return &ChoiceError{problem + "; it is a sequence of symbols"}
	}
	var names []string
	for i := range t.Columns {
		if name := t.Columns[i].Name; name == layout.Unnamed(i) {
			names = append(names, strconv.Itoa(i+1))
		} else {
			names = append(names, fmt.Sprintf("%d %s", i+1, value.Quote(name)))
		}
	}
	return &ChoiceError{problem + "; its columns are " + list(names)}
}
