package engine

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// Columns that differ by less than RedundantShare of their lengths are kept apart by ErrorsDamping, and give
// errors so great that they are known for what they are.
const (
	ErrorsDamping  = 1e-11
	RedundantShare = 1e-9
)

// Errors is how well the rows determine one group's parameters. Each slice has an entry for every parameter.
type Errors struct {
	Root [][]float64 // a covariance factor, whose first axes are the same in all the groups
	Lost []bool      // the rows say nothing of it
	// Loose also has the shape parameters of which they say so little that the curve is no longer straight in them
	// within a standard error.
	Loose []bool
}

// Roots inverts the arrow of all the parameters, to give each group's covariance factor for whitened residuals of
// size 1. Its axes are those of Shared and then Own, and it is triangular in each. A value at its bound has an error too.
func (o *Optimum) Roots() [][][]float64 {
	roots, _ := o.roots()
	return roots
}

// roots also gives the length of each shared parameter's slopes.
func (o *Optimum) roots() (roots [][][]float64, effects []float64) {
	var arrow Arrow
	arrow.Reset(len(o.Groups), len(o.Shared))
	effects = make([]float64, len(o.Parameters))
	for i, g := range o.Groups {
		var damping []float64
		for _, parameter := range o.Own {
			damping = append(damping, ErrorsDamping*leastsq.Norm(o.Slope(g, parameter)))
		}
		for _, parameter := range o.Shared {
			effects[parameter] = math.Hypot(effects[parameter], leastsq.Norm(o.Slope(g, parameter)))
		}
		arrow.Eliminate(i, o.withoutOnes(g), damping, o.Scratch)
	}
	for j, parameter := range o.Shared {
		diagonal := &arrow.Common.Columns[j][j]
		*diagonal = math.Copysign(math.Hypot(*diagonal, ErrorsDamping*effects[parameter]), *diagonal)
	}
	sharedRoot := arrow.Common.Inverse(len(o.Shared))
	for i := range o.Groups {
		roots = append(roots, o.rootOf(&arrow, i, sharedRoot))
	}
	return roots, effects
}

// Errors judges the roots, given the standard deviation of a whitened residual.
func (o *Optimum) Errors(scale float64) []Errors {
	roots, effects := o.roots()
	all := make([]Errors, len(o.Groups))
	o.widenForNoise(roots)
	for i, g := range o.Groups {
		root, lost := roots[i], make([]bool, len(o.Parameters))
		for _, parameter := range o.Own {
			effects[parameter] = leastsq.Norm(o.Slope(g, parameter))
		}
		for _, parameter := range o.Free {
			moves := leastsq.Norm(root[parameter]) * effects[parameter]
			lost[parameter] = !(moves > 0 && moves < 1/RedundantShare)
			floats.Scale(scale, root[parameter])
		}
		all[i] = Errors{root, lost, slices.Clone(lost)}
	}
	o.findLoose(all)
	return all
}

func (o *Optimum) rootOf(arrow *Arrow, group int, sharedRoot [][]float64) [][]float64 {
	root := new(Scratch).Zeros(len(o.Parameters), len(o.Free))
	step, response := make([]float64, len(o.Shared)), make([]float64, len(o.Own))
	for axis := range o.Shared {
		for j, parameter := range o.Shared {
			step[j], root[parameter][axis] = sharedRoot[j][axis], sharedRoot[j][axis]
		}
		clear(response)
		arrow.Solve(group, response, step)
		for j, move := range response {
			root[o.Own[j]][axis] = move
		}
	}
	for j, row := range arrow.Groups[group].Inverse(len(o.Own)) {
		copy(root[o.Own[j]][len(o.Shared):], row)
	}
	return root
}

func (o *Optimum) findLoose(all []Errors) {
	const straight = 0.9 // under 1, which is the change in slopes that vanish
	_, shape := sortParameters(o.Parameters)
	for _, parameter := range shape {
		var bends, slopes float64
		isShared := slices.Contains(o.Shared, parameter)
		for i, g := range o.Groups {
			bend, slope := o.bend(g, parameter, leastsq.Norm(all[i].Root[parameter]))
			bends, slopes = bends+bend, slopes+slope
			if !isShared && !(bend < straight*slope) {
				all[i].Loose[parameter] = true
			}
		}
		for i := 0; isShared && !(bends < straight*slopes) && i < len(all); i++ {
			all[i].Loose[parameter] = true
		}
	}
}

// bend is the squared change in a parameter's slopes when it moves by a step, whichever way that is greater, and
// their own squared length.
func (o *Optimum) bend(g *Group, parameter int, step float64) (change, length float64) {
	theta, here := slices.Clone(g.Theta), make([]float64, g.Rows())
	weighted := func(move float64, use func(here, there []float64)) {
		theta[parameter] = g.Theta[parameter] + move
		g.Slopes(theta, o.Scratch, 0, func(from int, f []float64, slopes, _ [][]float64) {
			vector.Multiply(f, slopes[parameter], o.Weights.Weight[from:from+len(f)])
			use(here[from-g.From:][:len(f)], f)
		})
	}
	weighted(0, func(here, there []float64) { copy(here, there) })
	for _, move := range [2]float64{-step, step} {
		squares := 0.0
		weighted(move, func(here, there []float64) {
			vector.Subtract(there, there, here)
			squares += vector.Dot(there, there)
		})
		change = max(change, squares)
	}
	return change, vector.Dot(here, here)
}
