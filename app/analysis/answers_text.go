package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
)

// The titles of the sections that a candidate has once it is answered.
const (
	TitleDerived  = "Derived quantities"
	TitleUnknowns = "Unknowns"
)

// The headings of the columns that every table of estimates has.
const (
	headingValue    = "Value ± standard error"
	headingInterval = "95% interval"
)

// Remark is what must be said of an estimate besides its numbers: its fault and its note.
func Remark(e answer.Estimate) string { return strings.Join(prose.Present(e.Fault, e.Note), "; ") }

func valueText(e answer.Estimate) string {
	if e.StdErr == 0 {
		return prose.Number(e.Value, 6)
	}
	return prose.PlusMinus(e.Value, e.StdErr)
}

// withIntervals adds a column to the table of parameters, and a line above it for each that has a note.
func (a *Answers) withIntervals(section Section) Section {
	if a == nil || len(a.Parameters) == 0 {
		return section
	}
	const after = 2 // the name and the value
	var notes []string
	names := map[string][]string{}
	section.Table[0] = slices.Insert(section.Table[0], after, headingInterval)
	for i, e := range a.Parameters[:len(section.Table)-1] {
		section.Table[i+1] = slices.Insert(section.Table[i+1], after, prose.Interval(e))
		if e.Note != "" && names[e.Note] == nil {
			notes = append(notes, e.Note)
		}
		names[e.Note] = append(names[e.Note], e.Name)
	}
	for _, note := range notes {
		section.Text = append(section.Text, a.sentences(names[note], note)...)
	}
	return section
}

// sentences read "km is at least 19; these data set no upper limit." Many parameters share one.
func (a *Answers) sentences(names []string, note string) (sentences []string) {
	const mostApart, mostNamed = 3, 6
	for _, e := range a.Parameters {
		if len(names) <= mostApart && e.Note == note && vector.IsFinite(e.Low) != vector.IsFinite(e.High) {
			sentences = append(sentences, fmt.Sprintf("%s is %s; %s.", e.Name, prose.Interval(e), note))
		}
	}
	if sentences == nil {
		return []string{fmt.Sprintf("For %s, %s.", prose.List(names, mostNamed), note)}
	}
	return sentences
}

// answerSections are those for the quantities and the unknowns. a may be nil.
func (r *Result) answerSections(a *Answers) (sections []Section) {
	if a == nil {
		return nil
	}
	if len(a.Derived) > 0 || a.Fault != "" {
		sections = append(sections, a.derivedSection(r.Setup.XAxis()))
	}
	if len(a.Unknowns) > 0 {
		sections = append(sections, r.UnknownsSection(a.Unknowns))
	}
	return sections
}

func (a *Answers) derivedSection(axis *value.Axis) Section {
	section := Section{Title: TitleDerived}
	if a.Fault != "" {
		section.Text = []string{"Not answered: " + a.Fault + "."}
	}
	if byGroup, notes := a.derivedByGroup(); byGroup != nil {
		section.Table, section.Text = byGroup, append(section.Text, notes...)
		return section
	}
	table, declared := [][]string{{"Name", headingValue, headingInterval, "Date", "Note"}}, 0
	for _, e := range a.Derived {
		if e.Declared {
			declared++
		}
		if declared <= mostListed {
			date := ""
			if e.IsX {
				date = dates(axis, e)
			}
			table = append(table, []string{e.Name, valueText(e), prose.Interval(e), date, Remark(e)})
		}
	}
	if len(table) <= len(a.Derived) {
		section.Text = append(section.Text, fmt.Sprintf("These are the first %d of %d.", len(table)-1, len(a.Derived)))
	}
	if len(table) > 1 {
		section.Table = withoutEmptyColumns(table)
	}
	return section
}

