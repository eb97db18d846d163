package version2

// Peaks is the layout of a fit of peaks on a baseline. Its values are the fit's parameters.
type Peaks struct {
	Shape    string  `json:"shape"`    // "gaussian", "lorentzian", "pseudo-voigt", "voigt", "tailed" or "fronted"
	Baseline string  `json:"baseline"` // "flat", "straight", "quadratic", "cubic", "exponential" or "levelling"
	Origin   float64 `json:"origin"`   // the x from which the baseline is measured
	Dips     bool    `json:"dips,omitempty"`
}
