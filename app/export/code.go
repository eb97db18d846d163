package export

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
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
func Languages() []Option[Language] {
	return []Option[Language]{
		{Python, "Python", []string{".py"}},
		{R, "R", []string{".R"}},
		{Gnuplot, "gnuplot", []string{".gp", ".gnuplot", ".plt"}},
		{Go, "Go", []string{".go"}},
		{LaTeX, "LaTeX", []string{".tex"}},
		{Spreadsheet, "Spreadsheet formula", []string{".txt"}},
	}
}

// LanguageNamed finds a language by its name or its extension. The error lists the choices.
func LanguageNamed(name string) (Language, error) {
	if strings.EqualFold(name, "excel") {
		return Spreadsheet, nil
	}
	return optionNamed(Languages(), "language", name)
}

// LanguageOf chooses a language by a file's extension. The error lists the choices.
func LanguageOf(path string) (Language, error) { return optionOf(Languages(), path) }

// Code writes a candidate's fitted formula, with its values at full precision. A nil candidate is the
// winner. In a programming language it is a function called model, or Model in Go. For a spreadsheet it
// is one formula that takes x from A2, and any further x from B2 onwards.
func Code(w io.Writer, language Language, r *analysis.Result, candidate *registry.Candidate) error {
	candidate, err := curveOf(r, candidate)
	if err != nil {
		return err
	}
	root, parameters, err := treeOf(r, candidate.Fit)
	if err != nil {
		return fmt.Errorf("%s has no formula that can be written as code: %w", analysis.Label(candidate.Info), err)
	}
	c := newCurve(root, parameters, r.Data.X)
	c.remarks = []string{fmt.Sprintf("Fitted by Pith to %s: %s.", sourceName(r), analysis.Label(candidate.Info)), "y is " + r.Data.YName + "."}
	for i, name := range r.Data.XNames {
		if places := r.Setup.Columns.X; i < len(places) && r.Setup.Table.Columns[places[i]].Axis != nil {
			name += ", in " + r.Setup.Table.Columns[places[i]].Axis.String()
		}
		c.remarks = append(c.remarks, c.variables[i]+" is "+name+".")
	}
	c.remarks = append(c.remarks, groupRemarks(r, c.variables[len(c.variables)-1])...)
	text, err := c.write(language)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, text)
	return err
}

// curve is a fitted formula on its way to some language.
type curve struct {
	root       *tree.Node
	parameters []registry.Parameter
	x          [][]float64 // the data's
	variables  []string
	names      []string // of the parameters, as identifiers
	remarks    []string
}

// reserved is the words that a parameter cannot be called in one language or another, or that the code
// written here uses.
const reserved = " False None True and as assert async await break class continue def del elif else except finally for from global " +
	"if import in is lambda nonlocal not or pass raise return try while with yield np special " +
	"repeat function next TRUE FALSE NULL Inf NaN NA " +
	"case chan const default defer fallthrough func go goto interface map package range select struct switch type var math float64 " +
	"model Model pi I eq ne min max sign step sinc log2 "

func newCurve(root *tree.Node, parameters []registry.Parameter, x [][]float64) *curve {
	c := &curve{root: root, parameters: parameters, x: x, variables: []string{"x"}}
	if len(x) > 1 {
		c.variables = nil
		for i := range x {
			c.variables = append(c.variables, fmt.Sprintf("x%d", i+1))
		}
	}
	for _, p := range parameters {
		name := identifier(p.Name)
		for strings.Contains(reserved, " "+name+" ") || slices.Contains(c.variables, name) || slices.Contains(c.names, name) {
			name += "_"
		}
		c.names = append(c.names, name)
	}
	return c
}

// identifier spells a name in the ASCII letters and digits that every language takes.
func identifier(name string) string {
	var out strings.Builder
	for _, r := range name {
		switch {
		case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z', r >= '0' && r <= '9':
			out.WriteRune(r)
		case r >= '₀' && r <= '₉':
			out.WriteRune(r - '₀' + '0')
		case greekName(r) != "":
			out.WriteString(greekName(r))
		default:
			out.WriteByte('_')
		}
	}
	if text := out.String(); text != "" && text[0] > '9' && text[0] != '_' && !strings.HasPrefix(text, "NA_") {
		return text
	}
	return "p" + out.String()
}

