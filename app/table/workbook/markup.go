package workbook

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
)

// place is where a cell is, from 1.
type place struct{ row, column int32 }

// storage is the type under which a cell's value is stored.
type storage uint8

const (
	asNumber storage = iota
	asText
	asLogical
)

// mark is what the markup says of a cell that is not a plain number.
type mark struct {
	place
	style   int32
	storage storage
}

// markup is what a sheet says of its cells, apart from their values.
type markup struct {
	marks  []mark // in the order of the file
	merges []merge
	days   map[int32]span // for each column, of the cells that are shown as dates or times
	widest int32

	hiddenRows    []int32
	hiddenColumns [][2]int32 // each run's first and last

	at place // of the latest cell, since a file need not number them
}

// span is the least and the greatest of some numbers.
type span struct{ low, high float64 }

// readMarkup also refuses broken XML, at which excelize would end the sheet with no error.
func (b *Book) readMarkup(ctx context.Context, part *zip.File) (*markup, error) {
	content, err := part.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer content.Close()
	m := &markup{days: map[int32]span{}}
	decoder := xml.NewDecoder(content)
	for count := 0; ; count++ {
		if count%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return m, nil
		} else if err != nil {
			return nil, damaged(err)
		}
		if element, ok := token.(xml.StartElement); ok {
			if err := b.readElement(m, decoder, element); err != nil {
				return nil, damaged(err)
			}
		}
	}
}

func (b *Book) readElement(m *markup, decoder *xml.Decoder, element xml.StartElement) error {
	switch element.Name.Local {
	case "col":
		if isHidden(element) || attribute(element, "width") == "0" {
			m.hiddenColumns = append(m.hiddenColumns, [2]int32{integer(element, "min"), integer(element, "max")})
		}
	case "row":
		m.startRow(element)
	case "c":
		if cell := m.nextCell(element); cell.storage != asNumber || b.display(cell.style) != showsNumber {
			m.marks = append(m.marks, cell)
		}
	case "v":
		if last := len(m.marks) - 1; last >= 0 && m.marks[last].place == m.at && m.marks[last].storage == asNumber {
			var stored string
			err := decoder.DecodeElement(&stored, &element)
			m.countDays(numberCell(stored))
			return err
		}
	case "mergeCell":
		if merged, ok := readMerge(attribute(element, "ref")); ok {
			m.merges = append(m.merges, merged)
		}
	}
	return nil
}

func (m *markup) startRow(element xml.StartElement) {
	m.at = place{row: m.at.row + 1}
	if row := integer(element, "r"); row > 0 {
		m.at.row = row
	}
	if isHidden(element) {
		m.hiddenRows = append(m.hiddenRows, m.at.row)
	}
}

func isHidden(element xml.StartElement) bool {
	hidden := attribute(element, "hidden")
	return hidden == "1" || hidden == "true"
}

// countDays takes the value of the latest cell, which is shown as a date or a time.
func (m *markup) countDays(cell grid.Cell) {
	if cell.Type != grid.Number {
		return
	}
	days, seen := m.days[m.at.column]
	if !seen {
		days = span{cell.Value, cell.Value}
	}
	m.days[m.at.column] = span{min(days.low, cell.Value), max(days.high, cell.Value)}
}

// hidden lists the hidden columns that have cells.
func (m *markup) hidden() []int32 {
	slices.SortFunc(m.hiddenColumns, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	var columns []int32
	column := int32(1)
	for _, run := range m.hiddenColumns {
		for column = max(column, run[0]); column <= min(run[1], m.widest); column++ {
			columns = append(columns, column)
		}
	}
	return columns
}

func (m *markup) nextCell(element xml.StartElement) mark {
	m.at.column++
	if column, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
		m.at.column = int32(column)
	}
	m.widest = min(max(m.widest, m.at.column), grid.MaxColumns)
	cell := mark{place: m.at, style: integer(element, "s"), storage: asText}
	switch attribute(element, "t") {
	case "", "n":
		cell.storage = asNumber
	case "b":
		cell.storage = asLogical
	}
	return cell
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// integer is the value of an attribute, or 0.
func integer(element xml.StartElement, name string) int32 {
	text := attribute(element, name)
	if text == "" {
		return 0
	}
	n, _ := strconv.ParseInt(text, 10, 32)
	return int32(n)
}

// takeRow removes and returns the marks of a row. Rows must be taken in order.
func (m *markup) takeRow(row int32) []mark {
	for len(m.marks) > 0 && m.marks[0].row < row {
		m.marks = m.marks[1:]
	}
	count := 0
	for count < len(m.marks) && m.marks[count].row == row {
		count++
	}
	taken := m.marks[:count]
	m.marks = m.marks[count:]
	return taken
}
