// Package special has the functions of the formula language that neither Go nor gonum has: Bessel functions of
// any order, Lambert's W, the Voigt profile and integrals. Each file stands alone on the standard library, so that
// exported Go code can carry a copy and give the same values.
package special

import _ "embed" // for the sources

// The text of each file.
var (
	//go:embed bessel.go
	BesselSource string
	//go:embed lambert.go
	LambertSource string
	//go:embed voigt.go
	VoigtSource string
	//go:embed integral.go
	IntegralSource string
)
