package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

const (
	headingValue    = "Value ± standard error"
	headingInterval = "95% interval"
)

// remark is what must be said of an estimate besides its numbers.
func remark(e answer.Estimate) string { return strings.Join(prose.Present(e.Fault, e.Note), "; ") }

// Unanswered says why the questions could not be put to a fit, or is empty. a may be nil.
func Unanswered(a *analysis.Answers) string {
	if a == nil || a.Fault == "" {
		return ""
	}
	return "Not answered: " + a.Fault + "."
}

func valueText(e answer.Estimate) string {
	if e.StdErr == 0 {
		return prose.Number(e.Value, 6)
	}
	return prose.PlusMinus(e.Value, e.StdErr)
}

// toItsInterval writes a value to the digits of its interval.
func toItsInterval(e answer.Estimate) string {
	if e.StdErr > 0 {
		return prose.End(e, e.Value)
	}
	return prose.Number(e.Value, 4)
}

// columns has a format for each quantity that some estimates give more than once, by its plain name.
type columns map[string]prose.Column

func columnsOf(estimates []answer.Estimate) columns {
	same, formats := map[string][]answer.Estimate{}, columns{}
	for _, e := range estimates {
		same[e.PlainName()] = append(same[e.PlainName()], e)
	}
	for name, own := range same {
		if len(own) > 1 {
			formats[name] = prose.ColumnOf(own)
		}
	}
	return formats
}

// texts writes an estimate's value alone, with its error, and its interval.
func (c columns) texts(e answer.Estimate) (value, withError, interval string) {
	if column, ok := c[e.PlainName()]; ok {
		return column.Value(e.Value), column.PlusMinus(e.Value, e.StdErr), column.Interval(e)
	}
	return toItsInterval(e), valueText(e), prose.Interval(e)
}

// withInterval reads "3.06 (2.69 to 3.48)".
func (c columns) withInterval(e answer.Estimate) Cell {
	value, withError, interval := c.texts(e)
	if interval == "" {
		return estimateCell(e.Name, e.Value, withError)
	}
	return estimateCell(e.Name, e.Value, fmt.Sprintf("%s (%s)", value, interval))
}

// meaning says what a parameter stands for, whichever group it is for. What it is in the class's own field follows
// "; in", and is left out unless the user asked for the class, since a fit does not show that the data are of that field.
func meaning(r *analysis.Result, c *registry.Candidate, parameter string) string {
	plain, _, _ := strings.Cut(parameter, "[")
	text := c.Info.Meanings[plain]
	if contest.NamePrice(c.Fit) != 0 {
		text, _, _ = strings.Cut(text, "; in ")
	}
	if text == "" || c.Info.Family == "polynomial" && isNamed(r) {
		return cmp.Or(fittedMeaning(r, c.Fit, parameter), text)
	} else if strings.Contains(text, "x = 0") {
		return strings.ReplaceAll(text, "x = 0", "x = "+tree.Decimal(originOf(r, c.Fit)))
	}
	return text
}

// parameterSection has intervals if there are answers. If it is terse, it explains only the first of a parameter's
// values for several groups, such as a[1] and a[2].
func parameterSection(r *analysis.Result, c *registry.Candidate, a *analysis.Answers, terse bool) Section {
	parameters, section := c.Fit.Parameters, Section{Title: TitleParameters}
	if len(parameters) > mostListed {
		section.Text = paragraphs(Plain, fmt.Sprintf("These are the first %d of %s.", mostListed, prose.Count(len(parameters), "parameter")))
	}
	var rows [][]Cell
	var estimates []answer.Estimate
	before, formats := "", columnsOf(cmp.Or(a, &analysis.Answers{}).Parameters)
	for i, p := range parameters[:min(len(parameters), mostListed)] {
		name, value, interval, hasEnds := p.Name, prose.PlusMinus(p.Value, p.StdErr), "", false
		if a != nil && len(a.Parameters) > 0 {
			hasEnds = vector.IsFinite(a.Parameters[i].Low) && vector.IsFinite(a.Parameters[i].High)
			var inColumn string
			if _, inColumn, interval = formats.texts(a.Parameters[i]); a.Parameters[i].InGroup {
				value = inColumn
			}
			name, value = nameOnce(a.Parameters[i], a.Derived), withUnit(value, r, a.Parameters[i])
		}
		if p.Fixed {
			value += " (fixed)"
		} else if math.IsNaN(p.StdErr) && !hasEnds { // a jump has an interval, and no error
			value += " (not determined)"
		}
		row := []Cell{textCell("Name", name), estimateCell(headingValue, p.Value, value)}
		if a != nil && len(a.Parameters) > 0 {
			estimates, row = a.Parameters[:i+1], append(row, textCell(headingInterval, interval))
		}
		date := ""
		if r.Setup.XAxis() != nil && c.Fit.Curve != nil && isPlace(r, c.Fit, p.Name) {
			place := answer.Estimate{Value: p.Value, StdErr: p.StdErr, Low: math.NaN()}
			if len(estimates) > i {
				place = estimates[i]
			}
			date = dates(r.Setup.XAxis(), place)
		}
		row = append(row, textCell("Date", date))
		plain, _, _ := strings.Cut(p.Name, "[")
		if !terse || plain != before {
			row = append(row, textCell("Meaning", meaning(r, c, p.Name)))
		}
		rows, before = append(rows, row), plain
	}
	section.Table = tableOf(TitleParameters, rows).trimmed(headingInterval)
	section.Table.Headless = terse && a == nil
	section.Text = append(section.Text, paragraphs(Plain, append(noteSentences(estimates, 3), conditionalSentence(estimates))...)...)
	return section
}

