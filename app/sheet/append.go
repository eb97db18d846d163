package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/layout"
)

// dayPrefix begins each label in the column of days.
const dayPrefix = "Day "

// Days is the column that [Sheet.Append] has labelled, or [table.None].
func (s Sheet) Days() int {
	for place := range s.Table.Columns {
		if c := &s.Table.Columns[place]; (c.Name == "Day" || c.Name == "Experiment") && c.Kind == table.KindText && dayOf(c, 0) > 0 {
			return place
		}
	}
	return table.None
}

// dayOf is 0 if the cell names no day.
func dayOf(days *table.Column, row int) int {
	number, labelled := strings.CutPrefix(days.Texts.At(row), dayPrefix)
	if day, err := strconv.Atoi(number); labelled && err == nil {
		return day
	}
	return 0
}

// Match gives, for each column of other, the column of s that has its heading and its unit, or [table.None].
// Columns that have one heading are matched in their order. One with no heading goes by the heading before it.
func (s Sheet) Match(other Sheet) []int {
	own := s.keys()
	matches := other.keys()
	places := make([]int, len(matches))
	for i, key := range matches {
		places[i] = slices.Index(own, key)
		if places[i] != table.None {
			own[places[i]] = "" // no key is empty
		}
	}
	return places
}

func (s Sheet) keys() (keys []string) {
	last := ""
	for place := range s.Table.Columns {
		c := &s.Table.Columns[place]
		if c.Name == layout.Unnamed(place) {
			keys = append(keys, "after "+last)
			continue
		}
		last = fmt.Sprintf("%q in %q", strings.ToLower(c.Label()), c.Unit)
		keys = append(keys, last)
	}
	return keys
}

// Append puts the rows of another sheet beneath those of s, as a further day. Every column of s keeps its place. After
// them come the column of days, if it is new, and the columns that only the other has.
func (s Sheet) Append(other Sheet) (Sheet, error) {
	if s.Table.Sequence != nil || other.Table.Sequence != nil {
		return s, errors.New("a sequence has no rows to append")
	}
	if s.Table.Len() == 0 || other.Table.Len() == 0 {
		return s, errors.New("one of the tables has no rows")
	}
	s.Plate = nil
	start, places, theirDays := s.Table.Len(), s.Match(other), other.Days()
	if s.holds(other, places) {
		return s, errors.New("its numbers are here already, and a day that counted twice would make the intervals too narrow")
	}
	s, err := s.withDays(other).SpliceRows(Splice{At: start, Added: other.Table.Len()})
	if err != nil {
		return s, err
	}
	for from, to := range places {
		source := &other.Table.Columns[from]
		if from == theirDays || to == table.None && source.Hidden {
			continue
		}
		if to == table.None {
			to = len(s.Table.Columns)
			added := table.Column{Name: source.Name, Unit: source.Unit, Kind: source.Kind, Axis: source.Axis, Values: blanks(s.Table.Len())}
			s.Table.Columns = append(s.Table.Columns, added)
		}
		if formula, calculated := s.Formulas[to]; calculated && formula != other.Formulas[from] {
			return s, fmt.Errorf("the column %q is calculated as %s in one table, and not in the other", source.Name, formula)
		} else if calculated {
			continue
		}
		if err := s.copyColumn(Place{start, to}, source); err != nil {
			return s, err
		}
	}
	s.labelDays(start, other)
	s.Table.Notes = slices.Clip(s.Table.Notes)
	for _, note := range other.Table.Notes {
		s.Table.Notes = append(s.Table.Notes, s.Table.Columns[s.Days()].Texts.At(start)+": "+note)
	}
	return s, s.recalculate()
}

// holds reports whether some day of s, or all of it, has just the numbers of another sheet, whose columns have some places.
func (s Sheet) holds(other Sheet, places []int) bool {
	starts, n := []int{0}, other.Table.Len()
	for row, days := 1, s.Days(); days != table.None && row < s.Table.Len(); row++ {
		if c := &s.Table.Columns[days]; dayOf(c, row) != dayOf(c, row-1) {
			starts = append(starts, row)
		}
	}
	return slices.ContainsFunc(starts, func(start int) bool {
		if start+n != s.Table.Len() && !slices.Contains(starts, start+n) {
			return false
		}
		compared := false
		for from, to := range places {
			theirs := &other.Table.Columns[from]
			if !theirs.Numeric() {
				continue
			}
			if to == table.None || start+n > len(s.Table.Columns[to].Values) || !floats.Same(s.Table.Columns[to].Values[start:start+n], theirs.Values) {
				return false
			}
			compared = true
		}
		return compared
	})
}

// withDays gives a sheet a column of days if it has none.
func (s Sheet) withDays(other Sheet) Sheet {
	if s.Days() != table.None {
		return s
	}
	days := table.Column{Name: "Day", Kind: table.KindText}
	isTaken := func(c table.Column) bool { return strings.EqualFold(layout.BareName(c.Name), days.Name) }
	if slices.ContainsFunc(s.Table.Columns, isTaken) || other.Days() == table.None && slices.ContainsFunc(other.Table.Columns, isTaken) {
		days.Name = "Experiment"
	}
	for row := range s.Table.Len() {
		days.Texts.Add(row, dayPrefix+"1")
	}
	s = s.draft()
	s.Table.Columns = append(s.Table.Columns, days)
	s.Table.Notes = convert.Each(s.Table.Notes, func(note string) string { return dayPrefix + "1: " + note })
	return s
}

// labelDays numbers the days of the rows of a draft that came from other, after those that it had.
func (s Sheet) labelDays(start int, other Sheet) {
	days, theirs, before := &s.Table.Columns[s.Days()], other.Days(), 0
	for row := range start {
		before = max(before, dayOf(days, row))
	}
	for row := range other.Table.Len() {
		day := 1
		if theirs != table.None {
			day = max(1, dayOf(&other.Table.Columns[theirs], row))
		}
		days.Texts.Add(start+row, fmt.Sprint(dayPrefix, before+day))
	}
}

// copyColumn fills the last rows of a draft, which are empty. Dates and times are put on the column's own axis.
func (s Sheet) copyColumn(to Place, source *table.Column) error {
	c := &s.Table.Columns[to.Column]
	if (c.Axis == nil) != (source.Axis == nil) || c.Axis != nil && c.Axis.Clock != source.Axis.Clock {
		return fmt.Errorf("the column %q has dates or times of one kind in one table, and not in the other", c.Name)
	}
	if c.Values == nil {
		c.Values = blanks(s.Table.Len())
	}
	copy(c.Values[to.Row:], source.Values)
	if c.Axis != nil {
		origin, scale := c.Axis.Value(source.Axis.Origin), source.Axis.Seconds()/c.Axis.Seconds()
		for row, v := range source.Values {
			c.Values[to.Row+row] = origin + v*scale
		}
	}
	for row, text := range source.Texts.All() {
		c.Texts.Add(to.Row+row, text)
	}
	for row, text := range source.Spellings.All() {
		c.Spellings.Add(to.Row+row, text)
	}
	c.Ambiguity, c.Index = cmp.Or(c.Ambiguity, source.Ambiguity), false
	settleKind(c)
	return nil
}
