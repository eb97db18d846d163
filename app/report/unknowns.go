package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
)

// HeadingNote is that of the last column of the unknowns, if any has a note.
const HeadingNote = "Note"

// reading is an x that was read off the curve, with its dilution and its checks.
type reading struct {
	answer.Unknown
	assay.Result
}

func readOff(a *analysis.Answers) (readings []reading) {
	for i, u := range a.Unknowns {
		readings = append(readings, reading{u, a.Results[i]})
	}
	return readings
}

func isDiluted(u reading) bool { return u.Dilution > 0 }

// rangeCell marks a sample that lay outside the quantifiable range as it was measured.
func (u reading) rangeCell() Cell {
	return textCell("Range", map[string]string{"below": "too low", "above": "too high"}[u.Range])
}

func (u reading) dilutionText() string {
	if !isDiluted(u) {
		return ""
	}
	return "1:" + Exact(u.Dilution)
}

func percent(v float64) string {
	if !vector.IsFinite(v) {
		return ""
	}
	return prose.Fixed(v, 1)
}

func nameOfX(r *analysis.Result) string {
	if axis := r.Setup.XAxis(); axis != nil {
		return axis.String()
	}
	if x := r.Setup.Columns.X; len(x) > 0 {
		return r.Setup.Table.Columns[x[0]].Label()
	}
	return cmp.Or(cmp.Or(r.Data.XNames...), "x")
}

// unknownSection gives the x of each sample as it was before any dilution, since that is what was asked.
func unknownSection(r *analysis.Result, a *analysis.Answers) Section {
	if a == nil {
		return Section{}
	}
	x, y, readings := nameOfX(r), cmp.Or(r.Data.YName, "y"), readOff(a)
	format := prose.ColumnOf(convert.Each(readings, func(u reading) answer.Estimate { return u.Undiluted }))
	areAlike := len(readings) > 1 && !slices.ContainsFunc(readings, func(u reading) bool { return u.Count != readings[0].Count || u.Count < 2 })
	if areAlike {
		y = fmt.Sprint("Mean of ", readings[0].Count)
	}
	table := tabulate(TitleUnknowns, readings, func(u reading) []Cell {
		measured := u.Side.String() + prose.Number(u.Y, 6)
		if areAlike {
			measured = u.Side.String() + prose.Significant(u.Y, 4)
		} else if u.Count > 1 {
			measured = fmt.Sprintf("%s%s (mean of %d)", u.Side, prose.Number(u.Y, 4), u.Count)
		}
		e := u.Undiluted
		return []Cell{
			textCell("Group", u.Group), textCell("Sample", u.Name), estimateCell(y, u.Y, measured), textCell("Dilution", u.dilutionText()),
			estimateCell(x, e.Value, format.Value(e.Value)), textCell(headingInterval, format.Interval(e)), textCell("%CV", percent(u.CV)),
			u.rangeCell(), textCell("Date", dates(r.Setup.XAxis(), e)), textCell(HeadingNote, remark(u.Estimate)),
		}
	})
	remarks := []string{averagedUnknowns(a.Unknowns), rangeSentence(a.Calibration)}
	if slices.ContainsFunc(readings, isDiluted) {
		remarks = append(remarks, "The results are multiplied by the dilution; the range and the notes are of the samples as they were measured.")
	}
	return Section{Title: TitleUnknowns, Text: paragraphs(Plain, strings.Join(prose.Present(remarks...), " ")), Table: table.trimmed()}
}

// rangeSentence says from where to where each curve gives back its standards, or is "" if it has none.
func rangeSentence(c assay.Calibration) string {
	const mostGroups = 6
	var ranges []string
	for _, r := range c.Ranges {
		text := prose.Number(r.Low, 4) + " to " + prose.Number(r.High, 4)
		if math.IsNaN(r.Low) {
			text = "none"
		}
		if r.Group != "" {
			text += " for " + r.Group
		}
		ranges = append(ranges, text)
	}
	if ranges == nil {
		return ""
	}
	const sentence = "Quantifiable range, where the standards are recovered within %d%% with a CV of at most %[1]d%%: %s."
	return fmt.Sprintf(sentence, assay.Tolerance, prose.List(ranges, mostGroups))
}

func standardSection(r *analysis.Result, a *analysis.Answers) Section {
	if a == nil {
		return Section{}
	}
	table := tabulate(TitleStandards, a.Calibration.Standards, func(s assay.Standard) []Cell {
		found, note := prose.Number(s.Found, 4), ""
		switch {
		case math.IsNaN(s.Found):
			found, note = "", "cannot be read off the curve"
		case math.Abs(s.Recovery()-100) > assay.Tolerance:
			note = "not recovered"
		case !s.Passes():
			note = "its replicates disagree"
		}
		return []Cell{
			textCell("Group", s.Group), estimateCell(nameOfX(r), s.X, prose.Number(s.X, 4)), estimateCell("Found", s.Found, found),
			textCell("Recovery %", percent(s.Recovery())), textCell("%CV", percent(s.CV)), textCell("Note", note),
		}
	})
	return Section{Title: TitleStandards, Table: table.trimmed(), InDepth: true}
}

const unknownsKey = "The 95% intervals include each unknown's own noise."

