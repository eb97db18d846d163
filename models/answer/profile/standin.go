package profile

import (
	"math"
	"math/rand/v2"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/rowset"
)

// The size of a stand-in.
const (
	wholeBins        = 512
	binsPerParameter = 16
	mostProbes       = 1 << 14 // rows at which the leverage is worked out
	leastSaving      = 4       // how many times fewer rows it must have, to be worth its error
	// mostSkew is how far the curve may be in doubt, as a share of the way to a value that it cannot take, for its
	// noise to pass as Gaussian. A few events among many rows are past it.
	mostSkew = 0.04
)

// standIn returns a problem of a few hundred rows whose loss has nearly the same shape, or nil if there is no need
// or no safe way. Its rows are the weighted means of runs of rows, which are short where the rows count for most.
func (p *problem) standIn(ordered *registry.Data, fit *registry.Fit) *problem {
	bins := max(wholeBins/len(p.blocks), binsPerParameter*len(p.blocks[0].columns))
	if p.rows <= leastSaving*bins*len(p.blocks) || censor.Any(ordered) {
		return nil
	}
	stride := p.rows/mostProbes | 1
	leverage := p.leverage(ordered, fit, stride)
	if leverage == nil {
		return nil
	}
	small := *p
	small.blocks, small.blurred, small.isStandIn = nil, nil, true
	rows := binning{from: p.fitted.weights, leverage: leverage, stride: stride, random: rand.New(rand.NewPCG(1, 1))}
	for _, b := range p.blocks {
		small.blocks = append(small.blocks, rows.add(b, bins))
	}
	small.rows = len(rows.weight)
	small.allowed *= p.fitted.weights.Inflation // a Gaussian loss knows no more than its weights
	y := small.curveAt(p.theta)
	vector.Add(y, y, rows.residual)
	small.loss = gaussian(y, rows.weight, rows.memory)
	if !small.centre(y) {
		return nil
	}
	return &small
}

// leverage is how much every stride-th row has to say of the parameters, or nil if the noise is too far from Gaussian.
func (p *problem) leverage(ordered *registry.Data, fit *registry.Fit, stride int) []float64 {
	x := rowset.Every(stride, ordered.X...)
	curve, stderr := make([]float64, len(x[0])), make([]float64, len(x[0]))
	fit.Curve.Predict(x, curve, stderr)
	within := registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	if fit.Scatter != nil {
		within = fit.Scatter.Noise.Range()
	}
	leverage := make([]float64, len(stderr))
	var total, skew float64
	for probe, se := range stderr {
		z := se * p.fitted.weights.Weight[probe*stride]
		if !(z > 0 && vector.IsFinite(z)) {
			continue
		}
		leverage[probe], total = z*z, total+z*z
		skew += z * z * min(1, se/min(curve[probe]-within.Low, within.High-curve[probe]))
	}
	if skew > mostSkew*total {
		return nil
	}
	return leverage
}

// binning gathers the rows of a stand-in.
type binning struct {
	from                     *registry.Weights
	leverage                 []float64
	stride                   int
	random                   *rand.Rand
	weight, residual, memory []float64
}

// add bins a block. Half of the bins are spread evenly and half by leverage. Their lengths are irregular, so as
// not to keep time with a wave.
func (g *binning) add(b block, bins int) block {
	rows := b.To - b.From
	total := 0.0
	for row := b.From; row < b.To; row += g.stride {
		total += g.leverage[row/g.stride]
	}
	even, byLeverage := float64(bins*g.stride)/2/float64(rows), 0.0
	if total > 0 {
		byLeverage = float64(bins) / 2 / total
	}
	binned := b
	binned.x, binned.From = make([][]float64, len(b.x)), len(g.weight)
	// The first and the last row are alone, since a curve must be defined there.
	g.addBin(&binned, b, 0, 1)
	start, filled, full := 1, 0.0, 1.0
	for row := 1; row < rows-1; row += g.stride {
		end := min(row+g.stride, rows-1)
		if filled += even + byLeverage*g.leverage[(b.From+row)/g.stride]; filled >= full || end == rows-1 {
			g.addBin(&binned, b, start, end)
			start, filled, full = end, 0, 0.5+g.random.Float64()
		}
	}
	if start < rows {
		g.addBin(&binned, b, start, rows)
	}
	binned.To = len(g.weight)
	return binned
}

func (g *binning) addBin(binned *block, b block, from, to int) {
	weights, residuals := g.from.Weight[b.From+from:b.From+to], g.from.Residual[b.From+from:b.From+to]
	x := b.x[0][from:to]
	var sum, offset, residual float64
	unit := 1 / weights[0]
	for i, weight := range weights {
		w := (weight * unit) * (weight * unit)
		sum, offset, residual = sum+w, offset+w*(x[i]-x[0]), residual+w*residuals[i]
	}
	if len(b.x) == 1 {
		binned.x[0] = append(binned.x[0], x[0]+offset/sum)
	} else { // rows that are neighbours in one column are not so in the others, and one speaks for them all
		row := from + g.random.IntN(to-from)
		for j, column := range b.x {
			binned.x[j] = append(binned.x[j], column[row])
		}
	}
	g.residual = append(g.residual, residual/sum)
	if g.from.Memory != nil {
		sum *= g.remember(b.From+from, b.From+to)
	}
	g.weight = append(g.weight, weights[0]*math.Sqrt(sum))
}

// remember gives a bin the memory that reaches across it, and returns the share of its rows' weight that makes it
// say as much as they do of a curve that changes slowly.
func (g *binning) remember(from, to int) float64 {
	across, worth := 1.0, 0.0
	for _, memory := range g.from.Memory[from:to] {
		across, worth = across*memory, worth+(1-memory)/(1+memory)
	}
	g.memory = append(g.memory, across)
	return worth / float64(to-from) * (1 + across) / (1 - across)
}

// centre changes y, which the loss reads, by the little that it takes to put the least loss at the fit.
func (p *problem) centre(y []float64) bool {
	if p.fitted = p.measure(p.theta, nil); p.fitted == nil {
		return false
	}
	var memory engine.Scratch
	l := p.linearise(p.fitted, &memory)
	if l == nil {
		return false
	}
	pinned := make([]bool, len(p.theta))
	for index, v := range p.theta {
		pinned[index] = v <= p.low[index] || v >= p.high[index]
	}
	f := l.factor(p.leastDamping, pinned, &memory)
	step := f.solve(f.explained)
	for _, b := range p.blocks {
		b.bind().Slopes(b.values(p.theta), &memory, 0, func(from int, f []float64, slopes, _ [][]float64) {
			for _, parameter := range b.columns {
				vector.AddScaled(y[from:from+len(f)], slopes[parameter], -step[b.indices[parameter]])
			}
		})
	}
	p.fitted = p.measure(p.theta, nil)
	return p.fitted != nil
}
