package export

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// Ranking writes a result's ranked list. As HTML it is a whole report, with plots and the method.
func Ranking(w io.Writer, format Format, r *analysis.Result) error {
	r = r.WithWinnerAnswered()
	switch format {
	case FormatText:
		return Text(w, r, TextOptions{})
	case FormatJSON:
		return JSON(w, r)
	case FormatCSV, FormatTSV:
		return writeSheet(context.Background(), w, format, rankingSheet(r))
	case FormatXLSX:
		sheets := slices.Concat([]sheet{rankingSheet(r), parameterSheet(r)}, tableSheets(r, nil), []sheet{aboutSheet(r)})
		return writeWorkbook(context.Background(), w, sheets...)
	}
	var failed error
	err := writePage(w, format, sourceName(r), func(p page) {
		if report, ok := p.(htmlPage); ok {
			failed = report.report(r)
		} else {
			fillRanking(p, r)
		}
	})
	if failed != nil {
		return failed
	}
	return err
}

func fillRanking(p page, r *analysis.Result) {
	for _, text := range slices.Concat([]string{r.Account() + "."}, r.Remarks(), []string{r.Verdict().Text}) {
		p.paragraph(text)
	}
	if rows := r.Standings.Rows; len(rows) > 0 {
		for i, section := range r.Details(rows[0].Candidate) {
			if i == 0 {
				p.heading(section.Title)
			} else if !slices.Contains(mainSections(), section.Title) {
				continue
			} else if section.Title != analysis.TitleParameters {
				p.heading(section.Title)
			}
			for _, text := range section.Text {
				p.paragraph(text)
			}
			if section.Table != nil {
				p.table(textSheet(section.Title, section.Table))
			}
		}
		addReplicates(p, r)
		p.heading("Ranking")
		p.paragraph(standingsKey(r))
		p.table(standingsSheet(r, rows, false))
	}
	if len(r.Standings.Unranked) > 0 {
		p.heading("Unranked")
		p.table(unrankedSheet(r))
	}
	p.heading("Method")
	for _, text := range method(r) {
		p.paragraph(text)
	}
}

// mainSections are those of the winner's details that a short report has.
func mainSections() []string {
	return []string{
		analysis.TitleWarnings, analysis.TitleParameters, analysis.TitleDerived, analysis.TitleUnknowns,
		analysis.TitleSharing, analysis.TitlePeaks,
	}
}

// entry is a candidate's line in a table.
type entry struct {
	registry.Row
	analysis.Statistics
	sameAs, reason string
}

// entries lists every candidate: the ranked, each followed by the others of its family, then the unranked.
func entries(r *analysis.Result) []entry {
	var all []entry
	for _, row := range r.Standings.Rows {
		all = append(all, entry{Row: row, Statistics: r.Statistics(row.Fit)})
		for _, same := range row.Same {
			all = append(all, entry{Row: registry.Row{Candidate: same, Rank: row.Rank, Behind: row.Behind}, Statistics: r.Statistics(same.Fit), sameAs: row.Info.ID})
		}
	}
	for _, u := range r.Standings.Unranked {
		all = append(all, entry{Row: registry.Row{Candidate: &registry.Candidate{Info: u.Info, Fit: &registry.Fit{Formula: u.Info.Formula}}}, reason: u.Reason})
	}
	return all
}

// measure is a column of numbers that only ranked candidates have.
func measure(heading string, show func(float64) string, of func(entry) float64) field[entry] {
	return numberField(heading, show, func(e entry) float64 {
		if e.Rank == 0 {
			return math.NaN()
		}
		return of(e)
	})
}

// mostInCell bounds the parameters listed in one cell, since a Markov chain can have thousands.
const mostInCell = 64

func parameterList(parameters []registry.Parameter, of func(registry.Parameter) string) string {
	var items []string
	for _, p := range parameters[:min(len(parameters), mostInCell)] {
		if text := of(p); text != "" {
			items = append(items, p.Name+"="+text)
		}
	}
	if len(parameters) > mostInCell {
		items = append(items, "…")
	}
	return strings.Join(items, "; ")
}

