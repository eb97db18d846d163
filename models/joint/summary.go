package joint

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// The names of the charges that a joint fit pays.
const (
	ChoiceCharge      = "choice of what is shared"
	DifferencesCharge = "differences between groups"
)

// optimum is a descent that has ended, with what is known of its values.
type optimum struct {
	*descent
	summary *registry.Fit // with what it takes to score it, and no more
	scale   float64       // the standard deviation of a whitened residual
	// unit is the scale without any allowance that the errors make for the noise's own values being uncertain.
	unit float64
	rows float64 // those that the scale was estimated from, or +Inf

	// roots has, for each group, a square root of the covariance of its theta. The first axes are the same in all.
	roots [][][]float64
	// lost has, for each group, the parameters of which the rows say nothing. loose also has the shape parameters
	// of which they say so little that the curve is no longer straight in them within a standard error.
	lost, loose []tree.Set
}

// parameters counts the values that are fitted. A group can set no more than it has values of x.
func (d *descent) parameters() int {
	count := len(d.shared)
	for _, g := range d.groups {
		count += min(len(d.own), g.distinct)
	}
	return count
}

func (d *descent) supported() error {
	if p, n := d.parameters(), d.data.Len(); p >= n {
		return fmt.Errorf("needs more than %d rows for %d groups, and there are %d", p, len(d.groups), n)
	}
	return nil
}

// summarise codes the fit in two parts. The code itself sends one value of each parameter, as if the groups shared
// them all, and the residuals. A charge sends how the groups differ from those values.
func (d *descent) summarise(scatter *registry.Scatter, open tree.Set) (*optimum, error) {
	for i, g := range d.groups {
		if math.IsInf(g.squares, 1) {
			return nil, fmt.Errorf("has no value at some row of group %q", d.data.Groups[i])
		}
	}
	n, p := d.data.Len(), d.parameters()
	o := &optimum{descent: d, rows: float64(n), scale: math.Sqrt(d.squares() / float64(n-p))}
	reach := leastsq.SurveyOf(d.data.Pooled()).Reach
	if scatter != nil {
		if scatter.Rows < float64(p)+0.5 {
			return nil, fmt.Errorf("has too many parameters to leave any rows to judge %s noise by", scatter.Model.Info().ID)
		}
		o.rows, o.scale, reach = scatter.Rows, math.Sqrt(d.weights.Variance(p)), d.weights.Reach(d.target)
	}
	rss := o.scale * o.scale * float64(n-p)
	o.scale = (&registry.CurveSummary{N: n, P: p, RSS: rss, Reach: reach, Resolution: o.resolution()}).Sigma()
	if o.unit = o.scale; scatter != nil {
		o.unit = math.Sqrt(d.weights.Variance(0) / (1 - float64(p)/o.rows))
	}
	o.findErrors()
	differences := o.newDifferences()
	summary, err := o.common(differences, rss, reach)
	if err != nil {
		return nil, err
	}
	summary.P, summary.Charged = p, p-summary.P
	o.summary = &registry.Fit{
		Summary: registry.Summary{Curve: summary}, Scatter: scatter,
		Charges: []registry.Charge{
			{Name: ChoiceCharge, Bits: float64(open.Len())},
			{Name: DifferencesCharge, Bits: differences.bits()},
		},
	}
	return o, nil
}

func (o *optimum) resolution() float64 { return leastsq.SurveyOf(o.data.Pooled()).Resolution }

// common summarises the formula as if each parameter had one value, which moves all the groups together.
func (o *optimum) common(differences *differences, rss, reach float64) (*registry.CurveSummary, error) {
	typical, size := differences.typical(), len(o.free)
	var whitened leastsq.Triangle
	whitened.Reset(size + 2)
	before := make([]float64, size+1)
	for _, g := range o.groups {
		o.inBlocks(g, func(from, to int, x [][]float64) {
			slopes, rows := o.slopes(g.theta, x), o.block.Cleared(size+2, to-from)
			for j, parameter := range o.free {
				if copy(rows[j], slopes[j]); differences.relative.Has(parameter) {
					floats.Scale(g.theta[parameter]/typical[parameter], rows[j])
				}
			}
			vector.Fill(rows[size], 1)
			for j, row := range rows[:size+1] {
				before[j] = o.weights.Whiten(row, from, before[j])
			}
			whitened.Absorb(rows)
		})
	}
	whitened.Columns[size+1][size+1] = math.Sqrt(rss)
	summary, err := o.solution.Summarise(o.solution.NewEstimate(typical, &whitened, leastsq.Noise{Reach: reach}))
	if err != nil {
		return nil, err
	}
	for i := range summary.Shapes {
		shape := &summary.Shapes[i]
		if parameter := slices.Index(o.names, shape.Name); o.pattern.Has(parameter) && o.loose[0].Has(parameter) {
			shape.Length = max(shape.Length, looseSpan*math.Sqrt(summary.Total))
		}
	}
	return summary, nil
}

