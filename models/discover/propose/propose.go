// Package propose makes the formulas that the search tries: seeds from the data alone, and from any formula
// its growths and its edits.
package propose

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
)

// Trial is a formula to be fitted from the values that it has.
type Trial struct {
	Form form.Sum
	// Fresh lists terms of Form whose powers are to be loosened once its scales have settled.
	Fresh []*form.Term
	// Fine says that the change is too slight to be judged on a few of the rows.
	Fine bool
	// LongShot says that it adds a piece which does not look like paying for itself, nor is among the best such.
	LongShot bool
	// Unrounded says that its loose powers are meant to stay loose.
	Unrounded bool
}

// Proposer proposes formulas for one sample. Its methods may be called from several goroutines, each with a
// fitter of its own.
type Proposer struct {
	Sample *screen.Sample
	// Few is as many of the sample's rows as it takes to judge a large change.
	Few *screen.Sample
	// Functions lists the functions of the columns that have no constant to fit, the cheapest to name first.
	Functions []form.Factor

	regressed *screen.Sample // the rows that sparse regressions use
	prices    form.Prices
	library   *library.Library
	stocks    stocks
	views     []view
}

const (
	fewRows       = 128
	regressedRows = 256
)

// New prepares to propose formulas for a sample.
func New(fitter *screen.Fitter, sample *screen.Sample, prices form.Prices) *Proposer {
	p := &Proposer{Sample: sample, Few: sample.First(fewRows), regressed: sample.First(regressedRows), prices: prices}
	if len(sample.Columns) == 1 {
		// A curve may have narrow peaks and fast waves.
		p.Few = sample.First(2 * fewRows)
	}
	p.library = library.New(fitter, sample, prices)
	p.stocks, p.views, p.Functions = newStocks(p.library), p.newViews(fitter), plainFunctions(p.library)
	return p
}

// From proposes the formulas that are a step away from one that has been fitted.
func (p *Proposer) From(fitter *screen.Fitter, parent form.Sum) []Trial {
	parent = parent.Thawed()
	growths, fine := p.growths(fitter, parent)
	trials := slices.Concat(growths, p.edits(fitter, parent), p.reshapings(fitter, parent), p.resums(fitter, parent))
	for i := range trials {
		trials[i].Fine = trials[i].Fine || fine
	}
	return trials
}

// Loosen frees the scale of t, and its power of every column that can take any power.
func (p *Proposer) Loosen(t *form.Term) {
	p.loosenPresent(t)
	for j := range p.Sample.Columns {
		if column := &p.Sample.Columns[j]; column.Low > 0 && column.Varies() && !hasColumn(*t, j) {
			t.Factors = append(t.Factors, form.X(j, 0).Loosened())
		}
	}
}

func hasColumn(t form.Term, column int) bool {
	return slices.ContainsFunc(t.Factors, func(f form.Factor) bool { return f.Func == form.Column && f.Column == column })
}

func (p *Proposer) loosenPresent(t *form.Term) {
	t.Free = true
	for i := range t.Factors {
		if f := &t.Factors[i]; f.Func == form.Column && p.Sample.Columns[f.Column].Logs != nil {
			f.Loose = true
		}
	}
}

// movable lists the terms of s whose powers it makes sense to loosen. That leaves out the term that sets the
// scale of a bracket, and the x in (x − m)/w.
func movable(s form.Sum) []*form.Term {
	var terms []*form.Term
	add := func(sum form.Sum) {
		for i := range sum {
			if sum[i].Free && len(sum[i].Factors) > 0 {
				terms = append(terms, &sum[i])
			}
		}
	}
	add(s)
	for _, f := range s.Factors() {
		if at := f.Arg.Constant(); at < 0 || !f.Arg[at].Free || f.Func == form.Group {
			add(f.Arg)
		}
	}
	return terms
}

// Loosened returns a copy of s in which the columns that each term has may change their powers.
func (p *Proposer) Loosened(s form.Sum) form.Sum {
	s = s.Clone()
	for _, term := range movable(s) {
		p.loosenPresent(term)
	}
	return s
}

// largest is the greatest size among some values.
func largest(values []float64) float64 {
	return max(slices.Max(values), -slices.Min(values))
}

// typical is the geometric mean of the sizes of the values that are not zero.
func typical(values []float64) float64 {
	const enough = 32
	sum, count := 0.0, 0.0
	for _, v := range values[:min(len(values), enough)] {
		if v != 0 {
			sum, count = sum+math.Log(math.Abs(v)), count+1
		}
	}
	return math.Exp(sum / max(count, 1))
}
