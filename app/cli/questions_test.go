package cli_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/assets/samples"
)

// plateFile has standards in duplicate on two plates, and then an unknown on each.
const plateFile = `plate,sample,conc,od1,od2
P1,S,1,0.20,0.22
P1,S,2,0.37,0.35
P1,S,4,0.61,0.64
P1,S,8,0.97,0.94
P1,S,16,1.28,1.31
P1,S,32,1.57,1.55
P2,S,1,0.32,0.30
P2,S,2,0.53,0.56
P2,S,4,0.95,0.92
P2,S,8,1.41,1.45
P2,S,16,1.96,1.93
P2,S,32,2.33,2.36
P1,Ann,,0.80,0.82
P2,Bob,,0.80,0.82
`

const (
	plates   = "rank plate.csv --x conc --y od1 --y od2 --model michaelis-menten --noise-model constant "
	onePlate = plates + "--exclude 8-13,15 "
)

func TestAnswersInJSON(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile)
	type estimate struct {
		Name             string
		Value, Low, High *float64
	}
	var got struct {
		Ranking []struct {
			Parameters, Derived []estimate
			Unknowns            []estimate `json:"x_at"`
		}
	}
	stdout, _ := s.run(onePlate + "--also poly:0 --derive half=x_at(vmax/2) --x-at rows,B=5 -o - --format json")
	s.decode(stdout, &got)
	best := got.Ranking[0]
	km, half := best.Parameters[1], best.Derived[0]
	if half.Name != "half" || math.Abs(*half.Low-*km.Low)+math.Abs(*half.High-*km.High) > 1e-3 {
		t.Errorf("km is from %v to %v, and %s from %v to %v", *km.Low, *km.High, half.Name, *half.Low, *half.High)
	}
	if len(best.Derived) != 2 || best.Derived[1].Name != "efficiency" {
		t.Errorf("the quantities are %+v", best.Derived)
	}
	if u := best.Unknowns; len(u) != 2 || u[0].Name != "P1 Ann" || math.Abs(*u[0].Value-6) > 0.3 || u[1].Value != nil {
		t.Errorf("the unknowns are %+v", u)
	}
	if got.Ranking[1].Parameters[0].Low != nil {
		t.Error("a row that is not shown has an interval")
	}
}

func TestAnswersAreSavedAndExported(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile)
	const asks = onePlate + "--derive top_rate=slope(0) --x-at <b>=0.5 "
	for range 2 { // what Pith wrote, it may replace
		s.run(asks + "-o a.pith -o a.html -o a.md -o a.csv -o a.xlsx --fitted unknowns.csv --table all.csv")
		s.run(asks + "--fitted unknowns.txt")
	}
	s.has(s.read("a.html"), "top_rate", "95% interval", "&lt;b&gt;")
	s.has(s.read("a.md"), `top\_rate`, "&lt;b")
	s.has(s.read("a.csv"), "derived,derived_stderrs,lows,highs", "top_rate=0.2")
	s.has(s.read("all.csv"), "parameter,km,", "derived,top_rate,", "unknown,<b> at y = 0.5,")
	fresh, _ := s.run(asks + "--table - --fitted unknowns.csv --format csv")
	if reopened, _ := s.run("rank a.pith --table - --format csv"); reopened != fresh {
		t.Errorf("saved:\n%s\nfresh:\n%s", reopened, fresh)
	}
	s.prints("rank a.pith --derive km/2", "km/2", "<b>")
}

func TestEachGroupReadsItsOwnUnknowns(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile)
	for _, how := range []string{"", "--share km "} {
		stdout, stderr := s.run(plates + "--group plate --x-at rows --format csv " + how)
		s.has(stderr, "against conc")
		if s.has(stdout, "P1,Ann,0.81,2,1,0,5.9", "P2,Bob,0.81,2,1,0,3."); strings.Count(stdout, "\n") != 3 {
			t.Errorf("there are other unknowns:\n%s", stdout)
		}
	}
	s.prints(plates+"--group plate --derive x_at(1) --format csv", "low_km,high_km", "value_x_at(1)")
	s.prints(plates+"--group plate --share km --derive vmax[P2]/vmax[P1]", "vmax[P2]/vmax[P1]  1.50")
	s.prints(plates+"--group plate --share km --derive x_at(2.2)", "never reaches 2.2", "x_at(2.2)[P2]")
}

func TestACloseRivalThatDisagreesIsNamed(t *testing.T) {
	s := newShell(t)
	s.write("short.csv", "x,y\n1,1.1\n2,2.0\n3,3.2\n4,4.1\n5,5.4\n6,6.5\n7,7.8\n")
	const both = "rank short.csv --noise-model constant --model poly:1 --model poly:2 --show poly:1 "
	s.prints(both+"--derive y_at(30)", "outside the data; Quadratic, ranked")
	if stdout, _ := s.run(both + "--derive c1"); strings.Contains(stdout, "ranked 1, gives") {
		t.Errorf("a parameter was compared across classes:\n%s", stdout)
	}
}

