package assay

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// Tolerance is how far a standard's recovery may be from 100%, and how large its CV may be, in percent.
const Tolerance = 20

// mostLevels is as many values of x as a standard curve has. Data with more are not a dilution series.
const mostLevels = 24

// Standard is the rows that have one x, read off the curve as if they were an unknown.
type Standard struct {
	Group     string
	X, Y      float64 // Y is the mean
	Count     int
	Found, CV float64 // NaN if there is none
}

// Recovery is what was found, as a percentage of what was there.
func (s Standard) Recovery() float64 { return 100 * s.Found / s.X }

// Passes reports whether the standard is within [Tolerance]. One reading has no CV to fail on.
func (s Standard) Passes() bool {
	return math.Abs(s.Recovery()-100) <= Tolerance && (s.Count == 1 || s.CV <= Tolerance)
}

// Calibration is how well a curve gives back its own standards.
type Calibration struct {
	Standards []Standard // by group, and then by x; a blank has no recovery, and is not among them
	Ranges    []Range    // one for each group that has standards
}

// Range is the longest run of two or more standards that pass. Its ends are NaN if there is none.
type Range struct {
	Group string
	registry.Interval
}

// Calibrate reads each standard off the curve. It gives none unless x could be the concentrations of a dilution series.
func Calibrate(ctx context.Context, fit *answer.Fit, data *registry.Data) (c Calibration, _ error) {
	standards, samples := standardsOf(data)
	found, err := fit.Solve(ctx, samples...)
	if err != nil {
		return c, err
	}
	for _, u := range found {
		s := &standards[u.Question]
		s.Y = u.Y
		if !hasLimit(samples[u.Question]) && isNearer(u.Value, s.Found, s.X) {
			s.Found = u.Value
		}
	}
	for i := range standards {
		if standards[i].CV, err = variation(ctx, fit, samples[i], standards[i].X); err != nil {
			return c, err
		}
	}
	c.Standards = standards
	for len(standards) > 0 {
		end := slices.IndexFunc(standards, func(s Standard) bool { return s.Group != standards[0].Group })
		if end < 0 {
			end = len(standards)
		}
		c.Ranges, standards = append(c.Ranges, rangeOf(standards[:end])), standards[end:]
	}
	return c, nil
}

func standardsOf(data *registry.Data) (standards []Standard, samples []answer.Sample) {
	x := data.XAxes.Of(0)
	if len(data.Predictors()) != 1 || x.Labels != nil || x.Unit != 0 || isLogarithm(data) || slices.Min(data.X[0]) < 0 {
		return nil, nil
	}
	levels := make([]map[float64]answer.Sample, max(1, len(data.Groups)))
	for row, x := range data.X[0] {
		group := data.GroupOf(row)
		if levels[group] == nil {
			levels[group] = map[float64]answer.Sample{}
		}
		sample := levels[group][x]
		sample.Y, sample.Sides = append(sample.Y, data.Y[row]), append(sample.Sides, censor.At(data, row))
		levels[group][x] = sample
		if len(levels[group]) > mostLevels {
			return nil, nil
		}
	}
	for group, level := range levels {
		delete(level, 0)
		for _, x := range slices.Sorted(maps.Keys(level)) {
			sample := level[x]
			if data.Groups != nil {
				sample.Group, sample.InGroup = data.Groups[group], true
			}
			samples = append(samples, sample)
			standards = append(standards, Standard{Group: sample.Group, X: x, Count: len(sample.Y), Found: math.NaN()})
		}
	}
	return standards, samples
}

func isLogarithm(data *registry.Data) bool {
	return pack.ScaleOfX(data).Base != 0 || len(data.XNames) > 0 && logarithm().MatchString(data.XNames[0])
}

func hasLimit(s answer.Sample) bool {
	return slices.ContainsFunc(s.Sides, func(side censor.Side) bool { return side != censor.Measured })
}

// isNearer reports whether x is nearer to a target than the best so far, which may be NaN.
func isNearer(x, best, target float64) bool {
	return math.IsNaN(best) || math.Abs(x-target) < math.Abs(best-target)
}

// variation is the %CV of a sample's replicates, each read off the curve on its own, at the solution nearest to x.
// It is NaN unless there are several, and each has one.
func variation(ctx context.Context, fit *answer.Fit, sample answer.Sample, x float64) (float64, error) {
	if len(sample.Y) < 2 || hasLimit(sample) || math.IsNaN(x) {
		return math.NaN(), nil
	}
	singles, values := make([]answer.Sample, len(sample.Y)), make([]float64, len(sample.Y))
	for i := range singles {
		singles[i], values[i] = answer.Sample{Y: sample.Y[i : i+1], Group: sample.Group, InGroup: sample.InGroup}, math.NaN()
	}
	found, err := fit.Solve(ctx, singles...)
	for _, u := range found {
		if isNearer(u.Value, values[u.Question], x) {
			values[u.Question] = u.Value
		}
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	if !(mean > 0) {
		return math.NaN(), err
	}
	return 100 * deviation / mean, err
}

func rangeOf(standards []Standard) Range {
	best := Range{standards[0].Group, registry.Interval{Low: math.NaN(), High: math.NaN()}}
	longest, run := 1, 0
	for i, s := range standards {
		run++
		if !s.Passes() {
			run = 0
		}
		if run > longest {
			longest, best.Low, best.High = run, standards[i-run+1].X, s.X
		}
	}
	return best
}

// Result is what goes with an x that was read off the curve.
type Result struct {
	Dilution  float64         // 0 if none was given
	Undiluted answer.Estimate // the x of the sample as it was before that
	CV        float64         // of the replicates' own x, in percent; NaN if there is none
	// Range is "below" or "above" if x lies outside the range that can be quantified, and otherwise "".
	Range string
}

// Quantify gives a result for each x that was found for some unknowns.
func (c Calibration) Quantify(
	ctx context.Context, fit *answer.Fit, data *registry.Data, unknowns []Unknown, found []answer.Unknown,
) (results []Result, err error) {
	for _, u := range found {
		unknown := unknowns[u.Question]
		if unknown.Dilution > 1 && isLogarithm(data) {
			return nil, errors.New("x is a logarithm, which cannot be multiplied by a dilution; take the concentration itself as x")
		}
		r, factor := Result{Dilution: unknown.Dilution, Undiluted: u.Estimate}, max(1, unknown.Dilution)
		for _, v := range []*float64{&r.Undiluted.Value, &r.Undiluted.StdErr, &r.Undiluted.Low, &r.Undiluted.High} {
			*v *= factor
		}
		unknown.Group, unknown.InGroup = u.Group, u.InGroup
		if r.CV, err = variation(ctx, fit, unknown.Sample, u.Value); err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(c.Ranges, func(r Range) bool { return r.Group == u.Group }); at >= 0 && u.Value < c.Ranges[at].Low {
			r.Range = "below"
		} else if at >= 0 && u.Value > c.Ranges[at].High {
			r.Range = "above"
		}
		results = append(results, r)
	}
	return results, nil
}
