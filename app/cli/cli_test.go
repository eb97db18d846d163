package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func builtIn() (*registry.Registry, error) {
	var reg registry.Registry
	return &reg, errors.Join(models.Register(&reg), scoring.Register(&reg))
}

// shell runs pith in an empty folder, for a user who has no packs.
type shell struct {
	*testing.T
	program cli.Program
	stdin   string
}

func newShell(t *testing.T) *shell {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Chdir(t.TempDir())
	s := &shell{T: t, program: cli.Program{Version: "1.2.3", Registry: builtIn}}
	s.write("line.csv", lineFile)
	return s
}

// lineFile is volts = 2·time + 1, give or take, with a gap on line 5.
const lineFile = "time,volts,error\n1,3.1,0.1\n2,4.9,0.1\n3,7.2,0.1\n4,NA,0.1\n5,10.8,0.1\n6,13.1,0.1\n7,15.0,0.1\n8,16.9,0.1\n9,19.2,0.1\n"

func (s *shell) write(path, content string) {
	s.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		s.Fatal(err)
	}
}

func (s *shell) read(path string) string {
	s.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		s.Fatal(err)
	}
	return string(content)
}

// try runs a command line whose arguments are separated by spaces.
func (s *shell) try(line string) (stdout, stderr string, status int) {
	var out, messages strings.Builder
	status = s.program.Run(s.Context(), strings.Fields(line), cli.Streams{In: strings.NewReader(s.stdin), Out: &out, Err: &messages})
	return out.String(), messages.String(), status
}

func (s *shell) run(line string) (stdout, stderr string) {
	s.Helper()
	stdout, stderr, status := s.try(line)
	if status != cli.StatusOK {
		s.Fatalf("pith %s: status %d: %s", line, status, stderr)
	}
	return stdout, stderr
}

func (s *shell) has(text string, wants ...string) {
	s.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}

func (s *shell) prints(line string, wants ...string) {
	s.Helper()
	stdout, _ := s.run(line)
	s.has(stdout, wants...)
}

type ranking struct {
	Data struct {
		Kind, Y, Sigma       string
		N, Skipped, Excluded int
		X                    []string
	}
	Score    string
	Ranking  []row
	Unranked []struct{ ID, Reason string }
}

type row struct {
	Rank       int
	TableRow   int `json:"table_row"`
	ID         string
	SameAs     string `json:"same_as"`
	Weight     float64
	RSS        *float64
	Reference  *float64 `json:"reference_rms"`
	Bits       map[string]float64
	Parameters []struct {
		Value  float64
		StdErr *float64
	}
}

func (s *shell) decode(text string, into any) {
	s.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		s.Fatalf("%v in %.200s", err, text)
	}
}

func (s *shell) rank(flags string) (r ranking) {
	s.Helper()
	stdout, _ := s.run("rank --format json " + flags)
	s.decode(stdout, &r)
	return r
}

func (r ranking) has(id string) bool {
	return slices.ContainsFunc(r.Ranking, func(row row) bool { return row.ID == id })
}

func TestJSONHasARowForEveryFit(t *testing.T) {
	r := newShell(t).rank("line.csv --model poly:0-1 --model a+b*x --model max(a,b*x);a=0 --model a*log(x-3) --score FMS")
	if d := r.Data; d.Kind != "curve" || d.N != 8 || d.Skipped != 1 || d.X[0] != "time" || d.Y != "volts" || r.Score != "fms" {
		t.Errorf("data %+v by %s", d, r.Score)
	}
	if len(r.Ranking) != 4 || len(r.Unranked) != 1 || r.Unranked[0].ID != "a*log(x-3)" {
		t.Fatalf("ranked %+v and unranked %+v", r.Ranking, r.Unranked)
	}
	first, second := r.Ranking[0], r.Ranking[1]
	if first.ID != "poly:1" || second.ID != "a+b*x" || second.SameAs != "poly:1" || second.TableRow != 1 || second.Weight != 0 || r.Ranking[2].TableRow != 2 {
		t.Errorf("the two lines should share a row and a weight: %+v", r.Ranking)
	}
	total := 0.0
	for _, row := range r.Ranking {
		if total += row.Weight; len(row.Bits) != 4 {
			t.Errorf("%s has bits %v", row.ID, row.Bits)
		}
	}
	if math.Abs(total-1) > 1e-12 || r.Ranking[2].Parameters[0].StdErr != nil {
		t.Errorf("the weights sum to %v, and a fixed value's error is %v", total, r.Ranking[2].Parameters[0].StdErr)
	}
}

