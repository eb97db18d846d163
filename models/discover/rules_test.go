package discover

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/registry"
)

// rough is a law at even steps of x, less and plus an error by turns, which no smooth curve can follow.
func rough(rows int, low, high, size float64, law func(float64) float64) *registry.Data {
	data := &registry.Data{X: [][]float64{floats.Span(make([]float64, rows), low, high)}}
	for i, x := range data.X[0] {
		data.Y = append(data.Y, law(x)+size*float64(i%2*2-1))
	}
	return data
}

func times(scale float64) func(float64) float64 { return func(x float64) float64 { return scale * x } }

// tidyFit fits and tidies a formula, and puts it in the pool.
func (s *search) tidyFit(terms ...form.Term) *candidate {
	c := s.tidied(&s.reporter, s.fit(&s.reporter, terms))
	s.pool.add(c)
	return c
}

var x = form.X(0, 1)

func TestAScaleIsRoundedOnlyIfTheDataPinItDown(t *testing.T) {
	for _, c := range []struct {
		scale, noise float64
		want         string
	}{
		{2, 0.01, "2*x1"},
		{2.02, 0.01, "a*x1"},
		{1, 0.5, "x1"},
		{2, 0.5, "a*x1"}, // as near to some round number as any scale would be by chance
		{1, 12, "a*x1"},  // too vague to say that it is 1 in these units
	} {
		s := newSearch(rough(40, 1, 9, c.noise, times(c.scale)), Options{})
		if got := s.tidyFit(form.Fitted(1, x)).form.String(); got != c.want {
			t.Errorf("%g·x with noise of %g is %s, want %s", c.scale, c.noise, got, c.want)
		}
	}
}

func TestResidualsAreQuietUnlessNeighboursAgree(t *testing.T) {
	bent := func(x float64) float64 { return 3.3*x + 0.1*math.Sin(x) }
	if !newSearch(rough(60, 1, 9, 0.01, times(3.3)), Options{}).tidyFit(form.Fitted(1, x)).quiet {
		t.Error("noise is not quiet")
	}
	if newSearch(rough(60, 1, 9, 0.01, bent), Options{}).tidyFit(form.Fitted(1, x)).quiet {
		t.Error("a wave is quiet")
	}
}

func TestAFormulaNeedsTwoRowsForEachParameter(t *testing.T) {
	parabola := form.Sum{form.Fitted(1), form.Fitted(1, x), form.Fitted(1, x.To(2))}
	for rows, want := range map[int]bool{5: false, 6: true} {
		s := newSearch(rough(rows, 1, 9, 0.1, math.Exp), Options{})
		if got := s.fit(&s.reporter, parabola) != nil; got != want {
			t.Errorf("on %d rows, three parameters are allowed: %v", rows, got)
		}
	}
}

func TestALongFormulaIsOfferedOnlyIfItLeavesNoise(t *testing.T) {
	for quiet, want := range map[bool]int{true: 1, false: 0} {
		p := newPool(100)
		p.add(&candidate{name: 120, parameters: 6, tidy: true, quiet: quiet})
		if got := len(p.ranked()); got != want {
			t.Errorf("with quiet %v, %d are offered", quiet, got)
		}
	}
}

func TestASpikeBetweenTheRowsIsUnsound(t *testing.T) {
	s := newSearch(rough(9, 1, 9, 0.1, times(1)), Options{})
	for height, want := range map[float64]bool{20: true, 2000: false} {
		peak := form.Of(form.Gauss, form.Fitted(-45), form.Fitted(10, x))
		if got := s.holdsBetweenRows(form.Sum{form.Fitted(1, x), form.Fitted(height, peak)}); got != want {
			t.Errorf("with a peak of %g between two rows, it holds: %v", height, got)
		}
	}
}

func TestAFoundFormulaPaysToSayThatItIsOne(t *testing.T) {
	s := newSearch(rough(40, 1, 9, 0.1, times(3.3)), Options{})
	c := s.tidyFit(form.Fitted(1, x))
	if got := s.written(c).Bits - s.prices.Sum(c.form); math.Abs(got-3) > 1e-9 {
		t.Errorf("it pays %g bits beyond its spelling", got)
	}
}

