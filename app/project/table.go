package project

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry/axis"
)

func recordTable(t *table.Table) format.Table {
	return format.Table{
		Name:        analysis.WithoutFolders(t.Name),
		Sheet:       t.Sheet,
		Sheets:      t.Sheets,
		Columns:     convert.Each(t.Columns, recordColumn),
		Lines:       t.Lines,
		HiddenLines: t.HiddenLines,
		Sequence:    (*format.Sequence)(t.Sequence),
		Skipped:     convert.Each(t.Skipped, func(s table.Skip) format.Skip { return format.Skip(s) }),
		Notes:       t.Notes,
		Limits:      !t.SkipsLimits && t.HasLimits(),
	}
}

func restoreTable(record *format.Table) (*table.Table, error) {
	t := &table.Table{
		Name:        record.Name,
		Sheet:       record.Sheet,
		Sheets:      record.Sheets,
		Lines:       record.Lines,
		HiddenLines: record.HiddenLines,
		Sequence:    (*table.Sequence)(record.Sequence),
		Skipped:     convert.Each(record.Skipped, func(s format.Skip) table.Skip { return table.Skip(s) }),
		Notes:       record.Notes,
	}
	for _, c := range record.Columns {
		column, err := restoreColumn(c)
		if err != nil {
			return nil, err
		}
		t.Columns = append(t.Columns, column)
	}
	t.SkipsLimits = !record.Limits && t.HasLimits()
	return t, t.Validate()
}

func recordColumn(c table.Column) format.Column {
	return format.Column{
		Name:        c.Name,
		Unit:        c.Unit,
		Aliases:     c.Aliases,
		Kind:        string(c.Kind),
		Index:       c.Index,
		Hidden:      c.Hidden,
		Expressions: c.Expressions,
		Values:      c.Values,
		Texts:       recordTexts(&c.Texts),
		Spellings:   recordTexts(&c.Spellings),
		Ambiguity:   recordAmbiguity(c.Ambiguity),
		Axis:        recordAxis(c.Axis),
	}
}

func restoreColumn(record format.Column) (table.Column, error) {
	texts, textsErr := restoreTexts(record.Texts)
	spellings, spellingsErr := restoreTexts(record.Spellings)
	return table.Column{
		Name:        record.Name,
		Unit:        record.Unit,
		Aliases:     record.Aliases,
		Kind:        table.Kind(record.Kind),
		Index:       record.Index,
		Hidden:      record.Hidden,
		Expressions: record.Expressions,
		Values:      record.Values,
		Texts:       texts,
		Spellings:   spellings,
		Ambiguity:   restoreAmbiguity(record.Ambiguity),
		Axis:        restoreAxis(record.Axis),
	}, cmp.Or(textsErr, spellingsErr)
}

func recordAxis(a *table.Axis) *format.Axis {
	if a == nil {
		return nil
	}
	zones := convert.Each(a.Zones, func(z axis.Zone) format.Zone { return format.Zone(z) })
	return &format.Axis{Unit: a.Unit, Origin: a.Origin, Clock: a.Clock, Zones: zones}
}

func restoreAxis(record *format.Axis) *table.Axis {
	if record == nil {
		return nil
	}
	zones := convert.Each(record.Zones, func(z format.Zone) axis.Zone { return axis.Zone(z) })
	return &table.Axis{Unit: record.Unit, Origin: record.Origin, Clock: record.Clock, Zones: zones}
}

func recordTexts(texts *table.Texts) (record format.Texts) {
	for row, cell := range texts.All() {
		if cell != "" {
			record.Rows = append(record.Rows, int32(row))
			record.Cells = append(record.Cells, cell)
		}
	}
	return record
}

func restoreTexts(record format.Texts) (texts table.Texts, _ error) {
	if len(record.Rows) != len(record.Cells) || !slices.IsSorted(record.Rows) {
		return texts, errors.New("a column's text cells are damaged")
	}
	for i, row := range record.Rows {
		texts.Add(int(row), record.Cells[i])
	}
	return texts, nil
}

func recordAmbiguity(a *table.AmbiguityError) *format.Ambiguity {
	if a == nil {
		return nil
	}
	record := &format.Ambiguity{Line: a.Line, Cell: a.Cell, Setting: string(a.Setting)}
	for _, r := range a.Readings {
		record.Readings = append(record.Readings, format.Reading(r))
	}
	return record
}

func restoreAmbiguity(record *format.Ambiguity) *table.AmbiguityError {
	if record == nil {
		return nil
	}
	a := &table.AmbiguityError{Line: record.Line, Cell: record.Cell, Setting: table.Setting(record.Setting)}
	for _, r := range record.Readings {
		a.Readings = append(a.Readings, table.Reading(r))
	}
	return a
}
