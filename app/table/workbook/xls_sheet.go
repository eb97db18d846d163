package workbook

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// xlsSheet is the cells of a sheet in the order of the file, which need not be that of its rows.
type xlsSheet struct {
	*xls
	outline
	cells []xlsCell
	days  spans
}

type xlsCell struct {
	place
	style int32
	grid.Cell
}

func (b *xls) sheet(ctx context.Context, records []byte) (*grid.Sheet, error) {
	s := &xlsSheet{xls: b, days: spans{}}
	for r, err := range substream(records) {
		if err == nil {
			err = s.readRecord(r)
		}
		switch {
		case err != nil:
			return nil, err
		case s.widest > grid.MaxColumns:
			return nil, grid.ErrTooWide
		case len(s.cells) > grid.MaxSparseCells:
			return nil, &grid.LimitError{Limit: "20,000,000 cells in a sheet of an .xls workbook"}
		}
	}
	slices.SortStableFunc(s.cells, func(a, b xlsCell) int { return cmp.Compare(a.row, b.row) })
	filled := newFiller(&s.outline, &b.spent)
	var cells []grid.Cell
	for row, rest := int32(1), s.cells; len(rest) > 0; row++ {
		cells = cells[:0]
		for ; len(rest) > 0 && rest[0].row == row; rest = rest[1:] {
			c := rest[0]
			cells = append(cells, make([]grid.Cell, max(0, int(c.column)-len(cells)))...)
			cells[c.column-1] = b.asShown(c.Cell, c.style, s.days[c.column])
		}
		if len(cells) == 0 {
			b.spent.cells++
		}
		if err := filled.add(ctx, cells); err != nil {
			return nil, err
		}
	}
	return filled.sheet, nil
}

func (s *xlsSheet) readRecord(r *record) error {
	switch r.kind {
	case recordRow:
		const hidden = 0x20
		row := r.word() + 1
		r.skip(10)
		if r.word()&hidden != 0 {
			s.hiddenRows = append(s.hiddenRows, row)
		}
	case recordColInfo:
		first, last, width := r.word()+1, r.word()+1, r.word()
		r.skip(2)
		if r.word()&1 != 0 || width == 0 {
			s.hiddenColumns = append(s.hiddenColumns, [2]int32{first, last})
		}
	case recordMergeCells:
		for count := r.word(); count > 0 && !r.short; count-- {
			top, bottom, left, right := r.word()+1, r.word()+1, r.word()+1, r.word()+1
			s.merges = append(s.merges, merge{place{top, left}, place{bottom, right}})
		}
	case recordMulRK:
		const size = 6
		for at := readPlace(r); len(r.data) >= size; at.column++ {
			style := r.word()
			s.put(xlsCell{at, style, storedNumber(unpackRK(uint32(r.unsigned(4))))})
		}
	case recordString: // the value of the formula before it
		if len(s.cells) > 0 {
			s.cells[len(s.cells)-1].Cell = grid.Cell{Text: r.text(2, s.page)}
		}
	case recordNumber, recordRK, recordLabel, recordRString, recordLabelSST, recordBoolErr, recordFormula:
		at := readPlace(r)
		style := r.word()
		cell, err := s.readValue(r)
		s.put(xlsCell{at, style, cell})
		return err
	}
	return nil
}

func readPlace(r *record) place {
	row := r.word()
	return place{row + 1, r.word() + 1}
}

func (s *xlsSheet) put(c xlsCell) {
	s.cells = append(s.cells, c)
	s.widest = max(s.widest, c.column)
	if s.display(c.style) != showsNumber {
		s.days.count(c.column, c.Cell)
	}
}

func (s *xlsSheet) readValue(r *record) (grid.Cell, error) {
	switch r.kind {
	case recordNumber:
		return storedNumber(math.Float64frombits(r.unsigned(8))), nil
	case recordRK:
		return storedNumber(unpackRK(uint32(r.unsigned(4)))), nil
	case recordFormula:
		return formulaResult(r.unsigned(8)), nil
	case recordBoolErr:
		code := byte(r.unsigned(1))
		if isError := r.unsigned(1) != 0; isError {
			return errorCell(code), nil
		}
		return logicalCell(code != 0), nil
	case recordLabelSST:
		index := r.unsigned(4)
		if index >= uint64(len(s.strings)) {
			return grid.Cell{}, damaged(errors.New("a cell's text is missing"))
		}
		return grid.Cell{Text: s.strings[index]}, nil
	}
	return grid.Cell{Text: r.text(2, s.page)}, nil
}

// unpackRK reads a number from 30 bits: a whole number or the top of a float64, perhaps in hundredths.
func unpackRK(rk uint32) float64 {
	const hundredths, whole = 1, 2
	v := math.Float64frombits(uint64(rk&^3) << 32)
	if rk&whole != 0 {
		v = float64(int32(rk) >> 2)
	}
	if rk&hundredths != 0 {
		return v / 100
	}
	return v
}

// formulaResult reads a float64, among whose NaNs the other kinds of value are kept.
func formulaResult(bits uint64) grid.Cell {
	const logical, failure = 1, 2
	kind, code := byte(bits), byte(bits>>16)
	switch {
	case bits>>48 != 0xFFFF:
		return storedNumber(math.Float64frombits(bits))
	case kind == logical:
		return logicalCell(code != 0)
	case kind == failure:
		return errorCell(code)
	}
	return grid.Cell{}
}

func errorCell(code byte) grid.Cell {
	names := map[byte]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}
	return grid.Cell{Text: cmp.Or(names[code], "#N/A")}
}
