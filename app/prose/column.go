package prose

import (
	"math"
	"slices"
	"strconv"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
)

// Column writes the estimates of one quantity, as for several groups, in one format, so that the eye can run down them.
type Column struct {
	Value       func(float64) string // also for the ends of intervals
	hasDecimals bool                 // that are the same for all
}

// ColumnOf has the same decimals for all if they are about equally precise, and otherwise the same significant digits.
func ColumnOf(estimates []answer.Estimate) Column {
	const alike, leastDigits, mostDigits = 100, 3, 6
	var sizes, errors []float64
	digits, isOpen := leastDigits, false
	for _, e := range estimates {
		if !vector.IsFinite(e.Value) {
			continue
		}
		sizes = append(sizes, math.Abs(e.Value))
		if !(e.StdErr > 0) || math.IsInf(e.StdErr, 1) {
			continue
		}
		errors, digits = append(errors, e.StdErr), max(digits, power(max(math.Abs(e.Value), e.StdErr))-power(e.StdErr)+1)
		isOpen = isOpen || e.Low > 0 && e.Low < e.StdErr/10 // it would be written as 0
	}
	if errors != nil && !isOpen && slices.Max(errors) < alike*slices.Min(errors) || digits > mostDigits {
		// The largest error keeps two digits, and the smallest is at least 2 in the last place.
		return Column{WithUncertainty(slices.Max(sizes), min(slices.Max(errors), 5*slices.Min(errors))), true}
	}
	isPlain := !slices.ContainsFunc(sizes, func(size float64) bool { return size != 0 && (size < 1e-4 || size >= 1e6) })
	return Column{Value: significant(digits, isPlain)}
}

// Significant is as [Number], but keeps the zeros at the end.
func Significant(v float64, digits int) string { return significant(digits, true)(v) }

func significant(digits int, isPlain bool) func(float64) string {
	return func(v float64) string {
		switch {
		case v == 0 || !vector.IsFinite(v):
			return Number(v, digits)
		case !isPlain || math.Abs(v) < 1e-6 || math.Abs(v) >= 1e9:
			return strconv.FormatFloat(v, 'e', digits-1, 64)
		}
		v = Round(v, digits)
		return Fixed(v, max(0, digits-1-int(math.Floor(math.Log10(math.Abs(v))))))
	}
}

// PlusMinus writes a value and its uncertainty.
func (c Column) PlusMinus(value, uncertainty float64) string {
	if !(uncertainty > 0) || math.IsInf(uncertainty, 1) {
		return c.Value(value)
	}
	if !c.hasDecimals {
		return PlusMinus(value, uncertainty)
	}
	return c.Value(value) + " ± " + c.Value(uncertainty)
}

// Interval is as the function of that name.
func (c Column) Interval(e answer.Estimate) string { return interval(e, c.Value) }
