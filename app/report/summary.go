package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// Summary is one line of a batch: a file or a group, and its winner. It holds none of the data, so a batch
// of any length takes the memory of one file.
type Summary struct {
	Source string // the file
	Group  string // the group, if Grouped
	// Grouped tells a group whose name is empty from no group.
	Grouped bool

	// Error says why nothing was ranked. If it is set, what follows is not.
	Error string

	Account       string // as [Account]
	Columns       string // the same without the count of rows
	N, Skipped    int
	Remarks       []string
	SourceRemarks []string // those of Remarks that hold for every group of the source
	Score         string
	Verdict       Verdict

	Winner     registry.Info
	Formula    string
	Parameters []registry.Parameter
	Answers    *analysis.Answers // nil for a sequence
	Peaks      *peaks.Table      // or nil
	Warnings   []string
	Bits       float64
	Weight     float64
	Statistics analysis.Statistics
}

// Failed gives the line in a batch of a setup that could not be ranked.
func Failed(s analysis.Setup, reason string) Summary {
	summary := Summary{Source: s.Table.Name, Error: reason}
	if s.Group != nil {
		summary.Group, summary.Grouped = s.Group.Name, true
	}
	return summary
}

// SummaryOf gives a result's line in a batch.
func SummaryOf(r *analysis.Result) Summary {
	if err := r.Failure(); err != nil {
		return Failed(r.Setup, err.Error())
	}
	s := Failed(r.Setup, "")
	rows := r.Standings.Rows
	fit := rows[0].Fit
	s.Account, s.N, s.Skipped, s.Remarks = Account(r), r.Data.Len(), len(r.Skipped), Remarks(r)
	s.Columns = columnsTaken(r)
	s.SourceRemarks = sourceRemarks(r)
	s.Score, s.Verdict, s.Statistics = r.Standings.Score, VerdictOf(r), r.Statistics(fit)
	s.Winner, s.Bits, s.Weight = rows[0].Info, rows[0].Bits, rows[0].Weight
	s.Formula, s.Parameters, s.Warnings = fit.Formula, fit.Parameters, fit.Warnings
	s.Answers = r.WithWinnerAnswered().Answers(rows[0].Candidate)
	s.Peaks = peaks.Of(fit)
	return s
}

// Name is that of the file, and of the group if there is one.
func (s Summary) Name() string {
	if s.Grouped {
		return s.Source + ", " + cmp.Or(s.Group, emptyGroup)
	}
	return s.Source
}

func (s Summary) answers() *analysis.Answers { return cmp.Or(s.Answers, &analysis.Answers{}) }

// remarks are what a row of a table must not pass over.
func (s Summary) remarks() []string {
	remarks := slices.Concat(s.Remarks, s.Warnings)
	for _, e := range slices.Concat(s.answers().Parameters, s.answers().Derived) {
		if text := remark(e); text != "" {
			remarks = append(remarks, e.Name+": "+text+".")
		}
	}
	return append(remarks, prose.Present(Unanswered(s.Answers))...)
}

// forMedium leaves the folders that all the files are in out of what will be passed on. The others tell them apart.
func forMedium(summaries []Summary, medium Medium) []Summary {
	if medium == Terminal || medium == Data || len(summaries) == 0 {
		return summaries
	}
	common := strings.TrimSuffix(summaries[0].Source, analysis.WithoutFolders(summaries[0].Source))
	for slices.ContainsFunc(summaries, func(s Summary) bool { return !strings.HasPrefix(s.Source, common) }) {
		common, _ = filepath.Split(common[:len(common)-1])
	}
	return convert.Each(summaries, func(s Summary) Summary {
		short := strings.TrimPrefix(s.Source, common)
		s.Source, s.Error = short, strings.ReplaceAll(s.Error, s.Source, short)
		return s
	})
}

// Batch has a row for each file or group, with its winner or the reason why it failed.
func Batch(summaries []Summary, medium Medium) Section {
	summaries = forMedium(summaries, medium)
	if !medium.forPeople() {
		return ofTables(tabulate("Summary", summaries, Summary.cells))
	}
	oneSource := !slices.ContainsFunc(summaries, func(s Summary) bool { return s.Source != summaries[0].Source })
	table := tabulate("Summary", summaries, func(s Summary) []Cell {
		name := textCell("Data", s.Source)
		if s.Grouped && oneSource {
			name = textCell("Group", cmp.Or(s.Group, emptyGroup))
		} else if s.Grouped {
			name.Text += ": " + cmp.Or(s.Group, emptyGroup)
		}
		return append([]Cell{name}, s.readableCells(medium)...)
	})
	ranked := slices.DeleteFunc(slices.Clone(summaries), func(s Summary) bool { return s.Error != "" })
	if medium == Terminal {
		return Section{Table: table, Parts: []Section{{Text: summaryNotes(ranked)}}}
	}
	table.Caption = "Each row has the model with the shortest description. Lead is its margin over the next, in bits."
	notes := convert.Each(summaries, func(s Summary) string {
		return s.Name() + ": " + cmp.Or(s.Error, strings.Join(append([]string{s.Account + ".", s.Verdict.Text}, s.remarks()...), " "))
	})
	return Section{Title: "Summary", Table: table, Parts: []Section{{Title: "Notes", Text: paragraphs(Plain, notes...)}}}
}

