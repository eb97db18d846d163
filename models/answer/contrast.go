package answer

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/significance"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
)

// A Contrast sets a parameter's value in one group against that in another.
type Contrast struct {
	Estimate // it is named after the parameter
	Of, Over string
	IsRatio  bool // and not a difference
}

// placesOf has a parameter's place in each group.
func (f *Fit) placesOf(name string) (places []int) {
	for _, g := range f.groups {
		if j := slices.IndexFunc(g.fit.Parameters, func(p registry.Parameter) bool { return p.Name == name }); j >= 0 {
			places = append(places, g.places[j])
		}
	}
	return places
}

// Equal is Wald's test that a parameter of a fit to subjects, which each group has its own value of, is the same in all.
func (f *Fit) Equal(name string) significance.Test {
	return significance.Equal(f.fit, f.placesOf(name), f.variesByFactors(name))
}

func (f *Fit) variesByFactors(name string) bool {
	p := population.Of(f.fit)
	return p != nil && slices.ContainsFunc(p.Spreads, func(s population.Spread) bool { return s.Name == name && s.Relative })
}

// Contrasts compares a parameter that each group has its own value of, between every pair of groups. The intervals
// are profiles that all hold at once, by Tukey's correction. Values are compared by their ratio, unless they may
// differ in sign. If base is not 0, the parameter is a logarithm to that base, of what is to be compared.
func (f *Fit) Contrasts(ctx context.Context, name string, base float64) ([]Contrast, error) {
	places := f.placesOf(name)
	if len(places) != len(f.groups) {
		return nil, nil
	}
	isRatio, critical := base != 0 || f.keepsSign(name, places), significance.Tukey(len(places), significance.Freedom(f.fit))
	var contrasts []Contrast
	var quantities []profile.Quantity
	var estimates []Estimate
	for over := range places {
		for of := over + 1; of < len(places); of++ {
			q := contrastOf(places[of], places[over], isRatio && base == 0)
			q.Critical = critical
			e := blank(name)
			e.Value = q.At(f.theta, nil)
			quantities, estimates = append(quantities, q), append(estimates, e)
			contrasts = append(contrasts, Contrast{Of: f.groups[of].name, Over: f.groups[over].name, IsRatio: isRatio})
		}
	}
	err := inParallel(ctx, estimates, func(i int) { estimates[i].take(f.likelihood().Estimate(ctx, quantities[i])) })
	for i, e := range estimates {
		if base != 0 {
			low, high := math.Pow(base, e.Low), math.Pow(base, e.High)
			e.Value, e.Low, e.High = math.Pow(base, e.Value), min(low, high), max(low, high)
			e.StdErr *= e.Value * math.Abs(math.Log(base))
		}
		contrasts[i].Estimate = e
	}
	return contrasts, err
}

// keepsSign reports whether a parameter is on one side of zero in every group, by its bounds or beyond doubt.
func (f *Fit) keepsSign(name string, places []int) bool {
	const sure = 3 // standard errors
	isBounded := func(p registry.ModelParameter) bool { return p.Name == name && p.Bounds.Low >= 0 && !p.Bounds.Empty() }
	model := f.groups[0].fit.Model
	bounded := f.variesByFactors(name) || model != nil && slices.ContainsFunc(model.Parameters(), isBounded)
	return !slices.ContainsFunc(places, func(place int) bool {
		p := f.fit.Parameters[place]
		return !(p.Value*f.theta[places[0]] > 0) || !bounded && !(math.Abs(p.Value) > sure*p.StdErr)
	})
}

func contrastOf(of, over int, isRatio bool) profile.Quantity {
	return profile.Quantity{Places: []int{of, over}, At: func(theta, gradient []float64) float64 {
		value, byOf, byOver := theta[of]-theta[over], 1.0, -1.0
		if isRatio {
			value = theta[of] / theta[over]
			byOf, byOver = 1/theta[over], -value/theta[over]
		}
		if gradient != nil {
			gradient[of] += byOf
			gradient[over] += byOver
		}
		return value
	}}
}
