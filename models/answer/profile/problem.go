package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// problem is a loss over some rows and some of the fit's parameters. It does not change once it is made.
type problem struct {
	places    []int // of its parameters among the fit's
	theta     []float64
	low, high []float64
	scale     []float64 // a change in each parameter that is large for it

	blocks []block
	shared []int // the free parameters that every block has
	rows   int
	// rest is the rows that are left out, as a triangle in the changes of the shared parameters, with their
	// residual as its last column. It may be nil.
	rest *leastsq.Triangle

	loss loss
	// blurred, if x has errors, takes the place of loss.
	blurred odr.Noise
	// allowed is the rise in the loss at the end of an interval, and inflation turns the inverse of the loss's
	// curvature into a variance.
	allowed, inflation float64
	leastDamping       float64
	isStandIn          bool
	estimatesNoise     bool

	fitted *point      // at theta
	linear *linearised // there
	views  *views      // nil if the blocks are few
}

// block is a run of rows that have one curve.
type block struct {
	engine.Run
	model   registry.Model
	x       [][]float64
	indices []int // for each of the curve's parameters, its index in theta
	own     []int // the free parameters that no other block has, as indices in theta
	columns []int // the curve's own numbers for those, and then for the shared
}

// The least damping of a step, as a share of each column's length. It only keeps redundant columns apart.
const (
	soundDamping     = 1e-14
	redundantDamping = 1e-10
)

// newProblem returns nil if the curve has no finite loss or slopes.
func newProblem(data *registry.Data, fit *registry.Fit, parts []Part) *problem {
	ordered, _ := data.InOrder()
	p := &problem{rows: ordered.Len(), leastDamping: soundDamping}
	for place, parameter := range fit.Parameters {
		p.places, p.theta = append(p.places, place), append(p.theta, parameter.Value)
		scale := math.Abs(parameter.Value)
		if vector.IsFinite(parameter.StdErr) {
			scale = max(scale, parameter.StdErr)
		} else if !parameter.Fixed {
			p.leastDamping = redundantDamping
		}
		p.scale = append(p.scale, cmp.Or(scale, 1))
	}
	p.arrange(ordered, fit, parts)
	if !p.takeLoss(ordered, fit) {
		return nil
	}
	if smaller := p.standIn(ordered, fit); smaller != nil {
		p = smaller
	} else if len(p.blocks) <= fewBlocks {
		p.freeNoise(ordered, fit.Scatter)
	}
	if p.linear = p.linearise(p.fitted, new(engine.Scratch)); p.linear == nil {
		return nil
	}
	if len(p.blocks) > fewBlocks && p.blurred == nil {
		p.views = newViews(p, ordered, fit)
	}
	return p
}

// arrange makes a block of each part that has rows. The data are in order of group.
func (p *problem) arrange(ordered *registry.Data, fit *registry.Fit, parts []Part) {
	p.low, p.high = make([]float64, len(p.theta)), make([]float64, len(p.theta))
	users := make([]int, len(p.theta))
	for _, part := range parts {
		low, high := engine.Bounds(part.Model.Parameters())
		for j, place := range part.Places {
			users[place]++
			p.low[place], p.high[place] = low[j], high[j]
		}
	}
	for place, count := range users {
		if count > 1 && !fit.Parameters[place].Fixed {
			p.shared = append(p.shared, place)
		}
	}
	for group, part := range parts {
		b := block{Run: engine.Runs(ordered)[group], model: part.Model, indices: part.Places}
		for j, place := range part.Places {
			if users[place] == 1 && !fit.Parameters[place].Fixed {
				b.own, b.columns = append(b.own, place), append(b.columns, j)
			}
		}
		for _, place := range p.shared {
			b.columns = append(b.columns, slices.Index(part.Places, place))
		}
		b.x = leastsq.Rows(nil, ordered.Predictors(), b.From, b.To)
		if b.Rows() > 0 {
			p.blocks = append(p.blocks, b)
		}
	}
}

// values picks out the block's parameters.
func (b *block) values(theta []float64) []float64 { return rowset.Gather(theta, b.indices) }

// bind returns the block for one goroutine.
func (b *block) bind() engine.Block { return engine.Block{Run: b.Run, Evaluate: b.model.Bind(b.x)} }

func (p *problem) curveAt(theta []float64) []float64 {
	curve := make([]float64, p.rows)
	for i := range p.blocks {
		b := &p.blocks[i]
		b.bind().Values(b.values(theta), curve)
	}
	return curve
}

func (p *problem) curveOf(theta []float64) odr.Curve {
	return func(x, y []float64) {
		for _, b := range p.blocks {
			b.At(b.model, x).Values(b.values(theta), y)
		}
	}
}

// point is some values of the parameters, and how well they fit.
type point struct {
	theta   []float64
	curve   []float64
	noise   []float64 // the noise's values
	weights *registry.Weights
	feet    *odr.Feet // nil unless x has errors
	loss    float64

	value float64 // of the quantity

	// What a descent that stopped here found.
	aim
	linear  *linearised
	settled bool // whether there was nothing better
}

// measure returns nil if the parameters are impossible. noise is the noise's values at a point nearby.
func (p *problem) measure(theta, noise []float64) *point {
	at := &point{theta: theta, curve: p.curveAt(theta), weights: scatter.NewWeights(p.rows)}
	weigh := p.loss
	if p.blurred != nil {
		about := p.blurred.About(p.curveOf(theta), noise)
		weigh, at.feet = held(about, 1), about.Feet()
	}
	at.noise = weigh(at.curve, noise, at.weights)
	if at.loss = at.weights.Loss; p.rest != nil {
		for _, residual := range p.restResiduals(theta) {
			at.loss += residual * residual / 2
		}
	}
	if !vector.IsFinite(at.loss) {
		return nil
	}
	return at
}

func (p *problem) restResiduals(theta []float64) []float64 {
	count := len(p.shared)
	residuals := slices.Clone(p.rest.Columns[count][:count])
	for k, index := range p.shared {
		for i := range residuals {
			residuals[i] -= p.rest.Columns[k][i] * (theta[index] - p.theta[index])
		}
	}
	return residuals
}
