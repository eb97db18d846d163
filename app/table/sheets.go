package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/text"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/app/table/workbook"
)

// fromWorkbook reads the chosen sheet, or else the first that has a table.
func fromWorkbook(ctx context.Context, raw []byte, options Options) (*Table, error) {
	book, err := workbook.Open(ctx, raw)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var names, quoted []string
	for _, tab := range book.Tabs {
		names = append(names, tab.Name)
		quoted = append(quoted, value.Quote(tab.Name))
	}
	tabs := tabsToTry(book.Tabs, options.Sheet)
	if tabs == nil && options.Sheet != "" {
		return nil, &ChoiceError{fmt.Sprintf("it has no sheet %s; its sheets are %s", value.Quote(options.Sheet), list(quoted))}
	}

	t, err := fromTabs(ctx, book, tabs, options)
	if errors.Is(err, grid.ErrNoTable) && options.Sheet != "" {
		return nil, fmt.Errorf("sheet %s holds no table of numbers; the sheets are %s", value.Quote(tabs[0].Name), list(quoted))
	} else if err != nil {
		return nil, err
	}
	t.Sheets = names
	if len(names) > 1 && options.Sheet == "" {
		t.note("Sheet %s was read; the sheets are %s.", value.Quote(t.Sheet), list(quoted))
	}
	return t, nil
}

// tabsToTry is the sheet with the chosen name or position, or nil. With no choice it is all, the hidden last.
func tabsToTry(tabs []workbook.Tab, chosen string) []workbook.Tab {
	if chosen == "" {
		shown := slices.DeleteFunc(slices.Clone(tabs), func(tab workbook.Tab) bool { return tab.Hidden })
		hidden := slices.DeleteFunc(slices.Clone(tabs), func(tab workbook.Tab) bool { return !tab.Hidden })
		return append(shown, hidden...)
	}
	at := slices.IndexFunc(tabs, func(tab workbook.Tab) bool { return strings.EqualFold(tab.Name, chosen) })
	if position, err := strconv.Atoi(chosen); at < 0 && err == nil && position <= len(tabs) {
		at = position - 1
	}
	if at < 0 {
		return nil
	}
	return tabs[at : at+1]
}

// fromTabs reads the first of some sheets that has a substantial table, or else the one with the longest.
func fromTabs(ctx context.Context, book *workbook.Book, tabs []workbook.Tab, options Options) (*Table, error) {
	var longest *Table
	for _, tab := range tabs {
		var t *Table
		sheet, err := book.Sheet(ctx, tab)
		if err == nil {
			t, err = fromSheet(ctx, sheet, options)
		}
		if errors.Is(err, grid.ErrNoTable) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", value.Quote(tab.Name), err)
		}
		t.Sheet = tab.Name
		if t.isSubstantial() {
			return t, nil
		}
		if longest == nil || t.Len() > longest.Len() {
			longest = t
		}
	}
	if longest == nil {
		return nil, grid.ErrNoTable
	}
	return longest, nil
}

// isSubstantial tells a sheet of data from a cover sheet with a date and a few settings.
func (t *Table) isSubstantial() bool {
	numeric := len(t.columnsThat((*Column).Numeric))
	return t.Len() >= 3 && (numeric >= 2 || len(t.Columns) <= 1) || t.Len() >= 30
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
	return fromGrid(ctx, sheet, options)
}
