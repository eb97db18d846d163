// Package window is Pith's desktop window.
//
// This package is the frame and its menus. Each panel has a package beneath it, which shows the open
// [document.Document] and knows no other panel. Only [Run] needs cgo; the rest runs on any Fyne driver.
package window

import (
	"errors"
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/entries"
	"github.com/pithfit/pith/app/window/filedialog"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/platemap"
	"github.com/pithfit/pith/app/window/simulate"
	"github.com/pithfit/pith/app/window/status"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/app/window/welcome"
	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/registry"
)

const appID = "io.github.pithfit.pith"

func icon() fyne.Resource { return fyne.NewStaticResource("pith.png", assets.Icon) }

// Options is what a window starts with.
type Options struct {
	Registry *registry.Registry
	Version  string
	Paths    []string // data files or saved analyses, to open in one project
	Notices  []error  // faults found at start, such as a broken pack

	copyImage func(png []byte) error // Fyne's clipboard holds only text
}

// Window is the main window.
type Window struct {
	fyne.Window

	app       fyne.App
	version   string
	copyImage func(png []byte) error
	shop      *work.Shop
	desk      *document.Desk

	dialogs    *dialog.Stack
	files      filedialog.Chooser
	simulation simulate.Form

	banner     *status.Banner
	bar        *status.Bar
	welcome    *welcome.Screen
	menus      *menus
	stage      *fyne.Container // holds the welcome or the workspace
	workspace  *workspace      // nil on the first screen
	shares     shares
	entries    *entries.List
	workspaces map[*document.Document]*workspace // of the documents that have been shown
}

// New makes the window of an app, without showing it.
func New(app fyne.App, options Options) *Window { return newWindow(app, options, fyne.Do) }

// newWindow takes the function that hands work to the UI goroutine, because the test driver's fyne.Do
// runs it on the caller's.
func newWindow(app fyne.App, options Options, post func(func())) *Window {
	w := &Window{app: app, version: options.Version, shop: work.NewShop(post), simulation: simulate.NewForm()}
	w.copyImage = options.copyImage
	app.Settings().SetTheme(look.Theme{Name: w.preferences().String(keyTheme)})
	w.Window = app.NewWindow("Pith")
	w.SetIcon(icon())
	w.SetMaster()
	w.SetPadded(false)

	hooks := document.Hooks{Changed: w.show, Confirm: w.askToSave, Used: w.remember, Missing: w.forget}
	hooks.Asking = func() bool { return w.dialogs.Top() != nil }
	hooks.LayOut = func() { platemap.Edit(w.doc(), w.files) }
	w.desk = document.NewDesk(w.shop, options.Registry, hooks)
	w.dialogs = dialog.NewStack(w.Canvas(), w.shop)
	w.files = filedialog.New(w.Window, w.dialogs, w.preferences())
	w.layOut()
	w.listen()
	w.Resize(w.rememberedSize())

	w.show()
	if len(options.Notices) > 0 {
		w.desk.Warn(errors.Join(options.Notices...))
	}
	w.openFiles(options.Paths)
	return w
}

func (w *Window) layOut() {
	w.banner = status.NewBanner(w.desk)
	w.bar = status.NewBar(w.desk, func() { w.workspace.side.Choose(sideData) })
	ways := welcome.Ways{Open: w.askOpen, Paste: w.paste, Type: w.desk.OpenBlank, Simulate: w.askSimulation}
	w.welcome = welcome.New(w.desk, icon(), ways)
	w.menus = newMenus(w)
	w.stage = container.NewStack(w.welcome.Content)
	w.workspaces = map[*document.Document]*workspace{}
	w.entries = entries.New(w.desk, w.dialogs, w.turnTo, w.menus.project)
	w.SetContent(ui.Inset(container.NewBorder(w.banner.Content, w.bar.Content, w.entries.Content, nil, w.stage), 8, 10, 0))
}

func (w *Window) listen() {
	w.Canvas().SetOnTypedKey(w.typedKey)
	w.Canvas().SetOnTypedRune(w.typedRune)
	w.Canvas().AddShortcut(controlShift(fyne.KeyZ), func(fyne.Shortcut) {
		if w.isOpen() && !w.covered() {
			w.doc().Redo()
		}
	})
	w.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { w.dropped(items) })
	w.SetCloseIntercept(w.quit)
}

// doc is the open document, or nil.
func (w *Window) doc() *document.Document { return w.desk.Document() }

// show brings everything up to date with the desk.
func (w *Window) show() {
	w.setStage()
	w.showTitle()
	w.banner.Show()
	w.bar.Show()
	w.menus.show()
	if w.entries.Show() {
		w.Content().Refresh()
	}
	if w.workspace == nil {
		w.welcome.Show(w.recent())
		return
	}
	w.workspace.show()
	w.dialogs.Show()
}

// setStage gives each document panels of its own, so that nothing of the last one lingers in them.
func (w *Window) setStage() {
	var staged *document.Document
	if w.workspace != nil {
		staged = w.workspace.doc
	}
	maps.DeleteFunc(w.workspaces, func(d *document.Document, _ *workspace) bool { return d.Closed() })
	if staged == w.doc() {
		return
	}
	w.dialogs.CloseAll() // they were about the old one
	w.Canvas().Unfocus()
	w.workspace, w.stage.Objects[0] = nil, w.welcome.Content
	if w.doc() != nil {
		if w.workspaces[w.doc()] == nil {
			w.workspaces[w.doc()] = w.newWorkspace(w.doc())
		}
		w.workspace = w.workspaces[w.doc()]
		w.stage.Objects[0] = w.workspace.content
	}
	w.stage.Refresh()
	if w.isOpen() && w.doc().Filling() {
		w.workspace.side.Choose(sideData)
		w.Canvas().Focus(w.workspace.data.Grid)
	}
}

// turnTo shows another of the project's documents.
func (w *Window) turnTo(d *document.Document) {
	w.finishTyping()
	w.desk.Show(d)
}

func (w *Window) showTitle() {
	title := "Pith"
	if w.isOpen() {
		title = w.desk.Title() + " - Pith"
		if w.desk.Unsaved() {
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
	case w.dialogs.Top() != nil:
		w.dialogs.Top().TypedKey(key)
	case w.covered():
	case w.hasMarks() && key.Name == fyne.KeyEscape:
		w.doc().Mark(nil)
	case w.hasMarks() && (key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace):
		w.doc().ExcludeMarked()
	case key.Name == fyne.KeyEscape:
		w.desk.Cancel()
	case w.isOpen():
		w.workspace.ranking.TypedKey(key)
	}
}

// typedRune lets a formula be typed without first clicking on the bar.
func (w *Window) typedRune(r rune) {
	if w.isOpen() && !w.covered() && r != ' ' {
		entry := w.workspace.formula.Entry
		w.Canvas().Focus(entry)
		entry.TypedRune(r)
	}
}

// covered reports whether a dialog or a pop-up is open.
func (w *Window) covered() bool { return w.Canvas().Overlays().Top() != nil }

func (w *Window) quit() {
	w.finishTyping()
	w.rememberSize()
	w.desk.Leave(w.Close)
}
