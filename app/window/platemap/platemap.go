// Package platemap is the dialog in which the wells of a plate are marked on a picture of it.
package platemap

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/filedialog"
	"github.com/pithfit/pith/app/window/ui"
)

// editor changes a copy of the plate, which the document gets when the dialog is accepted.
type editor struct {
	*dialog.Dialog
	doc   *document.Document
	files filedialog.Chooser
	plate wells.Plate

	picture             *picture
	block               *ui.Field
	about               *ui.Caption
	subtract, normalise *widget.Check
	owner               *widget.Select // the series that blanks and controls are marked for
	series              seriesForm
}

// Edit opens the dialog on a document that has a plate.
func Edit(doc *document.Document, files filedialog.Chooser) {
	e := &editor{Dialog: files.Dialogs.New("Plate layout: " + doc.Label()), doc: doc, files: files, plate: *doc.State().Plate()}
	e.picture = newPicture(&e.plate, func() {
		e.block.Fill(e.picture.selected.String())
		e.selected()
	})
	e.block, e.about = e.field("A1", "A1:H2", func() {}), ui.NewCaption("").Faint().Cut()
	e.block.OnChanged = func(text string) {
		if block, err := wells.ParseBlock(text); err == nil && block != e.picture.selected && e.picture.whole.Holds(block.Last) {
			e.picture.selected = block
			e.selected()
		}
	}
	e.owner = ui.NewPicker(func(int) {})
	roles := ui.Row(4, ui.AtLeast(120, 0, ui.Named("Wells", e.block)), layout.NewSpacer(),
		e.roleButton("Blank", wells.Blank), e.roleButton("0% control", wells.Zero), e.roleButton("100% control", wells.Full),
		ui.AtLeast(150, 0, ui.Named("for", e.owner)), layout.NewSpacer(), e.roleButton("Unused", ""))
	left := container.NewBorder(roles, ui.Inset(e.about, 4, margin, 0), nil, nil, e.picture)
	right := ui.Inset(ui.AtLeast(300, 0, ui.Column(14, e.seriesForm(), e.sampleForm())), 0, 10, 0)
	content := container.NewBorder(nil, e.steps(), nil, right, left)
	e.Show(1040, 600, content, e.Cancel(), document.Action{Label: "Fit", Do: func() {
		e.plate.Unit = strings.TrimSpace(e.series.unit.Text)
		if !e.Fail(doc.LayOut(e.plate)) {
			e.Close()
		}
	}})
	e.show()
	files.Dialogs.Canvas.Focus(e.block)
	e.block.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// field is one in which Enter marks the wells, and does not close the dialog.
func (e *editor) field(text, placeholder string, mark func()) *ui.Field {
	f := e.Field(text, placeholder)
	f.OnKey = func(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyEscape && e.TypedKey(key) }
	f.OnSubmitted = func(string) { mark() }
	return f
}

func (e *editor) roleButton(label string, role wells.Role) *widget.Button {
	return widget.NewButton(label, func() {
		e.mark(e.plate.With(e.picture.selected, role, ui.Either(e.owner.SelectedIndex() > 0, e.owner.Selected, "")), nil)
	})
}

// mark takes a changed layout, unless the wells that were typed are not those that are selected. A step is switched on
// when the wells that it needs first appear, and off when they go.
func (e *editor) mark(next wells.Layout, err error) {
	if block, unread := wells.ParseBlock(e.block.Text); unread != nil || block != e.picture.selected {
		err = fmt.Errorf("%.20q are not wells of this plate; write such as A1:H2", e.block.Text)
	}
	if e.Fail(err) {
		return
	}
	if e.plate.Has(wells.Blank) != next.Has(wells.Blank) {
		e.plate.Subtract = next.Has(wells.Blank)
	}
	if e.plate.Has(wells.Full) != next.Has(wells.Full) {
		e.plate.Normalise = next.Has(wells.Full)
	}
	e.plate.Layout, e.Worked = next, true
	e.show()
	e.files.Dialogs.Canvas.Focus(e.block)
	e.block.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// selected suggests that a series runs along the longer side of the block.
func (e *editor) selected() {
	rows, columns := e.picture.selected.Size()
	ui.Offer(e.series.direction, directions(), int(ui.Either(rows > columns, wells.Downwards, wells.Rightwards)))
	e.show()
}

func (e *editor) show() {
	e.subtract.SetChecked(e.plate.Subtract)
	e.normalise.SetChecked(e.plate.Normalise)
	ui.SetEnabled(e.subtract, e.plate.Has(wells.Blank))
	ui.SetEnabled(e.normalise, e.plate.Has(wells.Full))
	owners := append([]string{"every series"}, e.plate.Names(wells.Series)...)
	ui.Offer(e.owner, owners, max(0, slices.Index(owners, e.owner.Selected)))
	e.about.Set(e.describe(e.picture.selected.First))
	e.picture.Refresh()
}

func (e *editor) describe(w wells.Well) string {
	mark, reading := e.plate.Marks[w], "nothing"
	if row, read := e.plate.Rows()[w]; read {
		reading = e.plate.Readings.Columns[max(1, e.plate.Grid)].Cell(row)
	}
	holds := "a " + string(mark.Role) + " for " + cmp.Or(mark.Name, "every series")
	switch mark.Role {
	case "":
		return "Drag over some wells, or click a letter or a number, and then say what they hold."
	case wells.Series:
		holds = strings.TrimSpace(fmt.Sprintf("%s at %s %s", mark.Name, prose.Number(mark.Amount, 4), e.series.unit.Text))
	case wells.Sample:
		holds = fmt.Sprintf("%s, diluted 1:%s", mark.Name, prose.Number(mark.Amount, 6))
	default:
	}
	return fmt.Sprintf("%s holds %s, and reads %s.", w, holds, reading)
}

// steps is the row beneath the picture: what is done to the readings, and where else a layout comes from.
func (e *editor) steps() fyne.CanvasObject {
	e.subtract = widget.NewCheck("Subtract the blank", func(on bool) { e.plate.Subtract = on })
	e.normalise = widget.NewCheck("Normalise to the controls", func(on bool) { e.plate.Normalise = on })
	row := ui.Row(6, e.subtract, e.normalise)
	if columns := e.plate.Readings.Columns; len(columns) > 2 {
		names := []string{wells.EveryGrid: "All, as a day each"}
		for _, c := range columns[1:] {
			names = append(names, prose.Shorten(c.Name, 26))
		}
		grid := ui.NewPicker(func(i int) {
			e.plate.Grid = i
			e.show()
		})
		ui.Offer(grid, names, e.plate.Grid)
		row.Add(ui.AtLeast(250, 0, ui.Named("Readings", grid)))
	}
	reuse := widget.NewButton("Use a layout…", nil)
	reuse.OnTapped = func() { ui.PopUp(e.files.Dialogs.Canvas, reuse, e.layouts()...) }
	return ui.Inset(ui.Between(row, layout.NewSpacer(), ui.Row(6, reuse, widget.NewButton("Save the layout…", e.askSave))), 4, 0, 4)
}

func (e *editor) layouts() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("From a file…", func() {
		e.files.Choose(filedialog.Request{Title: "Open a plate layout", Verb: "Open", Filter: filedialog.Layouts, Chosen: func(path string) {
			work.Start(e.Lane, func(context.Context) (wells.Layout, error) { return wells.ReadLayout(path) }, e.use)
		}})
	})}
	for _, other := range e.doc.LaidOut() {
		model := other.State().Plate()
		items = append(items, fyne.NewMenuItem("As "+prose.Shorten(other.Label(), 40), func() {
			e.use(model.Layout, nil)
			e.plate.Subtract, e.plate.Normalise = model.Subtract, model.Normalise
			e.show()
		}))
	}
	return items
}

func (e *editor) use(other wells.Layout, err error) {
	if !e.Fail(err) {
		e.plate = e.plate.Using(other)
		e.series.unit.Fill(other.Unit)
		e.show()
	}
}

func (e *editor) askSave() {
	e.plate.Unit = strings.TrimSpace(e.series.unit.Text)
	e.files.Choose(filedialog.Request{
		Title: "Save the layout", Verb: "Save", Name: "layout.csv", Types: []filedialog.Type{{Name: "Plate layout", Extensions: []string{".csv"}}},
		Check: e.doc.CheckExport, Chosen: func(path string) { e.doc.SaveLayout(path, e.plate.Layout) },
	})
}
