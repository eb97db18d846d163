package program

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// Scalar is a program for one row at a time, as an integrator needs, whose next row follows from the last. Its
// registers begin with the x columns and then the parameters.
type Scalar struct {
	held, moving []operation
	outputs      []int32
	registers    []float64 // with the numbers in place
}

// operation is an instruction with registers for its operands.
type operation struct {
	op          tree.Op
	f           tree.Func
	to, a, b, c int32 // for an integral, a counts the x columns
	integral    *tree.Node
}

// Scalar translates a program of some x columns and parameters. Only the first few columns move from row to row. What
// depends on nothing but the others and the parameters is left to [Scalar.Hold].
func (p *Program) Scalar(moving, columns, parameters int) *Scalar {
	s := &Scalar{registers: make([]float64, columns+parameters)}
	places, moves := make([]int32, len(p.code)), make([]bool, len(p.code))
	for at, in := range p.code {
		switch in.op {
		case tree.Variable:
			places[at], moves[at] = int32(in.bits), int(in.bits) < moving
		case tree.Parameter:
			places[at] = int32(columns) + int32(in.bits)
		case spread:
			places[at] = places[in.a]
		case tree.Number:
			places[at], s.registers = int32(len(s.registers)), append(s.registers, math.Float64frombits(in.bits))
		case integrate:
			places[at], s.registers, moves[at] = int32(len(s.registers)), append(s.registers, 0), true
			s.moving = append(s.moving, operation{op: integrate, to: places[at], a: int32(columns), integral: p.integrals[in.bits].Node})
		default:
			places[at], s.registers = int32(len(s.registers)), append(s.registers, 0)
			b, c := max(in.b, 0), max(in.c, 0)
			moves[at] = moves[in.a] || in.b >= 0 && moves[b] || in.c >= 0 && moves[c]
			o := operation{in.op, in.f, places[at], places[in.a], places[b], places[c], nil}
			if moves[at] {
				s.moving = append(s.moving, o)
			} else {
				s.held = append(s.held, o)
			}
		}
	}
	for _, at := range p.outputs {
		s.outputs = append(s.outputs, places[at])
	}
	return s
}

// Registers returns working memory for one goroutine.
func (s *Scalar) Registers() []float64 { return slices.Clone(s.registers) }

// Hold computes all that does not move.
func (s *Scalar) Hold(registers []float64) { execute(s.held, registers) }

// Run computes the rest.
func (s *Scalar) Run(registers []float64) { execute(s.moving, registers) }

// Outputs lists the register of each output.
func (s *Scalar) Outputs() []int32 { return s.outputs }

func execute(code []operation, r []float64) {
	for i := range code {
		switch o := &code[i]; o.op {
		case tree.Multiply:
			r[o.to] = r[o.a] * r[o.b]
		case tree.Add:
			r[o.to] = r[o.a] + r[o.b]
		case tree.Subtract:
			r[o.to] = r[o.a] - r[o.b]
		case tree.Divide:
			r[o.to] = r[o.a] / r[o.b]
		default:
			r[o.to] = o.apply(r)
		}
	}
}

func (o *operation) apply(r []float64) float64 {
	switch {
	case o.op == integrate:
		return o.integral.At(r[o.a:], slices.Collect(slices.Chunk(r[:o.a], 1)), 0)
	case o.op == powerViaLog && r[o.a] > 0:
		return math.Exp(r[o.b] * r[o.c])
	case o.op == powerViaLog:
		return math.Pow(r[o.a], r[o.b])
	case o.op == tree.Call && o.f.Arity() == 3:
		return o.f.OfThree(r[o.a], r[o.b], r[o.c])
	}
	return tree.Operate(o.op, o.f, r[o.a], r[o.b])
}
