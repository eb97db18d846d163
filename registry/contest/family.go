package contest

import (
	"math"
	"reflect"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Kinship is the rule by which candidates share a row. A field that is nil is Pith's own.
type Kinship struct {
	// Relate says whether b is of the family of a, which has no more parameters, and whether it is another curve.
	Relate func(c *Comparison, a, b *registry.Fit) (related, parted bool)
	// Complexity orders the fits that give one curve. The least is shown.
	Complexity func(fit *registry.Fit) []float64
}

// NewRanking gathers candidates that were fitted to data, with a row for each family.
func NewRanking(data *registry.Data, candidates []registry.Candidate) *registry.Ranking {
	return Kinship{}.ranking(data, candidates)
}

// kin is how a candidate stands to the others. Each field is the candidate that stands for a group.
type kin struct {
	family *registry.Candidate // those that the data cannot tell apart
	curve  *registry.Candidate // those of the family that are the same between and near the data too
}

func (k Kinship) ranking(data *registry.Data, candidates []registry.Candidate) *registry.Ranking {
	if k.Relate == nil {
		k.Relate = relate
	}
	if k.Complexity == nil {
		k.Complexity = complexity
	}
	kins := k.families(data, candidates)
	return &registry.Ranking{Candidates: candidates, Merge: func(rows []registry.Row) []registry.Row {
		curves := join(rows, func(row registry.Row) *registry.Candidate { return kins[row.Candidate].curve }, k.admit)
		return join(curves, func(row registry.Row) *registry.Candidate { return kins[kins[row.Candidate].curve].family }, merge)
	}}
}

// families groups the candidates. A family has as many free parameters and the same fitted values, or values
// that are all but the same from curves that part ways where there are no data. A collapsed fit goes with the
// simplest class that it has all but become.
func (k Kinship) families(data *registry.Data, candidates []registry.Candidate) map[*registry.Candidate]kin {
	kins := map[*registry.Candidate]kin{}
	var fitted []*registry.Candidate
	for i := range candidates {
		c := &candidates[i]
		kins[c] = kin{c, c}
		if c.Fit != nil {
			fitted = append(fitted, c)
		}
	}
	if len(fitted) < 2 {
		return kins
	}
	slices.SortStableFunc(fitted, func(a, b *registry.Candidate) int {
		return a.Fit.Summary.FreeParameters() - b.Fit.Summary.FreeParameters()
	})
	compare := newComparison(data)
	for at, c := range fitted {
		for _, simpler := range fitted[:at] {
			if kins[simpler].curve != simpler {
				continue
			}
			var related, parted bool
			if c.Fit.Summary.Curve == nil {
				related = reflect.DeepEqual(simpler.Fit.Summary, c.Fit.Summary)
			} else {
				related, parted = k.Relate(compare, simpler.Fit, c.Fit)
			}
			if related && !parted {
				kins[c] = kins[simpler]
				break
			}
			if related && kins[c].family == c {
				kins[c] = kin{kins[simpler].family, c}
			}
		}
	}
	return kins
}

// join makes one row of all that have the same key, in the place of the first.
func join(rows []registry.Row, key func(registry.Row) *registry.Candidate, add func(*registry.Row, registry.Row)) []registry.Row {
	var joined []registry.Row
	places := map[*registry.Candidate]int{}
	for _, row := range rows {
		if at, seen := places[key(row)]; seen {
			add(&joined[at], row)
		} else {
			places[key(row)], joined = len(joined), append(joined, row)
		}
	}
	return joined
}

// admit adds a candidate that has the row's own curve. The plainest is shown or, among equals, the shortest.
func (k Kinship) admit(row *registry.Row, other registry.Row) {
	order := slices.Compare(k.Complexity(other.Fit), k.Complexity(row.Fit))
	if order < 0 || order == 0 && other.Bits < row.Bits-registry.Tie {
		row.Candidate, row.Bits, other.Candidate = other.Candidate, other.Bits, row.Candidate
	}
	row.Same = append(row.Same, other.Candidate)
}

// complexity puts sound fits before collapsed ones, and then goes by their parameters, by what their names cost,
// and by their shape parameters.
func complexity(f *registry.Fit) []float64 {
	var collapsed, charged, shapes float64
	if f.Collapsed { // an exact fit may count as collapsed with no fault
		collapsed = 1 + min(1, float64(len(f.Warnings)))
	}
	for _, charge := range f.Charges {
		charged += charge.Bits
	}
	if f.Summary.Curve != nil {
		shapes = float64(len(f.Summary.Curve.Shapes))
	}
	return []float64{collapsed, float64(f.Summary.FreeParameters()), charged, shapes}
}

// merge adds the row of another curve that the data cannot tell from this one's.
func merge(row *registry.Row, other registry.Row) {
	same, alike := slices.Concat(row.Same, other.Same), row.Alike
	if slices.Compare(unfamiliarity(other), unfamiliarity(*row)) < 0 {
		*row, other = other, *row
	}
	row.Same, row.Alike = append(same, other.Candidate), append(alike, other.Candidate)
}

// unfamiliarity puts sound curves before collapsed ones, and then goes by the price of their most familiar name,
// by their shape parameters, and by their bits.
func unfamiliarity(row registry.Row) []float64 {
	collapsed, price := 0.0, Price(row.Info.Use)
	if row.Fit.Collapsed {
		collapsed = 1
	}
	for _, same := range row.Same {
		if !same.Fit.Collapsed {
			price = math.Min(price, Price(same.Info.Use))
		}
	}
	return []float64{collapsed, price, float64(len(row.Fit.Summary.Curve.Shapes)), row.Bits}
}
