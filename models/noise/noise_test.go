package noise_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/registrytest"
)

func builtIn(t *testing.T) *registry.Registry {
	var reg registry.Registry
	if err := noise.Register(&reg); err != nil {
		t.Fatal(err)
	}
	return &reg
}

func TestEveryModelKeepsTheContract(t *testing.T) {
	for _, model := range builtIn(t).NoiseModels() {
		if err := registrytest.NoiseModel(model); err != nil {
			t.Error(err)
		}
	}
}

// estimated draws 60 rows about a line from a model, and estimates its values at that line.
func estimated(t *testing.T, id string, size float64) (data *registry.Data, curve, values []float64, logLikelihood float64) {
	model, err := builtIn(t).NoiseModel(id)
	if err != nil {
		t.Fatal(err)
	}
	clean := &registry.Data{X: [][]float64{nil}}
	for i := range 60 {
		f := 10 + float64(i)
		if strings.HasPrefix(id, "binomial") {
			f, clean.OutOf = f/80, append(clean.OutOf, 12)
		}
		clean.X[0], clean.Y = append(clean.X[0], float64(i)), append(clean.Y, f)
	}
	data = &registry.Data{X: clean.X, OutOf: clean.OutOf}
	if data.Y, err = model.(registry.Simulator).Draw(rand.New(rand.NewPCG(3, 1)), clean, size); err != nil {
		t.Fatal(err)
	}
	on, err := model.On(data)
	if err != nil {
		t.Fatal(err)
	}
	values, logLikelihood = on.Estimate(clean.Y, nil)
	return data, clean.Y, values, logLikelihood
}

func TestLikelihoodsAreThoseOfTheDistributions(t *testing.T) {
	normal := func(y, mean, deviation float64) float64 { return distuv.Normal{Mu: mean, Sigma: deviation}.LogProb(y) }
	lnGamma := func(v float64) float64 { ln, _ := math.Lgamma(v); return ln }
	lnBeta := func(a, b float64) float64 { return lnGamma(a) + lnGamma(b) - lnGamma(a+b) }
	for id, logProb := range map[string]func(y, f float64, v []float64) float64{
		"constant":     func(y, f float64, v []float64) float64 { return normal(y, f, v[0]) },
		"proportional": func(y, f float64, v []float64) float64 { return normal(y, f, v[0]*f) },
		"lognormal": func(y, f float64, v []float64) float64 {
			return distuv.LogNormal{Mu: math.Log(f), Sigma: v[0]}.LogProb(y)
		},
		"outliers": func(y, f float64, v []float64) float64 {
			return math.Log((1-v[2])*math.Exp(normal(y, f, v[0])) + v[2]*math.Exp(normal(y, f, v[1])))
		},
		"counts": func(y, f float64, _ []float64) float64 { return distuv.Poisson{Lambda: f}.LogProb(y) },
		"counts+extra": func(y, f float64, v []float64) float64 {
			r := 1 / (v[0] * v[0])
			return lnGamma(y+r) - lnGamma(r) - lnGamma(y+1) + r*math.Log(r/(r+f)) + y*math.Log(f/(r+f))
		},
		"binomial": func(y, f float64, _ []float64) float64 {
			return distuv.Binomial{N: 12, P: f}.LogProb(math.Round(12 * y))
		},
		"binomial+extra": func(y, f float64, v []float64) float64 {
			k, a, b := math.Round(12*y), f*(1/v[0]-1), (1-f)*(1/v[0]-1)
			return combin.LogGeneralizedBinomial(12, k) + lnBeta(k+a, 12-k+b) - lnBeta(a, b)
		},
	} {
		data, curve, values, got := estimated(t, id, 0.2)
		want := 0.0
		for i, y := range data.Y {
			want += logProb(y, curve[i], values)
		}
		if !(math.Abs(got-want) < 1e-6) {
			t.Errorf("%s: the log-likelihood is %v, want %v", id, got, want)
		}
	}
}

func TestCorrelatedLikelihoodIsAMultivariateGaussian(t *testing.T) {
	data, curve, values, got := estimated(t, "correlated", 1)
	covariance := mat.NewSymDense(len(curve), nil)
	for i := range curve {
		for j := range i + 1 {
			covariance.SetSym(i, j, values[0]*values[0]*math.Pow(values[1], float64(i-j)))
		}
	}
	gaussian, _ := distmv.NewNormal(curve, covariance, nil)
	if want := gaussian.LogProb(data.Y); !(math.Abs(got-want) < 1e-6) || values[1] < 0.6 {
		t.Errorf("the log-likelihood is %v at %v, want %v", got, values, want)
	}
}

func TestALargeOffsetIsNotTakenForCoarseRounding(t *testing.T) {
	data, curve, values, _ := estimated(t, "constant", 0.05)
	for i := range curve {
		data.Y[i], curve[i] = data.Y[i]+1e9, curve[i]+1e9
	}
	on, _ := noise.Constant{}.On(&registry.Data{X: data.X, Y: data.Y})
	if moved, _ := on.Estimate(curve, nil); math.Abs(moved[0]/values[0]-1) > 1e-3 {
		t.Errorf("sigma is %g beside 1e9, and %g beside 0", moved[0], values[0])
	}
}

func TestARefusalNamesTheRowAndTheReason(t *testing.T) {
	data := &registry.Data{X: [][]float64{{1, 2, 2, 4}}, Y: []float64{1, 2.5, -3, 0}, Lines: []int32{5, 6, 7, 8}}
	for id, want := range map[string]string{
		"lognormal":    "above 0, and row 3 (line 7) has -3",
		"proportional": "not be 0, as it is in row 4 (line 8)",
		"counts":       "and row 2 (line 6) has 2.5",
		"binomial":     "0 or 1 unless it has a column of totals, and row 2 (line 6)",
		"correlated":   "x must not repeat, and row 3 (line 7)",
		"known":        "needs error bars",
	} {
		model, _ := builtIn(t).NoiseModel(id)
		if _, err := model.On(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", id, err, want)
		}
	}
}

func TestAPlateauIsNotTakenForCoarseRounding(t *testing.T) {
	y := []float64{0.5, 0.5, 0.5, 0.5, 0.5, 1.732051, 2.236068, 2.645751, 3.316625}
	on, _ := noise.Constant{}.On(&registry.Data{X: [][]float64{{1, 2, 3, 4, 5, 6, 7, 8, 9}}, Y: y})
	if values, _ := on.Estimate(y, nil); values[0] > 1e-6 {
		t.Errorf("a curve through every row leaves a sigma of %g", values[0])
	}
}
