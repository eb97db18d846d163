// Package program evaluates trees over blocks of rows. Common subexpressions are computed once, parts
// with no x once a call, and parts with no parameter once a block. Running a program allocates nothing.
package program

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/formula/tree"
)

// Operations that only compiled code has. They continue the numbering of tree's.
const (
	spread      = tree.Call + 1 + iota // a number, repeated for every row
	powerViaLog                        // a^b as exp(b·c), where c = ln a
	integrate                          // the integral whose place is in bits
)

// key is what makes two instructions the same. Operands are positions in Program.code, or −1.
type key struct {
	op      tree.Op
	f       tree.Func
	a, b, c int
	bits    uint64 // a number's value, or the index of a variable or parameter
}

type instruction struct {
	key
	varies   bool // it yields a block rather than a number
	steady   bool // it has no parameter in it
	register int
}

// Program computes a list of trees. It does not change once compiled, and is run by a Machine.
type Program struct {
	code      []instruction
	outputs   []int
	integrals []integral
	registers int
	cost      int
}

type compiler struct {
	Program
	byNode map[*tree.Node]int
	byKey  map[key]int
}

// Compile makes the program whose outputs are the given trees.
func Compile(outputs ...*tree.Node) *Program {
	c := compilers.Get().(*compiler)
	for _, output := range outputs {
		c.outputs = append(c.outputs, c.block(c.compile(output)))
	}
	c.allocate()
	program := c.Program
	program.code = slices.Clone(c.code)
	if len(c.code) <= mostKept {
		clear(c.byNode)
		clear(c.byKey)
		c.Program = Program{code: c.code[:0]}
		compilers.Put(c)
	}
	return &program
}

// compilers spares a ranking the tables of the thousands of programs that it compiles.
var compilers = sync.Pool{New: func() any { return &compiler{byNode: map[*tree.Node]int{}, byKey: map[key]int{}} }}

// mostKept is the most instructions of a compiler that is used again, since its tables take as long to clear as they are large.
const mostKept = 256

// Cost is a rough measure of the work for one row, in additions.
func (p *Program) Cost() int { return p.cost }

func (c *compiler) emit(k key) int {
	if at, ok := c.byKey[k]; ok {
		return at
	}
	in := instruction{key: k, varies: k.op == tree.Variable || k.op == spread, steady: k.op != tree.Parameter}
	for _, operand := range k.operands() {
		if operand >= 0 {
			in.varies, in.steady = in.varies || c.code[operand].varies, in.steady && c.code[operand].steady
		}
	}
	if in.varies && !in.steady {
		c.cost += k.cost()
	}
	c.byKey[k] = len(c.code)
	c.code = append(c.code, in)
	return len(c.code) - 1
}

// cost is roughly how many additions take as long.
func (k key) cost() int {
	switch {
	case k.op == tree.Call && k.f.IsDear():
		return 100
	case k.op == tree.Call || k.op == powerViaLog:
		return 10
	}
	return 1
}

func (k key) operands() [3]int { return [3]int{k.a, k.b, k.c} }

func (c *compiler) leaf(op tree.Op, bits uint64) int {
	return c.emit(key{op: op, a: -1, b: -1, c: -1, bits: bits})
}
func (c *compiler) number(v float64) int          { return c.leaf(tree.Number, math.Float64bits(v)) }
func (c *compiler) join(op tree.Op, a, b int) int { return c.emit(key{op: op, a: a, b: b, c: -1}) }
func (c *compiler) call(f tree.Func, a, b int) int {
	return c.emit(key{op: tree.Call, f: f, a: a, b: b, c: -1})
}

func (c *compiler) callThree(f tree.Func, first, second, third int) int {
	if c.code[first].varies || c.code[second].varies || c.code[third].varies {
		first, second, third = c.block(first), c.block(second), c.block(third)
	}
	return c.emit(key{op: tree.Call, f: f, a: first, b: second, c: third})
}

// block makes sure that a value is one a row.
func (c *compiler) block(at int) int {
	if c.code[at].varies {
		return at
	}
	return c.join(spread, at, -1)
}

func (c *compiler) compile(n *tree.Node) int {
	if n == nil {
		return -1
	}
	at, ok := c.byNode[n]
	if !ok {
		at = c.translate(n)
		if gate := n.Gate(); gate != nil {
			at = c.callThree(tree.IfElse, c.compile(gate), at, c.number(0))
		}
		c.byNode[n] = at
	}
	return at
}

