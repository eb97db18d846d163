package answer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/answer/scaling"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
	"github.com/pithfit/pith/registry/series"
)

// Dimension is the powers of x's unit and of y's that a number is measured in. Both are 0 for a pure number, and for one
// whose unit is no whole power of those. The values of a sample are y, and a mechanism's time is x.
type Dimension struct {
	X, Y int
	// OfOneUnit says that the powers hold only if all of a mechanism's series are in one unit.
	OfOneUnit bool
}

func dimensionOf(p scaling.Powers) Dimension {
	const whole, most = 1e-3, 9
	if !(math.Abs(p.X-math.Round(p.X)) < whole && math.Abs(p.Y-math.Round(p.Y)) < whole && math.Abs(p.X)+math.Abs(p.Y) <= most) {
		return Dimension{}
	}
	return Dimension{int(math.Round(p.X)), int(math.Round(p.Y)), p.OfOneUnit}
}

var numeral = lazy.Regexp(`(?:^|[^\pL\d_.])(\d*\.?\d+(?:[eE][-+]?\d+)?)`)

// converts reports whether a text that the user typed has a number that may be a change of unit.
func converts(text string) bool {
	text, _, _ = strings.Cut(text, ";")
	return slices.ContainsFunc(numeral().FindAllStringSubmatch(text, -1), func(match []string) bool {
		value, _ := strconv.ParseFloat(match[1], 64)
		return scaling.MayConvert(value)
	})
}

// ofMathematics is where a number brings no unit in: as an argument, a label or a power, and in 2·π.
var ofMathematics = lazy.Regexp(`\w\([^()]*\)|\[[^]]*\]|(?:\^|\*\*) *(?:\([^()]*\)|-?[\d.]+)|[24] *\* *(?:pi\b|π)`)

// hasBareFactor reports whether a quantity has a number that may stand for an amount, as 5 minutes does in slope*5.
func hasBareFactor(text string) bool {
	isAmount := func(match []string) bool { return match[1] != "1" && match[1] != "0" }
	return slices.ContainsFunc(numeral().FindAllStringSubmatch(ofMathematics().ReplaceAllString(text, "a"), -1), isAmount)
}

// powers has those of each of the fit's parameters, or is nil if none are known.
func (f *Fit) powers() []scaling.Powers {
	own := f.powersIn(f.groups[0])
	if len(own) == 0 || len(own) != len(f.groups[0].places) {
		return nil
	}
	powers := make([]scaling.Powers, len(f.theta))
	for _, g := range f.groups {
		for j, place := range g.places {
			powers[place] = own[j]
		}
	}
	return powers
}

func (f *Fit) powersIn(g *group) []scaling.Powers {
	theta := g.values(f.theta)
	switch mechanism, isMechanism := g.model.(*system.Model); {
	case isMechanism:
		return scaling.OfMechanism(mechanism.System, theta)
	case f.info.Family == formula.Family && converts(f.info.Formula):
		return nil
	case f.laws != nil:
		return f.powersInLaw(theta)
	case g.grid == nil || g.model == nil || len(f.data.Predictors()) != 1 || series.Has(f.data):
		return nil
	}
	return scaling.OfCurve(g.unfixed(), theta, g.grid().Range())
}

// unfixed is the group's model with slopes in its fixed parameters too, if it can be had.
func (g *group) unfixed() registry.Model {
	if !slices.ContainsFunc(g.fit.Parameters, isFixed) {
		return g.model
	}
	free := registry.Fit{Formula: g.fit.Formula}
	for _, p := range g.fit.Parameters {
		free.Parameters = append(free.Parameters, registry.Parameter{Name: p.Name, Value: p.Value})
	}
	if model, err := formula.Read(&free, "", 1); err == nil {
		return model
	}
	return g.model
}

func isFixed(p registry.Parameter) bool { return p.Fixed }

// powersInLaw goes by the roles of a family's parameters. A typed density has none, and is taken for a curve times a
// factor, which takes up the change in its area.
func (f *Fit) powersInLaw(theta []float64) []scaling.Powers {
	family := f.laws.Family.Unconstrained()
	powers, names := make([]scaling.Powers, len(theta)), make([]string, len(theta))
	for j, p := range family.Parameters {
		if names[j] = p.Name; p.Role.HasUnit() {
			powers[j].Y = 1
		}
	}
	if !family.Scaled {
		return powers
	}
	parsed, err := syntax.ParseFitted(family.Density, names, 1)
	if err != nil {
		return nil
	}
	curve := formula.NewModel(tree.Times(tree.Param(len(theta), "factor"), parsed.Root), append(parsed.Parameters, syntax.Free("factor")))
	values := f.laws.Sample(0)
	ofCurve := scaling.OfCurve(curve, append(theta, 1), registry.Interval{Low: values.Min, High: values.Max})
	if ofCurve == nil {
		return nil
	}
	for j := range powers {
		powers[j].Y = ofCurve[j].X
	}
	return powers
}

// dimension is that of a bound quantity. name is that of the function that it is, if it is just one.
func (b *binding) dimension(name string) Dimension {
	switch {
	case b.estimate.IsX:
		return Dimension{X: 1}
	case name == quantity.YAt || name == quantity.YMax || name == quantity.YMin:
		return Dimension{Y: 1}
	case b.laws != nil && (name == quantity.Mean || name == quantity.SD || quantity.IsQuantile(name)):
		return Dimension{Y: 1}
	case b.estimate.OfCurve || b.converts || b.dimensions() == nil || b.readsCurve && b.hasHiddenUnits():
		return Dimension{}
	}
	var sum scaling.Powers
	gradient := make([]float64, len(b.theta))
	value := b.function.At(b.theta, gradient)
	for _, place := range b.function.Places {
		share, own := b.theta[place]*gradient[place]/value, b.dimensions()[place]
		sum = scaling.Powers{X: sum.X + share*own.X, Y: sum.Y + share*own.Y, OfOneUnit: sum.OfOneUnit || own.OfOneUnit}
	}
	if !b.readsCurve && !b.scalesAs(sum, value) {
		return Dimension{}
	}
	return dimensionOf(sum)
}

// hasHiddenUnits reports whether the curve or law depends on a number that its slopes leave out: a fixed value, or one
// that a mechanism starts from.
func (f *Fit) hasHiddenUnits() bool {
	_, isMechanism := f.groups[0].model.(*system.Model)
	return isMechanism || slices.ContainsFunc(f.fit.Parameters, isFixed)
}

// scalesAs reports whether a great change of units bears out the powers that a quantity's slopes gave. Those of log(m)
// are whole by chance where m is e.
func (b *binding) scalesAs(p scaling.Powers, value float64) bool {
	const within = 1e-4
	factor := func(p scaling.Powers) float64 { return math.Pow(2, p.X) * math.Pow(3, p.Y) }
	theta := slices.Clone(b.theta)
	for _, place := range b.function.Places {
		theta[place] *= factor(b.dimensions()[place])
	}
	return math.Abs(b.function.At(theta, nil)/(value*factor(p))-1) < within
}
