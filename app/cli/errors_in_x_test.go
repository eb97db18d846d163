package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/app/cli"
)

// blurred has rows about a curve from 0 to 10, with errors of one size in each of x and y, in some groups.
func blurred(f func(x float64) float64, rows, groups int, sx, sy float64) (text string, x, y []float64) {
	random, text := rand.New(rand.NewPCG(4, 19)), "x,y,sx,sy,batch\n"
	for i := range rows {
		at := 10 * random.Float64()
		x, y = append(x, at+sx*random.NormFloat64()), append(y, f(at)+sy*random.NormFloat64())
		text += fmt.Sprintf("%v,%v,%v,%v,B%d\n", x[i], y[i], sx, sy, i%groups)
	}
	return text, x, y
}

func steepLine(x float64) float64 { return 1 + 2*x }

const bothBars = "a.csv --x x --y y --sigma sy --sigma-x sx "

func TestALineWithErrorsInXHasItsClosedForm(t *testing.T) {
	const sx, sy = 1.2, 2.5
	s := newShell(t)
	text, x, y := blurred(steepLine, 80, 2, sx, sy)
	s.write("a.csv", text)
	xx, yy, xy, ratio := stat.PopVariance(x, nil), stat.PopVariance(y, nil), stat.Covariance(x, y, nil)*79/80, sy*sy/(sx*sx)
	deming := (yy - ratio*xx + math.Sqrt((yy-ratio*xx)*(yy-ratio*xx)+4*ratio*xy*xy)) / (2 * xy)
	for flags, want := range map[string]float64{
		bothBars + "--model poly:1 --noise-model known":           deming,
		bothBars + "--model a+b*x --noise-model constant":         deming,
		bothBars + "--model a+b*x --group batch --share a,b":      deming,
		"a.csv --x x --y y --sigma-x sx --model poly:1":           xy / (xx - sx*sx), // the method of moments
		"a.csv --x x --y y --model poly:1 --noise-model constant": xy / xx,
	} {
		slope := s.rank(flags).Ranking[0].Parameters[1]
		if math.Abs(slope.Value-want) > 0.05**slope.StdErr {
			t.Errorf("%s: the slope is %v ± %v, and should be %v", flags, slope.Value, *slope.StdErr, want)
		}
	}
}

func TestADecayWithErrorsInXAgreesWithODRPACK(t *testing.T) {
	s := newShell(t)
	s.write("a.csv", "x,y,sx,sy\n0.3,20.4,0.3,0.3\n0.7,14.6,0.4,0.2\n2.4,11.2,0.3,0.4\n2.8,7.9,0.5,0.3\n4.4,6.3,0.2,0.2\n"+
		"4.6,4.1,0.4,0.3\n6.3,3.5,0.3,0.3\n7.9,1.6,0,0.2\n")
	// From scipy.odr, with the exact x held.
	for i, want := range [][2]float64{{22.60975, 1.6181}, {0.3197793, 0.016574}} {
		got := s.rank(bothBars + "--model a*exp(-k*x) --noise-model known").Ranking[0].Parameters[i]
		if math.Abs(got.Value/want[0]-1) > 1e-4 || math.Abs(*got.StdErr/want[1]-1) > 1e-3 {
			t.Errorf("parameter %d is %v ± %v, and should be %v", i, got.Value, *got.StdErr, want)
		}
	}
}

func TestErrorsInXAreSavedWholeAndExported(t *testing.T) {
	s := newShell(t)
	text, _, _ := blurred(steepLine, 200, 2, 1.2, 0.8)
	s.write("a.csv", text)
	for _, flags := range []string{"--model poly:0-1", "--model a+b*x --group batch --joint"} {
		first, _ := s.run("rank " + bothBars + flags + " --details --force -o - -o a.pith -o a.html --fitted first.csv")
		again, _ := s.run("rank a.pith --details --force --fitted again.csv")
		if _, body, _ := strings.Cut(first, "\n\n"); !strings.HasSuffix(again, body) {
			t.Errorf("saved as\n%s\nand opened as\n%s", first, again)
		}
		before, after := s.columns(s.read("first.csv")), s.columns(s.read("again.csv"))
		for name, column := range before {
			for i, cell := range column {
				if cell != after[name][i] && math.Abs(s.number(cell)-s.number(after[name][i])) > 1e-6 {
					t.Fatalf("%s was saved as %s and opened as %s", name, cell, after[name][i])
				}
			}
		}
		if strings.Contains(first, "show structure") {
			t.Errorf("the true line is doubted:\n%s", first)
		}
		s.has(s.read("a.html"), "orthogonal distance regression", "errors in x from sx")
		s.has(s.read("first.csv"), "sigma_x")
	}
	s.prints("rank a.pith --format json", `"sigma_x": "sx"`)
	s.run("rank " + bothBars + "--model poly:0 --plot with.svg")
	s.run("rank a.csv --x x --y y --sigma sy --model poly:0 --noise-model constant --plot without.svg")
	if more := strings.Count(s.read("with.svg"), "<path") - strings.Count(s.read("without.svg"), "<path"); more < 200 {
		t.Errorf("the bars of 200 rows add %d lines to the plot", more)
	}
}

func TestErrorBarsOfXAreCarriedThroughACalculation(t *testing.T) {
	s := newShell(t)
	text, _, _ := blurred(steepLine, 40, 1, 1.2, 0.8)
	s.write("a.csv", text)
	slope := func(x string) float64 {
		return s.rank("a.csv --y y --sigma sy --sigma-x sx --model poly:1 --x " + x).Ranking[0].Parameters[1].Value
	}
	if plain, scaled := slope("x"), slope("x/100"); math.Abs(scaled/plain-100) > 0.01 {
		t.Errorf("the slope is %v, and %v in a unit 100 times as large", plain, scaled)
	}
}

func TestErrorBarsOfXArePointedOut(t *testing.T) {
	s := newShell(t)
	for heading, plain := range map[string]bool{
		"sx": true, "x_err": true, "Dose SD": true, "error in dose": true, "Δdose": true, "sy": false, "sex": false, "SD": false,
	} {
		s.write("a.csv", "Dose,"+heading+",Effect\n1,0.1,2.1\n2,0.2,3.9\n3,0.1,6.2\n4,0.3,7.8\n5,0.2,10.1\n")
		stdout, _ := s.run("rank a.csv --model poly:1")
		if strings.Contains(stdout, "looks like the error bars of x") != plain || plain && !strings.Contains(stdout, "Effect against Dose") {
			t.Errorf("with %s:\n%s", heading, stdout)
		}
	}
}

func TestErrorBarsOfXThatCannotBeUsed(t *testing.T) {
	s := newShell(t)
	s.write("a.csv", "x,y,sx,bad,n\n1,2,0.1,0.1,9\n2,4,0.1,-0.2,9\n3,5,0.1,0.1,9\n4,8,0.1,0.1,9\n")
	for flags, want := range map[string]string{
		"--sigma-x bad":                        "cannot be negative, and row 2 (line 3) has -0.2",
		"--sigma-x x":                          "both x and its error bars",
		"--sigma-x y":                          "both error bars of x and y",
		"--sigma-x sx --x n":                   "need one x column",
		"--sigma-x sx --out-of n":              "successes out of a total",
		"--sigma-x sx --noise-model lognormal": "cannot allow for errors in x",
	} {
		if _, stderr, status := s.try("rank a.csv --x x --y y " + flags); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("%s: %s", flags, stderr)
		}
	}
}
