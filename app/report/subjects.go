package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
)

// The titles of the parts on subjects.
const (
	TitleSpread   = "Spread between subjects"
	TitleSubjects = "Each subject"
)

func headingOf(r *analysis.Result, column int) string {
	return prose.Shorten(r.Setup.Table.Columns[column].Name, 40)
}

func subjectsHeading(r *analysis.Result) string { return prose.Shorten(r.SubjectsName(), 40) }

// varying names the parameters that differ between subjects.
func varying(p *population.Population) (names []string) {
	for _, spread := range p.Spreads {
		if spread.Varies() {
			names = append(names, spread.Name)
		}
	}
	return names
}

// subjectSentences are the verdict's words on the columns of labels.
func subjectSentences(r *analysis.Result, fit *registry.Fit) (text string) {
	if p := population.Of(fit); p != nil {
		differ := "show no clear difference"
		if names := varying(p); names != nil {
			differ = "differ in " + prose.List(names, 6)
		} else if r.NoiseInfo().Remembers {
			differ = "each wander from the curve in their own way"
		}
		if found := r.Labelled.Subjects; found != nil {
			differ += ", which saves " + bitsInWords(found.Bits)
		}
		text = fmt.Sprintf("The %d subjects in %s %s. The values are the typical subject's, and their errors count subjects, not rows.",
			len(p.Subjects), subjectsHeading(r), differ)
		if p.Blocks > 0 {
			text = fmt.Sprintf("The %d repeats in %s %s. The values are the typical repeat's, and their errors count repeats, not rows. "+
				"The groups are compared within each repeat, as in a paired test.", p.Blocks, subjectsHeading(r), differ)
		}
	}
	if split := r.Labelled.Split; split != nil {
		groups := r.Setup.Table.Groups(split.Column)
		groups = slices.DeleteFunc(groups, func(g table.Group) bool { return g.Name == "" })
		which := ""
		if len(groups) == 2 {
			which = fmt.Sprintf(", %s and %s,", prose.Shorten(groups[0].Name, 24), prose.Shorten(groups[1].Name, 24))
		}
		if text != "" {
			text += " "
		}
		text += fmt.Sprintf("The two labels in %s%s have curves that differ, by %s, so one curve for both misleads: group by that column.",
			headingOf(r, split.Column), which, bitsInWords(split.Bits))
	}
	return text
}

// spreadSection has a row for each parameter that varies.
func spreadSection(fit *registry.Fit) Section {
	p := population.Of(fit)
	if p == nil {
		return Section{}
	}
	var rows [][]Cell
	for _, spread := range p.Spreads {
		size := "SD " + prose.Number(spread.SD(), 3)
		if spread.Relative {
			size = "×/÷ " + prose.Number(1+prose.Round(math.Expm1(spread.SD()), 2), 8)
		}
		if spread.Varies() {
			rows = append(rows, []Cell{textCell("Between subjects", spread.Name), estimateCell("Spread", spread.SD(), size)})
		}
	}
	return Section{Title: TitleSpread, Table: tableOf(TitleSpread, rows)}
}

// subjectSection has a row for each subject, with its own values of what varies.
func subjectSection(r *analysis.Result, fit *registry.Fit) Section {
	p := population.Of(fit)
	if p == nil || p.Estimated() == 0 {
		return Section{}
	}
	return Section{Title: TitleSubjects, InDepth: true, Table: tabulate(TitleSubjects, p.Subjects, func(s population.Subject) []Cell {
		cells := []Cell{textCell(subjectsHeading(r), s.Label)}
		if r.Data.Groups != nil {
			cells = append(cells, textCell("Group", r.Data.Groups[s.Group]))
		}
		for j, spread := range p.Spreads {
			if spread.Varies() {
				cells = append(cells, numberCell(spread.Name, s.Values[j], figures(5)))
			}
		}
		return cells
	})}
}

// methodOfSubjects is the sentences of a paper's methods on a mixed model.
func methodOfSubjects(r *analysis.Result, fit *registry.Fit) string {
	if r.SubjectColumn() == table.None {
		return ""
	}
	whole := r.Whole(fit)
	p := population.Of(whole)
	if p == nil {
		return ""
	}
	effects := "no random effect"
	if names := varying(p); names != nil {
		effects = "Gaussian random effects on " + prose.List(names, len(names))
	}
	levels := fmt.Sprintf("Subjects were taken from %s (%d in all)", subjectsHeading(r), len(p.Subjects))
	if p.Blocks > 0 {
		levels = fmt.Sprintf("Blocks were taken from %s (%d in all), with the groups paired within them", subjectsHeading(r), p.Blocks)
	}
	return levels + ", in a nonlinear mixed model fitted by the Lindstrom–Bates method with restricted maximum likelihood. " +
		"Minimum description length chose " + effects + "."
}

// basisOfIntervals completes "95% intervals are".
func basisOfIntervals(r *analysis.Result) string {
	if r.SubjectColumn() == table.None {
		return "from the profile likelihood"
	}
	return "from Student's t on the subjects' degrees of freedom, with every parameter allowed to vary between them"
}
