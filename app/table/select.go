package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// Choice names columns as a user does: by header, in any letter case, or by position from 1.
// What is left empty takes its default.
type Choice struct {
	X          []string // or just [RowNumber]
	Y          string
	Replicates []string          // further columns of y
	Roles      map[string]string // by the key of a [Role]
	Group      string            // kept out of the defaults for x and y
	Sequence   bool              // y is a sequence of symbols, whatever it holds
	Sample     bool              // y is values in no order, whose distribution is wanted
}

// names lists all that the choice names.
func (c Choice) names() []string {
	all := slices.Concat(c.X, []string{c.Y, c.Group}, c.Replicates)
	for _, role := range Roles() {
		all = append(all, c.Roles[role.Key])
	}
	return slices.DeleteFunc(all, func(name string) bool { return name == "" })
}

const (
	// None stands for no column in a [Selection].
	None = -1

	// RowNumber is the name of x when it is not a column.
	RowNumber = "row"
)

// Selection is a set of columns, each by its place in [Table.Columns].
type Selection struct {
	X          []int          // if empty, x is the row number
	Y          int            // if it holds two words and is no sequence, they are 0 and 1
	Replicates []int          // further columns of y
	Roles      map[string]int // by the key of a [Role]; see [Selection.With]
	Sequence   bool           // Y, or the whole table, is a sequence of symbols
	Sample     bool           // the order of y means nothing, and there is no x
	Lone       bool           // y came with no x, and nobody has said whether it is a Sample
	// Series makes each heading of y a series of a mechanism, and any x after the first a setting of its runs.
	Series bool

	// Guess tells the user which columns were guessed, if others could have been meant.
	Guess string
}

// AllY lists Y and its replicates.
func (s Selection) AllY() []int { return append([]int{s.Y}, s.Replicates...) }

// Used lists every selected column.
func (s Selection) Used() []int {
	used := slices.Concat(s.X, s.AllY())
	for _, key := range slices.Sorted(maps.Keys(s.Roles)) {
		used = append(used, s.Roles[key])
	}
	return used
}

// Equal reports whether two selections give the same data.
func (s Selection) Equal(other Selection) bool {
	sameColumns := slices.Equal(s.X, other.X) && slices.Equal(s.AllY(), other.AllY()) && maps.Equal(s.Roles, other.Roles)
	return sameColumns && s.Sequence == other.Sequence && s.Sample == other.Sample && s.Series == other.Series
}

// YLabel is what an axis calls the y of a selection.
func (t *Table) YLabel(s Selection) string {
	y := &t.Columns[s.Y]
	label := y.Label()
	if len(s.Replicates) > 0 {
		label = t.yName(s)
		if y.Unit != "" && !strings.Contains(label, y.Unit) && !s.Series {
			label += " (" + y.Unit + ")"
		}
	}
	if s.Has(OutOf) {
		return label + " / " + t.Columns[s.Place(OutOf)].Name
	}
	if s.Has(Exposure) {
		return label + " / " + t.Columns[s.Place(Exposure)].Name
	}
	if words := t.Outcomes(s); words != nil {
		return label + " (" + words[1] + " = 1)"
	}
	return label
}

// yName is the name of y, or a short list of its replicates' names.
func (t *Table) yName(s Selection) string {
	const most = 4
	var names []string
	for _, place := range s.AllY() {
		names = append(names, t.Columns[place].Name)
	}
	if len(names) > most {
		names = []string{names[0], names[1], "…", names[len(names)-1]}
	}
	return strings.Join(names, ", ")
}

// Select finds the chosen columns and guesses the rest. It calculates none: see [Table.Choose].
func (t *Table) Select(choice Choice) (Selection, error) { return t.selectBeside(choice, nil) }

// selectBeside is Select with some more columns kept out of the defaults.
func (t *Table) selectBeside(choice Choice, spent []int) (Selection, error) {
	if t.Sequence != nil && choice.Sample {
		return Selection{}, &ChoiceError{t.Name + " is a string of symbols; a sample is a column of numbers"}
	}
	if names := choice.names(); t.Sequence != nil && (len(names) == 0 || len(names) == 1 && choice.Y == "1") {
		return Selection{Sequence: true}, nil
	}
	g := guesser{Table: t, taken: spent}
	if err := g.findNamed(choice); err != nil {
		return Selection{}, err
	}
	if err := g.checkRoles(); err != nil {
		return Selection{}, err
	}
	if g.lacksX() && g.lacksY() && len(g.chosen.Roles) == 0 && (g.isLifeTest() || g.isTallied()) {
		g.chosen.Sample = true
	}
	if g.chosen.Sample {
		if err := g.checkSample(); err != nil {
			return Selection{}, err
		}
		err := g.guessSample()
		return g.chosen, err
	}
	if err := g.checkSigma(); err != nil {
		return Selection{}, err
	}
	if err := g.guess(); err != nil {
		return g.chosen, err
	}
	s := t.WithOwnBars(g.chosen)
	s.Lone = len(s.X) == 0 && !g.byRow && !s.Sequence && len(s.Replicates) == 0 && len(s.Roles) == len(s.AsSample().Roles)
	return s, nil
}

