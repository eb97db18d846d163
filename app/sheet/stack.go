package sheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/layout"
)

// The columns that a stacked table has after the sheet's own, counted from the first of them.
const (
	stackedValues = iota
	stackedHeadings
	stackedNames
)

// unnamedY is what the values of a stack are called if they have no one heading.
const unnamedY = "Value"

// Y is the column of the stacked table that has the values of the stack.
func (s Sheet) Y() int { return len(s.Table.Columns) + stackedValues }

// ByHeading is the column of the stacked table that is the same for the replicates of one heading.
func (s Sheet) ByHeading() int { return len(s.Table.Columns) + stackedHeadings }

// ByColumn is the column of the stacked table that tells each column of the stack from the others.
func (s Sheet) ByColumn() int { return len(s.Table.Columns) + stackedNames }

// Stacked is the table to fit. With no stack it is the sheet's own. Otherwise it has a row for each cell of the
// stack, so that one replicate can be left out, and columns can be groups. Every column keeps its place, though
// those of the stack are empty, and [Sheet.Y], [Sheet.ByHeading] and [Sheet.ByColumn] follow them.
func (s Sheet) Stacked() (*table.Table, error) {
	depth := len(s.Stack)
	if depth == 0 {
		return s.Table, nil
	}
	if err := s.checkSize(s.Table.Len()*depth, len(s.Table.Columns)-depth+stackedNames+1); err != nil {
		return nil, err
	}
	t := s.draft().Table
	t.Lines = repeated(t.Lines, depth)
	for i := range t.Columns {
		c := &t.Columns[i]
		if _, stacked := slices.BinarySearch(s.Stack, i); stacked {
			*c = table.Column{Name: c.Name, Kind: table.KindText}
			continue
		}
		c.Values = repeated(c.Values, depth)
		c.Texts, c.Spellings = repeatedTexts(&c.Texts, depth), repeatedTexts(&c.Spellings, depth)
	}
	headings := s.Headings(s.Stack)
	t.Columns = append(t.Columns, s.values(headings), s.labels("Heading", headings), s.labels("Column", s.names()))
	return t, nil
}

func repeated[T any](items []T, times int) (all []T) {
	for _, item := range items {
		for range times {
			all = append(all, item)
		}
	}
	return all
}

func repeatedTexts(texts *table.Texts, times int) (all table.Texts) {
	for row, text := range texts.All() {
		for i := range times {
			all.Add(row*times+i, text)
		}
	}
	return all
}

func (s Sheet) values(headings []string) table.Column {
	first := &s.Table.Columns[s.Stack[0]]
	y := table.Column{Name: unnamedY, Unit: first.Unit, Kind: table.KindNumber}
	if len(slices.Compact(slices.Clone(headings))) == 1 {
		y.Name = headings[0]
	}
	y.Values = blanks(s.Table.Len() * len(s.Stack))
	for i := range y.Values {
		at := s.PlaceOf(i)
		c := &s.Table.Columns[at.Column]
		if c.Values != nil {
			y.Values[i] = c.Values[at.Row]
		}
		if math.IsNaN(y.Values[i]) && c.Texts.At(at.Row) != "" {
			y.Texts.Add(i, c.Texts.At(at.Row))
		}
	}
	for _, column := range s.Stack {
		c := &s.Table.Columns[column]
		y.Expressions = append(y.Expressions, cmp.Or(c.Expressions...))
		y.Ambiguity = cmp.Or(y.Ambiguity, c.Ambiguity)
		if c.Unit != y.Unit {
			y.Unit = ""
		}
	}
	if cmp.Or(y.Expressions...) == "" {
		y.Expressions = nil
	}
	return y
}

func (s Sheet) labels(name string, labels []string) table.Column {
	c := table.Column{Name: name, Kind: table.KindText}
	for i := range s.Table.Len() * len(labels) {
		c.Texts.Add(i, labels[i%len(labels)])
	}
	return c
}

// names differ even where the headings do not.
func (s Sheet) names() (names []string) {
	taken := map[string]bool{}
	for _, column := range s.Stack {
		name := s.Table.Columns[column].Name
		if taken[name] {
			name += " (" + layout.Unnamed(column) + ")"
		}
		names, taken[name] = append(names, name), true
	}
	return names
}

// PlaceOf is the cell of the stack that a row of the stacked table stands for. With no stack its column is
// [table.None].
func (s Sheet) PlaceOf(row int) Place {
	if len(s.Stack) == 0 {
		return Place{row, table.None}
	}
	return Place{row / len(s.Stack), s.Stack[row%len(s.Stack)]}
}

// RowsOf is the rows of the stacked table that a cell is in: from the first, so many.
func (s Sheet) RowsOf(at Place) (first, count int) {
	depth := max(1, len(s.Stack))
	if i, stacked := slices.BinarySearch(s.Stack, at.Column); stacked {
		return at.Row*depth + i, 1
	}
	return at.Row * depth, depth
}
