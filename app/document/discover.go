package document

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
)

// longer is how many times the effort of a search exceeds that of the one before, on the same columns.
const longer = 4

// search is the latest search for a formula.
type search struct {
	effort   float64
	leader   string        // the id of the row that led when it began
	stop     chan struct{} // nil once it is closed
	progress analysis.SearchProgress
}

// Searching reports whether a formula is being searched for.
func (d *Document) Searching() bool { return d.searching.Busy() }

// Searched reports whether the ranking has what a search found, so that another would be a longer one.
func (d *Document) Searched() bool { return d.result != nil && d.result.Searched() }

// Found reports whether a candidate is one that a search has added.
func (d *Document) Found(id string) bool {
	if d.result == nil {
		return false
	}
	candidate := d.result.Candidate(id)
	return candidate != nil && candidate.Info.Family == analysis.FoundFamily
}

// Discover searches for a better formula. Each that it finds is shown at once, and the last is one change to undo.
// Any other change abandons the search.
func (d *Document) Discover() {
	if d.State().Joint != nil {
		d.Fail(errors.New("a formula is discovered for one curve; choose one group under Fit, above the plot"))
		return
	}
	if d.Searching() || d.fault != nil {
		return
	}
	effort := 1.0
	if d.Searched() {
		effort = min(longer*max(1, d.search.effort), analysis.MostEffort)
	}
	reg, setup, previous, stop := d.Registry(), d.Setup(), d.result, make(chan struct{})
	d.search = search{effort: effort, leader: leaderOf(previous), stop: stop}
	d.selected, d.notice, d.remark = "", nil, ""
	d.ranking.Stop() // the search begins by finishing it
	work.Start(d.searching, func(ctx context.Context) (*analysis.Result, error) {
		result, err := analysis.Rank(ctx, reg, setup, previous, nil)
		if err != nil {
			return nil, err
		}
		var latest, best atomic.Pointer[analysis.SearchProgress]
		relaying, done := context.WithCancel(ctx)
		defer done()
		go d.relaySearch(relaying, &latest, &best)
		return analysis.Discover(ctx, reg, result, analysis.Search{
			Effort: effort, Stop: stop,
			Progress: func(progress analysis.SearchProgress) {
				if latest.Store(&progress); progress.Better != nil {
					best.Store(&progress)
				}
			},
		})
	}, d.searchEnded)
	d.changed()
}

// relaySearch hands the progress of a search to the UI goroutine, at intervals, until ctx ends.
func (d *Document) relaySearch(ctx context.Context, latest, best *atomic.Pointer[analysis.SearchProgress]) {
	for work.Pause(ctx, refreshInterval) == nil {
		if progress := latest.Swap(nil); progress != nil {
			d.searching.Post(ctx, func() {
				d.search.progress = *progress
				d.changed()
			})
		}
		if progress := best.Swap(nil); progress != nil {
			if better, err := progress.Better(ctx); err == nil { // the search itself reports any fault
				d.searching.Post(ctx, func() { d.take(better) })
			}
		}
	}
}

func (d *Document) searchEnded(result *analysis.Result, err error) {
	if err != nil {
		d.Rank()
		d.Fail(err)
		return
	}
	setup := d.Setup()
	setup.Candidates, d.result = result.Setup.Candidates, result
	d.Change(setup)
	if leader := leaderOf(result); leader != d.search.leader && d.Found(leader) {
		d.Say("The search found a better formula.")
	} else {
		d.Say("The search found nothing better.")
	}
}

// leaderOf is the id of a result's first row, or "" if there is none.
func leaderOf(result *analysis.Result) string {
	if result == nil || len(result.Standings.Rows) == 0 {
		return ""
	}
	return result.Standings.Rows[0].Info.ID
}

// stopSearch ends the search with the best that it has.
func (d *Document) stopSearch() {
	if d.search.stop != nil {
		close(d.search.stop)
		d.search.stop = nil
	}
}
