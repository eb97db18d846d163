package project

import (
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/registry"
)

func recordSummary(summary registry.Summary, into *format.Fit) {
	if s := summary.Sequence; s != nil {
		contexts := convert.Each(s.Contexts, func(c registry.Counts) format.Counts { return format.Counts(c) })
		into.Sequence = &format.SequenceSummary{N: s.N, Plain: s.Plain, Contexts: contexts, Grid: s.Grid}
	}
	if s := summary.Symbols; s != nil {
		tallies := convert.Each(s.Tallies, func(t registry.Tally) format.Tally { return format.Tally(t) })
		into.Symbols = &format.SymbolsSummary{N: s.N, Alphabet: s.Alphabet, Plain: s.Plain, Contexts: s.Contexts, Tallies: tallies}
	}
	if s := summary.Sample; s != nil {
		into.Sample = &format.SampleSummary{N: s.N, P: s.P, Bits: s.Bits, Shapes: convert.Each(s.Shapes, recordShape)}
	}
	if c := summary.Curve; c != nil {
		into.Curve = &format.CurveSummary{
			N: c.N, P: c.P, Q: c.Q, Charged: c.Charged, Constant: c.Constant,
			RSS: exact.Number(c.RSS), Total: exact.Number(c.Total), Reach: exact.Number(c.Reach),
			Resolution: c.Resolution, Coordinates: c.Coordinates, Shapes: convert.Each(c.Shapes, recordShape),
		}
	}
}

func restoreSummary(record *format.Fit) (summary registry.Summary) {
	if s := record.Sequence; s != nil {
		contexts := convert.Each(s.Contexts, func(c format.Counts) registry.Counts { return registry.Counts(c) })
		summary.Sequence = &registry.SequenceSummary{N: s.N, Plain: s.Plain, Contexts: contexts, Grid: s.Grid}
	}
	if s := record.Symbols; s != nil {
		tallies := convert.Each(s.Tallies, func(t format.Tally) registry.Tally { return registry.Tally(t) })
		summary.Symbols = &registry.SymbolsSummary{N: s.N, Alphabet: s.Alphabet, Plain: s.Plain, Contexts: s.Contexts, Tallies: tallies}
	}
	if s := record.Sample; s != nil {
		summary.Sample = &registry.SampleSummary{N: s.N, P: s.P, Bits: s.Bits, Shapes: convert.Each(s.Shapes, restoreShape)}
	}
	if c := record.Curve; c != nil {
		summary.Curve = &registry.CurveSummary{
			N: c.N, P: c.P, Q: c.Q, Charged: c.Charged, Constant: c.Constant,
			RSS: float64(c.RSS), Total: float64(c.Total), Reach: float64(c.Reach),
			Resolution: c.Resolution, Coordinates: c.Coordinates, Shapes: convert.Each(c.Shapes, restoreShape),
		}
	}
	return summary
}

func recordShape(s registry.Shape) format.Shape {
	return format.Shape{Name: s.Name, Length: exact.Number(s.Length), Position: exact.Number(s.Position)}
}

func restoreShape(s format.Shape) registry.Shape {
	return registry.Shape{Name: s.Name, Length: float64(s.Length), Position: float64(s.Position)}
}
