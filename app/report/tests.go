package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/significance"
	"github.com/pithfit/pith/registry"
)

// The titles of the sections that [analysis.Questions.Tests] asks for.
const (
	TitleTests     = "P values"
	TitleContrasts = "Between the groups"
)

func testSection(fit *registry.Fit, answers *analysis.Answers) Section {
	if answers == nil || answers.Tests == nil {
		return Section{}
	}
	tests := answers.Tests
	var rows [][]Cell
	var methods []string
	add := func(question string, test significance.Test, lead float64, note string) {
		rows = append(rows, []Cell{
			textCell("Question", question), numberCell("P", test.P, pValue), estimateCell("Test", test.Statistic, statistic(test)),
			estimateCell("The bits say", lead, answerOfBits(lead)), textCell("Note", note),
		})
		if !slices.Contains(methods, string(test.Method)) {
			methods = append(methods, string(test.Method))
		}
	}
	for _, test := range tests.Sharing {
		own := fit.Sharing[slices.IndexFunc(fit.Sharing, func(s registry.Sharing) bool { return s.Name == test.Parameter })]
		if own.Shared {
			own.Lead = -own.Lead
		}
		add("Does "+test.Parameter+" differ?", test.Test, own.Lead, "")
	}
	for _, test := range tests.Nested {
		note := ""
		if test.Irregular {
			note = "P is too small, since the simpler model leaves a parameter of the other with no meaning"
		}
		add(fmt.Sprintf("%s over %s?", prose.Shorten(analysis.Label(test.Full), 40), prose.Shorten(analysis.Label(test.Simple), 40)), test.Test, test.Lead, note)
	}
	text := "There is nothing to test: no groups are fitted together, and no close rival is a special case of this model, nor it of them."
	if rows != nil {
		text = "The tests are by " + prose.List(methods, len(methods)) + ". Each takes the noise and all else as given, and none allows for how many models were tried."
	} else if tests.Remarks != nil {
		text = ""
	}
	if !slices.ContainsFunc(tests.Nested, func(test analysis.NestedTest) bool { return test.Irregular }) {
		for i := range rows {
			rows[i] = rows[i][:len(rows[i])-1]
		}
	}
	return Section{Title: TitleTests, Table: tableOf(TitleTests, rows), Text: paragraphs(Plain, append([]string{text}, tests.Remarks...)...)}
}

func pValue(p float64) string {
	if p < 1e-4 {
		return "< 0.0001"
	}
	return prose.Number(p, 2)
}

func statistic(test significance.Test) string {
	switch {
	case math.IsNaN(test.Statistic):
		return "not determined"
	case math.IsInf(test.Residual, 1):
		return fmt.Sprintf("χ²(%g) = %s", test.Extra, prose.Number(test.Statistic, 4))
	}
	return fmt.Sprintf("F(%g, %.0f) = %s", test.Extra, test.Residual, prose.Number(test.Statistic, 4))
}

func answerOfBits(lead float64) string {
	switch {
	case math.IsNaN(lead) || math.IsInf(lead, 0):
		return ""
	case lead > 0:
		return "yes, by " + bitsInWords(lead)
	}
	return "no, by " + bitsInWords(-lead)
}

func contrastSection(r *analysis.Result, answers *analysis.Answers) Section {
	if answers == nil || answers.Tests == nil || answers.Tests.Contrasts == nil {
		return Section{}
	}
	hasNotes := slices.ContainsFunc(answers.Tests.Contrasts, func(c answer.Contrast) bool { return c.Note != "" })
	table := tabulate(TitleContrasts, answers.Tests.Contrasts, func(c answer.Contrast) []Cell {
		sign := " − "
		if c.IsRatio {
			sign = " / "
		}
		cells := []Cell{
			textCell("Parameter", c.Name), textCell("Groups", c.Of+sign+c.Over),
			estimateCell("Value", c.Value, prose.End(c.Estimate, c.Value)), textCell("95% interval", prose.Interval(c.Estimate)),
		}
		if hasNotes {
			cells = append(cells, textCell("Note", c.Note))
		}
		return cells
	})
	text := "Each parameter was fitted with a value for each group."
	if len(r.Data.Groups) > 2 {
		text += " Its intervals are widened so that all its pairs hold at once, by Tukey's method."
	}
	return Section{Title: TitleContrasts, Table: table, Text: paragraphs(Plain, text)}
}
