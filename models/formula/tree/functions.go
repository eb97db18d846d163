package tree

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Func is a function that a tree can call.
type Func uint8

// The functions. Those after Max arise only in derivatives.
const (
	Exp Func = iota
	Log
	Log10
	Log2
	Sqrt
	Abs
	Sign
	Step // 1 from 0 upwards, and 0 below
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
	Acosh
	Atanh
	Sinc // sin(u)/u
	Erf
	Erfc
	Gamma
	Min
	Max
	digamma
	logOrZero // ln u, but 0 at 0: the factor that gives 0^b·ln 0 its limit
)

var functions = [...]struct {
	name string
	of   func(float64) float64
}{
	Exp: {"exp", math.Exp}, Log: {"log", math.Log}, Log10: {"log10", math.Log10}, Log2: {"log2", math.Log2},
	Sqrt: {"sqrt", math.Sqrt}, Abs: {"abs", math.Abs}, Sign: {"sign", sign}, Step: {"step", step},
	Sin: {"sin", math.Sin}, Cos: {"cos", math.Cos}, Tan: {"tan", math.Tan},
	Asin: {"asin", math.Asin}, Acos: {"acos", math.Acos}, Atan: {"atan", math.Atan},
	Sinh: {"sinh", math.Sinh}, Cosh: {"cosh", math.Cosh}, Tanh: {"tanh", math.Tanh},
	Asinh: {"asinh", math.Asinh}, Acosh: {"acosh", math.Acosh}, Atanh: {"atanh", math.Atanh},
	Sinc: {"sinc", sinc}, Erf: {"erf", math.Erf}, Erfc: {"erfc", math.Erfc}, Gamma: {"gamma", math.Gamma},
	Min: {name: "min"}, Max: {name: "max"},
	digamma: {"digamma", digammaOf}, logOrZero: {"log", logOrZeroOf},
}

// Named finds the function that is written as name.
func Named(name string) (Func, bool) {
	for f := Exp; f <= Max; f++ {
		if f.String() == name {
			return f, true
		}
	}
	return 0, false
}

// String is the function's name in a formula.
func (f Func) String() string { return functions[f].name }

// Of applies the function. Only Min and Max look at b.
func (f Func) Of(a, b float64) float64 {
	switch f {
	case Min:
		return min(a, b)
	case Max:
		return max(a, b)
	}
	return functions[f].of(a)
}

// IsLogOrZero reports whether f is the logarithm that derivatives of powers use, which is 0 at 0.
func (f Func) IsLogOrZero() bool { return f == logOrZero }

func sign(u float64) float64 {
	if u == 0 || math.IsNaN(u) {
		return u
	}
	return math.Copysign(1, u)
}

func step(u float64) float64 { return min(1, sign(u)+1) }

func sinc(u float64) float64 {
	if u == 0 {
		return 1
	}
	return math.Sin(u) / u
}

// digammaOf keeps gonum, which steps up one unit at a time, away from hugely negative arguments.
func digammaOf(u float64) float64 {
	if u < 0 {
		return mathext.Digamma(1-u) - math.Pi/math.Tan(math.Pi*u)
	}
	return mathext.Digamma(u)
}

func logOrZeroOf(u float64) float64 {
	if u == 0 {
		return 0
	}
	return math.Log(u)
}
