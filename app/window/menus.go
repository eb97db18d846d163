package window

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/entries"
	"github.com/pithfit/pith/app/window/exports"
	"github.com/pithfit/pith/app/window/grid"
	"github.com/pithfit/pith/app/window/help"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/plot"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/assets/samples"
)

// menus is the menu bar, whose items follow the document.
type menus struct {
	w       *Window
	bar     *fyne.MainMenu
	states  []func() (changed bool)
	recent  *fyne.MenuItem
	project *fyne.Menu
	listed  []string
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
		if allowed() && m.w.dialogs.Top() == nil {
			m.w.finishTyping()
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

// textRule says whether a shortcut is for the text that has the focus.
type textRule func(fyne.Shortcutable) bool

// editing makes an entry whose shortcut belongs first to the text that has the focus. Fyne offers a
// shortcut to the menus before any widget.
func (m *menus) editing(label string, shortcut fyne.Shortcut, forText textRule, do func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if text, ok := m.w.Canvas().Focused().(fyne.Shortcutable); ok && forText(text) {
			text.TypedShortcut(shortcut)
		} else if m.w.dialogs.Top() == nil {
			do()
		}
	}}
}

func submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func always() bool { return true }

func (w *Window) isOpen() bool   { return w.doc() != nil }
func (w *Window) hasCurve() bool { return w.isOpen() && w.doc().IsCurve() }
func (w *Window) hasRows() bool  { return w.isOpen() && w.doc().HasRows() }

func (w *Window) canFindPeaks() bool { return w.isOpen() && w.doc().CanFindPeaks() }
func (w *Window) hasMarks() bool     { return w.isOpen() && len(w.doc().Marked()) > 0 }
func (w *Window) hasResult() bool    { return w.isOpen() && w.doc().Result() != nil }
func (w *Window) hasReference() bool { return w.isOpen() && w.doc().State().Reference != nil }

// onDocument and onPlot make an action of a method of whichever is open when the action is chosen.
func (w *Window) onDocument(do func(*document.Document)) func() {
	return func() {
		if w.isOpen() {
			do(w.doc())
		}
	}
}

func (w *Window) onPlot(do func(*plot.Panel)) func() { return func() { do(w.workspace.plot) } }

func newMenus(w *Window) *menus {
	m := &menus{w: w, recent: submenu("Open recent")}
	m.project = m.projectMenu()
	m.bar = fyne.NewMainMenu(m.file(), m.edit(), m.project, m.view(), m.help())
	w.SetMainMenu(m.bar)
	return m
}

func (m *menus) file() *fyne.Menu {
	w, line := m.w, fyne.NewMenuItemSeparator
	return fyne.NewMenu("File",
		m.item("New sheet", control(fyne.KeyN), always, w.desk.OpenBlank),
		m.item("Open…", control(fyne.KeyO), always, w.askOpen),
		m.recent,
		m.samples(),
		m.item("Simulate…", controlShift(fyne.KeyN), always, w.askSimulation),
		line(),
		m.item("Add a reference curve…", nil, w.hasCurve, w.askReference),
		m.item("Add a model pack…", nil, w.isOpen, w.askPack),
		line(),
		m.item("Save", control(fyne.KeyS), w.isOpen, func() { w.save(nil) }),
		m.item("Save as…", controlShift(fyne.KeyS), w.isOpen, func() { w.saveAs(nil) }),
		m.exports(),
		line(),
		m.item("Close", control(fyne.KeyW), w.isOpen, w.desk.Close),
		&fyne.MenuItem{Label: "Quit", Shortcut: control(fyne.KeyQ), IsQuit: true, Action: w.quit})
}