func TestJSONIsInOrderOfBits(t *testing.T) {
	r := newShell(t).rank("line.csv")
	bitsOf, last := map[string]float64{}, math.Inf(-1)
	for i, row := range r.Ranking {
		bits := row.Bits["nml"]
		if leader, ok := bitsOf[row.SameAs]; ok {
			bits = max(bits, leader)
		} else if row.SameAs != "" {
			t.Errorf("%s comes before %s", row.ID, row.SameAs)
		}
		if row.Rank != i+1 || bits < last-1e-5 {
			t.Errorf("%s has rank %d at place %d, and %v bits after %v", row.ID, row.Rank, i+1, bits, last)
		}
		bitsOf[row.ID], last = bits, bits
	}
}

func TestTextIsShortUnlessAskedForAll(t *testing.T) {
	s := newShell(t)
	short, _ := s.run("rank line.csv --also a*x^9")
	s.has(short, "volts against time, 8 rows", "line 5", "can also take error", "--all shows", "a*x^9", "±")
	if all, _ := s.run("rank line.csv --all"); strings.Count(short, "\n") > 45 || !strings.Contains(all, "Unranked") || strings.Contains(all, "--all shows") {
		t.Errorf("%d lines, and %d with --all", strings.Count(short, "\n"), strings.Count(all, "\n"))
	}
	for _, candidate := range []string{"poly:2", "2", "quadratic"} {
		s.prints("rank line.csv -m poly:0-2 --details --show "+candidate, "Quadratic [poly:2]", "Bit string")
	}
}

func TestAColumnNameCannotCommandTheTerminal(t *testing.T) {
	s := newShell(t)
	s.write("escape.csv", strings.Replace(lineFile, "volts", "vo\x1b[2Jlts", 1))
	if stdout, stderr := s.run("rank escape.csv -m poly:1"); strings.Contains(stdout+stderr, "\x1b") {
		t.Errorf("got %q", stdout)
	}
}

func TestChoosingRowsColumnsAndCandidates(t *testing.T) {
	s := newShell(t)
	if d := s.rank("line.csv -m poly:1 --x 2 --y time --sigma error --exclude 2,9-10 --range :14").Data; d.X[0] != "volts" || d.Sigma != "error" || d.N != 4 || d.Excluded != 4 {
		t.Errorf("got %+v", d)
	}
	if d := s.rank("line.csv -m poly:1 --missing 15 --missing 3.1").Data; d.N != 6 || d.Skipped != 3 {
		t.Errorf("got %+v", d)
	}
	if r := s.rank("line.csv --degree 2 --without poly:0"); r.has("poly:0") || r.has("poly:3") || !r.has("poly:2") {
		t.Error("want degrees 1 and 2 alone")
	}
	s.stdin = "HTHHHHTHHH\n"
	if r := s.rank("-"); r.Data.Kind != "sequence" || r.Data.N != 10 || r.Ranking[0].RSS != nil {
		t.Errorf("got %+v", r.Data)
	}
}

func TestDatesAndAmbiguity(t *testing.T) {
	s := newShell(t)
	s.write("dates.csv", "day,level\n01/02/2024,1.5\n02/02/2024,2.5\n03/02/2024,3.4\n04/02/2024,4.6\n05/02/2024,5.5\n")
	_, stderr, status := s.try("rank dates.csv")
	if s.has(stderr, "dates.csv", "--date-order dmy", "--date-order mdy"); status != cli.StatusBadData {
		t.Errorf("status %d", status)
	}
	s.prints("rank dates.csv -m poly:1 --date-order dmy --range 2024-02-02:", "days since 2024-02-01", "4 rows")
}

