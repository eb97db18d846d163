package details

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/window/ui"
)

// mostListed bounds the table of parameters, since a Markov chain can have thousands. A copy has them all.
const mostListed = 64

// fill shows the page that is chosen.
func (p *Panel) fill() {
	page := p.pages.Chosen
	switch {
	case len(p.told.details) == 1: // it has no fit, and every page says why
		p.body.Objects = paragraphs(p.told.details[0].Text)
	case len(p.told.details) == 0 || page == pageGroups:
		p.body.Objects = nil
	case page == pageResults:
		p.body.Objects = p.results()
	case page == pageMethods:
		p.body.Objects = paragraphs([]string{p.told.methods})
	default:
		p.body.Objects = p.sections(page)
	}
	ui.SetVisible(p.scroll, page != pageGroups)
	ui.SetVisible(p.groups.content, page == pageGroups)
	hasTable := page == pageGroups || page == pageResults && len(p.told.estimates) > 0
	p.copyPage.Label.Set(ui.Either(hasTable, "Copy table", "Copy text"))
	ui.SetVisible(p.copyPage.Tile, hasTable || page == pageMethods && p.told.methods != "")
	p.body.Refresh()
	p.body.Refresh() // wrapped text knows its height only once it has its width
	p.scroll.Offset = fyne.Position{}
	p.Content.Refresh()
}

func paragraph(text string) *widget.Label {
	label := ui.Paragraph(analysis.Shorten(text, 3000))
	label.Selectable = true
	return label
}

func paragraphs(texts []string) (labels []fyne.CanvasObject) {
	for _, text := range texts {
		labels = append(labels, paragraph(text))
	}
	return labels
}

// pageOf is the tab on which a section after the first is shown.
func pageOf(section analysis.Section) int {
	switch section.Title {
	case analysis.TitleStatistics:
		return pageStatistics
	case analysis.TitleCodes, analysis.TitleBox:
		return pageCodes
	}
	return pageResults
}

// results has the equation, any warnings, and the parameters. The numbers come before the remarks on them.
func (p *Panel) results() []fyne.CanvasObject {
	var words []fyne.CanvasObject // the equation first
	for _, text := range p.told.details[0].Text {
		label := paragraph(text)
		label.TextStyle.Monospace = strings.HasPrefix(text, "y = ")
		words = append(words, label)
	}
	first := min(1, len(words))
	table := parameterTable(p.told.estimates)
	return slices.Concat(words[:first], p.warnings(), table, words[first:], p.sections(pageResults))
}

func (p *Panel) warnings() (labels []fyne.CanvasObject) {
	for _, section := range p.told.details[1:] {
		if section.Title != analysis.TitleWarnings {
			continue
		}
		for _, text := range section.Text {
			label := paragraph(text)
			label.Importance = widget.WarningImportance
			labels = append(labels, label)
		}
	}
	return labels
}

// sections lays out those of a page that have no layout of their own.
func (p *Panel) sections(page int) (parts []fyne.CanvasObject) {
	for _, section := range p.told.details[1:] {
		own := section.Title == analysis.TitleWarnings || section.Title == analysis.TitleParameters
		if own || pageOf(section) != page {
			continue
		}
		if len(parts) > 0 {
			title := paragraph(section.Title)
			title.TextStyle.Bold = true
			parts = append(parts, title)
		}
		if len(section.Table) > 0 {
			parts = append(parts, ui.NewSheet(section.Table))
		}
		parts = append(parts, paragraphs(section.Text)...)
	}
	return parts
}

func parameterTable(estimates []analysis.Estimate) []fyne.CanvasObject {
	if len(estimates) == 0 {
		return nil
	}
	rows := [][]string{{"Parameter", "Value", "Std. error", "95% interval", ""}}
	for _, e := range estimates[:min(len(estimates), mostListed)] {
		write := analysis.WithUncertainty(e.Value, e.StdErr)
		stderr, interval := write(e.StdErr), ""
		switch {
		case e.Fixed:
			stderr = "fixed"
		case math.IsNaN(e.StdErr):
			stderr = "not determined"
		case !math.IsNaN(e.Low):
			interval = write(e.Low) + " to " + write(e.High)
		}
		rows = append(rows, []string{e.Name, write(e.Value), stderr, interval, e.Meaning})
	}
	parts := []fyne.CanvasObject{ui.NewSheet(rows)}
	if len(estimates) > mostListed {
		all := analysis.Count(len(estimates), "parameter")
		parts = append(parts, paragraph(fmt.Sprintf("These are the first %d of %s.", mostListed, all)))
	}
	return parts
}
