package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
)

// Methods writes a paragraph for a paper on one of the result's fitted candidates: the model, the noise, the
// criterion, the rows and the version. groups has the results of every group that it was fitted to, or is nil.
func Methods(r *analysis.Result, candidate *registry.Candidate, groups []*analysis.Result, version string) string {
	return strings.Join(prose.Present(
		wells.Method(r.Setup.Table, r.Setup.Columns.Y),
		methodOfFit(r, candidate, groups, version),
		methodOfSharing(candidate.Fit),
		methodOfSubjects(r, candidate.Fit),
		methodOfNoise(r, candidate.Fit, groups),
		methodOfLimits(r, groups),
		methodOfErrorsInX(r),
		methodOfChoice(r, candidate),
		methodOfNaming(r, candidate),
		methodOfRows(r, groups),
		methodOfIntervals(r, candidate),
	), " ")
}

func methodOfFit(r *analysis.Result, candidate *registry.Candidate, groups []*analysis.Result, version string) string {
	model := equation(r, candidate.Fit)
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
	return fmt.Sprintf("Using %s, the model %s was fitted to %s%s.", program, model, columnsTaken(r), scope)
}

func methodOfNoise(r *analysis.Result, fit *registry.Fit, groups []*analysis.Result) string {
	if r.Data.Kind() != registry.KindCurve {
		return roundingRemark(r)
	}
	how := "chosen by minimum description length"
	if r.Noise.Named {
		how = "chosen beforehand"
	}
	if len(groups) > 1 {
		return fmt.Sprintf("The noise model, %s in each group, was %s.", how, noisesOf(groups))
	}
	is := "is Gaussian, independent and of constant variance"
	if fit.Scatter != nil {
		is = fit.Scatter.Noise.Describe(fit.Scatter.Values)
	} else if r.Data.Sigma != nil {
		is = "is Gaussian, independent and in proportion to the error bars"
	}
	return fmt.Sprintf("The noise model was %s (%s): the noise %s.", how, strings.ToLower(r.NoiseInfo().Name), is)
}

func methodOfErrorsInX(r *analysis.Result) string {
	if odr.Bars(r.Data) == nil {
		return ""
	}
	return "The errors in x were allowed for by orthogonal distance regression."
}

// noisesOf counts the groups under each noise: "constant in 3 and log-normal in 1".
func noisesOf(groups []*analysis.Result) string {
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

func methodOfChoice(r *analysis.Result, candidate *registry.Candidate) string {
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
		return text + fmt.Sprintf(", it came first, %.1f bits ahead of %s.", rows[1].Behind, analysis.Label(rows[1].Info))
	}
	return text + fmt.Sprintf(", it was number %d, %.1f bits behind %s.", row.Rank, row.Behind, analysis.Label(rows[0].Info))
}

// methodOfNaming owns up to the head start of a class that was asked for.
func methodOfNaming(r *analysis.Result, candidate *registry.Candidate) string {
	if len(r.Standings.Rows) < 2 || !r.Setup.Candidates.Names(candidate.Info.ID) {
		return ""
	}
	return "It was specified by name, and so was spared the cost of being picked from the catalogue."
}

