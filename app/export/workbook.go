package export

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/safefile"
)

var errSheetFull = errors.New("a sheet of a workbook holds 1,048,576 rows at most; write CSV instead")

// writeWorkbook writes one sheet a table. Text goes into string cells, which are never run as formulas.
func writeWorkbook(ctx context.Context, w io.Writer, sheets ...sheet) error {
	folder := newSpill()
	defer folder.remove()
	book := excelize.NewFile(excelize.Options{TmpDir: string(folder)})
	defer book.Close()
	// Packing a large book takes seconds, and an interrupted process does not wait so long to close it.
	book.SetZipWriter(func(to io.Writer) excelize.ZipWriter { return zip.NewWriter(safefile.Stoppable(ctx, to)) })
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	if err := book.SetSheetName(book.GetSheetName(0), sheets[0].name); err != nil {
		return err
	}
	for _, s := range sheets {
		if _, err := book.NewSheet(s.name); err != nil {
			return err
		}
		if err := s.fill(book, bold, folder); err != nil {
			return err
		}
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return writeInOrder(w, packed.Bytes())
}

// writeInOrder copies a zip archive with its parts sorted, since excelize writes streamed sheets in no
// fixed order.
func writeInOrder(w io.Writer, packed []byte) error {
	in, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	slices.SortFunc(in.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	out := zip.NewWriter(w)
	for _, part := range in.File {
		if err := out.Copy(part); err != nil {
			return err
		}
	}
	return out.Close()
}

func (s sheet) fill(book *excelize.File, headingStyle int, folder spill) error {
	out, err := book.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	for i, width := range s.widths() {
		if err := out.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	if err := out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	number := 0
	values := make([]any, len(s.columns))
	put := func() error {
		if number++; number > excelize.TotalRows {
			return errSheetFull
		}
		if number%rowsPerSweep == 0 {
			folder.sweep()
		}
		corner, _ := excelize.CoordinatesToCellName(1, number)
		return out.SetRow(corner, values)
	}
	for i, heading := range s.headings() {
		values[i] = excelize.Cell{StyleID: headingStyle, Value: prose.Printable(heading)}
	}
	if err := put(); err != nil {
		return err
	}
	for row := range s.rows {
		for i, c := range row {
			switch values[i] = nil; {
			case c.text != "":
				values[i] = prose.Shorten(prose.Printable(c.text), excelize.TotalCellChars/2)
			case s.columns[i].show != nil && exists(c.value):
				values[i] = c.value
			}
		}
		if err := put(); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil || number < rowsPerSweep {
		return err
	}
	folder.sweep()
	return nil
}

// widths fits the columns, in characters, to the first rows.
func (s sheet) widths() []int {
	widths := make([]int, len(s.columns))
	widest := max(40, 200/len(widths))
	fit := func(i int, text string) { widths[i] = min(widest, max(widths[i], 12, utf8.RuneCountInString(text)+2)) }
	for i, heading := range s.headings() {
		fit(i, heading)
	}
	count := 0
	for row := range s.rows {
		for i, c := range row {
			fit(i, c.text)
		}
		if count++; count == 200 {
			break
		}
	}
	return widths
}
