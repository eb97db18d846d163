// Package work runs slow jobs in the background, and hands their results to the one goroutine that owns the state.
//
// That goroutine is called the UI goroutine here. Everything but a job itself runs on it.
package work

import (
	"context"
	"fmt"
	"time"
)

// Shop is where jobs run.
type Shop struct {
	post    func(func())
	pending int
}

// NewShop takes the function that runs another on the UI goroutine.
func NewShop(post func(func())) *Shop { return &Shop{post: post} }

// Idle reports whether every job has reported back, cancelled ones included.
func (s *Shop) Idle() bool { return s.pending == 0 }

// Lane makes a lane whose jobs end when ctx does.
func (s *Shop) Lane(ctx context.Context) *Lane { return &Lane{shop: s, ctx: ctx} }

// A Lane runs one job at a time: a new one cancels the one before, whose result is dropped.
type Lane struct {
	shop   *Shop
	ctx    context.Context
	cancel context.CancelFunc // nil when the lane is idle
}

// Busy reports whether a result is awaited.
func (l *Lane) Busy() bool { return l.cancel != nil }

// Stop cancels the lane's job.
func (l *Lane) Stop() {
	if l.cancel != nil {
		l.cancel()
		l.cancel = nil
	}
}

// Post lets the job that was given ctx run f on the UI goroutine, unless it has ended or been cancelled by then.
func (l *Lane) Post(ctx context.Context, f func()) {
	l.shop.post(func() {
		if ctx.Err() == nil {
			f()
		}
	})
}

// Start replaces a lane's job. Unless the job is cancelled first, done gets its result on the UI goroutine.
func Start[T any](l *Lane, job func(context.Context) (T, error), done func(T, error)) {
	l.Stop()
	ctx, cancel := context.WithCancel(l.ctx)
	l.cancel = cancel
	l.shop.pending++
	go func() {
		result, err := safely(ctx, job)
		l.shop.post(func() {
			l.shop.pending--
			if ctx.Err() == nil {
				l.Stop()
				done(result, err)
			}
		})
	}()
}

// safely turns a panic into an error. A plug-in's curve may panic, and that must not cost the user unsaved work.
func safely[T any](ctx context.Context, job func(context.Context) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed unexpectedly: %v", cause)
		}
	}()
	return job(ctx)
}

// Pause waits out a burst of requests, each of which cancels the one before.
func Pause(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return ctx.Err()
}
