package cli

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
)

// layOut applies --layout to a setup that has a plate, and then the flags that choose columns.
func (in *input) layOut(setup analysis.Setup) (analysis.Setup, error) {
	plate := setup.Plate()
	if in.layout == "" {
		if plate != nil && errors.Is(plate.Check(), wells.ErrNoLayout) {
			return setup, badCall("%v with --layout, or name columns with --x and --y to read it as a table", plate.Check())
		}
		return setup, nil
	}
	if plate == nil {
		return setup, badCall("%s is not a plate, so --layout does not apply", setup.Name())
	}
	layout, err := wells.ReadLayout(in.layout)
	if err != nil {
		return setup, err
	}
	laid := plate.Using(layout)
	switch grids := len(laid.Readings.Columns) - 1; {
	case in.grid == "all":
		laid.Grid = wells.EveryGrid
	case in.grid != "" || grids > 1 && !plate.Has(wells.Series):
		if _, err := fmt.Sscan(in.grid, &laid.Grid); err != nil || laid.Grid < 1 || laid.Grid > grids {
			return setup, badCall("%s has %d sets of readings; --grid takes the number of one, or all for a day each", setup.Name(), grids)
		}
	}
	if setup, err = setup.OnPlate(laid); err != nil {
		return setup, fmt.Errorf("%s: %w", in.layout, err)
	}
	if reflect.ValueOf(in.choice).IsZero() {
		return setup, nil
	}
	setup.Sheet = nil // the choice may add columns to its table
	setup.Table, setup.Columns, err = setup.Table.Choose(withRest(in.choice, withoutRoleOf(setup, in.choice.Group)))
	return setup, err
}

// withoutRoleOf frees the column of a name from naming the subjects, so that it can name groups.
func withoutRoleOf(setup analysis.Setup, name string) table.Selection {
	if column, err := setup.Table.Find(name); err == nil && column == setup.Columns.Place(table.Subject) {
		return setup.Columns.With(table.Subject, table.None)
	}
	return setup.Columns
}