// Unknowns is the x that a curve gives for each y of the result's questions. Where there is room for a second table,
// the standards follow.
func Unknowns(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	r, c, err := answered(ctx, r, o)
	if err != nil {
		return Section{}, err
	}
	answers := r.Answers(c)
	if answers.Fault != "" {
		return Section{}, errors.New(answers.Fault)
	}
	section := unknownSection(r, answers)
	t, remarks := section.Table, []string{fmt.Sprintf("Read from %s fitted to %s.", analysis.Label(c.Info), SourceName(r))}
	if o.Medium == Terminal {
		for _, paragraph := range section.Text {
			remarks = append(remarks, paragraph.Text)
		}
	} else {
		readings := readOff(answers)
		diluted := slices.ContainsFunc(readings, isDiluted)
		t = tabulate(TitleUnknowns, readings, func(u reading) []Cell { return unknownCells(SourceName(r), c.Info.ID, u, diluted) })
		remarks = append(remarks, prose.Present(averagedUnknowns(answers.Unknowns), rangeSentence(answers.Calibration))...)
	}
	section = ofUnknowns(t, strings.Join(remarks, " "), o.Medium)
	if standards := answers.Calibration.Standards; len(standards) > 0 && o.Medium != Terminal {
		section.Parts = append(section.Parts, Section{Table: tabulate(TitleStandards, standards, standardCells).trimmed()})
	}
	return section, nil
}

// Concentrations is the unknowns as cells for a person's spreadsheet: under the data's own headings, with every digit,
// and with one x, which is that of the sample before any dilution.
func Concentrations(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	r, c, err := answered(ctx, r, o)
	if err != nil {
		return Section{}, err
	}
	x, y, readings := nameOfX(r), cmp.Or(r.Data.YName, "y"), readOff(r.Answers(c))
	t := tabulate(TitleUnknowns, readings, func(u reading) []Cell {
		e, dilution := u.Undiluted, math.NaN()
		if isDiluted(u) {
			dilution = u.Dilution
		}
		return []Cell{
			textCell("Group", u.Group), textCell("Sample", u.Name), exactCell(y, u.Y), exactCell("Replicates", u.Count),
			exactCell("Dilution", dilution), exactCell(x, e.Value), exactCell("95% low", e.Low), exactCell("95% high", e.High),
			exactCell("%CV", u.CV), u.rangeCell(), textCell(HeadingNote, remark(u.Estimate)),
		}
	})
	return ofTables(t.trimmed(x)), nil
}

func standardCells(s assay.Standard) []Cell {
	return []Cell{
		textCell("group", s.Group), numberCell("x", s.X, figures(6)), numberCell("y", s.Y, figures(6)), exactCell("replicates", s.Count),
		numberCell("found", s.Found, figures(6)), numberCell("recovery_percent", s.Recovery(), percent),
		numberCell("cv_percent", s.CV, percent), flagCell("passes", s.Passes()),
	}
}

// unknownCells have the undiluted x in every row if any is diluted, so that one column has all the answers.
func unknownCells(source, model string, u reading, diluted bool) []Cell {
	cells := slices.Concat([]Cell{
		textCell("source", source), textCell("id", model), textCell("group", u.Group), textCell("sample", u.Name),
		numberCell("y", u.Y, figures(6)), exactCell("replicates", u.Count), exactCell("solutions", u.Solutions),
		flagCell("outside_data", u.Outside),
	}, notedCells("x", u.Estimate), []Cell{numberCell("cv_percent", u.CV, percent), textCell("outside_range", u.Range)})
	if !diluted {
		return cells
	}
	u.Undiluted.Name = "undiluted"
	return slices.Concat(cells, []Cell{exactCell("dilution", max(1, u.Dilution))}, estimateCells(u.Undiluted, suffixed))
}

func ofUnknowns(t *Table, readFrom string, medium Medium) Section {
	t.Caption = readFrom + " " + unknownsKey
	if medium == Page || medium == Web {
		t.trimmed()
	}
	return ofTables(t)
}

// BatchOfUnknowns is [Unknowns] for a batch: each file's or group's are read off its own winner.
func BatchOfUnknowns(summaries []Summary, medium Medium) Section {
	var rows [][]Cell
	diluted := slices.ContainsFunc(summaries, func(s Summary) bool { return slices.ContainsFunc(readOff(s.answers()), isDiluted) })
	for _, s := range forMedium(summaries, medium) {
		for _, u := range readOff(s.answers()) {
			if s.Grouped {
				u.Group = s.Group
			}
			row := unknownCells(s.Source, s.Winner.ID, u, diluted)
			if e := u.Undiluted; medium == Terminal {
				row = []Cell{
					textCell("Data", s.Name()), textCell("Winner", label(s.Winner, medium, 34)), textCell("Sample", u.Name),
					estimateCell("y", u.Y, prose.Number(u.Y, 6)), textCell("Dilution", u.dilutionText()),
					estimateCell("x", e.Value, toItsInterval(e)), textCell(headingInterval, prose.Interval(e)),
					textCell("%CV", percent(u.CV)), u.rangeCell(), textCell("Note", remark(u.Estimate)),
				}
			}
			rows = append(rows, row)
		}
	}
	t := tableOf(TitleUnknowns, rows)
	if medium == Terminal {
		t.trimmed("Sample", "Note")
	}
	return ofUnknowns(t, "Read from each winner.", medium)
}
