package peaks

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// Table is the peaks of a fit.
type Table struct {
	Layout
	Peaks []Peak // in order of x
	// Ground is the baseline alone.
	Ground registry.Curve
}

// Peak is one peak, as measured above the baseline. Its centre is where it is highest, and its area is the whole of
// it, within the data or not.
type Peak struct {
	Centre, Height, FWHM, Area Measure
	Pinned                     bool // the user has fixed its centre
	// Curve is this peak alone on the baseline. It gives no standard errors.
	Curve registry.Curve
}

// Measure is a value with its standard error, which allows for all the other peaks and for the baseline.
type Measure struct {
	Value, StdErr float64
}

// Of returns the table of a fit that this package made or restored, and nil for any other.
func Of(fit *registry.Fit) *Table {
	c, ok := fit.Model.(bounded)
	if !ok {
		return nil
	}
	c.theta = fit.Theta()
	table := &Table{Layout: c.Layout, Ground: newModel(c.Layout, nil, c.baseline()).curve()}
	size := c.profile.size()
	for i, own := range c.peaks() {
		peak := c.profile.measured(own, fit.Root[i*size:][:size])
		peak.Curve = newModel(c.Layout, [][]float64{own}, c.baseline()).curve()
		peak.Pinned = fit.Parameters[i*size+1].Fixed
		table.Peaks = append(table.Peaks, peak)
	}
	return table
}

// String says what was found: "3 Gaussian peaks on a straight baseline".
func (t *Table) String() string {
	if len(t.Peaks) == 0 {
		return "no peaks, only " + t.Baseline.String()
	}
	return t.peaksInWords(len(t.Peaks)) + " on " + t.Baseline.String()
}

func (l Layout) peaksInWords(count int) string {
	switch {
	case count == 0:
		return "no peaks"
	case l.Dips:
		return counted(count, l.Shape.profile().name+" dip")
	}
	return counted(count, l.Shape.profile().name+" peak")
}

// measureNames are those of a peak's measures in a derived quantity, before its number.
func measureNames() [4]string { return [4]string{"centre", "height", "fwhm", "area"} }

// Measures lets a derived quantity name what is in the table, such as area2.
func (c bounded) Measures() (measures []registry.Measure) {
	size := c.profile.size()
	for i := range c.count() {
		for which, name := range measureNames() {
			measures = append(measures, registry.Measure{
				Name: name + strconv.Itoa(i+1), Places: c.all()[i*size:][:size],
				At: func(theta []float64) (float64, []float64) {
					values, slopes := c.profile.measures(theta[i*size:][:size])
					return values[which], slopes[which]
				},
			})
		}
	}
	return measures
}

// measures returns those of a peak, in the order of their names, each with its slope in each parameter.
func (p *profile) measures(peak []float64) (values [4]float64, slopes [4][]float64) {
	const share = 1e-5
	at := func(peak []float64) [4]float64 {
		b, area := p.measure(peak)
		return [4]float64{b.centre, b.height, b.fwhm, area}
	}
	centred := slices.Clone(peak)
	centred[1] = 0 // so that a far origin costs no digits
	values = at(centred)
	for j, scale := range []float64{cmp.Or(math.Abs(peak[0]), 1), peak[2], peak[2], 1}[:len(peak)] {
		moved := slices.Clone(centred)
		moved[j] += share * scale
		for i, there := range at(moved) {
			slopes[i] = append(slopes[i], (there-values[i])/(share*scale))
		}
	}
	values[0] += peak[1]
	return values, slopes
}

// measured carries the errors of a peak's parameters over to its measures, to first order.
func (p *profile) measured(peak []float64, root [][]float64) Peak {
	values, slopes := p.measures(peak)
	at := func(i int) Measure {
		along := make([]float64, len(root[0]))
		for j, slope := range slopes[i] {
			floats.AddScaled(along, slope, root[j])
		}
		return Measure{values[i], floats.Norm(along, 2)}
	}
	return Peak{Centre: at(0), Height: at(1), FWHM: at(2), Area: at(3)}
}
