package document

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

// Constrain ranks a candidate with other bounds and fixed values, in place of any that the user gave it before.
func (d *Document) Constrain(info registry.Info, constraints []analysis.Constraint) error {
	model := d.result.Constrain(info, constraints)
	classes, err := d.Resolve(model)
	if err != nil {
		return err
	}
	replaced, models := "", d.State().Candidates.Models
	if at := slices.IndexFunc(models, func(other string) bool { return d.isOnly(other, info.ID) }); at >= 0 {
		replaced = models[at]
	}
	// The free curve would otherwise go on competing with the one that the user wants.
	setup := d.Setup()
	listed, _, _ := strings.Cut(info.ID, ";")
	if setup.Candidates = setup.Candidates.Without(replaced).With(model); info.Family != formula.Family {
		setup.Candidates = setup.Candidates.Switched(listed, model == listed)
	}
	d.repin(info.ID, classes[0].Info().ID)
	d.selected = classes[0].Info().ID
	d.Change(setup)
	return nil
}

// isOnly reports whether a model stands for one class, which has an id.
func (d *Document) isOnly(model, id string) bool {
	classes, _ := d.Resolve(model)
	return len(classes) == 1 && classes[0].Info().ID == id
}
