package library

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
)

// Regression asks for a few pieces whose sum, times Weight, is Target.
type Regression struct {
	Pieces []*Piece
	Weight []float64
	Target []float64
	// Given spans what is fitted alongside, for nothing.
	Given Basis
	// Most is the number of pieces that the search may pass through.
	Most int
	// Temper is the number of rows that the evidence counts as, against the bits of the pieces.
	Temper float64
	// Breadth, unless it is 0, starts the search from the best three pieces of which two are among this many of the
	// cheapest. A law's own terms may each look worse alone than some stand-in does.
	Breadth int
}

// Subset is some pieces of a regression, with their multiples.
type Subset struct {
	Pieces    []int
	Multiples []float64
	Bits      float64 // of the pieces
	Left      float64 // the share of the target's sum of squares that is left
}

// Cost is the bits of a subset and of what it leaves, with the evidence counted as some number of rows.
func (s Subset) Cost(temper float64) float64 { return s.Bits + temper/2*math.Log2(s.Left) }

// leastLeft is as small a share of a sum of squares as normal equations can measure.
const leastLeft = 1e-12

// stepwise works from dot products alone. Once it has those of a piece with all the others, every subset that
// holds the piece costs nothing more on the rows.
type stepwise struct {
	Regression
	values            [][]float64 // of the pieces
	squares, toTarget []float64
	total             float64
	penalty           []float64 // the factor on the sum of squares that a piece's bits are worth
	given             [][]float64
	products          map[int][]float64

	// The subset last projected: for each of its pieces an orthonormal axis, as the part of every piece along it.
	projected     []int
	axes          [][]float64
	along         []float64 // the target along each axis
	own, toRest   []float64 // for every piece: what the axes leave of its square, and its product with the residual
	rss           float64
	best          []Subset // by size
	rowWork, work int64
}

// Solve returns the best subset that it finds of each size, from 1 up. It adds the best piece, swaps each in
// turn for a better while it can, and at the end drops them one by one: a wrong piece often stands in for two
// right ones until both are there.
func (r Regression) Solve() (subsets []Subset, work int64) {
	s := newStepwise(r)
	if !(s.total > 0 && s.total <= math.MaxFloat64) {
		return nil, s.work
	}
	chosen := s.bestThree()
	for size := range chosen {
		s.record(chosen[:size+1])
	}
	for len(chosen) < r.Most {
		next, _ := s.bestToAdd(chosen)
		if next < 0 {
			break
		}
		chosen = s.swapped(append(chosen, next))
		if s.record(chosen); s.rss < leastLeft*s.total {
			break
		}
	}
	for len(chosen) > 1 {
		chosen = s.swapped(s.lessWeakest(chosen))
		s.record(chosen)
	}
	return s.best, s.work
}

func newStepwise(r Regression) *stepwise {
	count := len(r.Pieces)
	s := &stepwise{Regression: r, products: map[int][]float64{}, rowWork: int64(count * (len(r.Target) + 60) / 5)}
	s.squares, s.penalty = make([]float64, count), make([]float64, count)
	s.own, s.toRest = make([]float64, count), make([]float64, count)
	target, weighted := r.Given.Without(r.Target), make([]float64, len(r.Target))
	for j, piece := range r.Pieces {
		s.values = append(s.values, piece.Values)
		vector.Multiply(weighted, piece.Values, r.Weight)
		s.squares[j], s.penalty[j] = vector.Dot(weighted, weighted), math.Exp2(2*piece.Bits/r.Temper)
	}
	s.total, s.toTarget = vector.Dot(target, target), s.productsWith(target)
	for _, q := range r.Given {
		s.given = append(s.given, s.productsWith(q))
	}
	s.work += 2 * s.rowWork
	return s
}

// productsWith is the dot product of v with every weighted piece.
func (s *stepwise) productsWith(v []float64) []float64 {
	weighted, products := make([]float64, len(v)), make([]float64, len(s.Pieces))
	vector.Multiply(weighted, v, s.Weight)
	vector.Dots(products, weighted, s.values)
	s.work += s.rowWork
	return products
}

func (s *stepwise) productsOf(piece int) []float64 {
	if s.products[piece] == nil {
		weighted := make([]float64, len(s.Target))
		vector.Multiply(weighted, s.Pieces[piece].Values, s.Weight)
		s.products[piece] = s.productsWith(s.Given.Without(weighted))
	}
	return s.products[piece]
}

