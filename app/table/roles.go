package table

import (
	"maps"
	"math"

	"github.com/pithfit/pith/registry"
)

// Role is a part that one column can have in a fit, beside x and y. The flags, the window's choosers, the
// account of the data, the JSON and the saved file are all made from [Roles].
type Role struct {
	Key   string // in a [Choice], a [Selection], the JSON and saved files, so it never changes
	Flag  string
	Help  string // of the flag
	Label string // of the window's chooser
	Mark  string // over the column in the sheet
	Noun  string // in a message: "both error bars and y"
	// Phrase leads up to the column's name in the account of the data: straight after y if OfY, or else at the end.
	Phrase string
	OfY    bool
	Labels bool // the cells are names, and not numbers

	binary bool // a usual pair of words, such as no and yes, is 0 and 1
	// usable, if it is set, returns the column with no value in the rows that are to be skipped.
	usable func(c *Column, ys []*Column) *Column
	// store, if it is set, puts the values in a field of their own, and not among the data's Roles.
	store func(d *registry.Data, values []float64) error
}

// The keys of the roles that the program asks for by name.
const (
	Sigma = "sigma"
	OutOf = "out_of"
)

// Roles lists every role.
func Roles() []Role {
	return []Role{{
		Key: Sigma, Flag: "sigma", Help: "take the error bars of y from `COL`",
		Label: "Error bars", Mark: "±", Noun: "error bars", Phrase: ", with error bars from ",
		store: storeErrorBars,
	}, {
		Key: SigmaX, Flag: "sigma-x", Help: "take the error bars of x from `COL`",
		Label: "Errors in x", Mark: "± x", Noun: "error bars of x", Phrase: ", with errors in x from ",
	}, {
		Key: OutOf, Flag: "out-of", Help: "y counts successes out of the totals in `COL`",
		Label: "y is out of", Mark: "of", Noun: "totals", Phrase: " out of ", OfY: true,
		usable: withoutUntried, store: storeTotals,
	}, {
		Key: Exposure, Flag: "exposure", Help: "y counts events in the time or area in `COL`, and the curve is their rate",
		Label: "Exposure", Mark: "per", Noun: "exposures", Phrase: " per ", OfY: true,
		usable: withoutUntried, store: storeExposures,
	}, {
		Key: Event, Flag: "event", Help: "`COL` has 1 where y was observed, and 0 where it is only known to be greater",
		Label: "Events", Mark: "event", Noun: "events", Phrase: ", with events from ",
		binary: true, store: storeEvents,
	}, {
		Key: Count, Flag: "count", Help: "`COL` says how often each value of a sample occurs",
		Label: "Frequencies", Mark: "times", Noun: "frequencies", Phrase: ", with frequencies from ",
		store: storeCounts,
	}, {
		Key: Subject, Flag: "subject", Help: "rows with one label in `COL` come from one subject, plate or day; or auto, or none",
		Label: "Subjects", Mark: "subject", Noun: "subjects", Phrase: ", with subjects from ", Labels: true,
	}}
}

func storeErrorBars(d *registry.Data, bars []float64) error {
	d.Sigma = bars
	return nil
}

// Place is the column that has a role, or None.
func (s Selection) Place(role string) int {
	if place, ok := s.Roles[role]; ok {
		return place
	}
	return None
}

// Has reports whether some column has a role.
func (s Selection) Has(role string) bool { return s.Place(role) != None }

// With returns s with a role given to a column, or with None to no column.
func (s Selection) With(role string, place int) Selection {
	s.Roles = withEntry(s.Roles, role, place)
	if place == None {
		delete(s.Roles, role)
	}
	return s
}

// With returns c with a role given to the column of a name.
func (c Choice) With(role, name string) Choice {
	c.Roles = withEntry(c.Roles, role, name)
	return c
}

// withEntry changes a copy, since copies of a choice or a selection share their map.
func withEntry[K comparable, V any](old map[K]V, key K, value V) map[K]V {
	entries := map[K]V{}
	maps.Copy(entries, old)
	entries[key] = value
	return entries
}

// roleColumn is a column as a role reads it: with a value in each row that can be used. The values of labels
// are their places in names.
func (t *Table) roleColumn(role Role, place int, ys []*Column) (c *Column, names []string, err error) {
	c = &t.Columns[place]
	if role.Labels {
		c = &Column{Name: c.Name, Values: make([]float64, t.Len())}
		for _, group := range t.Groups(place) {
			code := math.NaN()
			if group.Name != "" {
				code, names = float64(len(names)), append(names, group.Name)
			}
			for _, row := range group.Rows {
				c.Values[row] = code
			}
		}
		for row, head := range t.blockHeads(place) {
			c.Values[row] = c.Values[head]
		}
	}
	if role.binary {
		c = t.asEvents(c)
	}
	if c.Values == nil {
		return nil, nil, t.noNumbers(c)
	}
	if role.usable != nil {
		c = role.usable(c, ys)
	}
	return c, names, nil
}

// Suits reports whether a column has what a role needs.
func (r Role) Suits(c *Column) bool {
	return r.Labels || c.Numeric() || r.binary && eventCodes(c) != nil
}
