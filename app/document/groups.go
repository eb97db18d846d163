package document

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// mostGroups is as many as a picker can offer.
const mostGroups = 500

// Grouping is the groups of a column, one of which is ranked.
type Grouping struct {
	Column int
	Groups []*table.Group
	Shown  int
}

// GroupName is what a group is called on screen.
func GroupName(group *table.Group) string { return cmp.Or(group.Name, "(empty)") }

func groupingOf(t *table.Table, column int) (Grouping, error) {
	groups := t.Groups(column)
	if len(groups) > mostGroups || len(groups) == t.Len() {
		values := analysis.Count(len(groups), "different value")
		return Grouping{}, fmt.Errorf("%s has %s, too many to group by here", t.Columns[column].Name, values)
	}
	grouping := Grouping{Column: column}
	for i := range groups {
		grouping.Groups = append(grouping.Groups, &groups[i])
	}
	return grouping, nil
}

// Grouping reports false if no group is ranked, or if its column is not known, as in an older saved analysis.
func (d *Document) Grouping() (Grouping, bool) {
	for _, grouping := range d.groupings {
		if grouping.Shown = slices.Index(grouping.Groups, d.State().Group); grouping.Shown >= 0 {
			return grouping, true
		}
	}
	return Grouping{}, false
}

// GroupBy divides the rows by the values of a column, and ranks the first group. [table.None] ranks all rows.
func (d *Document) GroupBy(column int) {
	if column == table.None {
		d.ShowGroup(nil)
		return
	}
	t := d.State().Table
	work.Start(d.reading, func(context.Context) (Grouping, error) {
		return groupingOf(t, column)
	}, func(grouping Grouping, err error) {
		if err != nil {
			d.Fail(err)
			return
		}
		d.groupings = append(d.groupings, grouping)
		d.ShowGroup(grouping.Groups[0])
	})
	d.changed()
}

// ShowGroup ranks one group of the grouping.
func (d *Document) ShowGroup(group *table.Group) {
	if setup := d.Setup(); setup.Group != group {
		setup.Group = group
		d.Change(setup)
	}
}

// groupJobs ranks each group as setup says. With a model, that alone is fitted.
func groupJobs(reg *registry.Registry, setup analysis.Setup, groups []*table.Group, model string) iter.Seq[batch.Job] {
	if model != "" {
		setup.Candidates = analysis.Candidates{Models: []string{model}, OnlyModels: true, Packs: setup.Candidates.Packs}
	}
	rank := func(ctx context.Context, setup analysis.Setup) (*analysis.Result, error) {
		return analysis.Rank(ctx, reg, setup, nil, nil)
	}
	return func(yield func(batch.Job) bool) {
		for _, setup.Group = range groups {
			if !yield(batch.Job{Setup: setup, Rank: rank}) {
				return
			}
		}
	}
}

// ExportGroups writes a summary of every group: with this model, or if it is "" with the group's own winner.
func (d *Document) ExportGroups(path, model string) {
	grouping, _ := d.Grouping()
	jobs := groupJobs(d.Registry(), d.Setup(), grouping.Groups, model)
	d.desk.write(path, d.guarded(), func(ctx context.Context, file io.Writer) error {
		format, err := export.FormatOf(path)
		if err != nil {
			return err
		}
		outcome, err := batch.Run(ctx, jobs, error.Error)
		if err != nil {
			return err
		}
		return export.Summary(file, format, outcome.Summaries)
	}, nil)
}
