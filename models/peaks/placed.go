package peaks

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// A Place is where the user has put a peak. Unless it is pinned, it may move up to halfway to its neighbours.
type Place struct {
	X      float64
	Pinned bool
}

// Placed writes the model for peaks at some places, such as "peaks; c~382; c=548". name is peaks, or that of a shape's class.
func Placed(name string, places []Place) string {
	for _, place := range slices.SortedFunc(slices.Values(places), byX) {
		name += "; c" + map[bool]string{false: "~", true: "="}[place.Pinned] + tree.Decimal(place.X)
	}
	return name
}

func byX(a, b Place) int { return cmp.Compare(a.X, b.X) }

// Parse reads what [Placed] writes. It returns nil and no error for a model that does not begin with the name of a class here.
func Parse(r *registry.Registry, model string) (registry.Class, error) {
	name, clauses, _ := strings.Cut(model, ";")
	named := func(shape Shape) bool {
		return strings.EqualFold(class{shape: shape, most: Most}.Info().ID, strings.TrimSpace(name))
	}
	shapes := append([]Shape{""}, Shapes()...)
	at := slices.IndexFunc(shapes, named)
	if at < 0 {
		return nil, nil //nolint:nilnil // it is another parser's turn
	}
	var places []Place
	for clause := range strings.SplitSeq(strings.Join(strings.Fields(clauses), ""), ";") {
		x, err := strconv.ParseFloat(strings.TrimLeft(clause, "c~="), 64)
		if clause == "" {
			continue
		} else if !strings.HasPrefix(clause, "c~") && !strings.HasPrefix(clause, "c=") || err != nil || math.IsInf(x, 0) || math.IsNaN(x) {
			return nil, fmt.Errorf("a clause of peaks puts one near a centre, as in c~548, or pins it there, as in c=548; %q does neither", clause)
		}
		places = append(places, Place{x, clause[1] == '='})
	}
	slices.SortFunc(places, byX)
	switch {
	case len(places) > Most:
		return nil, fmt.Errorf("%d peaks are past the limit of %d", len(places), Most)
	case len(slices.CompactFunc(slices.Clone(places), func(a, b Place) bool { return a.X == b.X })) < len(places):
		return nil, errors.New("two peaks are at one place")
	}
	return class{shape: shapes[at], least: len(places), most: len(places), places: places, scorers: r.Scorers}, nil
}

// Places lists where a fit's peaks are, and which are pinned. The others' x are rounded to well within their widths.
func Places(fit *registry.Fit) (places []Place) {
	size := Of(fit).Shape.profile().size()
	for i, peak := range Of(fit).Peaks {
		if centre := fit.Parameters[i*size+1]; centre.Fixed {
			places = append(places, Place{centre.Value, true})
		} else {
			places = append(places, Place{X: leastsq.Round(peak.Centre.Value, peak.FWHM.Value/200)})
		}
	}
	return places
}

func (c class) isPinned() bool {
	return slices.ContainsFunc(c.places, func(p Place) bool { return p.Pinned })
}

// cell is where the centre of one of the placed peaks may be.
func (e extent) cell(peak int) registry.Interval {
	cell, x := registry.Interval{Low: e.low, High: e.high}, e.places[peak].X
	if peak > 0 {
		cell.Low = (e.places[peak-1].X + x) / 2
	}
	if peak+1 < len(e.places) {
		cell.High = (x + e.places[peak+1].X) / 2
	}
	return cell
}

// place starts the peaks where they were put, at several widths, in both directions and in each shape.
func (s *search) place(bare model) {
	const widths = 4
	y, ground := s.data.Y, slices.Min(s.data.Y)
	for _, bare.Dips = range []bool{false, true} {
		if bare.Dips {
			ground = slices.Max(y)
		}
		for _, width := range floats.LogSpan(make([]float64, widths), 3*s.narrowest, s.span()/4) {
			var bumps []bump
			for i, place := range s.places {
				row, _ := slices.BinarySearch(s.data.X[0], place.X)
				cell := s.cell(i)
				height := cmp.Or(y[min(row, len(y)-1)]-ground, (y[0]+y[len(y)-1])/2-ground)
				bumps = append(bumps, bump{place.X, height, max(s.narrowest, min(width, cell.High-cell.Low))})
			}
			start := newModel(bare.Layout, nil, []float64{ground}).reshaped(s.class.shapes()[0]).with(nil, bumps...)
			s.fit(s.rebased(start, s.plain(), Straight), s.plain())
		}
	}
}

// atPlaces puts the centres of a model that is about to be fitted within their cells, or on their pins.
func (e extent) atPlaces(m model) model {
	m.theta = slices.Clone(m.theta)
	for i, place := range e.places {
		centre := &m.theta[i*m.profile.size()+1]
		if *centre = e.cell(i).Clamp(*centre); place.Pinned {
			*centre = place.X
		}
	}
	return m
}

// isPinned reports whether one of a model's parameters is a centre that is pinned.
func (e extent) isPinned(m model, parameter int) bool {
	peak, size := parameter/m.profile.size(), m.profile.size()
	return peak < len(e.places) && parameter%size == 1 && e.places[peak].Pinned
}
