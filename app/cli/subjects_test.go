package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/app/cli"
)

// miceFile has eight mice whose weights rise by 2 a week, from levels that differ by spread, and by lift in mutants.
func miceFile(spread, lift float64) string {
	random, text := rand.New(rand.NewPCG(2, 19)), "mouse,strain,week,weight\n"
	for mouse := range 8 {
		strain, level := "wild", 20+spread*random.NormFloat64()
		if mouse%2 == 1 {
			strain, level = "mutant", level+lift
		}
		for week := range 6 {
			text += fmt.Sprintf("M%d,%s,%d,%.2f\n", mouse, strain, week, level+2*float64(week)+0.5*random.NormFloat64())
		}
	}
	return text
}

const mice = "mice.csv --x week --y weight --model poly:1 "

func (s *shell) says(line string, wants ...string) {
	s.Helper()
	stdout, _ := s.run(line)
	s.has(strings.Join(strings.Fields(stdout), " "), wants...)
}

func TestSubjectsAreFoundOnlyWhereTheyDiffer(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(3, 0))
	s.says("rank "+mice+"--details", "The 8 subjects in mouse differ in c0, which saves", "Between subjects", "M7")
	s.prints("rank "+mice+"--format json", `"subject": "mouse"`, `"varies": true`, `"label": "M7"`)
	stderrOf := func(flags string) float64 { return *s.rank(mice + flags).Ranking[0].Parameters[0].StdErr }
	found := stderrOf("")
	for flags, has := range map[string]bool{
		"--subject none": false, "--noise-model constant": false, "--noise-model constant --subject auto": true, "--subject mouse": true,
	} {
		if stdout, _ := s.run("rank " + mice + flags); strings.Contains(stdout, "subjects") != has {
			t.Errorf("with %s:\n%s", flags, stdout)
		}
	}
	if ignored := stderrOf("--noise-model constant"); found < 1.2*ignored {
		t.Errorf("the level's error is %v with subjects, and %v without", found, ignored)
	}
	s.write("mice.csv", miceFile(0, 0))
	if stdout, _ := s.run("rank " + mice); strings.Contains(stdout, "subjects") || strings.Contains(stdout, "strain") {
		t.Errorf("mice that are alike:\n%s", stdout)
	}
	s.says("rank "+mice+"--subject mouse", "show no clear difference")
}

func TestSubjectsThatNobodyNamedPayForTheirColumn(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(3, 0))
	bitsOf := func(flags string) float64 { return s.rank(mice + flags).Ranking[0].Bits["nml"] }
	if price := bitsOf("") - bitsOf("--subject mouse"); math.Abs(price-1) > 0.01 {
		t.Errorf("the only column that could be subjects costs %.2f bits, want 1", price)
	}
}

func TestTwoLabelsThatDifferArePointedOut(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(0.5, 12))
	s.says("rank "+mice, "The two labels in strain, wild and mutant, have curves that differ")
	s.prints("rank "+mice+"--format json", `"split_by": "strain"`)
}

func TestGroupsAreJudgedAgainstTheirSubjects(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(4, 3))
	s.says("rank "+mice+"--group strain --joint", "The 8 subjects in mouse differ in c0")
	if r := s.rank(mice + "--group strain --joint"); len(r.Ranking[0].Parameters) != 2 {
		t.Errorf("a lift that is less than the spread is taken for a difference: %+v", r.Ranking[0].Parameters)
	}
}

func TestSubjectsAreSavedWholeAndExported(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(3, 0))
	for _, flags := range []string{"", "--subject mouse --group strain --joint"} {
		first, _ := s.run("rank " + mice + flags + " --details --force -o - -o a.pith -o a.html --plot a.svg")
		again, _ := s.run("rank a.pith --details")
		if _, body, _ := strings.Cut(first, "\n"); !strings.HasSuffix(again, body) {
			t.Errorf("saved as\n%s\nand opened as\n%s", first, again)
		}
		s.has(s.read("a.html"), "Each subject", "mixed model", "degrees of freedom")
	}
}

func TestColumnsThatCannotBeSubjects(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(3, 0))
	s.write("once.csv", "id,x,y\na,1,2\nb,2,4.1\nc,3,5.9\nd,4,8.2\ne,5,9.9\n")
	for line, want := range map[string]string{
		mice + "--subject strain":           "it takes 3 subjects",
		mice + "--subject week":             "both subjects and x",
		mice + "--subject cage":             "cage",
		"once.csv --x x --y y --subject id": "have only one row",
	} {
		if _, stderr, status := s.try("rank " + line); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("pith rank %s: status %d: %s", line, status, stderr)
		}
	}
}

