package joint

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// differences codes how the groups' own values differ. Each parameter has a centre μ and a spread τ, and each
// group's value is μ + τ·u with u standard normal. The values are integrated out, so small differences cost few
// bits, and 384 wells can show one that no single well could. docs/groups.md has the formula.
type differences struct {
	*optimum
	relative tree.Set  // the parameters that differ by factors, and are coded as logarithms
	centres  []float64 // for each of own, as coded
	spreads  []float64
	terms    []term
}

// term is one group's linear problem, in units of the noise, with its loose parameters solved for.
type term struct {
	firm []int // places in own
	// slopes is a triangle with a column for each of firm and then shared. offset is where the group's best values
	// put it, measured from the centres.
	slopes [][]float64
	offset []float64
	solved leastsq.Triangle
}

// spreadPrice is the bits that it takes to send one parameter's spread: its range, and the precision that more
// groups call for.
func spreadPrice(groups int) float64 {
	const rangeBits = 4
	return rangeBits + math.Log2(float64(max(1, groups-1)))/2
}

func (o *optimum) newDifferences() *differences {
	d := &differences{optimum: o}
	for _, parameter := range o.own {
		firm := d.firmValues(parameter)
		oneSign := len(firm) > 0 && (floats.Min(firm) > 0 || floats.Max(firm) < 0)
		if oneSign && !o.solution.Linear().Has(parameter) {
			d.relative |= tree.Only(parameter)
		}
		for i, value := range firm {
			firm[i] = d.coded(parameter, value)
		}
		centre, spread := 0.0, 0.0
		if len(firm) > 0 {
			centre, spread = median(firm), stat.PopStdDev(firm, nil)
		}
		d.centres, d.spreads = append(d.centres, centre), append(d.spreads, spread)
	}
	return d
}

// firmValues lists a parameter's values in the groups that determine it.
func (d *differences) firmValues(parameter int) (firm []float64) {
	for i, g := range d.groups {
		if !d.loose[i].Has(parameter) {
			firm = append(firm, g.theta[parameter])
		}
	}
	return firm
}

func (d *differences) coded(parameter int, value float64) float64 {
	if d.relative.Has(parameter) {
		return math.Log(math.Abs(value))
	}
	return value
}

// typical is the values that stand for all the groups. An amplitude is as large as is usual, whatever its signs.
func (d *differences) typical() []float64 {
	typical := d.values().typical()
	for _, parameter := range d.own {
		firm := d.firmValues(parameter)
		if len(firm) == 0 {
			continue
		}
		if typical[parameter] = median(firm); d.solution.Linear().Has(parameter) {
			sign := typical[parameter]
			for i, value := range firm {
				firm[i] = math.Abs(value)
			}
			typical[parameter] = math.Copysign(median(firm), sign)
		}
	}
	return typical
}

// bits is what the differences cost, beyond one value of each parameter and the residuals of the best fit.
func (d *differences) bits() float64 {
	const mostRounds, settledBits = 25, 0.01
	if len(d.own) == 0 {
		return 0
	}
	bits := float64(len(d.own)) * spreadPrice(len(d.groups))
	for i, g := range d.groups {
		d.terms = append(d.terms, d.newTerm(g, d.loose[i]))
		if loose := min((d.loose[i] &^ d.pattern).Len(), g.distinct); loose > 0 {
			bits += float64(loose) * d.looseBits(g)
		}
	}
	var whole leastsq.Triangle
	alike := d.integrate(&whole, make([]float64, len(d.own)))
	shortest := d.misfitBits(&whole)
	for rounds, last := 0, math.Inf(1); rounds < mostRounds; rounds++ {
		length := d.integrate(&whole, d.spreads) - alike + d.misfitBits(&whole)
		if length < shortest {
			shortest = length
		}
		if !(length < last-settledBits) {
			break
		}
		last = length
		d.updateSpreads(&whole)
	}
	return bits + shortest
}

// looseBits is the price of a value that a group's rows do not determine, which is that of any shape parameter
// with no discount.
func (d *differences) looseBits(g group) float64 {
	weights, target := d.weights.Weight[g.from:g.to], d.target[g.from:g.to]
	signal := stat.PopStdDev(target, nil) * floats.Norm(weights, 2)
	return math.Log2(math.Hypot(math.Sqrt(float64(g.rows())), looseSpan*signal/(math.Sqrt(2*math.Pi)*d.unit)))
}

