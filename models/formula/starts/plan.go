// Package starts draws starting values for a formula's shape parameters, at the data's own scale.
// It is the [leastsq.Guide] for typed formulas.
//
// No value is drawn for a parameter as such. What is drawn is the value of the subexpression that it
// controls: the argument of exp should change by about 1 over some stretch of the data, the terms of a
// sum should be comparable somewhere, x − b should vanish at some row. The parameter is then solved for.
// So the draws suit any units and any spelling, and there is no table of known formulas.
package starts

import (
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// goal is what a step aims its site at. It goes by the one place where the step sets a parameter, and is finer
// than the parameter's role: a scale may be drawn as a rate, a balance, an exponent or an output.
type goal uint8

const (
	frequency goal = iota // scales a term in the argument of sin, cos or tan
	sweep                 // scales a further term there, as in a chirp
	phase                 // shifts that argument
	rate                  // scales a term in the argument of exp, tanh, erf and the like
	offset                // is added to a part that varies with x
	unity                 // scales the argument of a logarithm, and so is a location in log x
	balance               // scales one term of a sum against the others
	exponent              // is the power of a base that varies with x
	output                // scales a term of the formula that has no linear parameter
)

// domain is the values that a subexpression can usefully take.
type domain uint8

const (
	anything domain = iota
	nonzero         // it divides
	positive        // it is under a logarithm or a root
	switched        // it is the argument of step or sign
)

// step gives one parameter its value, by aiming the value of a subexpression.
type step struct {
	goal      goal
	parameter int
	site      tree.Term   // the subexpression aimed
	others    []tree.Term // the terms beside it that are already settled; for an exponent, the base
	domain    domain      // of the sum that site is a term of
	path      path        // from the site to the parameter
	focused   bool        // whether a location is drawn within site or others
	carrier   *tree.Node  // what a frequency multiplies, if not the first x
	alone     bool        // whether an output's site is the whole formula
	locked    bool        // whether a frequency has no phase of its own
}

// Plan is the steps that give all the shape parameters of a formula their values, innermost first.
type Plan struct {
	steps     []step
	stepOf    map[int]*step
	feedback  []int // parameters that are needed before their own step has set them
	groups    []tree.Set
	low, high []float64

	rest   *tree.Node // the part of the formula that no linear parameter scales
	powers map[int]float64
}

// SizeBy tells the plan the power of y's unit in the unit of each parameter, so that it can bring rest, the
// part of the formula that no linear parameter scales, to the size of y. No one step can where that takes
// several parameters at once, as in a·x + p − √((a·x + p)² − a·x·p).
func (p *Plan) SizeBy(rest *tree.Node, powers map[int]float64) { p.rest, p.powers = rest, powers }

// Periodic reports whether any parameter is a frequency.
func (p *Plan) Periodic() bool { return p.count(frequency) > 0 }

func (p *Plan) count(g goal) int {
	count := 0
	for i := range p.steps {
		if p.steps[i].goal == g {
			count++
		}
	}
	return count
}

// Groups lists the parameters of each term and factor, where those are some of all.
func (p *Plan) Groups() [][]int {
	var groups [][]int
	for _, group := range p.groups {
		holdsIt := func(other tree.Set) bool { return other != group && other&group == group }
		inAnother := slices.ContainsFunc(p.groups, holdsIt)
		members := slices.Collect(group.All())
		if s := p.stepOf[members[0]]; !inAnother || len(members) == 1 && s != nil && s.goal == frequency {
			groups = append(groups, members)
		}
	}
	return groups
}
