package formula_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/special"
	"github.com/pithfit/pith/registry"
)

func TestConditionsAreFitted(t *testing.T) {
	root := sampled(0, 1, 1e-4, func(u float64) float64 { return 1 + math.Sqrt(2*max(0, u-4)) })
	checkValues(t, "ifelse(x<b, c, c+sqrt(k*(x-b)))", root, 4, 1, 2)
	checkValues(t, "c+step(x-b)*sqrt(k*(x-b))", root, 1, 4, 2)
	checkValues(t, "c + a*log(x-b+1) if x>b else c", sampled(0, 1, 1e-4, func(u float64) float64 {
		return 1 + 2*math.Log(1+max(0, u-4))
	}), 1, 2, 4)
	stick := sampled(0, 1, 1e-3, func(u float64) float64 { return 3 + 2*min(u-6, 0) - max(u-6, 0) })
	checkValues(t, "d+(x-b)*p*(x-b<0)+(x-b)*q*(x-b>=0)", stick, 3, 6, 2, -1)
	box := sampled(0, 100, 1e-3, func(u float64) float64 {
		if u > 4 && u < 9.05 {
			return 3
		}
		return 1
	})
	if got := fit(t, "c+h*(a<x & x<b)", box); got.Summary.Curve.RSS > 1e-4 {
		t.Errorf("a box is fitted as %v", got.Parameters)
	}
}

func TestSpecialFunctionsAreFitted(t *testing.T) {
	for text, f := range map[string]func(u float64) float64{
		"a*voigt_profile(x-m, s, g)": func(u float64) float64 { return 2 * special.Voigt(u-3, 0.7, 0.5) },
		"a*pnorm(x, m, s)+g":         func(u float64) float64 { return 1 + math.Erf((u-3)/0.7/math.Sqrt2) + 0.5 },
		"a*j0(m*x)+s+g*x":            func(u float64) float64 { return 2*math.J0(3*u) + 0.7 + 0.5*u },
		"a*lambertw(m*x)+s+g*x":      func(u float64) float64 { return 2*special.LambertW(3*u) + 0.7 + 0.5*u },
		"a*log1p(m*x)+s*expm1(g*x)":  func(u float64) float64 { return 2*math.Log1p(3*u) + 0.7*math.Expm1(0.5*u) },
	} {
		checkValues(t, text, sampled(0, 1, 1e-4, f), 2, 3, 0.7, 0.5)
	}
}

func TestTopIsAboveBottom(t *testing.T) {
	falling := sampled(0, 1, 1e-3, func(u float64) float64 { return 1 + 4/(1+u*u/9) })
	checkValues(t, "bottom+(top-bottom)/(1+(x/ec50)^(-n)); ec50>0", falling, 1, 5, 3, -2)
	checkValues(t, "ymin+(ymax-ymin)/(1+(x/ec50)^n)", falling, 1, 5, 3, 2)
	checkValues(t, "a+(b-a)/(1+(x/ec50)^(-n))", falling, 5, 1, 3, 2)
	inLogs := sampled(0, 1, 1e-3, func(u float64) float64 { return 1 + 4/(1+math.Pow(10, u-4)) })
	checkValues(t, "Bottom+(Top-Bottom)/(1+10^((LogEC50-x)*Hill))", inLogs, 1, 5, 4, -1)
}

func TestOverlappingPeaks(t *testing.T) {
	text := "c"
	for i := range 6 {
		text += strings.ReplaceAll("+a#*exp(-(x-m#)^2/(2*w#^2))", "#", strconv.Itoa(i))
	}
	peaks := [][3]float64{
		{0.25, 19.5, 3.2}, {0.6, 29.5, 5.8}, {0.68, 42.3, 5.2}, {0.91, 51.9, 3.5}, {0.86, 60.5, 4.3}, {0.23, 70.8, 5},
	}
	rng, data, truth := rand.New(rand.NewPCG(8, 8)), &registry.Data{X: make([][]float64, 1)}, 0.0
	for i := range 150 {
		x, y := 0.6*float64(i), 0.004*rng.NormFloat64()
		truth += y * y
		for _, p := range peaks {
			y += p[0] * math.Exp(-(x-p[1])*(x-p[1])/(2*p[2]*p[2]))
		}
		data.X[0], data.Y = append(data.X[0], x), append(data.Y, y)
	}
	if got := fit(t, text, data); got.Summary.Curve.RSS > truth {
		t.Errorf("the RSS is %v, and that of the true peaks %v: %v", got.Summary.Curve.RSS, truth, got.Parameters)
	}
}
