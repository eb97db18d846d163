package population

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/rowset"
)

// Leading picks the rows that are likeliest to win once subjects are allowed for: so many of the best while they are
// ignored, and as many of the closest. Subjects take away noise, which only makes a misfit plainer.
func Leading(data *registry.Data, plain registry.Standings, count int) []registry.Row {
	const parameterShare = 0.3
	closeness := func(row registry.Row) float64 {
		return row.Bits - (1-parameterShare)*row.Scores[plain.Score].Parameters
	}
	best := min(count, len(plain.Rows))
	closest := slices.DeleteFunc(slices.Clone(plain.Rows[best:]), saturation(data))
	slices.SortStableFunc(closest, func(a, b registry.Row) int { return cmp.Compare(closeness(a), closeness(b)) })
	return slices.Concat(plain.Rows[:best], closest[:min(count, len(closest))])
}

// saturation tells the rows that have a parameter for every value of x. That is all that a factor can have.
func saturation(data *registry.Data) func(registry.Row) bool {
	distinct := rowset.Distinct(data.X[:1], mostEffects+1)
	return func(row registry.Row) bool {
		return len(data.Predictors()) == 1 && data.XAxes.Factors() == nil && len(row.Fit.Group(0).Parameters) >= max(3, distinct)
	}
}

// screen gives, by id, the reason why each class that nobody named does not go on to meet the subjects. Those that go
// on are the everyday laws and the [Leading] rows.
func screen(data *registry.Data, entries []contest.Entry, plain registry.Standings) map[string]string {
	const finalists = 11
	leading, isSaturated := Leading(data, plain, finalists), saturation(data)
	reasons := map[string]string{}
	for _, row := range plain.Rows {
		leads := slices.ContainsFunc(leading, func(other registry.Row) bool { return other.Rank == row.Rank })
		for _, c := range append([]*registry.Candidate{row.Candidate}, row.Same...) {
			switch {
			case isSaturated(row):
				reasons[c.Info.ID] = "has a parameter for every value of x, so it says nothing that the subjects' means do not"
			case contest.Price(c.Info.Use) <= contest.Price(registry.Everyday):
			case !leads:
				reasons[c.Info.ID] = fmt.Sprintf("was %.0f bits behind before subjects were allowed for", row.Behind)
			case c != row.Candidate && (c.Fit.Collapsed || !slices.Contains(row.Alike, c) && !row.Fit.Collapsed):
				reasons[c.Info.ID] = "gave the same curve as " + row.Info.ID + " before subjects were allowed for"
			}
		}
	}
	for _, entry := range entries {
		if entry.Named {
			delete(reasons, entry.Class.Info().ID)
		}
	}
	return reasons
}
