package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// Choice names columns as a user does: by header, in any letter case, or by position from 1.
// What is left empty takes its default.
type Choice struct {
	X          []string // or just [RowNumber]
	Y          string
	Replicates []string // further columns of y
	Sigma      string
	OutOf      string // the totals of which y counts the successes
	Group      string // kept out of the defaults for x and y
	Sequence   bool   // y is a sequence of symbols, whatever it holds
}

// names lists all that the choice names.
func (c Choice) names() []string {
	all := slices.Concat(c.X, []string{c.Y, c.Sigma, c.OutOf, c.Group}, c.Replicates)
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
	X          []int // if empty, x is the row number
	Y          int   // if it holds two words and is no sequence, they are 0 and 1
	Replicates []int // further columns of y
	Sigma      int   // or None
	OutOf      *int  // the totals of which y counts the successes, or nil
	Sequence   bool  // Y, or the whole table, is a sequence of symbols

	// Guess tells the user which columns were guessed, if others could have been meant.
	Guess string
}

// AllY lists Y and its replicates.
func (s Selection) AllY() []int { return append([]int{s.Y}, s.Replicates...) }

// Used lists every selected column.
func (s Selection) Used() []int {
	used := slices.Concat(s.X, s.AllY())
	if s.Sigma != None {
		used = append(used, s.Sigma)
	}
	if s.OutOf != nil {
		used = append(used, *s.OutOf)
	}
	return used
}

// Equal reports whether two selections give the same data.
func (s Selection) Equal(other Selection) bool {
	sameRoles := len(s.X) == len(other.X) && len(s.Replicates) == len(other.Replicates) && s.Sigma == other.Sigma
	return sameRoles && s.Sequence == other.Sequence && slices.Equal(s.Used(), other.Used())
}

// YLabel is what an axis calls the y of a selection.
func (t *Table) YLabel(s Selection) string {
	y := &t.Columns[s.Y]
	label := y.Label()
	if len(s.Replicates) > 0 {
		label = t.yName(s)
		if y.Unit != "" && !strings.Contains(label, y.Unit) {
			label += " (" + y.Unit + ")"
		}
	}
	if s.OutOf != nil {
		return label + " / " + t.Columns[*s.OutOf].Name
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
	if names := choice.names(); t.Sequence != nil && (len(names) == 0 || len(names) == 1 && choice.Y == "1") {
		return Selection{Sigma: None, Sequence: true}, nil
	}
	g := guesser{Table: t, taken: spent}
	if err := g.findNamed(choice); err != nil {
		return Selection{}, err
	}
	if err := g.checkRoles(); err != nil {
		return Selection{}, err
	}
	if err := g.checkSigma(); err != nil {
		return Selection{}, err
	}
	err := g.guess()
	return g.chosen, err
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
	*s = Selection{Y: None, Sigma: None, Sequence: choice.Sequence}
	if choice.Y != "" {
		s.Y = find(choice.Y)
	}
	for _, name := range choice.Replicates {
		s.Replicates = append(s.Replicates, find(name))
	}
	if choice.Sigma != "" {
		s.Sigma = find(choice.Sigma)
	}
	if choice.OutOf != "" {
		s.OutOf = new(find(choice.OutOf))
	}
	if choice.Group != "" {
		find(choice.Group)
	}
	g.byRow = len(choice.X) == 1 && g.meansRowNumber(choice.X[0])
	for _, name := range choice.X {
		if !g.byRow {
			s.X = append(s.X, find(name))
		}
	}
	return err
}

func (t *Table) meansRowNumber(name string) bool {
	return t.Sequence == nil && strings.EqualFold(name, RowNumber) && t.called(name) == nil
}

// checkRoles refuses a choice that contradicts itself.
func (g *guesser) checkRoles() error {
	s := g.chosen
	switch {
	case s.Sequence && (len(s.Used()) > 1 || g.byRow):
		return &ChoiceError{"a sequence is one column, so it has no x, replicates, error bars or totals"}
	case s.OutOf != nil && s.Sigma != None:
		return &ChoiceError{"successes out of a total have a known scatter, so they take no error bars"}
	}
	ys := s.AllY()
	for i, y := range ys {
		var other string
		switch {
		case y == None:
			continue
		case slices.Contains(s.X, y):
			other = "x"
		case y == s.Sigma:
			other = "error bars"
		case s.OutOf != nil && y == *s.OutOf:
			other = "totals"
		case slices.Contains(ys[:i], y):
			other = "a replicate"
		default:
			continue
		}
		return g.choiceError("cannot have column %d as both %s and y", y+1, other)
	}
	return nil
}

// checkSigma refuses to take error bars from the column that would be y, which would silently make y another.
func (g *guesser) checkSigma() error {
	s := g.chosen
	if s.Sigma == None || s.Y != None || namesErrors(&g.Columns[s.Sigma]) {
		return nil
	}
	plain := *g
	plain.chosen.Sigma = None
	plain.taken = slices.DeleteFunc(slices.Clone(g.taken), func(place int) bool { return place == s.Sigma })
	if wouldBeY := plain.guess() == nil && plain.chosen.Y == s.Sigma; !wouldBeY {
		return nil
	}
	name := fmt.Sprint(s.Sigma+1, " ", value.Quote(g.Columns[s.Sigma].Name))
	return g.choiceError("would have column %s as y, so choose y too if that column holds the error bars", name)
}
