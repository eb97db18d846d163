package noise

import "strconv"

// rounded writes a number to two digits.
func rounded(v float64) string {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 1, 64), 64) // Go's own text always parses
	return strconv.FormatFloat(short, 'g', -1, 64)
}

func percent(share float64) string { return rounded(100*share) + "%" }
