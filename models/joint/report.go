package joint

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

// mostCorrelated bounds the parameters of a fit that has a Root, which grows as their square.
const mostCorrelated = 64

// report adds the parameters, their errors and the warnings to the summary.
func (o *optimum) report(sharing []registry.Sharing, from *source, pattern set) (*registry.Fit, error) {
	fit := *o.summary
	fit.Formula, fit.Notes, fit.Sharing = from.start.form.Formula, from.start.form.Notes, sharing
	c := &curve{model: o.Model, source: from, pattern: pattern, differences: o.differences * math.Ln2}
	for i, g := range o.Groups {
		var parameters []registry.Parameter
		for j, described := range o.Parameters {
			p := registry.Parameter{Name: described.Name, Value: g.Theta[j], StdErr: math.NaN(), Fixed: described.Fixed}
			if !p.Fixed && !o.errors[i].Lost[j] {
				p.StdErr = floats.Norm(o.errors[i].Root[j], 2)
			}
			parameters = append(parameters, p)
		}
		c.parameters, c.roots = append(c.parameters, parameters), append(c.roots, o.errors[i].Root)
	}
	fit.Curve = c
	for parameter, stands := range sharing {
		for i, name := range o.Data.Groups {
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
	fit.Noise = o.TypicalNoise(o.scale)
	return &fit, o.diagnose(&fit, from.class.Info().Family != formula.Family)
}

// wholeRoot lays the groups' own axes side by side, after the shared ones.
func (o *optimum) wholeRoot(sharing []registry.Sharing) (root [][]float64) {
	shared, own := len(o.Shared), len(o.Own)
	for parameter, stands := range sharing {
		for i, errors := range o.errors {
			part := errors.Root
			row := make([]float64, shared+own*len(o.Groups))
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
// a few groups is theirs alone; in most of them, it is the class's. A listed class is one that nobody typed,
// whose fit is no answer if it has poles.
func (o *optimum) diagnose(fit *registry.Fit, listed bool) error {
	widespread := false
	warn := func(words string, has func(i int, g *engine.Group) bool) (groups int) {
		var names []string
		for i, g := range o.Groups {
			if g.Rows() > 0 && has(i, g) {
				names = append(names, o.Data.Groups[i])
			}
		}
		if len(names) > 0 {
			fit.Warnings = append(fit.Warnings, fmt.Sprintf(words, o.inWords(names)))
		}
		widespread = widespread || 2*len(names) > len(o.Groups)
		return len(names)
	}
	poles := o.Poles()
	hasPole := func(_ int, g *engine.Group) bool {
		x := poles(g.Theta)
		return x > o.Data.X[0][g.From] && x < o.Data.X[0][g.To-1]
	}
	if 2*warn("The curve has a pole inside the range of the data, in %s.", hasPole) >= len(o.Groups) && listed {
		return errPole
	}
	tooFew := func(_ int, g *engine.Group) bool { return g.Distinct < len(o.Own) }
	words := fmt.Sprintf("There are too few rows in %%s: it takes %d values of x to set what is not shared.", len(o.Own))
	warn(words, tooFew)
	for _, parameter := range slices.Sorted(slices.Values(o.Free)) {
		held := func(_ int, g *engine.Group) bool {
			return g.Theta[parameter] <= o.Low[parameter] || g.Theta[parameter] >= o.High[parameter]
		}
		warn(o.Parameters[parameter].Name+" is held at its bound in %s; the data would take it further.", held)
		warn(o.Parameters[parameter].Name+" is left undetermined in %s.", func(i int, g *engine.Group) bool {
			return o.errors[i].Loose[parameter] && !held(i, g) && !tooFew(i, g) && !o.jumps(g, parameter)
		})
	}
	fit.Collapsed = listed && (widespread || fit.Exact())
	return nil
}

// jumps reports whether a parameter with no slopes moves the curve all the same, as the place of a step does.
func (o *optimum) jumps(g *engine.Group, parameter int) bool {
	placesJump := func(span leastsq.Span) bool { return span.Parameter == parameter && span.Jump }
	return floats.Norm(o.Slope(g, parameter), 2) == 0 && slices.ContainsFunc(o.spans, placesJump)
}

func (o *optimum) inWords(groups []string) string {
	const most = 4
	switch last := len(groups) - 1; {
	case len(groups) == len(o.Groups):
		return "all the groups"
	case last == 0:
		return "group " + groups[0]
	case last < most:
		return "groups " + strings.Join(groups[:last], ", ") + " and " + groups[last]
	}
	return fmt.Sprintf("groups %s and %d others", strings.Join(groups[:most-1], ", "), len(groups)-most+1)
}

var listedGroups = lazy.Regexp(` in groups? (.*?)(?:: it takes|; the data|\.$)`)

// Concerns reports whether a joint fit's warning may be of a group, and is not one that lists only others.
func Concerns(warning, group string) bool {
	match := listedGroups().FindStringSubmatch(warning)
	if match == nil || strings.HasSuffix(match[1], " others") {
		return true
	}
	listed := func(names string) string { return ", " + strings.ReplaceAll(names, " and ", ", ") + ", " }
	return strings.Contains(listed(match[1]), listed(group))
}
