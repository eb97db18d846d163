// Package density makes a family of distributions of a formula in x, which needs no starting values and no
// normalising constant.
package density

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// MaxParameters is the limit on those of a density, since the work of a step grows as their square.
const MaxParameters = 16

// Density is a parsed formula, with the values of x that it is for. Where it has no value or is negative, it is 0.
type Density struct {
	text    string
	parsed  *syntax.Formula
	program *program.Program
	Support registry.Interval
	closed  [2]bool // whether its ends were written with >= and <=
}

// Parse reads a formula whose clauses may bound x, as in exp(-x/tau); x>0. heading, which may be empty, is another
// name for x.
func Parse(text, heading string) (*Density, error) {
	d := &Density{text: text, Support: registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}}
	pieces := strings.Split(text, ";")
	for i := 1; i < len(pieces); i++ {
		isOfX, err := d.bound(pieces[i], heading)
		if err != nil {
			return nil, err
		} else if isOfX { // blanks keep the places of any fault
			pieces[i] = strings.Repeat(" ", len([]rune(pieces[i])))
		}
	}
	var err error
	if d.parsed, err = syntax.Parse(strings.Join(pieces, ";"), []string{heading}); err != nil {
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			fault.Text = text
		}
		return nil, err
	}
	switch {
	case d.Support.Empty():
		return nil, errors.New("the clauses leave the density no values of x")
	case len(d.parsed.Parameters) > MaxParameters:
		return nil, fmt.Errorf("the density has %d parameters, past the limit of %d", len(d.parsed.Parameters), MaxParameters)
	case !d.parsed.Root.Varies && math.IsInf(d.Support.High-d.Support.Low, 1):
		return nil, errors.New("a density with no x in it has no finite area, unless a clause such as 0<x<1 bounds x")
	}
	d.program = program.Compile(d.parsed.Root)
	return d, nil
}

// bound takes in a clause such as x>0 or 0<x<1, and reports whether it was one.
func (d *Density) bound(clause, heading string) (isOfX bool, _ error) {
	signs := regexp.MustCompile(`<=?|>=?|≤|≥`)
	sides, between := signs.Split(clause, -1), signs.FindAllString(clause, -1)
	at := slices.IndexFunc(sides, func(side string) bool {
		name := strings.Trim(side, " \t`")
		return name == "x" || name != "" && strings.EqualFold(name, heading)
	})
	if at < 0 || len(between) == 0 {
		return false, nil
	}
	for i, side := range sides {
		if i == at {
			continue
		}
		parsed, err := syntax.ParseFitted(side, nil, 1)
		if err != nil || !parsed.Root.Fixed() || i < at-1 || i > at+1 {
			return true, fmt.Errorf("x can be bounded only by a number, as in x>0 or 0<x<1, and not as in %q", strings.TrimSpace(clause))
		}
		sign := between[min(i, at)]
		if isClosed := strings.ContainsAny(sign, "=≤≥"); strings.ContainsAny(sign, "<≤") == (i < at) {
			d.Support.Low, d.closed[0] = max(d.Support.Low, parsed.Root.Constant()), isClosed
		} else {
			d.Support.High, d.closed[1] = min(d.Support.High, parsed.Root.Constant()), isClosed
		}
	}
	return true, nil
}

// Parameters are those of the formula.
func (d *Density) Parameters() []syntax.Parameter { return d.parsed.Parameters }

// BoundsOnX writes the support as clauses.
func (d *Density) BoundsOnX() (clauses []string) {
	equal := map[bool]string{true: "="}
	if d.Support.Low > math.Inf(-1) {
		clauses = append(clauses, "x>"+equal[d.closed[0]]+tree.Decimal(d.Support.Low))
	}
	if d.Support.High < math.Inf(1) {
		clauses = append(clauses, "x<"+equal[d.closed[1]]+tree.Decimal(d.Support.High))
	}
	return clauses
}

// Info describes the density as a class, whose id is the text as typed.
func (d *Density) Info() registry.Info {
	parts := []string{d.parsed.Root.String()}
	for _, p := range d.parsed.Parameters {
		parts = append(parts, p.Clauses()...)
	}
	parts = append(parts, d.BoundsOnX()...)
	return registry.Info{
		ID: d.text, Name: strings.Join(strings.Fields(d.text), " "), Kind: registry.KindSample, Family: formula.Family,
		Formula: strings.Join(parts, "; "), About: strings.Join(d.parsed.Remarks, " "),
	}
}

// On returns the family, for a sample whose values show where its area will lie.
func (d *Density) On(s *sample.Sample) *family.Family {
	support := d.supportOn(s)
	rule := newRule(support, s, 1)
	f := &family.Family{
		Density: d.parsed.Root.String(), Scaled: true, Range: support,
		Law:        func(theta []float64) family.Law { return d.integrate(rule, theta) },
		Impossible: d.whyImpossible(s),
	}
	for _, p := range d.parsed.Parameters {
		own := family.Parameter{Name: p.Name, Role: family.Free, Bounds: registry.Interval{Low: p.Low, High: p.High}}
		switch {
		case p.Fixed:
			own.Role = family.Fixed
		case d.isFactor(len(f.Parameters)):
			own.Role, own.Meaning = family.Fixed, "only scales the density, so it is left at 1"
		}
		f.Parameters = append(f.Parameters, own)
	}
	f.Starts = func(s *sample.Sample) [][]float64 { return d.starts(f, s) }
	f.Check = func(theta []float64, _ *sample.Sample) error {
		const agreement = 0.05 // nats, over the whole sample
		usual, finer := d.integrate(rule, theta), d.integrate(newRule(support, s, 3), theta)
		if !(s.Size()*math.Abs(math.Log(usual.area/finer.area)) < max(agreement, 1e-3*s.Size())) {
			return errors.New("has a spike or a jump, so its area cannot be found accurately")
		}
		return nil
	}
	return f
}

// supportOn takes a bound such as x>=4 to be on the values as they are written, so that a 4 has its whole cell. Zero is
// a true end.
func (d *Density) supportOn(s *sample.Sample) registry.Interval {
	support := d.Support
	if d.closed[0] && support.Low == s.Min && s.Min != 0 {
		support.Low -= s.Step / 2
	}
	if d.closed[1] && support.High == s.Max && s.Max != 0 {
		support.High += s.Step / 2
	}
	return support
}

// isFactor reports whether a parameter does nothing but multiply or divide the whole.
func (d *Density) isFactor(parameter int) bool {
	return !slices.ContainsFunc(d.parsed.Root.Factors(), func(f tree.Factor) bool { return f.Varies && f.Uses.Has(parameter) })
}

func (d *Density) whyImpossible(s *sample.Sample) error {
	if values := s.Measured.Values; !d.Support.Holds(values[0]) || !d.Support.Holds(values[len(values)-1]) {
		return fmt.Errorf("has bounds on x that leave out some of the values, which run from %g to %g", s.Min, s.Max)
	}
	advice := ""
	if s.Min >= 0 && d.Support.Low < 0 {
		advice = "; if it is only for positive values, add ; x>0"
	}
	return errors.New("has no finite area, or is not positive at every value, for any parameters tried" + advice)
}
