// Package report tells a result, once: as sentences and typed tables, in the sections of a document. The terminal,
// every export and the window only draw them.
//
// To say more of the data, add to [Account] or [Remarks]. To say more of a ranking, add a part to [VerdictOf]. To say
// more of a fit, add a section to [Details], and for programs a table to resultTables.
package report

import (
	"context"
	"errors"
	"fmt"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// Medium is what a document is for, which decides how much it says.
type Medium int

// The media. Those for programs hold only tables, whose headings are stable names.
const (
	Terminal Medium = iota
	Page            // Markdown or LaTeX
	Web             // a page that can show plots, and fold away what few will read
	Data            // one table, for a program
	Workbook        // every table, for a program
)

func (m Medium) forPeople() bool { return m < Data }

// Options say what to tell of a result. The zero value is every row and the winner, for a terminal.
type Options struct {
	Medium  Medium
	Shown   *registry.Candidate // the one that is described, or nil for the winner
	Details bool                // describe it in full
	Rows    int                 // the most rows of the ranking that a terminal gets, or 0 for all
	Hint    string              // a line to follow the account of the data on a terminal
	At      [][]float64         // the x of [Values], or nil for the data's own
}

// Builder tells some part of a result. [Ranking], [Results], [Answers], [Unknowns] and [Values] are builders.
type Builder func(context.Context, *analysis.Result, Options) (Section, error)

// Section is a document, or a part of one. Its fields are drawn in this order.
type Section struct {
	Title   string
	Text    []Paragraph
	Figures []Figure
	Table   *Table
	Parts   []Section

	Inset   bool // plain text indents what is under the title
	Folded  bool // a page that can do so shows only the title, until that is opened
	InDepth bool // few need it, so it is shown only on request
}

// Tables lists those of the section and of its parts.
func (s Section) Tables() (tables []*Table) {
	if s.Table != nil {
		tables = append(tables, s.Table)
	}
	for _, part := range s.Parts {
		tables = append(tables, part.Tables()...)
	}
	return tables
}

// Part finds a part by its title. It is empty if there is none.
func (s Section) Part(title string) Section {
	for _, part := range s.Parts {
		if part.Title == title {
			return part
		}
	}
	return Section{}
}

// ofTables is a document of nothing but tables, named for the first.
func ofTables(tables ...*Table) Section {
	return Section{Title: tables[0].Name, Parts: convert.Each(tables, func(t *Table) Section { return Section{Table: t} })}
}

// Style is the part that a paragraph plays. It is also its class in HTML.
type Style string

// The styles.
const (
	Plain   Style = ""
	Formula Style = "formula" // never broken, so that it can be copied
	Remark  Style = "remark"
	Finding Style = "verdict"
	Doubt   Style = "verdict doubtful"
	Warning Style = "warning"
	Item    Style = "item" // it belongs to the paragraph before
)

// Paragraph is plain text, which whatever draws it must escape.
type Paragraph struct {
	Style Style
	Text  string
}

// paragraphs passes over the texts that are empty.
func paragraphs(style Style, texts ...string) []Paragraph {
	return convert.Each(prose.Present(texts...), func(text string) Paragraph { return Paragraph{style, text} })
}

// Figure is a plot with its caption.
type Figure struct {
	*chart.Figure
	View    chart.View
	Caption string
}

// CurveOf returns the candidate, or the winner if it is nil, provided that it has a curve or a distribution.
func CurveOf(r *analysis.Result, candidate *registry.Candidate) (*registry.Candidate, error) {
	if candidate == nil {
		if err := r.Failure(); err != nil {
			return nil, err
		}
		candidate = r.Standings.Rows[0].Candidate
	}
	switch {
	case candidate.Fit == nil:
		return nil, fmt.Errorf("%s was not fitted: %s", analysis.Label(candidate.Info), candidate.Reason)
	case !answer.Answerable(candidate.Fit):
		return nil, errors.New("a model of a sequence has no curve, so it has no fitted values and no formula to export")
	}
	return candidate, nil
}
