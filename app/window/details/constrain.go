package details

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
)

// constraining is the button that fixes or bounds the parameters that are shown, if they can be.
func (p *Panel) constraining() []fyne.CanvasObject {
	if p.candidate == nil || len(p.result.Constraints(p.candidate.Info)) == 0 {
		return nil
	}
	return []fyne.CanvasObject{ui.Inset(ui.Row(0, ui.NewChip("Fix or bound a parameter…", p.askConstraints).Tile), 4, 6, 6)}
}

func (p *Panel) askConstraints() {
	d, info := p.dialogs.New("Fix or bound a parameter"), p.candidate.Info
	constraints, grid := p.result.Constraints(info), container.NewGridWithColumns(4)
	for _, heading := range []string{"", "Fixed at", "At least", "At most"} {
		grid.Add(ui.NewCaption(heading).Small().Faint())
	}
	var fields [][3]*ui.Field
	for _, c := range constraints {
		var own [3]*ui.Field
		grid.Add(ui.NewCaption(c.Name).Cut())
		for i, value := range []float64{ui.Either(c.Fixed, c.Value, math.NaN()), c.Low, c.High} {
			own[i] = d.Field(ui.Either(vector.IsFinite(value), tree.Decimal(value), ""), ui.Either(i == 0, "fitted", "no limit"))
			grid.Add(own[i])
		}
		fields = append(fields, own)
	}
	apply := func() {
		for j, own := range fields {
			if d.Fail(readConstraint(&constraints[j], own[0].Text, own[1].Text, own[2].Text)) {
				return
			}
		}
		if !d.Fail(p.doc.Constrain(info, constraints)) {
			d.Close()
		}
	}
	d.Show(520, 0, ui.Capped(320, grid), d.Cancel(), document.Action{Label: "Fit", Do: apply})
	p.dialogs.Canvas.Focus(fields[0][0])
}

func readConstraint(c *analysis.Constraint, fixed, low, high string) (err error) {
	read := func(text string, blank float64) float64 {
		if strings.TrimSpace(text) == "" {
			return blank
		}
		value, fault := analysis.ParseX(text, nil)
		if fault != nil {
			err = fmt.Errorf("%s: %w", c.Name, fault)
		}
		return value
	}
	c.Value, c.Low, c.High = read(fixed, math.NaN()), read(low, math.Inf(-1)), read(high, math.Inf(1))
	c.Fixed = !math.IsNaN(c.Value)
	return err
}
