package family

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Constrained is the family with some of its parameters fixed or bounded. known has one entry for each.
func (f *Family) Constrained(known []syntax.Parameter) (*Family, error) {
	own := *f
	own.Parameters, own.Known, own.whole = slices.Clone(f.Parameters), known, f
	for j, k := range known {
		p := &own.Parameters[j]
		limits := p.Limits()
		switch narrowed := (registry.Interval{Low: max(limits.Low, k.Low), High: min(limits.High, k.High)}); {
		case k.Fixed:
			p.Role = Fixed
		case p.Role == Chosen: // only its starts choose it, and they know of no clause
			return nil, fmt.Errorf("a clause needs %s to be fixed, as in %[1]s=20", p.Name)
		case narrowed.Low >= narrowed.High:
			return nil, fmt.Errorf("%s must be %s, which its bounds leave no room for", p.Name, between(limits))
		default:
			p.Bounds = narrowed
		}
	}
	own.Starts = own.constrainedStarts
	return &own, own.checkFixed()
}

// Unconstrained is the family that f was made from by [Family.Constrained], or else f.
func (f *Family) Unconstrained() *Family { return cmp.Or(f.whole, f) }

// checkFixed refuses fixed values that give no law, whatever the others are.
func (f *Family) checkFixed() error {
	const far, slight = 1e300, 1e-9
	theta := make([]float64, len(f.Parameters))
	for j, p := range f.Parameters {
		leavesRoom := map[Role]float64{LowEdge: -far, HighEdge: far, Share: slight}
		theta[j] = cmp.Or(leavesRoom[p.Role], f.whole.Example(j))
	}
	return f.whole.Refuses(f.obeying(theta))
}

// obeying is the nearest values to some others that the clauses allow.
func (f *Family) obeying(theta []float64) []float64 {
	theta = slices.Clone(theta)
	for j, k := range f.Known {
		if theta[j] = f.Parameters[j].Limits().Clamp(theta[j]); k.Fixed {
			theta[j] = k.Value
		}
	}
	return theta
}

// constrainedStarts adapts the starts of the whole family. A clause may be meant for any part of a mixture, and the
// scale that suited one shape may be far from that for another.
func (f *Family) constrainedStarts(s *sample.Sample) (starts [][]float64) {
	for _, start := range f.whole.Starts(s) {
		for turn := range max(1, f.Parts) {
			turned := f.turned(start, turn)
			starts = append(starts, f.obeying(turned))
			for j, k := range f.Known {
				if k.Hinted {
					turned[j] = k.Hint
				}
			}
			for _, doublings := range []float64{0, -1, 1, -3, 3, -6, 6} {
				starts = append(starts, f.obeying(f.widened(turned, math.Exp2(doublings))))
			}
		}
	}
	return starts
}

// turned is the same law, with the parts of any mixture moved round by some places.
func (f *Family) turned(theta []float64, places int) []float64 {
	if places == 0 {
		return slices.Clone(theta)
	}
	parts, weights := f.split(theta)
	weights = slices.Concat(weights[places:], weights[:places])
	return append(slices.Concat(slices.Concat(parts[places:], parts[:places])...), weights[:f.Parts-1]...)
}

func (f *Family) widened(theta []float64, factor float64) []float64 {
	theta = slices.Clone(theta)
	for j, p := range f.Parameters {
		if p.Role == Scale {
			theta[j] *= factor
		}
	}
	return theta
}
