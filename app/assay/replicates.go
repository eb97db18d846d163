package assay

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// How many times one reading is another.
const (
	loose = 1.25 // for replicates
	gross = 2
)

// checkUnheaded refuses columns of numbers of which one may be something other than a replicate. Nothing in a column
// tells a dilution from a sample's number or a volume, so it is never taken for one.
func checkUnheaded(columns [][]string) error {
	for _, isSuspect := range []func(own []string, others [][]string) bool{looksChosen, disagrees} {
		for i, own := range columns {
			if others := slices.Delete(slices.Clone(columns), i, i+1); len(others) > 0 && isSuspect(own, others) {
				first := own[slices.IndexFunc(own, func(cell string) bool { return cell != "" })]
				return fmt.Errorf("the column that starts with %.30s may be dilutions, names or readings; copy the headings too, "+
					"such as Sample, Dilution and OD, or write a dilution as 1:10", first)
			}
		}
	}
	return nil
}

// looksChosen reports whether a column has round numbers, such as somebody would choose, and does not keep to the others.
// The rounder it is than they are, the less it may stray.
func looksChosen(own []string, others [][]string) bool {
	const tellingDigits = 3 // a reading ends in so many zeros one time in a thousand
	numbers := numbersIn([][]string{own})
	if len(numbers) == 0 || slices.ContainsFunc(own, func(cell string) bool { return cell != "" && !value.IsMissing(cell) && !isRound(cell) }) {
		return false
	}
	rounder, fewerDigits, furthest := 0, 0, 0.0
	for row, cell := range own {
		digits, nearest := 0, math.Inf(1)
		for _, other := range others {
			if ratio := ratioOf(cell, other[row]); !math.IsNaN(ratio) {
				digits, nearest = max(digits, digitsOf(other[row])), min(nearest, ratio)
			}
		}
		if digits == 0 { // there is nothing to set it against
			continue
		}
		fewerDigits, furthest = fewerDigits+digits-digitsOf(cell), max(furthest, nearest)
		if digitsOf(cell) < digits {
			rounder++
		}
	}
	isConstant := len(numbers) > 1 && slices.Min(numbers) == slices.Max(numbers)
	isRounder := 2*rounder > len(numbers)
	return furthest > gross || len(numbers) > 2 && runsOn(numbers) || isRounder && (furthest > loose || isConstant || fewerDigits >= tellingDigits)
}

// disagrees reports whether a column is far from some other in most rows. Readings of next to nothing may differ by
// any ratio.
func disagrees(own []string, others [][]string) bool {
	const nothing = 0.02 // of the largest reading
	largest := slices.Max(append(numbersIn(append([][]string{own}, others...)), 0))
	return slices.ContainsFunc(others, func(other []string) bool {
		far, both := 0, 0
		for row, cell := range own {
			ratio := ratioOf(cell, other[row])
			if !math.IsNaN(ratio) {
				both++
			}
			if ratio > gross && math.Abs(numberOf(cell)-numberOf(other[row])) > nothing*largest {
				far++
			}
		}
		return 2*far > both
	})
}

// numberOf is a cell's number or limit, or else NaN.
func numberOf(cell string) float64 {
	if limit, ok := value.ReadLimit(cell, '.'); ok {
		return limit.Value
	}
	return value.ReadNumber(cell, '.').Value
}

// ratioOf is the larger of two cells over the smaller, or NaN if either has no number.
func ratioOf(first, second string) float64 {
	a, b := numberOf(first), numberOf(second)
	if a == b {
		return 1
	}
	return 1 + math.Abs(a-b)/min(math.Abs(a), math.Abs(b))
}

// isRound reports whether a cell could be a dilution or a sample's number, as 2.5, 101, 12800 and 0.01 could.
func isRound(cell string) bool {
	const mostDigits, slack = 3, 1e-9
	number := value.ReadNumber(cell, '.')
	factor := max(number.Value, 1/number.Value)
	isWholeOrHalf := math.Abs(2*factor-math.Round(2*factor)) < slack*factor
	return number.IsBare() && number.Value > 0 && isWholeOrHalf && digitsOf(fmt.Sprint(number.Value)) <= mostDigits
}

// digitsOf counts the significant digits of a number as it is written, which are at least 1.
func digitsOf(cell string) int {
	cell, _, _ = strings.Cut(strings.ToLower(cell), "e")
	digits := strings.TrimLeft(strings.Join(digitRun().FindAllString(cell, -1), ""), "0")
	if !strings.ContainsAny(cell, ".,") {
		digits = strings.TrimRight(digits, "0")
	}
	return max(1, len(digits))
}
