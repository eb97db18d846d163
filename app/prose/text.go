package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count writes a number of things: "1 row", "12,500 rows".
func Count(n int, thing string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		thing += "s"
	}
	return digits + " " + thing
}

// Shorten cuts text to at most some characters, ending it with an ellipsis if it was longer.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// List joins names as prose does, counting those past the first few.
func List(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most-1:most-1], Count(len(names)-most+1, "other"))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	if last > 1 && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ", ") }) {
		return strings.Join(names[:last], "; ") + "; and " + names[last]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Printable replaces the characters of text that a terminal would obey or not show, such as an escape
// code in a column's name.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Present leaves out the texts that are empty.
func Present(texts ...string) []string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}
