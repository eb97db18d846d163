package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// sampleBook has a cover sheet, and a sheet of dates, times and numbers in formats that hide digits.
func sampleBook(t testing.TB) []byte {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Data")
	must(t, err, book.SetSheetRow("Sheet1", "A1", &[]any{"Batch", 7}), book.SetCellValue("Data", "B1", "Growth"),
		book.SetSheetRow("Data", "B3", &[]any{"Day", "Mass\n(g)", "Lap"}))
	for i, mass := range []any{1.234, 1234.56789012345, "#N/A", "4.5"} {
		must(t, book.SetSheetRow("Data", fmt.Sprint("B", i+4), &[]any{time.Date(2024, 3, 1+i, 0, 0, 0, 0, time.UTC), mass, float64(i) / 2}))
	}
	for column, format := range map[string]string{"B": `[$-409]mmm\ yy`, "C": `#,##0 "days"`, "D": "[h]:mm"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		must(t, err, book.SetCellStyle("Data", column+"4", column+"7", style))
	}
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.Bytes()
}

func TestWorkbook(t *testing.T) {
	got, table, err := outline(t, string(sampleBook(t)), Options{}, Choice{})
	if want := "Day|Mass (g)|0 1 3|1.234 1234.56789012345 4.5|6"; got != want {
		t.Fatalf("got %q, %v, want %q", got, err, want)
	}
	if lap := table.Columns[3]; table.Sheet != "Data" || len(table.Sheets) != 2 || table.Columns[1].Axis.String() != "days since 2024-03-01" ||
		lap.Axis.String() != "hours since 00:00:00" || !slices.Equal(lap.Values, []float64{0, 12, 24, 36}) {
		t.Errorf("got %+v", table)
	}
	_, _, err = outline(t, string(sampleBook(t)), Options{Sheet: "Results"}, Choice{})
	if _, ok := errors.AsType[*ChoiceError](err); !ok || !strings.Contains(err.Error(), `"Sheet1", "Data"`) {
		t.Errorf("an unknown sheet: %v", err)
	}
	for _, sheet := range []string{"data", "2"} {
		if again, _, err := outline(t, string(sampleBook(t)), Options{Sheet: sheet}, Choice{}); again != got {
			t.Errorf("sheet %s: %q, %v", sheet, again, err)
		}
	}
}

// withSheet is the workbook with its second sheet replaced. A size above 0 is declared in place of the true one.
func withSheet(t *testing.T, content string, size uint64) string {
	t.Helper()
	raw := sampleBook(t)
	in, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	must(t, err)
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	for _, part := range in.File {
		var w io.Writer
		switch {
		case !strings.HasSuffix(part.Name, "sheet2.xml"):
			must(t, out.Copy(part))
			continue
		case size > 0:
			w, err = out.CreateRaw(&zip.FileHeader{Name: part.Name, UncompressedSize64: size, CompressedSize64: uint64(len(content))})
		default:
			w, err = out.Create(part.Name)
		}
		must(t, err)
		_, err = io.WriteString(w, content)
		must(t, err)
	}
	must(t, out.Close())
	return file.String()
}

