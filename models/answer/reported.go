package answer

import (
	"slices"

	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/registry"
)

// A Reporter is a Model whose form depends on the data, and so do the quantities that its reader expects.
type Reporter interface {
	Reported() []registry.Measure
}

// bindReported binds those of a fit that has no groups.
func (f *Fit) bindReported() (bindings []*binding) {
	reporter, ok := f.groups[0].model.(Reporter)
	if !ok || f.data.Groups != nil {
		return nil
	}
	for _, m := range reporter.Reported() {
		b := &binding{Fit: f, estimate: blank(m.Name)}
		if b.take(b.measure(m, scope{group: f.groups[0]})) == nil {
			b.estimate.Declared, bindings = true, append(bindings, b)
		}
	}
	return bindings
}

// withLabel takes square brackets as part of a name, as in supp[VC], if the fit has a parameter or measure of that name.
func (in scope) withLabel(o quantity.Operand) quantity.Operand {
	name := registry.InGroup(o.Name, o.Group)
	isMeasure := slices.ContainsFunc(in.measures(), func(m registry.Measure) bool { return m.Name == name })
	if o.InGroup && !o.Called && (isMeasure || in.parameter(name) >= 0) {
		return quantity.Operand{Name: name}
	}
	return o
}
