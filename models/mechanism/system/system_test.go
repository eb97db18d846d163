package system

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/mechanism/notation"
)

func bound(t *testing.T, text string, columns Columns) (*System, error) {
	t.Helper()
	m, err := notation.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return New(m, columns, Clock{Origin: m.Origin, Span: 10})
}

func TestValuesAndSlopesMatchClosedForms(t *testing.T) {
	after := func(t, k float64) float64 { return math.Exp(-k*t) * max(0, math.Copysign(1, t)) }
	for _, c := range []struct {
		text  string
		theta []float64
		y     func(t float64, p []float64) float64
	}{
		{"y' = r*y*(1 - y/K)", []float64{0.9, 7, 0.2}, func(t float64, p []float64) float64 {
			return p[1] / (1 + (p[1]/p[2]-1)*math.Exp(-p[0]*t))
		}},
		{"y'' = -w^2*y; y(4) = a; y'(4) = 0", []float64{2, 3}, func(t float64, p []float64) float64 { return p[1] * math.Cos(p[0]*(t-4)) }},
		{"y' = -k*y; y(0) = 0; y += d at lag every 4 until 4", []float64{0.5, 2, 1.2}, func(t float64, p []float64) float64 {
			return p[1] * (after(t-p[2], p[0]) + after(t-p[2]-4, p[0]))
		}},
		{"y' = -k*y; y(0) = 0; y += d at 0 over T", []float64{0.5, 2, 3.3}, func(t float64, p []float64) float64 {
			return p[1] / p[2] / p[0] * -math.Expm1(-p[0]*min(t, p[2])) * math.Exp(-p[0]*max(0, t-p[2]))
		}},
		{"y' = a*step(t - b); y(0) = 1", []float64{2, 4.4}, func(t float64, p []float64) float64 { return 1 + p[0]*max(0, t-p[1]) }},
		{"A -> y -> 0; A(0) = 1; y(0) = 0", []float64{1e6, 0.3}, func(t float64, p []float64) float64 {
			return p[0] / (p[0] - p[1]) * (math.Exp(-p[1]*t) - math.Exp(-p[0]*t))
		}},
	} {
		s, err := bound(t, c.text, Columns{Series: []string{"y"}})
		if err != nil {
			t.Fatal(err)
		}
		times := []float64{6, 0.5, 2, 9.5, 3.9}
		y, slopes := make([]float64, len(times)), make([][]float64, len(c.theta))
		for j := range slopes {
			slopes[j] = slices.Clone(y)
		}
		Compile(s).Bind([][]float64{times})(c.theta, 0, y, slopes)
		for row, at := range times {
			if want := c.y(at, c.theta); !(math.Abs(y[row]-want) < 1e-6) {
				t.Errorf("%s at %g is %v, want %v", c.text, at, y[row], want)
			}
			for j, v := range c.theta {
				up, down := slices.Clone(c.theta), slices.Clone(c.theta)
				up[j], down[j] = v*(1+1e-6), v*(1-1e-6)
				if want := (c.y(at, up) - c.y(at, down)) / 2e-6; !(math.Abs(v*slopes[j][row]-want) < 1e-4) {
					t.Errorf("%s at %g: the slope in ln %s is %v, want %v", c.text, at, s.Unknowns[j].Name, v*slopes[j][row], want)
				}
			}
		}
	}
}

func TestTheColumnsDecideTheStartingValues(t *testing.T) {
	for _, c := range []struct{ text, series, settings, want string }{
		{"A -> B -> C", "A C", "", "A(0) = A0; B(0) = 0; C(0) = C0"},
		{"A -> B -> C", "B", "A0", "A(0) = A0; B(0) = B0"},
		{"G -> A; G += 5 at 1", "A", "", "G(0) = 0; A(0) = A0"},
		{"A -> B -> C", "C", "", "A is not measured, so it needs a starting value"},
		{"A' = -k*A; B' = k*A", "A Z", "", `the column "Z" matches none of A, B`},
	} {
		s, err := bound(t, c.text, Columns{Series: strings.Fields(c.series), Settings: strings.Fields(c.settings)})
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: %v", c.text, c.series, err)
		} else if err == nil && !strings.Contains(s.String(), c.want) {
			t.Errorf("%s for %s is %s", c.text, c.series, s)
		}
	}
}

func TestARowAtTheTimeOfARepeatedDoseComesAfterIt(t *testing.T) {
	s, err := bound(t, "y' = 0; y(0) = 0; y += 1 at 0 every 0.1 until 1", Columns{Series: []string{"y"}})
	if err != nil {
		t.Fatal(err)
	}
	y := make([]float64, 3)
	if Compile(s).Bind([][]float64{{0.3, 0.6, 0.7}})(nil, 0, y, nil); !slices.Equal(y, []float64{4, 7, 8}) {
		t.Errorf("the doses so far are %v", y)
	}
}
