package cli_test

import (
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/models/pack"
)

// spares checks that a command is refused for a reason, and leaves a file as it was.
func (s *shell) spares(path, line, reason string) {
	s.Helper()
	before := s.read(path)
	_, stderr, status := s.try(line)
	if s.has(stderr, reason); status != cli.StatusBadCall || s.read(path) != before {
		s.Errorf("pith %s: status %d, and %s holds %.60q", line, status, path, s.read(path))
	}
}

func TestAFileThatPithDidNotWriteIsSpared(t *testing.T) {
	s := newShell(t)
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SaveAs("book.xlsx"); err != nil {
		t.Fatal(err)
	}
	s.run("rank line.csv -m poly:1 --fitted fitted.csv -o report.md -o ranking.csv -o ranking.json --table intervals.json --code own.py --plot own.pdf")
	s.run("simulate -m poly:0 --set c0=1 --noise 1 -o made.csv")
	for path, content := range map[string]string{
		"run1.csv":   lineFile,
		"names.CSV":  "name,town\nAda,Leeds\n",
		"log.txt":    "Instrument 4\n\n1 2.5\n2 3.5\n3 4.25\n",
		"tosses.txt": "HHTHTTHHHTHT\n",
		"rows.json":  `[{"x": 1, "y": 2}, {"x": 2, "y": 3}]`,
		"towns.txt":  "name\ttown\nAda\tLeeds\nBo\tYork\n",
		"lines.json": "{\"x\":1,\"y\":2}\n{\"x\":2,\"y\":3}\n",
		"named.json": "{\"data\":[{\"x\":1,\"y\":2}]}",
		"page.html":  "<table><tr><td>1</td><td>2</td></tr></table>",
		"paper.tex":  "\\begin{tabular}{ll} a & b \\end{tabular}",
		"prose.tex":  "\\section{Results}\nThe rate rose.\n",
		"notes.md":   "# Notes\n",
		"setup.json": "{\n  \"model\": \"line\"\n}\n",
		"edited.md":  strings.Replace(s.read("report.md"), "Line", "Our law", 1),
		"longer.md":  s.read("report.md") + "Ask Bo.\n",
		"zipped.txt": "\x1f\x8b\x08\x00",
		"alike.csv":  "source,group,value,error\nwell,a,1.5,0.1\n",
		"book.xlsx":  s.read("book.xlsx"),
		"made.csv":   s.read("made.csv"),
		"same.csv":   "dose,n_fitted,mean,sd,sem\n1,3,2.5,0.4,0.23\n",
		"same.json":  `[{"name": "k", "stderr": 0.1, "low": 1, "high": 1.4, "interval_note": ""}]`,
		"ranked.csv": strings.SplitAfter(s.read("ranking.csv"), "\n")[0] + "mine\n",
		"noted.csv":  s.read("fitted.csv") + "Ask Bo.\n",
		"shown.csv":  regexp.MustCompile(`(\.\d{9})\d+`).ReplaceAllString(s.read("fitted.csv"), "$1"),
		"alike.json": "{\n  \"verdict\": \"good\",\n  \"ranking\": [],\n  \"unranked\": []\n}\n",
		"noted.json": strings.Replace(s.read("ranking.json"), "{", `{"checked": true,`, 1),
		"more.json":  strings.Replace(s.read("intervals.json"), "}\n]", `, "checked": true}]`, 1),
		"added.csv":  strings.Replace(s.read("fitted.csv"), "\n", ",my notes\n", 1),
	} {
		s.write(path, content)
		s.spares(path, "rank -m poly:1 --output "+path+" line.csv line.csv", "--force")
		s.spares(path, "rank line.csv -m poly:1 --fitted "+path, "--force")
		if s.run("rank line.csv -m poly:1 --force --output " + path); s.read(path) == content {
			t.Errorf("--force did not replace %s", path)
		}
	}
	for path, content := range map[string]string{
		"--code fit.py": "import os\n", "--code more.py": s.read("own.py") + "model(3)\n", "--code cell.txt": "=SUM(A1:A9)\n",
		"--plot photo.png": "\x89PNG\r\n", "--plot drawing.svg": "<svg/>", "--plot noted.pdf": s.read("own.pdf") + "1 0 obj\n",
	} {
		name := strings.Fields(path)[1]
		s.write(name, content)
		s.spares(name, "rank line.csv -m poly:1 "+path, "--force")
	}
	s.write("run2.txt", lineFile)
	s.spares("run2.txt", "rank -m poly:1 --code run2.txt line.csv", "--force")
	s.write("typed.csv", "x,y\n1,2.5\n2,3.5\n3,4.25\n4,5\n")
	s.spares("typed.csv", "simulate -m poly:0 --set c0=1 -o typed.csv", "--force")
	s.spares("typed.csv", "simulate -m poly:0 --set c0=1 --truth typed.csv", "--force")
	s.spares("line.csv", "rank line.csv --force -o line.csv", "it is an input")
}

