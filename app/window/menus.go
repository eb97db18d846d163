package window

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/pithfit/pith/assets/samples"
)

// menus is the menu bar, whose items follow the document.
type menus struct {
	w      *Window
	bar    *fyne.MainMenu
	states []func() (changed bool)
	recent *fyne.MenuItem
	listed []string
}

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func controlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// item makes an entry that works only when it is allowed. Fyne runs the shortcut of a disabled item,
// and of one behind a dialog, so the action checks for itself.
func (m *menus) item(label string, shortcut fyne.Shortcut, allowed func() bool, do func()) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if allowed() && len(m.w.dialogs) == 0 {
			do()
		}
	}}
	m.follow(&item.Disabled, func() bool { return !allowed() })
	return item
}

func (m *menus) ticked(item *fyne.MenuItem, on func() bool) *fyne.MenuItem {
	m.follow(&item.Checked, on)
	return item
}

func (m *menus) follow(flag *bool, state func() bool) {
	m.states = append(m.states, func() bool {
		was := *flag
		*flag = state()
		return was != *flag
	})
}

// editing makes an entry whose shortcut belongs first to the text that has the focus. Fyne offers a
// shortcut to the menus before any widget.
func (m *menus) editing(label string, shortcut fyne.Shortcut, forText func(fyne.Shortcutable) bool, do func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if text, ok := m.w.Canvas().Focused().(fyne.Shortcutable); ok && forText(text) {
			text.TypedShortcut(shortcut)
		} else if len(m.w.dialogs) == 0 {
			do()
		}
	}}
}

func submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func always() bool { return true }

func (w *Window) isOpen() bool   { return w.doc != nil }
func (w *Window) hasCurve() bool { return w.doc != nil && w.doc.isCurve() }

func newMenus(w *Window) *menus {
	m := &menus{w: w, recent: submenu("Open recent")}
	m.bar = fyne.NewMainMenu(m.file(), m.edit(), m.view(), fyne.NewMenu("Help",
		m.item("Reading the ranking", nil, always, w.showGuide),
		m.item("Formulas and functions", nil, always, w.showFunctions),
		m.item("About Pith", nil, always, w.showAbout)))
	w.SetMainMenu(m.bar)
	return m
}

func (m *menus) file() *fyne.Menu {
	w, line := m.w, fyne.NewMenuItemSeparator
	var examples []*fyne.MenuItem
	for _, sample := range samples.All() {
		examples = append(examples, m.item(sample.Name, nil, always, func() { w.openSample(sample) }))
	}
	var exports []*fyne.MenuItem
	for i, e := range w.exports() {
		exports = append(exports, m.item(e.label, either(i == 0, control(fyne.KeyE), nil), e.allowed, e.ask))
	}
	quit := &fyne.MenuItem{Label: "Quit", Shortcut: control(fyne.KeyQ), IsQuit: true, Action: w.quit}
	return fyne.NewMenu("File",
		m.item("Open…", control(fyne.KeyO), always, w.askOpen), m.recent, submenu("Open a sample", examples...),
		m.item("Simulate…", control(fyne.KeyN), always, w.askSimulation), line(),
		m.item("Add a reference curve…", nil, w.hasCurve, w.askReference),
		m.item("Add a model pack…", nil, w.isOpen, w.askPack), line(),
		m.item("Save", control(fyne.KeyS), w.isOpen, func() { w.save(nil) }),
		m.item("Save as…", controlShift(fyne.KeyS), w.isOpen, func() { w.saveAs(nil) }),
		submenu("Export", exports...), line(),
		m.item("Close", control(fyne.KeyW), w.isOpen, w.closeDocument), quit)
}

