package peaks_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/models/special"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

func rank(t testing.TB, data *registry.Data, model, noise string) registry.Standings {
	t.Helper()
	var r registry.Registry
	if err := models.Register(&r); err != nil {
		t.Fatal(err)
	}
	if err := scoring.Register(&r); err != nil {
		t.Fatal(err)
	}
	classes, err := r.Resolve(model, nil)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := contest.Run(context.Background(), &r, data, contest.Entries(nil, classes), contest.Options{Noise: noise})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.By("nml")
}

func best(t testing.TB, data *registry.Data, model, noise string) (*registry.Fit, *peaks.Table) {
	t.Helper()
	standings := rank(t, data, model, noise)
	if len(standings.Rows) == 0 {
		t.Fatalf("%s: %s", model, standings.Unranked[0].Reason)
	}
	return standings.Rows[0].Fit, peaks.Of(standings.Rows[0].Fit)
}

// spectrum draws y at x from 0 to 100, with noise of some size.
func spectrum(rows int, seed uint64, noise float64, y func(x float64) float64) *registry.Data {
	random := rand.New(rand.NewPCG(seed, 14))
	data := &registry.Data{X: [][]float64{floats.Span(make([]float64, rows), 0, 100)}}
	for _, x := range data.X[0] {
		data.Y = append(data.Y, y(x)+noise*random.NormFloat64())
	}
	return data
}

// densities are a peak of each shape, with an area of 1 and an FWHM of about 6.
func densities() map[peaks.Shape]func(x float64) float64 {
	gaussian := distuv.Normal{Sigma: 2.5}.Prob
	lorentzian := distuv.StudentsT{Sigma: 3, Nu: 1}.Prob
	tailed := func(x float64) float64 { return math.Exp(2.0/9-x/3) * math.Erfc((2.0/3-x/2)/math.Sqrt2) / 6 }
	return map[peaks.Shape]func(float64) float64{
		peaks.Gaussian: gaussian, peaks.Lorentzian: lorentzian, peaks.Tailed: tailed,
		peaks.PseudoVoigt: func(x float64) float64 {
			return (distuv.Normal{Sigma: 3 / math.Sqrt(2*math.Ln2)}.Prob(x) + lorentzian(x)) / 2
		},
		peaks.Voigt:   func(x float64) float64 { return special.Voigt(x, 1.8, 1.5) },
		peaks.Fronted: func(x float64) float64 { return tailed(-x) },
	}
}

func within(m peaks.Measure, want float64) bool { return math.Abs(m.Value-want) < 4*m.StdErr }

// outline measures a density on a fine grid.
func outline(density func(float64) float64) (mode, height, fwhm float64) {
	const step = 1e-4
	for x := -15.0; x < 15; x += step {
		if y := density(x); y > height {
			mode, height = x, y
		}
	}
	for x := -15.0; x < 15; x += step {
		if density(x) > height/2 {
			fwhm += step
		}
	}
	return mode, height, fwhm
}

func TestFindsEachShapeAndMeasuresIt(t *testing.T) {
	places, areas := []float64{30, 39, 70}, []float64{10, 5, 7}
	for shape, density := range densities() {
		fit, table := best(t, spectrum(300, 1, 0.001, func(x float64) float64 {
			y := 2 - 0.01*x
			for i, place := range places {
				y += areas[i] * density(x-place)
			}
			return y
		}), "peaks", "constant")
		if table.Shape != shape || table.Baseline != peaks.Straight || len(table.Peaks) != 3 || fit.Warnings != nil {
			t.Errorf("3 %s peaks are found as %s, with warnings %q", shape, table, fit.Warnings)
			continue
		}
		mode, height, fwhm := outline(density)
		for i, p := range table.Peaks {
			if !within(p.Centre, places[i]+mode) || !within(p.Height, areas[i]*height) ||
				!within(p.FWHM, fwhm) || !within(p.Area, areas[i]) {
				t.Errorf("%s peak %d is %v", shape, i+1, p)
			}
		}
		checkFormula(t, fit)
	}
}

// checkFormula sees that the formula, which is differentiated symbolically, gives the same curve and errors.
func checkFormula(t *testing.T, fit *registry.Fit) {
	t.Helper()
	built, err := formula.Fitted(fit, 1)
	if err != nil {
		t.Fatal(err)
	}
	var parameters []formula.Parameter
	if read, err := formula.Read(fit, "", 1); err == nil {
		parameters = make([]formula.Parameter, len(fit.Parameters))
		if built.String() != read.Tree(nil).String() {
			t.Errorf("the model is written %s, and printed %s", built, fit.Formula)
		}
	}
	written := &engine.Curve{Model: formula.NewModel(built, parameters), Theta: fit.Theta()[:len(parameters)], Root: fit.Root[:len(parameters)]}
	x := [][]float64{{0, 27, 31, 40, 77, 100}}
	own, other := fit.Bands(x), (&registry.Fit{Curve: written, Summary: fit.Summary}).Bands(x)
	hasNames := len(fit.Parameters) <= 64
	if !floats.EqualApprox(own.Y, other.Y, 1e-10) || hasNames && !floats.EqualApprox(own.Confidence, other.Confidence, 1e-8) {
		t.Errorf("%s gives %v, and the curve %v", fit.Formula, other, own)
	}
}

