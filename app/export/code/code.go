// Package code writes a fitted formula in another language, so that it computes there what it does in Pith.
package code

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Language is one in which a fitted formula can be written.
type Language string

// The languages.
const (
	Python      Language = "python"
	R           Language = "r"
	Gnuplot     Language = "gnuplot"
	Go          Language = "go"
	LaTeX       Language = "latex"
	Spreadsheet Language = "spreadsheet"
)

// Languages lists the languages.
func Languages() []export.Option[Language] {
	return []export.Option[Language]{
		{ID: Python, Title: "Python", Extensions: []string{".py"}},
		{ID: R, Title: "R", Extensions: []string{".R"}},
		{ID: Gnuplot, Title: "gnuplot", Extensions: []string{".gp", ".gnuplot", ".plt"}},
		{ID: Go, Title: "Go", Extensions: []string{".go"}},
		{ID: LaTeX, Title: "LaTeX", Extensions: []string{".tex"}},
		{ID: Spreadsheet, Title: "Spreadsheet formula", Extensions: []string{".txt"}},
	}
}

// LanguageNamed finds a language by its name or its extension. The error lists the choices.
func LanguageNamed(name string) (Language, error) {
	if strings.EqualFold(name, "excel") {
		return Spreadsheet, nil
	}
	return export.OptionNamed(Languages(), "language", name)
}

// LanguageOf chooses a language by a file's extension. The error lists the choices.
func LanguageOf(path string) (Language, error) { return export.OptionOf(Languages(), path) }

// Comment is how a file in the language holds a [safefile.Stamp]. A spreadsheet's formula has no room for one.
func (l Language) Comment() string {
	return map[Language]string{Python: "\n# %s", R: "\n# %s", Gnuplot: "\n# %s", Go: "\n// %s", LaTeX: "% %s"}[l]
}

// Write writes a candidate's fitted formula, with its values at full precision. A nil candidate is the
// winner. In a programming language it is a function called model, or Model in Go. For a spreadsheet it
// is one formula that takes x from A2, and any further x from B2 onwards.
func Write(w io.Writer, language Language, r *analysis.Result, candidate *registry.Candidate) error {
	candidate, err := report.CurveOf(r, candidate)
	if err != nil {
		return err
	}
	if r.IsSample() {
		return writeDensity(w, language, r, candidate)
	}
	c, err := curveOf(r, candidate.Fit)
	if err != nil {
		return fmt.Errorf("%s has no formula that can be written as code: %w", analysis.Label(candidate.Info), err)
	}
	c.remarks = []string{
		fmt.Sprintf("Fitted by Pith to %s: %s.", report.SourceName(r), analysis.Label(candidate.Info)),
		"y is " + report.YName(r) + ".",
	}
	headings := make([]string, len(c.variables))
	copy(headings, r.Data.XNames)
	for i := range c.variables {
		c.variables[i] = syntax.ArgumentName(i, headings)
	}
	if r.Factors() != nil && language == LaTeX {
		copy(c.variables, terms.Names(r.Data))
	}
	for i, name := range r.Data.XNames {
		if places := r.Setup.Columns.X; i < len(places) && r.Setup.Table.Columns[places[i]].Axis != nil {
			c.axes[i] = r.Setup.Table.Columns[places[i]].Axis
			name += ", in " + c.axes[i].String()
		} else if slices.Contains(r.Factors(), i) {
			name += c.takeLabels(i, r.Data.XAxes[i].Labels, language)
		}
		c.remarks = append(c.remarks, c.variables[i]+" is "+name+".")
	}
	for place, name := range series.Names(r.Data) {
		if series.Several(r.Data) {
			c.remarks = append(c.remarks, fmt.Sprintf("%s is %d for %s.", c.variables[len(r.Data.XAxes)-1], place, name))
		}
	}
	return c.finish(w, language, r, candidate)
}

