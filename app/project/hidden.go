package project

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/layout"
)

// withoutHidden is a table less what its workbook hides and some analyses do not use, such as patients' names.
// Every row and column keeps its place.
func withoutHidden(source *table.Table, results []*analysis.Result) *table.Table {
	t := *source
	t.Sheets = slices.DeleteFunc(slices.Clone(t.Sheets), func(name string) bool { return slices.Contains(t.HiddenSheets, name) })
	t.Columns = slices.Clone(t.Columns)
	used, idle := usedColumns(source, results), idleRows(source, results)
	emptied := false
	for i := range t.Columns {
		c := &t.Columns[i]
		switch {
		case slices.Contains(used, i):
		case c.Hidden:
			emptied = emptied || c.HasValue() || c.Texts.Len() > 0
			*c = table.Column{Name: layout.Unnamed(i), Kind: table.KindText, Hidden: true}
		case len(idle) > 0:
			emptied = emptyCells(c, idle) || emptied
		}
	}
	if emptied {
		t.Notes = append(slices.Clip(t.Notes), "Cells that the workbook hides, and that were not used, were not saved.")
	}
	return &t
}

func usedColumns(t *table.Table, results []*analysis.Result) (used []int) {
	for _, r := range results {
		s := r.Setup
		used = append(used, s.Columns.Used()...)
		if s.Joint != nil {
			used = append(used, s.Joint.Column)
		}
		if s.View != nil {
			used = append(used, s.View.GroupBy-1)
		}
		if s.Sheet != nil {
			used = append(used, s.Sheet.Stack...)
			for _, formula := range s.Sheet.Formulas {
				used = append(used, s.Sheet.Table.Sources(formula)...)
			}
		}
	}
	for i := range t.Columns {
		for _, expression := range t.Columns[i].Expressions {
			used = append(used, t.Sources(expression)...)
		}
	}
	return used
}

// idleRows is the hidden rows that are neither fitted, nor plotted as left out, nor read as unknowns.
func idleRows(t *table.Table, results []*analysis.Result) map[int]bool {
	if len(t.HiddenLines) == 0 {
		return nil
	}
	inUse := map[int32]bool{}
	for _, r := range results {
		if r.Rows == nil { // any row of a draft may yet be fitted
			return nil
		}
		lines := r.Setup.Table.Lines
		for _, line := range r.Data.Lines {
			inUse[line] = true
		}
		for _, row := range slices.Concat(r.Omitted.Rows, r.UnknownsRows()) {
			inUse[lines[row]] = true
		}
	}
	idle := map[int]bool{}
	for row, line := range t.Lines {
		if _, isHidden := slices.BinarySearch(t.HiddenLines, line); isHidden && !inUse[line] {
			idle[row] = true
		}
	}
	return idle
}

// emptyCells reports whether any of the cells held something.
func emptyCells(c *table.Column, rows map[int]bool) (held bool) {
	c.Values = slices.Clone(c.Values)
	for row := range rows {
		held = held || c.Cell(row) != ""
		if c.Values != nil {
			c.Values[row] = math.NaN()
		}
	}
	for _, texts := range []*table.Texts{&c.Texts, &c.Spellings} {
		var kept table.Texts
		for row, text := range texts.All() {
			if !rows[row] {
				kept.Add(row, text)
			}
		}
		*texts = kept
	}
	return held
}
