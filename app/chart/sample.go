package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Aspect is one way to set a sample against its distributions.
type Aspect int

// The aspects. All have the values along the bottom.
const (
	Densities  Aspect = iota // over a histogram
	Cumulative               // or survival, for lives
	Quantiles                // a Q–Q plot
)

// fittedLaw is a distribution as it is drawn.
type fittedLaw struct {
	law    family.Law
	model  *distribution.Model
	values *tallied // that it was fitted to
	ink    ink
	dashes []float64
}

// tallied is a group's values as they are drawn.
type tallied struct {
	*sample.Sample
	sample.Empirical
	cumulative []float64
	ink        ink
	shape      int
}

// Sample plots a result's values with some distributions, a panel for each aspect. Groups have those of the lead alone.
func Sample(result *analysis.Result, curves []Curve, lead int, aspects ...Aspect) *Figure {
	f := &Figure{x: axis{label: cmp.Or(result.Setup.Table.YLabel(result.Setup.Columns), "y"), mayLog: true}}
	whole, _ := sample.Of(result.Data) // its rows were not refused
	groups, _ := sample.Groups(result.Data)
	var values []*tallied
	for g, s := range groups {
		own := &tallied{Sample: s, Empirical: s.Empirical(), ink: inkPoints}
		own.cumulative = own.Cumulative()
		if values = append(values, own); len(groups) == 1 {
			f.keys = []key{{label: "Data", mark: markDot, ink: inkPoints}}
		} else if own.ink, own.shape = ink(g), g; g < mostKeyed {
			f.keys = append(f.keys, key{label: result.Data.Groups[g], mark: markSeries, ink: own.ink, shape: g})
		}
	}
	var laws []fittedLaw
	for i, curve := range curves {
		model := distribution.Of(curve.Fit)
		if model == nil || len(groups) > 1 && i != lead {
			continue
		}
		for g, law := range model.Laws(curve.Fit) {
			own := fittedLaw{law, model, values[g], values[g].ink, nil}
			if len(groups) == 1 {
				own.ink, own.dashes = ink(i), dashesOf(i)
				f.keys = append(f.keys, key{label: curve.Name, mark: markLine, ink: own.ink, dashes: own.dashes})
			}
			laws = append(laws, own)
		}
	}
	f.x.extent.add(whole.All().Values...)
	f.x.integers = whole.LooksCounted()
	for _, aspect := range aspects {
		own := map[Aspect]func(*sample.Sample, []*tallied, []fittedLaw) panel{Densities: f.densities, Cumulative: shares, Quantiles: quantiles}[aspect]
		f.panels = append(f.panels, own(whole, values, laws))
	}
	f.panels[0].share *= 1.5
	return f
}

// SampleOf is [Sample] for some candidates, of which the first leads.
func SampleOf(result *analysis.Result, candidates []*registry.Candidate, aspects ...Aspect) *Figure {
	curves := convert.Each(candidates, func(c *registry.Candidate) Curve { return Curve{analysis.Label(c.Info), c.Fit} })
	return Sample(result, curves, 0, aspects...)
}

// isLopsided reports whether a sample is so skewed that an even axis would put most of it in one bin.
func isLopsided(s *sample.Sample) bool {
	return s.Min > s.Step/2 && !s.LooksCounted() && s.Max > 30*s.Median && s.Max > 100*s.Min
}

func (l fittedLaw) traceOf(of func(float64) float64) *trace {
	return &trace{f: func(x []float64) []float64 { return convert.Each(x, of) }, ink: l.ink, dashes: l.dashes, landmarks: l.model.Edges}
}

func (f *Figure) densities(whole *sample.Sample, values []*tallied, laws []fittedLaw) panel {
	p := panel{y: axis{label: "Density", mayLog: true, extent: between(0, 0)}, share: 1}
	// On the log axis that a lopsided sample opens with, an area stands for a share only if the density is of the logarithm.
	width, stretch := func(low, high float64) float64 { return high - low }, func(float64) float64 { return 1 }
	if whole.LooksCounted() {
		p.y.label = "Share"
	} else if isLopsided(whole) {
		p.y.label, width = "Share per decade", func(low, high float64) float64 { return math.Log10(high / low) }
		stretch = func(x float64) float64 { return max(0, x*math.Ln10) }
	}
	edges := binEdges(whole, len(values))
	f.x.extent.add(edges[len(edges)-1])
	if edges[0] > 0 || whole.Min <= 0 {
		f.x.extent.add(edges[0])
	}
	for _, own := range values {
		bars := &bars{edges: edges, heights: make([]float64, len(edges)-1), ink: own.ink}
		for i, v := range own.Values {
			if bin, _ := slices.BinarySearch(edges, v); bin > 0 && bin < len(edges) {
				bars.heights[bin-1] += own.Shares[i] / width(edges[bin-1], edges[bin])
			}
		}
		p.y.extent.add(bars.heights...)
		p.layers = append(p.layers, bars)
	}
	tallest := p.y.extent.high
	for _, l := range slices.Backward(laws) {
		density := func(x float64) float64 { return stretch(x) * math.Exp(l.law.LogProb(x)) }
		if chance := density; l.model.Counted() && edges[1]-edges[0] > 1.5 { // steps that are finer than the bars would be clutter
			density = func(x float64) float64 {
				whole := math.Floor(x)
				return (1-x+whole)*chance(whole) + (x-whole)*chance(whole+1)
			}
		}
		for _, x := range rowset.Thin([][]float64{l.values.Values}, 64)[0] {
			p.y.extent.add(min(1.3*tallest, density(x)))
		}
		p.layers = append(p.layers, l.traceOf(density))
	}
	return p
}

