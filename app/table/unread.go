package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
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
	isMostlyText := 2*c.Texts.Len() > t.Len()
	if c.Index || c.Hidden || t.Len() == 0 || c.Values != nil && !isMostlyText || isForWords(c) || classes(c) != nil {
		return ""
	}
	if t.isAllLimits(c) {
		return fmt.Sprintf("%s has only limits, such as %s, and no value that was measured", value.Quote(c.Name), value.Quote(c.Words(1)[0]))
	}
	sample := min(c.Texts.Len(), 100)
	var meant []int // the rows of sampled cells that were meant as values
	missing := 0
	for k := range sample {
		row, cell := c.Texts.Item(k * c.Texts.Len() / sample)
		if value.IsMissing(cell) || value.IsLimit(cell) {
			missing++
		} else if isMeantAsValue(cell) {
			meant = append(meant, row)
		}
	}
	name := value.Quote(c.Name)
	row := 0
	switch {
	case 2*len(meant) > sample && isMostlyText:
		row = min(max(0, meant[0]), t.Len()-1)
	case missing < sample, c.Name == layout.Unnamed(column), c.HasValue():
		return ""
	case sample == 0 && t.Sheet != "":
		const advice = "if it holds formulas, save the workbook from a spreadsheet so that they have values"
		return fmt.Sprintf("%s is empty from line %d on (%s)", name, t.Lines[0], advice)
	case sample == 0:
		return fmt.Sprintf("%s is empty from line %d on", name, t.Lines[0])
	}
	cell := value.Quote(c.Texts.At(row))
	return fmt.Sprintf("%s cannot be read as numbers or dates: line %d has %s", name, t.Lines[row], cell)
}

// isForWords reports whether a column's name says that it is not for values.
func isForWords(c *Column) bool {
	words := layout.NameWords(c.Name)
	nouns := []string{"name", "label", "sample", "file", "filename", "well", "code", "note", "comment", "remark", "flag"}
	return len(words) > 0 && slices.Contains(nouns, strings.TrimSuffix(words[len(words)-1], "s"))
}

// isMeantAsValue tells the likes of 2024-W01, Jan-21 and Day 1 from labels such as S01 and Mouse 12.
func isMeantAsValue(cell string) bool {
	digits, letters := value.CountDigits(cell), 0
	for _, r := range cell {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	word := value.LeadingLetters(cell)
	if digits == 0 {
		return false
	} else if word == "" {
		return digits >= letters-2 || digits >= 4
	}
	year, _ := value.LeadingInteger(cell[strings.LastIndexByte(cell, ' ')+1:])
	startsWithMeasure := len(word) > 2 && value.IsUnit(word) || value.Month(word) > 0
	endsInYear := year >= 1900 && year < 2100 && letters > 3
	isSetting := strings.ContainsAny(cell, "=:") && digits >= letters/2
	isMostlyDigits := digits > 2*letters && digits+letters < len(cell)
	return startsWithMeasure || endsInYear || isSetting || isMostlyDigits
}

// noteUnread names the columns that the default choice passes over because they cannot be read. Those that
// are wanted as labels need not be.
func (t *Table) noteUnread(labelled []int) {
	const most = 3
	last, notes := None, 0
	for i := 0; i < len(t.Columns) && notes < most; i++ {
		why := t.unread(i)
		if why == "" || slices.Contains(labelled, i) {
			continue
		}
		if last == None {
			last = t.lastDefault()
		}
		if c := &t.Columns[i]; i < last && (c.Values == nil || isSparse(c) || !c.Numeric()) {
			t.note("The column %s.", why)
			notes++
		}
	}
}

// lastDefault is the place of the last column that the default choice takes, or past all if it fails.
func (t *Table) lastDefault() int {
	s, err := t.Select(Choice{})
	if err != nil {
		return len(t.Columns)
	}
	return slices.Max(append(s.X, s.Y))
}
