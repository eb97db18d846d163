// Package registrytest checks classes, scorers and noise models against the contracts of package registry. As with
// testing/fstest, each check is one call that returns every fault it finds.
package registrytest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Class checks a class on the given data sets, or on some of its own if there are none. The class may
// decline a data set with an error, but must fit at least one. On the first curve that it fits, it is also ranked under
// every noise, and saved and reopened. If it has a model, that is checked, fitted to groups and profiled.
func Class(class registry.Class, samples ...*registry.Data) error {
	info := class.Info()
	if info.ID == "" || info.Name == "" || !slices.Contains([]registry.Kind{registry.KindCurve, registry.KindSequence, registry.KindSample}, info.Kind) {
		return fmt.Errorf("class %q: its Info needs an ID, a Name and a Kind", info.ID)
	}
	if len(samples) == 0 {
		samples = Samples(info.Kind)
		if info.Symbols != nil {
			samples = append(samples, symbolSamples()...)
		}
	}
	var faults []error
	fitted := false
	for i, data := range samples {
		ok, err := checkOn(class, data, !fitted)
		if fitted = fitted || ok; err != nil {
			faults = append(faults, fmt.Errorf("class %s, data set %d: %w", info.ID, i+1, err))
		}
	}
	if !fitted {
		faults = append(faults, fmt.Errorf("class %s: it fitted none of the data sets", info.ID))
	}
	return errors.Join(faults...)
}

// Samples returns seeded data sets of a kind: ordinary ones, and awkward ones that a class may decline.
func Samples(kind registry.Kind) []*registry.Data {
	rng := rand.New(rand.NewPCG(1, 1))
	if kind == registry.KindSequence {
		biased := make([]byte, 500)
		for i := range biased {
			biased[i] = byte(rng.IntN(3) / 2)
		}
		return []*registry.Data{{Bits: biased}, {Bits: make([]byte, 40)}, {Bits: []byte{1}}}
	}
	if kind == registry.KindSample {
		return valueSamples(rng)
	}
	const n = 48
	x, other, y, sigma := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], other[i], sigma[i] = 0.5+9*rng.Float64(), rng.Float64(), 0.05+0.1*rng.Float64()
		y[i] = 1 + x[i]*math.Exp(-x[i]/4) + sigma[i]*rng.NormFloat64()
	}
	return []*registry.Data{
		{X: [][]float64{x}, Y: y},
		{X: [][]float64{x}, Y: y, Sigma: sigma},
		{X: [][]float64{x, other}, Y: y},
		{X: [][]float64{x}, Y: make([]float64, n)},
		{X: [][]float64{{1, 1}}, Y: []float64{2, 3}},
	}
}

// valueSamples are shares in five clumps, counts, counts with no zero, and values that are all the same.
func valueSamples(rng *rand.Rand) (samples []*registry.Data) {
	const n = 200
	for _, draw := range []func() float64{
		func() float64 { return 0.1 + 0.2*float64(rng.IntN(5)) + 0.02*rng.NormFloat64() },
		func() float64 { return float64(rng.IntN(4) * rng.IntN(4)) },
		func() float64 { return float64(1 + rng.IntN(4)) },
		func() float64 { return 1 },
	} {
		data := &registry.Data{Is: registry.KindSample, X: [][]float64{nil}}
		for row := range n {
			data.X[0], data.Y = append(data.X[0], float64(row+1)), append(data.Y, draw())
		}
		samples = append(samples, data)
	}
	return samples
}

// symbolSamples are sequences of more than two symbols, for the classes that ask for them.
func symbolSamples() []*registry.Data {
	rng := rand.New(rand.NewPCG(1, 1))
	rolls := make([]byte, 500)
	for i := range rolls {
		rolls[i] = byte(rng.IntN(6) / 2)
	}
	alphabet := []string{"a", "b", "c", "never"}
	return []*registry.Data{registry.NewSequence(rolls, alphabet), registry.NewSequence([]byte{2}, alphabet)}
}

