package sheet

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/layout"
)

// A Splice removes some rows or columns, or adds empty ones. The zero value does nothing.
type Splice struct {
	At, Removed, Added int
}

// Follow is where a row or column is after the splice. It reports false for one that was removed.
func (s Splice) Follow(i int) (int, bool) {
	if i < s.At {
		return i, true
	}
	return i - s.Removed + s.Added, i >= s.At+s.Removed
}

// SpliceRows numbers the lines afresh, since they are no longer those of a file.
func (s Sheet) SpliceRows(rows Splice) (Sheet, error) {
	if s.Plate != nil {
		return s, errPlate
	}
	if err := s.checkSize(s.Table.Len()+rows.Added, len(s.Table.Columns)); err != nil {
		return s, err
	}
	s = s.draft()
	s.spliceCells(rows)
	t, hidden := s.Table, s.Table.HiddenLines
	t.HiddenLines = nil
	for _, line := range hidden {
		row, _ := slices.BinarySearch(t.Lines, line)
		if moved, kept := rows.Follow(row); kept {
			t.HiddenLines = append(t.HiddenLines, int32(moved+1))
		}
	}
	t.Lines, t.Skipped = make([]int32, t.Len()-rows.Removed+rows.Added), nil
	for i := range t.Lines {
		t.Lines[i] = int32(i + 1)
	}
	return s, s.recalculate()
}

// spliceCells changes every column of a draft, and leaves its lines to the caller.
func (s Sheet) spliceCells(rows Splice) {
	for i := range s.Table.Columns {
		c := &s.Table.Columns[i]
		if c.Values != nil || c.Numeric() {
			c.Values = slices.Concat(c.Values[:rows.At], blanks(rows.Added), c.Values[rows.At+rows.Removed:])
		}
		c.Texts, c.Spellings = rows.texts(&c.Texts, nil), rows.texts(&c.Spellings, nil)
	}
}

// texts splices some texts. added has those of the new rows, with "" for none.
func (s Splice) texts(old *table.Texts, added []string) (texts table.Texts) {
	for row, text := range old.All() {
		if row < s.At {
			texts.Add(row, text)
		}
	}
	for i, text := range added {
		if text != "" {
			texts.Add(s.At+i, text)
		}
	}
	for row, text := range old.All() {
		if moved, kept := s.Follow(row); kept && row >= s.At {
			texts.Add(moved, text)
		}
	}
	return texts
}

func blanks(count int) []float64 { return slices.Repeat([]float64{math.NaN()}, count) }

// RemoveColumns takes out the columns that a splice removes.
func (s Sheet) RemoveColumns(columns Splice) (Sheet, error) {
	if _, calculated := s.Formulas[columns.At]; s.Plate != nil && !calculated {
		return s, errPlate
	}
	old := s
	s = s.draft()
	s.Table.Columns = slices.Delete(s.Table.Columns, columns.At, columns.At+columns.Removed)
	s.Formulas, s.Stack = map[int]string{}, nil
	for column, formula := range old.Formulas {
		if column, kept := columns.Follow(column); kept {
			s.Formulas[column] = formula
		}
	}
	for _, column := range old.Stack {
		if column, kept := columns.Follow(column); kept {
			s.Stack = append(s.Stack, column)
		}
	}
	return s, s.recalculate()
}

// grow gives a draft at least so many rows and columns.
func (s Sheet) grow(rows, columns int) error {
	t := s.Table
	if err := s.checkSize(max(rows, t.Len()), max(columns, len(t.Columns))); err != nil {
		return err
	}
	if added := rows - t.Len(); added > 0 {
		s.spliceCells(Splice{At: t.Len(), Added: added})
		last := 0
		if t.Len() > 0 {
			last = int(t.Lines[t.Len()-1])
		}
		t.Lines = slices.Clip(t.Lines)
		for i := range added {
			t.Lines = append(t.Lines, int32(last+1+i))
		}
	}
	for i := len(t.Columns); i < columns; i++ {
		t.Columns = append(t.Columns, table.Column{Name: layout.Unnamed(i), Kind: table.KindNumber, Values: blanks(t.Len())})
	}
	return nil
}

// trim drops the empty rows at the end of a draft.
func (s Sheet) trim() {
	t, rows := s.Table, s.Table.Len()
	for rows > 0 && s.isEmpty(rows-1) {
		rows--
	}
	if rows < t.Len() {
		s.spliceCells(Splice{At: rows, Removed: t.Len() - rows})
		t.Lines = t.Lines[:rows]
	}
}

func (s Sheet) isEmpty(row int) bool {
	for column := range s.Table.Columns {
		if _, calculated := s.Formulas[column]; !calculated && s.Text(Place{row, column}) != "" {
			return false
		}
	}
	return true
}

// checkSize refuses to grow past the limits of a file, or by more cells at once than a sparse one may have.
func (s Sheet) checkSize(rows, columns int) error {
	added := rows*columns - s.Table.Len()*len(s.Table.Columns)
	if rows > grid.MaxRows || columns > grid.MaxColumns || added > grid.MaxSparseCells {
		return fmt.Errorf("a sheet of %d rows and %d columns is too large", rows, columns)
	}
	return nil
}
