package registry

// An Adjustable is a Curve that can be computed at other values of its fit's Parameters, which is what profile
// intervals and derived quantities need. A curve whose fit has a Formula in the formula language has no need
// to be one. The methods may be called from several goroutines.
type Adjustable interface {
	// Bounds returns the least and the greatest value of each parameter. They are infinite where there is none.
	Bounds() (low, high []float64)
	// Adjust writes to y the curve's value at each row of x, with the values theta for the parameters. Unless
	// slopes is nil, it also writes ∂f/∂θ there, one slice a parameter.
	Adjust(theta []float64, x [][]float64, y []float64, slopes [][]float64)
}

// A Measured is a Curve with numbers of its own that a derived quantity may name, as a spectrum has each peak's area.
type Measured interface {
	Measures() []Measure
}

// Measure is a named function of some of a fit's Parameters.
type Measure struct {
	Name   string
	Places []int // of those parameters
	// At takes values for all the fit's parameters, and returns a slope for each of Places. It may be called from
	// several goroutines.
	At func(theta []float64) (value float64, slopes []float64)
}