// noteSentences read "km is at least 19; these data set no upper limit." Estimates that have the same note share
// one, unless they are no more than mostApart.
func noteSentences(estimates []answer.Estimate, mostApart int) (sentences []string) {
	const mostNamed = 6
	var notes []string
	noted := map[string][]answer.Estimate{}
	for _, e := range estimates {
		if e.Note != "" {
			notes, noted[e.Note] = withOnce(notes, e.Note), append(noted[e.Note], e)
		}
	}
	for _, note := range notes {
		var names, apart []string
		for _, e := range noted[note] {
			names = append(names, e.Name)
			if len(noted[note]) <= mostApart && vector.IsFinite(e.Low) != vector.IsFinite(e.High) {
				apart = append(apart, fmt.Sprintf("%s is %s; %s.", e.Name, prose.Interval(e), note))
			}
		}
		if apart == nil {
			apart = []string{fmt.Sprintf("For %s, %s.", prose.List(names, mostNamed), note)}
		}
		sentences = append(sentences, apart...)
	}
	return sentences
}

func withOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func derivedSection(r *analysis.Result, a *analysis.Answers, terse bool) Section {
	if a == nil {
		return Section{}
	}
	derived := withoutRepeats(a.Derived, slices.Concat(a.Parameters[:min(len(a.Parameters), mostListed)], a.Derived))
	conditional := conditionalQuantities(derived)
	for i, e := range derived {
		if !e.InGroup {
			derived[i].Name = nameOnce(e, a.Derived)
		}
	}
	section := derivedByGroup(r, derived)
	if section.Table == nil {
		section = derivedInList(r, derived, terse)
	}
	section.Title, section.Text = TitleDerived, append(paragraphs(Plain, Unanswered(a), averagedSentence(a.Derived), conditional), section.Text...)
	return section
}

func derivedInList(r *analysis.Result, derived []answer.Estimate, terse bool) (section Section) {
	heading, listed, formats := "Name", derived, columnsOf(derived)
	if terse {
		heading = "Derived"
	}
	if asked := slices.IndexFunc(derived, func(e answer.Estimate) bool { return e.Declared }); asked >= 0 && len(derived) > asked+mostListed {
		listed = derived[:asked+mostListed]
		section.Text = paragraphs(Plain, fmt.Sprintf("These are the first %d of %d.", len(listed), len(derived)))
	}
	section.Table = tabulate("Derived", listed, func(e answer.Estimate) []Cell {
		date := ""
		if e.IsX {
			date = dates(r.Setup.XAxis(), e)
		}
		_, value, interval := formats.texts(e)
		return []Cell{
			textCell(heading, e.Name), estimateCell(headingValue, e.Value, withUnit(value, r, e)), textCell(headingInterval, interval),
			textCell("Date", date), textCell("Note", remark(e)),
		}
	}).trimmed()
	return section
}

