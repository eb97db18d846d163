// Package text turns the bytes of a text file into a grid of cells.
//
// [Decode] makes them a string with one record a line, and [Divide] finds what separates the cells.
package text

import (
	"bytes"
	"errors"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotText = errors.New(
	"it is not an .xlsx workbook, nor text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark")

// Decode returns raw as UTF-8 in which every line ends in \n and holds one whole record. Lines keep their
// numbers. The string may share raw's memory, so the caller must give raw up.
func Decode(raw []byte) (string, error) {
	if !utf8.Valid(raw) {
		var err error
		if raw, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), raw); err != nil {
			return "", err
		}
	}
	const byteOrderMark = "\ufeff"
	raw = bytes.TrimPrefix(raw, []byte(byteOrderMark))
	raw = bytes.TrimRight(raw, "\x00\x1a") // loggers pad files with NUL, and DOS ends them with Ctrl-Z
	if isBinary(raw[:min(len(raw), 1024)]) {
		return "", errNotText
	}
	mendEndings(raw)
	raw = foldQuotes(raw)
	return unsafe.String(unsafe.SliceData(raw), len(raw)), nil
}

// isBinary reports whether there are more control characters than a few strays.
func isBinary(head []byte) bool {
	count := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' {
			count++
		}
	}
	return count > 2 && 20*count > len(head)
}
