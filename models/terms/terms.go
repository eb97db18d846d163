// Package terms chooses a generalised linear model by its bits: which variables it has, in what form, and which of them
// interact. It is what the classes of factors and of seasons share.
//
// A screen judges many choices by least squares near one curve, and the engine fits the best few under the noise itself.
package terms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// ChoiceCharge is the name of the charge for saying which terms a fit has.
const ChoiceCharge = "choice of terms"

// Search is the designs that a class chooses among.
type Search struct {
	Link Link
	// Offer lists the variables of some data.
	Offer        func(data *registry.Data) []Variable
	Interactions bool
	Admits       func(Choice) bool
	// Leads asks for a note on how much each variable matters.
	Leads bool
	// Notes go with any fit.
	Notes []string
	// Codes returns the registry's scorers, of which the first makes the choice.
	Codes func() []registry.Scorer

	// These are set once there are data.
	Variables []Variable
	Code      registry.Scorer
}

// Suits reports whether a link can give a y like that of some data, and is worth trying on it.
func (l Link) Suits(data *registry.Data) bool {
	switch l {
	case Log:
		return !data.IsChance() && l.check(data) == nil
	case Logit:
		return data.IsChance()
	}
	return true
}

func (l Link) check(data *registry.Data) error {
	mean := stat.Mean(data.Y, nil)
	switch {
	case l == Log && (floats.Min(data.Y) < 0 || mean == 0):
		return errors.New("needs a y that is not negative, nor always 0")
	case l == Logit && !(0 < mean && mean < 1):
		return errors.New("needs a y between 0 and 1")
	}
	return nil
}

// Fit finds the shortest design under constant noise. Its curve chooses again under any other.
func (s Search) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	data, _ = data.InOrder()
	mean := stat.Mean(data.Y, nil)
	if s.Link != Identity && !vector.IsFinite(s.Link.of(mean)) {
		return nil, s.Link.check(data)
	}
	// Half-way from each row to the mean is within any link's range, as the rows themselves may not be.
	start := make([]float64, data.Len())
	for i, y := range data.Y {
		if start[i] = (y + mean) / 2; !vector.IsFinite(s.Link.of(start[i])) {
			start[i] = mean
		}
	}
	return s.fit(ctx, data, nil, start)
}

// curve is a fitted design that remembers its search.
type curve struct {
	registry.Curve
	search Search
}

// Refit chooses again, since what looks like an effect under one noise may be none under another.
func (c curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	start := make([]float64, data.Len())
	if c.Predict(data.X, start, nil); !vector.Finite(start) || data.Groups != nil {
		return nil, errors.ErrUnsupported
	}
	return c.search.fit(ctx, data, noise, start)
}

// fit screens near a curve, and fits the best. If that is a new design, it screens again near its curve.
func (s Search) fit(ctx context.Context, data *registry.Data, noise registry.NoiseModel, near []float64) (*registry.Fit, error) {
	const mostRounds, manyRows, fewFinalists, nearBits = 3, 1 << 14, 3, 8
	codes := s.Codes()
	if s.Variables = s.Offer(data); len(s.Variables) > MostVariables {
		return nil, fmt.Errorf("takes at most %d x columns", MostVariables)
	} else if len(codes) == 0 {
		return nil, errors.New("has no code to choose its terms by")
	}
	s.Code = codes[0]
	rounds, finalists := mostRounds, fewFinalists
	if isExact := noise == nil && s.Link == Identity; isExact || data.Len() > manyRows {
		rounds, finalists = 1, 1
	}
	d, f := newDictionary(s, data), final{Search: s, data: data, noise: noise, fitted: map[string]bool{}, bits: math.Inf(1)}
	for range rounds {
		weights, err := weigh(data, noise, near)
		if err != nil {
			return nil, err
		}
		before := f.best
		f.screen = s.newScreen(ctx, d, data, near, weights)
		if isLogarithmic(noise) && s.Link == Identity {
			f.screen.totals.Total = signal(near, weights, noise) + float64(data.Len())
		}
		trials := f.screen.search(ctx)
		for _, t := range trials[:min(len(trials), finalists)] {
			if t.bits < trials[0].bits+nearBits {
				f.consider(ctx, t)
			}
		}
		if f.best == before {
			break
		}
		f.best.Curve.Predict(data.X, near, nil)
	}
	if f.best == nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), f.failure, errors.New("has no terms of its kind that these rows can bear"))
	}
	return f.noted(), nil
}

