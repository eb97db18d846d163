package window

import (
	"context"
	"fmt"
	"time"
)

// workshop runs slow work off the UI goroutine.
type workshop struct {
	post    func(func()) // runs a function on the UI goroutine
	pending int          // jobs that have not reported back, cancelled ones included
}

// A lane runs one job at a time. Its methods belong to the UI goroutine.
type lane struct {
	cancel context.CancelFunc // nil when the lane is idle
}

func (l *lane) busy() bool { return l.cancel != nil }

// stop cancels the lane's job, whose result will be dropped.
func (l *lane) stop() {
	if l.cancel != nil {
		l.cancel()
		l.cancel = nil
	}
}

// start replaces a lane's job. Unless the job is cancelled first, done gets its result on the UI goroutine.
func start[T any](shop *workshop, l *lane, job func(context.Context) (T, error), done func(T, error)) {
	l.stop()
	ctx, cancel := context.WithCancel(context.Background())
	l.cancel = cancel
	shop.pending++
	go func() {
		var result T
		var err error
		defer func() {
			// A plug-in's curve may panic, and that must not cost the user unsaved work.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("failed unexpectedly: %v", cause)
			}
			shop.post(func() {
				shop.pending--
				if ctx.Err() == nil {
					l.stop()
					done(result, err)
				}
			})
		}()
		result, err = job(ctx)
	}()
}

// pause waits out a burst of requests, each of which cancels the one before.
func pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return ctx.Err()
}
