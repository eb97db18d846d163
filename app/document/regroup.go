package document

import (
	"errors"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

// overDays keeps any days as the subjects, unless they are among the columns that make the groups or the user has chosen
// otherwise. Its error is a doubt to be told, and no failure.
func overDays(setup analysis.Setup, grouping ...int) (analysis.Setup, error) {
	days := table.None
	if setup.Sheet != nil {
		days = setup.Sheet.Days()
	}
	if subject := setup.Columns.Place(table.Subject); subject == days || slices.Contains(grouping, subject) { // each group would have only one
		setup.Columns = setup.Columns.With(table.Subject, table.None)
	}
	if days == table.None || slices.Contains(grouping, days) || setup.Subjects == analysis.NoSubjects {
		return setup, nil
	}
	return setup.OverDays()
}

// regroup changes to a setup whose groups some columns make.
func (d *Document) regroup(setup analysis.Setup, columns ...int) {
	setup, doubt := overDays(setup, columns...)
	d.Change(setup)
	if doubt != nil {
		d.Ask(doubt)
	}
}

// GroupByTwo divides the rows by two columns of the sheet at once. It adds a column that joins their labels.
func (d *Document) GroupByTwo(first, second int) error {
	if first == second {
		return errors.New("choose two different columns")
	}
	s := d.Sheet()
	expression, joined := s.Table.Interaction(first, second), len(s.Table.Columns)
	for column, formula := range s.Formulas {
		if formula == expression {
			joined = column
		}
	}
	next, err := s.Calculate(joined, s.Table.Columns[first].Name+" and "+s.Table.Columns[second].Name, expression)
	if err != nil {
		return err
	}
	setup, _, err := d.carried(next, sheet.Splice{}, sheet.Splice{})
	if err != nil {
		return err
	}
	if setup, err = d.onSheet(setup, next, joined, false); err == nil {
		d.regroup(setup, first, second)
	}
	return err
}
