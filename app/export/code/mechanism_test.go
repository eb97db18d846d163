package code

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// solved is a fitted model's code, the arguments that are its rows, and Pith's values there.
type solved struct {
	text, code string
	columns    []string
	want       []float64
}

// solvedIn covers what a mechanism can have, and integrals. Only c is fitted, since the values need not suit the rows.
func solvedIn(t *testing.T, language Language) (all []solved) {
	t.Helper()
	reg, rows := &registry.Registry{}, "t,A,B,dose\n"
	for i := range 16 {
		rows += fmt.Sprintf("%g,%d,%d,%d\n", 1.5*float64(i%8), 20-i, 3+i%5, 1+i/8)
	}
	source, err := table.ReadText(t.Context(), rows, "runs", table.Options{})
	if err := errors.Join(err, models.Register(reg), scoring.Register(reg)); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"A <-> B -> 0: 0.4, 0.1, 0.2; A(0) = c*dose; B(0) = 0",
		"X + Y <-> Z -> Y + B: 3e4, 1e4, 2; A = c*X; X(0) = 5; Y(0) = 0.2; B(0) = 0",
		"G' = -G; A' = G - A/5; G += c at 0 every 3 until 9; A += 4*dose at 2 over 2.5; A(0) = 0",
		"A'' = -4*A - A'/9 + sin(t); A(3) = c; A'(3) = 1",
		"lambda' = ifelse(t < 4, 1, -lambda) - sqrt(lambda)/9; A = c*lambda + T + np; lambda(0) = 1; T = 2; np = 1",
		"A = c*exp(-t/3); B = c*t/(1 + t)",
		"c*integral(u^2*exp(-u/3), u, 0, x)",
	} {
		setup, err := analysis.NewSetup(source, table.Choice{X: []string{"t"}, Y: "A"})
		if err != nil {
			t.Fatal(err)
		}
		setup.Noise = registry.ConstantNoise
		r, err := analysis.Rank(t.Context(), reg, setup.WithCandidates(reg, analysis.Candidates{Models: []string{text}, OnlyModels: true}), nil, nil)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		var code strings.Builder
		if err := cmp.Or(r.Failure(), Write(&code, language, r, nil)); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		columns := convert.Each(r.Data.X, func(x []float64) string { return strings.Join(convert.Each(x, tree.Decimal), ", ") })
		all = append(all, solved{text, code.String(), columns, r.Standings.Rows[0].Fit.Values(r.Data.X)})
	}
	return all
}

func compareSolved(t *testing.T, all []solved, output string) {
	t.Helper()
	printed := strings.Fields(output)
	for _, s := range all {
		for row, want := range s.want {
			got, err := strconv.ParseFloat(printed[row], 64)
			if err != nil || !(math.Abs(got-want) <= 1e-6*floats.Norm(s.want, math.Inf(1))) {
				t.Errorf("%s at row %d: got %s, want %v", s.text, row, printed[row], want)
			}
		}
		printed = printed[len(s.want):]
	}
}

func TestPythonSolvesMechanisms(t *testing.T) {
	python := tool(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy, scipy")
	all, files := solvedIn(t, Python), map[string]string{}
	for i, s := range all {
		files[fmt.Sprintf("m%d.py", i)] = s.code
		files["all.py"] += fmt.Sprintf("import m%d\nfor y in m%[1]d.model([%s]): print(float(y))\n", i, strings.Join(s.columns, "], ["))
	}
	compareSolved(t, all, run(t, files, python, "all.py"))
}

func TestRSolvesMechanisms(t *testing.T) {
	rscript := tool(t, []string{"Rscript"}, "--version")
	all, script := solvedIn(t, R), ""
	for _, s := range all {
		script += s.code + fmt.Sprintf("cat(sprintf('%%.17g', model(c(%s))), '\\n')\n", strings.Join(s.columns, "), c("))
	}
	compareSolved(t, all, run(t, map[string]string{"all.R": script}, rscript, "all.R"))
}
