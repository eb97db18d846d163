package noise_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// series has a row for each y, at x = 0, 1, 2, ….
func series(y ...float64) *registry.Data {
	return &registry.Data{X: [][]float64{floats.Span(make([]float64, len(y)), 0, float64(len(y)-1))}, Y: y}
}

// gaussians is n seeded draws.
func gaussians(n int, mean, sigma float64) []float64 {
	random, y := rand.New(rand.NewPCG(4, 1)), make([]float64, n)
	for i := range y {
		y[i] = mean + sigma*random.NormFloat64()
	}
	return y
}

func level(n int, v float64) []float64 { return slices.Repeat([]float64{v}, n) }

func modelOf(t *testing.T, id string) registry.NoiseModel {
	t.Helper()
	model, err := builtIn(t).NoiseModel(id)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func noiseOn(t *testing.T, id string, data *registry.Data) registry.Noise {
	t.Helper()
	noise, err := modelOf(t, id).On(data)
	if err != nil {
		t.Fatal(err)
	}
	return noise
}

func valuesAt(t *testing.T, id string, data *registry.Data, curve []float64) []float64 {
	t.Helper()
	values, _ := noiseOn(t, id, data).Estimate(curve, nil)
	return values
}

func weightsAt(t *testing.T, id string, data *registry.Data, curve []float64) *registry.Weights {
	t.Helper()
	weights := scatter.NewWeights(data.Len())
	noiseOn(t, id, data).Weigh(curve, valuesAt(t, id, data, curve), weights)
	return weights
}

func wantClose(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// A row's chance is its density times the step to which y is written, and a chance is at most 1.
func TestACurveThroughEveryRowClaimsNoMoreThanAllTheProbability(t *testing.T) {
	const step = 0.1
	var y []float64
	for i := range 40 {
		y = append(y, float64(100+3*i+i%3)*step)
	}
	for _, id := range []string{"constant", "proportional", "power", "varying", "outliers", "correlated", "lognormal"} {
		_, logLikelihood := noiseOn(t, id, series(y...)).Estimate(y, nil)
		if each := logLikelihood/40 + math.Log(step); each > 1e-9 || each < -0.5 {
			t.Errorf("under %s noise, each row has a chance of %g", id, math.Exp(each))
		}
	}
}

func TestTheStepOfYIsReadFromItsDigitsOrItsLevels(t *testing.T) {
	for name, c := range map[string]struct {
		y    []float64
		step float64
	}{
		"decimals":             {[]float64{1.25, 3.5, 4, 7.31}, 0.01},
		"a coarse instrument":  {slices.Repeat([]float64{1.25, 1.5, 1.75, 2.25, 2.5}, 3), 0.25},
		"too few levels":       {slices.Repeat([]float64{1.25, 1.5}, 8), 0.01},
		"a line with no ties":  {[]float64{1.25, 1.5, 1.75, 2, 2.25, 2.5}, 0.01},
		"a plateau off a grid": {append(level(10, 9), 1.21, 2.73, 4.9, 7.14), 0.01},
	} {
		wantClose(t, name, valuesAt(t, "constant", series(c.y...), c.y)[0]*math.Sqrt(2*math.Pi), c.step, 1e-9)
	}
}

func TestErrorBarsThatGrowWithYAreNotCountedTwice(t *testing.T) {
	curve := []float64{1, 10, 100, 1000}
	data := series(1.1, 9, 110, 900)
	data.Sigma = floats.ScaleTo(make([]float64, 4), 0.1, data.Y)
	for _, id := range []string{"proportional", "lognormal"} {
		weight := weightsAt(t, id, data, curve).Weight
		wantClose(t, "under "+id+" noise, the ratio of the weights", weight[0]/weight[3], 1000, 1e-9)
	}
}

func TestANoiseCompetesOnlyWithRowsEnoughToJudgeIt(t *testing.T) {
	for id, least := range map[string]int{"outliers": 7, "power": 12, "correlated": 20, "varying": 30} {
		few, enough := series(gaussians(least-1, 9, 1)...), series(gaussians(least, 9, 1)...)
		if model := modelOf(t, id); model.Suits(few) != registry.Unsuited || model.Suits(enough) != registry.Plausible {
			t.Errorf("%s noise does not begin to compete at %d rows", id, least)
		}
	}
}

func TestSparseCountsShutOutDensities(t *testing.T) {
	counts := modelOf(t, "counts")
	if counts.Suits(series(0, 0, 2, 0, 1, 0)) != registry.Certain || counts.Suits(series(5, 3, 8, 0)) != registry.Plausible {
		t.Error("counts are not certain just where their mean is under 1")
	}
}

func TestOutliersAreAMinorityAndPlainlyWider(t *testing.T) {
	plain, halfWide := gaussians(200, 0, 1), gaussians(200, 0, 1)
	floats.Scale(30, halfWide[110:])
	for name, y := range map[string][]float64{"Gaussian": plain, "half wide": halfWide, "even": {1.5, -1.5, 1.5, -1.5, 1.4, -1.4, 1.6}} {
		values := valuesAt(t, "outliers", series(y...), level(len(y), 0))
		if narrow, wide, share := values[0], values[1], values[2]; wide < 2.999*narrow || share > 0.35 || share*float64(len(y)) < 0.999 {
			t.Errorf("%s rows have σ = %g, and a share of %g with σ = %g", name, narrow, share, wide)
		}
	}
}

func TestRowsSpentOnTheNoisesShapeDoNotCountForItsScale(t *testing.T) {
	y := gaussians(40, 0, 1)
	wantClose(t, "under varying noise, the count", weightsAt(t, "varying", series(y...), level(40, 0)).Rows, 38, 0)
	y[3], y[17], y[30] = 900, -700, 800
	wantClose(t, "with three outliers, the count", weightsAt(t, "outliers", series(y...), level(40, 0)).Rows, 37, 0.001)
}

func TestNoiseGrowsNoFasterThanY(t *testing.T) {
	curve, y := floats.Span(make([]float64, 100), 1, 100), gaussians(100, 0, 1e-3)
	for i, f := range curve {
		y[i] = f + f*f*y[i]
	}
	wantClose(t, "the exponent", valuesAt(t, "power", series(y...), curve)[1], 1, 1e-3)
}

func TestNoiseThatGrowsWithYAllowsOnlyASmallStrayPastZero(t *testing.T) {
	y := []float64{-0.5, 0.25, 3, 10, 40}
	if _, logLikelihood := noiseOn(t, "power", series(y...)).Estimate([]float64{0, 0.5, 3, 11, 38}, nil); math.IsInf(logLikelihood, -1) {
		t.Error("a curve that starts from 0 is impossible")
	}
	y[0] = -5
	if _, err := modelOf(t, "power").On(series(y...)); err == nil {
		t.Error("a y of −5 beside 40 is accepted")
	}
}

func TestCorrelationFadesOverGapsButNotBetweenCloseRows(t *testing.T) {
	data := series(gaussians(80, 0, 1)...)
	data.X[0][10] = data.X[0][9]        // a slip of the clock
	data.X[0][20] = data.X[0][19] + 0.1 // still two measurements
	floats.AddConst(2, data.X[0][40:])
	weights := scatter.NewWeights(80)
	noiseOn(t, "correlated", data).Weigh(level(80, 0), []float64{1, 0.5}, weights)
	for row, want := range map[int]float64{0: 0, 5: 0.5, 10: 0.5, 20: 0.5, 40: 0.125} {
		wantClose(t, fmt.Sprint("the correlation at row ", row), weights.Memory[row], want, 1e-12)
	}
}

func TestReplicatesAreNoSeries(t *testing.T) {
	data := series(gaussians(40, 0, 1)...)
	for i := range data.Y {
		data.X[0][i] = float64(3 * i / 4)
	}
	if _, err := modelOf(t, "correlated").On(data); err == nil {
		t.Error("an x that repeats in one row of four is accepted")
	}
}

// inGroups deals rows out in runs, with x starting again in each.
func inGroups(groups int, y []float64) *registry.Data {
	data, rows := &registry.Data{X: make([][]float64, 2), Y: y}, len(y)/groups
	for i := range y {
		data.X[0], data.X[1] = append(data.X[0], float64(i%rows)), append(data.X[1], float64(i/rows))
	}
	for group := range groups {
		data.Groups = append(data.Groups, fmt.Sprint(group))
	}
	return data
}

func TestOneGroupDoesNotRememberAnother(t *testing.T) {
	weights := scatter.NewWeights(40)
	noiseOn(t, "correlated", inGroups(2, gaussians(40, 0, 1))).Weigh(level(40, 0), []float64{1, 0.5}, weights)
	if weights.Memory[19] != 0.5 || weights.Memory[20] != 0 {
		t.Errorf("the correlations about the join are %v", weights.Memory[19:22])
	}
}

func TestManySmallGroupsDoNotCompeteWithSizesOfTheirOwn(t *testing.T) {
	model, y := modelOf(t, "by-group"), gaussians(240, 0, 1)
	if model.Suits(inGroups(30, y)) != registry.Unsuited || model.Suits(inGroups(6, y)) != registry.Plausible {
		t.Error("30 groups of 8 rows compete, or 6 of 40 do not")
	}
}

func TestGroupsThatAreAlikeBorrowOneSize(t *testing.T) {
	weight := weightsAt(t, "by-group", inGroups(10, gaussians(80, 0, 1)), level(80, 0)).Weight
	if ratio := floats.Max(weight) / floats.Min(weight); ratio > 1.2 {
		t.Errorf("the weights differ by a factor of %g", ratio)
	}
}

func TestAGlitchStandsOutFromBothItsNeighbours(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(y []float64)
		want  []int
	}{
		"nothing":        {func([]float64) {}, nil},
		"one row":        {func(y []float64) { y[20] += 30 }, []int{20}},
		"a jump":         {func(y []float64) { floats.AddConst(30, y[20:]) }, nil},
		"the first row":  {func(y []float64) { y[0] += 30 }, []int{0}},
		"the second row": {func(y []float64) { y[1] += 30 }, []int{1}},
	} {
		y := floats.CumSum(make([]float64, 60), gaussians(60, 0, 1))
		c.spoil(y)
		if got := noiseOn(t, "correlated+outliers", series(y...)).(registry.Flagger).Outliers(nil, nil); !slices.Equal(got, c.want) {
			t.Errorf("%s: the outliers are %v, want %v", name, got, c.want)
		}
	}
}

// A glitch is sent as its distance, so one that is ten times as far out is a tenth as likely.
func TestAGlitchIsPaidFor(t *testing.T) {
	logLikelihood := func(distance float64) float64 {
		y := floats.CumSum(make([]float64, 60), gaussians(60, 0, 1))
		y[20] = (y[19]+y[21])/2 + distance
		_, best := noiseOn(t, "correlated+outliers", series(y...)).Estimate(level(60, 0), nil)
		return best
	}
	wantClose(t, "the fall in the likelihood", logLikelihood(30)-logLikelihood(300), math.Log(10), 1e-6)
}

func TestCorrelatedTrialsAreWorthFewerIndependentOnes(t *testing.T) {
	data := series(0.2, 0.7)
	data.OutOf = level(2, 10)
	weights := scatter.NewWeights(2)
	noiseOn(t, "binomial+extra", data).Weigh(level(2, 0.4), []float64{0.3}, weights)
	wantClose(t, "the variance", math.Pow(weights.Weight[0], -2), 0.4*0.6/10*(1+9*0.3), 1e-12)
}

// flat is a curve of one value, with one standard error.
type flat struct{ y, stderr float64 }

func (f flat) Predict(_ [][]float64, y, stderr []float64) {
	copy(y, level(len(y), f.y))
	copy(stderr, level(len(stderr), f.stderr))
}

// newRow is the band for a new y at x, with the noise's values known.
func newRow(noise registry.Noise, values []float64, curve flat, x float64) registry.Interval {
	_, prediction := noise.Bands(values, registry.Forecast{
		X: [][]float64{{x}}, Y: []float64{curve.y}, StdErr: []float64{curve.stderr}, Curve: curve, Freedom: math.Inf(1), Inflation: 1,
	})
	return prediction[0]
}

func TestTheBandOfAMeanIsStudents(t *testing.T) {
	const n, sigma = 5, 2 // the most likely size, which divides by n
	s := sigma * math.Sqrt(n/(n-1.0))
	_, prediction := noiseOn(t, "constant", series(gaussians(n, 0, 1)...)).Bands([]float64{sigma}, registry.Forecast{
		X: [][]float64{{0}}, Y: []float64{0}, StdErr: []float64{s / math.Sqrt(n)}, Freedom: n - 1, Inflation: n / (n - 1.0),
	})
	wantClose(t, "the band", prediction[0].High, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)*s*math.Sqrt(1+1.0/n), 1e-9)
}

