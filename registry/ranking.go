package registry

import (
	"cmp"
	"math"
	"slices"
)

// Ranking is a set of scored candidates, which By puts in order under any of the codes.
type Ranking struct {
	Candidates []Candidate // in the order of the classes

	family []int // for each candidate, the candidate that stands for its family
}

// NewRanking gathers candidates that were fitted to data, and finds those that are the same family.
func NewRanking(data *Data, candidates []Candidate) *Ranking {
	return &Ranking{Candidates: candidates, family: families(data, candidates)}
}

// Standings is a ranking in the order of one code.
type Standings struct {
	Score    string
	Rows     []Row // one a family, the shortest code first
	Unranked []Unranked
}

// Row is a family of curves, shown as the candidate that codes it shortest. A collapsed fit is shown
// only if the family has no other.
type Row struct {
	*Candidate
	Rank   int     // from 1
	Bits   float64 // under the standings' code
	Behind float64 // Bits less the best
	Weight float64 // 2^−Bits, normalised over the rows

	Same []*Candidate // other candidates that turned out to be this family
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
	rowOf := map[int]int{}
	for i := range r.Candidates {
		candidate := &r.Candidates[i]
		scored, ok := candidate.Scores[score]
		if !ok {
			reason := cmp.Or(candidate.Reason, candidate.Unscored[score], "not scored by "+score)
			standings.Unranked = append(standings.Unranked, Unranked{candidate.Info, reason})
			continue
		}
		at, seen := rowOf[r.family[i]]
		if !seen {
			rowOf[r.family[i]] = len(standings.Rows)
			standings.Rows = append(standings.Rows, Row{Candidate: candidate, Bits: scored.Bits})
			continue
		}
		row := &standings.Rows[at]
		if candidate.Fit.Collapsed == row.Fit.Collapsed && scored.Bits < row.Bits-tie || row.Fit.Collapsed && !candidate.Fit.Collapsed {
			row.Candidate, row.Bits, candidate = candidate, scored.Bits, row.Candidate
		}
		row.Same = append(row.Same, candidate)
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
