package segments

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// piece is a run of points, and how its line stands to that of the piece before.
type piece struct {
	moments
	from, to     int
	start        float64 // the x of the break before it
	jump, sloped bool
}

// leastPoints is the fewest values of x in a piece. With fewer it would describe an outlier.
const leastPoints = 3

// squares is the least sum of squares of some neighbouring pieces. Each line is first its own piece's best. A join is
// then a measurement that two lines agree, which a Kalman filter carries along the chain.
func squares(pieces []piece) (sum float64) {
	var height, doubt float64 // of the chain so far, at the next break
	for i, p := range pieces {
		slope, variance, own := p.line(p.sloped)
		near, far := p.start-p.x, 0.0
		if i+1 < len(pieces) {
			far = pieces[i+1].start - p.x
		}
		next, nextDoubt := p.y+slope*far, 1/p.w+far*far*variance
		if i > 0 && !p.jump {
			if !p.sloped && !pieces[i-1].sloped {
				return math.Inf(1) // there would be no break
			}
			miss, spread, shared := height-p.y-slope*near, doubt+1/p.w+near*near*variance, 1/p.w+near*far*variance
			own, next, nextDoubt = own+miss*miss/spread, next+shared*miss/spread, nextDoubt-shared*shared/spread
		}
		sum, height, doubt = sum+own, next, max(0, nextDoubt)
	}
	return sum
}

// search finds the pieces that have the fewest bits, by prices that are close to those of the codes.
type search struct {
	*points
	ctx   context.Context
	total float64 // the squares about the mean
	floor float64 // the variance of rounding error
	// variance is that of the noise, made greater where neighbours' errors are alike and so say less.
	variance                 float64
	perValue, perKink, perUp float64 // the bits for a level or slope, a join, and the place of a jump
}

func (s *search) setVariance(variance float64) {
	const usualValues, toNameKinds = 4, 2
	s.variance = max(variance, s.floor)
	places := math.Log2(float64(len(s.x)))
	s.perValue = max(1.5, math.Log2(math.E*s.total/(usualValues*s.variance))/2)
	s.perKink, s.perUp = max(places/2, s.perValue)+toNameKinds, places+toNameKinds
}

func (s *search) price(p piece) float64 {
	price := s.perKink
	if p.jump {
		price = s.perUp + s.perValue
	}
	if p.sloped {
		price += s.perValue
	}
	return price
}

func (s *search) bits(pieces []piece) float64 {
	bits := squares(pieces) / (2 * math.Ln2 * s.variance)
	for _, p := range pieces {
		bits += s.price(p)
	}
	return bits
}

func (s *search) newPiece(from, to int, sloped bool) piece {
	p := piece{moments: s.run(from, to), from: from, to: to, start: s.x[0], jump: true, sloped: sloped}
	if from > 0 {
		p.start = s.before(from)
	}
	return p
}

// The cells of a partition, whose work is their square.
const fewCells, manyCells = 96, 1024

// partition cuts a piece into the best pieces that are not joined, at the edges of a few cells, by dynamic programming.
// It charges a share of the prices, since joining them may yet make them cheaper.
func (s *search) partition(whole piece, mostCells int) []piece {
	const share = 0.6
	count := min(mostCells, whole.to-whole.from)
	edge := func(cell int) int { return whole.from + cell*(whole.to-whole.from)/count }
	type path struct {
		bits   float64
		from   int
		sloped bool
	}
	cells, paths := make([]moments, count), make([]path, count+1)
	scale, flat, more := 1/(2*math.Ln2*s.variance), share*(s.perUp+s.perValue), share*s.perValue
	for to := 1; to <= count; to++ {
		cells[to-1], paths[to].bits = s.run(edge(to-1), edge(to)), math.Inf(1)
		var m moments
		for from := to - 1; from >= 0; from-- {
			if m = m.with(cells[from]); edge(to)-edge(from) < leastPoints {
				continue
			}
			_, _, left := m.line(true)
			if bits := paths[from].bits + flat + min(scale*m.yy, scale*left+more); bits < paths[to].bits {
				paths[to] = path{bits, from, scale*left+more < scale*m.yy}
			}
		}
	}
	if paths[count].from == 0 {
		return []piece{whole}
	}
	var pieces []piece
	for to := count; to > 0; to = paths[to].from {
		pieces = append(pieces, s.newPiece(edge(paths[to].from), edge(to), paths[to].sloped))
	}
	slices.Reverse(pieces)
	return pieces
}

