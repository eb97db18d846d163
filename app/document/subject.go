package document

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/registry"
)

// Subject is everything that decides a figure. Equal subjects give the same figure, so it need not be made again.
type Subject struct {
	Page Page
	// Curves is in the order of the colours: the chosen or previewed one, the pins, and the chosen one behind
	// a preview. A pin keeps its own place when it is chosen.
	Curves [mostPins + 2]chart.Curve
	// Groups is set if they are all plotted, in place of Curves.
	Groups *Comparison

	lead             int                 // of Curves
	leader           *registry.Candidate // whose curve that is
	own              *analysis.Result    // of a preview on other columns, which is plotted in place of the result
	rows             *analysis.Rows
	marked           *marks
	reference        *analysis.Reference
	ranking          *registry.Ranking // only where all of it is plotted
	code             string
	best             *registry.Fit // sets the range of y
	bands, residuals bool
	style            Style
}

// Subject is what the window is to plot of the result. It is the zero value if there is no result.
func (d *Document) Subject() Subject {
	if d.preview != nil && d.preview.Own != nil && d.preview.Fit != nil && d.Plot.Page == PageData {
		s := Subject{own: d.preview.Own, leader: d.preview.Candidate, bands: !d.Plot.HideBands, residuals: !d.Plot.HideResiduals}
		s.Curves[0], s.best = curveOf(s.leader), s.leader.Fit
		return s
	}
	var previewed *registry.Candidate
	if d.preview != nil && d.preview.Own == nil {
		previewed = d.preview.Candidate
	}
	s := d.subject(previewed)
	s.marked = d.marked
	return s
}

// LooksLike reports whether two subjects give one picture. Each step of a running ranking has candidates of its own.
func (s Subject) LooksLike(other Subject) bool {
	s.leader = other.leader
	return s == other
}

// PaperSubject is the subject of an export, which has no preview and no points selected.
func (d *Document) PaperSubject() Subject { return d.subject(nil) }

// CanPlotGroups reports whether groups that are fitted one by one could share the plot.
func (d *Document) CanPlotGroups() bool {
	oneX := d.IsCurve() && len(d.State().Columns.X) <= 1 && !d.State().Columns.Series
	return d.comparison != nil && d.State().Joint == nil && d.Plot.Page == PageData && oneX
}

func (d *Document) subject(previewed *registry.Candidate) Subject {
	result := d.result
	if result == nil {
		return Subject{}
	}
	s := Subject{Page: d.Plot.Page, bands: !d.Plot.HideBands, residuals: !d.Plot.HideResiduals, style: d.style}
	if d.CanPlotGroups() && !d.Plot.OneGroup && previewed == nil && d.comparison.plottable() && !isJoint(result) {
		s.Groups = d.comparison
		return s
	}
	s.rows, s.reference = result.Rows, result.Setup.Reference
	if s.Page.isOfBits() {
		s.ranking, s.code = result.Ranking, result.Standings.Score
	}
	if rows := result.Standings.Rows; len(rows) > 0 {
		s.best = rows[0].Fit
	}
	s.leader = d.Chosen()
	chosen := curveOf(s.leader)
	for i, id := range d.pinned {
		s.Curves[i+1] = curveOf(result.Candidate(id))
	}
	if s.lead = slices.Index(s.Curves[:], chosen); s.lead <= 0 {
		s.lead, s.Curves[0] = 0, chosen
	}
	if preview := curveOf(previewed); preview.Fit != nil && preview.Fit != chosen.Fit && !s.Page.isOfBits() {
		preview.Name = "Preview: " + preview.Name
		s.Curves[mostPins+1] = s.Curves[0]
		s.lead, s.leader, s.Curves[0] = 0, previewed, preview
	}
	return s
}

// isJoint reports whether a result is of groups or series that are fitted together, each with a curve to plot.
func isJoint(result *analysis.Result) bool {
	return !result.IsSample() && result.HasCurves()
}

// plottable reports whether some group has points against one x. A comparison can be older than the columns.
func (c *Comparison) plottable() bool {
	oneX := func(fit report.GroupFit) bool { return fit.Result != nil && len(fit.Result.Data.X) == 1 }
	return slices.ContainsFunc(c.Fits, oneX)
}

