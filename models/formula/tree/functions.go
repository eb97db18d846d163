package tree

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/pithfit/pith/models/special"
)

// Func is a function that a tree can call.
type Func uint8

// The functions. Those that are not exported arise only in derivatives.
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

	Expm1
	Log1p
	Lgamma  // ln|Γ(u)|
	NormCDF // of the standard normal distribution
	LambertW
	LambertWLower
	BesselJ // this and the next five take the order, which must not vary with x, and then the argument
	BesselY
	BesselI
	BesselK
	BesselIScaled
	BesselKScaled
	Voigt // of x, σ and γ

	Less // this and the next seven give 1 or 0
	LessOrEqual
	Greater
	GreaterOrEqual
	Equal
	NotEqual
	And // any number but 0 is true
	Or
	IfElse // of a condition and two branches; the one that is not taken may be undefined

	Integral // of A, over the dummy that has the node's Name, from B to C; see [Integrate]

	digamma
	logOrZero // ln u, but 0 at 0: the factor that gives 0^b·ln 0 its limit
	voigtByX
	voigtBySigma
	voigtByGamma
)

// function has a name, and one of the three ways to compute.
type function struct {
	name  string
	one   func(a float64) float64
	two   func(a, b float64) float64
	three func(a, b, c float64) float64
}

var functions = [...]function{
	Exp:   {name: "exp", one: math.Exp},
	Log:   {name: "log", one: math.Log},
	Log10: {name: "log10", one: math.Log10},
	Log2:  {name: "log2", one: math.Log2},
	Sqrt:  {name: "sqrt", one: math.Sqrt},
	Abs:   {name: "abs", one: math.Abs},
	Sign:  {name: "sign", one: sign},
	Step:  {name: "step", one: step},
	Sin:   {name: "sin", one: math.Sin},
	Cos:   {name: "cos", one: math.Cos},
	Tan:   {name: "tan", one: math.Tan},
	Asin:  {name: "asin", one: math.Asin},
	Acos:  {name: "acos", one: math.Acos},
	Atan:  {name: "atan", one: math.Atan},
	Sinh:  {name: "sinh", one: math.Sinh},
	Cosh:  {name: "cosh", one: math.Cosh},
	Tanh:  {name: "tanh", one: math.Tanh},
	Asinh: {name: "asinh", one: math.Asinh},
	Acosh: {name: "acosh", one: math.Acosh},
	Atanh: {name: "atanh", one: math.Atanh},
	Sinc:  {name: "sinc", one: sinc},
	Erf:   {name: "erf", one: math.Erf},
	Erfc:  {name: "erfc", one: math.Erfc},
	Gamma: {name: "gamma", one: math.Gamma},
	Min:   {name: "min", two: func(a, b float64) float64 { return min(a, b) }},
	Max:   {name: "max", two: func(a, b float64) float64 { return max(a, b) }},

	Expm1:         {name: "expm1", one: math.Expm1},
	Log1p:         {name: "log1p", one: math.Log1p},
	Lgamma:        {name: "lgamma", one: lgamma},
	NormCDF:       {name: "normcdf", one: normCDF},
	LambertW:      {name: "lambertw", one: special.LambertW},
	LambertWLower: {name: "lambertwm1", one: special.LambertWLower},
	BesselJ:       {name: "besselj", two: special.BesselJ},
	BesselY:       {name: "bessely", two: special.BesselY},
	BesselI:       {name: "besseli", two: special.BesselI},
	BesselK:       {name: "besselk", two: special.BesselK},
	BesselIScaled: {name: "besselie", two: special.BesselIScaled},
	BesselKScaled: {name: "besselke", two: special.BesselKScaled},
	Voigt:         {name: "voigt", three: special.Voigt},

	Less:           {name: "<", two: func(a, b float64) float64 { return truth(a < b, a, b) }},
	LessOrEqual:    {name: "<=", two: func(a, b float64) float64 { return truth(a <= b, a, b) }},
	Greater:        {name: ">", two: func(a, b float64) float64 { return truth(a > b, a, b) }},
	GreaterOrEqual: {name: ">=", two: func(a, b float64) float64 { return truth(a >= b, a, b) }},
	Equal:          {name: "==", two: func(a, b float64) float64 { return truth(a == b, a, b) }},
	NotEqual:       {name: "!=", two: func(a, b float64) float64 { return truth(a != b, a, b) }},
	And:            {name: "&", two: func(a, b float64) float64 { return ifElse(a, truth(b != 0, a, b), 0) }},
	Or:             {name: "|", two: func(a, b float64) float64 { return ifElse(a, 1, truth(b != 0, a, b)) }},
	IfElse:         {name: "ifelse", three: ifElse},

	Integral: {name: "integral", three: func(_, _, _ float64) float64 { return math.NaN() }}, // it takes a tree, and not a value

	digamma:      {name: "digamma", one: digammaOf},
	logOrZero:    {name: "log", one: logOrZeroOf},
	voigtByX:     {name: "voigt_x", three: voigtSlope(0)},
	voigtBySigma: {name: "voigt_sigma", three: voigtSlope(1)},
	voigtByGamma: {name: "voigt_gamma", three: voigtSlope(2)},
}

