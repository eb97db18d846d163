package peaks

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
)

// A Baseline is the kind of curve that the peaks stand on.
type Baseline string

// The baselines.
const (
	Flat        Baseline = "flat"
	Straight    Baseline = "straight"
	Quadratic   Baseline = "quadratic"
	Cubic       Baseline = "cubic"
	Exponential Baseline = "exponential"
	Levelling   Baseline = "levelling" // an exponential plus a constant
)

// Baselines lists the baselines.
func Baselines() []Baseline {
	return []Baseline{Flat, Straight, Quadratic, Cubic, Exponential, Levelling}
}

// powers is the number of powers of x in the baseline, from the constant up.
func (b Baseline) powers() int {
	switch b {
	case Flat, Levelling:
		return 1
	case Straight:
		return 2
	case Quadratic:
		return 3
	case Cubic:
		return 4
	}
	return 0
}

func (b Baseline) decays() bool { return b == Exponential || b == Levelling }

// names lists the parameters: the coefficients of the powers, and then any exponential's size and rate.
func (b Baseline) names() (names []string) {
	for power := range b.powers() {
		names = append(names, fmt.Sprint("b", power))
	}
	if b.decays() {
		names = append(names, "b", "k")
	}
	return names
}

func (b Baseline) size() int {
	if b.decays() {
		return b.powers() + 2
	}
	return b.powers()
}

func (b Baseline) String() string {
	switch b {
	case Exponential:
		return "an exponential baseline"
	case Levelling:
		return "an exponential baseline that levels off"
	}
	return "a " + string(b) + " baseline"
}

// terms writes the baseline in the formula language, with x measured from an origin.
func (b Baseline) terms(origin float64) (terms []string) {
	x := "x"
	if origin != 0 {
		x = "(" + tree.Moved(tree.Var(0, "x"), origin, 1).String() + ")"
	}
	for power, name := range b.names()[:b.powers()] {
		terms = append(terms, name+[...]string{"", "*" + x, "*" + x + "^2", "*" + x + "^3"}[power])
	}
	if b.decays() {
		terms = append(terms, "b*exp(-k*"+x+")")
	}
	return terms
}

// at writes the baseline to y, and its slopes unless they are nil. u is x less the origin.
func (b Baseline) at(theta, u, y []float64, slopes [][]float64) {
	powers := b.powers()
	clear(y)
	for power := powers - 1; power >= 0; power-- {
		vector.Multiply(y, y, u)
		vector.Affine(y, y, 1, theta[power])
	}
	for power := 0; slopes != nil && power < powers; power++ {
		if vector.Fill(slopes[power], 1); power > 0 {
			vector.Multiply(slopes[power], slopes[power-1], u)
		}
	}
	for i := 0; b.decays() && i < len(u); i++ {
		size, decay := theta[powers], math.Exp(-theta[powers+1]*u[i])
		if y[i] += size * decay; slopes != nil {
			slopes[powers][i], slopes[powers+1][i] = decay, -size*u[i]*decay
		}
	}
}
