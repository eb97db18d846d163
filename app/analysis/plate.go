package analysis

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/models/population"
)

// Plate is the one that the table was made from, or nil.
func (s Setup) Plate() *wells.Plate {
	if s.Sheet == nil {
		return nil
	}
	return s.Sheet.Plate
}

// onBarePlate starts a setup that cannot be ranked until its plate is laid out.
func onBarePlate(t *table.Table) (Setup, error) {
	plate, err := wells.New(t)
	if err != nil {
		return Setup{}, err
	}
	return Setup{Table: plate.Readings, Sheet: &sheet.Sheet{Table: plate.Readings, Plate: &plate}, Columns: table.Selection{Y: 1}}, nil
}

// OnPlate returns the setup on the table that a plate gives. The response is fitted against the concentration, several
// series are groups, and samples are unknowns. Calculated columns are kept, and wells that were excluded stay so.
func (s Setup) OnPlate(plate wells.Plate) (Setup, error) {
	t, err := plate.Table()
	if err != nil {
		return s, err
	}
	old, next := s, sheet.Sheet{Table: t, Plate: &plate}
	s.Columns = table.Selection{X: []int{wells.Column(t, wells.HeadingConcentration)}, Y: wells.Column(t, plate.Response())}
	for place := range old.Table.Columns {
		formula, calculated := old.Sheet.Formulas[place]
		if !calculated {
			continue
		}
		added := len(next.Table.Columns)
		if next, err = next.Calculate(added, old.Table.Columns[place].Name, formula); err != nil {
			return old, err
		}
		if place == old.Columns.Y {
			s.Columns.Y = added
		} else if slices.Equal(old.Columns.X, []int{place}) {
			s.Columns.X = []int{added}
		}
	}
	s.Table, s.Sheet, s.Group, s.Joint, s.Excluded, s.Reference = next.Table, &next, nil, nil, nil, nil
	for row := range int32(t.Len()) {
		if slices.ContainsFunc(old.Excluded, func(other int32) bool { return wellOf(old.Table, other) == wellOf(t, row) }) {
			s.Excluded = append(s.Excluded, row)
		}
	}
	if column := PlateGroups(next, plate.Has(wells.Sample)); column != table.None {
		s.Joint = &Joint{Column: column}
		if old.Joint != nil {
			s.Joint.Sharing = old.Joint.Sharing
		}
	}
	s.Questions.XAt = slices.DeleteFunc(slices.Clone(s.Questions.XAt), func(item string) bool { return item == UnknownRows })
	if plate.Has(wells.Sample) {
		s.Questions.XAt = slices.Insert(s.Questions.XAt, 0, UnknownRows)
	}
	if s, err = s.OverDays(); err != nil {
		s.Table.Notes = append(s.Table.Notes, "Here "+err.Error()+".")
	}
	return s, nil
}

// wellOf names a row of a plate's table, whatever its layout.
func wellOf(t *table.Table, row int32) (name [2]string) {
	name[0] = t.Columns[0].Texts.At(int(row))
	if days := wells.Column(t, wells.HeadingDay); days != table.None {
		name[1] = t.Columns[days].Texts.At(int(row))
	}
	return name
}

// PlateGroups is the column that divides a sheet from plates: its series if it has several, or else its days if it has
// unknowns, since each must be read off its own day's standards. Otherwise it is [table.None].
func PlateGroups(s sheet.Sheet, hasUnknowns bool) int {
	if column := wells.Column(s.Table, wells.HeadingSeries); column != table.None && len(s.Table.Groups(column)) > 1 {
		return column
	}
	if hasUnknowns {
		return s.Days()
	}
	return table.None
}

// OverDays makes the sheet's days the subjects, unless they are groups or the data have other subjects. If they are too
// few, it returns the setup as it was, and says so.
func (s Setup) OverDays() (Setup, error) {
	days := s.Sheet.Days()
	if days == table.None || s.Columns.Has(table.Subject) || s.Joint != nil && s.Joint.Column == days || s.Columns.Sample || s.Columns.Sequence {
		return s, nil
	}
	over := s
	over.Columns = s.Columns.With(table.Subject, days)
	rows, err := over.Rows()
	if err == nil {
		err = population.Check(rows.Data)
	}
	if err != nil {
		return s, fmt.Errorf("the days are pooled, so intervals do not allow for their differences: %w", err)
	}
	return over, nil
}

// checkPlate says that the plate is still to be laid out, or returns nil.
func (s Setup) checkPlate() error {
	if plate := s.Plate(); plate != nil && errors.Is(plate.Check(), wells.ErrNoLayout) {
		return plate.Check()
	}
	return nil
}