// looseSpan is how many times the signal a loose parameter is taken to span. In a limit of its formula it would
// otherwise be all but free, and the limit would win under this class's name.
const looseSpan = 20

// Columns that differ by less than redundantShare of their lengths are kept apart by errorsDamping, and give
// errors so great that they are known for what they are.
const (
	errorsDamping  = 1e-11
	redundantShare = 1e-9
)

// findErrors inverts the triangle of all the parameters, which is that of the shared ones with a block for each
// group above it.
func (o *optimum) findErrors() {
	var reduced leastsq.Triangle
	o.aside.Low = slices.Repeat([]float64{math.Inf(-1)}, len(o.names))
	o.aside.High = slices.Repeat([]float64{math.Inf(1)}, len(o.names))
	defer func() { o.aside.Low, o.aside.High = o.solution.Bounds() }() // a value at its bound has an error too
	o.reduce(&reduced, errorsDamping)
	effects := make([]float64, len(o.shared))
	for j := range o.shared {
		for _, g := range o.groups {
			effects[j] = math.Hypot(effects[j], floats.Norm(g.triangle.Columns[len(o.own)+j], 2))
		}
		diagonal := &reduced.Columns[j][j]
		*diagonal = math.Copysign(math.Hypot(*diagonal, errorsDamping*effects[j]), *diagonal)
	}
	sharedRoot := reduced.Inverse(len(o.shared))
	for _, g := range o.groups {
		root, lost := o.rootOf(g, sharedRoot), tree.Set(0)
		for j, parameter := range slices.Concat(o.own, o.shared) {
			effect := floats.Norm(g.triangle.Columns[j], 2)
			if j >= len(o.own) {
				effect = effects[j-len(o.own)]
			}
			if moves := floats.Norm(root[parameter], 2) * effect / o.scale; !(moves > 0 && moves < 1/redundantShare) {
				lost |= tree.Only(parameter)
			}
		}
		o.roots, o.lost = append(o.roots, root), append(o.lost, lost)
	}
	o.findLoose()
}

func (o *optimum) rootOf(g group, sharedRoot [][]float64) [][]float64 {
	root := new(marquardt.Block).Cleared(len(o.names), len(o.columns))
	eliminated, step := o.eliminate(g, errorsDamping), make([]float64, len(o.shared))
	for axis := range o.shared {
		for j, parameter := range o.shared {
			step[j], root[parameter][axis] = sharedRoot[j][axis], sharedRoot[j][axis]
		}
		for j, move := range o.response(eliminated, step) {
			root[o.own[j]][axis] = move
		}
	}
	for j, row := range eliminated.Inverse(len(o.own)) {
		copy(root[o.own[j]][len(o.shared):], row)
	}
	for _, row := range root {
		floats.Scale(o.scale, row)
	}
	return root
}

func (o *optimum) findLoose() {
	const straight = 0.9 // under 1, which is the change in slopes that vanish
	o.loose = slices.Clone(o.lost)
	for column, parameter := range o.free {
		if o.solution.Linear().Has(parameter) {
			continue
		}
		var bends, slopes float64
		for i, g := range o.groups {
			bend, slope := o.bend(g, column, floats.Norm(o.roots[i][parameter], 2))
			if bends, slopes = bends+bend, slopes+slope; !(bend < straight*slope) && !o.pattern.Has(parameter) {
				o.loose[i] |= tree.Only(parameter)
			}
		}
		for i := 0; !(bends < straight*slopes) && o.pattern.Has(parameter) && i < len(o.groups); i++ {
			o.loose[i] |= tree.Only(parameter)
		}
	}
}

// bend is the squared change in a parameter's slopes when it moves by a step, whichever way that is greater, and
// their own squared length.
func (o *optimum) bend(g group, column int, step float64) (change, length float64) {
	parameter, theta := o.free[column], slices.Clone(g.theta)
	var changes [2]float64
	o.inBlocks(g, func(from, to int, x [][]float64) {
		rows, weights := o.block.Cleared(2, to-from), o.weights.Weight[from:to]
		vector.Multiply(rows[0], o.slopes(g.theta, x)[column], weights)
		length += vector.Dot(rows[0], rows[0])
		for side, move := range [2]float64{-step, step} {
			theta[parameter] = g.theta[parameter] + move
			vector.Multiply(rows[1], o.slopes(theta, x)[column], weights)
			vector.Subtract(rows[1], rows[1], rows[0])
			changes[side] += vector.Dot(rows[1], rows[1])
		}
	})
	return max(changes[0], changes[1]), length
}
