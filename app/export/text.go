package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// TextOptions say how much of a result [Text] shows. The zero value shows every row, and the winner.
type TextOptions struct {
	Rows    int                 // the most rows of the ranking to show, or 0 for all
	Chosen  *registry.Candidate // described below the table, or nil for the winner
	Details bool                // describe it in full
	Hint    string              // a line to follow the account of the data
}

// Text writes a result for a terminal: what was fitted, the verdict, the ranking, and one candidate's
// formula with its values and standard errors.
func Text(w io.Writer, r *analysis.Result, options TextOptions) error {
	if options.Chosen == nil {
		r = r.WithWinnerAnswered()
	}
	var page terminalPage
	page.paragraph("", r.Setup.Name()+": "+r.Account())
	for _, remark := range r.Remarks() {
		page.paragraph("", remark)
	}
	page.paragraph("", options.Hint)
	page.gap()
	page.verdict(r, options.Chosen)

	rows, unranked := r.Standings.Rows, r.Standings.Unranked
	if options.Rows > 0 {
		rows = rows[:min(options.Rows, contenders(r))]
	}
	if options.Rows > 0 && len(r.Standings.Rows)+len(unranked) > options.Rows && !r.Setup.Candidates.OnlyModels {
		unranked = nil
	}
	// What the user asked for by name is shown wherever it came.
	rows, unranked = slices.Clip(rows), slices.Clip(unranked)
	askedFor := func(c *registry.Candidate) bool { return c == options.Chosen || r.Setup.Candidates.Names(c.Info.ID) }
	for _, row := range r.Standings.Rows[len(rows):] {
		if askedFor(row.Candidate) || slices.ContainsFunc(row.Same, askedFor) {
			rows = append(rows, row)
		}
	}
	for _, u := range r.Standings.Unranked[len(unranked):] {
		if r.Setup.Candidates.Names(u.Info.ID) {
			unranked = append(unranked, u)
		}
	}
	page.ranking(r, rows)
	var hidden []string
	if more := len(r.Standings.Rows) - len(rows); more > 0 {
		hidden = append(hidden, prose.Count(more, "more row"))
	}
	if more := len(r.Standings.Unranked) - len(unranked); more > 0 {
		hidden = append(hidden, fmt.Sprintf("why %d could not be ranked", more))
	}
	if len(hidden) > 0 {
		page.paragraph("", "--all shows "+strings.Join(hidden, ", and ")+".")
	}
	if len(unranked) > 0 {
		page.gap()
		page.paragraph("", "Unranked")
		for _, u := range unranked {
			page.paragraph("  ", u.Info.ID+": "+u.Reason)
		}
	}
	if len(rows) > 0 {
		page.candidate(r, cmp.Or(options.Chosen, rows[0].Candidate), options.Details)
	}
	page.replicates(r)
	return page.flush(w)
}

// verdict gives each subject a line of its own. The winner's warning comes below, unless another is described there.
func (p *terminalPage) verdict(r *analysis.Result, described *registry.Candidate) {
	verdict := r.Verdict()
	if verdict.Parts == nil || described != nil && described.Info.ID != verdict.Winner {
		verdict.Parts = []string{verdict.Text}
	}
	for _, part := range verdict.Parts {
		p.paragraph("", part)
	}
	if verdict.OffersSearch {
		p.paragraph("", "--discover searches for a formula that is not on the list.")
	}
}

// contenders counts the rows that are worth a line unasked. Of the many default curves, those that are decisively
// behind only show by how much, and a few do that.
func contenders(r *analysis.Result) int {
	const fewest = 5
	rows := r.Standings.Rows
	beaten := slices.IndexFunc(rows, func(row registry.Row) bool { return row.Behind >= analysis.DecisiveBits })
	if beaten < 0 || r.Setup.Candidates.OnlyModels || r.Data.Kind() != registry.KindCurve {
		return len(rows)
	}
	return min(len(rows), max(fewest, beaten))
}

func (p *terminalPage) ranking(r *analysis.Result, rows []registry.Row) {
	if len(rows) == 0 {
		return
	}
	fitName := "RMSE"
	if r.Data.Sigma != nil {
		fitName = "χ²/dof"
	}
	cells := [][]string{{"#", "Model", "Params", "Behind", "Weight", "Data", "+ Model", "AICc", "BIC", "R²", fitName, "From ref."}}
	for _, row := range rows {
		s, score := r.Statistics(row.Fit), row.Scores[r.Standings.Score]
		name, closeness := prose.Shorten(analysis.Label(row.Info), 34), s.RMSE
		// A formula that the user typed must be seen, though another class leads its row.
		if at := slices.IndexFunc(row.Same, func(c *registry.Candidate) bool { return r.Setup.Candidates.Names(c.Info.ID) }); at >= 0 {
			name += " = " + prose.Shorten(analysis.Label(row.Same[at].Info), 24)
			if len(row.Same) > 1 {
				name += fmt.Sprintf(" (+%d)", len(row.Same)-1)
			}
		} else if len(row.Same) > 0 {
			name += fmt.Sprintf(" (+%d)", len(row.Same))
		}
		if len(row.Fit.Warnings) > 0 {
			name += " !"
		}
		if r.Data.Sigma != nil {
			closeness = s.ReducedChi2
		}
		cells = append(cells, []string{
			strconv.Itoa(row.Rank), name, strconv.Itoa(s.FreeParameters), prose.Fixed(row.Behind, 1), prose.Fixed(row.Weight, 3),
			prose.Fixed(score.Data, 1), prose.Fixed(score.Parameters, 1), prose.Fixed(s.AICc, 1), prose.Fixed(s.BIC, 1),
			prose.Fixed(s.R2, 4), prose.Number(closeness, 3), prose.Number(s.Reference, 3),
		})
	}
	columns := len(cells[0])
	if r.Data.Kind() == registry.KindSequence {
		columns -= 3
	} else if r.Setup.Reference == nil {
		columns--
	}
	for i := range cells {
		cells[i] = cells[i][:columns]
	}
	p.gap()
	p.table("", cells, 1)
	key := fmt.Sprintf("Behind, Data and Model are bits under %s.", r.Code().Name)
	if slices.ContainsFunc(rows, func(row registry.Row) bool { return len(row.Same) > 0 }) {
		key += " = or (+n): others give the same fit."
	}
	if slices.ContainsFunc(rows, func(row registry.Row) bool { return len(row.Fit.Warnings) > 0 }) {
		key += " !: has a warning."
	}
	p.gap()
	p.paragraph("", key)
}

