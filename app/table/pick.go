package table

import (
	"context"
	"errors"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/layout"
)

// pickTable reads the longest table in a grid, unless only another has the headings that will be asked for.
func pickTable(ctx context.Context, cells grid.Grid, options Options) (*layout.Table, error) {
	longest, err := layout.Find(ctx, cells, options.forLayout())
	if err != nil && !errors.Is(err, grid.ErrNoTable) {
		return nil, err
	}
	t := &Table{}
	if err == nil {
		t.Columns = longest.Columns
	}
	for _, heading := range t.lacks(options.Wanted) {
		for other := range layout.Headed(ctx, cells, heading, options.forLayout()) {
			if (&Table{Columns: other.Columns}).lacks(options.Wanted) == nil {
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
		if isPosition(name) || t.called(name) != nil || t.meansRowNumber(name) {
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
