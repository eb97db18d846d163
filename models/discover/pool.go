package discover

import (
	"cmp"
	"math"
	"slices"
)

// A niche is a way of ranking the pool. Several take turns, because the best fit so far is often a long
// approximation, and the law grows from something shorter.
type niche struct {
	temper  float64 // the number of rows that the evidence counts as; 0 for the whole code length
	longest float64 // the greatest size; 0 for any
	simple  bool    // only sums and products of simple pieces
}

// rota lists the niches of each round, in a cycle.
var rota = [][]niche{
	{{}, {temper: 12, longest: 50}, {temper: 30, longest: 80}, {temper: 30, longest: 130, simple: true}},
	{{longest: 110}, {temper: 12, longest: 35}, {temper: 60, longest: 65}, {temper: 12, longest: 90, simple: true}},
	{{temper: 30, longest: 140}, {temper: 6, longest: 60}, {temper: 12, longest: 100}, {longest: 130, simple: true}},
}

func (n niche) admits(c *candidate) bool {
	return (n.longest == 0 || c.size() <= n.longest) && (!n.simple || c.simple)
}

// pool holds the candidates so far, one for each formula.
type pool struct {
	rows     float64
	turn     int // in the rota
	all      []*candidate
	byKey    map[uint64]int
	outlines map[uint64]float64 // how often formulas of each outline have been expanded
	done     []*candidate       // those expanded
}

func newPool(rows int) *pool {
	return &pool{rows: float64(rows), byKey: map[uint64]int{}, outlines: map[uint64]float64{}}
}

// add keeps a candidate, unless the pool has as good a fit of the same formula.
func (p *pool) add(c *candidate) {
	if c == nil {
		return
	}
	at, known := p.byKey[c.key]
	if !known {
		p.byKey[c.key], p.all = len(p.all), append(p.all, c)
		return
	}
	const slightly = 1.01
	old := p.all[at]
	if slightly*c.meanSquare < old.meanSquare {
		p.all[at] = c
	} else if c.tidy && c.meanSquare < slightly*old.meanSquare {
		c.expanded, p.all[at] = old.expanded, c
	}
}

// replace puts the tidy form of a candidate in its place.
func (p *pool) replace(c, tidy *candidate) {
	if tidy != nil {
		c.retired = true
		p.add(tidy)
	}
}

func (p *pool) cost(c *candidate, temper float64) float64 {
	if temper == 0 || temper > p.rows {
		return c.bits
	}
	return c.tempered(temper)
}

// repeatBits is the handicap of a formula for each one of its outline that has been expanded, which keeps the
// search from dwelling on one idea.
const repeatBits = 3

// choose takes, in each niche in turn, the best of the wanted candidates that it has not taken yet.
func (p *pool) choose(each int, wanted func(*candidate) bool) []*candidate {
	open := slices.DeleteFunc(slices.Clone(p.all), func(c *candidate) bool { return c.retired || !wanted(c) })
	var chosen []*candidate
	for i := range each {
		for _, niche := range rota[(p.turn+i)%len(rota)] {
			handicap := repeatBits * max(1, cmp.Or(niche.temper, p.rows)/200)
			var best *candidate
			least := math.Inf(1)
			for _, c := range open {
				if !niche.admits(c) {
					continue
				}
				cost := p.cost(c, niche.temper) + handicap*p.outlines[c.outline]
				if cost < least && !slices.ContainsFunc(chosen, c.twin) {
					best, least = c, cost
				}
			}
			if best != nil {
				chosen = append(chosen, best)
			}
		}
	}
	return chosen
}

// twin reports whether two candidates seem to be one curve, written in two ways.
func (c *candidate) twin(other *candidate) bool {
	return c.outline == other.outline && c.parameters == other.parameters && c.fitsAs(other)
}

// fitsAs reports whether two candidates leave the same, to within the precision of their fits.
func (c *candidate) fitsAs(other *candidate) bool {
	const precision = 1e-5
	return math.Abs(c.meanSquare/other.meanSquare-1) < precision
}

// untidy chooses the candidates that are most worth tidying.
func (p *pool) untidy(each int) []*candidate {
	return p.choose(each, func(c *candidate) bool { return !c.tidy })
}

// untidyRivals lists the best few untidy candidates that fit within some bits as well as one, with at most one more
// parameter, which tidying may yet round.
func (p *pool) untidyRivals(c *candidate, within float64) []*candidate {
	const most = 16
	rivals := slices.DeleteFunc(slices.Clone(p.all), func(other *candidate) bool {
		worse := p.rows / 2 * math.Log2(other.meanSquare/c.meanSquare)
		return other.tidy || other.retired || other.parameters > c.parameters+1 || worse > within
	})
	slices.SortStableFunc(rivals, func(a, b *candidate) int { return cmp.Compare(a.bits, b.bits) })
	return rivals[:min(most, len(rivals))]
}

// parents chooses the candidates to expand next.
func (p *pool) parents() []*candidate {
	// What is this long, and still not the law, is a patchwork. It costs much to expand, and leads nowhere.
	const patchworkSize = 180
	parents := p.choose(1, func(c *candidate) bool {
		return c.tidy && !c.expanded && (c.quiet || c.size() < patchworkSize) && !slices.ContainsFunc(p.done, c.twin)
	})
	for _, c := range parents {
		c.expanded, p.done = true, append(p.done, c)
		p.outlines[c.outline]++
	}
	p.turn++
	return parents
}

// ranked lists the tidy candidates, the shortest code first.
func (p *pool) ranked() []*candidate {
	tidy := slices.DeleteFunc(slices.Clone(p.all), func(c *candidate) bool {
		return !c.tidy || c.retired || !c.readable()
	})
	slices.SortStableFunc(tidy, func(a, b *candidate) int { return cmp.Compare(a.bits, b.bits) })
	return tidy
}

// leaders lists up to some number of tidy candidates: the best of all, and the best in each niche.
func (p *pool) leaders(count int) []*candidate {
	return p.choose(count/len(rota[0]), func(c *candidate) bool { return c.tidy })
}