func (p *terminalPage) candidate(r *analysis.Result, candidate *registry.Candidate, full bool) {
	details := r.Details(candidate)
	// A table of peaks says all that their formula and parameters do, in a fraction of the room.
	tabled := !full && slices.ContainsFunc(details, func(s analysis.Section) bool { return s.Title == analysis.TitlePeaks })
	for i, section := range details {
		switch {
		case tabled && section.Title == analysis.TitleParameters:
			continue
		case i == 0:
			if tabled {
				section.Text = candidate.Fit.Notes
			}
			p.gap()
			if id := candidate.Info.ID; id != section.Title && candidate.Info.Family != analysis.FoundFamily {
				section.Title += " [" + id + "]"
			}
			p.line(section.Title)
		case full:
			p.gap()
			p.line(section.Title)
		case section.Title == analysis.TitleWarnings:
			for _, warning := range section.Text {
				p.paragraph("  ", "Warning: "+warning)
			}
			continue
		case section.Title == analysis.TitleParameters:
			p.gap()
			section.Table = withoutRepeatedMeanings(section.Table)
			if r.Answers(candidate) == nil { // with no intervals, the columns need no headings
				section.Table = section.Table[1:]
			}
		case section.Title == analysis.TitleDerived && section.Table != nil:
			p.gap()
			if section.Table[0][0] == "Name" {
				section.Table[0][0] = "Derived"
			}
		case slices.Contains(mainSections(), section.Title):
			p.gap()
		case section.Title == analysis.TitleStatistics && candidate.Fit.Curve != nil:
			var measures []string
			for _, row := range section.Table[1:] {
				measures = append(measures, row[0]+" "+row[1])
			}
			p.gap()
			p.paragraph("  ", strings.Join(measures, ", "))
			continue
		default:
			continue
		}
		for _, text := range section.Text {
			if strings.HasPrefix(text, "y = ") {
				p.line("  " + text) // unbroken, to be copied
			} else {
				p.paragraph("  ", text)
			}
		}
		p.table("  ", section.Table, 0, 1, 2, 3, 4, 5, 6)
	}
}

// withoutRepeatedMeanings explains only the first of a parameter's values for several groups, such as a[1] and a[2].
func withoutRepeatedMeanings(table [][]string) [][]string {
	meaning, before := slices.Index(table[0], "Meaning"), ""
	for i := 1; i < len(table) && meaning >= 0; i++ {
		name, _, _ := strings.Cut(table[i][0], "[")
		if name == before {
			table[i][meaning] = ""
		}
		before = name
	}
	return table
}

// TextTable writes rows of cells in columns, aligned to the right.
func TextTable(w io.Writer, title string, cells [][]string) error {
	var page terminalPage
	page.paragraph("", title)
	page.gap()
	page.table("", cells)
	return page.flush(w)
}

// terminalWidth is where paragraphs wrap. It is fixed, so that output does not depend on the terminal.
const terminalWidth = 100

// terminalPage gathers text for a terminal.
type terminalPage struct {
	strings.Builder
}

func (p *terminalPage) line(text string) {
	p.WriteString(strings.TrimRight(prose.Printable(text), " ") + "\n")
}

// gap leaves one blank line, however often it is called.
func (p *terminalPage) gap() {
	if p.Len() > 0 && !strings.HasSuffix(p.String(), "\n\n") {
		p.WriteByte('\n')
	}
}

func (p *terminalPage) paragraph(indent, text string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = indent + word
		case utf8.RuneCountInString(line+word) >= terminalWidth:
			p.line(line)
			line = indent + word
		default:
			line += " " + word
		}
	}
	if line != "" {
		p.line(line)
	}
}

// table aligns the columns listed in left to the left, and the others to the right.
func (p *terminalPage) table(indent string, cells [][]string, left ...int) {
	widths := map[int]int{}
	for _, row := range cells {
		for j, cell := range row {
			widths[j] = max(widths[j], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range cells {
		padded := make([]string, len(row))
		for j, cell := range row {
			padding := strings.Repeat(" ", widths[j]-utf8.RuneCountInString(cell))
			if padded[j] = padding + cell; slices.Contains(left, j) {
				padded[j] = cell + padding
			}
		}
		p.line(indent + strings.Join(padded, "  "))
	}
}

func (p *terminalPage) flush(w io.Writer) error {
	_, err := io.WriteString(w, strings.TrimRight(p.String(), "\n")+"\n")
	return err
}