func (d *differences) newTerm(g group, loose tree.Set) term {
	var (
		t       term
		columns [][]float64
		skipped []int
	)
	for j, parameter := range d.own {
		if loose.Has(parameter) {
			columns, skipped = append(columns, g.triangle.Columns[j]), append(skipped, parameter)
		} else {
			t.firm = append(t.firm, j)
		}
	}
	for _, j := range t.firm {
		columns = append(columns, g.triangle.Columns[j])
	}
	size := len(d.columns)
	columns = append(columns, g.triangle.Columns[len(d.own):size]...)
	d.aside.Factorise(columns, make([]float64, size), skipped, g.theta, errorsDamping)
	t.slopes, t.offset = new(marquardt.Block).Cleared(size-len(skipped), size-len(skipped)), make([]float64, size-len(skipped))
	for j, slope := range t.slopes {
		floats.ScaleTo(slope, 1/d.unit, d.aside.Damped.Columns[len(skipped)+j][len(skipped):size])
	}
	for at, j := range t.firm {
		parameter := d.own[j]
		if d.relative.Has(parameter) {
			floats.Scale(g.theta[parameter], t.slopes[at])
		}
		vector.AddScaled(t.offset, t.slopes[at], d.coded(parameter, g.theta[parameter])-d.centres[j])
	}
	return t
}

// integrate solves for every u, and leaves in whole the triangle of the centres, the shared values and the offset.
// It returns the logarithm of the determinant of all of them, which is the bits for their precision.
func (d *differences) integrate(whole *leastsq.Triangle, spreads []float64) (bits float64) {
	size := len(d.columns)
	whole.Reset(size + 1)
	for i := range d.terms {
		t := &d.terms[i]
		firm := len(t.firm)
		rows := d.block.Cleared(firm+size+1, len(t.offset)+firm)
		for at, j := range t.firm {
			floats.ScaleTo(rows[at][:len(t.offset)], spreads[j], t.slopes[at])
			rows[at][len(t.offset)+at] = 1
			copy(rows[firm+j], t.slopes[at])
		}
		for j, slope := range t.slopes[firm:] {
			copy(rows[firm+len(d.own)+j], slope)
		}
		copy(rows[firm+size], t.offset)
		t.solved.Reset(len(rows))
		t.solved.Absorb(rows)
		bits += logDeterminant(t.solved.Columns[:firm])
		d.block.AbsorbCorner(whole, &t.solved, firm)
	}
	rows := d.block.Cleared(size+1, size)
	for j, column := range whole.Columns[:size] {
		rows[j][j] = redundantShare * floats.Norm(column, 2)
	}
	whole.Absorb(rows)
	return bits + logDeterminant(whole.Columns[:size])
}

func logDeterminant(triangle [][]float64) (bits float64) {
	for j, column := range triangle {
		if column[j] != 0 {
			bits += math.Log2(math.Abs(column[j]))
		}
	}
	return bits
}

// misfitBits is for the u themselves, and for the residuals that they add by not being each group's best. The shared
// values are held, since a linear problem would let a poorly known one shrink every difference to nothing, for free.
func (d *differences) misfitBits(whole *leastsq.Triangle) float64 {
	left := whole.Columns[len(d.columns)][len(d.own):]
	squares := vector.Dot(left, left)
	if math.IsInf(d.rows, 1) {
		return squares / 2 * math.Log2E
	}
	return d.rows / 2 * math.Log1p(squares/(d.rows-float64(d.parameters()))) * math.Log2E
}

// updateSpreads takes a step of MacKay's iteration: τ² is the squared differences, over how many of them the rows
// determine.
func (d *differences) updateSpreads(whole *leastsq.Triangle) {
	size := len(d.columns)
	common := make([]float64, len(d.own))
	whole.Solve(common, whole.Columns[size])
	squares, determined, counts := make([]float64, size), make([]float64, size), make([]float64, size)
	for _, t := range d.terms {
		firm := len(t.firm)
		u := slices.Clone(t.solved.Columns[firm+size][:firm])
		for j, value := range common {
			vector.AddScaled(u, t.solved.Columns[firm+j][:firm], -value)
		}
		t.solved.Solve(u, u)
		for at, row := range t.solved.Inverse(firm) {
			j := t.firm[at]
			squares[j], determined[j], counts[j] = squares[j]+u[at]*u[at], determined[j]+1-vector.Dot(row, row), counts[j]+1
		}
	}
	for j := range d.spreads {
		if freedom := determined[j] * (counts[j] - 1) / counts[j]; freedom > 0 { // the centre takes one
			d.spreads[j] *= math.Sqrt(squares[j] / freedom)
		}
	}
}
