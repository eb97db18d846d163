package details

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/ui"
)

// mostRows bounds a table on the panel. A copy has them all.
const mostRows = 100

// fill shows the page that is chosen.
func (p *Panel) fill() {
	page, told := p.pages.Chosen, p.told.details
	switch {
	case len(told) == 1: // it has no fit, and every page says why
		p.body.Objects = paragraphs(told[0].Text)
	case len(told) == 0 || page == pageGroups:
		p.body.Objects = nil
	case page == pageResults:
		p.body.Objects = p.results()
	case page == pageReadOff:
		p.body.Objects = p.readOff()
	case page == pageMethods:
		p.body.Objects = paragraphs([]string{p.told.methods})
	default:
		p.body.Objects = slices.Concat(p.section(analysis.TitleStatistics),
			p.titled(analysis.TitleCodes), p.titled(analysis.TitleBox))
	}
	hasCurve := len(told) > 1 && p.doc.IsCurve()
	ui.SetVisible(p.scroll, page != pageGroups)
	ui.SetVisible(p.groups.content, page == pageGroups)
	ui.SetVisible(p.questions.deriving, hasCurve && (page == pageResults || page == pageGroups))
	ui.SetVisible(p.questions.readingOff, hasCurve && page == pageReadOff)
	ui.SetVisible(p.own, page != pageReadOff)
	hasTable := page == pageGroups || page == pageResults && hasCurve || page == pageReadOff && p.has(analysis.TitleUnknowns)
	p.copyPage.Label.Set(ui.Either(hasTable, "Copy table", "Copy text"))
	ui.SetVisible(p.copyPage.Tile, hasTable || page == pageMethods && p.told.methods != "")
	p.scroll.Offset = fyne.Position{}
	p.questions.fail(nil)
	p.layOut()
}

func (p *Panel) layOut() {
	p.body.Refresh()
	p.body.Refresh() // wrapped text knows its height only once it has its width
	p.Content.Refresh()
}

func paragraph(text string) *widget.Label {
	label := ui.Paragraph(prose.Shorten(text, 3000))
	label.Selectable = true
	return label
}

func paragraphs(texts []string) (labels []fyne.CanvasObject) {
	for _, text := range texts {
		labels = append(labels, paragraph(text))
	}
	return labels
}

// find gives the section, after the first, that has a title. It is empty if there is none.
func (p *Panel) find(title string) analysis.Section {
	for _, section := range p.told.details[min(1, len(p.told.details)):] {
		if section.Title == title {
			return section
		}
	}
	return analysis.Section{}
}

func (p *Panel) has(title string) bool { return p.find(title).Title != "" }

// section lays out a table, and then the remarks on it.
func (p *Panel) section(title string) (parts []fyne.CanvasObject) {
	section := p.find(title)
	if title == analysis.TitleDerived && len(section.Table) > 0 { // it follows the parameters, with no title
		section.Table = slices.Clone(section.Table)
		section.Table[0] = append([]string{"Derived"}, section.Table[0][1:]...)
	}
	if rows := section.Table; len(rows) > mostRows+1 {
		more := "Copy table has all " + prose.Count(len(rows)-1, "row") + "."
		parts = append(parts, ui.NewSheet(rows[:mostRows+1]), paragraph(more))
	} else if len(rows) > 0 {
		parts = append(parts, ui.NewSheet(rows))
	}
	return append(parts, paragraphs(section.Text)...)
}

func (p *Panel) titled(title string) []fyne.CanvasObject {
	parts := p.section(title)
	if len(parts) == 0 {
		return nil
	}
	heading := paragraph(title)
	heading.TextStyle.Bold = true
	return append([]fyne.CanvasObject{heading}, parts...)
}

// results has the numbers before the words, and what the user has asked for before the rest.
func (p *Panel) results() []fyne.CanvasObject {
	var words, warnings []fyne.CanvasObject // the equation first
	for _, text := range p.told.details[0].Text {
		label := paragraph(text)
		label.TextStyle.Monospace = strings.HasPrefix(text, "y = ")
		words = append(words, label)
	}
	for _, text := range p.find(analysis.TitleWarnings).Text {
		label := paragraph(text)
		label.Importance = widget.WarningImportance
		warnings = append(warnings, label)
	}
	first := min(1, len(words))
	parameters, derived := p.section(analysis.TitleParameters), p.section(analysis.TitleDerived)
	asked := p.asked()
	switch {
	case p.has(analysis.TitlePeaks):
		return slices.Concat(warnings, p.section(analysis.TitlePeaks), derived, asked, words,
			p.titled(analysis.TitleParameters))
	case len(asked) > 0:
		return slices.Concat(words[:first], warnings, derived, asked, parameters, words[first:])
	}
	return slices.Concat(words[:first], warnings, parameters, derived, words[first:])
}

// asked has a button that takes back each quantity that the user has asked for.
func (p *Panel) asked() (rows []fyne.CanvasObject) {
	const perRow = 3
	for texts := range slices.Chunk(p.doc.State().Questions.Derive, perRow) {
		row := ui.Row(4)
		for _, text := range texts {
			name, _, _ := strings.Cut(text, "=")
			label := "Remove " + prose.Shorten(strings.TrimSpace(name), 18)
			row.Add(ui.NewChip(label, func() { p.doc.RemoveQuantity(text) }).Tile)
		}
		rows = append(rows, ui.Inset(row, 4, 6, 6))
	}
	return rows
}

func (p *Panel) readOff() []fyne.CanvasObject {
	parts := append([]fyne.CanvasObject{p.questions.y}, p.section(analysis.TitleUnknowns)...)
	if answered := p.told.answered; answered != nil && answered.Answers(p.candidate) != nil {
		if fault := answered.Answers(p.candidate).Fault; fault != "" {
			return append(parts, paragraph("Not answered: "+fault+"."))
		}
	}
	name := analysis.Label(p.candidate.Info)
	note := paragraph("Read from " + name + ". An interval allows for the unknown's own noise.")
	if !p.has(analysis.TitleUnknowns) {
		note.Text = "Give the y of each unknown below, and press Enter, to read its x off " + name + "."
	}
	note.Importance = widget.LowImportance
	if parts = append(parts, note); p.doc.OffersRows() {
		rows := ui.NewChip("Read off the rows that have no x", p.doc.ReadOffRows)
		parts = append(parts, ui.Inset(ui.Row(0, rows.Tile), 6, 6, 6))
	}
	return parts
}