func curveOf(candidate *registry.Candidate) chart.Curve {
	if candidate == nil || candidate.Fit == nil {
		return chart.Curve{}
	}
	return chart.Curve{Name: analysis.Label(candidate.Info), Fit: candidate.Fit}
}

// Figure plots the result that the subject was taken from. It is slow, and may run on any goroutine.
func (s Subject) Figure(result *analysis.Result) *chart.Figure {
	style := s.style.Style
	if s.Page != PageData { // the words were chosen for the data's axes
		style.Title, style.XLabel, style.YLabel = "", "", ""
	}
	return s.unstyled(cmp.Or(s.own, result)).Styled(style)
}

func (s Subject) unstyled(result *analysis.Result) *chart.Figure {
	switch {
	case s.Page == PageComplexity:
		return chart.Complexity(result.Standings, result.Code().Name, rowOf(result, s.Curves[s.lead].Fit))
	case s.Page == PageLikelihood:
		return chart.Likelihood(result.Data, s.totals(result))
	case result.IsSample():
		aspects := map[Page]chart.Aspect{PageData: chart.Densities, PageCumulative: chart.Cumulative, PageQuantiles: chart.Quantiles}
		return chart.Sample(result, s.Curves[:], s.lead, aspects[s.Page])
	case isJoint(result):
		var groups []chart.Fits
		lead := s.Curves[s.lead]
		for _, group := range result.Curves(s.leader) {
			fits := s.fitsOf(group)
			for _, row := range group.Standings.Rows {
				fits.Curves = append(fits.Curves, chart.Curve{Name: lead.Name, Fit: row.Fit})
			}
			groups = append(groups, fits)
		}
		return chart.Groups(groups)
	case s.Groups != nil:
		var groups []chart.Fits
		for _, group := range s.Plotted(result) {
			fits := s.fitsOf(group)
			fits.Curves = []chart.Curve{curveOf(group.Candidate(s.Groups.Model.ID))}
			groups = append(groups, fits)
		}
		return chart.Groups(groups)
	case result.Data.Kind() == registry.KindSequence:
		return chart.Sequence(result.Data)
	}
	fits := s.fitsOf(result)
	fits.Best, fits.Curves, fits.Lead = s.best, s.Curves[:], s.lead
	return chart.Curves(fits)
}

// Plotted lists the results whose points the figure has, in the order of [chart.Point.Group].
func (s Subject) Plotted(result *analysis.Result) (plotted []*analysis.Result) {
	if result = cmp.Or(s.own, result); isJoint(result) && s.Page == PageData {
		return result.Curves(nil)
	}
	if s.Groups == nil {
		return []*analysis.Result{result}
	}
	for _, fit := range s.Groups.Fits {
		if fit.Result != nil {
			plotted = append(plotted, fit.Result)
		}
	}
	return plotted
}

func (s Subject) fitsOf(result *analysis.Result) chart.Fits {
	fits := chart.FitsOf(result.WithBars(s.style.Bars))
	fits.Confidence, fits.Prediction = s.bands, s.bands
	fits.Residuals = s.residuals
	if s.marked != nil {
		fits.Marked = s.marked.pointsOf(result.Rows)
	}
	return fits
}

// pointsOf finds the marked rows among those that are fitted or omitted.
func (m *marks) pointsOf(rows *analysis.Rows) chart.Points {
	points := chart.Points{X: make([][]float64, len(rows.Data.X))}
	take := func(x [][]float64, y []float64, tableRow func(int) int) {
		for i := range y {
			if !m.has(tableRow(i)) {
				continue
			}
			points.Y = append(points.Y, y[i])
			for j := range x {
				points.X[j] = append(points.X[j], x[j][i])
			}
		}
	}
	take(rows.Data.X, rows.Data.Y, rows.TableRow)
	take(rows.Omitted.X, rows.Omitted.Y, func(i int) int { return int(rows.Omitted.Rows[i]) })
	return points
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
