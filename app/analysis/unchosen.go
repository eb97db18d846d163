package analysis

import (
	"slices"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// unchosen lists the headings of the columns of numbers that are on show and have no part in the fit.
func (s Setup) unchosen() (headings []string) {
	used := s.Columns.Used()
	for i := range s.Table.Columns {
		if c := &s.Table.Columns[i]; c.Numeric() && !c.Hidden && !slices.Contains(used, i) {
			headings = append(headings, c.Name)
		}
	}
	return headings
}

// typed lists the formulas that the user wrote, if there is any column that they could be mistaken about.
func (r *Result) typed() (formulas []*formula.Formula) {
	if r.Setup.unchosen() == nil || r.Data.Kind() != registry.KindCurve {
		return nil
	}
	for _, model := range r.Setup.Candidates.Models {
		if mechanism.Is(model) {
			continue
		}
		if typed, err := formula.ParseFor(model, r.Data); err == nil && typed.Tree().Varies {
			formulas = append(formulas, typed)
		}
	}
	return formulas
}

// checkPositions refuses a formula whose x1 would be fitted as the first x, when another column has that heading.
func (r *Result) checkPositions() error {
	for _, typed := range r.typed() {
		if err := typed.CheckPositions(r.Setup.unchosen()); err != nil {
			return &ModelError{typed.Info().ID, err}
		}
	}
	return nil
}

// Namesakes lists the parameters of typed formulas that are spelt as a column which was not chosen, and may have been
// meant for it.
func (r *Result) Namesakes() (names []string) {
	for _, typed := range r.typed() {
		names = append(names, typed.Namesakes(r.Setup.unchosen())...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
