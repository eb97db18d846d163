package discover

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
)

const (
	rewritingRounds = 5
	rewritingsTried = 3
	// failedSnaps is how many roundings of one formula may promise a saving and not keep it.
	failedSnaps = 4
	// snapMargin is the bits that a rounding must save. A constant that is merely near a round number is better
	// left with its error bar.
	snapMargin = 1
	// coincidenceBits is the further margin for a scale other than ±1. There are many of those to be near by chance.
	coincidenceBits = 2
)

// tidied shortens a candidate as far as the bits allow: it rounds constants, drops terms and moves brackets.
func (j judge) tidied(fitter *screen.Fitter, c *candidate) *candidate {
	best := j.snapped(fitter, c)
	tried := map[uint64]bool{}
	for range rewritingRounds {
		thawed, before := best.form.Thawed(), best
		tried[thawed.Key()] = true
		rewritings := slices.DeleteFunc(thawed.Rewritings(), func(s form.Sum) bool { return tried[s.Key()] })
		fitter.Work += int64(4000 * len(thawed.Terms()) * (1 + len(rewritings)))
		slices.SortStableFunc(rewritings, func(a, b form.Sum) int { return cmp.Compare(j.hope(a), j.hope(b)) })
		for _, s := range rewritings[:min(len(rewritings), rewritingsTried)] {
			if tried[s.Key()] = true; j.hope(s) > j.hope(before.form)+2 {
				break
			}
			if other := j.fit(fitter, s); other != nil {
				if other = j.snapped(fitter, other); other.bits < best.bits-0.01 {
					best = other
				}
			}
		}
		if best == before {
			break
		}
	}
	tidy := *best
	tidy.tidy, tidy.retired = true, false
	j.examine(fitter, &tidy)
	return &tidy
}

// hope is about the size that s would have if every scale that is near a round number were one.
func (j judge) hope(s form.Sum) float64 {
	const freeBits, near = 9, 0.04
	bits := j.prices.Sum(s) + freeBits*float64(s.Parameters())
	for _, term := range s.Terms() {
		saving := 0.0
		for _, round := range form.RoundScales(math.Abs(term.Scale)*(1-near), math.Abs(term.Scale)*(1+near)) {
			saving = max(saving, freeBits-2-round.Bits)
		}
		if term.Free {
			bits -= saving
		}
	}
	return bits
}

// snap is a value at which a constant could be fixed, with the bits that this promises to save.
type snap struct {
	constant int
	value    float64
	saving   float64
	form     form.Sum
}

// snapped fixes constants at round values one by one, the greatest saving first, while the code gets shorter.
func (j judge) snapped(fitter *screen.Fitter, c *candidate) *candidate {
	for failures := 0; ; {
		before := c
		for _, snap := range j.snaps(fitter, c) {
			if other := j.fit(fitter, snap.form); other != nil && other.bits < c.bits {
				c = other
				break
			}
			if failures++; failures > failedSnaps {
				return c
			}
		}
		if c == before {
			return c
		}
	}
}

// applied returns the normal form of a candidate with the constant fixed.
func (s snap) applied(c *candidate) form.Sum {
	constant, changed := c.constants[s.constant], c.form.Clone()
	if constant.Factor != nil {
		factor := changed.Factors()[slices.Index(c.form.Factors(), constant.Factor)]
		factor.Power, factor.Loose = s.value, false
	} else {
		term := changed.Terms()[slices.Index(c.form.Terms(), constant.Term)]
		term.Scale, term.Free = s.value, false
	}
	return changed.Normal()
}

func (j judge) snaps(fitter *screen.Fitter, c *candidate) []snap {
	var snaps []snap
	for i, constant := range c.constants {
		best := snap{saving: snapMargin}
		for _, target := range j.targets(constant) {
			miss := target.Value - constant.Value()
			saving := j.worth(constant, target.Value) - float64(j.sample.Len())/2*math.Log2(1+miss*miss/constant.Variance)
			if saving-target.Bits < best.saving {
				continue
			}
			s := snap{constant: i, value: target.Value}
			s.form = s.applied(c)
			if s.saving = saving + c.name - j.prices.Sum(s.form); s.saving > best.saving {
				best = s
			}
			fitter.Work += int64(40 * c.name)
		}
		if best.form != nil {
			snaps = append(snaps, best)
		}
	}
	slices.SortStableFunc(snaps, func(a, b snap) int { return cmp.Compare(b.saving, a.saving) })
	return snaps
}

// worth is the bits that it saves to fix a constant at a value that fits as well. A vague scale is near some round
// number whatever its units, so it is worth only the digits that are known of it. The exception is ±1 within a
// bracket, which says that two terms have one unit.
func (j judge) worth(c screen.Constant, value float64) float64 {
	if value == 0 || c.Factor != nil || c.Phase || math.Abs(value) == 1 && !c.Outermost {
		return c.Bits
	}
	// A scale is taken to lie anywhere within a factor of e³ of 1, and a fit pins it to √(2π) standard errors.
	const logRange = 6
	width := math.Sqrt(2 * math.Pi * c.Variance / float64(j.sample.Len()))
	bits := min(c.Bits, math.Log2(logRange*math.Abs(value)/width))
	if math.Abs(value) != 1 {
		bits -= coincidenceBits
	}
	return bits
}

// targets lists the round values near a constant, each with the least that it could add to the name.
func (j judge) targets(c screen.Constant) []form.Round {
	value, gone := c.Value(), -j.prices.Term(*c.Term)-library.ParameterBits*float64(c.Term.Shapes())-bracketBits
	switch {
	case c.Factor != nil:
		targets := []form.Round{{Value: 0, Bits: gone}}
		for _, round := range form.RoundPowers {
			if math.Abs(round.Value-value) < 1 {
				targets = append(targets, form.Round{Value: round.Value, Bits: round.Bits - bracketBits})
			}
		}
		return targets
	case c.Phase:
		// A quarter turn only makes a sine a cosine, or changes its sign.
		return []form.Round{{Value: math.Round(value/(math.Pi/2)) * math.Pi / 2, Bits: gone}}
	}
	targets := []form.Round{{Value: 0, Bits: gone}, {Value: math.Copysign(1, value), Bits: -bracketBits}}
	const reach = 1.3
	for _, round := range form.RoundScales(math.Abs(value)/reach, math.Abs(value)*reach) {
		targets = append(targets, form.Round{Value: math.Copysign(round.Value, value), Bits: round.Bits})
	}
	return targets
}

// bracketBits is the most that a rounding saves besides, by letting a bracket be opened or written shorter.
const bracketBits = 8
