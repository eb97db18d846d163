package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/pithfit/pith/app/cli"
)

// armsFile has a score that rises with age, and by 6 on the drug. The site does nothing.
func armsFile() string {
	random, text := rand.New(rand.NewPCG(2, 21)), "age,arm,site,score\n"
	for i := range 60 {
		arm, lift := "placebo", 0.0
		if i%2 == 1 {
			arm, lift = "drug", 6
		}
		text += fmt.Sprintf("%d,%s,%s,%.2f\n", i, arm, []string{"1st", "2nd", "3rd"}[i%3], float64(i)/2+lift+random.NormFloat64())
	}
	return text
}

const arms = "arms.csv -x age -x arm -x site -y score "

func TestFactorsArePrintedInTheirOwnNames(t *testing.T) {
	s := newShell(t)
	s.write("arms.csv", strings.Replace(armsFile(), "drug", "DRUG", 1))
	s.says("rank "+arms, "y = intercept + slope_age*age + arm[…]", `*(arm == "drug")`, "the change in y from placebo", "by leaving out: site", "were joined")
	if stdout, _ := s.run("rank " + arms); strings.Contains(stdout, "cannot be read") {
		t.Errorf("a factor is said to be unreadable:\n%s", stdout)
	}
	s.prints("rank "+arms+"--format json", `"name": "arm[drug]"`, `"placebo"`)
	s.says("rank "+arms+"--at 20,drug,2nd", "20 drug 2nd 1")
	s.says("rank "+arms+"--derive gain=y_at(9,drug,1st)-y_at(9,placebo,1st)", "gain ")
}

func TestATypedFormulaTakesLabels(t *testing.T) {
	s := newShell(t)
	s.write("arms.csv", armsFile())
	s.run("rank " + arms + `-m a+b*age+c*(arm!="placebo") -o arms.pith`)
	if c := s.rank("arms.pith").Ranking[0].Parameters[2]; math.Abs(c.Value-6) > 0.6 {
		t.Errorf("the drug adds %v, want 6", c.Value)
	}
}

func TestLabelsAreGuessedAsXUnlessTheyAreTimes(t *testing.T) {
	s := newShell(t)
	plots, months := "treatment,yield\n", "month,sales\n"
	for i := range 24 {
		plots += fmt.Sprintf("%s,%v\n", []string{"manure", "control"}[i/12], float64(9-i/12*4)+math.Sin(float64(i*i)))
		months += fmt.Sprintf("%s,%v\n", time.Month(i%12+1), float64(i)+math.Sin(float64(i*i)))
	}
	s.write("plots.csv", plots)
	s.write("months.csv", months)
	s.says("rank plots.csv", "yield against treatment", "treatment[manure]", "mean[control]")
	s.says("rank plots.csv --x row -m poly:1", "against the row number")
	s.says("rank months.csv -m poly:1", "against the row number")
}

func TestBadFactorsAndExposuresAreRefused(t *testing.T) {
	s := newShell(t)
	s.write("arms.csv", armsFile())
	s.write("bad.csv", "name,same,x,time,gap,n,part\na,k,1,10,10,3,1\nb,k,2,0,-2,4,2\nc,k,3,10,10,5,2.5\nd,k,4,10,10,9,4\n")
	for line, want := range map[string]string{
		"bad.csv -x name -y n":                      "a different label in every row",
		"bad.csv -x x -x same -y n":                 "only one label",
		"bad.csv -x x -y n --exposure time":         "line 3 has 4 in an exposure of 0",
		"bad.csv -x x -y n --exposure gap":          "an exposure must be above 0",
		"bad.csv -x x -y part --exposure n":         "whole numbers",
		arms + "-m a+b*site":                        "3 labels, which have no size",
		arms + `-m a+b*(arm=="dug")`:                `arm has no label "dug"; it has drug, placebo`,
		arms + `-m a+b*(age=="drug")`:               "age is not an x column of labels",
		arms + `-m a+b*(arm=="drug)`:                "never closed",
		arms + "--at 20,dug,1st":                    `"dug" is not a label of arm`,
		arms + "--derive y_at(20,1,1st)":            "takes a label",
		"arms.csv -x arm -y score --x-at 5":         "since it is labels",
		"arms.csv -x arm -y score --derive x_max":   "x is labels",
		"arms.csv -x arm -y score --model segments": "only numbers",
	} {
		s.refuses("rank "+line, want)
	}
}