func methodOfRows(r *analysis.Result, groups []*analysis.Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return "The sequence had " + prose.Count(r.Data.Len(), "symbol") + "."
	}
	if len(groups) == 0 {
		groups = []*analysis.Result{r}
	}
	var used, excluded, outside, skipped int
	for _, group := range groups {
		used += group.Size()
		excluded += group.Excluded
		outside += len(group.Omitted.Y) - group.Excluded
		skipped += len(group.Unread())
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

func methodOfIntervals(r *analysis.Result, candidate *registry.Candidate) string {
	if !answer.Answerable(candidate.Fit) || len(candidate.Fit.Parameters) == 0 {
		return ""
	}
	text := "Standard errors are asymptotic, and 95% intervals are " + basisOfIntervals(r) + "."
	if len(r.Setup.Questions.XAt) > 0 {
		text += " Those of unknowns are from inverting the prediction band."
	}
	return text + " " + methodOfAveraging(r, candidate.Fit)
}

// methodOfSharing is the sentence of a paper's methods on what the groups share.
func methodOfSharing(fit *registry.Fit) string {
	asked, chosen := sharingSentences(fit)
	if chosen != "" {
		chosen += " That pattern was chosen by minimum description length."
	}
	return strings.Join(prose.Present(chosen, asked), " ")
}

// equation is a fit's formula with its parameters by name: "y = a*exp(-b*x)+c".
func equation(r *analysis.Result, fit *registry.Fit) string {
	if fit.Curve == nil {
		return densityEquation(fit)
	} else if mechanism.ModelOf(fit) != nil {
		return fit.Formula
	}
	return "y = " + generalForm(r, fit)
}

// method says how a ranking was made, for a reader who has only the report.
func method(r *analysis.Result, o Options) []string {
	texts := []string{fmt.Sprintf("Pith ranked %s by minimum description length: the number of bits that it takes to send the data "+
		"with a model's help, the model's own parameters included. Fewer is better, and only differences within one code mean anything. "+
		"A model that competes unasked also pays for its name, so that everyday laws lead where the data cannot tell. "+
		"A lead of b bits is odds of 2^b to 1, and the weights are those odds as shares of 1. "+
		"The winner is the best of these candidates, which need not include the truth.",
		prose.Count(len(r.Ranking.Candidates), "candidate"))}
	if r.Data.Kind() == registry.KindCurve {
		texts = append(texts, fittingMethod(r)...)
	} else if r.IsSample() {
		texts = append(texts, sampleMethod(r)...)
	}
	if o.Shown != nil {
		texts = append(texts, prose.Present(methodOfSubjects(r, o.Shown.Fit))...)
	}
	texts = append(texts, "The order is that of "+r.Code().Name+". "+r.Code().About+
		" A total is the bits for the data, plus those for the parameters and for the names of the model and the noise.")
	for _, code := range r.Codes() {
		if o.Medium == Web && code.ID != r.Standings.Score {
			texts = append(texts, "The column "+code.Name+" has the bits behind that code's own best. "+code.About)
		}
	}
	return texts
}

// fittingMethod says how the curves of a result were fitted, and what their errors and bands rest on.
func fittingMethod(r *analysis.Result) []string {
	info := r.NoiseInfo()
	fitting := "Each curve was fitted by least squares, with the noise taken as independent and Gaussian, "
	switch {
	case odr.Bars(r.Data) != nil:
		fitting = "Each curve was fitted by orthogonal distance regression, with independent Gaussian errors in both x and y."
	case info.ID != registry.ConstantNoise || censor.Any(r.Data):
		fitting = "Each curve was fitted together with its noise, under the noise model “" + info.Name + "”. " + info.About
	case r.Data.Sigma != nil:
		fitting += "in proportion to the error bars, with one unknown scale."
	default:
		fitting += "of one unknown variance."
	}
	choice := "That noise model was chosen by the same bits as the curve, with its name and its parameters paid for."
	if r.Noise.Named {
		choice = "That noise model was given, and no other was tried."
	}
	errors := "Standard errors and bands come from the curve's linear approximation at the best fit, under that noise. " +
		"The 95% intervals of parameters and quantities are " + basisOfIntervals(r) + ". A parameter's takes its model as given. " +
		"The bands are pointwise. They, features of the curve and unknowns take in the other curves that the data allow."
	if info.ID != registry.ConstantNoise {
		errors += " AICc and BIC use that noise's likelihood. " +
			"R² and RMSE do not, so a curve that ranks lower may do better by them."
	}
	return prose.Present(fitting+" "+choice, methodOfLimits(r, nil), errors)
}

// NoiseRemark names a fit's noise for someone who has only its curve. Under constant noise it is empty.
func NoiseRemark(fit *registry.Fit) string {
	if fit.Scatter == nil {
		return ""
	}
	remark := "The noise " + fit.Scatter.Noise.Describe(fit.Scatter.Values) + "."
	if fit.Scatter.Model.Info().Logarithmic {
		remark += " The curve is the median of y, not its mean."
	}
	return remark
}
