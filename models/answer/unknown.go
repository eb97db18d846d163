package answer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/lazy"
	"github.com/pithfit/pith/registry/series"
)

// Sample is a new measurement of y whose x is not known, or several replicates of one.
type Sample struct {
	Name string // may be empty
	Y    []float64
	// Sides, unless it is nil, says which of them are only limits. Any past its end were measured.
	Sides []censor.Side
	// Bar is the error bar of each y, if the data have error bars too. If it is 0, one that suits the y is taken.
	Bar float64

	// Group is the one group of a joint fit whose curve it is read off, if InGroup. Otherwise it is read off each.
	Group   string
	InGroup bool
}

var meanOf = lazy.Regexp(`(?is)^mean\s*\((.*)\)$`)

// ParseSample reads "0.9", "A=0.9" or "A=mean(0.9, 0.93)". A value may be a limit, as <0.1 is.
func ParseSample(text string) (Sample, error) {
	var s Sample
	text = typedSign().ReplaceAllStringFunc(text, strings.NewReplacer("<=", "≤", ">=", "≥").Replace)
	if at := strings.LastIndex(text, "="); at >= 0 {
		s.Name, text = strings.TrimSpace(text[:at]), text[at+1:]
	}
	values := []string{strings.TrimSpace(text)}
	if match := meanOf().FindStringSubmatch(values[0]); match != nil {
		values = strings.Split(match[1], ",")
	}
	for _, value := range values {
		value = strings.TrimSpace(value)
		side, number := cutSide(value)
		y, err := strconv.ParseFloat(strings.ReplaceAll(number, "−", "-"), 64)
		if err != nil || !vector.IsFinite(y) {
			return s, fmt.Errorf("%.40q is not a number; an unknown is written 0.9, A=0.9 or A=mean(0.9,0.93)", value)
		}
		if s.Y = append(s.Y, y); side != censor.Measured {
			s.Sides = append(append(s.Sides, make([]censor.Side, len(s.Y)-1-len(s.Sides))...), side)
		}
	}
	return s, nil
}

// Unknown is an x at which the curve gives a sample's y. Its Name is the sample's, and its Question the sample's
// place. If there is no such x, it has a Fault, and perhaps an interval even so.
type Unknown struct {
	Estimate
	Y     float64 // the mean of the replicates; the geometric mean if the noise is on a log scale
	Count int     // of the replicates
	// Side is where the true mean lies from Y, if a replicate is only a limit. There is then a bound, and no Value.
	Side  censor.Side
	bound *bound

	Solutions int  // how many x there are for this sample
	Outside   bool // whether this one is beyond the data
}

// mostSolutions is how many are listed for one sample, since a wave may have thousands.
const mostSolutions = 10

// XAt reads samples off the curve, or off each curve of a joint fit. There is an Unknown for each solution, and one
// for a sample that has none. Its interval is the x nearby whose 95% prediction band holds the sample, so it allows
// for the sample's own noise as well as for the curve's error.
func (f *Fit) XAt(ctx context.Context, samples ...Sample) ([]Unknown, error) {
	unknowns, err := f.XAtLimits(ctx, samples...)
	for i := range unknowns {
		unknowns[i].Bound()
	}
	return unknowns, err
}

// XAtLimits is [Fit.XAt] short of [Unknown.Bound], so that any limit is read as if it were the value. It is for
// averaging over curves.
func (f *Fit) XAtLimits(ctx context.Context, samples ...Sample) ([]Unknown, error) {
	unknowns, curves, err := f.solve(ctx, samples)
	if err != nil {
		return nil, err
	}
	estimates := make([]Estimate, len(curves))
	for i := range estimates {
		estimates[i] = unknowns[i].Estimate
	}
	err = inParallel(ctx, estimates, func(i int) { curves[i].bracket(&estimates[i], unknowns[i].Y, samples[unknowns[i].Question]) })
	for i, e := range estimates {
		unknowns[i].Estimate = e
		unknowns[i].Side, unknowns[i].bound = curves[i].boundOf(unknowns[i], samples[e.Question])
	}
	return unknowns, err
}

// Solve is [Fit.XAtLimits] with no intervals.
func (f *Fit) Solve(ctx context.Context, samples ...Sample) ([]Unknown, error) {
	unknowns, _, err := f.solve(ctx, samples)
	return unknowns, err
}

// solve also returns the curve that each unknown was read off. Any that have none come last.
func (f *Fit) solve(ctx context.Context, samples []Sample) (unknowns []Unknown, curves []*standard, _ error) {
	switch columns := len(f.data.Predictors()); {
	case len(samples) == 0:
		return nil, nil, nil
	case series.Has(f.data):
		return nil, nil, errors.New("x can be read from y only on one curve; for the time at which each series reaches a level, derive x_at(level)")
	case columns > 1:
		return nil, nil, fmt.Errorf("x can be read from y only with one x column, and the data have %d", columns)
	case f.data.XAxes.Of(0).Labels != nil:
		return nil, nil, errors.New("x cannot be read from y, since it is labels")
	case slices.ContainsFunc(samples, func(s Sample) bool { return len(s.Y) == 0 }):
		return nil, nil, errors.New("a sample has no y")
	}
	variance, read := sync.OnceValue(f.noiseVariance), make([]bool, len(samples))
	for index, g := range f.groups {
		if g.grid == nil {
			continue
		}
		curve := f.standardOf(index, variance)
		for i, sample := range samples {
			if ctx.Err() != nil {
				return nil, nil, ctx.Err()
			}
			if sample.InGroup && sample.Group != g.name {
				continue
			}
			for _, u := range curve.solve(sample) {
				u.Question, u.Group, u.InGroup = i, g.name, f.data.Groups != nil
				unknowns, curves, read[i] = append(unknowns, u), append(curves, curve), true
			}
		}
	}
	for i, sample := range samples {
		if !read[i] {
			u := Unknown{Estimate: blank(sample.Name), Y: stat.Mean(sample.Y, nil), Count: len(sample.Y)}
			u.Question, u.Group, u.InGroup, u.Fault = i, sample.Group, true, "its group has no curve"
			unknowns = append(unknowns, u)
		}
	}
	return unknowns, curves, nil
}