func TestAFormulaWithLabelsIsReplacedLikeAnyOther(t *testing.T) {
	s := newShell(t)
	s.write("arms.csv", strings.ReplaceAll(armsFile(), "drug", "new drug"))
	s.run("rank " + arms + "--code cell.txt")
	s.run("rank " + arms + "--code cell.txt")
	s.has(s.read("cell.txt"), `EXACT(B2,"new drug")`)
}

func TestYearsAreMeasuredFromWithinTheData(t *testing.T) {
	s := newShell(t)
	text := "year,count\n"
	for i := range 60 {
		text += fmt.Sprintf("%d,%v\n", 1950+i, 20*math.Exp(0.03*float64(i))*(1+0.02*math.Sin(float64(i*i))))
	}
	s.write("years.csv", text)
	s.says("rank years.csv -m exponential", "a*exp(k*(x - 1950))", "y at x = 1950")
	s.says("rank years.csv -m sine", "(x - 1950)/period")
	s.says("rank years.csv -m poly:2", "c2*(x - 19")
	s.says("rank years.csv -m a*exp(k*x)", "y = a*exp(k*x)")
	if s.rank("years.csv").has("power") {
		t.Error("a power of the year competes")
	}
}

func TestABreakAmongDatesHasItsDate(t *testing.T) {
	s := newShell(t)
	text := "date,level\n"
	for i := range 90 {
		day := time.Date(2024, time.January, 1+i, 0, 0, 0, 0, time.UTC)
		text += fmt.Sprintf("%s,%v\n", day.Format(time.DateOnly), float64(int(day.Month())%2*9)+math.Sin(float64(i*i)))
	}
	s.write("level.csv", text)
	s.says("rank level.csv", "Segments wins", "2024-02-01 (2024-01-31 to 2024-02-01)", "(2024-02-29 to 2024-03-01)")
	s.says("rank level.csv --derive february=break2-break1", "february 29.00 ± 0.41 28.29 to 29.71")
}

func TestAFactorIsJudgedAgainstItsSubjects(t *testing.T) {
	s := newShell(t)
	random, crossed, nested := rand.New(rand.NewPCG(3, 21)), "patient,drug,y\n", "mouse,diet,y\n"
	for subject := range 12 {
		level := 20 + 4*random.NormFloat64()
		for i, drug := range []string{"placebo", "A", "B"} {
			crossed += fmt.Sprintf("P%d,%s,%.2f\n", subject, drug, level+float64(i)+0.3*random.NormFloat64())
			nested += fmt.Sprintf("M%d,%s,%.2f\n", subject, []string{"lean", "rich"}[subject%2], level+0.3*random.NormFloat64())
		}
	}
	s.write("crossed.csv", crossed)
	s.write("nested.csv", nested)
	s.says("rank crossed.csv -x drug -y y", "Shifts by label wins", "12 subjects in patient")
	s.says("rank nested.csv", "y against diet", "beats a constant", "12 subjects in mouse")
	s.write("mice.csv", miceFile(4, 3))
	stdout, _ := s.run("rank mice.csv -x week -x strain -y weight -m shifts")
	if !strings.Contains(stdout, "8 subjects") || strings.Contains(stdout, "Bits saved by taking") {
		t.Errorf("the evidence for a factor counts rows, and not subjects:\n%s", stdout)
	}
}

func (s *shell) refuses(line, want string) {
	s.Helper()
	if _, stderr, status := s.try(line); status == cli.StatusOK || !strings.Contains(stderr, want) {
		s.Errorf("%s: status %d and %q, want %q", line, status, stderr, want)
	}
}

func TestLabelsThatNeverMeetHaveNoValue(t *testing.T) {
	s := newShell(t)
	cells, curves := "f,g,y\n", "x,f,g,y\n"
	for i := range 54 {
		if f, g := i%3, i/3%3; f+g > 0 {
			cells += fmt.Sprintf("%c,%c,%v\n", 'a'+f, 'u'+g, float64(10+3*f*g)+0.3*math.Sin(float64(i*i)))
		}
		x, cell := float64(1+i/3), float64(i%3)
		curves += fmt.Sprintf("%v,%s,%v\n", x, []string{"a,u", "a,v", "b,u"}[i%3], 10*(1+cell)*x/(3+x)+0.1*math.Sin(float64(i*i)))
	}
	s.write("cells.csv", cells)
	s.write("curves.csv", curves)
	s.run("rank cells.csv -m interactions -o cells.pith")
	s.says("rank cells.pith", "in no row", "arbitrary by itself", "mean[c, w] 2")
	s.says("rank cells.pith --at a,u", "a u – –")
	s.says("rank cells.pith --at b,v", "b v 1")
	s.refuses("rank curves.csv -x x -x f -x g -y y -m michaelis-menten-by-label --derive y_at(5,b,v)", "no finite value")
}

