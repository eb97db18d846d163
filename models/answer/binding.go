package answer

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// A term is a quantity or a part of one, as a function of the fit's parameters. It may be called from several
// goroutines. pull adds its derivatives there, times a factor, to a gradient. It is nil if the value is NaN.
type term func(theta []float64) (value float64, pull func(factor float64, gradient []float64))

func constant(value float64) term {
	return func([]float64) (float64, func(float64, []float64)) { return value, func(float64, []float64) {} }
}

// binding is a quantity whose names have been given their meaning in a fit.
type binding struct {
	*Fit
	estimate   Estimate
	function   profile.Quantity
	varies     bool  // whether it would be another thing in another group
	of         track // has the names of any series and run in which it would be another thing
	operands   int
	converts   bool // whether it may change a unit
	readsCurve bool // whether it has a feature of the curve or law in it
}

// scope says what names mean in part of a quantity.
type scope struct {
	group   *group
	chosen  bool   // whether the text named the group
	track   *track // or nil
	series  string // that the text named, if any
	earlier []*quantity.Quantity
	ofCurve bool // whether the class's own names mean nothing
}

// bindEach binds a quantity once, or once for each group and each track between which it differs.
func (f *Fit) bindEach(q *quantity.Quantity, in scope) (bindings []*binding) {
	for _, g := range f.groups {
		if g.grid == nil {
			continue
		}
		in.group = g
		own := f.bindTracks(q, in)
		varies := f.data.Groups != nil && slices.ContainsFunc(own, func(b *binding) bool { return b.varies })
		for _, b := range own {
			label := b.of.label()
			if label != "" || varies {
				b.estimate.Name = bracketed(q)
			}
			if label != "" {
				b.estimate.Name = registry.InGroup(b.estimate.Name, label)
			}
			if varies {
				b.estimate.Name, b.estimate.Group, b.estimate.InGroup = registry.InGroup(b.estimate.Name, g.name), g.name, true
			}
		}
		if bindings = append(bindings, own...); !varies {
			break
		}
	}
	return bindings
}

func (f *Fit) bindTracks(q *quantity.Quantity, in scope) (bindings []*binding) {
	for i := range max(1, len(in.group.tracks)) {
		if in.group.tracks != nil {
			in.track = in.group.tracks[i]
		}
		b := &binding{Fit: f, estimate: blank(q.Name)}
		b.estimate.OfCurve, b.estimate.ofSample = true, f.laws != nil
		if err := b.bind(q, in); err != nil {
			b.estimate.Value, b.estimate.Note, b.estimate.Fault = math.NaN(), "", err.Error()
		}
		if !slices.ContainsFunc(bindings, func(other *binding) bool { return other.of == b.of }) {
			bindings = append(bindings, b)
		}
		if b.of == (track{}) {
			break
		}
	}
	return bindings
}

func bracketed(q *quantity.Quantity) string {
	if q.Named || q.Value.Root.Op == tree.Parameter {
		return q.Name
	}
	return "(" + q.Name + ")"
}

func (b *binding) bind(q *quantity.Quantity, in scope) error {
	if q.Named && in.parameter(q.Name) >= 0 {
		return fmt.Errorf("%s is the name of a parameter, so the quantity needs another", q.Name)
	}
	t, err := b.quantity(q, in)
	if err != nil {
		return err
	}
	name := ""
	if root := q.Value.Root; root.Op == tree.Parameter {
		name = q.Value.Operands[root.Index].Name
		b.estimate.IsX = slices.Contains([]string{quantity.XAt, quantity.XMax, quantity.XMin}, name) && in.parameter(name) < 0
		if function, _ := quantity.FunctionNamed(name); b.laws != nil && function.OfSample && in.parameter(name) < 0 {
			b.estimate.whole, b.estimate.unsigned = b.ofCounts && quantity.IsQuantile(name), b.laws.Family.Support != family.Anywhere
			b.estimate.isQuantile = quantity.IsQuantile(name)
		}
	}
	if err := b.take(t); err != nil {
		return err
	}
	if in.parameter(name) >= 0 {
		name = ""
	}
	b.estimate.Dimension = b.dimension(name)
	b.allowForBins(q, in)
	return nil
}

// take makes a term the whole quantity.
func (b *binding) take(t term) error {
	if b.estimate.Value, _ = t(b.theta); !vector.IsFinite(b.estimate.Value) {
		return errors.New("it has no finite value at the fitted parameters")
	}
	b.function.At = func(theta, gradient []float64) float64 {
		value, pull := t(theta)
		if !vector.IsFinite(value) {
			return math.NaN()
		}
		if gradient != nil {
			pull(1, gradient)
		}
		return value
	}
	return nil
}

func (in scope) parameter(name string) int {
	if in.ofCurve {
		return -1
	}
	return slices.IndexFunc(in.group.fit.Parameters, func(p registry.Parameter) bool { return p.Name == name })
}

// uses records that the quantity depends on one of a group's parameters.
func (b *binding) uses(in scope, parameter int) (place int) {
	place = in.group.places[parameter]
	if !slices.Contains(b.function.Places, place) {
		b.function.Places = append(b.function.Places, place)
	}
	isOwn := b.fit.Parameters[place].Name != in.group.fit.Parameters[parameter].Name
	b.varies = b.varies || isOwn && !in.chosen
	return place
}

