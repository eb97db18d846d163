package polynomial_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/registry"
)

func Example() {
	data := &registry.Data{X: [][]float64{{0, 1, 2, 3, 4}}, Y: []float64{1, 0, 3, 10, 21}}
	quadratic, _ := polynomial.New(2)
	fit, _ := quadratic.Fit(context.Background(), data)
	fmt.Println(formula.WithValues(fit, 1, 6))
	// Output: 1 - 3*x + 2*x^2
}

func fit(t *testing.T, degree int, data *registry.Data) (*registry.Fit, error) {
	class, err := polynomial.New(degree)
	if err != nil {
		t.Fatal(err)
	}
	return class.Fit(t.Context(), data)
}

func TestPrintedFormHoldsTheFit(t *testing.T) {
	for _, c := range []struct {
		degree       int
		origin, unit float64
		moved        bool
	}{{10, 0, 1, false}, {2, 3990, 1, false}, {6, 3990, 1, true}, {3, 1.7e9, 60, true}, {3, -1.7e12, 1, true}, {20, 0, 1e-30, true}} {
		var rss [2]float64
		for i, frame := range [2][2]float64{{0, 1}, {c.origin, c.unit}} {
			rng, data := rand.New(rand.NewPCG(1, 1)), &registry.Data{X: make([][]float64, 1)}
			for u := range 80 {
				data.X[0], data.Y = append(data.X[0], frame[0]+frame[1]*float64(u)), append(data.Y, math.Sin(float64(u)/12)+0.1*rng.NormFloat64())
			}
			got, err := fit(t, c.degree, data)
			if err != nil {
				t.Fatal(err)
			}
			rss[i] = got.Summary.Curve.RSS
			if read, err := formula.Read(got, "", 1); err != nil || read.Tree(nil).String() != got.Model.(formula.Written).Tree(nil).String() {
				t.Errorf("the model is not %s: %v", got.Formula, err)
			}
			got.Curve = &engine.Curve{Model: got.Model, Theta: got.Theta(), Root: got.Root}
			printed := 0.0
			for row, v := range got.Values(data.X) {
				printed += (v - data.Y[row]) * (v - data.Y[row])
			}
			if math.Abs(printed/rss[i]-1) > 1e-6 || math.Abs(rss[i]/rss[0]-1) > 1e-9 || i == 1 && (len(got.Notes) > 0) != c.moved {
				t.Errorf("%+v: RSS %v, and %v from %s", c, rss, printed, got.Formula)
			}
		}
	}
}

func TestQuadraticSurface(t *testing.T) {
	data := &registry.Data{X: make([][]float64, 2)}
	for i := range 30 {
		a, b := float64(i%6), float64(10+i/6)
		data.X[0], data.X[1], data.Y = append(data.X[0], a), append(data.X[1], b), append(data.Y, 1+2*a+3*b+4*a*a+5*a*b+6*b*b)
	}
	got, err := fit(t, 2, data)
	if want := "1 + 2*x1 + 3*x2 + 4*x1^2 + 5*x1*x2 + 6*x2^2"; err != nil || formula.WithValues(got, 2, 8) != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTooLittleData(t *testing.T) {
	x, y := []float64{1, 1, 2, 2, 3}, []float64{1, 2, 3, 4, 5}
	for want, c := range map[string]struct {
		degree int
		x      [][]float64
	}{"more than 5 rows": {4, [][]float64{y}}, "4 different values": {3, [][]float64{x}}, "independently": {1, [][]float64{y, y}}} {
		if _, err := fit(t, c.degree, &registry.Data{X: c.x, Y: y}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}
