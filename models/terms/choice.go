package terms

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// A Variable is something that the curve may depend on, in one of several forms.
type Variable struct {
	Name  string
	Forms []Form
}

// Form is a basis with the bits that it takes to name it. Over a variable's forms, Σ 2^−Price is at most 1.
type Form struct {
	Basis
	Price float64
	// FromZero says that the rows start near where the form is 0, so that lines of several slopes might set out from
	// one point there.
	FromZero bool
}

// MostVariables is the limit on the variables of a search.
const MostVariables = 30

// set is some variables.
type set uint32

func only(variable int) set         { return 1 << variable }
func (s set) has(variable int) bool { return s&only(variable) != 0 }
func (s set) len() int              { return bits.OnesCount32(uint32(s)) }

// Choice is which terms a design has. An interaction brings with it all those of fewer of its variables, so that the
// curves do not depend on which label comes first.
type Choice struct {
	variables    []Variable
	forms        []int // for each variable, or absent
	interactions []set // ascending
	unshifted    set   // factors that change a slope, and have no term of their own
}

const absent = -1

// Bases lists the form of each variable that is in the design.
func (c Choice) Bases() (bases []Basis) {
	for v, form := range c.forms {
		if form != absent {
			bases = append(bases, c.variables[v].Forms[form].Basis)
		}
	}
	return bases
}

// Interacts reports whether the effect of any variable depends on another.
func (c Choice) Interacts() bool { return len(c.interactions) > 0 }

func (c Choice) key() string { return fmt.Sprint(c.forms, c.interactions, c.unshifted) }

func (c Choice) included() (in set) {
	for v, form := range c.forms {
		if form != absent {
			in |= only(v)
		}
	}
	return in
}

// members lists the variables of each term, from the intercept's none.
func (c Choice) members() []set {
	members := []set{0}
	for v := range c.forms {
		if (c.included() &^ c.unshifted).has(v) {
			members = append(members, only(v))
		}
	}
	byOrder := slices.Clone(c.interactions)
	slices.SortStableFunc(byOrder, func(a, b set) int { return a.len() - b.len() })
	return append(members, byOrder...)
}

// price sends how many variables there are and which, their forms, and then the same for the interactions.
func (c Choice) price() float64 {
	const toLeaveUnshifted = 2
	some := func(chosen, offered int) float64 {
		return math.Log2(float64(offered)) + combin.LogGeneralizedBinomial(float64(offered), float64(chosen))/math.Ln2
	}
	in := c.included().len()
	price := some(in, len(c.forms)) + toLeaveUnshifted*float64(c.unshifted.len())
	for v, form := range c.forms {
		if form != absent {
			price += c.variables[v].Forms[form].Price
		}
	}
	if c.Interacts() {
		pairs := in * (in - 1) / 2
		price += some(len(c.interactions), pairs+pairs*(in-2)/3)
	}
	return price
}

// withForm gives a variable a form, or takes it out with its interactions.
func (c Choice) withForm(variable, form int) Choice {
	c.forms = slices.Clone(c.forms)
	if c.forms[variable] = form; form == absent {
		return c.without(only(variable))
	}
	return c.mended()
}

// without drops every interaction that has all of some variables.
func (c Choice) without(members set) Choice {
	c.interactions = slices.DeleteFunc(slices.Clone(c.interactions), func(s set) bool { return s&members == members })
	return c.mended()
}

// with adds an interaction, and whatever it needs.
func (c Choice) with(members set) Choice {
	c.forms, c.interactions = slices.Clone(c.forms), slices.Clone(c.interactions)
	for v, form := range c.forms {
		if members.has(v) && form == absent {
			c.forms[v] = 0
		}
	}
	for part := members; part > 0; part = (part - 1) & members {
		if part.len() > 1 {
			c.interactions = append(c.interactions, part)
		}
	}
	slices.Sort(c.interactions)
	c.interactions = slices.Compact(c.interactions)
	return c.mended()
}

// mended gives back its own term to any factor that can no longer do without.
func (c Choice) mended() Choice {
	for v := range c.forms {
		if c.unshifted.has(v) && !c.needsNoShift(v) {
			c.unshifted &^= only(v)
		}
	}
	return c
}

// needsNoShift reports whether a variable is a factor that acts only on lines from zero.
func (c Choice) needsNoShift(factor int) (acts bool) {
	for _, members := range c.interactions {
		if !members.has(factor) {
			continue
		}
		other := bits.TrailingZeros32(uint32(members &^ only(factor)))
		if members.len() > 2 || !c.variables[other].Forms[c.forms[other]].FromZero {
			return false
		}
		acts = true
	}
	return acts && c.variables[factor].Forms[c.forms[factor]].HasLabels()
}

// neighbours lists the choices that are one move away. Among few variables an interaction may bring in its own, since
// effects that cross show nothing alone.
func (c Choice) neighbours(interactions []set) (near []Choice) {
	const fewVariables = 6
	for v, now := range c.forms {
		for form := absent; form < len(c.variables[v].Forms); form++ {
			if form != now {
				near = append(near, c.withForm(v, form))
			}
		}
		if c.needsNoShift(v) {
			other := c
			other.unshifted ^= only(v)
			near = append(near, other)
		}
	}
	in := c.included()
	for _, members := range interactions {
		if slices.Contains(c.interactions, members) {
			near = append(near, c.without(members))
		} else if len(c.forms) <= fewVariables || (members&^in).len() <= 3-members.len() {
			near = append(near, c.with(members))
		}
	}
	return near
}
