package registry_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/registrytest"
	"github.com/pithfit/pith/scoring"
)

// cascade is a class of our own, which no formula gives: what has come through a chain of three tanks.
type cascade struct{}

func (cascade) Info() registry.Info {
	return registry.Info{ID: "cascade", Name: "Three tanks", Kind: registry.KindCurve, Formula: "top × outflow of 3 tanks"}
}

func (cascade) Suits(data *registry.Data) bool { return len(data.X) == 1 && slices.Min(data.X[0]) >= 0 }

func (cascade) Parameters() []registry.ModelParameter {
	return []registry.ModelParameter{
		{Name: "top", Linear: true},
		{Name: "rate", Bounds: registry.Interval{Low: 0, High: math.Inf(1)}},
	}
}

func (cascade) Bind(x [][]float64) registry.Evaluator {
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		top, rate := theta[0], theta[1]
		for i, t := range x[0][from : from+len(y)] {
			out, tank := 1.0, math.Exp(-rate*t)
			for next := 1.0; next < 3; next++ {
				out, tank = out-tank, tank*rate*t/next
			}
			y[i] = top * (out - tank)
			if slopes != nil {
				slopes[0][i], slopes[1][i] = out-tank, top*t*tank
			}
		}
	}
}

func (c cascade) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if !c.Suits(data) {
		return nil, errors.New("needs one x, which is a time from 0")
	}
	last := slices.Max(data.X[0])
	return engine.Fit(ctx, c, data, []float64{1, 3 / last}, []float64{1, 30 / last})
}

// A class that offers values and slopes gets the rest from the engine.
func ExampleModel() {
	var r registry.Registry
	ctx := context.Background()
	if err := errors.Join(models.Register(&r), scoring.Register(&r), r.Add(cascade{})); err != nil {
		log.Fatal(err)
	}
	fmt.Println("faults under any noise, in groups, in profiles or on reopening:", registrytest.Class(cascade{}))

	times := []float64{1, 2, 3, 4, 6, 8, 12, 16}
	y := []float64{0.15, 0.78, 2.0, 3.1, 5.9, 7.3, 9.8, 9.6, 0.28, 1.7, 3.7, 6.7, 11.2, 15.9, 18.1, 20.4}
	groups := slices.Concat(make([]float64, 8), slices.Repeat([]float64{1}, 8))
	data := (&registry.Data{X: [][]float64{slices.Concat(times, times)}, Y: y}).WithGroups([]string{"low", "high"}, groups)
	outcome, err := joint.Run(ctx, &r, data, contest.Entries(nil, []registry.Class{cascade{}}), joint.Sharing{}, contest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	best := outcome.By("nml").Rows[0].Candidate
	fmt.Println(outcome.Noise, "noise")

	// A saved file has all of a fit but its Curve and Model, and has its State.
	reopened := *best.Fit
	reopened.Curve, reopened.Model = nil, nil
	if err := state.Restore(ctx, &r, best.Info, &reopened, state.Of(best.Fit), data); err != nil {
		log.Fatal(err)
	}
	asked, _ := answer.New(data, &registry.Candidate{Info: best.Info, Fit: &reopened})
	parameters, _ := asked.Parameters(ctx)
	for _, p := range parameters {
		fmt.Printf("%s = %.3g, from %.3g to %.3g\n", p.Name, p.Value, p.Low, p.High)
	}
	// Output:
	// faults under any noise, in groups, in profiles or on reopening: <nil>
	// lognormal noise
	// top[low] = 9.98, from 9.52 to 10.5
	// top[high] = 20, from 19.1 to 21
	// rate = 0.501, from 0.489 to 0.514
}
