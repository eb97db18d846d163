package formula

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// The words of the warnings. Where there are two, they are for one parameter and for several.
const (
	poleInside = "The curve has a pole at x = %.6g, inside the range of the data."
	cancels    = "The formula's terms cancel so nearly that these values give the curve only roughly."
	heldAt     = "is held at its bound, %s; the data would take it further."
	redundant  = "are redundant: only a combination of them affects the curve. Fix one, or leave one out."
	toLimit    = " off to infinity: the best fit is a limit of this formula, and the "
	runsOff    = "runs" + toLimit + "value shown is only where the search stopped."
	runOff     = "run" + toLimit + "values shown are only where the search stopped."
)

// diagnose adds to fit whatever a user should know before trusting its values. Each parameter is named
// once, under the most telling of its troubles. It returns all that it named, and whether the fit is a limit of the formula.
func (f *fitted) diagnose(
	ctx context.Context, fit *registry.Fit, parameters []registry.Parameter, ties [][]int,
) (named tree.Set, isLimit bool) {
	var loose tree.Set
	warn := func(set tree.Set, one, several string) {
		if set &^= named; set != 0 {
			fit.Warnings, named = append(fit.Warnings, f.sentence(set, one, several)), named|set
		}
	}
	if poles := newPoleFinder(f.model, f.survey); poles != nil {
		if x := poles.find(f.Theta); !math.IsNaN(x) {
			fit.Warnings = append(fit.Warnings, fmt.Sprintf(poleInside, f.frame.origin+f.frame.unit*x))
		}
	}
	for parameter := range f.root.Uses.All() {
		p, value, stderr := f.parameters[parameter], f.Theta[parameter], parameters[parameter].StdErr
		switch {
		case value <= p.Low || value >= p.High:
			warn(tree.Only(parameter), fmt.Sprintf(heldAt, tree.Decimal(value)), "")
		case f.linear.Has(parameter):
			dwarfsData := stderr > math.Abs(value) && stderr*f.Effect(parameter) > f.summary.Reach
			if math.IsNaN(stderr) || f.shape != 0 && dwarfsData {
				loose |= tree.Only(parameter)
			}
		default:
			stride := f.plan.Stride(f.Theta, parameter, f.survey.Outline())
			if stride.Jump && f.Effect(parameter) == 0 {
				fit.Notes = append(fit.Notes, p.Name+" places a jump, so it is known only to lie between two rows.")
			} else if !(stderr <= 2*stride.Unit) {
				loose |= tree.Only(parameter)
			}
		}
	}
	if len(ties) > 0 {
		blends := f.probe(len(f.survey.All.X)).blends()
		for _, blend := range blends(arbitrary(len(f.parameters))) {
			var set tree.Set
			for _, parameter := range blend.Members() {
				set |= tree.Only(parameter)
			}
			if set.Len() > 1 && set&loose == set {
				named &^= set
				warn(set, "", redundant)
			}
		}
	}
	running := f.runaways(ctx, loose&^named) | f.cancelling()
	warn(running, runsOff, runOff)
	warn(loose, "is not determined by these data.", "are not determined by these data.")
	return named, running != 0
}

// sentence names the parameters, and goes on with the words for one or for several.
func (m *model) sentence(set tree.Set, one, several string) string {
	var names []string
	for parameter := range set.All() {
		names = append(names, m.parameters[parameter].Name)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last] + " " + several
	}
	return names[0] + " " + one
}

// runaways finds the loose parameters that have no finite best value. Scaling a shape parameter, or all
// the loose ones together, one way leaves the fit no worse, while the other way spoils it. Whatever grows
// on the way there is running off.
func (f *fitted) runaways(ctx context.Context, loose tree.Set) tree.Set {
	if f.summary.Sigma() < 1e3*f.survey.Rounding() { // an exact fit has no errors to go by
		loose = f.root.Uses
	}
	if loose&f.shape == 0 {
		return 0
	}
	project := leastsq.Projector(ctx, f.problem, f.survey.Fine(f.problem.Periodic))
	here := slices.Clone(f.Theta)
	allowed := project(here)*(1+1e-7) + math.Pow(100*f.survey.Rounding(), 2)
	scaled := func(set tree.Set, factor float64) ([]float64, bool) {
		theta := slices.Clone(here)
		for parameter := range set.All() {
			theta[parameter] *= factor
		}
		return theta, project(theta) <= allowed
	}
	sets := []tree.Set{loose & f.shape}
	for parameter := range (loose & f.shape).All() {
		sets = append(sets, tree.Only(parameter))
	}
	var running tree.Set
	for _, set := range sets {
		for _, factor := range [2]float64{2, 0.5} {
			further, noWorse := scaled(set, factor)
			spoils := func(power float64) bool {
				_, noWorse := scaled(set, math.Pow(factor, -power))
				return !noWorse
			}
			if !noWorse || !spoils(20) && !spoils(60) {
				continue
			}
			for parameter := range loose.All() {
				if math.Abs(further[parameter]) > 1.5*math.Abs(here[parameter]) {
					running |= tree.Only(parameter)
				}
			}
		}
	}
	return running
}

// cancelling finds linear parameters whose terms dwarf the data and cancel, where the search was stopped
// on its way to a limit only by their rounding error.
func (f *fitted) cancelling() tree.Set {
	var huge, shaped tree.Set
	for parameter := range f.linear.All() {
		if math.Abs(f.Theta[parameter])*f.Effect(parameter) > 1e4*f.summary.Reach {
			huge, shaped = huge|tree.Only(parameter), shaped|f.root.Derivative(parameter).Uses
		}
	}
	if shaped == 0 {
		return 0
	}
	return huge
}