func (m *menus) edit() *fyne.Menu {
	w, line, clipboard := m.w, fyne.NewMenuItemSeparator, m.w.app.Clipboard()
	typing := func(text fyne.Shortcutable) bool {
		f, ok := text.(*field)
		return ok && (len(w.dialogs) > 0 || f.Text != "" && f != w.data.from && f != w.data.to && f != w.data.missing)
	}
	selecting := func(text fyne.Shortcutable) bool {
		selection, ok := text.(interface{ SelectedText() string })
		return !ok || selection.SelectedText() != ""
	}
	// Several lines are cells, even with the cursor in the formula bar.
	pasting := func(text fyne.Shortcutable) bool {
		_, ok := text.(*field)
		return ok && (len(w.dialogs) > 0 || !strings.Contains(strings.TrimSpace(clipboard.Content()), "\n"))
	}
	return fyne.NewMenu("Edit",
		m.editing("Undo", &fyne.ShortcutUndo{}, typing, func() { w.travel(-1) }),
		m.editing("Redo", &fyne.ShortcutRedo{}, typing, func() { w.travel(1) }), line(),
		m.editing("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}, selecting, w.copyDetails),
		m.editing("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}, pasting, w.paste), line(),
		m.item("Type a formula", control(fyne.KeyL), w.isOpen, func() { w.Canvas().Focus(w.formula.entry) }),
		m.item("Search the catalogue", control(fyne.KeyF), w.isOpen, func() {
			w.side.choose(sideCandidates)
			w.Canvas().Focus(w.candidates.search)
		}), line(),
		m.item("Restore all rows", nil, w.hasCurve, w.restoreAll),
		m.item("Remove the reference curve", nil, func() bool { return w.isOpen() && w.doc.setup().Reference != nil }, w.removeReference))
}

func (m *menus) view() *fyne.Menu {
	w, line := m.w, fyne.NewMenuItemSeparator
	side := func(label string, key fyne.KeyName, page int) *fyne.MenuItem {
		return m.item(label, control(key), w.isOpen, func() { w.Canvas().Unfocus(); w.side.choose(page) })
	}
	var codes, themes []*fyne.MenuItem
	for _, scorer := range w.registry.Scorers() {
		info := scorer.Info()
		inUse := func() bool { return w.isOpen() && w.doc.result != nil && w.doc.result.Standings.Score == info.ID }
		codes = append(codes, m.ticked(m.item(info.Name, nil, w.isOpen, func() { w.setCode(info.ID) }), inUse))
	}
	for _, t := range [][2]string{{"As the system", ""}, {"Light", themeLight}, {"Dark", themeDark}} {
		themes = append(themes, m.ticked(m.item(t[0], nil, always, func() { w.setTheme(t[1]) }), func() bool { return w.preferences().String(keyTheme) == t[1] }))
	}
	return fyne.NewMenu("View",
		side("Ranking", fyne.Key1, sideRanking), side("Data", fyne.Key2, sideData), side("Candidates", fyne.Key3, sideCandidates), line(),
		m.item("Next plot", control(fyne.Key4), w.isOpen, w.plot.nextPage),
		m.item("Bands on or off", control(fyne.KeyB), w.hasCurve, w.plot.toggleBands),
		m.item("Residuals on or off", control(fyne.KeyR), w.hasCurve, w.plot.toggleResiduals),
		m.item("Log x on or off", controlShift(fyne.KeyX), w.hasCurve, w.plot.toggleLogX),
		m.item("Log y on or off", controlShift(fyne.KeyY), w.hasCurve, w.plot.toggleLogY),
		m.item("Reset view", control(fyne.Key0), w.isOpen, w.plot.resetView), line(),
		submenu("Code", codes...), submenu("Theme", themes...))
}

// show rebuilds the bar only if something in it has changed, since that closes an open menu.
func (m *menus) show() {
	changed := false
	for _, state := range m.states {
		changed = state() || changed
	}
	if recent := m.w.recent(); !slices.Equal(recent, m.listed) || m.recent.Disabled != (len(recent) == 0) {
		changed, m.listed, m.recent.Disabled, m.recent.ChildMenu.Items = true, recent, len(recent) == 0, nil
		for _, path := range recent {
			label := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
			m.recent.ChildMenu.Items = append(m.recent.ChildMenu.Items, fyne.NewMenuItem(label, func() { m.w.openFile(path) }))
		}
	}
	if changed {
		m.bar.Refresh()
	}
}
