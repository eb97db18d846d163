package export

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/pithfit/pith/models/answer"
)

// GroupEstimates is the parameters and quantities of one group, or why it has none.
type GroupEstimates struct {
	Group     string
	Estimates []answer.Estimate
	Fault     string
}

// Estimates writes a row for each group, with each estimate's value, standard error and interval side by side.
func Estimates(ctx context.Context, w io.Writer, format Format, groups []GroupEstimates) error {
	var names []string
	for _, group := range groups {
		for _, e := range group.Estimates {
			if !slices.Contains(names, e.Name) {
				names = append(names, e.Name)
			}
		}
	}
	fields := []field[GroupEstimates]{textField("group", func(g GroupEstimates) string { return g.Group })}
	for _, name := range names {
		add := func(suffix string, of func(answer.Estimate) float64) {
			fields = append(fields, numberField(name+suffix, exact, func(g GroupEstimates) float64 {
				if at := slices.IndexFunc(g.Estimates, func(e answer.Estimate) bool { return e.Name == name }); at >= 0 {
					return of(g.Estimates[at])
				}
				return math.NaN()
			}))
		}
		add("", func(e answer.Estimate) float64 { return e.Value })
		add("_stderr", func(e answer.Estimate) float64 { return e.StdErr })
		add("_low", func(e answer.Estimate) float64 { return e.Low })
		add("_high", func(e answer.Estimate) float64 { return e.High })
	}
	fields = append(fields, textField("fault", func(g GroupEstimates) string { return g.Fault }))
	return writeSheet(ctx, w, format, newSheet("Groups", groups, fields...).trimmed())
}
