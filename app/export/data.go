package export

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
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

// rowsJudged is how many of a table's rows are read to tell whose it is.
const rowsJudged = 10_000

func wroteDelimited(file io.Reader, separator rune) bool {
	in := csv.NewReader(transform.NewReader(file, encoding.UTF8BOM.NewDecoder()))
	in.Comma = separator
	var rows [][]string
	for range rowsJudged {
		row, err := in.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false
		}
		rows = append(rows, row)
	}
	return len(rows) > 0 && report.IsOwn(rows[0], rows[1:])
}

// wroteObjects takes the keys of the objects for a table's headings.
func wroteObjects(file io.Reader) bool {
	in := json.NewDecoder(file)
	if token, _ := in.Token(); token != json.Delim('[') {
		return false
	}
	var headings []string
	var rows [][]string
	for len(rows) < rowsJudged && in.More() {
		keys, row := readObject(in)
		if keys == nil || rows != nil && !slices.Equal(keys, headings) {
			return false
		}
		headings, rows = keys, append(rows, row)
	}
	if rows == nil { // an empty list has nothing to lose
		closing, _ := in.Token()
		return closing == json.Delim(']') && !in.More()
	}
	return report.IsOwn(headings, rows)
}

// readObject gives an object's keys in their order, and its values as they are written, or nil. A null is empty.
func readObject(in *json.Decoder) (keys, values []string) {
	if token, _ := in.Token(); token != json.Delim('{') {
		return nil, nil
	}
	for in.More() {
		var value json.RawMessage
		key, err := in.Token()
		if cmp.Or(err, in.Decode(&value)) != nil {
			return nil, nil
		}
		keys, values = append(keys, fmt.Sprint(key)), append(values, strings.TrimPrefix(string(value), "null"))
	}
	_, _ = in.Token() // the closing brace
	return keys, values
}
