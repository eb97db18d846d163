// Package sample tallies a column of values whose order means nothing: how often each occurs, how they were rounded,
// and which are only limits. It knows no family of distributions.
package sample

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// CountRole is that of the column of a frequency table which says how many values each row stands for.
const CountRole registry.Role = "count"

// WidthRole is that of the width of the classes whose middles the values are. It is the same in every row.
const WidthRole registry.Role = "width"

// Tally is distinct values in ascending order, with how often each occurs.
type Tally struct {
	Values, Counts []float64
}

// Total is the number of values.
func (t Tally) Total() float64 { return floats.Sum(t.Counts) }

// Sample is some values, tallied. It never changes.
type Sample struct {
	Measured Tally
	// Below and Above are the limits that the other values are past.
	Below, Above Tally
	// Step is that to which the values were rounded. It is tiny, and never 0, if they show no rounding.
	Step float64
	// Whole says that every value is a whole number, and none is negative.
	Whole bool
	// Sketch takes each limit for a value.
	Sketch

	unit float64 // the Spread of all the groups together, so that they agree on which cells are narrow
}

// Size is the number of values in some data, which is not that of the rows if they are a frequency table.
func Size(data *registry.Data) int {
	if counts, has := data.Roles[CountRole]; has {
		return int(floats.Sum(counts.Values))
	}
	return data.Len()
}

// Times is how many values a row stands for.
func Times(data *registry.Data, row int) int {
	if counts, has := data.Roles[CountRole]; has {
		return int(counts.Values[row])
	}
	return 1
}

// Of tallies all the rows of some data. The error says why they can have no distribution.
func Of(data *registry.Data) (*Sample, error) {
	type key struct{}
	s := registry.Shared(data, key{}, func() *Sample { return tallyAll(data) })
	name := cmp.Or(data.YName, "y")
	switch {
	case s.Measured.Total() < 2 && censor.Any(data):
		return nil, fmt.Errorf("a distribution needs at least 2 values that were measured, and the rest of %s are only limits", name)
	case s.Measured.Total() < 2:
		return nil, errors.New("a distribution needs at least 2 values")
	case s.Min == s.Max:
		return nil, fmt.Errorf("every value of %s is %g, so it has no distribution to find", name, s.Min)
	}
	return s, nil
}

// Groups has a sample for each of the data's groups, or the whole if they have none. All have the rounding of the whole.
func Groups(data *registry.Data) ([]*Sample, error) {
	whole, err := Of(data)
	if err != nil || data.Groups == nil {
		return []*Sample{whole}, err
	}
	type key struct{}
	groups := registry.Shared(data, key{}, func() (groups []*Sample) {
		for _, rows := range data.GroupRows() {
			own := &Sample{Step: whole.Step, Whole: whole.Whole, unit: whole.unit}
			own.fill(bySide(data.Subset(rows)))
			groups = append(groups, own)
		}
		return groups
	})
	if at := slices.IndexFunc(groups, func(s *Sample) bool { return s.Size() == 0 }); at >= 0 {
		return nil, fmt.Errorf("group %q has no values", data.Groups[at])
	}
	return groups, nil
}

// sides has a tally for each [censor.Side].
type sides [censor.AtLeast + 1]Tally

func tallyAll(data *registry.Data) *Sample {
	s, tallies := &Sample{Whole: true}, bySide(data)
	if tallies[censor.Measured].Values == nil {
		return s
	}
	for _, t := range tallies {
		s.Whole = s.Whole && !slices.ContainsFunc(t.Values, func(v float64) bool { return v < 0 || !isWhole(v) })
	}
	s.unit = SketchOf(merged(tallies[:]...), 0).Spread
	if widths, isGiven := data.Roles[WidthRole]; isGiven {
		s.Step = widths.Values[0]
	} else {
		s.Step = step(tallies[censor.Measured], s.unit)
	}
	s.fill(tallies)
	return s
}

