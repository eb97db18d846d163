package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// Ranking tells what was fitted, the verdict, the standings, and one candidate with its values. For a program it
// has a row for every candidate.
func Ranking(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	r, err := r.Answered(ctx)
	if err == nil && o.Shown != nil {
		r, err = r.Answered(ctx, o.Shown)
	}
	if err != nil {
		return Section{}, err
	}
	if o.Shown == nil && len(r.Standings.Rows) > 0 {
		o.Shown = r.Standings.Rows[0].Candidate
	}
	if !o.Medium.forPeople() {
		return ofTables(rankingTables(r, o)...), nil
	}
	var shown, replicates []Section
	if o.Shown != nil {
		shown = []Section{described(r, o.Shown, o)}
	}
	if r.ShowsReplicates() {
		replicates = []Section{{Title: title(o, "Replicates"), Table: replicateTable(r, o.Medium == Terminal), Inset: true}}
	}
	document, verdict := Section{Title: SourceName(r)}, []Section{verdictSection(r, o)}
	switch o.Medium {
	case Terminal:
		document.Text = paragraphs(Plain, slices.Concat([]string{r.Setup.Name() + ": " + Account(r)}, Remarks(r), []string{o.Hint})...)
		document.Parts = slices.Concat(verdict, standings(r, o), shown, replicates)
		return document, nil
	case Page: // the standings may fill pages
		document.Parts = slices.Concat(verdict, shown, replicates, standings(r, o))
	default:
		document.Parts = slices.Concat(verdict, standings(r, o), shown, otherLeaders(r, o), replicates)
	}
	document.Text = paragraphs(Remark, append([]string{Account(r) + "."}, Remarks(r)...)...)
	document.Parts = append(document.Parts, Section{Title: "Method", Text: paragraphs(Plain, method(r, o)...)})
	return document, nil
}

// title is one that a terminal does without.
func title(o Options, text string) string {
	if o.Medium == Terminal {
		return ""
	}
	return text
}

// verdictSection gives each subject a line of its own on a terminal. The winner's warning then comes below, unless
// another is described there.
func verdictSection(r *analysis.Result, o Options) (section Section) {
	verdict, style := VerdictOf(r), Finding
	if verdict.Doubtful() {
		style = Doubt
	}
	section.Text = paragraphs(style, verdict.Text)
	if o.Medium == Terminal && verdict.Parts != nil && o.Shown.Info.ID == verdict.Winner {
		section.Text = paragraphs(style, verdict.Parts...)
	}
	if o.Medium == Terminal && verdict.OffersSearch {
		section.Text = append(section.Text, Paragraph{Text: "--discover searches for a formula that is not on the list."})
	}
	if o.Medium == Terminal && verdict.Parts != nil && r.Order != nil && o.Shown.Info.ID == verdict.Winner {
		section.Text[0].Text += " " + otherKind(r)
	}
	if o.Medium == Web && o.Shown != nil {
		section.Figures = plots(r, o.Shown)
	}
	return section
}

func plots(r *analysis.Result, shown *registry.Candidate) []Figure {
	caption := analysis.Label(shown.Info) + ", with its 95% bands and its residuals."
	switch {
	case r.Data.Symbols != nil:
		caption = "The sequence and the running shares of its symbols."
	case r.Data.Kind() == registry.KindSequence:
		caption = "The sequence and its running share of ones."
	case r.IsSample():
		caption = analysis.Label(shown.Info) + ": its density, its cumulative share and its quantiles, against those of the values."
	case len(r.Data.Predictors()) > 1 && !r.HasCurves():
		caption = analysis.Label(shown.Info) + ": observed against fitted."
	}
	plots := []Figure{{chart.Of(r, shown), chart.Opening(r), caption}}
	if len(r.Standings.Rows) > 1 {
		plots = append(plots, Figure{Figure: chart.ComplexityOf(r),
			Caption: "Bits against the number of parameters. The winner is ringed."})
	}
	return plots
}

// otherLeaders describes the best few but for the one that is shown.
func otherLeaders(r *analysis.Result, o Options) []Section {
	const most = 5
	var parts []Section
	for _, row := range r.Standings.Rows[:min(most, len(r.Standings.Rows))] {
		if row.Candidate != o.Shown {
			details := described(r, row.Candidate, o)
			details.Title, details.Folded = fmt.Sprintf("%d. %s", row.Rank, details.Title), true
			parts = append(parts, details)
		}
	}
	if parts == nil {
		return nil
	}
	return []Section{{Title: "Other leading models", Parts: parts}}
}

// standings are the table of the ranking with its key, and the candidates that are not in it.
func standings(r *analysis.Result, o Options) (sections []Section) {
	const unfolded = 15
	rows, unranked := listed(r, o)
	if len(rows) > 0 {
		section := Section{Title: title(o, "Ranking"),
			Parts: []Section{{Text: paragraphs(Remark, standingsKey(r, rows), unlisted(r, rows, unranked))}}}
		if o.Medium == Web && len(rows) > unfolded {
			more := Section{Title: fmt.Sprintf("%d more", len(rows)-unfolded), Table: standingsTable(r, rows[unfolded:], o), Folded: true}
			rows, section.Parts = rows[:unfolded], append(section.Parts, more)
		}
		section.Table = standingsTable(r, rows, o)
		sections = append(sections, section)
	}
	if len(unranked) > 0 {
		reasons := convert.Each(unranked, func(u registry.Unranked) string { return u.Info.ID + ": " + u.Reason })
		sections = append(sections, Section{Title: "Unranked", Text: paragraphs(Plain, reasons...), Inset: true, Folded: true})
	}
	return sections
}

