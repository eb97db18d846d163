package details

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// prediction reads y off the chosen curve, at an x that is typed.
type prediction struct {
	content *fyne.Container
	x       *ui.Field
	y       *widget.Label

	result *analysis.Result
	fit    *registry.Fit // nil if there is no curve
	answer string        // "" until there is one
}

func newPrediction() *prediction {
	p := &prediction{x: ui.NewField("a value"), y: paragraph("")}
	p.x.OnChanged = func(string) { p.predict() }
	question := ui.Row(6, ui.NewCaption("y at x =").Faint(), ui.AtLeast(96, 0, p.x))
	p.content = ui.Between(container.NewCenter(question), p.y, nil)
	p.content.Hide()
	return p
}

func (p *prediction) show(result *analysis.Result, candidate *registry.Candidate) {
	p.result, p.fit = result, nil
	if candidate != nil && candidate.Fit != nil && candidate.Fit.Curve != nil {
		p.fit = candidate.Fit
	}
	ui.SetVisible(p.content, p.fit != nil)
	p.predict()
}

func (p *prediction) predict() {
	p.answer = ""
	switch {
	case p.fit == nil:
	case strings.TrimSpace(p.x.Text) == "" && len(p.result.Data.X) > 1:
		p.say("One for each x, with semicolons.", widget.LowImportance)
	case strings.TrimSpace(p.x.Text) == "":
		p.say("Type an x to read y.", widget.LowImportance)
	default:
		answer, err := p.evaluate()
		if err != nil {
			p.say(document.Sentence(err), widget.DangerImportance)
			return
		}
		p.answer = answer.String()
		p.say(p.answer, widget.MediumImportance)
	}
}

func (p *prediction) evaluate() (analysis.Prediction, error) {
	x, err := document.ParseRow(p.x.Text, p.result.Setup)
	if err != nil {
		return analysis.Prediction{}, err
	}
	return p.result.Predict(p.fit, x...)
}

func (p *prediction) say(text string, importance widget.Importance) {
	p.y.Importance = importance
	p.y.SetText(text)
}
