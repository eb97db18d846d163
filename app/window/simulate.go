package window

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// simulationForm is what was last typed in the dialog, by the name of its field. A parameter's name has = after it.
type simulationForm map[string]string

func firstSimulation() simulationForm {
	return simulationForm{
		"Source": "a*sin(b*x)+c", "a =": "2", "b =": "1.5", "c =": "1",
		"x from": "0", "x to": "10", "Noise (standard deviation)": "0.5", "Size": "100", "Seed": "1",
	}
}

// mostSimulated is as many parameters as the dialog has room for.
const mostSimulated = 64

func (w *Window) askSimulation() {
	d, form := w.newDialog("Simulate data"), w.simulation
	entry := func(name string) *field {
		f := d.field(form[name], "")
		f.OnChanged = func(text string) { form[name] = text }
		return f
	}
	model, values := entry("Source"), container.NewGridWithColumns(3)
	curve := container.NewGridWithColumns(3)
	for _, name := range []string{"x from", "x to", "Noise (standard deviation)"} {
		curve.Add(labelled(name, entry(name)))
	}
	var source *analysis.Source
	model.OnChanged = func(text string) {
		form["Source"] = text
		var err error
		if source, err = analysis.NewSource(w.registry, text); err == nil && len(source.Parameters) > mostSimulated {
			source, err = nil, fmt.Errorf("%s has more than %d parameters; pith simulate takes any number", text, mostSimulated)
		}
		if d.fail(err) {
			return
		}
		values.RemoveAll()
		for _, name := range source.Parameters {
			if _, known := form[name+" ="]; !known {
				form[name+" ="] = either(source.Info.Kind == registry.KindCurve, "1", "0.5")
			}
			values.Add(labelled(name, entry(name+" =")))
		}
		setVisible(curve, source.Info.Kind == registry.KindCurve)
		d.fit()
	}
	content := column(8,
		labelled("Source: a formula, a curve of the catalogue, bernoulli or markov:K", model), capped(160, values), curve,
		container.NewGridWithColumns(3, labelled("Size", entry("Size")), labelled("Seed", entry("Seed")), layout.NewSpacer()))
	d.show(560, 0, content, d.cancel(), action{"Simulate and rank", func() {
		if source == nil {
			return
		}
		simulation, err := form.simulation(source)
		if d.fail(err) {
			return
		}
		start(w.work, &d.lane, func(context.Context) (analysis.Setup, error) { return simulation.Setup() }, func(setup analysis.Setup, err error) {
			if !d.fail(err) {
				d.close()
				w.unlessUnsaved(func() { w.adopt(newDocument(setup.Table.Name, setup, nil)) })
			}
		})
	}})
	model.OnChanged(model.Text)
	w.Canvas().Focus(model)
}

func (form simulationForm) simulation(source *analysis.Source) (s analysis.Simulation, err error) {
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
		s.Range, s.Noise = analysis.Range{Low: number("x from"), High: number("x to")}, number("Noise (standard deviation)")
	}
	size := number("Size")
	if s.N = int(min(size, 1e9)); err != nil {
		return s, err
	} else if float64(s.N) != min(size, 1e9) {
		return s, fmt.Errorf("the size must be a whole number, not %g", size)
	}
	if s.Seed, err = strconv.ParseUint(strings.TrimSpace(form["Seed"]), 10, 64); err != nil {
		return s, fmt.Errorf("the seed must be a whole number from 0, not %q", form["Seed"])
	}
	return s, nil
}
