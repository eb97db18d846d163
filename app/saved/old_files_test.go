package saved_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// The files in each folder of testdata were saved by the Pith that wrote that version. Beside each is what
// that Pith printed for it as JSON, less the sentences and judgements, which are made anew on opening.
// None of a released version may be regenerated.

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func builtIn() (*registry.Registry, error) {
	var reg registry.Registry
	return &reg, errors.Join(models.Register(&reg), scoring.Register(&reg))
}

func eachOldFile(t *testing.T, suffix string, test func(t *testing.T, path, stem string)) {
	paths := must(filepath.Glob(filepath.Join("testdata", "version*", "*"+suffix)))
	if len(paths) == 0 {
		t.Fatalf("there are no %s files", suffix)
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, suffix)
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), "testdata/"), func(t *testing.T) { test(t, path, stem) })
	}
}

func parse(text []byte) (value any) {
	must(0, json.Unmarshal(text, &value))
	return value
}

// holds checks that got has all that want has. It may have more fields, and may leave out empty ones.
// As in encoding/json, the letter case of a field's name does not count.
func holds(t *testing.T, place string, got, want any, tolerance float64) {
	t.Helper()
	switch want := want.(type) {
	case nil:
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			holds(t, place+"."+name, field(fields, name), value, tolerance)
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			t.Errorf("%s has %d items, want %d", place, len(items), len(want))
			return
		}
		for i := range want {
			holds(t, fmt.Sprintf("%s[%d]", place, i), items[i], want[i], tolerance)
		}
	case float64:
		if value, _ := got.(float64); math.Abs(value-want) > tolerance*max(1, math.Abs(want)) {
			t.Errorf("%s is %v, want %v", place, got, want)
		}
	default:
		leftOut := got == nil && (want == "" || want == false)
		if got != want && !leftOut {
			t.Errorf("%s is %v, want %v", place, got, want)
		}
	}
}

func field(fields map[string]any, name string) any {
	if value, ok := fields[name]; ok {
		return value
	}
	for _, other := range slices.Sorted(maps.Keys(fields)) {
		if strings.EqualFold(other, name) {
			return fields[other]
		}
	}
	return nil
}

// rank runs pith rank, and returns the JSON that it prints.
func rank(t *testing.T, args ...string) any {
	return parse(pith(t, append([]string{"rank", "--format", "json"}, args...)...))
}

// pith runs a command for a user who has no packs, and returns what it prints.
func pith(t *testing.T, args ...string) []byte {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	var out, messages bytes.Buffer
	program := cli.Program{Registry: builtIn}
	if status := program.Run(t.Context(), args, cli.Streams{Out: &out, Err: &messages}); status != cli.StatusOK {
		t.Fatalf("status %d: %s", status, &messages)
	}
	return out.Bytes()
}

func TestOldFilesGiveTheRankingThatTheyWereSavedWith(t *testing.T) {
	eachOldFile(t, ".ranking.json", func(t *testing.T, path, stem string) {
		holds(t, "", rank(t, stem+saved.Extension), parse(must(os.ReadFile(path))), 1e-9)
	})
}

// The bands that are shown take in the rival curves too, so these are of the winner alone.
func TestOldFilesGiveTheCurveAndBandsThatTheyWereSavedWith(t *testing.T) {
	eachOldFile(t, ".fitted.json", func(t *testing.T, path, stem string) {
		alone := must(must(project.Open(t.Context(), must(builtIn()), stem+saved.Extension)).First())
		alone.Standings.Rows = alone.Standings.Rows[:1]
		var fitted bytes.Buffer
		must(0, export.Result(t.Context(), &fitted, export.FormatJSON, report.Values, alone, report.Options{}))
		holds(t, "", parse(fitted.Bytes()), parse(must(os.ReadFile(path))), 1e-9)
	})
}

// Whatever was dropped, fitted again or scored again on opening would show when the file is saved.
func TestOldFilesLoseNothingWhenOpenedAndSaved(t *testing.T) {
	eachOldFile(t, saved.Extension, func(t *testing.T, path, _ string) {
		var again bytes.Buffer
		must(0, must(project.Open(t.Context(), must(builtIn()), path)).Save(&again))
		record := func(file []byte) any {
			return parse(must(json.Marshal(must(saved.Read(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))))))
		}
		holds(t, "", record(again.Bytes()), record(must(os.ReadFile(path))), 0)

		// The step between versions moves the tables, the roles and the states, and must leave the rest in place.
		old, isOld := parse(must(os.ReadFile(path))).(map[string]any)["analysis"].(map[string]any)
		if isOld {
			got := record(again.Bytes()).(map[string]any)
			holds(t, "table", got["tables"].([]any)[0], old["table"], 0)
			strip(old, "table sigma outOf peaks groups")
			holds(t, "", got["analyses"].([]any)[0], old, 0)
		}
	})
}

func TestAnUnfinishedOldFileIsFinished(t *testing.T) {
	want := parse([]byte(`{"verdict": {"winner": "poly:1"}, "ranking": [{}, {}, {}]}`))
	holds(t, "", rank(t, filepath.Join("testdata", "version1", "unfinished.pith")), want, 0)
}

func TestOldFilesAreSavedAsTheNewestVersionWithTheSameResults(t *testing.T) {
	eachOldFile(t, ".ranking.json", func(t *testing.T, _, stem string) {
		again := filepath.Join(t.TempDir(), "again"+saved.Extension)
		ranking := rank(t, stem+saved.Extension, "--output", again, "--output", "-")
		holds(t, "", parse(must(os.ReadFile(again))), map[string]any{"version": float64(saved.Version)}, 0)
		holds(t, "", rank(t, again), ranking, 0)
	})
}

// Each file in testdata/absent is a kept one, with its class or its noise model renamed to one that is not installed.
func TestAFileOpensWithoutItsPlugIns(t *testing.T) {
	for name, kept := range map[string]string{"noise": "lognormal", "class": "peaks", "joint": "joint"} {
		path, folder := filepath.Join("testdata", "absent", name+saved.Extension), t.TempDir()
		want := parse(must(os.ReadFile(filepath.Join("testdata", "version3", kept+".ranking.json"))))
		strip(want, "id formula fitted peaks peak_shape baseline noises")
		holds(t, name, rank(t, path), want, 1e-9)
		if text := pith(t, "rank", path); !bytes.Contains(text, []byte("is not installed")) {
			t.Errorf("%s is shown as\n%s", name, text)
		}
		again := filepath.Join(folder, "again.pith")
		pith(t, "rank", path, "-o", again, "-o", filepath.Join(folder, "r.html"), "--plot", filepath.Join(folder, "p.svg"))
		before := parse(must(os.ReadFile(path)))
		strip(before, "crc32")
		holds(t, name, parse(must(os.ReadFile(again))), before, 0)
		pith(t, "rank", path, "--also", "poly:2")
	}
}
