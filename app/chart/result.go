package chart

import (
	"cmp"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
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
	fits := FitsOf(result.Setup, result.Rows, candidates...)
	if len(fits.Curves) > 0 {
		fits.Best = fits.Curves[0].Fit
	}
	return Curves(fits)
}

// ComplexityOf is [Complexity] for a result, with the winner ringed.
func ComplexityOf(result *analysis.Result) *Figure {
	return Complexity(result.Standings, result.Code().Name, 0)
}

// FitsOf gathers what there is to draw of a setup, with both bands and the residuals switched on.
// Candidates that have no curve are left out.
func FitsOf(setup analysis.Setup, rows *analysis.Rows, candidates ...*registry.Candidate) Fits {
	fits := Fits{
		Data: rows.Data, Excluded: Points{rows.Omitted.X, rows.Omitted.Y},
		YLabel:     setup.Table.Columns[setup.Columns.Y].Label(),
		Confidence: true, Prediction: true, Residuals: true,
	}
	if setup.Group != nil {
		fits.Name = cmp.Or(setup.Group.Name, "(empty)")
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
