package table

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

var (
	// eventWords head a column that has 1 for an event. Under censorWords, 1 is as often the one as the other.
	eventWords  = strings.Fields("event events status state failed failure fail died dead death observed")
	censorWords = strings.Fields("cens censor censored censoring suspended suspension running runout alive survived")

	lifeWords = strings.Fields("life lives lifetime lifetimes survival cycles ttf months years weeks km miles mileage duration")
)

// eventColumns lists the free columns that say, by their headings and their two values, which of y are only limits.
func (g *guesser) eventColumns() []int {
	return g.free(func(c *Column) bool {
		isBinary := c.Values != nil && design.IsWholeWithin(c.Values, 0, 2) || c.Values == nil && symbols.AsEvents(c.Symbols()) != nil
		return isBinary && (hasWord(c, eventWords) || hasWord(c, censorWords))
	})
}

// isLifeTest reports whether the table has nothing but how long some things lasted, and which of them have ended.
func (g *guesser) isLifeTest() bool {
	events := g.eventColumns()
	others := g.free(func(c *Column) bool { return c.Numeric() && !c.Index })
	others = slices.DeleteFunc(others, func(i int) bool { return slices.Contains(events, i) })
	if len(events) != 1 || len(others) != 1 {
		return false
	}
	c := &g.Columns[others[0]]
	return c.Kind != KindTime && (namesClock(c) || hasWord(c, lifeWords)) && !design.WasSet(c.Values)
}

// guessEvents gives a sample the column that says which of its values are only limits, since to pass it over would
// shorten every life. It says what it has guessed, if anything.
func (g *guesser) guessEvents() (guessed []string, _ error) {
	events := g.eventColumns()
	if g.chosen.Has(Event) || len(events) == 0 {
		return nil, nil
	}
	c := &g.Columns[events[0]]
	name := value.Quote(c.Name)
	// Such words as yes and no say as little as 1 and 0 do, under a heading such as censored.
	speaksForItself := c.Values == nil && symbols.NameEvents(c.Symbols())
	if len(events) > 1 || !speaksForItself && (hasWord(c, censorWords) || slices.Contains(c.Values, 2)) {
		return nil, g.choiceError("has a column %s that may mark values which are only limits, and does not say which way round; "+
			"name the events, with 1 where y was observed, as in --event %s or --event '%[2]s==0'", name, c.Name)
	}
	g.chosen, g.taken = g.chosen.With(Event, events[0]), append(g.taken, events[0])
	return []string{"that " + name + " says which values were observed"}, nil
}
