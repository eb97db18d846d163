package formula

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// choosing looks among the parameter values that give one curve for those a person would write. It needs
// no algebra: it tries a change, solves the linear parameters again, and sees whether the curve is the same.
type choosing struct {
	*model
	theta   []float64
	x       [][]float64
	hinted  tree.Set
	matches func(theta []float64) bool // solves theta's linear parameters in place
}

// natural returns the values equivalent to theta that have the lowest alias of each frequency, positive
// widths and then amplitudes, a top above its bottom, like terms in ascending order, and phases in (−π, π].
// A hinted parameter stays where it was found.
func (m *model) natural(ctx context.Context, survey *leastsq.Survey, theta []float64, rss float64) []float64 {
	if m.shape == 0 {
		return theta
	}
	target := noiseless(m.root, theta, survey.Coarse(m.problem.Periodic))
	project := leastsq.Projector(ctx, m.problem, target)
	tolerance := 1e-13*rss + 4*project(slices.Clone(theta))
	c := &choosing{model: m, theta: theta, x: target.X, matches: func(theta []float64) bool {
		outside := func(j int) bool { return !(m.problem.Low[j] <= theta[j] && theta[j] <= m.problem.High[j]) }
		return !slices.ContainsFunc(m.problem.Shape, outside) && project(theta) <= tolerance
	}}
	for _, parameter := range m.problem.Hinted {
		c.hinted |= tree.Only(parameter)
	}
	waves := m.roles.Waves
	if len(target.X) == 1 {
		for _, w := range waves {
			c.lowestAlias(w, survey.Spacing().Fine) // rows may be missing from a finer grid
			c.lowestAlias(w, survey.Spacing().Gap)
		}
	}
	c.positiveShapes()
	c.topAboveBottom()
	c.likeTermsInOrder()
	for _, w := range waves {
		c.plainPhase(w)
	}
	return c.theta
}

// noiseless is the sample with a tree's values in place of y.
func noiseless(root *Node, theta []float64, sample *leastsq.Sample) *leastsq.Sample {
	return &leastsq.Sample{X: sample.X, Y: valuesAt(root, theta, sample.X), W: sample.W}
}

// try adopts a change to the shape parameters if it leaves the curve as it is, and is preferred.
func (c *choosing) try(change func(theta []float64), preferred func(theta []float64) bool) bool {
	theta := slices.Clone(c.theta)
	change(theta)
	for parameter := range c.hinted.All() {
		if theta[parameter] != c.theta[parameter] {
			return false
		}
	}
	if !c.matches(theta) || preferred != nil && !preferred(theta) {
		return false
	}
	c.theta = theta
	return true
}

// negatives counts the linear parameters that are below zero.
func (c *choosing) negatives(theta []float64) int {
	count := 0
	for parameter := range c.linear.All() {
		if theta[parameter] < 0 {
			count++
		}
	}
	return count
}

func (c *choosing) fewerNegatives(theta []float64) bool {
	return c.negatives(theta) < c.negatives(c.theta)
}

// setAngle moves the wave's phase, if it has one, so that its argument at the first row is angle.
func (c *choosing) setAngle(w roles.Wave, theta []float64, angle float64) {
	if len(w.Phases) > 0 {
		phase := w.Phases[0]
		theta[phase] += (angle - w.A.At(theta, c.x, 0)) / w.A.Derivative(phase).At(theta, nil, 0)
	}
}

// lowestAlias brings a frequency below π/gap, which on evenly spaced x changes nothing.
func (c *choosing) lowestAlias(w roles.Wave, gap float64) {
	if len(w.Frequencies) == 0 || !w.A.Straight() {
		return
	}
	slope, parameter := w.A.Slope(), w.Frequencies[0]
	omega, angle := slope.At(c.theta, nil, 0), w.A.At(c.theta, c.x, 0)
	if math.Abs(omega)*gap <= math.Pi {
		return
	}
	power := c.theta[parameter] * slope.Derivative(parameter).At(c.theta, nil, 0) / omega // −1 for a period
	c.try(func(theta []float64) {
		theta[parameter] *= math.Pow(math.Remainder(omega, 2*math.Pi/gap)/omega, math.Round(1/power))
		c.setAngle(w, theta, angle)
	}, nil)
}