// With no events in an exposure of 100, the likelihood exp(−100·rate) has fallen by 1.92 at a rate of 0.0192.
func TestALabelWithNoEventsHasAnUpperLimit(t *testing.T) {
	s := newShell(t)
	text := "ward,falls,days\n"
	for i := range 10 {
		text += fmt.Sprintf("a,0,10\nb,%d,10\n", 3+i*i%5)
	}
	s.write("falls.csv", text)
	s.says("rank falls.csv -x ward -y falls --exposure days --noise-model counts", "0 to 0.0192")
}

func TestARareLabelAmongManyRowsHasAnInterval(t *testing.T) {
	s := newShell(t)
	var text strings.Builder
	text.WriteString("f,g,y\nb,v,25\n")
	for i := range 40000 {
		fmt.Fprintf(&text, "%s,%.3f\n", []string{"a,u", "a,v", "b,u"}[i%3], float64(10+i%3)+math.Sin(float64(i*i)))
	}
	s.write("rare.csv", text.String())
	s.says("rank rare.csv -x f -x g -y y -m interactions --noise-model constant", "mean[b, v] 25.00 ± 0.71 23.61 to 26.39")
}

func TestWordsAmongNumbersAreLabelsUnlessMissing(t *testing.T) {
	s := newShell(t)
	text := "line,kind,y\n"
	for i := range 36 {
		text += fmt.Sprintf("%s,%v\n", []string{"1,a", "2,b", "3,c", "4,d", "WT,e", "-99,lost"}[i%6], float64(i%6*5)+math.Sin(float64(i*i)))
	}
	s.write("lines.csv", text)
	s.says("rank lines.csv -x factor(line) -y y --missing -99", "30 rows", "the change in y from WT")
	s.says("rank lines.csv -x factor(kind) -y y", "36 rows", "mean[lost]")
	s.says("rank lines.csv -x kind -y y --missing lost", "30 rows")
}

func TestCyclesKeepToTheClockOfTheFile(t *testing.T) {
	s := newShell(t)
	text := "time,y\n"
	for i := range 140 {
		day, zone := time.Date(2024, time.January, 1+i, 0, 0, 0, 0, time.UTC), "+01:00"
		if day.Month() >= time.April {
			zone = "+02:00"
		}
		y := 0.001 * math.Sin(float64(i*i))
		if day.Weekday() == time.Saturday {
			y += 3.005
		}
		text += fmt.Sprintf("%sT00:00:00%s,%v\n", day.Format(time.DateOnly), zone, y)
	}
	s.write("zoned.csv", text)
	s.run("rank zoned.csv -m poly:0 -o zoned.pith")
	s.says("rank zoned.pith -m seasons", "weekday[Sat] 3.00", "own clock")
}

func TestThePeakOfLevelsOnATrendIsBesideAJump(t *testing.T) {
	s := newShell(t)
	text := "date,y\n"
	for i := range 70 {
		day := time.Date(2024, time.January, 1+i, 0, 0, 0, 0, time.UTC)
		text += fmt.Sprintf("%s,%v\n", day.Format(time.DateOnly), float64(i)+[]float64{0, 3, 0, 20, -4, 0, 1}[i%7]+0.001*math.Sin(float64(i*i)))
	}
	s.write("days.csv", text)
	s.says("rank days.csv -m seasons --derive top=y_max(0,7)", "top 23.999")
	s.refuses("rank days.csv -m seasons --derive x_max(0,7)", "beside a jump, at x = 4")
	s.refuses("simulate --model seasons", "cannot be simulated")
}

func TestInteractionsAreRankedThoughSomeCellsHaveNoSuccess(t *testing.T) {
	s := newShell(t)
	text := "f,g,h,k,n\n"
	for i, share := range strings.Fields(`1,28 1,19 1,25 3,7 1,27 0,1 0,4 6,14 1,21 1,8 12,17 11,17 2,21 0,19 4,25 0,5 0,13 0,2
		8,24 16,27 0,8 0,15 1,3 6,6 0,21 1,11 3,20 4,5 1,6 3,15 0,2 15,22 4,22 4,15 15,19 16,18`) {
		text += fmt.Sprintf("%c,%c,%c,%s\n", 'a'+i%4, 'u'+i/4%3, 'p'+i/12, share)
	}
	s.write("shares.csv", text)
	if r := s.rank("shares.csv -x f -x g -x h -y k --out-of n -m logit-interactions -m logit-shifts"); len(r.Ranking) != 2 {
		t.Errorf("%d of the 2 classes are ranked", len(r.Ranking))
	}
}
