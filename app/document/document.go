package document

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/registry"
)

// Document is an open analysis, and the user's place in it.
type Document struct {
	*Messages

	// Plot is how the result is plotted. Undo leaves it alone.
	Plot Plot

	desk  *Desk
	ctx   context.Context // ends when the document is closed
	close context.CancelFunc

	label string // in the project's list
	read  reader // nil if the source is not at hand, as for a saved analysis

	history                   []*analysis.Setup // every state, for undo
	at                        int               // the current one
	saved                     *analysis.Setup   // the one that is safe in a file, if any
	score                     string            // the code in use, which undo leaves alone
	groupings                 []Grouping        // every one that a state has used
	style                     Style
	retouches, savedRetouches int // counts of the changes to the figure

	ranking, judging, reading, comparing, searching *work.Lane
	search                                          search

	result     *analysis.Result // nil if there is none yet, or the setup is at fault
	suited     *analysis.Setup  // what the scales of the axes were last chosen for
	stale      bool             // result is that of an earlier setup
	verdict    *report.Verdict
	comparison *Comparison
	compared   comparisonKey // what the latest comparison, ready or not, is of
	fault      error         // why there is no result
	waiting    []func()      // to run when the ranking has ended

	selected string           // a candidate's id; "" follows the winner
	pinned   [mostPins]string // ids, each keeping its place and so its colour
	marked   *marks
	preview  *Trial

	offer *Notice // the latest question about columns of readings that are not fitted
	typed []int   // those columns
}

// newDocument starts with nothing to save, since the source can be opened again.
func newDocument(label string, setup analysis.Setup, read reader) *Document {
	return &Document{label: label, read: read, history: []*analysis.Setup{&setup}, saved: &setup, score: setup.Score}
}

// Lane makes a lane for a panel's own work, which ends when the document is closed.
func (d *Document) Lane() *work.Lane { return d.desk.shop.Lane(d.ctx) }

// Closed reports whether the document has left the desk.
func (d *Document) Closed() bool { return d.ctx.Err() != nil }

// Registry has the classes on offer.
func (d *Document) Registry() *registry.Registry { return d.desk.registry }

// Name is the label, or that of the saved file if the document is alone in it.
func (d *Document) Name() string {
	if len(d.desk.docs) == 1 {
		return d.desk.Name()
	}
	return d.label
}

// Title is the name, with that of the group that is ranked.
func (d *Document) Title() string {
	if group := d.State().Group; group != nil {
		return d.Name() + ", " + GroupName(group)
	}
	return d.Name()
}

// Setup is a copy of the current state, to read or to change and pass to [Document.Change].
func (d *Document) Setup() analysis.Setup {
	setup := *d.State()
	setup.Score, setup.Bars = d.score, d.style.Bars
	setup.Columns.Sample = d.IsSample() // a change that settles the kind keeps the one that is shown
	return setup
}

// State is the current state itself. It never changes, so the pointer tells a panel whether it is up to date.
func (d *Document) State() *analysis.Setup { return d.history[d.at] }

// Kind is what the data are taken for. For a lone column that is what the bits have decided.
func (d *Document) Kind() registry.Kind {
	setup := d.State()
	isSample := setup.Columns.Sample
	if d.result != nil && setup.LeavesKindOpen() {
		isSample = d.result.IsSample()
	}
	switch {
	case setup.Columns.Sequence:
		return registry.KindSequence
	case isSample:
		return registry.KindSample
	}
	return registry.KindCurve
}

// IsCurve reports whether the data are points of y against x.
func (d *Document) IsCurve() bool { return d.Kind() == registry.KindCurve }

// IsSample reports whether the data are values whose distribution is sought.
func (d *Document) IsSample() bool { return d.Kind() == registry.KindSample }

// HasRows reports whether the data are rows of numbers, and not a sequence.
func (d *Document) HasRows() bool { return d.Kind() != registry.KindSequence }

// Unsaved reports whether closing the document would lose work.
func (d *Document) Unsaved() bool { return d.saved != d.State() || d.savedRetouches != d.retouches }

// Change makes setup the current state, and ranks it.
func (d *Document) Change(setup analysis.Setup) {
	if now := d.State(); d.IsSample() && setup.Table == now.Table && setup.Columns.Y == now.Columns.Y {
		setup.Columns.Lone = false // to work on a sample is to accept that it is one
	}
	d.history = append(d.history[:d.at+1], &setup)
	d.Redo()
}

// CanUndo reports whether there is an earlier state.
func (d *Document) CanUndo() bool { return d.at > 0 }

// Undo goes back to the state before, if there is one.
func (d *Document) Undo() { d.travel(d.at - 1) }

// Redo goes forward to the state that was undone, if there is one.
func (d *Document) Redo() { d.travel(d.at + 1) }

func (d *Document) travel(to int) {
	if to < 0 || to >= len(d.history) {
		return
	}
	before := d.State()
	d.at, d.marked = to, nil
	if now := d.State(); now.Table != before.Table || !slices.Equal(now.Excluded, before.Excluded) {
		d.warnCopies()
	}
	d.reading.Stop()
	d.notice, d.remark = nil, ""
	d.Rank()
}
