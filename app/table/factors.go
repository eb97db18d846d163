package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/lazy"
)

// MostLabels is the limit on the labels of a factor.
const MostLabels = 200

// IsFactor reports whether a column would be labels as an x. One of numbers with a few words among them is not.
func IsFactor(c *Column) bool {
	if c.Numeric() || c.Values == nil {
		return !c.Numeric()
	}
	first := ""
	for _, text := range c.Texts.All() {
		if value.IsLimit(text) || value.IsMissing(text) {
			continue
		}
		if first = cmp.Or(first, text); text != first {
			return true
		}
	}
	return false
}

// regressor is a column as an x, and what its values stand for. Labels are numbered in sorted order, so that the
// order of the rows does not matter.
func (t *Table) regressor(place int) (*Column, axis.Axis, error) {
	c := &t.Columns[place]
	switch {
	case c.Axis != nil:
		unit := time.Duration(c.Axis.Seconds()) * time.Second
		return c, axis.Axis{Unit: unit, Origin: c.Axis.Origin, Clock: c.Axis.Clock, Zones: c.Axis.Zones}, nil
	case !IsFactor(c):
		return c, axis.Axis{}, nil
	}
	coded, found, err := t.roleColumn(Role{Labels: true}, place, nil)
	if err != nil {
		return nil, axis.Axis{}, err
	}
	labels := slices.DeleteFunc(slices.Clone(found), isNoLabel)
	if err := t.checkLabels(c, len(labels), coded.Values); err != nil {
		return nil, axis.Axis{}, err
	}
	slices.SortFunc(labels, compareLabels)
	sorted := make([]int, len(found))
	for i, label := range found {
		sorted[i] = slices.Index(labels, label)
	}
	coded.Texts = c.Texts
	for row, code := range coded.Values {
		if coded.Values[row] = math.NaN(); code >= 0 && sorted[int(code)] >= 0 {
			coded.Values[row] = float64(sorted[int(code)])
		}
	}
	return coded, axis.Axis{Labels: labels}, nil
}

// Labels lists a factor's labels, in the order of their codes. It is nil for any other column.
func (t *Table) Labels(place int) []string {
	_, own, _ := t.regressor(place) // a column that cannot be a factor has none
	return own.Labels
}

// factors lists the columns of labels that could be x, for a y of numbers that has no other. Months, weekdays and
// many values that could not be read are passed over, since they stand for an order that a factor would lose.
func (g *guesser) factors() []int {
	const most, fewLabels = 8, 12
	if y := &g.Columns[g.chosen.Y]; !y.Numeric() || isDie(y, g.isNamed(g.chosen.Y)) {
		return nil
	}
	var found []int
	isWords := func(c *Column) bool {
		return !c.Numeric() && !c.Hidden && !c.Index && !namesRemarks(c) && !g.isAllLimits(c)
	}
	for _, place := range g.free(isWords) {
		labels, rows := g.Labels(place), g.Columns[place].Texts.Len()
		isTime := !slices.ContainsFunc(labels, func(label string) bool { return !namesStep(label) })
		isUnread := len(labels) > fewLabels && g.unread(place) != ""
		if labels != nil && !isTime && !isUnread && 2*len(labels) <= rows && 2*rows > g.Len() && len(found) < most {
			found = append(found, place)
		}
	}
	// Mice within diets are subjects, against whose spread the diets must be judged.
	return slices.DeleteFunc(slices.Clone(found), func(place int) bool {
		return slices.ContainsFunc(found, func(other int) bool { return g.isWithin(place, other) && !g.isWithin(other, place) })
	})
}

// isWithin reports whether the rows that share a label in one column share one in another.
func (t *Table) isWithin(inner, outer int) bool {
	seen := map[string]string{}
	for row, label := range t.Columns[inner].Texts.All() {
		around := t.Columns[outer].Texts.At(row)
		if known, ok := seen[label]; ok && known != around {
			return false
		}
		seen[label] = around
	}
	return true
}

func namesRemarks(c *Column) bool {
	return hasWord(c, strings.Fields("note notes comment comments remark remarks flag flags"))
}

var quarter = lazy.Regexp(`^Q[1-4]$`)

// namesStep reports whether a label is a step of the calendar.
func namesStep(label string) bool {
	return value.Month(label) > 0 || value.IsWeekday(label) || quarter().MatchString(label)
}

// chosenFactors lists the columns of labels that a choice takes as x.
func (t *Table) chosenFactors(choice Choice) []int {
	if t.columnsThat(IsFactor) == nil {
		return nil
	}
	var places []int
	for _, name := range choice.X {
		places = append(places, t.called(name)...)
	}
	if choice.X == nil {
		s, _ := t.Select(choice) // which has no x if it fails
		places = s.X
	}
	return slices.DeleteFunc(places, func(place int) bool { return !IsFactor(&t.Columns[place]) })
}

// isNoLabel knows fewer marks of a gap than a column of numbers does, since "none" and "-" are usual treatments.
func isNoLabel(text string) bool {
	return slices.Contains([]string{"NA", "N/A", "#N/A", "NaN", "NULL", undefined}, text)
}

func (t *Table) checkLabels(c *Column, labels int, codes []float64) error {
	rows := len(codes)
	for row, code := range codes {
		if math.IsNaN(code) || isNoLabel(c.Texts.At(row)) {
			rows--
		}
	}
	var problem string
	switch {
	case labels == 0:
		return t.noNumbers(c)
	case labels == 1:
		problem = "only one label"
	case labels == rows:
		problem = "a different label in every row"
	case labels > MostLabels:
		problem = fmt.Sprintf("%d labels, past the limit of %d", labels, MostLabels)
	default:
		return nil
	}
	return fmt.Errorf("%w. Nor can it be a factor, since it has %s", t.noNumbers(c), problem)
}

var leadingNumber = lazy.Regexp(`^(.*?)((?:^-)?\d+(?:\.\d+)?)`)

// compareLabels goes by the alphabet, but puts "plot 2" before "plot 10", and "<25" before "25-29" and ">35".
func compareLabels(a, b string) int {
	split := func(label string) (string, float64) {
		match := leadingNumber().FindStringSubmatch(label)
		if match == nil {
			return strings.ToLower(label), math.Inf(-1)
		}
		number, _ := strconv.ParseFloat(match[2], 64) // the pattern is that of a number
		if strings.ContainsAny(match[1], "<≤") {
			number = math.Nextafter(number, math.Inf(-1))
		}
		return strings.ToLower(strings.Trim(match[1], "<>≤≥= ")), number
	}
	wordsA, numberA := split(a)
	wordsB, numberB := split(b)
	return cmp.Or(cmp.Compare(wordsA, wordsB), cmp.Compare(numberA, numberB), cmp.Compare(a, b))
}

// factorCall is the expression that takes a column's numbers for labels.
var factorCall = lazy.Regexp(`^(?:as\.)?factor\((.+)\)$`)

// asLabels gives each cell of a column as a word, so that one such as WT stands beside the numbers.
func (t *Table) asLabels(expression string, c *Column) Column {
	labelled := Column{Name: expression, Kind: KindText, Expressions: []string{expression}, Ambiguity: c.Ambiguity}
	for row := range t.Len() {
		cell := c.Cell(row)
		// A number that has no value was marked as missing.
		_, notNumber := strconv.ParseFloat(cell, 64)
		isGap := c.Numeric() && math.IsNaN(c.Values[row]) && (notNumber == nil || value.IsMissing(cell) && !strings.EqualFold(cell, "none"))
		if cell != "" && !isGap {
			labelled.Texts.Add(row, cell)
		}
	}
	return labelled
}
