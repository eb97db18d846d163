package discover

import (
	"context"

	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/registry/parallel"
)

// fitters holds a fitter for each worker, and at least one. No job's result depends on which fitter did it.
type fitters []*screen.Fitter

// work is all that they have done.
func (f fitters) work() int64 {
	var total int64
	for _, fitter := range f {
		total += fitter.Work
	}
	return total
}

// each does a job on every input, in parallel, and returns the results in order. Once ctx is done, the rest are
// left as zero values.
func each[In, Out any](ctx context.Context, s *search, inputs []In, job func(*screen.Fitter, In) Out) []Out {
	for len(s.fitters) < parallel.Workers(len(inputs)) {
		s.fitters = append(s.fitters, &screen.Fitter{})
	}
	results := make([]Out, len(inputs))
	parallel.For(ctx, len(inputs), func(worker, i int) { results[i] = job(s.fitters[worker], inputs[i]) })
	return results
}
