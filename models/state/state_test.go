package state_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

// ownSolver is a line that says nothing in the formula language. Its curve may offer values and slopes.
type ownSolver struct{ adjustable bool }

type opaque struct{ registry.Curve }

type adjustable struct{ registry.Curve }

func (adjustable) Bounds() (low, high []float64) {
	return []float64{math.Inf(-1), math.Inf(-1)}, []float64{math.Inf(1), math.Inf(1)}
}

func (adjustable) Adjust(theta []float64, x [][]float64, y []float64, slopes [][]float64) {
	for i, at := range x[0] {
		y[i] = theta[0] + theta[1]*at
		if slopes != nil {
			slopes[0][i], slopes[1][i] = 1, at
		}
	}
}

func (ownSolver) Info() registry.Info {
	return registry.Info{ID: "own", Name: "Own", Kind: registry.KindCurve}
}
func (ownSolver) Suits(*registry.Data) bool { return true }

func (o ownSolver) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	line, _ := polynomial.New(1)
	fit, err := line.Fit(ctx, data)
	if err != nil {
		return nil, err
	}
	fit.Formula, fit.Model, fit.Curve = "a ruler", nil, opaque{fit.Curve}
	if o.adjustable {
		fit.Curve = adjustable{fit.Curve}
	}
	return fit, nil
}

func TestAClassWithItsOwnSolverReopens(t *testing.T) {
	plain := &registry.Data{X: [][]float64{{1, 2, 3, 4, 5, 6, 7, 8}}, Y: []float64{3, 4, 8, 8, 13, 12, 17, 15}}
	grouped := plain.WithGroups([]string{"odd", "even"}, []float64{0, 1, 0, 1, 0, 1, 0, 1})
	for _, c := range []struct {
		class ownSolver
		data  *registry.Data
	}{{ownSolver{}, plain}, {ownSolver{true}, plain}, {ownSolver{true}, grouped}} {
		var without registry.Registry
		if err := errors.Join(models.Register(&without), scoring.Register(&without)); err != nil {
			t.Fatal(err)
		}
		with, entry := without.Clone(), contest.Entry{Class: c.class, Named: true}
		with.Benchmarks = nil
		if c.data.Groups != nil {
			entry.Class = joint.Class(c.class, joint.Sharing{}, scoring.NML{})
		}
		outcome, err := contest.Run(t.Context(), with, c.data, []contest.Entry{entry}, contest.Options{Noise: "counts"})
		if err != nil || with.Add(c.class) != nil || outcome.Candidates[0].Fit == nil {
			t.Fatal(err, outcome.Candidates[0].Reason)
		}
		fit := outcome.Candidates[0].Fit
		saved := *fit
		saved.Curve, saved.Model = nil, nil
		err = state.Restore(t.Context(), &without, c.class.Info(), &saved, state.Of(fit), c.data)
		if !errors.Is(err, state.ErrNotInstalled) || !math.IsNaN(saved.Values(c.data.X)[0]) {
			t.Errorf("%+v, not installed: %v", c.class, err)
		}
		if err := state.Restore(t.Context(), with, c.class.Info(), &saved, state.Of(fit), c.data); err != nil {
			t.Fatal(err)
		}
		if got, want := saved.Values(c.data.X), fit.Values(c.data.X); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("%+v reopens as %v, and was %v", c.class, got, want)
		}
		asked, _ := answer.New(c.data, &registry.Candidate{Fit: &saved})
		if estimates, _ := asked.Parameters(t.Context()); (estimates[0].Note == "") != c.class.adjustable {
			t.Errorf("%+v has the note %q", c.class, estimates[0].Note)
		}
	}
}
