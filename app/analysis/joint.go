package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/series"
)

// Joint asks for the groups of a column to be fitted together, in one ranking.
type Joint struct {
	Column  int // of the table
	Sharing joint.Sharing

	// LeftOut gives the reason for each group, by name, that no candidate could be fitted with. [Rank] sets it.
	LeftOut map[string]string
}

func (j *Joint) sameRows(other *Joint) bool {
	if j == nil || other == nil {
		return j == other
	}
	return j.Column == other.Column && maps.Equal(j.LeftOut, other.LeftOut)
}

// inGroups gives rows their groups, and leaves out the groups that the setup does.
func (s Setup) inGroups(rows *Rows) (*Rows, error) {
	column := s.Joint.Column
	switch {
	case rows.Data.Kind() == registry.KindSequence:
		return nil, fmt.Errorf("%s is a sequence, which has no groups", s.Name())
	case column < 0 || column >= len(s.Table.Columns):
		return nil, errors.New("the table has no such column of groups")
	case slices.Contains(s.Columns.Used(), column):
		return nil, fmt.Errorf("%s cannot name the groups and be fitted as well", s.Table.Columns[column].Name)
	case s.Reference != nil:
		return nil, errors.New("a reference is one curve, and groups that are fitted together have one each")
	}
	all, groupOf := s.Table.Groups(column), make([]int, s.Table.Len())
	for place, group := range all {
		for _, row := range group.Rows {
			groupOf[row] = place
		}
	}
	grouped, places := *rows, map[int]float64{}
	var (
		names       []string
		of          []float64
		kept, taken []int32
	)
	for i := range int32(rows.Data.Len()) {
		group := groupOf[rows.TableRow(int(i))]
		name := cmp.Or(all[group].Name, table.Unlabelled)
		if _, leftOut := s.Joint.LeftOut[name]; leftOut {
			continue
		}
		if _, seen := places[group]; !seen {
			places[group], names = float64(len(names)), append(names, name)
			grouped.groups = append(grouped.groups, all[group])
		}
		of, taken, kept = append(of, places[group]), append(taken, i), append(kept, rows.extractRow(i))
	}
	if len(names) < 2 {
		return nil, fmt.Errorf("%s: it takes 2 groups to fit them together, and %s has %d",
			s.Name(), s.Table.Columns[column].Name, len(names))
	}
	for group := range all {
		name := cmp.Or(all[group].Name, table.Unlabelled)
		if _, seen := places[group]; !seen {
			reason := cmp.Or(s.Joint.LeftOut[name], "it has no rows to fit")
			grouped.LostGroups = append(grouped.LostGroups, fmt.Sprintf("Group %s is left out: %s.", name, reason))
		}
	}
	grouped.Data, grouped.kept = rows.Data.Subset(taken).WithGroups(names, of), kept
	return &grouped, nil
}

func (r *Rows) extractRow(i int32) int32 {
	if r.kept == nil {
		return i
	}
	return r.kept[i]
}

// run holds the contest on the result's rows, with any groups together.
func (r *Result) run(
	ctx context.Context, reg *registry.Registry, entries []contest.Entry, options contest.Options,
) (*contest.Outcome, error) {
	if noise, err := reg.NoiseModel(options.Noise); err == nil && noise.Info().Remembers && r.SubjectColumn() != table.None {
		options.Noise = "" // it remembers only within a subject, and these fits are no more than starts
	}
	if r.Setup.Joint == nil {
		return contest.Run(ctx, reg, r.Data, entries, options)
	}
	if r.IsSample() {
		return distribution.Run(ctx, reg, r.Data, entries, r.Setup.Joint.Sharing, options)
	}
	return joint.Run(ctx, reg, r.Data, entries, r.Setup.Joint.Sharing, options)
}

// reusable is the outcome of a previous result, which may be nil, if its fits answer the same question.
func (r *Result) reusable(setup Setup) *contest.Outcome {
	if r == nil || r.Absent != nil || r.Setup.Joint != nil && setup.Joint != nil && !r.Setup.Joint.Sharing.Equal(setup.Joint.Sharing) {
		return nil
	}
	return r.outcome
}

// leavingOut returns s with other groups left out of a joint fit.
func (s Setup) leavingOut(reasons map[string]string) Setup {
	if s.Joint != nil {
		s.Joint = &Joint{Column: s.Joint.Column, Sharing: s.Joint.Sharing, LeftOut: reasons}
	}
	return s
}

