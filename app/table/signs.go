package table

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/value"
)

// The signs by which the guess passes over a column.

// isSettings reports whether a column is the values in a list of settings beside the table: it has no name,
// labels on its left, nothing on its right, and cells that are not numbers.
func (g *guesser) isSettings(i int) bool {
	if i == 0 || i+1 == len(g.Columns) || g.isNamed(i) || !slices.ContainsFunc(g.Columns[i].Values, math.IsNaN) {
		return false
	}
	labels, gap := &g.Columns[i-1], &g.Columns[i+1]
	return !labels.Numeric() && labels.Texts.Len() > 0 && gap.Values == nil && 2*gap.Texts.Len() < g.Len()
}

// isFlag reports whether a column only puts the rows in two classes.
func (g *guesser) isFlag(place int) bool {
	c := &g.Columns[place]
	isSwitch := design.IsWholeWithin(c.Values, 0, 1) || c.Unit == "" && !namesSetting(c)
	return g.isNamed(place) && isSwitch && c.Symbols() != nil && c.Repeats()
}

// isLog reports whether a column is a clock that the rows follow.
func isLog(c *Column) bool { return namesClock(c) && design.IsOrdered(c.Values) }

// isStatus reports whether a column is a flag that stays on or off for long, in a log that has readings after it.
func (g *guesser) isStatus(place int, compared []int) bool {
	c := &g.Columns[place]
	isOutcome := hasWord(c, successWords)
	return isLog(&g.Columns[compared[0]]) && place != compared[len(compared)-1] && !isOutcome && g.isFlag(place) && design.ChangesSeldom(c.Values)
}

// isSecondClock reports whether a column keeps the same time as one that is compared before it.
func (g *guesser) isSecondClock(place int, compared []int) bool {
	c := &g.Columns[place]
	hasTimeUnit := slices.Contains(timeUnits, c.Unit)
	if !namesClock(c) && !hasTimeUnit {
		return false
	}
	return slices.ContainsFunc(compared[:slices.Index(compared, place)], func(other int) bool {
		first := &g.Columns[other]
		return (namesClock(first) || slices.Contains(timeUnits, first.Unit)) && design.KeepPace(first.Values, c.Values)
	})
}

// isTotal reports whether a column holds the totals of which another counts the successes.
func (g *guesser) isTotal(place int, compared []int) bool {
	if c := &g.Columns[place]; g.lacksX() && place == compared[0] && value.IsMonotonic(c.Values) { // n is a size that was set
		return false
	}
	return slices.ContainsFunc(compared, func(other int) bool {
		isNext := other == place+1 && place != compared[0]
		isX := other == compared[0] || namesSetting(&g.Columns[other])
		return (!isX || hasWord(&g.Columns[other], successWords)) && g.bounds(place, other, isNext)
	})
}

func (g *guesser) isTotalOfY(place int) bool {
	return !slices.Contains(g.chosen.X, place) && g.bounds(place, g.chosen.Y, place+1 == g.chosen.Y)
}

// bounds reports whether one column of counts is never below another, and their headings suit totals and successes.
// Of neighbours, one heading is enough.
func (g *guesser) bounds(total, part int, areNeighbours bool) bool {
	totals, parts := &g.Columns[total], &g.Columns[part]
	isNamed := hasWord(totals, totalWords) && !hasWord(totals, successWords) ||
		areNeighbours && hasWord(parts, successWords) && !hasWord(totals, successWords) && !namesSetting(totals)
	if total == part || !isNamed || totals.Unit != "" || totals.Kind != KindNumber || parts.Kind != KindNumber {
		return false
	}
	for row, n := range totals.Values {
		if parts.Values[row] > n {
			return false
		}
	}
	isOutcome := !hasWord(totals, totalWords) && design.IsWholeWithin(parts.Values, 0, 1)
	return !isOutcome && design.IsWholeWithin(totals.Values, 0, math.Inf(1)) && design.IsWholeWithin(parts.Values, 0, math.Inf(1))
}

// isPartOfDate reports whether a column is the months or days after a column of years, or is those years and
// is followed by the whole date as a fraction.
func (g *guesser) isPartOfDate(place int) bool {
	const mostParts = 3
	holds := func(at int, low, high float64) bool {
		return at < len(g.Columns) && g.Columns[at].Kind == KindNumber && design.IsWholeWithin(g.Columns[at].Values, low, high)
	}
	for year := max(0, place-mostParts+1); year <= place; year++ {
		years := g.Columns[year].Values
		if !holds(year, 1500, 2500) || !holds(year+1, 1, 12) || !design.IsFixedInSweeps(years, g.Columns[year+1].Values) {
			continue
		}
		after := year + 2
		if holds(after, 1, 31) && design.IsFixedInSweeps(g.Columns[year+1].Values, g.Columns[after].Values) {
			after++
		}
		isWithinYear := func(whole, date float64) bool { return whole == math.Floor(date) }
		hasWhole := after < len(g.Columns) && slices.EqualFunc(years, g.Columns[after].Values, isWithinYear)
		return place < after && (place > year || hasWhole)
	}
	return false
}

// isCounter reports whether a column only counts the rows, or the repeats, beside another that was set.
func (g *guesser) isCounter(place int, compared []int) bool {
	c := &g.Columns[place]
	if !g.isNamed(place) || c.Unit != "" || namesSetting(c) || !design.Counts(c.Values) {
		return false
	}
	return slices.ContainsFunc(compared, func(other int) bool {
		rival := &g.Columns[other]
		if other == place {
			return false
		} else if !c.Counts() { // it starts again: at each level of a quantity, or for each of some subjects
			return namesSetting(rival) || rival.Unit != "" && design.HasLevels(rival.Values)
		}
		return namesSetting(rival) || design.WasSet(rival.Values)
	})
}

// tellsSeriesApart reports whether a column changes only where another starts its sweep again, as a subject's
// number and weight do.
func (g *guesser) tellsSeriesApart(place int, compared []int) bool {
	return g.isNamed(place) && slices.ContainsFunc(compared, func(other int) bool {
		return other != place && design.IsFixedInSweeps(g.Columns[place].Values, g.Columns[other].Values)
	})
}
