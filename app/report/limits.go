package report

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry/censor"
)

// countLimits reads "12 values below a limit and 1 above one", or is empty.
func countLimits(results ...*analysis.Result) string {
	count := map[float64]int{}
	for _, r := range results {
		for row, side := range censor.Sides(r.Data) {
			count[side.Direction()] += sample.Times(r.Data, row)
		}
	}
	switch below, above := count[-1], count[1]; {
	case below > 0 && above > 0:
		return fmt.Sprintf("%s below a limit and %d above one", prose.Count(below, "value"), above)
	case below > 0:
		return prose.Count(below, "value") + " below a limit"
	case above > 0:
		return prose.Count(above, "value") + " above a limit"
	}
	return ""
}

func sideInASCII(side censor.Side) string {
	return strings.NewReplacer("≤", "<=", "≥", ">=").Replace(side.String())
}

// limitRemarks say how limits count, and where those with no number were put.
func limitRemarks(r *analysis.Result) []string {
	if !censor.Any(r.Data) {
		return nil
	}
	remark := fmt.Sprintf("The fit allows for %s; R² and RMSE are of the rest.", countLimits(r))
	if r.IsSample() {
		remark = fmt.Sprintf("The fit allows for %s.", countLimits(r))
	}
	return append([]string{remark}, r.LimitNotes()...)
}

// methodOfLimits is for the result's own rows, or those of all the groups if there are several.
func methodOfLimits(r *analysis.Result, groups []*analysis.Result) string {
	notes := r.LimitNotes()
	if len(groups) <= 1 || r.Data.Groups != nil {
		groups = []*analysis.Result{r}
	} else if notes != nil {
		notes = []string{"A limit with no number was put at the nearest value that was measured in its group."}
	}
	counted := countLimits(groups...)
	if counted == "" {
		return ""
	}
	method := fmt.Sprintf("Censored data (%s) entered the likelihood as the probability of lying past their limit, "+
		"and standard errors are from the observed information.", counted)
	return strings.Join(prose.Present(method, strings.Join(notes, " ")), " ")
}
