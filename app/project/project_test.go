package project_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func builtIn() *registry.Registry {
	var reg registry.Registry
	return must(&reg, errors.Join(models.Register(&reg), scoring.Register(&reg)))
}

func doses() *table.Table {
	return table.FromColumns("doses", []string{"x", "a", "b", "sd"}, []float64{1, 2, 3, 4, 5, 6},
		[]float64{2.1, 3.9, 6.2, 7.8, 10.1, 12.2}, []float64{9, 7.2, 5.1, 2.8, 1.1, 0.2}, []float64{1, 1, 2, 1, 2, 1})
}

func rank(t *testing.T, source *table.Table, choice table.Choice) *analysis.Result {
	setup := must(analysis.NewSetup(source, choice))
	setup.Candidates = analysis.Candidates{Models: []string{"poly:0-1"}, OnlyModels: true}
	return must(analysis.Rank(t.Context(), builtIn(), setup, nil, nil))
}

func save(p project.Project) string {
	var file bytes.Buffer
	return must(&file, p.Save(&file)).String()
}

func read(t *testing.T, file string) (project.Project, error) {
	return project.Read(t.Context(), builtIn(), strings.NewReader(file), "saved.pith")
}

// rewritten is a file as another Pith might have written it.
func rewritten(t *testing.T, file, old, replacement string) string {
	if !strings.Contains(file, old) {
		t.Fatalf("the file has no %s", old)
	}
	body, _, _ := strings.Cut(strings.ReplaceAll(file, old, replacement), `,"crc32"`)
	return fmt.Sprintf(`%s,"crc32":"%08x"}`+"\n", body, crc32.ChecksumIEEE([]byte(body)))
}

func remarks(r *analysis.Result) string { return strings.Join(report.Remarks(r), " ") }

func TestAProjectHoldsEachTableOnce(t *testing.T) {
	shared, spare := doses(), table.FromColumns("spare", nil, []float64{1})
	analyses := []*analysis.Result{rank(t, shared, table.Choice{Y: "a"}), rank(t, shared, table.Choice{Y: "b"})}
	file := save(project.Project{Analyses: analyses, Tables: []*table.Table{spare}})
	p := must(read(t, file))
	if len(p.Analyses) != 2 || p.Analyses[0].Setup.Table != p.Analyses[1].Setup.Table || p.Analyses[1].Data.YName != "b" {
		t.Errorf("the analyses are %v", p.Analyses)
	}
	if len(p.Tables) != 1 || p.Tables[0].Name != "spare" || save(p) != file {
		t.Errorf("the tables are %v", p.Tables)
	}
	if said := remarks(must(p.First())); !strings.Contains(said, "Only its first") {
		t.Errorf("the remarks are %q", said)
	}
	alone := must(read(t, save(project.Project{Tables: p.Tables})))
	if _, err := alone.First(); alone.BareTable().Name != "spare" || p.BareTable() != nil || err == nil {
		t.Errorf("a table alone reopens as %v", alone)
	}
}

func TestAnUnknownPartIsNeverPassedOverInSilence(t *testing.T) {
	file := save(project.Of(rank(t, doses(), table.Choice{Y: "a"}.With(table.Sigma, "sd"))))
	for old, newer := range map[string]string{
		`"tables":`:     `"plates":[1],"tables":`,
		`"values":`:     `"plates":[1],"values":`,
		`"candidates":`: `"plates":[1],"candidates":`,
		`"sigma":3`:     `"plates":3`,
	} {
		_, err := read(t, rewritten(t, file, old, newer))
		if err == nil || !strings.Contains(err.Error(), "newer Pith") || !strings.Contains(err.Error(), `"plates"`) {
			t.Errorf("%s: %v", newer, err)
		}
	}
	opened := must(read(t, rewritten(t, file, `"candidates":`, `"view":{"colours":[1],"logX":true},"candidates":`))).Analyses[0]
	if !opened.Setup.View.LogX || !strings.Contains(remarks(opened), "settings of the window") {
		t.Errorf("the view is %+v, and the remarks %q", opened.Setup.View, remarks(opened))
	}
}

