package vector

import "math"

// IsFinite is [Finite] for one number.
func IsFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
