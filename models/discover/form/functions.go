package form

import "github.com/pithfit/pith/models/formula/tree"

// Func says what a factor is.
type Func uint8

// The kinds of factor, with u for the argument.
const (
	Column Func = iota
	Group       // (u)
	Exp
	Log
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Erf
	Sinc
	Abs
	Ramp     // max(u, 0)
	Expm1    // exp(u) − 1
	Gauss    // exp(−u²)
	Lorentz  // 1/(1 + u²)
	Logistic // 1/(1 + exp(−u))
)

type parity int8

const (
	odd  parity = -1
	even parity = 1
)

var functions = [...]struct {
	bits    float64 // to name it; the shares 2^−bits add up to at most 1
	call    tree.Func
	parity  parity
	located bool // it has a middle and a width, so a straight argument is written (x − m)/w
}{
	Column:   {bits: 0.75},
	Group:    {bits: 2.6},
	Exp:      {bits: 4.5, call: tree.Exp},
	Log:      {bits: 5.5, call: tree.Log},
	Sin:      {bits: 4.8, call: tree.Sin, parity: odd},
	Cos:      {bits: 4.8, call: tree.Cos, parity: even},
	Tan:      {bits: 8.5, call: tree.Tan, parity: odd},
	Asin:     {bits: 8, call: tree.Asin, parity: odd},
	Acos:     {bits: 8.5, call: tree.Acos},
	Atan:     {bits: 8, call: tree.Atan, parity: odd, located: true},
	Sinh:     {bits: 9, call: tree.Sinh, parity: odd, located: true},
	Cosh:     {bits: 8.5, call: tree.Cosh, parity: even, located: true},
	Tanh:     {bits: 7, call: tree.Tanh, parity: odd, located: true},
	Asinh:    {bits: 10, call: tree.Asinh, parity: odd, located: true},
	Erf:      {bits: 8, call: tree.Erf, parity: odd, located: true},
	Sinc:     {bits: 8.5, call: tree.Sinc, parity: even, located: true},
	Abs:      {bits: 9, call: tree.Abs, parity: even},
	Ramp:     {bits: 9},
	Expm1:    {bits: 5.5},
	Gauss:    {bits: 6.3, parity: even, located: true},
	Lorentz:  {bits: 7, parity: even, located: true},
	Logistic: {bits: 7, located: true},
}

// Periodic reports whether a constant in the argument of f is a phase.
func (f Func) Periodic() bool { return f == Sin || f == Cos }

// homogeneous reports whether f(c·u) = c·f(u) for c > 0, so that one scale in its argument is spare.
func (f Func) homogeneous() bool { return f == Group || f == Abs || f == Ramp }
