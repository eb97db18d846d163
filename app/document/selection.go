package document

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// mostPins keeps every curve on the plot in a colour of its own.
const mostPins = 4

// Selected is the id of the candidate that the user has selected, or "" to follow the winner.
func (d *Document) Selected() string { return d.selected }

// Select selects a candidate.
func (d *Document) Select(id string) {
	d.selected = id
	d.changed()
}

// Chosen is the selected candidate, or else the winner, or nil.
func (d *Document) Chosen() *registry.Candidate {
	if d.result == nil {
		return nil
	}
	if candidate := d.result.Candidate(d.selected); candidate != nil {
		return candidate
	}
	if rows := d.result.Standings.Rows; len(rows) > 0 {
		return rows[0].Candidate
	}
	return nil
}

// Pinned lists the ids of the candidates that stay on the plot.
func (d *Document) Pinned() []string { return d.pinned }

// TogglePin pins a candidate, or unpins it.
func (d *Document) TogglePin(id string) {
	gone := func(pin string) bool { return d.result.Pending == 0 && d.result.Candidate(pin) == nil }
	d.pinned = slices.DeleteFunc(d.pinned, gone)
	switch {
	case slices.Contains(d.pinned, id):
		d.unpin(id)
	case len(d.pinned) == mostPins:
		d.remark = "Four curves are pinned already. Unpin one first."
	default:
		d.pinned = append(d.pinned, id)
	}
	d.changed()
}

func (d *Document) unpin(id string) {
	d.pinned = slices.DeleteFunc(d.pinned, func(pin string) bool { return pin == id })
}

// Preview is the fit of a formula that is being typed, or nil.
func (d *Document) Preview() *registry.Candidate { return d.preview }

// SetPreview plots a fit that is not in the ranking. nil takes it away.
func (d *Document) SetPreview(preview *registry.Candidate) {
	if d.preview != preview {
		d.preview = preview
		d.changed()
	}
}
