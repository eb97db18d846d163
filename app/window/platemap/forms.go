package platemap

import (
	"cmp"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/app/window/ui"
)

// seriesForm says what a dilution series is.
type seriesForm struct {
	name, first, factor, unit *ui.Field
	direction                 *widget.Select
}

func directions() []string {
	return []string{wells.Rightwards: "Left to right", wells.Downwards: "Top to bottom", wells.Leftwards: "Right to left", wells.Upwards: "Bottom to top"}
}

func pair(left, right fyne.CanvasObject) fyne.CanvasObject {
	return container.NewGridWithColumns(2, left, right)
}

func (e *editor) seriesForm() fyne.CanvasObject {
	const unnamed = "Standard"
	f := &e.series
	mark := func() {
		concentrations, err := wells.ParseNumbers(f.first.Text)
		factors, errFactor := wells.ParseNumbers(strings.TrimPrefix(strings.TrimSpace(f.factor.Text), "1:"))
		if len(concentrations) == 0 && err == nil {
			err = errors.New("give the first concentration of the series, or all of them")
		}
		if !e.Fail(cmp.Or(err, errFactor)) {
			name, direction := cmp.Or(strings.TrimSpace(f.name.Text), unnamed), wells.Direction(f.direction.SelectedIndex())
			e.mark(e.plate.WithSeries(e.picture.selected, name, direction, concentrations, cmp.Or(factors...)))
		}
	}
	f.name, f.first = e.field("", unnamed, mark), e.field("", "1000, or 100 30 10 0", mark)
	f.factor, f.unit = e.field("", "such as 2", mark), e.field(e.plate.Unit, "such as nM", mark)
	f.direction = ui.NewPicker(func(int) {})
	ui.Offer(f.direction, directions(), 0)
	return ui.Column(4, ui.NewCaption("Standards or doses").Bold(), ui.Labelled("Name of the series", f.name),
		pair(ui.Labelled("First concentration, or all", f.first), ui.Labelled("Unit", f.unit)),
		pair(ui.Labelled("Each step diluted by", f.factor), ui.Labelled("Runs", f.direction)),
		widget.NewButton("Mark as a series", mark))
}

// replicates is the wells of one sample. With no rows, it is all that are selected.
type replicates struct {
	label         string
	rows, columns int
}

func (e *editor) sampleForm() fyne.CanvasObject {
	ways := []replicates{
		{"2, side by side", 1, 2}, {"2, in a column", 2, 1}, {"3, side by side", 1, 3}, {"3, in a column", 3, 1},
		{"None", 1, 1}, {"All these wells", 0, 0},
	}
	var names, dilution *ui.Field
	way := ui.NewPicker(func(int) {})
	ui.Offer(way, convert.Each(ways, func(r replicates) string { return r.label }), 0)
	mark := func() {
		r, block := ways[way.SelectedIndex()], e.picture.selected
		if r.rows == 0 {
			r.rows, r.columns = block.Size()
		}
		if factor, err := assay.ParseDilution(dilution.Text); !e.Fail(err) {
			e.mark(e.plate.WithSamples(block, analysis.SplitUnknowns(names.Text), r.rows, r.columns, max(1, factor)))
		}
	}
	names, dilution = e.field("", "S1, S2 and so on", mark), e.field("", "none", mark)
	names.Pasted = strings.NewReplacer("\r", "", "\n", ", ", "\t", ", ").Replace
	return ui.Column(4, ui.NewCaption("Unknown samples").Bold(), ui.Labelled("Names, down each column in turn", names),
		pair(ui.Labelled("Diluted by", dilution), ui.Labelled("Replicates", way)), widget.NewButton("Mark as samples", mark))
}
