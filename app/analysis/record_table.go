package analysis

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/app/table"
)

func recordTable(t *table.Table) *format.Table {
	record := &format.Table{
		Name:    withoutFolder(t.Name),
		Sheet:   t.Sheet,
		Sheets:  t.Sheets,
		Lines:   t.Lines,
		Skipped: convert.Each(t.Skipped, recordSkip),
		Notes:   t.Notes,
	}
	for i := range t.Columns {
		record.Columns = append(record.Columns, recordColumn(&t.Columns[i]))
	}
	if s := t.Sequence; s != nil {
		record.Sequence = &format.Sequence{Bits: s.Bits, Symbols: s.Symbols}
	}
	return record
}

func restoreTable(record *format.Table) (*table.Table, error) {
	if record == nil {
		return nil, errors.New("it has no table")
	}
	t := &table.Table{
		Name:    record.Name,
		Sheet:   record.Sheet,
		Sheets:  record.Sheets,
		Lines:   record.Lines,
		Skipped: convert.Each(record.Skipped, restoreSkip),
		Notes:   record.Notes,
	}
	for _, c := range record.Columns {
		column, err := restoreColumn(c)
		if err != nil {
			return nil, err
		}
		t.Columns = append(t.Columns, column)
	}
	if s := record.Sequence; s != nil {
		t.Sequence = &table.Sequence{Bits: s.Bits, Symbols: s.Symbols}
	}
	return t, t.Validate()
}

func recordSkip(s table.Skip) format.Skip  { return format.Skip{Line: s.Line, Reason: s.Reason} }
func restoreSkip(s format.Skip) table.Skip { return table.Skip{Line: s.Line, Reason: s.Reason} }

func recordColumn(c *table.Column) format.Column {
	record := format.Column{
		Name:      c.Name,
		Unit:      c.Unit,
		Aliases:   c.Aliases,
		Kind:      string(c.Kind),
		Index:     c.Index,
		Hidden:    c.Hidden,
		Values:    exact.Numbers(c.Values),
		Texts:     recordTexts(&c.Texts),
		Spellings: recordTexts(&c.Spellings),
		Ambiguity: recordAmbiguity(c.Ambiguity),
	}
	if a := c.Axis; a != nil {
		record.Axis = &format.Axis{Unit: a.Unit, Origin: a.Origin, Clock: a.Clock}
	}
	return record
}

func restoreColumn(record format.Column) (table.Column, error) {
	texts, textsErr := restoreTexts(record.Texts)
	spellings, spellingsErr := restoreTexts(record.Spellings)
	c := table.Column{
		Name:      record.Name,
		Unit:      record.Unit,
		Aliases:   record.Aliases,
		Kind:      table.Kind(record.Kind),
		Index:     record.Index,
		Hidden:    record.Hidden,
		Values:    []float64(record.Values),
		Texts:     texts,
		Spellings: spellings,
		Ambiguity: restoreAmbiguity(record.Ambiguity),
	}
	if a := record.Axis; a != nil {
		c.Axis = &table.Axis{Unit: a.Unit, Origin: a.Origin, Clock: a.Clock}
	}
	return c, cmp.Or(textsErr, spellingsErr)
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
		record.Readings = append(record.Readings, format.Reading{Value: r.Value, Meaning: r.Meaning})
	}
	return record
}

func restoreAmbiguity(record *format.Ambiguity) *table.AmbiguityError {
	if record == nil {
		return nil
	}
	a := &table.AmbiguityError{Line: record.Line, Cell: record.Cell, Setting: table.Setting(record.Setting)}
	for _, r := range record.Readings {
		a.Readings = append(a.Readings, table.Reading{Value: r.Value, Meaning: r.Meaning})
	}
	return a
}

func recordOptions(o table.Options) format.Options {
	return format.Options{
		Sheet:     o.Sheet,
		Missing:   o.Missing,
		Decimal:   string(o.Decimal),
		DateOrder: string(o.DateOrder),
	}
}

func restoreOptions(o format.Options) table.Options {
	return table.Options{
		Sheet:     o.Sheet,
		Missing:   o.Missing,
		Decimal:   table.Decimal(o.Decimal),
		DateOrder: table.DateOrder(o.DateOrder),
	}
}

func recordSelection(s table.Selection) format.Selection {
	var outOf *int
	if s.Has(table.OutOf) {
		outOf = new(s.Place(table.OutOf))
	}
	return format.Selection{
		Sigma:      s.Place(table.Sigma),
		OutOf:      outOf,
		X:          s.X,
		Y:          s.Y,
		Replicates: s.Replicates,
		Sequence:   s.Sequence,
		Guess:      s.Guess,
	}
}

func restoreSelection(s format.Selection) table.Selection {
	var roles table.Selection
	if s.OutOf != nil {
		roles = roles.With(table.OutOf, *s.OutOf)
	}
	return table.Selection{
		Roles:      roles.With(table.Sigma, s.Sigma).Roles,
		X:          s.X,
		Y:          s.Y,
		Replicates: s.Replicates,
		Sequence:   s.Sequence,
		Guess:      s.Guess,
	}
}
