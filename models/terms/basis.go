package terms

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
)

// Kind is a sort of [Basis].
type Kind string

// The kinds of basis. Those with Labels have an indicator for each but the first, which the intercept stands for.
const (
	Powers    Kind = "powers"    // of x − Origin, from 1 to Count
	Logarithm Kind = "logarithm" // of x
	Levels    Kind = "levels"    // x is one of Values
	Steps     Kind = "steps"     // x − Origin, modulo Period, is within one of Widths after one of Values
	Waves     Kind = "waves"     // the cosine and sine of Count harmonics of Period, from Origin
)

// Basis is some functions of one x column. It is saved as it stands.
type Basis struct {
	Kind   Kind   `json:"kind"`
	Column int    `json:"column"`
	X      string `json:"x"`    // what a formula calls the column
	Name   string `json:"name"` // what the parameters are named after

	Count  int       `json:"count,omitempty"`
	Origin float64   `json:"origin,omitempty"`
	Period float64   `json:"period,omitempty"`
	Labels []string  `json:"labels,omitempty"`
	Values []float64 `json:"values,omitempty"` // one for each label; ascending, though the first of Levels may be any
	Widths []float64 `json:"widths,omitempty"`

	Shifts []Shift `json:"shifts,omitempty"` // of Steps or Waves, in order
}

// Shift says that past some x a cycle is read further on, as when the clocks go forward. Shifts add up.
type Shift struct {
	Past float64 `json:"past"`
	By   float64 `json:"by"`
}

// inCycle is how far x is from the origin, by the cycle's own clock.
func (b Basis) inCycle(x float64) float64 {
	along := x - b.Origin
	for _, s := range b.Shifts {
		if x > s.Past {
			along += s.By
		}
	}
	return along
}

// HasLabels reports whether the basis gives a level to each of some labels.
func (b Basis) HasLabels() bool { return b.Kind == Levels || b.Kind == Steps }

func (b Basis) width() int {
	switch b.Kind {
	case Powers:
		return b.Count
	case Logarithm:
		return 1
	case Waves:
		return 2 * b.Count
	}
	return len(b.Labels) - 1
}

// check is for a basis that was read from a file.
func (b Basis) check(columns int) error {
	known := slices.Contains([]Kind{Powers, Logarithm, Levels, Steps, Waves}, b.Kind)
	matched := len(b.Values) == len(b.Labels) && (b.Kind != Steps || len(b.Widths) == len(b.Labels))
	if !known || !matched || b.Column < 0 || b.Column >= columns || b.width() < 1 || b.width() > mostParameters {
		return errors.New("one of its terms is damaged")
	}
	return nil
}

// leading is as much of a basis as another may multiply: of a polynomial, only the slope.
func (b Basis) leading() Basis {
	if b.Kind == Powers {
		b.Count = 1
	}
	return b
}

// Place is which of the labels a value of x has, or −1.
func (b Basis) Place(x float64) int {
	if b.Kind == Steps {
		x = b.inCycle(x)
		x -= b.Period * math.Floor(x/b.Period)
	}
	if x == b.Values[0] {
		return 0
	}
	at, found := slices.BinarySearch(b.Values[1:], x)
	at++
	switch {
	case found:
		return at
	case b.Kind == Steps && b.Values[at-1] < x && x < b.Values[at-1]+b.Widths[at-1]:
		return at - 1
	}
	return -1
}

// fill writes the functions at some x, one slice each. They are NaN where x has no label.
func (b Basis) fill(x []float64, columns [][]float64) {
	switch b.Kind {
	case Powers:
		vector.Affine(columns[0], x, 1, -b.Origin)
		for power := 1; power < b.Count; power++ {
			vector.Multiply(columns[power], columns[power-1], columns[0])
		}
	case Logarithm:
		for i, v := range x {
			columns[0][i] = math.Log(v)
		}
	case Waves:
		for i, v := range x {
			sin1, cos1 := math.Sincos(2 * math.Pi * b.inCycle(v) / b.Period)
			for k, cos, sin := 0, cos1, sin1; k < b.Count; k++ {
				columns[2*k][i], columns[2*k+1][i] = cos, sin
				cos, sin = cos*cos1-sin*sin1, sin*cos1+cos*sin1
			}
		}
	default:
		for _, column := range columns {
			clear(column)
		}
		for i, v := range x {
			if at := b.Place(v); at > 0 {
				columns[at-1][i] = 1
			} else if at < 0 {
				for _, column := range columns {
					column[i] = math.NaN()
				}
			}
		}
	}
}

// node is one of the functions in the formula language. That has no remainder, so a step of a cycle is where the
// cosine about its middle is high enough.
func (b Basis) node(x *tree.Node, j int) *tree.Node {
	angle := func(turns int, from float64) *tree.Node {
		along := tree.Moved(x, from, 1)
		for _, s := range b.Shifts {
			along = tree.Plus(along, tree.Times(tree.Num(s.By), tree.Apply2(tree.Greater, x, tree.Num(s.Past))))
		}
		return tree.Over(tree.Times(tree.Times(tree.Num(float64(2*turns)), tree.Pi()), along), tree.Num(b.Period))
	}
	switch {
	case b.Kind == Powers && j == 0:
		return tree.Moved(x, b.Origin, 1)
	case b.Kind == Powers:
		return tree.Join(tree.Power, tree.Moved(x, b.Origin, 1), tree.Num(float64(j+1)))
	case b.Kind == Logarithm:
		return tree.Apply(tree.Log, x)
	case b.Kind == Waves:
		return tree.Apply([]tree.Func{tree.Cos, tree.Sin}[j%2], angle(j/2+1, b.Origin))
	case b.Kind == Levels:
		return tree.Apply2(tree.Equal, x, tree.Num(b.Values[j+1]))
	}
	half := b.Widths[j+1] / 2
	return tree.Apply2(tree.Greater, tree.Apply(tree.Cos, angle(1, b.Origin+b.Values[j+1]+half)), tree.Num(math.Cos(2*math.Pi*half/b.Period)))
}

// word is what one of the functions of a basis with no labels adds to its parameter's name.
func (b Basis) word(j int) string {
	switch {
	case b.Kind == Waves:
		return fmt.Sprintf("%s_%s%d", b.Name, []string{"cos", "sin"}[j%2], j/2+1)
	case b.Kind == Logarithm:
		return "slope_log_" + b.Name
	case j > 0:
		return fmt.Sprintf("power%d_%s", j+1, b.Name)
	}
	return "slope_" + b.Name
}
