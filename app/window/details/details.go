// Package details is the panel that tells all about the chosen candidate.
package details

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// The tabs.
const (
	pageResults = iota
	pageGroups
	pageReadOff
	pageStatistics
	pageMethods
)

// Panel shows the chosen candidate.
type Panel struct {
	Content fyne.CanvasObject

	doc     *document.Document
	dialogs *dialog.Stack
	version string
	lane    *work.Lane

	pages     *ui.Tabs
	body      *fyne.Container
	scroll    *container.Scroll
	veil      *ui.Veil
	groups    *groupTable
	questions *questions
	copying   *work.Lane
	copyPage  ui.Chip
	copyMore  *widget.Button

	own                *fyne.Container // the buttons for a formula that the user typed
	edit, keep, remove ui.Chip

	result     *analysis.Result
	candidate  *registry.Candidate
	comparison *document.Comparison
	told       account
	hadSamples bool
	tested     bool // whether P values were asked for
}

// account is all that is told of a candidate.
type account struct {
	of       *analysis.Result // the ranking, whose rivals its intervals allow for
	answered *analysis.Result // nil if there is nothing to tell
	details  report.Section
	methods  string
}

// New makes the panel of a document. edit puts a typed formula where it can be changed.
func New(doc *document.Document, dialogs *dialog.Stack, version string, edit func(model string)) *Panel {
	p := &Panel{doc: doc, dialogs: dialogs, version: version, lane: doc.Lane(), body: ui.Column(-ui.Overlap + 2), veil: ui.NewVeil("")}
	p.pages = ui.NewTabs(p.turnTo, "Results", "Groups", "Read off", "Statistics", "Methods")
	p.scroll = container.NewScroll(ui.Inset(p.body, 0, 6, 0))
	p.groups, p.questions, p.copying = newGroupTable(doc, dialogs.Canvas), newQuestions(doc, p.layOut), doc.Lane()
	id := func() string { return p.candidate.Info.ID }
	p.edit = ui.NewChip("Edit", func() { edit(id()) })
	p.keep = ui.NewChip("Save to pack", func() { p.askKeep(id()) })
	p.remove = ui.NewChip("Remove this model", func() { doc.RemoveModel(id()) })
	p.own = ui.Row(4, p.edit.Tile, p.keep.Tile, p.remove.Tile)
	p.copyPage = ui.NewChip("", p.copyShown)
	p.copyMore = ui.QuietButton("", theme.ContentCopyIcon(), func() { ui.PopUp(dialogs.Canvas, p.copyMore, p.copyItems()...) })

	top := ui.Heading(p.pages.Content, ui.Row(4, container.NewCenter(p.copyPage.Tile), p.copyMore))
	asking := container.NewStack(p.questions.deriving, p.questions.readingOff)
	controls := ui.Between(nil, asking, container.NewCenter(p.own))
	foot := ui.Column(0, ui.Inset(p.questions.fault, 0, 6, 0), ui.Inset(controls, 0, 10, 0))
	middle := container.NewStack(p.scroll, p.groups.content, p.veil.Content)
	p.Content = container.NewBorder(top, foot, nil, nil, ui.AtLeast(0, 60, middle))
	p.pages.Offer(pageGroups, false)
	p.fill()
	return p
}

func (p *Panel) turnTo(page int) {
	p.dialogs.Canvas.Unfocus() // from a field that is about to be hidden
	p.fill()
	p.Show()
	if page == pageReadOff {
		p.dialogs.Canvas.Focus(p.questions.unknowns)
	}
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	result, candidate, comparison := p.doc.Result(), p.doc.Chosen(), p.doc.Comparison()
	defer func() { p.veil.Set(p.isStale()) }()
	p.showButtons(candidate)
	p.questions.show()
	p.turnToSamples()
	tests := p.pages.Chosen == pageStatistics && result != nil && result.Pending == 0 // they need more fits
	if result == p.result && candidate == p.candidate && comparison == p.comparison && (p.tested || !tests) {
		return
	}
	if p.lane.Busy() && candidate != nil && candidate.Info.ID == p.candidate.Info.ID {
		return // a running ranking would cancel it again and again; it catches up when it ends
	}
	if candidate == nil || p.candidate == nil || candidate.Fit != p.candidate.Fit {
		p.told.answered = nil // its intervals are another fit's
	}
	p.result, p.candidate, p.tested = result, candidate, tests
	p.showGroups(comparison)
	p.questions.predict()
	if candidate == nil {
		p.lane.Stop()
		p.told = account{}
		p.fill()
		return
	}
	methods := p.doc.Methods(p.version)
	work.Start(p.lane, func(ctx context.Context) (account, error) {
		asked, questions := result, result.Setup.Questions
		if questions.Tests = tests; tests {
			asked = result.Asking(questions)
		}
		answered, err := asked.Answered(ctx, candidate)
		if err != nil {
			return account{}, err
		}
		return account{result, answered, report.Details(answered, candidate), methods()}, nil
	}, func(told account, err error) {
		if err != nil {
			told = account{of: result, details: report.Section{Text: []report.Paragraph{{Text: document.Sentence(err)}}}}
		}
		same := export.Text(told.details) == export.Text(p.told.details) && told.methods == p.told.methods
		p.told = told
		if !same {
			p.fill()
		}
		p.Show()
	})
}

// isStale reports whether the page that is shown tells of other data, or of another fit than is chosen.
func (p *Panel) isStale() bool {
	chosen := p.doc.Chosen()
	switch {
	case chosen == nil || p.candidate == nil:
		return false
	case p.doc.Current() == nil:
		return true
	case p.pages.Chosen == pageGroups:
		return p.doc.ComparisonIsStale()
	}
	result := p.doc.Result()
	return chosen.Fit != p.candidate.Fit || p.lane.Busy() && (p.told.answered == nil || result.Pending == 0 && p.told.of != result)
}

func (p *Panel) showButtons(candidate *registry.Candidate) {
	own := candidate != nil && (p.doc.Typed(candidate.Info.ID) || p.doc.Found(candidate.Info.ID))
	isFormula := own && p.doc.Editable(candidate.Info.ID) != ""
	ui.SetVisible(p.remove.Tile, own)
	if p.pages.Offer(pageReadOff, p.doc.IsCurve()); !p.doc.IsCurve() && p.pages.Chosen == pageReadOff {
		p.pages.Mark(pageResults)
	}
	ui.SetVisible(p.edit.Tile, isFormula)
	ui.SetVisible(p.keep.Tile, isFormula)
	ui.SetEnabled(p.copyMore, candidate != nil)
}

// showGroups turns to the groups when they first appear, and away when they go.
func (p *Panel) showGroups(comparison *document.Comparison) {
	first := p.comparison == nil && comparison != nil
	p.comparison = comparison
	p.groups.show(comparison, p.doc.State().Group)
	if first {
		p.pages.Mark(pageGroups)
		p.fill()
	} else if comparison == nil && p.pages.Chosen == pageGroups {
		p.pages.Mark(pageResults)
		p.fill()
	}
	p.pages.Offer(pageGroups, comparison != nil)
	p.pages.Content.Refresh()
}
