package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry"
)

// RowNumber is the name of x when it is not a column.
const RowNumber = "row"

// Extract is the data in a selection of columns.
type Extract struct {
	Data    *registry.Data // valid; it may share memory with the table
	Skipped []Skip         // the lines left out, in order

	rows []int32 // nil if every row is used
}

// Row is the row of the table that row i of the data came from.
func (e *Extract) Row(i int) int {
	if e.rows == nil {
		return i
	}
	return int(e.rows[i])
}

// Extract gathers the rows that have a value in every selected column, and lists the others.
// The error is an [AmbiguityError] if one of the columns can be read two ways.
func (t *Table) Extract(s Selection) (*Extract, error) {
	return t.ExtractRows(s, nil)
}

// ExtractRows is Extract on some rows, in ascending order, such as a [Group]'s. Nil means all.
func (t *Table) ExtractRows(s Selection, rows []int32) (*Extract, error) {
	e, err := t.extract(s, rows)
	if err == nil {
		err = e.Data.Validate()
		if err != nil && len(e.Skipped) > 0 {
			err = fmt.Errorf("%w (%d skipped; on line %d, %s)", err, len(e.Skipped), e.Skipped[0].Line, e.Skipped[0].Reason)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return e, nil
}

func (t *Table) extract(s Selection, rows []int32) (*Extract, error) {
	if t.Sequence != nil {
		return &Extract{Data: registry.NewSequence(t.Sequence.Bits, t.Sequence.Symbols), Skipped: t.Skipped}, nil
	}
	used, err := t.columnsOf(s)
	if err != nil {
		return nil, err
	}
	y := &t.Columns[s.Y]
	e := &Extract{Data: &registry.Data{YName: y.Name}}
	if s.Sequence {
		if e.Data.Alphabet = y.Symbols(); e.Data.Alphabet == nil {
			return nil, fmt.Errorf("%s does not hold just two symbols", value.Quote(y.Name))
		}
		bits := *y
		bits.Values = y.Codes(e.Data.Alphabet, t.Len())
		y, used = &bits, []*Column{&bits}
	}
	e.rows, e.Skipped = t.complete(used, rows)
	d := e.Data
	d.Lines, d.Y = pick(t.Lines, e.rows), pick(y.Values, e.rows)
	if s.Sequence {
		d.Bits = make([]byte, len(d.Y))
		for i, v := range d.Y {
			d.Bits[i] = byte(v)
		}
		d.Y = nil
		return e, nil
	}
	for _, x := range s.X {
		d.X, d.XNames = append(d.X, pick(t.Columns[x].Values, e.rows)), append(d.XNames, t.Columns[x].Name)
	}
	if len(s.X) == 0 {
		d.X, d.XNames = [][]float64{make([]float64, len(d.Y))}, []string{RowNumber}
		for i := range d.Y {
			d.X[0][i] = float64(e.Row(i) + 1)
			if rows != nil {
				place, _ := slices.BinarySearch(rows, e.rows[i])
				d.X[0][i] = float64(place + 1)
			}
		}
	}
	if s.Sigma != None {
		d.Sigma = pick(t.Columns[s.Sigma].Values, e.rows)
	}
	return e, nil
}

// columnsOf returns the selected columns, or the reason why one cannot be used.
func (t *Table) columnsOf(s Selection) ([]*Column, error) {
	places := append(slices.Clone(s.X), s.Y)
	if s.Sigma != None {
		places = append(places, s.Sigma)
	}
	var used []*Column
	for _, place := range places {
		if place < 0 || place >= len(t.Columns) {
			return nil, &ChoiceError{fmt.Sprintf("there is no column %d", place+1)}
		}
		c := &t.Columns[place]
		if c.Ambiguity != nil {
			return nil, c.Ambiguity
		}
		if c.Values == nil && !s.Sequence {
			var names []string
			for _, i := range t.columnsThat((*Column).Numeric) {
				names = append(names, value.Quote(t.Columns[i].Name))
			}
			return nil, fmt.Errorf("%s holds no numbers; the columns that do are %s", value.Quote(c.Name), cmp.Or(list(names), "none"))
		}
		used = append(used, c)
	}
	return used, nil
}

// complete splits rows into those with a value in every column and the rest. Nil stands for all rows.
func (t *Table) complete(columns []*Column, rows []int32) (kept []int32, skipped []Skip) {
	count := len(rows)
	if rows == nil {
		count, skipped = t.Len(), slices.Clone(t.Skipped)
		if !slices.ContainsFunc(columns, func(c *Column) bool { return slices.ContainsFunc(c.Values, math.IsNaN) }) {
			return nil, skipped
		}
	}
	type gap struct {
		column int
		text   string
	}
	reasons := map[gap]string{}
	kept = make([]int32, 0, count)
	for row := range count {
		if rows != nil {
			row = int(rows[row])
		}
		at := slices.IndexFunc(columns, func(c *Column) bool { return math.IsNaN(c.Values[row]) })
		if at < 0 {
			kept = append(kept, int32(row))
			continue
		}
		key := gap{at, columns[at].Texts.At(row)}
		if _, ok := reasons[key]; !ok {
			reasons[key] = value.Shorten(columns[at].Name) + " is empty"
			if key.text != "" {
				reasons[key] = value.Shorten(columns[at].Name) + " is " + value.Quote(key.text)
			}
		}
		skipped = append(skipped, Skip{Line: int(t.Lines[row]), Reason: reasons[key]})
	}
	slices.SortStableFunc(skipped, func(a, b Skip) int { return cmp.Compare(a.Line, b.Line) })
	return kept, skipped
}

func pick[T any](all []T, rows []int32) []T {
	if rows == nil {
		return all
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = all[row]
	}
	return picked
}

// Group is the rows that have the same cell in some column.
type Group struct {
	Name string // the cell; "" for the rows where it is empty
	Rows []int32
}

// Groups splits the rows by their cell in a column, in order of first appearance.
func (t *Table) Groups(column int) []Group {
	var groups []Group
	place := map[string]int{}
	for row := range t.Lines {
		name := t.Columns[column].Cell(row)
		at, seen := place[name]
		if !seen {
			at, place[name] = len(groups), len(groups)
			groups = append(groups, Group{Name: name})
		}
		groups[at].Rows = append(groups[at].Rows, int32(row))
	}
	return groups
}
