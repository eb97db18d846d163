// Package data is the panel that shows the sheet, edits it, and chooses its rows.
package data

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/grid"
	"github.com/pithfit/pith/app/window/ui"
)

// Panel is the sheet, beneath the choices of how it is read and which rows are used.
type Panel struct {
	Content fyne.CanvasObject
	Grid    *grid.Grid

	doc     *document.Document
	dialogs *dialog.Stack

	form             *form
	account          *widget.Label
	restore, skipped ui.Chip
	calculate, more  ui.Chip
	plate            ui.Chip
	source           source
	shown            *analysis.Setup
}

// New makes the panel of a document.
func New(doc *document.Document, dialogs *dialog.Stack) *Panel {
	p := &Panel{doc: doc, dialogs: dialogs, form: newForm(doc), account: ui.Paragraph("")}
	p.source.Source = p.sourceFor()
	p.Grid = grid.New(&p.source, dialogs.Canvas)
	p.account.Selectable = true
	p.restore = ui.NewChip("Restore all rows", doc.RestoreAll)
	p.skipped = ui.NewChip("List the skipped", p.showSkipped)
	p.calculate = ui.NewChip("Add a calculated column…", func() { p.askFormula(len(doc.Sheet().Table.Columns)) })
	p.more = ui.NewChip("Selected cells…", func() { ui.PopUp(dialogs.Canvas, p.more.Tile, p.menu()...) })

	p.plate = ui.NewChip("Plate layout…", doc.AskLayout)
	tools := ui.Row(4, p.plate.Tile, p.more.Tile, p.calculate.Tile, layout.NewSpacer(), p.skipped.Tile, p.restore.Tile)
	top := ui.Column(6, ui.Inset(p.form.content, 4, 10, 0), ui.Inset(tools, 0, 12, 2))
	foot := ui.Inset(ui.Capped(80, p.account), 0, 6, 0)
	p.Content = container.NewBorder(top, foot, nil, nil, ui.Inset(p.Grid, 0, 8, 0))
	return p
}

func (p *Panel) sourceFor() grid.Source {
	if p.doc.State().Table.Sequence != nil {
		return symbols{p.doc}
	}
	return &cells{panel: p, doc: p.doc, widths: map[int]float32{}}
}

// Show brings the panel up to date, if it can be seen.
func (p *Panel) Show() {
	result, setup := p.doc.Result(), p.doc.State()
	if setup != p.shown { // even out of sight, since the old source may not suit the new table
		if p.shown != nil && p.shown.Table.Sheet != setup.Table.Sheet {
			defer p.Grid.Select(sheet.Place{})
		}
		p.shown, p.source.Source = setup, p.sourceFor()
		p.Grid.Changed()
	}
	if !p.Content.Visible() {
		return
	}
	account := accountOf(result)
	if p.doc.Filling() {
		account = "Type or paste into the cells. Tab moves along a row, and Enter to the next. Headings can be changed too."
	}
	changed := account != p.account.Text
	ui.SetText(p.account, account)
	ui.SetVisible(p.more.Tile, setup.Table.Sequence == nil)
	ui.SetVisible(p.plate.Tile, setup.Plate() != nil)
	ui.SetVisible(p.calculate.Tile, setup.Table.Sequence == nil)
	ui.SetVisible(p.skipped.Tile, result != nil && len(result.Unread()) > 0)
	ui.SetVisible(p.restore.Tile, len(setup.Excluded) > 0 || setup.XRange != nil)
	if p.form.show() || changed {
		p.Content.Refresh()
	}
}

// Mirrors reports whether a field shows part of the document, so that undo there means the document's.
func (p *Panel) Mirrors(field *ui.Field) bool {
	return field == p.form.from || field == p.form.to || field == p.form.missing
}

func accountOf(result *analysis.Result) string {
	if result == nil {
		return ""
	}
	using := report.Account(result)
	if !result.Setup.Columns.Sequence {
		noun := ui.Either(result.Setup.HasReplicates(), "value", "row")
		used, _, _ := strings.Cut(prose.Count(result.Data.Len(), "row"), " ")
		using = used + " of " + prose.Count(result.Data.Len()+len(result.Skipped)+len(result.Omitted.Y), noun)
	}
	return strings.Join(append([]string{"Using " + using + "."}, report.Remarks(result)...), " ")
}
