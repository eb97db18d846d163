// Package document holds what a window shows: the open project, its analyses with their undo histories, and the work that is running.
//
// A [Desk] has a [Document] for each analysis, and shows one of them. Both belong to the UI goroutine, run anything slow
// in a [work.Lane], and call [Hooks.Changed] when there is something new to show. Neither knows any widget.
package document

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/registry"
)

// Hooks is what a desk needs of whatever shows it.
type Hooks struct {
	Changed func()               // there is something new to show
	Confirm func(proceed func()) // asks what to do with unsaved work, and calls proceed if it may go
	LayOut  func()               // shows the plate of the document, for its wells to be marked
	Used    func(path string)    // a file was opened or saved
	Missing func(path string)    // a file to open is not there
	Asking  func() bool          // a dialog is open, whose work a turn to another document would lose; it may be nil
}

// Desk is the open project, and the files that are being opened and written.
type Desk struct {
	*Messages // those of the document that is shown

	shop     *work.Shop
	registry *registry.Registry
	hooks    Hooks
	folder
	doc *Document // the one that is shown

	opening     *work.Lane
	openingName string
	queue       []source // to open after that one

	writes    []*work.Lane
	lastWrite chan struct{} // closed when the latest write has ended
	leave     func()        // to call once nothing is left to write, or nil

	showing, showAgain bool
}

// NewDesk makes a desk with nothing open.
func NewDesk(shop *work.Shop, reg *registry.Registry, hooks Hooks) *Desk {
	desk := &Desk{shop: shop, registry: reg, hooks: hooks, opening: shop.Lane(context.Background())}
	desk.Messages = &Messages{changed: desk.changed}
	return desk
}

// Document is the one that is shown, or nil.
func (desk *Desk) Document() *Document { return desk.doc }

// Registry has the classes on offer. Saving a formula to the user's pack replaces it.
func (desk *Desk) Registry() *registry.Registry { return desk.registry }

// changed never calls the hook from within itself, so a panel may change the document while it shows it.
func (desk *Desk) changed() {
	desk.showAgain = true
	if desk.showing {
		return
	}
	desk.showing = true
	for desk.showAgain {
		desk.showAgain = false
		desk.hooks.Changed()
	}
	desk.showing = false
}

// UnlessUnsaved runs next at once, or when the user has saved or given up the changes to the project.
func (desk *Desk) UnlessUnsaved(next func()) {
	if desk.Unsaved() {
		desk.hooks.Confirm(next)
		return
	}
	next()
}

// Close closes the project, once its changes are safe.
func (desk *Desk) Close() { desk.UnlessUnsaved(func() { desk.replace(folder{}, nil) }) }

// Stop ends all work but the writing of files.
func (desk *Desk) Stop() {
	desk.stopOpening()
	for _, d := range desk.docs {
		d.close()
	}
}

func (desk *Desk) stopOpening() {
	desk.opening.Stop()
	desk.queue = nil
}

// waiting reports whether an export waits for a ranking.
func (desk *Desk) waiting() bool {
	return slices.ContainsFunc(desk.docs, func(d *Document) bool { return len(d.waiting) > 0 })
}

// Leave calls quit once every file is written and the project's changes are safe.
func (desk *Desk) Leave(quit func()) {
	desk.leave = nil
	if len(desk.writes) > 0 || desk.waiting() {
		desk.leave = quit
		desk.Say("Pith will close when the file has been written.")
		return
	}
	desk.UnlessUnsaved(func() {
		desk.Stop()
		quit()
	})
}

// Cancel stops the writing or opening of a file, or else the search or the ranking. The rows so far stay.
func (desk *Desk) Cancel() {
	switch {
	case len(desk.writes) > 0:
		for _, lane := range desk.writes {
			lane.Stop()
		}
		desk.writes, desk.leave = nil, nil
		desk.Say("Writing was cancelled.")
	case desk.opening.Busy():
		desk.stopOpening()
	case desk.doc != nil && desk.doc.Searching():
		desk.doc.stopSearch()
	case desk.doc != nil:
		desk.doc.stopRanking()
	}
	desk.changed()
}

// Activity is the slow work that is going on.
type Activity struct {
	Writing   bool
	Opening   string // the name of what is being opened, or ""
	Reading   bool   // more is being read for the open document
	Ranking   bool
	Refitting bool // the ranking has gone on to another noise, and counts again
	Comparing bool // the other groups are being fitted
	Searching bool
	Search    analysis.SearchProgress
	Stopped   bool // the ranking was cancelled before its end

	Done, Total int // candidates; 0 until the ranking has counted them
}

// Activity says what is going on.
func (desk *Desk) Activity() Activity {
	activity := Activity{Writing: len(desk.writes) > 0}
	if desk.opening.Busy() {
		activity.Opening = desk.openingName
	}
	d := desk.doc
	if d == nil {
		return activity
	}
	activity.Reading, activity.Ranking, activity.Stopped = d.reading.Busy(), d.ranking.Busy(), d.Stopped()
	activity.Comparing, activity.Searching, activity.Search = d.comparing.Busy(), d.Searching(), d.search.progress
	if result := d.Current(); result != nil && len(result.Ranking.Candidates) > 0 {
		activity.Done = len(result.Ranking.Candidates)
		activity.Total = activity.Done + result.Pending
		if result.Refitted > 0 {
			activity.Done, activity.Refitting = result.Refitted, true
		}
	}
	return activity
}
