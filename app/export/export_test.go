package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// hostile is a name that means something in every format.
const hostile = "=1+1 <script>x<script> \\undefined{%} $_&#^^M~ | *a* [b](c) `echo` \"q\" 温度 χ²\nquit()"

func rankTable(t *testing.T, source *table.Table, ids ...string) *analysis.Result {
	t.Helper()
	reg := &registry.Registry{}
	if err := errors.Join(models.Register(reg), scoring.Register(reg)); err != nil {
		t.Fatal(err)
	}
	setup, err := analysis.NewSetup(source, table.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	setup.Candidates = analysis.Candidates{Models: ids, OnlyModels: true}
	r, err := analysis.Rank(t.Context(), reg, setup, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// nearLine is y = 1 + 2x with residuals 0.1 × (1, −1, −1, 1, 1, −1, −1, 1), which no line can reduce.
func nearLine(t *testing.T) *analysis.Result {
	t.Helper()
	x, y := []float64{0, 1, 2, 3, 4, 5, 6, 7}, []float64{1.1, 2.9, 4.9, 7.1, 9.1, 10.9, 12.9, 15.1}
	return rankTable(t, table.FromColumns(hostile, []string{"-x", hostile}, x, y), "poly:0-1", "-a*x+b", "a*log(x)")
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// records reads CSV, and fails on any cell that a spreadsheet would run.
func records(t *testing.T, text string) []map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var all []map[string]string
	for _, row := range rows {
		record := map[string]string{}
		for i, text := range row {
			if _, err := strconv.ParseFloat(text, 64); err != nil && text != "" && strings.ContainsAny(text[:1], "=+-@") {
				t.Errorf("%q would be run as a formula", text)
			}
			record[rows[0][i]] = text
		}
		all = append(all, record)
	}
	return all[1:]
}

func wantNear(t *testing.T, text string, want float64) {
	t.Helper()
	if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-want) > 1e-9 {
		t.Errorf("got %q, want %v", text, want)
	}
}

func TestRankingAsCSVListsEveryCandidate(t *testing.T) {
	r := nearLine(t)
	rows := records(t, written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatCSV, r, report.Options{}) }))
	if len(rows) != 4 || rows[0]["id"] != "poly:1" || rows[1]["id"] != "'-a*x+b" || rows[1]["same_as"] != "poly:1" || rows[3]["reason"] == "" || rows[3]["rank"] != "" {
		t.Fatalf("got %v", rows)
	}
	wantNear(t, rows[0]["rss"], 0.08)
	if got, _ := strconv.ParseFloat(rows[0]["bits_nml"], 64); got != r.Standings.Rows[0].Bits {
		t.Errorf("%v bits are not at full precision", got)
	}
}

func TestRankingAsWorkbookKeepsTextAndNumbersApart(t *testing.T) {
	r := nearLine(t)
	book, err := excelize.OpenReader(strings.NewReader(written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatXLSX, r, report.Options{}) })))
	if err != nil {
		t.Fatal(err)
	}
	if sheets := book.GetSheetList(); !slices.Equal(sheets, []string{"Ranking", "Parameters", "Answers", "About"}) {
		t.Errorf("sheets %v", sheets)
	}
	slope, _ := book.GetCellValue("Parameters", "D3", excelize.Options{RawCellValue: true})
	wantNear(t, slope, 2)
	source, _ := book.GetCellValue("About", "B2")
	if code, _ := book.GetCellFormula("About", "B2"); code != "" || source != prose.Printable(filepath.Base(hostile)) {
		t.Errorf("the source is %q with formula %q", source, code)
	}
}

func TestReportIsSelfContainedAndKeepsNamesAsText(t *testing.T) {
	r := nearLine(t)
	root, err := html.Parse(strings.NewReader(written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatHTML, r, report.Options{}) })))
	if err != nil {
		t.Fatal(err)
	}
	images, text := 0, ""
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		} else if node.Data == "script" || node.Data == "link" {
			t.Errorf("it has a %s element", node.Data)
		}
		for _, attribute := range node.Attr {
			if attribute.Key == "src" && strings.HasPrefix(attribute.Val, "data:image/svg+xml") {
				images++
			} else if attribute.Key == "src" || attribute.Key == "href" {
				t.Errorf("it refers to %s", attribute.Val)
			}
		}
	}
	if images != 2 || !strings.Contains(text, prose.Printable(hostile)) || !strings.Contains(text, report.VerdictOf(r).Text) || !strings.Contains(text, "Method") {
		t.Errorf("%d plots in %s", images, text)
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	got := written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatMarkdown, nearLine(t), report.Options{}) })
	for _, want := range []string{`&lt;script\>`, `\| \*a\* \[b\](c) \` + "`echo", `| 1 | Line = -a\*x+b | 2 | 0.0 |`, `a\*log(x): `} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestLaTeXKeepsNamesAsText(t *testing.T) {
	got := written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatLaTeX, nearLine(t), report.Options{}) })
	if want := `\textbackslash{}undefined\{\%\} \$\_\&\#\textasciicircum{}`; !strings.Contains(got, want) {
		t.Errorf("no %s in\n%s", want, got)
	}
	var every strings.Builder
	for r := range rune(0x2300) {
		every.WriteString(string(r) + " ")
	}
	typeset(t, strings.Replace(got, `\end{document}`, LaTeXText(every.String())+"\n"+`\end{document}`, 1))
}

