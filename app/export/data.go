package export

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/vector"
)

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
func writeCSV(out output, t *report.Table) error {
	if !isASCII(t) {
		out.put(byteOrderMark)
	}
	return writeDelimited(out, ',', t)
}

func isASCII(t *report.Table) bool {
	beyond := func(text string) bool {
		return strings.ContainsFunc(prose.Printable(text), func(r rune) bool { return r > unicode.MaxASCII })
	}
	if slices.ContainsFunc(t.Headings(), beyond) {
		return false
	}
	if !t.ASCII {
		for row := range t.Rows {
			if slices.ContainsFunc(row, func(c report.Cell) bool { return beyond(c.Text) }) {
				return false
			}
		}
	}
	return true
}

func writeDelimited(w io.Writer, separator rune, t *report.Table) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	record := convert.Each(t.Headings(), inert)
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range t.Rows {
		for i, c := range row {
			if c.Numeric() {
				record[i] = report.Exact(c.Value)
			} else {
				record[i] = inert(c.Text)
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// writeObjects writes a list of objects, one a line, without holding them all.
func writeObjects(out output, t *report.Table) error {
	quoted := func(text string) string {
		encoded, _ := json.Marshal(text) // a string always encodes
		return string(encoded)
	}
	keys := convert.Each(t.Headings(), quoted)
	out.put("[")
	opening := "\n  {"
	for row := range t.Rows {
		for i, c := range row {
			value := "null"
			if !c.Numeric() {
				value = quoted(c.Text)
			} else if vector.IsFinite(c.Value) {
				value = report.Exact(c.Value)
			}
			out.put(opening + keys[i] + ": " + value)
			opening = ", "
		}
		if _, err := out.WriteString("}"); err != nil {
			return err
		}
		opening = ",\n  {"
	}
	out.put("\n]\n")
	return nil
}

func wroteDelimited(file io.Reader, separator rune) bool {
	in := csv.NewReader(transform.NewReader(file, encoding.UTF8BOM.NewDecoder()))
	in.Comma = separator
	headings, err := in.Read()
	return err == nil && report.OwnHeadings(headings)
}

// wroteObjects takes the keys of the first object for a table's headings.
func wroteObjects(file io.Reader) bool {
	in := json.NewDecoder(file)
	for _, opening := range []json.Delim{'[', '{'} {
		if token, _ := in.Token(); token != opening {
			return false
		}
	}
	var headings []string
	for in.More() {
		key, err := in.Token()
		if cmp.Or(err, in.Decode(new(any))) != nil {
			return false
		}
		headings = append(headings, fmt.Sprint(key))
	}
	return report.OwnHeadings(headings)
}
