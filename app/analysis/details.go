package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// Section is one headed part of a candidate's details.
type Section struct {
	Title string
	Text  []string   // paragraphs
	Table [][]string // rows of cells, the headings first; it follows the text, and may be nil
}

// Details is all that is known of one candidate.
type Details []Section

// String lays the details out as plain text.
func (d Details) String() string {
	var text strings.Builder
	for _, section := range d {
		fmt.Fprintf(&text, "\n%s\n", section.Title)
		for _, paragraph := range section.Text {
			fmt.Fprintf(&text, "  %s\n", paragraph)
		}
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, row := range section.Table {
			fmt.Fprintf(columns, "  %s\n", strings.TrimRight(strings.Join(row, "\t"), "\t"))
		}
		columns.Flush()
	}
	return strings.TrimPrefix(text.String(), "\n")
}

// The titles of the sections after the first, which has the candidate's name.
const (
	TitleWarnings   = "Warnings"
	TitleParameters = "Parameters"
	TitleStatistics = "Statistics"
	TitleCodes      = "Code lengths"
	TitleBox        = "FMS box"
)

// mostListed bounds the parameters and axes in the details, since a Markov chain can have thousands.
const mostListed = 64

// Details describes one of the result's candidates, or a preview. Sections with nothing to say are left out.
func (r *Result) Details(candidate *registry.Candidate) Details {
	info, fit := candidate.Info, candidate.Fit
	first := Section{Title: Label(info)}
	if fit == nil {
		first.Text = prose.Present(r.InHeadings(info.Formula), info.About, "Not ranked: "+candidate.Reason)
		return Details{first}
	}
	equations := []string{r.Equation(fit), r.Fitted(fit)}
	if info.Family == FoundFamily {
		equations = []string{r.foundEquation(fit)} // its name is its equation
	}
	first.Text = prose.Present(slices.Concat(equations, []string{info.About, r.sameAs(info.ID)}, fit.Notes)...)
	details := Details{first}
	if len(fit.Warnings) > 0 {
		details = append(details, Section{Title: TitleWarnings, Text: fit.Warnings})
	}
	if table := peaks.Of(fit); table != nil && len(table.Peaks) > 0 {
		details = append(details, peakSection(table))
	}
	if len(fit.Parameters) > 0 {
		details = append(details, r.Answers(candidate).withIntervals(parameterSection(candidate)))
	}
	details = append(details, r.answerSections(r.Answers(candidate))...)
	if len(fittedSharing(fit)) > 0 {
		details = append(details, sharingSection(fit))
	}
	details = append(details, r.statisticsSection(fit), r.codeSection(candidate))
	if axes := scoring.Box(fit.Summary); len(axes) > 0 {
		details = append(details, boxSection(axes))
	}
	return details
}

// Equation is a fit's formula with its parameters by name: "y = a*exp(-b*x)+c".
func (r *Result) Equation(fit *registry.Fit) string {
	if fit.Curve == nil {
		return fit.Formula
	}
	return "y = " + r.InHeadings(fit.Formula)
}

// Fitted is a fit's formula with its values in place: "y = 102.684*exp(-0.00488444*x)+81.3738". It is
// empty for a sequence, for groups, and for a formula with no parameters.
func (r *Result) Fitted(fit *registry.Fit) string {
	if fit.Curve == nil || len(fit.Parameters) == 0 || r.Data.Groups != nil {
		return ""
	}
	return "y = " + r.InHeadings(formula.WithValues(fit, len(r.Data.X), r.digitsFor(fit)))
}

// digitsFor is how many digits a fit's values need, six or more, if someone who copies them is to get the
// same curve. Terms that nearly cancel, as in a polynomial of high degree, need many.
func (r *Result) digitsFor(fit *registry.Fit) int {
	const least, most, rows = 6, 17, 64
	x := make([][]float64, len(r.Data.X))
	for j, column := range r.Data.X {
		for i := 0; i < len(column); i += len(column)/rows + 1 {
			x[j] = append(x[j], column[i])
		}
	}
	exact := fit.Values(x)
	allowed := 0.01*fit.Noise + 1e-6*math.Sqrt(spreadOf(r.Data).squares/spreadOf(r.Data).weight)
	for digits := least; digits < most; digits++ {
		rounded := formula.ValuesWith(fit, x, func(_ int, value float64) float64 { return prose.Round(value, digits) })
		if floats.Distance(rounded, exact, math.Inf(1)) <= allowed {
			return digits
		}
	}
	return most
}

