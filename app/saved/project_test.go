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
	"github.com/pithfit/pith/app/wells"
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

func TestKeptPlateHasItsLayoutAndGivesItsTableAgain(t *testing.T) {
	reg := must(builtIn())
	path := keptProject("plate", func() project.Project {
		const readings = "well,od\nA1,8.2\nA2,4.1\nA3,2.2\nA4,1.1\nB1,0.1\nB2,0.2\nB3,10.2\nC1,3.1\nC2,3.3\n"
		bare := must(analysis.NewSetup(must(table.ReadText(t.Context(), readings, "plate.csv", table.Options{Plate: table.SurelyPlate})), table.Choice{}))
		block := func(text string) wells.Block { return must(wells.ParseBlock(text)) }
		layout := must(wells.Layout{Unit: "nM"}.WithSeries(block("A1:A4"), "Drug", wells.Rightwards, []float64{8}, 2))
		layout = layout.With(block("B1"), wells.Blank, "").With(block("B2"), wells.Zero, "").With(block("B3"), wells.Full, "Drug")
		setup := must(bare.OnPlate(bare.Plate().Using(must(layout.WithSamples(block("C1:C2"), nil, 1, 2, 10)))))
		setup.Candidates = analysis.Candidates{Models: []string{"poly:1"}, OnlyModels: true}
		return project.Project{Analyses: []*analysis.Result{must(analysis.Rank(t.Context(), reg, setup, nil, nil))}, Drafts: []analysis.Setup{bare}}
	})
	p := must(project.Open(t.Context(), reg, path))
	setup := p.Analyses[0].Setup
	for _, s := range []analysis.Setup{setup, must(p.Drafts[0].OnPlate(*setup.Plate()))} {
		if got := fmt.Sprint(s.Table.Columns[s.Columns.Y].Values, s.Table.Columns[s.Columns.X[0]].Unit, len(p.Tables)); got != "[80 39 20 9 29 31]nM0" {
			t.Errorf("got %s", got)
		}
	}
}
