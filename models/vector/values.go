package vector

import "math"

// IsFinite is [Finite] for one number.
func IsFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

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