func (c *curve) write(language Language) (string, error) {
	if slices.ContainsFunc(c.parameters, func(p registry.Parameter) bool { return !exists(p.Value) }) {
		return "", errors.New("a parameter is not a finite number")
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
	_, err := optionNamed(Languages(), "language", string(language))
	return "", err
}

// comments writes the remarks one a line. Each starts with words of ours and ends in a full stop, so no
// name can be a directive or continue the line; gnuplot would run a backquoted command.
func (c *curve) comments(mark string) string {
	var out strings.Builder
	for _, remark := range c.remarks {
		out.WriteString(mark + " " + strings.NewReplacer("`", "'", "coding:", "coding :", "coding=", "coding =", "^^", "^ ^ ", "\ufeff", "").Replace(Printable(remark)) + "\n")
	}
	return out.String()
}

// assignments writes a line for each parameter in the formula, by a format of its name and value.
func (c *curve) assignments(format string) string {
	var out strings.Builder
	for i := range c.root.Uses.All() {
		fmt.Fprintf(&out, format+"\n", c.names[i], floatLiteral(c.parameters[i].Value))
	}
	return out.String()
}

func (c *curve) calls(functions ...tree.Func) bool {
	for n := range c.root.Walk() {
		if n.Calls(functions...) {
			return true
		}
	}
	return false
}

// definitions joins those of the helpers that the formula calls.
func (c *curve) definitions(helpers map[tree.Func]string) string {
	var out strings.Builder
	for f := tree.Exp; f <= tree.Max; f++ {
		if c.calls(f) {
			out.WriteString(helpers[f])
		}
	}
	return out.String()
}

func (c *curve) python() string {
	n := c.notation("np.pi", "**", "np.", map[tree.Func]string{
		tree.Asin: "np.arcsin(%s)", tree.Acos: "np.arccos(%s)", tree.Atan: "np.arctan(%s)",
		tree.Asinh: "np.arcsinh(%s)", tree.Acosh: "np.arccosh(%s)", tree.Atanh: "np.arctanh(%s)",
		tree.Step: "np.heaviside(%s, 1.0)", tree.Sinc: "np.sinc((%s)/np.pi)", tree.Min: "np.minimum(%s, %s)", tree.Max: "np.maximum(%s, %s)",
		tree.Erf: "special.erf(%s)", tree.Erfc: "special.erfc(%s)", tree.Gamma: "special.gamma(%s)",
	})
	text := c.comments("#") + "import numpy as np\n"
	if c.calls(tree.Erf, tree.Erfc, tree.Gamma) {
		text += "from scipy import special\n"
	}
	text += "\n\ndef model(" + strings.Join(c.variables, ", ") + "):\n"
	for _, x := range c.variables {
		text += fmt.Sprintf("    %s = np.asarray(%[1]s, dtype=float)\n", x)
	}
	body := n.write(c.root)
	if !c.root.Varies {
		body = fmt.Sprintf("np.full_like(%s, %s)", c.variables[0], body)
	}
	return text + c.assignments("    %s = %s") + "    return " + body + "\n"
}

func (c *curve) r() string {
	n := c.notation("pi", "^", "", map[tree.Func]string{tree.Min: "pmin(%s, %s)", tree.Max: "pmax(%s, %s)", tree.Erf: ".erf(%s)", tree.Erfc: ".erfc(%s)"})
	n.number = exact
	body := n.write(c.root)
	if !c.root.Varies {
		body = fmt.Sprintf("rep(%s, length(%s))", body, c.variables[0])
	}
	return c.comments("#") + "model <- function(" + strings.Join(c.variables, ", ") + ") {\n" + c.definitions(map[tree.Func]string{
		tree.Step: "  step <- function(u) as.numeric(u >= 0)\n",
		tree.Sinc: "  sinc <- function(u) ifelse(u == 0, 1, sin(u)/u)\n",
		tree.Erf:  "  .erf <- function(u) sign(u)*pchisq(2*u^2, 1)\n",
		tree.Erfc: "  .erfc <- function(u) 2*pnorm(-sqrt(2)*u)\n",
	}) + c.assignments("  %s <- %s") + "  " + body + "\n}\n"
}

func (c *curve) gnuplot() string {
	n := c.notation("pi", "**", "", nil)
	if len(c.variables) > 1 { // whole numbers would be divided as such
		n.variable = func(i int) string { return "real(" + c.variables[i] + ")" }
	} else if c.dividesX() {
		n.variable = func(int) string { return "real(x)" }
	}
	root, limits := c.finite()
	body := n.write(root)
	for _, at := range limits {
		body = fmt.Sprintf("x == %s ? %s : %s", floatLiteral(at.x), floatLiteral(at.y), body)
	}
	return c.comments("#") + (&curve{root: root}).definitions(map[tree.Func]string{
		tree.Log2: "log2(u) = log(u)/log(2.0)\n",
		tree.Sign: "sign(u) = real(sgn(u))\n",
		tree.Step: "step(u) = u >= 0 ? 1.0 : 0.0\n",
		tree.Sinc: "sinc(u) = u == 0 ? 1.0 : sin(u)/u\n",
		tree.Min:  "min(u, v) = real(u < v ? u : v)\n",
		tree.Max:  "max(u, v) = real(u > v ? u : v)\n",
	}) + c.assignments("%s = %s") + "model(" + strings.Join(c.variables, ", ") + ") = " + body + "\n"
}

// dividesX reports whether x is ever divided by, or raised to, something else that varies.
func (c *curve) dividesX() bool {
	for n := range c.root.Walk() {
		if (n.Op == tree.Divide || n.Op == tree.Power) && n.A.Varies && n.B.Varies && n.Uses == 0 {
			return true
		}
	}
	return false
}

func (c *curve) golang() string {
	calls := map[tree.Func]string{tree.Min: "min(%s, %s)", tree.Max: "max(%s, %s)", tree.Sign: "sign(%s)", tree.Step: "step(%s)", tree.Sinc: "sinc(%s)"}
	for f := tree.Exp; f <= tree.Max; f++ {
		if name := f.String(); calls[f] == "" {
			calls[f] = "math." + strings.ToUpper(name[:1]) + name[1:] + "(%s)"
		}
	}
	n := c.notation("math.Pi", "", "", calls)
	code := "// Model is the fitted curve.\n//\n" + c.comments("//") + "func Model(" + strings.Join(c.variables, ", ") + " float64) float64 {\n" +
		c.assignments("\t%s := %s") + "\treturn " + n.write(c.root) + "\n}\n" + c.definitions(map[tree.Func]string{
		tree.Sign: "\nfunc sign(u float64) float64 {\n\tif u == 0 {\n\t\treturn 0\n\t}\n\treturn u / math.Abs(u)\n}\n",
		tree.Step: "\nfunc step(u float64) float64 {\n\tif u >= 0 {\n\t\treturn 1\n\t}\n\treturn 0\n}\n",
		tree.Sinc: "\nfunc sinc(u float64) float64 {\n\tif u == 0 {\n\t\treturn 1\n\t}\n\treturn math.Sin(u) / u\n}\n",
	})
	if strings.Contains(code[strings.LastIndex(code, "\nfunc Model("):], "math.") {
		code = "import \"math\"\n\n" + code
	}
	return "package model\n\n" + code
}

// longestCellFormula is Excel's limit, in characters.
const longestCellFormula = 8192

func (c *curve) spreadsheet() (string, error) {
	calls := map[tree.Func]string{
		tree.Log: "LN(%s)", tree.Log2: "LOG(%s,2)", tree.Step: "IF(%s>=0,1,0)", tree.Sinc: "IF(%s=0,1,SIN(%[1]s)/(%[1]s))",
		tree.Min: "MIN(%s,%s)", tree.Max: "MAX(%s,%s)",
	}
	for f := tree.Exp; f <= tree.Max; f++ {
		if calls[f] == "" {
			calls[f] = strings.ToUpper(f.String()) + "(%s)"
		}
	}
	n := c.notation("PI()", "^", "", calls)
	n.number = func(v float64) string { return strings.ToUpper(exact(v)) }
	n.variable = func(i int) string { return columnLetters(i) + "2" }
	n.minusFirst, n.longest = true, longestCellFormula
	root, limits := c.finite()
	body := strings.ReplaceAll(n.write(root.Replace(func(node *tree.Node) *tree.Node {
		if node.Op == tree.Parameter {
			return tree.Num(c.parameters[node.Index].Value)
		}
		return nil
	})), " ", "")
	for _, at := range limits {
		body = fmt.Sprintf("IF(A2=%s,%s,%s)", n.number(at.x), n.number(at.y), body)
	}
	if n.tooLong || len(body) >= longestCellFormula {
		return "", errors.New("the formula is past a spreadsheet's limit of 8,192 characters")
	}
	return "=" + body + "\n", nil
}
