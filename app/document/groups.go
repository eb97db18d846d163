package document

import (
	"context"
	"fmt"
	"io"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/table"
)

// mostGroups is as many as a picker can offer.
const mostGroups = 500

// Grouping is the groups of a column, one of which is in view.
type Grouping struct {
	Column int
	Groups []table.Group
	Shown  int
}

// Grouping reports false if no group is in view, or if its fellows are not at hand, as in a saved analysis.
func (d *Document) Grouping() (Grouping, bool) {
	grouping := d.grouping
	for i := range grouping.Groups {
		if &grouping.Groups[i] == d.State().Group {
			grouping.Shown = i
			return grouping, true
		}
	}
	return Grouping{}, false
}

// GroupBy divides the rows by the values of a column, and shows the first group. [table.None] shows all rows.
func (d *Document) GroupBy(column int) {
	if column == table.None {
		d.setGroup(nil)
		return
	}
	t := d.State().Table
	work.Start(d.reading, func(context.Context) ([]table.Group, error) {
		groups := t.Groups(column)
		if len(groups) > mostGroups || len(groups) == t.Len() {
			values := analysis.Count(len(groups), "different value")
			return nil, fmt.Errorf("%s has %s, too many to group by here", t.Columns[column].Name, values)
		}
		return groups, nil
	}, func(groups []table.Group, err error) {
		if err != nil {
			d.Fail(err)
			return
		}
		d.grouping = Grouping{Column: column, Groups: groups}
		d.ShowGroup(0)
	})
	d.changed()
}

// ShowGroup ranks one group of the grouping.
func (d *Document) ShowGroup(i int) { d.setGroup(&d.grouping.Groups[i]) }

func (d *Document) setGroup(group *table.Group) {
	if setup := d.Setup(); setup.Group != group {
		setup.Group = group
		d.Change(setup)
	}
}

// ExportGroups ranks every group as the one in view is ranked, and writes their summary.
func (d *Document) ExportGroups(path string) {
	reg, setup, groups := d.Registry(), d.Setup(), d.grouping.Groups
	rank := func(ctx context.Context, setup analysis.Setup) (*analysis.Result, error) {
		return analysis.Rank(ctx, reg, setup, nil, nil)
	}
	jobs := func(yield func(batch.Job) bool) {
		for i := range groups {
			setup.Group = &groups[i]
			if !yield(batch.Job{Setup: setup, Rank: rank}) {
				return
			}
		}
	}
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
