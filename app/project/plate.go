package project

import (
	"errors"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/saved"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
)

func recordPlate(p *wells.Plate, placeOf func(*table.Table) int) *format.Plate {
	if p == nil {
		return nil
	}
	record := &format.Plate{Readings: placeOf(p.Readings), Grid: p.Grid, Unit: p.Unit, Subtract: p.Subtract, Normalise: p.Normalise}
	for _, w := range p.Wells(wells.Roles()...) {
		mark := p.Marks[w]
		record.Wells = append(record.Wells, format.Well{Well: w.String(), Role: string(mark.Role), Name: mark.Name, Amount: mark.Amount})
	}
	return record
}

func restorePlate(record *format.Plate, tables []*table.Table) (*wells.Plate, error) {
	if record.Readings < 0 || record.Readings >= len(tables) {
		return nil, errors.New("it names a table that it does not have")
	}
	p := &wells.Plate{Readings: tables[record.Readings], Grid: record.Grid, Subtract: record.Subtract, Normalise: record.Normalise}
	p.Layout = wells.Layout{Marks: map[wells.Well]wells.Mark{}, Unit: record.Unit}
	for _, w := range record.Wells {
		well, err := wells.ParseWell(w.Well)
		if err != nil || !slices.Contains(wells.Roles(), wells.Role(w.Role)) {
			return nil, saved.UnknownPart("the well " + strconv.Quote(w.Well+", "+w.Role))
		}
		p.Marks[well] = wells.Mark{Role: wells.Role(w.Role), Name: w.Name, Amount: w.Amount}
	}
	return p, p.Validate()
}
