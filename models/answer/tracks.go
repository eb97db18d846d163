package answer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/series"
)

// track is one curve in time of a group whose rows are in several series or runs.
type track struct {
	*group
	series, run string // "" where the group has only one
}

// tracksOf parts a group with some rows of x. A group that is a single curve of its x has none.
func (f *Fit) tracksOf(g *group, x [][]float64) (tracks []*track) {
	if !series.Has(f.data) || g.grid == nil {
		return nil
	}
	for _, rows := range series.Alike(x[1:], len(x[0])) {
		along, own := series.TrackOf(x, int(rows[0])), *g
		own.model, own.fit = along.Model(g.model), along.Fit(g.fit)
		own.grid = sync.OnceValue(func() feature.Grid { return feature.NewGrid(rowset.Gather(x[0], rows)) })
		tracks = append(tracks, &track{&own, series.Name(f.data, along), series.Run(f.data, x, along)})
	}
	slices.SortStableFunc(tracks, func(a, b *track) int {
		return slices.Index(series.Names(f.data), a.series) - slices.Index(series.Names(f.data), b.series)
	})
	return tracks
}

// seriesCalled is the series that has some text as its heading, with or without its unit. It is "" if there is none.
func (f *Fit) seriesCalled(text string) string {
	names := series.Names(f.data)
	at := slices.Index(names, text)
	if at < 0 && !slices.Contains(f.data.Groups, text) {
		at = slices.IndexFunc(names, func(heading string) bool { return syntax.NameOfHeading(heading, []string{text}) != "" })
	}
	if at < 0 || !series.Several(f.data) {
		return ""
	}
	return names[at]
}

// along finds the track that a feature is of, and notes what tells it from the others.
func (b *binding) along(in scope) (*group, error) {
	b.varies = b.varies || !in.chosen && len(series.Settings(b.data)) > 0 // each group may have its own
	if in.series == "" && slices.Contains(in.group.tracks, in.track) {
		b.of.series, b.of.run = in.track.series, in.track.run
		return in.track.group, nil
	}
	wanted := in.series
	if wanted == "" {
		wanted, b.of.series = in.track.series, in.track.series
	}
	ofSeries := slices.DeleteFunc(slices.Clone(in.group.tracks), func(t *track) bool { return t.series != wanted })
	for _, t := range ofSeries {
		if len(ofSeries) == 1 {
			return t.group, nil
		} else if t.run == in.track.run {
			b.of.run = t.run
			return t.group, nil
		}
	}
	return nil, fmt.Errorf("%s was not measured in every run", wanted)
}

// label is what tells the track from the others, or "".
func (t track) label() string { return strings.Trim(t.run+", "+t.series, ", ") }
