package library

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// Basis is orthonormal vectors.
type Basis [][]float64

// With returns b with the part of each vector that is new to it.
func (b Basis) With(vectors ...[]float64) Basis {
	b = slices.Clip(b)
	for _, v := range vectors {
		before := vector.Dot(v, v)
		v = b.Without(v)
		if left := vector.Dot(v, v); left > 1e-16*before && left <= math.MaxFloat64 {
			if left < 1e-6*before {
				v = b.Without(v)
			}
			vector.Affine(v, v, 1/math.Sqrt(vector.Dot(v, v)), 0)
			b = append(b, v)
		}
	}
	return b
}

// Without returns a copy of v, less its part along b.
func (b Basis) Without(v []float64) []float64 {
	v = slices.Clone(v)
	for _, q := range b {
		vector.AddScaled(v, q, -vector.Dot(q, v))
	}
	return v
}

// Site is a place in a formula where a piece could go. There, to first order, c times the piece moves the
// weighted curve by c·Pull times the piece.
type Site struct {
	Pull []float64
	// Basis spans the other ways in which the curve can move: the first Stiff of it with its powers as they are.
	Basis Basis
	Stiff int
}

// Match is a piece that would explain some of the residuals at a site.
type Match struct {
	Piece *Piece
	Site  int
	Loose bool    // it counts on the powers being refitted
	Left  float64 // the share of the sum of squares that would be left
	Cost  float64 // the bits of the piece and of what is left; lower is better

	sine, cosine float64 // the multiples of the piece's values, and of its quarter
}

// keptOfEachKind is how many matches a site keeps of a kind of piece.
const keptOfEachKind = 3

// scan is the work of one site.
type scan struct {
	index, stiff int
	weight       []float64   // Pull²
	probes       [][]float64 // Pull times the residual, then times each vector of the basis
	along        []float64   // the residual along each vector of the basis
	rss, total   float64     // of the residual, and of Pull
	temper       float64
	products     [2][]float64

	family  [2]Match // the best of the current family: stiff, and loose
	fastest *Piece
	power   float64
	kept    [2][Kinds][]Match
}

// Scan finds, for each site, the pieces of each kind that best explain a residual, among the library's and some
// more. The residual may be of the first rows only. temper is the number of rows that the evidence counts as.
func (l *Library) Scan(residual []float64, sites []Site, more []Piece, temper float64) (matches []Match, work int64) {
	rows := len(residual)
	scans := make([]*scan, len(sites))
	for i, site := range sites {
		scans[i] = newScan(i, site, residual, temper)
	}
	squares, cross := make([]float64, rows), make([]float64, rows)
	dots := 0
	examine := func(piece *Piece, scans ...*scan) {
		vector.Multiply(squares, piece.Values, piece.Values)
		if piece.quarter != nil {
			vector.Multiply(cross, piece.Values, piece.quarter)
		}
		for _, s := range scans {
			dots += s.examine(piece, squares, cross)
		}
	}
	endFamily := func() {
		for _, s := range scans {
			if s.fastest != nil {
				examine(s.fastest, s)
			}
			s.endFamily()
		}
	}
	for i := range l.Pieces {
		piece := &l.Pieces[i]
		if i > 0 && piece.family != l.Pieces[i-1].family {
			endFamily()
		}
		if !piece.fast {
			examine(piece, scans...)
			continue
		}
		for _, s := range scans {
			s.glance(piece)
		}
		dots += 2 * len(scans)
	}
	for i := range more {
		endFamily()
		examine(&more[i], scans...)
	}
	endFamily()
	for _, s := range scans {
		matches = append(matches, s.matches()...)
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Cost, b.Cost) })
	return matches, int64(dots) * int64(rows+60) / 7
}

func newScan(index int, site Site, residual []float64, temper float64) *scan {
	times := func(v []float64) []float64 {
		product := make([]float64, len(v))
		vector.Multiply(product, v, site.Pull)
		return product
	}
	residual = site.Basis[:site.Stiff].Without(residual)
	s := &scan{index: index, stiff: site.Stiff, weight: times(site.Pull), temper: temper}
	s.rss, s.total = vector.Dot(residual, residual), vector.Dot(site.Pull, site.Pull)
	s.probes = append(s.probes, times(residual))
	for _, q := range site.Basis {
		s.probes, s.along = append(s.probes, times(q)), append(s.along, vector.Dot(q, residual))
	}
	s.products = [2][]float64{make([]float64, len(s.probes)), make([]float64, len(s.probes))}
	return s
}

