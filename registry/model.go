package registry

import "encoding/json"

// A Model is a curve with parameters. A class whose fits have one gets every noise, groups, profile intervals,
// derived quantities, bands and saving from the engine. Its methods may be called from several goroutines.
type Model interface {
	// Parameters describes the parameters, in the order of theta and of the fit's own.
	Parameters() []ModelParameter
	// Bind returns the model on some rows. x has one slice a column, and does not change while it is in use.
	Bind(x [][]float64) Evaluator
}

// ModelParameter describes a parameter of a Model.
type ModelParameter struct {
	Name   string
	Bounds Interval // the zero value means none
	Linear bool     // the model is linear in all such parameters together
	Fixed  bool     // it keeps the value that it is given
}

// An Evaluator writes to y a model's values at theta, for the bound rows that begin at from. Unless slopes is nil,
// it also writes ∂f/∂θ there, one slice a parameter. It is for one goroutine, and may keep work between calls.
type Evaluator func(theta []float64, from int, y []float64, slopes [][]float64)

// A Saver is a Model that needs more than its class and its parameters to be made again.
type Saver interface {
	Save() json.RawMessage
}

// A Restorer is a Class that makes a saved fit's model again, from what any Saver gave. A class that is itself
// the Model has no need to be one.
type Restorer interface {
	Restore(state json.RawMessage, fit *Fit, data *Data) (Model, error)
}

// An Adjustable is a Curve that stands as its fit's Model, with no parameter linear. Its methods may be called
// from several goroutines.
type Adjustable interface {
	// Bounds returns the least and the greatest value of each parameter. They are infinite where there is none.
	Bounds() (low, high []float64)
	// Adjust is an [Evaluator] of the rows of x.
	Adjust(theta []float64, x [][]float64, y []float64, slopes [][]float64)
}

// A Measured is a Model or Curve with numbers that a derived quantity may name, as a spectrum has each peak's area.
type Measured interface {
	Measures() []Measure
}

// Measure is a named function of some of a fit's Parameters.
type Measure struct {
	Name   string
	Places []int // of those parameters
	// At takes values for all the parameters, and returns a slope for each of Places. It may be called concurrently.
	At func(theta []float64) (value float64, slopes []float64)
}