func (c *compiler) translate(n *tree.Node) int {
	switch n.Op {
	case tree.Number:
		return c.number(n.Value)
	case tree.Variable, tree.Parameter:
		return c.leaf(n.Op, uint64(n.Index))
	case tree.Dummy:
		return c.block(c.number(n.Value))
	}
	if n.Calls(tree.Integral) {
		return c.integral(n)
	}
	a, b := c.compile(n.A), c.compile(n.B)
	switch {
	case n.Op == tree.Negate:
		return c.product(c.number(-1), a)
	case n.Op == tree.Multiply:
		return c.product(a, b)
	case n.C != nil:
		return c.callThree(n.Func, a, b, c.compile(n.C))
	case !n.Varies:
		return c.emit(key{op: n.Op, f: n.Func, a: a, b: b, c: -1})
	case n.Op == tree.Power:
		return c.power(n, a, b)
	case n.Op == tree.Call && b >= 0:
		return c.call(n.Func, c.block(a), c.block(b))
	case n.Op == tree.Call && n.Func.IsLogOrZero():
		return c.call(n.Func, a, c.call(tree.Log, a, -1)) // shares the logarithm that the power needs
	case n.Calls(tree.NormCDF):
		return c.product(c.number(0.5), c.call(tree.Erfc, c.product(c.number(-1/math.Sqrt2), a), -1))
	case n.Op == tree.Call:
		return c.call(n.Func, a, -1)
	case n.Op == tree.Divide && !n.B.Varies:
		return c.product(c.join(tree.Divide, c.number(1), b), a)
	case n.Op == tree.Divide:
		return c.join(tree.Divide, c.block(a), b)
	}
	return c.join(n.Op, a, b)
}

// product puts any plain number first, and the operands of a product of blocks in a fixed order.
func (c *compiler) product(a, b int) int {
	if c.code[a].varies && (!c.code[b].varies || b < a) {
		a, b = b, a
	}
	return c.join(tree.Multiply, a, b)
}

// maxUnrolled is the largest whole exponent that is computed by repeated squaring.
const maxUnrolled = 64

func (c *compiler) power(n *tree.Node, a, b int) int {
	if n.B.Fixed() {
		exponent := n.B.Constant()
		if halves := 2 * math.Abs(exponent); halves == math.Trunc(halves) && halves > 0 && halves <= 2*maxUnrolled {
			if int(halves)%2 == 1 {
				a, halves = c.call(tree.Sqrt, a, -1), 2*halves
			}
			if a = c.wholePower(a, int(halves/2)); exponent < 0 {
				return c.join(tree.Divide, c.block(c.number(1)), a)
			}
			return a
		}
	}
	return c.emit(key{op: powerViaLog, a: a, b: b, c: c.call(tree.Log, a, -1)})
}

func (c *compiler) wholePower(a, exponent int) int {
	switch {
	case exponent == 1:
		return a
	case exponent%2 == 1:
		return c.product(a, c.wholePower(a, exponent-1))
	}
	half := c.wholePower(a, exponent/2)
	return c.product(half, half)
}

// allocate gives each block a register, reusing those whose last reader has run. A steady block that
// feeds an unsteady one must outlive the run, so it never shares; nor does an output. A result never
// takes the register of its own operand.
func (p *Program) allocate() {
	const forever = math.MaxInt
	lastRead := make([]int, len(p.code))
	for at, in := range p.code {
		for _, operand := range in.operands() {
			if operand >= 0 && lastRead[operand] != forever {
				if lastRead[operand] = at; p.code[operand].steady && !in.steady {
					lastRead[operand] = forever
				}
			}
		}
	}
	for _, at := range p.outputs {
		lastRead[at] = forever
	}
	var free []int
	for at := range p.code {
		in := &p.code[at]
		if !in.ownsBlock() {
			continue
		}
		if last := len(free) - 1; last >= 0 && (!in.steady || lastRead[at] != forever) {
			in.register, free = free[last], free[:last]
		} else {
			in.register = p.registers
			p.registers++
		}
		for _, operand := range in.operands() {
			if operand >= 0 && lastRead[operand] == at && p.code[operand].ownsBlock() {
				free, lastRead[operand] = append(free, p.code[operand].register), forever
			}
		}
	}
}

func (in *instruction) ownsBlock() bool { return in.varies && in.op != tree.Variable }