// binEdges follow Freedman and Diaconis's rule, in whole steps of the rounding. A lopsided sample's are even in the logarithm.
func binEdges(s *sample.Sample, groups int) []float64 {
	const fewest, most = 5, 80
	size, low, high := s.Size()/float64(groups), s.Min-s.Step/2, s.Max+s.Step/2
	count := max(fewest, min(most, math.Ceil((high-low)/(2.7*s.Spread)*math.Cbrt(size))))
	if isLopsided(s) {
		return floats.LogSpan(make([]float64, 1+int(max(fewest, min(most, 2*math.Cbrt(size))))), low*(1-1e-9), high*(1+1e-9))
	}
	width := s.Step * math.Ceil((high-low)/count/s.Step)
	if s.LooksCounted() && high-low <= most/2 {
		width = 1
	}
	edges := []float64{math.Nextafter(low, math.Inf(-1))}
	for bin := 1.0; edges[len(edges)-1] < s.Max && bin <= 2*most; bin++ {
		edges = append(edges, low+bin*width)
	}
	return edges
}

// shares is the cumulative plot, in which the steps are Kaplan and Meier's.
func shares(whole *sample.Sample, values []*tallied, laws []fittedLaw) panel {
	p := panel{y: axis{label: "Cumulative share", mayLog: true, extent: between(0, 1)}, share: 1}
	shown := func(below float64) float64 { return below }
	if whole.AreLives() {
		p.y.label, shown = "Surviving share", func(below float64) float64 { return max(0, 1-below) }
	}
	for _, own := range values {
		steps, before := &polyline{ink: own.ink, width: 1.2}, own.Before
		for i, v := range own.Values {
			steps.x, steps.y = append(steps.x, v, v), append(steps.y, shown(before), shown(own.cumulative[i]))
			before = own.cumulative[i]
		}
		steps.x, steps.y = append(steps.x, own.Max), append(steps.y, shown(before))
		p.y.extent.add(steps.y...)
		running := &scatter{x: own.Above.Values, mark: markCross, ink: inkFaint, size: 0.6, inert: true}
		for _, limit := range running.x {
			at, _ := slices.BinarySearch(own.Values, math.Nextafter(limit, math.Inf(1)))
			running.y = append(running.y, shown(append([]float64{own.Before}, own.cumulative[max(0, at-1):at]...)[min(at, 1)]))
		}
		p.layers = append(p.layers, steps, running)
	}
	for _, l := range slices.Backward(laws) {
		p.layers = append(p.layers, l.traceOf(func(x float64) float64 {
			if l.model.Counted() {
				x = math.Floor(x) + 0.5
			}
			return shown(l.law.CDF(x))
		}))
	}
	return p
}

// quantiles sets each value against the one that a distribution has at the middle of its step.
func quantiles(_ *sample.Sample, _ []*tallied, laws []fittedLaw) panel {
	const mostPoints, eachTail = 300, 30
	p := panel{y: axis{label: "Fitted quantile", mayLog: true}, share: 1}
	p.layers = []layer{&trace{f: slices.Clone[[]float64], ink: inkFaint, width: 1.2}}
	for _, l := range slices.Backward(laws) {
		own := l.values
		points := &scatter{ink: l.ink, shape: own.shape, size: 0.8, inert: true}
		for i, v := range own.Values {
			if count := len(own.Values); min(i, count-1-i) < eachTail || i%(count/mostPoints+1) == 0 {
				points.x, points.y = append(points.x, v), append(points.y, l.model.Quantile(l.law, own.cumulative[i]-own.Shares[i]/2))
			}
		}
		p.y.extent.add(points.x...)
		p.y.extent.add(points.y...)
		p.layers = append(p.layers, points)
	}
	if len(laws) == 0 {
		p.y.extent = between(0, 1)
	}
	return p
}

// bars is a layer that draws a histogram.
type bars struct {
	edges, heights []float64
	ink            ink
}

func (b *bars) draw(p *pen, a *area) {
	const shade, gap = 0.22, 0.5
	for i, height := range b.heights {
		left, right := max(a.left(), a.x.place(b.edges[i])), min(a.right(), a.x.place(b.edges[i+1]))
		if math.IsNaN(left) { // the edge is below zero on a log axis
			left = a.left()
		}
		if top := max(a.top(), a.y.place(height)); height > 0 && right-left > 2*gap && top < a.bottom() {
			p.box(faded(p.theme.ink(b.ink), shade), spot{left + gap, top}, spot{right - gap, min(a.bottom(), a.level(0))})
		}
	}
}
