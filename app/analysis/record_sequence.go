package analysis

import (
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/registry"
)

func recordSequenceSummary(s *registry.SequenceSummary) *format.SequenceSummary {
	if s == nil {
		return nil
	}
	record := &format.SequenceSummary{N: s.N, Plain: s.Plain, Grid: s.Grid}
	for _, c := range s.Contexts {
		record.Contexts = append(record.Contexts, format.Counts{N: c.N, Ones: c.Ones})
	}
	return record
}

func restoreSequenceSummary(record *format.SequenceSummary) *registry.SequenceSummary {
	if record == nil {
		return nil
	}
	s := &registry.SequenceSummary{N: record.N, Plain: record.Plain, Grid: record.Grid}
	for _, c := range record.Contexts {
		s.Contexts = append(s.Contexts, registry.Counts{N: c.N, Ones: c.Ones})
	}
	return s
}

func recordSymbolsSummary(s *registry.SymbolsSummary) *format.SymbolsSummary {
	if s == nil {
		return nil
	}
	record := &format.SymbolsSummary{N: s.N, Alphabet: s.Alphabet, Plain: s.Plain, Contexts: s.Contexts}
	for _, t := range s.Tallies {
		record.Tallies = append(record.Tallies, format.Tally{Context: t.Context, Counts: t.Counts})
	}
	return record
}

func restoreSymbolsSummary(record *format.SymbolsSummary) *registry.SymbolsSummary {
	if record == nil {
		return nil
	}
	s := &registry.SymbolsSummary{N: record.N, Alphabet: record.Alphabet, Plain: record.Plain, Contexts: record.Contexts}
	for _, t := range record.Tallies {
		s.Tallies = append(s.Tallies, registry.Tally{Context: t.Context, Counts: t.Counts})
	}
	return s
}
