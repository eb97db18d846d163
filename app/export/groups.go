package export

import (
	"fmt"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

// groupSheet has a row for each group of a joint fit, and two columns for each parameter, shared or not.
func groupSheet(r *analysis.Result, candidate *registry.Candidate) sheet {
	type line struct {
		group int
		*registry.Fit
	}
	var lines []line
	for group := range r.Data.Groups {
		lines = append(lines, line{group, candidate.Fit.Group(group)})
	}
	fields := []field[line]{
		textField("group", func(l line) string { return r.Data.Groups[l.group] }),
		numberField("n_fitted", exact, func(l line) float64 { return float64(len(r.Data.GroupRows()[l.group])) }),
	}
	for i, s := range candidate.Fit.Sharing {
		fields = append(fields,
			numberField(s.Name, figures(6), func(l line) float64 { return l.Parameters[i].Value }),
			numberField(s.Name+"_stderr", figures(2), func(l line) float64 { return l.Parameters[i].StdErr }))
	}
	fields = append(fields, groupAnswerFields(r, candidate, lines, func(l line) int { return l.group })...)
	s := newSheet("Groups", lines, fields...)
	s.caption = analysis.Label(candidate.Info) + ", fitted to the groups of " + sourceName(r) + " together."
	return s
}

// treeOf is a fit's formula, and the parameters that are named in it.
func treeOf(r *analysis.Result, fit *registry.Fit) (*tree.Node, []registry.Parameter, error) {
	if r.Data.Groups != nil {
		return joint.InOneFormula(fit, r.Data)
	}
	root, err := formula.Fitted(fit, len(r.Data.X))
	return root, fit.Parameters, err
}

// groupRemarks say which number stands for each group, in the code of a joint fit.
func groupRemarks(r *analysis.Result, variable string) (remarks []string) {
	for place, name := range r.Data.Groups {
		remarks = append(remarks, fmt.Sprintf("%s is %d for group %s.", variable, place, name))
	}
	return remarks
}

type jsonSharing struct {
	Name   string   `json:"name"`
	Shared bool     `json:"shared"`
	Lead   *float64 `json:"lead"`
}

func newJSONSharing(fit *registry.Fit) (sharing []jsonSharing) {
	for _, s := range fit.Sharing {
		sharing = append(sharing, jsonSharing{s.Name, s.Shared, orNull(s.Lead)})
	}
	return sharing
}
