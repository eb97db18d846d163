package analysis

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// constrained resolves a name with clauses, such as "IC50; top=100". It returns nothing if the model is no such thing.
// Of several classes by that name, it keeps those that have the parameters.
func (c Candidates) constrained(reg *registry.Registry, model string, data *registry.Data) (classes []registry.Class, fault error) {
	name, clauses, _ := strings.Cut(model, ";")
	name = strings.TrimSpace(name)
	if strings.Trim(clauses, " ;") == "" || strings.ContainsAny(name, "*^()+/=>'") {
		return nil, nil
	}
	named, _ := c.Resolve(reg, name, data)
	for _, class := range named {
		if family := class.Info().Family; family == formula.Family || family == peaks.Family { // those read their own
			continue
		}
		own, err := withClauses(class, clauses)
		if fault = cmp.Or(fault, err); err == nil {
			classes = append(classes, own)
		}
	}
	if classes != nil || fault == nil {
		return classes, nil
	}
	return nil, &ModelError{model, fault}
}

func withClauses(class registry.Class, clauses string) (registry.Class, error) {
	if class.Info().Kind == registry.KindSample {
		return distribution.Constrained(class, clauses)
	}
	own, err := pack.Constrained(class.Info(), clauses)
	if placed, ok := errors.AsType[*formula.Error](err); ok { // its place is in a text that nobody typed
		err = errors.New("in " + class.Info().ID + ", " + placed.Problem)
	}
	return own, err
}

// distributionOf is the class of a candidate that is a family of distributions or a typed density.
func (r *Result) distributionOf(info registry.Info) (class distribution.Class, found bool) {
	if info.Kind != registry.KindSample {
		return class, false
	}
	if classes, _ := distribution.Resolve(r.registry, info.ID, r.Data.YName); len(classes) == 1 {
		class, found = classes[0].(distribution.Class)
	}
	return class, found
}

// Constraint is what is known of a parameter before it is fitted.
type Constraint = syntax.Parameter

// Constraints lists a candidate's parameters with their bounds and fixed values, or is nil if it can be given none.
func (r *Result) Constraints(info registry.Info) []Constraint {
	if class, found := r.distributionOf(info); found {
		return class.Constraints()
	}
	if info.Kind != registry.KindCurve || info.Factors && info.Family != formula.Family || info.Family == FoundFamily {
		return nil
	}
	parsed, err := syntax.Parse(info.Formula, make([]string, len(xNames(r.Data))))
	if err != nil {
		return nil
	}
	return parsed.Parameters
}

// Constrain is the model for a candidate with other constraints. Those that a listed class has of itself stay.
func (r *Result) Constrain(info registry.Info, constraints []Constraint) string {
	name, _, _ := strings.Cut(info.ID, ";")
	parts, own := []string{strings.TrimSpace(name)}, []string(nil)
	if listed, err := r.Setup.Candidates.Resolve(r.registry, name, r.Data); err == nil && info.Family != formula.Family {
		for _, c := range r.Constraints(listed[0].Info()) {
			own = append(own, c.Clauses()...)
		}
	}
	for _, c := range constraints {
		parts = append(parts, slices.DeleteFunc(c.Clauses(), func(clause string) bool { return slices.Contains(own, clause) })...)
	}
	if class, found := r.distributionOf(info); found {
		parts = append(parts, class.BoundsOnX()...)
	}
	return strings.Join(parts, "; ")
}
