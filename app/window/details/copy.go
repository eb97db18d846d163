package details

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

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

// text is everything on the panel, for the clipboard.
func (p *Panel) text() string {
	text := p.result.Details(p.candidate).String()
	if p.predict.Visible() && p.y.Importance == widget.MediumImportance {
		text += "\ny at x = " + p.x.Text + "\n  " + p.y.Text + "\n"
	}
	return text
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