// split partitions every piece.
func (s *search) split(pieces []piece) (finer []piece) {
	parted := false
	for _, p := range pieces {
		parts := s.partition(p, fewCells)
		parts[0].jump = parts[0].jump || parted
		finer, parted = append(finer, parts...), len(parts) > 1
	}
	return finer
}

// place moves the break before a piece of a few, to its best place for the kinds that they have. It looks at a grid,
// and then at finer ones about the best. A join may also be where the two lines cross.
func (s *search) place(few []piece, at int) (least float64) {
	const grid = 16
	left, right := &few[at-1], &few[at]
	low, high := left.from+leastPoints, right.to-leastPoints
	least, best := s.bits(few), [2]piece{*left, *right}
	try := func(cut int, start float64) {
		left.to, right.from, right.start = cut, cut, start
		left.moments, right.moments = s.run(left.from, cut), s.run(cut, right.to)
		if bits := s.bits(few); bits < least {
			least, best = bits, [2]piece{*left, *right}
		}
	}
	for from, to := low, high; ; {
		step := (to-from)/grid + 1
		for cut := from; cut <= to; cut += step {
			try(cut, s.before(cut))
		}
		if step == 1 {
			break
		}
		from, to = max(low, best[1].from-2*step), min(high, best[1].from+2*step)
	}
	if a, b := best[0], best[1]; !b.jump {
		slopeA, _, _ := a.line(a.sloped)
		slopeB, _, _ := b.line(b.sloped)
		cross := a.x + (b.y+slopeB*(a.x-b.x)-a.y)/(slopeA-slopeB)
		if cut, _ := slices.BinarySearch(s.x, cross); low <= cut && cut <= high {
			try(cut, cross)
		}
	}
	*left, *right = best[0], best[1]
	return least
}

// settle gives the break before a piece of a few its best place and kind, and the pieces beside it theirs.
func (s *search) settle(few []piece, at int) float64 {
	least, best, trial := s.bits(few), slices.Clone(few), slices.Clone(few)
	for kinds := range 8 {
		copy(trial, best)
		trial[at-1].sloped, trial[at].sloped, trial[at].jump = kinds&1 == 0, kinds&2 == 0, kinds&4 == 0
		if trial[at].start = s.before(trial[at].from); math.IsInf(squares(trial), 1) {
			continue
		}
		if bits := s.place(trial, at); bits < least {
			least = bits
			copy(best, trial)
		}
	}
	copy(few, best)
	return least
}

// merged is a few pieces without the break before one of them. The nearer of the breaks beside it may take its place.
func (s *search) merged(few []piece, at int) (best []piece, least float64) {
	least = math.Inf(1)
	nearer := at - 1
	if at+1 < len(few) && (at == 1 || few[at].to-few[at].from < few[at-1].to-few[at-1].from) {
		nearer = at
	}
	for _, sloped := range []bool{true, false} {
		trial := slices.Delete(slices.Clone(few), at, at+1)
		p := &trial[at-1]
		p.moments, p.to, p.sloped = p.with(few[at].moments), few[at].to, sloped
		if bits := s.bits(trial); bits < least {
			best, least = trial, bits
		}
	}
	if nearer > 0 && best != nil {
		least = s.settle(best, nearer)
	}
	return best, least
}

// reach is the pieces on each side among which a break is judged, since those further off hardly feel it.
const reach = 3

// improve sweeps the breaks, moving, changing or dropping each, until that saves nothing.
func (s *search) improve(pieces []piece) []piece {
	const mostSweeps, worthwhile = 6, 0.1
	for range mostSweeps {
		before := s.bits(pieces)
		for at := 1; at < len(pieces) && s.ctx.Err() == nil; at++ {
			from, to := max(0, at-reach), min(len(pieces), at+reach)
			kept := s.settle(pieces[from:to], at-from)
			if fewer, bits := s.merged(pieces[from:to], at-from); bits <= kept {
				pieces, at = slices.Replace(pieces, from, to, fewer...), at-1
			}
		}
		if !(s.bits(pieces) < before-worthwhile) {
			break
		}
	}
	return pieces
}

// estimateNoise takes the variance from the residuals of some pieces, and returns the factor by which it has changed.
func (s *search) estimateNoise(pieces []piece) float64 {
	before, free := s.variance, s.rows+1
	for _, p := range pieces {
		if free -= 2; p.sloped && p.jump {
			free--
		}
	}
	s.setVariance((squares(pieces) + s.within) / float64(max(1, free)) * s.redundancy(pieces))
	return max(s.variance/before, before/s.variance)
}

