package ranking

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// line is a row of the table. An unranked class has Rank 0.
type line struct {
	registry.Row
	id, name string // of the user's own formula, if that is one of the family
	reason   string
	r2       float64
	behind   map[string]float64 // by code

	// The bar, as shares of its full length. Data bits depend on the unit of y, so they count from the
	// fewest that any row needs.
	data, parameters float32
}

func (l line) holds(id string) bool {
	return l.Info.ID == id || slices.ContainsFunc(l.Same, func(c *registry.Candidate) bool { return c.Info.ID == id })
}

func linesOf(result *analysis.Result) (lines []line) {
	if result == nil {
		return nil
	}
	behind, code, rows := result.Behind(), result.Standings.Score, result.Standings.Rows
	var fewest, full float64
	if len(rows) > 0 {
		fewest = math.Inf(1)
		for _, row := range rows {
			fewest = min(fewest, row.Scores[code].Data)
		}
		best := rows[0].Bits - fewest
		full = max(1, min(rows[len(rows)-1].Bits-fewest, 1.4*best+10))
	}
	for _, row := range rows {
		l := line{Row: row, id: row.Info.ID, name: analysis.Label(row.Info), behind: behind[row.Info.ID]}
		if own := result.Setup.Candidates.FirstNamed(row.Same...); own != nil {
			l.id, l.name = own.Info.ID, analysis.Label(own.Info)+" = "+l.name
		}
		l.r2 = result.Statistics(row.Fit).R2
		score := row.Scores[code]
		l.parameters = float32(max(0, min(1, score.Parameters/full)))
		l.data = min(1-l.parameters, float32((score.Data-fewest)/full))
		lines = append(lines, l)
	}
	for _, u := range result.Standings.Unranked {
		row := registry.Row{Candidate: result.Candidate(u.Info.ID)}
		lines = append(lines, line{Row: row, id: u.Info.ID, name: analysis.Label(u.Info), reason: u.Reason})
	}
	return lines
}
