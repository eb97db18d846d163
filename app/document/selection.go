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
	d.compare()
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

// Pinned has the ids of the candidates that stay on the plot, in the order of their colours. Some may be "".
func (d *Document) Pinned() []string { return d.pinned[:] }

// TogglePin pins a candidate, or unpins it.
func (d *Document) TogglePin(id string) {
	free := slices.IndexFunc(d.Pinned(), func(pin string) bool {
		return pin == "" || d.result.Pending == 0 && d.result.Candidate(pin) == nil
	})
	switch {
	case slices.Contains(d.Pinned(), id):
		d.repin(id, "")
	case d.State().Columns.Series:
		d.remark = "The colours stand for the series, so only one mechanism is plotted at a time."
	case d.State().Joint != nil:
		d.remark = "The colours stand for the groups. To pin curves, fit one group."
	case free < 0:
		d.remark = "Four curves are pinned already. Unpin one first."
	default:
		d.pinned[free] = id
		d.Plot.OneGroup = d.State().Group != nil // among groups, colours stand for the groups
	}
	d.changed()
}

// repin gives the pin of one candidate, if it has one, to another.
func (d *Document) repin(from, to string) {
	if at := slices.Index(d.Pinned(), from); at >= 0 && from != "" {
		d.pinned[at] = to
	}
}

// Preview is the fit of a formula that is being typed, or nil.
func (d *Document) Preview() *Trial { return d.preview }

// SetPreview plots a fit that is not in the ranking. nil takes it away.
func (d *Document) SetPreview(preview *Trial) {
	if d.preview != preview {
		d.preview = preview
		d.changed()
	}
}
