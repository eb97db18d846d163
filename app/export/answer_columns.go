package export

// This file adds answers to the tables that have a row for each candidate, file or group.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// estimateList writes one number of each of some estimates in a cell: "km=19; vmax=inf".
func estimateList(estimates []answer.Estimate, of func(answer.Estimate) float64) string {
	numbers := make([]registry.Parameter, len(estimates))
	for i, e := range estimates {
		numbers[i] = registry.Parameter{Name: e.Name, Value: of(e)}
	}
	return parameterList(numbers, func(p registry.Parameter) string {
		if math.IsInf(p.Value, 0) {
			return strings.ToLower(strings.TrimPrefix(fmt.Sprint(p.Value), "+"))
		}
		return exact(p.Value)
	})
}

// answerFields are the columns of a ranking for programs that only its answered rows fill.
func answerFields(r *analysis.Result) []field[entry] {
	column := func(heading string, withParameters bool, of func(answer.Estimate) float64) field[entry] {
		return textField(heading, func(e entry) string {
			switch answers := r.Answers(e.Candidate); {
			case answers == nil:
				return ""
			case withParameters:
				return estimateList(slices.Concat(answers.Parameters, answers.Derived), of)
			default:
				return estimateList(answers.Derived, of)
			}
		})
	}
	return []field[entry]{
		column("derived", false, func(e answer.Estimate) float64 { return e.Value }),
		column("derived_stderrs", false, func(e answer.Estimate) float64 { return e.StdErr }),
		column("lows", true, func(e answer.Estimate) float64 { return e.Low }),
		column("highs", true, func(e answer.Estimate) float64 { return e.High }),
	}
}

// spread gives each name that some rows have an estimate for its own columns, so that it can be compared across
// them. heading joins a name to value, stderr, low or high. Only the estimates that are derived get the first two.
func spread[T any](
	rows []T, heading func(name, part string) string, of func(T) (parameters, derived []answer.Estimate),
) []field[T] {
	parts := []struct {
		name string
		show func(float64) string
		of   func(answer.Estimate) float64
	}{
		{"value", figures(6), func(e answer.Estimate) float64 { return e.Value }},
		{"stderr", figures(2), func(e answer.Estimate) float64 { return e.StdErr }},
		{"low", figures(6), func(e answer.Estimate) float64 { return e.Low }},
		{"high", figures(6), func(e answer.Estimate) float64 { return e.High }},
	}
	var fields []field[T]
	seen := map[string]bool{}
	for _, row := range rows {
		parameters, derived := of(row)
		parameters = parameters[:min(len(parameters), mostInCell)]
		for i, e := range slices.Concat(parameters, derived) {
			if seen[e.Name] {
				continue
			}
			seen[e.Name] = true
			for j, part := range parts {
				if i < len(parameters) && j < 2 {
					continue
				}
				fields = append(fields, numberField(heading(e.Name, part.name), part.show, func(row T) float64 {
					all := slices.Concat(of(row))
					if at := slices.IndexFunc(all, func(other answer.Estimate) bool { return other.Name == e.Name }); at >= 0 {
						return part.of(all[at])
					}
					return math.NaN()
				}))
			}
		}
	}
	return fields
}

// summaryAnswerFields are the intervals and the quantities of a batch's winners.
func summaryAnswerFields(summaries []analysis.Summary) []field[analysis.Summary] {
	heading := func(name, part string) string { return part + "_" + name }
	return spread(summaries, heading, func(s analysis.Summary) (parameters, derived []answer.Estimate) {
		if s.Answers == nil {
			return nil, nil
		}
		return s.Answers.Parameters, s.Answers.Derived
	})
}

// derivedInBrief lists a winner's quantities for a line of a summary.
func derivedInBrief(s analysis.Summary) (items []string) {
	if s.Answers == nil {
		return nil
	}
	for _, e := range s.Answers.Derived {
		if interval := prose.Interval(e); interval != "" {
			items = append(items, fmt.Sprintf("%s = %s (%s)", e.Name, prose.Number(e.Value, 5), interval))
		} else if e.Fault == "" {
			items = append(items, e.Name+" = "+prose.Number(e.Value, 5))
		}
	}
	return items
}

// answerRemarks are the faults and notes of a winner's parameters and quantities, for a summary.
func answerRemarks(s analysis.Summary) (remarks []string) {
	if s.Answers == nil {
		return nil
	}
	for _, e := range slices.Concat(s.Answers.Parameters, s.Answers.Derived) {
		if remark := analysis.Remark(e); remark != "" {
			remarks = append(remarks, e.Name+": "+remark+".")
		}
	}
	if s.Answers.Fault != "" {
		remarks = append(remarks, "Not answered: "+s.Answers.Fault+".")
	}
	return remarks
}

// groupAnswerFields are the intervals and the quantities of each group of a joint fit. What the groups share is
// repeated on each line.
func groupAnswerFields[T any](r *analysis.Result, candidate *registry.Candidate, lines []T, groupOf func(T) int) []field[T] {
	_, answers, err := answersOf(r, candidate)
	if err != nil {
		return nil
	}
	byGroup := func(estimates []answer.Estimate) func(group string) []answer.Estimate {
		var shared []answer.Estimate
		own := map[string][]answer.Estimate{}
		for _, e := range estimates {
			if e.Name = strings.TrimSuffix(e.Name, registry.InGroup("", e.Group)); e.InGroup {
				own[e.Group] = append(own[e.Group], e)
			} else {
				shared = append(shared, e)
			}
		}
		return func(group string) []answer.Estimate { return slices.Concat(own[group], shared) }
	}
	parameters, derived := byGroup(answers.Parameters), byGroup(answers.Derived)
	heading := func(name, part string) string { return strings.TrimSuffix(name+"_"+part, "_value") }
	return spread(lines, heading, func(line T) (_, _ []answer.Estimate) {
		group := r.Data.Groups[groupOf(line)]
		return parameters(group), derived(group)
	})
}
