package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

var (
	// Words in a heading. A mark stands for an event under eventWords, and for none under censorWords.
	eventWords  = strings.Fields("event events failed failure fail died dead death observed relapse")
	censorWords = strings.Fields("cens censor censored censoring suspended suspension running runout alive survived")
	statusWords = strings.Fields("status state")
	denyWords   = strings.Fields("not no non free without")
	fillerWords = strings.Fields("is has was indicator flag type code right vital final end test unit")

	// Words in a cell, for a life that has ended and one that was still going on. F and S are failure and suspension.
	endedWords   = strings.Fields("f fail failed failure broken dead died death event observed exact complete relapse relapsed uncensored")
	runningWords = strings.Fields(`s c r suspended suspension censored right running runout run-out working ok pass passed success
		alive live survived surviving lost removed withdrawn`)

	lifeWords = strings.Fields("life lives lifetime lifetimes survival cycles ttf months years weeks km miles mileage duration")
)

// eventSense is 1 if a heading says that its marks are events, −1 if it says the opposite, and 0 if it says neither.
// ofEvents is whether it speaks of them, and of nothing else.
func eventSense(c *Column) (sense int, ofEvents bool) {
	other := func(word string) bool {
		return !slices.Contains(slices.Concat(eventWords, censorWords, statusWords, denyWords, fillerWords), word)
	}
	if hasWord(c, censorWords) {
		sense = -1
	} else if hasWord(c, eventWords) {
		sense = 1
	}
	if hasWord(c, denyWords) {
		sense = -sense
	}
	return sense, (sense != 0 || hasWord(c, statusWords)) && !slices.ContainsFunc(headingWords(c), other)
}

const mostEventWords = 6

func isEventWord(word string) bool {
	return slices.Contains(slices.Concat(endedWords, runningWords), strings.ToLower(word))
}

// eventCodes gives each word of a column, and a blank, 1 for an event and 0 for none. It returns nil if they do not tell.
func eventCodes(c *Column) map[string]float64 {
	words := c.Words(mostEventWords)
	if c.Values != nil || len(words) == 0 || len(words) > mostEventWords {
		return nil
	}
	among := func(known []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(known, strings.ToLower(word)) })
	}
	pair := symbols.Order(words)
	isTruth := len(words) == 2 && strings.EqualFold(strings.Join(pair, ""), "ft")
	marked, mark, blank := among(endedWords), 1.0, math.NaN()
	switch sense, _ := eventSense(c); {
	case len(marked) > 0 && !isTruth:
	case len(among(runningWords)) > 0:
		marked, mark = among(runningWords), 0
	case len(words) == 2 && symbols.AreOutcomes(pair) || len(words) == 1 && sense != 0:
		if marked = words[:1]; symbols.AreOutcomes(words) {
			marked = pair[1:]
		}
		if sense < 0 {
			mark = 0
		}
	default:
		return nil
	}
	if slices.Equal(marked, words) {
		blank = 1 - mark
	}
	// A word that is not known is the opposite of those that are, unless it may be a slip beside them.
	opposite := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(marked, word) })
	if known := among(runningWords); mark == 1 && len(known) > 0 {
		opposite = known
	} else if len(opposite) > 1 {
		return nil
	}
	codes := map[string]float64{"": blank}
	for code, own := range map[float64][]string{mark: marked, 1 - mark: opposite} {
		for _, word := range own {
			codes[strings.ToLower(word)] = code
		}
	}
	return codes
}

// asEvents returns a column of words as 1 and 0, or else the column itself.
func (t *Table) asEvents(c *Column) *Column {
	codes := eventCodes(c)
	if codes == nil {
		return c
	}
	coded := &Column{Name: c.Name, Texts: c.Texts, Values: make([]float64, t.Len())}
	for row := range coded.Values {
		code, known := codes[strings.ToLower(c.Texts.At(row))]
		if coded.Values[row] = code; !known {
			coded.Values[row] = math.NaN()
		}
	}
	return coded
}

// eventColumns lists the free columns that say, by their headings and their few values, which of y are only limits.
func (g *guesser) eventColumns() []int {
	if slices.Contains(g.declined, Event) {
		return nil
	}
	return g.free(func(c *Column) bool {
		sense, ofEvents := eventSense(c)
		if c.Values == nil {
			return ofEvents && (sense != 0 || slices.ContainsFunc(c.Words(mostEventWords), isEventWord) || eventCodes(c) != nil)
		}
		return ofEvents && design.IsWholeWithin(c.Values, 0, 2) && (sense != 0 || !hasWord(c, []string{"state"}))
	})
}

// isLifeTest reports whether the table has nothing but how long some things lasted, how many did, and which have ended.
func (g *guesser) isLifeTest() bool {
	events := g.eventColumns()
	others := g.free(func(c *Column) bool { return c.Numeric() && !c.Index && !isPlainCount(c) })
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
	// Under a heading such as cens, 1 is as often the one as the other.
	if sense, _ := eventSense(c); len(events) > 1 || c.Values != nil && (sense < 0 || slices.Contains(c.Values, 2)) || c.Values == nil && eventCodes(c) == nil {
		advice := "write 1 where y was observed and 0 where it was not"
		if c.Values != nil {
			other := map[bool]int{true: 2}[slices.Contains(c.Values, 2)]
			advice = fmt.Sprintf("say which value means that y was observed, with --event '`%s`==1' or '`%[1]s`==%d'", c.Name, other)
		}
		return nil, g.choiceError("has a column %s that may mark values which are only limits, and does not say which way round; %s, or give --event none",
			value.Quote(c.Name), advice)
	}
	g.chosen, g.taken = g.chosen.With(Event, events[0]), append(g.taken, events[0])
	return []string{"that " + value.Quote(c.Name) + " says which values were observed"}, nil
}
