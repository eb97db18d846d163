package document

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
)

// Sharing is what the user says of a parameter of groups that are fitted together.
type Sharing int

// The things to say.
const (
	ByTheBits Sharing = iota
	Shared
	Separate
)

// Share says whether the groups have one value of a parameter.
func (d *Document) Share(parameter string, sharing Sharing) {
	setup := d.Setup()
	if setup.Joint == nil {
		return
	}
	names := func(old []string, with bool) []string {
		others := slices.DeleteFunc(slices.Clone(old), func(name string) bool { return name == parameter })
		if with {
			return append(others, parameter)
		}
		return others
	}
	old, next := setup.Joint.Sharing, &analysis.Joint{Column: setup.Joint.Column}
	next.Sharing.Shared = names(old.Shared, sharing == Shared)
	next.Sharing.Separate = names(old.Separate, sharing == Separate)
	next.Sharing.Exactly = old.Exactly && sharing != ByTheBits
	if chosen := d.Chosen(); chosen != nil {
		d.selected = chosen.Info.ID // the switch was this model's, so it stays in view
	}
	setup.Joint = next
	d.Change(setup)
}
