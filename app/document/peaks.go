package document

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/peaks"
)

// HasPeaks reports whether the chosen fit is one of peaks, which can be corrected.
func (d *Document) HasPeaks() bool {
	chosen := d.Chosen()
	return d.Current() != nil && chosen != nil && chosen.Fit != nil && peaks.Of(chosen.Fit) != nil
}

// PeakActions lists what can be done to the chosen fit's peaks at some x, which is known to within a resolution.
func (d *Document) PeakActions(x, resolution float64) []Action {
	if !d.HasPeaks() {
		return nil
	}
	x = leastsq.Round(x, resolution)
	places, here := peaks.Places(d.Chosen().Fit), prose.Number(x, 8)
	replace := func(from, to int, with ...peaks.Place) func() {
		return func() { d.placePeaks(slices.Replace(slices.Clone(places), from, to, with...)) }
	}
	actions := []Action{{"Add a peak at " + here, replace(0, 0, peaks.Place{X: x})}}
	if len(places) > 0 {
		near := slices.MinFunc(places, func(a, b peaks.Place) int { return cmp.Compare(math.Abs(a.X-x), math.Abs(b.X-x)) })
		i := slices.Index(places, near)
		name, toggled := "peak "+strconv.Itoa(i+1), replace(i, i+1, peaks.Place{X: near.X, Pinned: !near.Pinned})
		actions = append(actions, Action{"Remove " + name, replace(i, i+1)}, Action{"Pin " + name + " at " + here, replace(i, i+1, peaks.Place{X: x, Pinned: true})})
		if near.Pinned {
			actions = append(actions, Action{"Unpin " + name, toggled})
		} else {
			actions = append(actions, Action{"Pin " + name + " where it is", toggled})
		}
	}
	if id := d.Chosen().Info.ID; strings.Contains(id, ";") {
		actions = append(actions, Action{"Let Pith find the peaks", func() { d.AddModel(peaksName(id), peaksName(id), id) }})
	}
	return actions
}

// peaksName is the id of a class of peaks, less its number or its places.
func peaksName(id string) string { return id[:strings.IndexAny(id+";", ":;")] }

func (d *Document) placePeaks(places []peaks.Place) {
	id := d.Chosen().Info.ID
	model := peaks.Placed(peaksName(id), places)
	if len(places) == 0 {
		model += ":0"
	}
	if _, err := d.Resolve(model); err != nil {
		d.Fail(err)
		return
	}
	d.AddModel(model, model, id)
}
