package library_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

const rows = 80

// stocked is the library for random columns within some ranges, and those columns in the order of its rows.
func stocked(ranges ...form.Range) (*library.Library, [][]float64) {
	random := rand.New(rand.NewPCG(5, 5))
	data := &registry.Data{Y: ones()}
	for _, within := range ranges {
		column := make([]float64, rows)
		for i := range column {
			column[i] = within.Low + (within.High-within.Low)*random.Float64()
		}
		data.X = append(data.X, column)
	}
	sample := screen.NewSample(data, rows)
	var x [][]float64
	for _, column := range sample.Columns {
		x = append(x, column.Values)
	}
	return library.New(new(screen.Fitter), sample, form.Prices{Columns: ranges}), x
}

func valuesOf(f func(row int) float64) []float64 {
	values := make([]float64, rows)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func ones() []float64 { return valuesOf(func(int) float64 { return 1 }) }

// computed takes its values from the formula language, and not from the library's own kernels.
func computed(term form.Term, x [][]float64) []float64 {
	written := form.Sum{term}.Write([]*tree.Node{tree.Var(0, "x1"), tree.Var(1, "x2")}, nil)
	return valuesOf(func(i int) float64 { return written.Root.At(written.Values, x, i) })
}

func monomials(l *library.Library) []*library.Piece {
	var pieces []*library.Piece
	for i := range l.Monomials {
		pieces = append(pieces, &l.Pieces[i])
	}
	return pieces
}

var (
	positive = form.Range{Low: 1, High: 4}
	signed   = form.Range{Low: -2, High: 2}
)

func TestEveryPieceHasTheValuesOfItsFormula(t *testing.T) {
	l, x := stocked(positive, signed)
	var kinds [library.Own]int
	for _, piece := range l.Pieces {
		kinds[piece.Kind]++
		if !floats.EqualApprox(piece.Values, computed(piece.Term, x), 1e-9) {
			t.Errorf("%s has other values", form.Sum{piece.Term})
		}
		if size := floats.Dot(piece.Values, piece.Values) / rows; piece.Kind != library.Wave && math.Abs(size-1) > 1e-9 {
			t.Errorf("%s has a mean square of %g", form.Sum{piece.Term}, size)
		}
	}
	if slices.Contains(kinds[:], 0) {
		t.Errorf("the kinds number %v", kinds)
	}
}

func TestMonomialsComeCheapestFirstAndSuitTheirColumns(t *testing.T) {
	l, _ := stocked(positive, signed)
	for i, piece := range monomials(l) {
		if i > 0 && piece.Bits < l.Pieces[i-1].Bits-1e-9 {
			t.Errorf("%s comes after a dearer piece", form.Sum{piece.Term})
		}
		if power := piece.PowerOf(1); power < 0 || !form.Whole(power) {
			t.Errorf("a column that runs through zero has the power %g", power)
		}
	}
}

func TestABasisIsOrthonormalAndSkipsWhatItSpans(t *testing.T) {
	basis := library.Basis{}.With([]float64{3, 4, 0}, []float64{-6, -8, 0}, []float64{1, 0, 0})
	if len(basis) != 2 || !floats.EqualApprox(slices.Concat(basis...), []float64{0.6, 0.8, 0, 0.8, -0.6, 0}, 1e-14) {
		t.Errorf("the basis is %v", basis)
	}
	if rest := basis.Without([]float64{5, 6, 7}); !floats.EqualApprox(rest, []float64{0, 0, 7}, 1e-14) {
		t.Errorf("it leaves %v", rest)
	}
}

func TestARegressionFindsTheTermsOfASparseSum(t *testing.T) {
	l, x := stocked(positive, positive)
	weight := valuesOf(func(i int) float64 { return 1 / x[0][i] })
	target := valuesOf(func(i int) float64 { return weight[i] * (2*x[0][i]*x[1][i] - 5/x[1][i] + 0.3*x[0][i]*x[0][i]) })
	r := library.Regression{Pieces: monomials(l), Weight: weight, Target: target, Most: 8, Temper: 60, Breadth: 30}
	subsets, _ := r.Solve()
	got := map[[2]float64]float64{}
	for i, at := range subsets[2].Pieces {
		piece := r.Pieces[at]
		got[[2]float64{piece.PowerOf(0), piece.PowerOf(1)}] = piece.Scale * subsets[2].Multiples[i]
	}
	for powers, want := range map[[2]float64]float64{{1, 1}: 2, {0, -1}: -5, {2, 0}: 0.3} {
		if math.Abs(got[powers]-want) > 1e-8 {
			t.Errorf("the powers %v have the scale %g, want %g", powers, got[powers], want)
		}
	}
}

func TestEverySubsetIsALeastSquaresFit(t *testing.T) {
	l, x := stocked(positive, positive)
	target := valuesOf(func(i int) float64 { return math.Sin(3 * x[0][i] * x[1][i]) })
	r := library.Regression{Pieces: monomials(l), Weight: ones(), Target: target, Most: 4, Temper: 60}
	subsets, _ := r.Solve()
	if len(subsets) != r.Most {
		t.Fatalf("there are %d subsets", len(subsets))
	}
	for _, subset := range subsets {
		design := mat.NewDense(rows, len(subset.Pieces), nil)
		for j, piece := range subset.Pieces {
			design.SetCol(j, r.Pieces[piece].Values)
		}
		var want, fitted mat.VecDense
		if err := want.SolveVec(design, mat.NewVecDense(rows, target)); err != nil {
			t.Fatal(err)
		}
		fitted.MulVec(design, &want)
		left := math.Pow(floats.Distance(fitted.RawVector().Data, target, 2), 2) / floats.Dot(target, target)
		if !floats.EqualApprox(subset.Multiples, want.RawVector().Data, 1e-7) || math.Abs(subset.Left-left) > 1e-9 {
			t.Errorf("got %v leaving %g, want %v leaving %g", subset.Multiples, subset.Left, want.RawVector().Data, left)
		}
	}
}

func TestOfTwoPiecesThatFitAlikeTheCheaperIsChosen(t *testing.T) {
	target := valuesOf(func(i int) float64 { return float64(i + i%2) })
	piece := func(bits, wobble float64) *library.Piece {
		return &library.Piece{Bits: bits, Values: valuesOf(func(i int) float64 { return float64(i) + wobble*float64(i%2) })}
	}
	r := library.Regression{Pieces: []*library.Piece{piece(30, 0.05), piece(10, 0)}, Weight: ones(), Target: target, Most: 1, Temper: 60}
	if subsets, _ := r.Solve(); subsets[0].Pieces[0] != 1 {
		t.Error("20 bits were paid for a slightly closer fit")
	}
}

func TestAScanFindsAPieceAtItsSiteBesideWhatCanAlreadyMove(t *testing.T) {
	l, x := stocked(positive, positive)
	pull := valuesOf(func(i int) float64 { return math.Exp(-x[0][i]) })
	added := valuesOf(func(i int) float64 { return 0.7 * x[1][i] * x[1][i] / x[0][i] })
	residual := valuesOf(func(i int) float64 { return pull[i]*added[i] + 9*x[1][i] })
	basis := library.Basis{}.With(x[1])
	sites := []library.Site{{Pull: ones(), Basis: basis, Stiff: 1}, {Pull: pull, Basis: basis, Stiff: 1}}
	matches, _ := l.Scan(residual, sites, nil, rows)
	if best := matches[0]; best.Site != 1 || !floats.EqualApprox(computed(best.Term(), x), added, 1e-9) {
		t.Errorf("the best is %s at site %d", form.Sum{best.Term()}, best.Site)
	}
}

func TestAScanFindsTheSizeAndPhaseOfAWaveBetweenItsFrequencies(t *testing.T) {
	l, x := stocked(positive)
	wave := valuesOf(func(i int) float64 { return 2.5 * math.Sin(17.3*x[0][i]+1) })
	matches, _ := l.Scan(wave, []library.Site{{Pull: ones()}}, nil, rows)
	best := matches[0]
	left := math.Pow(floats.Distance(computed(best.Term(), x[:1]), wave, 2), 2) / floats.Dot(wave, wave)
	if best.Piece.Kind != library.Wave || left > 0.1 || math.Abs(left-best.Left) > 1e-6 {
		t.Errorf("%s leaves %g, and promised %g", form.Sum{best.Term()}, left, best.Left)
	}
}
