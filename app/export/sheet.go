package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/prose"
)

// sheet is a table on its way to some format.
type sheet struct {
	name    string // a word or two, fit for a workbook's tab
	caption string
	columns []column
	rows    iter.Seq[[]cell] // a row is valid only until the next

	asciiRows bool // the rows are known to hold only ASCII, and may be too many to go through twice
}

type column struct {
	heading string
	show    func(float64) string // how a person reads its numbers; nil for a column of text
	bar     bool                 // its numbers are shares of 1, which a page may draw
}

// cell is text, or in a column of numbers a value, which is NaN if there is none.
type cell struct {
	text  string
	value float64
}

func decimals(n int) func(float64) string {
	return func(v float64) string { return prose.Fixed(v, n) }
}

func figures(n int) func(float64) string {
	return func(v float64) string { return prose.Number(v, n) }
}

// field is a column, and how to get its cell from an item.
type field[T any] struct {
	column
	of func(T) cell
}

func textField[T any](heading string, of func(T) string) field[T] {
	return field[T]{column{heading: heading}, func(item T) cell { return cell{text: of(item)} }}
}

func numberField[T any](heading string, show func(float64) string, of func(T) float64) field[T] {
	return field[T]{column{heading: heading, show: show}, func(item T) cell { return cell{value: of(item)} }}
}

// newSheet lays out items one a row.
func newSheet[T any](name string, items []T, fields ...field[T]) sheet {
	s := sheet{name: name}
	for _, f := range fields {
		s.columns = append(s.columns, f.column)
	}
	s.rows = func(yield func([]cell) bool) {
		row := make([]cell, len(fields))
		for _, item := range items {
			for i, f := range fields {
				row[i] = f.of(item)
			}
			if !yield(row) {
				return
			}
		}
	}
	return s
}

// textSheet makes a sheet of rows of text, the headings first. It leaves out columns with no heading.
func textSheet(name string, rows [][]string) sheet {
	var fields []field[[]string]
	for i, heading := range rows[0] {
		if heading != "" {
			fields = append(fields, textField(heading, func(row []string) string { return row[i] }))
		}
	}
	return newSheet(name, rows[1:], fields...)
}

// trimmed leaves out the columns that are empty in every row.
func (s sheet) trimmed() sheet {
	used := make([]bool, len(s.columns))
	var rows [][]cell
	for row := range s.rows {
		for i, c := range row {
			used[i] = used[i] || c.text != "" || s.columns[i].show != nil && exists(c.value)
		}
		rows = append(rows, slices.Clone(row))
	}
	var fields []field[[]cell]
	for i, c := range s.columns {
		if used[i] || len(rows) == 0 {
			fields = append(fields, field[[]cell]{c, func(row []cell) cell { return row[i] }})
		}
	}
	return newSheet(s.name, rows, fields...)
}

func (s sheet) headings() []string {
	headings := make([]string, len(s.columns))
	for i, c := range s.columns {
		headings[i] = c.heading
	}
	return headings
}

// shown is a row as a person reads it.
func (s sheet) shown(row []cell) []string {
	texts := make([]string, len(row))
	for i, c := range row {
		if texts[i] = c.text; s.columns[i].show != nil {
			texts[i] = s.columns[i].show(c.value)
		}
	}
	return texts
}

func exists(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// exact writes a number in the fewest digits that give it back, or nothing if it does not exist.
func exact(v float64) string {
	switch size := math.Abs(v); {
	case !exists(v):
		return ""
	case size >= 1 && size < 1e15:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// inert keeps a spreadsheet from running text as a formula, by the apostrophe that marks text there.
// A spreadsheet set to another separator starts a cell after a semicolon too.
func inert(text string) string {
	parts := strings.Split(prose.Printable(text), ";")
	for i, part := range parts {
		if rest := strings.TrimLeft(part, ` "`); rest != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(rest)[0]) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// byteOrderMark is how Excel knows that a CSV file is UTF-8.
const byteOrderMark = "\ufeff"

// writeCSV begins with a byte order mark only where one is needed, since some programs take it for text.
func (s sheet) writeCSV(w io.Writer) error {
	if !s.isASCII() {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	return s.writeDelimited(w, ',')
}

func (s sheet) isASCII() bool {
	beyond := func(text string) bool {
		return strings.ContainsFunc(prose.Printable(text), func(r rune) bool { return r > unicode.MaxASCII })
	}
	if slices.ContainsFunc(s.headings(), beyond) {
		return false
	}
	if !s.asciiRows {
		for row := range s.rows {
			if slices.ContainsFunc(row, func(c cell) bool { return beyond(c.text) }) {
				return false
			}
		}
	}
	return true
}

func (s sheet) writeDelimited(w io.Writer, separator rune) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	record := s.headings()
	for i := range record {
		record[i] = inert(record[i])
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range s.rows {
		for i, c := range row {
			if s.columns[i].show != nil {
				record[i] = exact(c.value)
			} else {
				record[i] = inert(c.text)
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// writeJSON writes a list of objects, one a line, without holding them all.
func (s sheet) writeJSON(w io.Writer) error {
	quoted := func(text string) string {
		encoded, _ := json.Marshal(text) // a string always encodes
		return string(encoded)
	}
	keys := s.headings()
	for i := range keys {
		keys[i] = quoted(keys[i]) + ": "
	}
	out := output{bufio.NewWriter(w)}
	out.put("[")
	opening := "\n  {"
	for row := range s.rows {
		for i, c := range row {
			value := "null"
			if s.columns[i].show == nil {
				value = quoted(c.text)
			} else if exists(c.value) {
				value = exact(c.value)
			}
			out.put(opening + keys[i] + value)
			opening = ", "
		}
		if _, err := out.WriteString("}"); err != nil {
			return err
		}
		opening = ",\n  {"
	}
	out.put("\n]\n")
	return out.Flush()
}
