// Package preamble reads what the lines above a table say about it: a list of its columns' names, and an x that is
// given only as a start and a step. Each line is given with tabs between its cells.
package preamble

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pithfit/pith/app/table/value"
)

const columnWords = `sig|signal|col|column|c|field|var|variable|name|channel|chan|ch|parameter|param|attribute`

var (
	numbered = pattern(`(?i)^[\W_]*(?:(` + columnWords + `)[\s_.#\[(]*(?:name[\s_]*)?)?(\d+)(?:[\s_.]*name\b)?[\s:=.)\]-]+(.+)$`)
	keyed    = pattern(`(?i)^[\W_]*(?:` + columnWords + `)[\s:=]+(.+?)(?:\s+(?:numeric|real|integer|string))?$`)
	bare     = pattern(`^[\pL_][\pL\pN_./]*(?: ?[(\[][^\t]+[)\]])?$`)
	opening  = pattern(`(?i)^[\W_]*(?:data )?(?:columns|fields|variables|signals|channels|column[ _](?:names|headings|labels))\s*(?:[:=\]]\s*(.*))?$`)
)

// pattern puts off the compiling, which would be a tenth of the program's start, since most files have no preamble.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// List is the names of a table's columns, and where they were found.
type List struct {
	Names       []string
	First, Last int // places among the lines
}

// Names finds the last list of so many names.
func Names(lines []string, count int) (_ List, ok bool) {
	for first := len(lines) - 1; first >= 0; first-- {
		for _, read := range []func([]string, int, int) List{numberedList, keyedList, openedList, bareList} {
			if list := read(lines, first, count); len(list.Names) == count && areNames(list.Names) {
				return list, true
			}
		}
	}
	return List{}, false
}

func areNames(names []string) bool {
	const longest = 80
	isNoName := func(name string) bool { return len(name) > longest || value.Classify(name) != value.Words }
	return !slices.ContainsFunc(names, isNoName) && len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
}

// nameIn takes a name, with any unit, from what may go on to describe it.
func nameIn(text string) string {
	name, rest, _ := strings.Cut(strings.ReplaceAll(text, "  ", "\t"), "\t")
	name, rest = strings.Trim(name, ` "',;`), strings.TrimSpace(rest)
	if at := strings.LastIndexByte(rest, '['); at >= 0 && strings.HasSuffix(rest, "]") {
		return name + " " + rest[at:]
	}
	if value.IsUnit(strings.Trim(rest, "()")) {
		return name + " (" + strings.Trim(rest, "()") + ")"
	}
	return name
}

// numberedList reads lines such as "Sig1 Time (min)" or "# Column 2: mass", which count from 0 or 1.
func numberedList(lines []string, first, _ int) List {
	head := numbered().FindStringSubmatch(lines[first])
	if head == nil {
		return List{}
	}
	start, _ := strconv.Atoi(head[2])
	if start > 1 || start == 1 && first > 0 && isItem(lines[first-1], head[1], 0) {
		return List{}
	}
	list := List{First: first}
	for at := first; at < len(lines) && isItem(lines[at], head[1], start+at-first); at++ {
		name := nameIn(numbered().FindStringSubmatch(lines[at])[3])
		if isSentence := head[1] == "" && (strings.HasSuffix(name, ".") || strings.Count(name, " ") > 3); isSentence {
			return List{}
		}
		list.Names, list.Last = append(list.Names, name), at
	}
	return list
}

func isItem(line, word string, number int) bool {
	parts := numbered().FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	own, _ := strconv.Atoi(parts[2])
	return strings.EqualFold(parts[1], word) && own == number
}

// keyedList reads two or more lines such as "Column: time" or "@attribute mass numeric".
func keyedList(lines []string, first, _ int) List {
	isKeyed := func(at int) bool {
		return at >= 0 && at < len(lines) && keyed().MatchString(lines[at]) && !numbered().MatchString(lines[at])
	}
	if !isKeyed(first) || isKeyed(first-1) || !isKeyed(first+1) {
		return List{}
	}
	list := List{First: first}
	for at := first; isKeyed(at); at++ {
		list.Names, list.Last = append(list.Names, nameIn(keyed().FindStringSubmatch(lines[at])[1])), at
	}
	return list
}

// openedList reads the names that follow a word such as "Columns:", on its line or one to a line below it.
func openedList(lines []string, first, count int) List {
	head := opening().FindStringSubmatch(lines[first])
	if head == nil {
		return List{}
	}
	list := List{First: first, Last: first}
	for name := range strings.FieldsFuncSeq(head[1], func(r rune) bool { return strings.ContainsRune(",;\t", r) }) {
		list.Names = append(list.Names, nameIn(name))
	}
	for at := first + 1; head[1] == "" && at < len(lines) && len(list.Names) < count; at++ {
		list.Names, list.Last = append(list.Names, nameIn(strings.TrimLeft(lines[at], "-*• \t"))), at
	}
	return list
}

// bareList reads a word to a line, with any unit, in the lines just above the table, as after a CIF file's "loop_".
func bareList(lines []string, first, count int) List {
	isName := func(at int) bool {
		return at >= 0 && at < len(lines) && lines[at] != "loop_" && bare().MatchString(lines[at])
	}
	if count < 2 || first+count != len(lines) || isName(first-1) {
		return List{}
	}
	list := List{First: first}
	for at := first; isName(at); at++ {
		list.Names, list.Last = append(list.Names, lines[at]), at
	}
	return list
}
