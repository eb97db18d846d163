package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// contest is the flags that say which classes compete, and under which code and noise.
type contest struct {
	models, also, without, packs []string
	degree                       int
	score, noise                 string
}

func (c *contest) addFlags(command *cobra.Command, run *invocation) {
	flags := command.Flags()
	flags.StringArrayVarP(&c.models, "model", "m", nil, "rank `M` in place of the default models (repeatable)")
	flags.StringArrayVar(&c.also, "also", nil, "rank `M` as well as the default models (repeatable)")
	flags.StringArrayVar(&c.without, "without", nil, "leave a `FAMILY` or id out of the default models (repeatable)")
	flags.IntVar(&c.degree, "degree", 0, "the default polynomials go up to degree `N` (default 10)")
	addPackFlag(command, &c.packs)
	flags.StringVar(&c.score, "score", "", "order by this `CODE`: nml (default), mixture, two-part or fms")
	flags.StringVar(&c.noise, "noise-model", "",
		"fit under `NOISE`: auto (default), constant, lognormal or another in 'pith models --noise'")
	run.completeNoises(command, "noise-model", autoNoise)
	run.completeModels(command, "model", false)
	run.completeModels(command, "also", false)
	run.completeModels(command, "without", true)
	completeWith(command, "score", func([]string) (ids []string) {
		if reg, err := run.Registry(); err == nil {
			for _, scorer := range reg.Scorers() {
				ids = append(ids, cobra.CompletionWithDesc(scorer.Info().ID, scorer.Info().About))
			}
		}
		return ids
	})
}

// check refuses what can be refused before any file is read.
func (c *contest) check(reg *registry.Registry) error {
	if c.score != "" {
		scorer, err := reg.Scorer(c.score)
		if err != nil {
			return callError{err}
		}
		c.score = scorer.Info().ID
	}
	if c.noise != "" && !strings.EqualFold(c.noise, registry.AutoNoise) {
		model, err := reg.NoiseModel(c.noise)
		if err != nil {
			return callError{err}
		}
		c.noise = model.Info().ID
	}
	switch {
	case c.degree < 0:
		return badCall("--degree must be 1 or more, not %d", c.degree)
	case len(c.models) > 0 && (c.degree > 0 || len(c.without) > 0):
		return badCall("--degree and --without change the default models, which --model replaces; use --also to add to them")
	}
	for _, name := range c.without {
		var families []string
		known := analysis.IsFoundFamily(name)
		for _, class := range reg.Classes() {
			info := class.Info()
			known = known || strings.EqualFold(name, info.ID) || strings.EqualFold(name, info.Family)
			if info.Family != "" && !slices.Contains(families, info.Family) {
				families = append(families, info.Family)
			}
		}
		if !known {
			return badCall("there is no family or id %q; the families are %s", name, strings.Join(families, ", "))
		}
	}
	return nil
}

func (c *contest) changesCandidates() bool {
	return len(c.models)+len(c.also)+len(c.without)+len(c.packs) > 0 || c.degree > 0 || c.noise != ""
}

// apply lays the flags over a setup, which may be a saved one.
func (c *contest) apply(setup analysis.Setup) analysis.Setup {
	candidates := &setup.Candidates
	if len(c.models) > 0 {
		candidates.Models, candidates.OnlyModels = c.models, true
	}
	replaced := len(c.models) > 0 && !slices.ContainsFunc(c.models, analysis.IsFoundFamily)
	if replaced || slices.ContainsFunc(c.without, analysis.IsFoundFamily) {
		candidates.Found = nil
	}
	candidates.Models, candidates.Off = slices.Concat(candidates.Models, c.also), slices.Concat(candidates.Off, c.without)
	if c.degree > 0 {
		candidates.HighestDegree = c.degree
	}
	if c.score != "" {
		setup.Score = c.score
	}
	if strings.EqualFold(c.noise, registry.AutoNoise) {
		setup.Noise = ""
	} else if c.noise != "" {
		setup.Noise = c.noise
	}
	return setup
}
