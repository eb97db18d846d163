package text

import (
	"iter"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// Words gives the number of each line that is neither blank nor a comment, and the line as one cell. If there is
// only one such line, it gives each of its words.
func Words(lines iter.Seq[string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number, only := onlyLine(lines)
		for word := range strings.FieldsFuncSeq(only, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`,;"`, r) }) {
			if !yield(number, word) {
				return
			}
		}
		if only != "" {
			return
		}
		var cells []grid.Cell
		for number, line := range filledLines(lines) {
			cells = dialect{separator: undivided}.split(cells, strings.Trim(line, ",;\t\r\n"))
			if !yield(number, cells[0].Text) {
				return
			}
		}
	}
}

// filledLines gives each line that is neither blank nor a comment, after its number.
func filledLines(lines iter.Seq[string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range lines {
			if number++; grid.CommentMark(line) == 0 && !grid.IsBlank(line) && !yield(number, line) {
				return
			}
		}
	}
}

// onlyLine is the one filled line, or "" if there are more.
func onlyLine(lines iter.Seq[string]) (number int, only string) {
	for at, line := range filledLines(lines) {
		if number > 0 {
			return 0, ""
		}
		number, only = at, line
	}
	return number, only
}