// positiveShapes turns over negative shape parameters, singly and then with a partner.
func (c *choosing) positiveShapes() {
	waves, phases := c.roles.Waves, c.roles.Phases
	turn := func(set tree.Set) {
		for parameter := range set.All() {
			if c.theta[parameter] >= 0 {
				return
			}
		}
		for _, half := range [2]float64{0, math.Pi} {
			if c.try(func(theta []float64) {
				for parameter := range set.All() {
					theta[parameter] *= -1
				}
				for _, w := range waves {
					if w.Uses&set != 0 {
						c.setAngle(w, theta, half-w.A.At(c.theta, c.x, 0))
					}
				}
			}, nil) || len(waves) == 0 {
				return
			}
		}
	}
	for a := range (c.shape &^ phases).All() {
		turn(tree.Only(a))
	}
	for a := range (c.shape &^ phases).All() {
		for b := range (c.shape &^ phases &^ (tree.Only(a+1) - 1)).All() {
			turn(tree.Only(a) | tree.Only(b))
		}
		for b := range (c.shape &^ tree.Only(a)).All() { // 1/(1 + b·e^u) is a constant less 1/(1 + e^−u/b)
			if c.theta[a] < 0 && c.roles.Parameters[b].Role == roles.Scale {
				c.try(func(theta []float64) { theta[a], theta[b] = -theta[a], 1/theta[b] }, nil)
			}
		}
	}
}

// topAboveBottom turns over a shape parameter if that puts two levels in the order that their names give, as a
// negative Hill slope does for a falling sigmoid.
func (c *choosing) topAboveBottom() {
	for parameter := range c.shape.All() {
		if inverted := c.inverted(c.theta); inverted > 0 {
			fewer := func(theta []float64) bool { return c.inverted(theta) < inverted }
			c.try(func(theta []float64) { theta[parameter] *= -1 }, fewer)
		}
	}
}

// inverted counts the pairs of linear parameters, such as top and bottom or ymax and ymin, that belie their names.
func (c *choosing) inverted(theta []float64) int {
	opposites := [][2]string{
		{"top", "bottom"}, {"top", "bot"}, {"max", "min"}, {"upper", "lower"}, {"high", "low"}, {"hi", "lo"},
	}
	count := 0
	for a := range c.linear.All() {
		for b := range c.linear.All() {
			upper, lower := strings.ToLower(c.parameters[a].Name), strings.ToLower(c.parameters[b].Name)
			paired := func(words [2]string) bool { return strings.Replace(upper, words[0], words[1], 1) == lower }
			if theta[a] < theta[b] && upper != lower && slices.ContainsFunc(opposites, paired) {
				count++
			}
		}
	}
	return count
}

// likeTermsInOrder swaps the parameters of interchangeable terms so that their locations, or failing that
// their first parameters, ascend. A swap that makes an amplitude positive comes before that.
func (c *choosing) likeTermsInOrder() {
	groups := c.plan.Groups()
	slices.SortStableFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	isLocation := func(parameter int) bool {
		return c.roles.Parameters[parameter].Shifts != nil && !c.roles.Phases.Has(parameter)
	}
	for i, a := range groups {
		key := max(0, slices.IndexFunc(a, isLocation))
		for _, b := range groups[i+1:] {
			if len(a) != len(b) {
				continue
			}
			c.try(func(theta []float64) {
				for k := range a {
					theta[a[k]], theta[b[k]] = theta[b[k]], theta[a[k]]
				}
			}, func(theta []float64) bool {
				gained := c.negatives(c.theta) - c.negatives(theta)
				return gained > 0 || gained == 0 && theta[a[key]] < c.theta[a[key]]
			})
		}
	}
}

// plainPhase adds half a turn if that makes an amplitude positive, and takes away whole turns. The square
// of a wave repeats twice as often, so for it a quarter turn and half turns do the same.
func (c *choosing) plainPhase(w roles.Wave) {
	for _, phase := range w.Phases {
		whole := math.Abs(2 * math.Pi / w.A.Derivative(phase).At(c.theta, nil, 0))
		for _, turn := range [2]float64{whole, whole / 2} {
			c.try(func(theta []float64) { theta[phase] += turn / 2 }, c.fewerNegatives)
			wrapped := c.theta[phase] - turn*math.Ceil(c.theta[phase]/turn-0.5)
			if wrapped == c.theta[phase] {
				continue
			}
			c.try(func(theta []float64) { theta[phase] = wrapped }, func(theta []float64) bool {
				return turn == whole || c.negatives(theta) <= c.negatives(c.theta)
			})
		}
	}
}
