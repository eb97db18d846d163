// Package distribution has the classes for a sample: the families of distributions, their mixtures, a histogram, and
// typed densities. docs/methods/distributions.md has the method.
//
// Each is fitted by package engine, to rows whose sum of squares is its likelihood.
package distribution

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/distribution/density"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

// Prefix begins the id of every built-in class for samples.
const Prefix = "dist:"

// Family is the one that they are listed under.
const Family = "distribution"

// NormalID is the class that describes a sample as the constant curve describes a series.
const NormalID = Prefix + "normal"

// IsNamed reports whether a model, as a user writes it, asks for a distribution by name.
func IsNamed(model string) bool {
	model = strings.ToLower(strings.TrimSpace(model))
	return strings.HasPrefix(model, Prefix) || model == Family
}

// Register adds the built-in classes, and lets dist:normals:K and its like stand for mixtures of any size.
func Register(r *registry.Registry) error {
	usualParts := map[string]int{"normal": 5, "lognormal": 3, "weibull": 2, "exponential": 2, "poisson": 2}
	for _, f := range family.All() {
		if usualParts[f.ID] > 0 {
			r.AddSeries(Prefix+f.ID+"s", func(parts int) (registry.Class, error) { return mixed(f, parts) })
		}
	}
	r.AddLater(func() []registry.Class { // each mixture parses formulas
		var classes, mixtures []registry.Class
		for _, f := range family.All() {
			classes = append(classes, classOf(f))
			for parts := 2; parts <= usualParts[f.ID]; parts++ {
				class, _ := mixed(f, parts) // they are few enough
				mixtures = append(mixtures, class)
			}
		}
		return append(slices.Concat(classes, mixtures), histogram{})
	})
	return nil
}

func mixed(f *family.Family, parts int) (registry.Class, error) {
	if parts == 1 {
		return classOf(f), nil
	}
	mixture, err := family.Mixture(f, parts)
	if err != nil {
		return nil, err
	}
	return classOf(mixture), nil
}

// Class is a family of distributions as a [registry.Class].
type Class struct {
	family *family.Family   // nil if it is typed
	typed  *density.Density // or nil

	sharing joint.Sharing
	judge   registry.Scorer
}

func classOf(f *family.Family) Class { return Class{family: f} }

// Parse reads a density in x, up to a factor. heading, which may be empty, is another name for x.
func Parse(text, heading string) (Class, error) {
	typed, err := density.Parse(text, heading)
	return Class{typed: typed}, err
}

// Resolve is [registry.Registry.Resolve] for a sample: a family needs no [Prefix] and may have clauses, and a formula is
// a density.
func Resolve(reg *registry.Registry, model, heading string) ([]registry.Class, error) {
	named := reg.Clone()
	named.Parse = nil
	if name, clauses, has := strings.Cut(model, ";"); has {
		if classes, _ := named.Resolve(Prefix+strings.TrimPrefix(strings.TrimSpace(name), Prefix), nil); len(classes) == 1 {
			class, err := Constrained(classes[0], clauses)
			if err != nil {
				return nil, err
			}
			return []registry.Class{class}, nil
		}
	}
	if classes, err := named.Resolve(Prefix+strings.TrimSpace(model), nil); err == nil {
		return classes, nil
	}
	if !IsNamed(model) {
		named.Parse = func(text string, _ []string) (registry.Class, error) { return Parse(text, heading) }
	}
	return named.Resolve(model, nil)
}

// FamilyOn is the class's family. A typed density needs a sample, to know where its area lies.
func (c Class) FamilyOn(s *sample.Sample) *family.Family {
	if c.typed != nil {
		return c.typed.On(s)
	}
	return c.family
}

// Info describes the class.
func (c Class) Info() registry.Info {
	if c.typed != nil {
		return c.typed.Info()
	}
	f, clauses := c.family, c.clauses()
	info := registry.Info{
		ID: Prefix + f.ID + clauses, Name: f.Name + clauses, Kind: registry.KindSample, Family: Family, Formula: f.Density + clauses, About: f.About,
		Meanings: map[string]string{}, Quantities: f.Quantities, Use: f.Use,
	}
	for _, alias := range f.Aliases {
		info.Aliases = append(info.Aliases, Prefix+alias+clauses)
	}
	for _, p := range f.Parameters {
		info.Meanings[p.Name] = p.Meaning
	}
	return info
}

// Suits reports whether the family can give the values, and they are enough for it.
func (c Class) Suits(data *registry.Data) bool {
	const valuesEach = 3 // parameter
	s, err := sample.Of(data)
	if err != nil || c.typed != nil {
		return false
	}
	f, free := c.family, c.family.Free()
	switch {
	case f.Holds(s) != nil || f.Unasked != nil && !f.Unasked(s) || f.Parts > 1 && data.Groups != nil:
		return false
	case free > 2:
		return s.Measured.Total() >= float64(valuesEach*free) && (len(s.Measured.Values) > free || f.Counts && f.Parts < 2)
	}
	return s.Measured.Total() > float64(free)
}

// Fit finds the most likely law.
func (c Class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	t, err := talliesOf(data)
	if err != nil {
		return nil, err
	}
	f := c.FamilyOn(t.whole)
	if data.Groups != nil {
		return c.fitGroups(ctx, f, data, t)
	}
	o, err := t.fit(ctx, f)
	if err != nil {
		return nil, err
	}
	return o.report(), nil
}

// Restore makes a saved fit's model again.
func (c Class) Restore(_ json.RawMessage, fit *registry.Fit, data *registry.Data) (registry.Model, error) {
	t, err := talliesOf(data)
	if err != nil {
		return nil, err
	}
	return restored(c.FamilyOn(t.whole), fit, data)
}
