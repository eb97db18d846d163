package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

// allDays is what plates are called once they are joined.
const allDays = "All days"

// Append copies the rows of other documents beneath this one's, each as a further day. The values that they exclude
// stay excluded. The days become the subjects, so that intervals count days and not rows.
func (d *Document) Append(others ...*Document) error {
	if len(others) == 0 {
		return errors.New("tick at least one table")
	}
	before := d.Sheet()
	next := before
	var excluded []sheet.Place
	for _, other := range others {
		start := next.Table.Len()
		err := d.checkAppend(other)
		if err == nil {
			next, err = next.Append(other.Sheet())
		}
		if err != nil {
			return fmt.Errorf("%s: %w", other.label, err)
		}
		if start == before.Table.Len() && before.Days() == table.None {
			noteSource(next, 0, d)
		}
		noteSource(next, start, other)
		places := next.Match(other.Sheet())
		for _, row := range other.State().Excluded {
			at := other.Sheet().PlaceOf(int(row))
			if at.Column == table.None {
				at.Column = other.State().Columns.Y
			}
			excluded = append(excluded, sheet.Place{Row: start + at.Row, Column: places[at.Column]})
		}
	}
	if before.Plate != nil {
		next.Table.Name = allDays
	}
	setup, groupBy, err := d.carried(next, sheet.Splice{}, sheet.Splice{})
	if err != nil {
		return err
	}
	for _, at := range excluded {
		if len(next.Stack) == 0 || slices.Contains(next.Stack, at.Column) {
			first, _ := next.RowsOf(at)
			setup.Excluded = append(setup.Excluded, int32(first))
		}
	}
	slices.Sort(setup.Excluded)
	setup.Excluded = slices.Compact(setup.Excluded)
	sameGroups := groupBy != table.None
	if !sameGroups {
		groupBy = analysis.PlateGroups(next, slices.Contains(setup.Questions.XAt, analysis.UnknownRows))
	}
	if setup, err = d.onSheet(setup, next, groupBy, sameGroups); err != nil {
		return err
	}
	setup, doubt := overDays(setup, groupBy)
	if before.Plate != nil { // the plate stays, with its layout
		d = d.branch(allDays, setup)
	} else {
		d.Change(setup)
		d.offerTyped(before, false)
	}
	if doubt != nil {
		d.Ask(doubt)
	}
	return nil
}

// sourceNote ends the note that says which document a day was copied from.
func sourceNote(d *Document) string { return " is a copy of " + d.label + "." }

func noteSource(days sheet.Sheet, row int, source *Document) {
	days.Table.Notes = append(slices.Clip(days.Table.Notes), days.Table.Columns[days.Days()].Texts.At(row)+sourceNote(source))
}

// warnCopies tells the documents that have this one's rows as a day that those have changed.
func (d *Document) warnCopies() {
	for _, other := range d.desk.docs {
		for _, note := range other.State().Table.Notes {
			if day, isCopy := strings.CutSuffix(note, sourceNote(d)); isCopy && !slices.Contains(d.State().Table.Notes, note) {
				other.Ask(fmt.Errorf("%s has changed since it was copied here as %s; to take that in, append the days afresh", d.label, day))
			}
		}
	}
}

// checkAppend says which column that is fitted here another document lacks. Of replicates, one is enough.
func (d *Document) checkAppend(other *Document) error {
	if d.AwaitsLayout() || other.AwaitsLayout() {
		return errors.New("lay out each plate first")
	}
	s, chosen := d.Sheet(), d.State().Columns
	has, ys := s.Match(other.Sheet()), s.Stack
	if ys == nil {
		ys = chosen.AllY()
	}
	isThere := func(column int) bool {
		_, calculated := s.Formulas[column]
		return calculated || slices.Contains(has, column) || column == s.Days() || column < 0 || column >= len(s.Table.Columns)
	}
	for _, column := range slices.Concat(chosen.Used(), s.Stack, []int{d.groupColumn()}) {
		if !isThere(column) && (!slices.Contains(ys, column) || !slices.ContainsFunc(ys, isThere)) {
			return fmt.Errorf("it has no column headed %q; give both tables the same headings and units", s.Table.Columns[column].Label())
		}
	}
	return nil
}
