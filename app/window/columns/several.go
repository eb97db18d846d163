package columns

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
)

// checklist is columns to tick. It is a list, since a plate has hundreds.
type checklist struct {
	content fyne.CanvasObject
	offered []int
	ticked  map[int]bool
}

func (s *Strip) newChecklist(offered, inUse []int) *checklist {
	const rowHeight, mostRows = 35, 8
	c := &checklist{offered: offered, ticked: map[int]bool{}}
	for _, column := range inUse {
		c.ticked[column] = true
	}
	list := widget.NewList(
		func() int { return len(offered) },
		func() fyne.CanvasObject { return widget.NewCheck("", nil) },
		func(i widget.ListItemID, item fyne.CanvasObject) {
			check, column := item.(*widget.Check), offered[i]
			check.Text, check.Checked = s.names[column], c.ticked[column]
			check.OnChanged = func(on bool) {
				c.ticked[column] = on
				s.dialogs.Canvas.Unfocus() // a check would swallow Enter
			}
			check.Refresh()
		})
	list.HideSeparators = true
	every := func(label string, on bool) fyne.CanvasObject {
		return ui.NewChip(label, func() {
			for _, column := range offered {
				c.ticked[column] = on
			}
			list.Refresh()
		}).Tile
	}
	rows := ui.AtLeast(0, rowHeight*float32(min(len(offered), mostRows)), list)
	c.content = container.NewBorder(ui.Row(4, every("Tick all", true), every("Tick none", false)), nil, nil, nil, rows)
	return c
}

func (c *checklist) chosen() []int {
	return slices.DeleteFunc(slices.Clone(c.offered), func(column int) bool { return !c.ticked[column] })
}

func without(columns []int, taken ...int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return slices.Contains(taken, column) })
}

func (s *Strip) askXs() {
	d, columns := s.dialogs.New("Several x columns"), s.doc.State().Columns
	list := s.newChecklist(without(s.regressors, columns.Y), columns.X)
	about := ui.NewCaption("A column of labels is a factor. Formulas call each by its heading, or x1, x2…").Faint()
	d.Show(520, 0, ui.Column(6, about, list.content), d.Cancel(), d.Then("Use", func() { s.doc.SetX(list.chosen()...) }))
}

func (s *Strip) askYs() {
	d, columns, stack := s.dialogs.New("Several y columns"), s.doc.State().Columns, s.doc.Sheet().Stack
	offered := slices.Sorted(slices.Values(slices.Concat(without(s.numeric, columns.X...), stack)))
	list := s.newChecklist(offered, append([]int{columns.Y}, s.severalY()...))
	pooling := ui.NewPicker(func(int) { s.dialogs.Canvas.Unfocus() })
	ways, way := []string{
		document.OneCurve:  "Replicates of one curve",
		document.ByHeading: "Groups by heading: A1 and A2 are replicates of A",
		document.ByColumn:  "A group each",
	}, s.doc.Pooling()
	if s.doc.HasMechanism() {
		ways, way = append(ways, "Series of the mechanism"), ui.Either(s.severalY() == nil, document.AsSeries, way)
	}
	ui.Offer(pooling, ways, int(way))
	use := func() { s.doc.SetYs(list.chosen(), document.Pooling(pooling.SelectedIndex())) }
	d.Show(440, 0, ui.Column(6, list.content, ui.Labelled("They are", pooling)), d.Cancel(), d.Then("Use", use))
}

func (s *Strip) askTwo() {
	d, list := s.dialogs.New("Group by two columns"), s.newChecklist(s.spare(), nil)
	about := ui.NewCaption("Each pair of their labels is a group.").Faint()
	d.Show(440, 0, ui.Column(6, about, list.content), d.Cancel(), document.Action{Label: "Use", Do: func() {
		if two := list.chosen(); len(two) != 2 {
			d.Fail(errors.New("tick two columns"))
		} else if !d.Fail(s.doc.GroupByTwo(two[0], two[1])) {
			d.Close()
		}
	}})
}
