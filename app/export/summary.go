package export

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// Summary writes a batch, one row a file or group, with its winner or the reason why it failed.
func Summary(w io.Writer, format Format, summaries []analysis.Summary) error {
	switch format {
	case FormatText:
		return TextSummary(w, summaries)
	case FormatJSON:
		return JSONSummary(w, summaries)
	case FormatCSV, FormatTSV, FormatXLSX:
		return writeSheet(context.Background(), w, format, summarySheet(summaries))
	}
	return writePage(w, format, "Summary", func(p page) {
		p.paragraph("Each row has the model with the shortest description. Lead is its margin over the next, in bits.")
		p.table(readableSummary(summaries))
		p.heading("Notes")
		for _, s := range summaries {
			notes := slices.Concat([]string{s.Account + "."}, s.Remarks, []string{s.Verdict.Text}, s.Warnings)
			p.paragraph(summaryName(s) + ": " + cmp.Or(s.Error, strings.Join(notes, " ")))
		}
	})
}

func summaryName(s analysis.Summary) string {
	if s.Grouped {
		return s.Source + ", " + cmp.Or(s.Group, "(empty)")
	}
	return s.Source
}

// outcome is a column of numbers that a failed row does not have.
func outcome(heading string, show func(float64) string, of func(analysis.Summary) float64) field[analysis.Summary] {
	return numberField(heading, show, func(s analysis.Summary) float64 {
		if s.Error != "" {
			return math.NaN()
		}
		return of(s)
	})
}

func lead(s analysis.Summary) float64 {
	if s.Verdict.Strength == analysis.Unopposed {
		return math.NaN()
	}
	return s.Verdict.Margin
}

// verdictInBrief is the strength of a verdict, with whatever would make its winner a false comfort.
func verdictInBrief(s analysis.Summary) string {
	brief := cmp.Or(string(s.Verdict.Strength), "failed")
	if s.Verdict.NoPattern {
		brief = "no pattern"
	}
	if s.Verdict.Doubtful() {
		brief += ", poor fit"
	}
	return brief
}

func summarySheet(summaries []analysis.Summary) sheet {
	type row = analysis.Summary
	fields := []field[row]{
		textField("source", func(s row) string { return s.Source }),
		textField("group", func(s row) string { return s.Group }),
		textField("columns", func(s row) string { return s.Columns }),
		outcome("n", exact, func(s row) float64 { return float64(s.N) }),
		outcome("skipped", exact, func(s row) float64 { return float64(s.Skipped) }),
		textField("id", func(s row) string { return s.Winner.ID }),
		textField("name", func(s row) string { return analysis.Label(s.Winner) }),
		textField("formula", func(s row) string { return s.Formula }),
		textField("score", func(s row) string { return s.Score }),
		outcome("bits", exact, func(s row) float64 { return s.Bits }),
		outcome("weight", exact, func(s row) float64 { return s.Weight }),
		outcome("lead", exact, lead),
		textField("strength", func(s row) string { return string(s.Verdict.Strength) }),
		textField("runner_up", func(s row) string { return s.RunnerUp.ID }),
	}
	for _, statistic := range statistics() {
		fields = append(fields, outcome(statistic.key, exact, func(s row) float64 { return statistic.of(s.Statistics) }))
	}
	// Each parameter has its own columns, so that one law's values can be compared across the batch.
	seen := map[string]bool{}
	for _, s := range summaries {
		for _, p := range s.Parameters[:min(len(s.Parameters), mostInCell)] {
			if seen[p.Name] {
				continue
			}
			seen[p.Name] = true
			find := func(s row) registry.Parameter {
				if at := slices.IndexFunc(s.Parameters, func(q registry.Parameter) bool { return q.Name == p.Name }); at >= 0 {
					return s.Parameters[at]
				}
				return registry.Parameter{Value: math.NaN(), StdErr: math.NaN()}
			}
			fields = append(fields,
				outcome("value_"+p.Name, exact, func(s row) float64 { return find(s).Value }),
				outcome("stderr_"+p.Name, exact, func(s row) float64 { return find(s).StdErr }))
		}
	}
	fields = append(fields, summaryAnswerFields(summaries)...)
	return newSheet("Summary", summaries, append(fields,
		textField("verdict", func(s row) string { return s.Verdict.Text }),
		textField("notes", func(s row) string { return strings.Join(slices.Concat(s.Remarks, s.Warnings, answerRemarks(s)), " ") }),
		textField("error", func(s row) string { return s.Error }),
		textField("noise", func(s row) string { return s.Verdict.Noise.ID }),
		outcome("outliers", exact, func(s row) float64 { return float64(len(s.Verdict.Noise.Outliers)) }),
	)...)
}

func readableSummary(summaries []analysis.Summary) sheet {
	type row = analysis.Summary
	oneSource := !slices.ContainsFunc(summaries, func(s row) bool { return s.Source != summaries[0].Source })
	return newSheet("Summary", summaries,
		textField("Data", func(s row) string {
			if oneSource && s.Group != "" {
				return s.Group
			}
			return summaryName(s)
		}),
		outcome("Rows", exact, func(s row) float64 { return float64(s.N) }),
		textField("Winner", func(s row) string { return analysis.Label(s.Winner) }),
		outcome("Lead", decimals(1), lead),
		textField("Verdict", verdictInBrief),
		textField("Noise", func(s row) string { return s.Verdict.Noise.ID }),
		outcome("R²", decimals(4), func(s row) float64 { return s.Statistics.R2 }),
		textField("Parameters", func(s row) string {
			return parameterList(s.Parameters, func(p registry.Parameter) string { return prose.PlusMinus(p.Value, p.StdErr) })
		}),
		textField("Derived, with 95% intervals", func(s row) string { return strings.Join(derivedInBrief(s), "; ") }),
	).trimmed()
}
