package analysis

import "slices"

// Toggled returns s with a row of the table excluded, or restored if it was excluded.
func (s Setup) Toggled(row int) Setup {
	at, found := slices.BinarySearch(s.Excluded, int32(row))
	if found {
		s.Excluded = slices.Concat(s.Excluded[:at], s.Excluded[at+1:])
	} else {
		s.Excluded = slices.Concat(s.Excluded[:at], []int32{int32(row)}, s.Excluded[at:])
	}
	return s
}