func snapshot(data *registry.Data) string {
	return fmt.Sprint(data.X, data.Y, data.Sigma, string(data.Bits), string(data.Symbols))
}

func checkOn(class registry.Class, data *registry.Data, thoroughly bool) (fitted bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v", cause)
		}
	}()
	before := snapshot(data)
	class.Suits(data)
	fit, declined := class.Fit(context.Background(), data)
	if snapshot(data) != before {
		return false, errors.New("it changed the data")
	}
	if declined != nil {
		return false, nil //nolint:nilerr // declining is within the contract
	}
	if err := fit.Check(data); err != nil {
		return true, err
	}
	if again, _ := class.Fit(context.Background(), data); again == nil || fmt.Sprint(again.Parameters) != fmt.Sprint(fit.Parameters) {
		return true, errors.New("a second fit gave other parameters")
	}
	if data.Symbols != nil {
		return true, nil // Check has gone through the counts
	}
	if s := fit.Summary.Sample; s != nil {
		if s.N != data.Len() || len(s.Shapes) > s.P || !(math.Abs(s.Bits) < math.Inf(1)) {
			return true, fmt.Errorf("its summary has %d values, %d shapes for %d parameters, and %g bits", s.N, len(s.Shapes), s.P, s.Bits)
		}
		return true, nil
	}
	if data.Kind() == registry.KindSequence {
		return true, checkCounts(fit.Summary.Sequence)
	}
	if err := checkCurve(fit, data); err != nil || !thoroughly {
		return true, err
	}
	return true, checkEngine(class, data, fit)
}

func checkCounts(s *registry.SequenceSummary) error {
	symbols := s.Plain
	for _, counts := range s.Contexts {
		if symbols += counts.N; counts.Ones < 0 || counts.Ones > counts.N {
			return fmt.Errorf("a context has %d ones in %d symbols", counts.Ones, counts.N)
		}
	}
	if symbols != s.N {
		return fmt.Errorf("its counts cover %d symbols of %d", symbols, s.N)
	}
	return nil
}

func checkCurve(fit *registry.Fit, data *registry.Data) error {
	s, rss := fit.Summary.Curve, 0.0
	for i, value := range fit.Values(data.X) {
		residual := data.Y[i] - value
		if data.Sigma != nil {
			residual /= data.Sigma[i]
		}
		rss += residual * residual
	}
	free := len(slices.DeleteFunc(slices.Clone(fit.Parameters), func(p registry.Parameter) bool { return p.Fixed }))
	linear := s.Q
	if s.Constant {
		linear++
	}
	switch {
	case !(s.Reach > 0):
		return errors.New("its summary has no Reach")
	case !(math.Abs(rss-s.RSS) <= 1e-5*s.ScoredRSS()+1e-20*s.Reach*s.Reach):
		return fmt.Errorf("its curve has a sum of squares of %g, and its summary says %g", rss, s.RSS)
	case free != s.P:
		return fmt.Errorf("it has %d free parameters, and its summary says %d", free, s.P)
	case s.Q < 0 || linear+len(s.Shapes) > s.P:
		return fmt.Errorf("its summary has %d linear and %d shape parameters, of %d in all", linear, len(s.Shapes), s.P)
	case fit.Root != nil && len(fit.Root) != len(fit.Parameters):
		return errors.New("its Root does not have one row a parameter")
	case fit.Formula == "":
		return errors.New("it has no Formula")
	}
	return nil
}

// Scorer checks a scorer on summaries of every kind, ordinary and extreme. It may decline any with an
// error, but must score at least one.
func Scorer(scorer registry.Scorer) error {
	info := scorer.Info()
	if info.ID == "" || info.Name == "" {
		return fmt.Errorf("scorer %q: its Info needs an ID and a Name", info.ID)
	}
	var faults []error
	scored := false
	for i, summary := range summaries() {
		ok, err := checkScore(scorer, summary)
		if scored = scored || ok; err != nil {
			faults = append(faults, fmt.Errorf("scorer %s, summary %d: %w", info.ID, i+1, err))
		}
	}
	if !scored {
		faults = append(faults, fmt.Errorf("scorer %s: it scored none of the summaries", info.ID))
	}
	return errors.Join(faults...)
}

