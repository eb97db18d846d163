package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/plot"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// user works a window on the test driver. The test's goroutine is the UI goroutine: what the background
// posts waits in a queue until the test takes it.
type user struct {
	*Window
	t      *testing.T
	queue  chan func()
	folder string
}

// smallRegistry has the polynomials, the sequences and two families of the catalogue, to keep tests quick.
func smallRegistry(t *testing.T, extra ...registry.Class) *registry.Registry {
	var all registry.Registry
	if err := models.Register(&all); err != nil {
		t.Fatal(err)
	}
	reg := &registry.Registry{Parse: all.Parse}
	for _, series := range []string{"poly", "markov"} {
		reg.AddSeries(series, func(n int) (registry.Class, error) {
			classes, err := all.Resolve(fmt.Sprintf("%s:%d", series, n), nil)
			if err != nil {
				return nil, err
			}
			return classes[0], nil
		})
	}
	kept := slices.DeleteFunc(all.Classes(), func(c registry.Class) bool {
		info := c.Info()
		wanted := info.Family == "polynomial" || info.ID == "michaelis-menten" || info.ID == "logarithm"
		return info.Kind == registry.KindCurve && !wanted
	})
	if err := errors.Join(reg.Add(append(kept, extra...)...), scoring.Register(reg)); err != nil {
		t.Fatal(err)
	}
	return reg
}

func newUser(t *testing.T, extra ...registry.Class) *user {
	return launch(t, test.NewTempApp(t), Options{Registry: smallRegistry(t, extra...)})
}

func launch(t *testing.T, app fyne.App, options Options) *user {
	u := &user{t: t, queue: make(chan func(), 4096), folder: t.TempDir()}
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "USERPROFILE", "AppData"} {
		t.Setenv(name, u.folder)
	}
	u.Window = newWindow(app, options, func(f func()) { u.queue <- f })
	t.Cleanup(func() {
		u.desk.Stop()
		u.settle()
	})
	u.settle()
	return u
}

// until runs the UI goroutine until something is so.
func (u *user) until(done func() bool) {
	u.t.Helper()
	for !done() {
		select {
		case f := <-u.queue:
			f()
		case <-time.After(3 * time.Minute):
			u.t.Fatal("the window is stuck")
		}
	}
}

// settle waits for all work, then lays the window out as a real driver does before each frame.
func (u *user) settle() {
	u.t.Helper()
	u.until(u.shop.Idle)
	layOutAgain(u.Content())
	u.until(u.shop.Idle)
}

func layOutAgain(object fyne.CanvasObject) {
	if box, ok := object.(*fyne.Container); ok && box.Visible() && box.Layout != nil {
		box.Layout.Layout(box.Objects, box.Size())
		for _, child := range box.Objects {
			layOutAgain(child)
		}
	}
}

func (u *user) file(name, content string) string {
	path := filepath.Join(u.folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return path
}

func (u *user) contentOf(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.t.Fatalf("%v; the window shows %s", err, u.screen())
	}
	return string(content)
}

func (u *user) open(name, content string) {
	u.desk.OpenFile(u.file(name, content))
	u.settle()
}

// rows is a file of 40 noisy values of f, at x from 0 in steps of 0.25.
func rows(f func(x float64) float64) string {
	random, text := rand.New(rand.NewPCG(3, 4)), "time,volts\n"
	for i := range 40 {
		x := float64(i) / 4
		text += fmt.Sprintf("%g,%.4f\n", x, f(x)+0.1*random.NormFloat64())
	}
	return text
}

func wave() string     { return rows(func(x float64) float64 { return 2*math.Sin(1.7*x) + 0.5 }) }
func straight() string { return rows(func(x float64) float64 { return 2*x + 1 }) }

// visible walks what can be seen: the top dialog if there is one, and otherwise the window.
func (u *user) visible() (objects []fyne.CanvasObject) {
	var walk func(fyne.CanvasObject)
	walk = func(object fyne.CanvasObject) {
		if object == nil || !object.Visible() {
			return
		}
		objects = append(objects, object)
		var children []fyne.CanvasObject
		switch o := object.(type) {
		case *fyne.Container:
			children = o.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	if top := u.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(u.Content())
	}
	return objects
}

func textOf(object fyne.CanvasObject) string {
	switch o := object.(type) {
	case *ui.Caption:
		return o.Text
	case *widget.Label:
		return o.Text
	case *widget.Button:
		return o.Text
	}
	return ""
}

func (u *user) screen() string {
	var texts []string
	for _, object := range u.visible() {
		if text := textOf(object); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " | ")
}

func (u *user) sees(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if screen := u.screen(); !strings.Contains(screen, text) {
			u.t.Fatalf("%q is not in the window, which shows: %s", text, screen)
		}
	}
}

func (u *user) lacks(text string) {
	u.t.Helper()
	if screen := u.screen(); strings.Contains(screen, text) {
		u.t.Fatalf("%q is in the window, which shows: %s", text, screen)
	}
}

// tap clicks where some text is drawn, without waiting for what follows.
func (u *user) tap(text string) {
	u.t.Helper()
	layOutAgain(u.Content())
	for _, object := range slices.Backward(u.visible()) {
		if textOf(object) == text {
			corner := u.app.Driver().AbsolutePositionForObject(object)
			test.TapCanvas(u.Canvas(), corner.AddXY(object.Size().Width/2, object.Size().Height/2))
			return
		}
	}
	u.t.Fatalf("there is no %q to click; the window shows: %s", text, u.screen())
}

func (u *user) click(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		u.tap(text)
		u.settle()
	}
}

