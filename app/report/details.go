package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/discover"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// The titles of the parts of a candidate's details that something looks for.
const (
	TitleWarnings   = "Warnings"
	TitlePeaks      = "Peaks"
	TitleParameters = "Parameters"
	TitleDerived    = "Derived quantities"
	TitleUnknowns   = "Unknowns"
	TitleStandards  = "Standards"
	TitleSharing    = "Sharing"
	TitleStatistics = "Statistics"
)

// mostListed bounds the parameters in a table or a cell, since a Markov chain can have thousands.
const mostListed = 64

// Details is all that is known of one of a result's candidates, or of a preview. It has intervals once the
// candidate is answered.
func Details(r *analysis.Result, c *registry.Candidate) Section { return describe(r, c, false) }

// describe leaves out the parts that have nothing to say. Terse parts are to be shown with no titles.
func describe(r *analysis.Result, c *registry.Candidate, terse bool) Section {
	details, fit, answers := Section{Title: analysis.Label(c.Info), Inset: true}, c.Fit, r.Answers(c)
	if fit == nil {
		details.Text = paragraphs(Plain, r.InHeadings(c.Info.Formula), c.Info.About, "Not ranked: "+c.Reason)
		return details
	}
	details.Text = append(equations(r, c), paragraphs(Plain, append([]string{c.Info.About, sameAs(r, c.Info.ID)}, fit.Notes...)...)...)
	for _, part := range []Section{
		{Title: TitleWarnings, Text: paragraphs(Warning, fit.Warnings...)},
		peakSection(r, fit),
		parameterSection(r, c, answers, terse),
		spreadSection(fit),
		subjectSection(r, fit),
		derivedSection(r, answers, terse),
		unknownSection(r, answers),
		standardSection(r, answers),
		sharingSection(fit),
		testSection(c, answers),
		contrastSection(r, answers),
		statisticsSection(r, fit),
		codeSection(r, c),
		boxSection(fit),
	} {
		part.Inset = true
		if part.Table != nil && part.Table.Len > 0 {
			part.Table.Align = Left
		} else {
			part.Table = nil
		}
		if part.Table != nil || len(part.Text) > 0 {
			details.Parts = append(details.Parts, part)
		}
	}
	return details
}

// described is the details that a report on a ranking has.
func described(r *analysis.Result, c *registry.Candidate, o Options) Section {
	terse := o.Medium == Terminal && !o.Details
	details := describe(r, c, terse)
	if c.Info.ID != details.Title && c.Info.Family != analysis.FoundFamily && mechanism.Typed(c.Info) == nil {
		details.Title += " [" + c.Info.ID + "]"
	}
	details.Parts = slices.DeleteFunc(details.Parts, func(s Section) bool { return s.InDepth && !o.Details && o.Medium != Web })
	if !terse || c.Fit == nil {
		return details
	}
	// A table of peaks says all that their formula and parameters do, in a fraction of the room.
	tabled := details.Part(TitlePeaks).Table != nil
	if tabled {
		details.Text = paragraphs(Plain, c.Fit.Notes...)
	}
	for _, warning := range c.Fit.Warnings {
		details.Text = append(details.Text, Paragraph{Warning, "Warning: " + warning})
	}
	var parts []Section
	for _, part := range details.Parts {
		if part.Title == TitleWarnings || part.Title == TitleParameters && tabled || part.Title == TitleStatistics && c.Fit.Curve == nil {
			continue
		}
		if part.Title == TitleStatistics {
			measures := convert.Each(part.Table.Texts()[1:], func(row []string) string { return strings.Join(row, " ") })
			part.Text, part.Table = paragraphs(Plain, strings.Join(measures, ", ")), nil
		}
		part.Title = ""
		parts = append(parts, part)
	}
	details.Parts = parts
	return details
}

// equations gives a formula with its parameters by name, and then with their values in place.
func equations(r *analysis.Result, c *registry.Candidate) []Paragraph {
	fit := c.Fit
	if r.IsSample() {
		return paragraphs(Formula, densityEquation(fit))
	} else if fit.Curve == nil {
		return paragraphs(Plain, fit.Formula)
	}
	if mechanism.ModelOf(fit) != nil {
		return append(paragraphs(Formula, mechanismEquations(fit)...), paragraphs(Plain, takenAs(r, fit))...)
	}
	if c.Info.Family == analysis.FoundFamily { // its name is its first equation, and has the columns' own names
		if root, err := formula.Filled(fit, len(r.Data.X), r.DigitsFor(fit)); err == nil {
			return paragraphs(Formula, "y = "+discover.InNames(root, discover.ColumnNames(r.Data)).String())
		}
	}
	if len(fit.Parameters) == 0 || r.Data.Groups != nil {
		return paragraphs(Formula, equation(r, fit))
	}
	// A description that is no formula has no place for the values.
	forms := []string{equation(r, fit)}
	if filled := filledForm(r, fit); filled != "" {
		forms = slices.Compact(append(forms, "y = "+filled))
	}
	return append(paragraphs(Formula, forms...), paragraphs(Plain, codeRemarks(r, c)...)...)
}

