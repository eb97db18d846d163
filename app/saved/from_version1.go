package saved

import (
	v1 "github.com/pithfit/pith/app/saved/version1"
	v2 "github.com/pithfit/pith/app/saved/version2"
)

// fromVersion1 is the step from version 1 to version 2. It copies, and works nothing out anew. Every field
// is named, so that one which version 2 adds is left at its zero value unless it is set here.
func fromVersion1(old *v1.Analysis) *v2.Analysis {
	analysis := &v2.Analysis{
		Table: tableFrom1(old.Table),
		Options: v2.Options{
			Sheet:     old.Options.Sheet,
			Missing:   old.Options.Missing,
			Decimal:   old.Options.Decimal,
			DateOrder: old.Options.DateOrder,
		},
		Columns: v2.Selection{
			X:        old.Columns.X,
			Y:        old.Columns.Y,
			Sigma:    old.Columns.Sigma,
			Sequence: old.Columns.Sequence,
		},
		Excluded: old.Excluded,
		XRange:   old.XRange,
		Choice: v2.Choice{
			Models:        old.Choice.Models,
			OnlyModels:    old.Choice.OnlyModels,
			Off:           old.Choice.Off,
			HighestDegree: old.Choice.HighestDegree,
		},
		Packs: each(old.Packs, infoFrom1),
		Score: old.Score,
		// Version 1 knew only constant noise. A change to the analysis keeps to it, until the user chooses again.
		Noise:       "constant",
		NoiseChoice: v2.NoiseChoice{ID: "constant", Named: true},
		Candidates:  each(old.Candidates, candidateFrom1),
		Pending:     old.Pending,
	}
	if group := old.Group; group != nil {
		analysis.Group = &v2.Group{Name: group.Name, Rows: group.Rows}
	}
	if ref := old.Reference; ref != nil {
		analysis.Reference = &v2.Reference{Name: ref.Name, X: ref.X, Y: ref.Y}
	}
	return analysis
}

func tableFrom1(old *v1.Table) *v2.Table {
	if old == nil {
		return nil
	}
	table := &v2.Table{
		Name:    old.Name,
		Sheet:   old.Sheet,
		Sheets:  old.Sheets,
		Columns: each(old.Columns, columnFrom1),
		Lines:   old.Lines,
		Skipped: each(old.Skipped, func(s v1.Skip) v2.Skip { return v2.Skip{Line: s.Line, Reason: s.Reason} }),
		Notes:   old.Notes,
	}
	if s := old.Sequence; s != nil {
		table.Sequence = &v2.Sequence{Bits: s.Bits, Symbols: s.Symbols[:]}
	}
	return table
}

func columnFrom1(old v1.Column) v2.Column {
	column := v2.Column{
		Name:    old.Name,
		Unit:    old.Unit,
		Aliases: old.Aliases,
		Kind:    old.Kind,
		Index:   old.Index,
		Values:  old.Values,
		Texts:   v2.Texts{Rows: old.Texts.Rows, Cells: old.Texts.Cells},
	}
	if a := old.Axis; a != nil {
		column.Axis = &v2.Axis{Unit: a.Unit, Origin: a.Origin, Clock: a.Clock}
	}
	if a := old.Ambiguity; a != nil {
		readings := each(a.Readings, func(r v1.Reading) v2.Reading {
			return v2.Reading{Value: r.Value, Meaning: r.Meaning}
		})
		column.Ambiguity = &v2.Ambiguity{Line: a.Line, Cell: a.Cell, Setting: a.Setting, Readings: readings}
	}
	return column
}

func infoFrom1(old v1.Info) v2.Info {
	return v2.Info{
		ID:       old.ID,
		Name:     old.Name,
		Kind:     old.Kind,
		Family:   old.Family,
		Formula:  old.Formula,
		About:    old.About,
		Aliases:  old.Aliases,
		Meanings: old.Meanings,
	}
}

func candidateFrom1(old v1.Candidate) v2.Candidate {
	candidate := v2.Candidate{
		Info:     infoFrom1(old.Info),
		Fit:      fitFrom1(old.Fit),
		Reason:   old.Reason,
		Scores:   map[string]v2.Score{},
		Unscored: old.Unscored,
	}
	for code, score := range old.Scores {
		candidate.Scores[code] = v2.Score{
			Bits:       score.Bits,
			Data:       score.Data,
			Parameters: score.Parameters,
			Terms:      each(score.Terms, func(t v1.Term) v2.Term { return v2.Term{Name: t.Name, Bits: t.Bits} }),
			Note:       score.Note,
		}
	}
	return candidate
}

func fitFrom1(old *v1.Fit) *v2.Fit {
	if old == nil {
		return nil
	}
	return &v2.Fit{
		Formula: old.Formula,
		Parameters: each(old.Parameters, func(p v1.Parameter) v2.Parameter {
			return v2.Parameter{Name: p.Name, Value: p.Value, StdErr: p.StdErr, Fixed: p.Fixed}
		}),
		Warnings:  old.Warnings,
		Notes:     old.Notes,
		Collapsed: old.Collapsed,
		Root:      old.Root,
		Noise:     old.Noise,
		Sequence:  sequenceSummaryFrom1(old.Sequence),
		Curve:     curveSummaryFrom1(old.Curve),
	}
}

func sequenceSummaryFrom1(old *v1.SequenceSummary) *v2.SequenceSummary {
	if old == nil {
		return nil
	}
	return &v2.SequenceSummary{
		N:        old.N,
		Plain:    old.Plain,
		Contexts: each(old.Contexts, func(c v1.Counts) v2.Counts { return v2.Counts{N: c.N, Ones: c.Ones} }),
		Grid:     old.Grid,
	}
}

func curveSummaryFrom1(old *v1.CurveSummary) *v2.CurveSummary {
	if old == nil {
		return nil
	}
	return &v2.CurveSummary{
		N:           old.N,
		P:           old.P,
		Q:           old.Q,
		Constant:    old.Constant,
		RSS:         old.RSS,
		Total:       old.Total,
		Reach:       old.Reach,
		Coordinates: old.Coordinates,
		Shapes: each(old.Shapes, func(s v1.Shape) v2.Shape {
			return v2.Shape{Name: s.Name, Length: s.Length, Position: s.Position}
		}),
	}
}

func each[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
