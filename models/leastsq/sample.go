package leastsq

import (
	"context"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/parallel"
)

// Sample is weighted rows: all of the data, or a smaller stand-in for them.
type Sample struct {
	X [][]float64 // one slice a column
	Y []float64
	W []float64 // what each row's residual is multiplied by; nil means 1
}

// Len is the number of rows.
func (s *Sample) Len() int { return len(s.Y) }

// Weight is what row i's residual is multiplied by.
func (s *Sample) Weight(i int) float64 {
	if s.W == nil {
		return 1
	}
	return s.W[i]
}

func (s *Sample) add(from *Sample, row int, weight float64) {
	if s.X == nil {
		s.X = make([][]float64, len(from.X))
	}
	for j, column := range from.X {
		s.X[j] = append(s.X[j], column[row])
	}
	s.Y, s.W = append(s.Y, from.Y[row]), append(s.W, weight)
}

// BlockRows is how many rows are worked on at once: few enough to stay in the processor's cache.
const BlockRows = 1024

// chunkRows is how many rows make one task for a core. The chunks, and the order in which they are
// merged, depend on the rows alone, so the result is the same with any number of threads.
const chunkRows = 1 << 15

// A Filler writes the unweighted columns of a matrix for one block of rows.
type Filler func(columns [][]float64, x [][]float64, y []float64)

// Factoriser reduces a matrix with one row for each of a sample's to its Triangle, on all cores if the
// rows are many. It keeps its memory from one use to the next.
type Factoriser struct {
	total   Triangle
	chunks  []Triangle
	buffers []blockBuffer
}

type blockBuffer struct {
	columns, x [][]float64
	memory     []float64
}

// Factorise returns the triangle of a matrix of size columns, weighted as the sample is. fillerFor is
// called on the caller's goroutine, once for each worker from 0 up. The triangle holds until the next
// call. If ctx ends first, it is incomplete.
func (f *Factoriser) Factorise(ctx context.Context, s *Sample, size int, fillerFor func(worker int) Filler) *Triangle {
	f.total.Reset(size)
	chunks := (s.Len() + chunkRows - 1) / chunkRows
	workers := max(1, parallel.Workers(chunks))
	for len(f.buffers) < workers {
		f.buffers = append(f.buffers, blockBuffer{})
	}
	if chunks <= 1 {
		f.buffers[0].absorb(ctx, &f.total, s, 0, fillerFor(0))
		return &f.total
	}
	f.inParallel(ctx, s, chunks, workers, fillerFor)
	for i := range chunks {
		f.total.Absorb(f.chunks[i].Columns)
	}
	return &f.total
}

func (f *Factoriser) inParallel(ctx context.Context, s *Sample, chunks, workers int, fillerFor func(int) Filler) {
	if len(f.chunks) < chunks {
		f.chunks = make([]Triangle, chunks)
	}
	fillers := make([]Filler, workers)
	for worker := range fillers {
		fillers[worker] = fillerFor(worker)
	}
	for i := range chunks {
		f.chunks[i].Reset(len(f.total.Columns))
	}
	parallel.For(ctx, chunks, func(worker, i int) { f.buffers[worker].absorb(ctx, &f.chunks[i], s, i*chunkRows, fillers[worker]) })
}

func (b *blockBuffer) absorb(ctx context.Context, t *Triangle, s *Sample, start int, fill Filler) {
	end := min(start+chunkRows, s.Len())
	for from := start; from < end && ctx.Err() == nil; from += BlockRows {
		to := min(from+BlockRows, end)
		b.columns, b.x = carve(b.columns, &b.memory, len(t.Columns), to-from), Rows(b.x, s.X, from, to)
		fill(b.columns, b.x, s.Y[from:to])
		for j := 0; s.W != nil && j < len(b.columns); j++ {
			vector.Multiply(b.columns[j], b.columns[j], s.W[from:to])
		}
		t.Absorb(b.columns)
	}
}

// Rows returns the rows of x from one to before another, reusing the slice dst.
func Rows(dst, x [][]float64, from, to int) [][]float64 {
	dst = dst[:0]
	for _, column := range x {
		dst = append(dst, column[from:to])
	}
	return dst
}
