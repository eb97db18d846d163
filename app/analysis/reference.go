package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Reference is points on a known true curve. It plays no part in the ranking.
type Reference struct {
	Name string
	X    [][]float64 // one slice an x column
	Y    []float64
}

// suits says why the reference, which may be nil, cannot be compared with curves fitted to data.
func (ref *Reference) suits(data *registry.Data) error {
	switch {
	case ref == nil:
		return nil
	case data.Kind() != registry.KindCurve:
		return fmt.Errorf("%s: a sequence cannot have a reference curve", ref.Name)
	case len(ref.X) != len(data.X):
		return fmt.Errorf("%s: the reference has %s and the data have %d", ref.Name, prose.Count(len(ref.X), "x column"), len(data.X))
	case slices.ContainsFunc(ref.X, func(column []float64) bool { return len(column) != len(ref.Y) }):
		return fmt.Errorf("%s: the reference's columns differ in length", ref.Name)
	}
	return nil
}

// within returns the points that lie inside the data's range, where a fit makes a claim.
func (ref *Reference) within(data *registry.Data) (x [][]float64, y []float64) {
	x = make([][]float64, len(ref.X))
	ranges := extents(data)
points:
	for i := range ref.Y {
		for j, column := range ref.X {
			if !ranges[j].Holds(column[i]) {
				continue points
			}
		}
		for j, column := range ref.X {
			x[j] = append(x[j], column[i])
		}
		y = append(y, ref.Y[i])
	}
	return x, y
}

// distances gives each fit's RMS distance from the reference, working out those that are not yet known.
func (ref *Reference) distances(data *registry.Data, candidates []registry.Candidate, known map[*registry.Fit]float64) map[*registry.Fit]float64 {
	x, y := ref.within(data)
	fitted := make([]float64, len(y))
	distances := map[*registry.Fit]float64{}
	for _, candidate := range candidates {
		if distance, ok := known[candidate.Fit]; ok {
			distances[candidate.Fit] = distance
		} else if candidate.Fit != nil && len(y) > 0 {
			candidate.Fit.Curve.Predict(x, fitted, nil)
			distances[candidate.Fit] = floats.Distance(fitted, y, 2) / math.Sqrt(float64(len(y)))
		}
	}
	return distances
}

// WithReference returns s with a reference curve taken from a table. The curve is in the columns that have
// the names of the data's own, if the table has them all. Otherwise its first numeric columns are x and
// the next is y.
func (s Setup) WithReference(t *table.Table) (Setup, error) {
	if s.Columns.Sequence {
		return s, fmt.Errorf("%s: a sequence cannot have a reference curve", t.Name)
	}
	columns, err := s.referenceColumns(t)
	if err != nil {
		return s, err
	}
	extract, err := t.Extract(columns)
	if err != nil {
		return s, err
	}
	if len(extract.Data.X) != max(1, len(s.Columns.X)) {
		return s, fmt.Errorf("%s: the reference needs %s and then y", t.Name, prose.Count(max(1, len(s.Columns.X)), "x column"))
	}
	s.Reference = &Reference{Name: t.Name, X: slices.Clone(extract.Data.X), Y: extract.Data.Y}
	// Each file's dates count from an origin of its own.
	for j := range min(len(columns.X), len(s.Columns.X)) {
		theirs, ours := t.Columns[columns.X[j]].Axis, s.Table.Columns[s.Columns.X[j]].Axis
		if theirs != nil && ours != nil {
			s.Reference.X[j] = make([]float64, len(extract.Data.Y))
			for i, v := range extract.Data.X[j] {
				s.Reference.X[j][i] = ours.Value(theirs.Time(v))
			}
		}
	}
	return s, nil
}

func (s Setup) referenceColumns(t *table.Table) (table.Selection, error) {
	var named, numeric []int
	for _, place := range append(slices.Clone(s.Columns.X), s.Columns.Y) {
		name := s.Table.Columns[place].Name
		if at := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == name }); at >= 0 && name != fmt.Sprint("column ", place+1) {
			named = append(named, at)
		}
	}
	for i := range t.Columns {
		if t.Columns[i].Numeric() && !t.Columns[i].Index {
			numeric = append(numeric, i)
		}
	}
	switch width := len(s.Columns.X); {
	case width > 0 && len(named) > width:
		return table.Selection{X: named[:width], Y: named[width]}, nil
	case width > 1 && len(numeric) > width:
		return table.Selection{X: numeric[:width], Y: numeric[width]}, nil
	}
	return t.Select(table.Choice{})
}
