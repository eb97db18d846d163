package analysis

import (
	"errors"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/discover"
	"github.com/pithfit/pith/registry"
)

// FoundFamily is the family of every formula that [Discover] finds.
const FoundFamily = discover.Family

// IsFoundFamily reports whether a name is that of [FoundFamily].
func IsFoundFamily(name string) bool { return strings.EqualFold(strings.TrimSpace(name), FoundFamily) }

// Findings are the formulas that a search has found. They compete only on the columns that they were found for.
type Findings struct {
	Formulas []discover.Found
	XNames   []string
	YName    string
	Tried    int  // the formulas that the search fitted
	Stopped  bool // it was ended early
}

func (f *Findings) areFor(data *registry.Data) bool {
	return f != nil && data.Kind() == registry.KindCurve && slices.Equal(f.XNames, data.XNames) && f.YName == data.YName
}

// find returns the place of the formula with an id, or −1.
func (f *Findings) find(id string) int {
	if f == nil {
		return -1
	}
	return slices.IndexFunc(f.Formulas, func(found discover.Found) bool { return found.Formula == id })
}

func (f *Findings) without(id string) *Findings {
	at := f.find(id)
	if at < 0 {
		return f
	}
	fewer := *f
	fewer.Formulas = slices.Delete(slices.Clone(f.Formulas), at, at+1)
	return &fewer
}

// found lists the found formulas that compete in the result.
func (r *Result) found() []discover.Found {
	if findings := r.Setup.Candidates.Found; findings.areFor(r.Data) {
		return findings.Formulas
	}
	return nil
}

// foundClasses leaves out any formula that the user has named too, since its name is then free.
func (c Candidates) foundClasses(data *registry.Data) ([]registry.Class, error) {
	if !c.Found.areFor(data) {
		return nil, nil
	}
	var classes []registry.Class
	for _, found := range c.Found.Formulas {
		class, err := found.Class(discover.ColumnNames(data))
		if err != nil {
			return nil, &ModelError{found.Formula, err}
		}
		if !c.Names(found.Formula) {
			classes = append(classes, class)
		}
	}
	return classes, nil
}

// foundFamily is the found formulas, when they are asked for by the name of their family.
func (c Candidates) foundFamily(data *registry.Data) ([]registry.Class, error) {
	if !c.Found.areFor(data) || len(c.Found.Formulas) == 0 {
		return nil, &ModelError{FoundFamily, errors.New("no search has found a formula for these columns")}
	}
	return c.foundClasses(data)
}

// FormulaToEdit is a candidate's formula as the user might type it, or keep it in a pack. A found formula has
// hints, so that a fit of it starts where the search ended.
func (r *Result) FormulaToEdit(candidate *registry.Candidate) string {
	findings := r.Setup.Candidates.Found
	if at := findings.find(candidate.Info.ID); at >= 0 && candidate.Info.Family == FoundFamily {
		return r.InHeadings(findings.Formulas[at].Hinted(len(r.Data.X)))
	}
	return r.InHeadings(candidate.Info.Formula)
}

// Searched reports whether the ranking has what a search found for these columns, even if that is nothing.
func (r *Result) Searched() bool { return r.Setup.Candidates.Found.areFor(r.Data) }

// offersSearch reports whether a search is the next thing to try.
func (r *Result) offersSearch(v Verdict) bool {
	return v.Structure && !r.Searched() && r.CanDiscover() == nil
}