func TestABandAllowsForTheNewRowBeingAnOutlier(t *testing.T) {
	high := newRow(noiseOn(t, "outliers", series(gaussians(10, 0, 1)...)), []float64{1, 20, 0.2}, flat{}, 0).High
	wantClose(t, "the chance below the band's top", 0.8*distuv.UnitNormal.CDF(high)+0.2*distuv.UnitNormal.CDF(high/20), 0.975, 1e-6)
}

func TestABandPastASeriesStartsFromItsLastRowAndForgetsIt(t *testing.T) {
	const rho = 0.8
	y := gaussians(30, 0, 1)
	noise := noiseOn(t, "correlated", series(y...))
	for _, ahead := range []float64{1, 3, 8} {
		band, kept := newRow(noise, []float64{1, rho}, flat{}, 29+ahead), math.Pow(rho, ahead)
		wantClose(t, "the band's centre", (band.Low+band.High)/2, kept*y[29], 1e-9)
		wantClose(t, "the band's width", band.High-band.Low, 2*1.959964*math.Sqrt(1-kept*kept), 1e-6)
	}
}

func TestABandDoesNotCloseWhereTheCurveFallsBelowTheData(t *testing.T) {
	noise, values := noiseOn(t, "power", series(4.1, 9.3, 15.2, 24.8)), []float64{1, 0.5}
	lowest, below := newRow(noise, values, flat{y: 4.1}, 0), newRow(noise, values, flat{y: 0}, 0)
	wantClose(t, "the band's width", below.High-below.Low, lowest.High-lowest.Low, 1e-9)
}

