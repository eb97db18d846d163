package chart

import (
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
	"strconv"
)

// addPeaks draws each peak of a fit alone on its baseline, if the fit has peaks. They take the colours after that
// of the sum.
func (f *Figure) addPeaks(fit *registry.Fit, sum ink) {
	table := peaks.Of(fit)
	if table == nil || len(table.Peaks) == 0 {
		return
	}
	along := func(curve registry.Curve) function {
		return func(x []float64) []float64 { return (&registry.Fit{Curve: curve}).Values([][]float64{x}) }
	}
	main, others := &f.panels[0], len(Light().Series)-1
	main.y.extent.add(along(table.Ground)([]float64{f.x.extent.low, f.x.extent.high})...)
	for i, peak := range table.Peaks {
		own := &trace{f: along(peak.Curve), landmarks: []float64{peak.Centre.Value}, ink: sum + ink(1+i%others), width: 1.2}
		top := fit.Values([][]float64{{peak.Centre.Value}})[0]
		number := peakNumber{i + 1, peak.Centre.Value, top, peak.Height.Value < 0, own.ink}
		main.layers = append(main.layers, own, number)
	}
	ground := &trace{f: along(table.Ground), ink: inkFaint, dashes: []float64{5, 3}, width: 1.4}
	main.layers = append(main.layers, ground)
	f.keys = append(f.keys,
		key{label: "Each peak", mark: markLine, ink: sum + 1},
		key{label: "Baseline", mark: markLine, ink: ground.ink, dashes: ground.dashes})
}

// peakNumber is a layer that gives a peak the number of its row in the table, just past the sum at its centre.
type peakNumber struct {
	number int
	x, y   float64
	isDip  bool
	ink    ink
}

func (n peakNumber) draw(p *pen, a *area) {
	const lift = 12
	at := a.place(n.x, n.y)
	if !a.holds(at) {
		return
	}
	at.y = max(a.top(), at.y-lift)
	if n.isDip {
		at.y = min(a.bottom()-lift/2, at.y+2*lift)
	}
	p.text(p.theme.ink(n.ink), tickSize, at, 0.5, strconv.Itoa(n.number))
}