func TestAConstantIsWrittenAsAnOffsetOnlyWhereThatCostsNoBits(t *testing.T) {
	for high, want := range map[float64]string{30: "a/(x + k)", 30000: "a/(1 + k*x)"} {
		s := newSearch(rough(400, 0, high, 1e-4, func(x float64) float64 { return 7.7 / (1 + 0.37*x) }), Options{})
		c := s.fit(&s.reporter, form.Sum{form.Fitted(7.7, form.Of(form.Group, form.Fitted(2.7), form.Exactly(1, x)).To(-1))})
		if got := s.written(c).Formula; got != want {
			t.Errorf("with x up to %g it is %s, want %s", high, got, want)
		}
	}
}

// withCandidates is a search whose pool holds x^1, x^2, … with the given figures.
func withCandidates(candidates ...candidate) *search {
	s := newSearch(rough(400, 1, 1.1, 0.1, times(1)), Options{})
	for i, c := range candidates {
		c.form, c.tidy, c.quiet = form.Sum{form.Fitted(1, x.To(float64(i+1)))}, true, true
		c.key, c.parameters, c.bits = c.form.Key(), 1, c.name+200*math.Log2(c.meanSquare)
		s.pool.add(&c)
	}
	return s
}

func survives(s *search, formula string) bool {
	return slices.ContainsFunc(s.survivors(), func(f Found) bool { return f.Formula == formula })
}

func TestAnEqualOfTheBestSurvivesThoughItIsFarBehind(t *testing.T) {
	s := withCandidates(candidate{name: 20, meanSquare: 1}, candidate{name: 31, meanSquare: 1.001}, candidate{name: 50, meanSquare: 0.999})
	if !survives(s, "a*x^2") || survives(s, "a*x^3") {
		t.Errorf("the survivors are %v", s.survivors())
	}
}

func TestAShortFormulaSurvivesInCaseTheNoiseIsCorrelated(t *testing.T) {
	var candidates []candidate
	for i := range 8 {
		candidates = append(candidates, candidate{name: 80, meanSquare: 1 + 0.001*float64(i)})
	}
	if s := withCandidates(append(candidates, candidate{name: 10, meanSquare: 2})...); !survives(s, "a*x^9") {
		t.Errorf("the survivors are %v", s.survivors())
	}
}

func TestARoundedScaleCompetesUnroundedToo(t *testing.T) {
	s := newSearch(rough(40, 1, 9, 0.01, times(2)), Options{})
	s.tidyFit(form.Fitted(1, x))
	if !survives(s, "2*x") || !survives(s, "a*x") {
		t.Errorf("the survivors are %v", s.survivors())
	}
}

func TestAStandInGivesWayToItsEqual(t *testing.T) {
	s := newSearch(rough(40, 290, 350, 1e-3, func(x float64) float64 { return 3e7 * math.Exp(-5200/x) }), Options{})
	s.prepare()
	s.tidyFit(form.Fitted(1, form.Of(form.Exp, form.Fitted(0.05, x))))
	s.review()
	s.seekEquals(t.Context())
	if got := s.best.form.String(); got != "a*exp(-k/x1)" {
		t.Errorf("the best is %s", got)
	}
}

func TestAnExactWinnerLosesAFunctionThatDoesNothing(t *testing.T) {
	s := newSearch(rough(40, 1, 9, 0, times(3.3)), Options{})
	s.prepare()
	s.tidyFit(form.Fitted(1, form.Of(form.Sin, form.Fitted(1e-8, x))))
	s.review()
	s.seekEquals(t.Context())
	if got := s.best.form.String(); got != "a*x1" {
		t.Errorf("the best is %s", got)
	}
}

func TestRowsAreFirstWeightedByYOnlyIfNoiseOfOneSizeCannotBe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	decay := func(share, size float64) *registry.Data {
		return rough(100, 0, 9, 0, func(x float64) float64 {
			return math.Exp(-x)*(1+share*random.NormFloat64()) + size*random.NormFloat64()
		})
	}
	if data := FirstWeighted(decay(0.05, 0)); data.Sigma == nil || math.Abs(data.Sigma[0]/data.Y[0]-1) > 0.01 {
		t.Errorf("with noise in proportion, the bars are %v", data.Sigma)
	}
	for name, data := range map[string]*registry.Data{"noise of one size": decay(0, 0.002), "a short range": rough(50, 1, 9, 0.1, times(1))} {
		if FirstWeighted(data) != data {
			t.Errorf("with %s, the rows are weighted", name)
		}
	}
}