// listed picks the rows that a terminal has room for. What the user asked for by name is shown wherever it came.
func listed(r *analysis.Result, o Options) (rows []registry.Row, unranked []registry.Unranked) {
	all, candidates := r.Standings, r.Setup.Candidates
	if o.Rows == 0 || o.Medium != Terminal {
		return all.Rows, all.Unranked
	}
	askedFor := func(c *registry.Candidate) bool { return c == o.Shown || candidates.Names(c.Info.ID) }
	unasked := min(o.Rows, contenders(r))
	for i, row := range all.Rows {
		if i < unasked || askedFor(row.Candidate) || slices.ContainsFunc(row.Same, askedFor) {
			rows = append(rows, row)
		}
	}
	for _, u := range all.Unranked {
		if len(all.Rows)+len(all.Unranked) <= o.Rows || candidates.OnlyModels || candidates.Names(u.Info.ID) {
			unranked = append(unranked, u)
		}
	}
	return rows, unranked
}

// contenders counts the rows that are worth a line unasked. Of the many default curves, those that are decisively
// behind only show by how much, and a few do that.
func contenders(r *analysis.Result) int {
	const fewest = 5
	rows := r.Standings.Rows
	beaten := slices.IndexFunc(rows, func(row registry.Row) bool { return row.Behind >= analysis.DecisiveBits })
	if beaten < 0 || r.Setup.Candidates.OnlyModels || r.Data.Kind() == registry.KindSequence {
		return len(rows)
	}
	return min(len(rows), max(fewest, beaten))
}

func unlisted(r *analysis.Result, rows []registry.Row, unranked []registry.Unranked) string {
	var hidden []string
	if more := len(r.Standings.Rows) - len(rows); more > 0 {
		hidden = append(hidden, prose.Count(more, "more row"))
	}
	if more := len(r.Standings.Unranked) - len(unranked); more > 0 {
		hidden = append(hidden, fmt.Sprintf("why %d could not be ranked", more))
	}
	if hidden == nil {
		return ""
	}
	return "--all shows " + strings.Join(hidden, ", and ") + "."
}

func standingsTable(r *analysis.Result, rows []registry.Row, o Options) *Table {
	var behind map[string]map[string]float64
	if o.Medium == Web {
		behind = r.Behind()
	}
	return tabulate("Ranking", rows, func(row registry.Row) []Cell {
		s, score := r.Statistics(row.Fit), row.Scores[r.Standings.Score]
		cells := []Cell{
			exactCell("#", row.Rank), textCell("Model", rowName(r, row, o.Medium)), exactCell("Params", s.FreeParameters),
			numberCell("Bits behind", row.Behind, decimals(1)), {Column: Column{"Weight", Share, decimals(3)}, Value: row.Weight},
			numberCell("Data", score.Data, decimals(1)), numberCell("+ Model", score.Parameters, decimals(1)),
		}
		for _, code := range r.Codes() {
			if bits, ok := behind[row.Info.ID][code.ID]; ok && code.ID != r.Standings.Score {
				cells = append(cells, numberCell(code.Name, bits, decimals(1)))
			}
		}
		cells = append(cells, numberCell("AICc", s.AICc, decimals(1)), numberCell("BIC", s.BIC, decimals(1)))
		if r.Data.Kind() != registry.KindCurve {
			return cells
		}
		closeness := numberCell("RMSE", s.RMSE, figures(3))
		if r.Data.Sigma != nil {
			closeness = numberCell("χ²/dof", s.ReducedChi2, figures(3))
		}
		cells = append(cells, numberCell("R²", s.R2, decimals(4)), closeness)
		if r.Setup.Reference != nil {
			cells = append(cells, numberCell("From ref.", s.Reference, figures(3)))
		}
		return cells
	})
}

// label is a class's name, cut to what a terminal's column holds. A page can wrap it.
func label(info registry.Info, medium Medium, most int) string {
	if medium == Terminal {
		return prose.Shorten(analysis.Label(info), most)
	}
	return analysis.Label(info)
}

func rowName(r *analysis.Result, row registry.Row, medium Medium) string {
	name, others := label(row.Info, medium, 34), len(row.Same)
	// A formula that the user typed must be seen, though another class leads its row.
	if own := r.Setup.Candidates.FirstNamed(row.Same...); own != nil {
		name, others = name+" = "+label(own.Info, medium, 24), others-1
	}
	if others > 0 {
		name += fmt.Sprintf(" (+%d)", others)
	}
	if len(row.Fit.Warnings) > 0 {
		name += " !"
	}
	return name
}

func standingsKey(r *analysis.Result, rows []registry.Row) string {
	key := fmt.Sprintf("Data + Model is the bits that it takes to describe both (%s), and the fewest win. Under %d bits behind is a tie, and %d is decisive.",
		r.Code().Name, analysis.TieBits, analysis.DecisiveBits)
	if slices.ContainsFunc(rows, func(row registry.Row) bool { return len(row.Same) > 0 }) {
		key += " = or (+n): others give the same fit."
	}
	if slices.ContainsFunc(rows, func(row registry.Row) bool { return len(row.Fit.Warnings) > 0 }) {
		key += " !: has a warning."
	}
	return key
}
