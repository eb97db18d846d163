// Package polynomial holds the polynomials in one x, and the polynomial surfaces in several.
//
// They are solved in a basis that is orthogonal over the data, so a high degree or an x far from zero
// costs no accuracy, and one factorisation serves every degree.
package polynomial

import (
	"context"
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// MaxDegree is the limit on the degree.
const MaxDegree = 40

// defaultDegree is the highest degree that competes unasked.
const defaultDegree = 10

// Register adds poly:0 to poly:10, surface:1 and surface:2, and both series.
func Register(r *registry.Registry) error {
	r.AddSeries("poly", New)
	r.AddSeries("surface", Surface)
	var classes []registry.Class
	for degree := range defaultDegree + 1 {
		classes = append(classes, class{degree: degree})
	}
	classes = append(classes, class{1, true}, class{2, true})
	r.Benchmarks = append(r.Benchmarks, classes...)
	return r.Add(classes...)
}

type class struct {
	degree  int
	surface bool
}

// New is the class of polynomials of a degree. Given several x, it fits the surface of that degree.
func New(degree int) (registry.Class, error) { return class{degree: degree}.checked() }

// Surface is the class of polynomials in several x, with every term up to a total degree.
func Surface(degree int) (registry.Class, error) { return class{degree, true}.checked() }

func (c class) checked() (registry.Class, error) {
	if c.degree < 0 || c.degree > MaxDegree {
		return nil, fmt.Errorf("degree %d is past the limit of %d", c.degree, MaxDegree)
	}
	return c, nil
}

func (c class) Info() registry.Info {
	info := registry.Info{ID: fmt.Sprintf("poly:%d", c.degree), Kind: registry.KindCurve, Family: "polynomial"}
	info.Use = c.use()
	if c.surface {
		info.ID, info.Name = fmt.Sprintf("surface:%d", c.degree), fmt.Sprintf("Surface of degree %d", c.degree)
		if c.degree == 1 || c.degree == 2 {
			info.Name = [...]string{1: "Linear surface", 2: "Quadratic surface"}[c.degree]
		}
		info.Formula = "c0 + c1*x1 + c2*x2 + …"
		info.About = fmt.Sprintf("For several x columns: every product of them up to degree %d.", c.degree)
		return info
	}
	info.Name, info.About = fmt.Sprintf("Polynomial, degree %d", c.degree), "A smooth curve with no theory behind it."
	if names := [...]string{"Constant", "Line", "Quadratic", "Cubic", "Quartic", "Quintic"}; c.degree < len(names) {
		info.Name = names[c.degree]
	}
	info.Formula = written(exponents(1, c.degree), []string{"x"})
	info.Meanings = map[string]string{"c0": "the constant term"}
	for power := 1; power <= c.degree; power++ {
		info.Meanings[coefficientName(power)] = fmt.Sprintf("the coefficient of power %d", power)
	}
	switch c.degree {
	case 0:
		info.Aliases, info.About, info.Meanings["c0"] = []string{"constant"}, "The same level at every x.", "the level of y"
	case 1:
		info.Aliases, info.About = []string{"line", "linear"}, "y changes at a steady rate."
		info.Meanings = map[string]string{"c0": "the intercept", "c1": "the slope"}
	case 2:
		info.Aliases, info.About = []string{"quadratic", "parabola"}, "A curve with one bend, as under constant acceleration."
	case 3:
		info.Aliases = []string{"cubic"}
	}
	return info
}

// use makes no degree dearer than a common law, since every field fits polynomials.
func (c class) use() registry.Use {
	switch c.degree {
	case 0, 1:
		return registry.Basic
	case 2:
		return registry.Everyday
	}
	return registry.Common
}

// Suits leaves a row to spare for each degree, up to four, since with fewer the noise cannot be judged.
func (c class) Suits(data *registry.Data) bool {
	if c.degree == 0 {
		return true
	}
	return c.surface == (len(data.X) > 1) && data.Len() >= termCount(len(data.X), c.degree)+min(c.degree, 4)
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	survey := leastsq.SurveyOf(data)
	terms := termCount(len(data.X), c.degree)
	if terms > maxTerms {
		return nil, fmt.Errorf("has more terms than the limit of %d", maxTerms)
	}
	if err := survey.Supports(terms); err != nil {
		return nil, err
	}
	solved := solveFor(data, c.degree)
	fit, err := solved.fit(terms)
	if err != nil {
		return nil, err
	}
	return fit, ctx.Err()
}

func coefficientName(term int) string { return fmt.Sprintf("c%d", term) }

// written is the formula with the given terms, in the given variables.
func written(terms [][]int, variables []string) string {
	parts := make([]string, len(terms))
	for i, powers := range terms {
		parts[i] = coefficientName(i)
		for column, power := range powers {
			if power > 0 {
				parts[i] += "*" + variables[column]
			}
			if power > 1 {
				parts[i] += fmt.Sprintf("^%d", power)
			}
		}
	}
	return strings.Join(parts, " + ")
}
