package joint

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// mostCorrelated bounds the parameters of a fit that has a Root, which grows as their square.
const mostCorrelated = 64

// report adds the parameters, their errors and the warnings to the summary.
func (o *optimum) report(sharing []registry.Sharing, from *source) (*registry.Fit, error) {
	fit := *o.summary
	fit.Formula, fit.Sharing, fit.Notes = o.formula.Tree().String(), sharing, o.notes
	c := &curve{formula: fit.Formula, roots: o.roots, make: o.curves, source: from, pattern: o.pattern}
	for i, g := range o.groups {
		var parameters []registry.Parameter
		for parameter, name := range o.names {
			p := registry.Parameter{Name: name, Value: g.theta[parameter], Fixed: !slices.Contains(o.free, parameter)}
			if p.StdErr = floats.Norm(o.roots[i][parameter], 2); p.Fixed || o.lost[i].Has(parameter) {
				p.StdErr = math.NaN()
			}
			parameters = append(parameters, p)
		}
		c.parameters = append(c.parameters, parameters)
	}
	fit.Curve = c
	for parameter, stands := range sharing {
		for i, name := range o.data.Groups {
			p := c.parameters[i][parameter]
			if !stands.Shared {
				p.Name = registry.InGroup(p.Name, name)
			}
			if !stands.Shared || i == 0 {
				fit.Parameters = append(fit.Parameters, p)
			}
		}
	}
	if len(fit.Parameters) <= mostCorrelated {
		fit.Root = o.wholeRoot(sharing)
	}
	fit.Noise = o.scale * leastsq.SurveyOf(o.data.Pooled()).TypicalSigma()
	if fit.Scatter != nil {
		fit.Noise = o.scale / median(slices.Clone(o.weights.Weight))
	}
	return &fit, o.diagnose(&fit)
}

// wholeRoot lays the groups' own axes side by side, after the shared ones.
func (o *optimum) wholeRoot(sharing []registry.Sharing) (root [][]float64) {
	shared, own := len(o.shared), len(o.own)
	for parameter, stands := range sharing {
		for i, part := range o.roots {
			row := make([]float64, shared+own*len(o.groups))
			copy(row, part[parameter][:shared])
			copy(row[shared+own*i:], part[parameter][shared:])
			if !stands.Shared || i == 0 {
				root = append(root, row)
			}
		}
	}
	return root
}

var errPole = errors.New("has a pole inside the range of the data")

// diagnose warns of what a user should know before trusting the values, and names the groups concerned. Trouble in
// a few groups is theirs alone; in most of them, it is the class's.
func (o *optimum) diagnose(fit *registry.Fit) error {
	widespread := false
	warn := func(words string, has func(i int, g group) bool) (groups int) {
		var names []string
		for i, g := range o.groups {
			if g.rows() > 0 && has(i, g) {
				names = append(names, o.data.Groups[i])
			}
		}
		if len(names) > 0 {
			fit.Warnings = append(fit.Warnings, fmt.Sprintf(words, o.inWords(names)))
		}
		widespread = widespread || 2*len(names) > len(o.groups)
		return len(names)
	}
	poles := o.solution.Poles()
	hasPole := func(_ int, g group) bool {
		x := poles(g.theta)
		return x > o.data.X[0][g.from] && x < o.data.X[0][g.to-1]
	}
	if 2*warn("The curve has a pole inside the range of the data, in %s.", hasPole) >= len(o.groups) && o.listed {
		return errPole
	}
	tooFew := func(_ int, g group) bool { return g.distinct < len(o.own) }
	words := fmt.Sprintf("There are too few rows in %%s: it takes %d values of x to set what is not shared.", len(o.own))
	warn(words, tooFew)
	low, high := o.solution.Bounds()
	for _, parameter := range slices.Sorted(slices.Values(o.free)) {
		held := func(_ int, g group) bool {
			return g.theta[parameter] <= low[parameter] || g.theta[parameter] >= high[parameter]
		}
		warn(o.names[parameter]+" is held at its bound in %s; the data would take it further.", held)
		warn(o.names[parameter]+" is left undetermined in %s.", func(i int, g group) bool {
			return o.loose[i].Has(parameter) && !held(i, g) && !tooFew(i, g) && !o.jumps(g, parameter)
		})
	}
	fit.Collapsed = o.listed && (widespread || fit.Exact())
	return nil
}

// jumps reports whether a parameter with no slopes moves the curve all the same, as the place of a step does.
func (o *optimum) jumps(g group, parameter int) bool {
	column := slices.Index(slices.Concat(o.own, o.shared), parameter)
	return floats.Norm(g.triangle.Columns[column], 2) == 0 && o.formula.Tree().Derivative(parameter).Is(0)
}

func (o *optimum) inWords(groups []string) string {
	const most = 4
	switch last := len(groups) - 1; {
	case len(groups) == len(o.groups):
		return "all the groups"
	case last == 0:
		return "group " + groups[0]
	case last < most:
		return "groups " + strings.Join(groups[:last], ", ") + " and " + groups[last]
	}
	return fmt.Sprintf("groups %s and %d others", strings.Join(groups[:most-1], ", "), len(groups)-most+1)
}
