package propose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
)

// lead is the columns that seem to multiply all of y: those whose power, in a product of powers, is whole.
func (p *Proposer) lead(fitter *screen.Fitter) []form.Factor {
	if p.hasSignedDivisor() {
		return p.wholePowers(p.powersOfSizes())
	}
	powers := form.Sum{form.Fitted(1)}
	p.Loosen(&powers[0])
	if math.IsInf(fitter.Fit(p.Sample, powers, screen.Effort{Steps: 20, Tolerance: 1e-3}), 0) {
		return nil
	}
	return p.wholePowers(powers[0].Factors)
}

// wholePowers keeps the powers of columns that are nearly whole, and rounds them.
func (p *Proposer) wholePowers(powers []form.Factor) []form.Factor {
	const near = 0.08
	var kept []form.Factor
	for _, f := range powers {
		whole := math.Round(f.Power)
		if math.Abs(f.Power-whole) < near*math.Abs(whole) && (whole > 0 || p.Sample.Columns[f.Column].Divides) {
			kept = append(kept, form.X(f.Column, whole))
		}
	}
	return kept
}

func (p *Proposer) hasSignedDivisor() bool {
	return slices.ContainsFunc(p.Sample.Columns, func(c screen.Column) bool { return c.Low < 0 && c.Divides })
}

// powersOfSizes regresses log |y| on every log |x|. No descent can fit the power of a negative number.
func (p *Proposer) powersOfSizes() []form.Factor {
	sample := p.Sample
	var powers []form.Factor
	for j, column := range sample.Columns {
		if column.Varies() && !slices.Contains(column.Values, 0) {
			powers = append(powers, form.X(j, 0))
		}
	}
	var design, logs []float64
	for i, y := range sample.Y {
		if y == 0 {
			continue
		}
		for _, f := range powers {
			design = append(design, math.Log(math.Abs(sample.Columns[f.Column].Values[i])))
		}
		design, logs = append(design, 1), append(logs, math.Log(math.Abs(y/sample.Weight[i])))
	}
	if len(logs) <= len(powers) {
		return nil
	}
	var slopes mat.VecDense
	if slopes.SolveVec(mat.NewDense(len(logs), len(powers)+1, design), mat.NewVecDense(len(logs), logs)) != nil {
		return nil
	}
	for i := range powers {
		powers[i].Power = slopes.AtVec(i)
	}
	return powers
}