func TestAFormulaPastSixtyFourParametersKeepsItsValues(t *testing.T) {
	data := spectrum(400, 2, 0.01, func(x float64) float64 { return math.Pow(math.Sin(math.Pi*x*16/100), 6) })
	fit, _ := best(t, data, "pseudo-voigt-peaks:16", "constant")
	checkFormula(t, fit)
}

func TestErrorsCoverTheArea(t *testing.T) {
	const runs = 60
	gaussian, covered := densities()[peaks.Gaussian], 0
	for seed := range uint64(runs) {
		data := spectrum(120, seed, 0.02, func(x float64) float64 { return 1 + 8*gaussian(x-45) + 4*gaussian(x-52) })
		_, table := best(t, data, "gaussian-peaks", "constant")
		if last := table.Peaks[len(table.Peaks)-1].Area; len(table.Peaks) == 2 && math.Abs(last.Value-4) < 1.98*last.StdErr {
			covered++
		}
	}
	if covered < 53 {
		t.Errorf("the 95%% interval covers the area in %d of %d spectra", covered, runs)
	}
}

func TestFindsWhatIsThere(t *testing.T) {
	gaussian := densities()[peaks.Gaussian]
	for want, y := range map[string]func(x float64) float64{
		"no peaks, only a flat baseline":             func(float64) float64 { return 3 },
		"2 Gaussian dips on a flat baseline":         func(x float64) float64 { return 3 - 5*gaussian(x-20) - 2*gaussian(x-60) },
		"1 Gaussian peak on an exponential baseline": func(x float64) float64 { return 6*math.Exp(-x/30) + 2*gaussian(x-40) },
		"no peaks, only a quadratic baseline":        func(x float64) float64 { return x * (100 - x) / 1000 },
	} {
		if _, table := best(t, spectrum(250, 3, 0.01, y), "peaks", ""); table.String() != want {
			t.Errorf("%s is found as %s", want, table)
		}
	}
}

// Under noise of one size, the tall peak's own noise and a stray row would each pass for more peaks.
func TestChoosesThePeaksAgainUnderTheNoise(t *testing.T) {
	gaussian := densities()[peaks.Gaussian]
	mean := func(x float64) float64 { return 5 + 20000*gaussian(x-30) + 200*gaussian(x-70) }
	source := rand.NewPCG(4, 14)
	counted := spectrum(220, 0, 0, func(x float64) float64 { return distuv.Poisson{Lambda: mean(x), Src: source}.Rand() })
	stray := spectrum(220, 4, 2, mean)
	stray.Y[110] += 80
	for noise, data := range map[string]*registry.Data{"counts": counted, "outliers": stray} {
		fit, table := best(t, data, "gaussian-peaks", "")
		if fit.NoiseID() != noise || len(table.Peaks) != 2 || !within(table.Peaks[1].Area, 200) {
			t.Errorf("under %s noise it finds %s under %s noise", noise, table, fit.NoiseID())
		}
	}
}

func TestAGivenNumberIsKeptAndRanked(t *testing.T) {
	gaussian := densities()[peaks.Gaussian]
	data := spectrum(150, 5, 0.01, func(x float64) float64 { return 5*gaussian(x-3*math.Pi) + 3*gaussian(x-100) })
	var counts []int
	standings := rank(t, data, "gaussian-peaks:0-3", "constant")
	for _, row := range standings.Rows {
		counts = append(counts, len(peaks.Of(row.Fit).Peaks))
	}
	if !slices.Equal(counts, []int{2, 3, 1, 0}) {
		t.Errorf("the numbers of peaks come in the order %v", counts)
	}
	warnings := standings.Rows[0].Fit.Warnings
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Peak 2 runs off the end") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func BenchmarkEightPeaks(b *testing.B) {
	gaussian := densities()[peaks.Gaussian]
	data := spectrum(800, 6, 0.01, func(x float64) (y float64) {
		for i, area := range []float64{6, 2, 4, 5, 3, 6, 2, 4} {
			y += area * gaussian(x-15-9.5*float64(i))
		}
		return y + 0.3 + 0.002*x
	})
	for b.Loop() {
		if _, table := best(b, data, "peaks", ""); len(table.Peaks) != 8 {
			b.Errorf("it finds %s", table)
		}
	}
}
