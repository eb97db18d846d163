package formula_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// decayFrom is 3·exp(−0.2·(x − origin)) + 1 with noise.
func decayFrom(origin float64) *registry.Data {
	rng := rand.New(rand.NewPCG(7, 7))
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range 30 {
		data.X[0] = append(data.X[0], origin+float64(i))
		data.Y = append(data.Y, 3*math.Exp(-0.2*float64(i))+1+0.02*rng.NormFloat64())
	}
	return data
}

// must returns what a call gave, or fails the test with its error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func checkSameFit(t *testing.T, got, want *registry.Fit) {
	t.Helper()
	if got.Formula != want.Formula {
		t.Fatalf("the formula is %s, want %s", got.Formula, want.Formula)
	}
	for i, p := range want.Parameters {
		q := got.Parameters[i]
		if math.Abs(q.Value/p.Value-1) > 1e-5 || q.Fixed != p.Fixed || !p.Fixed && !(math.Abs(q.StdErr/p.StdErr-1) < 1e-5) {
			t.Errorf("got %+v, want %+v", q, p)
		}
	}
}

func TestStagesMakeTheFit(t *testing.T) {
	for _, origin := range []float64{0, 200, 1.7e9} {
		t.Run(fmt.Sprint(origin), func(t *testing.T) {
			ctx, data := t.Context(), decayFrom(origin)
			f := must(formula.Parse("a*exp(-b*x)+c", nil))(t)
			want := must(f.Fit(ctx, data))(t)
			solution := must(f.Solve(ctx, data, formula.Thorough()))(t)
			if summary := must(solution.Summarise(solution.Estimate))(t); !reflect.DeepEqual(summary, want.Summary.Curve) {
				t.Errorf("the summary is %+v, want %+v", summary, want.Summary.Curve)
			}
			checkSameFit(t, must(solution.Report(ctx, solution.Estimate))(t), want)

			solution = formula.SolutionOf(ctx, want, data)
			fixed := must(solution.Refit(ctx, formula.Change{Start: []float64{0, 0.25, 0}, Fixed: tree.Only(1)}))(t)
			if got := must(fixed.Report(ctx, fixed.Estimate))(t); !got.Parameters[1].Fixed || got.Parameters[1].Value != 0.25 ||
				got.Summary.Curve.P != 2 || got.Summary.Curve.RSS <= want.Summary.Curve.RSS {
				t.Errorf("with b fixed: %+v, %+v", got.Parameters, got.Summary.Curve)
			}
		})
	}
}

// Error bars, a refit with weights, and a caller's own whitened rows are three ways to one fit.
func TestWeightsThreeWays(t *testing.T) {
	for _, origin := range []float64{0, 200, 1.7e9} {
		t.Run(fmt.Sprint(origin), func(t *testing.T) {
			ctx, data, barred := t.Context(), decayFrom(origin), decayFrom(origin)
			var weights []float64
			for _, y := range data.Y {
				barred.Sigma, weights = append(barred.Sigma, y), append(weights, 1/y)
			}
			f := must(formula.Parse("a*exp(-b*x)+c", nil))(t)
			want := must(f.Fit(ctx, barred))(t)
			plain := must(f.Solve(ctx, data, formula.Brisk()))(t)
			weighted := must(plain.Refit(ctx, formula.Change{Weights: weights, Effort: formula.Thorough()}))(t)
			checkSameFit(t, must(weighted.Report(ctx, weighted.Estimate))(t), want)

			theta, size, gradient := weighted.Estimate.Theta, len(plain.Free()), plain.Gradient()
			rows := &leastsq.Sample{X: data.X, Y: data.Y, W: weights}
			whitened := new(leastsq.Factoriser).Factorise(ctx, rows, size+2, func(int) leastsq.Filler {
				return func(columns, x [][]float64, y []float64) {
					outputs := gradient(theta, x)
					for j := range size {
						copy(columns[j], outputs[j])
					}
					for i := range y {
						columns[size][i], columns[size+1][i] = 1, y[i]-outputs[size][i]
					}
				}
			})
			own := plain.NewEstimate(theta, whitened, leastsq.Noise{Reach: want.Summary.Curve.Reach})
			checkSameFit(t, must(plain.Report(ctx, own))(t), want)
		})
	}
}

func TestFromTree(t *testing.T) {
	ctx, data := t.Context(), decayFrom(0)
	typed := must(formula.Parse("a*exp(-b*x) + c", nil))(t)
	built := must(formula.FromTree(typed.Tree(), 1, nil))(t)
	if !reflect.DeepEqual(built.Info(), typed.Info()) {
		t.Errorf("it is described as %+v, want %+v", built.Info(), typed.Info())
	}
	want := must(typed.Fit(ctx, data))(t)
	fromStart := must(built.SolveFrom(ctx, data, []float64{0, 1, 0}, formula.Brisk()))(t)
	glanced := must(built.Solve(ctx, data, formula.Effort{Attempts: 2, AsFound: true}))(t)
	for _, solution := range []*formula.Solution{fromStart, glanced} {
		checkSameFit(t, must(solution.Report(ctx, solution.Estimate))(t), want)
	}

	x, a := tree.Var(0, "x"), tree.Param(0, "a")
	for _, root := range []*formula.Node{
		tree.Times(tree.Param(1, "a"), x), tree.Times(a, tree.Var(1, "x2")),
		tree.Plus(a, tree.Param(1, "a")), tree.Plus(a, tree.Param(0, "b")),
	} {
		if _, err := formula.FromTree(root, 1, nil); err == nil {
			t.Errorf("%s was accepted", root)
		}
	}
}
