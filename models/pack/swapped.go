package pack

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
)

// BothWays reads a sound pack of laws in two amounts, such as a substrate and an inhibitor. Each tries its columns both
// ways round, since nothing says which the user will give first.
func BothWays(text string) []registry.Class {
	classes := Trusted(text)
	for i, own := range classes {
		given := own.(class)
		entry := given.entry
		entry.Formula = strings.NewReplacer("x1", "x2", "x2", "x1").Replace(entry.Formula)
		classes[i] = bothWays{given, newClass(entry)}
	}
	return classes
}

type bothWays struct {
	class
	swapped class
}

// Suits wants amounts, which are never negative.
func (c bothWays) Suits(data *registry.Data) bool {
	return len(data.X) == 2 && slices.Min(data.X[0]) >= 0 && slices.Min(data.X[1]) >= 0 && c.class.Suits(data)
}

// Fit charges a bit for the order, unless the law is the same either way.
func (c bothWays) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	const alike = 1e-6
	fit, err := c.class.Fit(ctx, data)
	other, _ := c.swapped.Fit(ctx, data) // if both fail, the first reason will do
	if fit != nil && other != nil {
		own, others := fit.Summary.Curve.ScoredRSS(), other.Summary.Curve.ScoredRSS()
		if math.Abs(own-others) <= alike*own {
			return fit, nil
		} else if own < others {
			other = nil
		}
	}
	if other != nil {
		fit, err = other, nil
	}
	if fit != nil {
		fit.Charges = append(fit.Charges, registry.Charge{Name: "order of the columns", Bits: 1})
	}
	return fit, err
}
