package analysis

import (
	"errors"

	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

func recordSheet(s *sheet.Sheet) *format.Sheet {
	if s == nil {
		return nil
	}
	record := &format.Sheet{Formulas: s.Formulas, Stack: s.Stack}
	if len(s.Stack) > 0 {
		record.Table = recordTable(s.Table)
	}
	return record
}

// restoreSheet takes the table that was fitted.
func restoreSheet(record *format.Sheet, fitted *table.Table) (s *sheet.Sheet, err error) {
	if record == nil {
		return nil, nil
	}
	s = &sheet.Sheet{Table: fitted, Formulas: record.Formulas, Stack: record.Stack}
	if len(s.Stack) == 0 {
		return s, s.Validate()
	}
	if s.Table, err = restoreTable(record.Table); err != nil {
		return nil, err
	}
	if fitted.Len() != s.Table.Len()*len(s.Stack) || len(fitted.Columns) != s.ByColumn()+1 {
		return nil, errors.New("its sheet is not that of its table")
	}
	return s, s.Validate()
}
