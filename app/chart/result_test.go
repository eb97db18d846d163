package chart

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func TestResultIsPlottedAsItsKindNeeds(t *testing.T) {
	var reg registry.Registry
	if err := errors.Join(polynomial.Register(&reg), sequence.Register(&reg), scoring.Register(&reg)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		text string
		x    []string
		want string
	}{
		{"day,level\n2024-01-01,1\n2024-03-01,61\n2024-05-01,122\n2024-07-01,183\n", nil, "Line|Mar 2024|level|Residual|95% confidence"},
		{"at,level\n10:00:00,1\n10:20:00,2\n10:40:00,3\n11:00:00,4\n", nil, "10:30"},
		{"a,b,c\n1,2,3\n2,1,3\n3,5,8\n4,4,8\n7,1,8\n", []string{"a", "b"}, "Observed c|Fitted c"},
		{"HHTHHTHHHT", nil, "Share of ones so far|Overall, 0.7"},
	} {
		read, err := table.ReadText(t.Context(), c.text, "text", table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		setup, err := analysis.NewSetup(read, table.Choice{X: c.x})
		if err != nil {
			t.Fatal(err)
		}
		result, err := analysis.Rank(t.Context(), &reg, setup, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := Of(result).Write(&file, SVG, View{}); err != nil {
			t.Fatal(err)
		}
		for want := range strings.SplitSeq(c.want, "|") {
			if !strings.Contains(file.String(), ">"+want+"</text>") {
				t.Errorf("the plot of %q lacks %q", c.text, want)
			}
		}
	}
}

func TestYIsLogarithmicOnlyOverDecades(t *testing.T) {
	var reg registry.Registry
	if err := errors.Join(polynomial.Register(&reg), noise.Register(&reg), scoring.Register(&reg)); err != nil {
		t.Fatal(err)
	}
	for first, want := range map[float64]bool{0.01: true, 0.9: false} {
		columns := table.FromColumns("data", []string{"x", "y"}, []float64{first, 1, 2, 3, 4, 5}, []float64{first, 1.1, 1.9, 3.2, 3.9, 5.1})
		result, err := analysis.Rank(t.Context(), &reg, analysis.Setup{Table: columns, Columns: table.Selection{X: []int{0}, Y: 1}, Noise: "lognormal"}, nil, nil)
		if err != nil || Opening(result).LogY != want {
			t.Errorf("from %g: %v", first, err)
		}
	}
}