func TestRefusals(t *testing.T) {
	s := newShell(t)
	s.write("prose.txt", "Nothing was measured.\n")
	s.write("newer.pith", `{"format":"pith-analysis","version":99}`)
	s.write("broken.toml", "[[model]\n")
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"rank", 2, "name a file"},
		{"rnak line.csv", 2, "rank, models and simulate"},
		{"line.csv", 2, "pith rank line.csv"},
		{"rank line.csv --formula x", 2, "--formula"},
		{"rank missing.csv", 1, "missing.csv"},
		{"rank prose.txt", 1, "prose.txt"},
		{"rank newer.pith", 1, "newer Pith"},
		{"rank line.csv --y amps", 2, "volts"},
		{"rank line.csv --score best", 2, "nml"},
		{"rank line.csv --format yaml", 2, "json"},
		{"rank line.csv --decimal dot", 2, "comma"},
		{"rank line.csv --without polinomial", 2, "polynomial"},
		{"rank line.csv --degree 41", 2, "40"},
		{"rank line.csv --range 5:1", 2, "LOW:HIGH"},
		{"rank line.csv --exclude 99", 2, "line 99"},
		{"rank line.csv --pack none.toml", 2, "none.toml"},
		{"rank line.csv -m a*sine(x)", 2, "sine"},
		{"rank line.csv line.csv -m a*sine(x)", 2, "sine"},
		{"rank line.csv -m a*log(x-3)", 1, "no candidate could be fitted"},
		{"rank line.csv -m poly:1 --show poly:2", 2, "poly:2"},
		{"rank line.csv --output line.csv", 2, "input"},
		{"rank line.csv --fitted ./line.csv", 2, "input"},
		{"rank line.csv --output out.doc", 2, "xlsx"},
		{"rank line.csv --output no/out.csv", 2, "folder"},
		{"rank line.csv --output a.csv --fitted a.csv", 2, "two outputs"},
		{"rank line.csv --plot fit.jpg", 2, ".svg"},
		{"rank line.csv --code cobol", 2, "python"},
		{"rank line.csv line.csv --plot fit.png", 2, "--plot"},
		{"rank prose.txt missing.csv", 1, "none of the 2"},
		{"rank - -", 2, "only once"},
		{"models zzzz", 2, "zzzz"},
		{"simulate", 2, "--model"},
		{"simulate -m a*x+b --set a=1", 2, "value for b"},
		{"simulate -m a*x --set a", 2, "NAME=VALUE"},
		{"simulate -m a*x --set a=1 --n 5,6", 2, "--trials"},
		{"simulate -m a*x --set a=1 --trials 0", 2, "trials"},
		{"simulate -m fair --noise 1", 2, "--noise"},
	} {
		stdout, stderr, status := s.try(c.line)
		if status != c.status || stdout != "" || !strings.Contains(stderr, c.says) || strings.Count(stderr, "\n") > 5 {
			t.Errorf("pith %s: status %d, output %.40q, message %q; want %d and %q", c.line, status, stdout, stderr, c.status, c.says)
		}
	}
	if s.read("line.csv") != lineFile {
		t.Error("the input was changed")
	}
}

