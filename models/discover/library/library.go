// Package library is the stock of simple pieces from which formulas grow, each with its values at the rows of
// a sample, and two quick ways to choose among them: one piece against a residual, or a few against y.
//
// The pieces are made by rule from the columns and their ranges, cheapest name first.
package library

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

// Kind is a sort of piece.
type Kind uint8

// The kinds of piece, with m for a monomial and u for a monomial or a short sum.
const (
	Monomial Kind = iota // a product of powers of columns
	Plain                // a function of u, with no constant to fit
	Pair                 // a plain piece times another, or times m
	Wave                 // sin(k·u + p)
	Decay                // exp(k·m)
	Knee                 // 1/(1 + k·m) or log(1 + k·m)
	Peak                 // a Gaussian in u
	Edge                 // a logistic step in u
	Own                  // a part of the formula that is being grown
	Kinds
)

// Piece is a term with its values, which its scale brings to a mean square of 1.
type Piece struct {
	form.Term
	Kind   Kind
	Bits   float64 // about what it adds to the size of a formula
	Values []float64

	family  int       // pieces of a family are neighbours on one grid, and follow each other in the library
	quarter []float64 // for a wave, its values a quarter of a turn on
	fast    bool      // it is a wave too fast for a smooth curve to resemble it
}

// ParameterBits is what a free constant adds to the size of a formula, where its precision is not counted.
const ParameterBits = 5

// Library is the pieces for one sample.
type Library struct {
	Pieces    []Piece
	Monomials int // how many of the pieces, at the start, are monomials

	sample   *screen.Sample
	prices   form.Prices
	fitter   *screen.Fitter
	families int
}

// New makes the pieces for a sample.
func New(fitter *screen.Fitter, sample *screen.Sample, prices form.Prices) *Library {
	l := &Library{sample: sample, prices: prices, fitter: fitter}
	l.addMonomials()
	l.Monomials = len(l.Pieces)
	l.addPlain()
	l.addGrids()
	l.fitter = nil
	return l
}

// NewPiece evaluates a product. It fails if that is undefined at some row, has a pole, or is always zero.
func NewPiece(
	fitter *screen.Fitter, sample *screen.Sample, prices form.Prices, kind Kind, factors ...form.Factor,
) (Piece, bool) {
	term := form.Fitted(1, factors...)
	values, sound := fitter.SoundValues(sample, form.Sum{term})
	if !sound {
		return Piece{}, false
	}
	size := math.Sqrt(vector.Dot(values, values) / float64(len(values)))
	if !(size > 1e-140 && size < 1e140) {
		return Piece{}, false
	}
	term.Scale = 1 / size
	piece := Piece{Term: term, Kind: kind, Values: floats.ScaleTo(make([]float64, len(values)), term.Scale, values)}
	piece.Bits = prices.Term(term) + ParameterBits*float64(1+term.Shapes())
	return piece, true
}

// add puts a piece in the family begun last, and returns it if it is sound.
func (l *Library) add(kind Kind, factors ...form.Factor) *Piece {
	piece, ok := NewPiece(l.fitter, l.sample, l.prices, kind, factors...)
	if !ok {
		return nil
	}
	piece.family = l.families
	l.Pieces = append(l.Pieces, piece)
	return &l.Pieces[len(l.Pieces)-1]
}

func (l *Library) beginFamily() { l.families++ }

func (l *Library) addAlone(kind Kind, factors ...form.Factor) {
	l.beginFamily()
	l.add(kind, factors...)
}

// columns lists the columns that vary.
func (l *Library) columns() []int {
	var list []int
	for j := range l.sample.Columns {
		if l.sample.Columns[j].Varies() {
			list = append(list, j)
		}
	}
	return list
}
