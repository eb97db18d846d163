package chart

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/series"
)

// Of is the usual plot of a result: its data with the curves of some candidates, or else of the winner,
// and the bands and residuals of the first. For a sequence it is [Sequence].
func Of(result *analysis.Result, candidates ...*registry.Candidate) *Figure {
	if result.Data.Kind() == registry.KindSequence {
		return Sequence(result.Data)
	}
	if rows := result.Standings.Rows; len(candidates) == 0 && len(rows) > 0 {
		candidates = []*registry.Candidate{rows[0].Candidate}
	}
	if result.IsSample() {
		return SampleOf(result, candidates, Densities, Cumulative, Quantiles)
	}
	if result.HasCurves() {
		return GroupsOf(result, cmp.Or(candidates...))
	}
	fits := FitsOf(result, candidates...)
	if len(fits.Curves) > 0 {
		fits.Best = fits.Curves[0].Fit
	}
	return Curves(fits)
}

// GroupsOf is [Groups] for a result of groups or series against one x, with the curves of one candidate, which may be nil.
func GroupsOf(result *analysis.Result, candidate *registry.Candidate) *Figure {
	var groups []Fits
	for _, group := range result.Curves(candidate) {
		var own []*registry.Candidate
		for _, row := range group.Standings.Rows {
			own = append(own, row.Candidate)
		}
		groups = append(groups, FitsOf(group, own...))
	}
	return Groups(groups)
}

// Opening is the view in which a result is best seen at first. y is logarithmic under log-normal noise, if it spans
// two decades, and x where an even axis would pile the points up.
func Opening(result *analysis.Result) View {
	if result.IsSample() {
		s, err := sample.Of(result.Data)
		return View{LogX: err == nil && isLopsided(s)}
	} else if result.Data.Kind() != registry.KindCurve {
		return View{}
	}
	logY := result.NoiseInfo().Logarithmic && slices.Max(result.Data.Y) >= twoDecades*slices.Min(result.Data.Y)
	if c := crossingOf(result.Data); c != nil {
		return View{LogX: c.labels() == nil && contest.IsSweep(c.data, c.along), LogY: logY}
	} else if len(result.Data.Predictors()) > 1 && !series.Has(result.Data) {
		return View{LogX: logY, LogY: logY} // fitted y is along the bottom
	}
	return View{LogX: result.Setup.XAxis() == nil && contest.IsSweep(result.Data, 0), LogY: logY}
}

const twoDecades = 100

// ComplexityOf is [Complexity] for a result, with the winner ringed.
func ComplexityOf(result *analysis.Result) *Figure {
	return Complexity(result.Standings, result.Code().Name, 0)
}

// FitsOf gathers what there is to draw of a result, with both bands and the residuals switched on.
// Candidates that have no curve are left out.
func FitsOf(result *analysis.Result, candidates ...*registry.Candidate) Fits {
	setup, rows := result.Setup, result.Rows
	fits := Fits{
		Result: result, Data: rows.Data, Excluded: Points{rows.Omitted.X, rows.Omitted.Y},
		YLabel:     setup.Table.YLabel(setup.Columns),
		Confidence: true, Prediction: true, Residuals: true,
		Means: setup.Bars != analysis.EachRow, SEM: setup.Bars == analysis.MeanSEM,
	}
	if rows.Data.Groups != nil {
		fits.Excluded = Points{} // they belong to the groups, as [GroupsOf] draws them
	}
	if setup.Group != nil {
		fits.Name = cmp.Or(setup.Group.Name, "(empty)")
	}
	if setup.Columns.Series {
		fits.unit = setup.Table.Columns[setup.Columns.Y].Unit
	}
	if x := setup.Columns.X; len(x) > 0 {
		fits.XLabel = setup.Table.Columns[x[0]].Label()
	}
	if axis := setup.XAxis(); axis != nil {
		fits.Dates = &Dates{Origin: axis.Origin.UTC(), Unit: axis.Time(1).Sub(axis.Time(0)), Clock: axis.Clock}
	}
	if reference := setup.Reference; reference != nil {
		fits.Reference = Points{reference.X, reference.Y}
	}
	for _, candidate := range candidates {
		if candidate.Fit != nil && candidate.Fit.Curve != nil {
			fits.Curves = append(fits.Curves, Curve{analysis.Label(candidate.Info), candidate.Fit})
		}
	}
	return fits
}
