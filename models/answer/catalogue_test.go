package answer_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// meanings define the catalogue's quantities by the curve alone. The key is a name, or an id and a name.
func meanings() map[string]string {
	const halfWay = "x_at((y_at(1e-12)+y_at(1e12))/2)"
	return map[string]string{
		"fwhm": "x_at(y_max/2, x_max, inf) - x_at(y_max/2, -inf, x_max)",
		"area": "area(-inf, inf)", "auc": "area(0, inf)", "lognormal area": "area(0, inf)", "ricker area": "area(0, inf)",
		"x_peak": "x_max", "t_max": "x_max", "optimum": "x_max", "x_rest": "x_min",
		"true_ec50": halfWay, "half_way": halfWay, "hill ec50": halfWay, "hyperbola-baseline ec50": halfWay,
		"weibull half_time": halfWay, "exponential-rise half_time": halfWay,
		"exponential-baseline half_life": halfWay, "stretched-exponential half_life": halfWay,
		"gaussian-decay half_life": halfWay, "exponential doubling_time": "x_at(2*y_at(0))",
		"mean_lifetime": "area(0, inf)/y_at(0)", "efficiency": "slope(0)",
		"steepest_slope": "slope(x0)", "lag": "x0-y_at(x0)/slope(x0)",
		// These need more of a curve than the test gives them.
		"erf-edge fwhm": "", "wave-packet fwhm": "", "single-slit area": "", "tailed-gaussian area": "area(-20, inf)",
	}
}

func TestTheCatalogueDeclaresWhatItsCurvesDo(t *testing.T) {
	data, checked := &registry.Data{X: [][]float64{span(0.01, 12, 40)}, Y: make([]float64, 40)}, 0
	for _, class := range pack.Trusted(assets.Catalogue) {
		info := class.Info()
		names := must(formula.Parse(info.Formula, nil))(t).Parameters()
		if err := quantity.CheckDeclared(info.Quantities, names); err != nil {
			t.Errorf("%s: %v", info.ID, err)
		}
		for _, text := range info.Quantities {
			name := must(quantity.Parse(text))(t).Name
			meaning, ok := meanings()[info.ID+" "+name]
			if !ok {
				meaning = meanings()[name]
			}
			if meaning == "" {
				continue
			}
			e := must(must(answer.New(data, exactly(t, info, names)))(t).Derive(t.Context(), name, meaning))(t)
			near(t, info.ID+"'s "+name+e[0].Fault+e[1].Fault, e[0].Value, e[1].Value, 1e-5*math.Abs(e[1].Value))
			checked++
		}
	}
	if checked < 50 {
		t.Errorf("only %d quantities were checked", checked)
	}
}

// exactly is a class with fixed values, and with no baseline.
func exactly(t *testing.T, info registry.Info, names []string) *registry.Candidate {
	curve, _, _ := strings.Cut(info.Formula, ";")
	fit := &registry.Fit{Formula: curve, Summary: registry.Summary{Curve: &registry.CurveSummary{N: 40}}}
	for i, name := range names {
		value := 0.7 + 0.23*float64(i)
		if name == "c" || name == "b" && regexp.MustCompile(`\+b\*x\+c`).MatchString(curve) {
			value = 0
		}
		fit.Parameters = append(fit.Parameters, registry.Parameter{Name: name, Value: value, Fixed: true})
	}
	fit.Curve = &engine.Curve{Model: must(formula.Read(fit, "", 1))(t), Theta: fit.Theta()}
	return &registry.Candidate{Info: info, Fit: fit}
}
