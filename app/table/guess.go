package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

// guesser fills in the x and y that a user has not named.
type guesser struct {
	*Table
	chosen   Selection
	taken    []int    // columns that are spoken for
	declined []string // roles that no column is to be guessed for
	byRow    bool     // the user asked for the row number as x
}

func (g *guesser) lacksX() bool {
	return len(g.chosen.X) == 0 && !g.byRow && !g.chosen.Sequence && !g.chosen.Sample
}
func (g *guesser) lacksY() bool { return g.chosen.Y == None }

// free lists the columns that are not spoken for, and match.
func (g *guesser) free(match func(*Column) bool) []int {
	return slices.DeleteFunc(g.columnsThat(match), func(i int) bool { return slices.Contains(g.taken, i) })
}

func (g *guesser) guess() error {
	lackedX, lackedY := g.lacksX(), g.lacksY()
	if !lackedX && !lackedY {
		return nil
	}
	s := &g.chosen
	all := g.free(func(c *Column) bool { return c.Values != nil && !c.Index && (c.Numeric() || !isSparse(c)) })
	fit := g.narrow(all)
	x := None
	if lackedX {
		x = g.setColumn(fit)
	}
	if lackedY {
		if s.Y = g.guessY(fit, x); s.Y == None {
			return fmt.Errorf("%s has no column of numbers left to take as y", g.Name)
		}
	}
	if lackedX {
		others := slices.DeleteFunc(slices.Clone(fit), func(i int) bool { return i == s.Y })
		if len(others) == 0 {
			x = None
		} else if x == None {
			x = others[0]
		}
		if x == None {
			s.X = g.factors()
		}
		if s.Sequence = s.X == nil && g.isSequence(x); !s.Sequence && x != None {
			s.X = []int{x}
		}
	}
	g.explain(all, lackedX, lackedY)
	if lackedX && lackedY && len(s.X) == 0 && !s.Sequence {
		return g.checkUnread()
	}
	return nil
}

// narrow passes over the columns that are unlikely to be x or y, as long as enough others remain.
func (g *guesser) narrow(columns []int) []int {
	needed := 1
	if g.lacksX() && g.lacksY() {
		needed = 2
	}
	passOver := func(unfit func(place int) bool) {
		for i := len(columns) - 1; i >= 0 && len(columns) > needed; i-- {
			if place := columns[i]; !g.isHeaded(place, "x") && !g.isHeaded(place, "y") && unfit(place) {
				columns = slices.Delete(columns, i, i+1)
			}
		}
	}
	columns = g.withoutHidden(columns, needed)
	passOver(func(i int) bool { return !g.Columns[i].Numeric() })
	passOver(func(i int) bool { return isSparse(&g.Columns[i]) })
	passOver(g.isSettings)
	passOver(func(i int) bool { return namesErrors(&g.Columns[i]) })
	passOver(func(i int) bool {
		return namesErrorsOf(&g.Columns[i], &g.Columns[slices.Concat(g.chosen.X, columns)[0]])
	})
	passOver(func(i int) bool { return design.IsConstant(g.Columns[i].Values) })
	passOver(func(i int) bool { return isNamedLabel(&g.Columns[i]) })
	for g.lacksX() && len(columns) > needed && !g.isHeaded(columns[0], "x") && !g.isHeaded(columns[0], "y") && g.isFlag(columns[0]) {
		columns = columns[1:]
	}
	passOver(g.isPartOfDate)

	// The remaining signs compare columns in pairs, and x and y are seldom far to the right.
	const mostCompared = 16
	compared := slices.Concat(g.chosen.X, columns[:min(len(columns), mostCompared)])
	passOver(func(i int) bool { return slices.Contains(compared, i) && g.isSecondClock(i, compared) })
	passOver(func(i int) bool { return slices.Contains(compared, i) && g.isStatus(i, compared) })
	passOver(func(i int) bool { return slices.Contains(compared, i) && g.isTotal(i, compared) })
	compared = slices.Concat(g.chosen.X, columns[:min(len(columns), mostCompared)])
	passOver(func(i int) bool { return slices.Contains(compared, i) && g.isCounter(i, compared) })
	compared = slices.Concat(g.chosen.X, columns[:min(len(columns), mostCompared)])
	passOver(func(i int) bool { return slices.Contains(compared, i) && g.tellsSeriesApart(i, compared) })
	return columns
}

