// Package state takes from a fit what it needs to be saved, beyond its plain fields, and makes its curve again.
package state

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// State is a class's own part of a saved fit.
type State struct {
	// Kind is [Formula], or else says that the class itself must make the model again.
	Kind     string
	Data     json.RawMessage // what a [registry.Saver] gave
	Roots    [][][]float64   // a covariance factor for each group of a joint fit
	Subjects json.RawMessage // what [population.Save] gave
}

// The kinds of state that [Of] gives.
const (
	Formula = "formula" // the model is the fit's Formula, with the bounds in the class's, so no class is needed
	Class   = "class"
)

// Of returns the state of a fitted curve or distribution.
func Of(fit *registry.Fit) State {
	s := State{Kind: Class, Roots: joint.Roots(fit), Subjects: population.Save(fit)}
	switch model := fit.Group(0).Model.(type) {
	case *formula.Model:
		s.Kind = Formula
	case registry.Saver:
		s.Data = model.Save()
	}
	return s
}

// ErrNotInstalled is for a fit whose class is needed and is not in the registry.
var ErrNotInstalled = errors.New("its class is not installed, so its curve cannot be shown")

// Restore sets the Model and Curve of a fit whose other fields are filled in. With [ErrNotInstalled], the Curve
// has no value anywhere, and [Of] gives the state back as it was.
func Restore(
	ctx context.Context, reg *registry.Registry, info registry.Info, fit *registry.Fit, s State, data *registry.Data,
) (err error) {
	r := restorer{ctx, reg, info, s, data.Pooled()}
	if data.Kind() == registry.KindSample {
		return r.distribution(fit, data)
	} else if data.Groups != nil {
		err = joint.Restore(fit, data, s.Roots, r.model)
	} else {
		err = r.curve(fit)
	}
	if err == nil && fit.Scatter != nil {
		odr.Project(fit.Scatter, fit.Curve, data)
	}
	if s.Subjects == nil || err != nil && !errors.Is(err, ErrNotInstalled) {
		return err
	}
	return cmp.Or(population.Restore(fit, s.Subjects, data), err)
}

type restorer struct {
	ctx   context.Context
	reg   *registry.Registry
	info  registry.Info
	state State
	data  *registry.Data
}

var errNoModel = errors.New("its class gives no model with those parameters")

func (r restorer) distribution(fit *registry.Fit, data *registry.Data) (err error) {
	class, installed := r.class().(registry.Restorer)
	if !installed {
		fit.Model = absent{r.state.Data, fit.Parameters}
		return ErrNotInstalled
	}
	if err := checkRoot(fit); err != nil {
		return err
	}
	fit.Model, err = class.Restore(r.state.Data, fit, data)
	return err
}

func checkRoot(fit *registry.Fit) error {
	ragged := slices.ContainsFunc(fit.Root, func(row []float64) bool { return len(row) != len(fit.Root[0]) })
	if ragged || fit.Root != nil && len(fit.Root) != len(fit.Parameters) {
		return errors.New("its covariance does not match its parameters")
	}
	return nil
}

func (r restorer) curve(fit *registry.Fit) error {
	if err := checkRoot(fit); err != nil {
		return err
	}
	model, err := r.model(fit)
	if errors.Is(err, errNoModel) {
		return r.fitAgain(fit)
	}
	if model != nil {
		fit.Model, fit.Curve = model, &engine.Curve{Model: model, Theta: fit.Theta(), Root: fit.Root}
	}
	return err
}

// model asks the class, or reads the formula. A class that can do neither is fitted, for the sake of its model.
func (r restorer) model(fit *registry.Fit) (model registry.Model, err error) {
	var class registry.Class
	if r.state.Kind != Formula {
		class = r.class()
	}
	switch class := class.(type) {
	case registry.Restorer:
		model, err = class.Restore(r.state.Data, fit, r.data)
	case registry.Model:
		model = class
	default:
		if stated, err := formula.Read(fit, r.info.Formula, len(r.data.X)); err == nil {
			return stated, nil
		}
		var again *registry.Fit
		if again, err = r.fit(); err == nil {
			model = engine.ModelOf(again)
		} else if errors.Is(err, ErrNotInstalled) {
			model = absent{r.state.Data, fit.Parameters}
		}
	}
	named := func(p registry.Parameter, q registry.ModelParameter) bool { return p.Name == q.Name }
	if err == nil && (model == nil || !slices.EqualFunc(fit.Parameters, model.Parameters(), named)) {
		return nil, errNoModel
	}
	return model, err
}

// class returns the registered class that has the saved definition, or the mechanism that the definition is, or nil.
func (r restorer) class() registry.Class {
	classes, _ := r.reg.Resolve(r.info.ID, r.data.XNames)
	if r.info.Kind == registry.KindSample {
		classes, _ = distribution.Resolve(r.reg, r.info.ID, r.data.YName)
	}
	for _, class := range classes {
		if info := class.Info(); info.ID == r.info.ID && info.Formula == r.info.Formula {
			return class
		}
	}
	if own, err := mechanism.Parse(r.info.Formula); err == nil && mechanism.Is(r.info.Formula) {
		return own
	}
	return nil
}

func (r restorer) fit() (*registry.Fit, error) {
	class := r.class()
	if class == nil {
		return nil, ErrNotInstalled
	}
	candidates, err := registry.Evaluate(r.ctx, r.data, []registry.Class{class}, nil, nil)
	if err == nil && candidates[0].Fit == nil {
		err = fmt.Errorf("its class now %s", candidates[0].Reason)
	}
	return candidates[0].Fit, err
}

// fitAgain gives a fit the curve of a class that has no model. The values and bits stay as they were saved.
func (r restorer) fitAgain(fit *registry.Fit) error {
	again, err := r.fit()
	if err == nil && fit.Scatter != nil {
		ordered, _ := r.data.InOrder()
		again, err = engine.Refit(r.ctx, r.class(), again, ordered, fit.Scatter.Model)
	}
	if err == nil {
		fit.Curve = again.Curve
	}
	return err
}

// absent stands for the model of a class that is not installed.
type absent struct {
	state      json.RawMessage
	parameters []registry.Parameter
}

func (a absent) Save() json.RawMessage { return a.state }

func (a absent) Parameters() (parameters []registry.ModelParameter) {
	for _, p := range a.parameters {
		parameters = append(parameters, registry.ModelParameter{Name: p.Name, Fixed: p.Fixed})
	}
	return parameters
}

func (absent) Bind([][]float64) registry.Evaluator {
	return func(_ []float64, _ int, y []float64, slopes [][]float64) {
		vector.Fill(y, math.NaN())
		for _, slope := range slopes {
			vector.Fill(slope, math.NaN())
		}
	}
}
