package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// tobitFile has two falling lines, with two rows at each x, and nothing measured under 5.
func tobitFile(groups int) string {
	text := "g,x,y\n"
	for g, ys := range [][]float64{
		{9.2, 8.2, 9, 8.6, 8.8, 7.6, 3.9, 5.3, 7, 6.8, 4.1, 3.4, 2.8, 2.2, 1.2, 1.4},
		{8.4, 6.8, 5.7, 5.4, 6.7, 4.9, 5.3, 5.3, 3.3, 2.1, 3, 2.6, -0.9, 1.9, -0.6, 0.6},
	}[:groups] {
		for i, y := range ys {
			text += fmt.Sprintf("%c,%d,%s\n", 'a'+g, i/2+1, readingOf(y, 5))
		}
	}
	return text
}

func readingOf(y, limit float64) string {
	if y < limit {
		return fmt.Sprint("<", limit)
	}
	return fmt.Sprintf("%.4g", y)
}

// The references are from R's survreg, whose standard errors lack the factor √(m/(m − p)) for m measured rows.
func TestLimitsAreFittedAsSurvregFitsThem(t *testing.T) {
	s := newShell(t)
	s.write("one.csv", tobitFile(1))
	s.write("two.csv", tobitFile(2))
	for line, want := range map[string]struct {
		measured       float64
		values, errors []float64
	}{
		"one.csv --model poly:1 --noise-model constant":      {9, []float64{10.324306, -0.990773}, []float64{0.726747, 0.194156}},
		"one.csv --model exp(a+b*x) --noise-model lognormal": {9, []float64{2.407235, -0.146507}, []float64{0.111615, 0.0294963}},
		"two.csv --model a+b*x --noise-model constant --group g --share b": {
			16, []float64{10.145025, 8.268830, -0.929987}, []float64{0.574975, 0.513815, 0.145229},
		},
	} {
		factor := math.Sqrt(want.measured / (want.measured - float64(len(want.values))))
		for i, p := range s.rank(line + " --x x --y y").Ranking[0].Parameters {
			if math.Abs(p.Value/want.values[i]-1) > 1e-4 || math.Abs(*p.StdErr/factor/want.errors[i]-1) > 1e-3 {
				t.Errorf("%s: got %v ± %v, want %v ± %v", line, p.Value, *p.StdErr/factor, want.values[i], want.errors[i])
			}
		}
	}
}

// A high degree can pass through the few measured rows, and dive below the limit at the rest.
func TestLimitsDoNotMakeParametersCheap(t *testing.T) {
	s := newShell(t)
	s.write("one.csv", tobitFile(1))
	s.says("rank one.csv --x x --y y --model poly:1 --model poly:7 --noise-model constant --all", "not counting limits")
	// Limits that the curve is far past say nothing, so they change no price.
	const rows = "x,y\n1,9.2\n2,8.2\n3,7.4\n4,5.9\n5,5.1\n6,4.2\n"
	bitsOf := func(text string) string {
		s.write("d.csv", text)
		stdout, _ := s.run("rank d.csv --model poly:2 --noise-model constant")
		_, row, _ := strings.Cut(stdout, "1  Quadratic")
		return strings.Join(strings.Fields(row)[3:5], " ")
	}
	if got, want := bitsOf(rows+"2,>1\n3,>1\n4,>1\n5,>1\n"), bitsOf(rows); got != want {
		t.Errorf("the bits are %s with idle limits, and %s without", got, want)
	}
}

func TestLimitsReachEveryOutput(t *testing.T) {
	const line = "rank one.csv --x x --y y --model poly:1 --noise-model constant "
	s := newShell(t)
	s.write("one.csv", strings.Replace(tobitFile(1), "<5", "BLQ", 1))
	s.says(line, "16 rows", "7 values below a limit", `"BLQ" is taken as at most 5.3, the least value that was measured`)
	s.prints(line+"--format json", `"n": 16`, `"censored": 7`)
	s.prints(line+"--fitted - --format csv", ",limit\n", ",<=\n")
	s.run(line + "--output r.html --output r.pith --plot r.svg")
	s.has(s.read("r.html"), "Censored data (7 values below a limit)")
	s.has(s.read("r.svg"), "Below a limit")
	want, _ := s.run(line)
	if got, _ := s.run("rank r.pith"); got != want {
		t.Errorf("reopened as\n%s\nwant\n%s", got, want)
	}
	s.write("one.csv", tobitFile(1))
	// The profile lets the noise grow as the line steepens, and the RSS is of the measured rows about that line.
	s.says(line, "-1.64 to -0.60", "RSS 9.784")
	s.write("series.csv", "x,y\n1,5\n2,4\n3,3.5\n4,<3\n")
	_, stderr, _ := s.try("rank series.csv --noise-model correlated")
	s.has(stderr, "cannot take rows that are only known to be past a limit")
}

func TestLimitsMakeNoStructureAndHideNone(t *testing.T) {
	for _, bump := range []float64{0, 4} {
		s, random, text := newShell(t), rand.New(rand.NewPCG(1, 2)), "x,y\n"
		for i := range 200 {
			x := float64(i) / 20
			text += fmt.Sprintf("%v,%s\n", x, readingOf(10-x+bump*math.Exp(-(x-8)*(x-8))+random.NormFloat64(), 5))
		}
		s.write("d.csv", text)
		s.prints("rank d.csv --model poly:1 --noise-model constant --format json", fmt.Sprint(`"residual_structure": `, bump > 0))
	}
}

func TestAnUnknownPastALimitGetsABound(t *testing.T) {
	s := newShell(t)
	s.write("d.csv", "id,x,a,b\ns,1,9.1,9\ns,2,8.1,7.9\ns,3,7.05,6.9\ns,4,6.1,6\nu1,,<6.5,7.5\nu2,,<7,>8\nu3,,OVER,OVER\n")
	s.says("rank d.csv --x x --y a --y b --model poly:1 --x-at rows,A=<=7",
		"u1 <7 (mean of 2) – at least 2.8", "no bound: its replicates are past limits on both sides",
		"u3 ≥9.1 (mean of 2) – at most 1.", "A ≤7 – at least 2.7")
}
