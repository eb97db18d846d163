package export

import (
	"context"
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

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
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
		"a/(1+exp(-4000*(x-0.5)))", "a/(1+(2/abs(x-0.5))^a)", "a*x1/x2 + b*x2^2",
	}
	for f := tree.Exp; f < tree.Min; f++ {
		if f != tree.Acosh {
			texts = append(texts, fmt.Sprintf("b*%s(x/a)", f))
		}
	}
	var all []trial
	for _, text := range texts {
		x := [][]float64{{0.25, 0.5, 0.875}}
		if strings.Contains(text, "x2") {
			x = [][]float64{{1, 2, 3}, {2, 5, 4}}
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
			values = append(values, exact(x[row]))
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

func compare(t *testing.T, all []trial, output string) {
	t.Helper()
	printed := strings.Fields(output)
	if len(printed) != 3*len(all) {
		t.Fatalf("%d values for %d formulas:\n%s", len(printed), len(all), output)
	}
	for i, c := range all {
		for row, want := range c.want {
			got, err := strconv.ParseFloat(printed[3*i+row], 64)
			if err != nil || !(math.Abs(got-want) <= 1e-13*math.Abs(want)+1e-200) {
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
		script += c.code(t, R) + fmt.Sprintf("cat(sprintf('%%.17g', do.call(model, unname(as.data.frame(rbind(c(%s)))))), '\\n')\n", strings.Join(c.arguments(), "), c("))
	}
	compare(t, all, run(t, map[string]string{"all.R": script}, rscript, "all.R"))
}

func TestGnuplot(t *testing.T) {
	gnuplot := tool(t, []string{"gnuplot"}, "--version")
	all, script := trials(t), "set print '-'\n"
	for _, c := range all {
		script += c.code(t, Gnuplot)
		for _, arguments := range c.arguments() {
			script += "print sprintf('%.17g', model(" + arguments + "))\n"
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

func TestSpreadsheet(t *testing.T) {
	all, output := trials(t), ""
	for _, c := range all {
		for row := range c.want {
			book := excelize.NewFile()
			for i, x := range c.x {
				if err := book.SetCellValue("Sheet1", columnLetters(i)+"2", x[row]); err != nil {
					t.Fatal(err)
				}
			}
			if err := book.SetCellFormula("Sheet1", "Z2", strings.TrimSpace(c.code(t, Spreadsheet))); err != nil {
				t.Fatal(err)
			}
			value, err := book.CalcCellValue("Sheet1", "Z2", excelize.Options{RawCellValue: true})
			if err != nil {
				t.Errorf("%s: %v", c.code(t, Spreadsheet), err)
				value = "NaN"
			}
			output += value + " "
		}
	}
	compare(t, all, output)
	if got := all[0].code(t, Spreadsheet); got != "=-(A2^2)\n" {
		t.Errorf("-x^2 is %q", got)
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
	typeset(t, latexPreamble+body+`\end{document}`)
}

// typeset fails the test if pdfLaTeX is installed and finds an error.
func typeset(t *testing.T, document string) {
	t.Helper()
	t.Run("typeset", func(t *testing.T) {
		tool(t, []string{"kpsewhich"}, "booktabs.sty")
		run(t, map[string]string{"page.tex": document}, "pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "page.tex")
	})
}
