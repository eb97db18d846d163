package filedialog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/filedialog/native"
	"github.com/pithfit/pith/app/window/ui"
)

// bench is a chooser in a folder that holds old.csv, input.csv, notes.doc and UPPER.CSV.
type bench struct {
	*testing.T
	Chooser
	shop   *work.Shop
	queue  chan func()
	home   string
	chosen []string
	asked  []native.Question
}

func newBench(t *testing.T) *bench {
	app := test.NewTempApp(t)
	window := app.NewWindow("")
	window.Resize(fyne.NewSize(900, 700))
	b := &bench{T: t, queue: make(chan func(), 16), home: t.TempDir()}
	b.shop = work.NewShop(func(f func()) { b.queue <- f })
	b.Chooser = New(window, dialog.NewStack(window.Canvas(), b.shop), app.Preferences())
	for _, name := range []string{"old.csv", "input.csv", "notes.doc", "UPPER.CSV"} {
		if err := os.WriteFile(b.path(name), []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	b.Used(b.path("old.csv"))
	return b
}

func (b *bench) path(name string) string { return filepath.Join(b.home, name) }

func (b *bench) settle() {
	for !b.shop.Idle() {
		(<-b.queue)()
	}
}

func (b *bench) press(key fyne.KeyName) {
	b.Dialogs.Top().TypedKey(&fyne.KeyEvent{Name: key})
	b.settle()
}

func (b *bench) opening() Request {
	return Request{Title: "Open", Verb: "Open", Filter: Tables, Chosen: func(path string) { b.chosen = append(b.chosen, path) }}
}

func (b *bench) saving() Request {
	return Request{
		Title: "Save", Verb: "Save", Name: "fit.json", Types: []Type{{"JSON", []string{".json"}}, {"Table", []string{".csv", ".tab"}}}, Chosen: b.opening().Chosen,
		Check: func(path string) error {
			return ui.Either(path == b.path("input.csv"), errors.New("it is an input"), nil)
		},
	}
}

// answers makes the system give these in turn.
func (b *bench) answers(listsFilters bool, answers ...native.Answer) {
	b.system.Store(&system{listsFilters: listsFilters, ask: func(_ context.Context, q native.Question) (native.Answer, error) {
		b.asked = append(b.asked, q)
		return answers[len(b.asked)-1], nil
	}})
}

func (b *bench) hasChosen(names ...string) {
	b.Helper()
	if want := convert.Each(names, b.path); !slices.Equal(b.chosen, want) {
		b.Fatalf("chose %q, want %q", b.chosen, want)
	}
}

func shown[T any](b *bench) (found []T) {
	for _, object := range test.LaidOutObjects(b.Dialogs.Canvas.Overlays().Top()) {
		if t, ok := object.(T); ok && object.Visible() {
			found = append(found, t)
		}
	}
	return found
}

func (b *bench) says(text string) {
	b.Helper()
	if !slices.ContainsFunc(shown[*widget.Label](b), func(l *widget.Label) bool { return strings.Contains(l.Text, text) }) {
		b.Fatalf("the dialog does not say %q", text)
	}
}

func TestEitherDialogAddsTheExtensionChecksAndAsksBeforeReplacing(t *testing.T) {
	ways := map[string]func(b *bench, name string){
		"browser": func(b *bench, name string) {
			d := b.browse(b.saving())
			d.kind.SetSelectedIndex(1)
			d.file.SetText(name)
			b.press(fyne.KeyReturn)
		},
		"system": func(b *bench, name string) {
			b.asked = nil
			b.answers(true, native.Answer{Path: b.path(name), Filter: 1})
			b.Choose(b.saving())
			b.settle()
		},
	}
	for way, give := range ways {
		t.Run(way, func(t *testing.T) {
			b := newBench(t)
			give(b, "input")
			b.says("It is an input")
			b.Dialogs.CloseAll()
			give(b, "old")
			b.says("already in")
			b.press(fyne.KeyEscape)
			b.hasChosen()
			b.Dialogs.CloseAll()

			give(b, "old")
			b.press(fyne.KeyReturn)
			give(b, "run1.5")
			give(b, "typed.JSON")
			b.hasChosen("old.csv", "run1.5.csv", "typed.JSON")
			if b.Dialogs.Top() != nil {
				t.Error("a dialog is still open")
			}
		})
	}
}

func TestWhatTheSystemHasAskedIsNotAskedAgain(t *testing.T) {
	b := newBench(t)
	b.answers(true, native.Answer{Path: b.path("input.csv")}, native.Answer{Path: b.path("old.csv")})
	b.Choose(b.saving())
	b.settle()
	b.says("It is an input")
	b.press(fyne.KeyReturn)
	b.hasChosen("old.csv")
	if q := b.asked[0]; q.Name != "fit" || q.Folder != b.home || !q.Saving {
		t.Errorf("the system was asked %+v", q)
	}
}

func TestCancellingTheSystemChoosesNothing(t *testing.T) {
	b := newBench(t)
	b.answers(true, native.Answer{})
	b.Choose(b.opening())
	b.settle()
	b.hasChosen()
	if names := namesOf(b.asked[0].Filters); b.Dialogs.Top() != nil || !slices.Equal(names, []string{"Tables", "All files"}) {
		t.Errorf("the filters were %q, and the open dialog is %v", names, b.Dialogs.Top())
	}
}

func TestTheFormatIsAskedFirstIfTheSystemListsNone(t *testing.T) {
	b := newBench(t)
	b.answers(false, native.Answer{Path: b.path("new")})
	b.Choose(b.saving())
	shown[*widget.Select](b)[0].SetSelectedIndex(1)
	b.press(fyne.KeyReturn)
	b.hasChosen("new.csv")
	if q := b.asked[0]; q.Name != "fit.csv" || q.Filters[0].Extensions[0] != ".csv" {
		t.Errorf("the system was asked %+v", q)
	}
}

func TestOptionsAreAskedFirstAndOutlastACancel(t *testing.T) {
	b := newBench(t)
	b.answers(true, native.Answer{}, native.Answer{Path: b.path("new.csv")})
	request := b.saving()
	request.Options = func(box *dialog.Dialog) fyne.CanvasObject { return box.Field("", "") }
	b.Choose(request)
	b.settle()
	if _, typing := b.Dialogs.Canvas.Focused().(*ui.Field); !typing || len(b.asked) > 0 {
		t.Fatalf("the focus is on %T, and the system was asked %v", b.Dialogs.Canvas.Focused(), b.asked)
	}
	b.press(fyne.KeyReturn)
	b.press(fyne.KeyReturn)
	b.hasChosen("new.csv")
}

func TestTheBrowserStandsInForASystemThatFails(t *testing.T) {
	b := newBench(t)
	b.system.Store(&system{listsFilters: true, ask: func(context.Context, native.Question) (native.Answer, error) {
		return native.Answer{}, errors.New("the portal has gone")
	}})
	b.Choose(b.saving())
	b.settle()
	b.says("The portal has gone")
	b.press(fyne.KeyReturn)
	b.hasChosen("fit.json")
}

func TestTheBrowserFiltersAndOpensOnADoubleClick(t *testing.T) {
	b := newBench(t)
	d := b.browse(b.opening())
	b.settle()
	listed := func() string {
		return strings.Join(convert.Each(d.shown, func(e folderEntry) string { return e.name }), " ")
	}
	if got := listed(); got != "input.csv old.csv UPPER.CSV" {
		t.Errorf("the tables are %s", got)
	}
	d.kind.SetSelected("All files")
	rows := shown[*entryRow](b)
	notes := rows[slices.IndexFunc(rows, func(r *entryRow) bool { return r.name.Text == "notes.doc" })]
	test.Tap(notes)
	b.hasChosen()
	test.DoubleTap(notes)
	b.hasChosen("notes.doc")
}

func TestTheBrowserTakesAPathAsItIsCopied(t *testing.T) {
	b := newBench(t)
	texts := []string{`"` + b.path("old.csv") + `"`, ` '` + b.path("old.csv") + `' `, `"old.csv"`}
	if filepath.Separator == '/' {
		texts = append(texts, "file://"+b.path("%6Fld.csv"))
	}
	for _, text := range texts {
		b.chosen = nil
		b.browse(b.opening()).file.SetText(text)
		b.press(fyne.KeyReturn)
		b.hasChosen("old.csv")
	}
}
