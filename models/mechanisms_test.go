package models_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/registrytest"
	"github.com/pithfit/pith/registry/series"
)

// mechanismValues has true values for 24 units of time. A name that comes twice has its later value.
const mechanismValues = `CL=2 V=10 V1=5 V2=12 V3=60 Q=3 Q2=8 Q3=1 ka=1.5 lag=1.2 duration=4 vmax=0.8 km=2 kp=0.3 share=0.6
	parent0=100 k1=0.3 k2=0.12 k1r=0.1 A0=2 B0=3 S0=10 X0=0.1 mumax=0.4 ks=2 yield=0.5 beta=0.09 gamma=0.2 sigma=0.7 omega=0.08
	I0=0.1 r=1 a=0.5 b=0.2 m=0.6 prey0=5 predator0=1 K=10 h=3 c=0.6 r1=0.8 r2=0.5 K1=10 K2=8 a12=0.7 a21=0.4 N1_0=0.5 N2_0=0.3`

var mechanismsOwn = map[string]string{
	"pk-saturable": "V=0.5 km=0.4 vmax=0.06", "parent-metabolite": "km=0.1", "finke-watzky": "k1=0.005 k2=0.2",
	"enzyme-product-inhibition": "kp=3", "rosenzweig-macarthur": "a=2",
}

// simulated has every series that an entry measures, with 1% of noise, and the sum of squares at the true values.
func simulated(t *testing.T, class registry.Class, seed uint64) (data *registry.Data, truth float64) {
	const rows = 40
	own := mechanism.Of(class)
	data = &registry.Data{X: [][]float64{nil}, XNames: []string{"t"}}
	var of []float64
	for i := range rows {
		for place := range own.Measured {
			data.X[0], of = append(data.X[0], 24*float64(i*(i+20))/(rows*(rows+20))), append(of, float64(place))
		}
	}
	series.Lay(data, own.Measured, of)
	model, err := own.Model(data)
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]float64{}
	for _, pair := range strings.Fields(mechanismValues + " " + mechanismsOwn[class.Info().ID]) {
		name, value, _ := strings.Cut(pair, "=")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	var theta []float64
	for _, p := range model.Unknowns {
		if p.Fixed {
			values[p.Name] = p.Value
		}
		if theta = append(theta, values[p.Name]); values[p.Name] == 0 {
			t.Fatalf("%s has no true value", p.Name)
		}
	}
	data.Y = make([]float64, len(of))
	model.Bind(data.X)(theta, 0, data.Y, nil)
	random, size := rand.New(rand.NewPCG(seed, 1)), 0.01*floats.Max(data.Y)
	for i := range data.Y {
		noise := size * random.NormFloat64()
		data.Y[i], truth = data.Y[i]+noise, truth+noise*noise
	}
	return data, truth
}

func TestEveryMechanismIsDescribedAndRecoversItsOwnData(t *testing.T) {
	classes := slices.DeleteFunc(builtIn(t).Classes(), func(c registry.Class) bool { return c.Info().Family != mechanism.Family })
	if len(classes) < 20 {
		t.Fatalf("there are %d", len(classes))
	}
	for _, class := range classes {
		t.Run(class.Info().ID, func(t *testing.T) {
			t.Parallel()
			for round := range *rounds {
				data, truth := simulated(t, class, uint64(round))
				fit, err := class.Fit(t.Context(), data)
				if err != nil {
					t.Fatal(err)
				}
				if rss := fit.Summary.Curve.RSS; rss > truth*(1+1e-6) {
					t.Errorf("round %d: RSS is %.4g times that of the true values", round, rss/truth)
				}
				for _, p := range fit.Parameters {
					if class.Info().Meanings[p.Name] == "" {
						t.Errorf("it does not say what %s means", p.Name)
					}
				}
			}
			data, _ := simulated(t, class, 0)
			if err := registrytest.Class(class, data); err != nil {
				t.Error(err)
			}
		})
	}
}
