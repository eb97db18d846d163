package details

import (
	"strings"

	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/pack"
)

// askKeep saves a typed or found formula to the user's own pack, so that it competes from now on.
func (p *Panel) askKeep(model string) {
	var text string
	var parameters []string
	if typed := p.doc.Mechanism(model); typed != nil {
		text, parameters = typed.Text(), typed.Names()
	} else {
		typed := p.doc.Formula(p.doc.Editable(model))
		text, parameters = typed.Info().Formula, typed.Parameters()
	}
	d := p.dialogs.New("Save to my pack")
	name, about := d.Field("", "such as Cooling law"), d.Field("", "Optional")
	meanings, fields := container.NewGridWithColumns(2), map[string]*ui.Field{}
	for _, parameter := range parameters {
		fields[parameter] = d.Field("", "Optional")
		meanings.Add(ui.Labelled("What "+parameter+" means", fields[parameter]))
	}
	save := func() {
		entry := pack.Entry{
			Name: strings.TrimSpace(name.Text), About: strings.TrimSpace(about.Text),
			Formula: text, Parameters: map[string]string{},
		}
		for parameter, field := range fields {
			if meaning := strings.TrimSpace(field.Text); meaning != "" {
				entry.Parameters[parameter] = meaning
			}
		}
		if !d.Fail(p.doc.Keep(model, entry)) {
			d.Close()
		}
	}
	content := ui.Column(8,
		ui.NewCaption(text).Faint().Cut(),
		ui.Labelled("Name", name), ui.Labelled("Where it arises", about), ui.Capped(170, meanings),
		ui.NewCaption(ui.Either(p.doc.Mechanism(model) == nil, "It will compete in every ranking", "It will compete when it is named")+", here and on the command line.").Small().Faint())
	d.Show(520, 0, content, d.Cancel(), document.Action{Label: "Save", Do: save})
	p.dialogs.Canvas.Focus(name)
}
