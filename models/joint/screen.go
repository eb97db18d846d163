package joint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// With many groups, the classes that nobody named meet first on a sample of the groups, and only the leaders go on.
const (
	sampleGroups = 6
	finalists    = 6
)

// screen puts a class that declines to fit in the place of each that does not go on.
func screen(
	ctx context.Context, reg *registry.Registry, data *registry.Data, entries []contest.Entry, options contest.Options,
) error {
	unnamed := slices.DeleteFunc(slices.Clone(entries), func(e contest.Entry) bool { return e.Named })
	if len(data.Groups) <= 3*sampleGroups/2 || len(unnamed) <= finalists {
		return nil
	}
	screening, err := contest.Run(ctx, reg, sampleOf(data), unnamed, contest.Options{Noise: options.Noise})
	if err != nil {
		return err
	}
	standings, reasons := screening.By(reg.Scorers()[0].Info().ID), map[string]error{}
	for _, row := range standings.Rows[min(finalists, len(standings.Rows)):] {
		for _, c := range append(row.Same, row.Candidate) {
			reasons[c.Info.ID] = fmt.Errorf("was %.0f bits behind on %d of the groups", row.Behind, sampleGroups)
		}
	}
	for _, row := range standings.Rows[:min(finalists, len(standings.Rows))] {
		for _, c := range row.Same {
			reasons[c.Info.ID] = fmt.Errorf("gave the same curves as %s on %d of the groups", row.Info.ID, sampleGroups)
		}
	}
	for _, unranked := range standings.Unranked {
		reasons[unranked.Info.ID] = fmt.Errorf("on %d of the groups, it %s", sampleGroups, unranked.Reason)
	}
	for i, entry := range entries {
		if reason := reasons[entry.Class.Info().ID]; reason != nil && len(standings.Rows) > 0 {
			entries[i].Class = declined{entry.Class, reason}
		}
	}
	return nil
}

// sampleOf takes groups at even steps in the order of their mean y, so that both the weak and the strong are there.
func sampleOf(data *registry.Data) *registry.Data {
	type key struct{}
	return registry.Shared(data, key{}, func() *registry.Data {
		var order []int
		means := make([]float64, len(data.Groups))
		for group, own := range apart(data) {
			order, means[group] = append(order, group), stat.Mean(own.Y, nil)
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(means[a], means[b]) })
		var (
			names  []string
			rows   []int32
			places []float64
		)
		for place := range sampleGroups {
			group := order[(2*place+1)*len(order)/(2*sampleGroups)]
			own := data.GroupRows()[group]
			names, rows = append(names, data.Groups[group]), append(rows, own...)
			places = append(places, slices.Repeat([]float64{float64(place)}, len(own))...)
		}
		return data.Subset(rows).WithGroups(names, places)
	})
}

type declined struct {
	registry.Class
	reason error
}

func (d declined) Fit(context.Context, *registry.Data) (*registry.Fit, error) { return nil, d.reason }
