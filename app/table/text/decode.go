// Package text turns the bytes of a text file into a grid of cells.
//
// [Decode] makes them a string with one record a line, and [Divide] finds what separates the cells.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotText = errors.New(
	"it is not a workbook or a .pzfx file, nor text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark")

// Decode returns raw as UTF-8 in which every line ends in \n and holds one whole record. Lines keep their
// numbers. The string may share raw's memory, so the caller must give raw up.
func Decode(raw []byte) (decoded string, notes []string, err error) {
	if !utf8.Valid(raw) {
		if raw, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), raw); err != nil {
			return "", nil, err
		}
	}
	const byteOrderMark = "\ufeff"
	raw = bytes.TrimPrefix(raw, []byte(byteOrderMark))
	raw = bytes.TrimRight(raw, "\x00\x1a") // loggers pad files with NUL, and DOS ends them with Ctrl-Z
	if isBinary(raw[:min(len(raw), 1024)]) {
		return "", nil, errNotText
	}
	mendEndings(raw)
	raw, doubtful := foldQuotes(raw)
	if doubtful > 0 {
		const note = "A quoted cell on line %d holds lines that look like rows. If they are rows, remove its quotes."
		notes = append(notes, fmt.Sprintf(note, doubtful))
	}
	return unsafe.String(unsafe.SliceData(raw), len(raw)), notes, nil
}

// isBinary reports whether there are more control characters than a few strays. The NULs that pad a field to
// its width do not count.
func isBinary(head []byte) bool {
	count, padding := 0, 0
	for _, b := range head {
		if b == 0 {
			padding++
			continue
		}
		if padding < 2 || strings.IndexByte(separators, b) < 0 {
			count += min(padding, 3)
		}
		padding = 0
		if b < '\t' || b > '\r' && b < ' ' {
			count++
		}
	}
	return count > 2 && 20*count > len(head)
}