func (b *binding) quantity(q *quantity.Quantity, in scope) (term, error) {
	if q.Condition != nil {
		places := b.function.Places
		condition, err := b.expression(q.Condition, in)
		if err != nil {
			return nil, err
		}
		if holds, _ := condition(b.theta); holds != 1 {
			return nil, fmt.Errorf("%s is for a fit with %s, and this is not one", q.Name, q.Condition.Text)
		}
		b.function.Places = places
	}
	b.converts = b.converts || converts(q.Value.Text)
	return b.expression(q.Value, in)
}

func (b *binding) expression(e *quantity.Expression, in scope) (term, error) {
	used := slices.Collect(e.Root.Uses.All())
	operands, slopes := make([]term, len(e.Operands)), make([]*tree.Node, len(e.Operands))
	for _, j := range used {
		var err error
		if operands[j], err = b.operand(e.Operands[j], in); err != nil {
			return nil, err
		}
		slopes[j] = e.Root.Derivative(j)
	}
	return func(theta []float64) (float64, func(float64, []float64)) {
		values, pulls := make([]float64, len(operands)), make([]func(float64, []float64), len(operands))
		for _, j := range used {
			if values[j], pulls[j] = operands[j](theta); math.IsNaN(values[j]) {
				return math.NaN(), nil
			}
		}
		return e.Root.At(values, nil, 0), func(factor float64, gradient []float64) {
			for _, j := range used {
				pulls[j](factor*slopes[j].At(values, nil, 0), gradient)
			}
		}
	}, nil
}

// mostOperands bounds a quantity that is built on others, once they are all written out.
const mostOperands = 500

// operand looks for a name among the parameters, the earlier quantities, the curve's measures, the features and
// the constants, in turn.
func (b *binding) operand(o quantity.Operand, in scope) (term, error) {
	if b.operands++; b.operands > mostOperands {
		return nil, fmt.Errorf("written out, it is past the limit of %d names", mostOperands)
	}
	if o = in.withLabel(o); o.InGroup && b.seriesCalled(o.Group) != "" {
		in.series = b.seriesCalled(o.Group)
	} else if o.InGroup {
		at := slices.Index(b.data.Groups, o.Group)
		switch {
		case b.data.Groups == nil && series.Several(b.data):
			return nil, fmt.Errorf("there is no series %q; the series are %s", o.Group, listed(series.Names(b.data)))
		case b.data.Groups == nil:
			return nil, fmt.Errorf("%s[%s] is no parameter of this fit, and this is not a joint fit of groups", o.Name, o.Group)
		case at < 0 || b.groups[at].grid == nil:
			return nil, fmt.Errorf("there is no group %q; the groups are %s", o.Group, listed(b.data.Groups))
		}
		in.group, in.chosen = b.groups[at], true
	}
	if o.Called {
		return b.feature(o, in)
	}
	if parameter := in.parameter(o.Name); parameter >= 0 {
		place := b.uses(in, parameter)
		b.estimate.OfCurve = false
		return func(theta []float64) (float64, func(float64, []float64)) {
			return theta[place], func(factor float64, gradient []float64) { gradient[place] += factor }
		}, nil
	}
	for at, q := range slices.Backward(in.earlier) {
		if q.Named && q.Name == o.Name {
			in.earlier = in.earlier[:at]
			return b.quantity(q, in)
		}
	}
	for _, m := range in.measures() {
		if m.Name == o.Name {
			return b.measure(m, in), nil
		}
	}
	if function, ok := quantity.FunctionNamed(o.Name); ok {
		if err := function.Check(0); err != nil {
			return nil, err
		}
		return b.feature(o, in)
	}
	if value, ok := quantity.Constant(o.Name); ok {
		return constant(value), nil
	}
	return nil, in.unknown(o.Name)
}

func (in scope) measures() []registry.Measure {
	if in.ofCurve {
		return nil
	}
	if measured, ok := in.group.model.(registry.Measured); ok {
		return measured.Measures()
	}
	if measured, ok := in.group.fit.Curve.(registry.Measured); ok {
		return measured.Measures()
	}
	return nil
}

func (b *binding) measure(m registry.Measure, in scope) term {
	b.estimate.OfCurve = false
	var places []int
	for _, parameter := range m.Places {
		places = append(places, b.uses(in, parameter))
	}
	return func(theta []float64) (float64, func(float64, []float64)) {
		value, slopes := m.At(in.group.values(theta))
		return value, func(factor float64, gradient []float64) {
			for j, place := range places {
				gradient[place] += factor * slopes[j]
			}
		}
	}
}

// UnknownName begins the Fault of a quantity that has a name which means nothing in the fit.
const UnknownName = "the fit has no "

func (in scope) unknown(name string) error {
	if name == "x" || name == "y" {
		return fmt.Errorf("%s has no one value; y_at(2) is the curve at x = 2, and x_at(2) is where it is 2", name)
	}
	var names []string
	for _, p := range in.group.fit.Parameters {
		names = append(names, p.Name)
	}
	for _, q := range in.earlier {
		if q.Named && !slices.Contains(names, q.Name) {
			names = append(names, q.Name)
		}
	}
	if len(names) == 0 {
		return errors.New(UnknownName + name + ", nor any parameter")
	}
	has := listed(names)
	if measures := in.measures(); len(measures) > 0 {
		names = nil
		for _, m := range measures {
			names = append(names, m.Name)
		}
		has += ", and " + listed(names)
	}
	return fmt.Errorf("%s%s; it has %s", UnknownName, name, has)
}
