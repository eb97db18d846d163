package table

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

// What the words of a heading say about its column.
var (
	timeWords = strings.Fields(`t time times date day days week weeks month months year years hour hours
		minute minutes second seconds age generation epoch`)

	// settingWords name the other quantities that an experimenter usually sets.
	settingWords = strings.Fields(`x dose conc concentration dilution substrate temp temperature ph
		wavelength wavenumber frequency freq angle depth`)

	// subjectWords name what an experiment is repeated on.
	subjectWords = strings.Fields(`subject subj patient participant donor individual animal mouse rat rabbit dog cow pig fish bird
		chick tree plant seed run trial rep replicate repeat batch lot block plot site station plate well tube sample specimen
		experiment exp expt sensor id cage litter pot tank flask dish lab operator`)

	// blockWords name what several treatments are measured within.
	blockWords = strings.Fields(`day date week session plate batch lot block run assay experiment exp expt donor litter site lab operator`)

	// labelWords name what is numbered only to be told apart.
	labelWords = append(strings.Fields(`group series scan channel code class category type label species sex treatment diet
		mode state status flag`), subjectWords...)

	seasonWords = strings.Fields("month months quarter season weekday dow day days hour hours week weeks")

	// clockWords name a time that runs, and not one that is a property, such as an age.
	clockWords = strings.Fields(`time times timestamp datetime date elapsed clock uptime runtime epoch unix utc millis micros
		ms sec secs second seconds min mins minute minutes hr hrs hour hours day days zeit temps tiempo`)
	timeUnits = strings.Fields("ns us µs μs ms s sec secs seconds min mins minutes h hr hrs hours d days")

	totalWords   = strings.Fields("n total totals trials tested exposed attempts examined sown shots size denominator tot ntotal ntrials")
	successWords = strings.Fields(`successes success dead died deaths killed positive positives responded responders affected
		germinated hatched survived survivors alive correct hits cases events infected failures defective`)

	// numberWords may follow one of those.
	numberWords = strings.Fields("no nr num number index")

	errorWords = strings.Fields(`sd se sem std stdev stddev stderr err error errors errorbar sigma σ unc uncertainty
		deviation dy ey sy yerr yerror xerr xerror dx sx σx σy ci`)
	// errorPrefixes mean an error only before the name of what has it.
	errorPrefixes = strings.Fields("s d e u δ delta sig")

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

// namesClock reports whether a column is a time that runs. A capital T is as often a temperature.
func namesClock(c *Column) bool {
	name := layout.BareName(c.Name)
	words := headingWords(c)
	isCompound := slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "time") || strings.HasSuffix(word, "time") })
	isSymbol := name == "t" || len(words) == 2 && words[0] == "t" && slices.Contains(timeUnits, words[1])
	hasUnit := slices.Contains(timeUnits, strings.ToLower(c.Unit)) && c.Unit != "S" && c.Unit != "mS"
	if c.Unit != "" && !hasUnit && value.IsSymbol(c.Unit) {
		return false
	}
	return c.Kind == KindTime || isCompound || isSymbol || hasUnit && strings.EqualFold(name, "t") || namesClockIn(words)
}

// namesClockIn passes over such as "Temp min", unless the word stands alone.
func namesClockIn(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(clockWords, word) && (word != "min" || len(words) == 1)
	})
}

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
