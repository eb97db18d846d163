package analysis

import (
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/models/discover"
)

func recordFindings(f *Findings) *format.Findings {
	if f == nil {
		return nil
	}
	record := &format.Findings{XNames: f.XNames, YName: f.YName, Tried: f.Tried, Stopped: f.Stopped}
	record.Formulas = convert.Each(f.Formulas, func(found discover.Found) format.Found {
		return format.Found{Formula: found.Formula, Start: found.Start, Bits: exact.Number(found.Bits)}
	})
	return record
}

func restoreFindings(record *format.Findings) *Findings {
	if record == nil {
		return nil
	}
	f := &Findings{XNames: record.XNames, YName: record.YName, Tried: record.Tried, Stopped: record.Stopped}
	f.Formulas = convert.Each(record.Formulas, func(found format.Found) discover.Found {
		return discover.Found{Formula: found.Formula, Start: found.Start, Bits: float64(found.Bits)}
	})
	return f
}
