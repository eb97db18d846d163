package grid

import (
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// CommentMark is the length of the comment mark at the start of a line, with the spaces before it, or 0.
func CommentMark(line string) int {
	rest := strings.TrimLeft(line, " ")
	marked := rest != "" && strings.IndexByte("#%!;", rest[0]) >= 0 || strings.HasPrefix(rest, "//")
	if !marked || startsWithError(rest) {
		return 0
	}
	return len(line) - len(strings.TrimLeft(rest, rest[:1]))
}

// startsWithError reports whether a line starts with one of a spreadsheet's errors, such as #N/A.
func startsWithError(line string) bool {
	if len(line) < 2 || line[1] == '#' {
		return false
	}
	end := strings.IndexAny(line, ",;\t |\r")
	return end > 1 && value.IsMissing(line[:end]) || len(line) > 3 && value.IsMissing(line)
}

// IsBlank reports whether a line has nothing but separators, or is ruled across.
func IsBlank(line string) bool {
	line = value.Trim(line)
	strokes := 0
	for i := range len(line) {
		switch line[i] {
		case '-', '=', '_':
			strokes++
		case '+', ':', ' ', '\t', ',', ';', '|', '"':
		default:
			return false
		}
	}
	return strokes == 0 || isRule(line)
}

// isRule tells a ruled line from a row of cells that each have a dash or two for a missing value.
func isRule(line string) bool {
	has := func(part string) bool { return strings.Contains(line, part) }
	isMarkdown := has("|") && has("--")
	return has("----") || has("==") || has("__") || isMarkdown
}
