package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

// setColumns drops what was said about the old x, or the old curve.
func (p *dataPanel) setColumns(columns table.Selection) {
	setup := p.w.doc.setup()
	old := setup.Columns
	sameX := slices.Equal(old.X, columns.X)
	if sameX && old.Y == columns.Y && old.Sigma == columns.Sigma && old.Sequence == columns.Sequence {
		return
	}
	if !sameX {
		setup.XRange = nil
	}
	if !sameX || old.Y != columns.Y {
		setup.Reference = nil
	}
	if columns.Sequence {
		columns.X, columns.Sigma = nil, table.None
		setup.Excluded, setup.XRange, setup.Reference = nil, nil, nil
	}
	setup.Columns = columns
	p.w.change(setup)
}

func (p *dataPanel) chooseX(i int) {
	columns := p.w.doc.setup().Columns
	switch columns.Sequence = i == len(p.numeric)+1; {
	case columns.Sequence:
	case i > len(p.numeric):
		p.showForm(p.shown)
		p.askSeveral()
		return
	case i == 0:
		columns.X = nil
	case p.numeric[i-1] != columns.Y:
		columns.X = []int{p.numeric[i-1]}
	case len(columns.X) > 0: // choosing y as x swaps them
		columns.X, columns.Y = []int{columns.Y}, columns.X[0]
	default:
		p.showForm(p.shown)
		p.w.banner.fail(errors.New("that column is y; choose another y first"))
		return
	}
	p.setColumns(columns)
}

// chooseY takes a column of words as a sequence.
func (p *dataPanel) chooseY(place int) {
	columns := p.w.doc.setup().Columns
	if at := slices.Index(columns.X, place); at >= 0 {
		columns.X = slices.Clone(columns.X)
		columns.X[at] = columns.Y
	}
	if place != columns.Y {
		columns.Y, columns.Sequence = place, !slices.Contains(p.numeric, place)
	}
	p.setColumns(columns)
}

func (p *dataPanel) chooseSigma(i int) {
	columns := p.w.doc.setup().Columns
	if columns.Sigma = table.None; i > 0 {
		columns.Sigma = p.numeric[i-1]
	}
	p.setColumns(columns)
}

func (p *dataPanel) askSeveral() {
	d, columns, checks := p.w.newDialog("Several x columns"), p.w.doc.setup().Columns, column(0)
	chosen := slices.Clone(columns.X)
	for _, place := range p.numeric {
		if place != columns.Y {
			checks.Add(&widget.Check{Text: p.y.Options[place], Checked: slices.Contains(chosen, place), OnChanged: func(on bool) {
				if chosen = slices.DeleteFunc(chosen, func(c int) bool { return c == place }); on {
					chosen = append(chosen, place)
				}
				p.w.Canvas().Unfocus() // a check would swallow Enter
			}})
		}
	}
	d.show(420, 0, column(0, paragraph("Formulas call them x1, x2 and so on, in this order."), capped(320, checks)), d.cancel(), d.then("Use", func() {
		slices.Sort(chosen)
		columns.X, columns.Sequence = chosen, false
		p.setColumns(columns)
	}))
}

func (p *dataPanel) chooseGrouping(place int) {
	w, t := p.w, p.w.doc.setup().Table
	if place < 0 {
		p.chooseGroup(nil)
		return
	}
	start(w.work, &w.lanes.read, func(context.Context) ([]table.Group, error) { return t.Groups(place), nil }, func(groups []table.Group, err error) {
		if err == nil && (len(groups) > mostGroups || len(groups) == t.Len()) {
			err = fmt.Errorf("%s has %s, too many to group by here", t.Columns[place].Name, analysis.Count(len(groups), "different value"))
		}
		if err != nil {
			p.shown = nil
			w.banner.fail(err)
			w.show()
			return
		}
		p.groupsOf, p.groups = place, groups
		p.chooseGroup(&groups[0])
	})
}

func (p *dataPanel) chooseGroup(group *table.Group) {
	if setup := p.w.doc.setup(); setup.Group != group {
		setup.Group = group
		p.w.change(setup)
	}
}

func (p *dataPanel) rangeTexts() (from, to string) {
	if setup := p.w.doc.setup(); setup.XRange != nil {
		return writeValue(setup.XRange.Low, setup.XAxis()), writeValue(setup.XRange.High, setup.XAxis())
	}
	return "", ""
}

// current reports whether the form is that of the open document, which it may not be when a field loses the focus.
func (p *dataPanel) current() bool { return p.w.doc != nil && p.shown == p.w.doc.history[p.w.doc.at] }

func (p *dataPanel) applyRange() {
	if !p.current() {
		return
	}
	if from, to := p.rangeTexts(); from == p.from.Text && to == p.to.Text {
		return
	}
	span := analysis.Range{Low: math.Inf(-1), High: math.Inf(1)}
	var faults [2]error
	for i, end := range []*float64{&span.Low, &span.High} {
		if text := []string{p.from.Text, p.to.Text}[i]; strings.TrimSpace(text) != "" {
			*end, faults[i] = analysis.ParseX(text, p.shown.XAxis())
		}
	}
	switch err := cmp.Or(faults[:]...); {
	case err != nil:
		p.w.banner.fail(fmt.Errorf("the range of x: %w", err))
	case span.Low > span.High:
		p.w.banner.fail(errors.New("the range of x must run upwards"))
	case math.IsInf(span.Low, 0) && math.IsInf(span.High, 0):
		p.w.restrict(nil)
	default:
		p.w.restrict(&span)
	}
}

func (p *dataPanel) applyMissing() {
	values := strings.Fields(strings.ReplaceAll(p.missing.Text, ";", " "))
	if p.current() && !slices.Equal(values, p.shown.Options.Missing) {
		p.reread(func(o *table.Options) { o.Missing = values })
	}
}

func (p *dataPanel) reread(change func(*table.Options)) {
	options := p.w.doc.setup().Options
	change(&options)
	p.w.reread(options)
}