// findNamed fills in the columns that a choice names.
func (g *guesser) findNamed(choice Choice) (err error) {
	find := func(name string) int {
		place, failure := g.Find(name)
		if err == nil {
			err = failure
		}
		g.taken = append(g.taken, place)
		return place
	}
	s := &g.chosen
	*s = Selection{Y: None, Sequence: choice.Sequence, Sample: choice.Sample || choice.Roles[Count] != ""}
	if choice.Y != "" {
		s.Y = find(choice.Y)
	}
	for _, name := range choice.Replicates {
		s.Replicates = append(s.Replicates, find(name))
	}
	for _, role := range Roles() {
		if name := choice.Roles[role.Key]; g.means(name, "none") && (role.Key == Event || role.Key == Count) {
			g.declined = append(g.declined, role.Key)
		} else if name != "" {
			*s = s.With(role.Key, find(name))
		}
	}
	if choice.Group != "" {
		find(choice.Group)
	}
	g.byRow = len(choice.X) == 1 && g.means(choice.X[0], RowNumber)
	for _, name := range choice.X {
		if !g.byRow {
			s.X = append(s.X, find(name))
		}
	}
	return err
}

// means reports whether a name is a word of Pith's own, and no heading.
func (t *Table) means(name, word string) bool {
	return t.Sequence == nil && strings.EqualFold(name, word) && t.called(name) == nil
}

// checkRoles refuses a choice that contradicts itself.
func (g *guesser) checkRoles() error {
	s := g.chosen
	switch {
	case s.Sequence && (len(s.Used()) > 1 || g.byRow):
		return &ChoiceError{"a sequence is one column, so it has no x, replicates, error bars or totals"}
	case s.Has(OutOf) && s.Has(Sigma):
		return &ChoiceError{"successes out of a total have a known scatter, so they take no error bars"}
	case s.Has(OutOf) && s.Has(Event):
		return &ChoiceError{"successes out of a total were all observed, so they take no events"}
	case s.Has(Exposure) && slices.ContainsFunc([]string{OutOf, Sigma, SigmaX, Event}, s.Has):
		return &ChoiceError{"counts with an exposure take no totals, error bars or column of events"}
	case s.Has(SigmaX) && slices.Contains(s.X, s.Place(SigmaX)):
		return g.choiceError("cannot have column %d as both x and its error bars", s.Place(SigmaX)+1)
	}
	ys := s.AllY()
	for i, y := range ys {
		var other string
		role := slices.IndexFunc(Roles(), func(role Role) bool { return s.Place(role.Key) == y })
		switch {
		case y == None:
			continue
		case slices.Contains(s.X, y):
			other = "x"
		case role >= 0:
			other = Roles()[role].Noun
		case slices.Contains(ys[:i], y):
			other = "a replicate"
		default:
			continue
		}
		return g.choiceError("cannot have column %d as both %s and y", y+1, other)
	}
	for _, role := range Roles() {
		if place := s.Place(role.Key); role.Labels && place != None && slices.Contains(s.X, place) {
			return g.choiceError("cannot have column %d as both %s and x", place+1, role.Noun)
		}
	}
	return nil
}

// checkSigma refuses to take error bars from the column that would be y, which would silently make y another.
func (g *guesser) checkSigma() error {
	s, bars := g.chosen, g.chosen.Place(Sigma)
	if bars == None || s.Y != None || namesErrors(&g.Columns[bars]) {
		return nil
	}
	plain := *g
	plain.chosen = s.With(Sigma, None)
	plain.taken = slices.DeleteFunc(slices.Clone(g.taken), func(place int) bool { return place == bars })
	if wouldBeY := plain.guess() == nil && plain.chosen.Y == bars; !wouldBeY {
		return nil
	}
	name := fmt.Sprint(bars+1, " ", value.Quote(g.Columns[bars].Name))
	return g.choiceError("would have column %s as y, so choose y too if that column holds the error bars", name)
}