func exactValue(p registry.Parameter) string { return exact(p.Value) }
func exactError(p registry.Parameter) string { return exact(p.StdErr) }

// rankingSheet is the ranking for programs. Its columns do not depend on the data.
func rankingSheet(r *analysis.Result) sheet {
	score := r.Standings.Score
	fields := []field[entry]{
		measure("rank", exact, func(e entry) float64 { return float64(e.Rank) }),
		textField("id", func(e entry) string { return e.Info.ID }),
		textField("name", func(e entry) string { return analysis.Label(e.Info) }),
		textField("formula", func(e entry) string { return r.InHeadings(e.Fit.Formula) }),
		measure("free_parameters", exact, func(e entry) float64 { return float64(e.FreeParameters) }),
		measure("behind", exact, func(e entry) float64 { return e.Behind }),
		measure("weight", exact, func(e entry) float64 { return e.Weight }),
		measure("bits", exact, func(e entry) float64 { return e.Scores[score].Bits }),
		measure("data_bits", exact, func(e entry) float64 { return e.Scores[score].Data }),
		measure("parameter_bits", exact, func(e entry) float64 { return e.Scores[score].Parameters }),
	}
	for _, code := range r.Codes() {
		fields = append(fields, measure("bits_"+strings.ReplaceAll(code.ID, "-", "_"), exact, func(e entry) float64 {
			if scored, ok := e.Scores[code.ID]; ok {
				return scored.Bits
			}
			return math.NaN()
		}))
	}
	for _, s := range statistics() {
		fields = append(fields, measure(s.key, exact, func(e entry) float64 { return s.of(e.Statistics) }))
	}
	fields = append(fields,
		textField("values", func(e entry) string { return parameterList(e.Fit.Parameters, exactValue) }),
		textField("stderrs", func(e entry) string { return parameterList(e.Fit.Parameters, exactError) }),
		textField("same_as", func(e entry) string { return e.sameAs }),
		textField("warnings", func(e entry) string { return strings.Join(slices.Concat(e.Fit.Warnings, e.Fit.Notes), " ") }),
		textField("reason", func(e entry) string { return e.reason }),
		textField("noise", func(entry) string { return noiseID(r) }),
		textField("terms", func(e entry) string { return termList(e.Scores[score]) }),
	)
	return newSheet("Ranking", entries(r), append(fields, answerFields(r)...)...)
}

// statistic is one of the usual measures of a fit.
type statistic struct {
	key, heading string // for programs and for people; with no heading, it is for programs alone
	show         func(float64) string
	of           func(analysis.Statistics) float64
}

func statistics() []statistic {
	return []statistic{
		{"rss", "", nil, func(s analysis.Statistics) float64 { return s.RSS }},
		{"rmse", "RMSE", figures(4), func(s analysis.Statistics) float64 { return s.RMSE }},
		{"r2", "R²", decimals(4), func(s analysis.Statistics) float64 { return s.R2 }},
		{"reduced_chi2", "χ²/dof", figures(3), func(s analysis.Statistics) float64 { return s.ReducedChi2 }},
		{"aicc", "AICc", decimals(1), func(s analysis.Statistics) float64 { return s.AICc }},
		{"bic", "BIC", decimals(1), func(s analysis.Statistics) float64 { return s.BIC }},
		{"reference_rms", "From ref.", figures(3), func(s analysis.Statistics) float64 { return s.Reference }},
	}
}