// derivedByGroup lays out a class's quantities for many groups with a row for each group, or returns nil. A list
// would have more lines than a screen, and would end before it came to the last quantity.
func (a *Answers) derivedByGroup() (table [][]string, text []string) {
	const longList, mostNamed = 12, 6
	var names, groups, remarks []string
	cells, remarked := map[[2]string]string{}, map[string][]string{}
	for _, e := range a.Derived {
		if !e.Declared {
			return nil, nil
		}
		name := strings.TrimSuffix(e.Name, "["+e.Group+"]")
		names = withOnce(names, name)
		if e.InGroup {
			groups = withOnce(groups, e.Group)
		}
		if cells[[2]string{name, e.Group}] = withInterval(e); e.Note != "" {
			remarks, remarked[e.Note] = withOnce(remarks, e.Note), append(remarked[e.Note], e.Name)
		}
	}
	if len(a.Derived) <= longList || len(names) < 2 || groups == nil {
		return nil, nil
	}
	text = []string{"Each group's quantities, with their 95% intervals."}
	if len(groups) > mostListed {
		text = append(text, fmt.Sprintf("These are the first %d of %s.", mostListed, prose.Count(len(groups), "group")))
	}
	for _, remark := range remarks {
		text = append(text, fmt.Sprintf("For %s, %s.", prose.List(remarked[remark], mostNamed), remark))
	}
	table = [][]string{append([]string{"Group"}, names...)}
	for _, group := range groups[:min(len(groups), mostListed)] {
		row := []string{group}
		for _, name := range names {
			row = append(row, cmp.Or(cells[[2]string{name, group}], cells[[2]string{name, ""}])) // or the shared one
		}
		table = append(table, row)
	}
	return table, text
}

func withOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// withInterval reads "3.06 (2.69 to 3.48)".
func withInterval(e answer.Estimate) string {
	if interval := prose.Interval(e); interval != "" {
		return fmt.Sprintf("%s (%s)", XText(answer.Unknown{Estimate: e}), interval)
	}
	return valueText(e)
}

// UnknownsSection lays out the x that were read from some y.
func (r *Result) UnknownsSection(unknowns []answer.Unknown) Section {
	x, y := "x", cmp.Or(r.Data.YName, "y")
	if len(r.Data.XNames) > 0 {
		x = cmp.Or(r.Data.XNames[0], x)
	}
	axis := r.Setup.XAxis()
	if axis != nil {
		x = axis.String()
	}
	table := [][]string{{"Group", "Sample", y, x, headingInterval, "Date", "Note"}}
	for _, u := range unknowns {
		measured := prose.Number(u.Y, 6)
		if u.Count > 1 {
			measured += fmt.Sprintf(" (mean of %d)", u.Count)
		}
		date := dates(axis, u.Estimate)
		table = append(table, []string{u.Group, u.Name, measured, XText(u), prose.Interval(u.Estimate), date, Remark(u.Estimate)})
	}
	return Section{Title: TitleUnknowns, Table: withoutEmptyColumns(table)}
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
	rounded := func(x float64) string {
		whole := value.Axis{Unit: axis.Unit, Origin: axis.Time(x).Round(unit), Clock: axis.Clock}
		return whole.Format(0)
	}
	if !vector.IsFinite(e.Low) || !vector.IsFinite(e.High) || e.Low == e.High {
		return rounded(e.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", rounded(e.Value), rounded(e.Low), rounded(e.High))
}

// XText writes an unknown's x to the digits of its interval.
func XText(u answer.Unknown) string {
	if u.StdErr > 0 {
		return prose.End(u.Estimate, u.Value)
	}
	return prose.Number(u.Value, 4)
}

func withoutEmptyColumns(table [][]string) [][]string {
	for column := len(table[0]) - 1; column >= 0; column-- {
		if !slices.ContainsFunc(table[1:], func(row []string) bool { return row[column] != "" }) {
			for i, row := range table {
				table[i] = slices.Delete(row, column, column+1)
			}
		}
	}
	return table
}
