package cli

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/grid"
)

// isTable reports whether the start of a file is that of a table, though perhaps not one that Pith can read.
func isTable(ctx context.Context, path string, head []byte) bool {
	delimited := slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
	if delimited && bytes.ContainsAny(bytes.TrimSpace(head), ",;\t\r\n") {
		return true
	}
	if isPacked(head) || hasMarkedUpTable(head) || hasEvenRows(head) {
		return true
	}
	_, err := table.Read(ctx, bytes.NewReader(head), path, table.Options{})
	return err == nil || errors.As(err, new(*table.AmbiguityError)) || errors.As(err, new(*grid.LimitError))
}

// isPacked knows by their signatures the binary files that tables are kept in.
func isPacked(head []byte) bool {
	signatures := []string{
		"PK\x03\x04",       // a workbook
		"\xd0\xcf\x11\xe0", // an old or encrypted one
		"\x1f\x8b",         // gzip
		"PAR1", "\x89HDF", "SQLite format 3",
	}
	return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(head, []byte(s)) })
}

func hasMarkedUpTable(head []byte) bool {
	patterns := []string{
		`\A\x{feff}?\s*\[\s*[\[{\d-]`,               // rows or numbers in JSON
		`\A\x{feff}?\s*\{[^\[]*\[\s*[\[{\d-]`,       // the same within an object
		`\A\x{feff}?\s*\{.*\}\s*\n\s*\{`,            // an object a line
		`\A\x{feff}?\s*\{\s*"[^"]*":\s*\{\s*"\d+":`, // columns, each by row number
		`(?i)<t[dh][ >]`,
		`\\begin\{(tabular|longtable)`,
	}
	return regexp.MustCompile(strings.Join(patterns, "|")).Match(head)
}

// hasEvenRows reports whether several lines in a row have the same number of cells, whatever those hold.
func hasEvenRows(head []byte) bool {
	const fewestRows = 3
	for _, separator := range []string{"\t", ",", ";", "|"} {
		rows, width := 0, 0
		for line := range strings.Lines(string(head)) {
			count := strings.Count(line, separator)
			if separator == "," || separator == ";" { // before a space they are punctuation
				count -= strings.Count(line, separator+" ")
			}
			if count != width {
				rows, width = 0, count
			}
			if rows++; width > 0 && rows == fewestRows {
				return true
			}
		}
	}
	return false
}
