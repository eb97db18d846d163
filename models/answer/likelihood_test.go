package answer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
	"github.com/pithfit/pith/scoring"
)

func studentsT(freedom int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}.Quantile(0.975)
}

func wantEnds(t *testing.T, got answer.Estimate, low, high, share float64) {
	t.Helper()
	near(t, "the low end of "+got.Name, got.Low, low, share*(high-low))
	near(t, "the high end of "+got.Name, got.High, high, share*(high-low))
}

func parameterOf(t *testing.T, fit *answer.Fit, name string) answer.Estimate {
	t.Helper()
	return must(fit.Derive(t.Context(), name))(t)[0]
}

// fieller is the exact interval of a/b, for the least-squares line a + b·x.
func fieller(data *registry.Data) (low, high float64) {
	x, n := data.X[0], float64(data.Len())
	a, b := stat.LinearRegression(x, data.Y, nil, false)
	mean, spread := stat.PopMeanVariance(x, nil)
	squares := 0.0
	for i, y := range data.Y {
		residual := y - a - b*x[i]
		squares += residual * residual
	}
	allowed := math.Pow(studentsT(data.Len()-2), 2) * squares / (n - 2) / (n * spread)
	square, middle, last := b*b-allowed, a*b+allowed*mean, a*a-allowed*(spread+mean*mean)
	root := math.Sqrt(middle*middle - square*last)
	return (middle - root) / square, (middle + root) / square
}

// The slope is about four standard errors at each size, so the interval is far from symmetric.
func TestARatioHasFiellersIntervalOnFewRowsAndOnMany(t *testing.T) {
	for _, rows := range []int{6, 100, 20_000} {
		t.Run(fmt.Sprint(rows), func(t *testing.T) {
			data := noisy(t, "50+2*x", span(0, 10, rows), 1.3*math.Sqrt(float64(rows)), 3)
			low, high := fieller(data)
			wantEnds(t, parameterOf(t, fitOf(t, data, "a+b*x"), "a/b"), low, high, 0.003)
		})
	}
}

func TestAFewEventsHaveThePoissonIntervalOnFewRowsAndOnMany(t *testing.T) {
	const events = 4
	for _, rows := range []int{10, 5000} {
		data := &registry.Data{X: [][]float64{span(1, 2, rows)}, Y: make([]float64, rows)}
		for i := range events {
			data.Y[i*rows/events] = 1
		}
		got := parameterOf(t, fitUnder(t, data, "a*x", noise.Counts{}), "a")
		for _, end := range []float64{got.Low, got.High} {
			expected := end * floats.Sum(data.X[0])
			deviance := 2 * (expected - events - events*math.Log(expected/events))
			near(t, fmt.Sprintf("on %d rows, the deviance at %g", rows, end), deviance, 3.8415, 0.02)
		}
	}
}

// A Gaussian mean has Student's interval whether the scale is held or estimated again, and so has a log-normal median.
func TestAMedianHasStudentsIntervalOnALogScale(t *testing.T) {
	data := noisy(t, "1+0*x", span(1, 2, 6), 0.8, 1)
	mean, spread := stat.MeanStdDev(data.Y, nil)
	for i, y := range data.Y {
		data.Y[i] = data.X[0][i] * math.Exp(y)
	}
	half := studentsT(5) * spread / math.Sqrt(6)
	got := parameterOf(t, fitUnder(t, data, "a*x", noiseModel(t, "lognormal")), "a")
	wantEnds(t, got, math.Exp(mean-half), math.Exp(mean+half), 0.003)
}

func noiseModel(t *testing.T, id string) registry.NoiseModel {
	var reg registry.Registry
	if err := noise.Register(&reg); err != nil {
		t.Fatal(err)
	}
	return must(reg.NoiseModel(id))(t)
}

func drawnUnder(t *testing.T, id, text string, x []float64, size float64, seed uint64) *registry.Data {
	clean := noisy(t, text, x, 0, 0)
	y := must(noiseModel(t, id).(registry.Simulator).Draw(rand.New(rand.NewPCG(seed, 1)), clean, size))(t)
	return &registry.Data{X: clean.X, Y: y}
}

// A level far from the fitted one leaves residuals that look more correlated, and so is less unlikely than it seems.
func TestAnIntervalLetsTheCorrelationFollowTheCurve(t *testing.T) {
	data := drawnUnder(t, "correlated", "5+x", span(0, 10, 40), 1, 2)
	got := parameterOf(t, fitUnder(t, data, "a+x", noise.Correlated{}), "a")
	errors := must(scatter.On(data, noise.Correlated{}))(t)
	logLikelihood := func(a float64) float64 {
		curve := slices.Clone(data.X[0])
		floats.AddConst(a, curve)
		_, best := errors.Estimate(curve, nil)
		return best
	}
	least := 20 * math.Log1p(math.Pow(studentsT(39), 2)/39)
	for _, end := range []float64{got.Low, got.High} {
		if fall := logLikelihood(got.Value) - logLikelihood(end); fall < least || fall > 2*least {
			t.Errorf("the likelihood falls by %.2f at %g, want a little over %.2f", fall, end, least)
		}
	}
}