func TestARivalThatHasASolutionIsNamed(t *testing.T) {
	s := newShell(t)
	s.write("elisa.csv", string(samples.Sample{File: "elisa.csv"}.Content()))
	s.prints("rank elisa.csv --x 2 --y 3 --y 4 -m exponential-baseline -m 4pl --show exponential-baseline --x-at 2.8",
		"no solution", "Four-parameter logistic, ranked")
}

func TestUnknownsAreNotCalledSkipped(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile+"P1,Typo,6l,0.9,0.9\n")
	_, stderr := s.run(plates + "--x-at rows")
	if s.has(stderr, "Skipped 1 cell: line 16"); strings.Contains(stderr, "line 14") {
		t.Errorf("an unknown is called skipped: %s", stderr)
	}
	s.prints(plates, "Skipped 3 cells")
}

func TestManyGroupsHaveARowOfQuantitiesEach(t *testing.T) {
	s := newShell(t)
	text := "subject,t,c\n"
	for subject := range 6 {
		for i, x := range []float64{0.25, 0.5, 1, 2, 4, 8, 12, 24} {
			y := float64(10+10*subject)*(math.Exp(-0.1*x)-math.Exp(-2*x)) + 0.05*math.Sin(float64(7*i*i+subject))
			text += fmt.Sprintf("S%d,%g,%g\n", subject, x, y)
		}
	}
	s.write("doses.csv", text)
	stdout, _ := s.run("rank doses.csv --x t --y c --group subject --share k1,k2 -m bateman --noise-model constant")
	if !regexp.MustCompile(`Group +half_life +t_max +c_max +auc\n  S0 +6\.9\d+ \(.*\) +9[45]\.\d+ \(`).MatchString(stdout) {
		t.Errorf("there is no row for a subject:\n%s", stdout)
	}
}

func TestAnXOnAnAxisOfDatesIsGivenAsADate(t *testing.T) {
	s := newShell(t)
	text := "day,y\n"
	for day := 1; day <= 31; day++ {
		text += fmt.Sprintf("2024-03-%02d,%g\n", day, 50-0.05*float64((day-16)*(day-16))+5*math.Sin(float64(day*day)))
	}
	s.write("march.csv", text)
	stdout, _ := s.run("rank march.csv -m poly:2 --noise-model constant --derive x_max --derive y_max --x-at 42 -o -")
	for _, line := range []string{
		`x_max .* 2024-03-1\d( \d\d:00:00)? \(2024-03-1.* to 2024-03-1.*\)\n`, `y_max [^-]*\n`,
		`42 .* 2024-03-0\d \(2024-0\d-\d\d to 2024-0\d-\d\d\) +solution 1`,
	} {
		if !regexp.MustCompile(line).MatchString(stdout) {
			t.Errorf("there is no %s in:\n%s", line, stdout)
		}
	}
}

func TestBadQuestions(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile)
	s.write("bits.txt", "0110100110010110\n")
	for line, want := range map[string]struct {
		status int
		text   string
	}{
		onePlate + "--derive 1/k":                   {cli.StatusBadCall, "the fit has no k; it has vmax, km"},
		onePlate + "--derive area(0,inf)":           {cli.StatusBadData, "the area diverges"},
		onePlate + "--derive a=1 --derive a=2":      {cli.StatusBadCall, "two quantities are called a"},
		onePlate + "--x-at high":                    {cli.StatusBadCall, `"high" is not a number`},
		onePlate + "--x-at 1 --at 1":                {cli.StatusBadCall, "each write a table"},
		plates + "--exclude 14-15 --x-at rows":      {cli.StatusBadCall, "no unknowns to read"},
		plates + "--group plate --derive k":         {cli.StatusBadCall, "the fit has no k"},
		"rank missing.csv --derive km+":             {cli.StatusBadCall, "a value is missing"},
		"rank bits.txt --derive 1":                  {cli.StatusBadCall, "is a sequence"},
		"rank plate.csv --x 3 --x 4 --y 5 --x-at 1": {cli.StatusBadCall, "only with one x column"},
	} {
		if stdout, stderr, status := s.try(line); status != want.status || stdout != "" || !strings.Contains(stderr, want.text) {
			t.Errorf("pith %s: status %d: %s", line, status, stderr)
		}
	}
}

func TestAPackDeclaresQuantities(t *testing.T) {
	s := newShell(t)
	s.write("plate.csv", plateFile)
	const entry = "[[model]]\nid = \"mine\"\nformula = \"v*x/(k+x)\"\nquantities = "
	s.write("good.toml", entry+`["k90 = 9*k", "never = k; v<0"]`)
	s.write("bad.toml", entry+`["k90 = 9*km"]`)
	const line = "rank plate.csv --x conc --y od1 --model mine --pack "
	s.run(line + "good.toml -o mine.pith")
	if stdout, _ := s.run("rank mine.pith --exclude 2"); !strings.Contains(stdout, "k90") || strings.Contains(stdout, "never") {
		t.Errorf("the saved pack gives:\n%s", stdout)
	}
	_, stderr, _ := s.try(line + "bad.toml")
	s.has(stderr, "the quantity k90 uses km, which is none of v, k")
}
