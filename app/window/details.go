package window

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// detailsPanel tells all about the chosen candidate.
type detailsPanel struct {
	w       *Window
	content fyne.CanvasObject
	lane    lane

	pages   *tabs
	body    *fyne.Container
	scroll  *container.Scroll
	own     *fyne.Container // the buttons for a formula that the user typed
	copy    *widget.Button
	x       *field
	y       *widget.Label
	predict *fyne.Container

	edit, keep, remove chip

	result    *analysis.Result
	candidate *registry.Candidate
	details   analysis.Details
}

func newDetailsPanel(w *Window) *detailsPanel {
	p := &detailsPanel{w: w, body: column(-overlap + 2), x: newField("a value")}
	p.pages = newTabs(func(int) { p.fill() }, "Formula", "Statistics", "Codes", "FMS box")
	p.scroll = container.NewScroll(inset(p.body, 0, 6, 0))
	id := func() string { return p.candidate.Info.ID }
	p.edit = newChip("Edit", func() { w.formula.edit(id()) })
	p.keep = newChip("Save to pack", func() { w.askKeep(id()) })
	p.remove = newChip("Remove", func() { w.formula.remove(id()) })
	p.own = row(4, p.edit.tile, p.keep.tile, p.remove.tile)
	p.copy = quietButton("", theme.ContentCopyIcon(), func() { w.popUp(p.copy, w.copyItems()...) })

	p.y = &widget.Label{Selectable: true, Wrapping: fyne.TextWrapWord}
	p.x.OnChanged = func(string) { p.showPrediction() }
	p.predict = inset(between(container.NewCenter(row(6, newCaption("y at x =").faint(), atLeast(96, 0, p.x))), p.y, nil), 0, 12, 0)
	p.content = container.NewBorder(heading(p.pages.content, row(4, container.NewCenter(p.own), p.copy)), p.predict, nil, nil, atLeast(0, 60, p.scroll))
	return p
}

func (p *detailsPanel) reset() {
	p.result, p.candidate, p.details = nil, nil, nil
	p.x.SetText("")
	p.pages.choose(0)
}

func (p *detailsPanel) show() {
	d := p.w.doc
	result, candidate := d.result, d.chosen()
	setVisible(p.own, candidate != nil && d.typed(candidate.Info.ID))
	setVisible(p.keep.tile, p.own.Visible() && p.w.typedFormula(candidate.Info.ID) != nil)
	setVisible(p.predict, candidate != nil && candidate.Fit != nil && candidate.Fit.Curve != nil)
	setEnabled(p.copy, candidate != nil)
	if result == p.result && candidate == p.candidate {
		return
	}
	if p.lane.busy() && candidate != nil && candidate.Info.ID == p.candidate.Info.ID {
		return // a running ranking would cancel it again and again; it catches up when it ends
	}
	p.result, p.candidate = result, candidate
	if candidate == nil {
		p.lane.stop()
		p.details = nil
		p.fill()
		return
	}
	start(p.w.work, &p.lane, func(context.Context) (analysis.Details, error) { return result.Details(candidate), nil }, func(details analysis.Details, err error) {
		if err != nil {
			details = analysis.Details{{Text: []string{sentence(err)}}}
		}
		if details.String() != p.details.String() {
			p.details = details
			p.fill()
		}
		p.showPrediction()
		p.show()
	})
}

// pageOf is the tab on which a section is shown.
func pageOf(section analysis.Section, index int) int {
	if index == 0 {
		return 0
	}
	return map[string]int{analysis.TitleStatistics: 1, analysis.TitleCodes: 2, analysis.TitleBox: 3}[section.Title]
}

func (p *detailsPanel) fill() {
	var parts, closing []fyne.CanvasObject
	for i, section := range p.details {
		// A candidate with no fit has one section, which every tab shows.
		if pageOf(section, i) != p.pages.chosen && len(p.details) > 1 {
			continue
		}
		for j, text := range section.Text {
			label := paragraph(analysis.Shorten(text, 1500))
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
			parts = append(parts, newSheet(section.Table))
		}
	}
	p.body.Objects = append(parts, closing...)
	p.body.Refresh()
	p.body.Refresh() // wrapped text knows its height only once it has its width
	p.scroll.Offset = fyne.Position{}
	p.scroll.Refresh()
}

func (p *detailsPanel) showPrediction() {
	if p.candidate == nil || p.candidate.Fit == nil || p.candidate.Fit.Curve == nil {
		return
	}
	columns := len(p.result.Data.X)
	text, importance := either(columns > 1, "Give a value for each x, separated by semicolons.", "Type an x to read y and its interval."), widget.LowImportance
	if strings.TrimSpace(p.x.Text) != "" {
		var prediction analysis.Prediction
		x, err := parseRow(p.x.Text, p.result.Setup)
		if err == nil {
			prediction, err = p.result.Predict(p.candidate.Fit, x...)
		}
		if text, importance = prediction.String(), widget.MediumImportance; err != nil {
			text, importance = sentence(err), widget.DangerImportance
		}
	}
	p.y.Importance = importance
	p.y.SetText(text)
}

// text is everything on the panel, for the clipboard.
func (p *detailsPanel) text() string {
	text := p.result.Details(p.candidate).String()
	if p.predict.Visible() && p.y.Importance == widget.MediumImportance {
		text += "\ny at x = " + p.x.Text + "\n  " + p.y.Text + "\n"
	}
	return text
}
