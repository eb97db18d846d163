package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// rankingTables are the ranking for programs.
func rankingTables(r *analysis.Result, o Options) []*Table {
	var rows, parameters [][]Cell
	for _, row := range r.Standings.Rows {
		for i, c := range append([]*registry.Candidate{row.Candidate}, row.Same...) {
			own, sameAs := row, ""
			if i > 0 {
				own, sameAs = registry.Row{Candidate: c, Rank: row.Rank, Behind: row.Behind}, row.Info.ID
			}
			rows, parameters = append(rows, candidateCells(r, own, sameAs)), append(parameters, parameterRows(r, own)...)
		}
	}
	for _, u := range r.Standings.Unranked {
		rows = append(rows, candidateCells(r, registry.Row{Candidate: &registry.Candidate{Info: u.Info, Reason: u.Reason}}, ""))
	}
	tables := []*Table{tableOf("Ranking", rows)}
	if o.Medium != Workbook {
		return tables
	}
	tables = append(tables, tableOf(TitleParameters, parameters))
	if o.Shown != nil && r.Answers(o.Shown) != nil {
		tables = append(tables, resultTables(r, o.Shown)...)
	}
	return append(tables, aboutTable(r))
}

// candidateCells are the same columns whatever the data. A candidate with no rank has no numbers.
func candidateCells(r *analysis.Result, row registry.Row, sameAs string) []Cell {
	fit, s, score := &registry.Fit{Formula: row.Info.Formula}, analysis.Statistics{}, row.Scores[r.Standings.Score]
	if row.Rank > 0 {
		fit, s = row.Fit, r.Statistics(row.Fit)
	}
	cells := []Cell{
		exactCell("rank", row.Rank), textCell("id", row.Info.ID), textCell("name", analysis.Label(row.Info)),
		textCell("formula", r.InHeadings(fit.Formula)),
		exactCell("free_parameters", s.FreeParameters), exactCell("behind", row.Behind), exactCell("weight", row.Weight),
		exactCell("bits", score.Bits), exactCell("data_bits", score.Data), exactCell("parameter_bits", score.Parameters),
	}
	for _, code := range r.Codes() {
		bits := math.NaN()
		if scored, ok := row.Scores[code.ID]; ok {
			bits = scored.Bits
		}
		cells = append(cells, exactCell("bits_"+strings.ReplaceAll(code.ID, "-", "_"), bits))
	}
	cells = append(cells, Measures(s)...)
	if row.Rank == 0 {
		clearValues(cells)
	}
	noise, answers := "", cmp.Or(r.Answers(row.Candidate), &analysis.Answers{})
	if r.Data.Kind() == registry.KindCurve {
		noise = r.Noise.Noise
	}
	all := slices.Concat(answers.Parameters, answers.Derived)
	return append(cells,
		listCell("values", fit.Parameters, func(p registry.Parameter) (string, float64) { return p.Name, p.Value }),
		listCell("stderrs", fit.Parameters, func(p registry.Parameter) (string, float64) { return p.Name, p.StdErr }),
		textCell("same_as", sameAs), textCell("warnings", strings.Join(slices.Concat(fit.Warnings, fit.Notes), " ")),
		textCell("reason", row.Reason), textCell("noise", noise),
		listCell("terms", score.Terms, func(t registry.Term) (string, float64) { return t.Name, t.Bits }),
		listCell("derived", answers.Derived, func(e answer.Estimate) (string, float64) { return e.Name, e.Value }),
		listCell("derived_stderrs", answers.Derived, func(e answer.Estimate) (string, float64) { return e.Name, e.StdErr }),
		listCell("lows", all, func(e answer.Estimate) (string, float64) { return e.Name, e.Low }),
		listCell("highs", all, func(e answer.Estimate) (string, float64) { return e.Name, e.High }))
}

func clearValues(cells []Cell) {
	for i := range cells {
		cells[i].Value = math.NaN()
	}
}

// listCell has a number for each of some items: "km=19; vmax=inf".
func listCell[T any](heading string, items []T, of func(T) (name string, value float64)) Cell {
	var list []string
	for _, item := range items[:min(len(items), mostListed)] {
		if name, value := of(item); !math.IsNaN(value) {
			list = append(list, name+"="+strings.ToLower(strings.TrimPrefix(tree.Decimal(value), "+")))
		}
	}
	if len(items) > mostListed {
		list = append(list, "…")
	}
	return textCell(heading, strings.Join(list, "; "))
}

func parameterRows(r *analysis.Result, row registry.Row) [][]Cell {
	return convert.Each(row.Fit.Parameters, func(p registry.Parameter) []Cell {
		means := meaning(r, row.Candidate, p.Name)
		if p.Fixed {
			means = strings.TrimSpace(means + " (fixed)")
		}
		return []Cell{
			exactCell("rank", row.Rank), textCell("id", row.Info.ID), textCell("parameter", p.Name),
			exactCell("value", p.Value), exactCell("stderr", p.StdErr), textCell("meaning", means),
		}
	})
}

func aboutTable(r *analysis.Result) *Table {
	var rows [][]Cell
	add := func(item string, texts ...string) {
		for _, text := range prose.Present(texts...) {
			rows = append(rows, []Cell{textCell("item", item), textCell("text", text)})
		}
	}
	verdict := VerdictOf(r)
	add("Source", SourceName(r))
	add("Data", Account(r))
	add("Criterion", r.Code().Name)
	add("Verdict", verdict.Text)
	add("Noise", verdict.Noise.Name)
	add("Parameters of the noise", listCell("", verdict.Noise.Parameters,
		func(p registry.Parameter) (string, float64) { return p.Name, p.Value }).Text)
	add("Lines that are outliers", strings.Join(convert.Each(verdict.Noise.Outliers, strconv.Itoa), ", "))
	add("Note", Remarks(r)...)
	return tableOf("About", rows)
}
