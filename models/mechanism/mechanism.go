// Package mechanism makes a class of differential equations or reactions, and fits it with no starting values.
//
// Package notation reads the text, system sets it against the columns of some data, ode integrates it, and starts finds
// where to descend from. A fit has a [registry.Model], so the engine gives it every noise, groups, subjects and
// profiles. Several series, and the settings of runs, are laid out as package registry/series has it.
package mechanism

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/starts"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Family is that of the mechanisms in the catalogue.
const Family = "mechanism"

// Class is a mechanism as a [registry.Class] and a [registry.Restorer]. Its id is the text as typed.
type Class struct {
	*notation.Mechanism
	text    string
	derived bool // it is a typed scheme with a step left out
}

// Is reports whether a text is meant for a mechanism.
func Is(text string) bool { return notation.Is(text) }

// Parse reads a mechanism. Any error is a *[formula.Error].
func Parse(text string) (*Class, error) {
	m, err := notation.Parse(text)
	if err != nil {
		return nil, err
	}
	return &Class{Mechanism: m, text: text}, nil
}

// Of returns the mechanism that a class is, whether it was typed or is in a pack, or else nil.
func Of(class registry.Class) *Class {
	if own, ok := class.(interface{ Mechanised() *Class }); ok {
		return own.Mechanised()
	}
	return nil
}

// Mechanised serves [Of].
func (c *Class) Mechanised() *Class { return c }

// Typed returns the typed mechanism that a description is of, or nil.
func Typed(info registry.Info) *Class {
	if info.Family != formula.Family || !Is(info.ID) {
		return nil
	}
	c, _ := Parse(info.ID)
	return c
}

// ModelOf returns the model of a fit of a mechanism, or nil for any other fit.
func ModelOf(fit *registry.Fit) *system.Model {
	model, _ := fit.Group(0).Model.(*system.Model)
	return model
}

// Info describes the class.
func (c *Class) Info() registry.Info {
	return registry.Info{
		ID: c.text, Name: c.name(), Kind: registry.KindCurve, Family: formula.Family, Formula: c.Text(),
		Quantities: c.quantities(), Factors: true,
	}
}

// quantities are the helpers that neither vary nor have any use, such as half_life = log(2)/k.
func (c *Class) quantities() (texts []string) {
	for _, h := range c.Helpers {
		if !h.Used && !h.Value.Varies {
			texts = append(texts, h.Name+" = "+h.Value.String())
		}
	}
	return texts
}

// Unknowns lists every name that could be a parameter: those that are written, and the starting values that are not.
func (c *Class) Unknowns() []string {
	names := c.Names()
	for i, s := range c.States {
		if s.Start == nil {
			names = append(names, c.StartName(i))
		}
	}
	return names
}

// Suits accepts nothing: a mechanism competes when it is named.
func (*Class) Suits(*registry.Data) bool { return false }

// Check says why the mechanism cannot be set against the columns of some data, or returns nil.
func (c *Class) Check(data *registry.Data) error {
	_, err := c.System(data)
	return err
}

// System sets the mechanism against the columns of some data, which need have no rows.
func (c *Class) System(data *registry.Data) (*system.System, error) {
	s, err := c.on(data, c.clockFor(data.X[0]))
	if err != nil || s.Origin == c.Origin || len(c.Doses) > 0 {
		return s, err
	}
	// A fitted start suits any time. One that is known holds at some time, which the first row's need not be.
	for _, state := range s.States {
		if start := state.Start; start.Op != tree.Parameter || s.Unknowns[start.Index].Fixed {
			const problem = "the rows begin at %s, so say when %s is %s: add %[2]s(0) = %[3]s, or %[2]s(%[1]s) = %[3]s"
			return nil, fmt.Errorf(problem, tree.Decimal(s.Origin), state.Name, start)
		}
	}
	return s, nil
}

func (c *Class) on(data *registry.Data, clock system.Clock) (*system.System, error) {
	if factors := data.XAxes.Factors(); factors != nil && !series.Several(data) {
		return nil, errors.New("takes only numbers as x; to fit it to each label, make that column the groups")
	}
	columns := system.Columns{Settings: series.Settings(data), Series: series.Names(data)}
	if len(data.XNames) > 0 {
		columns.Time = data.XNames[0]
	}
	return system.New(c.Mechanism, columns, clock)
}

