package registrytest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/scoring"
)

// trial is a class among all that is built in, with a curve that it has fitted.
type trial struct {
	reg   *registry.Registry
	class registry.Class
	data  *registry.Data
	fit   *registry.Fit
}

// checkEngine puts a class to every use that the engine has for it. One with no model is promised only the noises
// and saving.
func checkEngine(class registry.Class, data *registry.Data, fit *registry.Fit) error {
	t := trial{&registry.Registry{}, class, data, fit}
	if err := errors.Join(models.Register(t.reg), scoring.Register(t.reg), t.reg.Override(class)); err != nil {
		return err
	}
	if model := engine.ModelOf(fit); model != nil {
		if err := checkModel(model, fit, data); err != nil {
			return err // the rest would only fail for the same reason
		}
		return errors.Join(t.reopen(fit, data), t.underEveryNoise(), t.jointly(), t.ask(fit, data))
	}
	return errors.Join(t.reopen(fit, data), t.underEveryNoise())
}

func checkModel(model registry.Model, fit *registry.Fit, data *registry.Data) error {
	parameters, theta, n := model.Parameters(), fit.Theta(), data.Len()
	named := func(p registry.Parameter, q registry.ModelParameter) bool {
		return p.Name == q.Name && p.Fixed == q.Fixed
	}
	if !slices.EqualFunc(fit.Parameters, parameters, named) {
		return errors.New("its Model does not have the fit's Parameters")
	}
	evaluate := model.Bind(data.X)
	at := func(theta []float64) (y []float64, slopes [][]float64) {
		y, slopes = make([]float64, n), new(engine.Scratch).Columns(len(theta), n)
		evaluate(theta, 0, y, slopes)
		return y, slopes
	}
	y, slopes := at(theta)
	size, later := floats.Norm(y, math.Inf(1)), make([]float64, n-n/2)
	evaluate(theta, n/2, later, nil)
	if !(floats.Distance(y, fit.Values(data.X), math.Inf(1)) <= 1e-6*size+0.02*fit.Noise) {
		return errors.New("its Model does not give its Curve")
	}
	if !(floats.Distance(later, y[n/2:], math.Inf(1)) <= 1e-9*size) {
		return errors.New("its Model gives other values for rows that do not start at the first")
	}
	for j, p := range parameters {
		length := floats.Norm(slopes[j], 2)
		if p.Fixed || fit.Collapsed || math.IsNaN(fit.Parameters[j].StdErr) {
			continue
		}
		step, moved := 1e-4*min(fit.Parameters[j].StdErr, size/length), slices.Clone(theta)
		moved[j] += step
		above, there := at(moved)
		moved[j] -= 2 * step
		below, _ := at(moved)
		floats.Sub(above, below)
		floats.AddScaled(above, -2*step, slopes[j])
		if floats.Norm(above, 2) > 2e-3*step*length+1e-10*size {
			return fmt.Errorf("its slopes in %s are not those of its values", p.Name)
		}
		if p.Linear && floats.Distance(there[j], slopes[j], 2) > 1e-11*length {
			return fmt.Errorf("it is not linear in %s", p.Name)
		}
	}
	return nil
}

// ranked returns the class's fit in a contest. It is nil if the class declines, which a panic does not count as.
func ranked(outcome *contest.Outcome, err error) (*registry.Fit, error) {
	if err != nil {
		return nil, err
	}
	if reason := outcome.Candidates[0].Reason; strings.Contains(reason, "unexpectedly") {
		return nil, errors.New(reason)
	}
	return outcome.Candidates[0].Fit, nil
}

func (t trial) entries() []contest.Entry { return []contest.Entry{{Class: t.class, Named: true}} }

func (t trial) underEveryNoise() error {
	t.reg.Benchmarks = nil
	var faults []error
	for _, noise := range t.reg.NoiseModels() {
		id := noise.Info().ID
		if _, err := contest.Named(t.reg, t.data, id); err != nil || id == registry.ConstantNoise {
			continue
		}
		fit, err := ranked(contest.Run(context.Background(), t.reg, t.data, t.entries(), contest.Options{Noise: id}))
		switch {
		case fit == nil:
		case fit.NoiseID() != id:
			err = errors.New("its fit has no Scatter of that noise")
		case engine.ModelOf(fit) == nil && engine.ModelOf(t.fit) != nil:
			err = errors.New("its fit has lost its Model")
		default:
			err = t.reopen(fit, t.data)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("under %s noise, %w", id, err))
		}
	}
	return errors.Join(faults...)
}

// jointly fits two groups that have the very same rows.
func (t trial) jointly() error {
	n := t.data.Len()
	all, places := rowset.Even(n, n), make([]float64, 2*n)
	floats.AddConst(1, places[n:])
	twice := t.data.Subset(slices.Concat(all, all)).WithGroups([]string{"one", "other"}, places)
	options := contest.Options{Noise: registry.ConstantNoise}
	outcome, err := joint.Run(context.Background(), t.reg, twice, t.entries(), joint.Sharing{}, options)
	fit, err := ranked(outcome, err)
	switch {
	case err != nil:
	case fit == nil && !t.fit.Collapsed:
		err = errors.New("it " + outcome.Candidates[0].Reason)
	case fit != nil:
		err = t.reopen(fit, twice)
	}
	if err != nil {
		return fmt.Errorf("in a joint fit, %w", err)
	}
	return nil
}

// ask wants a profile interval about each parameter that the data determine, a derived quantity, and bands.
func (t trial) ask(fit *registry.Fit, data *registry.Data) error {
	asked, err := answer.New(data, &registry.Candidate{Info: t.class.Info(), Fit: fit})
	if err != nil || fit.Collapsed {
		return err
	}
	estimates, err := asked.Derive(context.Background(), "y_at("+strings.Repeat("1, ", len(data.X)-1)+"1)")
	if err != nil {
		return err
	}
	parameters, err := asked.Parameters(context.Background())
	for _, e := range slices.Concat(parameters, estimates) {
		if e.Low > e.Value || e.High < e.Value || strings.Contains(e.Note, "unexpectedly") || strings.Contains(e.Note, "error alone") {
			return fmt.Errorf("%s = %g has the interval %g to %g (%s)", e.Name, e.Value, e.Low, e.High, e.Note)
		}
	}
	bands := fit.Bands(data.X)
	for i, y := range bands.Y {
		if !(bands.New[i].Low <= bands.Curve[i].Low && bands.Curve[i].Low <= y) {
			return fmt.Errorf("it has no bands at %s", data.RowName(i))
		}
	}
	return err
}

// reopen makes the curve again from no more than a saved file has.
func (t trial) reopen(fit *registry.Fit, data *registry.Data) error {
	saved := *fit
	saved.Curve, saved.Model = nil, nil
	if err := state.Restore(context.Background(), t.reg, t.class.Info(), &saved, state.Of(fit), data); err != nil {
		return fmt.Errorf("it does not reopen: %w", err)
	}
	was := fit.Values(data.X)
	if !(floats.Distance(saved.Values(data.X), was, math.Inf(1)) <= 1e-6*floats.Norm(was, math.Inf(1))+0.02*fit.Noise) {
		return errors.New("it reopens with another curve")
	}
	return nil
}
