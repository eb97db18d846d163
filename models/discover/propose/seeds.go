package propose

import (
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

// A Seeding proposes formulas from the data alone.
type Seeding func(*screen.Fitter) []Trial

// Simplest proposes a constant and a product of powers.
func (p *Proposer) Simplest() []Trial {
	powers := form.Sum{form.Fitted(1)}
	p.Loosen(&powers[0])
	trials := []Trial{
		{Form: form.Sum{form.Fitted(1)}},
		{Form: powers, Fine: true},
		{Form: powers.Clone(), Fine: true, Unrounded: true},
	}
	if p.hasSignedDivisor() {
		signed := form.Sum{form.Fitted(1, p.wholePowers(p.powersOfSizes())...)}
		p.Loosen(&signed[0])
		trials = append(trials, Trial{Form: signed, Fine: true})
	}
	return trials
}

// Seedings lists the sparse regressions: each view of y as a sum of pieces, and some as a ratio of two sums.
// breadth is that of a [library.Regression].
func (p *Proposer) Seedings(breadth int) []Seeding {
	var list []Seeding
	for _, v := range p.views {
		for _, pieces := range []stock{p.stocks.quadratic, p.stocks.polynomial, p.stocks.monomial, p.stocks.plain} {
			list = append(list, func(f *screen.Fitter) []Trial { return v.fitted(f, pieces, breadth) })
		}
	}
	return list
}

// Around lists the regressions in which a function stands beside the columns, as if it were one of them.
func (p *Proposer) Around(fitter *screen.Fitter, function form.Factor, breadth int) []Seeding {
	pieces := p.stockAround(fitter, function)
	var list []Seeding
	for i := 0; i < len(p.views) && pieces != nil; i++ {
		list = append(list, func(f *screen.Fitter) []Trial { return p.views[i].fitted(f, pieces, breadth) })
	}
	return list
}

// fitted proposes the view as a sum of pieces and, if it may be one, as a ratio.
func (v view) fitted(fitter *screen.Fitter, pieces stock, breadth int) []Trial {
	var trials []Trial
	r := library.Regression{Pieces: pieces, Weight: v.weight, Target: v.weighted(), Breadth: breadth}
	for _, subset := range regress(fitter, r) {
		trials = append(trials, v.trial(sumOf(pieces, subset)))
	}
	if v.mayBeRatio() {
		trials = append(trials, v.ratio(fitter, r)...)
	}
	return trials
}

// ratio proposes u = N/(1 + D), from u = N − u·D. Each piece of D is measured from its mean, or else a D near −1
// would fit any data.
func (v view) ratio(fitter *screen.Fitter, r library.Regression) []Trial {
	const most = 200
	above := min(len(r.Pieces), most)
	r.Pieces = slices.Clone(r.Pieces[:above])
	means, shares := make([]float64, above, 2*above), make([]float64, len(v.u))
	vector.Multiply(shares, r.Target, r.Target)
	vector.Affine(shares, shares, 1/vector.Dot(r.Target, r.Target), 0)
	for _, piece := range r.Pieces[1:above] {
		below, mean := *piece, vector.Dot(shares, piece.Values)
		below.Values, below.Scale = make([]float64, len(v.u)), -piece.Scale
		vector.Affine(below.Values, piece.Values, 1, -mean)
		vector.Multiply(below.Values, below.Values, v.u)
		r.Pieces, means = append(r.Pieces, &below), append(means, mean)
	}
	var trials []Trial
	for _, subset := range regress(fitter, r) {
		numerator, denominator := form.Sum{}, form.Sum{form.Fitted(1)}
		for i, term := range sumOf(r.Pieces, subset) {
			if piece := subset.Pieces[i]; piece < above {
				numerator = append(numerator, term)
			} else {
				denominator = append(denominator, term)
				denominator[0].Scale += subset.Multiples[i] * means[piece]
			}
		}
		if len(numerator) > 0 && len(denominator) > 1 {
			// The constant was not chosen but given, so the ratio is tried without it too.
			for _, below := range []form.Sum{denominator, denominator[1:]} {
				quotient := form.Fitted(1, form.Of(form.Group, numerator...), form.Of(form.Group, below...).To(-1))
				trials = append(trials, v.trial(form.Sum{quotient}))
			}
		}
	}
	return trials
}