// derivedByGroup lays out a class's quantities for many groups with a row for each group, or else is empty. A list
// would have more lines than a screen, and would end before it came to the last quantity.
func derivedByGroup(r *analysis.Result, derived []answer.Estimate) Section {
	const longList = 12
	groups, of := r.Data.Groups, byGroup(derived)
	if len(derived) <= longList || slices.ContainsFunc(derived, func(e answer.Estimate) bool { return !e.Declared }) ||
		!slices.ContainsFunc(derived, func(e answer.Estimate) bool { return e.InGroup }) || len(of(groups[0])) < 2 {
		return Section{}
	}
	text := []string{"Each group's quantities, with their 95% intervals."}
	if len(groups) > mostListed {
		text = append(text, fmt.Sprintf("These are the first %d of %s.", mostListed, prose.Count(len(groups), "group")))
	}
	formats := columnsOf(derived)
	table := tabulate("Derived", groups[:min(len(groups), mostListed)], func(group string) []Cell {
		return append([]Cell{textCell("Group", group)}, convert.Each(of(group), formats.withInterval)...)
	})
	return Section{Text: paragraphs(Plain, append(text, noteSentences(derived, 0)...)...), Table: table}
}

// byGroup gives a way to list a group's estimates, with those that it shares, in order and under their plain names.
func byGroup(estimates []answer.Estimate) func(group string) []answer.Estimate {
	var shared []int
	own := map[string][]int{}
	for i, e := range estimates {
		if e.InGroup {
			own[e.Group] = append(own[e.Group], i)
		} else {
			shared = append(shared, i)
		}
	}
	return func(group string) []answer.Estimate {
		places := slices.Concat(own[group], shared)
		slices.Sort(places)
		return convert.Each(places, func(i int) answer.Estimate {
			e := estimates[i]
			e.Name = e.PlainName()
			return e
		})
	}
}

// dates writes an x and its interval as dates or times, to a unit that suits its error. The axis may be nil.
func dates(axis *value.Axis, e answer.Estimate) string {
	if axis == nil || !vector.IsFinite(e.Value) {
		return ""
	}
	unit := time.Microsecond
	for _, coarser := range []time.Duration{time.Millisecond, time.Second, time.Minute, time.Hour, 24 * time.Hour} {
		if e.StdErr*axis.Seconds() >= coarser.Seconds() {
			unit = coarser
		}
	}
	// A jump lies between two rows, and if those are whole days no hour is known.
	const day = 24 * time.Hour
	isDay := func(x float64) bool { return vector.IsFinite(x) && axis.Time(x).Round(day).Equal(axis.Time(x)) }
	if e.Low < e.High && isDay(e.Low) && isDay(e.High) {
		unit = day
	}
	rounded := func(x float64) string {
		whole := value.Axis{Unit: axis.Unit, Origin: axis.Time(x).Round(unit), Clock: axis.Clock}
		return whole.Format(0)
	}
	if !vector.IsFinite(e.Low) || !vector.IsFinite(e.High) || e.Low == e.High {
		return rounded(e.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", rounded(e.Value), rounded(e.Low), rounded(e.High))
}

// Prediction writes the value and both intervals.
func Prediction(p analysis.Prediction) string {
	text := prose.Number(p.Y, 6) + ", with no interval"
	if halfWidth := (p.Curve.High - p.Curve.Low) / 2; vector.IsFinite(halfWidth) && isAbout(p.Curve, p.Y) && isAbout(p.New, p.Y) {
		text = fmt.Sprintf("%s (95%% confidence); a new observation ± %s", prose.PlusMinus(p.Y, halfWidth), prose.Number(p.New.High-p.Y, 2))
	} else if vector.IsFinite(halfWidth) {
		digits := int(max(4, min(12, math.Log10(math.Abs(p.Y)/halfWidth)+3)))
		text = fmt.Sprintf("%s (95%% confidence: %s); a new observation %s", prose.Number(p.Y, digits), span(p.Curve, digits),
			span(p.New, digits))
	}
	if p.Outside {
		text += "; outside the data"
	}
	return text
}

// isAbout reports whether an interval is as good as centred on a value.
func isAbout(i registry.Interval, centre float64) bool {
	return math.Abs((i.High-centre)-(centre-i.Low)) <= 0.005*(i.High-i.Low)
}

// Quantities is a sentence on each that was asked for, for an output that has no table of them. a may be nil.
func Quantities(a *analysis.Answers) (sentences []string) {
	for _, e := range cmp.Or(a, &analysis.Answers{}).Derived {
		text := fmt.Sprintf("Derived: %s = %s", e.Name, valueText(e))
		if interval := prose.Interval(e); interval != "" {
			text += " (95% interval: " + interval + ")"
		}
		if !e.Declared {
			sentences = append(sentences, strings.Join(prose.Present(text, remark(e), scopeOf(e)), "; ")+".")
		}
	}
	return sentences
}
