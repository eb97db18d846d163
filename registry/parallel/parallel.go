// Package parallel is the one loop that shares work among the processor's cores, and the guard on a task that
// may panic.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines [For] uses for some number of tasks.
func Workers(tasks int) int { return min(runtime.GOMAXPROCS(0), tasks) }

// For does the tasks from 0 to before count, and starts no more once ctx is done. Each is told which worker, from 0
// to before [Workers], is doing it, so that it can use that worker's memory. A task's panic goes on in the caller.
func For(ctx context.Context, count int, task func(worker, i int)) {
	var (
		running sync.WaitGroup
		next    atomic.Int64
		failure atomic.Pointer[any]
	)
	for worker := range Workers(count) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				task(worker, i)
			}
		})
	}
	running.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Guard turns a panic, such as a plug-in's, into an error.
func Guard[T any](task func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed unexpectedly: %v", cause)
		}
	}()
	return task()
}