func (m *menus) projectMenu() *fyne.Menu {
	w, line := m.w, fyne.NewMenuItemSeparator
	hasSeveral := func() bool { return len(w.desk.Documents()) > 1 }
	return fyne.NewMenu("Project",
		m.item("Plate layout…", controlShift(fyne.KeyL), func() bool { return w.isOpen() && w.doc().CanLayOut() }, w.onDocument((*document.Document).AskLayout)),
		m.item("Append further days…", nil, hasSeveral, func() { entries.AskAppend(w.desk, w.dialogs) }),
		m.item("Another analysis of this table", nil, w.isOpen, w.onDocument((*document.Document).Duplicate)),
		line(),
		m.item("Rename…", nil, hasSeveral, func() { entries.AskName(w.doc(), w.dialogs) }),
		m.item("Remove…", nil, hasSeveral, func() { entries.AskRemove(w.desk, w.dialogs) }),
		line(),
		m.item("Next", control(fyne.KeyPageDown), hasSeveral, func() { w.desk.Step(1) }),
		m.item("Previous", control(fyne.KeyPageUp), hasSeveral, func() { w.desk.Step(-1) }))
}

func (m *menus) samples() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, sample := range samples.All() {
		items = append(items, m.item(sample.Name, nil, always, func() { m.w.desk.OpenSample(sample) }))
	}
	return submenu("Open a sample", items...)
}

func (m *menus) exports() *fyne.MenuItem {
	w := m.w
	var items []*fyne.MenuItem
	for _, choice := range exports.Choices() {
		allowed := func() bool { return w.isOpen() && choice.Allowed(w.doc()) }
		items = append(items, m.item(choice.Label, nil, allowed, func() { choice.Ask(w.doc(), w.files) }))
	}
	items[0].Shortcut = control(fyne.KeyE)
	return submenu("Export", items...)
}