func summaries() []registry.Summary {
	var all []registry.Summary
	for _, s := range []registry.SequenceSummary{
		{N: 20, Plain: 20},
		{N: 1, Contexts: []registry.Counts{{N: 1, Ones: 1}}},
		{N: 15, Contexts: []registry.Counts{{N: 15, Ones: 3}}, Grid: 11},
		{N: 10_000_001, Plain: 1, Contexts: []registry.Counts{{N: 10_000_000}, {}}},
	} {
		all = append(all, registry.Summary{Sequence: &s})
	}
	dna := []string{"A", "C", "G", "T"}
	for _, s := range []registry.SymbolsSummary{
		{N: 20, Alphabet: dna, Plain: 20},
		{N: 10_000_001, Alphabet: dna, Plain: 1, Contexts: 4, Tallies: []registry.Tally{
			{Context: "A", Counts: []int{9_999_999, 1, 0, 0}},
		}},
	} {
		all = append(all, registry.Summary{Symbols: &s})
	}
	for _, s := range []registry.CurveSummary{
		{N: 50, P: 3, RSS: 40, Constant: true, Q: 2, Total: 300, Reach: 70},
		{N: 50, P: 0, RSS: 40, Total: 40, Reach: 70},
		{N: 3, P: 2, RSS: 0, Constant: true, Q: 1, Total: 2, Reach: 5},
		{N: 10, P: 1, RSS: 0, Constant: true, Total: 0, Reach: 3},
		{N: 1_000_000, P: 3, RSS: 1e-20, Q: 1, Total: 1e-14, Reach: 1e-6, Shapes: []registry.Shape{{Length: 1e-6, Position: 0.3}, {}}},
	} {
		all = append(all, registry.Summary{Curve: &s})
	}
	for _, s := range []registry.SampleSummary{
		{N: 2, Bits: 3},
		{N: 1_000_000, P: 2, Bits: -2e7, Shapes: []registry.Shape{{Length: 1e9, Position: 0.99}, {}}},
	} {
		all = append(all, registry.Summary{Sample: &s})
	}
	return all
}

func checkScore(scorer registry.Scorer, summary registry.Summary) (scored bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v", cause)
		}
	}()
	before := fmt.Sprint(summary.Sequence, summary.Symbols, summary.Curve, summary.Sample)
	score, declined := registry.ScoreWith(scorer, summary)
	if declined != nil {
		return false, nil //nolint:nilerr // declining is within the contract
	}
	terms := 0.0
	for _, term := range score.Terms {
		terms += term.Bits
	}
	near := func(v float64) bool {
		return math.Abs(v-score.Bits) <= 1e-9*(1+math.Abs(score.Bits)+math.Abs(score.Data))
	}
	switch again, _ := scorer.Score(summary); {
	case fmt.Sprint(summary.Sequence, summary.Symbols, summary.Curve, summary.Sample) != before:
		return true, errors.New("it changed the summary")
	case math.IsNaN(score.Bits) || math.IsInf(score.Bits, 0):
		return true, fmt.Errorf("it gave %g bits", score.Bits)
	case !near(score.Data + score.Parameters):
		return true, errors.New("its Data and Parameters do not add up to its Bits")
	case len(score.Terms) > 0 && !near(terms):
		return true, errors.New("its Terms do not add up to its Bits")
	case again.Bits != score.Bits:
		return true, errors.New("a second call gave another length")
	}
	if summary.Curve == nil {
		return true, nil
	}
	worse := *summary.Curve
	worse.RSS *= 2
	worse.Total = max(worse.Total, worse.RSS)
	if longer, err := scorer.Score(registry.Summary{Curve: &worse}); err == nil && longer.Bits < score.Bits && !near(longer.Bits) {
		return true, errors.New("a worse fit got a shorter code")
	}
	return true, nil
}
