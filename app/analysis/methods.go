package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// Methods writes a paragraph for a paper on one of the result's fitted candidates: the model, the noise, the
// criterion, the rows and the version. groups has the results of every group that it was fitted to, or is nil.
func (r *Result) Methods(candidate *registry.Candidate, groups []*Result, version string) string {
	return strings.Join(prose.Present(
		r.methodOfFit(candidate, groups, version),
		methodOfSharing(candidate.Fit),
		r.methodOfNoise(candidate.Fit, groups),
		r.methodOfChoice(candidate),
		r.methodOfNaming(candidate),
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

func (r *Result) methodOfNoise(fit *registry.Fit, groups []*Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return ""
	}
	how := "chosen by minimum description length"
	if r.Noise.Named {
		how = "chosen beforehand"
	}
	if len(groups) > 1 {
		return fmt.Sprintf("The noise model, %s in each group, was %s.", how, noisesOf(groups))
	}
	is := "is Gaussian, independent and of one size"
	if fit.Scatter != nil {
		is = fit.Scatter.Noise.Describe(fit.Scatter.Values)
	} else if r.Data.Sigma != nil {
		is = "is Gaussian, independent and in proportion to the error bars"
	}
	return fmt.Sprintf("The noise model was %s (%s): the noise %s.", how, strings.ToLower(r.NoiseInfo().Name), is)
}

// noisesOf counts the groups under each noise: "constant in 3 and log-normal in 1".
func noisesOf(groups []*Result) string {
	counts := map[string]int{}
	for _, group := range groups {
		counts[strings.ToLower(group.NoiseInfo().Name)]++
	}
	var noises []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		noises = append(noises, fmt.Sprintf("%q in %d", name, counts[name]))
	}
	return prose.List(noises, len(noises))
}

func (r *Result) methodOfChoice(candidate *registry.Candidate) string {
	rows := r.Standings.Rows
	row, ranked := r.Row(candidate.Info.ID)
	if !ranked || len(rows) < 2 {
		return ""
	}
	text := fmt.Sprintf("Among %d distinct candidates", len(rows))
	if r.Searched() {
		text += ", including those from a search of " + prose.Count(r.Setup.Candidates.Found.Tried, "formula") + ","
	}
	text += " ranked by minimum description length (" + r.Code().Name + " code)"
	if r.Setup.Group != nil {
		text += " on group " + r.Setup.Group.Name
	}
	if row.Rank == 1 {
		return text + fmt.Sprintf(", it came first, %.1f bits ahead of %s.", rows[1].Behind, Label(rows[1].Info))
	}
	return text + fmt.Sprintf(", it was number %d, %.1f bits behind %s.", row.Rank, row.Behind, Label(rows[0].Info))
}

// methodOfNaming owns up to the head start of a class that was asked for.
func (r *Result) methodOfNaming(candidate *registry.Candidate) string {
	if len(r.Standings.Rows) < 2 || !r.Setup.Candidates.Names(candidate.Info.ID) {
		return ""
	}
	return "It was specified by name, and so was spared the cost of being picked from the catalogue."
}

func (r *Result) methodOfRows(groups []*Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return "The sequence had " + prose.Count(r.Data.Len(), "symbol") + "."
	}
	if len(groups) == 0 {
		groups = []*Result{r}
	}
	var used, excluded, outside, skipped int
	for _, group := range groups {
		used += group.Data.Len()
		excluded += group.Excluded
		outside += len(group.Omitted.Y) - group.Excluded
		skipped += len(group.unread())
	}
	var left []string
	leave := func(count int, thing, why string) {
		if count > 0 {
			left = append(left, prose.Count(count, thing)+" "+why)
		}
	}
	leave(excluded, "point", "excluded by hand")
	leave(outside, "point", "outside the chosen range of x")
	leave(skipped, "row", "with no usable value")
	if len(left) == 0 {
		return fmt.Sprintf("All %s were used.", prose.Count(used, "point"))
	}
	return fmt.Sprintf("%s were used, leaving out %s.", prose.Count(used, "point"), prose.List(left, len(left)))
}

func (r *Result) methodOfIntervals(candidate *registry.Candidate) string {
	if candidate.Fit.Curve == nil || len(candidate.Fit.Parameters) == 0 {
		return ""
	}
	text := "Standard errors are asymptotic, and 95% intervals are from the profile likelihood."
	if len(r.Setup.Questions.XAt) > 0 {
		text += " Those of unknowns are from inverting the prediction band."
	}
	return text + " None allows for the choice of model."
}