// glance judges a fast wave by its power alone. Only the strongest of a family is examined.
func (s *scan) glance(piece *Piece) {
	a, b := vector.Dot(s.probes[0], piece.Values), vector.Dot(s.probes[0], piece.quarter)
	if power := a*a + b*b; power > s.power {
		s.fastest, s.power = piece, power
	}
}

// examine regresses the residual on a piece, and on its quarter if it is a wave. It returns the dot products taken.
func (s *scan) examine(piece *Piece, squares, cross []float64) int {
	first, second := s.products[0], s.products[1]
	vector.Dots(first, piece.Values[:len(squares)], s.probes)
	e := normalEquations{aa: vector.Dot(s.weight, squares), ar: first[0], rss: s.rss}
	dots := len(s.probes) + 2
	if piece.quarter != nil {
		vector.Dots(second, piece.quarter[:len(squares)], s.probes)
		e.ab, e.br = vector.Dot(s.weight, cross), second[0]
		e.bb = s.total - e.aa // sin² + cos² = 1
		dots *= 2
	} else {
		clear(second)
	}
	least := 1e-11 * (e.aa + e.bb)
	for k, along := range s.along {
		if k == s.stiff {
			s.consider(piece, e, least, false)
		}
		a, b := first[k+1], second[k+1]
		e.aa, e.ab, e.bb = e.aa-a*a, e.ab-a*b, e.bb-b*b
		e.ar, e.br, e.rss = e.ar-a*along, e.br-b*along, e.rss-along*along
	}
	s.consider(piece, e, least, len(s.along) > s.stiff)
	return dots
}

// normalEquations are those of a residual r on a piece a and its quarter b.
type normalEquations struct{ aa, ab, bb, ar, br, rss float64 }

func (s *scan) consider(piece *Piece, e normalEquations, least float64, loose bool) {
	if !(e.aa > least) {
		return
	}
	a, b := e.ar/e.aa, 0.0
	if own := e.bb - e.ab*e.ab/e.aa; own > least {
		b = (e.br - a*e.ab) / own
		a -= b * e.ab / e.aa
	}
	// A first-order promise of more than this is not to be believed.
	const leastLeft = 1e-7
	left := max((e.rss-a*e.ar-b*e.br)/s.rss, leastLeft)
	best := &s.family[0]
	if loose {
		best = &s.family[1]
	}
	if best.Piece == nil || left < best.Left {
		*best = Match{Piece: piece, Site: s.index, Loose: loose, Left: left, sine: a, cosine: b}
	}
}

func (s *scan) endFamily() {
	for i := range s.family {
		best := &s.family[i]
		if best.Piece == nil {
			continue
		}
		kept := &s.kept[i][best.Piece.Kind]
		best.Cost = best.Piece.Bits + s.temper/2*math.Log2(best.Left)
		if len(*kept) < keptOfEachKind {
			*kept = append(*kept, *best)
		} else if best.Cost < (*kept)[keptOfEachKind-1].Cost {
			(*kept)[keptOfEachKind-1] = *best
		}
		for at := len(*kept) - 1; at > 0 && (*kept)[at].Cost < (*kept)[at-1].Cost; at-- {
			(*kept)[at], (*kept)[at-1] = (*kept)[at-1], (*kept)[at]
		}
		best.Piece = nil
	}
	s.fastest, s.power = nil, 0
}

func (s *scan) matches() []Match {
	return slices.Concat(slices.Concat(s.kept[0][:]...), slices.Concat(s.kept[1][:]...))
}

// Term is the piece, with the scale and the phase that do best.
func (m Match) Term() form.Term {
	term := m.Piece.Clone()
	if m.Piece.quarter == nil {
		term.Scale *= m.sine
		return term
	}
	term.Scale, term.Factors[0].Arg[0].Scale = math.Hypot(m.sine, m.cosine), math.Atan2(m.cosine, m.sine)
	return term
}
