package mechanism

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

// Simpler is a scheme with a step left out. It is the scheme as typed with that step's constant fixed at 0, and those of
// any steps that can then never run.
type Simpler struct {
	Without string // the step, as in B -> C
	*Class
}

// isOff reports whether a step's constant is fixed at 0.
func (c *Class) isOff(step notation.Step) bool {
	if step.Constant.Op != tree.Parameter {
		return false
	}
	p := c.Parameters[step.Constant.Index]
	return p.Fixed && p.Value == 0
}

// Scheme is the reactions that run, or "" if there are none.
func (c *Class) Scheme() string {
	var parts []string
	for i, step := range c.Steps {
		switch {
		case c.isOff(step):
		case step.Reverse && !c.isOff(c.Steps[i-1]):
			parts[len(parts)-1] = strings.Replace(parts[len(parts)-1], "->", "<->", 1)
		default:
			parts = append(parts, step.Text)
		}
	}
	return strings.Join(parts, "; ")
}

// name is the text on one line, with only the steps that run.
func (c *Class) name() string {
	if !slices.ContainsFunc(c.Steps, c.isOff) {
		return c.Text()
	}
	parts := []string{cmp.Or(c.Scheme(), "no reaction")}
	for _, statement := range c.Statements {
		turnsOff := func(step notation.Step) bool {
			return c.isOff(step) && strings.ReplaceAll(statement, " ", "") == step.Constant.Name+"=0"
		}
		if !notation.IsReaction(statement) && !slices.ContainsFunc(c.Steps, turnsOff) {
			parts = append(parts, statement)
		}
	}
	return strings.Join(parts, "; ")
}

// Simpler lists the schemes with one step fewer that these data could tell from this one. A step whose constant is
// fixed, is shared or is a formula is taken to be certain.
func (c *Class) Simpler(data *registry.Data) (simpler []Simpler) {
	s, err := c.on(data, c.clockFor(data.X[0]))
	if err != nil {
		return nil
	}
	optional := func(step notation.Step) bool {
		users := slices.DeleteFunc(slices.Clone(c.Steps), func(other notation.Step) bool { return other.Constant.Uses&step.Constant.Uses == 0 })
		for _, p := range s.Unknowns {
			if p.Name == step.Constant.Name && step.Constant.Op == tree.Parameter {
				return !p.Fixed && p.Low == 0 && len(users) == 1
			}
		}
		return false
	}
	for left, step := range c.Steps {
		if !optional(step) {
			continue
		}
		present := c.presentAtFirst(s)
		runs := func(i int) bool { return i != left && !c.isOff(c.Steps[i]) }
		system.Produce(c.Steps, present, runs)
		text, running := c.Text(), 0
		for i, other := range c.Steps {
			starved := slices.ContainsFunc(other.Reactants, func(state int) bool { return !present[state] })
			if i == left || starved && optional(other) {
				text += "; " + other.Constant.Name + "=0"
			} else if runs(i) {
				running++
			}
		}
		// With no step at all nothing happens, which the verdict already weighs as a constant.
		if class, err := Parse(text); err == nil && (running > 0 || len(c.Steps) > 1) {
			class.derived = true
			simpler = append(simpler, Simpler{step.Text, class})
		}
	}
	return simpler
}

// presentAtFirst says of each state whether there may be any of it that no reaction has made.
func (c *Class) presentAtFirst(s *system.System) []bool {
	present := make([]bool, len(c.States))
	for i, state := range c.States {
		at := slices.IndexFunc(s.States, func(kept notation.State) bool { return kept.Name == state.Name })
		present[i] = at < 0 || !s.States[at].Start.Is(0) || slices.ContainsFunc(s.Doses, func(d notation.Dose) bool { return d.State == at })
	}
	return present
}

var numbered = lazy.Regexp(`^k\d+r?$`)

// Signature is the same for schemes that have the same steps, whatever their order, and say the same of all else.
func (c *Class) Signature() string {
	var parts []string
	for _, step := range c.Steps {
		constant := step.Constant.String()
		if step.Constant.Op == tree.Parameter && numbered().MatchString(constant) {
			constant = ""
		}
		if !c.isOff(step) {
			parts = append(parts, fmt.Sprint(step.Text, ":", constant))
		}
	}
	for _, statement := range strings.Split(c.name(), "; ") {
		if !notation.IsReaction(statement) {
			parts = append(parts, strings.ReplaceAll(statement, " ", ""))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ";")
}
