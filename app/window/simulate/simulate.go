// Package simulate is the dialog that makes up data.
package simulate

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/simulation"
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
		"x from": "0", "x to": "10", "Size of the noise": "0.5", "Size": "100", "Seed": "1",
		"Noise": registry.ConstantNoise, "Out of": "20",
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
	labelled := func(name string) fyne.CanvasObject { return ui.Labelled(name, entry(name)) }
	size, outOf := labelled("Size of the noise"), labelled("Out of")
	noise := form.noisePicker(desk.Registry(), func(model registry.NoiseModel) {
		ui.SetVisible(size, simulation.IsSized(model.Info()))
		ui.SetVisible(outOf, simulation.IsShare(model))
		curve.Refresh()
	})
	curve.Objects = []fyne.CanvasObject{labelled("x from"), labelled("x to"), layout.NewSpacer(), noise, size, outOf}
	var source *simulation.Source
	model.OnChanged = func(text string) {
		form["Source"] = text
		var err error
		source, err = newSource(desk.Registry(), text)
		if d.Fail(err) {
			return
		}
		values.RemoveAll()
		for j, name := range source.Parameters {
			if _, known := form[name+" ="]; !known {
				form[name+" ="] = prose.Number(source.Example(j), 3)
			}
			values.Add(ui.Labelled(name, entry(name+" =")))
		}
		ui.SetVisible(curve, source.Info.Kind == registry.KindCurve)
		d.Fit()
	}
	counts := container.NewGridWithColumns(3,
		ui.Labelled("Size", entry("Size")), ui.Labelled("Seed", entry("Seed")), layout.NewSpacer())
	content := ui.Column(8,
		ui.Labelled("Source: a formula, a mechanism, a model of the catalogue, dist:weibull, bernoulli or markov:K", model),
		ui.Capped(160, values), curve, counts)
	d.Show(560, 0, content, d.Cancel(), document.Action{Label: "Simulate and rank", Do: func() {
		if source == nil {
			return
		}
		asked, err := form.simulation(desk.Registry(), source)
		if d.Fail(err) {
			return
		}
		work.Start(d.Lane, func(context.Context) (analysis.Setup, error) {
			return asked.Setup()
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

// noisePicker offers the kinds of noise that can be made, and tells chosen of the first and of each change.
func (form Form) noisePicker(reg *registry.Registry, chosen func(registry.NoiseModel)) fyne.CanvasObject {
	var models []registry.NoiseModel
	var names []string
	for _, model := range reg.NoiseModels() {
		if _, ok := model.(registry.Simulator); ok {
			models, names = append(models, model), append(names, model.Info().Name)
		}
	}
	picker := ui.NewPicker(func(i int) {
		form["Noise"] = models[i].Info().ID
		chosen(models[i])
	})
	picker.Options = names
	last := func(model registry.NoiseModel) bool { return model.Info().ID == form["Noise"] }
	picker.SetSelectedIndex(slices.IndexFunc(models, last))
	return ui.Labelled("Noise", picker)
}

func newSource(reg *registry.Registry, model string) (*simulation.Source, error) {
	source, err := simulation.NewSource(reg, model)
	if err == nil && len(source.Parameters) > mostSimulated {
		return nil, fmt.Errorf("%s has more than %d parameters; pith simulate takes any number", model, mostSimulated)
	}
	return source, err
}

func (form Form) simulation(reg *registry.Registry, source *simulation.Source) (s simulation.Simulation, err error) {
	number := func(name string) float64 {
		v, fault := analysis.ParseX(form[name], nil)
		if fault != nil && err == nil {
			err = fmt.Errorf("%s: %w", strings.TrimSuffix(name, " ="), fault)
		}
		return v
	}
	s = simulation.Simulation{Source: source, Values: map[string]float64{}}
	for _, name := range source.Parameters {
		s.Values[name] = number(name + " =")
	}
	if source.Info.Kind == registry.KindCurve {
		s.Range = registry.Interval{Low: number("x from"), High: number("x to")}
		s.NoiseModel, _ = reg.NoiseModel(form["Noise"]) // a registry that lacks it gets constant noise
		if s.NoiseModel == nil || simulation.IsSized(s.NoiseModel.Info()) {
			s.Noise = number("Size of the noise")
		}
		if s.NoiseModel != nil && simulation.IsShare(s.NoiseModel) {
			s.OutOf = int(min(number("Out of"), 1e9))
		}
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
