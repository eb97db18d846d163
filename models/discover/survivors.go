package discover

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
)

// EqualNameBits is how much longer a formula's name may be than another's, for it to count as that one's equal when
// it fits as well. Given more, any formula can be padded with a part that does nothing.
const EqualNameBits = 12

const (
	// mostBest is how many of the best formulas survive, besides the best of each smaller size.
	mostBest = 6
	// A formula that is longer than the best, and more than closeBits behind it, is no rival.
	closeBits = 10
	// probes is the number of points, at and between rows, at which a survivor must be defined.
	probes = 4096
	// A curve that rises there to more than spike times the largest y has a pole in all but name.
	spike = 10
)

// survivors is what the search hands over.
func (s *search) survivors() []Found {
	ranked := slices.DeleteFunc(s.pool.ranked(), (*candidate).isConstant)
	chosen := s.sound(1, ranked)
	if len(chosen) == 0 {
		return nil
	}
	best := chosen[0]
	chosen = s.sound(mostBest, slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool {
		return c.size() > best.size() && c.bits > best.bits+closeBits
	}))
	for _, c := range slices.Concat(s.bestOfEachSize(ranked, best), s.shortest(ranked), s.equals(ranked, best)) {
		if !slices.ContainsFunc(chosen, c.restates) {
			chosen = append(chosen, c)
		}
	}
	var found []Found
	for _, c := range append(chosen, s.unrounded(best)...) {
		found = append(found, s.written(c))
	}
	return found
}

// unrounded lists the best with its scales free again and, if the search saw only some of the rows, with its powers
// free too. The ranking has all the rows and the true noise, so it has the last word on what is round.
func (s *search) unrounded(best *candidate) []*candidate {
	forms := []form.Sum{best.form.Thawed()}
	if s.sample.Len() < s.data.Len() {
		forms = append(forms, s.proposer.Loosened(forms[0]))
	}
	var list []*candidate
	parameters := best.parameters
	for _, freer := range forms {
		if c := s.fit(&s.reporter, freer); c != nil && c.parameters > parameters {
			list, parameters = append(list, s.sound(1, []*candidate{c})...), c.parameters
		}
	}
	return list
}

// bestOfEachSize lists the best with each number of parameters, below that of the best of all.
func (s *search) bestOfEachSize(ranked []*candidate, best *candidate) []*candidate {
	var front []*candidate
	toBeat := math.Inf(1)
	for size := range best.parameters {
		ofSize := slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool {
			return c.parameters != size || c.bits >= toBeat
		})
		for _, c := range s.sound(1, ofSize) {
			toBeat, front = c.bits, append(front, c)
		}
	}
	return front
}

// equals lists the best's nearest rivals on fit alone, of those with no more parameters. If one fits as well, the
// best owes its lead to its name.
func (s *search) equals(ranked []*candidate, best *candidate) []*candidate {
	const count = 2
	rivals := slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool {
		return c.parameters > best.parameters || c.name > best.name+EqualNameBits || c.restates(best)
	})
	slices.SortStableFunc(rivals, func(a, b *candidate) int { return cmp.Compare(a.bits-a.name, b.bits-b.name) })
	return s.sound(count, rivals)
}

// shortest lists those that would be best if the rows counted for less, as they do under correlated noise.
func (s *search) shortest(ranked []*candidate) []*candidate {
	var list []*candidate
	for _, temper := range []float64{10, 30, 100} {
		byCost := func(a, b *candidate) int { return cmp.Compare(s.pool.cost(a, temper), s.pool.cost(b, temper)) }
		list = append(list, s.sound(1, slices.SortedStableFunc(slices.Values(ranked), byCost))...)
	}
	return list
}

// sound takes the first few candidates that are defined all over the data, have no strays, and are distinct.
func (s *search) sound(count int, candidates []*candidate) []*candidate {
	var chosen []*candidate
	for _, c := range candidates {
		if len(chosen) == count {
			break
		}
		if len(c.strays) > 0 || slices.ContainsFunc(chosen, c.restates) {
			continue
		}
		if s.holdsBetweenRows(c.form) {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

// holdsBetweenRows reports whether a formula is defined between the rows, with no pole or spike that they do not show.
func (s *search) holdsBetweenRows(formula form.Sum) bool {
	if s.reporter.Flaw(s.sample, formula) == screen.ShownPole {
		return true
	}
	values, ok := s.reporter.SoundValues(s.between, formula)
	return ok && floats.Norm(values, math.Inf(1)) <= spike*s.sample.Largest
}

// restates reports whether c is only another way to write a better candidate, or that with other roundings.
func (c *candidate) restates(better *candidate) bool {
	return c.fitsAs(better) || c.form.Thawed().Key() == better.form.Thawed().Key()
}
