package leastsq_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/leastsq"
)

// cycle is c + a·sin(w·x) + b·cos(w·x), with theta in that order. It is its own evaluator and guide.
type cycle struct {
	offered []float64 // the frequencies that the first draw had to choose from
}

func (c *cycle) NewEvaluator() leastsq.Evaluator { return c }
func (*cycle) Cost() int                         { return 40 }
func (*cycle) Groups() [][]int                   { return [][]int{{3}} }

func (c *cycle) Basis(theta []float64, x [][]float64) [][]float64 {
	return append(c.Gradient(theta, x)[:3], make([]float64, len(x[0])))
}

func (*cycle) Gradient(theta []float64, x [][]float64) [][]float64 {
	columns := make([][]float64, 5)
	for _, at := range x[0] {
		sin, cos := math.Sincos(theta[3] * at)
		for j, v := range []float64{1, sin, cos, at * (theta[1]*cos - theta[2]*sin), theta[0] + theta[1]*sin + theta[2]*cos} {
			columns[j] = append(columns[j], v)
		}
	}
	return columns
}

func (c *cycle) Draw(theta []float64, _ []int, clues *leastsq.Clues) {
	offered := clues.Frequencies(0, nil)
	if c.offered == nil {
		c.offered = offered
	}
	theta[3] = offered[int(clues.Even(3)*float64(len(offered)))]
}

func (*cycle) Stride(_ []float64, _ int, sample *leastsq.Sample) leastsq.Stride {
	return leastsq.Stride{Unit: 2 / (floats.Max(sample.X[0]) - floats.Min(sample.X[0])), Knee: math.Inf(1)}
}

func (c *cycle) problem() *leastsq.Problem {
	return &leastsq.Problem{
		Model: c, Guide: c, Linear: []int{0, 1, 2}, Shape: []int{3}, Start: []float64{0, 0, 0, 1}, Periodic: true, Persistence: 1,
		Low: slices.Repeat([]float64{math.Inf(-1)}, 4), High: slices.Repeat([]float64{math.Inf(1)}, 4),
	}
}

// scattered is a cycle at n random x from 0 to 100, with uneven weights and noise to match.
func scattered(n int, seed uint64, sigma float64, theta ...float64) *leastsq.Sample {
	random, s := rand.New(rand.NewPCG(seed, 2)), &leastsq.Sample{X: make([][]float64, 1)}
	for range n {
		s.X[0], s.W = append(s.X[0], 100*random.Float64()), append(s.W, 0.7+0.6*random.Float64())
	}
	s.Y = new(cycle).Gradient(theta, s.X)[4]
	for i, weight := range s.W {
		s.Y[i] += sigma * random.NormFloat64() / weight
	}
	return s
}

func solved(t *testing.T, p *leastsq.Problem, sample *leastsq.Sample) *leastsq.Estimate {
	t.Helper()
	survey := leastsq.NewSurvey(sample)
	theta, _, err := leastsq.Solve(t.Context(), p, survey)
	if err != nil {
		t.Fatal(err)
	}
	return leastsq.Measure(t.Context(), p, survey, theta)
}

// linearised is the weighted Jacobian and residual at theta.
func linearised(sample *leastsq.Sample, theta []float64) (*mat.Dense, *mat.VecDense) {
	columns := new(cycle).Gradient(theta, sample.X)
	jacobian, residual := mat.NewDense(sample.Len(), 4, nil), floats.SubTo(make([]float64, sample.Len()), sample.Y, columns[4])
	jacobian.Apply(func(i, j int, _ float64) float64 { return columns[j][i] * sample.W[i] }, jacobian)
	floats.Mul(residual, sample.W)
	return jacobian, mat.NewVecDense(len(residual), residual)
}

func TestTheFitAndItsErrorsAreThoseOfGaussAndNewton(t *testing.T) {
	for _, n := range []int{40, 30_000} {
		sample := scattered(n, 1, 0.3, 5, 2, -1, 0.83)
		e := solved(t, new(cycle).problem(), sample)
		jacobian, residual := linearised(sample, e.Theta)
		var step mat.VecDense
		var normal, inverse mat.Dense
		normal.Mul(jacobian.T(), jacobian)
		if step.SolveVec(jacobian, residual) != nil || inverse.Inverse(&normal) != nil {
			t.Fatal("the Jacobian is singular")
		}
		rss, root := mat.Dot(residual, residual), e.Spread(1e-10).Root
		if math.Abs(e.RSS/rss-1) > 1e-9 || math.Abs(e.Theta[3]-0.83) > 0.01 {
			t.Errorf("%d rows give %v, with a sum of squares of %g that is really %g", n, e.Theta, e.RSS, rss)
		}
		for i := range root {
			if share := step.AtVec(i) / floats.Norm(root[i], 2); math.Abs(share) > 0.05 {
				t.Errorf("on %d rows, parameter %d is %g standard errors from its best", n, i, share)
			}
			for j := range root {
				if got, want := floats.Dot(root[i], root[j]), inverse.At(i, j)*rss/float64(n-4); math.Abs(got/want-1) > 1e-6 {
					t.Errorf("on %d rows, the covariance of %d and %d is %g, want %g", n, i, j, got, want)
				}
			}
		}
	}
}

func TestAnExactFitKeepsItsLastDigits(t *testing.T) {
	want := []float64{5, 2, -1, 0.83}
	if got := solved(t, new(cycle).problem(), scattered(60, 1, 0, want...)).Theta; !floats.EqualApprox(got, want, 1e-11) {
		t.Errorf("the values are %v", got)
	}
}

