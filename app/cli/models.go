package cli

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// withUserPacks builds the registry and adds the packs in the user's configuration folder. Their faults
// stop nothing, and are returned as notices.
func (run *invocation) withUserPacks() (reg *registry.Registry, notices []error, err error) {
	if reg, err = run.Registry(); err != nil {
		return nil, nil, err
	}
	// A user with no home folder has no packs.
	if folder, err := pack.UserFolder(); err == nil {
		var classes []registry.Class
		classes, notices = pack.LoadFolder(folder)
		return reg, notices, reg.Override(classes...)
	}
	return reg, nil, nil
}

// fewFaults is how many faults in packs a command names when they are not its subject.
const fewFaults = 5

// catalogue is the registry with the user's packs and those named by --pack. A broken entry is reported and
// the rest still load, but a named pack from which nothing loads stops the run.
// It names at most so many faults.
func (run *invocation) catalogue(packs []string, most int) (*registry.Registry, error) {
	reg, notices, err := run.withUserPacks()
	if err != nil {
		return nil, err
	}
	for _, path := range packs {
		if err := readable(path); err != nil {
			return nil, callError{err}
		}
		classes, faults := pack.Load(path)
		if len(classes) == 0 && len(faults) > 0 {
			return nil, errors.Join(faults[:min(most, len(faults))]...)
		}
		if err := reg.Override(classes...); err != nil {
			return nil, err
		}
		notices = append(notices, faults...)
	}
	for _, notice := range notices[:min(most, len(notices))] {
		run.say(explain(notice))
	}
	if len(notices) > most {
		run.say("and " + prose.Count(len(notices)-most, "more fault") + " in packs, which pith models names")
	}
	return reg, nil
}

func addPackFlag(command *cobra.Command, packs *[]string) {
	command.Flags().StringArrayVar(packs, "pack", nil, "add the named formulas in a TOML `FILE` (repeatable)")
	_ = command.MarkFlagFilename("pack", "toml") // the flag has just been defined
}

// completeModels offers the ids of the classes, or their families, for a flag.
func (run *invocation) completeModels(command *cobra.Command, flag string, families bool) {
	completeWith(command, flag, func([]string) (values []string) {
		reg, _, err := run.withUserPacks()
		if err != nil {
			return nil
		}
		for _, class := range reg.Classes() {
			info := class.Info()
			if families && info.Family != "" && !slices.Contains(values, info.Family) {
				values = append(values, info.Family)
			} else if !families {
				values = append(values, cobra.CompletionWithDesc(info.ID, info.Name))
			}
		}
		return values
	})
}

// autoNoise is the completion that leaves the noise to the bits.
const autoNoise = registry.AutoNoise + "\tThe bits choose."

// completeNoises offers the ids of the noise models for a flag, after some other values.
func (run *invocation) completeNoises(command *cobra.Command, flag string, first ...string) {
	completeWith(command, flag, func([]string) []string {
		values := slices.Clone(first)
		if reg, err := run.Registry(); err == nil {
			for _, model := range reg.NoiseModels() {
				values = append(values, cobra.CompletionWithDesc(model.Info().ID, model.Info().About))
			}
		}
		return values
	})
}

// describedInFull is the most matches of a search that are shown with their parameters' meanings.
const describedInFull = 12

// lister is one run of pith models.
type lister struct {
	format          string
	packs           []string
	full, onlyNoise bool
}

func (run *invocation) modelsCommand() *cobra.Command {
	var l lister
	command := &cobra.Command{
		Use:   "models [WORD...]",
		Short: "List or search the models and kinds of noise on offer",
		Long: "List the models and kinds of noise on offer, " +
			"or those whose id, name, family, formula or description has every WORD.",
		Example:           "  pith models\n  pith models enzyme\n  pith models --noise\n  pith models --format json",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, words []string) error {
			if l.format != "text" && l.format != "json" {
				return badCall("there is no format %q; the formats are text and json", l.format)
			}
			reg, err := run.catalogue(l.packs, math.MaxInt)
			if err != nil {
				return err
			}
			return l.list(run.Out, reg, strings.Join(words, " "))
		},
	}
	command.Flags().StringVar(&l.format, "format", "text", "text or json")
	command.Flags().BoolVar(&l.full, "details", false, "give each model's description and parameters")
	command.Flags().BoolVar(&l.onlyNoise, "noise", false, "list only the noise models")
	addPackFlag(command, &l.packs)
	complete(command, "format", "text", "json")
	return command
}

// list keeps noise models out of the JSON list of classes, whose every id --model must take.
func (l lister) list(w io.Writer, reg *registry.Registry, query string) error {
	var classes []registry.Info
	for _, class := range reg.Classes() {
		if info := class.Info(); !l.onlyNoise && analysis.Matches(info, query) {
			classes = append(classes, info)
		}
	}
	var noises []registry.NoiseInfo
	for _, model := range reg.NoiseModels() {
		info := model.Info()
		if analysis.Matches(registry.Info{ID: info.ID, Name: info.Name, Family: "noise", About: info.About}, query) {
			noises = append(noises, info)
		}
	}
	switch {
	case l.format == "json" && l.onlyNoise:
		return export.JSONNoiseModels(w, noises)
	case l.format == "json":
		return export.JSONModels(w, classes)
	case l.onlyNoise && len(noises) == 0:
		return badCall("no noise model matches %q; 'pith models --noise' lists them all", query)
	case len(classes)+len(noises) == 0:
		return badCall("no model matches %q; 'pith models' lists them all", query)
	}
	return export.TextModels(w, classes, noises, l.full || len(classes) <= describedInFull)
}
