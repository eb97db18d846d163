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
