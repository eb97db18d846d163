package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// UnreadError says that the default choice would fit a column against the row number only because another
// could not be read. Choosing Y as y goes on all the same.
type UnreadError struct {
	Y       string
	message string
}

func (e *UnreadError) Error() string { return e.message }

// unread says why a column that was meant to hold values has few or none. For any other it returns "".
func (t *Table) unread(column int) string {
	c := &t.Columns[column]
	if c.Index || t.Len() == 0 || c.Values != nil && 2*len(c.Texts.rows) <= t.Len() || c.isLabels() {
		return ""
	}
	sample := min(len(c.Texts.rows), 100)
	var meant []int
	missing := 0
	for k := range sample {
		i := k * len(c.Texts.rows) / sample
		if cell := string(c.Texts.item(i)); isMissing(cell) {
			missing++
		} else if isMeantAsValue(cell) {
			meant = append(meant, i)
		}
	}
	blank := missing == sample && c.Name != unnamed(column) && !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) })
	row := 0
	switch {
	case 2*len(meant) > sample && 2*len(c.Texts.rows) > t.Len():
		row = min(max(0, int(c.Texts.rows[meant[0]])), t.Len()-1)
	case !blank:
		return ""
	case sample == 0 && t.Sheet != "":
		return fmt.Sprintf("%s is empty from line %d on (if it holds formulas, save the workbook from a spreadsheet so that they have values)", quote(c.Name), t.Lines[0])
	case sample == 0:
		return fmt.Sprintf("%s is empty from line %d on", quote(c.Name), t.Lines[0])
	}
	return fmt.Sprintf("%s cannot be read as numbers or dates: line %d has %s", quote(c.Name), t.Lines[row], quote(c.Texts.At(row)))
}

// isLabels reports whether the column's name says that it is not for values.
func (c *Column) isLabels() bool {
	words := nameWords(c.Name)
	return len(words) > 0 && strings.Contains(" name label sample file filename well code note comment remark flag ", " "+strings.TrimSuffix(words[len(words)-1], "s")+" ")
}

// isMeantAsValue tells the likes of 2024-W01, Jan-21 and Day 1 from labels such as S01 and Mouse 12.
func isMeantAsValue(cell string) bool {
	digits, letters, word := countDigits(cell), 0, leadingLetters(cell)
	for _, r := range cell {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	if word == "" {
		return digits > 0 && digits >= letters-2 || digits >= 4
	}
	year, _ := cutInteger(cell[strings.LastIndexByte(cell, ' ')+1:])
	return digits > 0 && (len(word) > 2 && isUnit(word) || nameIndex(word, monthNames) > 0 || year >= 1900 && year < 2100 && letters > 3 ||
		strings.ContainsAny(cell, "=:") && digits >= letters/2 || digits > 2*letters && digits+letters < len(cell))
}

// noteUnread names the columns that the default choice passes over because they cannot be read.
func (t *Table) noteUnread() {
	last, notes := None, 0
	for i := 0; i < len(t.Columns) && notes < 3; i++ {
		why := t.unread(i)
		if why == "" {
			continue
		}
		if last == None {
			s, err := t.Select(Choice{})
			if last = slices.Max(append(s.X, s.Y)); err != nil {
				last = len(t.Columns)
			}
		}
		if i < last && (t.Columns[i].Values == nil || t.Columns[i].isSparse() || !t.Columns[i].Numeric()) {
			t.note("The column %s.", why)
			notes++
		}
	}
}
