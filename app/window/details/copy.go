package details

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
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

// text is all the details, with any y that has been read off.
func (p *Panel) text() string {
	text := p.told.details.String()
	if y := p.questions.y; y.Visible() && y.Importance == widget.MediumImportance {
		text += "\n" + y.Text + "\n"
	}
	return text
}

// copyShown copies the page: a table as cells for a spreadsheet, or the methods as text.
func (p *Panel) copyShown() {
	page, comparison, candidate := p.pages.Chosen, p.comparison, p.candidate
	if page == pageMethods {
		p.copyText(p.told.methods)
		return
	}
	result, hasPeaks := cmp.Or(p.told.answered, p.result), p.has(analysis.TitlePeaks)
	work.Start(p.copying, func(ctx context.Context) (_ string, err error) {
		var cells strings.Builder
		switch {
		case page == pageReadOff:
			err = export.Unknowns(&cells, export.FormatTSV, result, candidate)
		case page == pageGroups:
			err = export.Estimates(ctx, &cells, export.FormatTSV, groupEstimates(comparison))
		case hasPeaks:
			err = export.Table(ctx, &cells, export.FormatTSV, result.WithBars(analysis.EachRow), candidate)
		default:
			err = export.Answers(&cells, export.FormatTSV, result, candidate)
		}
		return cells.String(), err
	}, func(cells string, err error) {
		if err != nil {
			p.doc.Fail(err)
			return
		}
		p.copyText(cells)
	})
}

func groupEstimates(comparison *document.Comparison) (groups []export.GroupEstimates) {
	for _, fit := range comparison.Fits {
		groups = append(groups, export.GroupEstimates{Group: fit.Group.Name, Estimates: fit.Estimates, Fault: fit.Fault})
	}
	return groups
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