// fill moves each limit to the edge of its cell, where that matters: a count of more than 5 is past 5½.
func (s *Sample) fill(tallies sides) {
	s.Sketch = SketchOf(merged(tallies[:]...), s.Step)
	halves := [...]float64{censor.Below: -0.5, censor.AtMost: 0.5, censor.Above: 0.5, censor.AtLeast: -0.5}
	for side := censor.Below; side <= censor.AtLeast; side++ {
		for i, limit := range tallies[side].Values {
			if onGrid := len(tallies[censor.Measured].Values) > 0 && isMultiple(limit-tallies[censor.Measured].Values[0], s.Step); onGrid && !s.Narrow(limit) {
				tallies[side].Values[i] += halves[side] * s.Step
			}
		}
	}
	s.Measured = tallies[censor.Measured]
	s.Below = merged(tallies[censor.Below], tallies[censor.AtMost])
	s.Above = merged(tallies[censor.Above], tallies[censor.AtLeast])
}

func bySide(data *registry.Data) (tallies sides) {
	if _, isTable := data.Roles[CountRole]; !isTable && !censor.Any(data) {
		tallies[censor.Measured] = tally(slices.Clone(data.Y), nil)
		return tallies
	}
	for row, y := range data.Y {
		if count, t := float64(Times(data, row)), &tallies[censor.At(data, row)]; count > 0 {
			t.Values, t.Counts = append(t.Values, y), append(t.Counts, count)
		}
	}
	for side, t := range tallies {
		tallies[side] = tally(t.Values, t.Counts)
	}
	return tallies
}

// tally sorts values, whose memory it takes over, and joins those that differ only as 460 and 459.99999999999994 do.
// Nil counts are all 1.
func tally(values, counts []float64) Tally {
	const roundingError = 1e-15
	order := make([]int, len(counts))
	if counts == nil {
		slices.Sort(values)
	} else {
		floats.Argsort(values, order)
	}
	t := Tally{Values: values[:0], Counts: make([]float64, 0, len(values))}
	for i, v := range values {
		count := 1.0
		if counts != nil {
			count = counts[order[i]]
		}
		if last := len(t.Values) - 1; last >= 0 && v-t.Values[last] <= roundingError*math.Abs(v) {
			t.Counts[last] += count
		} else {
			t.Values, t.Counts = append(t.Values, v), append(t.Counts, count)
		}
	}
	return t
}

func merged(tallies ...Tally) (all Tally) {
	tallies = slices.DeleteFunc(slices.Clone(tallies), func(t Tally) bool { return len(t.Values) == 0 })
	if len(tallies) == 1 {
		return tallies[0]
	}
	for _, t := range tallies {
		all.Values, all.Counts = append(all.Values, t.Values...), append(all.Counts, t.Counts...)
	}
	return tally(all.Values, all.Counts)
}

// All tallies the limits with the values.
func (s *Sample) All() Tally { return merged(s.Measured, s.Below, s.Above) }

// Size is the number of values, limits included.
func (s *Sample) Size() float64 { return s.Measured.Total() + s.Below.Total() + s.Above.Total() }

// HasLimits reports whether some values were not measured.
func (s *Sample) HasLimits() bool { return len(s.Below.Values)+len(s.Above.Values) > 0 }

// Narrow reports whether the cell that a value was rounded from is so narrow that its chance is its width times the
// density. Near zero it is not, since a density may have no bound there.
func (s *Sample) Narrow(value float64) bool {
	const share = 0.02
	return s.Step <= share*s.unit && s.Step <= share*math.Abs(value)
}

// LooksCounted reports whether the values are more likely counts than measurements that are written with no decimals:
// they come near zero, or scatter not much more than counts must.
func (s *Sample) LooksCounted() bool {
	const nearZero, overdispersed = 2, 10
	return s.Whole && s.Step == 1 && (s.Min <= nearZero || s.SD*s.SD <= overdispersed*s.Mean)
}

// AreLives reports whether the values look like those of a life test, in which some parts still ran at its end.
func (s *Sample) AreLives() bool { return s.Min > 0 && len(s.Above.Values) > 0 && !s.LooksCounted() }
