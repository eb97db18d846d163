// Package analysis is what the window and the command line both drive: a table, a choice of rows,
// columns and candidates, their ranking and its verdict.
//
// A [Setup] is a plain value that says what to rank, and [Rank] turns it into a [Result]. To change
// anything, copy the result's Setup, change the copy and rank again, passing the old result so that its
// fits are used again. Nothing is ever changed in place, so undo is a list of earlier values and a result
// may be read from any goroutine.
package analysis

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Setup is everything that decides a result. Copies share its slices, so replace them and do not write
// to them.
type Setup struct {
	Table   *table.Table
	Options table.Options   // how Table was read
	Columns table.Selection // from Table.Select
	Group   *table.Group    // the only rows to use, or nil for all
	Joint   *Joint          // the groups to fit together, or nil

	Excluded []int32            // rows of Table that the user has left out, in ascending order
	XRange   *registry.Interval // the values of the first x to use, or nil for all

	Candidates Candidates
	Score      string // the id of the code that orders the standings; "" is the registry's default
	Noise      string // the id of a noise model; "" leaves it to the bits
	Subjects   Subjects
	Reference  *Reference // or nil

	Bars      Bars      // how replicates are shown
	Questions Questions // what is asked of the fit that is shown

	// Sheet is what Table was made from, if that has been edited or stacked, or nil. It is only carried along.
	Sheet *sheet.Sheet
	// View is how the window showed the result when it was saved, or nil. It is only carried along.
	View *version3.View
	// Label and Place are its name and its place, from 1, in a project's list, if it has them. They are only carried along.
	Label string
	Place int
	// Caveats are sentences on what else a saved file held, which is not shown. They are not saved.
	Caveats []string

	// Inputs are the files that all this was read from, which no export may replace. They are not saved.
	Inputs []string
}

// SimulatedPrefix begins the name of simulated data.
const SimulatedPrefix = "simulated "

// NewSetup starts a setup on a table, with the chosen columns and the default candidates. Its table has a
// column for each expression in the choice. A plate has no columns to choose until [Setup.OnPlate] lays it out.
func NewSetup(t *table.Table, choice table.Choice) (Setup, error) {
	if t.IsPlate {
		return onBarePlate(t)
	}
	t, columns, err := t.Choose(choice)
	return Setup{Table: t, Columns: columns}, err
}

func (s Setup) sameRows(other Setup) bool {
	return s.Table == other.Table && s.Group == other.Group && s.Joint.sameRows(other.Joint) &&
		slices.Equal(s.Excluded, other.Excluded) && reflect.DeepEqual(s.XRange, other.XRange) && s.Columns.Equal(other.Columns)
}

// HasReplicates reports whether several columns are y, so that a row of the source gives several values.
func (s Setup) HasReplicates() bool {
	return len(s.Columns.Replicates) > 0 || s.Sheet != nil && len(s.Sheet.Stack) > 0
}

// Name is what the data are called: the table's name, and the group's if there is one.
func (s Setup) Name() string {
	if s.Group == nil {
		return s.Table.Name
	}
	return fmt.Sprintf("%s, group %q", s.Table.Name, s.Group.Name)
}

// XAxis says what the values of the first x count if they are dates or times, and is otherwise nil.
func (s Setup) XAxis() *table.Axis {
	if s.Columns.Sequence || len(s.Columns.X) == 0 {
		return nil
	}
	return s.Table.Columns[s.Columns.X[0]].Axis
}

// Rows is the data that a setup selects, and an account of the rest.
type Rows struct {
	Data    *registry.Data
	Skipped []table.Skip // lines that lack a value

	// Omitted is the points that have values but are not fitted. Excluded of them were excluded one by
	// one, and the others lie outside the range of x.
	Omitted  Points
	Excluded int

	extract *table.Extract
	kept    []int32 // rows of the extract; nil if all are kept

	groups     []table.Group // of Data.Groups
	LostGroups []string      // a sentence on each group that has no rows in Data
}

// Points is some rows of a table.
type Points struct {
	X    [][]float64 // one slice an x column
	Y    []float64
	Rows []int32 // of the table
}

// TableRow is the row of the table that row i of Data came from.
func (r *Rows) TableRow(i int) int {
	return r.extract.Row(int(r.extractRow(int32(i))))
}

// Rows finds the data that s selects. [Rank] calls it; it is for showing them before any fit has ended.
func (s Setup) Rows() (*Rows, error) {
	rows, err := s.plainRows()
	if err != nil || s.Joint == nil {
		return rows, err
	}
	return s.inGroups(rows)
}

func (s Setup) plainRows() (*Rows, error) {
	if s.Table == nil {
		return nil, errors.New("there is no table")
	}
	if err := s.checkPlate(); err != nil {
		return nil, err
	}
	var only []int32
	if s.Group != nil {
		only = s.Group.Rows
	}
	extract, err := s.Table.ExtractRows(s.Columns, only)
	if err != nil && s.Group != nil {
		return nil, fmt.Errorf("%w, in group %q", err, s.Group.Name)
	} else if err != nil {
		return nil, err
	}
	all := extract.Data
	rows := &Rows{Data: all, Skipped: extract.Skipped, extract: extract}
	if len(s.Excluded) == 0 && s.XRange == nil {
		return rows, nil
	}
	if all.Kind() == registry.KindSequence {
		return nil, fmt.Errorf("%s is a sequence, which has no points to leave out", s.Name())
	}
	if s.Columns.Sample && s.XRange != nil {
		return nil, fmt.Errorf("%s is a sample, which has no x to take a range of", s.Name())
	}
	kept, omitted := make([]int32, 0, all.Len()), []int32(nil)
	for i := range int32(all.Len()) {
		row := int32(extract.Row(int(i)))
		_, excluded := slices.BinarySearch(s.Excluded, row)
		if excluded {
			rows.Excluded++
		} else if s.XRange == nil || s.XRange.Holds(all.X[0][i]) {
			kept = append(kept, i)
			continue
		}
		omitted, rows.Omitted.Rows = append(omitted, i), append(rows.Omitted.Rows, row)
	}
	rows.kept, rows.Omitted.Y = kept, rowset.Gather(all.Y, omitted)
	rows.Data = all.Subset(kept)
	for _, column := range all.X {
		rows.Omitted.X = append(rows.Omitted.X, rowset.Gather(column, omitted))
	}
	if err := rows.Data.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w once %s", s.Name(), err, strings.Join(rows.Omissions(s), " and "))
	}
	return rows, nil
}
