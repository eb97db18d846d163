package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

// rivalNoun is what the classes of a result are, one by one.
func rivalNoun(r *analysis.Result) string {
	if r.IsSample() {
		return "distribution"
	}
	return "curve"
}

// orderSentence says why a lone column was taken as a series or as a sample, or is empty if that was asked for.
func orderSentence(r *analysis.Result) string {
	switch order := r.Order; {
	case order == nil:
		return ""
	case !r.IsSample():
		return fmt.Sprintf("The order of the values matters: as a series they take %s fewer than as a sample.", bitsInWords(order.Lead))
	case order.Sorted:
		return "The values are sorted, or nearly, so their order says nothing, and they are taken as a sample and not as a series."
	}
	return "The order of the values shows no pattern, so they are taken as a sample and not as a series."
}

// otherKind is the line that tells a terminal's user how to overrule the bits.
func otherKind(r *analysis.Result) string {
	switch {
	case r.Order == nil:
		return ""
	case r.IsSample():
		return "--x row fits curves to them all the same."
	}
	return "--sample ranks their distribution all the same."
}

func sampleDoubts(v analysis.Verdict) string {
	switch {
	case v.Winner == distribution.HistogramID && v.Structure:
		return "No family on the list fits as well as a histogram."
	case v.Structure:
		return "The values depart from it by more than chance would, so it is not a good model."
	}
	return ""
}

// densityEquation says what a distribution's formula is of.
func densityEquation(fit *registry.Fit) string {
	switch model := distribution.Of(fit); {
	case model == nil:
		return fit.Formula
	case model.Edges != nil:
		return "a level density in each bin"
	case model.Family.Scaled:
		return "density ∝ " + fit.Formula
	case model.Family.Counts:
		return "chance of x = " + fit.Formula
	}
	return "density = " + fit.Formula
}

// roundingRemark says how the values were rounded, if that is coarse enough to count.
func roundingRemark(r *analysis.Result) string {
	if !r.IsSample() {
		return ""
	}
	if s, err := sample.Of(r.Data); err == nil && !s.Narrow(s.Spread) && !s.LooksCounted() {
		return "Each value stood for the interval of " + prose.Number(s.Step, 4) + " that it was rounded from."
	}
	return ""
}

// sampleMethod says how the distributions of a result were fitted.
func sampleMethod(r *analysis.Result) []string {
	return prose.Present(
		"Each distribution was fitted by maximum likelihood. "+roundingRemark(r), methodOfLimits(r, nil),
		"The 95% intervals are from the profile likelihood. A parameter's takes its family as given. Those of the mean, "+
			"quantiles and chances take in the other families that the data allow.")
}

// densities is [Values] for a sample: the fitted and the observed distribution at each distinct value, or at new ones.
func densities(r *analysis.Result, c *registry.Candidate, at [][]float64) Section {
	type point struct {
		group           int
		x, count, below float64
	}
	var points []point
	model := distribution.Of(c.Fit)
	groups, _ := sample.Groups(r.Data) // they have been fitted
	for g, s := range groups {
		if at == nil {
			observed := s.Empirical()
			for i, below := range observed.Cumulative() {
				points = append(points, point{g, observed.Values[i], s.Measured.Counts[i], below})
			}
			continue
		}
		for i, x := range at[0] {
			if len(at) == 1 || int(at[1][i]) == g {
				points = append(points, point{g, x, math.NaN(), math.NaN()})
			}
		}
	}
	laws := model.Laws(c.Fit)
	t := tabulate("Fitted values", points, func(p point) (cells []Cell) {
		if j := r.Setup.Joint; j != nil {
			cells = append(cells, textCell(r.Setup.Table.Columns[j.Column].Name, r.Data.Groups[p.group]))
		}
		law, upTo := laws[p.group], p.x
		if model.Counted() {
			upTo = math.Floor(p.x) + 0.5
		}
		cells = append(cells, numberCell(cmp.Or(r.Data.YName, "y"), p.x, figures(12)), numberCell("density", math.Exp(law.LogProb(p.x)), figures(7)),
			numberCell("cumulative", law.CDF(upTo), figures(7)), numberCell("survival", law.Survival(upTo), figures(7)))
		if at != nil {
			return cells
		}
		return slices.Concat(cells, []Cell{numberCell("observed_count", p.count, decimals(0)), numberCell("observed_cumulative", p.below, figures(7))})
	})
	return ofTables(t.alone(fmt.Sprintf("%s fitted to %s.", analysis.Label(c.Info), SourceName(r))))
}
