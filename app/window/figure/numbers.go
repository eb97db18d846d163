package figure

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// perInch is how many of the user's unit of length make an inch.
func (e *editor) perInch() float64 { return ui.Either(e.doc.Style().InInches, 1, chart.CmPerInch) }

// written leaves a size of 0 empty, since it stands for the usual.
func written(size float64) string { return ui.Either(size == 0, "", prose.Number(size, 4)) }

func (e *editor) sizeFields() []fyne.CanvasObject {
	style := e.doc.Style()
	e.sides = [2]*ui.Field{e.Field("", ""), e.Field("", "")}
	e.font = e.Field(written(style.FontSize), "")
	e.font.OnChanged = func(string) { e.applySize() }
	e.fillSides()
	unit := e.picker("Unit", []string{"cm", "inches"}, ui.Either(style.InInches, 1, 0), func(s *document.Style, i int) {
		s.InInches = i == 1
	})
	return []fyne.CanvasObject{
		ui.Labelled("Width", e.sides[0]), ui.Labelled("Height", e.sides[1]), unit, ui.Labelled("Font (points)", e.font),
	}
}

func (e *editor) fillSides() {
	style := e.doc.Style()
	for i, inches := range []float64{style.Width, style.Height} {
		e.sides[i].OnChanged = nil
		e.sides[i].Fill(written(inches * e.perInch()))
		e.sides[i].OnChanged = func(string) { e.applySize() }
	}
}

func (e *editor) applySize() {
	var sizes [3]float64
	for i, field := range []*ui.Field{e.sides[0], e.sides[1], e.font} {
		var err error
		if sizes[i], err = analysis.ParseX(cmp.Or(strings.TrimSpace(field.Text), "0"), nil); e.Fail(err) {
			return
		}
	}
	e.restyle(func(s *document.Style) {
		s.Width, s.Height, s.FontSize = sizes[0]/e.perInch(), sizes[1]/e.perInch(), sizes[2]
	})
}

// axis is that of the dates on x (0), or else nil.
func (e *editor) axis(which int) *table.Axis {
	if which == 0 && e.doc.Plot.Page == document.PageData {
		return e.doc.State().XAxis()
	}
	return nil
}

func (e *editor) writeLimits(which int, r registry.Interval) [2]string {
	write := func(v float64) string { return document.WriteValue(document.Rounded(v, r), e.axis(which)) }
	return [2]string{write(r.Low), write(r.High)}
}

func (e *editor) limitFields(view chart.View) (fields []fyne.CanvasObject) {
	for which, limits := range []registry.Interval{view.X, view.Y} {
		var texts [2]string
		if !limits.Empty() {
			texts = e.writeLimits(which, limits)
		}
		for end, word := range []string{" from", " to"} {
			field := e.Field(texts[end], "")
			field.OnChanged = func(string) { e.applyLimits(which) }
			e.limits[which][end] = field
			fields = append(fields, ui.Labelled([]string{"x", "y"}[which]+word, field))
		}
	}
	return fields
}

// applyLimits keeps an end that is left empty where the preview has it.
func (e *editor) applyLimits(which int) {
	var limits registry.Interval
	span, err := document.ParseRange(e.limits[which][0].Text, e.limits[which][1].Text, e.axis(which))
	if span != nil {
		x, y := e.shown.Shown()
		shown := []registry.Interval{x, y}[which]
		limits.Low = ui.Either(math.IsInf(span.Low, 0), shown.Low, span.Low)
		limits.High = ui.Either(math.IsInf(span.High, 0), shown.High, span.High)
		if limits.Empty() {
			err = errors.New("it must run upwards")
		}
	}
	if err != nil {
		e.Fail(fmt.Errorf("the range of %c: %w", "xy"[which], err))
		return
	}
	e.Fail(nil)
	e.replot(func(p *document.Plot) {
		if which == 0 {
			p.View.X = limits
		} else {
			p.View.Y = limits
		}
	})
}

// showUsual puts, behind each empty field, the value that the page has.
func (e *editor) showUsual(p page) {
	e.sides[0].SetPlaceHolder(written(p.width * e.perInch()))
	e.sides[1].SetPlaceHolder(written(p.height * e.perInch()))
	e.font.SetPlaceHolder(written(p.font))
	x, y := p.frame.Shown()
	for which, shown := range []registry.Interval{x, y} {
		for end, text := range e.writeLimits(which, shown) {
			e.limits[which][end].SetPlaceHolder(text)
		}
	}
}
