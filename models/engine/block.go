package engine

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// Run is the rows of one group, among data that are in order.
type Run struct {
	From, To int
	Distinct int // different values of x; it is Rows if there are no groups
}

// Rows is the number of rows.
func (r Run) Rows() int { return r.To - r.From }

// Runs finds each group's rows in data that are in order.
func Runs(data *registry.Data) []Run {
	if data.Groups == nil {
		return []Run{{0, data.Len(), data.Len()}}
	}
	type key struct{}
	return registry.Shared(data, key{}, func() (runs []Run) {
		at := 0
		for _, rows := range data.GroupRows() {
			run := Run{From: at, To: at + len(rows)}
			for ; at < run.To; at++ {
				changes := func(x []float64) bool { return x[at] != x[at-1] }
				if at == run.From || slices.ContainsFunc(data.X, changes) {
					run.Distinct++
				}
			}
			runs = append(runs, run)
		}
		return runs
	})
}

// Block is a model that is bound to a run of rows. Rows are counted from the start of all the data.
type Block struct {
	Run
	Evaluate registry.Evaluator
}

// Values writes the curve to the block's own rows of a column.
func (b Block) Values(theta, curve []float64) {
	for from := b.From; from < b.To; from += leastsq.BlockRows {
		b.Evaluate(theta, from-b.From, curve[from:min(from+leastsq.BlockRows, b.To)], nil)
	}
}

// Slopes hands visit the values and slopes of each stretch of rows in turn, with room for some columns more.
func (b Block) Slopes(theta []float64, memory *Scratch, more int, visit func(from int, f []float64, slopes, room [][]float64)) {
	for from := b.From; from < b.To; from += leastsq.BlockRows {
		columns := memory.Columns(len(theta)+1+more, min(leastsq.BlockRows, b.To-from))
		slopes, f := columns[:len(theta)], columns[len(theta)]
		b.Evaluate(theta, from-b.From, f, slopes)
		visit(from, f, slopes, columns[len(theta)+1:])
	}
}

// Absorb adds the block's whitened rows to a triangle. Its first columns are the slopes in some parameters. fill
// writes the rest, and may change those. It is given the curve's values too.
func (b Block) Absorb(
	into *leastsq.Triangle, theta []float64, parameters []int, weights *registry.Weights, memory *Scratch,
	fill func(from int, f []float64, columns [][]float64),
) {
	size := len(into.Columns)
	before := append(memory.before[:0], make([]float64, size)...)
	b.Slopes(theta, memory, size-len(parameters), func(from int, f []float64, slopes, room [][]float64) {
		columns := memory.chosen[:0]
		for _, parameter := range parameters {
			columns = append(columns, slopes[parameter])
		}
		memory.chosen = append(columns, room...)
		fill(from, f, memory.chosen)
		for j, column := range memory.chosen {
			before[j] = scatter.Whiten(weights, column, from, before[j])
		}
		into.Absorb(memory.chosen)
	})
	memory.before = before
}

// Scratch is memory for columns, to be used again and again. What it returns holds until its next use.
type Scratch struct {
	memory, before  []float64
	columns, chosen [][]float64
}

// Columns returns room for some columns.
func (s *Scratch) Columns(count, rows int) [][]float64 {
	if len(s.memory) < count*rows {
		s.memory = make([]float64, count*rows)
	}
	s.columns = slices.Grow(s.columns[:0], count)
	for j := range count {
		s.columns = append(s.columns, s.memory[j*rows:][:rows:rows])
	}
	return s.columns
}

// Zeros returns columns of zeros.
func (s *Scratch) Zeros(count, rows int) [][]float64 {
	columns := s.Columns(count, rows)
	clear(s.memory[:count*rows])
	return columns
}

// Damp adds a row for each of a triangle's first columns, which has some amount in that column alone.
// Amounts that are all slight beside the diagonal are left out.
func (s *Scratch) Damp(t *leastsq.Triangle, amounts []float64) {
	const slight = 1e-6
	matters := false
	for j, amount := range amounts {
		matters = matters || !(amount < slight*math.Abs(t.Columns[j][j]))
	}
	if !matters {
		return
	}
	rows := s.Zeros(len(t.Columns), len(amounts))
	for j, amount := range amounts {
		rows[j][j] = amount
	}
	t.Absorb(rows)
}

// AbsorbCorner adds to a triangle what is left of another once its first few columns are solved for.
func (s *Scratch) AbsorbCorner(into, from *leastsq.Triangle, skip int) {
	size := len(from.Columns) - skip
	rows := s.Columns(size, size)
	for j, row := range rows {
		copy(row, from.Columns[skip+j][skip:])
	}
	into.Absorb(rows)
}

// Reduce returns the triangle of some short columns. The first few are damped by a share of their lengths.
func (s *Scratch) Reduce(columns [][]float64, damped int, share float64) *leastsq.Triangle {
	var t leastsq.Triangle
	t.Reset(len(columns))
	if len(columns) == 0 {
		return &t
	}
	rows := s.Zeros(len(columns), len(columns[0])+damped)
	for j, column := range columns {
		copy(rows[j], column)
		if j < damped {
			rows[j][len(column)+j] = share * leastsq.Norm(column)
		}
	}
	t.Absorb(rows)
	return &t
}
