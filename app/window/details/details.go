// Package details is the panel that tells all about the chosen candidate.
package details

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// Panel shows the chosen candidate.
type Panel struct {
	Content fyne.CanvasObject

	doc     *document.Document
	dialogs *dialog.Stack
	lane    *work.Lane

	pages   *ui.Tabs
	body    *fyne.Container
	scroll  *container.Scroll
	own     *fyne.Container // the buttons for a formula that the user typed
	copy    *widget.Button
	x       *ui.Field
	y       *widget.Label
	predict *fyne.Container

	edit, keep, remove ui.Chip

	result    *analysis.Result
	candidate *registry.Candidate
	details   analysis.Details
}

// New makes the panel of a document. edit puts a typed formula where it can be changed.
func New(doc *document.Document, dialogs *dialog.Stack, edit func(model string)) *Panel {
	p := &Panel{doc: doc, dialogs: dialogs, lane: doc.Lane(), body: ui.Column(-ui.Overlap + 2)}
	p.pages = ui.NewTabs(func(int) { p.fill() }, "Formula", "Statistics", "Codes", "FMS box")
	p.scroll = container.NewScroll(ui.Inset(p.body, 0, 6, 0))
	id := func() string { return p.candidate.Info.ID }
	p.edit = ui.NewChip("Edit", func() { edit(id()) })
	p.keep = ui.NewChip("Save to pack", func() { p.askKeep(id()) })
	p.remove = ui.NewChip("Remove", func() { doc.RemoveModel(id()) })
	p.own = ui.Row(4, p.edit.Tile, p.keep.Tile, p.remove.Tile)
	p.copy = ui.QuietButton("", theme.ContentCopyIcon(), func() { ui.PopUp(p.copy, p.copyItems()...) })

	p.x = ui.NewField("a value")
	p.x.OnChanged = func(string) { p.showPrediction() }
	p.y = &widget.Label{Selectable: true, Wrapping: fyne.TextWrapWord}
	question := ui.Row(6, ui.NewCaption("y at x =").Faint(), ui.AtLeast(96, 0, p.x))
	p.predict = ui.Inset(ui.Between(container.NewCenter(question), p.y, nil), 0, 12, 0)
	top := ui.Heading(p.pages.Content, ui.Row(4, container.NewCenter(p.own), p.copy))
	p.Content = container.NewBorder(top, p.predict, nil, nil, ui.AtLeast(0, 60, p.scroll))
	return p
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	d := p.doc
	result, candidate := d.Result(), d.Chosen()
	ui.SetVisible(p.own, candidate != nil && d.Typed(candidate.Info.ID))
	ui.SetVisible(p.keep.Tile, p.own.Visible() && d.Formula(candidate.Info.ID) != nil)
	ui.SetVisible(p.predict, candidate != nil && candidate.Fit != nil && candidate.Fit.Curve != nil)
	ui.SetEnabled(p.copy, candidate != nil)
	if result == p.result && candidate == p.candidate {
		return
	}
	if p.lane.Busy() && candidate != nil && candidate.Info.ID == p.candidate.Info.ID {
		return // a running ranking would cancel it again and again; it catches up when it ends
	}
	p.result, p.candidate = result, candidate
	if candidate == nil {
		p.lane.Stop()
		p.details = nil
		p.fill()
		return
	}
	work.Start(p.lane, func(context.Context) (analysis.Details, error) {
		return result.Details(candidate), nil
	}, func(details analysis.Details, err error) {
		if err != nil {
			details = analysis.Details{{Text: []string{document.Sentence(err)}}}
		}
		if details.String() != p.details.String() {
			p.details = details
			p.fill()
		}
		p.showPrediction()
		p.Show()
	})
}

// pageOf is the tab on which a section is shown.
func pageOf(section analysis.Section, index int) int {
	if index == 0 {
		return 0
	}
	return map[string]int{analysis.TitleStatistics: 1, analysis.TitleCodes: 2, analysis.TitleBox: 3}[section.Title]
}

func (p *Panel) fill() {
	var parts, closing []fyne.CanvasObject
	for i, section := range p.details {
		// A candidate with no fit has one section, which every tab shows.
		if pageOf(section, i) != p.pages.Chosen && len(p.details) > 1 {
			continue
		}
		for j, text := range section.Text {
			label := ui.Paragraph(analysis.Shorten(text, 1500))
			label.Selectable = true
			switch isFormula := i == 0 && (j == 0 || strings.HasPrefix(text, "y = ")); {
			case isFormula:
				label.TextStyle.Monospace = p.candidate.Info.Kind == registry.KindCurve && p.candidate.Fit != nil
				parts = append(parts, label)
			case section.Title == analysis.TitleWarnings:
				label.Importance = widget.WarningImportance
				parts = append(parts, label)
			case section.Title == analysis.TitleBox:
				parts = append(parts, label)
			default: // the numbers come before the remarks on them
				closing = append(closing, label)
			}
		}
		if len(section.Table) > 0 {
			parts = append(parts, ui.NewSheet(section.Table))
		}
	}
	p.body.Objects = append(parts, closing...)
	p.body.Refresh()
	p.body.Refresh() // wrapped text knows its height only once it has its width
	p.scroll.Offset = fyne.Position{}
	p.scroll.Refresh()
}

func (p *Panel) showPrediction() {
	if p.candidate == nil || p.candidate.Fit == nil || p.candidate.Fit.Curve == nil {
		return
	}
	text, importance := "Type an x to read y and its interval.", widget.LowImportance
	if len(p.result.Data.X) > 1 {
		text = "Give a value for each x, separated by semicolons."
	}
	if strings.TrimSpace(p.x.Text) != "" {
		var prediction analysis.Prediction
		x, err := document.ParseRow(p.x.Text, p.result.Setup)
		if err == nil {
			prediction, err = p.result.Predict(p.candidate.Fit, x...)
		}
		text, importance = prediction.String(), widget.MediumImportance
		if err != nil {
			text, importance = document.Sentence(err), widget.DangerImportance
		}
	}
	p.y.Importance = importance
	p.y.SetText(text)
}