// withoutHidden drops the columns that a spreadsheet hides, but for those without which too few would remain.
func (g *guesser) withoutHidden(columns []int, needed int) []int {
	shown := slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return g.Columns[i].Hidden })
	if g.lacksY() && len(shown) < len(columns) && g.wordsAsY(shown) != None {
		return shown
	}
	for _, place := range columns {
		if len(shown) < needed && g.Columns[place].Hidden {
			shown = append(shown, place)
		}
	}
	slices.Sort(shown)
	return shown
}

// isHeaded reports whether a column has a name, perhaps with a number or a unit after it.
func (g *guesser) isHeaded(place int, name string) bool {
	c := &g.Columns[place]
	return strings.EqualFold(strings.TrimRight(layout.BareName(c.Name), "0123456789"), name) || slices.Contains(c.Aliases, name)
}

func (g *guesser) isNamed(place int) bool { return g.Columns[place].Name != layout.Unnamed(place) }

// setColumn is the column that shows itself to be the quantity that was set, or None if order must decide.
func (g *guesser) setColumn(columns []int) int {
	if at := slices.IndexFunc(columns, func(i int) bool { return g.isHeaded(i, "x") }); at >= 0 {
		return columns[at]
	}
	if len(columns) < 2 || !g.isNamed(columns[0]) {
		return None
	}
	first := &g.Columns[columns[0]]
	isPair := len(columns) == 2
	if first.Kind == KindTime || design.WasSet(first.Values) {
		return None
	}
	if isPair && g.isFlag(columns[0]) && namesSetting(&g.Columns[columns[1]]) && !namesSetting(first) {
		return columns[1]
	}
	isOrdered := design.IsOrdered(first.Values)
	if second := &g.Columns[columns[1]]; isPair && !isOrdered && !namesSetting(first) && isLog(second) {
		return columns[1]
	}
	for _, place := range columns[1:] {
		c := &g.Columns[place]
		// The more that the first looks like an x, the more it takes to displace it.
		isLikelier := namesSetting(c) || !isOrdered && (isPair || c.Unit != "")
		if namesSetting(first) {
			isLikelier = namesSetting(c) && isPair && (!isOrdered || namesTime(c) && !namesTime(first))
		}
		if isLikelier && !g.isHeaded(place, "y") && design.WasSet(c.Values) {
			return place
		}
	}
	return None
}

// guessY chooses among some columns, one of which is to be x. That one is given, if it is known.
func (g *guesser) guessY(columns []int, x int) int {
	if words := g.wordsAsY(columns); words != None {
		return words
	}
	if at := slices.IndexFunc(columns, func(i int) bool { return g.isHeaded(i, "y") }); at >= 0 {
		return columns[at]
	}
	others := slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return i == x })
	isNumber := func(i int) bool { return g.Columns[i].Kind != KindTime }
	if g.lacksX() && x == None && len(others) > 1 {
		if slices.ContainsFunc(others[1:], isNumber) || !isNumber(others[0]) { // a date is x, wherever it stands
			others = others[1:]
		}
	}
	isMeasured := func(i int) bool { return isNumber(i) && (!g.isNamed(i) || !design.IsBalanced(g.Columns[i].Values)) }
	for _, suits := range []func(int) bool{isMeasured, isNumber} {
		if at := slices.IndexFunc(others, suits); at >= 0 {
			return others[at]
		}
	}
	if len(others) > 0 {
		return others[0]
	} else if len(columns) > 0 {
		return columns[0]
	}
	return None
}

