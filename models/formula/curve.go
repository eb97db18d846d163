package formula

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// curve is a formula with values, as a registry.Curve.
type curve struct {
	root     *Node
	theta    []float64
	spread   [][]float64 // a square root of the covariance of theta, or nil
	values   func() *program.Program
	gradient func() *gradient
	source   *source // if it is the curve of a fit
}

func newCurve(root *Node, theta []float64, spread [][]float64) *curve {
	all := make([]int, len(theta))
	for i := range all {
		all[i] = i
	}
	return &curve{
		root: root, theta: theta, spread: spread,
		values:   sync.OnceValue(func() *program.Program { return program.Compile(root) }),
		gradient: sync.OnceValue(func() *gradient { return newGradient(root, all) }),
	}
}

func (c *curve) Predict(x [][]float64, y, stderr []float64) {
	run := c.values().NewMachine().Run
	if stderr != nil {
		run = c.gradient().runner()
	}
	var block [][]float64
	for from := 0; from < len(y); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, len(y))
		block = leastsq.Rows(block, x, from, to)
		outputs := run(c.theta, block)
		if copy(y[from:to], outputs[len(outputs)-1]); stderr != nil {
			leastsq.Propagate(stderr[from:to], outputs[:len(c.theta)], c.spread)
		}
	}
	if !vector.Finite(y) {
		for i, v := range y {
			if math.IsInf(v, 0) {
				y[i] = math.NaN()
			}
		}
	}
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
	return g.runnerOn(g.program.NewMachine())
}

func (g *gradient) runnerOn(machine *program.Machine) func(theta []float64, x [][]float64) [][]float64 {
	return func(theta []float64, x [][]float64) [][]float64 {
		outputs := machine.Run(theta, x)
		for j, parameter := range g.parameters {
			if !vector.Finite(outputs[j]) {
				g.repair(outputs[j], outputs[len(g.parameters)], parameter, theta, x)
			}
		}
		return outputs
	}
}

// repair replaces derivatives that came out as 0/0 or ∞/∞ at rows where f has a value. A few such rows are
// limits, such as x = 0 under a fitted power, and get a finite difference. Many are a function that has
// saturated, and get 0.
func (g *gradient) repair(slopes, f []float64, parameter int, theta []float64, x [][]float64) {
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
