package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/registry/lazy"
)

var (
	// onlyReplicate is a name that does nothing but count: "2", "Y2", "Rep 2".
	onlyReplicate = lazy.Regexp(`(?i)^(?:replicate|rep|[ry])?[\s_.#-]*\d{1,2}$`)
	// endsInReplicate is "A1", "A_2", "A rep 3", "A:Y1", "A (2)" or "WT b", with the heading first.
	endsInReplicate = lazy.Regexp(
		`(?i)^(.+?)(?:(?:[\s_.:#(-]+(?:replicate|rep|[ry])?[\s_.#-]*)?\d{1,2}\)?|[\s_.-]+(?-i:[a-f]))$`)
)

// Headings says what each of some columns is a replicate of. A column with no name goes with the one before, as
// under a merged cell. If no name is then repeated, a number at the end of a name counts the replicates.
func (s Sheet) Headings(columns []int) []string {
	headings := make([]string, len(columns))
	for i, column := range columns {
		c := &s.Table.Columns[column]
		if headings[i] = c.Name; i > 0 && c.Name == layout.Unnamed(column) {
			headings[i] = headings[i-1]
		} else if c.Unit != "" && !onlyReplicate().MatchString(c.Unit) {
			headings[i] = layout.BareName(c.Name)
		}
	}
	if !slices.ContainsFunc(headings, func(name string) bool { return !onlyReplicate().MatchString(name) }) {
		return s.overCounts(columns, headings)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(headings))); len(distinct) < len(columns) {
		return headings
	}
	for i, heading := range headings {
		if parts := endsInReplicate().FindStringSubmatch(heading); parts != nil {
			headings[i] = strings.TrimSpace(parts[1])
		}
	}
	return headings
}

// overCounts finds the headings of columns whose own names only count. A new one begins where the count starts again,
// and is named by the header's line above if there is one. Names that stay the same, as doses may, are no count.
func (s Sheet) overCounts(columns []int, counts []string) []string {
	if len(slices.Compact(slices.Clone(counts))) < len(counts) {
		return counts
	}
	headings, sets := make([]string, len(columns)), 0
	for i, column := range columns {
		if counts[i] != counts[0] {
			headings[i] = headings[i-1]
			continue
		}
		sets++
		unnamed := fmt.Sprint("Set ", sets)
		if !slices.Contains(counts[1:], counts[0]) {
			unnamed = unnamedY
		}
		headings[i] = cmp.Or(cmp.Or(s.Table.Columns[column].Aliases...), unnamed)
	}
	return headings
}

// Replicates lists the columns from y on that look like replicates, or returns nil unless y is one of them.
func (s Sheet) Replicates(chosen table.Selection) (replicates []int) {
	if len(chosen.X) != 1 || chosen.Sequence || chosen.Has(table.Sigma) || len(chosen.Replicates) > 0 {
		return nil
	}
	if pair := s.Headings([]int{chosen.X[0], chosen.Y}); pair[0] == pair[1] { // x1 and x2, or no names at all
		return nil
	}
	var columns []int
	for column := chosen.Y; column < len(s.Table.Columns); column++ {
		if s.Table.Columns[column].Kind == table.KindNumber && column != chosen.X[0] {
			columns = append(columns, column)
		}
	}
	headings, count := s.Headings(columns), map[string]int{}
	for _, heading := range headings {
		count[heading]++
	}
	for i, column := range columns {
		if count[headings[i]] > 1 {
			replicates = append(replicates, column)
		}
	}
	if !slices.Contains(replicates, chosen.Y) {
		return nil
	}
	return replicates
}