func TestValuesAtTheDataAndAtNewPoints(t *testing.T) {
	r := nearLine(t)
	rows := records(t, written(t, func(w io.Writer) error { return Result(t.Context(), w, FormatCSV, report.Values, r, report.Options{}) }))
	if len(rows) != 8 {
		t.Fatalf("%d rows", len(rows))
	}
	wantNear(t, rows[1]["fitted"], 3)
	wantNear(t, rows[1]["residual"], -0.1)

	var points []map[string]float64
	text := written(t, func(w io.Writer) error {
		return Result(t.Context(), w, FormatJSON, report.Values, r, report.Options{At: [][]float64{{3.5, 100}}})
	})
	if err := json.Unmarshal([]byte(text), &points); err != nil || len(points) != 2 {
		t.Fatalf("%v in %s", err, text)
	}
	// At the mean of x the half-widths are t·s/√n and t·s·√(1 + 1/n), with 6 degrees of freedom.
	ts := 2.446911851145 * math.Sqrt(0.08/6)
	wantNear(t, report.Exact(points[0]["confidence_high"]), 8+ts/math.Sqrt(8))
	wantNear(t, report.Exact(points[0]["prediction_low"]), 8-ts*math.Sqrt(1.125))
	wantNear(t, report.Exact(points[1]["fitted"]), 201)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Result(ctx, io.Discard, FormatCSV, report.Values, r, report.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestDatesAreStatedWithTheirOrigin(t *testing.T) {
	source, err := table.ReadText(t.Context(), "day,fitted\n2024-02-28,1\n2024-02-29,2.1\n2024-03-01,2.9\n", "log", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r := rankTable(t, source, "poly:1")
	last := records(t, written(t, func(w io.Writer) error { return Result(t.Context(), w, FormatCSV, report.Values, r, report.Options{}) }))[2]
	if last["day"] != "2024-03-01" || last["days since 2024-02-28"] != "2" || last["fitted_"] != "2.9" || last["source_line"] != "4" {
		t.Errorf("got %v", last)
	}
}

func TestExportsLeaveOutTheSourcesFolders(t *testing.T) {
	r := rankTable(t, table.FromColumns(filepath.Join(t.TempDir(), "run.csv"), nil, []float64{1, 2, 3}, []float64{2, 4, 7}), "poly:1")
	if got := written(t, func(w io.Writer) error { return Ranking(t.Context(), w, FormatMarkdown, r, report.Options{}) }); !strings.HasPrefix(got, "# run.csv\n") {
		t.Errorf("got %s", got)
	}
}

func TestSummaryGoesOnPastAFailure(t *testing.T) {
	batch := []report.Summary{{Source: "bad.csv", Error: "it is empty"}, report.SummaryOf(nearLine(t))}
	rows := records(t, written(t, func(w io.Writer) error { return Batch(t.Context(), w, FormatCSV, batch) }))
	if len(rows) != 2 || rows[0]["error"] != "it is empty" || rows[0]["rss"] != "" || rows[1]["id"] != "poly:1" {
		t.Fatalf("got %v", rows)
	}
	wantNear(t, rows[1]["value_c1"], 2)
	typeset(t, written(t, func(w io.Writer) error { return Batch(t.Context(), w, FormatLaTeX, batch) }))
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryFormatIsRepeatableAndReportsAFailedWrite(t *testing.T) {
	curve := nearLine(t)
	bits := rankTable(t, &table.Table{Name: "bits", Sequence: &table.Sequence{Bits: []byte{0, 0, 1, 0, 0, 0, 1}, Symbols: []string{"0", "1"}}}, "fair", "bernoulli")
	for _, option := range Formats() {
		format, err := FormatOf("out" + strings.ToUpper(option.Extensions[0]))
		if err != nil || format != option.ID {
			t.Errorf("%s is taken for %q, %v", option.Extensions[0], format, err)
		}
		for i, write := range []func(io.Writer) error{
			func(w io.Writer) error { return Ranking(t.Context(), w, format, curve, report.Options{}) },
			func(w io.Writer) error { return Ranking(t.Context(), w, format, bits, report.Options{}) },
			func(w io.Writer) error {
				return Batch(t.Context(), w, format, []report.Summary{report.SummaryOf(curve), report.SummaryOf(bits)})
			},
			func(w io.Writer) error { return Result(t.Context(), w, format, report.Values, curve, report.Options{}) },
		} {
			if first, second := written(t, write), written(t, write); first == "" || first != second {
				t.Errorf("export %d as %s is empty or differs between runs", i, format)
			}
			if write(fullDisk{}) == nil {
				t.Errorf("export %d as %s hides a failed write", i, format)
			}
		}
	}
}

func TestEveryReportDescribesTheCandidateThatIsShown(t *testing.T) {
	r := nearLine(t)
	for _, format := range []Format{FormatText, FormatMarkdown, FormatLaTeX, FormatHTML} {
		got := written(t, func(w io.Writer) error {
			return Ranking(t.Context(), w, format, r, report.Options{Shown: r.Candidate("poly:0")})
		})
		shown, winner := strings.Index(got, "8.0 ± 1.7"), strings.Index(got, "2.000 ± 0.018")
		if shown < 0 || !strings.Contains(got, "3.9 to 12.1") || winner >= 0 && (format != FormatHTML || winner < shown) {
			t.Errorf("%s does not describe the constant:\n%s", format, got)
		}
	}
}

// typeset fails the test if pdfLaTeX is installed and finds an error.
func typeset(t *testing.T, document string) {
	t.Helper()
	if exec.Command("kpsewhich", "booktabs.sty").Run() != nil {
		return
	}
	command := exec.Command("pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "page.tex")
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "page.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, log)
	}
}
