package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/parallel"
	"github.com/pithfit/pith/registry/series"
)

// Candidates says which classes compete. The zero value is every registered class that suits the data.
type Candidates struct {
	// Models are ids, families, ranges such as poly:0-6, and typed formulas. They always compete.
	Models []string
	// OnlyModels leaves out the default classes.
	OnlyModels bool
	// Off lists families and ids of default classes that are switched off.
	Off []string
	// HighestDegree is that of the default polynomials; 0 leaves it to the registry.
	HighestDegree int
	// Packs are classes for this analysis alone. They compete as registered ones do, and one with the id
	// of a registered class takes its place.
	Packs []registry.Class
	// Found is what [Discover] has found, or nil. It competes even with OnlyModels.
	Found *Findings
}

// With returns c with one more model.
func (c Candidates) With(model string) Candidates {
	c.Models = append(c.Without(model).Models, model)
	return c
}

// Without returns c with a model, or a found formula, taken out.
func (c Candidates) Without(model string) Candidates {
	c.Found = c.Found.without(model)
	c.Models = slices.DeleteFunc(slices.Clone(c.Models), func(m string) bool { return strings.TrimSpace(m) == strings.TrimSpace(model) })
	return c
}

// Switched returns c with a family or an id of the default classes switched on or off.
func (c Candidates) Switched(familyOrID string, on bool) Candidates {
	c.Off = slices.DeleteFunc(slices.Clone(c.Off), func(name string) bool { return name == familyOrID })
	if !on {
		c.Off = append(c.Off, familyOrID)
	}
	return c
}

// Names reports whether a class is one of Models, and not there only as a default or within a range.
func (c Candidates) Names(id string) bool {
	return slices.ContainsFunc(c.Models, func(model string) bool { return strings.EqualFold(model, id) })
}

// FirstNamed returns the first of some candidates that is one of Models, or nil.
func (c Candidates) FirstNamed(among ...*registry.Candidate) *registry.Candidate {
	for _, member := range among {
		if c.Names(member.Info.ID) {
			return member
		}
	}
	return nil
}

// Offered returns every class on offer, whatever the data: the registered ones, then the packs'.
func (c Candidates) Offered(reg *registry.Registry) []registry.Class {
	ids := map[string]bool{}
	for _, class := range c.Packs {
		ids[strings.ToLower(class.Info().ID)] = true
	}
	replaced := func(class registry.Class) bool { return ids[strings.ToLower(class.Info().ID)] }
	return append(slices.DeleteFunc(reg.Classes(), replaced), c.Packs...)
}

func (c Candidates) fromPacks(id string) registry.Class {
	for _, class := range c.Packs {
		if strings.EqualFold(class.Info().ID, strings.TrimSpace(id)) {
			return class
		}
	}
	return nil
}

// A ModelError is a model that is no known class and cannot be parsed as a formula.
type ModelError struct {
	Model string
	Err   error // a *formula.Error, if the fault has a place
}

func (e *ModelError) Error() string { return e.Err.Error() }
func (e *ModelError) Unwrap() error { return e.Err }

// Resolve finds the classes that one model stands for.
func (c Candidates) Resolve(reg *registry.Registry, model string, data *registry.Data) ([]registry.Class, error) {
	if class := c.fromPacks(model); class != nil {
		return []registry.Class{class}, nil
	}
	if class, err := c.amended(reg, model); err != nil {
		return nil, &ModelError{model, err}
	} else if class != nil {
		return []registry.Class{class}, nil
	}
	is := func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(model)) }
	for _, class := range c.Packs {
		// As in the registry, an id comes before an alias.
		if slices.ContainsFunc(class.Info().Aliases, is) && !slices.ContainsFunc(reg.Classes(), func(c registry.Class) bool { return is(c.Info().ID) }) {
			return []registry.Class{class}, nil
		}
	}
	if classes, err := c.constrained(reg, model, data); classes != nil || err != nil {
		return classes, err
	}
	if IsFoundFamily(model) {
		return c.foundFamily(data)
	}
	if classes := c.family(reg, model, data); classes != nil {
		return classes, nil
	}
	classes, err := resolveOn(reg, model, data)
	if LooksLikeName(model) && (err != nil || isFlat(classes[0])) {
		meant, unclear := c.meant(reg, model, data)
		if meant != nil {
			return meant, nil
		}
		err = cmp.Or(unclear, err)
	}
	if err == nil {
		err = c.misspelt(reg, classes[0])
	}
	if err == nil {
		err = senseless(classes[0], data.Pooled())
	}
	if err != nil {
		return nil, &ModelError{model, err}
	}
	return classes, nil
}

