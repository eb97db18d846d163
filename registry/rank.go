package registry

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Candidate is a class with its fit and code lengths, or with the reason why it has none.
type Candidate struct {
	Info   Info
	Fit    *Fit   // nil if the class could not be fitted
	Reason string // why not

	Scores   map[string]Score  // by scorer id
	Unscored map[string]string // by scorer id: why that code does not apply
}

// Progress is told of each candidate as its fit ends. Calls come one at a time, in no fixed order.
type Progress func(candidate Candidate, done, total int)

// Rank fits every class once, in parallel, and scores each fit under every scorer. A class that fails
// or panics becomes a candidate with a Reason, so the only errors are invalid data and ctx's own.
// progress may be nil.
//
// The noise is taken to be constant, and every name is free. Package contest lifts both.
func Rank(ctx context.Context, data *Data, classes []Class, scorers []Scorer, progress Progress) (*Ranking, error) {
	if err := data.Validate(); err != nil {
		return nil, err
	}
	candidates, err := Evaluate(ctx, data, classes, scorers, progress)
	if err != nil {
		return nil, err
	}
	return NewRanking(data, candidates), nil
}

// Evaluate is the fitting and scoring of [Rank], for data that are known to be valid.
func Evaluate(
	ctx context.Context, data *Data, classes []Class, scorers []Scorer, progress Progress,
) ([]Candidate, error) {
	candidates := make([]Candidate, len(classes))
	var (
		workers sync.WaitGroup
		next    atomic.Int64
		report  sync.Mutex
		done    int
	)
	for range min(runtime.GOMAXPROCS(0), len(classes)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(classes) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				candidates[i] = evaluate(ctx, data, classes[i], scorers)
				if progress != nil && ctx.Err() == nil {
					report.Lock()
					done++
					progress(candidates[i], done, len(classes))
					report.Unlock()
				}
			}
		})
	}
	workers.Wait()
	return candidates, ctx.Err()
}

func evaluate(ctx context.Context, data *Data, class Class, scorers []Scorer) Candidate {
	info, err := class.Info().For(data)
	candidate := Candidate{Info: info}
	if err != nil {
		candidate.Reason = err.Error()
		return candidate
	}
	fit, err := guarded(func() (*Fit, error) { return fitChecked(ctx, data, class) })
	if err != nil {
		candidate.Reason = err.Error()
		return candidate
	}
	candidate.Fit, candidate.Scores, candidate.Unscored = fit, map[string]Score{}, map[string]string{}
	for _, scorer := range scorers {
		score, err := Length(data, fit, scorer)
		if id := scorer.Info().ID; err != nil {
			candidate.Unscored[id] = err.Error()
		} else {
			candidate.Scores[id] = score
		}
	}
	return candidate
}

func (s Score) charged(charges []Charge) Score {
	for _, charge := range charges {
		if charge.Bits == 0 {
			continue
		}
		s.Bits += charge.Bits
		s.Terms = append(slices.Clip(s.Terms), Term{charge.Name, charge.Bits})
		if charge.Data {
			s.Data += charge.Bits
		} else {
			s.Parameters += charge.Bits
		}
	}
	return s
}

func fitChecked(ctx context.Context, data *Data, class Class) (*Fit, error) {
	fit, err := class.Fit(ctx, data)
	if err != nil {
		return nil, err
	}
	if err := fit.Check(data); err != nil {
		return nil, err
	}
	return fit.withResolution(data), nil
}

// withResolution gives every class the same floor for an exact fit, whether or not it knows of one.
func (f *Fit) withResolution(data *Data) *Fit {
	if f.Summary.Curve == nil || f.Summary.Curve.Resolution != 0 {
		return f
	}
	type key struct{}
	fit, summary := *f, *f.Summary.Curve
	summary.Resolution = Shared(data, key{}, func() float64 { return Resolution(data.Y) })
	fit.Summary.Curve = &summary
	return &fit
}

// Check says how f breaks the contract for a fit to data, or returns nil.
func (f *Fit) Check(data *Data) error {
	if f == nil {
		return errors.New("the class returned no fit")
	}
	if data.Symbols != nil {
		return f.Summary.Symbols.check(data)
	}
	sequence, curve := f.Summary.Sequence, f.Summary.Curve
	if data.Kind() == KindSequence {
		if sequence == nil || curve != nil || sequence.N != data.Len() {
			return errors.New("the fit does not summarise the whole sequence")
		}
		return nil
	}
	switch {
	case curve == nil || sequence != nil || curve.N != data.Len():
		return errors.New("the fit does not summarise every row")
	case f.Curve == nil:
		return errors.New("the fit has no curve")
	case curve.P >= curve.N:
		return fmt.Errorf("needs more than %d rows", curve.P)
	case !(curve.RSS >= 0) || math.IsInf(curve.RSS, 0):
		return errors.New("its sum of squares is outside the range of a 64-bit float; give y in other units")
	}
	return nil
}

// guarded turns a plug-in's panic into an error.
func guarded[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("failed unexpectedly: %v", cause)
		}
	}()
	return call()
}