// Funcs lists the functions that can be written in a formula, the operators of conditions among them,
// but not Integral.
func Funcs() []Func {
	var all []Func
	for f := Exp; f <= IfElse; f++ {
		all = append(all, f)
	}
	return all
}

// Named finds the function that is written as name.
func Named(name string) (Func, bool) {
	for f := Exp; f <= IfElse; f++ {
		if f.String() == name {
			return f, true
		}
	}
	return 0, false
}

// String is the function's name in a formula, or its operator.
func (f Func) String() string { return functions[f].name }

// Arity is the number of values that the function takes.
func (f Func) Arity() int {
	switch {
	case functions[f].one != nil:
		return 1
	case functions[f].two != nil:
		return 2
	}
	return 3
}

// Of applies a function of one or two values.
func (f Func) Of(a, b float64) float64 {
	if one := functions[f].one; one != nil {
		return one(a)
	}
	return functions[f].two(a, b)
}

// OfThree applies a function of three values.
func (f Func) OfThree(a, b, c float64) float64 { return functions[f].three(a, b, c) }

// IsLogOrZero reports whether f is the logarithm that derivatives of powers use, which is 0 at 0.
func (f Func) IsLogOrZero() bool { return f == logOrZero }

// IsBessel reports whether f is one of the Bessel functions.
func (f Func) IsBessel() bool { return BesselJ <= f && f <= BesselKScaled }

// IsComparison reports whether f is <, <=, >, >=, == or !=.
func (f Func) IsComparison() bool { return Less <= f && f <= NotEqual }

// IsCondition reports whether f is a comparison, And or Or. These are written between their operands.
func (f Func) IsCondition() bool { return Less <= f && f <= Or }

// Jumps reports whether f is flat but for a jump.
func (f Func) Jumps() bool { return f == Step || f == Sign || f.IsCondition() }

// IsDear reports whether f takes many times as long as exp, being a sum or an iteration.
func (f Func) IsDear() bool { return LambertW <= f && f <= Voigt || f == Integral || f >= voigtByX }

// truth is 1 or 0, or undefined if either of the things compared is.
func truth(holds bool, a, b float64) float64 {
	switch {
	case math.IsNaN(a) || math.IsNaN(b):
		return math.NaN()
	case holds:
		return 1
	}
	return 0
}

func ifElse(condition, then, otherwise float64) float64 {
	switch {
	case math.IsNaN(condition):
		return condition
	case condition != 0:
		return then
	}
	return otherwise
}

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

func lgamma(u float64) float64 {
	value, _ := math.Lgamma(u)
	return value
}

func normCDF(u float64) float64 { return math.Erfc(-u/math.Sqrt2) / 2 }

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

func voigtSlope(argument int) func(x, sigma, gamma float64) float64 {
	return func(x, sigma, gamma float64) float64 {
		var slopes [3]float64
		slopes[0], slopes[1], slopes[2] = special.VoigtSlopes(x, sigma, gamma)
		return slopes[argument]
	}
}
