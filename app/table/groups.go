package table

import (
	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
)

// Group is the rows that have the same text in some column.
type Group struct {
	Name string // the text; "" for the rows where the cell is empty
	Rows []int32
}

// Groups splits the rows by their text in a column, in order of first appearance.
func (t *Table) Groups(column int) []Group {
	var groups []Group
	place := map[string]int{}
	for row := range t.Lines {
		name := t.Columns[column].Written(row)
		at, seen := place[name]
		if !seen {
			at = len(groups)
			place[name] = at
			groups = append(groups, Group{Name: name})
		}
		groups[at].Rows = append(groups[at].Rows, int32(row))
	}
	return groups
}

// keepLabels keeps the spelling of the columns that may name groups.
func (t *Table) keepLabels(found *layout.Table, options Options) {
	var labels []int
	if !options.OnlyWanted {
		labels = t.columnsThat(func(c *Column) bool { return design.HasRepeats(c.Values) })
	}
	if group := options.Wanted.Group; group != "" {
		labels = append(labels, t.called(group)...)
	}
	found.KeepSpellings(labels)
}
