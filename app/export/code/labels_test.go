package code

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

var awkwardLabels = []string{`a "b"); stop(`, "A \\ø", "a \\ø"}

// withLabels is 1, 11 and 101 at the three labels.
func withLabels(t *testing.T, language Language) string {
	f, err := formula.Parse("1 + a*(x==1) + b*(x==2)", nil)
	if err != nil {
		t.Fatal(err)
	}
	c := newCurve(f.Tree(), []registry.Parameter{{Name: "x[A \\ø]", Value: 10}, {Name: "x[a \\ø]", Value: 100}}, [][]float64{{0, 1, 2}})
	c.takeLabels(0, awkwardLabels, language)
	return trial{curve: c}.code(t, language)
}

func checkLevels(t *testing.T, output string) {
	t.Helper()
	if got := strings.Join(strings.Fields(output), " "); got != "1 11 101" {
		t.Errorf("got %s", got)
	}
}

func TestPythonTakesLabels(t *testing.T) {
	python := tool(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy")
	script := withLabels(t, Python) + "for y in model([" + quotedLabels(awkwardLabels) + "]): print(int(y))\n"
	checkLevels(t, run(t, map[string]string{"m.py": script}, python, "m.py"))
}

func TestRTakesAFactor(t *testing.T) {
	rscript := tool(t, []string{"Rscript"}, "--version")
	script := withLabels(t, R) + "cat(model(factor(c(" + quotedLabels(awkwardLabels) + "))))\n"
	checkLevels(t, run(t, map[string]string{"m.R": script}, rscript, "m.R"))
}

func TestASpreadsheetTakesLabels(t *testing.T) {
	cell, output := withLabels(t, Spreadsheet), ""
	for _, label := range awkwardLabels {
		output += fmt.Sprintln(calculate(t, cell, label))
	}
	checkLevels(t, output)
	if !WroteFormula([]byte(cell)) {
		t.Errorf("%s is not known for Pith's", strconv.Quote(cell))
	}
}

func TestLabelsStayTextInLaTeX(t *testing.T) {
	if text := withLabels(t, LaTeX); !strings.Contains(text, `\left[x = \text{A \textbackslash{}ø}\right]`) {
		t.Error(text)
	}
}
