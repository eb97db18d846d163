package family

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Family is a set of laws with parameters. It never changes.
type Family struct {
	ID, Name, About string
	Aliases         []string
	Use             registry.Use
	// Density is in the formula language, where that can say it. For counts it is the chance.
	Density    string
	Within     string // if set, Density holds only where this formula is above 0
	Scaled     bool   // Density is so only up to a factor
	Parameters []Parameter
	Known      []syntax.Parameter // what clauses say of each, or nil if there are none
	Quantities []string           // other parameters that its users know it by

	Support Support
	Range   registry.Interval // of a typed density's x
	Counts  bool              // its values are whole numbers
	Parts   int               // how many laws it mixes, if more than one

	Law func(theta []float64) Law
	// Starts proposes values for a sample, the likeliest first.
	Starts func(s *sample.Sample) [][]float64
	// Unasked, if set, says whether the family is worth trying on a sample that its support holds.
	Unasked func(s *sample.Sample) bool
	// Check, if set, says why a fit is no answer.
	Check func(theta []float64, s *sample.Sample) error
	// Impossible, if set, says why no start may give every value a chance. Such a family's starts are dear.
	Impossible error

	start func(s sample.Sketch) []float64 // for a family that can be a part of a mixture
	part  *Family
	whole *Family // that a constrained one was made from
}

// Parameter describes one of a family's.
type Parameter struct {
	Name, Meaning string
	Role          Role
	Bounds        registry.Interval // the zero value leaves them to the role
	Usual         float64           // a Shape's, if that is not 1
}

// Role is what a parameter does, which sets how finely it is stepped and what it costs to send.
type Role int

// The roles.
const (
	Location  Role = iota // it shifts the law
	Corner                // a location at which the density has a corner
	LowEdge               // the least value that the law allows
	HighEdge              // the greatest
	Threshold             // a least value that the density falls to zero at
	Scale                 // it stretches the law, and is positive
	Shape                 // a positive number with no unit
	Tail                  // a number with no unit and either sign, which is seldom past ±1
	Share                 // from 0 to 1
	Chosen                // a whole number that the start settles
	Free                  // of a typed density, so nothing is known of it
	Fixed                 // it keeps the value that it starts with
)

// Positive reports whether a parameter of this role is best measured by its logarithm.
func (r Role) Positive() bool { return r == Scale || r == Shape }

// Placed reports whether it is a place among the values.
func (r Role) Placed() bool { return r <= Threshold }

// HasUnit reports whether it is measured in the unit of the values.
func (r Role) HasUnit() bool { return r.Placed() || r == Scale }

// Held reports whether a descent leaves it alone.
func (r Role) Held() bool { return r == Chosen || r == Fixed }

// Limits is the values that a parameter may take, whatever the data.
func (p Parameter) Limits() registry.Interval {
	switch {
	case p.Bounds != registry.Interval{}:
		return p.Bounds
	case p.Role.Positive():
		return registry.Interval{Low: 0, High: math.Inf(1)}
	case p.Role == Share:
		return registry.Interval{Low: 0, High: 1}
	}
	return registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
}

// Free counts the parameters that are fitted.
func (f *Family) Free() (count int) {
	for _, p := range f.Parameters {
		if p.Role != Fixed {
			count++
		}
	}
	return count
}

// Admits reports whether some values of the parameters give a law, whether or not they obey any clauses.
func (f *Family) Admits(theta []float64) bool { return f.Unconstrained().atFault(theta) < 0 }

// atFault is the first parameter whose value gives no law, or −1.
func (f *Family) atFault(theta []float64) int {
	shares, low := 0.0, math.Inf(-1)
	for i, p := range f.Parameters {
		v := theta[i]
		switch p.Role {
		case Share:
			shares += v
		case LowEdge:
			low = v
		}
		isOutside := !p.Limits().Holds(v) || math.IsInf(v, 0) || p.Role.Positive() && v < leastChance
		if isOutside || p.Role == HighEdge && v <= low || p.Role == Chosen && v != math.Round(v) || shares >= 1 {
			return i
		}
	}
	return -1
}

// Refuses says why some values of the parameters give no law, or break a clause, or returns nil.
func (f *Family) Refuses(theta []float64) error {
	for j, k := range f.Known {
		if k.Fixed && theta[j] != k.Value || theta[j] < k.Low || theta[j] > k.High {
			return fmt.Errorf("%s cannot be %g", k.Name, theta[j])
		}
	}
	f = f.Unconstrained()
	at := f.atFault(theta)
	if at < 0 {
		return nil
	}
	var rule string
	p := f.Parameters[at]
	switch limits := p.Limits(); {
	case p.Role == Share && limits.Holds(theta[at]) && f.Parts > 2:
		rule = "such that the shares add up to less than 1"
	case p.Role == Chosen:
		rule = fmt.Sprintf("a whole number from %g", limits.Low)
	case p.Role == HighEdge && limits.Holds(theta[at]):
		rule = "above " + f.Parameters[at-1].Name
	default:
		rule = between(limits)
	}
	return fmt.Errorf("%s must be %s, and %g is not", p.Name, rule, theta[at])
}

func between(limits registry.Interval) string {
	if math.IsInf(limits.High, 1) {
		return fmt.Sprintf("above %.3g", math.Round(limits.Low*1e9)/1e9)
	}
	return fmt.Sprintf("between %g and %g", limits.Low, limits.High)
}

// Example is an ordinary value for a parameter. Those of all the parameters give a law.
func (f *Family) Example(parameter int) float64 {
	if f.whole != nil {
		return f.obeying(slices.Repeat([]float64{f.whole.Example(parameter)}, len(f.Parameters)))[parameter]
	}
	p, part := f.Parameters[parameter], 0
	if f.Parts > 1 {
		part = parameter / len(f.part.Parameters)
	}
	switch p.Role {
	case Share:
		return 1 / float64(max(2, f.Parts))
	case Tail:
		return 0.1
	case Shape:
		return p.Limits().Clamp(cmp.Or(p.Usual, 2))
	case HighEdge, Chosen:
		return 10
	}
	return float64(1 + 4*part)
}

// Support is the values that a family's laws can give.
type Support int

// The supports.
const (
	Anywhere    Support = iota
	NotNegative         // zero itself stands for the values that were rounded to it
	AboveZero
	ZeroToOne
)

// Holds says why a sample cannot have come from the family, or returns nil.
func (f *Family) Holds(s *sample.Sample) error {
	least := s.Measured.Values
	isUnder := func(bound float64) bool {
		return len(least) > 0 && least[0] < bound || len(s.Below.Values) > 0 && s.Below.Values[0] <= max(0, bound)
	}
	switch {
	case f.Counts && !s.Whole:
		return errors.New("is for counts, and some values are negative or not whole")
	case f.Support != Anywhere && isUnder(0):
		return errors.New("has no values below 0, and the sample has")
	case f.Support == AboveZero && isUnder(math.SmallestNonzeroFloat64):
		return errors.New("has only values above 0, and the sample has a 0")
	case f.Support == ZeroToOne && s.Max > 1:
		return errors.New("has no values above 1, and the sample has")
	}
	return nil
}

// All lists the families that have no number of parts.
func All() []*Family {
	var all []*Family
	for _, group := range [][]*Family{symmetric(), skewed(), bounded(), lifetimes(), extremes(), heavyTailed(), counts(), withZeros()} {
		all = append(all, group...)
	}
	for _, f := range all {
		if f.Starts == nil {
			f.Starts = func(s *sample.Sample) [][]float64 { return [][]float64{f.start(s.Sketch)} }
		}
	}
	return all
}
