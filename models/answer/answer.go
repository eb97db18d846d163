// Package answer gives the numbers that people fit a curve for, each with a 95% interval: its parameters,
// quantities derived from them, and the x that gave a new y. docs/answers.md has the methods.
//
// It works on any [registry.Fit] of a curve, under any noise and with or without groups. A profile needs the fit's
// Formula to be in the formula language, or its Curve to be a [registry.Adjustable].
package answer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/registry"
)

// Estimate is a number with its standard error and its 95% interval. Whatever does not exist is NaN.
type Estimate struct {
	Name          string
	Value, StdErr float64
	Low, High     float64 // infinite on a side that is open

	// Group is the group of a joint fit that it belongs to, if InGroup. A parameter's or a quantity's Name then ends
	// with it, in square brackets.
	Group   string
	InGroup bool

	Note  string // whatever else the reader must know
	Fault string // why there is no value, if there is none

	// Question is the place of the text that asked for it. It is not set if the quantity is Declared by the class.
	Question int
	Declared bool
}

func blank(name string) Estimate {
	return Estimate{Name: name, Value: math.NaN(), StdErr: math.NaN(), Low: math.NaN(), High: math.NaN()}
}

// note adds to the estimate's Note.
func (e *Estimate) note(notes ...string) {
	for _, note := range notes {
		if e.Note == "" {
			e.Note = note
		} else if !strings.Contains(e.Note, note) {
			e.Note += "; " + note
		}
	}
}

// noteEnds says what is unusual about the ends of the interval.
func (e *Estimate) noteEnds(low, high profile.End) {
	e.Low, e.High = low.Value, high.Value
	switch {
	case math.IsInf(e.Low, 0) && math.IsInf(e.High, 0):
		e.note("these data set no limit")
		return
	case math.IsNaN(e.Low) && math.IsNaN(e.High):
		e.note("no interval could be found")
		return
	}
	for i, end := range []profile.End{low, high} {
		side := [...]string{"lower", "upper"}[i]
		switch {
		case math.IsInf(end.Value, 0):
			e.note("these data set no " + side + " limit")
		case math.IsNaN(end.Value):
			e.note("no " + side + " limit could be found")
		case end.Edge:
			e.note("the " + side + " limit is the formula's, not the data's")
		}
	}
}

// Fit is a fit that is ready to be asked. Its methods may be called from several goroutines.
type Fit struct {
	data   *registry.Data
	info   registry.Info
	fit    *registry.Fit
	theta  []float64
	groups []*group // one if the data have none

	likelihood func() *profile.Likelihood
}

// New prepares a candidate that was fitted to data. It does next to nothing until it is asked.
func New(data *registry.Data, candidate *registry.Candidate) (*Fit, error) {
	if candidate.Fit == nil || candidate.Fit.Curve == nil {
		return nil, errors.New("only a fitted curve has intervals and derived quantities")
	}
	f := &Fit{data: data, info: candidate.Info, fit: candidate.Fit}
	for _, p := range f.fit.Parameters {
		f.theta = append(f.theta, p.Value)
	}
	parts, err := f.divide()
	f.likelihood = sync.OnceValue(func() *profile.Likelihood { return profile.New(data, f.fit, parts) })
	return f, err
}

// Parameters gives each of the fit's parameters its profile interval. One that is fixed has none. The only error
// is ctx's own.
func (f *Fit) Parameters(ctx context.Context) ([]Estimate, error) {
	estimates := make([]Estimate, len(f.fit.Parameters))
	for i, p := range f.fit.Parameters {
		estimates[i] = blank(p.Name)
		estimates[i].Value, estimates[i].StdErr = p.Value, p.StdErr
	}
	for _, g := range f.groups {
		for j, place := range g.places {
			if estimates[place].Name != g.fit.Parameters[j].Name {
				estimates[place].Group, estimates[place].InGroup = g.name, true
			}
		}
	}
	return estimates, inParallel(ctx, estimates, func(i int) {
		if !f.fit.Parameters[i].Fixed {
			f.profile(ctx, &estimates[i], profile.Quantity{Places: []int{i}})
		}
	})
}

func (f *Fit) profile(ctx context.Context, e *Estimate, q profile.Quantity) {
	result := f.likelihood().Estimate(ctx, q)
	e.StdErr = result.StdErr
	if e.noteEnds(result.Low, result.High); result.Linear && finite(e.StdErr) {
		e.note("the interval is from the standard error alone")
	}
}

// inParallel does the work for each estimate. A plug-in's panic costs only the estimate that it was for.
func inParallel(ctx context.Context, estimates []Estimate, work func(i int)) error {
	guarded := func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				estimates[i].note(fmt.Sprintf("failed unexpectedly: %v", cause))
			}
		}()
		work(i)
	}
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(estimates)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(estimates) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				guarded(i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// listed joins some names for a message, leaving out all but the first few.
func listed(names []string) string {
	const most = 12
	if len(names) > most {
		names = append(slices.Clone(names[:most]), "…")
	}
	return strings.Join(names, ", ")
}
