package table

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"
)

// parseWorkbook reads a sheet by writing it out as tab-separated text, so that one rule finds every table.
func parseWorkbook(ctx context.Context, raw []byte, options Options) (t *Table, err error) {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, damaged(err)
	}
	logical := false
	if err := checkParts(ctx, archive, &logical); err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return checkSheets(ctx, archive) })
	group.Go(func() (err error) {
		defer func() {
			if fault := recover(); fault != nil { // excelize trusts the indices in a file
				err = damaged(fmt.Errorf("%v", fault))
			}
		}()
		book, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{UnzipSizeLimit: MaxUnpacked})
		if book != nil {
			defer book.Close()
		}
		if err != nil {
			return damaged(err)
		}
		t, err = parseSheets(ctx, book, logical, options)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return t, nil
}

// parseSheets reads the chosen sheet, or else the first that has a table, hidden sheets last.
func parseSheets(ctx context.Context, book *excelize.File, logical bool, options Options) (*Table, error) {
	sheets := book.GetSheetList()
	var quoted, shown, hidden []string
	for _, sheet := range sheets {
		quoted = append(quoted, quote(sheet))
		if visible, _ := book.GetSheetVisible(sheet); visible {
			shown = append(shown, sheet)
		} else {
			hidden = append(hidden, sheet)
		}
	}
	candidates := slices.Concat(shown, hidden)
	if options.Sheet != "" {
		at := slices.IndexFunc(sheets, func(sheet string) bool { return strings.EqualFold(sheet, options.Sheet) })
		if position, err := strconv.Atoi(options.Sheet); at < 0 && err == nil && position <= len(sheets) {
			at = position - 1
		}
		if at < 0 {
			return nil, &ChoiceError{fmt.Sprintf("it has no sheet %s; its sheets are %s", quote(options.Sheet), list(quoted))}
		}
		candidates = sheets[at : at+1]
	}
	typed := markDateStyles(book) || logical
	var best *Table
	for _, sheet := range candidates {
		text, err := sheetText(ctx, book, sheet, typed)
		var t *Table
		if err == nil && trim(text) != "" {
			if t, err = parseString(text); t == nil && err == nil && holdsLines(text) {
				t, err = parseRows(ctx, unwrap(text), 0, options)
			} else if t == nil && err == nil {
				t, err = parseRows(ctx, text, '\t', options)
			}
		}
		if err != nil && !errors.Is(err, errNoTable) {
			return nil, fmt.Errorf("sheet %s: %w", quote(sheet), err)
		}
		if t == nil {
			continue
		}
		t.Sheet, t.Sheets = sheet, sheets
		if best == nil || t.Len() > best.Len() || t.isSubstantial() {
			best = t
		}
		if t.isSubstantial() {
			break
		}
	}
	if best == nil {
		if options.Sheet != "" {
			return nil, fmt.Errorf("sheet %s holds no table of numbers; the sheets are %s", quote(candidates[0]), list(quoted))
		}
		return nil, errNoTable
	}
	if len(sheets) > 1 && options.Sheet == "" {
		best.note("Sheet %s was read; the sheets are %s.", quote(best.Sheet), list(quoted))
	}
	return best, nil
}

// holdsLines reports whether a sheet is one column of undivided lines, as when a spreadsheet opens a text
// file with the wrong separator.
func holdsLines(text string) bool {
	lines := sampleLines(text, 48, dialect{})
	divisible := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.ContainsAny(line, ",;| ") })
	return !strings.Contains(text, "\t") && 2*len(divisible) > len(lines) &&
		slices.ContainsFunc(divisible, func(line string) bool { return classify(line) == textCell })
}

// isSubstantial tells a sheet of data from a cover sheet with a date and a few settings.
func (t *Table) isSubstantial() bool {
	numeric := len(t.columnsThat((*Column).Numeric))
	return t.Len() >= 3 && (numeric >= 2 || len(t.Columns) <= 1) || t.Len() >= 30
}

