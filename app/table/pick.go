package table

import (
	"context"
	"errors"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/layout"
)

// pickTable reads the table that is wanted from a grid. If its first column is to name groups, a label such as #3
// is one of them, and not a row that was commented out.
func pickTable(ctx context.Context, cells grid.Grid, options Options) (*layout.Table, error) {
	if wells, err := pickWells(ctx, cells, options); wells != nil || err != nil {
		return wells, err
	}
	reading := options.forLayout()
	found, err := pickHeaded(ctx, cells, options.Wanted, reading)
	if err != nil || options.Wanted.Group == "" || !found.HasMarkedRows() {
		return found, err
	}
	t := &Table{Columns: found.Columns, Lines: found.Lines}
	if !slices.Equal(t.called(options.Wanted.Group), []int{0}) {
		return found, nil
	}
	found.KeepSpellings([]int{0})
	reading.Groups = map[string]bool{}
	for _, group := range t.Groups(0) {
		reading.Groups[group.Name] = true
	}
	return pickHeaded(ctx, cells, options.Wanted, reading)
}

// pickHeaded reads the longest table in a grid, unless only another has the headings that will be asked for.
func pickHeaded(ctx context.Context, cells grid.Grid, wanted Choice, options layout.Options) (*layout.Table, error) {
	longest, err := layout.Find(ctx, cells, options)
	if err != nil && !errors.Is(err, grid.ErrNoTable) {
		return nil, err
	}
	t := &Table{}
	if err == nil {
		t.Columns = longest.Columns
	}
	for _, heading := range t.lacks(wanted) {
		for other := range layout.Headed(ctx, cells, heading, options) {
			if (&Table{Columns: other.Columns}).lacks(wanted) == nil {
				return other, nil
			}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return longest, err
}

// lacks returns the first name in a choice that the table has no column for, and after it the heading that is
// missing if the name is an expression. It returns nil if there is no such name.
func (t *Table) lacks(choice Choice) []string {
	for _, name := range choice.names() {
		if isPosition(name) || t.called(name) != nil || t.means(name, RowNumber) {
			continue
		}
		if !t.isExpression(name) {
			return []string{name}
		}
		if c, err := t.parse(name); err != nil && c.unknown != "" {
			return []string{name, c.unknown}
		} else if err != nil {
			return []string{name}
		}
	}
	return nil
}
