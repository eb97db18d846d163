package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// mentionMechanism is what a verdict calls a typed mechanism that is too long for a sentence: its reactions alone, if
// those tell it from the others, and otherwise its row.
func mentionMechanism(r *analysis.Result, typed *mechanism.Class, row registry.Row, longest int) string {
	scheme, alike := typed.Scheme(), 0
	for _, c := range r.Ranking.Candidates {
		if other := mechanism.Typed(c.Info); other != nil && other.Scheme() == scheme {
			alike++
		}
	}
	switch {
	case scheme != "" && alike == 1 && len(scheme) <= 2*longest:
		return scheme
	case len(r.Ranking.Candidates) == 1:
		return "The mechanism"
	case row.Rank == 1:
		return "The mechanism in row 1"
	}
	return fmt.Sprintf("the mechanism in row %d", row.Rank)
}

// stepSentences say which steps of the best typed scheme the data need.
func stepSentences(r *analysis.Result) string {
	scheme, steps := r.Steps()
	if len(steps) == 0 || r.Pending > 0 {
		return ""
	}
	var needed, unsettled, spare []string
	least := math.Inf(1)
	for _, step := range steps {
		switch {
		case step.Lead >= analysis.TieBits:
			needed, least = append(needed, step.Text), min(least, step.Lead)
		case step.Lead > 0:
			unsettled = append(unsettled, fmt.Sprintf("%s (it saves only %s)", step.Text, bitsInWords(step.Lead)))
		default:
			spare = append(spare, fmt.Sprintf("%s (it costs %s)", step.Text, bitsInWords(0-step.Lead)))
		}
	}
	var clauses []string
	if by := ""; needed != nil {
		if least < math.Inf(1) {
			by = ", by " + bitsInWords(least) + map[bool]string{true: " or more"}[len(needed) > 1]
		}
		clauses = append(clauses, "need "+prose.List(needed, len(needed))+by)
	}
	if unsettled != nil {
		clauses = append(clauses, "hardly settle "+prose.List(unsettled, len(unsettled)))
	}
	if spare != nil {
		clauses = append(clauses, "can do without "+strings.Join(spare, " or "))
	}
	of := "Of its steps"
	if scheme != r.Standings.Rows[0].Candidate {
		of = "Of the steps of " + mechanism.Typed(scheme.Info).Scheme()
	}
	return of + ", the data " + strings.Join(clauses, ". They ") + "."
}

// mechanismEquations gives a fitted mechanism an equation to a line, with the starting values on one.
func mechanismEquations(fit *registry.Fit) (lines []string) {
	statements := strings.Split(fit.Formula, "; ")
	isStart := func(statement string) bool {
		left, _, _ := strings.Cut(statement, " ")
		return strings.HasSuffix(left, ")")
	}
	for i, statement := range statements {
		if i > 0 && isStart(statement) && isStart(statements[i-1]) {
			lines[len(lines)-1] += "; " + statement
		} else {
			lines = append(lines, statement)
		}
	}
	return lines
}

// takenAs says what each series measures, where its heading does not. It is empty for any fit but a mechanism's.
func takenAs(r *analysis.Result, fit *registry.Fit) string {
	model := mechanism.ModelOf(fit)
	if model == nil {
		return ""
	}
	var pairs []string
	for place, heading := range series.Names(r.Data) {
		if name := model.Outputs[place].Name; name != "y" && syntax.NameOfHeading(heading, []string{name}) == "" {
			pairs = append(pairs, heading+" as "+name)
		}
	}
	if pairs == nil {
		return ""
	}
	return "It takes " + prose.List(pairs, len(pairs)) + "."
}

// describeSettings follows the account of y against time.
func describeSettings(r *analysis.Result) string {
	var labels []string
	for _, column := range r.Setup.Columns.X[min(1, len(r.Setup.Columns.X)):] {
		labels = append(labels, columnLabel(r, column))
	}
	if labels == nil {
		return ""
	}
	return ", with " + prose.List(labels, len(labels)) + " for each run"
}
