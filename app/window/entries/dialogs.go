package entries

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
)

// AskName renames a document.
func AskName(doc *document.Document, dialogs *dialog.Stack) {
	d := dialogs.New("Rename")
	name := d.Field(doc.Label(), "")
	d.Show(420, 0, ui.Labelled("Name", name), d.Cancel(), document.Action{Label: "Rename", Do: func() {
		if !d.Fail(doc.Rename(name.Text)) {
			d.Close()
		}
	}})
	dialogs.Canvas.Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// AskRemove takes the document that is shown out of the project, once the user is sure.
func AskRemove(desk *document.Desk, dialogs *dialog.Stack) {
	doc := desk.Document()
	d := dialogs.New("Remove " + prose.Shorten(doc.Label(), 40) + "?")
	text := ui.Paragraph("Its table and its analysis leave the project, and that cannot be undone. The file that it was read from stays.")
	d.Show(440, 0, text, d.Cancel(), d.Then("Remove", func() { desk.Remove(doc) }))
}

// AskAppend asks which other tables are further days of the one that is shown.
func AskAppend(desk *document.Desk, dialogs *dialog.Stack) {
	doc, d := desk.Document(), dialogs.New("Append further days")
	ticked, checks := map[*document.Document]bool{}, ui.Column(0)
	others := slices.DeleteFunc(slices.Clone(desk.Documents()), func(other *document.Document) bool { return other == doc })
	for _, other := range others {
		checks.Add(widget.NewCheck(prose.Shorten(other.Label(), 50), func(on bool) {
			ticked[other] = on
			dialogs.Canvas.Unfocus() // a check would swallow Enter
		}))
	}
	const about = "Their rows are copied beneath those of %s, under the same headings. Intervals are then over the days."
	text := ui.Inset(ui.Paragraph(fmt.Sprintf(about, prose.Shorten(doc.Label(), 50))), 0, -ui.Overlap, 0)
	d.Show(480, 0, ui.Column(0, text, ui.Capped(300, checks)), d.Cancel(), document.Action{Label: "Append", Do: func() {
		chosen := slices.DeleteFunc(slices.Clone(others), func(other *document.Document) bool { return !ticked[other] })
		if !d.Fail(doc.Append(chosen...)) {
			d.Close()
		}
	}})
}
