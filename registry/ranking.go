package registry

import (
	"cmp"
	"math"
	"slices"
)

// Ranking is a set of scored candidates, which By puts in order under any of the codes.
type Ranking struct {
	Candidates []Candidate // in the order of the classes
	// Merge, if set, is given a row for each scored candidate, and joins those that are one family.
	Merge func(rows []Row) []Row
}

// Standings is a ranking in the order of one code.
type Standings struct {
	Score    string
	Rows     []Row // the shortest code first
	Unranked []Unranked
}

// Row is a candidate's place. In a contest it stands for its family: the candidates that gave the same curve.
type Row struct {
	*Candidate
	Rank   int     // from 1
	Bits   float64 // under the standings' code
	Behind float64 // Bits less the best
	Weight float64 // 2^−Bits, normalised over the rows

	Same []*Candidate // the rest of the family
	// Alike has one of Same for each curve that agrees with the row's at the data, but not between or near them.
	Alike []*Candidate
}

// Unranked is a class with no place in the standings.
type Unranked struct {
	Info   Info
	Reason string
}

// Tie is the difference in bits that rounding alone can make. Within it, the order of the classes decides.
const Tie = 1e-6

// By orders the candidates under the scorer with the given id.
func (r *Ranking) By(score string) Standings {
	var (
		rows     []Row
		unranked []Unranked
	)
	for i := range r.Candidates {
		c := &r.Candidates[i]
		if scored, ok := c.Scores[score]; ok {
			rows = append(rows, Row{Candidate: c, Bits: scored.Bits})
		} else {
			unranked = append(unranked, Unranked{c.Info, cmp.Or(c.Reason, c.Unscored[score], "not scored by "+score)})
		}
	}
	if r.Merge != nil {
		rows = r.Merge(rows)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(math.Round(a.Bits/Tie), math.Round(b.Bits/Tie)) })
	total := 0.0
	for i := range rows {
		rows[i].Rank, rows[i].Behind = i+1, max(0, rows[i].Bits-rows[0].Bits)
		total += math.Exp2(-rows[i].Behind)
	}
	for i := range rows {
		rows[i].Weight = math.Exp2(-rows[i].Behind) / total
	}
	return Standings{score, rows, unranked}
}
