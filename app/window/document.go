package window

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// reader reads a document's source again, with other options.
type reader func(context.Context, table.Options) (*table.Table, error)

// document is the open analysis, and the user's place in it.
type document struct {
	source string // the name of the data
	read   reader // nil if the source is not at hand, as for a saved analysis
	path   string // where it is saved, or ""
	origin string // the saved analysis that it was opened from, or ""

	history []*analysis.Setup // every state, for undo
	at      int               // the current one
	saved   *analysis.Setup   // the one that is safe in a file, if any
	score   string            // the code in use, which undo leaves alone

	result  *analysis.Result // nil if there is none yet, or the setup is at fault
	stale   bool             // result is that of an earlier setup
	verdict *analysis.Verdict
	fault   error    // why there is no result
	waiting []func() // to run when the ranking has ended

	view     chart.View // how it is first plotted
	selected string     // a candidate's id; "" follows the winner
	pinned   []string
	preview  *registry.Candidate // the fit of what is in the formula bar
}

// newDocument starts with nothing to save, since the source can be opened again.
func newDocument(source string, setup analysis.Setup, read reader) *document {
	return &document{source: source, read: read, history: []*analysis.Setup{&setup}, saved: &setup, score: setup.Score}
}

func (d *document) setup() analysis.Setup {
	setup := *d.history[d.at]
	setup.Score = d.score
	return setup
}

func (d *document) unsaved() bool { return d.saved != d.history[d.at] }

func (d *document) name() string {
	if d.path != "" {
		return filepath.Base(d.path)
	}
	return d.source
}

// inputs lists every file that any state was read from. No export may replace one.
func (d *document) inputs() []string {
	var inputs []string
	for _, setup := range d.history {
		inputs = append(inputs, setup.Inputs...)
	}
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

func (d *document) isCurve() bool { return !d.setup().Columns.Sequence }

// typed reports whether a candidate is one that the user added.
func (d *document) typed(id string) bool { return slices.Contains(d.setup().Candidates.Models, id) }

// chosen is the selected candidate, or else the winner, or nil.
func (d *document) chosen() *registry.Candidate {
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

// mostPins keeps every curve on the plot in a colour of its own.
const mostPins = 4

// change makes setup the current state, and ranks it.
func (w *Window) change(setup analysis.Setup) {
	d := w.doc
	d.history = append(d.history[:d.at+1], &setup)
	w.travel(1)
}

// changeCandidates is change for a setup that differs only in its candidates.
func (w *Window) changeCandidates(candidates analysis.Candidates) {
	setup := w.doc.setup()
	setup.Candidates = candidates
	w.change(setup)
}

// travel moves through the history: −1 is undo and 1 is redo.
func (w *Window) travel(steps int) {
	if d := w.doc; d != nil && d.at+steps >= 0 && d.at+steps < len(d.history) {
		d.at += steps
		w.lanes.read.stop()
		w.banner.clear()
		w.status.say("")
		w.rank()
	}
}

func (w *Window) choose(id string) {
	w.doc.selected = id
	w.showSelection()
}

func (w *Window) togglePin(id string) {
	d := w.doc
	d.pinned = slices.DeleteFunc(d.pinned, func(pin string) bool { return d.result.Pending == 0 && d.result.Candidate(pin) == nil })
	if at := slices.Index(d.pinned, id); at >= 0 {
		d.pinned = slices.Delete(d.pinned, at, at+1)
	} else if len(d.pinned) == mostPins {
		w.status.say("Four curves are pinned already. Unpin one first.")
	} else {
		d.pinned = append(d.pinned, id)
	}
	w.showSelection()
}

// toggleRow excludes a row of the table, or restores it.
func (w *Window) toggleRow(row int) {
	setup := w.doc.setup()
	_, excluded := slices.BinarySearch(setup.Excluded, int32(row))
	if x := setup.Columns.X; !excluded && setup.XRange != nil && len(x) > 0 && !setup.XRange.Holds(setup.Table.Columns[x[0]].Values[row]) {
		w.status.say("That point is outside the range of x, which the Data tab sets.")
		return
	}
	w.change(setup.Toggled(row))
}

func (w *Window) restrict(span *analysis.Range) {
	setup := w.doc.setup()
	setup.XRange = span
	w.change(setup)
}

// restoreAll brings back the excluded rows and the whole range of x.
func (w *Window) restoreAll() {
	if setup := w.doc.setup(); len(setup.Excluded) > 0 || setup.XRange != nil {
		setup.Excluded, setup.XRange = nil, nil
		w.change(setup)
	}
}
