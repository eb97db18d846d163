package joint

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// differences codes how the groups' own values differ. Each parameter has a centre μ and a spread τ, and each
// group's value is μ + τ·u with u standard normal. The values are integrated out, so small differences cost few
// bits, and 384 wells can show one that no single well could. docs/methods/groups.md has the formula.
type differences struct {
	*optimum
	relative set       // the parameters that differ by factors, and are coded as logarithms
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

// SpreadPrice is the bits that it takes to send one parameter's spread: its range, and the precision that more
// groups call for.
func SpreadPrice(groups int) float64 {
	const rangeBits = 4
	return rangeBits + math.Log2(float64(max(1, groups-1)))/2
}

func (o *optimum) newDifferences() *differences {
	d := &differences{optimum: o}
	for _, parameter := range o.Own {
		firm := d.firmValues(parameter)
		oneSign := len(firm) > 0 && (floats.Min(firm) > 0 || floats.Max(firm) < 0)
		if oneSign && !o.Parameters[parameter].Linear {
			d.relative |= tree.Only(parameter)
		}
		for i, value := range firm {
			firm[i] = d.coded(parameter, value)
		}
		centre, spread := 0.0, 0.0
		if len(firm) > 0 {
			centre, spread = engine.Median(firm), stat.PopStdDev(firm, nil)
		}
		d.centres, d.spreads = append(d.centres, centre), append(d.spreads, spread)
	}
	return d
}

// firmValues lists a parameter's values in the groups that determine it.
func (d *differences) firmValues(parameter int) (firm []float64) {
	for i, g := range d.Groups {
		if !d.errors[i].Loose[parameter] {
			firm = append(firm, g.Theta[parameter])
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
	typical := engine.Typical(d.Values())
	for _, parameter := range d.Own {
		firm := d.firmValues(parameter)
		if len(firm) == 0 {
			continue
		}
		typical[parameter] = engine.Median(firm)
		if d.Parameters[parameter].Linear {
			sign := typical[parameter]
			for i, value := range firm {
				firm[i] = math.Abs(value)
			}
			typical[parameter] = math.Copysign(engine.Median(firm), sign)
		}
	}
	return typical
}

// bits is what the differences cost, beyond one value of each parameter and the residuals of the best fit. The search for the
// spreads stops early if that is plainly going to be more than some bits.
func (d *differences) bits(useful float64) float64 {
	const mostRounds, settledBits, roundsAhead = 25, 0.01, 20
	if len(d.Own) == 0 {
		return 0
	}
	bits := float64(len(d.Own)) * SpreadPrice(len(d.Groups))
	for i, g := range d.Groups {
		d.terms = append(d.terms, d.newTerm(g, d.errors[i].Loose))
		if loose := min(len(d.Own)-len(d.terms[i].firm), g.Distinct); loose > 0 {
			bits += float64(loose) * d.looseBits(g)
		}
	}
	var whole leastsq.Triangle
	alike := d.integrate(&whole, make([]float64, len(d.Own)))
	shortest := d.misfitBits(&whole)
	for rounds, last := 0, math.Inf(1); rounds < mostRounds; rounds++ {
		length := d.integrate(&whole, d.spreads) - alike + d.misfitBits(&whole)
		if length < shortest {
			shortest = length
		}
		if !(length < last-settledBits) || bits+length-roundsAhead*(last-length) > useful {
			break
		}
		last = length
		d.updateSpreads(&whole)
	}
	return bits + shortest
}

// looseBits is the price of a value that a group's rows do not determine, which is that of any shape parameter
// with no discount.
func (d *differences) looseBits(g *engine.Group) float64 {
	weights, target := d.Weights.Weight[g.From:g.To], d.Target[g.From:g.To]
	signal := stat.PopStdDev(target, nil) * floats.Norm(weights, 2)
	return math.Log2(math.Hypot(math.Sqrt(float64(g.Rows())), leastsq.OpenSpan*signal/(math.Sqrt(2*math.Pi)*d.unit)))
}

func (d *differences) newTerm(g *engine.Group, loose []bool) term {
	var (
		t       term
		columns [][]float64
		skipped int
	)
	for j, parameter := range d.Own {
		if loose[parameter] {
			columns, skipped = append(columns, d.Slope(g, parameter)), skipped+1
		} else {
			t.firm = append(t.firm, j)
		}
	}
	for _, j := range t.firm {
		columns = append(columns, d.Slope(g, d.Own[j]))
	}
	size := len(d.Free)
	columns = append(columns, d.Triangle(g).Columns[len(d.Own):size]...)
	reduced := d.Scratch.Reduce(columns, skipped, engine.ErrorsDamping)
	t.slopes, t.offset = new(engine.Scratch).Zeros(size-skipped, size-skipped), make([]float64, size-skipped)
	for j, slope := range t.slopes {
		floats.ScaleTo(slope, 1/d.unit, reduced.Columns[skipped+j][skipped:size])
	}
	for at, j := range t.firm {
		parameter := d.Own[j]
		if d.relative.Has(parameter) {
			floats.Scale(g.Theta[parameter], t.slopes[at])
		}
		vector.AddScaled(t.offset, t.slopes[at], d.coded(parameter, g.Theta[parameter])-d.centres[j])
	}
	return t
}

// integrate solves for every u, and leaves in whole the triangle of the centres, the shared values and the offset.
// It returns the logarithm of the determinant of all of them, which is the bits for their precision.
func (d *differences) integrate(whole *leastsq.Triangle, spreads []float64) (bits float64) {
	size := len(d.Free)
	whole.Reset(size + 1)
	for i := range d.terms {
		t := &d.terms[i]
		firm := len(t.firm)
		rows := d.Scratch.Zeros(firm+size+1, len(t.offset)+firm)
		for at, j := range t.firm {
			floats.ScaleTo(rows[at][:len(t.offset)], spreads[j], t.slopes[at])
			rows[at][len(t.offset)+at] = 1
			copy(rows[firm+j], t.slopes[at])
		}
		for j, slope := range t.slopes[firm:] {
			copy(rows[firm+len(d.Own)+j], slope)
		}
		copy(rows[firm+size], t.offset)
		t.solved.Reset(len(rows))
		t.solved.Absorb(rows)
		bits += leastsq.LogDeterminant(t.solved.Columns[:firm]) / math.Ln2
		d.Scratch.AbsorbCorner(whole, &t.solved, firm)
	}
	var damping []float64
	for _, column := range whole.Columns[:size] {
		damping = append(damping, engine.RedundantShare*leastsq.Norm(column))
	}
	d.Scratch.Damp(whole, damping)
	return bits + leastsq.LogDeterminant(whole.Columns[:size])/math.Ln2
}

// misfitBits is for the u themselves, and for the residuals that they add by not being each group's best. The shared
// values are held, since a linear problem would let a poorly known one shrink every difference to nothing, for free.
func (d *differences) misfitBits(whole *leastsq.Triangle) float64 {
	left := whole.Columns[len(d.Free)][len(d.Own):]
	squares := vector.Dot(left, left)
	if math.IsInf(d.rows, 1) {
		return squares / 2 * math.Log2E
	}
	return d.rows / 2 * math.Log1p(squares/(d.rows-float64(d.Totals.P))) * math.Log2E
}

// updateSpreads takes a step of MacKay's iteration: τ² is the squared differences, over how many of them the rows
// determine.
func (d *differences) updateSpreads(whole *leastsq.Triangle) {
	size := len(d.Free)
	common := make([]float64, len(d.Own))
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
