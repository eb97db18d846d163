package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

func testSection(c *registry.Candidate, answers *analysis.Answers) Section {
	if answers == nil || answers.Tests == nil {
		return Section{}
	}
	var rows [][]Cell
	var methods []string
	remarks := answers.Tests.Remarks
	add := func(question string, test significance.Test, bitsSay string) {
		rows = append(rows, []Cell{
			textCell("Question", question), numberCell("P", test.P, pValue), textCell("Test", statistic(test)), textCell("The bits say", bitsSay),
		})
		if !slices.Contains(methods, string(test.Method)) {
			methods = append(methods, string(test.Method))
		}
	}
	for _, test := range answers.Tests.Sharing {
		isOpen := slices.ContainsFunc(c.Fit.Sharing, func(s registry.Sharing) bool { return s.Name == test.Parameter && isLeftOpen(s) })
		add("Does "+parameterName(answers, test.Parameter)+" differ?", test.Test, answerOfBits(test.Lead, isOpen))
	}
	name := func(info registry.Info) string { return prose.Shorten(analysis.Label(info), 32) }
	for _, test := range answers.Tests.Nested {
		question := "Is " + name(test.Full) + " better?"
		if test.Full.ID == c.Info.ID {
			question = "Is it better than " + name(test.Simple) + "?"
		}
		if add(question, test.Test, answerOfBits(test.Lead, false)); test.Irregular {
			remarks = append(slices.Clip(remarks), fmt.Sprintf("P is too small for %s against %s, in which one of its parameters means nothing.", name(test.Full), name(test.Simple)))
		}
	}
	text := ""
	if rows != nil {
		text = "Method: " + prose.List(methods, len(methods)) + ". Each test takes the noise and all else as given, and none allows for how many models were tried."
	} else if remarks == nil {
		text = "There is nothing to test: no groups are fitted together, and no close rival is a special case of this model, nor it of them."
	}
	return Section{Title: TitleTests, Table: tableOf(TitleTests, rows), Text: paragraphs(Plain, append([]string{text}, remarks...)...)}
}

// parameterName is [nameOnce] for a parameter in all its groups.
func parameterName(a *analysis.Answers, plain string) string {
	at := slices.IndexFunc(a.Parameters, func(e answer.Estimate) bool { return e.PlainName() == plain })
	if at < 0 {
		return plain
	}
	return plain + strings.TrimPrefix(nameOnce(a.Parameters[at], a.Derived), a.Parameters[at].Name)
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

func answerOfBits(lead float64, isOpen bool) string {
	switch {
	case math.IsNaN(lead) || math.IsInf(lead, 0):
		return ""
	case isOpen || math.Abs(lead) < analysis.TieBits:
		return fmt.Sprintf("unsettled (%+.1f bits)", lead)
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
			textCell("Parameter", parameterName(answers, c.Name)), textCell("Groups", c.Of+sign+c.Over),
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

// Tests is the P values of an answered candidate, and the contrasts between its groups, each as a table.
func Tests(r *analysis.Result, c *registry.Candidate) []Section {
	parts := []Section{testSection(c, r.Answers(c)), contrastSection(r, r.Answers(c))}
	return slices.DeleteFunc(parts, func(s Section) bool { return s.Table == nil || s.Table.Len == 0 })
}
