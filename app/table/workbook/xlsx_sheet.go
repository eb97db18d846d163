package workbook

import (
	"archive/zip"
	"context"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// sheet reads the sheet with a title. Its part is nil if the archive lacks it.
func (b *xlsx) sheet(ctx context.Context, title string, part *zip.File) (*grid.Sheet, error) {
	// Excelize reads no sheet whose name Excel would refuse, as other programs do not. No file has a NUL in one.
	b.renamed++
	name := "\x00" + strconv.Itoa(b.renamed)
	if err := b.file.SetSheetName(title, name); err != nil {
		return nil, damaged(err)
	}
	rows, err := b.file.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	m, err := b.readMarkup(ctx, part)
	if err != nil {
		return nil, err
	}

	filled := newFiller(&m.outline, new(budget))
	var cells []grid.Cell
	for row := int32(1); rows.Next(); row++ {
		stored, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damaged(err)
		}
		cells = b.typeRow(cells, stored, m, row)
		if err := filled.add(ctx, cells); err != nil {
			return nil, err
		}
	}
	if err := rows.Error(); err != nil {
		return nil, damaged(err)
	}
	return filled.sheet, nil
}

// typeRow appends the cells of a row to buffer[:0].
func (b *xlsx) typeRow(buffer []grid.Cell, stored []string, sheet *markup, row int32) []grid.Cell {
	cells := buffer[:0]
	for _, text := range stored {
		cells = append(cells, numberCell(text))
	}
	for _, m := range sheet.takeRow(row) {
		if m.column < 1 || int(m.column) > len(cells) {
			continue
		}
		cell := &cells[m.column-1]
		switch {
		case m.storage == asLogical && (cell.Text == "0" || cell.Text == "1"):
			*cell = logicalCell(cell.Text == "1")
		case m.storage != asNumber:
			*cell = grid.Cell{Text: cell.Text}
		default:
			*cell = b.asShown(*cell, m.style, sheet.days[m.column])
		}
	}
	return cells
}

func numberCell(text string) grid.Cell {
	if v, end, form := value.LeadingNumber(text, 0, '.'); form != value.NotNumber && end == len(text) {
		return grid.Cell{Text: text, Value: v, Type: grid.Number}
	}
	return grid.Cell{Text: text}
}