// standingsSheet is some rows of the ranking for people. A wide one shows the other codes too.
func standingsSheet(r *analysis.Result, rows []registry.Row, wide bool) sheet {
	var lines []entry
	for _, row := range rows {
		lines = append(lines, entry{Row: row, Statistics: r.Statistics(row.Fit)})
	}
	score := r.Standings.Score
	weight := measure("Weight", decimals(3), func(e entry) float64 { return e.Weight })
	weight.bar = true
	fields := []field[entry]{
		measure("Rank", exact, func(e entry) float64 { return float64(e.Rank) }),
		textField("Model", func(e entry) string {
			if len(e.Fit.Warnings) > 0 {
				return analysis.Label(e.Info) + " (!)"
			}
			return analysis.Label(e.Info)
		}),
		measure("Params", exact, func(e entry) float64 { return float64(e.FreeParameters) }),
		measure("Behind", decimals(1), func(e entry) float64 { return e.Behind }),
		weight,
		measure("Data", decimals(1), func(e entry) float64 { return e.Scores[score].Data }),
		measure("+ Model", decimals(1), func(e entry) float64 { return e.Scores[score].Parameters }),
	}
	behind := r.Behind()
	for _, code := range r.Codes() {
		if wide && code.ID != score {
			fields = append(fields, measure(code.Name, decimals(1), func(e entry) float64 {
				if bits, ok := behind[e.Info.ID][code.ID]; ok {
					return bits
				}
				return math.NaN()
			}))
		}
	}
	for _, s := range statistics() {
		if s.heading != "" {
			fields = append(fields, measure(s.heading, s.show, func(e entry) float64 { return s.of(e.Statistics) }))
		}
	}
	return newSheet("Ranking", lines, fields...).trimmed()
}

func standingsKey(r *analysis.Result) string {
	key := "Behind is bits behind the best under " + r.Code().Name + ". " +
		"Data is the bits for the data, and Model those for the parameters and the names of class and noise."
	if slices.ContainsFunc(r.Standings.Rows, func(row registry.Row) bool { return len(row.Fit.Warnings) > 0 }) {
		key += " (!) marks a fit with a warning."
	}
	return key
}

func unrankedSheet(r *analysis.Result) sheet {
	return newSheet("Unranked", r.Standings.Unranked,
		textField("Model", func(u registry.Unranked) string { return analysis.Label(u.Info) }),
		textField("Reason", func(u registry.Unranked) string { return u.Reason }))
}

// parameterSheet has a row for each parameter of each ranked candidate.
func parameterSheet(r *analysis.Result) sheet {
	type line struct {
		registry.Parameter
		of *entry
	}
	var lines []line
	for _, e := range entries(r) {
		for _, p := range e.Fit.Parameters {
			lines = append(lines, line{p, &e})
		}
	}
	return newSheet("Parameters", lines,
		numberField("rank", exact, func(l line) float64 { return float64(l.of.Rank) }),
		textField("id", func(l line) string { return l.of.Info.ID }),
		textField("parameter", func(l line) string { return l.Name }),
		numberField("value", exact, func(l line) float64 { return l.Value }),
		numberField("stderr", exact, func(l line) float64 { return l.StdErr }),
		textField("meaning", func(l line) string {
			if l.Fixed {
				return strings.TrimSpace(analysis.Meaning(l.of.Info, l.Name) + " (fixed)")
			}
			return analysis.Meaning(l.of.Info, l.Name)
		}))
}

func aboutSheet(r *analysis.Result) sheet {
	verdict := r.Verdict()
	rows := [][]string{{"Source", sourceName(r)}, {"Data", r.Account()}, {"Code", r.Code().Name}, {"Verdict", verdict.Text}}
	rows = append(rows, noiseRows(verdict.Noise)...)
	for _, remark := range r.Remarks() {
		rows = append(rows, []string{"Note", remark})
	}
	return textSheet("About", slices.Insert(rows, 0, []string{"item", "text"}))
}

// method says how a ranking was made, for a reader who has only the report.
func method(r *analysis.Result) []string {
	texts := []string{fmt.Sprintf("Pith ranked %s by minimum description length: the number of bits that it takes to send the data "+
		"with a model's help, the model's own parameters included. Fewer is better, and only differences within one code mean anything. "+
		"A class that competes unasked also pays for its name, so that everyday laws lead where the data cannot tell. "+
		"A lead of b bits is odds of 2^b to 1, and the weights are those odds as shares of 1. "+
		"The winner is the best of these candidates, which need not include the truth.",
		prose.Count(len(r.Ranking.Candidates), "candidate"))}
	if r.Data.Kind() == registry.KindCurve {
		texts = append(texts, fittingMethod(r)...)
	}
	return append(texts, "The order is that of "+r.Code().Name+". "+r.Code().About)
}
