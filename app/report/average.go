package report

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// scopeOf says what an interval allows for, in an output that has no room for a sentence under its table.
func scopeOf(e answer.Estimate) string {
	switch {
	case e.Rivals > 0:
		return "allows for " + prose.Count(e.Rivals, "other "+e.RivalNoun())
	case e.Conditional:
		return "takes this formula as given"
	}
	return ""
}

// conditionalSentence is for the parameters of a class that the data do not settle on, and is otherwise empty.
func conditionalSentence(parameters []answer.Estimate) string {
	if !slices.ContainsFunc(parameters, func(e answer.Estimate) bool { return e.Conditional }) {
		return ""
	}
	return "The parameters' intervals take this formula as given, and it is not a decisive winner."
}

// conditionalQuantities names the derived quantities that are as the parameters are, or is empty if none is.
func conditionalQuantities(derived []answer.Estimate) string {
	var names []string
	for _, e := range derived {
		if e.Conditional {
			names = withOnce(names, e.PlainName())
		}
	}
	if names == nil {
		return ""
	}
	return "For " + prose.List(names, mostNamed) + ", the interval takes this formula as given."
}

// averagedSentence says which of some intervals allow for other curves, or is empty if none does.
func averagedSentence(estimates []answer.Estimate) string {
	const mostNamed = 3
	var names []string
	most := 0
	for _, e := range estimates {
		if e.Rivals > 0 {
			names, most = withOnce(names, e.Name), max(most, e.Rivals)
		}
	}
	if most == 0 {
		return ""
	}
	return "For " + prose.List(names, mostNamed) + ", the interval takes in " + prose.Count(most, "other "+estimates[0].RivalNoun()) + " that the data allow."
}

func averagedUnknowns(unknowns []answer.Unknown) string {
	most := slices.Max(append(convert.Each(unknowns, func(u answer.Unknown) int { return u.Rivals }), 0))
	if most == 0 {
		return ""
	}
	return "The unknowns' intervals take in " + prose.Count(most, "other curve") + " that the data allow."
}

// methodOfAveraging is the sentence of a paper's methods on what allows for the choice of model.
func methodOfAveraging(r *analysis.Result, fit *registry.Fit) string {
	rivals := r.RivalsInBands(fit)
	if rivals == 0 {
		return "None allows for the choice of model."
	}
	widened := "Bands, and the intervals of features of the curve and of unknowns,"
	if r.IsSample() {
		widened = "Those of the mean, quantiles and chances"
	}
	return "Those of parameters are conditional on the model. " + widened +
		" were widened to hold the central 95% of a mixture of the model and " + prose.Count(rivals, "other "+rivalNoun(r)) +
		", each weighted by 2^(−b/2), where b is its description length in bits."
}
