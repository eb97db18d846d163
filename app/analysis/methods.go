package analysis

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/registry"
)

// Methods writes a paragraph for a paper on one of the result's fitted candidates: the model, the noise, the
// criterion, the rows and the version. groups has the results of every group that it was fitted to, or is nil.
func (r *Result) Methods(candidate *registry.Candidate, groups []*Result, version string) string {
	return strings.Join(present(
		r.methodOfFit(candidate, groups, version),
		methodOfSharing(candidate.Fit),
		r.methodOfNoise(),
		r.methodOfChoice(candidate),
		r.methodOfRows(groups),
		r.methodOfIntervals(candidate),
	), " ")
}

func (r *Result) methodOfFit(candidate *registry.Candidate, groups []*Result, version string) string {
	model := r.Equation(candidate.Fit)
	if name := candidate.Info.Name; name != "" && name != candidate.Info.ID {
		model += " (" + name + ")"
	}
	scope := ""
	if r.Data.Groups != nil {
		scope = fmt.Sprintf(", in %d groups at once", len(r.Data.Groups))
	} else if len(groups) > 1 {
		scope = fmt.Sprintf(", separately in each of %d groups", len(groups))
	} else if r.Setup.Group != nil {
		scope = ", in group " + r.Setup.Group.Name
	}
	program := strings.TrimSpace("Pith " + version)
	return fmt.Sprintf("Using %s, the model %s was fitted to %s%s.", program, model, r.columnsTaken(), scope)
}

func (r *Result) methodOfNoise() string {
	if r.Data.Kind() == registry.KindSequence {
		return ""
	}
	return "The noise was taken to be Gaussian, independent and of one size."
}

func (r *Result) methodOfChoice(candidate *registry.Candidate) string {
	rows := r.Standings.Rows
	row, ranked := r.Row(candidate.Info.ID)
	if !ranked || len(rows) < 2 {
		return ""
	}
	text := fmt.Sprintf("Among %d distinct candidates", len(rows))
	text += " ranked by minimum description length (" + r.Code().Name + " code)"
	if r.Setup.Group != nil {
		text += " on group " + r.Setup.Group.Name
	}
	if row.Rank == 1 {
		return text + fmt.Sprintf(", it came first, %.1f bits ahead of %s.", rows[1].Behind, Label(rows[1].Info))
	}
	return text + fmt.Sprintf(", it was number %d, %.1f bits behind %s.", row.Rank, row.Behind, Label(rows[0].Info))
}

func (r *Result) methodOfRows(groups []*Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return "The sequence had " + Count(r.Data.Len(), "symbol") + "."
	}
	if len(groups) == 0 {
		groups = []*Result{r}
	}
	var used, excluded, outside int
	skipped := map[int]bool{} // by line, since every group reports the lines that are no row
	for _, group := range groups {
		used += group.Data.Len()
		excluded += group.Excluded
		outside += len(group.Omitted.Y) - group.Excluded
		for _, skip := range group.Skipped {
			skipped[skip.Line] = true
		}
	}
	var left []string
	leave := func(count int, thing, why string) {
		if count > 0 {
			left = append(left, Count(count, thing)+" "+why)
		}
	}
	leave(excluded, "point", "excluded by hand")
	leave(outside, "point", "outside the chosen range of x")
	leave(len(skipped), "line", "with no usable value")
	if len(left) == 0 {
		return fmt.Sprintf("All %s were used.", Count(used, "point"))
	}
	return fmt.Sprintf("%s were used, leaving out %s.", Count(used, "point"), list(left, len(left)))
}

func (r *Result) methodOfIntervals(candidate *registry.Candidate) string {
	if candidate.Fit.Curve == nil || len(candidate.Fit.Parameters) == 0 {
		return ""
	}
	return "Standard errors and 95% intervals are asymptotic, and do not allow for the choice of model."
}