// project takes a subset out of the target and of every piece. It keeps the axes of the last that still hold.
func (s *stepwise) project(chosen []int) {
	same := 0
	for same < min(len(chosen), len(s.projected)) && chosen[same] == s.projected[same] {
		same++
	}
	s.projected, s.along = append(s.projected[:0], chosen...), s.along[:same]
	for k := same; k < len(chosen); k++ {
		if k == len(s.axes) {
			s.axes = append(s.axes, make([]float64, len(s.Pieces)))
		}
		piece, axis := chosen[k], s.axes[k]
		copy(axis, s.productsOf(piece))
		along := s.toTarget[piece]
		for i, earlier := range s.axes[:k] {
			vector.AddScaled(axis, earlier, -earlier[piece])
			along -= earlier[piece] * s.along[i]
		}
		scale := 0.0
		if axis[piece] > 0 {
			scale = 1 / math.Sqrt(axis[piece])
		}
		vector.Affine(axis, axis, scale, 0)
		s.along = append(s.along, along*scale)
		s.work += int64((k + 2) * len(axis) / 4)
	}
	s.rss = s.total - vector.Dot(s.along, s.along)
}

// bestThree tries every pair within the breadth, each with its best third.
func (s *stepwise) bestThree() (best []int) {
	if s.Breadth == 0 || s.Most < 3 {
		return nil
	}
	cheapest := make([]int, len(s.Pieces))
	floats.ArgsortStable(slices.Clone(s.penalty), cheapest)
	cheapest = cheapest[:min(s.Breadth, len(cheapest))]
	least := math.Inf(1)
	for i, first := range cheapest {
		for _, second := range cheapest[:i] {
			third, cost := s.bestToAdd([]int{first, second})
			distinct := s.axes[1][second]*s.axes[1][second] > dependent*s.squares[second]
			if cost *= s.penalty[first] * s.penalty[second]; cost < least && distinct {
				best, least = []int{first, second, third}, cost
			}
		}
	}
	return best
}

// dependent is the share of a piece's square below which the pieces already chosen account for all of it.
const dependent = 1e-10

// bestToAdd finds the piece that does most for a subset, for its bits, or −1. Its cost is the sum of squares that
// it leaves, times its penalty.
func (s *stepwise) bestToAdd(chosen []int) (best int, cost float64) {
	s.project(chosen)
	copy(s.own, s.squares)
	for _, axis := range slices.Concat(s.given, s.axes[:len(chosen)]) {
		vector.Multiply(s.toRest, axis, axis)
		vector.Subtract(s.own, s.own, s.toRest)
	}
	copy(s.toRest, s.toTarget)
	for k, along := range s.along {
		vector.AddScaled(s.toRest, s.axes[k], -along)
	}
	best, least, floor := -1, math.Inf(1), leastLeft*s.total
	for j, own := range s.own {
		if own > dependent*s.squares[j] {
			if cost := (math.Abs(s.rss-s.toRest[j]*s.toRest[j]/own) + floor) * s.penalty[j]; cost < least {
				best, least = j, cost
			}
		}
	}
	s.work += int64((len(chosen) + len(s.given) + 4) * len(s.own) * 3 / 4)
	return best, least
}

// swapped replaces each piece in turn by the best for its place, until none changes.
func (s *stepwise) swapped(chosen []int) []int {
	for unchanged, turns := 0, 0; unchanged < len(chosen) && turns < 3*len(chosen); turns++ {
		dropped, rest := chosen[0], slices.Clone(chosen[1:])
		next, _ := s.bestToAdd(rest)
		if unchanged++; next < 0 {
			next = dropped
		} else if next != dropped {
			unchanged = 1
		}
		chosen = append(rest, next)
	}
	return chosen
}

func (s *stepwise) lessWeakest(chosen []int) []int {
	var best []int
	least := math.Inf(1)
	for i, piece := range chosen {
		rest := slices.Delete(slices.Clone(chosen), i, i+1)
		s.project(rest)
		if cost := max(s.rss, leastLeft*s.total) / s.penalty[piece]; cost < least || best == nil {
			best, least = rest, cost
		}
	}
	return best
}

// record keeps a subset if it is the best of its size.
func (s *stepwise) record(chosen []int) {
	s.project(chosen)
	subset := Subset{Pieces: slices.Clone(chosen), Multiples: slices.Clone(s.along), Left: max(s.rss/s.total, leastLeft)}
	for k := len(chosen) - 1; k >= 0; k-- {
		for later := k + 1; later < len(chosen); later++ {
			subset.Multiples[k] -= s.axes[k][chosen[later]] * subset.Multiples[later]
		}
		subset.Multiples[k] /= s.axes[k][chosen[k]]
		subset.Bits += s.Pieces[chosen[k]].Bits
	}
	if size := len(chosen); size > len(s.best) {
		s.best = append(s.best, subset)
	} else if subset.Cost(s.Temper) < s.best[size-1].Cost(s.Temper) {
		s.best[size-1] = subset
	}
}
