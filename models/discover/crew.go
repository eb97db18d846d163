package discover

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pithfit/pith/models/discover/screen"
)

// crew is a fitter for each thread. No job's result depends on which fitter did it.
type crew []*screen.Fitter

func newCrew() crew {
	fitters := make(crew, runtime.GOMAXPROCS(0))
	for i := range fitters {
		fitters[i] = &screen.Fitter{}
	}
	return fitters
}

// work is all that the crew has done.
func (c crew) work() int64 {
	var total int64
	for _, fitter := range c {
		total += fitter.Work
	}
	return total
}

// each does a job on every input, in parallel, and returns the results in order. Once ctx is done, the rest are
// left as zero values. A panic in a job goes on in the caller, where it can be recovered.
func each[In, Out any](ctx context.Context, c crew, inputs []In, job func(*screen.Fitter, In) Out) []Out {
	results := make([]Out, len(inputs))
	var (
		workers sync.WaitGroup
		next    atomic.Int64
		failure atomic.Pointer[any]
	)
	for _, fitter := range c[:min(len(c), len(inputs))] {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			for i := int(next.Add(1)) - 1; i < len(inputs) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				results[i] = job(fitter, inputs[i])
			}
		})
	}
	if workers.Wait(); failure.Load() != nil {
		panic(*failure.Load())
	}
	return results
}
