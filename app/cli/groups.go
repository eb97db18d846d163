package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

// together is the flags that fit the groups of --group at once.
type together struct {
	joint           bool
	share, separate []string
}

func (t *together) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&t.joint, "joint", false, "fit the groups together, and let the bits choose which parameters they share")
	flags.StringSliceVar(&t.share, "share", nil,
		"fit the groups together, sharing `P`; without --joint, share nothing else (repeatable)")
	flags.StringSliceVar(&t.separate, "separate", nil, "fit the groups together, each with its own `P` (repeatable)")
}

func (t *together) asked() bool { return t.joint || len(t.share)+len(t.separate) > 0 }

func (t *together) check(files int) error {
	for _, names := range [][]string{t.share, t.separate} {
		for i, name := range names {
			names[i] = strings.TrimSpace(name)
		}
	}
	if at := slices.IndexFunc(t.share, func(name string) bool { return slices.Contains(t.separate, name) }); at >= 0 {
		return badCall("%s cannot be both shared and separate", t.share[at])
	}
	if t.asked() && files > 1 {
		return badCall("--joint, --share and --separate fit the groups of one file, and there are %d files", files)
	}
	return nil
}

// apply lays the flags over a setup. A saved joint analysis keeps its column unless another is named.
func (t *together) apply(setup analysis.Setup, group string) (analysis.Setup, error) {
	if !t.asked() {
		if group != "" {
			setup.Joint = nil
		}
		return setup, nil
	}
	exactly := !t.joint && len(t.separate) == 0
	j := &analysis.Joint{Sharing: joint.Sharing{Shared: t.share, Separate: t.separate, Exactly: exactly}}
	var err error
	switch {
	case group != "":
		j.Column, err = setup.Table.Find(group)
	case setup.Joint != nil:
		j.Column = setup.Joint.Column
	default:
		err = badCall("--joint, --share and --separate need --group, to name the column that has the groups")
	}
	setup.Joint, setup.Group = j, nil
	return setup, err
}

// checkNames refuses a name that no fitted candidate has, which is surely a slip.
func (t *together) checkNames(result *analysis.Result) error {
	rows := result.Standings.Rows
	for _, name := range slices.Concat(t.share, t.separate) {
		has := func(c registry.Candidate) bool {
			return c.Fit != nil && slices.ContainsFunc(c.Fit.Sharing, func(s registry.Sharing) bool { return s.Name == name })
		}
		if len(rows) > 0 && !slices.ContainsFunc(result.Ranking.Candidates, has) {
			var names []string
			for _, s := range rows[0].Fit.Sharing {
				names = append(names, s.Name)
			}
			return badCall("no candidate has a parameter %q; %s has %s",
				prose.Shorten(name, 40), analysis.Label(rows[0].Info), strings.Join(names, ", "))
		}
	}
	return nil
}
