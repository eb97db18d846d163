package registry

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/registry/parallel"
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
// The noise is taken to be constant, every name is free, and every class has a row. Package contest lifts all that.
func Rank(ctx context.Context, data *Data, classes []Class, scorers []Scorer, progress Progress) (*Ranking, error) {
	if err := data.Validate(); err != nil {
		return nil, err
	}
	candidates, err := Evaluate(ctx, data, classes, scorers, progress)
	if err != nil {
		return nil, err
	}
	return &Ranking{Candidates: candidates}, nil
}

// Evaluate is the fitting and scoring of [Rank], for data that are known to be valid.
func Evaluate(
	ctx context.Context, data *Data, classes []Class, scorers []Scorer, progress Progress,
) ([]Candidate, error) {
	candidates := make([]Candidate, len(classes))
	var reporting sync.Mutex
	done := 0
	parallel.For(ctx, len(classes), func(_, i int) {
		candidates[i] = evaluate(ctx, data, classes[i], scorers)
		if progress != nil && ctx.Err() == nil {
			reporting.Lock()
			defer reporting.Unlock()
			done++
			progress(candidates[i], done, len(classes))
		}
	})
	return candidates, ctx.Err()
}

func evaluate(ctx context.Context, data *Data, class Class, scorers []Scorer) Candidate {
	info, err := class.Info().For(data)
	var fit *Fit
	if err == nil {
		fit, err = parallel.Guard(func() (*Fit, error) { return fitChecked(ctx, data, class) })
	}
	if err != nil {
		return Candidate{Info: info, Reason: err.Error()}
	}
	candidate := Candidate{Info: info, Fit: fit, Scores: map[string]Score{}, Unscored: map[string]string{}}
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

// Length is a fit's code length under one scorer, with all its charges, as [Rank] would give it.
func Length(data *Data, fit *Fit, scorer Scorer) (Score, error) {
	summary := fit.scored()
	score, err := parallel.Guard(func() (Score, error) { return ScoreWith(scorer, summary) })
	if s := fit.Scatter; s != nil {
		// A code gives a length to whitened rows, and these turn it into that of y. None counts the error bars' sizes.
		n, info := summary.Curve.N, s.Model.Info()
		info.Parameters = make([]string, len(s.Values)) // one name may stand for a value in each series
		gaussian := float64(n) / 2 * math.Log2(2*math.Pi*math.E*summary.Curve.ScoredRSS()/float64(n))
		score = score.charged([]Charge{
			{Name: "shape of the noise", Bits: -(s.LogLikelihood+data.LogSigma())/math.Ln2 - gaussian, Data: true},
			{Name: "parameters of the noise", Bits: info.Cost(n) - info.Price},
			{Name: "name of the noise", Bits: info.Price},
		})
	}
	score = score.charged(fit.Charges)
	if err == nil && !(math.Abs(score.Bits) <= math.MaxFloat64) {
		err = errors.New("its code length is not finite")
	}
	return score, err
}

// scored is the summary that a code is given. Rows that are only limits leave no residual to size the noise by, so
// they do not count among its rows.
func (f *Fit) scored() Summary {
	if f.Scatter != nil {
		if noise, ok := f.Scatter.Noise.(interface{ Measured() int }); ok {
			whole, own := f.Summary.Curve, *f.Summary.Curve
			own.N = max(noise.Measured(), own.P+1)
			own.RSS *= float64(own.N-own.P) / float64(whole.N-own.P)
			own.Total -= whole.RSS - own.RSS
			return Summary{Curve: &own}
		}
	}
	return f.Summary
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
	if fit.Summary.Curve == nil || fit.Summary.Curve.Resolution != 0 {
		return fit, nil
	}
	// Every class gets the same floor for an exact fit, whether or not it knows of one.
	type key struct{}
	floored, summary := *fit, *fit.Summary.Curve
	summary.Resolution = Shared(data, key{}, func() float64 { return Resolution(data.Y) })
	floored.Summary.Curve = &summary
	return &floored, nil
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
	case data.Kind() == KindSample && f.Summary.Sample != nil && curve == nil:
		return nil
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
