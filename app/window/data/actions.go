package data

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/ui"
)

// menu is what can be done to the selected cells.
func (p *Panel) menu() []*fyne.MenuItem {
	p.Grid.Commit()
	d, clipboard := p.doc, fyne.CurrentApp().Clipboard()
	block, inColumns := d.Sheet().Within(p.Grid.Selection())
	columns := sheet.Splice{At: block.First.Column, Removed: block.Last.Column - block.First.Column + 1}
	block.First.Row = max(0, block.First.Row)
	rows := block.Last.Row - block.First.Row + 1
	item := func(label string, allowed bool, do func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Disabled: !allowed, Action: func() {
			p.dialogs.Canvas.Focus(p.Grid)
			do()
		}}
	}
	marking := func(then func()) func() {
		return func() {
			d.MarkCells(block)
			then()
			d.Mark(nil)
		}
	}
	inRows, line := inColumns && rows > 0, fyne.NewMenuItemSeparator
	return []*fyne.MenuItem{
		item("Copy", inColumns, func() { p.Grid.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard}) }),
		item("Paste", true, func() { p.Grid.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard}) }),
		line(),
		item("Exclude from the fit", inRows && d.HasRows(), marking(d.ExcludeMarked)),
		item("Restore to the fit", inRows && len(d.State().Excluded) > 0, marking(d.RestoreMarked)),
		line(),
		item("Insert rows above", rows > 0, func() { d.SpliceRows(sheet.Splice{At: block.First.Row, Added: rows}) }),
		item("Delete the rows", rows > 0, func() { d.SpliceRows(sheet.Splice{At: block.First.Row, Removed: rows}) }),
		item("Delete the columns", inColumns, func() { d.RemoveColumns(columns) }),
	}
}

// askFormula asks how to calculate a column, which may be the one after the last.
func (p *Panel) askFormula(column int) {
	p.Grid.Commit()
	s, d := p.doc.Sheet(), p.dialogs.New("Calculated column")
	expression := d.Field(s.Formulas[column], "such as signal - blank, log10(dose) or 1000/T")
	expression.TextStyle.Monospace = true
	name := d.Field(s.Text(sheet.Place{Row: sheet.Heading, Column: column}), "The expression itself")
	if name.Text == expression.Text {
		name.Fill("")
	}
	const about = "It may use the columns to its left, by name, and follows their changes."
	content := ui.Column(8,
		ui.Labelled("Expression", expression), ui.Labelled("Heading", name), ui.NewCaption(about).Small().Faint())
	d.Show(520, 0, content, d.Cancel(), document.Action{Label: "Calculate", Do: func() {
		if !d.Fail(p.doc.Calculate(column, name.Text, expression.Text)) {
			d.Close()
			p.Grid.Select(sheet.Place{Column: column})
			p.dialogs.Canvas.Focus(p.Grid)
		}
	}})
	p.dialogs.Canvas.Focus(expression)
}

// showSkipped lists every skipped line, including those that are no row of the table.
func (p *Panel) showSkipped() {
	skipped := p.doc.Result().Skipped
	list := widget.NewList(
		func() int { return len(skipped) },
		func() fyne.CanvasObject { return ui.NewCaption("").Cut() },
		func(i widget.ListItemID, item fyne.CanvasObject) {
			item.(*ui.Caption).Set(fmt.Sprintf("Line %d: %s", skipped[i].Line, skipped[i].Reason))
		})
	list.HideSeparators = true
	d := p.dialogs.New(prose.Count(len(skipped), "row") + " skipped")
	d.Show(520, min(480, 130+22*float32(len(skipped))), list, d.Done())
}
