package profile

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

const (
	// fewBlocks is the most groups that are all fitted again for the sake of one.
	fewBlocks = 12
	// mostBlocks is the most for which that is done even so, if a view would mislead.
	mostBlocks = 64
	// tame is how far an interval's ends may be from the standard error's, as a share, in a loss that is a parabola.
	tame = 0.2
)

// views makes problems of a few groups out of many, so that the work for them all grows with their number and
// not with its square. The other groups matter only through the shared parameters, and count as a parabola in them.
type views struct {
	whole   *problem
	ordered *registry.Data
	scatter *registry.Scatter
	owners  []int       // the block of each parameter, or −1
	said    [][]float64 // the rows of every block's triangle in the shared parameters, one block after another
}

func newViews(p *problem, ordered *registry.Data, fit *registry.Fit) *views {
	v := &views{whole: p, ordered: ordered, scatter: fit.Scatter, owners: slices.Repeat([]int{-1}, len(p.theta))}
	count := len(p.shared)
	v.said = new(engine.Scratch).Columns(count+1, count*len(p.blocks))
	f := p.linear.factor(p.leastDamping, nil, new(engine.Scratch))
	for i, b := range p.blocks {
		for _, index := range b.own {
			v.owners[index] = i
		}
		for k, column := range f.Groups[i].Columns[len(b.own):] {
			copy(v.said[k][i*count:], column[len(b.own):][:count])
		}
	}
	return v
}

// problemFor returns the smallest problem that serves a quantity, and whether its profile can be trusted.
func (l *Likelihood) problemFor(q Quantity) (p *problem, trusted bool) {
	v := l.whole.views
	if v == nil {
		return l.whole, true
	}
	var blocks []int
	for _, place := range q.Places {
		if owner := v.owners[place]; owner >= 0 && !slices.Contains(blocks, owner) {
			blocks = append(blocks, owner)
		}
	}
	if len(blocks) == 0 || !l.sharedIsTame() && len(l.whole.blocks) <= mostBlocks {
		return l.whole, true
	}
	if view := v.of(blocks, q.Places); view != nil {
		return view, l.sharedIsTame()
	}
	return l.whole, false
}

// judgeShared reports whether the loss is near enough to a parabola in every shared parameter.
func (l *Likelihood) judgeShared() bool {
	for _, place := range l.whole.shared {
		// The verdict is kept, so no one caller's context may cut it short.
		result := l.Estimate(context.Background(), Quantity{Places: []int{place}})
		for _, end := range []End{result.Low, result.High} {
			share := math.Abs(end.Value-l.theta[place]) / (l.critical * result.StdErr)
			if !(share < 1+tame && (share > 1-tame || end.Edge)) {
				return false
			}
		}
	}
	return true
}

// of returns the problem of some blocks, with any other parameters that are wanted, or nil if it has no slopes.
func (v *views) of(blocks, wanted []int) *problem {
	whole := v.whole
	p := &problem{
		allowed: whole.allowed, inflation: whole.inflation, leastDamping: whole.leastDamping, isStandIn: whole.isStandIn,
	}
	renumbered := func(places []int) (indices []int) {
		for _, place := range places {
			if !slices.Contains(p.places, place) {
				p.places = append(p.places, place)
			}
			indices = append(indices, slices.Index(p.places, place))
		}
		return indices
	}
	p.shared = renumbered(whole.shared)
	renumbered(wanted)
	var rows []int32
	for _, i := range blocks {
		b := whole.blocks[i]
		for row := b.From; row < b.To; row++ {
			rows = append(rows, int32(row))
		}
		b.indices, b.own = renumbered(b.indices), renumbered(b.own)
		b.From, b.To = p.rows, len(rows)
		p.blocks, p.rows = append(p.blocks, b), b.To
	}
	p.theta, p.scale = rowset.Gather(whole.theta, p.places), rowset.Gather(whole.scale, p.places)
	p.low, p.high = rowset.Gather(whole.low, p.places), rowset.Gather(whole.high, p.places)
	p.rest, p.loss = v.without(blocks), v.lossOf(rows)
	if p.fitted = p.measure(p.theta, whole.fitted.noise); p.fitted == nil {
		return nil
	}
	if p.linear = p.linearise(p.fitted, new(engine.Scratch)); p.linear == nil {
		return nil
	}
	return p
}

// without is what all but some blocks say of the shared parameters.
func (v *views) without(blocks []int) *leastsq.Triangle {
	count := len(v.whole.shared)
	if count == 0 {
		return nil
	}
	rows := make([][]float64, count+1)
	for k, column := range v.said {
		rows[k] = slices.Clone(column)
		for _, i := range blocks {
			clear(rows[k][i*count:][:count])
		}
	}
	var rest leastsq.Triangle
	rest.Reset(count + 1)
	rest.Absorb(rows)
	return &rest
}

// lossOf is the loss of some rows. A noise measures its size against a typical row of those that it is given,
// so its weights are scaled to what they were among all the rows. One that cannot be taken apart is made Gaussian.
func (v *views) lossOf(rows []int32) loss {
	fitted := v.whole.fitted
	curve, weight := rowset.Gather(fitted.curve, rows), rowset.Gather(fitted.weights.Weight, rows)
	if v.scatter != nil && !v.whole.isStandIn {
		if noise, err := v.scatter.Model.On(v.ordered.Subset(rows)); err == nil {
			alone := scatter.NewWeights(len(rows))
			noise.Weigh(curve, fitted.noise, alone)
			factor := floats.Norm(weight, 2) / floats.Norm(alone.Weight, 2)
			vector.Affine(alone.Weight, alone.Weight, factor, 0)
			const alike = 1e-6
			if vector.IsFinite(alone.Loss) && floats.Distance(alone.Weight, weight, 2) <= alike*floats.Norm(weight, 2) {
				return held(noise, factor)
			}
		}
	}
	vector.Add(curve, curve, rowset.Gather(fitted.weights.Residual, rows))
	return gaussian(curve, weight, rowset.Gather(fitted.weights.Memory, rows))
}
