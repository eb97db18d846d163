// Package simulate is the dialog that makes up data.
package simulate

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// Form is what was last typed in the dialog, by the name of its field.
// A parameter's name has = after it.
type Form map[string]string

// NewForm is the form as it is first shown.
func NewForm() Form {
	return Form{
		"Source": "a*sin(b*x)+c", "a =": "2", "b =": "1.5", "c =": "1",
		"x from": "0", "x to": "10", "Noise (standard deviation)": "0.5", "Size": "100", "Seed": "1",
	}
}

// mostSimulated is as many parameters as the dialog has room for.
const mostSimulated = 64

// Ask opens the dialog, and puts the data that it makes on the desk.
func (form Form) Ask(dialogs *dialog.Stack, desk *document.Desk) {
	d := dialogs.New("Simulate data")
	entry := func(name string) *ui.Field {
		f := d.Field(form[name], "")
		f.OnChanged = func(text string) { form[name] = text }
		return f
	}
	model, values := entry("Source"), container.NewGridWithColumns(3)
	curve := container.NewGridWithColumns(3)
	for _, name := range []string{"x from", "x to", "Noise (standard deviation)"} {
		curve.Add(ui.Labelled(name, entry(name)))
	}
	var source *analysis.Source
	model.OnChanged = func(text string) {
		form["Source"] = text
		var err error
		source, err = newSource(desk.Registry(), text)
		if d.Fail(err) {
			return
		}
		values.RemoveAll()
		for _, name := range source.Parameters {
			if _, known := form[name+" ="]; !known {
				form[name+" ="] = ui.Either(source.Info.Kind == registry.KindCurve, "1", "0.5")
			}
			values.Add(ui.Labelled(name, entry(name+" =")))
		}
		ui.SetVisible(curve, source.Info.Kind == registry.KindCurve)
		d.Fit()
	}
	counts := container.NewGridWithColumns(3,
		ui.Labelled("Size", entry("Size")), ui.Labelled("Seed", entry("Seed")), layout.NewSpacer())
	content := ui.Column(8,
		ui.Labelled("Source: a formula, a curve of the catalogue, bernoulli or markov:K", model),
		ui.Capped(160, values), curve, counts)
	d.Show(560, 0, content, d.Cancel(), document.Action{Label: "Simulate and rank", Do: func() {
		if source == nil {
			return
		}
		simulation, err := form.simulation(source)
		if d.Fail(err) {
			return
		}
		work.Start(d.Lane, func(context.Context) (analysis.Setup, error) {
			return simulation.Setup()
		}, func(setup analysis.Setup, err error) {
			if !d.Fail(err) {
				d.Close()
				desk.OpenSetup(setup)
			}
		})
	}})
	model.OnChanged(model.Text)
	dialogs.Canvas.Focus(model)
}

func newSource(reg *registry.Registry, model string) (*analysis.Source, error) {
	source, err := analysis.NewSource(reg, model)
	if err == nil && len(source.Parameters) > mostSimulated {
		return nil, fmt.Errorf("%s has more than %d parameters; pith simulate takes any number", model, mostSimulated)
	}
	return source, err
}

func (form Form) simulation(source *analysis.Source) (s analysis.Simulation, err error) {
	number := func(name string) float64 {
		v, fault := analysis.ParseX(form[name], nil)
		if fault != nil && err == nil {
			err = fmt.Errorf("%s: %w", strings.TrimSuffix(name, " ="), fault)
		}
		return v
	}
	s = analysis.Simulation{Source: source, Values: map[string]float64{}}
	for _, name := range source.Parameters {
		s.Values[name] = number(name + " =")
	}
	if source.Info.Kind == registry.KindCurve {
		s.Range = analysis.Range{Low: number("x from"), High: number("x to")}
		s.Noise = number("Noise (standard deviation)")
	}
	size := number("Size")
	if err != nil {
		return s, err
	}
	s.N = int(min(size, 1e9))
	if float64(s.N) != min(size, 1e9) {
		return s, fmt.Errorf("the size must be a whole number, not %g", size)
	}
	if s.Seed, err = strconv.ParseUint(strings.TrimSpace(form["Seed"]), 10, 64); err != nil {
		return s, fmt.Errorf("the seed must be a whole number from 0, not %q", form["Seed"])
	}
	return s, nil
}