func (m *menus) edit() *fyne.Menu {
	w, line, clipboard := m.w, fyne.NewMenuItemSeparator, m.w.app.Clipboard()
	return fyne.NewMenu("Edit",
		m.editing("Undo", &fyne.ShortcutUndo{}, w.typing, w.onDocument((*document.Document).Undo)),
		m.editing("Redo", &fyne.ShortcutRedo{}, w.typing, w.onDocument((*document.Document).Redo)),
		line(),
		m.editing("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}, selecting, w.copyDetails),
		m.editing("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}, w.pastingText, w.paste),
		line(),
		m.item("Type a formula", control(fyne.KeyL), w.isOpen, func() { w.Canvas().Focus(w.workspace.formula.Entry) }),
		m.item("Discover a formula", control(fyne.KeyD), w.hasCurve, func() { w.workspace.startSearch() }),
		m.item("Find the peaks", nil, w.canFindPeaks, w.onDocument((*document.Document).FindPeaks)),
		m.item("Search the catalogue", control(fyne.KeyF), w.isOpen, w.searchCatalogue),
		line(),
		m.item("Exclude the selected points", nil, w.hasMarks, w.onDocument((*document.Document).ExcludeMarked)),
		m.item("Restore all rows", nil, w.hasRows, w.onDocument((*document.Document).RestoreAll)),
		m.item("Remove the reference curve", nil, w.hasReference, w.onDocument((*document.Document).RemoveReference)))
}

// typing reports whether undo means the text of a field, and not the document.
func (w *Window) typing(text fyne.Shortcutable) bool {
	field, ok := text.(*ui.Field)
	if !ok || w.dialogs.Top() != nil {
		return isField(text)
	}
	return field.Text != "" && !w.workspace.data.Mirrors(field)
}

func selecting(text fyne.Shortcutable) bool {
	selection, ok := text.(interface{ SelectedText() string })
	return !ok || selection.SelectedText() != ""
}

// isField reports whether text is a field, or the editor of a cell.
func isField(text fyne.Shortcutable) bool {
	_, ok := text.(interface{ Fill(string) })
	return ok
}

// pastingText takes several lines for cells, even with the cursor in the formula bar.
func (w *Window) pastingText(text fyne.Shortcutable) bool {
	if _, ok := text.(*grid.Grid); ok {
		return true
	}
	if field, ok := text.(*ui.Field); ok && field.Pasted != nil {
		return true
	}
	oneLine := !strings.Contains(strings.TrimSpace(w.app.Clipboard().Content()), "\n")
	return isField(text) && (oneLine || w.dialogs.Top() != nil)
}

// finishTyping keeps what has been typed in a cell or a field, so that a save or an export has it.
func (w *Window) finishTyping() {
	if w.workspace != nil {
		w.workspace.data.Grid.Commit()
		if field, ok := w.Canvas().Focused().(*ui.Field); ok && field.OnLeft != nil {
			field.OnLeft()
		}
	}
}

func (w *Window) copyDetails() {
	if w.isOpen() {
		w.workspace.details.Copy()
	}
}

func (w *Window) searchCatalogue() {
	w.workspace.side.Choose(sideCandidates)
	w.Canvas().Focus(w.workspace.candidates.Search)
}

func (m *menus) view() *fyne.Menu {
	w, line := m.w, fyne.NewMenuItemSeparator
	side := func(label string, key fyne.KeyName, page int) *fyne.MenuItem {
		return m.item(label, control(key), w.isOpen, func() {
			w.Canvas().Unfocus()
			w.workspace.side.Choose(page)
			if page == sideData {
				w.Canvas().Focus(w.workspace.data.Grid)
			}
		})
	}
	return fyne.NewMenu("View",
		side("Ranking", fyne.Key1, sideRanking),
		side("Data", fyne.Key2, sideData),
		side("Candidates", fyne.Key3, sideCandidates),
		line(),
		m.item("Next plot", control(fyne.Key4), w.isOpen, w.onPlot((*plot.Panel).NextPage)),
		m.item("Bands on or off", control(fyne.KeyB), w.hasCurve, w.onPlot((*plot.Panel).ToggleBands)),
		m.item("Residuals on or off", control(fyne.KeyR), w.hasCurve, w.onPlot((*plot.Panel).ToggleResiduals)),
		m.item("Log x on or off", controlShift(fyne.KeyX), w.hasRows, w.onPlot((*plot.Panel).ToggleLogX)),
		m.item("Log y on or off", controlShift(fyne.KeyY), w.hasRows, w.onPlot((*plot.Panel).ToggleLogY)),
		m.item("Reset view", control(fyne.Key0), w.isOpen, w.onPlot((*plot.Panel).ResetView)),
		m.item("Figure…", control(fyne.KeyP), w.hasResult, w.editFigure),
		line(),
		m.codes(),
		m.ticked(m.item("A column for every criterion", nil, always, w.toggleEveryCode), w.showsEveryCode),
		m.themes())
}

func (m *menus) codes() *fyne.MenuItem {
	w := m.w
	var items []*fyne.MenuItem
	for _, scorer := range w.desk.Registry().Scorers() {
		info := scorer.Info()
		inUse := func() bool {
			return w.hasResult() && w.doc().Result().Standings.Score == info.ID
		}
		items = append(items, m.ticked(m.item(info.Name, nil, w.isOpen, func() { w.doc().SetScore(info.ID) }), inUse))
	}
	return submenu("Criterion", items...)
}

func (m *menus) themes() *fyne.MenuItem {
	item := func(label, name string) *fyne.MenuItem {
		inUse := func() bool { return m.w.preferences().String(keyTheme) == name }
		return m.ticked(m.item(label, nil, always, func() { m.w.setTheme(name) }), inUse)
	}
	return submenu("Theme", item("As the system", ""), item("Light", look.Light), item("Dark", look.Dark))
}

func (m *menus) help() *fyne.Menu {
	w := m.w
	return fyne.NewMenu("Help",
		m.item("Reading the ranking", nil, always, func() { help.Guide(w.dialogs, w.desk.Registry()) }),
		m.item("Formulas and functions", nil, always, func() { help.Functions(w.dialogs) }),
		m.item("About Pith", nil, always, func() { help.About(w.dialogs, w.version) }))
}

// show rebuilds the bar only if something in it has changed, since that closes an open menu.
func (m *menus) show() {
	changed := m.showRecent()
	for _, state := range m.states {
		changed = state() || changed
	}
	if changed {
		m.bar.Refresh()
	}
}

func (m *menus) showRecent() (changed bool) {
	recent := m.w.recent()
	if slices.Equal(recent, m.listed) && m.recent.Disabled == (len(recent) == 0) {
		return false
	}
	var items []*fyne.MenuItem
	for _, path := range recent {
		label := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		items = append(items, fyne.NewMenuItem(label, func() { m.w.desk.OpenFile(path) }))
	}
	m.listed = recent
	m.recent.ChildMenu.Items, m.recent.Disabled = items, len(items) == 0
	return true
}
