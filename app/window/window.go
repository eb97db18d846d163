// Package window is Pith's desktop window.
//
// Each panel has a file, and shows the open document without computing anything. The document changes
// only on the UI goroutine. Slow work runs in a lane, where a new request cancels the one before and
// a stale result is dropped. Only [Run] needs cgo; the rest runs on any Fyne driver.
package window

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/registry"
)

const appID = "io.github.pithfit.pith"

func icon() fyne.Resource { return fyne.NewStaticResource("pith.png", assets.Icon) }

// Options is what a window starts with.
type Options struct {
	Registry *registry.Registry
	Version  string
	Path     string  // a data file or saved analysis to open, or ""
	Notices  []error // faults found at start, such as a broken pack
}

// Window is the main window.
type Window struct {
	fyne.Window

	app      fyne.App
	registry *registry.Registry
	version  string
	work     *workshop
	doc      *document // nil on the first screen

	simulation simulationForm

	lanes     struct{ open, rank, judge, read lane }
	writes    []*lane       // files being written, which outlast the document
	leaving   bool          // quit when they are done
	lastWrite chan struct{} // closed when the latest has ended

	welcome    *welcome
	workspace  fyne.CanvasObject
	side       *tabs
	banner     *banner
	status     *statusBar
	formula    *formulaBar
	ranking    *rankingPanel
	details    *detailsPanel
	data       *dataPanel
	candidates *candidatesPanel
	plot       *plotPanel
	menus      *menus
	dialogs    []*dialog // those that are open, the top one last
}

// The tabs beside the plot.
const (
	sideRanking = iota
	sideData
	sideCandidates
)

// New makes the window of an app, without showing it.
func New(app fyne.App, options Options) *Window { return newWindow(app, options, fyne.Do) }

// newWindow takes the function that hands work to the UI goroutine, because the test driver's fyne.Do
// runs it on the caller's.
func newWindow(app fyne.App, options Options, post func(func())) *Window {
	w := &Window{app: app, registry: options.Registry, version: options.Version, work: &workshop{post: post}, simulation: firstSimulation()}
	app.Settings().SetTheme(look{w.preferences().String(keyTheme)})
	w.Window = app.NewWindow("Pith")
	w.SetIcon(icon())
	w.SetMaster()
	w.SetPadded(false)

	w.banner, w.status, w.welcome = newBanner(), newStatusBar(w), newWelcome(w)
	w.formula, w.ranking, w.details = newFormulaBar(w), newRankingPanel(w), newDetailsPanel(w)
	w.data, w.candidates, w.plot = newDataPanel(w), newCandidatesPanel(w), newPlotPanel(w)
	w.menus = newMenus(w)
	w.SetContent(w.layOut())

	w.Canvas().SetOnTypedKey(w.typedKey)
	w.Canvas().SetOnTypedRune(w.typedRune)
	w.Canvas().AddShortcut(controlShift(fyne.KeyZ), func(fyne.Shortcut) {
		if !w.covered() {
			w.travel(1)
		}
	})
	w.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { w.dropped(items) })
	w.SetCloseIntercept(w.quit)
	w.Resize(w.rememberedSize())

	w.show()
	if len(options.Notices) > 0 {
		w.banner.notice(errors.Join(options.Notices...))
	}
	if options.Path != "" {
		w.openFile(options.Path)
	}
	return w
}

func (w *Window) layOut() fyne.CanvasObject {
	pages := []fyne.CanvasObject{w.ranking.content, w.data.content, w.candidates.content}
	details := card(w.details.content)
	var left *fyne.Container
	w.side = newTabs(func(page int) {
		for i, content := range pages {
			setVisible(content, i == page)
		}
		setVisible(details, page == sideRanking)
		left.Layout.Layout(nil, left.Size())
		w.data.show()
		w.candidates.show()
	}, "Ranking", "Data", "Candidates")
	left = split(false, 20, 0.565, card(container.NewBorder(heading(w.side.content, w.ranking.codePicker), nil, nil, nil, container.NewStack(pages...))), details)
	w.side.choose(sideRanking)
	w.workspace = container.NewBorder(w.formula.content, nil, nil, nil, split(true, 400, 0.17, left, card(w.plot.content)))
	return inset(container.NewBorder(w.banner.content, w.status.content, nil, nil, container.NewStack(w.welcome.content, w.workspace)), 8, 10, 0)
}

// show brings every panel up to date with the document.
func (w *Window) show() {
	setVisible(w.welcome.content, w.doc == nil)
	setVisible(w.workspace, w.doc != nil)
	w.showTitle()
	w.status.show()
	w.menus.show()
	if w.doc == nil {
		w.welcome.show()
		return
	}
	w.formula.show()
	w.data.show()
	w.candidates.show()
	w.showSelection()
}

// showSelection updates the panels that follow the selected row.
func (w *Window) showSelection() {
	w.ranking.show()
	w.details.show()
	w.plot.show()
}

func (w *Window) showTitle() {
	title := "Pith"
	if d := w.doc; d != nil {
		title = d.name() + " - Pith"
		if d.unsaved() {
			title = "*" + title
		}
	}
	if title != w.Title() {
		w.SetTitle(title)
	}
}

// typedKey handles the keys that no widget wants.
func (w *Window) typedKey(key *fyne.KeyEvent) {
	switch {
	case len(w.dialogs) > 0:
		w.dialogs[len(w.dialogs)-1].typedKey(key)
	case w.covered():
	case key.Name == fyne.KeyEscape:
		w.cancel()
	case w.doc != nil:
		w.ranking.typedKey(key)
	}
}

// typedRune lets a formula be typed without first clicking on the bar.
func (w *Window) typedRune(r rune) {
	if w.doc != nil && !w.covered() && r != ' ' {
		w.Canvas().Focus(w.formula.entry)
		w.formula.entry.TypedRune(r)
	}
}

// covered reports whether a dialog or a pop-up is open.
func (w *Window) covered() bool { return w.Canvas().Overlays().Top() != nil }

func (w *Window) copy(text string) {
	w.app.Clipboard().SetContent(text)
	w.status.say("Copied.")
}

func (w *Window) quit() {
	w.rememberSize()
	if w.leaving = len(w.writes) > 0 || w.doc != nil && len(w.doc.waiting) > 0; w.leaving {
		w.status.say("Pith will close when the file has been written.")
		return
	}
	w.unlessUnsaved(func() {
		w.stop()
		w.Close()
	})
}