// The built-in number formats that markDateStyles leaves.
const (
	generalFormat = 0
	timeFormat    = 21 // h:mm:ss
	dateFormat    = 22 // m/d/yy h:mm
)

// markDateStyles reduces every cell style to one of three formats, and reports whether any is for dates
// or times. Only its style tells a date from a number, and excelize's row reader shows styles only
// through the text that they produce.
func markDateStyles(book *excelize.File) (dated bool) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return false
	}
	codes := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
		book.Styles.NumFmts = nil
	}
	for _, style := range book.Styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil {
			*id = reduceFormat(*id, codes[*id])
			dated = dated || *id != generalFormat
		}
	}
	return dated
}

func reduceFormat(id int, code string) int {
	var letters []rune
	var closer rune
	for _, r := range strings.NewReplacer("[h", "h[", "[m", "s[", "[s", "s[", "general", "").Replace(strings.ToLower(code)) {
		switch {
		case closer == '\\' || closer == r:
			closer = 0
		case closer != 0:
		case r == '"':
			closer = r
		case r == '[':
			closer = ']'
		case r == '\\' || r == '_' || r == '*':
			closer = '\\'
		default:
			letters = append(letters, r)
		}
	}
	has := func(set string) bool { return strings.ContainsAny(string(letters), set) }
	switch {
	case code != "" && has("#?"):
		return generalFormat
	case has("yd") || has("m") && !has("hs"), code == "" && (id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id == 36 || id >= 50 && id <= 58):
		return dateFormat
	case has("hs"), code == "" && (id >= 18 && id <= 21 || id >= 32 && id <= 35 || id >= 45 && id <= 47):
		return timeFormat
	}
	return generalFormat
}

// sheetText writes a sheet with one line a row, numbers at full precision and dates in ISO form.
// If typed, it reads the sheet as shown too, to tell dates, TRUE and FALSE from numbers.
func sheetText(ctx context.Context, book *excelize.File, sheet string, typed bool) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", damaged(err)
	}
	defer rows.Close()
	var styled *excelize.Rows
	if typed {
		if styled, err = book.Rows(sheet); err != nil {
			return "", damaged(err)
		}
		defer styled.Close()
	}
	properties, _ := book.GetWorkbookProps()
	from1904 := properties.Date1904 != nil && *properties.Date1904
	var out strings.Builder
	for empty := 0; rows.Next(); out.WriteByte('\n') {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		var shown []string
		if err == nil && typed && styled.Next() {
			shown, err = styled.Columns()
		}
		if err != nil {
			return "", damaged(err)
		}
		for i, cell := range cells {
			if i > 0 {
				out.WriteByte('\t')
			}
			if cell == "" {
				empty++
				continue
			}
			if i < len(shown) && shown[i] != cell && strings.Contains(shown[i], ":") {
				cell = serialText(cell, strings.Contains(shown[i], "/"), from1904)
			} else if i < len(shown) && (shown[i] == "TRUE" || shown[i] == "FALSE") {
				cell = shown[i]
			}
			if writeCell(&out, cell); out.Len() > MaxUnpacked/2 { // shared strings can multiply
				return "", &LimitError{"256 MiB of text in a sheet"}
			}
		}
		if empty > maxSparseCells {
			return "", tooSparse()
		}
		if err := ctx.Err(); err != nil {
			return "", err
		}
	}
	if err := rows.Error(); err != nil {
		return "", damaged(err)
	}
	return out.String(), nil
}

// serialText writes a spreadsheet's count of days as a date or a time, to the millisecond.
func serialText(cell string, date, from1904 bool) string {
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days >= 0 && days < 3e6) {
		return cell
	}
	axis := Axis{Unit: "seconds", Origin: time.Unix(0, 0), Clock: !date || days < 1 && !from1904}
	switch {
	case axis.Clock:
	case from1904:
		axis.Origin = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 61: // spreadsheets count a 29 February 1900
		axis.Origin = time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC)
	default:
		axis.Origin = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	}
	return axis.Format(math.Round(days*day*1e3) / 1e3)
}