// weigh may move the curve to within the noise's range.
func weigh(data *registry.Data, model registry.NoiseModel, curve []float64) (*registry.Weights, error) {
	if model == nil {
		residual := floats.SubTo(make([]float64, len(curve)), data.Y, curve)
		return &registry.Weights{Residual: residual, Weight: engine.Plain(data).Weights.Weight, Rows: float64(len(curve))}, nil
	}
	noise, err := scatter.On(data, model)
	if err != nil {
		return nil, err
	}
	copy(curve, scatter.Inside(noise, curve))
	values, _ := noise.Estimate(curve, nil)
	return scatter.Weigh(&registry.Scatter{Noise: noise, Values: values}, curve), nil
}

// final is the contest of the choices that pass the screen.
type final struct {
	Search
	data   *registry.Data
	noise  registry.NoiseModel
	screen *screen
	fitted map[string]bool

	best    *registry.Fit
	choice  Choice
	bits    float64
	failure error
}

func (f *final) consider(ctx context.Context, t *trial) {
	if f.fitted[t.key()] {
		return
	}
	f.fitted[t.key()] = true
	t.design.findBlends(f.data.X)
	problem := engine.Problem{Model: t.design, Data: f.data, Noise: f.noise}
	optimum, err := engine.Maximise(ctx, problem, t.theta)
	if err != nil && f.Link != Identity {
		// Rows whose curve has run off to an end of the link have no weight in the screen, which may then put them anywhere.
		level := make([]float64, len(t.theta))
		level[0] = f.Link.of(stat.Mean(f.data.Y, nil))
		optimum, err = engine.Maximise(ctx, problem, level)
	}
	if err != nil {
		f.failure = err
		return
	}
	fit := optimum.Report(t.design.Tree(optimum.Theta()).String())
	if f.Link != Identity || isLogarithmic(f.noise) {
		priceAsLinear(fit.Summary.Curve, optimum)
	}
	fit.Curve, fit.Charges = curve{fit.Curve, f.Search}, []registry.Charge{{Name: ChoiceCharge, Bits: t.price()}}
	fit.Summary.Curve.Resolution = optimum.Totals.Resolution
	if fit.Notes = append(fit.Notes, f.Notes...); t.design.blends != nil {
		fit.Notes = append(fit.Notes, "Some mixtures of the columns are in no row, so the curve has no value for them.")
	}
	if score, err := registry.Length(f.data, fit, f.Code); err != nil {
		f.failure = err
	} else if score.Bits < f.bits {
		f.best, f.choice, f.bits = fit, t.Choice, score.Bits
	}
}

// priceAsLinear summarises a fit as the linear one that it is near its optimum. Under a link its parameters would
// otherwise be priced as shapes, by their sizes, which depend on the first label.
func priceAsLinear(summary *registry.CurveSummary, o *engine.Optimum) {
	summary.Constant, summary.Q, summary.Total = true, summary.P-1, summary.RSS+signal(o.Curve(), o.Weights, o.Noise)
	summary.Shapes, summary.Coordinates = nil, nil
}

func isLogarithmic(noise registry.NoiseModel) bool { return noise != nil && noise.Info().Logarithmic }

// signal is the squared distance of a curve from the nearest constant, on the scale on which the noise is even.
func signal(curve []float64, w *registry.Weights, noise registry.NoiseModel) float64 {
	away, level := slices.Clone(curve), slices.Repeat([]float64{1}, len(curve))
	for i := 0; isLogarithmic(noise) && i < len(curve); i++ {
		away[i], level[i] = curve[i]*math.Log(curve[i]), curve[i]
	}
	scatter.Whiten(w, away, 0, 0)
	scatter.Whiten(w, level, 0, 0)
	vector.AddScaled(away, level, -vector.Dot(away, level)/vector.Dot(level, level))
	return vector.Dot(away, away)
}

func (f *final) noted() *registry.Fit {
	if f.Leads && len(f.Variables) > 1 {
		var names []string
		for _, v := range f.Variables {
			names = append(names, v.Name)
		}
		if note := LeadsNote(names, f.screen.leads(f.choice), "taking in", "leaving out"); note != "" {
			f.best.Notes = append(f.best.Notes, note)
		}
	}
	return f.best
}
