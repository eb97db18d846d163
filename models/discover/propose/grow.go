package propose

import (
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

const (
	mostSites = 12
	// matchesFollowed is how many of the best matches become trials, of those that count on loose powers and
	// again of those that do not. The best of each kind of piece does too.
	matchesFollowed = 10
	// unpaidFollowed is how many are more than long shots if they are slight, and promise less than their own bits.
	unpaidFollowed = 3
	// A change is slight if it leaves more than this share of the sum of squares.
	slight = 0.6
	// coarseTemper is the number of rows that the evidence for a large change counts as.
	coarseTemper = 40
	// shapedSites is the number of terms that are tried with every shape.
	shapedSites = 2
)

// place is where a site is: a sum to add to, a term to multiply, or else the whole formula to multiply.
type place struct{ sum, term int }

var whole = place{-1, -1}

// growths proposes the parent with one more piece, chosen by how well it would explain the residuals to first
// order. It also reports whether the best of them is a slight change.
func (p *Proposer) growths(fitter *screen.Fitter, parent form.Sum) (trials []Trial, fine bool) {
	sample := p.Few
	places, matches := p.scan(fitter, sample, parent, coarseTemper)
	if fine = len(matches) == 0 || matches[0].Left > slight; fine && sample != p.Sample {
		sample = p.Sample
		places, matches = p.scan(fitter, sample, parent, float64(sample.Len()))
	}
	var (
		followed [2]int
		kinds    [2][library.Kinds]bool
		added    [library.Kinds]bool
		shaped   []int
	)
	for _, match := range matches {
		at, kind, loose := places[match.Site], match.Piece.Kind, 0
		if match.Loose {
			loose = 1
		}
		first, unpaid := len(trials), fine && match.Cost > 0 && followed[loose] >= unpaidFollowed
		adds := at.sum == 0 && !match.Loose
		if followed[loose] < matchesFollowed || !kinds[loose][kind] || adds && !added[kind] {
			followed[loose]++
			kinds[loose][kind], added[kind] = true, added[kind] || adds
			trials = append(trials, p.grown(parent, at, match, fine)...)
		}
		varies := kind == library.Monomial && len(match.Piece.Factors) > 0
		if varies && at.sum < 0 && len(shaped) < shapedSites && !slices.Contains(shaped, match.Site) {
			shaped = append(shaped, match.Site)
			trials = append(trials, p.shaped(parent, at, match.Piece.Term, match.Piece.Values)...)
		}
		for i := range trials[first:] {
			trials[first+i].LongShot = unpaid
		}
	}
	return trials, fine
}

func (p *Proposer) scan(
	fitter *screen.Fitter, sample *screen.Sample, parent form.Sum, temper float64,
) ([]place, []library.Match) {
	tangent, loose := fitter.Tangent(sample, parent), fitter.Tangent(sample, p.Loosened(parent))
	if tangent == nil || loose == nil {
		return nil, nil
	}
	stiff := library.Basis{}.With(tangent.Slopes...)
	supple := stiff.With(loose.Slopes...)
	var (
		places []place
		sites  []library.Site
	)
	add := func(at place, pull []float64) {
		if len(sites) == mostSites {
			return
		}
		basis := supple
		if at.sum < 0 {
			basis = basis.With(p.powerSlopes(sample, pull)...)
		}
		places, sites = append(places, at), append(sites, library.Site{Pull: pull, Basis: basis, Stiff: len(stiff)})
	}
	if len(parent) > 1 {
		curve := make([]float64, sample.Len())
		vector.Multiply(curve, tangent.Sums[0], sample.Weight)
		add(whole, curve)
	}
	term := 0
	for i, sum := range parent.Sums() {
		add(place{sum: i, term: -1}, tangent.Pulls[i])
		for _, t := range *sum {
			// To multiply a constant is to add to its sum.
			if len(t.Factors) > 0 || len(*sum) == 1 {
				add(place{sum: -1, term: term}, tangent.Shares[term])
			}
			term++
		}
	}
	matches, work := p.library.Scan(tangent.Residual, sites, p.ownPieces(fitter, sample, parent), temper)
	fitter.Work += work
	return places, matches
}

// powerSlopes is how the curve moves as a term with some share in it takes a power of each column.
func (p *Proposer) powerSlopes(sample *screen.Sample, share []float64) [][]float64 {
	var slopes [][]float64
	for _, column := range sample.Columns {
		if column.Low > 0 && column.Varies() {
			slope := make([]float64, len(share))
			vector.Multiply(slope, share, column.Logs)
			slopes = append(slopes, slope)
		}
	}
	return slopes
}

// ownPieces lists the functions in a formula, since what a law has once it often has twice.
func (p *Proposer) ownPieces(fitter *screen.Fitter, sample *screen.Sample, parent form.Sum) []library.Piece {
	var pieces []library.Piece
	add := func(f form.Factor) {
		if piece, ok := library.NewPiece(fitter, sample, p.prices, library.Own, f); ok {
			pieces = append(pieces, piece)
		}
	}
	for _, factor := range parent.Factors() {
		if factor.Func == form.Column {
			continue
		}
		base := form.Of(factor.Func, factor.Arg...)
		add(base)
		add(base.To(-1))
		if factor.Func.Periodic() {
			add(form.Of(form.Sin+form.Cos-factor.Func, factor.Arg...))
			add(form.Of(factor.Func, factor.Arg.Times(2)...))
			add(form.Of(factor.Func, factor.Arg.Times(0.5)...))
		}
	}
	return pieces
}

// opened returns a copy of the parent, and the term in it that is to be multiplied.
func (p *Proposer) opened(parent form.Sum, at place, loose bool) (form.Sum, *form.Term) {
	s := parent.Clone()
	if loose {
		s = p.Loosened(parent)
	}
	if at == whole {
		s = form.Sum{form.Fitted(1, form.Of(form.Group, s...))}
		s[0].Factors[0].Arg[0].Free = false
		at.term = 0
	}
	host := s.Terms()[at.term]
	if loose {
		p.Loosen(host)
	}
	return s, host
}

// otherProfile is the usual rival of the function that stands for a kind of piece in the library.
var otherProfile = map[library.Kind]form.Func{library.Peak: form.Lorentz, library.Edge: form.Erf}

// grown puts a piece in its place, in each of the ways that agree to first order.
func (p *Proposer) grown(parent form.Sum, at place, match library.Match, fine bool) []Trial {
	// Powers can be fitted only to a piece that stands well clear of the noise.
	fresh := func(term *form.Term) []*form.Term {
		if fine || !match.Loose && len(p.Sample.Columns) == 1 {
			return nil
		}
		return append(movable(form.Sum{*term})[min(1, len(term.Factors)):], term)
	}
	if at.sum >= 0 {
		s := parent.Clone()
		if match.Loose {
			s = p.Loosened(parent)
		}
		sum := s.Sums()[at.sum]
		*sum = append(*sum, gentle(match.Term()))
		trials := []Trial{{Form: s, Fresh: fresh(&(*sum)[len(*sum)-1])}}
		if other, ok := otherProfile[match.Piece.Kind]; ok && at.sum == 0 {
			s = s.Clone()
			s[len(s)-1].Factors[0].Func = other
			trials = append(trials, Trial{Form: s})
		}
		return trials
	}
	var trials []Trial
	times := func(factors ...form.Factor) *Trial {
		s, host := p.opened(parent, at, match.Loose)
		host.Factors = append(host.Factors, factors...)
		trials = append(trials, Trial{Form: s})
		return &trials[len(trials)-1]
	}
	within := func(f form.Func, power float64, loose bool) {
		piece := gentle(match.Term())
		piece.Scale /= power
		factor := form.Factor{Func: f, Arg: form.Sum{piece}, Power: power, Loose: loose}
		if f == form.Group {
			factor.Arg = append(factor.Arg, form.Exactly(1))
		}
		times(factor).Fresh = fresh(&factor.Arg[0])
	}
	within(form.Group, 1, false)
	within(form.Group, -1, false)
	if kind := match.Piece.Kind; kind == library.Monomial || kind == library.Plain || kind == library.Pair {
		within(form.Exp, 1, false)
	}
	if match.Piece.Kind == library.Monomial {
		within(form.Group, -0.5, false)
		within(form.Group, 0.5, false)
		within(form.Group, -2, !fine)
	}
	if at.term >= 0 && at.term < len(parent) || at == whole {
		// The scale of an outermost term is solved, so it can take a factor that is nowhere near 1.
		piece := match.Term()
		times(piece.Factors...).Fresh = inner(fresh(&piece))
		if match.Piece.Kind == library.Edge {
			times(form.Of(form.Logistic, piece.Factors[0].Arg.Times(-1)...))
		}
	}
	return trials
}

// inner is all but the last.
func inner(terms []*form.Term) []*form.Term { return terms[:max(0, len(terms)-1)] }

// gentle starts a new term well short of its first-order size. That size counts on the other constants moving
// too, and without them it may leave the formula undefined.
func gentle(t form.Term) form.Term {
	t.Scale /= 50
	return t
}
