package program

import (
	"math"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
)

// Machine is the working memory for running a program on one goroutine.
type Machine struct {
	program *Program
	numbers []float64   // by instruction
	blocks  [][]float64 // by instruction
	outputs [][]float64
	memory  []float64
	scratch []float64
	last    []float64  // the first x column of the last run
	inner   []*Machine // by integral
}

// NewMachine returns a machine for p.
func (p *Program) NewMachine() *Machine {
	return &Machine{
		program: p, numbers: make([]float64, len(p.code)),
		blocks: make([][]float64, len(p.code)), outputs: make([][]float64, len(p.outputs)),
	}
}

// Run returns each output at every row of x, which has one slice a column and should be short enough to
// stay in the processor's cache. The results belong to the machine, and hold until the next run.
//
// When x is the same memory as in the last run, it is taken to hold the same values.
func (m *Machine) Run(theta []float64, x [][]float64) [][]float64 {
	code, rows := m.program.code, len(x[0])
	if rows != len(m.last) {
		m.layOut(rows)
	}
	again := rows == len(m.last) && rows > 0 && &x[0][0] == &m.last[0]
	m.last = x[0]
	for at := range code {
		switch in := &code[at]; {
		case again && in.steady:
		case in.op == tree.Variable:
			m.blocks[at] = x[in.bits]
		case in.op == integrate && in.varies:
			m.integrate(int(in.bits), m.blocks[at], theta, x)
		case in.op == integrate:
			m.integrate(int(in.bits), m.numbers[at:at+1], theta, x)
		case in.varies:
			m.computeBlock(in, m.blocks[at])
		case in.op == tree.Number:
			m.numbers[at] = math.Float64frombits(in.bits)
		case in.op == tree.Parameter:
			m.numbers[at] = theta[in.bits]
		case in.c >= 0:
			m.numbers[at] = in.f.OfThree(m.numbers[in.a], m.numbers[in.b], m.numbers[in.c])
		default:
			m.numbers[at] = tree.Operate(in.op, in.f, m.numbers[in.a], m.numbers[max(0, in.b)])
		}
	}
	for i, at := range m.program.outputs {
		m.outputs[i] = m.blocks[at]
	}
	return m.outputs
}

// Forget lets the next run be on x that has changed in place.
func (m *Machine) Forget() { m.last = nil }

func (m *Machine) layOut(rows int) {
	stride := (rows + 7) &^ 7 // whole cache lines
	if size := stride * (m.program.registers + 1); len(m.memory) < size {
		m.memory = make([]float64, size)
	}
	m.scratch = m.memory[stride*m.program.registers:]
	for at, in := range m.program.code {
		if in.ownsBlock() {
			m.blocks[at] = m.memory[in.register*stride:][:rows]
		}
	}
}

func (m *Machine) computeBlock(in *instruction, dst []float64) {
	a, b := m.blocks[in.a], m.blocks[max(0, in.b)]
	switch in.op {
	case spread:
		vector.Fill(dst, m.numbers[in.a])
	case tree.Add, tree.Subtract:
		m.sum(in, dst)
	case tree.Multiply:
		m.multiply(dst, in.a, in.b)
	case tree.Divide:
		vector.Divide(dst, a, b)
	case powerViaLog:
		m.power(in, dst)
	default:
		if in.c >= 0 {
			applyThree(in.f, dst, a, b, m.blocks[in.c])
		} else {
			apply(in.f, dst, a, b, m.scratch)
		}
	}
}

func applyThree(f tree.Func, dst, a, b, c []float64) {
	for row := range dst {
		dst[row] = f.OfThree(a[row], b[row], c[row])
	}
}

func (m *Machine) sum(in *instruction, dst []float64) {
	a, b, sign := m.blocks[in.a], m.blocks[in.b], 1.0
	if in.op == tree.Subtract {
		sign = -1
	}
	switch {
	case a == nil:
		vector.Affine(dst, b, sign, m.numbers[in.a])
	case b == nil:
		vector.Affine(dst, a, 1, sign*m.numbers[in.b])
	case sign > 0:
		vector.Add(dst, a, b)
	default:
		vector.Subtract(dst, a, b)
	}
}

func (m *Machine) multiply(dst []float64, a, b int) {
	if m.blocks[b] == nil {
		a, b = b, a
	}
	if m.blocks[a] == nil {
		vector.Affine(dst, m.blocks[b], m.numbers[a], 0)
	} else {
		vector.Multiply(dst, m.blocks[a], m.blocks[b])
	}
}

// power goes through the logarithm, and leaves to math.Pow the rows where that has no answer and the
// power has one: 0⁰, and a negative base under a whole exponent.
func (m *Machine) power(in *instruction, dst []float64) {
	m.multiply(dst, in.b, in.c)
	vector.Exp(dst, dst)
	if !math.IsNaN(vector.Dot(dst, dst)) {
		return
	}
	for row, v := range dst {
		if exponent := m.at(in.b, row); math.IsNaN(v) && exponent == math.Trunc(exponent) {
			dst[row] = math.Pow(m.at(in.a, row), exponent)
		}
	}
}

func (m *Machine) at(operand, row int) float64 {
	if block := m.blocks[operand]; block != nil {
		return block[row]
	}
	return m.numbers[operand]
}

func apply(f tree.Func, dst, a, b, scratch []float64) {
	switch {
	case f == tree.Exp:
		vector.Exp(dst, a)
	case f == tree.Log:
		vector.Log(dst, a)
	case f == tree.Sqrt:
		vector.Sqrt(dst, a)
	case f == tree.Sin:
		vector.Sin(dst, a)
	case f == tree.Cos:
		vector.Cos(dst, a)
	case f == tree.Sinh:
		vector.Sinh(dst, a, scratch)
	case f == tree.Cosh:
		vector.Cosh(dst, a, scratch)
	case f == tree.Tanh:
		vector.Tanh(dst, a, scratch)
	case f == tree.Atan:
		vector.Atan(dst, a, scratch)
	case f == tree.Erf:
		vector.Erf(dst, a, scratch)
	case f == tree.Erfc:
		vector.Erfc(dst, a, scratch)
	case f == tree.Expm1:
		vector.Expm1(dst, a)
	case f == tree.Log1p:
		vector.Log1p(dst, a)
	case f == tree.Sinc:
		vector.Sinc(dst, a)
	case f == tree.Step:
		for row, v := range a {
			if dst[row] = v; v >= 0 {
				dst[row] = 1
			} else if v < 0 {
				dst[row] = 0
			}
		}
	case f == tree.Min:
		for row := range dst {
			dst[row] = min(a[row], b[row])
		}
	case f == tree.Max:
		for row := range dst {
			dst[row] = max(a[row], b[row])
		}
	case f == tree.Abs:
		for row := range dst {
			dst[row] = math.Abs(a[row])
		}
	case f.IsLogOrZero(): // b is ln a
		for row := range dst {
			if dst[row] = b[row]; a[row] == 0 {
				dst[row] = 0
			}
		}
	case f.Arity() == 2:
		for row := range dst {
			dst[row] = f.Of(a[row], b[row])
		}
	default:
		for row := range dst {
			dst[row] = f.Of(a[row], 0)
		}
	}
}
