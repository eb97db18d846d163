// Package document holds what a window shows: the open analysis, its undo history, and the work that is running.
//
// A [Desk] has at most one open [Document], and outlasts it. Both belong to the UI goroutine, run anything slow
// in a [work.Lane], and call [Hooks.Changed] when there is something new to show. Neither knows any widget.
package document

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/registry"
)

// Hooks is what a desk needs of whatever shows it.
type Hooks struct {
	Changed func()               // there is something new to show
	Confirm func(proceed func()) // asks what to do with unsaved work, and calls proceed if it may go
	Used    func(path string)    // a file was opened or saved
	Missing func(path string)    // a file to open is not there
}

// Desk is the open document, and the files that are being opened and written.
type Desk struct {
	*Messages

	shop     *work.Shop
	registry *registry.Registry
	hooks    Hooks
	doc      *Document

	opening     *work.Lane
	openingName string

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

// Document is the open document, or nil.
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

// UnlessUnsaved runs next at once, or when the user has saved or given up the changes to the document.
func (desk *Desk) UnlessUnsaved(next func()) {
	if desk.doc != nil && desk.doc.Unsaved() {
		desk.hooks.Confirm(next)
		return
	}
	next()
}

// adopt makes d, which may be nil, the open document.
func (desk *Desk) adopt(d *Document) {
	old := desk.doc
	desk.Stop()
	desk.doc, desk.leave, desk.remark = d, nil, ""
	if old != nil || desk.notice != nil && !desk.notice.lasting {
		desk.notice = nil
	}
	if old != nil && len(old.waiting) > 0 {
		desk.notice = &Notice{Err: errors.New("nothing was written, because the ranking had not ended")}
	}
	if d == nil {
		desk.changed()
		return
	}
	d.desk, d.Messages = desk, desk.Messages
	d.ctx, d.close = context.WithCancel(context.Background())
	for _, lane := range []**work.Lane{&d.ranking, &d.judging, &d.reading, &d.comparing, &d.searching} {
		*lane = d.Lane()
	}
	caveats := d.State().Caveats
	if opened := d.result; opened != nil && opened.Pending == 0 {
		caveats = slices.Concat(opened.Absent, caveats)
		d.take(opened) // as it was saved, though it may lack a newer class or have one that is not installed
	} else {
		d.Rank()
	}
	if caveats != nil {
		d.Ask(errors.New(strings.Join(caveats, " ")))
	}
	if d.CanReread() && desk.notice == nil {
		d.offerReplicates()
	}
}

// Close closes the document, once its changes are safe.
func (desk *Desk) Close() { desk.UnlessUnsaved(func() { desk.adopt(nil) }) }

// Stop ends all work but the writing of files.
func (desk *Desk) Stop() {
	desk.opening.Stop()
	if desk.doc != nil {
		desk.doc.close()
	}
}

// Leave calls quit once every file is written and the document's changes are safe.
func (desk *Desk) Leave(quit func()) {
	desk.leave = nil
	if len(desk.writes) > 0 || desk.doc != nil && len(desk.doc.waiting) > 0 {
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
		desk.opening.Stop()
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
	if result := d.Current(); result != nil {
		activity.Done = len(result.Ranking.Candidates)
		activity.Total = activity.Done + result.Pending
		if result.Refitted > 0 {
			activity.Done, activity.Refitting = result.Refitted, true
		}
	}
	return activity
}
