package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/series"
)

// rankingAsJSON writes a result in the form that docs/reference/json.md sets out. Every fitted candidate has a row
// and a rank, in order of its own bits. One that shares a row of the standings comes after that row's leader,
// and has a weight of 0.
func rankingAsJSON(ctx context.Context, w io.Writer, r *analysis.Result) error {
	r, err := r.Answered(ctx)
	if err != nil {
		return err
	}
	var rows []registry.Row
	behind := 0.0
	for _, row := range r.Standings.Rows {
		// Rows that differ only by rounding are in the order of their classes, which the sort must keep.
		behind = max(behind, row.Behind)
		row.Behind = behind
		rows = append(rows, row)
		for _, same := range row.Same {
			further := max(0, same.Scores[r.Standings.Score].Bits-row.Bits)
			rows = append(rows, registry.Row{Candidate: same, Rank: row.Rank, Behind: behind + further})
		}
	}
	slices.SortStableFunc(rows, func(a, b registry.Row) int { return cmp.Compare(a.Behind, b.Behind) })
	var ranking []object
	for i, row := range rows {
		ranking = append(ranking, append(object{{"rank", i + 1}}, rowObject(r, row)...))
	}
	unranked := convert.Each(r.Standings.Unranked, func(u registry.Unranked) object {
		return object{{"id", u.Info.ID}, {"name", analysis.Label(u.Info)}, {"reason", u.Reason}}
	})
	return WriteJSON(w, slices.Concat(object{{"data", dataObject(r)}, {"score", r.Standings.Score}},
		verdictFields(report.VerdictOf(r)), object{{"ranking", ranking}, {"unranked", unranked}}))
}

// batchAsJSON writes a batch as a list, with each file's or group's winner or its error.
func batchAsJSON(w io.Writer, summaries []report.Summary) error {
	return WriteJSON(w, object{{"results", convert.Each(summaries, func(s report.Summary) object {
		entry := object{{"source", s.Source}, when(s.Grouped, "group", s.Group)}
		if s.Error != "" {
			return append(entry, field{"error", s.Error})
		}
		fit := &registry.Fit{Formula: s.Formula, Parameters: s.Parameters, Warnings: s.Warnings}
		winner := slices.Concat(fitFields(s.Winner, fit, s.Statistics, s.Answers), peakFields(s.Peaks),
			object{{"weight", s.Weight}, {"bits", s.Bits}})
		return slices.Concat(entry,
			object{{"columns", s.Columns}, {"n", s.N}, {"skipped", s.Skipped}, optional("notes", s.Remarks), {"score", s.Score}},
			verdictFields(s.Verdict), object{{"winner", winner}})
	})}})
}

// wroteJSON knows a ranking and a batch by fields that they always have, and by their layout, which another program
// that has added to them does not keep.
func wroteJSON(file io.Reader) bool {
	type entry struct {
		Source, Error string
		Verdict       struct{ Text, Strength *string }
	}
	var document struct {
		entry
		Data              entry
		Ranking, Unranked json.RawMessage
		Results           []entry
	}
	var again bytes.Buffer
	text, err := io.ReadAll(file)
	if err != nil || json.Unmarshal(text, &document) != nil || WriteJSON(&again, json.RawMessage(text)) != nil || !bytes.Equal(again.Bytes(), text) {
		return false
	}
	isJudged := func(e entry) bool { return e.Verdict.Text != nil && e.Verdict.Strength != nil }
	isResult := func(e entry) bool { return e.Source != "" && (e.Error != "" || isJudged(e)) }
	isRanking := document.Data.Source != "" && isJudged(document.entry) && document.Ranking != nil && document.Unranked != nil
	return isRanking || slices.ContainsFunc(document.Results, isResult)
}

