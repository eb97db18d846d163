package formula_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
)

func TestPolesAreFoundBetweenTheRows(t *testing.T) {
	const k = 4.03
	data, none := sampled(0, 1, 0, func(u float64) float64 { return 1 + u/10 }), math.NaN()
	for text, want := range map[string]float64{
		"1/(x-k)":               k,
		"1/(x-k)^2":             k,
		"(x-k)^-1":              k,
		"log(abs(x-k))":         k,
		"tan((x-k)/5+pi/2)":     k,
		"1/(x^2-2*k*x+16.2408)": k - 0.01, // two poles, between neighbouring rows
		"1/(x^2-2*k*x+16.5)":    none,     // a tall peak
		"sin(x-k)/(x-k)":        none,
		"1/(x+k)":               none,
	} {
		parsed := must(syntax.Parse(text, nil))(t)
		got := formula.NewModel(parsed.Root, parsed.Parameters).Poles(data)([]float64{k})
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 0.021 {
			t.Errorf("%s has a pole at %g, want %g", text, got, want)
		}
	}
}
