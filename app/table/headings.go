package table

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/symbols"
)

// What the words of a heading say about its column.
var (
	timeWords = strings.Fields(`t time times date day days week weeks month months year years hour hours
		minute minutes second seconds age generation epoch`)

	// settingWords name the other quantities that an experimenter usually sets.
	settingWords = strings.Fields(`x dose conc concentration dilution substrate temp temperature ph
		wavelength wavenumber frequency freq angle depth`)

	// labelWords name what is numbered only to be told apart.
	labelWords = strings.Fields(`subject subj patient participant individual animal mouse rat chick tree plant seed
		run trial rep replicate repeat batch lot block plot group site station plate well tube sample specimen
		series experiment exp scan channel sensor id code cage pot tank flask dish
		class category type label species sex treatment diet`)

	// numberWords may follow one of those.
	numberWords = strings.Fields("no nr num number index")

	errorWords = strings.Fields(`sd se sem std stdev stddev stderr err error errors errorbar sigma σ unc uncertainty
		deviation dy ey sy yerr yerror xerr ci`)

	dieWords = strings.Fields("die dice roll rolls throw throws face faces")
)

// headingWords divides a heading, less its unit, into words in lower case.
func headingWords(c *Column) []string {
	name := strings.ToLower(layout.BareName(c.Name))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasWord(c *Column, words []string) bool {
	return slices.ContainsFunc(headingWords(c), func(word string) bool { return slices.Contains(words, word) })
}

func namesTime(c *Column) bool { return c.Kind == KindTime || hasWord(c, timeWords) }

func namesSetting(c *Column) bool { return namesTime(c) || hasWord(c, settingWords) }

func namesErrors(c *Column) bool { return hasWord(c, errorWords) || strings.Contains(c.Name, "±") }

// isNamedLabel reports whether a column holds whole numbers under a heading such as Subject or Run no.
// Rep 1 and Sample 2 head measurements.
func isNamedLabel(c *Column) bool {
	words := headingWords(c)
	if len(words) == 2 && slices.Contains(numberWords, words[1]) {
		words = words[:1]
	}
	if len(words) != 1 || !slices.Contains(labelWords, words[0]) || strings.ContainsFunc(c.Name, unicode.IsDigit) {
		return false
	}
	if c.Kind != KindNumber || c.Unit != "" || !design.IsWholeWithin(c.Values, 0, math.Inf(1)) {
		return false
	}
	return design.Counts(c.Values) || design.HasRepeats(c.Values)
}

// isDie reports whether a lone column of numbers is rolls of a die: its heading says so, or it has none and
// shows every face from 1 to 6 in no order.
func isDie(c *Column, isNamed bool) bool {
	if isNamed {
		return hasWord(c, dieWords) && c.Repeats()
	}
	return len(c.Values) >= symbols.FewestRolls && strings.Join(c.Alphabet(), "") == "123456" && !design.IsOrdered(c.Values)
}