// sameAs names the others in a candidate's row. Larger classes are only counted if they are many, since almost any
// class can slide into a plain one.
func (r *Result) sameAs(id string) string {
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
			larger = append(larger, Label(other.Info))
		} else {
			names = append(names, Label(other.Info))
		}
	}
	if len(larger) > mostLarger {
		larger = []string{fmt.Sprintf("%d larger classes", len(larger))}
	}
	return "On these data it gives the same curve, or all but, as " + prose.List(append(names, larger...), 6) + "."
}

func parameterSection(candidate *registry.Candidate) Section {
	parameters := candidate.Fit.Parameters
	section := Section{Title: TitleParameters, Table: [][]string{{"Name", headingValue, ""}}}
	if len(parameters) > mostListed {
		section.Text = []string{fmt.Sprintf("These are the first %d of %s.", mostListed, prose.Count(len(parameters), "parameter"))}
	}
	for _, p := range parameters[:min(len(parameters), mostListed)] {
		value := prose.PlusMinus(p.Value, p.StdErr)
		if p.Fixed {
			value += " (fixed)"
		} else if math.IsNaN(p.StdErr) {
			value += " (not determined)"
		}
		meaning := Meaning(candidate.Info, p.Name)
		if meaning != "" {
			section.Table[0][2] = "Meaning"
		}
		section.Table = append(section.Table, []string{p.Name, value, meaning})
	}
	return section
}

func (r *Result) statisticsSection(fit *registry.Fit) Section {
	s := r.Statistics(fit)
	section := Section{Title: TitleStatistics, Table: [][]string{{"Measure", "Value"}}}
	add := func(name string, value float64, text string) {
		if vector.IsFinite(value) {
			section.Table = append(section.Table, []string{name, text})
		}
	}
	if r.Data.Sigma == nil {
		add("RSS", s.RSS, prose.Number(s.RSS, 6))
	} else {
		add("χ²", s.RSS, prose.Number(s.RSS, 6))
		add("Reduced χ²", s.ReducedChi2, prose.Number(s.ReducedChi2, 4))
	}
	add("RMSE", s.RMSE, prose.Number(s.RMSE, 4))
	add("R²", s.R2, prose.Fixed(s.R2, 6))
	add("AICc", s.AICc, prose.Fixed(s.AICc, 2))
	add("BIC", s.BIC, prose.Fixed(s.BIC, 2))
	add("RMS from the reference", s.Reference, prose.Number(s.Reference, 4))
	return section
}

func (r *Result) codeSection(candidate *registry.Candidate) Section {
	section := Section{Title: TitleCodes, Table: [][]string{{"Code", "Bits", "Data", "Parameters", "Terms"}}}
	for _, code := range r.Codes() {
		score, ok := candidate.Scores[code.ID]
		if !ok {
			section.Text = append(section.Text, fmt.Sprintf("%s does not apply: %s.", code.Name, candidate.Unscored[code.ID]))
			continue
		}
		var terms []string
		for _, term := range score.Terms {
			terms = append(terms, term.Name+" "+prose.Fixed(term.Bits, 2))
		}
		section.Table = append(section.Table, []string{code.Name, prose.Fixed(score.Bits, 2), prose.Fixed(score.Data, 2), prose.Fixed(score.Parameters, 2), strings.Join(terms, "; ")})
		if score.Note != "" {
			section.Text = append(section.Text, code.Name+": "+score.Note)
		}
	}
	return section
}

func boxSection(axes []scoring.Axis) Section {
	section := Section{Title: TitleBox, Table: [][]string{{"Axis", "Interval", "Box", "Bits", "Word"}}}
	span := func(i scoring.Interval, digits int) string {
		return prose.Number(i.Low, digits) + " to " + prose.Number(i.High, digits)
	}
	var whole strings.Builder
	for _, axis := range axes[:min(len(axes), mostListed)] {
		word := axis.Encode()
		whole.WriteString(word)
		digits := min(17, 3+int(axis.Bits()*math.Log10(2))) // enough to tell the box's ends apart
		section.Table = append(section.Table, []string{axis.Name, span(axis.Interval, 4), span(axis.Box, digits), prose.Fixed(axis.Bits(), 2), word})
	}
	section.Text = []string{fmt.Sprintf("Bit string (%s): %s", prose.Count(whole.Len(), "bit"), whole.String())}
	if len(axes) > mostListed {
		section.Text[0] += fmt.Sprintf(", for the first %d of %d axes", mostListed, len(axes))
	}
	return section
}
