package formula

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// Adjustable returns a fit's Formula as a curve that takes other values. general is the form of the fit's
// class, whose clauses give the bounds. If it is not in the formula language, there are none.
func Adjustable(fit *registry.Fit, general string, columns int) (registry.Adjustable, error) {
	root, err := Fitted(fit, columns)
	if err != nil {
		return nil, err
	}
	var clauses []Parameter
	if parsed, err := syntax.Parse(general, make([]string, columns)); err == nil {
		clauses = parsed.Parameters
	}
	a := adjustable{curve: newCurve(root, valuesOf(fit), nil), idleValues: new(sync.Pool), idleSlopes: new(sync.Pool)}
	for _, p := range fit.Parameters {
		low, high := math.Inf(-1), math.Inf(1)
		// A fit that is written in a shifted x may have values to which the clauses do not apply.
		at := slices.IndexFunc(clauses, func(c Parameter) bool { return c.Name == p.Name })
		if at >= 0 && clauses[at].Low <= p.Value && p.Value <= clauses[at].High {
			low, high = clauses[at].Low, clauses[at].High
		}
		a.low, a.high = append(a.low, low), append(a.high, high)
	}
	return a, nil
}

type adjustable struct {
	curve     *curve
	low, high []float64
	// A profile adjusts a curve hundreds of times, and new memory for each would be most of its cost.
	idleValues, idleSlopes *sync.Pool
}

func borrow(idle *sync.Pool, p *program.Program) *program.Machine {
	machine, ok := idle.Get().(*program.Machine)
	if !ok {
		return p.NewMachine()
	}
	machine.Forget()
	return machine
}

func (a adjustable) Bounds() (low, high []float64) { return a.low, a.high }

func (a adjustable) Adjust(theta []float64, x [][]float64, y []float64, slopes [][]float64) {
	const fewRows = 2 // for which walking the tree is quicker than setting up a machine
	if slopes == nil && len(y) <= fewRows {
		for row := range y {
			y[row] = a.curve.root.At(theta, x, row)
		}
		return
	}
	var run func(theta []float64, x [][]float64) [][]float64
	if slopes == nil {
		machine := borrow(a.idleValues, a.curve.values())
		defer a.idleValues.Put(machine)
		run = machine.Run
	} else {
		machine := borrow(a.idleSlopes, a.curve.gradient().program)
		defer a.idleSlopes.Put(machine)
		run = a.curve.gradient().runnerOn(machine)
	}
	var block [][]float64
	for from := 0; from < len(y); from += leastsq.BlockRows {
		block = leastsq.Rows(block, x, from, min(from+leastsq.BlockRows, len(y)))
		outputs := run(theta, block)
		copy(y[from:], outputs[len(outputs)-1])
		for j, slope := range slopes {
			copy(slope[from:], outputs[j])
		}
	}
}