func TestBandsOfCountsAreTheirQuantilesAndWidenWithTheCurvesError(t *testing.T) {
	shares := series(0.3, 0.5)
	shares.OutOf = level(2, 100)
	for _, c := range []struct {
		id    string
		data  *registry.Data
		mean  float64
		whole float64 // the counts in a y of 1
		cdf   func(float64) float64
	}{
		{"counts", series(30, 50), 40, 1, distuv.Poisson{Lambda: 40}.CDF},
		{"binomial", shares, 0.4, 100, distuv.Binomial{N: 100, P: 0.4}.CDF},
	} {
		noise := noiseOn(t, c.id, c.data)
		known, doubted := newRow(noise, nil, flat{y: c.mean}, 0), newRow(noise, nil, flat{c.mean, c.mean / 4}, 0)
		if top := math.Round(known.High * c.whole); c.cdf(top) < 0.975 || c.cdf(top-1) >= 0.975 {
			t.Errorf("%s: the band ends at %g, below which is a chance of %g", c.id, top, c.cdf(top))
		}
		if doubted.High-doubted.Low < 1.5*(known.High-known.Low) {
			t.Errorf("%s: the band is %v about a known curve, and %v about one in doubt", c.id, known, doubted)
		}
	}
}

func TestProportionalNoiseTakesBothSignsOfARatio(t *testing.T) {
	ratio, curve := series(-1.1, -2, -31, 28, 2.1, 0.9), []float64{-1, -2, -30, 30, 2, 1}
	sizes := series(1.1, 2, 31, 28, 2.1, 0.9)
	wantClose(t, "the share", valuesAt(t, "proportional", ratio, curve)[0],
		valuesAt(t, "proportional", sizes, []float64{1, 2, 30, 30, 2, 1})[0], 1e-12)
	wantClose(t, "a negative row's residual", weightsAt(t, "proportional", ratio, curve).Residual[2], -1, 1e-12)
	if _, logLikelihood := noiseOn(t, "proportional", ratio).Estimate(sizes.Y, nil); !math.IsInf(logLikelihood, -1) {
		t.Errorf("a curve of the wrong sign has a log-likelihood of %g", logLikelihood)
	}
	model := modelOf(t, "proportional")
	if model.Suits(ratio) != registry.Plausible || model.Suits(series(-3, -2, -1, 1, 2, 3)) != registry.Unsuited {
		t.Error("it should compete on a ratio, and not on a line through zero")
	}
}
