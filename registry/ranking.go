package registry

import (
	"cmp"
	"math"
	"slices"
)

// Ranking is a set of scored candidates, which By puts in order under any of the codes.
type Ranking struct {
	Candidates []Candidate // in the order of the classes

	kins []kin // one a candidate
}

// NewRanking gathers candidates that were fitted to data, and finds those that are the same family.
func NewRanking(data *Data, candidates []Candidate) *Ranking {
	return &Ranking{Candidates: candidates, kins: families(data, candidates)}
}

// Standings is a ranking in the order of one code.
type Standings struct {
	Score    string
	Rows     []Row // one a family, the shortest code first
	Unranked []Unranked
}

// Row is a family of curves, shown as the candidate that is plainest or, among equals, the one that codes it
// shortest. A collapsed fit is shown only if the family has no other, and if its curves part ways away from
// the data, the plainest is shown.
type Row struct {
	*Candidate
	Rank   int     // from 1
	Bits   float64 // under the standings' code
	Behind float64 // Bits less the best
	Weight float64 // 2^−Bits, normalised over the rows

	Same []*Candidate // other candidates that turned out to be this family
	// Alike is those of Same that agree with the row's curve at the data but not between or near them, one for
	// each different curve. The data cannot choose among them.
	Alike []*Candidate
}

// Unranked is a class with no place in the standings.
type Unranked struct {
	Info   Info
	Reason string
}

// tie is the difference in bits that rounding alone can make. Within it, the order of the classes decides.
const tie = 1e-6

// By orders the candidates under the scorer with the given id.
func (r *Ranking) By(score string) Standings {
	standings := Standings{Score: score}
	var curves []Row
	var familyOf []int
	rowOf := map[int]int{}
	for i := range r.Candidates {
		candidate := &r.Candidates[i]
		scored, ok := candidate.Scores[score]
		if !ok {
			reason := cmp.Or(candidate.Reason, candidate.Unscored[score], "not scored by "+score)
			standings.Unranked = append(standings.Unranked, Unranked{candidate.Info, reason})
		} else if at, seen := rowOf[r.kins[i].curve]; seen {
			curves[at].admit(candidate, scored.Bits)
		} else {
			rowOf[r.kins[i].curve] = len(curves)
			curves = append(curves, Row{Candidate: candidate, Bits: scored.Bits})
			familyOf = append(familyOf, r.kins[i].family)
		}
	}
	clear(rowOf)
	for i, curve := range curves {
		if at, seen := rowOf[familyOf[i]]; seen {
			standings.Rows[at].merge(curve)
		} else {
			rowOf[familyOf[i]] = len(standings.Rows)
			standings.Rows = append(standings.Rows, curve)
		}
	}
	rows := standings.Rows
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(math.Round(a.Bits/tie), math.Round(b.Bits/tie)) })
	total := 0.0
	for i := range rows {
		rows[i].Rank, rows[i].Behind = i+1, max(0, rows[i].Bits-rows[0].Bits)
		total += math.Exp2(-rows[i].Behind)
	}
	for i := range rows {
		rows[i].Weight = math.Exp2(-rows[i].Behind) / total
	}
	return standings
}

// admit adds a candidate that has the row's own curve.
func (row *Row) admit(candidate *Candidate, bits float64) {
	order := slices.Compare(strangeness(candidate.Fit), strangeness(row.Fit))
	if order < 0 || order == 0 && bits < row.Bits-tie {
		row.Candidate, row.Bits, candidate = candidate, bits, row.Candidate
	}
	row.Same = append(row.Same, candidate)
}

// strangeness orders the fits that give one curve: sound before collapsed, then by their parameters, by what
// their names cost, and by their shape parameters.
func strangeness(f *Fit) []float64 {
	var collapsed, charged, shapes float64
	if f.Collapsed {
		collapsed = 1
	}
	if f.isVersion1() {
		return []float64{collapsed}
	}
	collapsed *= 1 + min(1, float64(len(f.Warnings))) // an exact fit may count as collapsed with no fault
	for _, charge := range f.Charges {
		charged += charge.Bits
	}
	if f.Summary.Curve != nil {
		shapes = float64(len(f.Summary.Curve.Shapes))
	}
	return []float64{collapsed, float64(f.Summary.FreeParameters()), charged, shapes}
}

// merge adds the row of another curve that the data cannot tell from this one's.
func (row *Row) merge(other Row) {
	same, alike := slices.Concat(row.Same, other.Same), row.Alike
	if slices.Compare(other.oddness(), row.oddness()) < 0 {
		*row, other = other, *row
	}
	row.Same, row.Alike = append(same, other.Candidate), append(alike, other.Candidate)
}

// oddness orders curves from the plainest: sound before collapsed, then by the price of their most familiar
// name, by their shape parameters, and by their bits.
func (row *Row) oddness() []float64 {
	collapsed, price := 0.0, row.Info.Use.Price()
	if row.Fit.Collapsed {
		collapsed = 1
	}
	for _, same := range row.Same {
		if !same.Fit.Collapsed {
			price = min(price, same.Info.Use.Price())
		}
	}
	return []float64{collapsed, price, float64(len(row.Fit.Summary.Curve.Shapes)), row.Bits}
}
