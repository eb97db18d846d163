// Package data is the panel that shows the table, and chooses its columns and rows.
package data

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
)

// Panel chooses the columns and rows, above a grid of the table.
type Panel struct {
	Content fyne.CanvasObject

	doc     *document.Document
	dialogs *dialog.Stack

	form    *form
	account *widget.Label
	restore ui.Chip
	skipped ui.Chip
	grid    *dataGrid
}

// New makes the panel of a document.
func New(doc *document.Document, dialogs *dialog.Stack) *Panel {
	p := &Panel{doc: doc, dialogs: dialogs, form: newForm(doc), grid: newDataGrid(doc)}
	p.account = ui.Paragraph("")
	p.account.Selectable = true
	p.restore = ui.NewChip("Restore all rows", doc.RestoreAll)
	p.skipped = ui.NewChip("List the skipped", p.showSkipped)

	buttons := container.NewCenter(ui.Inset(ui.Column(4, p.skipped.Tile, p.restore.Tile), 0, 6, 0))
	account := ui.Between(nil, ui.Capped(96, p.account), buttons)
	top := ui.Column(0, ui.Inset(p.form.content, 4, 10, 0), ui.Inset(account, 0, 6, 2), widget.NewSeparator())
	p.Content = container.NewBorder(top, nil, nil, nil, ui.Inset(p.grid.table, 0, 6, 0))
	return p
}

// Show brings the panel up to date, if it can be seen.
func (p *Panel) Show() {
	if !p.Content.Visible() {
		return
	}
	result, setup := p.doc.Result(), p.doc.State()
	ui.SetText(p.account, accountOf(result))
	ui.SetVisible(p.skipped.Tile, result != nil && len(result.Skipped) > 0)
	ui.SetVisible(p.restore.Tile, len(setup.Excluded) > 0 || setup.XRange != nil)
	if p.form.show() {
		p.Content.Refresh()
	}
	p.grid.show()
}

// Mirrors reports whether a field shows part of the document, so that undo there means the document's.
func (p *Panel) Mirrors(field *ui.Field) bool {
	return field == p.form.from || field == p.form.to || field == p.form.missing
}

func accountOf(result *analysis.Result) string {
	if result == nil {
		return ""
	}
	using := result.Account()
	if !result.Setup.Columns.Sequence {
		used, _, _ := strings.Cut(analysis.Count(result.Data.Len(), "row"), " ")
		using = used + " of " + analysis.Count(result.Data.Len()+len(result.Skipped)+len(result.Omitted.Y), "row")
	}
	return strings.Join(append([]string{"Using " + using + "."}, result.Remarks()...), " ")
}