// sameAs names the others in a candidate's row. Larger classes are only counted if they are many, since almost any
// class can slide into a plain one.
func sameAs(r *analysis.Result, id string) string {
	const mostLarger = 2
	row, _ := r.Row(id)
	if len(row.Same) == 0 {
		return ""
	}
	members := append([]*registry.Candidate{row.Candidate}, row.Same...)
	at := slices.IndexFunc(members, func(c *registry.Candidate) bool { return c.Info.ID == id })
	size := members[at].Fit.Summary.FreeParameters()
	var names, larger []string
	for _, other := range slices.Delete(members, at, at+1) {
		if other.Fit.Summary.FreeParameters() > size && !r.Setup.Candidates.Names(other.Info.ID) {
			larger = append(larger, analysis.Label(other.Info))
		} else {
			names = append(names, analysis.Label(other.Info))
		}
	}
	if len(larger) > mostLarger {
		larger = []string{fmt.Sprintf("%d larger classes", len(larger))}
	}
	return "On these data it gives the same " + rivalNoun(r) + ", or all but, as " + prose.List(append(names, larger...), 6) + "."
}

// Measures are the usual measures of a fit, for a program.
func Measures(s analysis.Statistics) []Cell {
	return []Cell{
		exactCell("rss", s.RSS), exactCell("rmse", s.RMSE), exactCell("r2", s.R2), exactCell("reduced_chi2", s.ReducedChi2),
		exactCell("aicc", s.AICc), exactCell("bic", s.BIC), exactCell("reference_rms", s.Reference),
	}
}

func statisticsSection(r *analysis.Result, fit *registry.Fit) Section {
	var rows [][]Cell
	add := func(name string, value float64, format func(float64) string) {
		if vector.IsFinite(value) {
			rows = append(rows, []Cell{textCell("Measure", name), numberCell("Value", value, format)})
		}
	}
	s := r.Statistics(fit)
	if r.Data.Sigma == nil {
		add("RSS", s.RSS, figures(6))
	} else {
		add("χ²", s.RSS, figures(6))
	}
	add("Reduced χ²", s.ReducedChi2, figures(4))
	add("RMSE", s.RMSE, figures(4))
	add("R²", s.R2, decimals(6))
	add("AICc", s.AICc, decimals(2))
	add("BIC", s.BIC, decimals(2))
	add("RMS from the reference", s.Reference, figures(4))
	return Section{Title: TitleStatistics, Table: tableOf(TitleStatistics, rows)}
}

func codeSection(r *analysis.Result, c *registry.Candidate) Section {
	var rows [][]Cell
	var notes []string
	for _, code := range r.Codes() {
		score, ok := c.Scores[code.ID]
		if !ok {
			notes = append(notes, fmt.Sprintf("%s does not apply: %s.", code.Name, c.Unscored[code.ID]))
			continue
		}
		terms := convert.Each(score.Terms, func(term registry.Term) string { return term.Name + " " + prose.Fixed(term.Bits, 2) })
		rows = append(rows, []Cell{
			textCell("Criterion", code.Name), numberCell("Bits", score.Bits, decimals(2)), numberCell("Data", score.Data, decimals(2)),
			numberCell("Parameters", score.Parameters, decimals(2)), textCell("Terms", strings.Join(terms, "; ")),
		})
		if score.Note != "" {
			notes = append(notes, code.Name+": "+score.Note)
		}
	}
	if rows := r.Standings.Rows; len(rows) > 0 && rows[0].Candidate == c {
		notes = append(notes, dissent(r))
	}
	return Section{Title: "Bits by each criterion", Text: paragraphs(Plain, notes...), Table: tableOf("Codes", rows), InDepth: true}
}

func boxSection(fit *registry.Fit) Section {
	axes := scoring.Box(fit.Summary)
	if len(axes) == 0 {
		return Section{}
	}
	listed := axes[:min(len(axes), mostListed)]
	word := strings.Join(convert.Each(listed, scoring.Axis.Encode), "")
	text := fmt.Sprintf("Bit string (%s): %s", prose.Count(len(word), "bit"), word)
	if len(axes) > mostListed {
		text += fmt.Sprintf(", for the first %d of %d axes", mostListed, len(axes))
	}
	table := tabulate("Box", listed, func(axis scoring.Axis) []Cell {
		digits := min(17, 3+int(axis.Bits()*math.Log10(2))) // enough to tell the box's ends apart
		return []Cell{
			textCell("Axis", axis.Name), textCell("Interval", span(registry.Interval(axis.Interval), 4)),
			textCell("Box", span(registry.Interval(axis.Box), digits)),
			numberCell("Bits", axis.Bits(), decimals(2)), textCell("Word", axis.Encode()),
		}
	})
	return Section{Title: "FMS box", Text: paragraphs(Plain, text), Table: table, InDepth: true}
}

func span(i registry.Interval, digits int) string {
	return prose.Number(i.Low, digits) + " to " + prose.Number(i.High, digits)
}