// clockFor starts a mechanism that does not say when: at 0, unless the times begin before it or, as years do, further
// from it than they last. It is then the first of them.
func (c *Class) clockFor(times []float64) system.Clock {
	clock := system.Clock{Origin: c.Origin, Span: 1}
	if len(times) == 0 {
		return clock
	}
	first, last := floats.Min(times), floats.Max(times)
	if !c.HasOrigin && (first < 0 || first > last-first && first < last && len(c.Doses) == 0) {
		clock.Origin = first
	}
	clock.Span = cmp.Or(max(last-clock.Origin, clock.Origin-first), 1)
	return clock
}

// Model sets the mechanism against some data, whose y need not be there.
func (c *Class) Model(data *registry.Data) (*system.Model, error) {
	s, err := c.System(data)
	if err != nil {
		return nil, err
	}
	return system.Compile(s), nil
}

// Restore makes a saved fit's model again.
func (c *Class) Restore(state json.RawMessage, _ *registry.Fit, data *registry.Data) (registry.Model, error) {
	var saved system.Saved
	if err := json.Unmarshal(state, &saved); err != nil || !(saved.Span > 0) {
		return nil, errors.New("it does not say when its mechanism starts")
	}
	s, err := c.on(data, saved.Clock)
	if err != nil {
		return nil, err
	}
	return system.Compile(s).Under(saved.Ceilings[:min(len(saved.Ceilings), len(s.Unknowns))], 1), nil
}

// Fit finds the least-squares values of the parameters.
func (c *Class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	ordered, _ := data.InOrder()
	model, err := c.Model(ordered)
	if err != nil {
		return nil, err
	}
	if err := leastsq.SurveyOf(ordered).Supports(model.Free()); err != nil {
		return nil, err
	}
	minima, quickest := starts.Find(ctx, model, ordered, c.derived)
	if len(minima) == 0 || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), errUnsolved)
	}
	var others [][]float64
	for _, rows := range starts.Reweighted(ordered) {
		if found, sizes := starts.Find(ctx, model, rows, c.derived); len(found) > 0 {
			theta, _ := chosen(found)
			others = append(others, theta)
			for j, size := range sizes {
				quickest[j] = max(quickest[j], size)
			}
		}
	}
	// A fit must stop well short of where its profiles do, or they could not show that a rate has no limit.
	const fitRoom, profileRoom = 30, 1e7
	start, twin := chosen(minima)
	own := curve{model: model.Under(quickest, profileRoom), descending: model.Under(quickest, fitRoom), others: others}
	d := polished(ctx, own.descending, ordered, start)
	if twin != nil { // the search's solutions were too rough to say whether it is as good
		other := polished(ctx, own.descending, ordered, twin)
		switch lead := leadOver(d, other); {
		case math.Abs(lead) < starts.Equal:
			own.twin = other.Groups[0].Theta
		case lead < 0:
			d = other
		}
	}
	if math.IsInf(d.Squares(), 1) {
		return nil, cmp.Or(ctx.Err(), errUnsolved)
	}
	optimum, err := d.Optimum()
	if err != nil {
		return nil, err
	}
	return own.report(optimum), ctx.Err()
}

func polished(ctx context.Context, model *system.Model, data *registry.Data, start []float64) *engine.Descent {
	d := engine.Problem{Model: model, Data: data}.Prepare(ctx).Start(nil, start)
	d.Minimise(engine.Tolerance{Steps: 200, Converged: 1e-8, Crawling: 1e-5})
	return d
}

// leadOver is the nats by which one descent has ended below another, less what the error of a solution could explain.
func leadOver(d, other *engine.Descent) float64 {
	sizes := floats.MulTo(make([]float64, d.Data.Len()), d.Data.Y, engine.Plain(d.Data).Weights.Weight)
	own, others := math.Sqrt(d.Squares()), math.Sqrt(other.Squares())
	if math.Abs(own-others) < system.Precision*floats.Norm(sizes, 2) {
		return 0
	}
	return float64(len(sizes)) * math.Log(others/own)
}

var errUnsolved = fmt.Errorf("has no solution that reaches every row: it blows up, has no value, or takes more than %d steps", system.Fine().Steps)
