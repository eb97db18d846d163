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
