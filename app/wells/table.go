package wells

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table"
)

// The headings of the table that a plate gives. The response has one of the last three.
const (
	HeadingWell          = "Well"
	HeadingSeries        = "Series"
	HeadingSample        = "Sample"
	HeadingDay           = "Day"
	HeadingConcentration = "Concentration"

	headingDilution   = "Dilution"
	headingReading    = "Reading"
	headingSubtracted = "Reading less blank"
	headingNormalised = "Response"
)

// Response is the heading of the column that is fitted.
func (p Plate) Response() string {
	switch {
	case p.Normalise:
		return headingNormalised
	case p.Subtract:
		return headingSubtracted
	}
	return headingReading
}

// Column finds one of the headings in a table that came from plates. It is [table.None] in any other.
func Column(t *table.Table, heading string) int {
	if len(t.Columns) < 2 || t.Columns[0].Name != HeadingWell || t.Columns[1].Name != HeadingSeries {
		return table.None
	}
	return slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == heading })
}

// Table has a row for each well of a series or a sample. The blanks and the controls are told in its notes.
func (p Plate) Table() (*table.Table, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	source := p.Readings
	t := &table.Table{Name: source.Name, Sheet: source.Sheet, Sheets: source.Sheets, HiddenSheets: source.HiddenSheets}
	columns := columns{}
	grids := []int{p.Grid}
	if p.Grid == EveryGrid {
		grids = nil
		for grid := 1; grid < len(source.Columns); grid++ {
			grids = append(grids, grid)
		}
	} else if len(source.Columns) > 2 {
		t.Notes = []string{fmt.Sprintf("Of %d sets of readings, %q is used.", len(source.Columns)-1, source.Columns[p.Grid].Name)}
	}
	for _, grid := range grids {
		if err := p.addRows(t, columns, grid); err != nil && len(grids) > 1 {
			return nil, fmt.Errorf("%s: %w", source.Columns[grid].Name, err)
		} else if err != nil {
			return nil, err
		}
	}
	if t.Len() == 0 {
		return nil, fmt.Errorf("%s has none of the wells that are marked", source.Name)
	}
	columns.of(HeadingConcentration).Unit = p.Unit
	if p.Normalise {
		columns.of(headingNormalised).Unit = "% of control"
	}
	for _, heading := range []string{
		HeadingWell, HeadingSeries, HeadingSample, headingDilution, HeadingConcentration,
		headingReading, headingSubtracted, headingNormalised, HeadingDay,
	} {
		if c := columns[heading]; c != nil {
			t.Columns = append(t.Columns, *c)
		}
	}
	return t, nil
}

func (p Plate) addRows(t *table.Table, columns columns, grid int) error {
	readings, rows, only := &p.Readings.Columns[grid], p.Rows(), p.Names(Series)[0]
	day := fmt.Sprint("Day ", grid)
	responses, notes, err := p.allResponses(grid)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if p.Grid == EveryGrid {
			note = day + ": " + note
		}
		t.Notes = append(t.Notes, note)
	}
	hasSamples := p.Has(Sample)
	for _, w := range slices.Concat(p.Wells(Series), p.samplesInOrder()) {
		from, read := rows[w]
		if !read {
			continue
		}
		mark, row := p.Marks[w], t.Len()
		series, sample, concentration, dilution := mark.Name, "", mark.Amount, math.NaN()
		if mark.Role == Sample {
			series, sample, concentration, dilution = only, mark.Name, math.NaN(), mark.Amount
		}
		columns.label(HeadingWell, row, w.String())
		columns.label(HeadingSeries, row, series)
		if hasSamples {
			columns.label(HeadingSample, row, sample)
			columns.number(headingDilution, dilution)
		}
		columns.number(HeadingConcentration, concentration)
		columns.copy(headingReading, readings, from)
		if p.Response() != headingReading {
			columns.copy(p.Response(), responses[series], from)
		}
		if p.Grid == EveryGrid {
			columns.label(HeadingDay, row, day)
		}
		t.Lines = append(t.Lines, int32(row+1))
	}
	return nil
}

// allResponses scales a grid for each series, and says how: once, if they are all scaled alike.
func (p Plate) allResponses(grid int) (bySeries map[string]*table.Column, notes []string, _ error) {
	if !p.Subtract && !p.Normalise {
		return nil, nil, nil
	}
	bySeries = map[string]*table.Column{}
	var plain []string
	for _, series := range p.Names(Series) {
		c, told, err := p.responses(grid, series)
		if err != nil {
			return nil, nil, err
		}
		bySeries[series], plain, notes = &c, append(plain, told), append(notes, series+": "+told)
	}
	if plain = slices.Compact(plain); len(plain) == 1 {
		notes = plain
	}
	return bySeries, notes, nil
}

// samplesInOrder lists their wells down each column in turn, as they are numbered.
func (p Plate) samplesInOrder() []Well {
	wells := p.Wells(Sample)
	slices.SortStableFunc(wells, func(a, b Well) int { return a.Column - b.Column })
	return wells
}

// columns are those of a table that is being filled, by their headings.
type columns map[string]*table.Column

func (all columns) of(heading string) *table.Column {
	if all[heading] == nil {
		all[heading] = &table.Column{Name: heading, Kind: table.KindText}
	}
	return all[heading]
}

func (all columns) label(heading string, row int, text string) {
	if c := all.of(heading); text != "" {
		c.Texts.Add(row, text)
	}
}

func (all columns) number(heading string, v float64) {
	c := all.of(heading)
	c.Kind, c.Values = table.KindNumber, append(c.Values, v)
}

func (all columns) copy(heading string, source *table.Column, row int) {
	c := all.of(heading)
	all.label(heading, len(c.Values), source.Texts.At(row))
	all.number(heading, source.Values[row])
	c.Ambiguity = cmp.Or(c.Ambiguity, source.Ambiguity)
}

// Method is a sentence for a paper on how a column came from the readings of plates, or "" if it did not.
func Method(t *table.Table, column int) string {
	switch column {
	case Column(t, headingSubtracted):
		return "The mean of each plate's blanks was subtracted from its readings."
	case Column(t, headingNormalised):
		return "Each plate's readings were normalised to the means of its own controls."
	}
	return ""
}
