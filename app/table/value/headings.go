package value

import "slices"

// HasHeadings reports whether the first of some rows names the columns of numbers beneath it. A word for a limit, such as
// OVER, stands for a number, and is no name.
func HasHeadings(cells [][]string) bool {
	isNumber := func(cell string) bool {
		limit, isLimit := ReadLimit(Trim(cell), '.')
		return ReadNumber(Trim(cell), '.').IsBare() || isLimit && limit.Form != NotNumber
	}
	if len(cells) < 2 || slices.ContainsFunc(cells[0], isNumber) {
		return false
	}
	for i, cell := range cells[0] {
		cell = Trim(cell)
		hasNumber := func(row []string) bool {
			return i < len(row) && (isNumber(row[i]) || i > 0 && IsLimit(Trim(row[i])))
		}
		if cell != "" && !IsMissing(cell) && !IsLimit(cell) && slices.ContainsFunc(cells[1:], hasNumber) {
			return true
		}
	}
	return false
}
