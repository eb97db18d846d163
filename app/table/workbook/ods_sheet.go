package workbook

import (
	"context"
	"encoding/xml"
	"strconv"
	"strings"
	"time"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry/lazy"
)

// odsSheet is the filled cells of a sheet. A file gives a run of like cells or rows once, and pads the sheet with
// empty ones to a million rows.
type odsSheet struct {
	outline
	rows []odsRow

	decoder       *xml.Decoder
	height, width int32 // the rows and columns so far
}

type odsRow struct {
	first, count int32
	hidden       bool
	runs         []odsRun
}

type odsRun struct {
	first, count int32
	cell         grid.Cell
}

// repeats reads a count, cut to just past any limit so that sums cannot overflow.
func repeats(element xml.StartElement, name string) int32 {
	return min(max(1, integer(element, name)), grid.MaxLines+1)
}

func isCollapsed(element xml.StartElement) bool {
	visibility := attribute(element, "visibility")
	return visibility == "collapse" || visibility == "filter"
}

func (s *odsSheet) readRows() error {
	return eachChild(s.decoder, func(element xml.StartElement) error {
		switch element.Name.Local {
		case "table-row":
			return s.readRow(element)
		case "table-rows", "table-row-group", "table-header-rows", "table-columns", "table-column-group", "table-header-columns":
			return s.readRows()
		case "table-column":
			last := min(s.width+repeats(element, "number-columns-repeated"), grid.MaxColumns)
			if isCollapsed(element) && last > s.width {
				s.hiddenColumns = append(s.hiddenColumns, [2]int32{s.width + 1, last})
			}
			s.width = last
		}
		return s.decoder.Skip()
	})
}

func (s *odsSheet) readRow(start xml.StartElement) error {
	row := odsRow{first: s.height + 1, count: repeats(start, "number-rows-repeated"), hidden: isCollapsed(start)}
	s.height = min(s.height+row.count, grid.MaxLines+1)
	columns := int32(0)
	err := eachChild(s.decoder, func(element xml.StartElement) error {
		run := odsRun{first: columns + 1, count: repeats(element, "number-columns-repeated")}
		columns = min(columns+run.count, grid.MaxColumns+1)
		shown, err := s.readText()
		run.cell = odsCell(element, shown)
		switch {
		case err != nil, run.cell.Text == "":
			return err
		case columns > grid.MaxColumns:
			return grid.ErrTooWide
		case s.height > grid.MaxLines:
			return grid.ErrTooLong
		}
		row.runs = append(row.runs, run)
		s.widest = max(s.widest, columns)
		tall, wide := repeats(element, "number-rows-spanned"), repeats(element, "number-columns-spanned")
		if tall > 1 || wide > 1 {
			s.merges = append(s.merges, merge{place{row.first, run.first}, place{row.first + tall - 1, run.first + wide - 1}})
		}
		return nil
	})
	if row.runs != nil {
		s.rows = append(s.rows, row)
	}
	return err
}

// readText reads the paragraphs of a cell, but not its comments and drawings.
func (s *odsSheet) readText() (string, error) {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := s.decoder.Token()
		switch token := token.(type) {
		case xml.CharData:
			if depth > 1 {
				text.Write(token)
			}
		case xml.EndElement:
			depth--
		case xml.StartElement:
			switch token.Name.Local {
			case "p", "h", "s", "tab", "line-break":
				text.WriteByte(' ')
				depth++
			case "span", "a":
				depth++
			default:
				err = s.decoder.Skip()
			}
		}
		if err != nil {
			return "", err
		}
		if text.Len() > 1<<20 {
			return "", &grid.LimitError{Limit: "1 MiB for a cell of a workbook"}
		}
	}
	return value.Trim(text.String()), nil
}

// odsCell is the value that a cell stores, or else the text that it shows.
func odsCell(element xml.StartElement, shown string) grid.Cell {
	kind := attribute(element, "value-type")
	for _, a := range element.Attr {
		if a.Name.Local == "value-type" && a.Value == "error" { // LibreOffice's own, beside a stored 0
			return grid.Cell{Text: shown}
		}
	}
	cell := grid.Cell{}
	switch kind {
	case "float", "percentage", "currency":
		cell = numberCell(attribute(element, "value"))
	case "boolean":
		cell = logicalCell(attribute(element, "boolean-value") == "true")
	case "date":
		cell = dateCell(attribute(element, "date-value"))
	case "time":
		cell = durationCell(attribute(element, "time-value"))
	case "string":
		cell.Text = attribute(element, "string-value")
	}
	if cell.Text == "" {
		return grid.Cell{Text: shown}
	}
	return cell
}

func dateCell(stored string) grid.Cell {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", time.RFC3339} {
		if moment, err := time.Parse(layout, stored); err == nil {
			seconds := float64(moment.Unix()) + float64(moment.Round(time.Millisecond).Sub(moment.Truncate(time.Second)))/1e9
			return grid.Cell{Text: stored, Value: seconds, Type: grid.Time}
		}
	}
	return grid.Cell{}
}

var isoDuration = lazy.Regexp(`^(-?)P(?:(\d{1,6})D)?T?(?:0*(\d{1,7})H)?(?:(\d{1,9})M)?(?:(\d{1,11}(?:\.\d*)?)S)?$`)

// durationCell reads the likes of PT36H05M00S.
func durationCell(stored string) grid.Cell {
	parts := isoDuration().FindStringSubmatch(stored)
	if parts == nil {
		return grid.Cell{}
	}
	seconds := 0.0
	for i, unit := range []float64{value.Day, value.Hour, 60, 1} {
		count, _ := strconv.ParseFloat(parts[2+i], 64)
		seconds += count * unit
	}
	if parts[1] == "-" {
		seconds = -seconds
	}
	days := seconds / value.Day
	return new(calendar).timeCell(days, isDuration(days, showsTime, span{days, days})) // a moment may be shown as a time
}

func (s *odsSheet) unfold(ctx context.Context, spent *budget) (*grid.Sheet, error) {
	end := int32(1)
	for _, row := range s.rows {
		last := row.runs[len(row.runs)-1]
		size := int64(row.count) * int64(last.first+last.count-1)
		spent.folded += size - int64(len(row.runs)) + int64(row.first-end)
		if spent.folded > grid.MaxSparseCells {
			return nil, &grid.LimitError{Limit: "20,000,000 empty or repeated cells in a workbook"}
		}
		end = row.first + row.count
		for line := row.first; row.hidden && line < end; line++ {
			s.hiddenRows = append(s.hiddenRows, line)
		}
	}
	filled := newFiller(&s.outline, spent)
	var cells []grid.Cell
	for _, row := range s.rows {
		for line := int32(filled.sheet.End() + 1); line < row.first+row.count; line++ {
			cells = cells[:0]
			if line >= row.first {
				cells = row.appendCells(cells)
			}
			if err := filled.add(ctx, cells); err != nil {
				return nil, err
			}
		}
	}
	return filled.sheet, nil
}

func (r *odsRow) appendCells(cells []grid.Cell) []grid.Cell {
	for _, run := range r.runs {
		cells = append(cells, make([]grid.Cell, int(run.first)-1-len(cells))...)
		for range run.count {
			cells = append(cells, run.cell)
		}
	}
	return cells
}
