package export

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/models/vector"
)

var errSheetFull = errors.New("a sheet of a workbook holds 1,048,576 rows at most; write CSV instead")

// writeWorkbook writes one sheet a table. Text goes into string cells, which are never run as formulas.
func writeWorkbook(ctx context.Context, w io.Writer, tables []*report.Table) error {
	if tables[0].Len >= excelize.TotalRows {
		return errSheetFull
	}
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
	properties := &excelize.AppProperties{Application: application}
	if err := errors.Join(book.SetSheetName(book.GetSheetName(0), tables[0].Name), book.SetAppProps(properties)); err != nil {
		return err
	}
	for _, t := range tables {
		if _, err := book.NewSheet(t.Name); err != nil {
			return err
		}
		if err := fill(t, book, bold, folder); err != nil {
			return err
		}
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return writeInOrder(w, packed.Bytes())
}

// application is the program that a workbook names as its writer. A spreadsheet that saves it puts its own name there.
const application = "Pith"

func wroteWorkbook(file *io.SectionReader) bool {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return false
	}
	part, err := archive.Open("docProps/app.xml")
	if err != nil {
		return false
	}
	defer part.Close()
	var properties struct{ Application string }
	return xml.NewDecoder(io.LimitReader(part, mostJudged)).Decode(&properties) == nil && properties.Application == application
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

func fill(t *report.Table, book *excelize.File, headingStyle int, folder spill) error {
	out, err := book.NewStreamWriter(t.Name)
	if err != nil {
		return err
	}
	for i, width := range widths(t) {
		if err := out.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	if err := out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	number := 0
	values := make([]any, len(t.Columns))
	put := func() error {
		number++
		if number > excelize.TotalRows {
			return errSheetFull
		}
		if number%rowsPerSweep == 0 {
			folder.sweep()
		}
		corner, _ := excelize.CoordinatesToCellName(1, number)
		return out.SetRow(corner, values)
	}
	for i, heading := range t.Headings() {
		values[i] = excelize.Cell{StyleID: headingStyle, Value: prose.Printable(heading)}
	}
	if err := put(); err != nil {
		return err
	}
	for row := range t.Rows {
		for i, c := range row {
			values[i] = nil
			switch {
			case c.Text != "":
				values[i] = prose.Shorten(prose.Printable(c.Text), excelize.TotalCellChars/2)
			case c.Numeric() && vector.IsFinite(c.Value):
				values[i] = c.Value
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
func widths(t *report.Table) []int {
	widths := make([]int, len(t.Columns))
	widest := max(40, 200/max(1, len(widths)))
	fit := func(i int, text string) { widths[i] = min(widest, max(widths[i], 12, utf8.RuneCountInString(text)+2)) }
	for i, heading := range t.Headings() {
		fit(i, heading)
	}
	count := 0
	for row := range t.Rows {
		for i, c := range row {
			fit(i, c.Text)
		}
		count++
		if count == 200 {
			break
		}
	}
	return widths
}

// spill is the folder in which excelize keeps a large sheet. It would remove its files only when the book
// is closed, which a process that is killed never reaches. So each loses its name as soon as it appears,
// and lives on only while it is open. Windows does not allow that, and there closing the book removes it.
type spill string

// rowsPerSweep is how often the folder is looked at. A sheet of fewer rows stays in memory.
const rowsPerSweep = 1024

func newSpill() spill { return spill(filepath.Join(os.TempDir(), "pith-sheet-"+rand.Text())) }

// sweep makes the folder if need be, and unlinks what is in it. Where it fails, the sheet stays in memory.
func (s spill) sweep() {
	_ = os.Mkdir(string(s), 0o700)
	files, _ := os.ReadDir(string(s))
	for _, file := range files {
		_ = os.Remove(filepath.Join(string(s), file.Name()))
	}
}

func (s spill) remove() { _ = os.RemoveAll(string(s)) }
