package answer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// plate has some groups with one km, and a v of 10 + the group's place.
func plate(groups int) *registry.Data {
	random := rand.New(rand.NewPCG(7, 7))
	var names []string
	var x, y, of []float64
	for g := range groups {
		names = append(names, fmt.Sprint("G", g))
		for _, v := range []float64{0.5, 1, 2, 4, 8} {
			x, y, of = append(x, v), append(y, float64(10+g%20)*v/(3+v)+0.5*random.NormFloat64()), append(of, float64(g))
		}
	}
	return (&registry.Data{X: [][]float64{x}, Y: y}).WithGroups(names, of)
}

func jointFit(t testing.TB, data *registry.Data) *registry.Candidate {
	var reg registry.Registry
	if err := scoring.Register(&reg); err != nil {
		t.Fatal(err)
	}
	sharing := joint.Sharing{Shared: []string{"km"}, Exactly: true}
	class := joint.Class(must(formula.Parse("v*x/(km+x); km>0", nil))(t), sharing, reg.Scorers()[0])
	return &registry.Candidate{Info: class.Info(), Fit: must(class.Fit(t.Context(), data))(t)}
}

// The same model can be typed as one formula, with the group as a second x. With many groups, each is seen in a view.
func TestAJointFitAgreesWithOneFormula(t *testing.T) {
	for groups, tolerance := range map[int]float64{3: 0.002, 14: 0.03} {
		data := plate(groups)
		var terms []string
		for g := range groups {
			terms = append(terms, fmt.Sprintf("v%d*(x2==%[1]d)", g))
		}
		typed := fitOf(t, &registry.Data{X: data.X, Y: data.Y}, "("+strings.Join(terms, "+")+")*x1/(km+x1); km>0")
		wanted := must(typed.Derive(t.Context(), "km", "v2/v0", "4*km/(v0-4)", "4*km/(v1-4)"))(t)
		fit := must(answer.New(data, jointFit(t, data)))(t)
		derived := must(fit.Derive(t.Context(), "km", "v[G2]/v[G0]", "x_at(4)"))(t)
		if len(derived) != 2+groups || derived[3].Name != "x_at(4)[G1]" || derived[3].Group != "G1" {
			t.Fatalf("the quantities are %+v", derived)
		}
		for i, want := range wanted {
			got := derived[i]
			near(t, "the error of "+got.Name, got.StdErr, want.StdErr, 1e-3*want.StdErr)
			near(t, "the low end of "+got.Name, got.Low, want.Low, tolerance*(want.High-want.Low))
			near(t, "the high end of "+got.Name, got.High, want.High, tolerance*(want.High-want.Low))
		}
		unknowns := must(fit.XAt(t.Context(), answer.Sample{Y: []float64{4}}))(t)
		u := unknowns[1]
		if len(unknowns) != groups || math.Abs(u.Value-derived[3].Value) > 1e-9 || !(u.High > derived[3].High) {
			t.Errorf("the unknown of G1 is %+v", u)
		}
	}
}

func BenchmarkGroups(b *testing.B) {
	for _, groups := range []int{96, 384, 1536} {
		data := plate(groups)
		candidate := jointFit(b, data)
		b.Run(fmt.Sprint(groups), func(b *testing.B) {
			for b.Loop() {
				must(must(answer.New(data, candidate))(b).Derive(b.Context(), "x_at(4)"))(b)
			}
		})
	}
}
