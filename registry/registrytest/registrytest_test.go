package registrytest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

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

func TestFindsFaultsInAClass(t *testing.T) {
	line, _ := polynomial.New(1)
	calls := 0.0
	for want, spoil := range map[string]func(*registry.Fit, *registry.Data){
		"panicked":         func(*registry.Fit, *registry.Data) { panic("oh") },
		"changed the data": func(_ *registry.Fit, d *registry.Data) { d.Y[0]++ },
		"sum of squares":   func(f *registry.Fit, _ *registry.Data) { f.Summary.Curve.RSS /= 2 },
		"free parameters":  func(f *registry.Fit, _ *registry.Data) { f.Parameters = nil },
		"every row":        func(f *registry.Fit, _ *registry.Data) { f.Summary.Curve.N-- },
		"second fit":       func(f *registry.Fit, _ *registry.Data) { calls++; f.Parameters[0].Value = calls },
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
