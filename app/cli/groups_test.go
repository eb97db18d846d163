package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

// enzymeFile has two groups that share km = 2, in duplicate. Line 6 is an outlier if stray is not 0.
func enzymeFile(stray float64) string {
	random, text := rand.New(rand.NewPCG(1, 14)), "dose,rate,state\n"
	for i := range 32 {
		x, state, v := 0.25*math.Pow(2, float64(i/4)), "treated", 90.0
		if i%2 == 1 {
			state, v = "control", 60
		}
		y := v*x/(2+x) + random.NormFloat64()
		if i == 4 {
			y += stray
		}
		text += fmt.Sprintf("%g,%.2f,%s\n", x, y, state)
	}
	return text
}

const jointly = "rank enzyme.csv --group state --model michaelis-menten "

func TestJointFitSaysWhatIsShared(t *testing.T) {
	s := newShell(t)
	s.write("enzyme.csv", enzymeFile(0))
	s.prints(jointly+"--joint", "32 rows in 2 groups, by state", "The groups share km and differ in vmax.", "vmax[control]")
	s.prints(jointly+"--share vmax", "As asked, the groups share vmax", "km[treated]")
	s.prints(jointly+"--separate km --format json", `"km[control]"`, `"vmax[control]"`, `"lead": null`)
	s.prints(jointly+"--separate km", "As asked, the groups each have their own km. The groups differ in vmax")
	s.prints(jointly+"--joint --at 2 --format csv", "state,dose,fitted", "\ntreated,2,4", "\ncontrol,2,")
	s.prints(jointly+"--joint --table - --format csv", "group,n_fitted,vmax,vmax_stderr", "\ncontrol,16,")
	for line, want := range map[string]string{
		"rank enzyme.csv --joint":                        "need --group",
		jointly + "--joint --share k":                    `no candidate has a parameter "k"`,
		jointly + "--share km --separate km":             "both shared and separate",
		jointly + "--joint line.csv":                     "the groups of one file",
		"rank enzyme.csv --x dose --group dose --joint":  "cannot name the groups and be fitted",
		"rank enzyme.csv --model line --replicates mean": "sd, sem or none",
	} {
		if _, stderr, status := s.try(line); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("pith %s: status %d: %s", line, status, stderr)
		}
	}
}

func TestJointFitIsSavedWhole(t *testing.T) {
	s := newShell(t)
	s.write("enzyme.csv", enzymeFile(25))
	for range 2 { // what Pith wrote, it may replace
		s.run(jointly + "--joint --exclude 9 --replicates sd -o a.pith -o a.html --plot a.svg --fitted a.csv --table groups.csv")
	}
	s.prints("rank a.pith", "share km", "Line 6 is an", "mean ± SD")
	s.run("rank a.pith --plot b.svg --fitted b.csv")
	if s.read("a.csv") != s.read("b.csv") || s.read("a.svg") != s.read("b.svg") {
		t.Error("the saved analysis gives other values, or another plot")
	}
	s.has(s.read("a.svg"), "control", "Excluded")
	s.prints("rank a.pith --share km,vmax", "As asked, the groups share vmax and km.")
}

func TestAGroupThatCannotBeFittedIsLeftOut(t *testing.T) {
	s := newShell(t)
	s.write("enzyme.csv", enzymeFile(0)+"-1,3,odd\n1,4,odd\n2,5,odd\n4,NA,none\n")
	s.run("rank enzyme.csv --group state --joint --model a+b*log(x) -o a.pith")
	s.prints("rank a.pith", "32 rows in 2 groups", "Group odd is left out", "Group none is left out", "b[treated]")
}

func TestReplicatesAreShownButEveryValueIsFitted(t *testing.T) {
	s := newShell(t)
	s.write("twice.csv", "x,y\n1,1\n1,3\n2,4\n2,8\n3,9\n4,11\n4,12\n4,13\n")
	s.prints("rank twice.csv --model line --replicates sd", "8 rows", "6.0 ± 2.8", "12.0 ± 1.0")
	s.prints("rank twice.csv --model line --replicates SEM", "6.0 ± 2.0", "12.00 ± 0.58")
	s.prints("rank twice.csv --model line --replicates sem --table - --format csv", "x,n_fitted,mean,sd,sem\n", "\n3,1,9,,\n")
}
