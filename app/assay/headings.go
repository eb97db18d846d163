package assay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry/lazy"
)

var (
	nameHeading    = lazy.Regexp(`(?i)^(?:(?:sample|unknown|patient|subject|animal|tube)[\s_.-]*)?(?:id|name|no\.?|number|#|wells?)?$`)
	summaryHeading = lazy.Regexp(`(?i)(?:^|[^a-z])(?:mean|average|avg|sd|se|std?[ ._]?(?:dev|err)\w*|sem|cv)(?:$|[^a-z])|^(?:n|count)$`)
	meanHeading    = lazy.Regexp(`(?i)(?:^|[^a-z])(?:mean|average|avg)(?:$|[^a-z])`)
	namesReadings  = lazy.Regexp(`(?i)^(?:od|abs|a\d{3}|r[fl]u|rep|read|signal|value|well|y|\d)`)
	// markedHeading has a stem, any word for a replicate, and any number or letter.
	markedHeading = lazy.Regexp(`^(.*?)[\s_.#(-]*(?:(replicate|rep)[\s_.#-]*)?(\d+|\b[a-f])?\)?$`)
	// conditionStem is one whose number tells apart what was measured, and not the repeats of one measurement.
	conditionStem = lazy.Regexp(`(?:^|[^a-z])(?:d|t|day|week|wk|month|hour|hr|min|time|timepoint|visit|dose|conc|concentration|dil|dilution|` +
		`sample|unknown|unk|serum|plasma|patient|subject|animal|mouse|group|analyte|channel|ch|ph|x|1\s*(?::|/|in))$|×$`)
	digitRun = lazy.Regexp(`\d+`)
)

// HasHeadings is [value.HasHeadings], with what is known of a table of unknowns: its headings may be numbers, as in
// Sample, 1, 2, and a row that is named as the next one is holds a sample, whatever stands for its readings.
func HasHeadings(cells [][]string) bool {
	switch {
	case len(cells) < 2:
		return false
	case slices.ContainsFunc(cells[0], NamesDilution):
		return true
	case value.HasHeadings(cells):
		return !areNamedAlike(cellAt(cells[0], 0), cellAt(cells[1], 0))
	}
	top, beneath := numbersIn(cells[:1]), numbersIn(cells[1:])
	return isLabelled(cells) && allWhole(top) && (!allWhole(beneath) || top[0] == 1 && len(top) > 1 && runsOn(top))
}

// checkFirstRow refuses a first row of numbers that may be headings, such as wavelengths.
func checkFirstRow(cells [][]string) error {
	if len(cells) < 2 || HasHeadings(cells) {
		return nil
	}
	top, beneath := numbersIn(cells[:1]), numbersIn(cells[1:])
	standsApart := len(top) > 1 && len(beneath) > 1 && !slices.ContainsFunc(beneath, isWhole) &&
		(top[0] == 1 && runsOn(top) || slices.Min(top) > 10*slices.Max(beneath))
	if allWhole(top) && (standsApart || isLabelled(cells) && cellAt(cells[0], 0) != "") {
		return errors.New("the first row may be headings or a sample; head the columns in words, such as Sample, OD 1 and OD 2")
	}
	return nil
}

// isLabelled reports whether the first cell is blank or a word such as Sample, and stands over a name.
func isLabelled(cells [][]string) bool {
	corner, under := cellAt(cells[0], 0), cellAt(cells[1], 0)
	return nameHeading().MatchString(corner) && under != "" && under != corner && (corner != "" || !isReading(under))
}

// areNamedAlike reports whether two cells are of one series of names, as A and B are, or S1 and S2.
func areNamedAlike(first, second string) bool {
	form := func(name string) string {
		if len(name) == 1 && value.IsLetter(name[0]) {
			return "A"
		}
		return digitRun().ReplaceAllString(name, "0")
	}
	return first != "" && !isReading(second) && form(first) == form(second)
}

// checkHeadings sees that some headings are those of replicates: the same, or the same but for a running number or letter.
func checkHeadings(headings []string) error {
	for i := 1; i < len(headings); i++ {
		if !follows(strings.ToLower(headings[i-1]), strings.ToLower(headings[i])) {
			return fmt.Errorf("the columns %.30q and %.30q do not look like replicates; head them alike, as OD 1 and OD 2, or copy only "+
				"the names, dilutions and readings", headings[i-1], headings[i])
		}
	}
	return nil
}

func follows(heading, next string) bool {
	const mostReplicates = 24
	a, b := markedHeading().FindStringSubmatch(heading), markedHeading().FindStringSubmatch(next)
	switch {
	case heading == next:
		return true
	case a == nil || b == nil:
		return false
	case b[1] == heading: // a spreadsheet or a data frame marks a repeated heading: OD450, OD450.1
		return !conditionStem().MatchString(heading) && placeOf(b[3]) <= 2
	case a[1] != b[1]:
		return false
	case a[2] != "" && b[2] != "":
		return true
	}
	return !conditionStem().MatchString(a[1]) && placeOf(b[3]) == placeOf(a[3])+1 && placeOf(b[3]) <= mostReplicates
}

// placeOf is 1 for the mark 1 or a, and 0 for none.
func placeOf(mark string) int {
	if mark != "" && value.IsLetter(mark[0]) {
		return int(mark[0]-'a') + 1
	}
	place, _ := strconv.Atoi(mark)
	return place
}

func numbersIn(rows [][]string) (numbers []float64) {
	for _, cell := range slices.Concat(rows...) {
		if number := value.ReadNumber(value.Trim(cell), '.'); number.IsBare() {
			numbers = append(numbers, number.Value)
		}
	}
	return numbers
}

func isWhole(v float64) bool { return v == math.Round(v) }

// allWhole is false if there are no numbers.
func allWhole(numbers []float64) bool {
	return len(numbers) > 0 && !slices.ContainsFunc(numbers, func(v float64) bool { return !isWhole(v) })
}

// runsOn reports whether numbers go up in ones.
func runsOn(numbers []float64) bool {
	for i, v := range numbers {
		if v != numbers[0]+float64(i) {
			return false
		}
	}
	return true
}
