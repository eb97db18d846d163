package analysis

import (
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

func recordCandidate(c registry.Candidate) format.Candidate {
	record := format.Candidate{Info: recordInfo(c.Info), Reason: c.Reason}
	if c.Fit == nil {
		return record
	}
	record.Fit = recordFit(c.Fit)
	record.Scores = map[string]format.Score{}
	for code, score := range c.Scores {
		record.Scores[code] = recordScore(score)
	}
	record.Unscored = c.Unscored
	return record
}

func restoreCandidate(reg *registry.Registry, record format.Candidate, data *registry.Data) (_ registry.Candidate, err error) {
	c := registry.Candidate{Info: restoreInfo(record.Info), Reason: record.Reason}
	if record.Fit == nil {
		return c, nil
	}
	c.Scores = map[string]registry.Score{}
	for code, score := range record.Scores {
		c.Scores[code] = restoreScore(score)
	}
	c.Unscored = record.Unscored
	if c.Fit, err = restoreFit(record.Fit, data); err != nil {
		return c, err
	}
	c.Fit.Scatter, err = restoreScatter(reg, record.Fit.Scatter, data)
	return c, err
}

func recordInfo(info registry.Info) format.Info {
	return format.Info{
		ID:         info.ID,
		Name:       info.Name,
		Kind:       string(info.Kind),
		Family:     info.Family,
		Formula:    info.Formula,
		About:      info.About,
		Aliases:    info.Aliases,
		Meanings:   info.Meanings,
		Quantities: info.Quantities,
		Use:        string(info.Use),
	}
}

func restoreInfo(record format.Info) registry.Info {
	return registry.Info{
		ID:         record.ID,
		Name:       record.Name,
		Kind:       registry.Kind(record.Kind),
		Family:     record.Family,
		Formula:    record.Formula,
		About:      record.About,
		Aliases:    record.Aliases,
		Meanings:   record.Meanings,
		Quantities: record.Quantities,
		Use:        registry.Use(record.Use),
	}
}

func recordScore(s registry.Score) format.Score {
	return format.Score{
		Bits:       s.Bits,
		Data:       s.Data,
		Parameters: s.Parameters,
		Terms:      convert.Each(s.Terms, recordTerm),
		Note:       s.Note,
	}
}

func restoreScore(record format.Score) registry.Score {
	return registry.Score{
		Bits:       record.Bits,
		Data:       record.Data,
		Parameters: record.Parameters,
		Terms:      convert.Each(record.Terms, restoreTerm),
		Note:       record.Note,
	}
}

func recordTerm(t registry.Term) format.Term  { return format.Term{Name: t.Name, Bits: t.Bits} }
func restoreTerm(t format.Term) registry.Term { return registry.Term{Name: t.Name, Bits: t.Bits} }

func recordCharge(c registry.Charge) format.Charge {
	return format.Charge{Name: c.Name, Bits: c.Bits, Data: c.Data}
}

func restoreCharge(record format.Charge) registry.Charge {
	return registry.Charge{Name: record.Name, Bits: record.Bits, Data: record.Data}
}

func recordFit(fit *registry.Fit) *format.Fit {
	return &format.Fit{
		Formula:    fit.Formula,
		Parameters: convert.Each(fit.Parameters, recordParameter),
		Warnings:   fit.Warnings,
		Notes:      fit.Notes,
		Collapsed:  fit.Collapsed,
		Root:       convert.Each(fit.Root, func(row []float64) exact.Numbers { return row }),
		Noise:      exact.Number(fit.Noise),
		Scatter:    recordScatter(fit.Scatter),
		Charges:    convert.Each(fit.Charges, recordCharge),
		Groups:     recordGroups(fit),
		Peaks:      recordPeaks(fit),
		Sequence:   recordSequenceSummary(fit.Summary.Sequence),
		Symbols:    recordSymbolsSummary(fit.Summary.Symbols),
		Curve:      recordCurveSummary(fit.Summary.Curve),
	}
}

func restoreFit(record *format.Fit, data *registry.Data) (_ *registry.Fit, err error) {
	fit := &registry.Fit{
		Formula:    record.Formula,
		Parameters: convert.Each(record.Parameters, restoreParameter),
		Warnings:   record.Warnings,
		Notes:      record.Notes,
		Collapsed:  record.Collapsed,
		Root:       convert.Each(record.Root, func(row exact.Numbers) []float64 { return row }),
		Noise:      float64(record.Noise),
		Charges:    convert.Each(record.Charges, restoreCharge),
		Summary: registry.Summary{
			Sequence: restoreSequenceSummary(record.Sequence),
			Symbols:  restoreSymbolsSummary(record.Symbols),
			Curve:    restoreCurveSummary(record.Curve),
		},
	}
	if record.Curve != nil {
		if fit.Curve, err = restoreCurve(record, fit, data); err != nil {
			return nil, err
		}
	}
	return fit, fit.Check(data)
}

func restoreCurve(record *format.Fit, fit *registry.Fit, data *registry.Data) (registry.Curve, error) {
	if data.Groups != nil {
		return restoreGroups(record.Groups, fit, data)
	}
	if record.Peaks != nil {
		return restorePeaks(record.Peaks, fit, data)
	}
	return formula.Restore(fit, len(data.X))
}

func recordParameter(p registry.Parameter) format.Parameter {
	return format.Parameter{
		Name:   p.Name,
		Value:  exact.Number(p.Value),
		StdErr: exact.Number(p.StdErr),
		Fixed:  p.Fixed,
	}
}

func restoreParameter(record format.Parameter) registry.Parameter {
	return registry.Parameter{
		Name:   record.Name,
		Value:  float64(record.Value),
		StdErr: float64(record.StdErr),
		Fixed:  record.Fixed,
	}
}

func recordCurveSummary(c *registry.CurveSummary) *format.CurveSummary {
	if c == nil {
		return nil
	}
	return &format.CurveSummary{
		N:           c.N,
		P:           c.P,
		Q:           c.Q,
		Charged:     c.Charged,
		Constant:    c.Constant,
		RSS:         exact.Number(c.RSS),
		Total:       exact.Number(c.Total),
		Reach:       exact.Number(c.Reach),
		Resolution:  c.Resolution,
		Coordinates: c.Coordinates,
		Shapes: convert.Each(c.Shapes, func(s registry.Shape) format.Shape {
			return format.Shape{Name: s.Name, Length: exact.Number(s.Length), Position: exact.Number(s.Position)}
		}),
	}
}

func restoreCurveSummary(record *format.CurveSummary) *registry.CurveSummary {
	if record == nil {
		return nil
	}
	return &registry.CurveSummary{
		N:           record.N,
		P:           record.P,
		Q:           record.Q,
		Charged:     record.Charged,
		Constant:    record.Constant,
		RSS:         float64(record.RSS),
		Total:       float64(record.Total),
		Reach:       float64(record.Reach),
		Resolution:  record.Resolution,
		Coordinates: record.Coordinates,
		Shapes: convert.Each(record.Shapes, func(s format.Shape) registry.Shape {
			return registry.Shape{Name: s.Name, Length: float64(s.Length), Position: float64(s.Position)}
		}),
	}
}
