package details

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/report"
)

// Copy puts everything on the panel on the clipboard.
func (p *Panel) Copy() {
	if p.candidate != nil && p.mayCopy() {
		p.copyText(p.text())
	}
}

// mayCopy says so if it is false.
func (p *Panel) mayCopy() bool {
	if p.isStale() {
		p.doc.Say("Nothing was copied, because these numbers are out of date.")
	}
	return !p.isStale()
}

func (p *Panel) copyText(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	p.doc.Say("Copied.")
}

// text is all the details, with any y that has been read off.
func (p *Panel) text() string {
	text := export.Text(p.told.details)
	if y := p.questions.y; y.Visible() && y.Importance == widget.MediumImportance {
		text += "\n" + y.Text + "\n"
	}
	return text
}

// copyShown copies the page: a table as cells for a spreadsheet, or the methods as text.
func (p *Panel) copyShown() {
	page, comparison, candidate := p.pages.Chosen, p.comparison, p.candidate
	if !p.mayCopy() {
		return
	}
	if page == pageMethods {
		p.copyText(p.told.methods)
		return
	}
	result, part := cmp.Or(p.told.answered, p.result).WithBars(analysis.EachRow), report.Answers
	if page == pageReadOff {
		part = report.Concentrations
	} else if p.has(report.TitlePeaks) {
		part = report.Results
	}
	work.Start(p.copying, func(ctx context.Context) (_ string, err error) {
		var cells strings.Builder
		switch page {
		case pageStatistics:
			for _, table := range report.Tests(result, candidate) {
				err = cmp.Or(err, export.Write(ctx, &cells, export.FormatTSV, table))
				cells.WriteString("\n")
			}
		case pageGroups:
			err = export.Write(ctx, &cells, export.FormatTSV, report.GroupEstimates(comparison.Fits))
		default:
			err = export.Result(ctx, &cells, export.FormatTSV, part, result, report.Options{Shown: candidate})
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

func (p *Panel) copyItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("Copy all the details", p.Copy)}
	result, candidate := p.result, p.candidate
	if candidate.Fit == nil || candidate.Fit.Curve == nil {
		return items
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, language := range code.Languages() {
		items = append(items, fyne.NewMenuItem("Copy as "+language.Title, func() {
			if !p.mayCopy() {
				return
			}
			var text strings.Builder
			if err := code.Write(&text, language.ID, result, candidate); err != nil {
				p.doc.Fail(err)
				return
			}
			p.copyText(text.String())
		}))
	}
	return items
}
