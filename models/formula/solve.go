package formula

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Solution is a formula at its least-squares values. It shares working memory with the solutions that are
// refitted from it, so they are all for one goroutine.
//
// Where the data lie far from zero, the formula is solved in shifted or scaled x. Every theta that a
// Solution takes or gives, with one value for each of the formula's Parameters, is for that frame: for the
// formula [Solution.Tree]. Only [Solution.Report] carries the values back to the form typed.
type Solution struct {
	*setting
	// Estimate has the values, and their sum of squares over all the rows.
	Estimate *leastsq.Estimate
}

// Solve searches for the least-squares values of the parameters.
func (f *Formula) Solve(ctx context.Context, data *registry.Data, effort Effort) (*Solution, error) {
	plain, err := f.prepare(data, effort)
	if err != nil {
		return nil, err
	}
	framed := plain.framed()
	if framed == nil {
		return plain.search(ctx)
	}
	if inside, err := framed.search(ctx); err == nil {
		if solution := inside.underTypedBounds(ctx, plain); solution != nil {
			return solution, nil
		}
		plain.boundsNote = framed.sentence(framed.setAside(), "is", "are") + fmt.Sprintf(boundedAsTyped, framed.frame.x())
	}
	return plain.search(ctx)
}

// SolveFrom descends from start, which is for the formula as written, to the nearest minimum. The linear
// parameters need no start.
func (f *Formula) SolveFrom(
	ctx context.Context, data *registry.Data, start []float64, effort Effort,
) (*Solution, error) {
	plain, err := f.prepare(data, effort)
	if err != nil {
		return nil, err
	}
	return plain.descend(ctx, start)
}

// SolutionOf returns the solution behind a fit of data that this package made, or nil for any other fit.
func SolutionOf(ctx context.Context, fit *registry.Fit, data *registry.Data) *Solution {
	c, ok := fit.Curve.(*curve)
	if !ok {
		return nil
	}
	plain, err := c.formula.prepare(data, c.formula.effort())
	if err != nil {
		return nil
	}
	return plain.within(c.frame).at(ctx, c.Theta)
}

// Change is how a refit differs from the solution that it is made from. The zero value changes nothing.
type Change struct {
	Start   []float64      // the values to start from
	Fixed   tree.Set       // the parameters to hold at their starting values
	Data    *registry.Data // other rows, with the same columns
	Weights []float64      // what each row's residual is multiplied by, in place of 1/σ
	Search  bool           // whether to search afresh, rather than descend to the nearest minimum
	Effort  Effort
}

// Refit solves the formula again, in the same frame.
func (s *Solution) Refit(ctx context.Context, change Change) (*Solution, error) {
	start := change.Start
	if start == nil {
		start = s.Estimate.Theta
	}
	if err := s.checkStart(start); err != nil {
		return nil, err
	}
	changed := *s.setting
	changed.effort = cmp.Or(change.Effort, s.effort)
	if change.Fixed != 0 {
		changed.fix(change.Fixed, start)
	}
	if change.Data != nil || change.Weights != nil {
		if err := changed.takeRows(cmp.Or(change.Data, s.data), change.Weights); err != nil {
			return nil, err
		}
	}
	if change.Search {
		return changed.search(ctx)
	}
	return changed.descend(ctx, start)
}

func (s *setting) checkStart(start []float64) error {
	if len(start) != len(s.parameters) {
		return fmt.Errorf("the start has %d values, for %d parameters", len(start), len(s.parameters))
	}
	return nil
}

// fix holds some parameters at their values in theta.
func (s *setting) fix(set tree.Set, theta []float64) {
	s.model = newModel(s.root, fixedAt(s.parameters, set, theta))
	if s.frame == ownFrame {
		s.typed = s.model
		return
	}
	s.typed = newModel(s.typed.root, fixedAt(s.typed.parameters, set&^s.frame.moving, theta))
}

func fixedAt(parameters []syntax.Parameter, set tree.Set, theta []float64) []syntax.Parameter {
	parameters = slices.Clone(parameters)
	for parameter := range set.All() {
		parameters[parameter].Fixed, parameters[parameter].Value = true, theta[parameter]
	}
	return parameters
}

