// Package entries is the list of a project's tables and analyses, and the dialogs that change it.
package entries

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

const width = 150

// List is shown only while the project has more than one document.
type List struct {
	Content fyne.CanvasObject

	desk   *document.Desk
	choose func(*document.Document)
	column *fyne.Container
	listed []*document.Document
	rows   []row
}

type row struct {
	back        *ui.Patch
	name, state *ui.Caption
}

// New makes the list. choose shows a document, and menu is what can be done to the one that is shown.
func New(desk *document.Desk, dialogs *dialog.Stack, choose func(*document.Document), menu *fyne.Menu) *List {
	l := &List{desk: desk, choose: choose, column: ui.Column(2)}
	more := ui.QuietButton("", theme.MoreHorizontalIcon(), nil)
	more.OnTapped = func() { ui.PopUp(dialogs.Canvas, more, menu.Items...) }
	top := ui.Heading(ui.Inset(ui.NewCaption("Project").Faint(), 0, 6, 0), more)
	card := ui.Card(container.NewBorder(top, nil, nil, nil, container.NewVScroll(ui.Inset(l.column, 4, 4, 4))))
	l.Content = ui.Between(nil, ui.AtLeast(width, 0, card), ui.AtLeast(1, 0, container.NewStack()))
	l.Content.Hide()
	return l
}

// Show brings the list up to date, and reports whether it has appeared or gone.
func (l *List) Show() bool {
	docs := l.desk.Documents()
	if !slices.Equal(docs, l.listed) {
		l.listed, l.rows, l.column.Objects = slices.Clone(docs), nil, nil
		for _, d := range docs {
			r := row{ui.NewPatch(look.None, look.None, 6), ui.NewCaption("").Cut(), ui.NewCaption("").Small().Faint().Cut()}
			l.rows = append(l.rows, r)
			l.column.Add(ui.NewTile(container.NewStack(r.back, ui.Inset(ui.Column(0, r.name, r.state), 4, 8, 4)), func() { l.choose(d) }))
		}
		l.Content.Refresh()
	}
	for i, d := range docs {
		shown := d == l.desk.Document()
		l.rows[i].back.Set(ui.Either(shown, theme.ColorNameSelection, look.None))
		l.rows[i].name.Restyle(d.Label(), theme.ColorNameForeground, shown)
		l.rows[i].state.Set(stateOf(d))
	}
	was := l.Content.Visible()
	ui.SetVisible(l.Content, len(docs) > 1)
	return was != l.Content.Visible()
}

// stateOf names the model that is chosen, or says why there is none.
func stateOf(d *document.Document) string {
	switch result := d.Current(); {
	case d.AwaitsLayout():
		return "No layout yet"
	case d.Fault() != nil:
		return "Not ranked"
	case d.Stopped():
		return "Stopped"
	case result == nil || result.Pending > 0 || d.Chosen() == nil:
		return "Fitting…"
	}
	return prose.Shorten(analysis.Label(d.Chosen().Info), 40)
}
