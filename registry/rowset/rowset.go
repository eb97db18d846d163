// Package rowset chooses, orders and gathers the rows of columns of numbers.
package rowset

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Gather returns the values at some rows. A column that is nil, as absent error bars are, stays nil.
func Gather[T any, Row int | int32](column []T, rows []Row) []T {
	if column == nil {
		return nil
	}
	gathered := make([]T, len(rows))
	for i, row := range rows {
		gathered[i] = column[row]
	}
	return gathered
}

// Even picks evenly spaced rows out of n, the first and last among them. It picks all if they are no more than most.
func Even(n, most int) []int32 {
	rows := make([]int32, min(n, most))
	for i := range rows {
		rows[i] = int32(int64(i) * int64(n-1) / int64(max(1, len(rows)-1)))
	}
	return rows
}

// Stratified picks one row out of each of count equal stretches of n rows, so that no wave keeps time with them. The
// first and last are among them, and the choice is always the same.
func Stratified(n, count int) []int32 {
	rows, random := Even(n, count), rand.New(rand.NewPCG(1, 1))
	for i := len(rows) - 2; i > 0; i-- {
		rows[i] -= random.Int32N(rows[i] - rows[i-1])
	}
	return rows
}

// Every returns the first value of each column, and one in every stride after it.
func Every(stride int, columns ...[]float64) [][]float64 {
	thinned := make([][]float64, len(columns))
	for j, column := range columns {
		thinned[j] = make([]float64, 0, len(column)/stride+1)
		for i := 0; i < len(column); i += stride {
			thinned[j] = append(thinned[j], column[i])
		}
	}
	return thinned
}

// Thin returns no more than about most rows of some columns, at even steps.
func Thin(columns [][]float64, most int) [][]float64 {
	if len(columns) == 0 {
		return nil
	}
	return Every(len(columns[0])/most+1, columns...)
}

// Order lists the rows in ascending order of group and then of x, or returns nil if they are in it. groups may be nil.
func Order(x, groups []float64) []int32 {
	if groups == nil && slices.IsSorted(x) {
		return nil
	}
	rows := Even(len(x), len(x))
	order := func(a, b int32) int {
		if groups != nil && groups[a] != groups[b] {
			return cmp.Compare(groups[a], groups[b])
		}
		return cmp.Or(cmp.Compare(x[a], x[b]), cmp.Compare(a, b))
	}
	if slices.IsSortedFunc(rows, order) {
		return nil
	}
	if groups != nil || !countingSort(rows, x) {
		slices.SortFunc(rows, order)
	}
	return rows
}

// countingSort fills in the order in linear time if x has few values, as in a repeated sweep. Otherwise it leaves
// the rows alone, and returns false.
func countingSort(rows []int32, x []float64) bool {
	const mostLevels = 4096
	places := map[float64]int{} // first the rows at each level, and then where its next row goes
	for _, level := range x {
		places[level]++
		if len(places) > mostLevels || math.IsNaN(level) {
			return false
		}
	}
	start := 0
	for _, level := range slices.Sorted(maps.Keys(places)) {
		places[level], start = start, start+places[level]
	}
	for row, level := range x {
		rows[places[level]] = int32(row)
		places[level]++
	}
	return true
}

// Distinct counts the different rows of some columns, stopping at enough.
func Distinct(columns [][]float64, enough int) int {
	var seen []int
	for row := 0; len(columns) > 0 && row < len(columns[0]) && len(seen) < enough; row++ {
		same := func(other int) bool {
			return !slices.ContainsFunc(columns, func(column []float64) bool { return column[row] != column[other] })
		}
		if !slices.ContainsFunc(seen, same) {
			seen = append(seen, row)
		}
	}
	return len(seen)
}