// sketch is the pieces that one coarse partition finds, once the noise has been judged by its own residuals. Pieces as
// short as its cells look like noise that wanders, so if it leaves more than neighbours differ by, a fine one is tried.
func (s *search) sketch() (pieces []piece) {
	const mostRounds, same = 6, 1.2
	whole, rough := s.newPiece(0, len(s.x), true), max(s.floor, s.roughVariance())
	s.setVariance(rough)
	for range mostRounds {
		pieces = s.partition(whole, fewCells)
		if before := s.variance; s.estimateNoise(pieces) < same || s.variance < before {
			break
		}
	}
	coarse := s.variance
	if coarse < same*rough || len(s.x) <= fewCells {
		return pieces
	}
	s.setVariance(rough)
	fine := s.partition(whole, manyCells)
	if s.estimateNoise(fine); s.variance < same*rough && len(fine) <= MostPieces {
		return fine
	}
	s.setVariance(coarse)
	return pieces
}

// divided is a few pieces with one more break, in the best place within one of them.
func (s *search) divided(few []piece, at int) (more []piece, bits float64) {
	own := few[at]
	if own.to-own.from < 2*leastPoints {
		return nil, math.Inf(1)
	}
	middle := (own.from + own.to) / 2
	more = slices.Insert(slices.Clone(few), at+1, s.newPiece(middle, own.to, own.sloped))
	more[at].to, more[at].moments = middle, s.run(own.from, middle)
	bits = s.settle(more, at+1)
	for _, beside := range []int{at, at + 2} {
		if 0 < beside && beside < len(more) {
			bits = s.settle(more, beside)
		}
	}
	return more, bits
}

// rivals makes any division that pays, which a partition may have missed. It then gives the least that one break more
// and one fewer would cost.
func (s *search) rivals(pieces []piece, most int) (_ []piece, more, fewer float64) {
	const worthwhile = 0.1
	more, fewer = math.Inf(1), math.Inf(1)
	for at := 0; at < len(pieces) && s.ctx.Err() == nil; at++ {
		from, to := max(0, at-reach+1), min(len(pieces), at+reach)
		parts, bits := s.divided(pieces[from:to], at-from)
		if cost := bits - s.bits(pieces[from:to]); cost < -worthwhile && len(pieces) < most {
			pieces, at = slices.Replace(pieces, from, to, parts...), at-1
		} else {
			more = min(more, cost)
		}
	}
	for at := 1; at < len(pieces) && s.ctx.Err() == nil; at++ {
		from, to := max(0, at-reach), min(len(pieces), at+reach)
		_, bits := s.merged(pieces[from:to], at-from)
		fewer = min(fewer, bits-s.bits(pieces[from:to]))
	}
	return pieces, more, fewer
}

// refine splits and improves by turns. It stops short of a split that would leave more than so many pieces.
func (s *search) refine(pieces []piece, most int) []piece {
	const mostRounds, same = 12, 1.05
	pieces = s.improve(pieces)
	for range mostRounds {
		change := s.estimateNoise(pieces)
		finer := s.split(pieces)
		if len(finer) == len(pieces) && change < same || len(finer) > 3*most {
			break
		}
		finer = s.improve(finer)
		if len(finer) > most || !(s.bits(finer) < s.bits(pieces)-1) {
			if change >= same {
				pieces = s.improve(pieces)
			}
			break
		}
		pieces = finer
	}
	if len(pieces) == 1 {
		level := []piece{s.newPiece(0, len(s.x), false)}
		if sloped := []piece{s.newPiece(0, len(s.x), true)}; s.bits(sloped) < s.bits(level) {
			return sloped
		}
		return level
	}
	return pieces
}

// bend reports whether many pieces are plainly chords of a curve: most of their middles lie off the lines through their
// ends. Their breaks then mark nothing, and their number grows with the rows.
func (s *search) bend(pieces []piece) bool {
	const fewPieces, chance = 4, 0.02
	beyond, bent := distuv.ChiSquared{K: 1}.Quantile(0.9), 0
	variance := max(s.floor, (squares(pieces)+s.within)/float64(s.rows))
	for _, p := range pieces {
		third := (p.to - p.from) / 3
		a, b, c := s.run(p.from, p.from+third), s.run(p.from+third, p.to-third), s.run(p.to-third, p.to)
		right := (b.x - a.x) / (c.x - a.x)
		left := 1 - right
		if off := b.y - left*a.y - right*c.y; off*off > beyond*max(variance, s.variance/2)*(1/b.w+left*left/a.w+right*right/c.w) {
			bent++
		}
	}
	byLuck := distuv.Binomial{N: float64(len(pieces)), P: 0.1}.Survival(float64(bent - 1))
	return len(pieces) >= fewPieces && 3*bent >= len(pieces) && byLuck < chance
}
