package family

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// MaxParts is the limit on the parts of a mixture.
const MaxParts = 12

// Mixture is the family of weighted sums of some laws of one family. Its parameters are each part's in turn, and then
// the weights of all but the last.
func Mixture(of *Family, parts int) (*Family, error) {
	if parts < 2 || parts > MaxParts {
		return nil, fmt.Errorf("a mixture has from 2 to %d parts, not %d", MaxParts, parts)
	}
	f := &Family{
		ID: fmt.Sprintf("%ss:%d", of.ID, parts), Name: fmt.Sprintf("%s mixture of %d", of.Name, parts), Use: registry.Specialist,
		About:   fmt.Sprintf("Values of %d kinds, each with a distribution of its own.", parts),
		Support: of.Support, Counts: of.Counts, Parts: parts, Unasked: of.Unasked, part: of,
	}
	if parts == 2 {
		f.Use = registry.Common
	}
	var weights []Parameter
	var terms []string
	rest := "1"
	for part := 1; part <= parts; part++ {
		number := strconv.Itoa(part)
		var names []string
		for _, p := range of.Parameters {
			p.Name, p.Meaning = p.Name+number, "part "+number+": "+p.Meaning
			f.Parameters, names = append(f.Parameters, p), append(names, p.Name)
		}
		weight := "(" + rest + ")"
		if part < parts {
			weight, rest = "w"+number, rest+" - w"+number
			weights = append(weights, Parameter{Name: weight, Meaning: "part " + number + ": its share", Role: Share})
		}
		terms = append(terms, weight+"*("+of.renamed(names)+")")
	}
	f.Parameters, f.Density = append(f.Parameters, weights...), strings.Join(terms, " + ")
	f.Quantities = []string{fmt.Sprintf("w%d = %s", parts, rest)}
	f.Law, f.Starts, f.Check = f.mix, f.mixtureStarts, f.checkParts
	return f, nil
}

// split gives each part's parameters, and its weight.
func (f *Family) split(theta []float64) (parts [][]float64, weights []float64) {
	own := f.Parts * len(f.part.Parameters)
	weights = append(slices.Clone(theta[own:]), 1-floats.Sum(theta[own:]))
	return slices.Collect(slices.Chunk(theta[:own], len(f.part.Parameters))), weights
}

func (f *Family) mix(theta []float64) Law {
	parts, weights := f.split(theta)
	laws := make([]Law, len(parts))
	for k, part := range parts {
		laws[k] = f.part.Law(part)
	}
	return Mix(laws, weights)
}

// Mix is the weighted sum of some laws.
func Mix(laws []Law, weights []float64) Law {
	sum := func(of func(Law) float64) (total float64) {
		for k, law := range laws {
			total += weights[k] * of(law)
		}
		return total
	}
	return Formulas{
		From: math.Inf(-1),
		LogDensity: func(x float64) float64 {
			return math.Log(sum(func(l Law) float64 { return math.Exp(l.LogProb(x)) }))
		},
		Tails: func(x float64) (float64, float64) {
			return sum(func(l Law) float64 { return l.CDF(x) }), sum(func(l Law) float64 { return l.Survival(x) })
		},
		Moments: func() (float64, float64) {
			mean := sum(Law.Mean)
			return mean, sum(func(l Law) float64 { return l.Variance() + (l.Mean()-mean)*(l.Mean()-mean) })
		},
	}
}

// mixedChances is [LogChances] for a mixture. Slopes move one or two parameters at a time, so it remembers the
// chances of each part's last few laws.
func (f *Family) mixedChances(s *sample.Sample, cells int) func(theta []float64) []float64 {
	const remembered = 8
	type entry struct{ theta, chances []float64 }
	known, next, sum := make([][remembered]entry, f.Parts), make([]int, f.Parts), make([]float64, cells)
	// A density is in the unit of the spread while it is no logarithm, to keep it within a float64.
	logUnit, measured := math.Log(s.Spread), len(s.Measured.Values)
	return func(theta []float64) []float64 {
		parts, weights := f.split(theta)
		vector.Fill(sum, leastChance)
		for k, part := range parts {
			at := slices.IndexFunc(known[k][:], func(e entry) bool { return slices.Equal(e.theta, part) })
			if at < 0 {
				at, next[k] = next[k], (next[k]+1)%remembered
				e := &known[k][at]
				e.theta, e.chances = append(e.theta[:0], part...), LogChances(e.chances, f.part.Law(part), f.Counts, s)
				floats.AddConst(logUnit, e.chances[:measured])
				vector.Exp(e.chances, e.chances)
			}
			vector.AddScaled(sum, known[k][at].chances, weights[k])
		}
		vector.Log(sum, sum)
		floats.AddConst(-logUnit, sum[:measured])
		return sum
	}
}

// InOrder returns the same law with the parts of any mixture in order of their means. Clauses tie the parts to
// their places.
func (f *Family) InOrder(theta []float64) []float64 {
	if f.Parts < 2 || f.Known != nil {
		return theta
	}
	parts, weights := f.split(theta)
	for k := range parts {
		parts[k] = append(slices.Clone(parts[k]), weights[k])
	}
	slices.SortStableFunc(parts, func(a, b []float64) int { return cmp.Compare(f.part.Law(a).Mean(), f.part.Law(b).Mean()) })
	for k, part := range parts {
		parts[k], weights[k] = part[:len(part)-1], part[len(part)-1]
	}
	return append(slices.Concat(parts...), weights[:f.Parts-1]...)
}

// checkParts refuses a part that has shrunk onto a value or two, where a density has no bound, or that has none.
func (f *Family) checkParts(theta []float64, s *sample.Sample) error {
	const fewest = 3
	parts, weights := f.split(theta)
	for k, part := range parts {
		law, inside := f.part.Law(part), 0
		for _, v := range s.Measured.Values {
			if law.CDF(v+s.Step/2) > 0.005 && law.Survival(v-s.Step/2) > 0.005 {
				inside++
			}
		}
		if weights[k]*s.Size() < 0.5 || inside < fewest && len(part) > 1 {
			return errors.New("has a part that shrinks onto a value or two, so the data do not have that many")
		}
	}
	return nil
}

// renamed is the density with other names for the parameters.
func (f *Family) renamed(names []string) string {
	var own []string
	for _, p := range f.Parameters {
		own = append(own, p.Name)
	}
	parsed, err := syntax.ParseFitted(f.Density, own, 1)
	if err != nil {
		return f.Density
	}
	return parsed.Root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op == tree.Parameter {
			return tree.Param(n.Index, names[n.Index])
		}
		return nil
	}).String()
}