func dataObject(r *analysis.Result) object {
	source, columns := r.Setup.Table, r.Setup.Columns
	var yColumns, symbols []string
	var times, replicates []object
	if r.Data.Kind() == registry.KindSequence {
		_, symbols = r.Data.Sequence()
		columns = table.Selection{}
	} else {
		symbols = source.Outcomes(columns)
		for _, place := range append([]int{columns.Y}, columns.X...) {
			if column := &source.Columns[place]; column.Axis != nil {
				times = append(times, object{{"column", column.Name}, {"unit", column.Axis.Unit},
					{"origin", column.Axis.Origin.Format(time.RFC3339Nano)}})
			}
		}
	}
	if len(columns.Replicates) > 0 {
		yColumns = convert.Each(columns.AllY(), func(place int) string { return source.Columns[place].Name })
	}
	if r.ShowsReplicates() {
		replicates = convert.Each(r.Replicates(), func(own analysis.Replicate) object {
			return object{optional("group", own.Group), {"x", own.X}, {"n", own.N}, {"mean", own.Mean}, {"sd", own.SD}, {"sem", own.SEM}}
		})
	}
	xNames := r.Data.XNames
	if r.IsSample() {
		xNames = nil
	} else if series.Several(r.Data) {
		xNames = xNames[:len(xNames)-1]
	}
	data := object{
		{"kind", r.Data.Kind()}, {"n", r.Size()}, {"censored", r.Size() - sample.Size(censor.Without(r.Data))}, {"skipped", len(r.Skipped)},
		{"x", xNames}, {"y", r.Data.YName},
		optional("y_columns", yColumns), when(series.Several(r.Data), "series", series.Names(r.Data)), optional("guessed", columns.Guess != ""), optional("groups", r.Data.Groups),
		optional("symbols", symbols),
		{"source", source.Name}, optional("sheet", source.Sheet), optional("times", times), {"excluded", len(r.Omitted.Y)},
		optional("replicates", replicates), optional("skipped_lines", skippedRuns(r.Skipped)), optional("notes", report.Remarks(r)),
	}
	for _, role := range slices.Sorted(maps.Keys(columns.Roles)) {
		data = append(data, field{role, source.Columns[columns.Roles[role]].Name})
	}
	if order := r.Order; order != nil {
		data = append(data, field{"order", object{{"sorted", order.Sorted}, {"series_lead", order.Lead}}})
	}
	factors := convert.Each(r.Factors(), func(column int) object {
		return object{{"name", r.Data.XNames[column]}, {"labels", r.Data.XAxes[column].Labels}}
	})
	return slices.Concat(data, object{optional("factors", factors)}, labelFields(r))
}

// skippedRuns joins the neighbouring lines that were skipped for one reason.
func skippedRuns(skips []table.Skip) (runs []object) {
	from := 0
	for i, skip := range skips {
		if i+1 == len(skips) || skips[i+1].Line != skip.Line+1 || skips[i+1].Reason != skip.Reason {
			runs = append(runs, object{{"from", skips[from].Line}, {"to", skip.Line}, {"reason", skip.Reason}})
			from = i + 1
		}
	}
	return runs
}

// verdictFields have no noise for a sequence.
func verdictFields(v report.Verdict) object {
	noise, parameters := v.Noise, map[string]any{}
	for _, p := range noise.Parameters {
		parameters[p.Name] = orNull(p.Value)
	}
	return object{
		when(noise.ID != "", "noise", object{
			{"id", noise.ID}, {"name", noise.Name}, {"named", noise.Named}, {"parameters", parameters},
			{"saving", noise.Saving}, optional("runner_up", noise.RunnerUp), {"margin", noise.Margin}, {"outliers", noise.Outliers},
		}),
		{"verdict", object{
			{"text", v.Text}, {"winner", v.Winner}, {"strength", v.Strength}, optional("runner_up", v.RunnerUp), {"margin", v.Lead()},
			optional("tied", v.Tied), optional("equal", v.Equal), optional("dissent", v.Dissent),
			{"no_pattern", v.NoPattern}, {"exact", v.Exact},
			{"residual_structure", v.Structure}, {"residual_growth", v.Growth}, {"residual_excess", v.Excess},
		}},
	}
}

