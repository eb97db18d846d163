package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/labels"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
)

// Group is the rows that have the same text in some column.
type Group struct {
	Name string // the text; "" for the rows where the cell is empty
	Rows []int32
}

// Groups splits the rows by their text in a column, in order of first appearance.
func (t *Table) Groups(column int) []Group {
	var groups []Group
	place := map[string]int{}
	for row := range t.Lines {
		name := t.Columns[column].Written(row)
		at, seen := place[name]
		if !seen {
			at = len(groups)
			place[name] = at
			groups = append(groups, Group{Name: name})
		}
		groups[at].Rows = append(groups[at].Rows, int32(row))
	}
	return groups
}

// keepLabels keeps the spelling of the columns that may name groups.
func (t *Table) keepLabels(found *layout.Table, options Options) {
	places := t.wantedLabels(options.Wanted)
	if !options.OnlyWanted {
		places = append(places, t.columnsThat(func(c *Column) bool { return design.HasRepeats(c.Values) })...)
	}
	found.KeepSpellings(places)
}

// wantedLabels lists the columns that a choice takes as labels.
func (t *Table) wantedLabels(wanted Choice) (places []int) {
	if wanted.Group != "" {
		places = t.called(wanted.Group)
	}
	for _, role := range Roles() {
		if name := wanted.Roles[role.Key]; role.Labels && name != "" {
			places = append(places, t.called(name)...)
		}
	}
	return places
}

// joinStrays rewrites a stray CONTROL among control, in the columns that are wanted as labels, or that may be.
func (t *Table) joinStrays(wanted []int, onlyWanted bool) {
	for place := range t.Columns {
		c := &t.Columns[place]
		mayNameGroups := !onlyWanted && !c.Hidden && len(t.Columns) > 1 && 2*(c.Texts.Len()+c.Spellings.Len()) > t.Len()
		if slices.Contains(wanted, place) {
			t.joinStraysOf(c, t.Len())
		} else if mayNameGroups {
			t.joinStraysOf(c, min(1000, t.Len()/2))
		}
	}
}

// joinStraysOf leaves alone a column that has more than so many labels.
func (t *Table) joinStraysOf(c *Column, most int) {
	var all []labels.Label
	place := map[string]int{}
	for _, texts := range []*Texts{&c.Spellings, &c.Texts} {
		for _, text := range texts.All() {
			if _, seen := place[text]; !seen {
				place[text] = len(all)
				all = append(all, labels.Label{Text: text})
			}
			all[place[text]].Count++
			if len(all) > most {
				return
			}
		}
	}
	meant := labels.Strays(all)
	if len(meant) == 0 {
		return
	}
	var changes []string
	for _, texts := range []*Texts{&c.Spellings, &c.Texts} {
		var mended Texts
		for row, text := range texts.All() {
			mended.Add(row, cmp.Or(meant[text], text))
			if meant[text] != "" && all[place[text]].Count > 0 {
				all[place[text]].Count = 0
				changes = append(changes, fmt.Sprintf("%s (first on line %d) as %s", value.Quote(text), t.Lines[row], value.Quote(meant[text])))
			}
		}
		*texts = mended
	}
	t.note("In %s, labels that differ only in letter case or Unicode form were joined: %s.", value.Quote(c.Name), list(changes))
}
