package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/text"
	"github.com/pithfit/pith/app/table/value"
)

// tab is one of the parts of a source that each hold a table: a sheet, a data table of Prism's, or a spectrum.
type tab struct {
	name   string
	hidden bool
	read   func() (*Table, error)
}

// fromTabs reads the chosen sheet, or else the first that has a table.
func fromTabs(all []tab, options Options) (*Table, error) {
	var names []string
	for _, tab := range all {
		names = append(names, tab.name)
	}
	quoted := quoteAll(names)
	tabs := tabsToTry(all, options.Sheet)
	if tabs == nil && options.Sheet != "" {
		return nil, &ChoiceError{fmt.Sprintf("it has no sheet %s; its sheets are %s", value.Quote(options.Sheet), list(quoted))}
	}

	t, err := bestOf(tabs, options.Wanted)
	if errors.Is(err, grid.ErrNoTable) && options.Sheet != "" {
		return nil, fmt.Errorf("sheet %s holds no table of numbers; the sheets are %s", value.Quote(tabs[0].name), list(quoted))
	} else if err != nil {
		return nil, err
	}
	t.Sheets = names
	for _, tab := range all {
		if tab.hidden && tab.name != t.Sheet {
			t.HiddenSheets = append(t.HiddenSheets, tab.name)
		}
	}
	shown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(t.HiddenSheets, name) })
	if len(shown) > 1 && options.Sheet == "" {
		t.note("Sheet %s was read; the sheets are %s.", value.Quote(t.Sheet), list(quoteAll(shown)))
	}
	return t, nil
}

// tabsToTry is the sheet with the chosen name or position, or nil. With no choice it is all, the hidden last.
func tabsToTry(tabs []tab, chosen string) []tab {
	if chosen == "" {
		shown := slices.DeleteFunc(slices.Clone(tabs), func(t tab) bool { return t.hidden })
		hidden := slices.DeleteFunc(slices.Clone(tabs), func(t tab) bool { return !t.hidden })
		return append(shown, hidden...)
	}
	at := slices.IndexFunc(tabs, func(t tab) bool { return strings.EqualFold(t.name, chosen) })
	if position, err := strconv.Atoi(chosen); at < 0 && err == nil && position <= len(tabs) {
		at = position - 1
	}
	if at < 0 {
		return nil
	}
	return tabs[at : at+1]
}

// bestOf reads the first of some sheets that has the wanted headings, if there are any, and a substantial table.
// Failing that, it reads the longest.
func bestOf(tabs []tab, wanted Choice) (*Table, error) {
	var best *Table
	for _, tab := range tabs {
		t, err := tab.read()
		if errors.Is(err, grid.ErrNoTable) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", value.Quote(tab.name), err)
		}
		t.Sheet = tab.name
		if t.isSubstantial() && t.lacks(wanted) == nil {
			return t, nil
		}
		if best == nil || t.suitsBetter(best, wanted) {
			best = t
		}
	}
	if best == nil {
		return nil, grid.ErrNoTable
	}
	return best, nil
}

func (t *Table) suitsBetter(earlier *Table, wanted Choice) bool {
	if has, had := t.lacks(wanted) == nil, earlier.lacks(wanted) == nil; has != had {
		return has
	}
	return !earlier.isSubstantial() && (t.isSubstantial() || t.Len() > earlier.Len())
}

// isSubstantial tells a sheet of data from a cover sheet with a date and a few settings.
func (t *Table) isSubstantial() bool {
	numeric := len(t.columnsThat((*Column).Numeric))
	return t.IsPlate || t.Len() >= 3 && (numeric >= 2 || len(t.Columns) <= 1) || t.Len() >= 30
}

func fromSheet(ctx context.Context, sheet *grid.Sheet, options Options) (*Table, error) {
	if t, err := fromString(sheet.Lines()); t != nil || err != nil {
		return t, err
	}
	if sheet.IsNarrow() { // a spreadsheet that opens a text file with the wrong separator leaves its lines whole
		if lines := strings.Join(slices.Collect(sheet.Lines()), "\n") + "\n"; text.IsDivisible(lines) {
			return fromText(ctx, lines, options)
		}
	}
	if sheet.Measure() != nil {
		return fromWords(ctx, sheet.Lines())
	}
	found, err := pickTable(ctx, sheet, options)
	if err != nil {
		return nil, err
	}
	lines, columns := hiddenIn(sheet, found)
	for _, column := range columns {
		if int(column) <= len(found.Columns) {
			found.Columns[column-1].Hidden = true
		}
	}
	t := fromLayout(found, options)
	t.noteHidden(lines)
	return t, nil
}

// hiddenIn lists the lines and the columns of a table, from 1, that its sheet does not show.
func hiddenIn(sheet *grid.Sheet, found *layout.Table) (lines, columns []int32) {
	if found.Plates || found.Wells {
		return nil, nil
	}
	if found.Across == nil {
		return sheet.HiddenRows, sheet.HiddenColumns
	}
	for i, line := range found.Across {
		if _, isHidden := slices.BinarySearch(sheet.HiddenRows, line); isHidden {
			columns = append(columns, int32(i+1))
		}
	}
	return sheet.HiddenColumns, columns
}

// rowsAmong keeps those of some lines that are rows of the table.
func (t *Table) rowsAmong(lines []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(lines), func(line int32) bool {
		_, isRow := slices.BinarySearch(t.Lines, line)
		return !isRow
	})
}

func (t *Table) noteHidden(lines []int32) {
	lines = t.rowsAmong(lines)
	t.HiddenLines = lines
	if len(lines) == 1 {
		t.note("Line %d is hidden in the sheet, and is included.", lines[0])
	} else if len(lines) > 1 {
		t.note("%d rows that are hidden or filtered out in the sheet are included, from line %d to line %d.",
			len(lines), lines[0], lines[len(lines)-1])
	}
}