// strike sends keys as the driver does, to the focus or else to the canvas.
func (u *user) strike(text string, keys ...fyne.KeyName) {
	for _, r := range text {
		if focused := u.Canvas().Focused(); focused != nil {
			focused.TypedRune(r)
		} else {
			u.Canvas().OnTypedRune()(r)
		}
	}
	for _, key := range keys {
		if focused := u.Canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else {
			u.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
	}
}

func (u *user) press(keys ...fyne.KeyName) {
	u.strike("", keys...)
	u.settle()
}

// enter types a line where the focus is.
func (u *user) enter(text string) {
	u.strike(text, fyne.KeyReturn)
	u.settle()
}

func (u *user) retype(f *ui.Field, text string) {
	u.Canvas().Focus(f)
	f.SetText("")
	u.enter(text)
}

// pull chooses from the menu bar, without waiting for what follows.
func (u *user) pull(path ...string) {
	u.t.Helper()
	item := &fyne.MenuItem{}
	for _, menu := range u.MainMenu().Items {
		if menu.Label == path[0] {
			item.ChildMenu = menu
		}
	}
	for _, label := range path[1:] {
		at := slices.IndexFunc(item.ChildMenu.Items, func(i *fyne.MenuItem) bool { return i.Label == label })
		if at < 0 || item.ChildMenu.Items[at].Disabled {
			u.t.Fatalf("the menus do not offer %q", path)
		}
		item = item.ChildMenu.Items[at]
	}
	item.Action()
}

func (u *user) menu(path ...string) {
	u.t.Helper()
	u.pull(path...)
	u.settle()
}

// choose takes an item of the menu that has popped up.
func (u *user) choose(label string) {
	u.t.Helper()
	for _, text := range all[*canvas.Text](u) {
		if text.Text == label {
			test.TapCanvas(u.Canvas(), u.app.Driver().AbsolutePositionForObject(text).AddXY(4, 4))
			u.settle()
			return
		}
	}
	u.t.Fatalf("the menu does not offer %q", label)
}

// all lists what can be seen of one type.
func all[T any](u *user) (found []T) {
	for _, object := range u.visible() {
		if t, ok := object.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// named finds the control that comes straight after its name.
func named[T any](u *user, name string) (control T) {
	u.t.Helper()
	last := ""
	for _, object := range u.visible() {
		if control, ok := object.(T); ok && strings.TrimSpace(last) == name {
			return control
		}
		last = cmp.Or(textOf(object), last)
	}
	u.t.Fatalf("there is no control called %q; the window shows: %s", name, u.screen())
	return control
}

func (u *user) field(name string) *ui.Field       { return named[*ui.Field](u, name) }
func (u *user) picker(name string) *widget.Select { return named[*widget.Select](u, name) }
func (u *user) plot() *plot.View                  { return all[*plot.View](u)[0] }

// listed is the names in the rows of the ranking, from the top, as far as they are in view.
func (u *user) listed() (names []string) {
	const nameCell = 2 // after the reason and the rank
	rows := slices.DeleteFunc(all[fyne.Widget](u), func(w fyne.Widget) bool { return !isRankingRow(w) })
	top := func(row fyne.Widget) float32 { return u.app.Driver().AbsolutePositionForObject(row).Y }
	slices.SortFunc(rows, func(a, b fyne.Widget) int { return cmp.Compare(top(a), top(b)) })
	for _, row := range rows {
		var cells []string
		for _, part := range test.WidgetRenderer(row).Objects() {
			if caption, ok := part.(*ui.Caption); ok {
				cells = append(cells, caption.Text)
			}
		}
		names = append(names, cells[nameCell])
	}
	return names
}

func isRankingRow(object fyne.CanvasObject) bool {
	return fmt.Sprintf("%T", object) == "*ranking.rankingRow"
}

func (u *user) pick(name, option string) {
	u.t.Helper()
	picker := u.picker(name)
	if !slices.Contains(picker.Options, option) {
		u.t.Fatalf("%q is not among %q", option, picker.Options)
	}
	picker.SetSelected(option)
	u.settle()
}

// place is where a point of the data is in the window.
func (u *user) place(x, y float64) fyne.Position {
	left, top := u.plot().Frame().Place(x, y)
	return u.app.Driver().AbsolutePositionForObject(u.plot()).AddXY(float32(left), float32(top))
}

// drag moves the pointer over the plot with its button down.
func (u *user) drag(from, to fyne.Position, keys fyne.KeyModifier) {
	view := u.plot()
	end := fyne.PointEvent{Position: to.Subtract(u.app.Driver().AbsolutePositionForObject(view))}
	view.MouseDown(&desktop.MouseEvent{Modifier: keys})
	view.Dragged(&fyne.DragEvent{PointEvent: end, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	view.DragEnd()
	u.settle()
}

func (u *user) plotted() (names []string) {
	for _, curve := range u.doc().Subject().Curves {
		if curve.Fit != nil {
			names = append(names, curve.Name)
		}
	}
	return names
}

func (u *user) winner() string { return u.doc().Result().Standings.Rows[0].Info.ID }

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// slow is a class whose fit lasts until it is released or cancelled.
type slow struct {
	release chan struct{}
}

func (slow) Info() registry.Info {
	return registry.Info{ID: "slow", Name: "Slow", Kind: registry.KindCurve, Family: "tests"}
}

func (slow) Suits(*registry.Data) bool { return true }

func (s slow) Fit(ctx context.Context, _ *registry.Data) (*registry.Fit, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-s.release:
		return nil, errors.New("it gave up")
	}
}

func exclude(d *document.Document, row int32) {
	d.Mark([]int32{row})
	d.ExcludeMarked()
}
