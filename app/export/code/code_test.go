package code

import (
	"context"
	"errors"
	"fmt"
	"go/format"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// trial is a formula with values, and what Pith computes from it.
type trial struct {
	text string
	*curve
	want []float64
}

// trials covers every function of the language, the ways in which languages order operations, and names
// that mean something in one of them.
func trials(t *testing.T) []trial {
	t.Helper()
	texts := []string{
		"-x^2", "a*-x^2", "(-x)^3*b", "2^-x", "a^x^2", "(a^x)^2", "x^(1/2)", "1/2*x", "b^2-x", "a-(b-x)", "a/(b/x)", "a/(b*x)", "-(x+a)*b",
		"a - -b*x", "(x-1)^3", "(x-1)^-2", "x/(x+x*x)", "a", "2+3", "pi*e^x", "1e-7*x+1.5e20*b", "min(a,x)/max(b,2*x)", "pow(x,b)",
		"step(x-0.5)/2", "sign(x-0.5)/sign(b)/2", "sinc(x-0.5)", "erf(-x)", "erfc(20*x)", "gamma(30*x)", "acosh(1+x)", "sec(x)*coth(x)",
		"lambda*x + λ + min*max(x,0.4) + gamma*gamma(x) + np + func + function + τ₁ + Model + k_on + T + c + math",
		"a*x1/x2 + b*x2^2", "a*x1*x1*x1*x1 + x2^-2",
		"float*x + dtype + special*erf(x) + all*ifelse(x<1, ifelse, real) + int*x^-1 + sum + u*step(x) + GPVAL_x + math",
		"sqrt(1 + (x-1)^2) + step((x-1)^3) + max((x-1)^(4/2), 0) + (x-1)^two", "asinh(-1e-9*x) - atanh(1e-9*x)",
		"(-2)^(8*x)", "expm1(1e-9*x) + log1p(1e-9*x)", "expm1(-9000*x)", "lgamma(-3*x)", "erfc(60*x) + normcdf(-60*x)",

		// Infinite on the way to a finite value.
		"a/(1+exp(-4000*(x-0.5)))", "a/(1+(2/abs(x-0.5))^a)", "a/cosh(1600*(x-0.25))^2 + x", "a/(1+10^(900*x)) + x",
		"atan(sinh(4000*(x-0.5)))", "min(exp(2000*x), a*x)", "exp(-exp(2000*(x-0.5))) + x", "1/(1+abs(x-0.5)^b)",
		"a/(1+1e200*exp(600*x)) + x",

		// Conditions, and branches that are undefined where they are not taken.
		"ifelse(x<0.5, a, b*sqrt(x-0.4))", "a + step(x-0.5)*log(x-0.4)", "-(1-step(x-0.6))*b*sqrt(0.6-x)/a",
		"sign(x-0.5)/(x-0.5)", "(x>0.3)+(x>=0.5)-(x==0.5)/(x!=2)", "-(x<=0.5)^2*a", "a*(x>0.3 & log(x-0.3)<-1)",
		"ifelse(x<0.3 | x>0.8, a, b)", "ifelse(a>b, x, 2)", "ifelse(x-0.5, a, ifelse(x<1, b, 3))",

		"lambertwm1(-x/3)", "lambertw(-x/3)", "lambertw(1e6*x) + lambertw(x-0.5)",
		"voigt(x-0.5, a/9, b)", "k*voigt(40*x, b, 0.001)*k", "voigt(x, 0, a) + voigt(x, a, 0) + voigt(x, 0.01, a)",
		"besselj(-1, 9*x-4) + besseli(3, 9*x-4)",

		// Beyond the reach of a language's own Bessel functions.
		"besselie(0, 4e5*x)", "besselie(3, 8e9*(x-0.75))", "besselke(1, 8e9*x)", "besselie(2, 3000*x) + besselke(40, 12000*x)",
	}
	if t.Name() != "TestSpreadsheet" { // excelize sums the power series at any x
		texts = append(texts, "besselj(0, 8e5*x)", "besselj(1, 8e7*(x-0.75))", "bessely(1, 8e5*x)", "besselj(60, x/1e4)")
	}
	for f := tree.Exp; f <= tree.LambertW; f++ {
		if f != tree.Acosh && f.Arity() == 1 {
			texts = append(texts, fmt.Sprintf("b*%s(x/a)", f))
		}
	}
	for f := tree.BesselJ; f <= tree.BesselKScaled; f++ {
		texts = append(texts, fmt.Sprintf("%s(1, 7*x)", f), fmt.Sprintf("%s(a, 30*x-7)", f), fmt.Sprintf("%s(b, 9*x)", f))
	}
	var all []trial
	for _, text := range texts {
		x := [][]float64{{0.25, 0.5, 0.875}}
		if strings.Contains(text, "x2") {
			x = [][]float64{{1, 2, 300000}, {2, 5, 4}}
		}
		f, err := formula.Parse(text, make([]string, len(x)))
		if err != nil {
			t.Fatal(err)
		}
		var parameters []registry.Parameter
		values := map[string]float64{}
		for i, name := range f.Parameters() {
			if values[name] = 1.2345678901234567 + float64(i); name == "b" {
				values[name] = -math.Pi / 7
			} else if name == "two" {
				values[name] = 2
			}
			parameters = append(parameters, registry.Parameter{Name: name, Value: values[name]})
		}
		want, err := f.Evaluate(values, x)
		if err != nil {
			t.Fatal(err)
		}
		c := newCurve(f.Tree(), parameters, x)
		c.remarks = []string{"y is " + hostile + " coding: none \\."}
		all = append(all, trial{text, c, want})
	}
	return all
}

func (c trial) code(t *testing.T, language Language) string {
	t.Helper()
	text, err := c.write(language)
	if err != nil {
		t.Fatalf("%s: %v", c.text, err)
	}
	return text
}

// arguments is each row of x, as a user would type it.
func (c trial) arguments() []string {
	rows := make([]string, len(c.want))
	for row := range rows {
		var values []string
		for _, x := range c.x {
			values = append(values, tree.Decimal(x[row]))
		}
		rows[row] = strings.Join(values, ", ")
	}
	return rows
}

// tool finds a program that passes a probe, or skips the test.
func tool(t *testing.T, names []string, probe ...string) string {
	t.Helper()
	for _, name := range names {
		if exec.CommandContext(context.Background(), name, probe...).Run() == nil {
			return name
		}
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// run writes files to a new folder, and returns what a command prints there.
func run(t *testing.T, files map[string]string, command ...string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	var messages strings.Builder
	process.Dir, process.Stderr = folder, &messages
	output, err := process.Output()
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, messages.String(), output[max(0, len(output)-1500):])
	}
	return string(output)
}

// compare requires 13 digits, and 12 of the functions that are sums or iterations. A spreadsheet's own Bessel
// functions have as few as 6.
func compare(t *testing.T, all []trial, output string) {
	t.Helper()
	printed := strings.Fields(output)
	if len(printed) != 3*len(all) {
		t.Fatalf("%d values for %d formulas:\n%s", len(printed), len(all), output)
	}
	for i, c := range all {
		tolerance := 1e-13
		for n := range c.root.Walk() {
			if n.Op == tree.Call && n.Func.IsBessel() && t.Name() == "TestSpreadsheet" {
				tolerance = 1e-6
			} else if n.Op == tree.Call && n.Func.IsDear() {
				tolerance = max(tolerance, 1e-12)
			}
		}
		for row, want := range c.want {
			got, err := strconv.ParseFloat(printed[3*i+row], 64)
			if err != nil || !(math.Abs(got-want) <= tolerance*math.Abs(want)+1e-200) {
				t.Errorf("%s at row %d: got %s, want %v", c.text, row, printed[3*i+row], want)
			}
		}
	}
}

func TestPython(t *testing.T) {
	python := tool(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy, scipy")
	all, files, script := trials(t), map[string]string{}, ""
	for i, c := range all {
		files[fmt.Sprintf("m%d.py", i)] = c.code(t, Python)
		script += fmt.Sprintf("import m%d\nfor y in m%[1]d.model(*zip((%s,))): print(float(y))\n", i, strings.Join(c.arguments(), ",), ("))
	}
	files["all.py"] = script
	compare(t, all, run(t, files, python, "all.py"))
}

func TestR(t *testing.T) {
	rscript := tool(t, []string{"Rscript"}, "--version")
	all, script := trials(t), ""
	for _, c := range all {
		script += c.code(t, R) + fmt.Sprintf("cat(sprintf('%%.17g', do.call(model, unname(type.convert(as.data.frame(rbind(c(%s))), as.is = TRUE)))), '\\n')\n", strings.Join(c.arguments(), "), c("))
	}
	compare(t, all, run(t, map[string]string{"all.R": script}, rscript, "all.R"))
}

func TestGnuplot(t *testing.T) {
	gnuplot := tool(t, []string{"gnuplot"}, "--version")
	all, script := trials(t), "set print '-'\n"
	for _, c := range all {
		script += c.code(t, Gnuplot)
		for _, arguments := range c.arguments() {
			script += "y = model(" + arguments + ")\nprint imag(y) == 0 ? sprintf('%.17g', y) : 'complex'\n"
		}
	}
	compare(t, all, run(t, map[string]string{"all.gp": script}, gnuplot, "all.gp"))
}

func TestGo(t *testing.T) {
	compiler := tool(t, []string{"go"}, "version")
	all, files := trials(t), map[string]string{"go.mod": "module trial\ngo 1.21\n"}
	imports, calls := "", ""
	for i, c := range all {
		code := c.code(t, Go)
		if _, err := format.Source([]byte(code)); err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		files[fmt.Sprintf("m%d/model.go", i)] = code
		imports += fmt.Sprintf("import m%d \"trial/m%[1]d\"\n", i)
		for _, arguments := range c.arguments() {
			calls += fmt.Sprintf("fmt.Println(m%d.Model(%s))\n", i, arguments)
		}
	}
	files["main.go"] = "package main\nimport \"fmt\"\n" + imports + "func main() {\n" + calls + "}\n"
	compare(t, all, run(t, files, compiler, "run", "."))
}

// calculate gives a cell formula's value.
func calculate(t *testing.T, formula string, cells ...any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, x := range cells {
		if err := book.SetCellValue("Sheet1", columnLetters(i)+"2", x); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.SetCellFormula("Sheet1", "Z2", strings.TrimSpace(formula)); err != nil {
		t.Fatal(err)
	}
	value, err := book.CalcCellValue("Sheet1", "Z2", excelize.Options{RawCellValue: true})
	if err != nil {
		t.Errorf("%.200s: %v", formula, err)
		return "NaN"
	}
	return value
}

func TestSpreadsheet(t *testing.T) {
	all, output := trials(t), ""
	all = slices.DeleteFunc(all, func(c trial) bool {
		_, err := c.write(Spreadsheet)
		return strings.HasPrefix(c.text, "bessel") && c.root.Uses != 0 && strings.Contains(fmt.Sprint(err), "whole orders")
	})
	for _, c := range all {
		for row := range c.want {
			var cells []any
			for _, x := range c.x {
				cells = append(cells, x[row])
			}
			output += calculate(t, c.code(t, Spreadsheet), cells...) + " "
		}
	}
	compare(t, all, output)
	if got := all[0].code(t, Spreadsheet); got != "=-(A2^2)\n" {
		t.Errorf("-x^2 is %q", got)
	}
}

func TestSpreadsheetTakesDatesAndTimes(t *testing.T) {
	start := time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		axis table.Axis
		cell any
		want string
	}{
		{table.Axis{Unit: "days", Origin: start}, start.AddDate(0, 0, 9), "3"},
		{table.Axis{Unit: "hours", Origin: start.Add(610 * time.Minute)}, start.Add(610 * time.Minute), "0"},
		{table.Axis{Unit: "hours", Origin: start.Add(610 * time.Minute)}, start.Add(1570 * time.Minute), "4"},
		{table.Axis{Unit: "seconds", Origin: time.Unix(3600, 0), Clock: true}, 3625.0 / 86400, "5"},
		{table.Axis{Unit: "days", Origin: time.Date(1899, 12, 26, 0, 0, 0, 0, time.UTC)}, 96, "10"},
	} {
		root := newCurve(tree.Apply(tree.Sqrt, tree.Var(0, "x")), nil, [][]float64{{0}})
		root.axes[0] = &c.axis
		text := trial{curve: root}.code(t, Spreadsheet)
		if got := calculate(t, text, c.cell); got != c.want {
			t.Errorf("%s at %v is %s, want %s", text, c.cell, got, c.want)
		}
	}
}

func TestCodeKeepsAChanceWithinItsLimits(t *testing.T) {
	line := tree.Times(tree.Num(0.25), tree.Var(0, "x"))
	chance := newCurve(limited(line, registry.Interval{Low: 0, High: 1}), nil, [][]float64{{0}})
	for x, want := range map[float64]string{-1: "0", 2: "0.5", 9: "1"} {
		if got := calculate(t, trial{curve: chance}.code(t, Spreadsheet), x); got != want {
			t.Errorf("at %v it is %s, want %s", x, got, want)
		}
	}
}

func TestSpreadsheetRefusesWhatNoCellHolds(t *testing.T) {
	f, err := formula.Parse(strings.Repeat("sinc(", 40)+"x"+strings.Repeat(")", 40), nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := newCurve(f.Tree(), nil, [][]float64{{1}}).write(Spreadsheet); err == nil || !strings.Contains(err.Error(), "8,192") {
		t.Errorf("got %v", err)
	}
}

func TestLaTeXFormulas(t *testing.T) {
	all, body := trials(t), ""
	for text, want := range map[string]string{
		"-x^2":            `y = -x^{2}`,
		"(a^x)^2":         `y = \left(a^{x}\right)^{2} \\` + "\na = 1.2345678901234567\n",
		"a-(b-x)":         `y = a - \left(b - x\right)`,
		"a/(b*x)":         `y = \frac{a}{b \, x}`,
		"-(x+a)*b":        `y = -\left(x + a\right) \, b`,
		"1e-7*x+1.5e20*b": `y = 1 \times 10^{-7} \, x + 1.5 \times 10^{20} \, b`,
		"b*log(x/a)":      `y = b \, \ln\left(\frac{x}{a}\right)`,
	} {
		if got := all[slices.IndexFunc(all, func(c trial) bool { return c.text == text })].code(t, LaTeX); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for _, c := range all {
		body += c.code(t, LaTeX)
	}
	typeset(t, `\documentclass{article}\usepackage{amsmath}\begin{document}`+"\n"+body+`\end{document}`)
}

// typeset fails the test if pdfLaTeX is installed and finds an error.
func typeset(t *testing.T, document string) {
	t.Helper()
	t.Run("typeset", func(t *testing.T) {
		tool(t, []string{"kpsewhich"}, "booktabs.sty")
		run(t, map[string]string{"page.tex": document}, "pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "page.tex")
	})
}

// hostile is a name that means something in every language.
const hostile = "=1+1 \\undefined{%} $_&#^^M~ `echo` \"q\" 温度 χ²\nquit()"

// fitted writes the code of one model's fit to a table.
func fitted(t *testing.T, language Language, source *table.Table, model string) (string, error) {
	t.Helper()
	reg := &registry.Registry{}
	setup, err := analysis.NewSetup(source, table.Choice{})
	if err := errors.Join(err, models.Register(reg), scoring.Register(reg)); err != nil {
		t.Fatal(err)
	}
	setup.Candidates = analysis.Candidates{Models: []string{model}, OnlyModels: true}
	r, err := analysis.Rank(t.Context(), reg, setup, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	err = Write(&text, language, r, nil)
	return text.String(), err
}

func TestDatesAreStatedWithTheirOrigin(t *testing.T) {
	source, err := table.ReadText(t.Context(), "day,y\n2024-02-28,1\n2024-02-29,2.1\n2024-03-01,2.9\n", "log", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := fitted(t, R, source, "poly:1"); !strings.Contains(text, "# x is day, in days since 2024-02-28.") {
		t.Errorf("got %s", text)
	}
}

func TestASequenceHasNoCode(t *testing.T) {
	bits := &table.Table{Name: "bits", Sequence: &table.Sequence{Bits: []byte{0, 0, 1, 0, 1}, Symbols: []string{"0", "1"}}}
	if _, err := fitted(t, Python, bits, "fair"); err == nil || !strings.Contains(err.Error(), "sequence") {
		t.Errorf("got %v", err)
	}
}