func TestCarriedErrorBarsReopenAsTheyWereFitted(t *testing.T) {
	before := rank(t, doses(), table.Choice{Y: "ln(a)"}.With(table.Sigma, "sd"))
	after := must(read(t, save(project.Of(before)))).Analyses[0]
	if !slices.Equal(after.Data.Sigma, before.Data.Sigma) || after.Data.Sigma[0] == 1 {
		t.Errorf("got %v, want %v", after.Data.Sigma, before.Data.Sigma)
	}
}

func TestWhatAWorkbookHidesIsSavedOnlyIfItWasUsed(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "trial.xlsx")
	for i, row := range [][]any{
		{"Patient", "dose", "blank", "response", "age", "remark"},
		{"Ada Secret", 1, 0.5, 2.1, 7771, "fine"},
		{"Bo Secret", 2, 0.25, 3.9, 7772, "fine"},
		{"Cy Secret", 3, 0.5, nil, 7773, "Secret withdrawal"},
		{"Di Secret", 4, 0.5, 7.8, 7774, "late"},
		{"Ed Secret", 5, 0.25, 10.2, 7775, "fine"},
	} {
		must(0, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(book.NewSheet("Secret key"))
	must(0, errors.Join(
		book.SetColVisible("Sheet1", "A", false), book.SetColVisible("Sheet1", "C", false), book.SetColVisible("Sheet1", "E", false),
		book.SetRowVisible("Sheet1", 4, false), book.SetRowVisible("Sheet1", 5, false),
		book.SetSheetVisible("Secret key", false), book.SaveAs(path)))

	before := rank(t, must(table.ReadFile(t.Context(), path, table.Options{})), table.Choice{X: []string{"dose"}, Y: "response-blank"})
	file := save(project.Of(before))
	for _, private := range []string{"Secret", "Patient", ",7772,"} {
		if strings.Contains(file, private) {
			t.Errorf("the file has %s", private)
		}
	}
	p := must(read(t, file))
	after := p.Analyses[0]
	columns := after.Setup.Table.Columns
	if !slices.Equal(after.Data.Y, before.Data.Y) || columns[2].Values[1] != 0.25 || columns[5].Cell(3) != "late" || save(p) != file {
		t.Errorf("it reopens as %v", columns)
	}
	if !strings.Contains(remarks(after), "were not saved") || before.Setup.Table.Columns[0].Name != "Patient" {
		t.Errorf("the remarks are %q", remarks(after))
	}
}

func TestAClassThatIsNotInstalledKeepsItsRow(t *testing.T) {
	setup := must(analysis.NewSetup(doses(), table.Choice{Y: "a"}))
	setup.Candidates = analysis.Candidates{Models: []string{"poly:0-2", "p+q*x"}, OnlyModels: true}
	before := must(analysis.Rank(t.Context(), builtIn(), setup, nil, nil))
	file := rewritten(t, save(project.Of(before)), `"formula":"p`, `"formula":"own solver: p`)
	after := must(read(t, rewritten(t, file, `"kind":"formula"`, `"kind":"class"`))).Analyses[0]
	alike := func(a, b registry.Row) bool { return a.Weight == b.Weight && len(a.Same) == len(b.Same) }
	if len(after.Absent) != 1 || len(after.Standings.Rows) != 3 || !slices.EqualFunc(after.Standings.Rows, before.Standings.Rows, alike) {
		t.Errorf("%q, and the rows are %v", after.Absent, after.Standings.Rows)
	}
}

func TestAClassThatIsNotInstalledHasNoResidualsAndOneEquation(t *testing.T) {
	setup := must(analysis.NewSetup(doses(), table.Choice{Y: "a"}))
	setup.Candidates, setup.Noise = analysis.Candidates{Models: []string{"p+q*x"}, OnlyModels: true}, "lognormal"
	file := save(project.Of(must(analysis.Rank(t.Context(), builtIn(), setup, nil, nil))))
	file = rewritten(t, rewritten(t, file, `"formula":"p`, `"formula":"own solver: p`), `"kind":"formula"`, `"kind":"class"`)
	after := must(read(t, file)).Analyses[0]
	winner := after.Standings.Rows[0].Candidate
	if residuals := after.Standardised(winner.Fit); !math.IsNaN(residuals[0]) {
		t.Errorf("the standardised residuals are %v", residuals)
	}
	if text := export.Text(report.Details(after, winner)); strings.Count(text, "y = own solver") != 1 {
		t.Error(text)
	}
}
