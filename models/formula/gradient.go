package formula

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// valuesAt computes a tree at the rows of x. Where it has no finite value, the result is NaN.
func valuesAt(root *Node, theta []float64, x [][]float64) []float64 {
	y, machine := make([]float64, len(x[0])), program.Compile(root).NewMachine()
	for from := 0; from < len(y); from += leastsq.BlockRows {
		copy(y[from:], machine.Run(theta, leastsq.Rows(nil, x, from, min(from+leastsq.BlockRows, len(y))))[0])
	}
	for i, v := range y {
		if math.IsInf(v, 0) {
			y[i] = math.NaN()
		}
	}
	return y
}

// gradient computes ∂f/∂θ for some parameters, and then f.
type gradient struct {
	root       *Node
	parameters []int
	program    *program.Program
}

func newGradient(root *Node, parameters []int) *gradient {
	var outputs []*Node
	for _, parameter := range parameters {
		outputs = append(outputs, root.Derivative(parameter))
	}
	return &gradient{root, parameters, program.Compile(append(outputs, root)...)}
}

// runner returns a function for one goroutine to compute blocks with.
func (g *gradient) runner() func(theta []float64, x [][]float64) [][]float64 {
	machine := g.program.NewMachine()
	return func(theta []float64, x [][]float64) [][]float64 {
		outputs := machine.Run(theta, x)
		g.repair(outputs, theta, x)
		return outputs
	}
}

func (g *gradient) repair(outputs [][]float64, theta []float64, x [][]float64) {
	for j, parameter := range g.parameters {
		if !vector.Finite(outputs[j]) {
			g.repairSlopes(outputs[j], outputs[len(g.parameters)], parameter, theta, x)
		}
	}
}

// repairSlopes replaces derivatives that came out as 0/0 or ∞/∞ at rows where f has a value. A few such rows are
// limits, such as x = 0 under a fitted power, and get a finite difference. Many are a function that has
// saturated, and get 0.
func (g *gradient) repairSlopes(slopes, f []float64, parameter int, theta []float64, x [][]float64) {
	const mostLimits = 8
	theta = slices.Clone(theta)
	value, limits := theta[parameter], 0
	step := 1e-6 * value
	for row, slope := range slopes {
		if vector.IsFinite(slope) || !vector.IsFinite(f[row]) {
			continue
		}
		slopes[row] = 0
		if limits++; limits <= mostLimits {
			theta[parameter] = value + step
			above := g.root.At(theta, x, row)
			theta[parameter] = value - step
			if slope = (above - g.root.At(theta, x, row)) / (2 * step); vector.IsFinite(slope) {
				slopes[row] = slope
			}
		}
	}
}
