package plot

import (
	"fmt"
	"iter"
	"slices"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
)

// tableRow is the row of the table that a point of the data stands for.
func (p *Panel) tableRow(point chart.Point) int {
	result := p.plotted[point.Group]
	if point.Excluded {
		return int(result.Omitted.Rows[point.Index])
	}
	return result.TableRow(point.Index)
}

func (p *Panel) describe(point chart.Point) string {
	if p.plottedPage == document.PageComplexity {
		return prose.Shorten(point.Name, 60)
	}
	setup := p.plotted[point.Group].Setup
	text := fmt.Sprintf("Line %d:  %s,  %s", setup.Table.Lines[p.tableRow(point)], point.X, point.Y)
	if setup.Group != nil {
		text += "  (" + prose.Shorten(document.GroupName(setup.Group), 30) + ")"
	}
	return text
}

// picked selects a candidate, or rows. Rows are only selected, so that a stray click changes no fit.
func (p *Panel) picked(points iter.Seq[chart.Point], adding bool) {
	p.view.canvas.Unfocus() // Delete and Escape now belong to the selection
	if p.plottedPage == document.PageComplexity {
		for point := range points {
			p.doc.Select(p.plotted[0].Standings.Rows[point.Index].Info.ID)
		}
		return
	}
	if len(p.plotted) == 0 || p.plotted[0].Setup.Table != p.doc.State().Table {
		return
	}
	var rows []int32
	if adding {
		rows = slices.Clone(p.doc.Marked())
	}
	for point := range points {
		rows = append(rows, int32(p.tableRow(point)))
	}
	p.doc.Mark(rows)
}
