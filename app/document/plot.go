package document

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/registry"
)

// Page is a kind of plot.
type Page int

// The pages.
const (
	PageData       Page = iota // the points with their curves, or the symbols of a sequence
	PageLikelihood             // a sequence's code length against θ
	PageComplexity
)

// Plot is the user's choices for the plot.
type Plot struct {
	Page Page
	View chart.View

	HideBands, HideResiduals bool
}

// Subject is everything that decides a figure. Equal subjects give the same figure, so it need not be made again.
type Subject struct {
	Page Page
	// Curves has the chosen or previewed one, the pins, and the chosen one behind a preview.
	Curves [mostPins + 2]chart.Curve

	rows             *analysis.Rows
	reference        *analysis.Reference
	ranking          *registry.Ranking // only where all of it is plotted
	code             string
	best             *registry.Fit // sets the range of y
	bands, residuals bool
}

// Subject is what is to be plotted of the result. It is the zero value if there is no result.
func (d *Document) Subject() Subject {
	result := d.result
	if result == nil {
		return Subject{}
	}
	s := Subject{
		Page: d.Plot.Page, rows: result.Rows, reference: result.Setup.Reference,
		bands: !d.Plot.HideBands, residuals: !d.Plot.HideResiduals,
	}
	if s.Page != PageData {
		s.ranking, s.code = result.Ranking, result.Standings.Score
	}
	if rows := result.Standings.Rows; len(rows) > 0 {
		s.best = rows[0].Fit
	}
	chosen := d.Chosen()
	s.Curves[0] = curveOf(chosen)
	for i, id := range d.pinned {
		if pinned := result.Candidate(id); pinned != chosen {
			s.Curves[i+1] = curveOf(pinned)
		}
	}
	if preview := curveOf(d.preview); preview.Fit != nil && preview.Fit != s.Curves[0].Fit && s.Page == PageData {
		preview.Name = "Preview: " + preview.Name
		s.Curves[len(d.pinned)+1] = s.Curves[0]
		s.Curves[0] = preview
	}
	return s
}

func curveOf(candidate *registry.Candidate) chart.Curve {
	if candidate == nil || candidate.Fit == nil {
		return chart.Curve{}
	}
	return chart.Curve{Name: analysis.Label(candidate.Info), Fit: candidate.Fit}
}

// Figure plots the result that the subject was taken from. It is slow, and may run on any goroutine.
func (s Subject) Figure(result *analysis.Result) *chart.Figure {
	switch {
	case s.Page == PageComplexity:
		return chart.Complexity(result.Standings, result.Code().Name, rowOf(result, s.Curves[0].Fit))
	case s.Page == PageLikelihood:
		return chart.Likelihood(result.Data, s.totals(result))
	case result.Data.Kind() == registry.KindSequence:
		return chart.Sequence(result.Data)
	}
	fits := chart.FitsOf(result.Setup, result.Rows)
	fits.Best, fits.Curves = s.best, s.Curves[:]
	fits.Confidence, fits.Prediction, fits.Residuals = s.bands, s.bands, s.residuals
	return chart.Curves(fits)
}

func (s Subject) totals(result *analysis.Result) (totals []chart.Total) {
	for _, curve := range s.Curves {
		if at := rowOf(result, curve.Fit); at >= 0 {
			name := curve.Name + ", in all (" + result.Code().Name + ")"
			totals = append(totals, chart.Total{Name: name, Bits: result.Standings.Rows[at].Bits})
		}
	}
	return totals
}

// rowOf is the place in the standings of a fit, or −1.
func rowOf(result *analysis.Result, fit *registry.Fit) int {
	is := func(c *registry.Candidate) bool { return c.Fit == fit }
	return slices.IndexFunc(result.Standings.Rows, func(row registry.Row) bool {
		return is(row.Candidate) || slices.ContainsFunc(row.Same, is)
	})
}
