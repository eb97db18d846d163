package cli

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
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
// the rest still load, but a named pack that is not there stops the run. It names at most so many faults.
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
		if err := reg.Override(classes...); err != nil {
			return nil, err
		}
		notices = append(notices, faults...)
	}
	for _, notice := range notices[:min(most, len(notices))] {
		run.say(notice.Error())
	}
	if len(notices) > most {
		run.say("and " + analysis.Count(len(notices)-most, "more fault") + " in packs, which pith models names")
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

// describedInFull is the most matches of a search that are shown with their parameters' meanings.
const describedInFull = 12

func (run *invocation) modelsCommand() *cobra.Command {
	var (
		format string
		packs  []string
		full   bool
	)
	command := &cobra.Command{
		Use:               "models [WORD...]",
		Short:             "List or search the classes on offer",
		Long:              "List the classes on offer, or those whose id, name, family, formula or description has every WORD.",
		Example:           "  pith models\n  pith models enzyme\n  pith models --format json",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, words []string) error {
			if format != "text" && format != "json" {
				return badCall("there is no format %q; the formats are text and json", format)
			}
			reg, err := run.catalogue(packs, math.MaxInt)
			if err != nil {
				return err
			}
			query := strings.Join(words, " ")
			var found []registry.Info
			for _, class := range reg.Classes() {
				if info := class.Info(); analysis.Matches(info, query) {
					found = append(found, info)
				}
			}
			switch {
			case format == "json":
				return export.JSONModels(run.Out, found)
			case len(found) == 0:
				return badCall("no class matches %q; 'pith models' lists them all", query)
			}
			return export.TextModels(run.Out, found, full || len(found) <= describedInFull)
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text or json")
	command.Flags().BoolVar(&full, "details", false, "give each class's description and parameters")
	addPackFlag(command, &packs)
	complete(command, "format", "text", "json")
	return command
}
