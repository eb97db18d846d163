package distribution

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Constrained is a listed class for samples with some clauses, such as "shape=2; scale>100".
func Constrained(class registry.Class, clauses string) (registry.Class, error) {
	id := class.Info().ID
	c, isFamily := class.(Class)
	if !isFamily || c.family == nil {
		return nil, fmt.Errorf("%s is not a family of distributions, so its parameters cannot be fixed or bounded", id)
	}
	if strings.Trim(clauses, " ;") == "" {
		return c, nil
	}
	var names []string
	for _, p := range c.family.Parameters {
		names = append(names, p.Name)
	}
	// The clauses are read as those of a formula that has the parameters in the family's order.
	parsed, err := syntax.Parse(strings.Join(names, " + ")+" + x"+c.clauses()+"; "+clauses, nil)
	if placed, ok := errors.AsType[*syntax.Error](err); ok { // its place is in a text that nobody typed
		err = errors.New(placed.Problem)
	}
	if err == nil {
		c.family, err = c.family.Unconstrained().Constrained(parsed.Parameters)
	}
	if err != nil {
		return nil, fmt.Errorf("in %s, %w", id, err)
	}
	return c, nil
}

// Constraints lists the parameters, with what any clauses say of them.
func (c Class) Constraints() (known []syntax.Parameter) {
	switch {
	case c.typed != nil:
		return slices.Clone(c.typed.Parameters())
	case c.family.Known != nil:
		return slices.Clone(c.family.Known)
	}
	for _, p := range c.family.Parameters {
		known = append(known, syntax.Free(p.Name))
	}
	return known
}

// BoundsOnX lists the clauses of a typed density that are about x, and not its parameters.
func (c Class) BoundsOnX() []string {
	if c.typed == nil {
		return nil
	}
	return c.typed.BoundsOnX()
}

// clauses is what follows the name of a family, which is nothing unless it is constrained.
func (c Class) clauses() string {
	parts := []string{""}
	for _, k := range c.family.Known {
		parts = append(parts, k.Clauses()...)
	}
	return strings.Join(parts, "; ")
}