// wordsAsY is a column of words that is y, or None: tosses, perhaps numbered, or outcomes after their only x.
func (g *guesser) wordsAsY(numbers []int) int {
	if len(numbers) > 1 || len(numbers) == 1 && !g.lacksX() && !g.chosen.Sequence {
		return None
	}
	words := g.free(func(c *Column) bool { return !c.Numeric() && !c.Hidden && !g.isAllLimits(c) })
	onlyCounted := len(numbers) == 0 || g.Columns[numbers[0]].Counts()
	for _, place := range words {
		pair := g.Columns[place].Symbols()
		if pair != nil && (onlyCounted || place > numbers[0] && symbols.AreOutcomes(pair)) {
			return place
		}
	}
	for _, place := range words {
		if c := &g.Columns[place]; onlyCounted && (c.Repeats() || g.chosen.Sequence && c.Alphabet() != nil) {
			return place
		}
	}
	return None
}

// isSequence reports whether y is a sequence, given the column that would otherwise be x, or None.
func (g *guesser) isSequence(x int) bool {
	s, y := g.chosen, &g.Columns[g.chosen.Y]
	if len(s.Used()) > 1 {
		return false
	}
	isCounted := x == None || g.Columns[x].Counts() && !namesSetting(&g.Columns[x])
	if g.isAllLimits(y) {
		return false
	} else if y.Values == nil {
		isPair := y.Symbols() != nil
		return isPair && isCounted || !isPair && y.Repeats()
	}
	return x == None && (y.Symbols() != nil || isDie(y, g.isNamed(s.Y)))
}

// explain says what was guessed, unless the columns are in their order and the only ones but error bars.
func (g *guesser) explain(candidates []int, lackedX, lackedY bool) {
	s := &g.chosen
	var guessed []int
	var parts []string
	if lackedX && len(s.X) > 0 {
		guessed = append(guessed, s.X...)
		parts = append(parts, list(convert.Each(s.X, func(i int) string { return value.Quote(g.Columns[i].Name) }))+" as x")
	}
	if lackedY {
		guessed = append(guessed, s.Y)
		parts = append(parts, value.Quote(g.Columns[s.Y].Name)+" as y")
	}
	hadChoice := slices.ContainsFunc(candidates, func(i int) bool {
		return !slices.Contains(guessed, i) && !namesErrors(&g.Columns[i])
	})
	if len(parts) > 0 && !s.Sequence && (hadChoice || !slices.IsSorted(guessed)) {
		s.Guess = "Pith guessed " + strings.Join(parts, " and ") + "."
		if total := slices.IndexFunc(candidates, g.isTotalOfY); lackedY && total >= 0 && !s.Has(OutOf) {
			s.Guess += " If y counts successes, " + value.Quote(g.Columns[candidates[total]].Name) + " may be what it is out of."
		}
	}
}

// checkUnread refuses to fit against the row number if that is only because a column could not be read.
func (g *guesser) checkUnread() error {
	y := g.chosen.Y
	for i := range g.Columns {
		if why := g.unread(i); why != "" && i != y && !slices.Contains(g.taken, i) {
			const advice = "%s: %s; correct it, or choose %s as y to fit it against the row number"
			message := fmt.Sprintf(advice, g.Name, why, value.Quote(g.Columns[y].Name))
			return &UnreadError{Y: strconv.Itoa(y + 1), message: message}
		}
	}
	return nil
}

// isSparse reports whether the column has one value, or values and limits in under a tenth of its rows.
func isSparse(c *Column) bool {
	count := 0
	for _, text := range c.Texts.All() {
		if c.Numeric() && value.IsLimit(text) {
			count++
		}
	}
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			if count++; count > 1 && 10*count >= len(c.Values) {
				return false
			}
		}
	}
	return true
}