func TestPithReplacesWhatItWroteAndEmptyFiles(t *testing.T) {
	s := newShell(t)
	s.write("greek.csv", strings.Replace(lineFile, "time", "τ", 1))
	s.write("tosses.txt", "HHTHTTHHHTHT\n")
	s.write("pairs.csv", "g,x,y\na,1,2\na,2,4.1\na,3,6\na,4,8.2\nb,1,3\nb,2,6.1\nb,3,9\nb,4,11.8\n")
	var lines []string
	for _, format := range export.Formats() {
		for _, name := range []string{"out" + format.Extensions[0], "any.csv --format " + string(format.ID)} {
			for _, flags := range []string{"-o", "line.csv -o", "--fitted", "--at 1,20 --fitted", "--x-at 5 --fitted", "--table"} {
				lines = append(lines, "rank greek.csv -m poly:0-1 "+flags+" "+name)
			}
			lines = append(lines, "rank tosses.txt -o "+name)
		}
	}
	for _, language := range code.Languages() {
		lines = append(lines, "rank line.csv -m poly:5 --code fit"+language.Extensions[0])
	}
	lines = append(lines,
		"rank line.csv -m poly:1 -o out.pith --plot out.png",
		"rank line.csv -m poly:1 --plot out.svg",
		"rank line.csv -m 2*x --table out.json",
		"rank tosses.txt -m fair -o out.csv -o out.json",
		"rank line.csv -m poly:0 --x-at 1e6 --fitted out.csv",
		"rank line.csv -m poly:1 --plot out.pdf",
		"rank line.csv -m poly:1 --replicates sd --table out.csv",
		"rank pairs.csv -x x -y y --group g --joint -m poly:1 --table out.csv",
		"simulate -m poly:0 --set c0=1 --noise 1 -o out.csv --truth truth.csv",
		"simulate -m fair -o out.txt",
		"simulate -m fair --trials 1 -o out.txt",
		"simulate -m fair --trials 1 -o out.json",
		"simulate -m fair --trials 1 -o trials.csv")
	s.write("out.csv", "")
	for _, line := range lines {
		s.run(line)
		s.run(line)
	}
	if _, err := png.Decode(strings.NewReader(s.read("out.png"))); err != nil {
		t.Errorf("the stamp spoils a PNG: %v", err)
	}
}

func TestOutputsThatMeetThroughALinkAreRefused(t *testing.T) {
	s := newShell(t)
	s.write("old.csv", "")
	for link, target := range map[string]string{"soft.csv": "old.csv", "dangling.csv": "new.csv", "here": "."} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	if err := os.Link("old.csv", "hard.csv"); err != nil {
		t.Skip(err)
	}
	for a, b := range map[string]string{
		"soft.csv": "old.csv", "hard.csv": "old.csv", "dangling.csv": "new.csv", "here/new.csv": "new.csv",
	} {
		s.spares("old.csv", "rank line.csv -o "+a+" --fitted "+b, "are one file")
		s.spares("old.csv", "simulate -m poly:0 --set c0=1 -o "+a+" --truth "+b, "are one file")
	}
}

func TestAnOutputIsNotAlsoStandardOutput(t *testing.T) {
	s := newShell(t)
	redirected, err := os.Create("truth.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer redirected.Close()
	var messages strings.Builder
	args := strings.Fields("simulate -m poly:0 --set c0=1 --truth truth.csv")
	s.program.Run(t.Context(), args, cli.Streams{Out: redirected, Err: &messages})
	s.has(messages.String(), "standard output goes to truth.csv too")
}

func TestAPackInTheFolderIsAnInput(t *testing.T) {
	s := newShell(t)
	folder, err := pack.UserFolder()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "mine.toml")
	s.write(path, "[[model]]\nid = \"mine\"\nformula = \"a*x\"\n")
	if err := os.Symlink(path, "link.csv"); err != nil {
		t.Skip(err)
	}
	s.spares(path, "rank line.csv --force -o link.csv", "it is an input")
	s.spares(path, "simulate -m mine --set a=1 --force -o link.csv", "it is an input")
}

func TestCSVHasAByteOrderMarkOnlyWhereExcelNeedsOne(t *testing.T) {
	s := newShell(t)
	for line, want := range map[string]string{
		"rank line.csv -m a*exp(x/τ) -o out.csv":    "\ufeffrank,",
		"rank line.csv -m a*x -o out.csv":           "rank,",
		"rank line.csv -m a*x --fitted out.csv":     "time,",
		"rank greek.csv -m a*x --fitted out.csv":    "\ufeffτ,",
		"rank greek.csv line.csv -m a*x -o out.csv": "\ufeffsource,",
	} {
		s.write("greek.csv", strings.Replace(lineFile, "time", "τ", 1))
		if s.run(line); !strings.HasPrefix(s.read("out.csv"), want) {
			t.Errorf("pith %s wrote %.20q", line, s.read("out.csv"))
		}
	}
	if piped, _ := s.run("rank greek.csv -m a*x --fitted - --format csv"); !strings.HasPrefix(piped, "τ,") {
		t.Errorf("a pipe got %.20q", piped)
	}
}

func TestAnAnalysisIsReplacedOnlyFromTheSameSource(t *testing.T) {
	s := newShell(t)
	const data, other = "x,y\n1,2.1\n2,3.9\n3,6.2\n4,8\n", "x,y\n1,5.5\n2,4.1\n3,2.9\n4,2\n"
	s.write("a.csv", data)
	s.write("b.csv", other)
	s.write(filepath.Join("later", "a.csv"), other)
	s.write(filepath.Join("renamed", "a.csv"), strings.Replace(other, "y", "z", 1))
	s.run("rank a.csv -m poly:1 -y log(y) -o run1.pith")
	s.run("rank a.csv -m poly:1 -y y -y x -x row -o run1.pith")
	s.run("rank a.csv -m poly:1 -o run1.pith")
	s.run("rank b.csv -m poly:1 -o run2.pith")
	for _, source := range []string{"run2.pith", "b.csv", "later/a.csv", "renamed/a.csv"} {
		s.spares("run1.pith", "rank -m poly:1 --output run1.pith "+source, "other data")
	}
	s.write("a.csv", strings.Replace(data, "3.9", "4.1", 1)+"5,9.9\n")
	s.run("rank a.csv -m poly:0-1 -o run1.pith")
	s.run("rank b.csv -m poly:1 -o run1.pith --force")
}
