//go:build !race

// Under the race detector these runs take minutes, and the tests of app/cli cover the same code.

package manual

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/app/cli/prelude"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

var redraw = flag.Bool("pictures", false, "draw the plots in docs/pictures again")

// pictureDPI makes a plot about as wide as a page of text.
const pictureDPI = 110

// screenshots are the pictures that no command draws.
var screenshots = []string{"docs/screenshot.png", "docs/pictures/plate.png"}

// faultLog names a file in which pith records a failure, since sh reports only the last status of a pipe.
const faultLog = "PITH_MANUAL_FAULTS"

// TestMain makes the test's binary the program when it is called by that name, which saves building one.
func TestMain(m *testing.M) {
	prelude.End()
	if filepath.Base(os.Args[0]) != "pith" {
		os.Exit(m.Run())
	}
	status := cli.Program{Version: "manual", Registry: builtIn, Window: readInPlaceOfWindow}.Main()
	if status != 0 {
		_ = os.WriteFile(os.Getenv(faultLog), fmt.Appendf(nil, "pith ended with status %d", status), 0o600)
	}
	os.Exit(status)
}

func builtIn() (*registry.Registry, error) {
	var reg registry.Registry
	return &reg, errors.Join(models.Register(&reg), scoring.Register(&reg))
}

