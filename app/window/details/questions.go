package details

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/app/window/ui"
)

// questions is the fields that ask something of the chosen curve.
type questions struct {
	doc  *document.Document
	lane *work.Lane

	quantity, unknowns, x *ui.Field
	deriving, readingOff  *fyne.Container
	fault, y              *widget.Label

	asked   *analysis.Setup // whose unknowns the field has
	relayed func()          // lays the panel out again
}

func newQuestions(doc *document.Document, relay func()) *questions {
	q := &questions{doc: doc, lane: doc.Lane(), relayed: relay, fault: paragraph(""), y: paragraph("")}
	q.fault.Importance, q.fault.Hidden, q.y.Hidden = widget.DangerImportance, true, true

	q.quantity = ui.NewField("")
	q.quantity.OnChanged = func(string) { q.fail(nil) }
	q.quantity.OnSubmitted = func(text string) {
		if strings.TrimSpace(text) != "" && !q.fail(doc.AddQuantity(text)) {
			q.quantity.SetText("")
		}
	}
	q.unknowns = ui.NewField("Type or paste: 0.4, 0.9, A=mean(0.61, 0.63)")
	q.unknowns.Pasted = func(cells string) string {
		list, err := document.ListOfUnknowns(cells)
		q.fail(err)
		return list
	}
	q.unknowns.OnSubmitted = func(string) { q.askUnknowns() }
	q.unknowns.OnLeft = q.askUnknowns
	q.x = ui.NewField("an x")
	q.x.OnChanged = func(string) { q.predict() }

	q.deriving = ui.Named("New quantity", q.quantity)
	q.readingOff = ui.Between(nil, ui.Named("x from y", q.unknowns), ui.AtLeast(170, 0, ui.Named("  y from x", q.x)))
	return q
}

func (q *questions) askUnknowns() {
	// The focus may be lost because the document has been closed or undone.
	if !q.doc.Closed() && q.asked == q.doc.State() {
		q.fail(q.doc.SetUnknowns(q.unknowns.Text))
	}
}

// fail shows a fault in what was typed, or clears it, and reports whether there is one.
func (q *questions) fail(err error) bool {
	if err != nil {
		q.fault.SetText(document.Sentence(err))
	}
	if err != nil || q.fault.Visible() {
		ui.SetVisible(q.fault, err != nil)
		q.relayed()
	}
	return err != nil
}

func (q *questions) show() {
	example := ui.Either(q.doc.IsSample(), "such as quantile(0.95), or above(10)", "such as t_half = log(2)/k, or area(0, 10)")
	if q.quantity.PlaceHolder != example {
		q.quantity.SetPlaceHolder(example)
	}
	state := q.doc.State()
	list := func(s *analysis.Setup) string { return strings.Join(s.Questions.XAt, ", ") }
	if q.asked == nil || list(q.asked) != list(state) {
		q.unknowns.Fill(list(state))
	}
	q.asked = state
}

func (q *questions) predict() {
	const mostLines = 24
	work.Start(q.lane, q.doc.Predictor(q.x.Text), func(lines []string, err error) {
		q.y.Importance = ui.Either(err == nil, widget.MediumImportance, widget.DangerImportance)
		text := ""
		if err != nil {
			text = document.Sentence(err)
		} else if len(lines) > 0 {
			if len(lines) > mostLines {
				lines = append(lines[:mostLines], "Export the fitted values for the other groups.")
			}
			text = "y at x = " + q.x.Text + ui.Either(len(lines) > 1, "\n", ": ") + strings.Join(lines, "\n")
		}
		q.y.SetText(text)
		ui.SetVisible(q.y, text != "")
		q.relayed()
	})
}

// turnToSamples shows the unknowns when a plate first has some, since they are what it was read for.
func (p *Panel) turnToSamples() {
	plate := p.doc.State().Plate()
	has := plate != nil && plate.Has(wells.Sample)
	if has && !p.hadSamples {
		p.pages.Mark(pageReadOff)
		p.fill()
	}
	p.hadSamples = has
}
