package details

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/export"
)

// Copy puts everything on the panel on the clipboard.
func (p *Panel) Copy() {
	if p.candidate != nil {
		p.copyText(p.text())
	}
}

func (p *Panel) copyText(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	p.doc.Say("Copied.")
}

// text is all the details, with the answer to "y at x" if there is one.
func (p *Panel) text() string {
	text := p.result.Details(p.candidate).String()
	if p.prediction.answer != "" {
		text += "\ny at x = " + p.prediction.x.Text + "\n  " + p.prediction.answer + "\n"
	}
	return text
}

// copyShown copies the page: a table as cells for a spreadsheet, or the methods as text.
func (p *Panel) copyShown() {
	estimates := p.told.estimates
	switch p.pages.Chosen {
	case pageMethods:
		p.copyText(p.told.methods)
		return
	case pageGroups:
		estimates = p.comparison.Estimates()
	}
	var cells strings.Builder
	if err := export.Estimates(&cells, export.FormatTSV, estimates); err != nil {
		p.doc.Fail(err)
		return
	}
	p.copyText(cells.String())
}

func (p *Panel) copyItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("Copy all the details", p.Copy)}
	result, candidate := p.result, p.candidate
	if candidate.Fit == nil || candidate.Fit.Curve == nil {
		return items
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, language := range export.Languages() {
		items = append(items, fyne.NewMenuItem("Copy as "+language.Title, func() {
			var code strings.Builder
			if err := export.Code(&code, language.ID, result, candidate); err != nil {
				p.doc.Fail(err)
				return
			}
			p.copyText(code.String())
		}))
	}
	return items
}
