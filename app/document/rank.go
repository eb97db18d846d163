package document

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/registry/contest"
)

const (
	// refreshInterval spaces the updates of a running ranking. One that ends sooner replaces the last with no flicker.
	refreshInterval = 200 * time.Millisecond
	// firstRefresh is the wait when there is no earlier ranking to look at.
	firstRefresh = 25 * time.Millisecond
)

// Result is the latest ranking, whole or in part. Just after a change it is still that of the state before.
// It is nil if there is none yet, or there is a [Document.Fault].
func (d *Document) Result() *analysis.Result { return d.result }

// Current is the result if it is that of the current state, and otherwise nil.
func (d *Document) Current() *analysis.Result {
	if d.stale {
		return nil
	}
	return d.result
}

// Stale reports whether the result, or the verdict on it, is that of the state before.
func (d *Document) Stale() bool {
	return d.result != nil && (d.stale || d.verdict != nil && d.judging.Busy())
}

// Verdict is nil until a whole ranking has been judged.
func (d *Document) Verdict() *report.Verdict { return d.verdict }

// Fault says why the current state cannot be ranked, or is nil.
func (d *Document) Fault() error { return d.fault }

// Stopped reports whether the ranking was cancelled before its end.
func (d *Document) Stopped() bool {
	unfinished := d.stale || d.result != nil && d.result.Pending > 0
	return unfinished && !d.ranking.Busy() && !d.Searching()
}

// Rank ranks the current state, using again whatever fits still hold. It also resumes a ranking that was stopped.
func (d *Document) Rank() {
	reg, setup, previous := d.Registry(), d.Setup(), d.result
	d.stale, d.fault = true, nil
	d.judging.Stop()
	d.searching.Stop()
	d.stopComparing()
	delay := refreshInterval
	if previous == nil {
		delay = firstRefresh
	}
	work.Start(d.ranking, func(ctx context.Context) (*analysis.Result, error) {
		var latest atomic.Pointer[analysis.Progress]
		relaying, stop := context.WithCancel(ctx)
		defer stop()
		go d.relay(relaying, delay, &latest)
		return analysis.Rank(ctx, reg, setup, previous, func(progress analysis.Progress) { latest.Store(&progress) })
	}, d.rankingEnded)
	d.changed()
}

// relay hands the latest step of a running ranking to the UI goroutine, at intervals, until ctx ends.
func (d *Document) relay(ctx context.Context, delay time.Duration, latest *atomic.Pointer[analysis.Progress]) {
	for ; work.Pause(ctx, delay) == nil; delay = refreshInterval {
		if progress := latest.Swap(nil); progress != nil {
			partial := progress.Partial()
			d.ranking.Post(ctx, func() {
				if d.result == nil || len(partial.Ranking.Candidates) > 0 { // the last ranking, faded, is better than an empty one
					d.take(partial)
				}
			})
		}
	}
}

func (d *Document) rankingEnded(result *analysis.Result, err error) {
	if err != nil {
		d.waiting, d.desk.leave = nil, nil
		d.failed(err)
		return
	}
	d.take(result)
	d.release()
}

func (d *Document) fitting() bool { return d.ranking.Busy() || d.comparing.Busy() || d.Searching() }

// release runs what was waiting for the fits, if they have all ended.
func (d *Document) release() {
	if d.fitting() {
		return
	}
	waiting := d.waiting
	d.waiting = nil
	for _, next := range waiting {
		next()
	}
}

// take takes in a result, whole or in part.
func (d *Document) take(result *analysis.Result) {
	if d.score != "" && d.score != result.Standings.Score {
		result = result.By(d.score)
	}
	if d.result == nil || d.result.Rows != result.Rows {
		d.preview = nil
	}
	d.result, d.stale = result, false
	d.suitAxes(result)
	d.judge()
	d.compare()
	d.changed()
}

// judge finds the verdict, which has to go through the residuals.
func (d *Document) judge() {
	result := d.result
	if result.Pending > 0 {
		d.judging.Stop()
		d.verdict = nil
		return
	}
	work.Start(d.judging, func(context.Context) (report.Verdict, error) {
		return report.VerdictOf(result), nil
	}, func(verdict report.Verdict, err error) {
		if err != nil {
			verdict.Text = Sentence(err)
		}
		d.verdict = &verdict
		d.changed()
	})
}

// failed says why the state cannot be ranked, with the ways out.
func (d *Document) failed(err error) {
	d.result, d.verdict, d.preview, d.comparison = nil, nil, nil, nil
	d.stale, d.fault = false, err
	if d.Filling() {
		d.changed()
		return
	}
	if errors.Is(err, wells.ErrNoLayout) {
		d.offerLayout(err)
		return
	}
	if ambiguity, ok := errors.AsType[*table.AmbiguityError](err); ok && d.CanReread() {
		d.Ask(err, readings(ambiguity, d.State().Options, d.Reread)...)
		return
	}
	var actions []Action
	if d.CanUndo() {
		actions = append(actions, Action{"Undo", d.Undo})
	}
	if model, ok := errors.AsType[*analysis.ModelError](err); ok {
		actions = append(actions, Action{"Remove the formula", func() { d.RemoveModel(model.Model) }})
	}
	if _, ok := errors.AsType[*contest.NoiseError](err); ok {
		actions = append(actions, Action{"Let Pith choose the noise", func() { d.SetNoise("") }})
	}
	d.Fail(err, actions...)
}

// SetNoise names the noise model to fit under. "" leaves it to the bits.
func (d *Document) SetNoise(id string) {
	if setup := d.Setup(); setup.Noise != id {
		if result := d.Current(); result != nil && result.Labelled.Subjects != nil { // a noise that is named would end the search for them
			setup.Subjects = analysis.SeekSubjects
		}
		setup.Noise = id
		d.Change(setup)
	}
}

// SetSubjects leaves the subjects to the bits, or has none. Either way no column keeps that role.
func (d *Document) SetSubjects(choice analysis.Subjects) {
	setup := d.Setup()
	setup.Subjects, setup.Columns = choice, setup.Columns.With(table.Subject, table.None)
	d.Change(setup)
}

// SetScore orders the ranking by another code, which needs no new fit.
func (d *Document) SetScore(id string) {
	d.score = id
	if d.result != nil {
		d.result = d.result.By(id)
		d.judge()
		d.compare()
	}
	d.changed()
}

func (d *Document) stopRanking() {
	d.ranking.Stop()
	if d.comparing.Busy() {
		d.stopComparing()
		d.comparison = nil
	}
	if len(d.waiting) > 0 {
		d.waiting, d.desk.leave = nil, nil
		d.Fail(errors.New("nothing was written, because the ranking was stopped"))
	}
}

// whenRanked runs next once the current state has been ranked in full, resuming the ranking if need be.
func (d *Document) whenRanked(next func()) {
	if d.Stopped() {
		d.Rank()
	}
	d.compare()
	switch {
	case d.fitting():
		d.waiting = append(d.waiting, next)
		d.Say("The file will be written when the ranking ends.")
	case d.result == nil:
		d.failed(d.fault)
	default:
		next()
	}
}