func TestALinearParameterStopsAtItsBoundAndTheRestAreFittedAgain(t *testing.T) {
	sample, p := scattered(60, 1, 0.1, 5, 2, -1, 0.83), new(cycle).problem()
	p.High[1] = 1.5
	e := solved(t, p, sample)
	jacobian, residual := linearised(sample, e.Theta)
	for _, j := range []int{0, 2, 3} {
		if cosine := mat.Dot(jacobian.ColView(j), residual) / mat.Norm(jacobian.ColView(j), 2) / mat.Norm(residual, 2); math.Abs(cosine) > 1e-4 {
			t.Errorf("parameter %d still pulls by %g", j, cosine)
		}
	}
	if e.Theta[1] != 1.5 {
		t.Errorf("the values are %v", e.Theta)
	}
}

func TestTheSummarySplitsTheVarianceAboutTheWeightedMean(t *testing.T) {
	sample := scattered(60, 1, 0.3, 5, 2, -1, 0.83)
	e := solved(t, new(cycle).problem(), sample)
	summary := e.Summary([]leastsq.Span{{Parameter: 3, Name: "w", Width: 2}})
	precisions := floats.MulTo(make([]float64, 60), sample.W, sample.W)
	total := stat.PopVariance(sample.Y, precisions) * floats.Sum(precisions)
	if !summary.Constant || summary.Q != 2 || summary.P != 4 || math.Abs(summary.Total/total-1) > 1e-9 {
		t.Errorf("the summary is %+v, and the total should be %g", summary, total)
	}
	// The span holds as many standard errors as the curve's movement holds deviations of the noise.
	if got, want := summary.Shapes[0].Length/summary.Sigma(), 2/floats.Norm(e.Spread(1e-10).Root[3], 2); math.Abs(got/want-1) > 1e-6 {
		t.Errorf("the data tell %g settings of w apart, want %g", got, want)
	}
}

// The median gap is 0.7, so even rows could show no frequency above 4.5.
func TestUnevenRowsOfferAFasterWaveOnlyIfItIsBeyondChance(t *testing.T) {
	fast := new(cycle)
	if w := solved(t, fast.problem(), scattered(100, 1, 0.3, 0, 1, 1, 12)).Theta[3]; math.Abs(w-12) > 0.01 {
		t.Errorf("a frequency of 12 is found to be %g, from %v", w, fast.offered)
	}
	offered := 0
	for seed := range uint64(20) {
		none, sample := new(cycle), scattered(100, seed, 1, 0, 0, 0, 0)
		p := none.problem()
		p.Attempts = 1
		solved(t, p, sample)
		if floats.Max(none.offered)*leastsq.NewSurvey(sample).Spacing().Gap > 1.01*math.Pi {
			offered++
		}
	}
	if offered > 2 {
		t.Errorf("noise offers a faster wave %d times in 20", offered)
	}
}

func TestColumnsThatOthersCanMakeAreFoundWithTheirShares(t *testing.T) {
	a, b, c := []float64{1, 2, 3, 4}, []float64{1, 0, -1, 5}, []float64{0, 7, 1, 1}
	blend := floats.AddScaledTo(make([]float64, 4), a, -3, c)
	blends := leastsq.Blends([][]float64{a, b, c, blend}, []int{10, 11, 12, 13}, 1e-10)
	if len(blends) != 1 || !slices.Equal(blends[0].Members(), []int{10, 12, 13}) || math.Abs(blends[0].Shares[12]+3) > 1e-12 {
		t.Errorf("the blends are %v", blends)
	}
	if got := leastsq.Shares([][]float64{a, a, c}, blend, 1e-10); !floats.EqualApprox(got, []float64{1, 0, -3}, 1e-12) {
		t.Errorf("the shares are %v", got)
	}
}

func TestErrorsPropagateAsAQuadraticForm(t *testing.T) {
	// The covariance is [[4, 2], [2, 10]].
	stderr := make([]float64, 3)
	leastsq.Propagate(stderr, [][]float64{{1, 0, 1}, {0, 1, -2}}, [][]float64{{2, 0}, {1, 3}})
	if !floats.EqualApprox(stderr, []float64{2, math.Sqrt(10), 6}, 1e-14) {
		t.Errorf("the errors are %v", stderr)
	}
}

func TestReplicatesAddNoValuesOfX(t *testing.T) {
	survey := leastsq.NewSurvey(&leastsq.Sample{X: [][]float64{{4, 1, 1, 2, 4, 2, 14, 14}}, Y: make([]float64, 8)})
	if got, want := survey.Spacing(), (leastsq.Spacing{Distinct: 4, Gap: 2, Fine: 1}); got != want {
		t.Errorf("the spacing is %+v, want %+v", got, want)
	}
	if survey.Supports(4) != nil || survey.Supports(5) == nil {
		t.Error("four values of x do not support just four parameters")
	}
}

// The two slopes are all but parallel. The first parameter can stand in for the second only if it is itself sent finely.
func TestOnlyAWellDeterminedShapeLowersThePriceOfTheNext(t *testing.T) {
	var whitened leastsq.Triangle
	whitened.Reset(4)
	whitened.Absorb([][]float64{{1, 0, 0, 0}, {1, 0.01, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}})
	survey := leastsq.NewSurvey(scattered(20, 1, 1, 0, 0, 0, 0))
	e := leastsq.NewEstimate(&leastsq.Problem{Shape: []int{0, 1}}, survey, []float64{1, 1}, &whitened, leastsq.Noise{Reach: 1})
	for width, want := range map[float64]float64{0.1: 100, 50: 1} {
		shapes := e.Summary([]leastsq.Span{{Parameter: 0, Width: width, Shifts: true}, {Parameter: 1, Width: 100}}).Shapes
		if math.Abs(shapes[1].Length/want-1) > 1e-3 {
			t.Errorf("after a span of %g, the second moves the curve by %g, want %g", width, shapes[1].Length, want)
		}
	}
}
