package text

import (
	"iter"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// document is decoded text, in which a position is the offset of a byte.
type document string

// End is the length of the text.
func (d document) End() int { return len(d) }

// Room is the most cells that the text could hold, each a character and a separator.
func (d document) Room() int { return len(d) / 2 }

// EndsOpen reports whether the last line has no ending.
func (d document) EndsOpen() bool { return d != "" && d[len(d)-1] != '\n' }

// Text is a line without its ending.
func (d document) Text(line grid.Line) string {
	return strings.TrimSuffix(string(d[line.Start+line.Skip:line.Next]), "\n")
}

// next is the position of the line after the one that holds an offset.
func (d document) next(at int) int {
	if size := strings.IndexByte(string(d[at:]), '\n'); size >= 0 {
		return at + size + 1
	}
	return len(d)
}

// previous is the position of the line that ends at a position.
func (d document) previous(at int) int { return strings.LastIndexByte(string(d[:at-1]), '\n') + 1 }

func (d document) breaks(start, end int) int { return strings.Count(string(d[start:end]), "\n") }

// line is the line at a position, as a dialect takes it.
func (d document) line(at int, written dialect) grid.Line {
	line := grid.Line{Start: at, Next: d.next(at)}
	text := d.Text(line)
	line.Blank = grid.IsBlank(text)
	line.Mark = written.commentMark(text)
	return line
}

// Seek is the position of the line with a number, or End.
func (d document) Seek(number int) int {
	const block = 4096 // counting breaks is far quicker than finding each
	at := 0
	for ; at+block < len(d); at += block {
		count := d.breaks(at, at+block)
		if count >= number-1 {
			break
		}
		number -= count
	}
	for ; number > 1 && at < len(d); number-- {
		at = d.next(at)
	}
	return at
}

// Divide cuts the lines from first to last into at most so many stretches.
func (d document) Divide(first, last, most int) []grid.Stretch {
	const smallest = 256 << 10
	start, end := d.Seek(first), len(d)
	if last < len(d) { // no text has more lines than bytes
		end = d.Seek(last + 1)
	}
	step := max(smallest, (end-start)/most)
	var pieces []grid.Stretch
	for start < end {
		piece := grid.Stretch{Start: start, End: d[:end].next(min(end, start+step)), First: first}
		piece.Count = d.breaks(piece.Start, piece.End-1) + 1
		pieces = append(pieces, piece)
		start = piece.End
		first += piece.Count
	}
	return pieces
}

// sample returns about count lines from all over the text, or all if it has fewer. It passes over blank
// lines and comments, but not a line that starts with a semicolon, which may turn out to be a separator.
func (d document) sample(count int, written dialect) []grid.Line {
	for stride := len(d) / count; ; stride /= 4 {
		// One enormous line lengthens the stride, and leaves too few of the others.
		if lines := d.linesApart(stride, written); stride == 0 || 4*len(lines) >= count {
			return lines
		}
	}
}

// linesApart returns lines that start at least so many bytes apart.
func (d document) linesApart(stride int, written dialect) []grid.Line {
	var lines []grid.Line
	for at := 0; at < len(d); {
		line := d.line(at, written)
		if line.Blank || line.IsComment() && d[at] != ';' {
			at = line.Next
			continue
		}
		lines = append(lines, line)
		if at+stride >= line.Next {
			at = d.next(min(len(d), at+stride-1))
		} else {
			at = line.Next
		}
	}
	return lines
}

// Lines gives the lines of a decoded text, as often as it is asked.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) { strings.Lines(text)(yield) }
}
