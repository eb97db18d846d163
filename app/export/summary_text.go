package export

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
)

// TextSummary writes a batch for a terminal, one line a file or group.
func TextSummary(w io.Writer, summaries []analysis.Summary) error {
	cells := [][]string{{"Data", "Rows", "Winner", "Lead", "Verdict", "Noise", "R²", "Parameters"}}
	oneSource := !slices.ContainsFunc(summaries, func(s analysis.Summary) bool { return s.Source != summaries[0].Source })
	for _, s := range summaries {
		name := s.Source
		if s.Grouped && oneSource {
			name, cells[0][0] = cmp.Or(s.Group, "(empty)"), "Group"
		} else if s.Grouped {
			name += ": " + cmp.Or(s.Group, "(empty)")
		}
		cells = append(cells, append([]string{name}, summaryCells(s)...))
	}
	var page terminalPage
	page.table("", cells, 0, 2, 4, 5, 7)
	page.gap()
	page.summaryNotes(slices.DeleteFunc(slices.Clone(summaries), func(s analysis.Summary) bool { return s.Error != "" }))
	return page.flush(w)
}

func summaryCells(s analysis.Summary) []string {
	const mostValues = 8
	if s.Error != "" {
		reason := prose.Shorten(strings.TrimPrefix(s.Error, s.Source+": "), terminalWidth)
		return []string{"–", "–", "–", "failed", "–", "–", reason}
	}
	var values []string
	for _, parameter := range s.Parameters[:min(len(s.Parameters), mostValues)] {
		values = append(values, parameter.Name+" = "+prose.Number(parameter.Value, 5))
	}
	if len(values) < len(s.Parameters) {
		values = append(values, "…")
	}
	values = append(values, derivedInBrief(s)...)
	return []string{
		strconv.Itoa(s.N), prose.Shorten(analysis.Label(s.Winner), 34), prose.Fixed(lead(s), 1), verdictInBrief(s),
		cmp.Or(s.Verdict.Noise.ID, "–"), prose.Fixed(s.Statistics.R2, 4), strings.Join(values, ", "),
	}
}

// summaryNotes says which columns each file gave, once if they all gave the same, and then what is to be said of it.
func (p *terminalPage) summaryNotes(ranked []analysis.Summary) {
	differ := func(of func(analysis.Summary) string) bool {
		return slices.ContainsFunc(ranked, func(s analysis.Summary) bool { return of(s) != of(ranked[0]) })
	}
	alike := differ(func(s analysis.Summary) string { return s.Source }) &&
		!differ(func(s analysis.Summary) string { return s.Columns })
	var common []string
	if alike {
		p.paragraph("", "Each file: "+ranked[0].Columns)
		for _, remark := range ranked[0].SourceRemarks {
			if !slices.ContainsFunc(ranked, func(s analysis.Summary) bool { return !slices.Contains(s.SourceRemarks, remark) }) {
				common = append(common, remark)
				p.paragraph("  ", remark)
			}
		}
	}
	said := map[string]bool{}
	for _, s := range ranked {
		remarks := slices.DeleteFunc(summaryRemarks(s), func(remark string) bool { return slices.Contains(common, remark) })
		heading := s.Source + ": " + s.Columns
		if alike {
			heading = s.Source + ":"
		}
		if !said[heading] && (!alike || len(remarks) > 0) {
			said[heading] = true
			p.paragraph("", heading)
		}
		for _, remark := range remarks {
			if s.Grouped && slices.Contains(s.SourceRemarks, remark) {
				if said[heading+remark] {
					continue
				}
				said[heading+remark] = true
			} else if s.Grouped {
				remark = "Group " + cmp.Or(s.Group, "(empty)") + ": " + remark
			}
			p.paragraph("  ", remark)
		}
	}
}

// summaryRemarks are what a line of the table, which has no room for the verdict, must not pass over.
func summaryRemarks(s analysis.Summary) []string {
	remarks := slices.Concat(s.Remarks, s.Warnings, answerRemarks(s))
	if outliers := s.Verdict.Noise.OutliersInWords(); outliers != "" {
		remarks = append(remarks, outliers)
	}
	return remarks
}
