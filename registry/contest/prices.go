package contest

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// NameCharge is the name of the charge that a class pays for competing unasked.
const NameCharge = "name of the class"

// Price is the bits that it takes to name a class. Over the built-in classes, Σ 2^−Price is at most 1.
func Price(use registry.Use) float64 {
	switch use {
	case registry.Basic:
		return 3.5
	case registry.Everyday:
		return 5
	case registry.Specialist:
		return 10
	}
	return 7
}

// priceOn is [Price] for some data. If y is a chance, the curves made for one come first, and the others make
// room for them.
func priceOn(data *registry.Data, use registry.Use) float64 {
	const room = 2
	switch {
	case !data.IsChance():
		return Price(use)
	case use == registry.Chance:
		return Price(registry.Basic)
	}
	return Price(use) + room
}

// price is what an entrant's name costs. The classes for sequences are too few to need a price.
func (e entrant) price(data *registry.Data) float64 {
	if e.named || e.info.Kind != registry.KindCurve {
		return 0
	}
	if e.info.ID == registry.ConstantID {
		return Price(e.info.Use) // it is as plain a chance as it is a curve
	}
	return priceOn(data, e.info.Use)
}

// NamePrice is the bits that a fit was charged for its class's name.
func NamePrice(fit *registry.Fit) float64 {
	for _, charge := range fit.Charges {
		if charge.Name == NameCharge {
			return charge.Bits
		}
	}
	return 0
}

func priced(fit *registry.Fit, price float64) *registry.Fit {
	if NamePrice(fit) == price {
		return fit
	}
	changed := *fit
	isName := func(c registry.Charge) bool { return c.Name == NameCharge }
	changed.Charges = slices.DeleteFunc(slices.Clone(fit.Charges), isName)
	if price != 0 {
		changed.Charges = append(changed.Charges, registry.Charge{Name: NameCharge, Bits: price})
	}
	return &changed
}
