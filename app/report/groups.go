package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// fittedSharing leaves out the parameters that a clause has fixed, of which there is nothing to say.
func fittedSharing(fit *registry.Fit) []registry.Sharing {
	return slices.DeleteFunc(slices.Clone(fit.Sharing), func(s registry.Sharing) bool { return isFixed(fit, s.Name) })
}

func isFixed(fit *registry.Fit, parameter string) bool {
	return slices.ContainsFunc(fit.Parameters, func(p registry.Parameter) bool { return p.Name == parameter && p.Fixed })
}

// mostNamed bounds the parameters that a sentence lists.
const mostNamed = 8

// sharingSentences keeps what the user asked for apart from what the bits chose. Either may be empty.
func sharingSentences(fit *registry.Fit) (asked, chosen string) {
	var told, found []registry.Sharing
	var unsettled, open []string
	for _, s := range fittedSharing(fit) {
		switch {
		case math.IsNaN(s.Lead):
			told = append(told, s)
		case isLeftOpen(s):
			open = append(open, s.Name)
		case s.Lead < analysis.TieBits:
			found, unsettled = append(found, s), append(unsettled, fmt.Sprintf("%s (by %s)", s.Name, bitsInWords(s.Lead)))
		default:
			found = append(found, s)
		}
	}
	if len(told) > 0 {
		asked = "As asked, the groups " + patternInWords(told, "each have their own") + "."
	}
	doubt := ""
	if open != nil {
		doubt = "The data do not settle whether the groups differ in " + prose.List(open, mostNamed) + ", so each is given its own."
	}
	if len(found) == 0 {
		return asked, doubt
	}
	chosen = "The groups " + patternInWords(found, "differ in")
	if unsettled == nil && !slices.ContainsFunc(fittedSharing(fit), func(s registry.Sharing) bool { return !s.Shared }) {
		chosen += ": one " + map[bool]string{true: "distribution", false: "curve"}[fit.Curve == nil] + " serves them all"
	}
	if len(unsettled) > 0 {
		chosen += ", though the data hardly settle " + prose.List(unsettled, mostNamed)
	}
	return asked, strings.TrimSpace(chosen + ". " + doubt)
}

// isLeftOpen reports whether each group has its own value although sharing one is a little ahead.
func isLeftOpen(s registry.Sharing) bool { return !s.Shared && s.Lead < 0 }

func patternInWords(pattern []registry.Sharing, differ string) string {
	var shared, own, clauses []string
	for _, s := range pattern {
		if s.Shared {
			shared = append(shared, s.Name)
		} else {
			own = append(own, s.Name)
		}
	}
	if len(shared) > 0 {
		clauses = append(clauses, "share "+prose.List(shared, mostNamed))
	}
	if len(own) > 0 {
		clauses = append(clauses, differ+" "+prose.List(own, mostNamed))
	}
	return strings.Join(clauses, " and ")
}

func sharingSection(fit *registry.Fit) Section {
	table := tabulate(TitleSharing, fittedSharing(fit), func(s registry.Sharing) []Cell {
		stands, evidence := "differs", fmt.Sprintf("%s, %s", bitsInWords(s.Lead), analysis.StrengthOf(s.Lead))
		switch {
		case math.IsNaN(s.Lead):
			stands, evidence = "separate", "as asked"
		case isLeftOpen(s):
			stands, evidence = "may differ", "too few subjects to tell; sharing leads by "+bitsInWords(-s.Lead)
		case math.IsInf(s.Lead, 1):
			evidence = "the opposite could not be fitted"
		}
		if s.Shared {
			stands = "shared"
		}
		// With many groups, the list of parameters may stop before it comes to this one.
		at := slices.IndexFunc(fit.Parameters, func(p registry.Parameter) bool { return p.Name == s.Name })
		if at >= mostListed {
			stands += ", at " + prose.PlusMinus(fit.Parameters[at].Value, fit.Parameters[at].StdErr)
		}
		return []Cell{textCell("Parameter", s.Name), textCell("In the groups", stands), estimateCell("Evidence", s.Lead, evidence)}
	})
	return Section{Title: TitleSharing, Table: table}
}

// jointTable has a row for each group of an answered joint fit. What the groups share is repeated in each.
func jointTable(r *analysis.Result, c *registry.Candidate) *Table {
	intervals, derived := byGroup(r.Answers(c).Parameters), byGroup(r.Answers(c).Derived)
	var rows [][]Cell
	for i, group := range r.Data.Groups {
		rows = append(rows, append([]Cell{textCell("group", group), exactCell("n_fitted", len(r.Data.GroupRows()[i]))},
			fitCells(c.Fit.Group(i).Parameters, intervals(group), derived(group), suffixed)...))
	}
	return tableOf("Groups", rows).alone(analysis.Label(c.Info) + ", fitted to the groups of " + SourceName(r) + " together.")
}

// GroupFit is one model's fit to one group, whether alone or with the others.
type GroupFit struct {
	Group     *table.Group
	Result    *analysis.Result    // nil if the group has too few rows
	Candidate *registry.Candidate // nil if there is a fault
	Fault     string
	// Estimates has the parameters and then the derived quantities, under their plain names.
	Estimates []answer.Estimate
}

// GroupEstimates is for a program: a row for each group, with four columns for each estimate.
func GroupEstimates(groups []GroupFit) Section {
	return ofTables(tabulate("Groups", groups, func(g GroupFit) []Cell {
		return slices.Concat([]Cell{textCell("group", g.Group.Name)}, fitCells(nil, nil, g.Estimates, suffixed),
			[]Cell{textCell("fault", g.Fault)})
	}).trimmed())
}

const emptyGroup = "(empty)"

// replicateTable has a row for each x of each group. A terse one has only the bar that was asked for.
func replicateTable(r *analysis.Result, terse bool) *Table {
	var cells []Cell // there may be as many rows as in the data, so they share this and their formats
	caption := "Replicates of " + r.Data.YName + ". The fit uses every value."
	if r.SubjectsName() != "" {
		caption += " Here each subject counts once, by its mean."
	}
	xFormat, meanFormat, barFormat := figures(7), figures(5), figures(3)
	return tabulate("Replicates", r.Replicates(), func(own analysis.Replicate) []Cell {
		cells = slices.Grow(cells[:0], len(own.X)+5)
		if j := r.Setup.Joint; j != nil {
			cells = append(cells, textCell(r.Setup.Table.Columns[j.Column].Name, own.Group))
		}
		for i, name := range r.Data.XNames {
			if axis := r.Setup.XAxis(); i == 0 && axis != nil {
				cells = append(cells, textCell(name, axis.Format(own.X[0])))
			} else if label, ok := r.Data.XAxes.Of(i).Label(own.X[i]); ok {
				cells = append(cells, textCell(name, label))
			} else {
				cells = append(cells, numberCell(name, own.X[i], xFormat))
			}
		}
		if !terse {
			return append(cells, exactCell("n_fitted", own.N), numberCell("mean", own.Mean, meanFormat),
				numberCell("sd", own.SD, barFormat), numberCell("sem", own.SEM, barFormat))
		}
		bar := own.SD
		if r.Setup.Bars == analysis.MeanSEM {
			bar = own.SEM
		}
		return append(cells, exactCell("n", own.N), estimateCell("mean ± "+strings.ToUpper(string(r.Setup.Bars)), own.Mean,
			prose.PlusMinus(own.Mean, bar)))
	}).alone(caption)
}
