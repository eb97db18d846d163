package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// A model whose form is chosen from the data may write itself for a person, and say what its parameters stand for.
type (
	selfWriting    interface{ Equation() string }
	selfExplaining interface{ Meaning(parameter string) string }
	selfPlacing    interface{ IsPlace(parameter string) bool }
)

// isNamed reports whether a result's formulas read better in its columns' own names than as x, or x1, x2, ….
// One that is headed y would be taken for the left side.
func isNamed(r *analysis.Result) bool {
	several := len(r.Data.X) > 1 && !slices.Contains(r.Data.XNames, "y")
	return r.Data.Groups == nil && !series.Has(r.Data) && (several || r.Data.XAxes.Factors() != nil)
}

// inNames writes a formula in the columns' own names and labels: 3.7*(supp == "VC").
func inNames(root *tree.Node, data *registry.Data) string {
	names := terms.Names(data)
	for n := range root.Walk() {
		if at := slices.Index(names, n.Name); n.Op == tree.Parameter && at >= 0 {
			names[at] = "`" + names[at] + "`"
		}
	}
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Calls(tree.Equal, tree.NotEqual) && n.A.Op == tree.Variable && n.B.Op == tree.Number {
			if label, ok := data.XAxes.Of(n.A.Index).Label(n.B.Value); ok {
				return tree.Apply2(n.Func, tree.Var(n.A.Index, names[n.A.Index]), tree.Param(0, strconv.Quote(label)))
			}
		}
		if n.Op == tree.Variable {
			return tree.Var(n.Index, names[n.Index])
		}
		return nil
	}).String()
}

// generalForm is the right side of a fit's equation, with its parameters by name.
func generalForm(r *analysis.Result, fit *registry.Fit) string {
	if own, ok := fit.Model.(selfWriting); ok && r.Data.Groups == nil {
		return own.Equation()
	}
	if root, err := formula.Fitted(fit, len(r.Data.X)); err == nil && isNamed(r) && root.Uses.Len() == len(fit.Parameters) {
		return inNames(root, r.Data)
	}
	return r.InHeadings(fit.Formula)
}

// filledForm is the same with their values. It is empty if the table of parameters says that in far less room, or
// more plainly than the cosines that pick out the steps of a cycle.
func filledForm(r *analysis.Result, fit *registry.Fit) string {
	const longest = 200
	text := r.InHeadings(formula.WithValues(fit, len(r.Data.X), r.DigitsFor(fit)))
	if root, err := formula.Filled(fit, len(r.Data.X), r.DigitsFor(fit)); err == nil && isNamed(r) {
		text = inNames(root, r.Data)
	}
	if _, explains := fit.Model.(selfExplaining); explains && (len(text) > longest || strings.Contains(text, ") > ")) {
		return ""
	}
	return text
}

// fittedMeaning is what a parameter stands for, as far as its fit shows: among several columns, those that it goes with.
func fittedMeaning(r *analysis.Result, fit *registry.Fit, parameter string) string {
	if own, ok := fit.Model.(selfExplaining); ok {
		return own.Meaning(parameter)
	}
	if !isNamed(r) || fit.Curve == nil {
		return ""
	}
	root, err := formula.Fitted(fit, len(r.Data.X))
	if err != nil {
		return ""
	}
	is := func(n *tree.Node) bool { return n.Op == tree.Parameter && n.Name == parameter }
	var meanings []string
	for n := range root.Walk() {
		switch {
		case n.Op == tree.Power && is(n.B) && n.A.Varies && n.A.Uses == 0:
			meanings = append(meanings, "the power of "+inNames(n.A, r.Data))
		case n.Op == tree.Multiply && n.Varies && n.Uses.Len() == 1 && is(n.Factors()[0].Node):
			rest := n.Replace(func(n *tree.Node) *tree.Node {
				if is(n) {
					return tree.Param(0, "")
				}
				return nil
			})
			_, text, _ := strings.Cut(inNames(rest, r.Data), "*")
			meanings = append(meanings, "the coefficient of "+text)
		}
	}
	if len(meanings) == 0 {
		return ""
	}
	return meanings[0]
}

// originOf is the x at which a fit's formula starts to count: 1900 if it is written in x − 1900.
func originOf(r *analysis.Result, fit *registry.Fit) float64 {
	if root, err := formula.Fitted(fit, len(r.Data.X)); err == nil {
		for n := range root.Walk() {
			if n.Op == tree.Subtract && n.A.Op == tree.Variable && n.B.Op == tree.Number {
				return n.B.Value
			}
		}
	}
	return 0
}

// isPlace reports whether a parameter is a value of x, as x0 is in x − x0.
func isPlace(r *analysis.Result, fit *registry.Fit, parameter string) bool {
	if own, ok := fit.Model.(selfPlacing); ok {
		return own.IsPlace(parameter)
	}
	root, err := formula.Fitted(fit, len(r.Data.X))
	if err != nil || len(r.Data.X) != 1 {
		return false
	}
	pairs := func(a, b *tree.Node) bool {
		return a.Op == tree.Variable && b.Op == tree.Parameter && b.Name == parameter
	}
	for n := range root.Walk() {
		compares := n.Op == tree.Subtract || n.Calls(tree.Min, tree.Max) || n.Op == tree.Call && n.Func.IsComparison()
		if compares && (pairs(n.A, n.B) || pairs(n.B, n.A)) {
			return true
		}
	}
	return false
}

// Equation is a fit's formula for a person, if that is not its plain one: in the columns' own names, with their labels.
func Equation(r *analysis.Result, fit *registry.Fit) string {
	if fit.Curve == nil {
		return ""
	} else if text := generalForm(r, fit); text != fit.Formula {
		return text
	}
	return ""
}

// Codes says which number stands for each of a factor's labels in a formula: "0 for OJ and 1 for VC".
func Codes(labels []string) string {
	var codes []string
	for place, label := range labels {
		codes = append(codes, fmt.Sprintf("%d for %s", place, label))
	}
	return prose.List(codes, len(codes))
}

// codeRemarks give the codes of the factors, if a typed formula might do arithmetic on them.
func codeRemarks(r *analysis.Result, c *registry.Candidate) (remarks []string) {
	for _, column := range r.Factors() {
		if labels := r.Data.XAxes[column].Labels; c.Info.Family == formula.Family && len(labels) == 2 && !strings.Contains(c.Info.ID, `"`) {
			remarks = append(remarks, terms.Names(r.Data)[column]+" is "+Codes(labels)+".")
		}
	}
	return remarks
}
