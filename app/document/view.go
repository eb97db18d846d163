package document

import (
	"slices"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/saved/exact"
	"github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// pageNames is what a saved file calls each page.
func pageNames() []string {
	return []string{PageData: "", PageCumulative: "cumulative", PageQuantiles: "quantiles", PageLikelihood: "likelihood", PageComplexity: "complexity"}
}

// recordView is the selection, the plot and the figure, for a saved file.
func (d *Document) recordView() *version3.View {
	plot, style := d.Plot, d.style
	view := &version3.View{
		Selected: d.selected,

		Page:          pageNames()[plot.Page],
		X:             recordRange(plot.View.X),
		Y:             recordRange(plot.View.Y),
		LogX:          plot.View.LogX,
		LogY:          plot.View.LogY,
		HideBands:     plot.HideBands,
		HideResiduals: plot.HideResiduals,
		OneGroup:      plot.OneGroup,

		Title:    style.Title,
		XLabel:   style.XLabel,
		YLabel:   style.YLabel,
		Legend:   string(style.Legend),
		NoGrid:   style.NoGrid,
		Width:    style.Width,
		Height:   style.Height,
		InInches: style.InInches,
		FontSize: style.FontSize,

		DPI:        style.DPI,
		BlackAxes:  style.BlackAxes,
		MinorTicks: style.MinorTicks,
	}
	for _, look := range style.Looks {
		if look.Colour != "" || look.Symbol != "" {
			view.Looks = append(view.Looks, version3.Look(look))
		}
	}
	if d.pinned != [mostPins]string{} {
		view.Pinned = slices.Clone(d.Pinned())
	}
	if grouping, ok := d.Grouping(); ok {
		view.GroupBy = grouping.Column + 1
	}
	return view
}

func (d *Document) restoreView(view *version3.View) {
	d.selected = view.Selected
	copy(d.pinned[:], view.Pinned)
	d.Plot = Plot{
		Page:          Page(max(0, slices.Index(pageNames(), view.Page))),
		View:          chart.View{X: restoreRange(view.X), Y: restoreRange(view.Y), LogX: view.LogX, LogY: view.LogY},
		OwnX:          true,
		OwnY:          true,
		HideBands:     view.HideBands,
		HideResiduals: view.HideResiduals,
		OneGroup:      view.OneGroup,
	}
	d.style = Style{Bars: d.style.Bars, InInches: view.InInches, Style: chart.Style{
		Title:    view.Title,
		XLabel:   view.XLabel,
		YLabel:   view.YLabel,
		Legend:   chart.Legend(view.Legend),
		NoGrid:   view.NoGrid,
		Width:    view.Width,
		Height:   view.Height,
		FontSize: view.FontSize,

		DPI:        view.DPI,
		BlackAxes:  view.BlackAxes,
		MinorTicks: view.MinorTicks,
	}}
	for _, look := range slices.Backward(view.Looks) {
		d.style.Looks = d.style.Looks.With(chart.Look(look))
	}
	if d.style.Check() != nil {
		d.style.Width, d.style.Height, d.style.FontSize, d.style.DPI, d.style.Looks = 0, 0, 0, 0, chart.Looks{}
	}
}

// restoreGrouping finds the groups that the first state already has.
func (d *Document) restoreGrouping() {
	setup, column := d.State(), table.None
	if setup.Joint != nil {
		column = setup.Joint.Column
	} else if setup.Group != nil && setup.View != nil {
		column = setup.View.GroupBy - 1
	}
	if column < 0 || column >= len(setup.Table.Columns) {
		return
	}
	grouping, err := groupingOf(setup.Table, column)
	if err != nil {
		return
	}
	for i, group := range grouping.Groups {
		if setup.Group != nil && group.Name == setup.Group.Name {
			grouping.Groups[i] = setup.Group // the saved fits are of this very value
		}
	}
	d.groupings = append(d.groupings, grouping)
}

func recordRange(r registry.Interval) [2]exact.Number {
	return [2]exact.Number{exact.Number(r.Low), exact.Number(r.High)}
}

func restoreRange(r [2]exact.Number) registry.Interval {
	return registry.Interval{Low: float64(r[0]), High: float64(r[1])}
}