// resolveOn is the registry's Resolve, but gives the data to a formula that takes a summary of them.
func resolveOn(reg *registry.Registry, model string, data *registry.Data) ([]registry.Class, error) {
	if data.Kind() == registry.KindSample {
		return distribution.Resolve(reg, model, data.YName)
	}
	classes, err := reg.Resolve(model, xNames(data))
	if err != nil && series.Has(data) { // beside a mechanism's other columns, x is still time
		if timed, fault := reg.Resolve(model, append([]string{"x"}, xNames(data)[1:]...)); fault == nil {
			return timed, nil
		}
	}
	if !NeedsData(err) {
		return classes, err
	}
	typed, err := formula.ParseFor(model, data)
	if err != nil {
		return nil, err
	}
	return []registry.Class{typed}, nil
}

// NeedsData reports whether a model failed only because it was resolved with no rows to take a summary of.
func NeedsData(err error) bool {
	fault, ok := errors.AsType[*formula.Error](err)
	return ok && fault.NeedsData
}

// xNames has a heading, which may be empty, for each column that a formula can use.
func xNames(data *registry.Data) []string {
	names := make([]string, max(1, len(data.Predictors())))
	copy(names, data.XNames)
	return names
}

// InHeadings rewrites a formula in x1, x2, … for the user, if the columns have headings that those would be taken for.
func (r *Result) InHeadings(text string) string { return syntax.InHeadings(text, xNames(r.Data)) }

// Entries returns the classes that compete on data, each once: the defaults, then the models.
func (c Candidates) Entries(reg *registry.Registry, data *registry.Data) ([]contest.Entry, error) {
	defaults, err := c.defaults(reg, data)
	if err != nil {
		return nil, err
	}
	named, err := c.foundClasses(data) // they bring their own prices
	if err != nil {
		return nil, err
	}
	for _, model := range c.Models {
		resolved, err := c.Resolve(reg, model, data)
		if err != nil {
			return nil, err
		}
		named = append(named, resolved...)
	}
	if named = withSimpler(named, data); len(defaults)+len(named) == 0 {
		return nil, errors.New("there are no candidates: every model that suits these data is switched off")
	}
	return contest.Entries(defaults, named), nil
}

// Classes is the classes of [Candidates.Entries].
func (c Candidates) Classes(reg *registry.Registry, data *registry.Data) ([]registry.Class, error) {
	entries, err := c.Entries(reg, data)
	return convert.Each(entries, func(entry contest.Entry) registry.Class { return entry.Class }), err
}

func (c Candidates) defaults(reg *registry.Registry, data *registry.Data) ([]registry.Class, error) {
	if c.OnlyModels {
		return nil, nil
	}
	isCurve := data.Kind() == registry.KindCurve
	if data.Groups != nil && isCurve {
		data = joint.Typical(data)
	}
	classes := c.Offered(reg)
	if c.HighestDegree > 0 && len(data.X) == 1 && isCurve {
		polynomials, err := c.Resolve(reg, fmt.Sprintf("poly:0-%d", c.HighestDegree), data)
		if err != nil {
			return nil, err
		}
		isPolynomial := func(class registry.Class) bool { return strings.HasPrefix(class.Info().ID, "poly:") }
		classes = append(polynomials, slices.DeleteFunc(classes, isPolynomial)...)
	}
	parallel.For(context.Background(), len(classes), func(_, i int) { // a class may parse or search to say whether it suits
		info := classes[i].Info()
		off := slices.ContainsFunc(c.Off, func(name string) bool {
			return strings.EqualFold(name, info.Family) || strings.EqualFold(name, info.ID)
		})
		if off || !registry.Competes(classes[i], data) {
			classes[i] = nil
		}
	})
	return slices.DeleteFunc(classes, func(class registry.Class) bool { return class == nil }), nil
}