// badGroups finds the groups that are to blame if a joint fit has ranked nothing, provided that two others remain.
func (r *Result) badGroups(ctx context.Context, reg *registry.Registry) map[string]string {
	if r.Setup.Joint == nil || len(r.Standings.Rows) > 0 {
		return nil
	}
	classes, _ := r.Setup.Candidates.Classes(reg, r.Data) // they have just competed
	reasons := joint.Unfittable(ctx, classes, r.Data)
	if len(r.Data.Groups)-len(reasons) < 2 {
		return nil
	}
	return reasons
}

// part is how the result for one group, or one track, stands to the whole.
type part struct {
	whole        *Result
	fit          *registry.Fit // of the whole
	group        int
	rows         []int32          // of the whole, in ascending order
	track        series.Track     // with any group as its last value; nil if the part is a whole group
	standardised func() []float64 // of the whole
}

// Groups gives each group of a joint result as a result of its own: its rows, with plain x, and its part of one
// candidate's fit as the only row. The verdict and statistics are those of the whole. The candidate may be nil,
// for the rows alone. A result that is not joint has no groups.
func (r *Result) Groups(candidate *registry.Candidate) []*Result {
	if r.Data.Groups == nil {
		return nil
	}
	standardised := sync.OnceValue(func() []float64 { return r.Standardised(candidate.Fit) })
	var results []*Result
	for group, rows := range r.rowsByGroup() {
		own := r.inPart(&part{whole: r, group: group, rows: r.Data.GroupRows()[group], standardised: standardised}, rows, candidate)
		own.Setup.Group, results = &r.groups[group], append(results, own)
	}
	return results
}

func (r *Result) inPart(p *part, rows *Rows, candidate *registry.Candidate) *Result {
	own := *r
	own.Rows, own.Setup.Joint, own.outcome = rows, nil, nil
	own.Ranking, own.Standings = &registry.Ranking{}, registry.Standings{Score: r.Standings.Score}
	if candidate != nil && candidate.Fit != nil {
		share := *candidate
		if share.Fit = candidate.Fit.Group(p.group); p.track != nil {
			share.Fit = p.track[:len(r.Data.Predictors())-1].Fit(share.Fit)
		}
		own.Ranking = contest.NewRanking(rows.Data, []registry.Candidate{share})
		own.Standings = own.Ranking.By(r.Standings.Score)
		own.part, p.fit = p, candidate.Fit
	}
	return &own
}

func (r *Rows) rowsByGroup() []*Rows {
	type key struct{}
	return registry.Shared(r.Data, key{}, func() (groups []*Rows) {
		groupOf := map[int32]int{}
		for group, rows := range r.Data.GroupRows() {
			own := &Rows{Data: r.Data.Pooled().Subset(rows), extract: r.extract, kept: convert.Each(rows, r.extractRow)}
			own.Omitted.X, groups = make([][]float64, len(r.Omitted.X)), append(groups, own)
			for _, row := range r.groups[group].Rows {
				groupOf[row] = group
			}
		}
		for i, row := range r.Omitted.Rows {
			if group, fitted := groupOf[row]; fitted {
				omitted := &groups[group].Omitted
				omitted.Y, omitted.Rows = append(omitted.Y, r.Omitted.Y[i]), append(omitted.Rows, row)
				for j, x := range r.Omitted.X {
					omitted.X[j] = append(omitted.X[j], x[i])
				}
			}
		}
		return groups
	})
}

// own picks the part's out of some rows of the whole.
func (p *part) own(rows []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { _, has := slices.BinarySearch(p.rows, row); return !has })
}

func (p *part) outliers() (outliers []int) {
	for _, row := range p.whole.Outliers(p.fit) {
		if at, own := slices.BinarySearch(p.rows, int32(row)); own {
			outliers = append(outliers, at)
		}
	}
	return outliers
}

func (p *part) bands(x [][]float64) registry.Bands {
	if p.track != nil {
		return p.whole.Bands(p.fit, p.track.At(x[0]))
	}
	return p.whole.Bands(p.fit, append(slices.Clip(x), slices.Repeat([]float64{float64(p.group)}, len(x[0]))))
}

// InEveryGroup repeats some rows of x for each group of a joint result, with the group's place as a last column.
// For data in series it repeats some times for each track. For any other result, and for nil, it returns x.
func (r *Result) InEveryGroup(x [][]float64) [][]float64 {
	if series.Has(r.Data) && len(x) == 1 {
		return r.inEveryTrack(x[0])
	}
	if r.Data.Groups == nil || x == nil {
		return x
	}
	repeated := convert.Each(x, func(column []float64) []float64 { return slices.Repeat(column, len(r.Data.Groups)) })
	var places []float64
	for group := range r.Data.Groups {
		places = append(places, slices.Repeat([]float64{float64(group)}, len(x[0]))...)
	}
	return append(repeated, places)
}
