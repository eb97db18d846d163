package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Subject is the key of the role whose labels say which animal, plate or day each row is from.
const Subject = "subject"

// Unlabelled stands for an empty cell among labels.
const Unlabelled = "(empty)"

// SpareLabels lists the columns that are not selected, and may hold labels: text, dates, or whole numbers with no unit.
func (t *Table) SpareLabels(s Selection) []int {
	isFraction := func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }
	places := t.columnsThat(func(c *Column) bool {
		return !c.Hidden && c.Expressions == nil && (c.Kind != KindNumber || c.Unit == "" && !slices.ContainsFunc(c.Values, isFraction))
	})
	return slices.DeleteFunc(places, func(place int) bool { return slices.Contains(s.Used(), place) })
}

// LabelsAt reads a column as labels, at the rows of the table that some data came from. Rows with no label have one
// of their own, Unlabelled. It reports false if the labels are more than so many.
func (t *Table) LabelsAt(place, count int, rowOf func(int) int, most int) (labels registry.Column, ok bool) {
	c, heads := &t.Columns[place], t.blockHeads(place)
	labels.Name = c.Name
	byText, byValue := map[string]float64{}, map[float64]float64{}
	for i := range count {
		row, value := rowOf(i), math.NaN()
		if heads != nil {
			row = int(heads[row])
		}
		if c.Values != nil {
			value = c.Values[row]
		}
		code, seen := byValue[value]
		if !seen {
			text := cmp.Or(c.Written(row), Unlabelled)
			if code, seen = byText[text]; !seen {
				code, labels.Labels = float64(len(labels.Labels)), append(labels.Labels, text)
			}
			if len(labels.Labels) > most {
				return labels, false
			}
			byText[text] = code
			if !math.IsNaN(value) {
				byValue[value] = code
			}
		}
		labels.Values = append(labels.Values, code)
	}
	return labels, true
}

// blockHeads gives the row that has each row's label, if every label is written once, at the top of its rows, as in
// merged cells. Otherwise it returns nil.
func (t *Table) blockHeads(place int) (heads []int32) {
	c, seen := &t.Columns[place], map[string]bool{}
	for row := range t.Len() {
		text := c.Written(row)
		followsLabel := row > 0 && int(heads[row-1]) == row-1
		switch {
		case text == "" && row > 0:
			heads = append(heads, heads[row-1])
		case text == "" || seen[text] || followsLabel:
			return nil
		default:
			seen[text], heads = true, append(heads, int32(row))
		}
	}
	return heads
}

// NamesSubjects reports whether a heading says that a column's numbers are names.
func NamesSubjects(c *Column) bool {
	return hasWord(c, subjectWords) || hasWord(c, []string{"day"})
}

// NamesBlocks reports whether a heading says that a label means the same in every group, as a day's does.
func NamesBlocks(heading string) bool { return hasWord(&Column{Name: heading}, blockWords) }

// NamesSeasons reports whether a heading is that of a place in the calendar or the clock.
func NamesSeasons(c *Column) bool {
	return hasWord(c, seasonWords)
}