func TestGapsAmongLabelsHideNoSubjects(t *testing.T) {
	s := newShell(t)
	whole := miceFile(3, 0)
	s.write("mice.csv", strings.Replace(whole, "M2,wild,3", ",wild,3", 1))
	s.says("rank "+mice, "The 9 subjects in mouse differ in c0")
	s.write("mice.csv", regexp.MustCompile(`M\d(,\w+,[1-5],)`).ReplaceAllString(whole, "$1"))
	s.says("rank "+mice, "48 rows", "The 8 subjects in mouse differ in c0")
	s.says("rank "+mice+"--subject mouse", "48 rows", "The 8 subjects in mouse differ in c0")
}

func TestColumnsOfYMayBeSubjects(t *testing.T) {
	s := newShell(t)
	const wide = "rank wide.csv --x week --y a --y b --y c --y d --model poly:1 --exclude 4"
	write := func(levels ...float64) {
		random, text := rand.New(rand.NewPCG(3, 19)), "week,a,b,c,d\n0,,,,\n"
		for week := 1; week <= 8; week++ {
			text += fmt.Sprint(week)
			for _, level := range levels {
				text += fmt.Sprintf(",%.2f", level+2*float64(week)+0.5*random.NormFloat64())
			}
			text += "\n"
		}
		s.write("wide.csv", text)
	}
	write(20, 20, 20, 20)
	if stdout, _ := s.run(wide); strings.Contains(stdout, "subjects") {
		t.Errorf("true replicates:\n%s", stdout)
	}
	write(17, 24, 19, 21)
	s.run(wide + " --output wide.pith")
	for _, line := range []string{wide, "rank wide.pith"} {
		s.says(line, "The 4 subjects in the columns of y differ in c0")
	}
}

func TestReplicatesOfAnUnknownShareOneSubject(t *testing.T) {
	s := newShell(t)
	s.write("mice.csv", miceFile(3, 0))
	stdout, _ := s.run("rank " + mice + "--x-at 25 --x-at mean(25,25,25,25) --x-at mean(22,28) --format json")
	var unknowns []struct{ Low, High float64 }
	if err := json.Unmarshal([]byte(stdout), &unknowns); err != nil {
		t.Fatal(err)
	}
	one, four := unknowns[0], unknowns[1]
	if share := (four.High - four.Low) / (one.High - one.Low); share < 0.9 || share > 1 {
		t.Errorf("one reading gives %v, and four give %v", one, four)
	}
	s.has(stdout, "the replicates disagree, from 22 to 28")
}

// sitesFile has six running totals, of some 300 events each.
func sitesFile() string {
	random, text := rand.New(rand.NewPCG(4, 19)), "site,week,total\n"
	for site := range 6 {
		size, total := 300*math.Exp(0.3*random.NormFloat64()), 0.0
		for week := 1.0; week <= 15; week++ {
			total += distuv.Poisson{Lambda: size * math.Exp(-0.15*week) * math.Expm1(0.15), Src: random}.Rand()
			text += fmt.Sprintf("S%d,%v,%v\n", site, week, total)
		}
	}
	return text
}

func TestNoiseThatRemembersLiesWithinSubjects(t *testing.T) {
	s := newShell(t)
	s.write("sites.csv", sitesFile())
	for _, noise := range []string{"accumulated", "correlated", "lognormal+correlated"} {
		flags := "rank sites.csv --x week --y total --model a*(1-exp(-k*x)) --subject site --noise-model " + noise
		first, _ := s.run(flags + " --at 1,10 --format csv")
		s.run(flags + " --force -o sites.pith")
		if again, _ := s.run("rank sites.pith --at 1,10 --format csv"); again != first {
			t.Errorf("%s: saved as\n%s\nand opened as\n%s", noise, first, again)
		}
	}
}

func TestSubjectsThatEachHaveOneDose(t *testing.T) {
	s := newShell(t)
	random, text := rand.New(rand.NewPCG(5, 19)), "level,mouse,dose,y\n"
	for mouse := range 12 {
		dose, own := mouse/3, 2*random.NormFloat64()
		for range 4 {
			text += fmt.Sprintf("L%d,M%d,%d,%.2f\n", dose, mouse, dose, 10+own+2*float64(dose)+0.3*random.NormFloat64())
		}
	}
	s.write("doses.csv", text)
	s.says("rank doses.csv --x dose --y y --model poly:1", "The 12 subjects in mouse differ in c0")
}
