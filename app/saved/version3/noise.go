package version3

import "github.com/pithfit/pith/app/saved/exact"

// NoiseChoice is the noise that the candidates were fitted under, and how it was chosen.
type NoiseChoice struct {
	ID     string  `json:"id"`
	Named  bool    `json:"named,omitempty"`  // it was asked for
	Misfit bool    `json:"misfit,omitempty"` // what it takes for correlation is better described as a curve
	Trials []Trial `json:"trials,omitempty"`
}

// Trial is the code lengths of a pair of class and noise that is not among the candidates.
type Trial struct {
	Noise      string             `json:"noise"`
	ID         string             `json:"id"`
	Name       string             `json:"name"`
	Family     string             `json:"family"` // the id that stands for all that gave the same curve
	Parameters int                `json:"parameters"`
	Benchmark  bool               `json:"benchmark,omitempty"` // it competed out of sight
	Bits       map[string]float64 `json:"bits"`                // by the code's id
}

// Scatter is the noise that a fit found about its curve.
type Scatter struct {
	Model         string        `json:"model"`
	Values        exact.Numbers `json:"values,omitempty"` // of the model's parameters
	LogLikelihood exact.Number  `json:"logLikelihood"`
	Rows          exact.Number  `json:"rows"`    // from which the scale was estimated; infinite if it is known
	Squares       exact.Number  `json:"squares"` // of the plain residuals
}
