package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

// mostGroups is as many as a picker can offer.
const mostGroups = 500

// mostTogether is as many groups as are fitted together unasked. More take longer than a first look should.
const mostTogether = 24

// Together is the place among the groups that stands for all of them at once.
const Together = -1

// Grouping is the groups of a column, of which one is ranked, or all together.
type Grouping struct {
	Column int
	Groups []*table.Group
	Shown  int // or Together

	table *table.Table
}

// GroupName is what a group is called on screen.
func GroupName(group *table.Group) string { return cmp.Or(group.Name, "(empty)") }

func groupingOf(t *table.Table, column int) (Grouping, error) {
	groups := t.Groups(column)
	if len(groups) > mostGroups || len(groups) == t.Len() {
		values := prose.Count(len(groups), "different value")
		return Grouping{}, fmt.Errorf("%s has %s, too many to group by here", t.Columns[column].Name, values)
	}
	grouping := Grouping{Column: column, table: t}
	for i := range groups {
		grouping.Groups = append(grouping.Groups, &groups[i])
	}
	return grouping, nil
}

// Grouping reports false if there are no groups, or if their column is not known, as in an older saved analysis.
func (d *Document) Grouping() (Grouping, bool) {
	setup := d.State()
	for _, grouping := range slices.Backward(d.groupings) {
		grouping.Shown = slices.Index(grouping.Groups, setup.Group)
		isJoint := setup.Joint != nil && grouping.table == setup.Table && grouping.Column == setup.Joint.Column
		if isJoint || grouping.Shown != Together {
			return grouping, true
		}
	}
	return Grouping{}, false
}

// groupColumn is the column that makes the groups, or [table.None].
func (d *Document) groupColumn() int {
	if grouping, ok := d.Grouping(); ok {
		return grouping.Column
	}
	return table.None
}

// regrouped divides the table of a setup by a column, or by [table.None]. If that is the column that makes the groups
// now, what was ranked is kept.
func (d *Document) regrouped(setup analysis.Setup, column int, same bool) (analysis.Setup, error) {
	if same && setup.Group != nil && column == table.None {
		return setup, errors.New("say which column makes the groups first, under Group by")
	}
	if column == table.None || setup.Table.Len() == 0 {
		setup.Group, setup.Joint = nil, nil
		return setup, nil
	}
	grouping, err := groupingOf(setup.Table, column)
	if err != nil {
		return setup, err
	}
	d.groupings = append(d.groupings, grouping)
	switch {
	case !same:
		return grouping.opening(setup), nil
	case setup.Joint != nil:
		setup.Joint = &analysis.Joint{Column: column, Sharing: setup.Joint.Sharing}
	default:
		at := slices.IndexFunc(grouping.Groups, func(group *table.Group) bool { return group.Name == setup.Group.Name })
		setup.Group = grouping.Groups[max(0, at)]
	}
	return setup, nil
}

// opening ranks the groups together if that can be done quickly, and otherwise the first of them.
func (g Grouping) opening(setup analysis.Setup) analysis.Setup {
	if len(g.Groups) < 2 || len(g.Groups) > mostTogether || setup.Columns.Sequence || setup.Reference != nil {
		return g.showing(setup, 0)
	}
	return g.showing(setup, Together)
}

func (g Grouping) showing(setup analysis.Setup, group int) analysis.Setup {
	if group == Together {
		setup.Group, setup.Joint = nil, &analysis.Joint{Column: g.Column}
	} else {
		setup.Group, setup.Joint = g.Groups[group], nil
	}
	return setup
}

// GroupBySplit divides the rows by the column of two labels that the verdict points out, if there is one.
func (d *Document) GroupBySplit() {
	if result := d.Result(); result != nil && result.Labelled.Split != nil {
		d.GroupBy(result.Labelled.Split.Column)
	}
}

// GroupBy divides the rows by the values of a column. [table.None] ranks all rows as one.
func (d *Document) GroupBy(column int) {
	if column == table.None {
		if setup := d.Setup(); setup.Group != nil || setup.Joint != nil {
			setup.Group, setup.Joint = nil, nil
			d.regroup(setup)
		}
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
		d.regroup(grouping.opening(d.Setup()), column)
	})
	d.changed()
}

// ShowGroup ranks one group of the grouping, by its place, or all of them [Together].
func (d *Document) ShowGroup(group int) {
	if grouping, ok := d.Grouping(); ok && grouping.Shown != group {
		if chosen := d.Chosen(); chosen != nil { // to look at another group is not to ask for another model
			d.selected = chosen.Info.ID
		}
		setup := grouping.showing(d.Setup(), group)
		if setup.Joint != nil {
			setup.Joint.Sharing = d.lastSharing(grouping.Column)
		}
		d.regroup(setup, grouping.Column)
	}
}

// lastSharing is what the user had said when a column's groups were last fitted together.
func (d *Document) lastSharing(column int) joint.Sharing {
	for _, setup := range slices.Backward(d.history[:d.at+1]) {
		if setup.Joint != nil && setup.Joint.Column == column {
			return setup.Joint.Sharing
		}
	}
	return joint.Sharing{}
}

// groupJobs ranks each group as setup says. With a model, that alone is fitted.
func groupJobs(reg *registry.Registry, setup analysis.Setup, groups []*table.Group, model string) iter.Seq[batch.Job] {
	if model != "" {
		setup.Candidates = analysis.Candidates{Models: []string{model}, OnlyModels: true, Packs: setup.Candidates.Packs}
	}
	setup.Joint = nil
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

// ExportGroups writes a summary of every group, each fitted on its own: with this model, or if it is "" with the
// group's own winner.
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
		return safefile.WithStamp(format.Comment(), func(w io.Writer) error { return export.Batch(ctx, w, format, outcome.Summaries) })(file)
	}, nil)
}
