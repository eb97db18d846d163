package analysis

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/series"
)

// HasCurves reports whether the result is of several curves against one x: groups, series or runs.
func (r *Result) HasCurves() bool {
	return series.Has(r.Data) || r.Data.Groups != nil && len(r.Data.Predictors()) == 1
}

// Curves is [Result.Groups] or, for data in series, the same with a result for each curve in time.
func (r *Result) Curves(candidate *registry.Candidate) (results []*Result) {
	if !series.Has(r.Data) {
		return r.Groups(candidate)
	}
	standardised := sync.OnceValue(func() []float64 { return r.Standardised(candidate.Fit) })
	for _, t := range r.tracks() {
		first := int(t.rows[0])
		p := &part{whole: r, group: r.Data.GroupOf(first), rows: t.rows, track: series.TrackOf(r.Data.X, first), standardised: standardised}
		own := r.inPart(p, t.Rows, candidate)
		own.Setup.Group, own.Setup.Columns.Y, own.Setup.Columns.Replicates = &table.Group{Name: t.name}, t.column, nil
		results = append(results, own)
	}
	return results
}

// track is one curve in time, as data of its own.
type track struct {
	*Rows
	rows   []int32 // of the whole
	name   string
	column int // of the table
}

// tracks lists them by group, then by run and then by series.
func (r *Result) tracks() []track {
	type key struct{}
	return registry.Shared(r.Data, key{}, func() (tracks []track) {
		d, all := r.Data, slices.Clone(series.Tracks(r.Data))
		slices.SortFunc(all, func(a, b []int32) int {
			return cmp.Or(d.GroupOf(int(a[0]))-d.GroupOf(int(b[0])), slices.Compare(series.TrackOf(d.X, int(a[0])), series.TrackOf(d.X, int(b[0]))))
		})
		for _, rows := range all {
			first := int(rows[0])
			along, own := series.TrackOf(d.Predictors(), first), d.Pooled().Subset(rows)
			own.X, own.XNames, own.XAxes = own.X[:1], own.XNames[:1], own.XAxes[:1]
			t := track{Rows: &Rows{Data: own, extract: r.extract, kept: convert.Each(rows, r.extractRow)}, rows: rows}
			t.column = r.Setup.Columns.AllY()[r.extract.Replicate(int(t.kept[0]))]
			names := []string{series.Run(d, d.X, along), series.Name(d, along)}
			if d.Groups != nil {
				names[0] = d.Groups[d.GroupOf(first)]
				if run := series.Run(d, convert.Each(d.X, func(x []float64) []float64 { return rowset.Gather(x, d.GroupRows()[d.GroupOf(first)]) }), along); run != "" {
					names[0] += ", " + run
				}
			}
			t.name, t.Omitted = cmp.Or(strings.Join(prose.Present(names...), ", "), d.YName), r.omittedFrom(along, d.GroupOf(first))
			tracks = append(tracks, t)
		}
		return tracks
	})
}

func (r *Rows) omittedFrom(along series.Track, group int) Points {
	omitted := Points{X: make([][]float64, 1)}
	for i, row := range r.Omitted.Rows {
		inGroup := r.Data.Groups == nil
		if !inGroup {
			_, inGroup = slices.BinarySearch(r.groups[group].Rows, row)
		}
		if inGroup && slices.Equal(series.TrackOf(r.Omitted.X, i), along) {
			omitted.X[0], omitted.Y, omitted.Rows = append(omitted.X[0], r.Omitted.X[0][i]), append(omitted.Y, r.Omitted.Y[i]), append(omitted.Rows, row)
		}
	}
	return omitted
}

// inEveryTrack repeats some times for each curve that the data have in series.
func (r *Result) inEveryTrack(times []float64) [][]float64 {
	x := make([][]float64, len(r.Data.X))
	for _, t := range r.tracks() {
		for j, column := range series.TrackOf(r.Data.X, int(t.rows[0])).At(times) {
			x[j] = append(x[j], column...)
		}
	}
	return x
}
