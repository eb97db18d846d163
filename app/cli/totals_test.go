package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/app/cli"
)

func outbreak(day float64) float64 { return 1 / (1 + math.Exp(-(day-20)/3)) }

// totalsFile has 40 days of a running total, whose increments are drawn about those of the outbreak.
func totalsFile(draw func(share float64, random *rand.Rand) float64) string {
	random, text, total := rand.New(rand.NewPCG(7, 19)), "day,total\n", 0.0
	for day, before := 1.0, 0.0; day <= 40; day, before = day+1, outbreak(day) {
		total += draw(outbreak(day)-before, random)
		text += fmt.Sprintf("%v,%.6g\n", day, total)
	}
	return text
}

func TestRunningTotalsHaveTheErrorsOfTheirEvents(t *testing.T) {
	const events = 400
	poisson := func(mean float64, random *rand.Rand) float64 { return distuv.Poisson{Lambda: mean, Src: random}.Rand() }
	ofEvents := 3 * math.Sqrt(3.0/events) // the error of the middle of a logistic distribution
	for name, c := range map[string]struct {
		draw   func(share float64, random *rand.Rand) float64
		noise  string
		stderr float64
	}{
		"events":   {func(s float64, r *rand.Rand) float64 { return poisson(events*s, r) }, "accumulated", ofEvents},
		"per cent": {func(s float64, r *rand.Rand) float64 { return poisson(events*s, r) / 4 }, "accumulated+extra", ofEvents},
		"a rate that varies": {func(s float64, r *rand.Rand) float64 {
			return poisson(1e5*s*distuv.Gamma{Alpha: 16, Beta: 16, Src: r}.Rand(), r)
		}, "accumulated+extra", 0.25 * 3 / math.Sqrt(40*0.7)}, // the slope of ln rate in m is ±1/3 but near the middle
	} {
		s := newShell(t)
		s.write("a.csv", totalsFile(c.draw))
		const flags = "a.csv --model a/(1+exp(-(x-m)/s))"
		s.prints("rank "+flags+" --format json", `"id": "`+c.noise+`"`, `"residual_structure": false`)
		if m := s.rank(flags).Ranking[0].Parameters[1]; math.Abs(m.Value-20) > 3*c.stderr || math.Abs(*m.StdErr/c.stderr-1) > 0.3 {
			t.Errorf("%s: the middle is %v ± %v, and its error should be %v", name, m.Value, *m.StdErr, c.stderr)
		}
		first, _ := s.run("rank " + flags + " --derive x_at(50) --details -o - -o a.pith")
		again, _ := s.run("rank a.pith --details")
		if _, body, _ := strings.Cut(first, "\n"); !strings.HasSuffix(again, body) {
			t.Errorf("%s: saved as\n%s\nand opened as\n%s", name, first, again)
		}
		s.says("rank a.pith --x-at 50", "95% interval")
		s.says("rank a.csv --model a*x --noise-model "+c.noise, "show structure")
	}
}

func TestARisingCurveIsNoRunningTotal(t *testing.T) {
	s, random := newShell(t), rand.New(rand.NewPCG(8, 19))
	for _, places := range []int{0, 2} {
		text := "x,y\n"
		for x := 1.0; x <= 16; x++ {
			text += fmt.Sprintf("%v,%.*f\n", x, places, 400*x/(12+x)+1.5*random.NormFloat64())
		}
		s.write("a.csv", text)
		s.run("rank a.csv --model michaelis-menten --noise-model accumulated+extra") // so it never falls
		s.says("rank a.csv --model michaelis-menten --model poly:1-2", "The noise is constant")
	}
}

func TestWhatCannotBeARunningTotal(t *testing.T) {
	s := newShell(t)
	for rows, want := range map[string]string{
		"1,1\n2,4\n3,3\n4,9":   "cannot fall, and row 3 (line 4) has 3 after 4",
		"1,1\n2,4\n2,5\n4,9":   "x must not repeat",
		"1,1\n2,4.5\n3,5\n4,9": "accumulated+extra takes totals in any unit",
	} {
		s.write("a.csv", "x,y\n"+rows+"\n")
		if _, stderr, status := s.try("rank a.csv --noise-model accumulated"); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("%q: %s", rows, stderr)
		}
	}
}