// takeRows changes the data and, unless they are nil, their weights.
func (s *setting) takeRows(data *registry.Data, weights []float64) error {
	if err := s.formula.checkColumns(data); err != nil {
		return err
	}
	s.data = data
	switch {
	case weights == nil:
		s.rows, s.survey = leastsq.SurveyOf(data), s.frame.survey(data)
	case len(weights) == data.Len():
		s.rows = leastsq.NewSurvey(&leastsq.Sample{X: data.X, Y: data.Y, W: weights})
		s.survey = s.frame.moved(s.rows)
	default:
		return fmt.Errorf("there are %d weights, for %d rows", len(weights), data.Len())
	}
	return s.rows.Supports(s.root.Uses.Len())
}

// search finds the best minimum of all.
func (s *setting) search(ctx context.Context) (*Solution, error) {
	theta, err := s.model.search(ctx, s.survey, s.effort)
	return s.measured(ctx, theta, err)
}

// descend finds the minimum nearest to start.
func (s *setting) descend(ctx context.Context, start []float64) (*Solution, error) {
	if err := s.checkStart(start); err != nil {
		return nil, err
	}
	s.instruct(s.survey, s.effort)
	theta, _, err := leastsq.Refine(ctx, s.problem, s.survey, start)
	return s.measured(ctx, theta, err)
}

// measured finishes a solution on all the rows, or says in the user's words why there is none.
func (s *setting) measured(ctx context.Context, theta []float64, err error) (*Solution, error) {
	switch {
	case errors.Is(err, leastsq.ErrNotAdmitted):
		return nil, errors.New("has a pole inside the range of the data")
	case errors.Is(err, leastsq.ErrUndefined):
		return nil, s.undefined(s.data, s.survey, theta)
	case err != nil:
		return nil, err
	}
	estimate := leastsq.Measure(ctx, s.problem, s.survey, theta)
	if !vector.IsFinite(estimate.RSS) {
		return nil, cmp.Or(ctx.Err(), s.undefined(s.data, s.survey, theta))
	}
	return &Solution{s, estimate}, ctx.Err()
}

// at is the solution with theta exactly as given.
func (s *setting) at(ctx context.Context, theta []float64) *Solution {
	s.instruct(s.survey, s.effort)
	return &Solution{s, leastsq.Evaluate(ctx, s.problem, s.survey, theta)}
}

// search returns the best values. With leastsq.ErrUndefined, they are those that came closest to having one.
func (m *model) search(ctx context.Context, survey *leastsq.Survey, e Effort) ([]float64, error) {
	searched, splits := m.withPhasesSplit()
	m.instruct(survey, e)
	if searched != m {
		searched.instruct(survey, e)
	}
	if rest := searched.root.Without(searched.linear); rest.Uses != 0 {
		rates := searched.probe(len(survey.All.X)).rates(searched.root)
		searched.plan.SizeBy(rest, rates(arbitrary(len(searched.parameters))))
	}
	theta, rss, err := leastsq.Solve(ctx, searched.problem, survey)
	if theta != nil {
		theta = joined(theta, splits)
	}
	if err != nil || e.AsFound {
		return theta, err
	}
	return m.natural(ctx, survey, theta, rss), nil
}

// Tree returns the formula that the solution's values are for, in terms of the data's own x.
func (s *Solution) Tree() *Node { return s.frame.written(s.formula.parsed.Root) }

// Free lists the parameters that are fitted, the linear ones first, in the order of the gradient's columns.
func (s *Solution) Free() []int { return slices.Concat(s.problem.Linear, s.problem.Shape) }

// Bounds returns the least and greatest value of each parameter. They must not be changed.
func (s *Solution) Bounds() (low, high []float64) { return s.problem.Low, s.problem.High }

// Evaluator computes columns over a block of the data's own x, which has one slice a column and should have
// no more than [leastsq.BlockRows] rows. It is for one goroutine. What it returns is read only, and holds until
// the next call. When x is the same memory as in the last call, it is taken to hold the same values.
type Evaluator func(theta []float64, x [][]float64) [][]float64

// Gradient returns an evaluator of ∂f/∂θ for each of Free, and then f.
func (s *Solution) Gradient() Evaluator {
	return newGradient(s.frame.written(s.root), s.Free()).runner()
}

// NewEstimate makes an estimate from a caller's own fit. See [leastsq.NewEstimate].
func (s *Solution) NewEstimate(theta []float64, whitened *leastsq.Triangle, noise leastsq.Noise) *leastsq.Estimate {
	return leastsq.NewEstimate(s.problem, s.survey, theta, whitened, noise)
}
