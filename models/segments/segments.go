// Package segments is the class of any number of straight or level pieces, which meet or jump. The bits choose their
// number, their kinds and their breaks, in time near to linear in the rows. docs/methods/factors.md has the method.
package segments

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// MostPieces is the limit on the pieces.
const MostPieces = 200

// ChoiceCharge is the name of the charge for saying how many pieces there are, and of what kinds.
const ChoiceCharge = "number and kinds of pieces"

// Register adds the class.
func Register(r *registry.Registry) error { return r.Add(class{r}) }

type class struct{ reg *registry.Registry }

func (class) Info() registry.Info {
	return registry.Info{
		ID: "segments", Name: "Segments", Kind: registry.KindCurve, Family: "piecewise", Formula: "piece | piece | …",
		About:   "Straight or level pieces that meet or jump, as many as pay for themselves.",
		Aliases: []string{"change-points"},
	}
}

// found is the outcome of the search on some data.
type found struct {
	model       model
	start       []float64
	sound       bool    // it has a break, and its pieces are no mere chords of a curve
	more, fewer float64 // about the bits that one break more, or one fewer, would cost
}

// find leaves unsound pieces as they were first sketched, unless it is to be thorough.
func find(ctx context.Context, ordered *registry.Data, thorough bool) (f found) {
	s := &search{points: newPoints(ordered), ctx: ctx}
	if len(s.x) < 2*leastPoints {
		return f
	}
	survey := leastsq.SurveyOf(ordered)
	rounding := survey.Resolution * survey.Reach
	s.total, s.floor = s.run(0, len(s.x)).yy+s.within, rounding*rounding/float64(s.rows)
	// Moments give a sum of squares only to a share of the total.
	s.floor = max(s.floor, 1e-14*s.total)
	pieces := s.sketch()
	if !thorough && (len(pieces) == 1 || s.bend(pieces) && s.bend(s.improve(slices.Clone(pieces)))) {
		return f
	}
	pieces, f.more, f.fewer = s.rivals(s.refine(pieces, MostPieces), MostPieces)
	f.model, f.start = s.modelOf(pieces)
	f.sound = len(pieces) > 1 && !s.bend(pieces)
	return f
}

// doubts says if the number of breaks is not settled, since the ranking has one row for them all.
func (f found) doubts() (notes []string) {
	const tie = 3
	for _, rival := range []struct {
		name string
		bits float64
	}{{"one break fewer", f.fewer}, {"one break more", f.more}} {
		if rival.bits < tie {
			notes = append(notes, fmt.Sprintf("The number of breaks is not settled: %s would cost only about %.1f bits.", rival.name, max(0, rival.bits)))
		}
	}
	return notes
}

func findOnce(data *registry.Data) found {
	type key struct{}
	ordered, _ := data.InOrder()
	return registry.Shared(ordered, key{}, func() found { return find(context.Background(), ordered, false) })
}

// Suits searches for the pieces, which costs little beside a fit. It wants them sound, and few enough to fit quickly.
func (class) Suits(data *registry.Data) bool {
	const leastRows, mostWork = 12, 2e9
	if len(data.X) != 1 || data.Len() < leastRows {
		return false
	}
	f := findOnce(data)
	size := float64(len(f.start))
	return f.sound && 2*len(f.start) <= data.Len() && size*size*float64(data.Len()) <= mostWork
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if len(data.X) != 1 {
		return nil, errors.New("needs one x column")
	}
	ordered, _ := data.InOrder()
	f := findOnce(ordered)
	if f.model == nil {
		f = find(ctx, ordered, true)
	}
	if f.model == nil {
		return nil, fmt.Errorf("needs %d different values of x", 2*leastPoints)
	}
	fit, _, err := c.fit(ctx, engine.Problem{Data: ordered}, f)
	return fit, err
}

func (class) Restore(state json.RawMessage, _ *registry.Fit, _ *registry.Data) (registry.Model, error) {
	var m model
	if err := json.Unmarshal(state, &m); err != nil {
		return nil, err
	}
	if len(m) == 0 || !m[0].Free {
		return nil, errors.New("its first piece has no level")
	}
	return m, nil
}

// curve is fitted pieces.
type curve struct {
	*engine.Curve
	class class
	found found
}

