package propose

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

// stock is the pieces from which a sparse regression chooses. The first is the constant.
type stock []*library.Piece

// stocks are of several sizes, since a small one has fewer look-alikes to mislead a regression.
type stocks struct{ quadratic, polynomial, monomial, plain stock }

func newStocks(l *library.Library) stocks {
	const mostMonomials, mostPlain, monomialsWithPlain = 500, 500, 100
	var s stocks
	for i := range l.Pieces {
		piece := &l.Pieces[i]
		switch {
		case piece.Kind == library.Monomial && i < mostMonomials:
			s.monomial = append(s.monomial, piece)
		case (piece.Kind == library.Plain || piece.Kind == library.Pair) && len(s.plain) < mostPlain:
			s.plain = append(s.plain, piece)
		}
		if library.Polynomial(piece.Term) {
			if s.polynomial = append(s.polynomial, piece); library.Degree(piece.Term) <= 2 {
				s.quadratic = append(s.quadratic, piece)
			}
		}
	}
	s.plain = slices.Concat(s.monomial[:min(len(s.monomial), monomialsWithPlain)], s.plain)
	return s
}

func plainFunctions(l *library.Library) []form.Factor {
	pieces := slices.DeleteFunc(slices.Clone(l.Pieces), func(p library.Piece) bool { return p.Kind != library.Plain })
	slices.SortStableFunc(pieces, func(a, b library.Piece) int { return cmp.Compare(a.Bits, b.Bits) })
	functions := make([]form.Factor, len(pieces))
	for i, piece := range pieces {
		functions[i] = piece.Factors[0]
	}
	return functions
}

// stockAround is the simplest monomials, each alone and times a function, and fewer of them times its square and
// its inverse. It is nil if the function is undefined somewhere.
func (p *Proposer) stockAround(fitter *screen.Fitter, function form.Factor) stock {
	const mostMonomials, ofOtherPowers = 160, 3
	monomials := p.stocks.monomial[:min(len(p.stocks.monomial), mostMonomials)]
	var pieces stock
	var powers []library.Piece
	for _, power := range []float64{1, 2, -1} {
		piece, ok := library.NewPiece(fitter, p.regressed, p.prices, library.Own, function.To(power))
		if ok {
			powers = append(powers, piece)
		} else if power == 1 {
			return nil
		}
	}
	for i, m := range monomials {
		pieces = append(pieces, m)
		for k, power := range powers {
			if k > 0 && i > len(monomials)/ofOtherPowers {
				break
			}
			// The function is named once, however many terms it is in.
			const againBits = 4
			product := &library.Piece{
				Term: form.Fitted(m.Scale*power.Scale, slices.Concat(m.Factors, power.Factors)...),
				Bits: m.Bits + againBits*float64(1+k), Values: make([]float64, len(power.Values)),
			}
			vector.Multiply(product.Values, power.Values, m.Values)
			pieces = append(pieces, product)
		}
	}
	return pieces
}

// regress returns the subsets that are best when the evidence counts for little, for some, and for much.
func regress(fitter *screen.Fitter, r library.Regression) []library.Subset {
	const mostPieces = 16
	r.Most, r.Temper = min(mostPieces, len(r.Target)/3), min(60, float64(len(r.Target)))
	subsets, work := r.Solve()
	fitter.Work += work
	var chosen []library.Subset
	for _, temper := range []float64{10, 30, float64(len(r.Target))} {
		best := -1
		for i, subset := range subsets {
			if best < 0 || subset.Cost(temper) < subsets[best].Cost(temper) {
				best = i
			}
		}
		if best >= 0 && (len(chosen) == 0 || len(chosen[len(chosen)-1].Pieces) != best+1) {
			chosen = append(chosen, subsets[best])
		}
	}
	return chosen
}

func sumOf(pieces stock, subset library.Subset) form.Sum {
	sum := make(form.Sum, len(subset.Pieces))
	for i, piece := range subset.Pieces {
		sum[i] = pieces[piece].Clone()
		sum[i].Scale *= subset.Multiples[i]
	}
	return sum
}
