package workbook

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
)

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
	outline
	marks []mark // in the order of the file
	days  spans

	at place // of the latest cell, since a file need not number them
}

// readMarkup also refuses broken XML, at which excelize would end the sheet with no error.
func (b *xlsx) readMarkup(ctx context.Context, part *zip.File) (*markup, error) {
	content, err := part.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer content.Close()
	m := &markup{days: spans{}}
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

func (b *xlsx) readElement(m *markup, decoder *xml.Decoder, element xml.StartElement) error {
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
			m.days.count(m.at.column, numberCell(stored))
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
