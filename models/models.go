// Package models gathers the built-in classes: binary sequences, polynomials, the catalogue of named
// curves, and typed formulas.
package models

import (
	"errors"

	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/models/discover/subset"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/factors"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/models/seasons"
	"github.com/pithfit/pith/models/segments"
	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/models/smooth"
	"github.com/pithfit/pith/registry"
)

// Register adds every built-in class and noise model to r, and lets it take typed formulas.
func Register(r *registry.Registry) error {
	r.Parse = func(text string, xNames []string) (registry.Class, error) {
		if placed, err := peaks.Parse(r, text); placed != nil || err != nil {
			return placed, err
		}
		if mechanism.Is(text) {
			parsed, err := mechanism.Parse(text)
			if err != nil {
				return nil, err
			}
			return parsed, nil
		}
		parsed, err := formula.Parse(text, xNames)
		if err != nil {
			return nil, err
		}
		return parsed, nil
	}
	if err := sequence.Register(r); err != nil {
		return err
	}
	if err := polynomial.Register(r); err != nil {
		return err
	}
	if err := subset.Register(r); err != nil {
		return err
	}
	if err := errors.Join(factors.Register(r), seasons.Register(r), segments.Register(r)); err != nil {
		return err
	}
	if err := peaks.Register(r); err != nil {
		return err
	}
	if err := distribution.Register(r); err != nil {
		return err
	}
	if err := noise.Register(r); err != nil {
		return err
	}
	r.Benchmarks = append(r.Benchmarks, smooth.Class{})
	r.AddLater(func() []registry.Class { return pack.Trusted(assets.Mechanisms) })
	r.AddLater(func() []registry.Class {
		return append(pack.Trusted(assets.Catalogue), pack.BothWays(assets.TwoColumns)...)
	})
	return nil
}