// Refit searches again on the rows as the noise weighs them. Where the scatter is greater, as it is among larger
// counts, plain least squares takes it for breaks.
func (c curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	const uneven = 1.2
	problem := engine.Problem{Data: data, Noise: noise}
	c.found.start = c.Theta
	fit, best, err := c.class.fit(ctx, problem, c.found)
	codes := c.class.reg.Scorers()
	if err != nil || len(codes) == 0 || slices.Max(best.Weights.Weight) < uneven*slices.Min(best.Weights.Weight) {
		return fit, err
	}
	again := find(ctx, best.Working(), true)
	if slices.EqualFunc(again.model, c.found.model, segment.isLike) {
		fit.Notes = again.doubts()
		return fit, nil
	} else if len(again.model) < 2 {
		return fit, nil
	}
	if other, _, err := c.class.fit(ctx, problem, again); err == nil {
		own, _ := registry.Length(data, fit, codes[0])
		if score, err := registry.Length(data, other, codes[0]); err == nil && score.Bits < own.Bits {
			return other, nil
		}
	}
	return fit, nil
}

func (c class) fit(ctx context.Context, problem engine.Problem, f found) (*registry.Fit, *engine.Optimum, error) {
	problem.Model = f.model
	fit, best, err := fitted(ctx, problem, f.start)
	if err == nil {
		fit.Curve, fit.Notes = curve{fit.Curve.(*engine.Curve), c, f}, f.doubts()
	}
	return fit, best, err
}

// Relaxed gives every level piece a slope, since a gentle one that was left out moves the breaks beside it.
func (m model) Relaxed(ctx context.Context, data *registry.Data, fit *registry.Fit) *registry.Fit {
	if !slices.ContainsFunc(m, func(s segment) bool { return !s.Sloped }) {
		return nil
	}
	ordered, _ := data.InOrder()
	sloped, start := m.allSloped(fit.Theta(), ordered.X[0])
	problem := engine.Problem{Model: sloped, Data: ordered}
	if fit.Scatter != nil {
		problem.Noise = fit.Scatter.Model
	}
	relaxed, _, _ := fitted(ctx, problem, start) // nil if it fails
	return relaxed
}

// fitted moves the jumps too, which no slope leads to.
func fitted(ctx context.Context, problem engine.Problem, start []float64) (*registry.Fit, *engine.Optimum, error) {
	const mostWork = 1e5 // of moving the jumps, which the search has put near their places already
	m, data, noise := problem.Model.(model), problem.Data, problem.Noise
	best, err := engine.Maximise(ctx, problem, start)
	if err != nil {
		return nil, nil, err
	}
	at, size := m.places()
	for i := 1; i < len(m) && noise != nil && size*size*data.Len() <= mostWork; i++ {
		if m[i].Free {
			best = engine.MoveJump(ctx, problem, best, at[i].start, (data.X[0][data.Len()-1]-data.X[0][0])/8)
		}
	}
	fit := best.Report(m.Tree(best.Theta()).String())
	fit.Warnings = nil
	for i := 1; i < len(m); i++ {
		if p := &fit.Parameters[at[i].start]; m[i].Free {
			p.StdErr = min(jumpError(best, fit, p.Value), (m[i].High-m[i].Low)/math.Sqrt(12))
		}
	}
	for j, p := range fit.Parameters {
		fit.Warnings = append(fit.Warnings, best.Trouble(j, p.Value, p.StdErr)...)
	}
	fit.Collapsed = len(fit.Warnings) > 0 || len(m) == 1
	fit.Charges = []registry.Charge{{Name: ChoiceCharge, Bits: m.price()}}
	return fit, best, nil
}

// price is a bit for each further piece, for each piece's kind and for each break's. The codes let every break lie
// anywhere, so they pay for all the orders of the breaks, of which only one is needed.
func (m model) price() float64 {
	breaks := float64(len(m) - 1)
	orders, _ := math.Lgamma(breaks + 1)
	return 2*float64(len(m)) + breaks - orders/math.Ln2
}

// jumpError is the standard error of the place of a jump. One that is z times the noise is misplaced by √26/z² rows,
// and could be anywhere in its gap.
func jumpError(o *engine.Optimum, fit *registry.Fit, place float64) float64 {
	x := o.Data.X[0]
	row, _ := slices.BinarySearch(x, place)
	row = max(1, min(len(x)-1, row))
	sides := fit.Values([][]float64{{math.Nextafter(place, math.Inf(-1)), place}})
	z := (sides[1] - sides[0]) * math.Sqrt(o.Weights.Weight[row-1]*o.Weights.Weight[row]) / fit.Summary.Curve.Sigma()
	return math.Hypot((x[row]-x[row-1])/math.Sqrt(12), math.Sqrt(26)/(z*z)*(x[len(x)-1]-x[0])/float64(len(x)-1))
}