// On thousands of rows every profile of a line is a parabola.
func TestOnManyRowsALinesIntervalIsThatOfItsStandardError(t *testing.T) {
	for _, id := range []string{"constant", "correlated", "outliers"} {
		fit := fitUnder(t, drawnUnder(t, id, "5+x", span(0, 10, 5000), 1, 1), "a+b*x", noiseModel(t, id))
		for _, p := range must(fit.Parameters(t.Context()))(t) {
			p.Name += " under " + id
			wantEnds(t, p, p.Value-1.96*p.StdErr, p.Value+1.96*p.StdErr, 0.01)
		}
	}
}

// The bins that stand for many rows must not blur a narrow peak, or move its best fit.
func TestOnManyRowsANarrowPeaksIntervalsAreCentredOnItsFit(t *testing.T) {
	data := noisy(t, "1+5*exp(-((x-4)/0.1)^2)", span(0, 10, 20_000), 0.002, 1)
	for _, p := range must(fitOf(t, data, "c+a*exp(-((x-m)/w)^2); w>0").Parameters(t.Context()))(t) {
		wantEnds(t, p, p.Value-1.96*p.StdErr, p.Value+1.96*p.StdErr, 0.01)
	}
}

func TestAFitThatIsNotTheBestIsSaidNotToBe(t *testing.T) {
	data := noisy(t, "2*x", span(0, 10, 20), 0.1, 1)
	candidate := candidateOf(t, data, "a*x")
	if note := must(must(answer.New(data, candidate))(t).Parameters(t.Context()))(t)[0].Note; note != "" {
		t.Errorf("the best fit has the note %q", note)
	}
	steeper := noisy(t, "2.02*x", span(0, 10, 20), 0.1, 1)
	if note := must(must(answer.New(steeper, candidate))(t).Parameters(t.Context()))(t)[0].Note; !strings.Contains(note, "better") {
		t.Errorf("a fit to other rows has the note %q", note)
	}
}

// wells is 14 groups with one km, each at the same x.
func wells(km float64, x []float64, scatter func(f float64, random *rand.Rand) float64) (*registry.Data, string) {
	random := rand.New(rand.NewPCG(7, 7))
	data, sum := &registry.Data{X: make([][]float64, 2)}, "0"
	for g := range 14 {
		data.Groups, sum = append(data.Groups, fmt.Sprint("G", g)), fmt.Sprintf("%s+v%d*(x2==%[2]d)", sum, g)
		for _, at := range x {
			data.X[0], data.X[1] = append(data.X[0], at), append(data.X[1], float64(g))
			data.Y = append(data.Y, scatter(10*float64(1+g)*at/(km+at), random))
		}
	}
	return data, "(" + sum + ")*x1/(km+x1); km>0"
}

// The doses stop short of km, so each group's v is known no better than the km that they share.
func TestOneOfManyGroupsHasTheLopsidedIntervalOfWhatTheyShare(t *testing.T) {
	data, whole := wells(30, []float64{0.5, 1, 2, 4, 8}, func(f float64, random *rand.Rand) float64 {
		return f + 1.5*random.NormFloat64()
	})
	want := parameterOf(t, fitOf(t, &registry.Data{X: data.X, Y: data.Y}, whole), "v9")
	got := parameterOf(t, must(answer.New(data, jointFit(t, data)))(t), "v[G9]")
	wantEnds(t, got, want.Low, want.High, 0.01)
}

func TestOneOfManyGroupsKeepsItsShareOfAnUnevenNoise(t *testing.T) {
	data, _ := wells(3, span(0.5, 8, 12), func(f float64, random *rand.Rand) float64 {
		return f + 0.05*math.Sqrt(f)*random.NormFloat64()
	})
	fit := jointUnder(t, data, "v*x/(km+x); km>0", "power", "km")
	for _, p := range must(fit.Parameters(t.Context()))(t) {
		wantEnds(t, p, p.Value-1.975*p.StdErr, p.Value+1.975*p.StdErr, 0.02)
	}
}

func jointUnder(t *testing.T, data *registry.Data, text, id string, shared ...string) *answer.Fit {
	class := joint.Class(must(formula.Parse(text, nil))(t), joint.Sharing{Shared: shared, Exactly: true}, scoring.NML{})
	ordered, _ := data.InOrder()
	start := must(class.Fit(t.Context(), data))(t)
	fit := must(start.Curve.(registry.Refitter).Refit(t.Context(), ordered, noiseModel(t, id)))(t)
	return must(answer.New(data, &registry.Candidate{Info: class.Info(), Fit: fit}))(t)
}

// Each group's line can pass through its far row. If the noise followed the lines, it would shrink to nothing there.
func TestGroupsDoNotBendAnUnevenNoiseToTheirIntervals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 14))
	data := &registry.Data{X: make([][]float64, 2), Groups: strings.Fields("A B C D E F")}
	for _, x := range []float64{1, 2, 3, 4, 5, 6, 30} {
		for g := range data.Groups {
			data.X[0], data.X[1] = append(data.X[0], x), append(data.X[1], float64(g))
			data.Y = append(data.Y, float64(g)+(1+0.3*float64(g))*x+random.NormFloat64())
		}
	}
	for _, p := range must(jointUnder(t, data, "a+b*x", "varying").Parameters(t.Context()))(t) {
		wantEnds(t, p, p.Value-2.05*p.StdErr, p.Value+2.05*p.StdErr, 0.02)
	}
}
