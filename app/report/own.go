package report

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// form is what one kind of table for programs always has. Each is some headings, or patterns of them.
type form struct {
	has, last string
	worked    string // columns of numbers that are never round, unless they are 0
}

func forms() []form {
	return []form{
		{"rank id free_parameters parameter_bits same_as", "highs", "bic"},
		{"source columns strength runner_up verdict", "outliers", "bic"},
		{"fitted confidence_low prediction_high", "prediction_high source_line standardised outlier limit outside_data baseline peak_[1-9]*", "prediction_high"},
		{"stderr low high", "interval_note outside_range undiluted_high", "stderr"},
		{"group n_fitted", "n_fitted *_stderr *_high", "*_stderr"},
		{"n_fitted mean sd", "sem", "sem"},
		{"peak centre_stderr fwhm", "area_share", "centre_stderr"},
		{"n nml mixture two-part", "fms noise_found", ""},
	}
}

// IsOwn reports whether a table is one of this package's for programs, and holds no work of anyone else's. Its
// headings must be those of such a table, with none added at the end. Its results must have all the digits of a
// float64, which no typist gives and no spreadsheet keeps.
func IsOwn(headings []string, rows [][]string) bool {
	lacks := func(heading string) bool { return !slices.Contains(headings, heading) }
	isRagged := func(row []string) bool { return len(row) != len(headings) }
	isWorkedOut := slices.ContainsFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, isFullLength) })
	return !slices.ContainsFunc(rows, isRagged) && slices.ContainsFunc(forms(), func(f form) bool {
		return !slices.ContainsFunc(strings.Fields(f.has), lacks) && matchesAny(f.last, headings[len(headings)-1]) &&
			(isWorkedOut || !f.hasResults(headings, rows))
	})
}

func (f form) hasResults(headings []string, rows [][]string) bool {
	for i, heading := range headings {
		if matchesAny(f.worked, heading) && slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" && row[i] != "0" }) {
			return true
		}
	}
	return false
}

func matchesAny(patterns, heading string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		matches, _ := path.Match(pattern, heading) // the patterns are sound
		return matches
	})
}

// isFullLength reports whether a cell is a number with more digits than the 15 of a spreadsheet.
func isFullLength(cell string) bool {
	v, err := strconv.ParseFloat(cell, 64)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 14, 64), 64) // what was just written can be read
	return err == nil && rounded != v && Exact(v) == cell
}
