package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

// Count is the key of the role that makes a sample's rows a table of frequencies.
const Count = string(sample.CountRole)

// countWords head the frequencies of such a table.
var countWords = strings.Fields("count counts freq frequency frequencies f n number no tally occurrences observed obs cases people persons students")

// AsSample returns s with y taken as a sample, which has no x, and of the roles only events and frequencies.
func (s Selection) AsSample() Selection {
	own := Selection{Y: s.Y, Replicates: s.Replicates, Sample: true, Lone: s.Lone}
	return own.With(Event, s.Place(Event)).With(Count, s.Place(Count))
}

// SampleOf is [Selection.AsSample], with the column of events or frequencies that the headings point out.
func (t *Table) SampleOf(s Selection) (Selection, error) {
	g := guesser{Table: t, chosen: s.AsSample()}
	if len(s.X) == 1 && slices.Contains(g.eventColumns(), s.Y) { // it was taken for the outcome at each x
		g.chosen.Y = s.X[0]
	}
	g.chosen.Lone, g.taken = false, g.chosen.Used()
	err := g.guessSample()
	return g.chosen, err
}

// checkSample refuses what only a curve can have.
func (g *guesser) checkSample() error {
	s := g.chosen
	if !s.Sample {
		return nil
	}
	if len(s.X) > 0 || g.byRow || s.Sequence {
		return &ChoiceError{"a sample is the values of y in no order, so it has no x and is no sequence; groups go in --group"}
	}
	for _, role := range Roles() {
		if s.Has(role.Key) && !s.AsSample().Has(role.Key) {
			return &ChoiceError{"a sample has no " + role.Noun + "; it may have events, frequencies and groups"}
		}
	}
	return nil
}

// guessSample finds y, if it was not named, and any column of its events or frequencies.
func (g *guesser) guessSample() error {
	s := &g.chosen
	guessed, err := g.guessEvents()
	if err != nil {
		return err
	}
	all := g.free(func(c *Column) bool { return c.Numeric() && !c.Hidden || classes(c) != nil })
	named := slices.DeleteFunc(slices.Clone(all), func(i int) bool { return g.Columns[i].Index })
	for _, count := range named {
		y := s.Y
		if y == None && len(all) == 2 {
			y = all[0] + all[1] - count
		}
		if y != None && !s.Has(Count) && g.isCountOf(count, y) {
			*s = s.With(Count, count)
			s.Y, guessed = y, append(guessed, "that "+value.Quote(g.Columns[count].Name)+" says how often each "+value.Quote(g.Columns[y].Name)+" occurs")
		}
	}
	if s.Y == None {
		if s.Y = g.guessY(g.narrowToSample(named, all), None); s.Y == None {
			return fmt.Errorf("%s has no column of numbers left to take as y", g.Name)
		} else if len(named) > 1 {
			guessed = append(guessed, value.Quote(g.Columns[s.Y].Name)+" as y")
		}
	}
	if guessed != nil {
		s.Guess = "Pith guessed " + strings.Join(guessed, " and ") + "."
	}
	return nil
}

// narrowToSample passes over what would be the x of a curve, such as a year.
func (g *guesser) narrowToSample(named, all []int) []int {
	if len(named) == 0 {
		return all
	}
	measured := slices.DeleteFunc(slices.Clone(named), func(i int) bool {
		return g.Columns[i].Kind == KindTime || design.WasSet(g.Columns[i].Values) && !design.HasRepeats(g.Columns[i].Values)
	})
	if len(measured) == 0 {
		measured = named
	}
	return g.narrow(measured)
}

// isTallied reports whether the table has nothing but classes, such as 0–10, and how many values fall in each.
func (g *guesser) isTallied() bool {
	ranges := g.free(func(c *Column) bool { return classes(c) != nil })
	numbers := g.free(func(c *Column) bool { return c.Numeric() && !c.Index })
	return len(ranges) == 1 && len(numbers) == 1 && g.isCountOf(numbers[0], ranges[0])
}

