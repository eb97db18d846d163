package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/series"
)

// class is an entry as a registry.Class.
type class struct {
	entry   Entry
	formula func() (*formula.Formula, error)
	trusted bool // so that the names of its parameters say how it takes a dose
}

func newClass(entry Entry) class {
	return class{entry: entry, formula: sync.OnceValues(func() (*formula.Formula, error) {
		return formula.Parse(entry.Formula, make([]string, syntax.ColumnsIn(entry.Formula)))
	})}
}

// New checks an entry and makes a class of it.
func New(entry Entry) (registry.Class, error) {
	switch {
	case strings.TrimSpace(entry.ID) == "":
		return nil, errors.New("it has no id")
	case entry.ID != strings.TrimSpace(entry.ID):
		return nil, errors.New("its id starts or ends with a space")
	case strings.Contains(entry.ID, ":"):
		return nil, errors.New("its id has a colon, which is kept for numbered classes such as poly:3")
	case strings.TrimSpace(entry.Formula) == "":
		return nil, errors.New("it has no formula")
	case !slices.Contains([]registry.Use{"", registry.Basic, registry.Everyday, registry.Common, registry.Specialist, registry.Chance}, entry.Use):
		return nil, fmt.Errorf("its use is %q; the choices are basic, everyday, common, specialist and chance", entry.Use)
	}
	c, parameters, err := parse(entry)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Parameters)) {
		if !slices.Contains(parameters, name) {
			return nil, fmt.Errorf("it gives a meaning for %s, but the formula's parameters are: %s", name, strings.Join(parameters, ", "))
		}
	}
	if err := quantity.CheckDeclared(entry.Quantities, parameters); err != nil {
		return nil, err
	}
	return c, nil
}

// parse makes the class of an entry, and lists the names that may be its parameters.
func parse(entry Entry) (registry.Class, []string, error) {
	if mechanism.Is(entry.Formula) {
		c := newMechanism(entry)
		parsed, err := c.parsed()
		if err != nil {
			return nil, nil, err
		}
		return c, parsed.Unknowns(), nil
	}
	c := newClass(entry)
	parsed, err := c.formula()
	if err != nil {
		return nil, nil, err
	}
	return c, parsed.Parameters(), nil
}

// Trusted reads a pack that is known to be sound, leaving each formula unparsed until it is wanted.
// It panics if the text is not TOML.
func Trusted(text string) []registry.Class {
	var file document[Entry]
	if _, err := toml.Decode(text, &file); err != nil {
		panic(err)
	}
	classes := make([]registry.Class, len(file.Model))
	for i, entry := range file.Model {
		c := newClass(entry)
		c.trusted = true
		if classes[i] = c; entry.Family == mechanism.Family {
			classes[i] = newMechanism(entry)
		}
	}
	return classes
}

func (c class) Info() registry.Info { return c.entry.info() }

func (e Entry) info() registry.Info {
	return registry.Info{
		ID: e.ID, Name: cmp.Or(e.Name, e.ID), Kind: registry.KindCurve, Family: cmp.Or(e.Family, "other"),
		Formula: e.Formula, About: e.About, Aliases: e.Aliases, Meanings: e.Parameters, Use: e.Use,
		Quantities: e.Quantities,
	}
}

// Suits leaves a y that never varies to the constant, which some limit of almost any curve could imitate.
func (c class) Suits(data *registry.Data) bool {
	if !slices.ContainsFunc(data.Y, func(y float64) bool { return y != data.Y[0] }) {
		return false
	}
	if c.trusted && !suitsDose(c.Info(), data) {
		return false
	}
	parsed, err := c.formula()
	if err != nil {
		return false
	}
	// The few curves that are expected of a dose cannot win by their number, so they need fewer rows.
	return parsed.Listed().Suits(data) ||
		c.entry.Use != registry.Specialist && contest.IsOfDose(c.Info()) && contest.CouldBeDose(data) && parsed.Suits(data)
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	parsed, err := c.formula()
	if series.Has(data) && syntax.ColumnsIn(c.entry.Formula) == 1 { // x is time, and the other columns are a mechanism's
		parsed, err = formula.Parse(c.entry.Formula, append([]string{"x"}, make([]string, len(data.Predictors())-1)...))
	}
	if err != nil {
		return nil, err
	}
	return parsed.Listed().Fit(ctx, data)
}
