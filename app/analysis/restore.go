package analysis

import (
	"context"
	"errors"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Restore makes a result of fits that were saved, which outcome rebuilds on the setup's data. It fits and scores
// nothing. packs has the saved definitions of the setup's own classes.
func Restore(
	reg *registry.Registry, setup Setup, labelled Labelled, packs []registry.Info,
	outcome func(*registry.Data) (*contest.Outcome, error),
) (*Result, error) {
	base, err := begin(reg, setup, nil)
	if err != nil {
		return nil, err
	}
	if err := base.restoreLabels(labelled); err != nil {
		return nil, err
	}
	restored, err := outcome(base.Data)
	if err != nil {
		return nil, err
	}
	ranked := convert.Each(restored.Candidates, func(c registry.Candidate) registry.Info { return c.Info })
	base.Setup.Candidates.define(reg, append(packs, ranked...), base.Data)
	return base.with(restored, nil), nil
}

// define sees to it that each saved class's id stands for that class, so that it can be fitted again.
func (c *Candidates) define(reg *registry.Registry, saved []registry.Info, data *registry.Data) {
	defined := map[string]bool{}
	for _, info := range saved {
		id := strings.ToLower(info.ID)
		isCurve := info.Kind != registry.KindSequence && info.Kind != registry.KindSample // a pack holds only curves
		if !isCurve || defined[id] || c.Found.find(info.ID) >= 0 {
			continue
		}
		known, err := resolveOn(reg, info.ID, data)
		if err == nil && senseless(known[0], data.Pooled()) == nil && known[0].Info().Formula == info.Formula {
			continue
		}
		c.Packs, defined[id] = append(c.Packs, ClassOf(info)), true
	}
}

// ClassOf rebuilds a class from its saved definition.
func ClassOf(info registry.Info) registry.Class {
	if rebuilt, err := pack.New(entryOf(info)); err == nil {
		return rebuilt
	}
	return absentClass{info}
}

// absentClass holds the id of a plug-in that is not installed and has no formula to rebuild it from. The id
// would otherwise be read as a formula.
type absentClass struct{ info registry.Info }

func (c absentClass) Info() registry.Info     { return c.info }
func (absentClass) Suits(*registry.Data) bool { return false }

func (absentClass) Fit(context.Context, *registry.Data) (*registry.Fit, error) {
	return nil, errors.New("its model is not installed, so it cannot be fitted again")
}

func entryOf(info registry.Info) pack.Entry {
	return pack.Entry{
		ID:         info.ID,
		Name:       info.Name,
		Family:     info.Family,
		Use:        info.Use,
		Formula:    info.Formula,
		About:      info.About,
		Aliases:    info.Aliases,
		Parameters: info.Meanings,
		Quantities: info.Quantities,
	}
}
