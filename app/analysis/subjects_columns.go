package analysis

import (
	"maps"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
)

// labelColumns lists the spare columns whose labels could be subjects, and those whose two labels could be groups.
func (r *Result) labelColumns() (subjects, splits []int) {
	const mostTried = 4
	t := r.Setup.Table
	if y := r.Setup.Columns.Y; len(r.Setup.Columns.Replicates) > 1 && !r.Setup.Columns.Series && population.Check(r.withSubjects(r.Setup, y).Data) == nil {
		subjects = append(subjects, y)
	}
	for _, column := range t.SpareLabels(r.Setup.Columns) {
		rows := r.withSubjects(r.Setup, column)
		if rows == nil || r.Setup.Joint != nil && r.Setup.Joint.Column == column {
			continue
		}
		labels, c := rows.Data.Roles[population.Role], &t.Columns[column]
		layout := layoutOf(r.Data.Predictors(), labels)
		isNamed := c.Kind != table.KindNumber || table.NamesSubjects(c)
		switch {
		case isSparse(labels):
		case layout.followsX || table.NamesSeasons(c) && !layout.crossed && !layout.inBlocks:
		case len(labels.Labels) == 2 && r.Setup.Joint == nil && (isNamed || layout.crossed):
			splits = append(splits, column)
		case len(labels.Labels) == 2 && !table.NamesSubjects(c): // two genotypes are no sample of genotypes
		case (isNamed || layout.crossed || layout.inBlocks) && population.Check(rows.Data) == nil:
			subjects = append(subjects, column)
		}
	}
	// Of two columns that part the rows alike, as a patient's number and weight do, the first is taken.
	rank := func(column int) int {
		return slices.Index([]bool{table.NamesSubjects(&t.Columns[column]), t.Columns[column].Kind == table.KindText, true}, true)
	}
	slices.SortStableFunc(subjects, func(a, b int) int { return rank(a) - rank(b) })
	return subjects[:min(len(subjects), mostTried)], splits[:min(len(splits), mostTried)]
}

// labels gives each row its label in a column or, for the first column of y, the heading of the y that it came from.
func (r *Rows) labels(s Setup, column int) (registry.Column, bool) {
	if column != s.Columns.Y {
		return s.Table.LabelsAt(column, r.Data.Len(), r.TableRow, min(population.MostSubjects, r.Data.Len()/2))
	}
	labels := registry.Column{Name: "the columns of y"}
	for _, y := range s.Columns.AllY() {
		labels.Labels = append(labels.Labels, s.Table.Columns[y].Name)
	}
	for i := range int32(r.Data.Len()) {
		labels.Values = append(labels.Values, float64(r.extract.Replicate(int(r.extractRow(i)))))
	}
	return labels, true
}

// isSparse tells labels with gaps that are too few without them, or that most rows lack, as they do remarks.
func isSparse(labels registry.Column) bool {
	gap := slices.Index(labels.Labels, table.Unlabelled)
	gaps := floats.Count(func(label float64) bool { return label == float64(gap) }, labels.Values)
	return gap >= 0 && (len(labels.Labels) <= 3 || 2*gaps > len(labels.Values))
}

// labelLayout is how some labels lie among the rows.
type labelLayout struct {
	followsX bool // they are every x by another name
	crossed  bool // most rows have an x at which most of the labels were measured
	inBlocks bool // the rows of each stand together
}

func layoutOf(x [][]float64, labels registry.Column) labelLayout {
	n, count := len(labels.Values), len(labels.Labels)
	layout := labelLayout{inBlocks: len(slices.Compact(slices.Clone(labels.Values))) == count}
	layout.followsX = !slices.ContainsFunc(x, func(column []float64) bool { return !follows(labels, column) })
	measured := map[float64]map[float64]int{} // the rows of each label, at each x
	for i, label := range labels.Values {
		if measured[x[0][i]] == nil && len(measured) > n/2 {
			return layout
		} else if measured[x[0][i]] == nil {
			measured[x[0][i]] = map[float64]int{}
		}
		measured[x[0][i]][label]++
	}
	shared := 0
	for _, at := range measured {
		for rows := range maps.Values(at) {
			if 4*len(at) >= 3*count {
				shared += rows
			}
		}
	}
	layout.crossed = 4*shared >= 3*n
	return layout
}

// follows reports whether labels account for most of the variance of x, and x tells most of them apart. Several
// animals at each dose do the first alone.
func follows(labels registry.Column, x []float64) bool {
	count := len(labels.Labels)
	means, sizes := make([]float64, count), make([]float64, count)
	lows, highs := slices.Repeat([]float64{math.Inf(1)}, count), slices.Repeat([]float64{math.Inf(-1)}, count)
	for i, value := range labels.Values {
		label := int(value)
		sizes[label]++
		means[label] += (x[i] - means[label]) / sizes[label]
		lows[label], highs[label] = min(lows[label], x[i]), max(highs[label], x[i])
	}
	slices.Sort(lows)
	slices.Sort(highs)
	isAlone := func(mean float64) bool { // within the range of no other label
		begun := sort.Search(count, func(i int) bool { return lows[i] > mean })
		return begun-sort.SearchFloat64s(highs, mean) <= 1
	}
	return stat.PopVariance(means, sizes) > stat.PopVariance(x, nil)/2 && 2*floats.Count(isAlone, means) >= count
}
