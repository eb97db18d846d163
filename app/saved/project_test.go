package saved_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

// keptProject is the path of a file that only the window would write. With -keep, one that is lacking is made.
func keptProject(name string, build func() project.Project) string {
	path := filepath.Join("testdata", "version3", name+saved.Extension)
	if _, err := os.Stat(path); err != nil && *keep {
		var file bytes.Buffer
		must(0, build().Save(&file))
		must(0, os.WriteFile(path, file.Bytes(), 0o600))
	}
	return path
}

func TestKeptProjectHasItsNamesItsOrderAndItsDraft(t *testing.T) {
	reg := must(builtIn())
	path := keptProject("project", func() (p project.Project) {
		source := must(table.ReadText(t.Context(), arms, "arms.csv", table.Options{}))
		for i, y := range []string{"events", "years"} {
			setup := must(analysis.NewSetup(source, table.Choice{X: []string{"dose"}, Y: y, Group: "interaction(arm, dose)"}))
			setup.Candidates = analysis.Candidates{Models: []string{"poly:1"}, OnlyModels: true}
			setup.Label, setup.Place = "By "+y, 3-i
			p.Analyses = append(p.Analyses, must(analysis.Rank(t.Context(), reg, setup, nil, nil)))
		}
		begun := must(sheet.New("New sheet", "x", "y").Set(sheet.Place{}, [][]string{{"5"}}, ""))
		p.Drafts = []analysis.Setup{{Table: begun.Table, Sheet: &begun, Columns: table.Selection{X: []int{0}, Y: 1}, Place: 1}}
		return p
	})
	p := must(project.Open(t.Context(), reg, path))
	first, draft := p.Analyses[0].Setup, p.Drafts[0]
	got := fmt.Sprintln(first.Label, first.Place, first.Table.Columns[4].Cell(7), project.LabelOf(draft), draft.Place, draft.Table.Columns[0].Values)
	if want := "By events 3 placebo / 4 New sheet 1 [5]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	holds(t, "", rank(t, path, "--analysis", "By years"), parse([]byte(`{"data": {"y": "years"}}`)), 0)
}
