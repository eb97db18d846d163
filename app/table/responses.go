package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// Outcomes returns the two words that a curve's y holds in place of numbers, as 0 and 1, or else nil.
func (t *Table) Outcomes(s Selection) []string {
	if s.Sequence {
		return nil
	}
	if words := t.wordsOfY(s); len(words) <= 2 && !t.areLimits(words) {
		return symbols.Order(words)
	}
	return nil
}

// wordsOfY lists the first few different words in y and its replicates, or none if any of them has a number.
func (t *Table) wordsOfY(s Selection) []string {
	const most = 4
	var words []string
	for _, place := range s.AllY() {
		if t.Columns[place].Values != nil {
			return nil
		}
		for _, word := range t.Columns[place].Words(most) {
			if !slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(other, word) }) {
				words = append(words, word)
			}
		}
	}
	return words[:min(len(words), most)]
}

// responses returns y and its replicates as columns that have values, or the reason why they cannot be one y.
func (t *Table) responses(s Selection) ([]*Column, error) {
	outcomes := t.Outcomes(s)
	first := &t.Columns[s.Y]
	var ys []*Column
	for _, place := range s.AllY() {
		c := &t.Columns[place]
		name := value.Quote(c.Name)
		switch {
		case outcomes != nil && s.Has(OutOf):
			return nil, fmt.Errorf("%s holds words, not counts of successes, so it takes no totals", name)
		case outcomes != nil:
			c = t.coded(c, outcomes)
		case c.Values == nil && c.Repeats():
			const problem = "%s holds words such as %s, and a y of words must have just two"
			return nil, fmt.Errorf(problem, name, list(quoteAll(c.Words(3))))
		case c.Values == nil:
			return nil, t.noNumbers(c)
		case len(s.Replicates) > 0 && c.Axis != nil:
			return nil, fmt.Errorf("%s holds dates or times, which cannot be replicates", name)
		case !s.Series && c.Unit != first.Unit && value.IsUnit(c.Unit) && value.IsUnit(first.Unit):
			return nil, fmt.Errorf("%s is in %s, and its replicate %s in %s", value.Quote(first.Name), first.Unit, name, c.Unit)
		}
		ys = append(ys, c)
	}
	return ys, nil
}

// withoutUntried is a column of totals with no value where there were no trials, since 0 out of 0 says nothing.
func withoutUntried(totals *Column, successes []*Column) *Column {
	if !slices.Contains(totals.Values, 0) {
		return totals
	}
	tried := &Column{Name: totals.Name, Values: slices.Clone(totals.Values)}
	for row, total := range totals.Values {
		text := totals.Texts.At(row)
		if total == 0 && !slices.ContainsFunc(successes, func(c *Column) bool { return math.Abs(c.Values[row]) > 0 }) {
			tried.Values[row], text = math.NaN(), "0"
		}
		if text != "" {
			tried.Texts.Add(row, text)
		}
	}
	return tried
}

// storeTotals turns the successes in d.Y into shares of their totals.
func storeTotals(d *registry.Data, totals []float64) error {
	isCount := func(v float64) bool { return v >= 0 && v == math.Trunc(v) }
	shares := make([]float64, len(d.Y))
	for i, successes := range d.Y {
		total := totals[i]
		var problem string
		switch {
		case !isCount(total):
			problem = "a total must be a whole number, and not negative"
		case !isCount(successes):
			problem = "successes must be counted in whole numbers, and not negative"
		case successes > total:
			problem = "there cannot be more successes than their total"
		default:
			shares[i] = successes / total
			continue
		}
		return fmt.Errorf("line %d has %s out of %s; %s", d.Lines[i], tree.Decimal(successes), tree.Decimal(total), problem)
	}
	d.Y, d.OutOf = shares, totals
	return nil
}
