package workbook

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Sheet reads the cells of a sheet: numbers at full precision, and dates and times as such. Each sheet
// can be read once.
func (b *Book) Sheet(ctx context.Context, tab Tab) (_ *grid.Sheet, err error) {
	defer recoverDamage(&err)
	// Excelize reads no sheet whose name Excel would refuse, as other programs do not. No file has a NUL in one.
	b.renamed++
	name := "\x00" + strconv.Itoa(b.renamed)
	if err := b.file.SetSheetName(tab.Name, name); err != nil {
		return nil, damaged(err)
	}
	rows, err := b.file.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	m, err := b.readMarkup(ctx, tab.part)
	if err != nil {
		return nil, err
	}

	slices.Sort(m.hiddenRows)
	sheet := &grid.Sheet{HiddenRows: m.hiddenRows, HiddenColumns: m.hidden()}
	merged := newSpreader(m.merges, m.widest)
	var cells []grid.Cell
	empty := 0
	for row := int32(1); rows.Next(); row++ {
		stored, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damaged(err)
		}
		var spread int
		cells, spread = merged.spread(b.typeRow(cells, stored, m, row), row)
		empty += spread
		size := sheet.Size()
		for _, cell := range cells {
			size += len(cell.Text)
			if cell.Text == "" {
				empty++
			}
		}
		switch {
		case size > MaxUnpacked/2: // shared strings can multiply
			return nil, &grid.LimitError{Limit: "256 MiB of text in a sheet"}
		case empty > grid.MaxSparseCells:
			return nil, grid.ErrTooSparse
		case ctx.Err() != nil:
			return nil, ctx.Err()
		}
		sheet.Append(cells)
	}
	if err := rows.Error(); err != nil {
		return nil, damaged(err)
	}
	return sheet, nil
}

// typeRow appends the cells of a row to buffer[:0].
func (b *Book) typeRow(buffer []grid.Cell, stored []string, sheet *markup, row int32) []grid.Cell {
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
		case m.storage == asLogical && cell.Text == "1":
			*cell = grid.Cell{Text: "TRUE"}
		case m.storage == asLogical && cell.Text == "0":
			*cell = grid.Cell{Text: "FALSE"}
		case m.storage != asNumber:
			*cell = grid.Cell{Text: cell.Text}
		case cell.Type == grid.Number && math.Abs(cell.Value) < lastSerial:
			*cell = b.timeCell(cell.Value, isDuration(cell.Value, b.display(m.style), sheet.days[m.column]))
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

// lastSerial is a count of days past the year 9999, where a spreadsheet's calendar ends.
const lastSerial = 3e6

// isDuration reports whether a count of days is a length of time and not a date. A format can show either as the
// other, so the rest of its column decides.
func isDuration(days float64, shown display, column span) bool {
	const longest = 10_000 // days; as a date, in 1927
	isShort := column.high < longest && (shown == showsTime || column.low < 1)
	return shown == showsElapsed || isShort || days < 1
}

// timeCell turns a spreadsheet's count of days into a date or a time, to the millisecond.
// Excelize's own conversion keeps only whole seconds.
func (b *Book) timeCell(days float64, isClock bool) grid.Cell {
	seconds := math.Round(days*value.Day*1e3) / 1e3
	if isClock {
		clock := value.Axis{Unit: "seconds", Origin: time.Unix(0, 0), Clock: true}
		return grid.Cell{Text: clock.Format(seconds), Value: seconds, Type: grid.Duration}
	}
	calendar := value.Axis{Unit: "seconds", Origin: b.dayZero(days)}
	moment := calendar.Time(seconds)
	sinceEpoch := float64(moment.Unix()) + float64(moment.Nanosecond())/1e9
	return grid.Cell{Text: calendar.Format(seconds), Value: sinceEpoch, Type: grid.Time}
}

// dayZero is the day from which a count of days runs.
func (b *Book) dayZero(days float64) time.Time {
	const firstOfMarch1900 = 61 // spreadsheets count a 29 February before it, which never was
	switch {
	case b.from1904:
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < firstOfMarch1900:
		return time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}