// readInPlaceOfWindow goes as far as a test with no display can. The window has tests of its own.
func readInPlaceOfWindow(_ *registry.Registry, paths []string, faults []error) error {
	for _, file := range paths {
		_, err := os.ReadFile(file)
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// example is a command or a script on a page, with any output that the page shows for it.
type example struct {
	line     int
	language string // empty for a command
	text     string
	output   []string
}

var (
	// command matches what starts with a program that the manual uses, after any settings of the environment.
	command = regexp.MustCompile(`^(?:[A-Z_]+=\S+ )*(?:\./)?(pith|make|go|bash|sh|accept|hyperfine|sudo|tar|source|xcode-select)(?: |$)(.*)`)
	// placeholder matches a word such as FILE, which the reader is to replace.
	placeholder = regexp.MustCompile(`\b(FILE|WORD|NAME|SHELL|[a-z]\.csv)\b`)
	longFlag    = regexp.MustCompile(`(?:^| )(--[a-z][a-z-]*)`)
)

func (p page) examples() []example {
	var all []example
	for _, piece := range p.pieces {
		switch {
		case !piece.code:
			for _, span := range codeSpan.FindAllString(piece.lines[0], -1) {
				text := strings.ReplaceAll(strings.Trim(span, "`"), `\|`, "|")
				if strings.HasPrefix(text, "--") || command.MatchString(text) && strings.Contains(text, " ") {
					all = append(all, example{line: piece.line, text: text})
				}
			}
		case piece.language == "python" || piece.language == "r":
			all = append(all, example{line: piece.line, language: piece.language, text: strings.Join(piece.lines, "\n")})
		case piece.language == "output":
			all[len(all)-1].output = piece.lines
		case piece.language == "" || piece.language == "sh":
			all = append(all, commandsOf(piece)...)
		}
	}
	return all
}

// commandsOf reads a transcript, whose commands follow a $, or a plain list of commands. Other blocks are formulas or data.
func commandsOf(block piece) []example {
	transcript := strings.HasPrefix(block.lines[0], "$ ")
	if !transcript && !slices.ContainsFunc(block.lines, command.MatchString) {
		return nil
	}
	var all []example
	continued := false
	for i, line := range block.lines {
		text, prompted := strings.CutPrefix(line, "$ ")
		switch {
		case line == "":
		case continued:
			all[len(all)-1].text += "\n" + line
		case prompted || !transcript:
			all = append(all, example{line: block.line + i, text: text})
		default:
			all[len(all)-1].output = append(all[len(all)-1].output, line)
		}
		continued = strings.HasSuffix(line, `\`)
	}
	return all
}

func TestEveryCommandWorks(t *testing.T) {
	help := helpText(t)
	for _, page := range pages(t) {
		t.Run(page.path, func(t *testing.T) {
			t.Parallel()
			reader := &reader{page: page, help: help}
			if runtime.GOOS != "windows" {
				reader.folder = newFolder(t)
			}
			for _, example := range page.examples() {
				t.Run(fmt.Sprint("line ", example.line), func(t *testing.T) { reader.follow(t, example) })
			}
		})
	}
}

// A command in a block that examples does not read, such as one fenced as bash, would otherwise pass unrun.
func TestNoCommandIsOverlooked(t *testing.T) {
	shown := regexp.MustCompile(`^\s*(\$ |(\./)?pith )`)
	found := 0
	for _, page := range pages(t) {
		examples := page.examples()
		for i, line := range strings.Split(page.text, "\n") {
			if !shown.MatchString(line) {
				continue
			}
			found++
			text := strings.TrimPrefix(strings.TrimSpace(line), "$ ")
			if !slices.ContainsFunc(examples, func(e example) bool { return strings.HasPrefix(e.text, text) }) {
				t.Errorf("%s:%d: this is not run: %s", page.path, i+1, text)
			}
		}
	}
	if found == 0 {
		t.Error("the manual shows no command")
	}
}

func TestEveryPlotComesFromItsPage(t *testing.T) {
	for _, page := range pages(t) {
		for _, picture := range page.plots() {
			if !slices.ContainsFunc(page.examples(), func(e example) bool { return e.draws(picture) }) {
				t.Errorf("no command in %s draws %s", page.path, picture)
			}
		}
	}
}

// plots lists the page's pictures, from the root, but for screenshots.
func (p page) plots() []string {
	var plots []string
	for _, piece := range p.pieces {
		for _, target := range piece.links() {
			if file := path.Join(path.Dir(p.path), target); path.Ext(file) == ".png" && !slices.Contains(screenshots, file) {
				plots = append(plots, file)
			}
		}
	}
	return plots
}

func (e example) draws(picture string) bool {
	return strings.Contains(e.text, "--plot "+path.Base(picture))
}

func helpText(t *testing.T) string {
	var help strings.Builder
	for _, args := range [][]string{{"--help"}, {"rank", "--help"}, {"models", "--help"}, {"simulate", "--help"}} {
		program := cli.Program{Version: "manual", Registry: builtIn}
		if status := program.Run(t.Context(), args, cli.Streams{Out: &help, Err: &help}); status != 0 {
			t.Fatalf("pith %v ended with status %d", args, status)
		}
	}
	return help.String()
}

// newFolder stands for the top of a clone after make build.
func newFolder(t *testing.T) string {
	folder := t.TempDir()
	self, err := os.Executable()
	must(t, err)
	must(t, os.Symlink(self, filepath.Join(folder, "pith")))
	for _, data := range []string{"assets/samples", "docs/examples"} {
		must(t, os.CopyFS(filepath.Join(folder, data), os.DirFS(filepath.Join(root, data))))
	}
	return folder
}

// reader follows one page from top to bottom.
type reader struct {
	page   page
	help   string
	folder string // empty where there is no sh
}

func (r *reader) follow(t *testing.T, e example) {
	switch {
	case e.language == "python":
		r.needs(t, "python3", "-c", "")
		r.run(t, e, "python3", "-c", e.text)
	case e.language == "r":
		// R finds the user's packages through the real home, which pith must still not see.
		home := "HOME=" + os.Getenv("HOME")
		r.needs(t, "env", home, "Rscript", "-e", "library(jsonlite)")
		r.run(t, e, "env", home, "Rscript", "-e", "Sys.setenv(HOME = getwd())", "-e", e.text)
	case strings.HasPrefix(e.text, "--"):
		r.checkFlags(t, e.text)
	default:
		r.followCommand(t, e)
	}
}

func (r *reader) followCommand(t *testing.T, e example) {
	match := command.FindStringSubmatch(e.text)
	if match == nil {
		t.Fatalf("the test does not know how to check %q", e.text)
	}
	rest, _, _ := strings.Cut(match[2], " #")
	args := strings.Fields(strings.ReplaceAll(rest, "'", ""))
	switch match[1] {
	case "pith":
		r.followPith(t, e, args)
	case "make":
		checkMake(t, args)
	case "go":
		checkGo(t, args)
	case "bash", "sh":
		checkExists(t, args[0])
	case "accept":
		t.Skipf("not run, since the suites are kept outside the repository: %s", e.text)
	case "hyperfine":
		r.run(t, e, "sh", "-c", strings.Join(args, " "))
	case "source":
		r.run(t, e, "sh", "-c", strings.Trim(rest, "<()"))
	default:
		t.Skipf("not run, since it installs something: %s", e.text)
	}
}

func (r *reader) followPith(t *testing.T, e example, args []string) {
	switch {
	case placeholder.MatchString(e.text):
		r.checkFlags(t, e.text)
	case len(args) == 1 && (args[0] == "rank" || args[0] == "simulate"): // the name of a command, in a sentence
		r.run(t, e, "sh", "-c", e.text+" --help")
	case len(args) == 2 && args[0] != "models" && strings.HasPrefix(args[1], "--"): // and that of one of its flags
		r.checkFlags(t, e.text)
	case len(args) > 1 && args[0] == "completion": // the rest of the line would change the user's shell
		r.run(t, e, "sh", "-c", "pith completion "+args[1])
	default:
		r.run(t, e, "sh", "-c", e.text)
		r.keepPlot(t, e)
	}
}

func (r *reader) checkFlags(t *testing.T, text string) {
	for _, match := range longFlag.FindAllStringSubmatch(text, -1) {
		if !regexp.MustCompile(` ` + match[1] + `[ \[]`).MatchString(r.help) {
			t.Errorf("the help has no flag %s", match[1])
		}
	}
}

func (r *reader) command(t *testing.T, program string, args ...string) *exec.Cmd {
	if r.folder == "" {
		t.Skip("the examples need sh")
	}
	run := exec.CommandContext(t.Context(), program, args...)
	run.Dir = r.folder
	run.Env = append(os.Environ(), "PATH="+r.folder+":"+os.Getenv("PATH"),
		"HOME="+r.folder, "XDG_CONFIG_HOME=", // so that no pack of the user's competes
		"DISPLAY=none") // which is never opened
	return run
}

func (r *reader) run(t *testing.T, e example, program string, args ...string) {
	faults := filepath.Join(t.TempDir(), "faults")
	run := r.command(t, program, args...)
	run.Env = append(run.Env, faultLog+"="+faults)
	var stdout, stderr strings.Builder
	run.Stdout, run.Stderr = &stdout, &stderr
	err := run.Run()
	if fault, _ := os.ReadFile(faults); len(fault) > 0 {
		err = errors.New(string(fault))
	}
	if err != nil {
		t.Fatalf("%s\n%v\n%s", e.text, err, &stderr)
	}
	if line, missing := firstMissing(e.output, stdout.String()); missing {
		t.Errorf("%s\ndoes not print this where the page has it:\n%s\nIt prints:\n%s", e.text, line, &stdout)
	}
}

func (r *reader) keepPlot(t *testing.T, e example) {
	for _, picture := range r.page.plots() {
		if *redraw && e.draws(picture) {
			r.run(t, e, "sh", "-c", fmt.Sprintf("%s --dpi %d", e.text, pictureDPI))
			plot, err := os.ReadFile(filepath.Join(r.folder, path.Base(picture)))
			must(t, err)
			must(t, os.WriteFile(filepath.Join(root, picture), plot, 0o644))
		}
	}
}

var digits = regexp.MustCompile(`[0-9]+`)

// plain drops the width of a table's columns. Other processors round differently, so there it drops the digits too.
func plain(line string) string {
	if runtime.GOARCH != "amd64" {
		line = digits.ReplaceAllString(line, "0")
	}
	return strings.Join(strings.Fields(line), " ")
}

// firstMissing finds a shown line that was not printed in its place. … stands for some lines, or for the end of one.
func firstMissing(shown []string, printed string) (string, bool) {
	var lines []string
	for line := range strings.Lines(printed) {
		if line = plain(line); line != "" {
			lines = append(lines, line)
		}
	}
	afterGap := false
	for _, line := range shown {
		if line == "…" {
			afterGap = true
			continue
		}
		start, cut := strings.CutSuffix(plain(line), " …")
		at := slices.IndexFunc(lines, func(l string) bool { return l == start || cut && strings.HasPrefix(l, start) })
		if at < 0 || at > 0 && !afterGap {
			return line, true
		}
		lines, afterGap = lines[at+1:], false
	}
	return "", false
}

func TestShownOutputMustBePrinted(t *testing.T) {
	const printed = "one  line\n\ntwo lines\nthree\n"
	for shown, want := range map[string]bool{
		"one line|two lines": false, "…|three": false, "one …|…|three": false,
		"three": true, "one line|three": true, "…|three|…|one line": true, "one": true, "…|four": true,
	} {
		if _, missing := firstMissing(strings.Split(shown, "|"), printed); missing != want {
			t.Errorf("%q: missing is %v", shown, missing)
		}
	}
}

func (r *reader) needs(t *testing.T, program string, args ...string) {
	if output, err := r.command(t, program, args...).CombinedOutput(); err != nil {
		t.Skipf("the example cannot run, since %s %q fails: %v\n%s", program, args, err, output)
	}
}

func checkExists(t *testing.T, file string) {
	if !exists(file) {
		t.Errorf("there is no %s", file)
	}
}

func checkMake(t *testing.T, args []string) {
	makefile, err := os.ReadFile(filepath.Join(root, "Makefile"))
	must(t, err)
	for _, arg := range args {
		if file, given := strings.CutPrefix(arg, "FILE="); given {
			checkExists(t, file)
		} else if !strings.Contains(string(makefile), "\n"+arg+":") {
			t.Errorf("the Makefile has no target %s", arg)
		}
	}
}

// checkGo requires that a command's packages exist, and that they have the tests and flags that it names.
func checkGo(t *testing.T, args []string) {
	var tests strings.Builder
	for _, arg := range args {
		if !strings.HasPrefix(arg, "./") {
			continue
		}
		folder := strings.TrimSuffix(arg, "...")
		checkExists(t, folder)
		files, err := filepath.Glob(filepath.Join(root, folder, "*_test.go"))
		must(t, err)
		for _, file := range files {
			source, err := os.ReadFile(file)
			must(t, err)
			tests.Write(source)
		}
	}
	if args[0] != "test" {
		return
	}
	kinds := map[string]string{"-run": "Test", "-bench": "Benchmark", "-fuzz": ""}
	goFlags := []string{"-v", "-cpu", "-benchtime", "-fuzztime", "-fuzzminimizetime"}
	for i, arg := range args {
		kind, selects := kinds[arg]
		switch {
		case selects && args[i+1] != "^$":
			if !regexp.MustCompile(`func ` + kind + `\w*` + args[i+1]).MatchString(tests.String()) {
				t.Errorf("nothing matches %s %s", arg, args[i+1])
			}
		case !selects && strings.HasPrefix(arg, "-") && !slices.Contains(goFlags, arg):
			if !strings.Contains(tests.String(), `("`+arg[1:]+`", `) {
				t.Errorf("the tests have no flag %s", arg)
			}
		}
	}
}
