package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// foldQuotes turns the line breaks in quoted cells into spaces, and puts as many after the record. It gives the
// number of the first line that starts a cell with nothing but the likes of rows below it, or 0.
func foldQuotes(raw []byte) (folded []byte, doubtful int) {
	var out []byte
	copied := 0 // how much of raw out stands for
	owed := 0   // line breaks taken out of the current record
	for at := 0; ; {
		quote := bytes.IndexByte(raw[at:], '"')
		if owed > 0 {
			between := raw[at:]
			if quote >= 0 {
				between = between[:quote]
			}
			if end := bytes.IndexByte(between, '\n'); end >= 0 {
				out = append(out, raw[copied:at+end]...)
				out = append(out, strings.Repeat("\n", owed)...)
				copied = at + end
				owed = 0
			}
		}
		if quote < 0 {
			break
		}
		open := at + quote
		at = open + 1
		if open > 0 && !isBoundary(raw[open-1]) {
			continue
		}
		end := at + quotedSize(raw[at:])
		breaks := bytes.Count(raw[at:end], []byte("\n"))
		if breaks > 0 {
			isStray, isDoubtful := judgeQuote(raw, open, end)
			if isStray {
				continue
			}
			if isDoubtful && doubtful == 0 {
				doubtful = 1 + bytes.Count(raw[:open], []byte("\n"))
			}
			out = append(out, raw[copied:open]...)
			out = append(out, bytes.Join(bytes.Fields(raw[open:end]), []byte(" "))...)
			copied = end
			owed += breaks
		}
		at = end
	}
	if out == nil {
		return raw, 0
	}
	return append(out, raw[copied:]...), doubtful
}

const separators = ",;\t|"

func isBoundary(b byte) bool { return strings.IndexByte(separators+" \r\n", b) >= 0 }

// quotedSize measures a cell from after its opening quote to after its closing one. It is 0 if the next quote
// does not end a cell.
func quotedSize(raw []byte) int {
	for at := 0; ; at++ {
		size := bytes.IndexByte(raw[at:], '"')
		if size < 0 {
			return 0
		}
		if at += size + 1; at == len(raw) || isBoundary(raw[at]) {
			return at
		} else if raw[at] != '"' {
			return 0
		}
	}
}

// judgeQuote says whether the quotes around raw[open:end], which has line breaks, are strays that would swallow
// rows of the table. A few lines of numbers may be a remark, unless they carry on the table's first column; if
// they are just like rows all the same, the cell is doubtful.
func judgeQuote(raw []byte, open, end int) (isStray, isDoubtful bool) {
	const tooManyForRemark = 8
	start := bytes.LastIndexByte(raw[:open], '\n') + 1
	opening, rest, _ := bytes.Cut(raw[start:], []byte("\n"))
	firsts := []float64{readLikeRow(opening).first}
	width := readLikeRow(opening).separators
	lines, rows := bytes.Count(raw[open:end], []byte("\n")), 0
	for range lines {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		if row := readLikeRow(line); row.hasNumbers && row.separators == width {
			firsts = append(firsts, row.first)
			rows++
		}
	}
	if rows < lines {
		return rows >= tooManyForRemark && 2*rows > lines, false
	}
	next, _, _ := bytes.Cut(rest, []byte("\n"))
	if row := readLikeRow(next); row.hasNumbers {
		firsts = append(firsts, row.first)
	}
	isDitto := raw[open+1] == '\n' || raw[open+1] == '\r'
	carriesOn := len(firsts) > 2 && value.IsMonotonic(slices.Compact(firsts))
	return isDitto || carriesOn || rows >= tooManyForRemark, true
}

// likeRow is what the start of a line has in common with a row.
type likeRow struct {
	separators int
	hasNumbers bool    // it has two numbers, or starts with one and has more cells
	first      float64 // of its numbers
}

func readLikeRow(raw []byte) (row likeRow) {
	const glance = 400
	for _, separator := range []byte(separators) {
		row.separators += bytes.Count(raw, []byte{separator})
	}
	line := string(raw[:min(len(raw), glance)])
	cells := strings.FieldsFunc(line, func(r rune) bool { return r == '"' || r < 128 && isBoundary(byte(r)) })
	numbers := 0
	for i, cell := range cells {
		if n := value.ReadNumber(cell, '.'); n.IsBare() {
			if numbers++; numbers == 1 {
				row.first = n.Value
			}
			row.hasNumbers = row.hasNumbers || numbers == 2 || i == 0 && len(cells) > 1
		}
	}
	return row
}