// isCountOf reports whether two columns are a table of frequencies, and not, say, the accidents in each year.
func (g *guesser) isCountOf(count, y int) bool {
	c, values := &g.Columns[count], classes(&g.Columns[y])
	if values == nil {
		values = g.Columns[y].Values
	}
	isDated := g.Columns[y].Kind == KindTime || hasWord(&g.Columns[y], []string{"year", "date", "month", "week", "day"})
	isNamed := isPlainCount(c) || hasWord(c, countWords) && design.WasSet(values)
	if classes(&g.Columns[y]) != nil {
		isNamed = hasWord(c, countWords) || g.chosen.Sample
	}
	return isNamed && design.IsWholeWithin(c.Values, 0, math.Inf(1)) && !isDated && !slices.Contains(g.declined, Count) &&
		(!design.HasRepeats(values) || len(g.taken) > 1)
}

// isPlainCount reports whether a column is headed as a frequency, and not as a count of something, such as platelets.
func isPlainCount(c *Column) bool { return len(headingWords(c)) == 1 && hasWord(c, countWords) }

var classPattern = lazy.Regexp(`^[\[(]?\s*(-?[0-9.]+)\s*(?:[-–—,;]|to|- ?<)\s*(-?[0-9.]+)\s*[\])]?$`)

// classes gives the middle of each class of a table such as 0–10, 10–20, 20+, or nil if the column is no such thing.
// An open class, or an empty cell, has NaN.
func classes(c *Column) []float64 {
	middles, _ := classesAndWidth(c)
	return middles
}

// classesAndWidth has a width of NaN if the classes differ in it. Those such as 0–9 and 10–19 are 10 wide.
func classesAndWidth(c *Column) (middles []float64, width float64) {
	if c.Numeric() {
		return nil, 0
	}
	gap, before := math.Inf(1), math.NaN()
	for row, text := range c.Texts.All() {
		match := classPattern().FindStringSubmatch(strings.TrimSpace(text))
		middles = append(middles, slices.Repeat([]float64{math.NaN()}, row-len(middles))...) // for empty cells
		if match == nil && !value.IsLimit(text) && !value.IsMissing(text) {
			return nil, 0
		} else if match == nil {
			middles = append(middles, math.NaN())
			continue
		}
		low, err1 := strconv.ParseFloat(match[1], 64)
		high, err2 := strconv.ParseFloat(match[2], 64)
		if err1 != nil || err2 != nil || high <= low {
			return nil, 0
		}
		if width = cmp.Or(width, high-low); math.Abs(high-low-width) > 1e-9*width {
			width = math.NaN()
		}
		if low >= before {
			gap = min(gap, low-before)
		}
		middles, before = append(middles, low/2+high/2), high
	}
	if width == 0 {
		return nil, 0
	} else if gap <= width/2 {
		width += gap
	}
	return middles, width
}

// withClasses returns t with a sample's classes as their middles, and their width, which is 0 if it has none.
func (t *Table) withClasses(s Selection) (*Table, float64, error) {
	c := t.Columns[s.Y]
	middles, width := classesAndWidth(&c)
	if !s.Sample || middles == nil {
		return t, 0, nil
	} else if math.IsNaN(width) {
		return nil, 0, fmt.Errorf("the classes of a table of frequencies must be of one width, and those of %s are not", value.Quote(c.Name))
	}
	middles = append(middles, slices.Repeat([]float64{math.NaN()}, t.Len()-len(middles))...)
	own := *t
	own.Columns, c.Values, c.Kind = slices.Clone(t.Columns), middles, KindNumber
	own.Columns[s.Y] = c
	return &own, width, nil
}

// finishSample tallies the data, whose values stand for classes of some width unless that is 0.
func finishSample(d *registry.Data, width float64) error {
	if d.Is = registry.KindSample; width > 0 {
		d.Roles = withEntry(d.Roles, sample.WidthRole, registry.Column{Values: slices.Repeat([]float64{width}, d.Len())})
	}
	_, err := sample.Of(d)
	return err
}

func storeCounts(d *registry.Data, counts []float64) error {
	const most = 1e15
	total := 0.0
	for i, count := range counts {
		if total += count; count < 0 || count != math.Trunc(count) {
			return fmt.Errorf("line %d has a frequency of %s; it must be a whole number, and not negative", d.Lines[i], tree.Decimal(count))
		}
	}
	if total > most {
		return fmt.Errorf("the frequencies add up to more than the limit of %g", most)
	}
	d.Roles = withEntry(d.Roles, sample.CountRole, registry.Column{Values: counts})
	return nil
}