func (s Summary) readableCells(medium Medium) []Cell {
	// The strength comes with whatever would make the winner a false comfort.
	brief, values := string(s.Verdict.Strength), s.valuesInBrief(medium)
	if s.Verdict.NoPattern {
		brief = "no pattern"
	}
	if s.Verdict.Doubtful() {
		brief += ", poor fit"
	}
	if s.Error != "" {
		brief, values = "failed", prose.Shorten(strings.TrimPrefix(s.Error, s.Source+": "), 100)
	}
	cells := []Cell{
		numberCell("Rows", float64(s.N), decimals(0)), textCell("Winner", cmp.Or(label(s.Winner, medium, 34), "–")),
		numberCell("Lead", s.Verdict.Lead(), decimals(1)),
		textCell("Verdict", brief), textCell("Noise", cmp.Or(s.Verdict.Noise.ID, "–")),
		numberCell("R²", s.Statistics.R2, decimals(4)), textCell("Parameters", values),
	}
	if s.Error != "" {
		clearValues(cells)
	}
	return cells
}

// valuesInBrief lists the parameters and the quantities. A terminal has room for a few, without their errors.
func (s Summary) valuesInBrief(medium Medium) string {
	most, write := mostListed, prose.PlusMinus
	if medium == Terminal {
		most, write = 8, func(value, _ float64) string { return prose.Number(value, 5) }
	}
	values := convert.Each(s.Parameters[:min(len(s.Parameters), most)],
		func(p registry.Parameter) string { return p.Name + " = " + write(p.Value, p.StdErr) })
	if len(s.Parameters) > most {
		values = append(values, "…")
	}
	for _, e := range s.answers().Derived {
		if interval := prose.Interval(e); interval != "" {
			values = append(values, fmt.Sprintf("%s = %s (%s)", e.Name, prose.Number(e.Value, 5), interval))
		} else if e.Fault == "" {
			values = append(values, e.Name+" = "+prose.Number(e.Value, 5))
		}
	}
	return strings.Join(values, ", ")
}

func (s Summary) cells() []Cell {
	v := s.Verdict
	cells := slices.Concat([]Cell{
		textCell("source", s.Source), textCell("group", s.Group), textCell("columns", s.Columns), exactCell("n", s.N),
		exactCell("skipped", s.Skipped),
		textCell("id", s.Winner.ID), textCell("name", analysis.Label(s.Winner)), textCell("formula", s.Formula), textCell("score", s.Score),
		exactCell("bits", s.Bits), exactCell("weight", s.Weight), exactCell("lead", s.Verdict.Lead()),
		textCell("strength", string(v.Strength)), textCell("runner_up", v.RunnerUp),
	},
		Measures(s.Statistics),
		fitCells(s.Parameters[:min(len(s.Parameters), mostListed)], s.answers().Parameters, s.answers().Derived, prefixed),
		[]Cell{
			textCell("verdict", v.Text), textCell("notes", strings.Join(s.remarks(), " ")), textCell("error", s.Error),
			textCell("noise", v.Noise.ID), exactCell("outliers", len(v.Noise.Outliers)),
		})
	if s.Error != "" {
		clearValues(cells)
	}
	return cells
}

// summaryNotes says which columns each file gave, once if they all gave the same, and then what is to be said of it.
func summaryNotes(ranked []Summary) (notes []Paragraph) {
	differ := func(of func(Summary) string) bool {
		return slices.ContainsFunc(ranked, func(s Summary) bool { return of(s) != of(ranked[0]) })
	}
	alike := differ(func(s Summary) string { return s.Source }) &&
		!differ(func(s Summary) string { return s.Columns })
	var common []string
	if alike {
		notes = append(notes, Paragraph{Plain, "Each file: " + ranked[0].Columns})
		for _, remark := range ranked[0].SourceRemarks {
			if !slices.ContainsFunc(ranked, func(s Summary) bool { return !slices.Contains(s.SourceRemarks, remark) }) {
				common = append(common, remark)
				notes = append(notes, Paragraph{Item, remark})
			}
		}
	}
	said := map[string]bool{}
	for _, s := range ranked {
		remarks := append(s.remarks(), prose.Present(outliersInWords(s.Verdict.Noise.Outliers))...)
		remarks = slices.DeleteFunc(remarks, func(remark string) bool { return slices.Contains(common, remark) })
		heading := s.Source + ": " + s.Columns
		if alike {
			heading = s.Source + ":"
		}
		if !said[heading] && (!alike || len(remarks) > 0) {
			said[heading] = true
			notes = append(notes, Paragraph{Plain, heading})
		}
		for _, remark := range remarks {
			if s.Grouped && slices.Contains(s.SourceRemarks, remark) {
				if said[heading+remark] {
					continue
				}
				said[heading+remark] = true
			} else if s.Grouped {
				remark = "Group " + cmp.Or(s.Group, emptyGroup) + ": " + remark
			}
			notes = append(notes, Paragraph{Item, remark})
		}
	}
	return notes
}
