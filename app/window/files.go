package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/window/filedialog"
	"github.com/pithfit/pith/app/window/ui"
)

func (w *Window) askOpen() {
	w.files.Choose(filedialog.Request{Title: "Open data or a saved analysis", Verb: "Open", Filter: filedialog.Data, Chosen: w.desk.OpenFile})
}

func (w *Window) askReference() {
	w.files.Choose(filedialog.Request{Title: "Open a reference curve", Verb: "Open", Filter: filedialog.Tables, Chosen: w.doc().AddReference})
}

func (w *Window) askPack() {
	w.files.Choose(filedialog.Request{Title: "Add a model pack", Verb: "Add", Filter: filedialog.Packs, Chosen: w.doc().AddPack})
}

func (w *Window) askSimulation() { w.simulation.Ask(w.dialogs, w.desk) }

// paste goes into the sheet while that is shown, and otherwise opens new data.
func (w *Window) paste() {
	w.finishTyping()
	if w.isOpen() && w.workspace.side.Chosen == sideData && w.doc().State().Table.Sequence == nil {
		w.workspace.data.Grid.TypedShortcut(&fyne.ShortcutPaste{Clipboard: w.app.Clipboard()})
		return
	}
	w.desk.OpenPasted(w.app.Clipboard().Content())
}

func (w *Window) dropped(items []fyne.URI) {
	if len(items) == 0 || w.covered() {
		return
	}
	w.finishTyping()
	w.openFiles(convert.Each(items, fyne.URI.Path))
}

func (w *Window) openFiles(paths []string) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		w.desk.OpenFile(path)
	}
}

const titleUnsaved = "Save your work?"

// askToSave calls proceed when the user has saved or given up the changes to the document.
func (w *Window) askToSave(proceed func()) {
	if w.dialogs.Has(titleUnsaved) {
		return
	}
	d := w.dialogs.New(titleUnsaved)
	subject := ui.Either(len(w.desk.Documents()) > 1, "project", "analysis of "+prose.Shorten(w.doc().Name(), 80))
	text := fmt.Sprintf("The %s has changes that are not saved.", subject)
	save := func() { w.save(func() { w.desk.UnlessUnsaved(proceed) }) }
	d.Show(460, 0, ui.Paragraph(text), d.Then("Discard", proceed), d.Cancel(), d.Then("Save", save))
}

// save writes the document where it was saved before, or else asks. then, which may be nil, follows success.
func (w *Window) save(then func()) {
	if d := w.doc(); d.Path() != "" {
		d.Save(d.Path(), then)
		return
	}
	w.saveAs(then)
}

func (w *Window) saveAs(then func()) {
	d := w.doc()
	w.files.Choose(filedialog.Request{
		Title: ui.Either(len(w.desk.Documents()) > 1, "Save the project", "Save the analysis"), Verb: "Save", Name: d.Stem() + saved.Extension,
		Types:  []filedialog.Type{{Name: "Pith analysis", Extensions: []string{saved.Extension}}},
		Check:  d.CheckSave,
		Chosen: func(path string) { d.Save(path, then) },
	})
}
