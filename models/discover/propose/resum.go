package propose

import (
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/vector"
)

// resums proposes a formula with the monomials of one of its sums chosen afresh, all together.
func (p *Proposer) resums(fitter *screen.Fitter, parent form.Sum) []Trial {
	tangent := fitter.Tangent(p.regressed, parent)
	if tangent == nil {
		return nil
	}
	var trials []Trial
	terms := parent.Terms()
	for at, sum := range parent.Sums() {
		if len(*sum) < 2 || at == 0 && parent.Depth() == 0 {
			continue
		}
		r := library.Regression{Weight: tangent.Pulls[at], Target: slices.Clone(tangent.Residual)}
		replaced := 0
		for i, term := range terms {
			switch {
			case holds(*sum, term) && term.IsMonomial():
				vector.Add(r.Target, r.Target, tangent.Shares[i])
				replaced++
			case term.Free && !encloses(term, sum):
				r.Given = r.Given.With(tangent.Shares[i])
			}
		}
		if replaced < 2 || len(p.Sample.Columns) == 1 && replaced < 3 {
			continue
		}
		for _, r.Pieces = range []stock{p.stocks.polynomial, p.stocks.monomial} {
			for _, subset := range regress(fitter, r) {
				s := parent.Clone()
				changed := s.Sums()[at]
				*changed = append(slices.DeleteFunc(*changed, form.Term.IsMonomial), sumOf(r.Pieces, subset)...)
				trials = append(trials, Trial{Form: s.Normal()})
			}
		}
	}
	return trials
}

func holds(s form.Sum, term *form.Term) bool {
	for i := range s {
		if &s[i] == term {
			return true
		}
	}
	return false
}

func encloses(term *form.Term, sum *form.Sum) bool {
	for i := range term.Factors {
		if slices.Contains(term.Factors[i].Arg.Sums(), sum) {
			return true
		}
	}
	return false
}
