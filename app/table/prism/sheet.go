package prism

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// field is a column of the sheet. It has one subcolumn, or one for each replicate.
type field struct {
	column
	isY bool
}

// Sheet lays the table out with its headings in the first row, and a row for each replicate, so that a data set is
// one column. The notes tell the user so.
func (t *Table) Sheet() (_ *grid.Sheet, notes []string, _ error) {
	fields := t.fields()
	rows, replicates := 0, 0
	var headings []string
	for _, f := range fields {
		headings = append(headings, f.title)
		replicates = max(replicates, len(f.parts))
		for _, part := range f.parts {
			rows = max(rows, len(part))
		}
	}
	size := int64(rows) * int64(replicates)
	switch {
	case size == 0:
		return nil, nil, grid.ErrNoTable
	case len(fields) > grid.MaxColumns:
		return nil, nil, grid.ErrTooWide
	case size > grid.MaxRows:
		return nil, nil, grid.ErrTooLong
	case size*int64(len(fields)) > int64(grid.MaxSparseCells-*t.cells):
		return nil, nil, grid.ErrTooSparse
	}
	*t.cells += int(size) * len(fields)

	sheet := &grid.Sheet{}
	sheet.Append(grid.Cells(headings))
	for i := range int(size) {
		if cells := rowOf(fields, i/replicates, i%replicates); cells != nil {
			sheet.Append(cells)
		}
		if sheet.Size() > 256<<20 { // a row's title is repeated for each replicate
			return nil, nil, &grid.LimitError{Limit: "256 MiB of text in a sheet"}
		}
	}
	if replicates > 1 {
		notes = append(notes, fmt.Sprintf("Each of Prism's rows was read as up to %d lines, one for each replicate.", replicates))
	}
	if slices.ContainsFunc(fields, field.hasExcluded) {
		notes = append(notes, "Values that are excluded in Prism are marked *, and are not fitted.")
	}
	return sheet, notes, nil
}

// rowOf is the cells of one replicate of a row, or nil if it has no y.
func rowOf(fields []field, row, replicate int) []grid.Cell {
	cells := make([]grid.Cell, len(fields))
	hasY := false
	for i, f := range fields {
		part := 0
		if f.isY {
			part = replicate
		}
		if part < len(f.parts) && row < len(f.parts[part]) {
			cells[i] = f.parts[part][row].cell()
		}
		hasY = hasY || f.isY && cells[i].Text != ""
	}
	if !hasY {
		return nil
	}
	return cells
}

// cell reads a value. Prism writes the decimal mark of the user's country, and never a mark for thousands.
func (d datum) cell() grid.Cell {
	if d.excluded && d.text != "" {
		return grid.Cell{Text: d.text + "*"}
	}
	plain := strings.Replace(d.text, ",", ".", 1)
	if v, end, form := value.LeadingNumber(plain, 0, '.'); form != value.NotNumber && end == len(plain) {
		return grid.Cell{Text: plain, Value: v, Type: grid.Number}
	}
	return grid.Cell{Text: d.text}
}

func (c column) has(match func(datum) bool) bool {
	return slices.ContainsFunc(c.parts, func(part []datum) bool { return slices.ContainsFunc(part, match) })
}

func (c column) hasExcluded() bool { return c.has(func(d datum) bool { return d.excluded }) }

func (c column) isEmpty() bool { return !c.has(func(d datum) bool { return d.text != "" }) }

// fields lists x, the data sets, and then the rest, so that x and y have the first places.
func (t *Table) fields() []field {
	x := t.x
	if t.xFormat == "date" && !t.dates.isEmpty() {
		x = t.dates
	}
	x.title = cmp.Or(x.title, "X")
	var first, rest []field
	divide := func(c column, isY bool, statistics ...string) {
		first = append(first, field{column{c.title, c.parts[:1]}, isY})
		for i, name := range statistics[:min(len(statistics), len(c.parts)-1)] {
			rest = append(rest, field{column{c.title + " " + name, c.parts[i+1 : i+2]}, isY})
		}
	}
	if !x.isEmpty() {
		divide(x, false, "error")
	}
	for i, set := range t.sets {
		set.title = cmp.Or(set.title, fmt.Sprint("Data set ", i+1))
		switch {
		case set.isEmpty():
		case t.hasReplicates():
			first = append(first, field{set, true})
		default:
			divide(set, true, statistics(t.yFormat)...)
		}
	}
	if !t.labels.isEmpty() {
		rest = append(rest, field{column: column{"Row name", t.labels.parts[:1]}})
	}
	return append(first, rest...)
}

func (t *Table) hasReplicates() bool { return t.yFormat == "" || t.yFormat == "replicates" }

// statistics names the subcolumns that follow a mean.
func statistics(format string) []string {
	switch format {
	case "SD", "SDN":
		return []string{"SD", "N"}
	case "SE", "SEN":
		return []string{"SEM", "N"}
	case "CV", "CVN":
		return []string{"CV", "N"}
	case "low-high":
		return []string{"upper error", "lower error"}
	case "upper-lower-limits":
		return []string{"upper limit", "lower limit"}
	}
	return []string{"2", "3"}
}
