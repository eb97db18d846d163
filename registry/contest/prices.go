package contest

import (
	"slices"

	"gonum.org/v1/gonum/floats"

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

// PriceOn is the bits that it takes to name a class to a receiver who knows x, the headings and the kind of y. The
// curves that are made for such data come first, and the others make room for them.
func PriceOn(data *registry.Data, info registry.Info) float64 {
	const room = 2
	price := Price(info.Use)
	switch {
	case info.ID == registry.ConstantID: // it is as plain a chance as it is a curve
		return price
	case info.Kind != registry.KindCurve:
		return price
	case data.IsChance() && info.Use == registry.Chance:
		return Price(registry.Basic)
	case data.IsChance():
		return price + room
	case info.Use == registry.Chance && !isShare(data):
		return Price(registry.Specialist) + room
	case !IsDose(data):
		return price
	case IsOfDose(info):
		return max(price-room, Price(registry.Basic))
	case info.Use == registry.Specialist:
		return price + 2*room
	case price > Price(registry.Everyday):
		return price + room
	}
	return price
}

// isShare reports whether y keeps from 0 to 1, but for what noise might add to a measured share.
func isShare(data *registry.Data) bool {
	const slack = 0.15
	type key struct{}
	return registry.Shared(data, key{}, func() bool { return floats.Min(data.Y) >= -slack && floats.Max(data.Y) <= 1+slack })
}

// price is what an entrant's name costs. The classes for sequences are too few to need a price.
func (e entrant) price(data *registry.Data) float64 {
	if e.named || e.info.Kind == registry.KindSequence {
		return 0
	}
	return PriceOn(data, e.info)
}

// NamePrice is the bits that a fit was charged for its class's name.
func NamePrice(fit *registry.Fit) float64 { return chargeOf(fit, NameCharge) }

func chargeOf(fit *registry.Fit, name string) float64 {
	for _, charge := range fit.Charges {
		if charge.Name == name {
			return charge.Bits
		}
	}
	return 0
}

// charged returns a fit with a charge in place of any of the same name.
func charged(fit *registry.Fit, charge registry.Charge) *registry.Fit {
	if chargeOf(fit, charge.Name) == charge.Bits {
		return fit
	}
	changed := *fit
	changed.Charges = slices.DeleteFunc(slices.Clone(fit.Charges), func(c registry.Charge) bool { return c.Name == charge.Name })
	if charge.Bits != 0 {
		changed.Charges = append(changed.Charges, charge)
	}
	return &changed
}