func TestWorkbookRefusals(t *testing.T) {
	const open, row = "<worksheet><sheetData>", "<row><c><v>1</v></c><c><v>2</v></c></row>"
	for want, file := range map[string]string{
		"512 MiB":        withSheet(t, open, 1<<40),
		"1 MiB":          withSheet(t, open+strings.Repeat(" ", 2<<20), 0),
		"16,384 columns": withSheet(t, open+"<row>"+strings.Repeat("<c/>", 100_000), 0),
		"damaged":        withSheet(t, open+strings.Repeat(row, 5)+"<row><<"+strings.Repeat(row, 5), 0),
		"mostly empty":   withSheet(t, open+strings.Repeat(`<row><c><v>1</v></c><c r="XFD1"><v>2</v></c></row>`, 2000)+"</sheetData></worksheet>", 0),
	} {
		if _, _, err := outline(t, file, Options{}, Choice{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func sheetOf(t *testing.T, rows ...[]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
		if formula, _ := row[len(row)-1].(string); strings.HasPrefix(formula, "=") {
			must(t, book.SetCellValue("Sheet1", fmt.Sprint("B", i+1), nil), book.SetCellFormula("Sheet1", fmt.Sprint("B", i+1), formula[1:]))
		}
	}
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.String()
}

func TestWorkbookCellsThatAreNotNumbers(t *testing.T) {
	head := []any{"t", "v"}
	check(t, []example{
		{"TRUE among numbers", sheetOf(t, head, []any{1, 5}, []any{2, true}, []any{3, 7}), "t|v|1 3|5 7|3", ""},
		{"only TRUE and FALSE", sheetOf(t, head, []any{2, false}, []any{4, true}, []any{8, true}), "t|v|2 4 8|0 1 1|", ""},
		{"undivided lines", sheetOf(t, []any{"t,v"}, []any{"1.5,10"}, []any{"2.5,12"}, []any{"3.5,11"}), "t|v|1.5 2.5 3.5|10 12 11|", ""},
	})
	_, _, err := outline(t, sheetOf(t, head, []any{1, "=A2*2"}, []any{2, "=A3*2"}, []any{3, "=A4*2"}), Options{}, Choice{})
	if err == nil || !strings.Contains(err.Error(), `"v" is empty from line 2 on (if it holds formulas`) {
		t.Errorf("formulas with no values: %v", err)
	}
}

// edited is a workbook of some rows, after a change to it.
func edited(t *testing.T, change func(book *excelize.File) error, rows ...[]any) string {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(sheetOf(t, rows...)))
	must(t, err)
	must(t, change(book))
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.String()
}

func TestWorkbookFormats(t *testing.T) {
	for _, c := range []struct {
		format string
		start  float64
		want   string
	}{
		{"0.00;[Magenta]-0.00", 0.5, "0.5 1 1.5"},
		{`0.0" days"`, 0.5, "0.5 1 1.5"},
		{`d "d" hh:mm`, 0.5, "12 24 36"},
		{"[h]:mm", 0.5, "12 24 36"},
		{"yyyy-mm-dd hh:mm", 0.5, "12 24 36"},
		{"h:mm", 45355.5, "0 12 24"},
		{"ddd hh:mm", 45355.5, "0 12 24"},
		{"yyyy-mm-dd hh:mm", 400.5, "0 12 24"},
	} {
		file := edited(t, func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
			return errors.Join(err, book.SetCellStyle("Sheet1", "A2", "A4", style))
		}, []any{"t", "v"}, []any{c.start, 5}, []any{c.start + 0.5, 7}, []any{c.start + 1, 6})
		check(t, []example{{c.format, file, "t|v|" + c.want + "|5 7 6|", ""}})
	}
}

func TestWorkbookLayouts(t *testing.T) {
	merge := func(ranges ...string) func(*excelize.File) error {
		return func(book *excelize.File) (err error) {
			for _, cells := range ranges {
				err = errors.Join(err, book.MergeCell("Sheet1", cells[:2], cells[3:]))
			}
			return err
		}
	}
	head, gap := []any{"t", "v"}, []any{nil, nil}
	plain := [][]any{{"t", "old", "v"}, {1, 9, 0.5}, {2, 7, 1.25}, {3, 8, -4}}
	check(t, []example{
		{"x merged over replicates", edited(t, merge("A2:A3", "A4:A5"), head, []any{1, 5}, []any{nil, 6}, []any{2, 7}, []any{nil, 8}),
			"t|v|1 1 2 2|5 6 7 8|", ""},
		{"tall rows", edited(t, merge("A2:A3", "B2:B3"), head, []any{1, 5}, gap, []any{2, 7}), "t|v|1 2|5 7|", ""},
		{"a merged title", edited(t, merge("A1:B1"), []any{"Run A"}, []any{1, 5}, []any{2, 7}), "1|2|1 2|5 7|", around},
		{"a heading over the units", edited(t, merge("A1:A2"), head, []any{nil, "mV"}, []any{1, 5}, []any{2, 7}), "t|v|1 2|5 7|", ""},
		{"a hidden column", edited(t, func(b *excelize.File) error { return b.SetColVisible("Sheet1", "B", false) }, plain...), named, ""},
		{"a hidden row", edited(t, func(b *excelize.File) error { return b.SetRowVisible("Sheet1", 3, false) }, plain...),
			"t|old|1 2 3|9 7 8|", "Line 3 is hidden"},
		{"a long name", edited(t, func(b *excelize.File) error {
			b.WorkBook.Sheets.Sheet[0].Name = strings.Repeat("a/long name ", 4)
			return nil
		}, plain...), "t|old|1 2 3|9 7 8|", ""},
	})

	labelled := edited(t, merge("A2:A3", "A4:A5"), []any{"g", "t", "v"},
		[]any{"a", 1, 5}, []any{nil, 2, 6}, []any{"b", 1, 7}, []any{nil, 2, 9})
	table, err := ReadText(t.Context(), labelled, "in", Options{})
	must(t, err)
	if got := fmt.Sprint(table.Groups(0)); got != "[{a [0 1]} {b [2 3]}]" {
		t.Errorf("merged labels: %s", got)
	}
	second := edited(t, func(b *excelize.File) error {
		_, err := b.NewSheet("More")
		return errors.Join(err, b.SetSheetCol("More", "A1", &[]any{"f", 1, 2}), b.SetSheetCol("More", "B1", &[]any{"z", 3, 5}))
	}, plain...)
	checkChoices(t, []chosen{{"a heading picks its sheet", second, xy("f", "z"), "f|z|1 2|3 5|", ""}})
}

func TestHiddenColumns(t *testing.T) {
	hide := func(b *excelize.File) error { return b.SetColVisible("Sheet1", "A", false) }
	plain := [][]any{{"x", "t", "v"}, {9, 1, 0.5}, {7, 2, 1.25}, {8, 3, -4}}
	check(t, []example{
		{"headed x", edited(t, hide, plain...), named, ""},
		{"of no width", edited(t, func(b *excelize.File) error { return b.SetColWidth("Sheet1", "A", "A", 0) }, plain...), named, ""},
		{"beside outcomes", edited(t, hide, []any{"age", "dose", "fate"}, []any{31, 2, "alive"}, []any{54, 4, "dead"}, []any{47, 8, "dead"}),
			"dose|fate|2 4 8|0 1 1|", ""},
	})

	file := edited(t, hide, []any{"born", "t", "v"}, []any{"Ames 1970", 1, 5}, []any{"Bell 1981", 2, 6}, []any{"Cole 1964", "left", "early"},
		[]any{"Dunn 1990", 4, 7}, []any{"Eady 1955", 5, 9})
	table, err := ReadText(t.Context(), file, "in", Options{})
	must(t, err)
	if said := fmt.Sprint(table.Notes, table.Skipped); !table.Columns[0].Hidden || len(table.Skipped) != 1 || strings.Contains(said, "19") {
		t.Errorf("hidden is %v, and the messages are %s", table.Columns[0].Hidden, said)
	}

	across := edited(t, func(b *excelize.File) error { return b.SetRowVisible("Sheet1", 2, false) },
		[]any{"t", 1, 2, 3, 4, 5, 6}, []any{"old", 9, 7, 8, 5, 6, 4}, []any{"v", 2, 4, 7, 8, 9, 13})
	check(t, []example{{"a hidden series", across, "t|v|1 2 3 4 5 6|2 4 7 8 9 13|", "across"}})
}
