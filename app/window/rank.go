package window

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

// refreshInterval spaces the updates of a running ranking. One that ends sooner replaces the last with no flicker.
const refreshInterval = 200 * time.Millisecond

// rank ranks the current setup, using again whatever fits still hold.
func (w *Window) rank() {
	d, reg := w.doc, w.registry
	setup, previous := d.setup(), d.result
	d.stale, d.fault = true, nil
	w.lanes.judge.stop()
	start(w.work, &w.lanes.rank, func(ctx context.Context) (*analysis.Result, error) {
		var latest atomic.Pointer[analysis.Progress]
		report := func() {
			if progress := latest.Swap(nil); progress != nil {
				partial := progress.Partial()
				w.work.post(func() {
					if ctx.Err() == nil {
						w.ranked(partial)
					}
				})
			}
		}
		reporting, stop := context.WithCancel(ctx)
		defer stop()
		go func() {
			for delay := either(previous == nil, refreshInterval/8, refreshInterval); pause(reporting, delay) == nil; delay = refreshInterval {
				report()
			}
		}()
		return analysis.Rank(ctx, reg, setup, previous, func(progress analysis.Progress) { latest.Store(&progress) })
	}, func(result *analysis.Result, err error) {
		waiting := d.waiting
		if d.waiting = nil; err != nil {
			w.leaving = false
			w.failed(err)
			return
		}
		w.ranked(result)
		for _, next := range waiting {
			next()
		}
	})
	w.show()
}

// ranked takes in a result, whole or in part.
func (w *Window) ranked(result *analysis.Result) {
	d := w.doc
	if d.score != "" && d.score != result.Standings.Score {
		result = result.By(d.score)
	}
	if d.result == nil || d.result.Rows != result.Rows {
		d.preview = nil
	}
	d.result, d.stale = result, false
	w.judge()
	w.show()
}

// judge finds the verdict, which has to go through the residuals.
func (w *Window) judge() {
	d, result := w.doc, w.doc.result
	if result.Pending > 0 {
		w.lanes.judge.stop()
		d.verdict = nil
		return
	}
	start(w.work, &w.lanes.judge, func(context.Context) (analysis.Verdict, error) { return result.Verdict(), nil }, func(verdict analysis.Verdict, err error) {
		if d.verdict = &verdict; err != nil {
			verdict.Text = sentence(err)
		}
		w.ranking.showVerdict()
	})
}

// failed shows why a setup cannot be ranked, with the ways out.
func (w *Window) failed(err error) {
	d := w.doc
	d.result, d.verdict, d.preview, d.stale, d.fault = nil, nil, nil, false, err
	setup := d.setup()
	var actions []action
	if d.at > 0 {
		actions = []action{{"Undo", func() { w.travel(-1) }}}
	}
	var model *analysis.ModelError
	var ambiguity *table.AmbiguityError
	switch {
	case errors.As(err, &ambiguity) && d.read != nil:
		w.banner.ask(err, readings(ambiguity, setup.Options, w.reread)...)
	case errors.As(err, &model):
		w.banner.fail(err, append(actions, action{"Remove the formula", func() { w.changeCandidates(setup.Candidates.Without(model.Model)) }})...)
	default:
		w.banner.fail(err, actions...)
	}
	if d.at == 0 {
		w.side.choose(sideData)
	}
	w.show()
}

// setCode orders the ranking by another code, which needs no new fit.
func (w *Window) setCode(id string) {
	d := w.doc
	if d.score = id; d.result != nil {
		d.result = d.result.By(id)
		w.judge()
	}
	w.show()
}

// cancel stops the writing or reading of a file, or else the ranking. The rows so far stay.
func (w *Window) cancel() {
	if len(w.writes) > 0 {
		for _, l := range w.writes {
			l.stop()
		}
		w.writes, w.leaving = nil, false
		w.status.say("Writing was cancelled.")
	} else if w.lanes.open.busy() {
		w.lanes.open.stop()
	} else if d := w.doc; d != nil && w.lanes.rank.busy() {
		w.lanes.rank.stop()
		if len(d.waiting) > 0 {
			d.waiting, w.leaving = nil, false
			w.banner.fail(errors.New("nothing was written, because the ranking was stopped"))
		}
	}
	w.show()
}

// stopped reports whether the ranking was cancelled before its end.
func (w *Window) stopped() bool {
	d := w.doc
	return d != nil && !w.lanes.rank.busy() && (d.stale || d.result != nil && d.result.Pending > 0)
}

// whenRanked runs next once the current setup has been ranked in full, resuming the ranking if need be.
func (w *Window) whenRanked(next func()) {
	d := w.doc
	if w.stopped() {
		w.rank()
	}
	switch {
	case w.lanes.rank.busy():
		d.waiting = append(d.waiting, next)
		w.status.say("The file will be written when the ranking ends.")
	case d.result == nil:
		w.failed(d.fault)
	default:
		next()
	}
}

// stop cancels all work on the document.
func (w *Window) stop() {
	for _, l := range []*lane{&w.lanes.open, &w.lanes.rank, &w.lanes.judge, &w.lanes.read, &w.formula.lane, &w.details.lane, &w.plot.lane} {
		l.stop()
	}
}
