package document_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// bench works a desk with no window. The test's goroutine is the UI goroutine.
type bench struct {
	*document.Desk
	t      *testing.T
	shop   *work.Shop
	queue  chan func()
	folder string
	asked  []func() // the questions about unsaved work
}

func newBench(t *testing.T) *bench {
	var all registry.Registry
	if err := errors.Join(models.Register(&all), scoring.Register(&all)); err != nil {
		t.Fatal(err)
	}
	classes, err := all.Resolve("poly:0-3", nil)
	reg := &registry.Registry{Parse: all.Parse}
	if err := errors.Join(err, reg.Add(classes...), scoring.Register(reg)); err != nil {
		t.Fatal(err)
	}
	b := &bench{t: t, queue: make(chan func(), 1024), folder: t.TempDir()}
	b.shop = work.NewShop(func(f func()) { b.queue <- f })
	b.Desk = document.NewDesk(b.shop, reg, document.Hooks{
		Changed: func() {},
		Confirm: func(proceed func()) { b.asked = append(b.asked, proceed) },
		Used:    func(string) {},
		Missing: func(string) {},
	})
	t.Cleanup(func() {
		b.Stop()
		b.settle()
	})
	return b
}

func (b *bench) settle() {
	for !b.shop.Idle() {
		(<-b.queue)()
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) open(name, content string) *document.Document {
	if err := os.WriteFile(b.path(name), []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.OpenFile(b.path(name))
	b.settle()
	return b.Document()
}

// lines is two groups of 12 rows, near y = 1 + 2x and y = 1 + 3x.
func lines() string {
	text := "x,y,kind\n"
	for i := range 24 {
		x := float64(i / 2)
		text += fmt.Sprintf("%g,%.3f,%c\n", x, 1+float64(2+i%2)*x+0.2*math.Sin(float64(i*i)), 'p'+i%2)
	}
	return text
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestChangesAreRankedUndoneAndRedone(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	same(t, "winner", d.Chosen().Info.ID, "poly:1")
	exclude(d, 3)
	same(t, "result before the ranking", d.Current(), nil)
	b.settle()
	same(t, "rows", d.Current().Data.Len(), 23)
	same(t, "unsaved", d.Unsaved(), true)
	d.Undo()
	b.settle()
	same(t, "rows after undo", d.Current().Data.Len(), 24)
	same(t, "unsaved after undo", d.Unsaved(), false)
	d.Redo()
	b.settle()
	same(t, "rows after redo", d.Current().Data.Len(), 23)
}

func TestFaultOffersUndo(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	d.Restrict(&registry.Interval{Low: 100, High: 200})
	b.settle()
	same(t, "result", d.Result(), nil)
	same(t, "way out", b.Notice().Actions[0].Label, "Undo")
	b.Notice().Actions[0].Do()
	b.settle()
	same(t, "notice", b.Notice(), nil)
	same(t, "rows", d.Current().Data.Len(), 24)
}

func TestUnsavedWorkStaysUntilTheUserAnswers(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	exclude(d, 0)
	same(t, "name", b.open("other.csv", lines()).Name(), "other.csv")
	b.Close()
	same(t, "closed unasked", d.Closed(), false)
	b.asked[0]()
	b.settle()
	same(t, "closed", d.Closed(), true)
}

func TestLeavingWaitsForAnExportThatWaitsForTheRanking(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	d.Rank()
	d.Export(b.path("count.txt"), func(result *analysis.Result) document.Writer {
		return func(_ context.Context, file io.Writer) error {
			_, err := fmt.Fprint(file, len(result.Ranking.Candidates))
			return err
		}
	})
	var written []byte
	b.Leave(func() { written, _ = os.ReadFile(b.path("count.txt")) })
	b.settle()
	same(t, "written on leaving", string(written), "4")
}

func TestSavedDocumentReopensAndGuardsItsFiles(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	d.AddModel("a*x^b", "a*x^b", "")
	d.Save(b.path("lines.pith"), nil)
	b.settle()
	same(t, "unsaved", d.Unsaved(), false)
	for _, name := range []string{"lines.csv", "lines.pith"} {
		same(t, "export over "+name+" refused", d.CheckExport(b.path(name)) != nil, true)
	}
	b.OpenFile(b.path("lines.pith"))
	b.settle()
	same(t, "typed", b.Document() != d && b.Document().Typed("a*x^b"), true)
}

func TestGroupsAreShownInTurnAndSummarised(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	d.GroupBy(2)
	b.settle()
	d.ShowGroup(1)
	d.ExportGroups(b.path("groups.csv"), "")
	b.settle()
	same(t, "slope", math.Round(d.Chosen().Fit.Parameters[1].Value), 3)
	summary, _ := os.ReadFile(b.path("groups.csv"))
	same(t, "groups won by a line", strings.Count(string(summary), "poly:1,"), 2)
}

func TestCancelledRankingResumes(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	exclude(d, 0)
	b.Cancel()
	b.settle()
	same(t, "stopped", b.Activity().Stopped, true)
	d.Rank()
	b.settle()
	same(t, "rows", d.Current().Data.Len(), 23)
}

func exclude(d *document.Document, row int32) {
	d.Mark([]int32{row})
	d.ExcludeMarked()
}
