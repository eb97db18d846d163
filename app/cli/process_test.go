package cli

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func TestSingleQuotesAreJoinedAsAShellWould(t *testing.T) {
	for line, want := range map[string]string{
		`--model 'a*x+b' data.csv`:                       `--model|a*x+b|data.csv`,
		`--model 'a * x - b' --model 'c*x' 'my run.csv'`: `--model|a * x - b|--model|c*x|my run.csv`,
		`--model='a + x' -m 'b + x'`:                     `--model=a + x|-m|b + x`,
		`--model 'A' = -k*A; A(0) = 1' data.csv`:         `--model|A' = -k*A; A(0) = 1|data.csv`,
		`--model 'A' = -k*A; B' = k*A' --y 'B'`:          `--model|A' = -k*A; B' = k*A|--y|B`,
		`--model 'A'=-k*A'`:                              `--model|A'=-k*A`,
		`--model A'=-k*A --x 5' --y Tom's`:               `--model|A'=-k*A|--x|5'|--y|Tom's`,
		`--x 'tis --y 5'`:                                `--x|'tis|--y|5'`,
		`--delimiter ' ' --x ''`:                         `--delimiter| |--x|`,
		`--y ''a'' '`:                                    `--y|'a'|'`,
	} {
		if got, _ := joinSingleQuoted(strings.Fields(line)); strings.Join(got, "|") != want {
			t.Errorf("%s gives %q, want %s", line, got, want)
		}
	}
}

// onWindows runs a command line as cmd.exe parts it, and gives what was said, and shown in a box.
func onWindows(t *testing.T, line string, out io.Writer) (said string, boxes []string, status int) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("DISPLAY", "set, though this window does not use it")
	program := Program{
		Registry: func() (*registry.Registry, error) {
			var reg registry.Registry
			return &reg, errors.Join(models.Register(&reg), scoring.Register(&reg))
		},
		Window:  func(*registry.Registry, []string, []error) error { panic("no font") },
		process: process{onWindows: true, alert: func(err error) { boxes = append(boxes, err.Error()) }},
	}
	var messages strings.Builder
	status = program.Run(t.Context(), strings.Fields(line), Streams{Out: out, Err: &messages})
	return messages.String(), boxes, status
}

func TestWindowsTakesSingleQuotesWithAWarning(t *testing.T) {
	var out strings.Builder
	said, _, status := onWindows(t, "simulate --model 'a * x' --set a=3 --range 0:2 --n 3", &out)
	if status != StatusOK || !strings.Contains(out.String(), "2,6") || !strings.Contains(said, "removes ^") {
		t.Errorf("status %d, with %q and %q", status, out.String(), said)
	}
}

func TestAFormulaThatMayHaveLostItsCaretIsRefused(t *testing.T) {
	for _, model := range []string{"a*x2+b*x", "a*xb + c*x", "a/(1+(x/k)n)", "a*e(-k*x)", "a*10(b*x)", "a*2x"} {
		said, _, status := onWindows(t, "simulate --model '"+model+"'", io.Discard)
		if status != StatusBadCall || !strings.Contains(said, "may have lost a ^") {
			t.Errorf("%s has status %d, with %q", model, status, said)
		}
	}
	if said, _, status := onWindows(t, "simulate --model 'exp(-(x-x0)/1e3)*log10(x+2)' --set x0=1", io.Discard); status != StatusOK {
		t.Errorf("a formula with no power has status %d, with %q", status, said)
	}
}

func TestWindowsIsShownDoubleQuotes(t *testing.T) {
	single := regexp.MustCompile(`\s'\S`)
	for _, line := range []string{"--help", "rank --help", "simulate --help", "simulate"} {
		var out strings.Builder
		said, _, _ := onWindows(t, line, &out)
		if text := out.String() + said; single.MatchString(text) || !strings.Contains(text, `--model "a*`) {
			t.Errorf("pith %s gives:\n%s", line, text)
		}
	}
}

func TestEveryFailureGetsOneBox(t *testing.T) {
	for line, want := range map[string]string{
		"--colour": "unknown flag", "gone.csv": "gone.csv", "rnak": "no command", "": "no font", "--help": "no console",
	} {
		_, boxes, status := onWindows(t, line, new(nowhere))
		if status == StatusOK || len(boxes) != 1 || !strings.Contains(boxes[0], want) {
			t.Errorf("pith %s has status %d and the boxes %q, want one with %q", line, status, boxes, want)
		}
	}
	if _, boxes, status := onWindows(t, "--help", io.Discard); status != StatusOK || boxes != nil {
		t.Errorf("help that can be read has status %d and the boxes %q", status, boxes)
	}
}