func TestAPanicAndAnInterruptLeaveNoTrace(t *testing.T) {
	s := newShell(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	if status := s.program.Run(ctx, []string{"rank", "line.csv"}, cli.Streams{Out: &out, Err: &out}); status != cli.StatusInterrupted || out.String() != "pith: interrupted\n" {
		t.Errorf("status %d and %q", status, out.String())
	}
	s.program.Registry = func() (*registry.Registry, error) { panic("boom") }
	if _, stderr, status := s.try("rank line.csv"); status != cli.StatusBadData || stderr != "pith: failed unexpectedly: boom\n" {
		t.Errorf("status %d and %q", status, stderr)
	}
}

func TestExports(t *testing.T) {
	s := newShell(t)
	stdout, stderr := s.run("rank line.csv -m poly:0-2 -o r.csv -o r.json -o r.md -o r.tex -o r.xlsx -o r.html -o r.txt --plot p.svg --fitted f.csv --code f.py")
	s.has(stderr, "volts against time", "line 5")
	for file, want := range map[string]string{
		"r.csv": "poly:1", "r.json": `"ranking"`, "r.md": "| ", "r.tex": `\toprule`, "r.xlsx": "PK", "r.html": "<html", "r.txt": "Bits behind",
		"p.svg": "<svg", "f.csv": "residual", "f.py": "def ",
	} {
		s.has(s.read(file), want)
	}
	if stdout != "" {
		t.Errorf("with --output it printed %q", stdout)
	}
	s.run("rank line.csv -m poly:1 --format json --output r.dat")
	s.has(s.read("r.dat"), `"ranking"`)
	s.prints("rank line.csv -m 2*x+1 --at 10,20.5 --format csv", "10,21", "20.5,42")
	s.prints("rank line.csv -m 2*x+1 --at 0:100:3 --format csv", "50,101")
	s.prints("rank line.csv -m poly:1 --code gnuplot", "model(x) = ")
}

func TestABatchGoesOnPastABadFile(t *testing.T) {
	s := newShell(t)
	s.write("groups.csv", "x,who,y\n1,a,2.1\n1,b,5\n2,a,3.9\n2,b,5.1\n3,a,6.1\n3,b,4.9\n4,a,8\n4,b,5\n5,a,10.1\n5,b,5.05\n1,c,3\n")
	var summary struct {
		Results []struct {
			Source, Group, Error string
			Winner               struct{ ID string }
		}
	}
	got := func(flags string) string {
		summary.Results = nil
		stdout, _ := s.run("rank --format json -m poly:0-1 " + flags)
		s.decode(stdout, &summary)
		var lines []string
		for _, r := range summary.Results {
			lines = append(lines, fmt.Sprint(r.Source, " ", r.Group, " ", r.Winner.ID, " ", r.Error != ""))
		}
		return strings.Join(lines, "; ")
	}
	s.has(got("missing.csv line.csv"), "missing.csv   true; line.csv  poly:1 false")
	s.has(got("groups.csv --group who"), "groups.csv a poly:1 false; groups.csv b poly:0 false; groups.csv c  true")
	s.prints("rank missing.csv line.csv -m poly:0-1", "failed", "Line", "line 5")
	_, stderr := s.run("rank missing.csv line.csv -m poly:0-1 -o summary.csv")
	s.has(s.read("summary.csv")+stderr, "poly:1", "pith: missing.csv")
}

const myPack = `
[[model]]
id = "my-law"
formula = "k*x+1"
about = "A law of xyzzy."

[[model]]
id = "my-slip"
formula = "k*sine(x)"
`

func TestPacks(t *testing.T) {
	s := newShell(t)
	s.write("mine.toml", myPack)
	stdout, stderr := s.run("rank line.csv --pack mine.toml")
	s.has(stdout, "my-law")
	s.has(stderr, "mine.toml", "my-slip", "sine")

	for _, broken := range []string{"[[model]\n", "title = 'x'\n", "[[model]]\nid = 'a'\nformula = 'k*sine(x)'\n"} {
		s.write("broken.toml", broken)
		stdout, stderr, status := s.try("rank line.csv --pack broken.toml")
		if status != 1 || stdout != "" || !strings.Contains(stderr, "broken.toml") {
			t.Errorf("%q: status %d: %s", broken, status, stderr)
		}
	}

	folder, err := pack.UserFolder()
	if err != nil {
		t.Fatal(err)
	}
	s.write(filepath.Join(folder, "mine.toml"), myPack)
	s.prints("models xyzzy", "k*x+1")
	if _, stderr := s.run("rank line.csv --pack mine.toml -m my-law"); strings.Contains(stderr, "taken") {
		t.Errorf("a pack given twice: %s", stderr)
	}
	s.write("ours.toml", "[[model]]\nid = 'logistic'\nformula = 'slope*x'\n")
	s.prints("rank line.csv --pack ours.toml -m logistic", "y = slope*x")
	var listed []struct{ ID string }
	stdout, _ = s.run("models --format json")
	if s.decode(stdout, &listed); len(listed) < 100 || listed[len(listed)-1].ID != "my-law" {
		t.Errorf("%d classes listed", len(listed))
	}
}

func TestASavedAnalysisNeedsNeitherSourceNorPack(t *testing.T) {
	s := newShell(t)
	s.write("mine.toml", myPack)
	const flags = "rank line.csv -x 1 -y 2 --pack mine.toml -m my-law -m poly:0-2 --exclude 3 --score mixture"
	before, _ := s.run(flags)
	s.run(flags + " -o saved.pith")
	if err := errors.Join(os.Remove("line.csv"), os.Remove("mine.toml")); err != nil {
		t.Fatal(err)
	}
	s.stdin = s.read("saved.pith")
	for _, source := range []string{"saved.pith", "-"} {
		if after, _ := s.run("rank " + source); after != before {
			t.Errorf("%s gives\n%s\nwant\n%s", source, after, before)
		}
	}
	if r := s.rank("saved.pith --score fms"); r.Score != "fms" || len(r.Ranking) != 4 {
		t.Errorf("%d rows by %s", len(r.Ranking), r.Score)
	}
	if r := s.rank("saved.pith --also a*x --exclude 4 --sigma error"); !r.has("my-law") || !r.has("a*x") || r.Data.N != 6 || r.Data.Sigma != "error" {
		t.Errorf("got %+v", r)
	}
}

func TestSimulate(t *testing.T) {
	s := newShell(t)
	s.prints("simulate -m a*x+b --set a=2 b=1 --range -1:1 --n 3", "x,y\n-1,-1\n0,1\n1,3\n")
	s.prints("simulate -m bernoulli --set theta=1 --n 5", "11111\n")
	s.run("simulate -m a*exp(-b*x) --set a=5,b=0.4 --noise 0.05 --seed 7 -o data.csv --truth truth.csv --plot data.svg")
	if best := s.rank("data.csv -m a*exp(-b*x) -m poly:1 --reference truth.csv").Ranking[0]; math.Abs(best.Parameters[1].Value-0.4) > 0.01 || !(*best.Reference < 0.03) {
		t.Errorf("got %+v", best)
	}
	const trials = "simulate -m poly:1 --set c0=1,c1=2 --n 40,80 --noise 0.01 --trials 4 --against poly:0 "
	s.prints(trials+"--plot trials.svg", "NML", "100%")
	s.prints(trials+"--format csv", "n,noise,nml,mixture,two-part,fms,noise_found\n40,0.01,1,1,1,1,1\n80,")
	s.prints(trials+"--format json", `"nml": 4`)
	s.has(s.read("trials.svg"), "NML")
}

func TestVersionAndCompletion(t *testing.T) {
	s := newShell(t)
	s.prints("--version", "1.2.3")
	s.prints("completion bash", "__start_pith")
	s.prints("__complete rank --score=", "two-part")
	s.prints("__complete rank --model=", "poly:3")
	s.prints("__complete rank line.csv --y=", "volts")
}

func TestTheWindowGetsTheFiles(t *testing.T) {
	s := newShell(t)
	s.write("other.csv", lineFile)
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "set, though this window does not use it")
	var opened []string
	s.program.Window = func(_ *registry.Registry, paths []string, _ []error) error {
		opened = paths
		return nil
	}
	for _, line := range []string{"line.csv", "line.csv other.csv", ""} {
		want := strings.Fields(line)
		for i := range want {
			want[i], _ = filepath.Abs(want[i])
		}
		if s.run(line); !slices.Equal(opened, want) {
			t.Errorf("opened %q, want %q", opened, want)
		}
	}
	if _, said, status := s.try("line.csv gone"); status != cli.StatusBadData || !strings.Contains(said, "gone: ") {
		t.Errorf("a missing file gives status %d and %q", status, said)
	}
}

func Example() {
	program := cli.Program{Version: "1.0.0", Registry: builtIn}
	args := []string{"simulate", "--model", "a*x^2", "--set", "a=3", "--range", "0:2", "--n", "3"}
	program.Run(context.Background(), args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	// Output:
	// x,y
	// 0,0
	// 1,3
	// 2,12
}

func TestHelpPartsTheFlagsUnderHeadings(t *testing.T) {
	s := newShell(t)
	s.prints("rank --help", "Data:\n  -x, --x COL", "Candidates:\n  -m, --model M", "Output:\n      --format F", "--force")
	s.prints("simulate --help", "Source:\n  -m, --model M", "Trials:\n      --trials T")
}

func TestASummarySaysOnceWhatEveryFileGave(t *testing.T) {
	s := newShell(t)
	s.write("whole.csv", strings.Replace(lineFile, "NA", "9", 1))
	s.prints("rank whole.csv line.csv -m poly:1", "\nEach file: volts against time\nline.csv:\n  Skipped 1 row")
}