func rowObject(r *analysis.Result, row registry.Row) object {
	bits, data, parameters := map[string]any{}, map[string]any{}, map[string]any{}
	for _, code := range r.Codes() {
		bits[code.ID], data[code.ID], parameters[code.ID] = nil, nil, nil
		if score, ok := row.Scores[code.ID]; ok {
			bits[code.ID], data[code.ID], parameters[code.ID] = orNull(score.Bits), orNull(score.Data), orNull(score.Parameters)
		}
	}
	leader := r.Standings.Rows[row.Rank-1]
	terms := convert.Each(row.Scores[r.Standings.Score].Terms,
		func(t registry.Term) object { return object{{"name", t.Name}, {"bits", t.Bits}} })
	sharing := convert.Each(row.Fit.Sharing, func(s registry.Sharing) object {
		return object{{"name", s.Name}, {"shared", s.Shared}, {"lead", s.Lead}}
	})
	correlations := convert.Each(answer.Correlations(row.Fit), func(line []float64) []any { return convert.Each(line, orNull) })
	return slices.Concat(fitFields(row.Info, row.Fit, r.Statistics(row.Fit), r.Answers(row.Candidate)), object{
		optional("equation", report.Equation(r, row.Fit)),
		{"table_row", row.Rank}, when(leader.Candidate != row.Candidate, "same_as", leader.Info.ID), {"weight", row.Weight},
		{"behind", row.Behind},
		{"bits", bits}, {"data_bits", data}, {"parameter_bits", parameters}, optional("terms", terms), optional("sharing", sharing),
	}, peakFields(peaks.Of(row.Fit)), subjectFields(r, row.Candidate), object{optional("correlations", correlations)})
}

// fitFields are what a row of a ranking and the winner of a batch have in common. answers may be nil.
func fitFields(info registry.Info, fit *registry.Fit, s analysis.Statistics, answers *analysis.Answers) object {
	answers = cmp.Or(answers, &analysis.Answers{})
	parameters := convert.Each(fit.Parameters, func(p registry.Parameter) object {
		return object{{"name", p.Name}, {"value", p.Value}, {"stderr", p.StdErr}, optional("fixed", p.Fixed)}
	})
	for i, e := range answers.Parameters {
		parameters[i] = append(parameters[i], field{"low", e.Low}, field{"high", e.High}, optional("note", e.Note),
			optional("conditional", e.Conditional))
	}
	return slices.Concat(object{
		{"id", info.ID}, {"name", analysis.Label(info)}, optional("family", info.Family), {"formula", fit.Formula}, {"parameters", parameters},
		optional("derived", convert.Each(answers.Derived, estimateObject)),
		optional("x_at", unknownObjects(answers)), optional("standards", convert.Each(answers.Calibration.Standards, standardObject)),
		optional("quantifiable", convert.Each(answers.Calibration.Ranges, rangeObject)), {"free_parameters", s.FreeParameters},
	}, testFields(answers.Tests),
		convert.Each(report.Measures(s), func(c report.Cell) field { return field{c.Heading, c.Value} }),
		object{optional("warnings", fit.Warnings), optional("notes", slices.Concat(fit.Notes, prose.Present(report.Unanswered(answers))))})
}

func estimateObject(e answer.Estimate) object {
	return object{
		{"name", e.Name}, when(e.InGroup, "group", e.Group), {"value", e.Value}, {"stderr", e.StdErr},
		{"low", e.Low}, {"high", e.High}, optional("note", e.Note), optional("error", e.Fault),
		optional("rivals", e.Rivals), optional("conditional", e.Conditional),
	}
}

// peakFields are what a fit of peaks adds. The table is nil for any other.
func peakFields(table *peaks.Table) object {
	if table == nil {
		return nil
	}
	measure := func(m peaks.Measure) object { return object{{"value", m.Value}, {"stderr", m.StdErr}} }
	return object{{"peak_shape", table.Shape}, {"baseline", table.Baseline}, {"peaks", convert.Each(table.Peaks, func(p peaks.Peak) object {
		return object{{"centre", measure(p.Centre)}, {"height", measure(p.Height)}, {"fwhm", measure(p.FWHM)}, {"area", measure(p.Area)}}
	})}}
}
