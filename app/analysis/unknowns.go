package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/censor"
)

// UnknownRows is the item of [Questions.XAt] that stands for the table's own rows that have a y and no x.
const UnknownRows = "rows"

// MaxUnknowns is the limit on the samples to read off one curve.
const MaxUnknowns = 10_000

// SplitUnknowns cuts a list of unknowns at its commas and line ends.
func SplitUnknowns(text string) (items []string) {
	for line := range strings.Lines(text) {
		for _, item := range quantity.Split(line, ',') {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// ReadsRows reports whether [UnknownRows] is among the unknowns.
func (q Questions) ReadsRows() bool {
	return slices.ContainsFunc(q.XAt, func(text string) bool { return strings.EqualFold(text, UnknownRows) })
}

// samples reads the unknowns. ofTable gives those that UnknownRows stands for.
func (q Questions) samples(ofTable func() ([]assay.Unknown, error)) (samples []assay.Unknown, _ error) {
	for _, text := range q.XAt {
		var more []assay.Unknown
		var err error
		if strings.EqualFold(text, UnknownRows) {
			more, err = ofTable()
		} else {
			more = make([]assay.Unknown, 1)
			more[0], err = assay.Parse(text)
		}
		if err != nil {
			return nil, err
		}
		if samples = append(samples, more...); len(samples) > MaxUnknowns {
			return nil, fmt.Errorf("there are more unknowns than the limit of %s", prose.Count(MaxUnknowns, "sample"))
		}
	}
	return samples, nil
}

// unknownRows makes a sample of each row that has a y and no x. Several y columns are its replicates. Rows are
// never averaged, since a label that they share need not mean that they are one sample, unless a plate's layout says so.
func (s Setup) unknownRows() ([]assay.Unknown, error) {
	samples, _, err := s.unknownsAndRows()
	return samples, err
}

// UnknownsRows lists the rows of the table that are read as unknowns.
func (r *Result) UnknownsRows() []int32 {
	if !r.Setup.Questions.ReadsRows() {
		return nil
	}
	_, rows, _ := r.Setup.unknownsAndRows() // there are no rows if it fails
	return convert.Each(rows, func(row int) int32 { return int32(row) })
}

// Unread are the skipped lines, less those whose x was left empty for it to be read off the curve.
func (r *Result) Unread() []table.Skip {
	s, rows := r.Setup, r.UnknownsRows()
	if rows == nil {
		return r.Skipped
	}
	read := map[int]bool{}
	for _, row := range rows {
		read[int(s.Table.Lines[row])] = s.Table.Columns[s.Columns.X[0]].Texts.At(int(row)) == ""
	}
	return slices.DeleteFunc(slices.Clone(r.Skipped), func(skip table.Skip) bool { return read[skip.Line] })
}

func (s Setup) unknownsAndRows() (samples []assay.Unknown, rows []int, _ error) {
	if len(s.Columns.X) != 1 || s.Columns.IsCounted() || table.IsFactor(&s.Table.Columns[s.Columns.X[0]]) {
		return nil, nil, errors.New("unknowns can be taken from the table only with one x column of numbers, and a y that has no totals or exposure")
	}
	x := &s.Table.Columns[s.Columns.X[0]]
	bars, err := s.errorBars()
	if err != nil {
		return nil, nil, err
	}
	var only []int32
	if s.Group != nil {
		only = s.Group.Rows
	}
	readings, events, placeOf := s.Table.YReadings(s.Columns, only), s.Table.Events(s.Columns), map[origin]int{}
	dilutions := s.dilutionColumn()
	var further []int // the rows that are replicates of earlier ones
	consider := func(row int) {
		if _, excluded := slices.BinarySearch(s.Excluded, int32(row)); excluded || !math.IsNaN(x.Values[row]) {
			return
		}
		var sample assay.Unknown
		for i, values := range readings.Values {
			if values != nil && vector.IsFinite(values[row]) {
				side := readings.Side(i, row)
				if side == censor.Measured && events != nil && events[row] == 0 {
					side = censor.Above
				}
				sample.Y, sample.Sides = append(sample.Y, values[row]), append(sample.Sides, side)
			}
		}
		if bars != nil && bars[row] > 0 && vector.IsFinite(bars[row]) {
			sample.Bar = bars[row]
		}
		if s.Joint != nil {
			sample.Group, sample.InGroup = s.Table.Columns[s.Joint.Column].Written(row), true
		}
		from := origin{row: row, group: sample.Group}
		if name := s.sampleOnPlate(row); name != "" && dilutions != table.None {
			from = origin{group: sample.Group, sample: name + "\t" + s.Table.Columns[dilutions].Written(row)}
		} else if s.Sheet != nil {
			from.row = s.Sheet.PlaceOf(row).Row
		}
		if at, begun := placeOf[from]; begun {
			samples[at].Y, samples[at].Sides = append(samples[at].Y, sample.Y...), append(samples[at].Sides, sample.Sides...)
			further = append(further, row)
		} else if sample.Y != nil && len(samples) <= MaxUnknowns {
			sample.Name, placeOf[from] = s.labelOf(row), len(samples)
			samples, rows = append(samples, sample), append(rows, row)
		}
	}
	if s.Group != nil {
		for _, row := range s.Group.Rows {
			consider(int(row))
		}
	} else {
		for row := range s.Table.Len() {
			consider(row)
		}
	}
	for i := 0; dilutions != table.None && i < len(rows); i++ {
		if samples[i].Dilution, err = assay.ParseDilution(s.Table.Columns[dilutions].Written(rows[i])); err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", s.Table.Lines[rows[i]], err)
		}
	}
	if samples == nil {
		return nil, nil, fmt.Errorf("no row of %s has a y and no %s, so there are no unknowns to read", s.Name(), x.Name)
	}
	return samples, append(rows, further...), nil
}

// dilutionColumn is the one that is headed as dilutions and is not fitted, or [table.None].
func (s Setup) dilutionColumn() int {
	for place := range s.Table.Columns {
		if c := &s.Table.Columns[place]; assay.NamesDilution(c.Name) && !c.Hidden && !slices.Contains(s.Columns.Used(), place) {
			return place
		}
	}
	return table.None
}

// errorBars has the bar of each row of the table, or is nil if there are none.
func (s Setup) errorBars() ([]float64, error) {
	if !s.Columns.Has(table.Sigma) {
		return nil, nil
	}
	bars, _, err := s.Table.ErrorBars(s.Columns, s.Columns.Y)
	return bars, err
}

// origin is the row that a sample has as the user sees it, before any replicates were stacked.
type origin struct {
	row    int
	group  string
	sample string // in place of the row, for the wells of a plate
}

// sampleOnPlate names the sample in a row, with its day, if the table came from plates. Its wells are replicates.
func (s Setup) sampleOnPlate(row int) string {
	samples, days := wells.Column(s.Table, wells.HeadingSample), wells.Column(s.Table, wells.HeadingDay)
	if samples == table.None || s.Table.Columns[samples].Written(row) == "" {
		return ""
	}
	name := s.Table.Columns[samples].Written(row)
	if days != table.None {
		name += " (" + s.Table.Columns[days].Written(row) + ")"
	}
	return name
}

// labelOf names a row by its first few words, or else by its line.
func (s Setup) labelOf(row int) string {
	const mostWords = 2
	if name := s.sampleOnPlate(row); name != "" {
		return name
	}
	var words []string
	own := s.Table
	if s.Sheet != nil {
		own = s.Sheet.Table // without the labels that stacking adds
	}
	for place := range own.Columns {
		column := &s.Table.Columns[place]
		text := column.Written(row)
		isGroup := s.Joint != nil && place == s.Joint.Column || s.Group != nil && text == s.Group.Name
		isLabel := column.Kind == table.KindText && !column.Hidden && !assay.NamesDilution(column.Name)
		if isLabel && !slices.Contains(s.Columns.AllY(), place) && text != "" && !isGroup && len(words) < mostWords {
			words = append(words, text)
		}
	}
	switch {
	case words != nil:
		return strings.Join(words, " ")
	case row < len(s.Table.Lines):
		return fmt.Sprintf("line %d", s.Table.Lines[row])
	}
	return fmt.Sprintf("row %d", row+1)
}