// finish adds the remarks that any fit has, and writes the curve.
func (c *curve) finish(w io.Writer, language Language, r *analysis.Result, candidate *registry.Candidate) error {
	for place, name := range r.Data.Groups {
		c.remarks = append(c.remarks, fmt.Sprintf("%s is %d for group %s.", c.variables[len(c.variables)-1], place, name))
	}
	c.remarks = slices.Concat(c.remarks, prose.Present(report.NoiseRemark(candidate.Fit)), report.Quantities(r.Answers(candidate)))
	text, err := c.write(language)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, text)
	return err
}

// curveOf readies a fit's formula or mechanism. The caller adds the remarks.
func curveOf(r *analysis.Result, fit *registry.Fit) (*curve, error) {
	if model := mechanism.ModelOf(fit); model != nil {
		return newEquations(model, fit, r.Data).curve, nil
	}
	root, parameters, err := treeOf(r, fit)
	if err != nil {
		return nil, err
	}
	return newCurve(limited(root, fit.Limits()), parameters, r.Data.X), nil
}

// limited keeps a curve within the values that its noise allows, as a chance is kept within 0 and 1.
func limited(root *tree.Node, limits registry.Interval) *tree.Node {
	if vector.IsFinite(limits.Low) {
		root = tree.Apply2(tree.Max, root, tree.Num(limits.Low))
	}
	if vector.IsFinite(limits.High) {
		root = tree.Apply2(tree.Min, root, tree.Num(limits.High))
	}
	return root
}

// curve is a fitted formula on its way to some language.
type curve struct {
	root       *tree.Node
	parameters []registry.Parameter
	theta      []float64     // their values
	x          [][]float64   // the data's
	axes       []*table.Axis // for each x column, if it is of dates or times
	labels     [][]string    // for each, if it is a factor
	variables  []string
	remarks    []string
	equations  *equations // in place of root, for a mechanism
}

func newCurve(root *tree.Node, parameters []registry.Parameter, x [][]float64) *curve {
	c := &curve{root: root, parameters: parameters, x: x, axes: make([]*table.Axis, len(x)), labels: make([][]string, len(x))}
	for i := range x {
		c.variables = append(c.variables, syntax.VariableName(i, len(x)))
	}
	for _, p := range parameters {
		c.theta = append(c.theta, p.Value)
	}
	return c
}

func (c *curve) write(language Language) (string, error) {
	if slices.ContainsFunc(c.parameters, func(p registry.Parameter) bool { return !vector.IsFinite(p.Value) }) {
		return "", errors.New("a parameter is not a finite number")
	}
	if c.equations != nil {
		return c.equations.write(language)
	}
	if calls(c.root, tree.Integral) && (language == Gnuplot || language == Spreadsheet) {
		return "", errors.New("that language has no integrals; Python, R, Go and LaTeX have")
	}
	switch language {
	case Python:
		return c.python(), nil
	case R:
		return c.r(), nil
	case Gnuplot:
		return c.gnuplot(), nil
	case Go:
		return c.golang(), nil
	case LaTeX:
		return c.latex(), nil
	case Spreadsheet:
		return c.spreadsheet()
	}
	_, err := export.OptionNamed(Languages(), "language", string(language))
	return "", err
}

// comments writes the remarks one a line. Each starts with words of ours and ends in a full stop, so no
// name can be a directive or continue the line; gnuplot would run a backquoted command.
func (c *curve) comments(mark string) string {
	var out strings.Builder
	harmless := strings.NewReplacer("`", "'", "coding:", "coding :", "coding=", "coding =", "^^", "^ ^ ", "\ufeff", "")
	for _, remark := range c.remarks {
		out.WriteString(mark + " " + harmless.Replace(prose.Printable(remark)) + "\n")
	}
	return out.String()
}

func calls(root *tree.Node, f tree.Func) bool {
	for n := range root.Walk() {
		if n.Calls(f) {
			return true
		}
	}
	return false
}

// treeOf is a fit's formula, and the parameters that are named in it.
func treeOf(r *analysis.Result, fit *registry.Fit) (*tree.Node, []registry.Parameter, error) {
	if r.Data.Groups != nil {
		return joint.InOneFormula(fit, r.Data)
	}
	root, err := formula.Fitted(fit, len(r.Data.X))
	return root, fit.Parameters, err
}
