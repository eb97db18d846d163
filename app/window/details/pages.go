package details

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/app/window/unknowns"
	"github.com/pithfit/pith/models/mechanism"
)

// mostRows bounds a table on the panel. A copy has them all.
const mostRows = 100

// fill shows the page that is chosen.
func (p *Panel) fill() {
	page, told := p.pages.Chosen, p.told.details
	switch {
	case told.Parts == nil: // it has no fit, and every page says why
		p.body.Objects = paragraphs(told.Text)
	case page == pageGroups:
		p.body.Objects = nil
	case page == pageResults:
		p.body.Objects = p.results()
	case page == pageReadOff:
		p.body.Objects = p.readOff()
	case page == pageMethods:
		p.body.Objects = []fyne.CanvasObject{paragraph(p.told.methods)}
	default:
		isStatistics := func(s report.Section) bool {
			return s.Title == report.TitleStatistics || s.InDepth && s.Title != report.TitleStandards
		}
		p.body.Objects = append(p.titled(isTest), p.titled(isStatistics)...)
	}
	hasCurve := told.Parts != nil && p.doc.HasRows()
	ui.SetVisible(p.scroll, page != pageGroups)
	ui.SetVisible(p.groups.content, page == pageGroups)
	ui.SetVisible(p.questions.deriving, hasCurve && (page == pageResults || page == pageGroups))
	ui.SetVisible(p.questions.readingOff, hasCurve && page == pageReadOff)
	ui.SetVisible(p.own, page != pageReadOff)
	hasTable := page == pageGroups || page == pageStatistics && p.has(report.TitleTests) || page == pageResults && hasCurve || page == pageReadOff && p.has(report.TitleUnknowns)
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

func paragraphs(texts []report.Paragraph) []fyne.CanvasObject {
	return convert.Each(texts, func(text report.Paragraph) fyne.CanvasObject {
		label := paragraph(text.Text)
		label.TextStyle.Monospace = text.Style == report.Formula
		label.Importance = ui.Either(text.Style == report.Warning, widget.WarningImportance, widget.MediumImportance)
		return label
	})
}

func (p *Panel) has(title string) bool { return p.told.details.Part(title).Title != "" }

// section lays out a table, and then the remarks on it.
func (p *Panel) section(title string) (parts []fyne.CanvasObject) {
	section := p.told.details.Part(title)
	if table := section.Table; table != nil {
		rows := table.Texts()
		if title == report.TitleDerived { // it follows the parameters, with no title
			rows[0][0] = "Derived"
		}
		rows = rows[:min(table.Len, mostRows)+1]
		if title == report.TitleUnknowns {
			section.Text = slices.Concat(section.Text, footnotes(rows))
			answersFirst(rows)
		}
		parts = append(parts, ui.NewSheet(rows))
		if table.Len > mostRows {
			parts = append(parts, paragraph("Copy table has all "+prose.Count(table.Len, "row")+"."))
		}
	}
	return append(parts, paragraphs(section.Text)...)
}

func isTest(s report.Section) bool {
	return s.Title == report.TitleTests || s.Title == report.TitleContrasts
}

// answersFirst moves the unknowns' readings, which follow their names, to the end, where a narrow panel may cut them off.
func answersFirst(rows [][]string) {
	at := slices.IndexFunc(rows[0], func(heading string) bool { return heading != "Group" && heading != "Sample" })
	for i, row := range rows {
		if at > 0 {
			rows[i] = slices.Concat(row[:at], row[at+1:], row[at:at+1])
		}
	}
}

// footnotes takes any last column of notes out of some rows, where they would have no room, and numbers the rows instead.
func footnotes(rows [][]string) (notes []report.Paragraph) {
	last := len(rows[0]) - 1
	if rows[0][last] != report.HeadingNote {
		return nil
	}
	numbers := map[string]int{}
	for i, row := range rows {
		if note := row[last]; i > 0 && note != "" {
			if numbers[note] == 0 {
				numbers[note] = len(notes) + 1
				notes = append(notes, report.Paragraph{Text: fmt.Sprintf("[%d] %s.", numbers[note], note)})
			}
			row[0] += fmt.Sprintf(" [%d]", numbers[note])
		}
		rows[i] = row[:last]
	}
	return notes
}

// titled lays out the sections that are wanted, each under its title.
func (p *Panel) titled(wanted func(report.Section) bool) (parts []fyne.CanvasObject) {
	for _, section := range p.told.details.Parts {
		if wanted(section) {
			heading := paragraph(section.Title)
			heading.TextStyle.Bold = true
			parts = slices.Concat(parts, []fyne.CanvasObject{heading}, p.section(section.Title))
		}
	}
	return parts
}

// results has the numbers before the words, and what the user has asked for before the rest. It takes every section
// that has no place of its own.
func (p *Panel) results() []fyne.CanvasObject {
	placed := []string{
		report.TitleWarnings, report.TitlePeaks, report.TitleParameters, report.TitleDerived,
		report.TitleUnknowns, report.TitleStandards, report.TitleSharing, report.TitleStatistics,
	}
	others := p.titled(func(s report.Section) bool { return !s.InDepth && !isTest(s) && !slices.Contains(placed, s.Title) })
	words, warnings := paragraphs(p.told.details.Text), p.section(report.TitleWarnings) // the equation first
	first := min(1, len(words))
	if chosen := p.doc.Chosen(); chosen != nil && chosen.Fit != nil && mechanism.ModelOf(chosen.Fit) != nil {
		first = 0 // its equations go together, and would leave no room
	}
	parameters, derived, asked := p.section(report.TitleParameters), p.section(report.TitleDerived), p.asked()
	var remarks []fyne.CanvasObject
	if len(parameters) > 0 {
		parameters, remarks = parameters[:1], slices.Concat(p.constraining(), parameters[1:])
	}
	switch {
	case p.has(report.TitlePeaks):
		return slices.Concat(warnings, p.section(report.TitlePeaks), derived, asked, others, words,
			p.titled(func(s report.Section) bool { return s.Title == report.TitleParameters }))
	case len(asked) > 0:
		return slices.Concat(words[:first], warnings, derived, asked, parameters, remarks, others, words[first:])
	}
	table := min(1, len(derived))
	return slices.Concat(words[:first], warnings, parameters, derived[:table], remarks, derived[table:], others, words[first:])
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
	ways := ui.Row(4, ui.NewChip("Table of unknowns…", func() { unknowns.Edit(p.doc, p.dialogs) }).Tile)
	if p.doc.OffersRows() {
		ways.Add(ui.NewChip("Read off the rows that have no x", p.doc.ReadOffRows).Tile)
	}
	parts := append([]fyne.CanvasObject{p.questions.y}, p.section(report.TitleUnknowns)...)
	if answered := p.told.answered; answered != nil {
		if fault := report.Unanswered(answered.Answers(p.candidate)); fault != "" {
			return append(parts, paragraph(fault), ui.Inset(ways, 6, 6, 6))
		}
	}
	name := analysis.Label(p.candidate.Info)
	note := paragraph("Read from " + name + ". An interval allows for the unknown's own noise.")
	if !p.has(report.TitleUnknowns) {
		note.Text = "Give the y of each unknown below, or in a table with its dilution, to read its x off " + name + "."
	}
	note.Importance = widget.LowImportance
	standards := p.titled(func(s report.Section) bool { return s.Title == report.TitleStandards })
	return slices.Concat(parts, []fyne.CanvasObject{note, ui.Inset(ways, 6, 6, 6)}, standards)
}
