package registrytest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/registrytest"
	"github.com/pithfit/pith/scoring"
)

func Example() {
	cubic, _ := polynomial.New(3)
	fmt.Println(registrytest.Class(cubic), registrytest.Scorer(scoring.NML{}))
	// Output: <nil> <nil>
}

type spoiled struct {
	registry.Class
	spoil func(*registry.Fit, *registry.Data)
}

func (s spoiled) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	fit, err := s.Class.Fit(ctx, data)
	if err == nil {
		s.spoil(fit, data)
	}
	return fit, err
}

// skewed is a model whose last slopes are too steep.
type skewed struct{ registry.Model }

func (s skewed) Bind(x [][]float64) registry.Evaluator {
	evaluate := s.Model.Bind(x)
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		evaluate(theta, from, y, slopes)
		if slopes != nil {
			floats.Scale(1.01, slopes[len(slopes)-1])
		}
	}
}

// fromFirst is a model that always begins at the first row.
type fromFirst struct{ registry.Model }

func (f fromFirst) Bind(x [][]float64) registry.Evaluator {
	evaluate := f.Model.Bind(x)
	return func(theta []float64, _ int, y []float64, slopes [][]float64) { evaluate(theta, 0, y, slopes) }
}

func TestFindsFaultsInAClass(t *testing.T) {
	line, _ := polynomial.New(1)
	calls := 0.0
	for want, spoil := range map[string]func(*registry.Fit, *registry.Data){
		"panicked":           func(*registry.Fit, *registry.Data) { panic("oh") },
		"changed the data":   func(_ *registry.Fit, d *registry.Data) { d.Y[0]++ },
		"sum of squares":     func(f *registry.Fit, _ *registry.Data) { f.Summary.Curve.RSS /= 2 },
		"free parameters":    func(f *registry.Fit, _ *registry.Data) { f.Parameters = nil },
		"every row":          func(f *registry.Fit, _ *registry.Data) { f.Summary.Curve.N-- },
		"slopes in c1":       func(f *registry.Fit, _ *registry.Data) { f.Model = skewed{f.Model} },
		"start at the first": func(f *registry.Fit, _ *registry.Data) { f.Model = fromFirst{f.Model} },
		"give its Curve":     func(f *registry.Fit, _ *registry.Data) { f.Parameters[0].Value++ },
		"another curve":      func(f *registry.Fit, _ *registry.Data) { f.Formula += " + 1" },
		"second fit":         func(f *registry.Fit, _ *registry.Data) { calls++; f.Parameters[0].Value = calls },
	} {
		if err := registrytest.Class(spoiled{line, spoil}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want a fault with %q, got %v", want, err)
		}
	}
}

type rewardsMisfit struct{ scoring.TwoPart }

func (r rewardsMisfit) Score(s registry.Summary) (registry.Score, error) {
	score, err := r.TwoPart.Score(s)
	return registry.Score{Bits: -score.Bits, Data: -score.Bits}, err
}

func TestFindsFaultsInAScorer(t *testing.T) {
	if err := registrytest.Scorer(rewardsMisfit{}); err == nil || !strings.Contains(err.Error(), "worse fit") {
		t.Errorf("got %v", err)
	}
}
